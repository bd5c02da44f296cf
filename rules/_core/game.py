"""A game is a value: its character, what derives from it, and what can be done with it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, NamedTuple, cast

from rules._core.actions import NOTHING, Action, C, FollowUp, GroupAction, NothingShared, Report
from rules._core.arrangement import Arrangement
from rules._core.context import ActionContext
from rules._core.creation import Creation
from rules._model.character import Character
from rules._model.fields import Model, Params
from rules._model.modifiers import Target, declare_targets
from rules._model.text import Text
from rules._model.values import Derived


class GameInfo(NamedTuple):
    """What is shown of a game before it is loaded: `INFO` in its package's `__init__.py`."""

    title: str
    short_title: str
    blurb: Text
    accent: str  # #rrggbb, with a contrast of 6:1 or more on white
    attribution: Text = ""  # what its licence asks to be shown
    emblem: str = ""  # an icon's name, for a game file


class State(NamedTuple):
    id: str
    label: Text
    hint: Text = ""  # what it does and how it ends
    turns: int | None = None
    grave: bool = False  # down, dying or dead: stands out on the board
    remedy: FollowUp | None = None  # what a click on its chip prepares
    boon: bool = False
    turns_path: str = ""  # the stored number of its turns left, which the GM may type over
    cure: FollowUp | None = None  # what simply removes it
    worsens: FollowUp | None = None  # what it leads to if nothing is done
    is_death: bool = False  # The runner then refuses any action that does not allow the dead.


class Notice(NamedTuple):
    """A broken rule, or a step left to do, and the stored field or group of fields that it concerns."""

    id: str
    text: Text
    path: str


class Gauge(NamedTuple):
    label: Text
    left: int
    max: int
    pips: bool = False  # drawn as boxes rather than as a bar
    colour: str = ""  # #rrggbb, when the game gives one
    vital: bool = False  # with none of it left, an ordinary foe is out
    # For a number typed over it: the stored field that holds what is left or, by its role, what is lost;
    # or else the parameters that aim the game's damage and healing at it.
    path: str = ""
    params: tuple[tuple[str, str], ...] = ()
    text: Text = ""  # in place of left/max, such as 5 h 10
    start: int | None = None  # what is left while nothing is lost, if its field counts from there
    least: int = 0
    rises: bool = False  # It is told by its ticked boxes, as stress is, rather than by what is left.

    def counted(self, left: int) -> int:
        """Turn what is left into the number that is shown, or that number back."""
        return self.max - left if self.rises else left

    @property
    def filled(self) -> int:
        """A track fills the boxes that are ticked, and a gauge those that are left."""
        return self.max - self.left if self.pips else self.left

    @property
    def figure(self) -> int:
        return self.counted(self.left)


class Summary(NamedTuple):
    """A character at a glance, for the board and the GM's page."""

    subtitle: Text
    gauges: Sequence[Gauge]
    figures: Sequence[tuple[Text, Text]] = ()  # up to three short labels, each with its value
    recap: Sequence[Text] = ()  # to recall at the start of an evening, besides gauges and states

    @property
    def at_a_glance(self) -> Sequence[Gauge]:
        """A last track of one box is no gauge to watch: the state that it brings tells of it."""
        is_a_switch = len(self.gauges) > 1 and self.gauges[-1].rises and self.gauges[-1].max == 1
        return self.gauges[:-1] if is_a_switch else self.gauges


class Move(NamedTuple):
    """A line of a stat block, which prepares an action."""

    label: Text
    figures: Text  # short: 45 · 1D20
    action: str
    params: Mapping[str, object] = NOTHING
    aimed: bool = False  # `action` is a rule between two, of which this character is the first
    of_party: bool = False  # `action` is one that every game has


class StatBlock(NamedTuple):
    """What the GM needs to play a character without its sheet, on the board and on paper."""

    defences: Sequence[tuple[Text, Text]]
    tests: Sequence[Move] = ()
    attacks: Sequence[Move] = ()
    others: Sequence[Move] = ()  # skills, flight, what a state calls for
    traits: Sequence[Text] = ()  # to read: talents, passive abilities
    powers: Sequence[Move] = ()  # Feuillet adds these, from the rows that have a use.


class Defender(NamedTuple, Generic[C]):
    character: C
    is_ordinary: bool  # It is a companion, or a foe that is not marked important.
    blows_met: int  # since its own last turn


class Experience(NamedTuple):
    """In the game's own unit, so that a replacement can be brought level."""

    label: Text
    earned: int
    spent: int = 0


class Currency(NamedTuple):
    id: str
    path: str  # the stored number
    names: Sequence[str]  # A counter or a price that bears exactly one of these is this money.
    unit: Text = ""  # what follows a price, if anything
    is_ours: bool = False  # The game has no money. Its sheets show this purse with the counters, once used.


PLAIN_PURSE = Currency("purse", "purse", ("bourse", "purse"), is_ours=True)


class Purchase(NamedTuple):
    """Something that experience buys, and that a player can save for."""

    id: str
    label: Text
    cost: int
    held: int
    unit: Text
    buying: FollowUp


class Payment(NamedTuple, Generic[C]):
    character: C
    report: Report
    takes_effect: bool = True  # False while it is still being cast


class PowerCost(NamedTuple, Generic[C]):
    """This is what the rows of one list cost to use."""

    pay: Callable[[C, Any, bool, ActionContext], Payment[C]]  # It is told whether targets were named.
    shown: Callable[[Any], Text]


class FoeForm(NamedTuple, Generic[C]):
    """The few figures that make a foe. Feuillet adds the name and the id."""

    params: type[Params]
    make: Callable[[Any], C]
    attack: Sequence[str] = ()  # the figures that make one attack, which a foe may have several times
    attacks: str = ""  # the list in which they make a row


class GameFile(NamedTuple):
    """What a game written as a file has in place of a package."""

    text: str
    checksum: str
    font: str
    frame: str
    catalogue: Callable[[], Mapping[str, Any]]
    example: Callable[[], Character]
    version: int
    places: Mapping[str, str]  # by id, the path of each stored field
    # This brings a character that comes from another version into line with this one's catalogue and grants.
    adopt: Callable[[Any], Character]
    included: Sequence[str]  # the names of the catalogue files beside it
    include: Callable[[Mapping[str, str]], None]  # It is given their texts, in place of the installed ones.
    included_texts: Callable[[], Mapping[str, str]]
    without_list: Callable[[Character, str], Character]  # for a sending


@dataclass(frozen=True, eq=False)
class Game(Generic[C]):
    """`GAME` in the `_game.py` of a game's package. Callers go through `engine.py`."""

    id: str
    info: GameInfo
    creation: Creation
    arrangement: Arrangement
    character: type[C]
    derive: Callable[[C], Mapping[str, Derived]]  # by dotted path; the same paths for every character
    states: Callable[[C], Iterable[State]]
    warnings: Callable[[C], Iterable[Notice]]
    todo: Callable[[C], Iterable[Notice]]
    summary: Callable[[C], Summary]
    actions: Sequence[Action[C]]
    foe: FoeForm[C]
    reminder: Sequence[tuple[Text, Text]]  # headings and paragraphs, in our own words
    group_actions: Sequence[GroupAction[C]] = ()
    shared: type[Model] = NothingShared  # what a party holds for this game, in flat fields or on a sheet
    # From a character and its rolled initiative, its score now and its rank among equals; higher goes first.
    turn_order: Callable[[C, int], tuple[int, int]] | None = None
    due: Callable[[C], FollowUp | None] | None = None  # the test owed at the start of its turn
    stat_block: Callable[[C], StatBlock] | None = None
    # This gives a character's attacks, the best first, each with the defender's best reaction.
    # A game has this only if its rules resolve a whole attack, and it then gets a forecast.
    tactic: Callable[[C, Defender[C]], Iterable[Move]] | None = None
    conditions: Sequence[FollowUp] = ()  # for the board's search, besides those of its CONDITION action
    money: Sequence[Currency] = (PLAIN_PURSE,)  # A price that is only a number is in the first.
    belongings: Sequence[str] = ()  # the lists of things that can change hands, the bag first
    consumables: Sequence[str] = ()  # other lists whose rows are used up
    stacks: Callable[[Any], bool] = lambda _row: True  # whether equal belongings can share that row
    power_costs: Mapping[str, PowerCost[C]] = field(default_factory=dict)  # by list
    targets: Sequence[Target] = ()  # for modifiers, the most usual first
    purchases: Callable[[C], Sequence[Purchase]] = lambda _character: ()
    # By list of names, those that a character has without their being listed.
    implied: Callable[[C], Mapping[str, Sequence[str]]] = lambda _character: {}
    experience: Callable[[C], Experience] | None = None
    file: GameFile | None = None
    turns: Literal["order", "chosen", "none"] = "order"  # With "chosen", whoever acts names who is next.

    @property
    def key(self) -> str:
        """Its id, with its version if it is a file's: several of those can be open at once."""
        return f"{self.id}@{self.file.checksum}" if self.file else self.id

    def __post_init__(self) -> None:
        _GAMES[self.character] = cast("Game[Character]", self)
        declare_targets(self.character, self.targets)


def checksum_of(text: str) -> str:
    """Name one version of a game file."""
    from hashlib import sha256

    return sha256(text.encode(errors="replace")).hexdigest()[:16]


_GAMES: dict[type[Character], Game[Character]] = {}


def game_of(character: Character) -> Game[Character]:
    """Each game has its own class of character, so nothing else need remember which it is."""
    return _GAMES[type(character)]
