"""Rolls an expression, and marks the dice that exploded or were dropped."""

from collections.abc import Callable
from typing import TypeAlias

from rules._dice.dice import Dice, Rolled
from rules._dice.expressions import DicePool, Expression
from rules._model.text import Text, _

Faces: TypeAlias = Callable[[Dice], tuple[int, ...]]


def roll_expression(expression: Expression, label: Text, faces_of: Faces) -> tuple[int, list[Rolled]]:
    """Dice are asked for from left to right."""
    total, rolled = expression.bonus, []
    for part in expression.parts:
        if isinstance(part, DicePool):
            values, rolls = roll_pool(part, label, faces_of)
            value = sum(values)
        else:
            left, left_rolls = roll_expression(part.left, label, faces_of)
            right, right_rolls = roll_expression(part.right, label, faces_of)
            value, rolls = part.apply(left, right), left_rolls + right_rolls
        total += part.sign * value
        rolled += rolls
    return total, rolled


def roll_pool(pool: DicePool, label: Text, faces_of: Faces) -> tuple[list[int], list[Rolled]]:
    """Roll all its dice, then together those that explode, and so on. Return the values that are kept."""
    values, dice = [0] * pool.number, pool.dice(label)
    rolling = list(range(pool.number))
    throws: list[tuple[list[int], Rolled]] = []
    while rolling:
        faces = faces_of(dice._replace(number=len(rolling)))
        for die, face in zip(rolling, faces, strict=True):
            values[die] += face
        may_explode = len(throws) + 1 < pool.rolls_per_die
        exploded = tuple(at for at, face in enumerate(faces) if may_explode and face == pool.faces)
        throws.append((rolling, Rolled(dice._replace(number=len(rolling)), faces, exploded)))
        rolling, dice = [rolling[at] for at in exploded], dice._replace(label=_("extra roll"))
    kept = sorted(range(pool.number), key=values.__getitem__, reverse=not pool.keeps_lowest)[: pool.kept]
    return [values[die] for die in kept], [
        roll._replace(dropped=tuple(at for at, die in enumerate(thrown) if die not in kept))
        for thrown, roll in throws
    ]
