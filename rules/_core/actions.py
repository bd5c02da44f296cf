"""An action is declared once. That gives its preview, its odds, its command and its form."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from types import MappingProxyType
from typing import Any, Generic, Literal, NamedTuple, Never, TypeAlias, TypeVar

from rules._core.context import ActionContext
from rules._dice.dice import Outcome, Rolled
from rules._model.character import Character
from rules._model.fields import Model, Params
from rules._model.text import Choice, Text, _, joined

C = TypeVar("C", bound=Character)
NOTHING: Mapping[str, Never] = MappingProxyType({})
# Players are told nothing of an action, or what it changes on the members, or its rolls too.
Publicity: TypeAlias = Literal["never", "changes", "rolls"]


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
    TEST = "test", _("Test")  # the game's main test
    AWARD = "award", _("Experience")  # has a Choice parameter, the grid's columns, and a `note`


class Topic(Choice):
    """The heading that a menu lists an action under. Those with none, the usual rolls, come first."""

    FIGHT = "fight", _("Combat")
    HEALTH = "health", _("Health")
    STATES = "states", _("States")
    GOODS = "goods", _("Gear and money")
    TIME = "time", _("Time and rest")
    ADVANCEMENT = "advancement", _("Advancement")
    OTHER = "other", _("Other actions")


_TOPIC_OF_KIND = {
    **dict.fromkeys((ActionKind.DAMAGE, ActionKind.HEAL), Topic.HEALTH),
    **dict.fromkeys((ActionKind.CONDITION, ActionKind.CURE), Topic.STATES),
    **dict.fromkeys((ActionKind.INITIATIVE, ActionKind.END_TURN, ActionKind.AFTER_FIGHT), Topic.FIGHT),
    ActionKind.AWARD: Topic.ADVANCEMENT,
    ActionKind.TEST: None,
}


class FollowUp(NamedTuple):
    """An action proposed with its parameters: a follow-up to a roll, or a test that is due."""

    label: Text
    action: str
    params: Mapping[str, object] = NOTHING
    subject: int = 0  # after a group action: which of its characters would act
    lapses: bool = False  # It is a second thought on a roll, which the character's next roll closes.
    of_party: bool = False  # The action is one that every game has, such as using a power.


class Report(NamedTuple):
    lines: Sequence[Text]  # short sentences, the first for the log; they serve as the preview too
    facts: Mapping[str, Any] = NOTHING  # plain JSON values, for `do --json`
    outcome: Outcome | None = None
    follow_ups: Sequence[FollowUp] = ()
    initiative_shift: int = 0  # added to this character's initiative from the next round
    waits: Text = (
        ""  # the question, if it is not over until a follow-up is chosen, as a blow that can be parried
    )
    thing: Text = ""  # what the log names it by, where that is not its action: a poison, a skill
    hit_by: int | None = None  # A blow has landed: this is which of its characters struck it.
    avoided: bool = False  # The blow was dodged, so nothing that comes with it applies.


class ReportEntry(NamedTuple):
    """A report as the log tells it: whom it is about, and the dice behind it."""

    about: Text
    report: Report
    rolled: Sequence[Rolled] = ()
    participants: tuple[str, ...] = ()  # in a party: the rows concerned, the one that acted first
    action: str = ""  # the id of the game's action that was played
    shown: bool = False  # It is the GM's own roll, shown to the players on purpose.
    lore: str = ""  # the notebook's entry that it brings before the players


def announce(text: Text) -> ReportEntry:
    return ReportEntry("", Report([text]))


class Verb(Enum):
    """A power's sentence groups its steps by these. The first three are harmful."""

    INFLICT = auto()
    DRAIN = auto()
    STRIKE = auto()  # Its words hold their own verb, as those of `PERFORM` do.
    RESTORE = auto()
    LIFT = auto()
    GRANT = auto()
    PERFORM = auto()

    @property
    def harms(self) -> bool:
        return self in (Verb.INFLICT, Verb.DRAIN, Verb.STRIKE)


class Phrase(NamedTuple):
    verb: Verb
    what: Text


class Amount(NamedTuple):
    """A step's number, or its dice, as its phrase tells it."""

    text: Text
    size: int  # for the plural


def lasting(what: Text, turns: Amount) -> Text:
    if not turns.text:
        return what
    return _.plural(
        "{what} for {turns} turn", "{what} for {turns} turns", turns.size, what=what, turns=turns.text
    )


def damage_words(amount: Amount) -> Text:
    return _.plural("{amount} point of damage", "{amount} damage", amount.size, amount=amount.text)


# It words one step of a power, from the power's owner, the step's parameters and its amount.
Wording: TypeAlias = Callable[[Any, Any, Amount], Phrase]


def restoring(unit: Text) -> Wording:
    return lambda _character, _params, amount: Phrase(Verb.RESTORE, joined([amount.text, unit], " "))


def inflicting_damage(_character: Character, _params: Params, amount: Amount) -> Phrase:
    return Phrase(Verb.INFLICT, damage_words(amount))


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
    public: Publicity = "never"
    allows_dead: bool = False
    undergone: bool = False  # Its roll only softens harm, so the log does not lead with a success.
    phrase: Wording | None = None  # With one, the editor of powers offers it.
    # These are the ways to meet it when a power deals it. Each adds its parameters, and none names an action.
    reactions: Callable[[C], Sequence[FollowUp]] | None = None
    # From its parameters, this finds the list and the row that it plays, in case that row has a use.
    power: Callable[[C, Mapping[str, object]], tuple[str, str] | None] | None = None
    listed: bool = True  # False for one that only a power plays
    is_for: Callable[[C], bool] = lambda _character: True  # whether it is offered to that character
    icon: str = ""
    topic: Topic | None = None  # By default, its kind decides.

    @property
    def heading(self) -> Topic | None:
        return self.topic or (_TOPIC_OF_KIND.get(self.kind, Topic.TIME) if self.kind else None)


class Participants(NamedTuple, Generic[C]):
    """The subjects of a group action: characters of one game, and what their party holds for that game."""

    characters: tuple[C, ...]
    shared: Any


@dataclass(frozen=True)
class GroupAction(Generic[C]):
    """A rule between characters, run from the board.

    `who` is "pair" (the actor, then the target), "aimed" (the actor, then any targets), "several" (those
    selected, at least one) or "party" (every member who plays this game).
    """

    id: str
    label: Text
    params: type[Params]
    run: Callable[[Participants[C], Never, ActionContext], tuple[Participants[C], Report]]
    who: Literal["pair", "aimed", "several", "party"]
    hint: Text = ""
    friendly: bool = False  # its target is usually on the actor's own side
    rolled_apart: bool = False  # each of several makes a roll of their own, and so has odds of their own
    listed: bool = True  # False for one that only ever follows another
    at_the_table: Mapping[str, object] = field(default_factory=dict)  # parameters that the window starts with
    kind: ActionKind | None = None  # With one, it takes the place of each character's action of that kind.
    public: Publicity = "never"
    allows_dead: bool = False
    answers_a_blow: bool = False  # Its first character was hit by its second.
    phrase: Wording | None = None  # With one, a power can play it on its target.
    alone: FollowUp | None = None  # the character's own action that rolls it with no target at the table
    is_for: Callable[[C], bool] = lambda _character: True  # whether it is offered to that actor


A = TypeVar("A", Action[Any], GroupAction[Any])


def seen_by_players(*actions: A) -> tuple[A, ...]:
    """Declare that players may see these rolled. A secret roll, or a foe's figures, still stay hidden."""
    return tuple(replace(each, public="rolls") for each in actions)


class NoParams(Params):
    pass


class NothingShared(Model):
    pass
