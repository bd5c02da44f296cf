"""Opens whatever the user points at, and says what is wrong when it cannot."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from desktop._storage import library, saving
from desktop._storage.disk import Damaged, FileError, Missing, printable
from desktop._storage.file_format import Stored, load
from desktop._storage.last_seen import forget, last_good
from desktop._storage.pdf_import import characters_in, is_pdf
from desktop._window.banners import Banner
from desktop._window.open_files import OpenFile
from rules._core.engine import unknown_fields_text
from rules._core.paths import unknown_fields
from ui._language import say, tr

if TYPE_CHECKING:
    from desktop._window.main_window import MainWindow

_RECENT_FILES = 10


class Opener(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._files, self._index = window, window.feuillet.files, window.feuillet.index
        self._announced: set[Path] = set()

    def open(self, path: Path) -> None:
        """A character, a party, or a PDF that carries characters."""
        path = path.absolute()
        try:
            if file := self._files.find(path):
                self.show(file)
            elif is_pdf(path):
                for stored in characters_in(path):
                    self._receive(stored, None)
            else:
                self._open_json(path)
        except FileError as error:
            self._cannot_open(path, error)

    def load(self, path: Path) -> OpenFile | None:
        try:
            return self._files.open(path)
        except FileError as error:
            self._cannot_open(path, error)
            return None

    def add(self, stored: Stored, folder: Path | None = None) -> OpenFile:
        """Put a new file in the library. Raises `FileError`."""
        saved = library.add(folder or self._window.settings.library, say(stored.value.title), stored)
        file = self._files.adopt(saved)
        file.unnamed = not stored.value.name.strip()
        self._index.scan_soon()
        return file

    def show(self, file: OpenFile) -> None:
        settings = self._window.settings
        self._window.banners.show_banner(file.path, None)
        self._window.pages.show_page(file)
        recent = list(dict.fromkeys([str(file.path), *settings["recent"]]))[:_RECENT_FILES]
        if recent != settings["recent"]:
            settings.update(recent=recent)
        # A character's own unknown fields are among its warnings.
        if unknown := [*file.saved.known.unknown, *([] if file.game else unknown_fields(file.value))]:
            self._window.workspace.noticed.emit(say(unknown_fields_text(unknown)))

    def is_twin(self, path: Path) -> bool:
        wanted, file = library.glance(path).id, self._files.find(path)
        return file is None and any(each.value.id == wanted for each in self._files.all)

    def look_for_twins(self) -> None:
        """Tell once of each second file of a character, such as a sync tool's conflict copy."""
        by_id: dict[str, list[Path]] = {}
        for file in self._files.all:
            by_id.setdefault(file.value.id, []).append(file.path)
        for entry in sorted(self._index.entries, key=lambda each: len(each.path.name)):
            paths = by_id.setdefault(entry.id, [])
            if (
                entry.id
                and paths
                and not {entry.path} & {*paths, *self._announced}
                and not self._files.find(entry.path)
            ):
                self._announced.add(entry.path)
                text = tr(
                    "{file} is a second file of {name}.", file=printable(entry.path.name), name=entry.name
                )
                if entry.path.exists() and paths[0].exists():
                    self._window.banners.show_banner(
                        entry.path, Banner(text, [(tr("Compare"), partial(self.open, entry.path))])
                    )
            paths.append(entry.path)

    def point_to_history(self, file: OpenFile) -> None:
        if not file.gone:
            text = tr(
                "{name} has changed elsewhere since that step. Look for it in the history.",
                name=file.value.title,
            )
            answer = (tr("History…"), partial(self._window.commands.history, file))
            self._window.banners.show_banner("stuck", Banner(text, [answer]))

    def _open_json(self, path: Path) -> None:
        saved = saving.SavedFile.open(path)
        if self._original_of(saved.known, path):
            self._receive(load(path), path)
        else:
            self.show(self._files.adopt(saved))

    def _receive(self, stored: Stored, path: Path | None) -> None:
        original = self._original_of(stored, path)
        if original is None:
            self.show(self.add(stored))
            return
        from desktop._window.twin_dialog import TwinDialog

        self.show(original)
        if path or stored.value != original.value:
            self._window.banners.show_banner(path, None)
            TwinDialog(self._window, original, stored, path).open()

    def _original_of(self, stored: Stored, path: Path | None) -> OpenFile | None:
        """Another file of the same character: an open one, or else the library's with the shortest name."""
        for file in self._files.all:
            if file.value.id == stored.value.id and file.game is stored.game and file.path.exists():
                return file
        if not self._index.scanned and not (path and path.is_relative_to(self._window.settings.library)):
            self._index.finish()
        alike = [
            entry.path for entry in self._index.entries if entry.id == stored.value.id and entry.path.exists()
        ]
        first = min(alike, key=lambda each: len(each.name), default=None)
        if first is None or (path and first.samefile(path)):
            return None
        found = self.load(first)
        return found if found and found.game is stored.game else None

    def _cannot_open(self, path: Path, error: FileError) -> None:
        good = last_good(path) if isinstance(error, Damaged | Missing) else None
        answers = [(tr("Restore its last good version"), partial(self._restore, path, good))] if good else []
        text = tr("Cannot open {why}.", why=error.message)
        self._window.banners.show_banner(path, Banner(text, answers, grave=True))

    def _restore(self, path: Path, good: Stored) -> None:
        try:
            if path.parent.is_dir():
                saved = saving.SavedFile(path, good, None)
                saved.overwrite(good.value)
                saved.drop_recovery()
                self.open(path)
            else:
                self.show(self.add(good))
                forget(path)
        except FileError as error:
            self._cannot_open(path, error)
