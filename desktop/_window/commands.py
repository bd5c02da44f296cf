"""What the menus and the welcome page do. Dialogs load when they are first wanted."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication

from desktop._storage import disk, examples, library, trash
from desktop._storage.file_format import FileContent, encode
from desktop._storage.saving import SavedFile
from desktop._window.app_state import AppState
from desktop._window.banners import Banner, Banners
from desktop._window.open_file import OpenFile, PartyFile
from desktop._window.opener import Opener
from desktop._window.paste_filter import PasteFilter
from desktop._window.tabs import DocumentTabs
from rules._core.character import Character
from rules._core.game import Game
from rules._core.registry import game_info
from ui._blocks.portrait import Picture, set_picture
from ui._language import tr, translate
from ui._model.document import Document
from ui._model.model_binding import ModelBinding
from ui._model.view_model import CharacterViewModel
from ui._pictures import stored_picture

if TYPE_CHECKING:
    from desktop._window.library_search import Match

_TABLES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")


class Commands(QObject):
    def __init__(self, state: AppState, tabs: DocumentTabs, banners: Banners, opener: Opener) -> None:
        super().__init__(tabs)
        self._state, self._tabs, self._banners, self._opener = state, tabs, banners, opener
        self._files = state.files
        PasteFilter(tabs, self._paste_on_sheet)

    def welcome(self) -> None:
        self._tabs.show_tab(None)

    def new_character(self, game_id: str, *, example: bool = False) -> None:
        with self._banners.reporting():
            stored = (examples.example_character if example else examples.blank_character)(game_id)
            if example and (path := examples.untouched_copy(stored.value, self._saved_entries())):
                self._opener.open(path)
            else:
                self._create(stored)

    def new_game(self) -> None:
        from desktop._window.game_dialogs import NewGameDialog

        NewGameDialog(self._banners, self._opener.open).open()

    def offer_other_version(self) -> None:
        """Of the game of the sheet in view."""
        view_model, banner = getattr(self._tabs.view, "view_model", None), None
        if view_model and view_model.game.file:
            from rules._files.upgrade import other_version

            if game := other_version(view_model.model):
                text = tr(
                    "This sheet plays another version of {game} than the one installed.",
                    game=game_info(game.key).title,
                )
                banner = Banner(
                    text, [(tr("See what changes…"), partial(self._show_upgrade, view_model, game))]
                )
        self._banners.show_banner("version", banner)

    def _show_upgrade(self, view_model: CharacterViewModel, game: Game[Character]) -> None:
        from desktop._window.game_dialogs import UpgradeDialog

        UpgradeDialog(self._tabs.window(), view_model, game).open()

    def new_party(self) -> None:
        from rules._party.party import Party

        self._create(library.as_new(FileContent(Party())))

    def example_party(self) -> None:
        with self._banners.reporting():
            self._opener.open(examples.example_party(self._state.index.folder(), self._saved_entries()))
            self._state.index.scan_soon()

    def show_match(self, path: Path, match: "Match") -> None:
        from desktop._window.found_field import show_match

        if self._tabs.current.path == path and hasattr(self._tabs.view, "go_to"):
            show_match(self._tabs.view, match)

    def open(self, path: Path) -> None:
        self._opener.open(path)

    def open_file(self) -> None:
        from desktop._window.dialogs import ask_which_files

        kinds = f"{tr('Feuillet files')} (*.json *.pdf *.toml *.xlsx *.csv);;{tr('All files')} (*)"
        ask_which_files(
            self._tabs.window(), tr("Open"), self._state.settings.library, kinds, self._open_or_import
        )

    def take_dropped(self, path: Path) -> None:
        from desktop._window.picture_files import is_picture, read_picture

        view_model = getattr(self._tabs.view, "view_model", None)
        if view_model and is_picture(path):
            read_picture(self._banners, partial(set_picture, view_model, "portrait"), path)
        elif path.suffix.lower() in _TABLES:
            self._open_or_import(path)
        elif (controller := getattr(self._tabs.view, "controller", None)) and library.read_entry(path).game:
            controller.host.take_file(controller.add_member, path)
        else:
            self._opener.open(path)

    def _open_or_import(self, path: Path) -> None:
        from desktop._window.catalogue_dialog import CatalogueDialog

        if path.suffix.lower() not in _TABLES:
            self._opener.open(path)
        elif view_model := getattr(self._tabs.view, "view_model", None):
            CatalogueDialog(
                self._tabs.window(), self._state.index.folder, view_model.game.id, "", path
            ).open()
        else:
            text = tr(
                "A table goes into one game's catalogue: open a sheet of that game, then this file again."
            )
            self._banners.show_banner("table", Banner(text))

    def work_on_picture(self, job: str, binding: ModelBinding, path: str) -> None:
        from desktop._window.picture_dialogs import FramingDialog, LargePictureDialog
        from desktop._window.picture_files import choose_picture, paste_picture

        take = partial(set_picture, binding, path)
        if job == "choose":
            choose_picture(self._banners, take)
        elif job == "paste":
            if not paste_picture(self._banners, take):
                self._state.workspace.noticed.emit(tr("What was copied is not a picture."))
        elif image := stored_picture(binding.get(path)):
            (FramingDialog if job == "frame" else LargePictureDialog)(
                self._tabs.window(), binding, image
            ).open()

    def save_now(self) -> None:
        self._state.workspace.finish_typing()
        self._files.save_all()
        if self._files.all_saved and not self._state.workspace.unsaved_typing:
            self._state.workspace.noticed.emit(tr("Saved. Feuillet saves each change by itself."))

    def save_copy(self) -> None:
        def write(file: OpenFile, path: Path) -> None:
            with self._banners.reporting():
                self._check_not_open(path)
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
        def move(path: Path) -> None:

            with self._banners.reporting():
                self._files.saver.finish()
                self._check_not_open(path)
                old, stored = file.path, self._for_folder(file, path)
                SavedFile(path, stored, None).overwrite(stored.value)

                file.saved.known = stored
                file.replace(stored.value)
                self._files.moved(file, path)
                self._files.repoint_members(old, file)
                if bin_the_old:
                    trash.move_to_bin(old)

        self._ask_where(file, tr("Save elsewhere"), move)

    def duplicate(self, path: Path | None = None) -> None:
        if file := self._opener.load(path) if path else self._tabs.current.file:
            stored = library.as_new(self._for_folder(file, self._state.settings.library / file.path.name))
            name = tr("{name} (copy)", name=file.value.title)[-1000:]
            self._create(stored._replace(value=stored.value.replace(name=name)))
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
            self._opener.open(trash.restore_from_bin(binned, self._state.index.folder()))

    def reveal(self, folder: Path | None = None) -> None:
        with self._banners.reporting():
            disk.make_folder(folder := folder or self._state.index.folder())
            QDesktopServices.openUrl(QUrl.fromLocalFile(folder))

    def make_library(self) -> None:
        with self._banners.reporting():
            disk.make_folder(self._state.settings.library)
            self._state.index.scan_soon()

    def copy_as_text(self) -> None:
        QApplication.clipboard().setText(self._tabs.view.as_text())
        self._state.workspace.noticed.emit(tr("Copied."))

    def history(self, file: OpenFile | None = None) -> None:
        from desktop._window.history_dialog import HistoryDialog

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
        from desktop._window.bin_dialog import BinDialog

        BinDialog(self._tabs.window(), self.restore).open()

    def print_preview(self, pages: str = "") -> None:
        from desktop._window.print_dialog import PrintDialog
        from desktop._window.print_jobs import PrintJob

        PrintDialog(
            self._tabs.window(),
            self._state.settings,
            PrintJob(self._state, self._banners, self._tabs.current, pages or ""),
        ).open()

    def export_pdf(self) -> None:
        from desktop._window.print_jobs import PrintJob

        PrintJob(self._state, self._banners, self._tabs.current).ask_and_export()

    def send(self) -> None:
        """A character's page for a phone; for a party, something for each player."""
        from desktop._window.send_dialogs import PhoneDialog, SendDialog

        if controller := getattr(self._tabs.view, "controller", None):
            SendDialog(self._state, self._banners, controller).open()
        else:
            PhoneDialog(self._state, self._banners, self._tabs.view.view_model.model).open()

    def send_to_gm(self) -> None:
        from desktop._window.print_jobs import PrintJob
        from desktop._window.send_dialogs import ToGmDialog

        ToGmDialog(
            self._tabs.window(),
            self._state.settings,
            PrintJob(self._state, self._banners, self._tabs.current),
        ).open()

    def show_settings(self) -> None:
        from desktop._window.settings_dialog import SettingsDialog

        SettingsDialog(self._state, self._banners).open()

    def show_manual(self) -> None:
        from desktop._window.manual_window import open_manual

        open_manual(self._tabs.window(), self._tabs.view)

    def about(self) -> None:
        from desktop._window.about_dialog import AboutDialog

        AboutDialog(self._tabs.window()).open()

    def confirm_quitting(self, unsaved: list[OpenFile]) -> bool:
        from desktop._window.dialogs import confirm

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

    def _paste_on_sheet(self) -> bool:
        from desktop._window.picture_files import paste_picture

        view_model, focus = getattr(self._tabs.view, "view_model", None), QApplication.focusWidget()
        path = focus.__dict__["paths"][0] if isinstance(focus, Picture) else "portrait"
        return view_model is not None and paste_picture(self._banners, partial(set_picture, view_model, path))

    def _saved_entries(self) -> list[library.LibraryEntry]:
        self._files.save_all()
        self._state.index.finish()
        return self._state.index.entries

    def _create(self, stored: FileContent) -> None:
        with self._banners.reporting():
            self._opener.show(self._state.add_to_library(stored))

    def _ask_where(self, file: OpenFile, title: str, then: Callable[[Path], object]) -> None:
        from desktop._window.dialogs import ask_where_to_save

        name = f"{library.safe_stem(translate(file.value.title))}.json"
        ask_where_to_save(self._tabs.window(), title, name, f"{tr('Feuillet files')} (*.json)", then)

    def _check_not_open(self, path: Path) -> None:
        if self._files.find(path):
            raise disk.FileError(path, tr("that file is open; choose another name"))

    @staticmethod
    def _for_folder(file: OpenFile, path: Path) -> FileContent:
        """A party's paths to its members are relative, so they change with its folder."""
        if not isinstance(file, PartyFile):
            return file.stored
        from desktop._storage.parties import moved_party

        return file.stored._replace(value=moved_party(file.value, file.path, path))
