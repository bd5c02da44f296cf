"""What a compiled formula is, and what it is evaluated against."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import floor
from typing import Any, NamedTuple, TypeAlias

from rules._model.text import Text, _
from rules._model.values import Term

Number: TypeAlias = int | Fraction
_MOST = 10**12


def bounded(value: Number) -> Number:
    """So that no chain of products can grow without end."""
    if isinstance(value, Fraction):
        value = value.limit_denominator(_MOST)
    return max(-_MOST, min(value, _MOST))


@dataclass
class Situation:
    character: Any
    values: Mapping[str, Number]  # its derived values, by id
    params: Mapping[str, Any] = field(default_factory=dict)
    target: "Situation | None" = None
    read_dice: "Callable[[Statistic], Number]" = lambda _statistic: 0
    known: dict[str, Number] = field(default_factory=dict)  # an action's own values, once worked out
    item: Any = None  # the row, the score or the face that a sum is at


Run: TypeAlias = Callable[[Situation], Number]


class Formula(NamedTuple):
    run: Run | None  # None for a choice whose options have no values
    label: Text = ""
    uses: frozenset[str] = frozenset()  # derived values
    dice: tuple["Statistic", ...] = ()
    terms: tuple[tuple[int, "Formula"], ...] = ()  # of a sum, each with its sign
    options: tuple[str, ...] = ()  # of a choice
    chosen: Callable[[Situation], str] = lambda _situation: ""
    named: Callable[[Situation], Text] | None = None  # when its label depends on a choice
    only_dice: bool = False  # such as 2d6

    def __call__(self, situation: Situation) -> Number:
        assert self.run
        return self.run(situation)

    def label_in(self, situation: Situation) -> Text:
        return self.named(situation) if self.named else self.label

    @property
    def signed_terms(self) -> Sequence[tuple[int, "Formula"]]:
        return self.terms or [(1, self)]

    def explained(self, situation: Situation, *, with_dice: bool = True) -> list[Term]:
        """Each term is rounded down by itself, so that the explanation adds up."""
        values = (
            (sign, each, each(situation)) for sign, each in self.signed_terms if with_dice or not each.dice
        )
        return [
            Term(
                each.label_in(situation),
                sign * floor(value),
                "" if value == floor(value) else _("rounded down"),
            )
            for sign, each, value in values
        ]

    def whole(self, situation: Situation) -> int:
        return int(bounded(sum(sign * floor(each(situation)) for sign, each in self.signed_terms)))


@dataclass(frozen=True, eq=False)
class FormulaDice:
    """Dice that are rolled once, however many formulas read them."""

    count: Formula
    faces: Formula | None  # None for dice of −1, 0 and +1
    explosions: int


@dataclass(frozen=True, eq=False)
class Statistic:
    """One number read from a pool."""

    pool: FormulaDice
    kind: str
    argument: Formula | None = None  # a formula of each face, or how many dice are kept
