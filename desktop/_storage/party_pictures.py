"""A party's pictures are files in a folder beside it, named by their hash, so that no save rewrites them."""

import base64
import re
import shutil
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from desktop._storage import disk
from desktop._storage.history import digest
from rules._model import limits

if TYPE_CHECKING:
    from rules._party.party import Party

_SUFFIX = ".images"
_NAME = re.compile(r"[0-9a-f]{32}\.(jpg|png)")


def folder_of(party_file: Path) -> Path:
    return party_file.with_name(party_file.stem + _SUFFIX)


def keep(party_file: Path, picture: str) -> str:
    """Store a picture that is in base64, and return its name. Raises `FileError`."""
    data = base64.b64decode(picture)
    name = digest(data) + (".png" if data.startswith(b"\x89PNG") else ".jpg")
    _write(party_file, name, data)
    return name


def read(party_file: Path, name: str) -> str:
    """Return it in base64, or nothing if it is missing. A field that holds no file's name holds a picture."""
    if not _NAME.fullmatch(name):
        return name
    with suppress(disk.FileError):
        if file := _find(party_file, name):
            return base64.b64encode(disk.read_bytes(file, limits.PICTURE_CHARACTERS)).decode()
    return ""


def copy_along(party: "Party", old_file: Path, new_file: Path) -> None:
    """Copy those that its history may want too. Raises `FileError`."""
    names = {each.picture for each in party.lore} | {each.name for each in folder_of(old_file).glob("*")}
    for name in filter(_NAME.fullmatch, names):
        if file := _find(old_file, name):
            _write(new_file, name, disk.read_bytes(file))


def move_folder(old: Path, new: Path) -> None:
    """Names are hashes, so what is already there is the same. Raises `OSError`."""
    if old.is_dir() and old != new:
        shutil.copytree(old, new, dirs_exist_ok=True)
        shutil.rmtree(old)


def _find(party_file: Path, name: str) -> Path | None:
    """The party may have been renamed or copied outside Feuillet, which leaves the folder its old name."""
    if (own := folder_of(party_file) / name).is_file():
        return own
    return next(party_file.parent.glob(f"*{_SUFFIX}/{name}"), None)


def _write(party_file: Path, name: str, data: bytes) -> None:
    if not (file := folder_of(party_file) / name).is_file():
        disk.make_folder(file.parent)
        disk.write(file, data)
