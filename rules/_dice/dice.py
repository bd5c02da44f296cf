"""Groups of dice, tests, and their exact odds."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from typing import Any, Generic, Literal, NamedTuple, Self, TypeAlias, TypeVar

from rules._model.text import Choice, Text, _, signed
from rules._model.values import Sum

S = TypeVar("S", bound=Hashable)
Tone: TypeAlias = Literal["awful", "bad", "mixed", "good", "great"]


class Outcome(Choice):
    """How a test can end: `FUMBLE = "fumble", _("Fumble"), "awful"`. List them from worst to best."""

    tone: Tone

    def __new__(cls, value: str, label: Text = "", tone: Tone = "mixed") -> Self:
        member = str.__new__(cls, value)
        member._value_ = value
        member.label = label
        member.tone = tone
        return member


class Dice(NamedTuple):
    """Like dice that are asked for together."""

    label: Text
    number: int
    faces: int = 6
    tag: Any = None  # tells the groups of one test apart in its fold
    fate: bool = False  # its three faces are −1, 0 and +1

    def __str__(self) -> str:
        return f"{self.number}D{'F' if self.fate else self.faces}"

    @property
    def recorded_size(self) -> int:
        """0 tells a Fate die from a D3."""
        return 0 if self.fate else self.faces


class Rolled(NamedTuple):
    dice: Dice
    faces: tuple[int, ...]
    exploded: tuple[int, ...] = ()  # places in `faces`
    dropped: tuple[int, ...] = ()

    def shown(self, place: int) -> str:
        """5, −1 on a Fate die, or 6! on a die that exploded."""
        face = self.faces[place]
        return signed(face) if self.dice.fate else f"{face}{'!' * (place in self.exploded)}"


@dataclass(frozen=True)
class Check(Generic[S]):
    """A test of the game. It folds its dice one at a time into a small state, then names the outcome.

    The roll and its odds share the fold, so they cannot disagree. The odds cost one step for each
    distinct state and face: keep in the state only what the outcome and the report need.
    """

    label: Text
    pool: Sequence[Dice]
    start: S
    step: Callable[[S, Dice, int], S]
    outcome: Callable[[S], Outcome]
    outcomes: Iterable[Outcome]
    bonus: Sum | None = None  # the flat modifiers, shown beside the pool
    notes: Sequence[Text] = ()  # the target, and what shapes the pool
    formula: Text = ""  # how the pool is written, when its dice do not simply go together
    own_odds: Callable[[], dict[Outcome, Fraction]] | None = None  # a game file folds its own dice

    def odds(self) -> dict[Outcome, Fraction]:
        if self.own_odds:
            return self.own_odds()
        ways: dict[S, int] = {self.start: 1}
        for dice in self.pool:
            for _die in range(dice.number):
                following: dict[S, int] = defaultdict(int)
                for state, count in ways.items():
                    for face in range(1, dice.faces + 1):
                        following[self.step(state, dice, face)] += count
                ways = following
        totals = dict.fromkeys(self.outcomes, 0)
        for state, count in ways.items():
            totals[self.outcome(state)] += count
        every = prod(dice.faces**dice.number for dice in self.pool)
        return {outcome: Fraction(count, every) for outcome, count in totals.items()}


def dice_text(pool: Iterable[Dice]) -> str:
    """2D6 + 1D20."""
    counts: dict[int, int] = defaultdict(int)
    for dice in pool:
        counts[dice.faces] += dice.number
    return " + ".join(f"{count}D{faces}" for faces, count in counts.items() if count)


def versus(one: Iterable[Dice], other: Iterable[Dice]) -> Text:
    """The formula of a test in which two sides roll."""
    return _("{one} against {other}", one=dice_text(one) or "0", other=dice_text(other) or "0")


def add_face(total: int, dice: Dice, face: int) -> int:
    """The fold of a test that only adds its dice up."""
    return total + face
