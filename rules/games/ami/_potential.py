"""A potential: the dice and flat points of a talent, a weapon, a protection or a peril."""

from typing import Self

from rules._dice.expressions import Expression
from rules._dice.notation import parse_dice
from rules._model.errors import Invalid
from rules._model.fields import ParsedValue, count, number
from rules._model.text import Catalogue, signed
from rules._model.validation_messages import excerpt

_ = Catalogue("ami")

POINTS_IN_A_DIE = 4


def written(dice: int, bonus: int) -> str:
    """+1D6+2, +1D6, −1 or 0."""
    if not dice:
        return signed(bonus)
    return f"+{dice}D6{signed(bonus) if bonus else ''}"


class Potential(ParsedValue):
    dice: int = count(_("Dice"), high=20)
    bonus: int = number(_("Bonus"), low=-999, high=999, signed=True)

    @classmethod
    def parse(cls, text: str) -> Self:
        if not text.strip():
            return cls()
        roll = parse_dice(text)
        if roll.rest:
            raise Invalid(
                _(
                    "“{text}” is not a potential, which only adds D6s and a number, like +1D6+2",
                    text=excerpt(text),
                )
            )
        if any(faces != 6 or dice < 0 for dice, faces in roll.dice):
            raise Invalid(_("“{text}” is not a potential; write it like +1D6+2 or −1", text=excerpt(text)))
        return cls.validated({"dice": sum(dice for dice, _faces in roll.dice), "bonus": roll.bonus})

    def __str__(self) -> str:
        return written(self.dice, self.bonus)

    @property
    def rank(self) -> int:
        return POINTS_IN_A_DIE * self.dice + self.bonus

    @property
    def roll(self) -> Expression:
        return Expression(((self.dice, 6),) if self.dice else (), self.bonus)
