"""A party together with its members' characters: the subject of everything on the GM's board."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rules._core.game import Game, game_of
from rules._model import paths
from rules._model.character import Character, companions_of, key_of
from rules._model.errors import Refused
from rules._model.fields import Model
from rules._model.text import Text, _
from rules._party.party import Party, companion_row_id, game_sharing, owner_of, shared_row_id
from rules._registry import load_game


class Participant(NamedTuple):
    """A member, a member's companion or a foe, under its row's id."""

    id: str
    character: Character
    foe: bool = False
    ordinary: bool = False  # a companion, or a foe that is not marked important
    ally: bool = False  # kept among the foes, but on the members' side
    owner: str = ""  # for a companion: its member's row
    path: str = ""  # for a companion: where its sheet is in its owner's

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
        players = (each for key in self.members for each in (key, *self.companions(key)))
        return [*players, *(foe.id for foe in self.party.foes if foe.known)]

    def companions(self, member_id: str) -> dict[str, Participant]:
        member = self.members.get(member_id)
        if member is None or not (rows := companions_of(member.character)):
            return {}
        key = key_of(member.character, "companions")
        found = (
            Participant(
                companion_row_id(member_id, row.id),
                row.character,
                ordinary=True,
                owner=member_id,
                path=f"{key}.{row.id}.character",
            )
            for row in rows
        )
        return {each.id: each for each in found}

    def is_a_players(self, row_id: str) -> bool:
        """Tell whether it is a member, a companion or the shared sheet, whose figures are no secret."""
        if row_id in self.members or row_id in self.companions(owner_of(row_id)):
            return True
        return self.shared_sheets().get(row_id) is not None if game_sharing(row_id) else False

    def shared_sheets(self) -> dict[str, Character]:
        """Give them by row. One that the party has not used yet is blank."""
        held = {shared_row_id(each.game): each.shared for each in self.party.games}
        games = dict.fromkeys(each.game for each in self.members.values())
        sheets = {shared_row_id(each.id): self.shared_for(each) for each in games} | held
        return {key: each for key, each in sheets.items() if isinstance(each, Character)}

    def away(self) -> set[str]:
        """List the members who are absent or retired, and their companions."""
        return {each for key in self.party.away() for each in (key, *self.companions(key))}

    def has(self, row_id: str) -> bool:
        """Tell whether that row can be played."""
        return self.is_a_players(row_id) or ((foe := self.party.foe(row_id)) is not None and foe.known)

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
        if companion := self.companions(owner_of(row_id)).get(row_id):
            return companion
        if game_sharing(row_id) and (shared := self.shared_sheets().get(row_id)):
            return Participant(row_id, shared)
        raise Refused(_("That character is not at the table, or its file cannot be read."))

    def participant(self, row_id: str) -> Participant:
        """As the party's house rules have it."""
        participant = self.stored(row_id)
        for settings in self.party.games:
            if (
                settings.game == participant.game.id
                and settings.own_rules
                and type(participant.character.options) is type(settings.house_rules)
                and participant.character.options != settings.house_rules
            ):
                return participant._replace(
                    character=participant.character.replace(options=settings.house_rules)
                )
        return participant

    def participants(self, ids: Iterable[str] | None = None) -> list[Participant]:
        return [self.participant(row_id) for row_id in (self.ids() if ids is None else ids)]

    def name_of(self, row_id: str) -> Text:
        return (
            self.stored(row_id).character.title if self.is_a_players(row_id) else self.party.row_name(row_id)
        )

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
        if companion := self.companions(owner_of(row_id)).get(row_id):
            owner = self.members[companion.owner].character
            return self.put(companion.owner, paths.put(owner, companion.path, character))
        if game_id := game_sharing(row_id):
            return self.with_shared(
                load_game(f"{game_id}@{game_of(character).key.partition('@')[2]}"), character
            )
        return self._replace(party=paths.put(self.party, f"foes.{row_id}.character", character))

    def shared_for(self, game: Game[Character]) -> Character | None:
        """Return the sheet that the party shares in that game, if it is a party and the game has one."""
        if not (self.party.members and issubclass(game.shared, Character)):
            return None
        shared = self.party.settings_for(game.key).shared
        return shared if isinstance(shared, Character) else None

    def with_shared(self, game: Game[Character], shared: Model) -> "LoadedParty":
        settings = self.party.settings_for(game.key)
        return self._replace(party=self.party.with_settings(settings.replace(shared=shared)))


def alone(character: Character, log: Party) -> LoadedParty:
    """A character that is in no party is played as a party of one, which holds nothing but its records."""
    row_id = character.id or "alone"
    return LoadedParty(log, {row_id: Participant(row_id, character)})
