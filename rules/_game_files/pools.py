"""Rolls a formula's dice, and gives the exact odds of what is read from them. Both use one fold."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial, reduce
from itertools import groupby, product
from math import prod
from typing import Any, Generic, NamedTuple, TypeVar

from rules._core.context import ActionContext
from rules._dice.expressions import DicePool, Expression
from rules._dice.odds import ways_of, ways_of_a_die
from rules._game_files.evaluation import FormulaDice, Number, RowAt, Situation, Statistic
from rules._game_files.formulas import for_each
from rules._model import limits
from rules._model.errors import Misuse, Refused
from rules._model.text import Text, _

T = TypeVar("T", bound=Hashable)
Readings = dict[Statistic, Number]


class Fold(NamedTuple):
    start: Any
    step: Callable[[Any, int], Any]
    end: Callable[[Any], Number] = lambda state: state or 0


class Roller:
    """Each pool is rolled when it is first read, and only once. In a formula for every row, once a row."""

    def __init__(
        self, context: ActionContext, label: Text, labels: Mapping[FormulaDice, Text] | None = None
    ) -> None:
        self._context, self._label, self._labels = context, label, labels or {}
        self.values: dict[tuple[FormulaDice, str], list[int]] = {}

    def forget_all_but(self, pools: Collection[FormulaDice]) -> None:
        self.values = {key: values for key, values in self.values.items() if key[0] in pools}

    def roll(self, pool: FormulaDice, situation: Situation) -> list[int]:
        key = pool, situation.item.row.id if isinstance(situation.item, RowAt) else ""
        if key not in self.values:
            expression, label = expression_of(pool, situation), self._labels.get(pool, self._label)
            if pool.is_a_pool:
                self.values[key] = [
                    each for one in expression.pools for each in self._context.values(label, one)
                ]
            else:
                self.values[key] = [self._context.total(label, expression)]
        return self.values[key]

    def read(self, statistic: Statistic, situation: Situation) -> Number:
        values = self.roll(statistic.pool, situation)
        return _read(_fold(statistic, values, _at_first(situation)), values)


def expression_of(pool: FormulaDice, situation: Situation) -> Expression:
    """Dice are counted on the sheets as they were before the action."""
    return pool.expression(_at_first(situation))


def _at_first(situation: Situation) -> Situation:
    return situation.first.at(situation.item) if situation.first else situation


class _Undecided(Exception):
    def __init__(self, pool: FormulaDice, expression: Expression) -> None:
        self.pool, self.expression = pool, expression


class Chances(NamedTuple, Generic[T]):
    odds: dict[T, Fraction]
    certain: dict[FormulaDice, Expression]  # the dice that are rolled whatever happens, in their order


class RollCases:
    """It follows every way that some formulas can come out. Too many are refused, before any roll."""

    def __init__(self, statistics: Sequence[Statistic], situation: Situation) -> None:
        self._statistics, self._situation, self._steps = statistics, situation, 0
        self._ways: dict[tuple[FormulaDice, Expression], list[tuple[Readings, int]]] = {}

    def check_size(self) -> None:
        """This is for dice that are all rolled at once."""
        pools = dict.fromkeys(each.pool for each in self._statistics)
        sizes = (len(self._ways_of(each, each.expression(self._situation))) for each in pools)
        if prod(sizes) > limits.GAME_RESULTS:
            raise _too_many()

    def chances(self, result_of: Callable[[Situation], T]) -> Chances[T]:
        counts: Counter[tuple[T, int]] = Counter()
        certain: dict[FormulaDice, Expression] | None = None
        waiting: list[tuple[Readings, dict[FormulaDice, Expression], int, int]] = [({}, {}, 1, 1)]
        cases = 1
        while waiting:
            readings, rolled, count, every = waiting.pop()
            try:
                result = result_of(
                    replace(self._situation, read_dice=partial(_known, readings), known={}, first=None)
                )
            except _Undecided as needed:
                ways, rolled = (
                    self._ways_of(needed.pool, needed.expression),
                    rolled | {needed.pool: needed.expression},
                )
                if (cases := cases + len(ways) - 1) > limits.GAME_RESULTS:
                    raise _too_many() from None
                every *= sum(weight for _readings, weight in ways)
                waiting += [(readings | more, rolled, count * weight, every) for more, weight in ways]
                continue
            counts[result, every] += count
            certain = {
                pool: each
                for pool, each in (rolled if certain is None else certain).items()
                if rolled.get(pool) == each
            }
        odds: dict[T, Fraction] = defaultdict(Fraction)
        for (result, every), count in counts.items():
            odds[result] += Fraction(count, every)
        return Chances(dict(odds), certain or {})

    def _ways_of(self, pool: FormulaDice, expression: Expression) -> list[tuple[Readings, int]]:
        if (pool, expression) not in self._ways:
            statistics = [each for each in self._statistics if each.pool is pool]
            results = self._results(statistics, expression)
            self._ways[pool, expression] = [
                (dict(zip(statistics, each, strict=True)), count) for each, count in results.items()
            ]
        return self._ways[pool, expression]

    def _results(
        self, statistics: list[Statistic], expression: Expression
    ) -> Mapping[tuple[Number, ...], int]:
        if all(each.kind == "sum" and each.argument is None for each in statistics):
            try:
                return {(total,) * len(statistics): count for total, count in ways_of(expression).items()}
            except Misuse:
                raise _too_many() from None
        dice = next(iter(expression.pools), DicePool(0, 1))
        die = ways_of_a_die(dice)
        folds = [_of_those_kept(_fold(each, list(die), self._situation), dice) for each in statistics]
        ways: dict[tuple[Any, ...], int] = {tuple(each.start for each in folds): 1}
        for _each in range(dice.number):
            self._steps += len(ways) * len(die)
            if self._steps > limits.GAME_STEPS:
                raise _too_many()
            following: dict[tuple[Any, ...], int] = defaultdict(int)
            for (states, count), (value, weight) in product(ways.items(), die.items()):
                after = tuple(fold.step(state, value) for fold, state in zip(folds, states, strict=True))
                following[after] += count * weight
            ways = following
        results: Counter[tuple[Number, ...]] = Counter()
        for states, count in ways.items():
            results[tuple(fold.end(state) for fold, state in zip(folds, states, strict=True))] += count
        return results


def _known(readings: Readings, statistic: Statistic, situation: Situation) -> Number:
    if statistic not in readings:
        raise _Undecided(statistic.pool, statistic.pool.expression(situation))
    return readings[statistic]


def _too_many() -> Refused:
    return Refused(_("These dice can fall in too many ways for exact odds: roll fewer, or keep fewer."))


def _read(fold: Fold, values: Sequence[int]) -> Number:
    return fold.end(reduce(fold.step, values, fold.start))


def _keeping(count: int, *, lowest: bool, end: Callable[[Any], Number]) -> Fold:
    return Fold((), lambda state, value: tuple(sorted((*state, value), reverse=not lowest)[:count]), end)


def _of_those_kept(fold: Fold, dice: DicePool) -> Fold:
    return _keeping(dice.kept, lowest=dice.keeps_lowest, end=partial(_read, fold)) if dice.dropped else fold


def _fold(statistic: Statistic, values: Sequence[int], situation: Situation) -> Fold:
    kind, argument = statistic.kind, statistic.argument
    if kind in ("best", "worst"):
        kept = max(0, argument.whole(situation)) if argument else 1
        return _keeping(kept, lowest=kind == "worst", end=sum)
    if kind == "same":
        return Fold(
            (),
            lambda state, value: tuple(sorted((*state, value))),
            lambda state: max(Counter(state).values(), default=0),
        )
    if kind in ("distinct", "run"):
        return Fold(
            frozenset(), lambda state, value: state | {value}, len if kind == "distinct" else _longest_run
        )
    worth = dict(zip(values, for_each(argument, values, situation) if argument else values, strict=True))
    if kind in ("sum", "count"):
        return Fold(0, lambda state, value: state + (worth[value] if kind == "sum" else bool(worth[value])))
    extreme = max if kind == "highest" else min
    return Fold(None, lambda state, value: worth[value] if state is None else extreme(state, worth[value]))


def _longest_run(values: frozenset[int]) -> int:
    runs = groupby(enumerate(sorted(values)), lambda each: each[1] - each[0])
    return max((len(list(run)) for _gap, run in runs), default=0)
