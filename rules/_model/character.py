"""What the characters of every game have in common."""

from collections.abc import Mapping
from functools import cache
from typing import Self, TypeVar

from pydantic import SerializeAsAny

from rules._model import limits
from rules._model.fields import (
    Model,
    Row,
    ShortText,
    count,
    data,
    flag,
    framing,
    line,
    many,
    number,
    optional_part,
    part,
    picture,
    prose,
)
from rules._model.links import without_links
from rules._model.lore import Lore
from rules._model.modifiers import HasModifiers
from rules._model.text import Text, _, one_line

NOT_MONEY = "none"

C = TypeVar("C", bound="Character")


class Counter(Row):
    name: str = line(_("Name"))
    value: int = number(_("Value"), relative=True, role="quantity")
    max: int | None = count(_("Maximum"), None)
    # This is a game's id, a dot and a currency's; or `NOT_MONEY`; or empty while nobody has said.
    currency: str = line(_("Money"), internal=True, omit_empty=True)


class TemporaryState(Row, HasModifiers):
    name: str = line(_("Name"))
    turns: int | None = count(_("Turns left"), None, hint=_("Leave it empty for a state with no set end."))
    next_roll: bool = flag(_("Until the next roll that it changes"), omit_empty=True, aside=True)
    inflicts: str = line(_("The next hit inflicts"), omit_empty=True, internal=True)  # a condition
    state: str = line(
        _("Condition"), omit_empty=True, internal=True
    )  # the id of one that a game file declares


class Modifier(Row):
    name: str = line(_("Reason"))
    target: str = line(_("Applies to"))  # a derived number's path, without "derived."
    amount: int = number(_("Value"), signed=True)


class FormReturn(Row):
    """The last time that a form came back. Its id is the form's."""

    answers: dict[str, str] = data(_("Answers"), dict)  # by field, those that differ from the printed sheet
    typed: dict[str, str] = data(_("Answers"), dict, omit_empty=True)  # those that a later answer overruled
    files: tuple[ShortText, ...] = many(
        _("Files")
    )  # a digest of each file merged, which then changes nothing


class Goal(Model):
    """What a player is saving for: one of the game's purchases, or else an item."""

    purchase: str = line(_("Identifier"), omit_empty=True)
    list: str = line(_("List"), omit_empty=True)
    name: str = line(_("Name"), omit_empty=True)
    price: int = count(_("Price"), omit_empty=True)
    currency: str = line(_("Money"), omit_empty=True)


class Companion(Row):
    """An animal, a mount or a follower has a whole sheet of its owner's game."""

    character: "SerializeAsAny[Character]" = part(_("Sheet"), rows_for=lambda _row: Character)

    @classmethod
    def implied(cls) -> dict[str, object]:
        return {"character": {}}

    @property
    def caption(self) -> Text:
        return self.character.title


@cache
def _companion_of(owner: type[Model]) -> type[Model]:
    class CompanionInGame(Companion):
        @classmethod
        def model_for(cls, name: str, raw: Mapping[str, object]) -> type[Model] | None:
            return owner if name == "character" else None

    return CompanionInGame


class Character(Model):
    id: str = line(_("Identifier"))
    name: str = line(_("Name"), story=True)
    player: str = line(_("Player"), story=True)
    creating: bool = flag(
        _("Show what is left to do"), True, story=True, unprinted="It only guides the window."
    )
    # While `creating`: "steps" or "hand", once the user has gone one way; and the steps passed.
    building: str = line(_("Way of building"), story=True, internal=True, omit_empty=True)
    steps_done: tuple[ShortText, ...] = many(_("Steps done"), story=True, internal=True, omit_empty=True)
    options: Model = part(_("House rules"))
    counters: tuple[Counter, ...] = many(_("Counters"))
    temporary_states: tuple[TemporaryState, ...] = many(_("Temporary states"), passing=True)
    modifiers: tuple[Modifier, ...] = many(_("Modifiers"))
    companions: tuple[Companion, ...] = many(
        _("Companions"), limits.COMPANIONS, omit_empty=True, rows_for=_companion_of
    )
    lore: tuple[Lore, ...] = many(_("Notebook"), limits.LORE, story=True, omit_empty=True)
    goal: Goal | None = optional_part(_("Saving for"), story=True, internal=True)
    allowed_warnings: tuple[ShortText, ...] = many(_("Allowed by the GM"))
    # A checksum of each answer that 4c77181 took from a form, so that none counts twice.
    form_answers: tuple[ShortText, ...] = many(
        _("Answers taken from forms"), story=True, internal=True, omit_empty=True
    )
    form_returns: tuple[FormReturn, ...] = many(
        _("Answers taken from forms"), story=True, internal=True, omit_empty=True
    )
    notes: str = prose(_("Notes"))
    portrait_framing: str = framing(_("Framing of the portrait"))
    portrait: str = picture(_("Portrait"))

    @property
    def title(self) -> Text:
        return one_line(self.name).strip() or _("Unnamed")

    def suspends(self, owner: HasModifiers) -> Text:
        """Why the modifiers of an active row do not count for now; empty if they do."""
        return ""

    def lasting(self) -> Self:
        """Without what soon passes, for a sheet kept in pencil. A game removes its own conditions too."""
        return self.replace(temporary_states=())


def moved_key(name: str) -> str:
    """No game file can declare this key, so Feuillet's field goes there when a file uses its name."""
    return f"feuillet:{name}"


def key_of(character: Character, name: str) -> str:
    """Return the key under which its game stores one of Feuillet's own fields."""
    return moved_key(name) if moved_key(name) in character.__dict__ else name


def companions_of(character: Character) -> tuple[Companion, ...]:
    companions: tuple[Companion, ...] = character.__dict__[key_of(character, "companions")]
    return companions


def lore_of(character: Character) -> tuple[Lore, ...]:
    lore: tuple[Lore, ...] = character.__dict__[key_of(character, "lore")]
    return lore


def lore_names(character: Character) -> dict[str, str]:
    return {each.id: each.name for each in lore_of(character)}


def in_plain_words(character: C) -> C:
    return without_links(character, lore_names(character))


def changed_options(character: Character) -> list[str]:
    """List the house rules that differ from the game's usual ones."""
    usual = type(character.options)()
    return [
        name for name in type(usual).model_fields if character.options.__dict__[name] != usual.__dict__[name]
    ]
