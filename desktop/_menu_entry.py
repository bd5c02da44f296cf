"""Adds Feuillet to a Linux desktop's applications menu."""

import re
import sys
from pathlib import Path

import platformdirs

from desktop._storage import disk
from rules._model.errors import Refused
from rules._model.text import _
from ui._resources import RESOURCES


def add_menu_entry() -> Path:
    if sys.platform != "linux":
        raise Refused(_("Only Linux desktops have such a menu."))
    command = [sys.executable] if getattr(sys, "frozen", False) else [sys.executable, "-P", "-m", "desktop"]
    template = (RESOURCES / "feuillet.desktop").read_text("utf-8")
    data = platformdirs.user_data_path()
    files = {
        data / "icons/hicolor/scalable/apps/feuillet.svg": (
            RESOURCES / "icons" / "feuillet.svg"
        ).read_bytes(),
        data / "applications/feuillet.desktop": template.replace(
            "Exec=feuillet", f"Exec={' '.join(map(_quoted, command))}"
        ).encode(),
    }
    for path, content in files.items():
        disk.make_folder(path.parent)
        disk.write(path, content)
    return path


def _quoted(word: str) -> str:
    """As the Desktop Entry specification asks: escaped for the quotes, then again for the file."""
    escaped = re.sub(r'(["`$\\])', r"\\\1", word).replace("\\", "\\\\").replace("%", "%%")
    return f'"{escaped}"'
