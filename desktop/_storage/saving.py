"""The one save path: lock, reread, compare, write, fsync, replace."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from desktop._places import state_folder
from desktop._storage import disk, lineage
from desktop._storage.disk import FileError, Missing
from desktop._storage.file_format import Stored, decode, encode
from desktop._storage.history import History, digest
from desktop._storage.last_seen import forget, last_seen, note_seen, pointer, state_file, write_state
from rules._core import limits
from rules._core.merging import Merge, merge
from rules._core.text import _


class Conflict(NamedTuple):
    """The file and our version both changed, and the user must choose. Both are in the history."""

    merge: Merge
    theirs: Stored
    older: bool  # the file went back to a version that we had before


class SavedFile:
    """A file, and the version of it that this computer last read or wrote."""

    def __init__(self, path: Path, known: Stored, data: bytes | None) -> None:
        self.path = path
        self.known = known
        self._data = data  # None: the file is not as we left it
        self._kept: tuple[bytes, Any] | None = None
        self._lock: Any = None
        self._remembered = False

    @classmethod
    def open(cls, path: Path) -> "SavedFile":
        """Reads and never writes. If a sibling has replaced the file, `known` is our side of it."""
        data = disk.read_bytes(path)
        found = decode(data, path)
        as_last_seen = pointer(path)[0] == digest(data)
        seen = None if as_last_seen else last_seen(path)
        if seen and _same_subject(seen, found) and not lineage.follows(found, seen):
            return cls(path, seen, None)
        file = cls(path, found, data)
        file._remembered = as_last_seen
        return file

    @classmethod
    def create(cls, path: Path, stored: Stored) -> "SavedFile":
        """Never overwrites."""
        file = cls(path, stored, None)
        file._write(stored._replace(revisions=lineage.next_revisions(stored, stored)), overwrite=False)
        return file

    @property
    def settled(self) -> bool:
        """Whether `known` was the file's content when last read, and is in the history."""
        return self._data is not None and self._remembered

    @contextmanager
    def locked(self, patience: float = 60) -> Iterator[None]:
        from filelock import FileLock, Timeout

        lock_file = state_file("locks", self.path)
        try:
            lock_file.parent.mkdir(parents=True, exist_ok=True)
            self._lock = self._lock or FileLock(lock_file)
            self._lock.acquire(timeout=patience, poll_interval=0.02)
        except Timeout:
            raise FileError(self.path, _("another program is still saving it")) from None
        except OSError as error:
            raise disk.file_error(lock_file, error) from None
        try:
            yield
        finally:
            self._lock.release()

    def sync(self, mine: Any, patience: float = 60) -> Conflict | None:
        """Bring the file and `mine` together. Unless there is a conflict, `known` is then the result.

        When it raises, the file is as it was.
        """
        with self.locked(patience):
            data = disk.read_bytes(self.path)
            self.remember()
            if data != self._data:
                return self._reconcile(mine, data)
            if mine != self.known.value:
                self._write(self._successor(mine, self.known))
            return None

    def resolve(self, conflict: Conflict, chosen: Any) -> Conflict | None:
        """Save the user's choice. If the file has changed yet again, that is merged like any change."""
        with self.locked():
            current = decode(data := disk.read_bytes(self.path), self.path)
            theirs = conflict.theirs
            if not _same_subject(theirs, self.known) and chosen == theirs.value:
                self._adopt(current, data)
            elif current == theirs:
                self._write(self._successor(chosen, theirs))
            else:
                self.known, self._data = theirs, None
                return self.sync(chosen)
            return None

    def accept(self, conflict: Conflict) -> None:
        """Take the file as it is, without writing to it."""
        self._adopt(conflict.theirs, None)

    def absorb(self, other: Stored) -> None:
        """Take on a second file's revisions, so that its next copy is compared from here."""
        with self.locked():
            if self.sync(self.known.value) is None:
                _record(other, encode(other), kept=True)
                self._write(self.known._replace(revisions=lineage.next_revisions(other, self.known)))

    def overwrite(self, mine: Any) -> None:
        """Replace a file that is gone or damaged. What was there is set aside in the state folder."""
        with self.locked():
            with suppress(Missing):
                data = disk.read_bytes(self.path)
                write_state(state_folder("damaged") / f"{digest(data)}.json", data)
                with suppress(disk.Damaged):
                    decode(data, self.path)  # raises for a newer format, which is never rewritten
            self._write(self._successor(mine, self.known))

    def remember(self) -> None:
        """Put `known` in the history, as the last version seen at this path."""
        if not self._remembered:
            self._remember(encode(self.known))

    def moved_to(self, path: Path) -> None:
        forget(self.path)
        self.path, self._lock, self._remembered = path, None, False
        self.remember()

    def keep_for_recovery(self, mine: Any) -> Path:
        """Edits that could not be saved wait here for the next time that the file is opened."""
        write_state(copy := state_file("recovery", self.path), encode(self.known._replace(value=mine)))
        return copy

    def recovered(self) -> Stored | None:
        """Edits left unsaved by an earlier run. `known` goes back to the version that they were made on."""
        try:
            copy = decode(disk.read_bytes(state_file("recovery", self.path)), self.path)
        except FileError:
            return None
        base = lineage.common_ancestor(copy, copy)
        if not _same_subject(copy, self.known):
            return None
        if base and base != self.known:
            self.known, self._data = base, None
        return copy

    def drop_recovery(self) -> None:
        with suppress(OSError):
            state_file("recovery", self.path).unlink()

    def _reconcile(self, mine: Any, data: bytes) -> Conflict | None:
        theirs, unedited = decode(data, self.path), mine == self.known.value
        if not _same_subject(theirs, self.known):
            base = None
        elif lineage.follows(theirs, self.known):
            base = self.known
        else:
            base = lineage.common_ancestor(self.known, theirs)
        older = base is not self.known and base == theirs and mine != theirs.value
        merged = merge(None if base is None or older else base.value, mine, theirs.value)
        if merged.automatic is None:
            self._keep_both(mine, theirs, data)
            return Conflict(merged, theirs, older)
        if merged.automatic == theirs.value and (base is self.known or unedited):
            self._adopt(theirs, data)
        else:
            _record(theirs, encode(theirs))
            revisions = lineage.next_revisions(self.known, theirs, only_joins=unedited)
            self._write(theirs._replace(value=merged.automatic, revisions=revisions))
        return None

    def _keep_both(self, mine: Any, theirs: Stored, data: bytes) -> None:
        if self._kept is None or self._kept[0] != data:
            _record(theirs, encode(theirs), kept=True)
        if self._kept != (data, mine):
            # Under no revision: it is not the content that `known`'s revision names.
            with suppress(OSError):
                History(mine.id).record(encode(self.known._replace(value=mine)), "unsaved", kept=True)
        self._kept = (data, mine)

    def _successor(self, value: Any, theirs: Stored) -> Stored:
        game = self.known.game if type(value) is type(self.known.value) else theirs.game
        return Stored(game, value, lineage.next_revisions(self.known, theirs), theirs.unknown)

    def _adopt(self, stored: Stored, data: bytes | None) -> None:
        self.known, self._data = stored, data
        self._remember(encode(stored))

    def _write(self, stored: Stored, *, overwrite: bool = True) -> None:
        data = encode(stored)
        if len(data) > limits.FILE_BYTES:  # it could not be opened again
            raise disk.too_large(self.path)
        disk.write(self.path, data, overwrite=overwrite)
        self.known, self._data = stored, data
        self._remember(data)

    def _remember(self, data: bytes) -> None:
        # The file itself is safe by now: a history that cannot be written must not fail the save.
        with suppress(OSError):
            version = History(self.known.value.id).record(data, self.known.revision)
            note_seen(self.path, self._data or b"", version, self.known.value.id)
            self._remembered = True


def _same_subject(one: Stored, other: Stored) -> bool:
    return one.game is other.game and bool(one.value.id == other.value.id)


def _record(stored: Stored, data: bytes, *, kept: bool = False) -> None:
    with suppress(OSError):
        History(stored.value.id).record(data, stored.revision, kept=kept)
