"""Gives the board its members' files."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from desktop._storage.disk import FileError, Missing, printable
from desktop._storage.parties import check_is_character, member_file, new_member, relative_path
from desktop._window.asking import ask_which_files
from desktop._window.open_files import OpenFile, OpenFiles
from rules._core.reading import folded
from rules._core.registry import card_of
from rules._core.text import Text, _
from rules._party.party import Member
from ui._board.board import Board
from ui._board.roster import Roster
from ui._language import tr
from ui._model.document import Document

if TYPE_CHECKING:
    from desktop._window.main_window import MainWindow


class PartyHost:
    def __init__(self, window: "MainWindow", party: OpenFile) -> None:
        self._window, self._party, self._files = window, party, window.feuillet.files

    def document_of(self, member: Member) -> Document | Text:
        path = member_file(self._party.path, member)
        try:
            return self._character_at(path)
        except FileError as error:
            return _("{file}: {cause}", file=printable(path.name), cause=error.cause)

    def library(self) -> Sequence[tuple[Text, Callable[[], Document | None]]]:
        entries = sorted(
            (each for each in self._window.feuillet.index.entries if each.game),
            key=lambda each: (each.game, folded(each.name)),
        )
        return [
            (
                f"{each.name or printable(each.path.stem)} — {card_of(each.game).short_title}",
                partial(self._window.opener.load, each.path),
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
        with self._window.commands.reporting():
            take(self._character_at(path))

    def member_for(self, document: Document) -> Member:
        assert isinstance(document, OpenFile)
        self._files.name_after_content(document)
        document.unnamed = False  # the party refers to it by this name from now on
        return new_member(self._party.path, document.path, document.stored)

    def show_sheet(self, document: Document, prefix: str = "") -> None:
        assert isinstance(document, OpenFile)
        self._window.pages.show_page(document, prefix)

    def _character_at(self, path: Path) -> OpenFile:
        file = self._files.open(path)
        if isinstance(file.trouble, Missing):
            raise file.trouble
        check_is_character(path, file.stored)
        return file


def board_for(window: "MainWindow", party: OpenFile) -> Board:
    return Board(Roster(window.workspace, party, PartyHost(window, party)))


def repoint_members(files: OpenFiles, old: Path, new: Path) -> None:
    """A character that moves to another file keeps its place in the open parties."""
    for party in (file for file in files.all if file.game is None):
        before, after = relative_path(party.path, old), relative_path(party.path, new)
        members = [each.but(path=after) if each.path == before else each for each in party.value.members]
        if members != list(party.value.members):
            party.replace(party.value.but(members=members))
