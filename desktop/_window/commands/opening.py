"""Makes and opens characters, parties and games."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtWidgets import QWidget

from desktop._folders import Folders
from desktop._storage import examples, library
from desktop._storage.file_format import FileContent
from desktop._window.banners import Banner
from desktop._window.commands.group import CommandGroup
from rules._core.game import Game
from rules._model.character import Character
from ui._blocks.portrait import set_picture
from ui._language import tr
from ui._model.view_model import CharacterViewModel
from ui._sheet.sheet import Sheet

if TYPE_CHECKING:
    from desktop._window.library.search import Match
    from ui._notebook.entry_page import EntryPage

_TABLES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")


class OpeningCommands(CommandGroup):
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
        from desktop._window.dialogs.games import NewGameDialog

        NewGameDialog(self._banners, self._opener.open).open()

    def offer_other_version(self) -> None:
        """Of the game of the sheet in view."""
        view_model, banner = self._tabs.current.view_model, None
        if view_model and view_model.game.file:
            from rules._upgrade import is_older, other_version

            if (game := other_version(view_model.model)) and not view_model.prefix:
                text = tr(
                    "This sheet plays another version of {game} than the one installed.",
                    game=game.info.title,
                )
                if is_older(game, view_model.model):
                    text = tr(
                        "The version of {game} that is installed seems older than this sheet's.",
                        game=game.info.title,
                    )
                banner = Banner(
                    text, [(tr("See what changes…"), partial(self._show_upgrade, view_model, game))]
                )
        self._banners.show_banner("version", banner)

    def _show_upgrade(self, view_model: CharacterViewModel, game: Game[Character]) -> None:
        from desktop._window.dialogs.games import UpgradeDialog

        UpgradeDialog(self._tabs.window(), view_model, game).open()

    def new_party(self) -> None:
        from rules._party.party import Party

        self._create(library.as_new(FileContent(Party())))

    def example_party(self) -> None:
        with self._banners.reporting():
            folders = Folders(self._state.index.folder(), self._state.index.gm_folder())
            self._opener.open(examples.example_party(folders, self._saved_entries()))
            self._state.index.scan_soon()

    def show_match(self, path: Path, match: "Match") -> None:
        from desktop._window.library.found_field import show_match

        if self._tabs.current.path == path and isinstance(self._tabs.view, Sheet):
            show_match(self._tabs.view, match)

    def open(self, path: Path) -> None:
        self._opener.open(path)

    def open_file(self) -> None:
        from desktop._window.dialogs.dialog import ask_which_files

        kinds = f"{tr('Feuillet files')} (*.json *.pdf *.toml *.xlsx *.csv);;{tr('All files')} (*)"
        ask_which_files(
            self._tabs.window(), tr("Open"), self._state.settings.library, kinds, self._open_or_import
        )

    def take_dropped(self, path: Path) -> None:
        from desktop._window.dialogs.picture_files import is_picture, read_picture

        view_model = self._tabs.current.view_model
        pages = self._tabs.findChildren(QWidget, "notebook entry") if is_picture(path) else []
        if page := next((each for each in pages if each.isVisible()), None):
            read_picture(self._banners, cast("EntryPage", page).set_picture, path)
        elif view_model and is_picture(path):
            read_picture(self._banners, partial(set_picture, view_model, "portrait"), path)
        elif path.suffix.lower() in _TABLES:
            self._open_or_import(path)
        elif (controller := self._tabs.current.controller) and library.read_entry(path).game:
            controller.host.take_file(controller.add_member, path)
        else:
            self._opener.open(path)

    def _open_or_import(self, path: Path) -> None:
        from desktop._window.dialogs.catalogue import CatalogueDialog

        if path.suffix.lower() not in _TABLES:
            self._opener.open(path)
        elif view_model := self._tabs.current.view_model:
            CatalogueDialog(
                self._tabs.window(), self._state.index.folders, view_model.game.id, "", path
            ).open()
        else:
            text = tr(
                "A table goes into one game's catalogue: open a sheet of that game, then this file again."
            )
            self._banners.show_banner("table", Banner(text))

    def _saved_entries(self) -> list[library.LibraryEntry]:
        self._files.save_all()
        self._state.index.finish()
        return self._state.index.entries
