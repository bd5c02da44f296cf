"""Gives the board its members' files."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from desktop._storage.disk import FileError, Missing, printable
from desktop._storage.file_format import FileContent
from desktop._storage.parties import check_is_character, find_member, new_member, relative_path
from desktop._window.dialogs import ask_which_files
from desktop._window.open_file import OpenFile
from desktop._window.open_files import OpenFiles
from rules._core.parsing import search_key
from rules._core.registry import game_info
from rules._core.text import Text, _
from rules._party.party import Member
from ui._board.board import Board
from ui._board.party_controller import PartyController
from ui._language import tr
from ui._model.document import Document

if TYPE_CHECKING:
    from desktop._window.main_window import MainWindow


class PartyHost:
    def __init__(self, window: "MainWindow", party: OpenFile) -> None:
        self._window, self._party, self._files = window, party, window.application.files
        self.page: QObject | None = None

    def document_of(self, member: Member) -> Document | Text:
        try:
            found = find_member(
                self._party.path, member, self._read, self._window.application.index.all_entries
            )
            file = self._files.open(found.path)
        except FileError as error:
            return _("{file}: {cause}", file=printable(error.path.name), cause=error.cause)
        if self.page and self.page not in file.users:
            file.users.append(self.page)
        return file

    def library(self, take: Callable[[Document], object]) -> Sequence[tuple[Text, Callable[[], object]]]:
        entries = sorted(
            (each for each in self._window.application.index.entries if each.game),
            key=lambda each: (each.game, search_key(each.name)),
        )
        return [
            (
                f"{each.name or printable(each.path.stem)} — {game_info(each.game).short_title}",
                partial(self.take_file, take, each.path),
            )
            for each in entries
        ]

    def browse(self, take: Callable[[Document], object]) -> None:
        kinds = f"{tr('Feuillet files')} (*.json);;{tr('All files')} (*)"
        ask_which_files(
            self._window,
            tr("Choose a character"),
            self._party.path.parent,
            kinds,
            partial(self.take_file, take),
        )

    def take_file(self, take: Callable[[Document], object], path: Path) -> None:
        def take_character(file: OpenFile) -> None:
            check_is_character(path, file.stored)
            take(file)

        self._window.opener.receive(path, take_character)

    def member_for(self, document: Document) -> Member:
        assert isinstance(document, OpenFile)
        self._files.name_after_content(document)
        document.unnamed = False  # the party refers to it by this name from now on
        return new_member(self._party.path, document.path, document.stored)

    def show_sheet(self, document: Document, prefix: str = "") -> None:
        assert isinstance(document, OpenFile)
        self._window.tabs.show_tab(document, prefix)

    def _read(self, path: Path) -> FileContent:
        file = self._files.open(path)
        if isinstance(file.problem, Missing):
            raise file.problem
        return file.stored


def board_for(window: "MainWindow", party: OpenFile) -> Board:
    host = PartyHost(window, party)
    host.page = controller = PartyController(window.workspace, party, host)
    return Board(controller)


def repoint_members(files: OpenFiles, old: Path, file: OpenFile) -> None:
    """A character that now has another file, or another id, keeps its seat in the open parties."""
    for party in (each for each in files.all if each.game is None):
        before = relative_path(party.path, old)
        place = {"path": relative_path(party.path, file.path), "character_id": file.value.id}
        members = [each.replace(**place) if each.path == before else each for each in party.value.members]
        if members != list(party.value.members):
            party.replace(party.value.replace(members=members))
