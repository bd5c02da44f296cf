"""A party together with its members' characters: the subject of everything on the GM's board."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rules._core.game import Game, game_of
from rules._model import paths
from rules._model.character import Character
from rules._model.errors import Refused
from rules._model.text import Text, _
from rules._party.party import Party


class Participant(NamedTuple):
    """A member or a foe, under its row's id."""

    id: str
    character: Character
    foe: bool = False
    ordinary: bool = False  # a foe that is not marked important
    ally: bool = False  # kept among the foes, but on the members' side

    @property
    def game(self) -> Game[Character]:
        return game_of(self.character)

    @property
    def hostile(self) -> bool:
        return self.foe and not self.ally

    @property
    def dead(self) -> bool:
        return any(state.is_death for state in self.game.states(self.character))


class LoadedParty(NamedTuple):
    party: Party
    members: Mapping[str, Participant]  # those whose files can be read

    def ids(self) -> list[str]:
        return [*self.members, *(foe.id for foe in self.party.foes if foe.known)]

    def has(self, row_id: str) -> bool:
        """Tell whether that row can be played."""
        return row_id in self.members or ((foe := self.party.foe(row_id)) is not None and foe.known)

    def everyone(self) -> list[str]:
        """Whom a thing done to everyone is for: the members who are present and alive."""
        away = self.party.away()
        return [key for key, each in self.members.items() if key not in away and not each.dead]

    def unreadable(self) -> list[str]:
        """List the members who are present, but whose files cannot be read."""
        away = self.party.away()
        return [each.id for each in self.party.members if each.id not in self.members and each.id not in away]

    def stored(self, row_id: str) -> Participant:
        """As its own sheet has it."""
        if row_id in self.members:
            return self.members[row_id]
        if (foe := self.party.foe(row_id)) and foe.known:
            return Participant(foe.id, foe.character, foe=True, ordinary=not foe.important, ally=foe.ally)
        raise Refused(_("That character is not at the table, or its file cannot be read."))

    def participant(self, row_id: str) -> Participant:
        """As the party's house rules have it."""
        participant = self.stored(row_id)
        for settings in self.party.games:
            if (
                settings.game == participant.game.id
                and settings.own_rules
                and participant.character.options != settings.house_rules
            ):
                return participant._replace(
                    character=participant.character.replace(options=settings.house_rules)
                )
        return participant

    def participants(self, ids: Iterable[str] | None = None) -> list[Participant]:
        return [self.participant(row_id) for row_id in (self.ids() if ids is None else ids)]

    def name_of(self, row_id: str) -> Text:
        return self.members[row_id].character.title if row_id in self.members else self.party.row_name(row_id)

    def differs(self, row_id: str) -> bool:
        """Whether a sheet's own house rules are not the party's."""
        return self.participant(row_id).character.options != self.stored(row_id).character.options

    def with_character(self, row_id: str, character: Character) -> "LoadedParty":
        """Playing under the party's house rules does not write them on a sheet; `aligned` does."""
        if character is (old := self.stored(row_id).character):
            return self
        options = old.options
        return self.put(
            row_id, character if character.options == options else character.replace(options=options)
        )

    def aligned(self, game_id: str) -> "LoadedParty":
        """With the party's house rules written on every sheet of that game."""
        loaded = self
        for participant in self.participants():
            if participant.game.id == game_id and self.differs(participant.id):
                loaded = loaded.put(participant.id, participant.character)
        return loaded

    def with_party(self, **changes: object) -> "LoadedParty":
        return self._replace(party=self.party.replace(**changes))

    def put(self, row_id: str, character: Character) -> "LoadedParty":
        if row_id in self.members:
            participant = self.members[row_id]._replace(character=character)
            return self._replace(members={**self.members, row_id: participant})
        return self._replace(party=paths.put(self.party, f"foes.{row_id}.character", character))


def alone(character: Character, log: Party) -> LoadedParty:
    """A character that is in no party is played as a party of one, which holds nothing but its records."""
    row_id = character.id or "alone"
    return LoadedParty(log, {row_id: Participant(row_id, character)})
