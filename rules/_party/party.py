"""What a party file stores. Members are references; foes and the GM's notes live here alone."""

from collections.abc import Mapping
from typing import Any

from pydantic import JsonValue, SerializeAsAny, SerializerFunctionWrapHandler, model_serializer

from rules._core.game import Game
from rules._core.items import Loot
from rules._model import limits
from rules._model.caching import cached_by_identity
from rules._model.character import Character, Counter
from rules._model.fields import (
    REQUIRED,
    Model,
    Row,
    ShortText,
    choice,
    count,
    data,
    flag,
    line,
    many,
    number,
    part,
    prose,
)
from rules._model.lore import Lore
from rules._model.parsing import search_key
from rules._model.text import Choice, Text, _, joined, one_line
from rules._model.validation_messages import excerpt
from rules._party.pending import Pending, Waiting
from rules._party.record import Record
from rules._registry import is_known, load_game


class Status(Choice):
    PRESENT = "present", _("Present")
    ABSENT = "absent", _("Absent")
    RETIRED = "retired", _("Retired")


class Member(Row):
    name: str = line(_("Name"), story=True, public=True)  # shown when the file cannot be read
    path: str = line(_("File"))  # relative to the party's file, with forward slashes
    character_id: str = line(_("Identifier"))  # finds a file that was renamed
    notes: str = prose(_("GM's notes"))
    status: Status = choice(_("Attendance"), Status.PRESENT, omit_empty=True)


class OfGame(Row):
    """A row for one game. If this release lacks that game, the row is kept as it is, and not played."""

    game: str = line(_("Game"), REQUIRED)

    def model_post_init(self, context: object) -> None:
        self.__dict__["game"] = search_key(self.game)

    @property
    def known(self) -> bool:
        return is_known(self.game) and not isinstance(self.__dict__.get("character"), UnknownCharacter)


class UnknownCharacter(Character):
    @model_serializer(mode="wrap")
    def _as_found(self, dump: SerializerFunctionWrapHandler) -> dict[str, object]:
        return {name: value for name, value in dump(self).items() if name in self.model_fields_set}


class Foe(OfGame):
    character: SerializeAsAny[Character] = part(_("Sheet"))
    notes: str = prose(_("GM's notes"))
    important: bool = flag(
        _("Important"), omit_empty=True, hint=_("With no health left, it follows the players' rules.")
    )
    hidden: bool = flag(_("Hidden from the players"), omit_empty=True)
    source: str = line(
        _("Bestiary"), internal=True, omit_empty=True
    )  # in an encounter: the row that it follows
    ally: bool = flag(
        _("Ally"), omit_empty=True, hint=_("It fights on the party's side, and stays after the fight.")
    )
    alias: str = line(
        _("Name for the players"),
        hint=_("While it bears one, players see neither its true name nor its picture."),
        omit_empty=True,
        public=True,
    )
    person: str = line(_("Person"), internal=True, omit_empty=True)  # the notebook's entry that it is
    # This is a checksum of the notes that it came to the table with. Any others are kept when it leaves.
    first_notes: str = line(_("Notes"), internal=True, omit_empty=True)

    @classmethod
    def model_for(cls, name: str, raw: Mapping[str, object]) -> type[Model] | None:
        if name != "character":
            return None
        game = _game_of(raw)
        return game.character if game else UnknownCharacter

    @classmethod
    def implied(cls) -> dict[str, object]:
        return {"character": {}}

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def caption(self) -> Text:
        return self.character.title

    @property
    def problem(self) -> Text:
        if self.known:
            return ""
        return _("Unknown game, “{game}”: kept as it is.", game=excerpt(self.game))


def _game_of(raw: Mapping[str, object]) -> Game[Character] | None:
    game_id = search_key(str(raw.get("game")))
    character = raw.get("character")
    version = (
        character.get("definition")
        if isinstance(character, Mapping)
        else getattr(character, "definition", raw.get("definition", ""))
    )
    return load_game(f"{game_id}@{version}") if is_known(game_id) else None


class Encounter(Row):
    name: str = line(_("Name"))
    foes: tuple[Foe, ...] = many(_("Foes"))
    notes: str = prose(_("Notes"), omit_empty=True)
    loot: tuple[Loot, ...] = many(_("Loot"), omit_empty=True, public=True)  # once it is taken


class PartyLore(Lore):
    """It is the GM's own until it is revealed, and its secret always is."""

    revealed: bool = flag(_("Known to the players"), omit_empty=True)
    foe: str = line(_("Stat block"), internal=True, omit_empty=True)  # a person's row of the bestiary


_SHARED = "shared:"
LAST_TIME = "last_time"  # The stage shows this as an evening opens.


class Evening(Row):
    """Its id is its date. A day's second evening is 2026-03-14+2."""

    title: str = line(_("Title"), story=True, public=True)
    account: str = prose(_("What happened"), public=True)
    notes: str = prose(_("For the GM alone"))
    came: tuple[ShortText, ...] = many(_("Present"), story=True, internal=True)
    # These hold what each member and the party had as it began, and as it ended if it has.
    before: dict[str, JsonValue] = data(_("Changes"), dict, story=True)
    after: dict[str, JsonValue] = data(_("Changes"), dict, story=True, omit_empty=True)

    @property
    def caption(self) -> Text:
        return joined([self.id, excerpt(self.title)], " ")


class PartyGameSettings(OfGame):
    """What the party holds for one game. Its id is the game's."""

    definition: str = line(_("Version of the game"), internal=True, omit_empty=True)
    own_rules: bool = flag(_("The party sets the house rules"))
    house_rules: SerializeAsAny[Model] = part(_("House rules"))
    shared: SerializeAsAny[Model] = part(_("Shared by the party"))

    @classmethod
    def model_for(cls, name: str, raw: Mapping[str, object]) -> type[Model] | None:
        if name not in ("house_rules", "shared"):
            return None
        if (game := _game_of(raw)) is None:
            return Model
        return game.shared if name == "shared" else type(game.character().options)

    @classmethod
    def implied(cls) -> dict[str, object]:
        return {"house_rules": {}, "shared": {}}


class BoardColumn(OfGame):
    path: str = line(_("Value"))  # a stored field, derived.…, or has.LIST.NAME


def companion_row_id(owner_id: str, companion_id: str) -> str:
    return f"{owner_id}~{companion_id}"


def shared_row_id(game_id: str) -> str:
    """The sheet that a party shares is played like a row, though it has no place at the table."""
    return f"{_SHARED}{game_id}"


def game_sharing(row_id: str) -> str:
    return row_id.removeprefix(_SHARED) if row_id.startswith(_SHARED) else ""


def owner_of(row_id: str) -> str:
    """Return the row of the member whose companion it is, or nothing."""
    return row_id.partition("~")[0] if "~" in row_id else ""


def _row_names(party: "Party") -> list[tuple[str, Text]]:
    return [
        *((each.id, each.name) for each in party.members),
        *((each.id, each.character.title) for each in party.foes),
    ]


class Fighter(Row):
    """A place in the order of turns. Its id is that of a member or a foe."""

    id: str = line(_("Identifier"), among=_row_names)
    initiative: int | None = number(_("Initiative"), None)
    shift: int = number(_("Initiative gained for the next round"))
    score: int | None = number(_("Initiative when last sorted"), None, internal=True)
    called: bool = flag(_("Fights although absent"), internal=True, omit_empty=True)


class Fight(Model):
    round: int = count(_("Round"))  # 0 outside a fight
    turn: str = line(_("Whose turn"), among=_row_names)
    order: tuple[Fighter, ...] = many(_("Order of turns"))
    # This says who has played this round. It is None while that is simply everyone above the turn.
    played: tuple[ShortText, ...] | None = data(_("Have played"), lambda: None)
    encounters: tuple[ShortText, ...] = many(_("Encounters"), internal=True, omit_empty=True)  # those begun


@cached_by_identity
def _by_id(rows: tuple[Row, ...]) -> dict[str, Any]:
    return {row.id: row for row in reversed(rows)}


class Party(Model):
    id: str = line(_("Identifier"))
    name: str = line(_("Name"), story=True, public=True)
    members: tuple[Member, ...] = many(_("Members"))
    foes: tuple[Foe, ...] = many(_("Foes"))
    fight: Fight = part(_("Fight"))
    games: tuple[PartyGameSettings, ...] = many(_("Games"))
    columns: tuple[BoardColumn, ...] = many(_("Columns"), story=True)
    bestiary: tuple[Foe, ...] = many(_("Bestiary"))
    encounters: tuple[Encounter, ...] = many(_("Encounters"))
    notes: str = prose(_("GM's notes"))
    counters: tuple[Counter, ...] = many(_("Common purse"), omit_empty=True, public=True)
    loot: tuple[Loot, ...] = many(_("Common bag"), omit_empty=True, public=True)
    rations: str = line(_("Rations"), omit_empty=True, public=True)  # what was last eaten in a night
    lore: tuple[PartyLore, ...] = many(_("Notebook"), limits.LORE, story=True, omit_empty=True)
    stage: str = line(_("On the players' screen"), story=True, internal=True, omit_empty=True)
    plan: str = prose(_("The next evening"), omit_empty=True)
    evenings: tuple[Evening, ...] = many(_("Evenings"), story=True, omit_empty=True)
    shows_damage: bool = flag(_("Show the players the damage dealt to foes"), omit_empty=True, story=True)
    pending: tuple[Pending, ...] = many(_("What waits"), story=True, internal=True)
    records: tuple[Record, ...] = many(
        _("Records"), limits.LOG_ENTRIES + 2 * limits.RECORDS, story=True, internal=True, omit_empty=True
    )

    @property
    def title(self) -> Text:
        return one_line(self.name).strip() or _("Unnamed")

    @property
    def log(self) -> list[Record]:
        """List the records that have a line in the log."""
        return [each for each in self.records if each.text]

    def away(self) -> set[str]:
        """The members who are absent or retired."""
        return {member.id for member in self.members if member.status is not Status.PRESENT}

    def unknown_foes(self) -> dict[str, Text]:
        return {foe.id: foe.problem for foe in self.foes if not foe.known}

    def seats(self, row_id: str) -> bool:
        """Tell whether that row has a place, even if it cannot be played. A companion has its owner's."""
        is_a_members = any(each in _by_id(self.members) for each in (row_id, owner_of(row_id)))
        return is_a_members or row_id in _by_id(self.foes) or self.shared_sheet(row_id) is not None

    def shared_sheet(self, row_id: str) -> Character | None:
        sheets = (each.shared for each in self.games if each.game == game_sharing(row_id))
        return next((each for each in sheets if isinstance(each, Character)), None)

    def foe(self, row_id: str) -> Foe | None:
        foe: Foe | None = _by_id(self.foes).get(row_id)
        return foe

    def entry(self, row_id: str) -> PartyLore | None:
        entry: PartyLore | None = _by_id(self.lore).get(row_id)
        return entry

    def row_name(self, row_id: str) -> Text:
        if foe := self.foe(row_id):
            return foe.character.title
        if shared := self.shared_sheet(row_id):
            return shared.title
        if (owner := owner_of(row_id)) in _by_id(self.members):
            return _("Companion of {name}", name=self.row_name(owner))
        member: Member | None = _by_id(self.members).get(row_id)
        return (member and member.name) or _("Unnamed")

    def test_due_now(self) -> Pending | None:
        """Return the test that the character whose turn it is has yet to make."""
        due = (each for each in self.pending if each.kind is Waiting.DUE_TEST and each.on == self.fight.turn)
        return next(due, None)

    def settings_for(self, game_key: str) -> PartyGameSettings:
        game_id = game_key.partition("@")[0]
        for settings in self.games:
            if settings.game == game_id:
                return settings
        game = load_game(game_key)
        return PartyGameSettings(
            id=game_id,
            game=game_id,
            definition=game.file.checksum if game.file else "",
            house_rules=game.character().options,
            shared=game.shared(),
        )

    def with_settings(self, settings: PartyGameSettings) -> "Party":
        others = [other for other in self.games if other.game != settings.game]
        return self.replace(games=sorted([*others, settings], key=lambda each: each.game))
