"""What a compiled formula is, and what it is evaluated against."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import floor
from typing import Any, NamedTuple, Protocol, TypeAlias, TypeVar

from rules._dice.expressions import Expression
from rules._model.text import Text, _
from rules._model.values import Term

T = TypeVar("T")
Number: TypeAlias = int | Fraction
_MOST = 10**12


def bounded(value: Number) -> Number:
    """No chain of products may grow without end."""
    if isinstance(value, Fraction):
        value = value.limit_denominator(_MOST)
    return max(-_MOST, min(value, _MOST))


class Circular(Exception):
    """A value was asked for while it was being worked out."""


class Values(Protocol):
    """These are one character's derived values, each worked out when it is first asked for."""

    situation: "Situation"

    def value(self, name: str) -> Any: ...
    def cell(self, list_id: str, row: Any, column: str) -> Any: ...


class RowAt(NamedTuple):
    row: Any
    owner: Values


@dataclass
class Situation:
    character: Any
    values: Values
    item: Any = None  # the `RowAt`, the score or the face that a formula is at
    # The rest is only for an action.
    params: Mapping[str, Any] = field(default_factory=dict)
    target: "Situation | None" = None
    shared: "Situation | None" = None
    read_dice: "Callable[[Statistic, Situation], Number]" = lambda _statistic, _situation: 0
    known: dict[str, Number] = field(default_factory=dict)  # its own values, once worked out
    first: "Situation | None" = None  # as it was before anything changed

    def at(self, item: object) -> "Situation":
        return replace(self, item=item)

    def at_row(self, row: object) -> "Situation":
        """The row must be this character's own."""
        return self.at(RowAt(row, self.values))


Run: TypeAlias = Callable[[Situation], Number]


class Formula(NamedTuple):
    run: Run | None  # None for what is no number: a choice whose options have no values, a text, or dice
    label: Text = ""
    uses: frozenset[str] = frozenset()  # the names that it reads; those of its own row start with a dot
    dice: tuple["Statistic", ...] = ()
    terms: tuple[tuple[int, "Formula"], ...] = ()  # of a sum, each with its sign
    options: tuple[str, ...] = ()  # of a choice
    chosen: Callable[[Situation], str] | None = None
    named: Callable[[Situation], Text] | None = None  # when its label depends on a choice
    only_dice: bool = False  # such as 2d6
    throw: Callable[[Situation], Expression] | None = None  # when it can be written as dice and a bonus
    text: Callable[[Situation], Text] | None = None  # what a sentence shows in its place
    words: Callable[[Situation], Collection[str]] | None = None  # tags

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
        terms = []
        for sign, each in self.signed_terms:
            if with_dice or not each.dice:
                value = each(situation)
                rounded = "" if value == floor(value) else _("rounded down")
                label = each.label_in(situation)
                is_a_bare_number = isinstance(label, str) and label.replace(".", "").isdecimal()
                terms.append(Term(_("Base") if is_a_bare_number else label, sign * floor(value), rounded))
        return terms

    def whole(self, situation: Situation) -> int:
        return int(bounded(sum(sign * floor(each(situation)) for sign, each in self.signed_terms)))

    def as_dice(self, situation: Situation) -> Expression:
        return self.throw(situation) if self.throw else Expression(bonus=self.whole(situation))

    def seen_from(self, place: Callable[[Situation], Situation | None]) -> "Formula":
        """Read it on another row or another character. Where there is none, it is nothing."""

        def moved(read: Callable[[Situation], T] | None, nothing: T) -> Callable[[Situation], T] | None:
            if read is None:
                return None
            return lambda situation: read(there) if (there := place(situation)) else nothing

        return self._replace(
            run=moved(self.run, 0),
            terms=(),
            chosen=moved(self.chosen, ""),
            named=moved(self.named, self.label),
            throw=moved(self.throw, Expression()),
            text=moved(self.text, ""),
            words=moved(self.words, ()),
        )

    def in_rows(self, prefix: str) -> "Formula":
        """Say which rows it reads, now that it is no longer within them."""
        return self._replace(uses=frozenset(prefix + each if each[0] == "." else each for each in self.uses))


def constant(value: Number, label: Text = "") -> Formula:
    return Formula(lambda _situation: value, label)


@dataclass(frozen=True, eq=False)
class FormulaDice:
    """These dice are rolled once, however many formulas read them."""

    expression: Callable[[Situation], Expression]
    is_a_pool: bool  # They are all alike, so that their faces can be read one by one.
    reads: Formula  # It stands for the formulas that say which dice they are.


@dataclass(frozen=True, eq=False)
class Statistic:
    """One number read from a pool."""

    pool: FormulaDice
    kind: str
    argument: Formula | None = None  # a formula of each face, or how many dice are kept
