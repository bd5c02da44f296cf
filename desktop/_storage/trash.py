"""The bin, where a deleted file waits until it is restored."""

import json
import os
import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from desktop._folders import state_folder
from desktop._storage import disk, party_pictures
from desktop._storage.last_seen import forget
from desktop._storage.library import free_path

_PARTS = ("content", "origin", "link")


class Binned(NamedTuple):
    file: Path
    origin: Path
    time: float


def move_to_bin(path: Path) -> Binned:
    """The file is removed only once its copy is safe."""
    binned = copy_to_bin(path)
    try:
        disk.retrying(path.unlink)
    except OSError as error:
        discard_from_bin(binned)
        raise disk.file_error(path, error) from None
    forget(path)
    with suppress(OSError):  # What could not be moved stays where the party would look for it.
        party_pictures.move_folder(party_pictures.folder_of(path), binned.file.with_name("pictures"))
    return binned


def discard_from_bin(binned: Binned) -> None:
    _remove(binned.file.parent)


def copy_to_bin(path: Path) -> Binned:
    moment = time.time_ns()
    while (folder := state_folder("bin") / f"{moment}").exists():
        moment += 1
    try:
        folder.mkdir(parents=True)
        disk.write_whole(folder / "origin", json.dumps(str(path.absolute())).encode())
        if path.is_symlink():
            disk.write_whole(folder / "link", json.dumps(str(path.readlink())).encode())
        disk.write_whole(folder / "content", disk.retrying(path.read_bytes))
    except OSError as error:
        _remove(folder)
        raise disk.file_error(path, error) from None
    return Binned(folder / "content", path, moment / 1e9)


def bin_contents() -> list[Binned]:
    found = []
    for content in state_folder("bin").glob("*/content"):
        with suppress(OSError, ValueError, TypeError):
            origin = Path(json.loads(content.with_name("origin").read_bytes()))
            found.append(Binned(content, origin, int(content.parent.name) / 1e9))
    return sorted(found, key=lambda each: each.time, reverse=True)


def restore_from_bin(binned: Binned, library: Path) -> Path:
    """`library` takes it if its own folder is gone."""
    path = binned.origin
    if os.path.lexists(path) or not os.path.isdir(path.parent):
        path = free_path(path.parent if os.path.isdir(path.parent) else library, path.stem, path.suffix)
    if not _link_again(binned, path):
        disk.write(path, binned.file.read_bytes(), overwrite=False)
    try:
        party_pictures.move_folder(binned.file.with_name("pictures"), party_pictures.folder_of(path))
    except OSError as error:
        raise disk.file_error(path, error) from None
    _remove(binned.file.parent)
    return path


def _link_again(binned: Binned, path: Path) -> bool:
    """False if it was no link, or if what it led to is gone: then its content is all that is left."""
    with suppress(OSError, ValueError):
        written = Path(json.loads(binned.file.with_name("link").read_bytes()))
        if (target := binned.origin.parent / written).is_file():
            path.symlink_to(written if path.parent == binned.origin.parent else target)
            return True
    return False


def _remove(folder: Path) -> None:
    for name in _PARTS:
        disk.discard(folder / name)
    shutil.rmtree(folder / "pictures", ignore_errors=True)
    with suppress(OSError):
        folder.rmdir()
