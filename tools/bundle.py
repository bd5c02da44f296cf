"""Builds the self-contained application for this system: `uv run --group bundle python -m tools.bundle`.

The result is the folder dist/Feuillet, or on macOS dist/Feuillet.app. It needs no Python to run.
"""

import os
import sys
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

ROOT = Path(__file__).parent.parent
BUILD = ROOT / "build"
_ICON_FORMATS = {"win32": "ico", "darwin": "icns"}


def modules() -> list[str]:
    """Games and commands are imported by name, where PyInstaller cannot see it."""
    files = (file for top in ("desktop", "ui", "rules") for file in (ROOT / top).rglob("*.py"))
    names = (".".join(file.relative_to(ROOT).with_suffix("").parts) for file in files)
    return sorted(name.removesuffix(".__init__") for name in names if not name.endswith("__main__"))


def icon_arguments() -> list[str]:
    """Linux keeps icons in the menu entry rather than in the program."""
    if sys.platform not in _ICON_FORMATS:
        return []
    reader = QImageReader(str(ROOT / "resources" / "icons" / "feuillet.svg"))
    reader.setScaledSize(QSize(256, 256))
    icon = BUILD / f"feuillet.{_ICON_FORMATS[sys.platform]}"
    if not reader.read().save(str(icon)):
        raise SystemExit(f"Qt could not write {icon}")
    return ["--icon", str(icon)]


def main() -> None:
    import PyInstaller.__main__

    BUILD.mkdir(exist_ok=True)
    # Not desktop/__main__.py itself, whose folder PyInstaller would search before ours.
    (start := BUILD / "start.py").write_text("import desktop.__main__\n")
    PyInstaller.__main__.run(
        [
            str(start),
            *("--name", "Feuillet", "--noconfirm", "--log-level", "WARN"),
            "--windowed",  # no console on Windows, and an .app on macOS
            *("--paths", str(ROOT), "--distpath", str(ROOT / "dist")),
            *("--workpath", str(BUILD), "--specpath", str(BUILD)),
            *("--add-data", f"{ROOT / 'resources'}{os.pathsep}resources"),
            *("--add-data", f"{ROOT / 'LICENSE'}{os.pathsep}."),
            *("--copy-metadata", "feuillet"),
            *(word for name in modules() for word in ("--hidden-import", name)),
            # Optional imports of our libraries, which are here only as development tools.
            *(
                word
                for name in ("mypy", "hypothesis", "rich", "setuptools", "PIL")
                for word in ("--exclude-module", name)
            ),
            *icon_arguments(),
        ]
    )


if __name__ == "__main__":
    main()
