"""What this computer remembers of each path: the version last seen there, and unsaved edits."""

from contextlib import suppress
from pathlib import Path

from desktop._places import state_folder
from desktop._storage import disk
from desktop._storage.disk import FileError
from desktop._storage.file_format import Stored, decode
from desktop._storage.history import History, Version, digest


def last_seen(path: Path) -> Stored | None:
    """The last good version that this computer read or wrote at that path."""
    _digest, name, subject_id = pointer(path)
    for version in History(subject_id).versions():
        if version.file.name <= name:
            with suppress(FileError):
                return version.load()
    return None


def pointer(path: Path) -> list[str]:
    """The digest of the file as it was last seen, its version's name in the history, and its id."""
    with suppress(OSError, ValueError):
        if len(parts := state_file("seen", path).read_text("utf-8").split("\n", 2)) == 3:
            return parts
    return ["", "", ""]


def last_good(path: Path) -> Stored | None:
    """What can be had of a file that no longer opens: edits that never reached it, or its last version."""
    with suppress(FileError):
        return decode(disk.read_bytes(state_file("recovery", path)), path)
    return last_seen(path)


def forget(path: Path) -> None:
    for folder in ("seen", "recovery"):
        with suppress(OSError):
            state_file(folder, path).unlink()


def state_file(folder: str, path: Path) -> Path:
    return state_folder(folder) / digest(disk.identity(path))


def write_state(path: Path, data: bytes) -> None:
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
    disk.write(path, data)


def note_seen(path: Path, data: bytes, version: Version, subject_id: str) -> None:
    """Raises OSError."""
    (file := state_file("seen", path)).parent.mkdir(parents=True, exist_ok=True)
    disk.write_whole(file, "\n".join([digest(data), version.file.name, subject_id]).encode(), durable=False)
