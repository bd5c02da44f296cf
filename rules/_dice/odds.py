"""The exact odds of an expression's totals. The work is estimated first, to refuse too much at once."""

from collections import defaultdict
from fractions import Fraction
from itertools import pairwise
from math import comb, prod
from typing import TypeAlias

from rules._dice.expressions import DicePool, Expression, Part, Product
from rules._model import limits
from rules._model.errors import Misuse
from rules._model.text import _

Ways: TypeAlias = dict[int, int]  # for each total, how many equally likely throws give it


def odds_of(expression: Expression) -> dict[int, Fraction]:
    """Lowest total first. Raises `Misuse` where they would keep the user waiting."""
    return dict(expression.worked_out) or _chances(ways_of(expression))


def _chances(ways: Ways) -> dict[int, Fraction]:
    every = sum(ways.values())
    return {total: Fraction(count, every) for total, count in ways.items()}


def ways_of(expression: Expression) -> Ways:
    if (steps := _steps(expression)) > limits.ODDS_STEPS:
        raise Misuse(
            _(
                "This can be rolled, but its exact odds would take {steps} steps; the most is {limit}.",
                steps=steps,
                limit=limits.ODDS_STEPS,
            )
        )
    if _totals(expression) > limits.ODDS_TOTALS:
        raise Misuse(
            _("This can be rolled, but odds are listed for {limit} totals at most.", limit=limits.ODDS_TOTALS)
        )
    return _ways(expression)


def _ways(expression: Expression) -> Ways:
    ways = {expression.bonus: 1}
    for part in expression.parts:
        if isinstance(part, Product):
            added, times = _product(part), 1
        else:
            added, times = (_kept(part), 1) if part.dropped else (ways_of_a_die(part), part.number)
        for _each in range(times):
            ways = _sum(ways, {part.sign * total: count for total, count in added.items()})
    return ways


def ways_of_a_die(pool: DicePool) -> Ways:
    if pool.fate:
        return {-1: 1, 0: 1, 1: 1}
    last = pool.rolls_per_die - 1
    return {
        explosions * pool.faces + face: pool.faces ** (last - explosions)
        for explosions in range(last + 1)
        for face in range(1, pool.faces + (explosions == last))
    }


def _sum(one: Ways, other: Ways) -> Ways:
    """By the changes from each total to the next, of which a die has two, however many its faces."""
    changes: Ways = defaultdict(int)
    for at in {*other, *(total + 1 for total in other)}:
        if change := other.get(at, 0) - other.get(at - 1, 0):
            for total, count in one.items():
                changes[total + at] += count * change
    ways, count = {}, 0
    for start, end in pairwise(sorted(changes)):
        if count := count + changes[start]:
            for total in range(start, end):
                ways[total] = count
    return ways


def _product(product: Product) -> Ways:
    ways: Ways = defaultdict(int)
    rights = _ways(product.right)
    for left, count in _ways(product.left).items():
        for right, other in rights.items():
            ways[product.apply(left, right)] += count * other
    return ways


def _kept(pool: DicePool) -> Ways:
    """Goes through a die's values from the best, choosing how many dice show each, until enough are kept."""
    die = ways_of_a_die(pool)
    worse = sum(die.values())
    ways: Ways = defaultdict(int)
    partial: list[Ways] = [defaultdict(int) for _taken in range(pool.kept)]  # by how many are kept so far
    partial[0][0] = 1
    for value, weight in sorted(die.items(), reverse=not pool.keeps_lowest):
        worse -= weight
        for taken in reversed(range(pool.kept)):
            free, wanted = pool.number - taken, pool.kept - taken
            showing = [comb(free, dice) * weight**dice for dice in range(wanted)]
            too_few = sum(count * worse ** (free - dice) for dice, count in enumerate(showing))
            enough = (weight + worse) ** free - too_few
            for total, count in partial[taken].items():
                ways[total + wanted * value] += count * enough
                for dice in range(1, wanted):
                    partial[taken + dice][total + dice * value] += count * showing[dice]
    return ways


def _steps(expression: Expression) -> int:
    """For plain dice, the spread of their totals times their number."""
    steps = passes = 0
    for part in expression.parts:
        if isinstance(part, Product):
            steps += _steps(part.left) + _steps(part.right) + _totals(part.left) * _totals(part.right)
            passes += _totals(part)
        elif part.dropped:
            values = part.faces * part.rolls_per_die
            steps += values * sum(
                (taken * values // 4 + 8) * (part.kept - taken + 1) for taken in range(part.kept)
            )
            passes += _totals(part)
        else:
            passes += part.number * part.rolls_per_die
    # The first part is added to a lone number, in one pass.
    first = next(iter(expression.parts), None)
    if first and (isinstance(first, Product) or first.dropped):
        passes -= _totals(first) - 1
    # Long fractions slow every step. Plain dice never reach 2,048 bits.
    bits = sum(pool.number * pool.rolls_per_die * pool.faces.bit_length() for pool in expression.pools)
    return (steps + passes * (_totals(expression) - 1)) * (1 + bits // 2048) ** 2


def _totals(roll: Expression | Part) -> int:
    """At most how many different totals it has."""
    low, high = roll.bounds
    if isinstance(roll, Expression):
        return min(high - low + 1, prod(map(_totals, roll.parts)))
    if isinstance(roll, Product):
        return min(high - low + 1, _totals(roll.left) * _totals(roll.right))
    return high - low + 1
