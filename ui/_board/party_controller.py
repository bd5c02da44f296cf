"""Joins a party's document with its members' documents, and plays requests on them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from rules._core.actions import FollowUp
from rules._core.game import Game
from rules._model.character import Character
from rules._model.errors import FeuilletError
from rules._model.fields import Model
from rules._model.text import Text, _, joined
from rules._party.loaded_party import LoadedParty, Participant
from rules._party.party import Member, Party, game_sharing, shared_row_id
from rules._party.versions import in_one_version
from rules._play.action import Request, request_of_offer
from ui._language import translate
from ui._model.document import CharacterDocument, Document, PartyDocument
from ui._model.prepared_action import PreparedAction
from ui._model.scope import Aim
from ui._model.workspace import Workspace

_RETRY_MS = 1500


class Host(Protocol):
    """What the board asks of the desktop, which alone knows files."""

    def document_of(self, member: Member) -> CharacterDocument | Text:
        """Or why it cannot be opened."""

    def library(
        self, take: Callable[[CharacterDocument], object]
    ) -> Sequence[tuple[Text, Callable[[], object]]]:
        """The library's characters, each with the function that opens it and hands it to `take`."""

    def browse(self, take: Callable[[CharacterDocument], object]) -> None: ...

    def take_file(self, take: Callable[[CharacterDocument], object], path: Path) -> None: ...

    def create(self, game_id: str, take: Callable[[CharacterDocument], object]) -> None:
        """Make a new character, hand it to `take`, and show its sheet."""

    def member_for(self, document: CharacterDocument) -> Member: ...

    def show_sheet(self, document: Document, prefix: str = "") -> None: ...

    def restorer(self, member: Member) -> Callable[[], object] | None:
        """What takes its file out of the bin, if it is there."""

    def rehearse(self, controller: "PartyController", start: Request) -> None: ...


class PlayersScreen(Protocol):
    def follow(self, controller: "PartyController") -> None: ...

    def bring_up(self, gm_window: QWidget) -> None: ...


class PartyController(QObject):
    changed = Signal()
    aim_changed = Signal()

    def __init__(self, workspace: Workspace, document: PartyDocument, host: Host) -> None:
        super().__init__()
        self.workspace, self.document, self.host = workspace, document, host
        self.documents: dict[str, CharacterDocument] = {}  # by member
        self.problems: dict[str, Text] = {}
        self.aim: Aim | None = None
        self.players_screen: PlayersScreen | None = None
        self._found: dict[tuple[str, str, str], CharacterDocument | Text] = {}
        self._heard: set[CharacterDocument] = set()
        self._loaded: LoadedParty | None = None
        # A step changes several documents; the board follows once, when it is whole.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self.changed)
        self._retry = QTimer(self, interval=_RETRY_MS)
        self._retry.timeout.connect(self._look_again)
        self._retry.start()
        document.changed.connect(self._stale)
        workspace.changed.connect(self._flush)

    @property
    def party(self) -> Party:
        return self.document.value

    @property
    def loaded(self) -> LoadedParty:
        if self._loaded is None:
            self._gather()
            participants = {key: Participant(key, each.value) for key, each in self.documents.items()}
            self._loaded = in_one_version(LoadedParty(self.party, participants))
        return self._loaded

    def games(self) -> list[Game[Character]]:
        return list(dict.fromkeys(self.loaded.stored(row_id).game for row_id in self.loaded.ids()))

    def edits_for(self, loaded: LoadedParty) -> dict[Document, Model]:
        members: dict[Document, Model] = {
            self.documents[key]: participant.character for key, participant in loaded.members.items()
        }
        return {**members, self.document: loaded.party}

    def action(self, request: Request, title: Text = "") -> PreparedAction:
        return PreparedAction(self, request, self.document, title, once=not request.secret)

    def play(
        self, action_id: str, on: Sequence[str] = (), /, *, quiet: bool = False, **params: object
    ) -> bool:
        """One of the party's own actions, at once unless it needs dice or is refused."""
        return self.attempt(Request("party", action_id, tuple(on), params), quiet=quiet)

    def attempt(self, request: Request, *, quiet: bool = False) -> bool:
        return self.workspace.attempt(replace(self.action(request), quiet=quiet, fixed=True))

    def prepare(self, request: Request, title: Text = "") -> None:
        self.workspace.prepared.emit(self.action(request, title))

    def start(self, request: Request) -> None:
        """Open its form if it has one, and else play it."""
        action = self.action(request)
        self.workspace.start(replace(action, fixed=not action.spec.field_types))

    def follow(self, follow_up: FollowUp, ids: Sequence[str]) -> bool:
        """At once, unless it needs dice or more parameters."""
        action = self.action(request_of_offer(follow_up, tuple(ids)), follow_up.label)
        if action.asks_for_targets:
            self.workspace.prepared.emit(action)
            return False
        return self.workspace.attempt(action)

    def set_aim(self, aim: Aim | None, *, instead_of: Aim | None = None) -> None:
        if isValid(self) and (instead_of is None or self.aim is instead_of):
            self.aim = aim
            self.aim_changed.emit()

    def restorer(self, row_id: str) -> Callable[[], object] | None:
        return next((self.host.restorer(each) for each in self.party.members if each.id == row_id), None)

    def row_of(self, document: CharacterDocument) -> str:
        return next((key for key in self.loaded.members if self.documents[key] is document), "")

    def edit(self, label: Text, change: Callable[[LoadedParty], LoadedParty]) -> None:
        """For what is no part of play, such as the board's columns."""
        try:
            edits = self.edits_for(change(self.loaded))
        except FeuilletError as error:
            self.workspace.noticed.emit(translate(error.message))
            return
        self.workspace.commit(joined([label, self.party.title], " — "), edits, self.document)

    def add_member(self, document: CharacterDocument) -> None:
        if any(participant.character.id == document.value.id for participant in self.loaded.members.values()):
            return
        place = self.host.member_for(document).model_dump(include={"name", "path", "character_id"})
        self.play("add_member", quiet=True, **place)

    def locate(self, member_id: str) -> None:
        def take(document: CharacterDocument) -> None:
            place = self.host.member_for(document).model_dump(include={"name", "path", "character_id"})
            members = [each.replace(**place) if each.id == member_id else each for each in self.party.members]
            self.edit(_("Locate…"), lambda loaded: loaded.with_party(members=members))

        self.host.browse(take)

    def show_sheet(self, row_id: str) -> None:
        if row_id in self.party.unknown_foes():
            self.workspace.noticed.emit(translate(self.problems[row_id]))
        elif row_id in self.problems and (restore := self.restorer(row_id)):
            restore()
            self._look_again()
        elif row_id in self.problems:
            self.locate(row_id)
        else:
            self.host.show_sheet(*self._sheet_of(row_id))

    def show_shared_sheet(self, game: Game[Character]) -> None:
        """The party holds it from the first time that it is opened."""
        if (shared := self.loaded.party.settings_for(game.key).shared) is not self.party.shared_sheet(
            shared_row_id(game.id)
        ):
            self.edit(_("Shared by the party"), lambda loaded: loaded.with_shared(game, shared))
        self.show_sheet(shared_row_id(game.id))

    def _sheet_of(self, row_id: str) -> tuple[Document, str]:
        if row_id in self.documents:
            return self.documents[row_id], ""
        if game_id := game_sharing(row_id):
            return self.document, f"games.{game_id}.shared"
        if (participant := self.loaded.stored(row_id)).owner:
            return self.documents[participant.owner], participant.path
        return self.document, f"foes.{row_id}.character"

    def _gather(self) -> None:
        self.documents, self.problems = {}, self.party.unknown_foes()
        for member in self.party.members:
            key = (member.id, member.path, member.character_id)
            found = self._found[key] = self._found.get(key) or self.host.document_of(member)
            if not isinstance(found, CharacterDocument):
                self.problems[member.id] = found
            elif found in self.documents.values():
                self.problems[member.id] = _("This file is already in the party.")
            else:
                self.documents[member.id] = found
                if found not in self._heard:
                    self._heard.add(found)
                    found.changed.connect(self._stale)

    def _look_again(self) -> None:
        """A missing file may have come back, and an open one may have gone to the bin."""
        for member in self.party.members:
            found = self._found.get(key := (member.id, member.path, member.character_id))
            if not isinstance(found, CharacterDocument) or not found.reachable:
                self._found[key] = self.host.document_of(member)
                if self._found[key] != found:
                    self._stale()

    def _stale(self) -> None:
        self._loaded = None
        self._soon.start()

    def _flush(self) -> None:
        if self._soon.isActive():
            self._soon.stop()
            self.changed.emit()
