"""The one save path: lock, reread, compare, write, fsync, replace."""

from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import NamedTuple

from desktop._folders import state_folder
from desktop._storage import disk, lineage
from desktop._storage.disk import Missing
from desktop._storage.file_format import FileContent, Subject, decode, encode_parts, id_from_path
from desktop._storage.history import History, checksum, digest
from desktop._storage.last_seen import forget, last_seen, note_seen, pointer
from desktop._storage.lineage import same_subject
from desktop._storage.locks import PATIENCE, locked
from desktop._storage.recovery import RecoveryCopy
from rules._model import limits
from rules._model.merging import Merge, merge


class Conflict(NamedTuple):
    """The file and our version both changed, and the user must choose. Both are in the history."""

    merge: "Merge[Subject]"
    theirs: FileContent
    older: bool  # the file went back to a version that we had before


class Write(NamedTuple):
    """A save that is ready, and has only to reach the disk."""

    content: FileContent
    parts: list[bytes]
    data: bytes
    replaces: bytes


class SavedFile:
    """A file, and the version of it that this computer last read or wrote."""

    def __init__(self, path: Path, known: FileContent, data: bytes | None) -> None:
        self.path = path
        self.known = known
        self._data = data  # None: the file is not as we left it
        self._kept: tuple[bytes, Subject] | None = None
        self._remembered = False
        self._attempt: Write | None = None
        self.patience = PATIENCE  # how many seconds to wait for another program's save
        self.base_lost = False  # see `recover`

    @classmethod
    def open(cls, path: Path) -> "SavedFile":
        """Reads and never writes. If a sibling has replaced the file, `known` is our side of it."""
        data = disk.read_bytes(path)
        found = decode(data, path)
        as_last_seen = pointer(path)[0] == checksum(data)
        seen = None if as_last_seen else last_seen(path)
        if (
            seen
            and same_subject(seen, found)
            and (not lineage.follows(found, seen) or lineage.unseen_paths(found, seen))
        ):
            return cls(path, seen, None)
        file = cls(path, found, data)
        file._remembered = as_last_seen
        return file

    @classmethod
    def create(cls, path: Path, stored: FileContent) -> "SavedFile":
        """Never overwrites."""
        file = cls(path, stored, None)
        file._write(lineage.successor(stored, stored, path), overwrite=False)
        return file

    @property
    def settled(self) -> bool:
        """Whether `known` was the file's content when last read, and is in the history."""
        return self._data is not None and self._remembered

    @property
    def in_step(self) -> bool:
        """False when the file was found to have grown apart from `known`."""
        return self._data is not None

    def holds(self, data: bytes) -> bool:
        """Whether those are the bytes that were last read or written here."""
        return data == self._data

    def locked(self) -> AbstractContextManager[None]:
        return locked({self.known.value.id: self.path}, self.patience)

    def sync(self, mine: Subject) -> Conflict | None:
        """Bring the file and `mine` together. Unless there is a conflict, `known` is then the result.

        When it raises, the file is as it was.
        """
        with self.locked():
            if isinstance(planned := self.plan(mine), Write):
                disk.write(self.path, planned.data)
                self.written(planned)
                return None
            return planned

    def plan(self, mine: Subject, data: bytes = b"") -> Conflict | Write | None:
        """All of `sync` but the writing, under a lock that the caller holds."""
        data = data or disk.read_bytes(self.path)
        self.remember()
        if self._attempt and self._attempt.data == data:  # it failed here, and its journal was finished since
            self.written(self._attempt)
        if data != self._data:
            planned = self._reconcile(mine, data)
        else:
            planned = None if mine == self.known.value else self._successor(mine, self.known)
        if not isinstance(planned, FileContent):
            return planned
        self._attempt = self._encoded(planned, data)
        return self._attempt

    def written(self, write: Write) -> None:
        self.known, self._data, self.base_lost, self._attempt = write.content, write.data, False, None
        self._remember(write.parts)

    def resolve(self, conflict: Conflict, chosen: Subject) -> Conflict | None:
        """Save the user's choice. If the file has changed yet again, that is merged like any change."""
        with self.locked():
            if self._decode(disk.read_bytes(self.path)) == conflict.theirs:
                self._write(self._successor(chosen, conflict.theirs))
                return None
            self.known, self._data, self.base_lost = conflict.theirs, None, False
            return self.sync(chosen)

    def accept(self, conflict: Conflict) -> None:
        """Take the file as it is, without writing to it."""
        self._adopt(conflict.theirs, None)

    def absorb(self, other: FileContent, merged: Subject) -> Conflict | None:
        """Save a merge with the other file's revisions, so that its next copy is compared from here."""
        from desktop._storage.exchanges import note_exchange

        with self.locked():
            self.remember()
            if not self.holds(disk.read_bytes(self.path)):
                if conflict := self.sync(merged):
                    return conflict
                merged = self.known.value
            _record(other, kept=True)
            note_exchange(other)
            self._write(lineage.successor(other, self.known, self.path)._replace(value=merged))
        return None

    def disown(self, other: FileContent, before: FileContent, mine: Subject) -> Conflict | None:
        """Save an undone merge without the other file's revisions, so that it can be merged again."""
        with self.locked():
            if conflict := self.sync(mine):
                return conflict
            alone = lineage.without_absorbed(self.known, other, before)
            self._write(lineage.successor(alone, alone, self.path))
        return None

    def overwrite(self, mine: Subject) -> None:
        """Replace a file that is gone or damaged. What was there is set aside in the state folder."""
        with self.locked():
            with suppress(Missing):
                data = disk.read_bytes(self.path)
                disk.make_folder(state_folder("damaged"))
                disk.write(state_folder("damaged") / f"{digest(data)}.json", data)
                with suppress(disk.Damaged):
                    decode(data, self.path)  # raises for a newer format, which is never rewritten
            self._write(self._successor(mine, self.known))

    def remember(self) -> None:
        """Put `known` in the history, as the last version seen at this path."""
        if not self._remembered:
            self._remember(encode_parts(self.known))

    def moved_to(self, path: Path) -> None:
        forget(self.path)
        self.path, self._remembered = path, False
        self.remember()

    def recover(self, copy: RecoveryCopy) -> None:
        """Go back to the version that those edits were made on, so that saving them is a merge.

        If that version is lost, nothing tells the edits from what is newer, and the user is asked.
        """
        self.remember()
        base = copy.base()
        self.known, self._data, self.base_lost = base or self.known, None, base is None

    def _decode(self, data: bytes) -> FileContent:
        found = decode(data, self.path)
        if found.value.id == id_from_path(self.path):  # it has none of its own
            found = found._replace(value=found.value.replace(id=self.known.value.id))
        if not same_subject(found, self.known):
            raise disk.Replaced(self.path, found.value.title)
        if lineage.unseen_paths(found, self.known):
            from desktop._storage.exchanges import with_unseen_fields

            return with_unseen_fields(found, self.known)
        return found

    def _reconcile(self, mine: Subject, data: bytes) -> Conflict | FileContent | None:
        theirs, unedited, older = self._decode(data), mine == self.known.value, False
        if self.base_lost:
            base = None
        elif lineage.follows(theirs, self.known):
            base = self.known
        else:
            older = lineage.is_older(theirs, self.known) and mine != theirs.value
            base = None if older else lineage.common_ancestor(self.known, theirs)
        merged = merge(base.value if base else None, mine, theirs.value)
        if merged.automatic is None:
            self._keep_both(mine, theirs, data)
            return Conflict(merged, theirs, older)
        is_whole = not lineage.unseen_paths(theirs, self.known)
        if merged.automatic == theirs.value and is_whole and (base is self.known or unedited):
            self._adopt(theirs, data)
            return None
        if is_whole:
            _record(theirs)
        return self._successor(merged.automatic, theirs, only_joins=unedited)

    def _keep_both(self, mine: Subject, theirs: FileContent, data: bytes) -> None:
        if self._kept is None or self._kept[0] != data:
            _record(theirs, kept=True)
        if self._kept != (data, mine):
            # Under no revision: it is not the content that `known`'s revision names.
            with suppress(OSError):
                History(mine.id).record(encode_parts(self.known._replace(value=mine)), "unsaved", kept=True)
        self._kept = (data, mine)

    def _successor(self, value: Subject, theirs: FileContent, *, only_joins: bool = False) -> FileContent:
        return lineage.successor(self.known, theirs, self.path, only_joins=only_joins)._replace(value=value)

    def _adopt(self, stored: FileContent, data: bytes | None) -> None:
        self.known, self._data, self.base_lost = stored, data, False
        self._remember(encode_parts(stored))

    def _write(self, stored: FileContent, *, overwrite: bool = True) -> None:
        write = self._encoded(stored, b"")
        disk.write(self.path, write.data, overwrite=overwrite)
        self.written(write)

    def _encoded(self, stored: FileContent, replaces: bytes) -> Write:
        data = b"".join(parts := encode_parts(stored))
        if len(data) > limits.FILE_BYTES:  # it could not be opened again
            raise disk.too_large(self.path)
        return Write(stored, parts, data, replaces)

    def _remember(self, parts: list[bytes]) -> None:
        # The file itself is safe by now: a history that cannot be written must not fail the save.
        with suppress(OSError):
            version = History(self.known.value.id).record(parts, self.known.revision)
            note_seen(self.path, self._data or b"", version, self.known.value.id)
            self._remembered = True


def _record(stored: FileContent, *, kept: bool = False) -> None:
    with suppress(OSError):
        History(stored.value.id).record(encode_parts(stored), stored.revision, kept=kept)
