"""Choosing a picture, or taking one that is dropped or pasted."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeDatabase
from PySide6.QtWidgets import QApplication

from desktop._storage import disk
from desktop._window.banners import Banners
from desktop._window.dialogs.dialog import ask_which_files
from rules._model.errors import Invalid
from ui._language import tr
from ui._pictures import encode_image, encode_picture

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


def paste_picture(banners: Banners, take: Callable[[str], object]) -> bool:
    """False if there is none. A copied file comes first: macOS adds its icon as a picture."""
    copied = QApplication.clipboard().mimeData()
    if files := [Path(url.toLocalFile()) for url in (copied.urls() if copied else ()) if url.isLocalFile()]:
        if path := next(filter(is_picture, files), None):
            read_picture(banners, take, path)
        return path is not None
    if not (image := QApplication.clipboard().image()).isNull():
        take(encode_image(image))
    return not image.isNull()


def read_picture(banners: Banners, take: Callable[[str], object], path: Path) -> None:
    with banners.reporting():
        try:
            take(encode_picture(disk.read_bytes(path, _MOST_BYTES)))
        except Invalid as error:
            raise disk.FileError(path, error.message) from None
