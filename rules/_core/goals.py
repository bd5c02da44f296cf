"""What a player is saving for, and how near it is."""

from typing import NamedTuple

from rules._core.actions import C, FollowUp
from rules._core.game import game_of
from rules._model import paths
from rules._model.character import Character, Goal, key_of
from rules._model.text import Text, _, joined


class Progress(NamedTuple):
    text: Text
    is_reached: bool
    buying: FollowUp


def goal_of(character: Character) -> Goal | None:
    goal: Goal | None = character.__dict__[key_of(character, "goal")]
    return goal


def with_goal(character: C, goal: Goal | None) -> C:
    return character.replace(**{key_of(character, "goal"): goal})


def progress_of(character: Character) -> Progress | None:
    if (goal := goal_of(character)) is None:
        return None
    game = game_of(character)
    for each in game.purchases(character) if goal.purchase else ():
        if each.id == goal.purchase:
            return _progress(each.label, each.held, each.cost, each.unit, each.buying)
    for currency in (each for each in game.money if each.id == goal.currency):
        params = {"list": goal.list, "name": goal.name, "price": goal.price}
        buying = FollowUp(goal.name, "buy", params, of_party=True)
        return _progress(goal.name, paths.get(character, currency.path), goal.price, currency.unit, buying)
    return None


def _progress(name: Text, held: int, cost: int, unit: Text, buying: FollowUp) -> Progress:
    text = _("{where}: {cause}", where=name, cause=joined([f"{held}/{cost}", unit], "\u00a0"))
    return Progress(text, held >= cost, buying)
