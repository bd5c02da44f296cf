"""What the library folder holds, read a slice at a time so that the window never waits for it."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from desktop._folders import Folders
from desktop._settings import Settings
from desktop._storage.disk import FileError
from desktop._storage.file_format import Subject, load
from desktop._storage.library import LibraryEntry, read_entry
from desktop._window.documents.open_files import OpenFiles
from rules._core.game import game_of
from rules._model.character import Character
from rules._model.text import _

_SLICE_SECONDS = 0.004
_RESCAN_MS = 1500


class LibraryIndex(QObject):
    changed = Signal()
    rescanned = Signal()  # even if only what the sheets hold has changed, or nothing

    def __init__(self, settings: Settings, files: OpenFiles) -> None:
        super().__init__()
        self.entries: list[LibraryEntry] = []
        self.scanned = False
        self.missing = False  # the library's folder is
        self._settings, self._files = settings, files
        self._known: dict[str, tuple[object, LibraryEntry]] = {}
        self._scan: Iterator[None] | None = None
        self._running = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._work)

    def start(self) -> None:
        self._running = True
        self.scan_soon()

    def stop(self) -> None:
        self._running = False
        self._timer.stop()

    def scan_soon(self) -> None:
        if self._running and self._scan is None:
            self._timer.start(0)

    def finish(self) -> None:
        """Scan the rest at once, for a question that needs the whole list."""
        self._scan = None
        for _file in self._steps():
            pass
        self.scan_soon()

    def folder(self) -> Path:
        """Return where new characters go. Making a missing library anew would hide its loss."""
        if self._settings.library_missing:
            raise FileError(self._settings.library, _("the library is not there; plug its drive in"))
        return self._settings.library

    def gm_folder(self) -> Path:
        """Return where new parties go. A folder that the user chose is not made anew either."""
        if self._settings["gm_folder"] and not os.path.isdir(self._settings.gm_folder):
            raise FileError(self._settings.gm_folder, _("the GM's folder is not there; plug its drive in"))
        return self._settings.gm_folder

    def folders(self) -> Folders:
        return Folders(self.folder(), self._settings.gm_folder)

    def folder_for(self, subject: Subject) -> Path:
        return self.folder() if isinstance(subject, Character) else self.gm_folder()

    def all_entries(self) -> list[LibraryEntry]:
        if not self.scanned:
            self.finish()
        return self.entries

    def stamps(self) -> list[tuple[Path, object]]:
        """List each readable file, with something that changes when it does."""
        return [(entry.path, stamp) for stamp, entry in self._known.values() if not entry.problem]

    def content(self, path: Path) -> Subject:
        """Raises `FileError`."""
        return (self._files.find(path) or load(path)).value

    def _work(self) -> None:
        self._scan = self._scan or self._steps()
        deadline = time.perf_counter() + _SLICE_SECONDS
        for _file in self._scan:
            if time.perf_counter() > deadline:
                self._timer.start(0)
                return
        self._scan = None
        self._timer.start(_RESCAN_MS)

    def _entry(self, path: Path) -> LibraryEntry:
        """An open file is saved at each edit, and need not be read back."""
        file = self._files.find(path)
        if file is None or not file.in_step:
            return read_entry(path)
        if isinstance(value := file.value, Character):
            dead = value.__dict__.get("dead") is True
            return LibraryEntry(path, game_of(value).id, value.id, value.name, value.player, dead=dead)
        return LibraryEntry(path, "", value.id, value.name)

    def _steps(self) -> Iterator[None]:
        found = {}
        for file in self._settings.listed_files():
            with suppress(OSError):
                name, status = os.fspath(file), file.stat()
                stamp, known = (status.st_mtime_ns, status.st_size), self._known.get(name)
                is_current = known and known[0] == stamp and not known[1].may_pass
                found[name] = known if known and is_current else (stamp, self._entry(Path(name)))
            yield
        self._known, entries = found, [entry for _stamp, entry in found.values()]
        missing = self._settings.library_missing
        if (entries, missing) != (self.entries, self.missing) or not self.scanned:
            self.entries, self.missing, self.scanned = entries, missing, True
            self.changed.emit()
        self.rescanned.emit()
