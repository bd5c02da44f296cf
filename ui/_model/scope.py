"""Where an action is played and recorded: in a party, or by a character alone."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, Protocol

from rules._model import paths
from rules._model.character import Character
from rules._model.fields import Model
from rules._party.loaded_party import LoadedParty, alone
from ui._model.document import Document, PartyDocument


class Aim(NamedTuple):
    """An action that waits in the dice panel for its targets, which a click on the board chooses."""

    actor: str
    targets: tuple[str, ...]
    pick: Callable[[str], object]  # It is given the row, or nothing, and gives the keyboard to the dice.


class Scope(Protocol):
    @property
    def document(self) -> PartyDocument:
        """It holds the records."""

    @property
    def loaded(self) -> LoadedParty: ...

    def edits_for(self, loaded: LoadedParty) -> Mapping[Document, Model]: ...

    def set_aim(self, aim: Aim | None, *, instead_of: Aim | None = None) -> None:
        """With `instead_of`, do nothing if another aim has taken its place."""


class LoneScope:
    """A character outside any party, or with no `sheet` nobody at all. `prefix` finds one in a bestiary."""

    def __init__(self, log: PartyDocument, sheet: Document | None = None, prefix: str = "") -> None:
        self.document, self._sheet, self._prefix = log, sheet, prefix

    @property
    def loaded(self) -> LoadedParty:
        if self._sheet is None:
            return LoadedParty(self.document.value, {})
        character = paths.get(self._sheet.value, self._prefix) if self._prefix else self._sheet.value
        assert isinstance(character, Character)
        return alone(character, self.document.value)

    def set_aim(self, aim: Aim | None, *, instead_of: Aim | None = None) -> None:
        """There is no board to aim on."""

    def edits_for(self, loaded: LoadedParty) -> Mapping[Document, Model]:
        edits: dict[Document, Model] = {}
        for each in loaded.members.values() if self._sheet else ():
            assert self._sheet
            edits[self._sheet] = (
                paths.put(self._sheet.value, self._prefix, each.character) if self._prefix else each.character
            )
        return edits | {self.document: loaded.party}
