"""Opens whatever the user points at, and says what is wrong when it cannot."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from desktop._storage import library, saving
from desktop._storage.disk import Damaged, FileError, Missing, printable, same_file
from desktop._storage.file_format import FileContent
from desktop._storage.last_seen import forget, last_good
from desktop._storage.lineage import same_subject
from desktop._storage.pdf_import import is_pdf
from desktop._window.app_state import AppState
from desktop._window.banners import Banner, Banners
from desktop._window.documents.open_file import CharacterFile, OpenFile, stamp_of
from desktop._window.tabs import DocumentTabs
from rules._core.engine import unknown_fields_text
from rules._model.paths import unknown_fields
from ui._language import tr, translate

_RECENT_FILES = 10


class Opener(QObject):
    def __init__(self, state: AppState, tabs: DocumentTabs, banners: Banners) -> None:
        super().__init__(tabs)
        self._state, self._tabs, self._banners = state, tabs, banners
        self._files, self._index = state.files, state.index
        self._announced: set[Path] = set()

    def open(self, path: Path) -> None:
        """A character, a party, a PDF that carries characters, or a game file."""
        if path.suffix.lower() == ".toml":
            from desktop._window.dialogs.games import GamePreview

            GamePreview(self._tabs.window(), path.absolute(), self._tabs.rebuild_welcome).show()
        else:
            self.receive(path, self.show)

    def receive(self, path: Path, take: Callable[[OpenFile], object]) -> None:
        """Every file that the user brings comes in here, so a second file of someone is always compared."""
        path = path.absolute()
        try:
            if (file := self._files.find(path)) and not self._original_of(file.stored, path, open_only=True):
                take(file)
            elif is_pdf(path):
                self._receive_versions(path, take)
            else:
                stamp, saved = stamp_of(path), saving.SavedFile.open(path)
                if self._original_of(saved.known, path):
                    self._receive_versions(path, take)
                else:
                    take(self._files.find(path) or self._files.adopt(saved, stamp))
        except FileError as error:
            self._cannot_open(path, error)

    def load(self, path: Path) -> OpenFile | None:
        try:
            return self._files.open(path)
        except FileError as error:
            self._cannot_open(path, error)
            return None

    def show(self, file: OpenFile) -> None:
        settings = self._state.settings
        self._banners.show_banner(file.path, None)
        self._tabs.show_tab(file)
        recent = list(dict.fromkeys([str(file.path), *settings["recent"]]))[:_RECENT_FILES]
        if recent != settings["recent"]:
            settings.update(recent=recent)
        # A character's own unknown fields are among its warnings.
        if unknown := [
            *file.saved.known.unknown,
            *([] if isinstance(file, CharacterFile) else unknown_fields(file.value)),
        ]:
            self._state.workspace.noticed.emit(translate(unknown_fields_text(unknown)))

    def look_for_duplicates(self) -> None:
        """Tell once of each second file of a character, such as a sync tool's conflict copy."""
        first: dict[str, Path] = {}
        known = [(file.value.id, file.path, file.value.name) for file in self._files.all]
        listed = sorted(self._index.entries, key=lambda each: len(each.path.name))
        for subject_id, path, name in [
            *known,
            *((each.id, each.path, each.name) for each in listed if each.id),
        ]:
            original = first.setdefault(subject_id, path)
            if original == path or path in self._announced or same_file(original, path):
                continue
            if os.path.isfile(path) and library.read_entry(original).id == subject_id:
                self._announced.add(path)
                text = tr("{file} is a second file of {name}.", file=printable(path.name), name=name)
                self._banners.show_banner(path, Banner(text, [(tr("Compare"), partial(self.open, path))]))

    def _receive_versions(self, path: Path, take: Callable[[OpenFile], object]) -> None:
        from desktop._returns.incoming import read_incoming
        from desktop._window.returns import Returns

        carried = read_incoming(path, second_file=True)
        arrivals = [(each, self._original_of(each.stored, None if each.in_pdf else path)) for each in carried]
        Returns(self._state, self._banners, take).receive(arrivals)

    def _original_of(
        self, stored: FileContent, path: Path | None, *, open_only: bool = False
    ) -> OpenFile | None:
        """Another file of the same character: an open one, or else the library's with the shortest name."""
        for file in [each for each in self._files.all if same_subject(each.stored, stored)]:
            if path and same_file(file.path, path):
                return None
            file.watch()
            if file.reachable and os.path.isfile(file.path):
                return file
        if open_only:
            return None
        inside = path and self._state.settings.holds(path)
        entries = self._index.entries if inside else self._index.all_entries()
        alike = [each.path for each in entries if each.id == stored.value.id and os.path.isfile(each.path)]
        first = min(alike, key=lambda each: len(each.name), default=None)
        if first is None or (path and same_file(first, path)):
            return None
        found = self.load(first)
        return found if found and same_subject(found.stored, stored) else None

    def _cannot_open(self, path: Path, error: FileError) -> None:
        good = last_good(path) if isinstance(error, Damaged | Missing) else None
        answers = [(tr("Restore its last good version"), partial(self._restore, path, good))] if good else []
        text = tr("Cannot open {why}.", why=error.message)
        self._banners.show_banner(path, Banner(text, answers, grave=True))

    def _restore(self, path: Path, good: FileContent) -> None:
        try:
            if os.path.isdir(path.parent):
                saving.SavedFile(path, good, None).overwrite(good.value)
                self.open(path)
            else:
                self.show(self._state.add_to_library(good))
                forget(path)
        except FileError as error:
            self._cannot_open(path, error)
