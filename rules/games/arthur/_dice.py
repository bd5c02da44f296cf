"""How dice are read: each has a level, and the best one gives the Successes."""

from collections.abc import Sequence
from typing import NamedTuple

from rules._core.context import ActionContext
from rules._dice.dice import Check, Dice, Rolled, S
from rules._model.text import Text
from rules._model.values import ruling_line
from rules.games.arthur._character import Hero
from rules.games.arthur._enums import (
    HEROIC,
    LEGENDARY,
    AboveLevel,
    _,
    level_text,
)

RISK_LEVEL = LEGENDARY


RISK_RULING = ruling_line(_("The risk die is of level 5"))


MISHAP_FACE = 6


class Die(NamedTuple):
    level: int
    scores: tuple[int, ...]  # by face, from 1
    risk: bool = False
    opposing: bool = False  # rolled by the other side of an opposition


class Tally(NamedTuple):
    successes: int = 0
    mishap: bool = False


def _face_value(face: int, level: int, above: AboveLevel) -> int:
    if face <= level:
        return face
    return level if above is AboveLevel.CAP else 0


def die(hero: Hero, label: Text, level: int, *, risk: bool = False) -> Dice:
    scores = tuple(_face_value(face, level, hero.options.above_level) for face in range(1, 7))
    return Dice(_("{die}, {level}", die=label, level=level_text(level)), 1, 6, Die(level, scores, risk))


def roll(check: Check[S], context: ActionContext) -> tuple[S, list[Rolled]]:
    """The state that a check ends in, and the dice that led to it."""
    earlier = len(context.rolled)
    return context.test(check), context.rolled[earlier:]


def keep_best(score: Tally, dice: Dice, face: int) -> Tally:
    rolled: Die = dice.tag
    successes = rolled.scores[face - 1]
    if rolled.risk and face == MISHAP_FACE:
        return Tally(max(score.successes, successes), mishap=True)
    return Tally(successes, score.mishap) if successes > score.successes else score


def above_level_ruling(hero: Hero) -> Text:
    """Kept short in French, since it takes room in the dice panel at every roll."""
    return ruling_line(_("A die above its level {value}", value=hero.options.above_level))


def deciding_rulings(hero: Hero, rolled: Sequence[Rolled]) -> list[Text]:
    """The rulings without which these dice would have given other Successes."""

    def successes(above: AboveLevel, risk_level: int = RISK_LEVEL) -> int:
        values = (
            _face_value(face, risk_level if dice.tag.risk else dice.tag.level, above)
            for dice, (face,), *_marks in rolled
        )
        return max(values, default=0)

    rulings = []
    if successes(AboveLevel.ZERO) != successes(AboveLevel.CAP):
        rulings.append(above_level_ruling(hero))
    if successes(hero.options.above_level) != successes(hero.options.above_level, HEROIC):
        rulings.append(RISK_RULING)
    return rulings
