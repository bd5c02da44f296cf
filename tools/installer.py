"""Builds the Windows installer, on Windows or Linux: `uv run --group bundle python -m tools.installer`."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import tomli

from tools import wine

ROOT = Path(__file__).parent.parent
MOST_BYTES = 40_000_000


def main() -> None:
    if sys.platform == "win32":
        build([sys.executable])
    else:
        with wine.windows():
            build(wine.python())


def build(python: list[str]) -> None:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")  # its installer leaves PATH alone
    if not (makensis := shutil.which("makensis") or shutil.which("makensis", path=usual)):
        raise SystemExit("NSIS is missing: `winget install NSIS.NSIS`.")
    version = tomli.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    result = ROOT / "dist" / f"Feuillet-{version}-setup.exe"
    names = {
        "VERSION": version,
        "BUNDLE": ROOT / "dist" / "Feuillet",
        "ICON": ROOT / "build" / "feuillet.ico",
        "PICTURE": ROOT / "build" / "installer.bmp",
        "RESULT": result,
    }
    defined = [f"-D{name}={value}" for name, value in names.items()]
    script = str(ROOT / "tools" / "installer.nsi")
    for command in (
        [*python, "-m", "tools.bundle"],
        [makensis, "-V2", "-INPUTCHARSET", "UTF8", *defined, script],
    ):
        if subprocess.run(command, cwd=ROOT).returncode:
            raise SystemExit(f"{command[0]} failed.")
    print(f"{result}: {result.stat().st_size / 1e6:.1f} MB")
    if result.stat().st_size > MOST_BYTES:
        raise SystemExit(f"That is more than {MOST_BYTES / 1e6:g} MB.")


if __name__ == "__main__":
    main()
