"""Rolls a formula's dice, and gives the exact odds of what is read from them. Both use one fold."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby, product
from math import prod
from typing import Any, NamedTuple

from rules._core.context import ActionContext
from rules._dice.dice import Dice
from rules._dice.expressions import check_dice
from rules._game_files.evaluation import FormulaDice, Number, Situation, Statistic
from rules._game_files.formulas import for_each
from rules._model import limits
from rules._model.errors import Refused
from rules._model.text import Text, _


class Fold(NamedTuple):
    start: Any
    step: Callable[[Any, int], Any]
    end: Callable[[Any], Number] = lambda state: state or 0


def dice_of(pool: FormulaDice, situation: Situation, label: Text = "") -> Dice:
    count, faces = max(0, pool.count.whole(situation)), pool.faces.whole(situation) if pool.faces else 3
    check_dice([(count, faces)])
    return Dice(label, count, faces, fate=pool.faces is None)


def pool_name(pool: FormulaDice, situation: Situation) -> str:
    return f"{dice_of(pool, situation)}{f'!{pool.explosions}' * bool(pool.explosions)}"


class Roller:
    """Each pool is rolled when it is first read, and only once."""

    def __init__(self, situation: Situation, context: ActionContext, label: Text) -> None:
        self._situation, self._context, self._label = situation, context, label
        self._values: dict[FormulaDice, list[int]] = {}

    def roll(self, pool: FormulaDice) -> list[int]:
        if pool not in self._values:
            dice = dice_of(pool, self._situation, self._label)
            values = self._values[pool] = list(self._context.roll(dice))
            for times in range(1, pool.explosions + 1):
                again = [at for at, value in enumerate(values) if value == dice.faces * times]
                for at, face in zip(again, self._context.roll(dice._replace(number=len(again))), strict=True):
                    values[at] += face
        return self._values[pool]

    def read(self, statistic: Statistic) -> Number:
        values = self.roll(statistic.pool)
        fold = _fold(statistic, values, self._situation)
        state = fold.start
        for value in values:
            state = fold.step(state, value)
        return fold.end(state)


class RollCases:
    """Every way that these statistics can come out. Too many are refused at once, before any roll."""

    def __init__(self, statistics: Sequence[Statistic], situation: Situation) -> None:
        self._situation, self._steps = situation, 0
        self.pools = list(dict.fromkeys(each.pool for each in statistics))
        self._ways = [
            self._of_pool(pool, [each for each in statistics if each.pool is pool]) for pool in self.pools
        ]
        if prod(map(len, self._ways)) > limits.GAME_RESULTS:
            raise _too_many()

    def __iter__(self) -> Iterator[tuple[Situation, Fraction]]:
        every = prod(sum(count for _read, count in ways) for ways in self._ways)
        for combination in product(*self._ways):
            read = {key: value for each, _count in combination for key, value in each.items()}
            situation = replace(self._situation, read_dice=read.__getitem__, known={})
            yield situation, Fraction(prod(count for _read, count in combination), every)

    def _of_pool(
        self, pool: FormulaDice, statistics: list[Statistic]
    ) -> list[tuple[dict[Statistic, Number], int]]:
        dice = dice_of(pool, self._situation)
        die = _die(dice, pool.explosions)
        folds = [_fold(each, list(die), self._situation) for each in statistics]
        ways: dict[tuple[Any, ...], int] = {tuple(each.start for each in folds): 1}
        for _each in range(dice.number):
            self._steps += len(ways) * len(die)
            if self._steps > limits.GAME_STEPS:
                raise _too_many()
            following: dict[tuple[Any, ...], int] = defaultdict(int)
            for (states, count), (value, weight) in product(ways.items(), die.items()):
                following[
                    tuple(fold.step(state, value) for fold, state in zip(folds, states, strict=True))
                ] += count * weight
            ways = following
        results: Counter[tuple[Number, ...]] = Counter()
        for states, count in ways.items():
            results[tuple(fold.end(state) for fold, state in zip(folds, states, strict=True))] += count
        return [(dict(zip(statistics, each, strict=True)), count) for each, count in results.items()]


def _too_many() -> Refused:
    return Refused(_("These dice can fall in too many ways for exact odds: roll fewer, or keep fewer."))


def _die(dice: Dice, explosions: int) -> dict[int, int]:
    """Its values, each with its weight. A die that explodes is worth all its rolls."""
    if dice.fate:
        return {-1: 1, 0: 1, 1: 1}
    return {
        times * dice.faces + face: dice.faces ** (explosions - times)
        for times in range(explosions + 1)
        for face in range(1, dice.faces + (times == explosions))
    }


def _fold(statistic: Statistic, values: Sequence[int], situation: Situation) -> Fold:
    kind, argument = statistic.kind, statistic.argument
    if kind in ("best", "worst"):
        kept = max(0, argument.whole(situation)) if argument else 1
        return Fold(
            (), lambda state, value: tuple(sorted((*state, value), reverse=kind == "best")[:kept]), sum
        )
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
