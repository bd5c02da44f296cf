"""A roll that gives a total. `dice_notation` reads it, `dice_rolling` rolls it, `dice_odds` has its odds."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import takewhile
from typing import NamedTuple, TypeAlias

from rules._dice.dice import Dice
from rules._model import limits
from rules._model.errors import Invalid
from rules._model.text import Text, _, plain, signed


class DicePool(NamedTuple):
    """Like dice, added up: 2D6, 4D6kh3, 4DF, 3D6!."""

    number: int
    faces: int
    sign: int = 1
    fate: bool = False
    explodes: int = 0  # how many extra rolls a die may get
    dropped: int = 0  # how many dice do not count
    keeps_lowest: bool = False

    def __str__(self) -> str:
        keep = f"k{'l' if self.keeps_lowest else 'h'}{self.kept}" if self.dropped else ""
        explodes = {0: "", limits.EXPLOSIONS: "!"}.get(self.explodes, f"!{self.explodes}")
        return f"{self.dice('')}{explodes}{keep}"

    def dice(self, label: Text) -> Dice:
        """The dice to ask for first, tagged with their sign."""
        return Dice(label, self.number, self.faces, self.sign, self.fate)

    @property
    def kept(self) -> int:
        return self.number - self.dropped

    @property
    def is_plain(self) -> bool:
        return not (self.fate or self.explodes or self.dropped)

    @property
    def rolls_per_die(self) -> int:
        return 1 + self.explodes

    @property
    def bounds(self) -> tuple[int, int]:
        """Before its sign."""
        low, high = (-1, 1) if self.fate else (1, self.faces * self.rolls_per_die)
        return self.kept * low, self.kept * high


class Product(NamedTuple):
    """(1D8+2)×2, or 3D6/2. A divisor holds no dice, and is not 0."""

    left: "Expression"
    right: "Expression"
    divides: bool = False
    sign: int = 1

    def __str__(self) -> str:
        return _factor(self.left) + ("/" if self.divides else "×") + _factor(self.right, right=True)

    def apply(self, left: int, right: int) -> int:
        return left // right if self.divides else left * right

    @property
    def bounds(self) -> tuple[int, int]:
        """Before its sign."""
        lefts, rights = self.left.bounds, self.right.bounds
        corners = [self.apply(left, right) for left in lefts for right in rights]
        return min(corners), max(corners)


Part: TypeAlias = DicePool | Product


class Expression(NamedTuple):
    """A sum. `Expression(((2, 6),), 3)` is 2D6+3."""

    dice: tuple[tuple[int, int], ...] = ()  # (how many, faces); a negative count is subtracted
    bonus: int = 0
    rest: tuple[Part, ...] = ()  # from the first part that is not plain dice, in the order written
    # A game file may read its dice otherwise than by adding them. It then gives the chance of each total.
    worked_out: tuple[tuple[int, Fraction], ...] = ()

    @classmethod
    def of(cls, parts: Sequence[Part], bonus: int = 0) -> "Expression":
        first = takewhile(lambda part: isinstance(part, DicePool) and part.is_plain, parts)
        dice = tuple((part.sign * part.number, part.faces) for part in first if isinstance(part, DicePool))
        return cls(dice, bonus, tuple(parts[len(dice) :]))

    def __str__(self) -> str:
        dice = "".join(f"{'+' if part.sign > 0 else '−'}{part}" for part in self.parts).removeprefix("+")
        return dice + signed(self.bonus) if dice and self.bonus else dice or plain(self.bonus)

    @property
    def parts(self) -> list[Part]:
        return [
            *(DicePool(abs(count), faces, 1 if count > 0 else -1) for count, faces in self.dice),
            *self.rest,
        ]

    def walk(self) -> Iterator[Part]:
        """Its parts, and those inside them."""
        for part in self.parts:
            yield part
            if isinstance(part, Product):
                yield from part.left.walk()
                yield from part.right.walk()

    @property
    def pools(self) -> list[DicePool]:
        """In the order that they are rolled."""
        return [part for part in self.walk() if isinstance(part, DicePool)]

    @property
    def bounds(self) -> tuple[int, int]:
        """The lowest total and the highest."""
        if self.worked_out:
            return self.worked_out[0][0], self.worked_out[-1][0]
        ends = [sorted(part.sign * end for end in part.bounds) for part in self.parts]
        return self.bonus + sum(low for low, _high in ends), self.bonus + sum(high for _low, high in ends)

    @property
    def notes(self) -> list[Text]:
        """What its notation leaves unsaid."""
        exploding = [pool for pool in self.pools if pool.explodes]
        notes: list[Text] = []
        if exploding:
            notes.append(
                _(
                    "A die on its highest face is rolled again and added, {limit} times at most.",
                    limit=max(pool.explodes for pool in exploding),
                )
            )
        if any(pool.dropped for pool in exploding):
            notes.append(_("A die is kept or dropped together with its extra rolls."))
        if any(isinstance(part, Product) and part.divides for part in self.walk()):
            notes.append(_("A division is rounded down."))
        return notes


def _factor(factor: Expression, *, right: bool = False) -> str:
    text, parts = str(factor), factor.parts
    several = len(parts) + bool(factor.bonus) > 1 or (right and any(type(each) is Product for each in parts))
    return f"({text})" if several or text.startswith("−") else text


def check_dice(dice: Iterable[tuple[int, int]]) -> None:
    total = 0
    for count, faces in dice:
        total += abs(count)
        if not 1 <= faces <= limits.FACES:
            raise Invalid(_("a die has from 1 to {limit} faces", limit=limits.FACES))
    if total > limits.DICE:
        raise Invalid(_("a roll has at most {limit} dice", limit=limits.DICE))
