"""Gives the board its members' files."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from desktop._storage import trash
from desktop._storage.disk import FileError, Missing, printable
from desktop._storage.examples import blank_character
from desktop._storage.file_format import FileContent, character_in
from desktop._storage.library import read_entry, tell_apart
from desktop._storage.parties import find_member, new_member, written_path
from desktop._window.app_state import AppState
from desktop._window.dialogs.dialog import ask_which_files
from desktop._window.documents.open_file import CharacterFile, OpenFile, PartyFile
from desktop._window.opener import Opener
from desktop._window.tabs import DocumentTabs
from rules._model.parsing import natural_key
from rules._model.text import Text, _, joined
from rules._party.party import Member
from rules._play.action import Request
from rules._registry import game_info
from ui._board.party_controller import PartyController
from ui._language import tr, translate
from ui._model.document import CharacterDocument, Document


class PartyHost:
    def __init__(self, state: AppState, tabs: DocumentTabs, opener: Opener, party: PartyFile) -> None:
        self._state, self._tabs, self._opener, self._party = state, tabs, opener, party
        self._files = state.files
        self.page: QObject | None = None

    def document_of(self, member: Member) -> CharacterDocument | Text:
        try:
            found = find_member(self._party.path, member, self._read, self._state.index.all_entries)
            file = self._files.open(found.path)
        except FileError as error:
            return _("{file}: {cause}", file=printable(error.path.name), cause=error.cause)
        assert isinstance(file, CharacterFile)
        if self.page and self.page not in file.users:
            file.users.append(self.page)
        return file

    def library(
        self, take: Callable[[CharacterDocument], object]
    ) -> Sequence[tuple[Text, Callable[[], object]]]:
        entries = sorted(
            (each for each in self._state.index.entries if each.game),
            key=lambda each: (each.game, natural_key(each.title)),
        )
        apart = tell_apart(entries)
        return [
            (
                joined([each.title, game_info(each.game).short_title, apart.get(each.path, "")], " — "),
                partial(self.take_file, take, each.path),
            )
            for each in entries
        ]

    def browse(self, take: Callable[[CharacterDocument], object]) -> None:
        kinds = f"{tr('Feuillet files')} (*.json);;{tr('All files')} (*)"
        ask_which_files(
            self._tabs.window(),
            tr("Choose a character"),
            self._party.path.parent,
            kinds,
            partial(self.take_file, take),
        )

    def take_file(self, take: Callable[[CharacterDocument], object], path: Path) -> None:
        def take_character(file: OpenFile) -> None:
            character_in(path, file.stored)
            assert isinstance(file, CharacterFile)
            take(file)

        self._opener.receive(path, take_character)

    def create(self, game_id: str, take: Callable[[CharacterDocument], object]) -> None:
        try:
            file = self._state.add_to_library(blank_character(game_id))
        except FileError as error:
            self._state.workspace.noticed.emit(translate(error.message))
            return
        assert isinstance(file, CharacterFile)
        take(file)
        file.unnamed = True  # A party finds a file that was renamed, so it may still take its name.
        self._tabs.show_tab(file)

    def member_for(self, document: CharacterDocument) -> Member:
        assert isinstance(document, OpenFile)
        self._files.name_after_content(document)
        document.unnamed = False  # the party refers to it by this name from now on
        return new_member(self._party.path, document.path, document.stored)

    def show_sheet(self, document: Document, prefix: str = "") -> None:
        assert isinstance(document, OpenFile)
        self._tabs.show_tab(document, prefix)

    def restorer(self, member: Member) -> Callable[[], object] | None:
        def restore(binned: trash.Binned) -> None:
            try:
                trash.restore_from_bin(binned, self._state.index.folder())
            except FileError as error:
                self._state.workspace.noticed.emit(translate(error.message))
            self._state.index.scan_soon()

        path = written_path(self._party.path, member)
        for binned in () if os.path.lexists(path) else trash.bin_contents():
            if read_entry(binned.file).id == member.character_id.lower() or (
                binned.origin == path and not member.character_id
            ):
                return partial(restore, binned)
        return None

    def rehearse(self, controller: PartyController, start: Request) -> None:
        from desktop._window.dialogs.rehearsal import Rehearsal

        Rehearsal(self._tabs.window(), controller, start).open()

    def _read(self, path: Path) -> FileContent:
        file = self._files.open(path)
        if isinstance(file.problem, Missing):
            raise file.problem
        return file.stored
