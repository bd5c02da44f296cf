"""Builds the self-contained application for this system: `uv run --group bundle python -m tools.bundle`.

The result is the folder dist/Feuillet, or on macOS dist/Feuillet.app. It needs no Python to run.
"""

import re
import struct
import sys
from importlib.metadata import distribution, version
from pathlib import Path
from typing import Any

from PySide6.QtCore import QBuffer, QSize
from PySide6.QtGui import QColor, QImage, QImageReader, QPainter

from desktop._licences import licences
from tools.trying_out import try_out
from ui._widgets.theme import LIGHT

ROOT = Path(__file__).parent.parent
BUILD, RESULT = ROOT / "build", ROOT / "dist" / "Feuillet"
ICON = BUILD / ("feuillet.icns" if sys.platform == "darwin" else "feuillet.ico")
WINDOWS = sys.platform == "win32"
# Optional imports of our libraries: development tools, the network and a database.
_EXCLUDED = [
    "mypy",
    "hypothesis",
    "rich",
    "setuptools",
    "PIL",
    "tkinter",
    "babel",
    "ssl",
    "sqlite3",
    "PySide6.QtNetwork",
]
# Parts of Qt that Feuillet never loads, and the runtime that is part of Windows since 10.
_UNUSED = re.compile(
    r"opengl32sw|Qt6(Network|OpenGL|Pdf|Qml|Quick|Virtual|Egl)|libssl|ucrtbase|api-ms-win"
    r"|plugins/(tls|network|generic|egl|styles)|q(direct2d|minimal|pdf|tga|wbmp|eglfs|vnc|linuxfb|vkkhr)\w*\.(dll|so)"
    r"|PySide6/(Qt/)?translations/(?!qtbase_fr)"
)


def modules() -> list[str]:
    """Games and commands are imported by name, where PyInstaller cannot see it."""
    files = (file for top in ("desktop", "ui", "rules") for file in (ROOT / top).rglob("*.py"))
    names = (".".join(file.relative_to(ROOT).with_suffix("").parts) for file in files)
    return sorted(name.removesuffix(".__init__") for name in names if not name.endswith("__main__"))


def compiled_helpers() -> list[str]:
    """tomli's compiled modules import one more from C, whose name changes with each release."""
    names = (each.name.partition(".")[0] for each in distribution("tomli").files or ())
    return [each for each in names if each.endswith("__mypyc")]


def write_icon() -> None:
    if sys.platform == "darwin":
        _icon(512).save(str(ICON))
        return
    # Qt writes one size to a file, and Windows would shrink it badly.
    sides, pictures = (16, 24, 32, 48, 64, 256), []
    for side in sides:
        _icon(side).save(buffer := QBuffer(), "png")  # type: ignore[call-overload]
        pictures.append(bytes(buffer.data().data()))
    heading, start = struct.pack("<3H", 0, 1, len(sides)), 6 + 16 * len(sides)
    for side, picture in zip(sides, pictures, strict=True):
        heading += struct.pack("<4B2H2I", side % 256, side % 256, 0, 0, 1, 32, len(picture), start)
        start += len(picture)
    ICON.write_bytes(heading + b"".join(pictures))


def write_installer_picture() -> None:
    """At twice the 164 × 314 that NSIS shows, for dense screens. It reads only BMP."""
    picture = QImage(328, 628, QImage.Format.Format_RGB888)
    picture.fill(QColor(LIGHT.window))
    with QPainter(picture) as painter:
        painter.drawImage(64, 110, _icon(200))
    picture.save(str(BUILD / "installer.bmp"))


def _icon(side: int) -> QImage:
    reader = QImageReader(str(ROOT / "resources" / "icons" / "feuillet.svg"))
    reader.setScaledSize(QSize(side, side))
    if (image := reader.read()).isNull():
        raise SystemExit(f"Qt could not draw the icon: {reader.errorString()}")
    return image


def _version_resource(file_name: str) -> Any:
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, re.findall(r"\d+", version("feuillet"))), 0, 0, 0)[:4]
    texts = {
        **dict.fromkeys(["ProductName", "FileDescription", "CompanyName"], "Feuillet"),
        **dict.fromkeys(["ProductVersion", "FileVersion"], version("feuillet")),
        "OriginalFilename": file_name,
        "LegalCopyright": "MIT licence",
    }
    table = info.StringTable("000004B0", [info.StringStruct(*each) for each in texts.items()])
    parts = [info.StringFileInfo([table]), info.VarFileInfo([info.VarStruct("Translation", [0, 1200])])]
    return info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), parts)


def assemble() -> None:
    """PyInstaller runs this as its specification."""
    from PyInstaller.building.api import COLLECT, EXE, PYZ
    from PyInstaller.building.build_main import Analysis
    from PyInstaller.building.osx import BUNDLE
    from PyInstaller.utils.hooks import copy_metadata

    data = [(str(ROOT / "resources"), "resources"), (str(ROOT / "docs"), "resources/manual")]
    data += [*copy_metadata("feuillet", recursive=True), *copy_metadata("pycryptodome")]
    found = Analysis(
        [str(BUILD / "start.py")],
        [str(ROOT)],
        datas=data,
        hiddenimports=[*modules(), *compiled_helpers()],
        excludes=_EXCLUDED,
    )
    # This one records where the project was built.
    files = [each for each in found.binaries + found.datas if not each[0].endswith("direct_url.json")]
    files = [each for each in files if not _UNUSED.search(Path(each[0]).as_posix())]
    code = PYZ(found.pure)

    def program(name: str, file_name: str, *, console: bool) -> Any:
        details = {"icon": str(ICON), "version": _version_resource(file_name)} if WINDOWS else {}
        return EXE(code, found.scripts, name=name, console=console, exclude_binaries=True, **details)

    programs = [program("Feuillet", "Feuillet.exe", console=False)]
    programs += [program("console", "feuillet.com", console=True)] if WINDOWS else []
    folder = COLLECT(*programs, files, name="Feuillet")
    if sys.platform == "darwin":
        kinds = {"CFBundleTypeRole": "Editor", "LSHandlerRank": "Alternate", "CFBundleTypeName": "Feuillet"}
        kinds_opened = [kinds | {"CFBundleTypeExtensions": ["json", "pdf", "toml"]}]
        BUNDLE(
            folder,
            name="Feuillet.app",
            icon=str(ICON),
            version=version("feuillet"),
            info_plist={"CFBundleDocumentTypes": kinds_opened},
        )


def main() -> None:
    import PyInstaller.__main__

    BUILD.mkdir(exist_ok=True)
    write_icon()
    write_installer_picture()
    # Not desktop/__main__.py itself, whose folder PyInstaller would search before ours.
    (BUILD / "start.py").write_text("import desktop.__main__\n")
    (specification := BUILD / "Feuillet.spec").write_text("from tools.bundle import assemble\n\nassemble()\n")
    places = ("--distpath", str(RESULT.parent), "--workpath", str(BUILD))
    PyInstaller.__main__.run([str(specification), "--noconfirm", "--log-level", "WARN", *places])
    if WINDOWS:  # a console prefers .com to .exe, so `feuillet` there is the one that can print
        (RESULT / "console.exe").replace(RESULT / "feuillet.com")
    texts = (f"{'=' * 78}\n{name}\n{'=' * 78}\n\n{text}\n\n" for name, text in licences().items())
    (RESULT / "Licences.txt").write_text("".join(texts), "utf-8")
    try_out(RESULT / ("feuillet.com" if WINDOWS else "Feuillet"))


if __name__ == "__main__":
    main()
