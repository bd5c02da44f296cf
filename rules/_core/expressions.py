"""Dice as people write them: 2d6+3, 1D20, +1D6 − 2, 1D."""

import re
from collections.abc import Iterable
from fractions import Fraction
from itertools import accumulate
from math import prod
from typing import NamedTuple

from rules._core import limits
from rules._core.dice import Dice
from rules._core.errors import Invalid
from rules._core.parsing import tidy_arithmetic
from rules._core.text import Text, _, plain, signed
from rules._core.validation_messages import excerpt

_TERM = re.compile(r"([+-])(?:([0-9]{0,9})d([0-9]{0,9})|([0-9]{1,9}))", re.IGNORECASE)
# Beyond this many totals times dice, the table of odds would keep the user waiting.
_ODDS_WORK = 400_000


class Expression(NamedTuple):
    dice: tuple[tuple[int, int], ...] = ()  # (how many, faces); a negative count is subtracted
    bonus: int = 0

    def __str__(self) -> str:
        dice = "".join(f"{signed(count)}D{faces}" for count, faces in self.dice).removeprefix("+")
        return dice + signed(self.bonus) if dice and self.bonus else dice or plain(self.bonus)

    def groups(self, label: Text) -> list[Dice]:
        """The dice to ask for, tagged with their sign."""
        return [Dice(label, abs(count), faces, 1 if count > 0 else -1) for count, faces in self.dice]

    @property
    def lowest(self) -> int:
        return self.bonus + sum(count if count > 0 else count * faces for count, faces in self.dice)

    @property
    def highest(self) -> int:
        return self.bonus + sum(count * faces if count > 0 else count for count, faces in self.dice)

    def odds(self) -> dict[int, Fraction]:
        """The chance of each total; empty when there are too many to be worth listing."""
        sizes = [faces for count, faces in self.dice for _die in range(abs(count))]
        if (self.highest - self.lowest) * len(sizes) > _ODDS_WORK:
            return {}
        # A die is symmetric, so subtracting one shifts the totals without changing their shape.
        ways = [1]
        for faces in sizes:
            running = list(accumulate([*ways, *[0] * (faces - 1)]))
            ways = [upto - (running[at - faces] if at >= faces else 0) for at, upto in enumerate(running)]
        lowest, every = self.lowest, prod(sizes)
        return {lowest + offset: Fraction(count, every) for offset, count in enumerate(ways)}


def parse_dice(text: str) -> Expression:
    """A die without faces (1D) is a D6. Raises `Invalid`."""
    tidy = tidy_arithmetic(text)
    tidy = tidy if tidy.startswith(("+", "-")) else "+" + tidy
    # "1 2" and "1D 2" must not pass for 12 and 1D2.
    if len(tidy) > limits.LINE_CHARACTERS or _TERM.sub("", tidy) or re.search(r"\d\s+\d|\d[dD]\s+\d", text):
        raise Invalid(_("“{text}” is not a roll; write it like 2D6+3", text=excerpt(text)))
    terms = _TERM.findall(tidy)
    dice = [(int(sign + (count or "1")), int(faces or 6)) for sign, count, faces, flat in terms if not flat]
    bonus = sum(int(sign + flat) for sign, _count, _faces, flat in terms if flat)
    check_dice(dice)
    if abs(bonus) > limits.NUMBER:
        raise Invalid(_("{value} is too high; the most is {limit}", value=abs(bonus), limit=limits.NUMBER))
    return Expression(tuple(group for group in dice if group[0]), bonus)


def check_dice(dice: Iterable[tuple[int, int]]) -> None:
    total = 0
    for count, faces in dice:
        total += abs(count)
        if not 1 <= faces <= limits.FACES:
            raise Invalid(_("a die has from 1 to {limit} faces", limit=limits.FACES))
    if total > limits.DICE:
        raise Invalid(_("a roll has at most {limit} dice", limit=limits.DICE))
