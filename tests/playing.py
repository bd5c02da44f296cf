"""Shorthands for playing a game's rules in a test."""

from itertools import count

from rules._core import engine
from rules._core.actions import Participants
from rules._core.context import ActionContext, TypedDice
from rules._dice.expressions import Expression
from rules._dice.odds import odds_of
from rules._model import paths
from rules._model.parsing import read_value
from rules._party import foes
from rules._party.acting import refuse_the_dead
from rules._party.loaded_party import Participant
from rules._play.lookup import request_for
from rules._play.runner import ActionRunner
from ui._language import translate

_serial = count(1)


def context(dice=(), anyway=False):
    return ActionContext(
        TypedDice(dice), today="2026-03-14", new_id=lambda: f"t{next(_serial)}", anyway=anyway
    )


def edited(character, **values):
    """Double underscores stand for the dots of a path: `edited(ida, fatigue__lost=12)`."""
    for name, raw in values.items():
        path = name.replace("__", ".")
        character = paths.put(character, path, read_value(paths.field_type_at(character, path), raw, path))
    return character


def make(game, /, **values):
    return edited(game.character(id="test", name="Essai"), **values)


def refuse_dead(action, characters, played):
    """As the runner does, before any game's rule is asked."""
    for character in () if action.allows_dead else characters:
        refuse_the_dead(Participant("", character), played)


def do(game, character, action_id, /, dice=(), anyway=False, **params):
    """The changed character and the report. Exactly these dice must be used."""
    played = context(dice, anyway)
    action = engine.action_named(game, action_id)
    refuse_dead(action, [character], played)
    result = engine.perform(action, character, params, played)
    played.dice.finish()
    return result


def do_together(game, characters, action_id, /, shared=None, dice=(), anyway=False, **params):
    """The changed cast and the report of a group action."""
    action = next(action for action in game.group_actions if action.id == action_id)
    played = context(dice, anyway)
    participants = Participants(tuple(characters), game.shared() if shared is None else shared)
    refuse_dead(action, characters, played)
    result = action.run(participants, engine.read_params(action.params, params), played)
    played.dice.finish()
    return result


def odds(game, character, action_id, /, **params):
    action = engine.action_named(game, action_id)
    roll = engine.dry_run(lambda played: engine.perform(action, character, params, played)).roll
    return odds_of(roll) if isinstance(roll, Expression) else roll.odds()


def derived(game, character, path):
    return game.derive(character)[path].value


def states(game, character):
    return [state.id for state in engine.states_of(game, character)]


def warnings(game, character):
    return [notice.id for notice in engine.warnings_of(game, character)]


RUNNER = ActionRunner("2026-03-14", "21:04", lambda: f"t{next(_serial)}", translate)


def run(loaded, action_id, /, *on, target="", dice=(), **params):
    """The party after that request, which is read as the command line reads it."""
    request = request_for(
        loaded, action_id, on, [target] if target and isinstance(target, str) else target, params
    )._replace(params=params)
    return RUNNER.run(loaded, request, TypedDice(dice)).loaded


def foe_of(game, name):
    return foes.copy_of(game.foe.make(game.foe.params()).replace(name=name))


class FirstDice:
    """It gives these faces, then the lowest or the highest for whatever follows the first roll."""

    def __init__(self, faces, *, then_highest=False):
        self.left, self._then_highest = list(faces), then_highest

    def faces(self, dice):
        lowest, highest = (-1, 1) if dice.fate else (1, dice.faces)
        later = highest if self._then_highest else lowest
        return tuple(self.left.pop(0) if self.left else later for _die in range(dice.number))
