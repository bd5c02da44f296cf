"""One program at a time saves a character or a party. Locks go by id, whatever the path."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from desktop._folders import state_folder
from desktop._storage import disk
from desktop._storage.history import digest
from rules._model.text import _

PATIENCE = 60.0


@contextmanager
def locked(files: Mapping[str, Path], patience: float = PATIENCE) -> Iterator[None]:
    """`files` goes by id. Every program takes them in one order, so no two wait for each other."""
    from filelock import FileLock, Timeout

    disk.make_folder(folder := state_folder("locks"))
    with ExitStack() as held:
        for subject_id, path in sorted(files.items()):
            lock = FileLock(folder / digest(subject_id), is_singleton=True)
            try:
                lock.acquire(timeout=patience, poll_interval=0.02)
            except Timeout:
                raise disk.FileError(path, _("another program is still saving it")) from None
            except OSError as error:
                raise disk.file_error(folder, error, writing=True) from None
            held.callback(lock.release)
        yield
