"""Saves, copies, moves and bins files, and shows their history."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from desktop._storage import disk, library, party_pictures, trash
from desktop._storage.file_format import FileContent, encode
from desktop._storage.saving import SavedFile
from desktop._window.banners import Banner
from desktop._window.commands.group import CommandGroup
from desktop._window.documents.open_file import OpenFile, PartyFile
from ui._language import tr, translate
from ui._model.document import Document


class FileCommands(CommandGroup):
    def save_now(self) -> None:
        self._state.workspace.finish_typing()
        self._files.save_all()
        if self._files.all_saved and not self._state.workspace.unsaved_typing:
            self._state.workspace.noticed.emit(tr("Saved. Feuillet saves each change by itself."))

    def save_copy(self) -> None:
        def write(file: OpenFile, path: Path) -> None:
            with self._banners.reporting():
                self._check_not_open(path)
                self._copy_pictures(file, path)
                disk.write(path, encode(self._for_folder(file, path)))
                self._state.workspace.noticed.emit(tr("Copy saved: {file}", file=disk.printable(path)))

        if file := self._tabs.current.file:
            file.save()
            self._ask_where(file, tr("Save a copy"), partial(write, file))

    def move(self) -> None:
        if file := self._tabs.current.file:
            file.save()
            self.save_elsewhere(file, bin_the_old=not file.problem)

    def save_elsewhere(self, file: OpenFile, *, bin_the_old: bool = False) -> None:
        self._ask_where(file, tr("Save elsewhere"), partial(self._move_to, file, bin_the_old=bin_the_old))

    def offer_the_gms_folder(self) -> None:
        """A party that lies in the library is one click away from every player who shares it."""
        file, settings = self._tabs.current.file, self._state.settings
        is_exposed = isinstance(file, PartyFile) and file.path.is_relative_to(settings.library)
        if not file or not is_exposed or file.value.id in settings["move_offered"]:
            return
        settings.update(move_offered=[*settings["move_offered"], file.value.id])
        text = tr(
            "“{name}” is in the library: players who share that folder can read your notes and foes.",
            name=file.value.title,
        )
        move = (tr("Move it to the GM's folder"), partial(self._move_to_the_gms_folder, file))
        self._banners.show_banner("gm folder", Banner(text, [move]))

    def _move_to_the_gms_folder(self, file: OpenFile) -> None:
        file.save()
        with self._banners.reporting():
            disk.make_folder(folder := self._state.index.gm_folder())
            self._move_to(file, library.free_path(folder, file.path.stem), bin_the_old=not file.problem)

    def _move_to(self, file: OpenFile, path: Path, *, bin_the_old: bool) -> None:
        with self._banners.reporting():
            self._files.saver.finish()
            self._check_not_open(path)
            old, stored = file.path, self._for_folder(file, path)
            self._copy_pictures(file, path)
            SavedFile(path, stored, None).overwrite(stored.value)
            file.saved.known = stored
            file.replace(stored.value)
            self._files.moved(file, path)
            self._files.repoint_members(old, file)
            if bin_the_old:
                trash.move_to_bin(old)
            self._state.workspace.noticed.emit(tr("Moved to {folder}", folder=disk.printable(path.parent)))

    def duplicate(self, path: Path | None = None) -> None:
        if file := self._opener.load(path) if path else self._tabs.current.file:
            settings = self._state.settings
            folder = settings.gm_folder if isinstance(file, PartyFile) else settings.library
            stored = library.as_new(self._for_folder(file, folder / file.path.name))
            name = tr("{name} (copy)", name=file.value.title)[-1000:]
            self._create(stored._replace(value=stored.value.replace(name=name)))
            if copy := self._tabs.current.path:
                with self._banners.reporting():
                    self._copy_pictures(file, copy)
            if isinstance(file, PartyFile) and file.value.members:
                text = tr(
                    "The copy shares its members with the original: their wounds are real. To try a fight, "
                    "rehearse an encounter."
                )
                self._banners.show_banner("duplicate", Banner(text))

    def move_to_bin(self, path: Path | None = None) -> None:
        path = path or self._tabs.current.path
        assert path
        with self._banners.reporting():
            if file := self._files.find(path):
                file.save()
                if file.dirty:
                    raise disk.FileError(path, tr("it has edits that are not saved yet"))
            name = library.read_entry(path).name or disk.printable(path.name)
            binned = trash.move_to_bin(path)
            if file:
                self._files.drop(file)
            for page in [page for page in self._tabs.all if page.path == path]:
                self._tabs.close_tab(page)
            self._state.index.scan_soon()
            text = tr("“{name}” is in the bin.", name=name)
            self._banners.show_banner(
                "binned", Banner(text, [(tr("Restore"), partial(self.restore, binned))])
            )

    def restore(self, binned: trash.Binned) -> None:
        with self._banners.reporting():
            index = self._state.index
            was_the_gms = binned.origin.is_relative_to(self._state.settings.gm_folder)
            self._opener.open(
                trash.restore_from_bin(binned, index.gm_folder() if was_the_gms else index.folder())
            )

    def reveal(self, folder: Path | None = None) -> None:
        with self._banners.reporting():
            disk.make_folder(folder := folder or self._state.index.folder())
            QDesktopServices.openUrl(QUrl.fromLocalFile(folder))

    def make_library(self) -> None:
        with self._banners.reporting():
            disk.make_folder(self._state.settings.library)
            self._state.index.scan_soon()

    def history(self, file: OpenFile | None = None) -> None:
        from desktop._window.dialogs.history import HistoryDialog

        if file := file or self._tabs.current.file:
            self._files.save_all()
            scope = self._state.workspace.scope_of(file, "")[0] if isinstance(file, PartyFile) else None
            members = [each for each in scope.edits_for(scope.loaded) if each is not file] if scope else []
            HistoryDialog(self._tabs.window(), self._state.workspace, file, members).open()

    def point_to_history(self, file: Document) -> None:
        if isinstance(file, OpenFile) and not file.gone:
            text = tr(
                "{name} has changed elsewhere since that step. Look for it in the history.",
                name=file.value.title,
            )
            self._banners.show_banner("undo", Banner(text, [(tr("History…"), partial(self.history, file))]))

    def show_bin(self) -> None:
        from desktop._window.dialogs.bin import BinDialog

        BinDialog(self._tabs.window(), self.restore).open()

    def confirm_quitting(self, unsaved: list[OpenFile]) -> bool:
        from desktop._window.dialogs.dialog import confirm

        if self._state.workspace.unsaved_typing:
            question = tr("A text is too long to be saved. It will be lost if you quit now.")
            if not confirm(self._tabs.window(), question, tr("Quit anyway")):
                return False
        if not unsaved:
            return True
        names = ", ".join(translate(file.value.title) for file in unsaved)
        if all(file.recovery for file in unsaved):
            fate = tr("They are in a recovery copy, and will come back the next time that you open the file.")
        else:
            fate = tr("They will be lost if you quit now.")
        return confirm(
            self._tabs.window(),
            f"{tr('Edits to {names} could not be saved.', names=names)} {fate}",
            tr("Quit anyway"),
        )

    def _ask_where(self, file: OpenFile, title: str, then: Callable[[Path], object]) -> None:
        from desktop._window.dialogs.dialog import ask_where_to_save

        name = f"{library.safe_stem(translate(file.value.title))}.json"
        ask_where_to_save(self._tabs.window(), title, name, f"{tr('Feuillet files')} (*.json)", then)

    def _check_not_open(self, path: Path) -> None:
        if self._files.find(path):
            raise disk.FileError(path, tr("that file is open; choose another name"))

    @staticmethod
    def _copy_pictures(file: OpenFile, path: Path) -> None:
        if isinstance(file, PartyFile):
            party_pictures.copy_along(file.value, file.path, path)

    @staticmethod
    def _for_folder(file: OpenFile, path: Path) -> FileContent:
        """A party's paths to its members are relative, so they change with its folder."""
        if not isinstance(file, PartyFile):
            return file.stored
        from desktop._storage.parties import moved_party

        return file.stored._replace(value=moved_party(file.value, file.path, path))
