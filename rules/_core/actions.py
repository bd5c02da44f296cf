"""An action is declared once. That gives its preview, its odds, its command and its form."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, Generic, Literal, NamedTuple, Never, TypeVar

from rules._core.context import ActionContext
from rules._dice.dice import Outcome, Rolled
from rules._model.character import Character
from rules._model.fields import Model, Params
from rules._model.text import Choice, Text, _

C = TypeVar("C", bound=Character)
NOTHING: Mapping[str, Never] = MappingProxyType({})


class ActionKind(Choice):
    """What an action means to the GM's board, which applies it to characters of any game."""

    DAMAGE = "damage", _("Damage")
    HEAL = "heal", _("Healing")
    CONDITION = "condition", _("Condition")
    CURE = "cure", _("Lift a condition")
    REST = "rest", _("Rest")
    END_SCENE = "end_scene", _("End of scene")
    END_DAY = "end_day", _("End of day")
    NIGHT = "night_passes", _("A night passes")  # needs no parameter; a party's rule of that id comes first
    # These three need no parameter either.
    AFTER_FIGHT = "after_fight", _("After the fight")  # what counts in turns wears off
    START_EVENING = "start_evening", _("Start of the evening")
    END_EVENING = "end_evening", _("End of the evening")
    END_TURN = "end_turn", _("End of turn")  # needs no parameter; also counts temporary states down
    INITIATIVE = "initiative", _("Initiative")  # needs no parameter; reports `total`
    TEST = "test", _("Secret test")  # the game's main test
    AWARD = "award", _("Experience")  # has a Choice parameter, the grid's columns, and a `note`


class FollowUp(NamedTuple):
    """An action proposed with its parameters: a follow-up to a roll, or a test that is due."""

    label: Text
    action: str
    params: Mapping[str, object] = NOTHING
    subject: int = 0  # after a group action: which of its characters would act


class Report(NamedTuple):
    lines: Sequence[Text]  # short sentences, the first for the log; they serve as the preview too
    facts: Mapping[str, Any] = NOTHING  # plain JSON values, for `do --json`
    outcome: Outcome | None = None
    follow_ups: Sequence[FollowUp] = ()
    initiative_shift: int = 0  # added to this character's initiative from the next round
    waits: bool = False  # it is not over until one of its follow-ups is chosen, as a blow that can be parried


class ReportEntry(NamedTuple):
    """A report as the log tells it: whom it is about, and the dice behind it."""

    about: Text
    report: Report
    rolled: Sequence[Rolled] = ()
    participants: tuple[str, ...] = ()  # in a party: the rows concerned, the one that acted first


def announce(text: Text) -> ReportEntry:
    return ReportEntry("", Report([text]))


@dataclass(frozen=True)
class Action(Generic[C]):
    """Something that one character does or undergoes. `run` is pure: it takes its dice from the context.

    `run` takes an instance of `params`. Typed `Never`, it accepts a function of any such class.
    """

    id: str
    label: Text
    params: type[Params]
    run: Callable[[C, Never, ActionContext], tuple[C, Report]]
    hint: Text = ""
    kind: ActionKind | None = None  # at most one action of a kind
    amount: str = ""  # the parameter that takes the number typed in a header or on the board


class Participants(NamedTuple, Generic[C]):
    """The subjects of a group action: characters of one game, and what their party holds for that game."""

    characters: tuple[C, ...]
    shared: Any


@dataclass(frozen=True)
class GroupAction(Generic[C]):
    """A rule between characters, run from the board.

    `who` is "pair" (the actor, then the target), "several" (those selected, at least one) or "party"
    (every member who plays this game).
    """

    id: str
    label: Text
    params: type[Params]
    run: Callable[[Participants[C], Never, ActionContext], tuple[Participants[C], Report]]
    who: Literal["pair", "several", "party"]
    hint: Text = ""
    friendly: bool = False  # its target is usually on the actor's own side
    rolled_apart: bool = False  # each of several makes a roll of their own, and so has odds of their own
    listed: bool = True  # False for one that only ever follows another
    at_the_table: Mapping[str, object] = field(default_factory=dict)  # parameters that the window starts with


class NoParams(Params):
    pass


class NothingShared(Model):
    pass
