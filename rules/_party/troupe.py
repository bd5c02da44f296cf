"""A party together with its members' characters: the subject of everything on the GM's board."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from rules._core import paths
from rules._core.character import Character
from rules._core.errors import Refused
from rules._core.game import Game
from rules._core.registry import load_game
from rules._core.text import _
from rules._party.party import Party


class Seat(NamedTuple):
    """A member or a foe, under its row's id."""

    id: str
    game: Game[Any]
    character: Character
    foe: bool = False


class Troupe(NamedTuple):
    party: Party
    members: Mapping[str, Seat]  # those whose files can be read

    def ids(self) -> list[str]:
        return [*self.members, *(foe.id for foe in self.party.foes if foe.known)]

    def stored(self, seat_id: str) -> Seat:
        """As its own sheet has it."""
        if seat_id in self.members:
            return self.members[seat_id]
        for foe in self.party.foes:
            if foe.id == seat_id and foe.known:
                return Seat(foe.id, load_game(foe.game), foe.character, foe=True)
        raise Refused(_("That character is not at the table, or its file cannot be read."))

    def seat(self, seat_id: str) -> Seat:
        """As the party's house rules have it."""
        seat = self.stored(seat_id)
        for table in self.party.games:
            if table.game == seat.game.id and table.own_rules and seat.character.options != table.house_rules:
                return seat._replace(character=seat.character.but(options=table.house_rules))
        return seat

    def seats(self, ids: Iterable[str] | None = None) -> list[Seat]:
        return [self.seat(seat_id) for seat_id in (self.ids() if ids is None else ids)]

    def differs(self, seat_id: str) -> bool:
        """Whether a sheet's own house rules are not the party's."""
        return self.seat(seat_id).character.options != self.stored(seat_id).character.options

    def with_character(self, seat_id: str, character: Character) -> "Troupe":
        """Playing under the party's house rules does not write them on a sheet; `aligned` does."""
        options = self.stored(seat_id).character.options
        return self._put(
            seat_id, character if character.options == options else character.but(options=options)
        )

    def aligned(self, game_id: str) -> "Troupe":
        """With the party's house rules written on every sheet of that game."""
        troupe = self
        for seat in self.seats():
            if seat.game.id == game_id and self.differs(seat.id):
                troupe = troupe._put(seat.id, seat.character)
        return troupe

    def with_party(self, **changes: object) -> "Troupe":
        return self._replace(party=self.party.but(**changes))

    def _put(self, seat_id: str, character: Character) -> "Troupe":
        if seat_id in self.members:
            seat = self.members[seat_id]._replace(character=character)
            return self._replace(members={**self.members, seat_id: seat})
        return self._replace(party=paths.put(self.party, f"foes.{seat_id}.character", character))
