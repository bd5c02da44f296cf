"""The open documents: one for each file, whatever it is called."""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from desktop._folders import state_folder
from desktop._storage import library
from desktop._storage.disk import FileError, Missing, Replaced, rename, same_file
from desktop._storage.lineage import same_subject
from desktop._storage.saving import SavedFile
from desktop._window.documents.linked_saves import LinkedSaves
from desktop._window.documents.open_file import CharacterFile, OpenFile, PartyFile, stamp_of
from desktop._window.documents.save_thread import SaveThread
from rules._model.character import Character

if TYPE_CHECKING:
    from desktop._window.documents.local_logs import LogDocument

# Asking each file for its date works on network drives too, where change notifications do not.
WATCH_MS = 500


class OpenFiles(QObject):
    saved = Signal()
    renamed = Signal(object, object)  # the old path and the new
    status_changed = Signal(object)  # an OpenFile

    def __init__(self) -> None:
        super().__init__()
        self.all: list[OpenFile] = []
        self.saver = SaveThread()
        self.linked = LinkedSaves(self.saver)
        self.logs: dict[OpenFile | None, LogDocument] = {}

        self._timer = QTimer(self, interval=WATCH_MS)
        self._timer.timeout.connect(self._watch)
        QTimer.singleShot(0, self, self._start_watching)  # A slow start must not end with a round of checks.
        self._finish_interrupted()

    def find(self, path: Path) -> OpenFile | None:
        """The document whose file that is now."""
        for file in [each for each in self.all if same_file(each.path, path)]:
            if not file.in_step:
                file.watch()
            if not isinstance(file.problem, Replaced):
                return file
        return None

    def open(self, path: Path) -> OpenFile:
        """Raises `FileError`."""
        stamp = stamp_of(path)
        return self.find(path) or self.adopt(SavedFile.open(path.absolute()), stamp)

    def adopt(self, saved: SavedFile, stamp: object = None) -> OpenFile:
        for other in [each for each in self.all if same_subject(each.stored, saved.known)]:
            other.watch()
            if isinstance(other.problem, Missing) or not os.path.isfile(other.path):
                self.moved(other, saved.path)  # found again, with any edits that were waiting
                return other
        file = (CharacterFile if isinstance(saved.known.value, Character) else PartyFile)(
            saved, self.saver, stamp
        )
        file.save_due.connect(self._save_when_free)
        file.status_changed.connect(self._relay)
        file.save_linked = self.linked.save
        file.synced.connect(self.saved)
        file.linked_paths = self.linked.paths_linked_to
        file.recovered.connect(partial(self._link_companions, file))
        self.all.append(file)
        self._link_companions(file)
        return file

    def moved(self, file: OpenFile, path: Path) -> None:
        self.saver.finish()
        old = file.path
        if isinstance(file, PartyFile) and not os.path.lexists(old):
            from desktop._storage import party_pictures

            with suppress(OSError):  # They are found under the old name too.
                party_pictures.move_folder(*map(party_pictures.folder_of, (old, path)))
        file.saved.moved_to(path)
        file.save()
        self.renamed.emit(old, path)

    def name_after_content(self, file: OpenFile) -> None:
        """A new file is made before its character has a name, and takes that name once."""
        self.saver.finish()
        if file.unnamed and file.value.name.strip() and not file.problem:
            file.unnamed = False
            with suppress(FileError):
                self.moved(file, rename(file.path, library.free_path(file.path.parent, file.value.name)))

    def repoint_members(self, old: Path, file: OpenFile) -> None:
        """A character that now has another file, or another id, keeps its place in the open parties."""
        from desktop._storage.parties import relative_path

        for party in (each for each in self.all if isinstance(each, PartyFile)):
            before = relative_path(party.path, old)
            place = {"path": relative_path(party.path, file.path), "character_id": file.value.id}
            members = [each.replace(**place) if each.path == before else each for each in party.value.members]
            if members != list(party.value.members):
                party.replace(party.value.replace(members=members))

    def drop(self, file: OpenFile) -> None:
        self.saver.finish()
        file.gone, file.problem = True, None
        file.stop()
        self.all.remove(file)
        self.status_changed.emit(file)

    @property
    def all_saved(self) -> bool:
        return all(file.is_saved for file in self.all if file.in_use)

    def save_all(self) -> list[OpenFile]:
        """Returns the files whose edits are still unsaved."""
        with suppress(Exception):
            self.saver.finish()
        for file in self.all:
            if file.dirty:
                # This also runs after an unexpected error: the others must still be saved.
                with suppress(Exception):
                    file.save(patience=2)
        for log in self.logs.values():
            with suppress(Exception):
                log.save()
        return [file for file in self.all if file.dirty]

    def stop(self) -> None:
        self._timer.stop()
        self.saver.stopped = True
        self.saver.finish()
        for file in self.all:
            file.stop()

    def _finish_interrupted(self) -> None:
        """What cannot be finished yet is tried again at the next look."""
        if any(state_folder("journal").glob("*.journal")):
            from desktop._storage.transaction import finish_interrupted

            finish_interrupted(patience=0.3)
            for file in self.all:
                file.look_for_copies()

    def _link_companions(self, file: OpenFile) -> None:
        """An action that an earlier run could not save comes back whole, whichever of its files is opened."""
        linked = [file]
        for path in file.companions():
            with suppress(FileError):  # Its part goes on waiting, and comes first when it can be read.
                linked.append(
                    next((each for each in self.all if same_file(each.path, path)), None) or self.open(path)
                )
        self.linked.link(linked)

    def _save_when_free(self) -> None:
        if isinstance(file := self.sender(), OpenFile):
            self.saver.when_free(file, lambda: self.linked.save_in_background(file))

    def _start_watching(self) -> None:
        self._timer.start()

    def _watch(self) -> None:
        if self.saver.busy:
            return
        self._finish_interrupted()
        for log in self.logs.values():
            log.watch()
        for waiting in [each for each in self.all if each.recovery and not each.problem]:
            if not any(waiting in self.linked.waiting_for(other) for other in self.all if other.is_stuck):
                waiting.save()
        for file in list(self.all):
            file.watch()
            if isinstance(file.problem, Missing):
                self._follow_a_rename(file)
            if file.problem and not file.in_use:
                self.drop(file)

    def _follow_a_rename(self, file: OpenFile) -> None:
        if not file.sought:
            file.sought = True
            for entry in library.json_files(file.path.parent, subfolders=False):
                if not self.find(Path(entry)) and library.read_entry(Path(entry)).id == file.value.id:
                    self.moved(file, Path(entry))
                    return

    def _relay(self) -> None:
        self.status_changed.emit(self.sender())
