"""One open document a file. Each saves itself, and follows its file when something else changes it."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from desktop._storage import library
from desktop._storage.disk import Damaged, FileError, Missing, identity
from desktop._storage.file_format import Stored
from desktop._storage.saving import Conflict, SavedFile
from ui._model.document import Document

SAVE_DELAY_MS = 400
# Asking each file for its date works on network drives too, where change notifications do not.
WATCH_MS = 500
# A file that is missing or half-written is waited for this long before the user is troubled.
GRACE_SECONDS = 3.0
_RETRY_SECONDS = 3.0
_LOCK_PATIENCE = 0.3


class OpenFile(Document):
    status_changed = Signal()
    synced = Signal()  # its file was read or written, or that was tried

    def __init__(self, saved: SavedFile, stamp: object = None) -> None:
        """`stamp` was taken before the file was read."""
        recovered = saved.recovered()
        super().__init__(saved.known.game, (recovered or saved.known).value)
        self.saved = saved
        self.identity = identity(saved.path)
        self.sought = False  # it went missing, and its folder was searched
        self.trouble: FileError | Conflict | None = None
        self.recovery: Path | None = None  # where unsaved edits are kept
        self.unnamed = False  # its file is to be named after it, once it has a name
        self._in_recovery: Any = recovered and recovered.value
        self._stamp = stamp if saved.settled and not recovered else None
        self._written = self._stamp
        self._unreadable_since = self._last_try = 0.0
        self._timer = QTimer(self, singleShot=True, interval=SAVE_DELAY_MS)
        self._timer.timeout.connect(self.save)
        self.changed.connect(self._schedule)

    @property
    def path(self) -> Path:
        return self.saved.path

    @property
    def stored(self) -> Stored:
        return self.saved.known._replace(value=self.value)

    @property
    def dirty(self) -> bool:
        return self.value is not self.saved.known.value and bool(self.value != self.saved.known.value)

    @property
    def reachable(self) -> bool:
        return not self.gone and not isinstance(self.trouble, Missing)

    @property
    def in_step(self) -> bool:
        """Whether the file on disk is the one that was last read or written here."""
        return not self.trouble and not self._unreadable_since and self._written == _stamp_of(self.path)

    def save(self, patience: float = _LOCK_PATIENCE) -> None:
        """Write our edits and take in the file's."""
        self._timer.stop()
        self._stamp, self._last_try = _stamp_of(self.path), time.monotonic()
        self._settle(lambda: self.saved.sync(self.value, patience))
        self._written = _stamp_of(self.path)

    def watch(self) -> None:
        waiting = self._unreadable_since and not self.trouble
        retry = isinstance(self.trouble, FileError) and time.monotonic() - self._last_try > _RETRY_SECONDS
        if waiting or retry or _stamp_of(self.path) != self._stamp:
            self.save()

    def resolve(self, chosen: Any) -> None:
        conflict = self.trouble
        assert isinstance(conflict, Conflict)
        self._settle(lambda: self.saved.resolve(conflict, chosen))

    def overwrite(self) -> None:
        self._settle(lambda: self.saved.overwrite(self.value))

    def absorb(self, twin: Stored) -> None:
        self._settle(lambda: self.saved.absorb(twin))

    def stop(self) -> None:
        self._timer.stop()

    def _settle(self, step: Callable[[], Conflict | None]) -> None:
        try:
            self.trouble = step()
        except FileError as error:
            self._failed(error)
        else:
            self._unreadable_since, self.sought = 0, False
        if self.trouble is None and not self._unreadable_since:
            self.game = self.saved.known.game
            self.replace(self.saved.known.value if self.dirty else self.value)
            if self._in_recovery is not None:
                self.saved.drop_recovery()
            self.recovery = self._in_recovery = None
        elif self.dirty and (self.value is not self._in_recovery or not self.recovery):
            self.recovery = None
            with suppress(FileError):
                self.recovery, self._in_recovery = self.saved.keep_for_recovery(self.value), self.value
        self.status_changed.emit()
        self.synced.emit()

    def _failed(self, error: FileError) -> None:
        if isinstance(error, Damaged | Missing):
            self._unreadable_since = self._unreadable_since or time.monotonic()
            if time.monotonic() - self._unreadable_since < GRACE_SECONDS and not isinstance(
                self.trouble, FileError
            ):
                return
        self.trouble = error

    def _schedule(self) -> None:
        # Not restarted by each key, or steady typing would put the save off for ever.
        if not self._timer.isActive() and self.value is not self.saved.known.value and not self.gone:
            self._timer.start()
            self.status_changed.emit()


class OpenFiles(QObject):
    saved = Signal()
    status_changed = Signal(object)  # an OpenFile

    def __init__(self) -> None:
        super().__init__()
        self.all: list[OpenFile] = []
        self._timer = QTimer(self, interval=WATCH_MS)
        self._timer.timeout.connect(self._watch)
        self._timer.start()

    def find(self, path: Path) -> OpenFile | None:
        wanted = identity(path)
        return next((file for file in self.all if file.identity == wanted), None)

    def open(self, path: Path) -> OpenFile:
        """Raises `FileError`."""
        stamp = _stamp_of(path)
        return self.find(path) or self.adopt(SavedFile.open(path.absolute()), stamp)

    def adopt(self, saved: SavedFile, stamp: object = None) -> OpenFile:
        for lost in self.all:
            if isinstance(lost.trouble, Missing) and lost.value.id == saved.known.value.id:
                self.moved(lost, saved.path)  # found again, with any edits that were waiting
                return lost
        file = OpenFile(saved, stamp)
        file.status_changed.connect(self._relay)
        file.synced.connect(self.saved)
        self.all.append(file)
        return file

    def moved(self, file: OpenFile, path: Path) -> None:
        file.saved.moved_to(path)
        file.identity = identity(path)
        file.save()

    def name_after_content(self, file: OpenFile) -> None:
        """A new file is made before its character has a name, and takes that name once."""
        if file.unnamed and file.value.name.strip() and not file.trouble:
            file.unnamed = False
            with suppress(OSError, FileError):
                self.moved(file, file.path.rename(library.free_path(file.path.parent, file.value.name)))

    def drop(self, file: OpenFile) -> None:
        file.gone, file.trouble = True, None
        file.stop()
        self.all.remove(file)
        self.status_changed.emit(file)

    def save_all(self) -> list[OpenFile]:
        """Returns the files whose edits are still unsaved."""
        for file in self.all:
            if file.dirty:
                with suppress(
                    Exception
                ):  # this also runs after an unexpected error: the others must be saved
                    file.save(patience=5)
        return [file for file in self.all if file.dirty]

    def stop(self) -> None:
        self._timer.stop()
        for file in self.all:
            file.stop()

    def _watch(self) -> None:
        for file in list(self.all):
            file.watch()
            if isinstance(file.trouble, Missing):
                self._follow_a_rename(file)

    def _follow_a_rename(self, file: OpenFile) -> None:
        if not file.sought:
            file.sought = True
            for entry in library.json_files(file.path.parent, subfolders=False):
                if not self.find(Path(entry)) and library.glance(Path(entry)).id == file.value.id:
                    self.moved(file, Path(entry))
                    return

    def _relay(self) -> None:
        self.status_changed.emit(self.sender())


def _stamp_of(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return "missing"
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
