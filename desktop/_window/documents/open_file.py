"""An open document that saves itself, and follows its file when something else changes it."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from shiboken6 import isValid

from desktop._storage import library
from desktop._storage.disk import Damaged, FileError, Missing, Replaced
from desktop._storage.file_format import FileContent, Subject
from desktop._storage.recovery import RecoveryCopy, keep, waiting_copies
from desktop._storage.saving import Conflict, SavedFile
from desktop._window.documents.save_thread import SaveThread
from ui._model.document import CharacterDocument, Document, PartyDocument

SAVE_DELAY_MS = 400
# A file that is missing or half-written is waited for this long before the user is troubled.
GRACE_SECONDS = 3.0
_RETRY_SECONDS = 3.0
_LOCK_PATIENCE = 0.3


class OpenFile(Document):
    status_changed = Signal()
    save_due = Signal()
    recovered = Signal()  # it has taken up a recovery copy
    synced = Signal()  # its file was read or written, or that was tried

    def __init__(self, saved: SavedFile, saver: SaveThread, stamp: object = None) -> None:
        """`stamp` was taken before the file was read."""
        super().__init__(saved.known.value)
        self.saved, saved.patience = saved, _LOCK_PATIENCE
        self._saver = saver
        self.saving = False  # the other thread is writing it
        self.sought = False  # it went missing, and its folder was searched
        self.problem: FileError | Conflict | None = None
        self.unnamed = False  # its file is to be named after it, once it has a name
        self.users: list[QObject] = []  # the pages that show it
        self.saved_apart = False  # the user let the files of its actions be saved without it
        self.save_linked: Callable[[OpenFile, float], bool] = lambda _file, _patience: False
        self.linked_paths: Callable[[OpenFile], dict[str, Path]] = lambda _file: {}  # by id
        self._copy: RecoveryCopy | None = None  # holds its unsaved edits
        self._waiting = waiting_copies(self.value.id)
        self._stamp = stamp if saved.settled and not self._waiting else None
        self._written = stamp if saved.in_step and not self._waiting else None
        self._unreadable_since = self._last_try = 0.0
        self._timer = QTimer(self, singleShot=True, interval=SAVE_DELAY_MS)
        self._timer.timeout.connect(self.save_due)
        self.changed.connect(self.schedule)
        if saved.in_step:
            self._recover()

    @property
    def path(self) -> Path:
        return self.saved.path

    @property
    def stored(self) -> FileContent:
        return self.saved.known._replace(value=self.value)

    @property
    def dirty(self) -> bool:
        known = self.saved.known.value
        return self.saving or (self.value is not known and bool(self.value != known))

    @property
    def is_untroubled(self) -> bool:
        """Whether saving it has nothing to recover, merge or report, as far as is known."""
        return not (self.is_stuck or self._copy or self._waiting) and self.saved.in_step

    @property
    def recovery(self) -> Path | None:
        """Where its unsaved edits are kept, if they all are."""
        safe = self._copy and self._copy.edited.value is self.value and self._copy.file.exists()
        return self._copy.file if self._copy and safe else None

    @property
    def is_saved(self) -> bool:
        return not (self.dirty or self.is_stuck)

    @property
    def is_stuck(self) -> bool:
        return bool(self.problem or self._unreadable_since)

    @property
    def in_use(self) -> bool:
        self.users = list(filter(isValid, self.users))
        return bool(self.users) or self.dirty

    @property
    def reachable(self) -> bool:
        return not self.gone and not isinstance(self.problem, Missing)

    @property
    def in_step(self) -> bool:
        """Whether the file on disk is the one that was last read or written here."""
        return not self.problem and not self._unreadable_since and self._written == stamp_of(self.path)

    def save(self, patience: float = _LOCK_PATIENCE) -> None:
        """Write our edits and take in the file's."""
        self._saver.finish()
        if self.save_linked(self, patience):
            return
        self.begin_save()
        self.saved.patience = patience
        self._try(lambda: self.saved.sync(self.value))
        self.saved.patience = _LOCK_PATIENCE

    def begin_save(self) -> None:
        self._timer.stop()
        self._stamp, self._last_try = stamp_of(self.path), time.monotonic()

    def settle(self) -> None:
        """Its file now holds `saved.known`."""
        self.problem, self._unreadable_since, self.sought, self.saved_apart = None, 0, False, False
        self._written = stamp_of(self.path)
        self._reload(self.saved.known.value if self.dirty else self.value)
        if self._copy:
            self._copy.discard()
            self._copy = None
        self._recover()
        self._tell()

    def written(self, stamp: object) -> None:
        """By the other thread. It may have been edited again meanwhile."""
        self._stamp = self._written = stamp
        self.schedule()
        self._tell()

    def wait(self, problem: FileError | Conflict | None) -> None:
        """It was not saved: for that reason or, with none, because a file of the same action was not."""
        self._timer.stop()
        if isinstance(problem, FileError):
            self._failed(problem)
        elif problem:
            self.problem, self._unreadable_since = problem, 0
        if self.dirty and not self.recovery:
            with suppress(FileError):
                base = None if self.saved.base_lost else self.saved.known
                self._copy = keep(self.stored, base, self._copy, self.linked_paths(self))
        self._tell()

    def watch(self) -> None:
        if self.saving:
            return
        waiting = self._unreadable_since and not self.problem
        retry = isinstance(self.problem, FileError) and time.monotonic() - self._last_try > _RETRY_SECONDS
        if waiting or retry or stamp_of(self.path) != self._stamp:
            self.save()

    def resolve(self, chosen: Subject) -> None:
        conflict = self.problem
        assert isinstance(conflict, Conflict)
        self._try(lambda: self.saved.resolve(conflict, chosen))

    def overwrite(self) -> None:
        """Write its file anew: beside the old one, if another character has taken that name."""
        self.save()
        if isinstance(self.problem, Replaced):
            self.saved.moved_to(library.free_path(self.path.parent, self.value.name))
        self._try(lambda: self.saved.overwrite(self.value))

    def absorb(self, duplicate: FileContent) -> None:
        self._try(lambda: self.saved.absorb(duplicate, self.value))

    def follow_undo(self, merged: FileContent, before: FileContent, undone: bool) -> None:
        if undone:
            self._try(lambda: self.saved.disown(merged, before, self.value))
        else:
            self.absorb(merged)

    def companions(self) -> list[Path]:
        """List the files whose recovery copies are of the same action as its own."""
        return list(self._copy.companions().values()) if self._copy else []

    def look_for_copies(self) -> None:
        """Take up what an interrupted program has left since this file was opened."""
        if not self._copy and (copies := waiting_copies(self.value.id)):
            self._waiting = copies
            self.save()

    def stop(self) -> None:
        self._timer.stop()

    def _try(self, step: Callable[[], Conflict | None]) -> None:
        problem: FileError | Conflict | None
        self._saver.finish()
        try:
            problem = step()
        except FileError as error:
            problem = error
        if problem:
            self.wait(problem)
        else:
            self.settle()

    def _tell(self) -> None:
        self.status_changed.emit()
        self.synced.emit()

    def _recover(self) -> None:
        """Take up edits that an earlier run could not save, one copy at a time."""
        while self._waiting and self._copy is None:
            copy = self._waiting.pop()
            if copy.edited.value == self.value:
                copy.discard()
            elif type(copy.edited.value) is type(self.value) and copy.file.exists():
                self._copy = copy
                self.saved.recover(copy)
                self._reload(copy.edited.value)
                self.recovered.emit()

    def _reload(self, value: Subject) -> None:
        self.reloading = True
        try:
            self.replace(value)
        finally:
            self.reloading = False

    def _failed(self, error: FileError) -> None:
        if isinstance(error, Damaged | Missing) and not isinstance(error, Replaced):
            self._unreadable_since = self._unreadable_since or time.monotonic()
            if time.monotonic() - self._unreadable_since < GRACE_SECONDS and not isinstance(
                self.problem, FileError
            ):
                return
        self.problem = error

    def schedule(self) -> None:
        # Not restarted by each key, or steady typing would put the save off for ever.
        if (
            not self._timer.isActive()
            and not self.gone
            and (self.saving or self.value is not self.saved.known.value)
        ):
            self._timer.start()
            self.status_changed.emit()


class CharacterFile(OpenFile, CharacterDocument):
    pass


class PartyFile(OpenFile, PartyDocument):
    def picture(self, stored: str) -> str:
        from desktop._storage import party_pictures

        # A missing one is looked for again, since a sync tool may bring it later.
        found: dict[str, str] = self.__dict__.setdefault("pictures_read", {})
        if stored and not found.get(stored):
            found[stored] = party_pictures.read(self.path, stored)
        return found.get(stored, "")

    def keep_picture(self, picture: str) -> str:
        from desktop._storage import party_pictures

        return picture and party_pictures.keep(self.path, picture)


def stamp_of(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return "missing"
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
