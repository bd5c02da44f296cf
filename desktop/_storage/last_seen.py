"""What this computer remembers of each path: the version last seen there."""

from contextlib import suppress
from pathlib import Path

from desktop._folders import state_folder
from desktop._storage import disk
from desktop._storage.disk import FileError
from desktop._storage.file_format import FileContent
from desktop._storage.history import History, Version, checksum, digest
from desktop._storage.recovery import waiting_copies


def last_seen(path: Path) -> FileContent | None:
    """The last good version that this computer read or wrote at that path."""
    _digest, name, subject_id = pointer(path)
    for version in History(subject_id).versions():
        if version.file.name <= name:
            with suppress(FileError):
                return version.load()
    return None


def pointer(path: Path) -> list[str]:
    """The checksum of the file as it was last seen, its version's name in the history, and its id."""
    with suppress(OSError, ValueError):
        if len(parts := _seen_file(path).read_text("utf-8").split("\n", 2)) == 3:
            return parts
    return ["", "", ""]


def last_good(path: Path) -> FileContent | None:
    """What can be had of a file that no longer opens: its last version, or else its unsaved edits."""
    return last_seen(path) or next((copy.edited for copy in waiting_copies(pointer(path)[2])), None)


def forget(path: Path) -> None:
    disk.discard(_seen_file(path))


def _seen_file(path: Path) -> Path:
    return state_folder("seen") / digest(disk.identity(path))


def note_seen(path: Path, data: bytes, version: Version, subject_id: str) -> None:
    """Raises OSError."""
    (file := _seen_file(path)).parent.mkdir(parents=True, exist_ok=True)
    disk.write_whole(file, "\n".join([checksum(data), version.file.name, subject_id]).encode(), durable=False)
