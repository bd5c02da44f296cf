"""Choosing a picture, or taking one that is dropped."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeDatabase

from desktop._storage import disk
from desktop._window.banners import Banners
from desktop._window.dialogs import ask_which_files
from rules._core.errors import Invalid
from ui._language import tr
from ui._pictures import encode_picture

_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".bmp", ".gif", ".tif", ".tiff")
_MOST_BYTES = 100_000_000


def is_picture(path: Path) -> bool:
    """Even of a kind that cannot be read, so that the message is about pictures."""
    kind = QMimeDatabase().mimeTypeForFile(str(path), QMimeDatabase.MatchMode.MatchExtension)
    return path.suffix.lower() in _SUFFIXES or kind.name().startswith("image/")


def choose_picture(banners: Banners, take: Callable[[str], object]) -> None:
    kinds = f"{tr('Pictures')} ({' '.join(f'*{suffix}' for suffix in _SUFFIXES)})"
    read = partial(read_picture, banners, take)
    ask_which_files(banners.window(), tr("Choose a picture"), None, kinds, read, several=False)


def read_picture(banners: Banners, take: Callable[[str], object], path: Path) -> None:
    with banners.reporting():
        try:
            take(encode_picture(disk.read_bytes(path, _MOST_BYTES)))
        except Invalid as error:
            raise disk.FileError(path, error.message) from None
