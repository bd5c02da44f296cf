"""The odds shown for each action are those of the action played on every combination of dice."""

from collections import Counter
from fractions import Fraction
from functools import partial
from itertools import product

import pytest

from rules._core import engine
from rules._core.actions import Participants
from rules.games.verne._dice import CheckModifiers
from rules.games.verne._game import GAME
from tests.playing import do, do_together, odds
from tests.rules.games.test_verne import LIT, naturalist

# Flat damage, so that the test's dice are the only ones.
GEAR = {"weapons": [{"name": "Sabre", "bonus": 1, "damage": "2"}], "talents": [{"name": "Flair", "bonus": 2}]}
SHEETS = {
    "roped": {"blind_rounds": 2, "roped": True, "lamp": LIT, "loupe": True},
    "hampered": {"blind_rounds": 2, "in_darkness": True, "options__partial_margin": 3},
}
MODIFIERS = [{"bonus": -1}, {"advantage": True, "talent": "Flair"}]
ACTIONS = [
    ("test", {"trait": "mental", "difficulty": 9, "close": True}),
    ("test", {"trait": "physique", "difficulty": 16, "parry": True}),
    ("test", {"trait": "social", "difficulty": 4, "disadvantage": True}),
    ("find_water", {}),
    ("judge_water", {}),
    ("improvise_light", {}),
    ("find_bearings", {}),
    ("flee", {"creature": "mastodon"}),
    ("flee", {"creature": "plesiosaur"}),
    ("attack", {"defence": 10}),
]
GROUP_ACTIONS = [
    ("attack", {}, {}),
    ("attack", {"unarmed": True}, {"lamp": LIT}),
    ("treat", {"amount": 2, "difficulty": 11}, {"health__current": 4}),
]


def first_check(run):
    return engine.dry_run(run).roll


def played_odds(play, check):
    """`play` fails unless it uses exactly the dice that the check announces."""
    faces = [range(1, dice.faces + 1) for dice in check.pool for _die in range(dice.number)]
    ways = Counter(play(dice=dice)[1].outcome for dice in product(*faces))
    return {outcome: Fraction(count, ways.total()) for outcome, count in ways.items()}


def possible(chances):
    return {outcome: chance for outcome, chance in chances.items() if chance}


@pytest.mark.parametrize("sheet", SHEETS)
@pytest.mark.parametrize("modifiers", MODIFIERS)
@pytest.mark.parametrize(("action_id", "params"), ACTIONS)
def test_an_action(action_id, params, modifiers, sheet):
    character, params = naturalist(**GEAR, **SHEETS[sheet]), params | modifiers
    check = first_check(partial(engine.perform, engine.action_named(GAME, action_id), character, params))
    played = played_odds(partial(do, GAME, character, action_id, **params), check)
    assert possible(odds(GAME, character, action_id, **params)) == played


@pytest.mark.parametrize("sheet", SHEETS)
@pytest.mark.parametrize("modifiers", MODIFIERS)
@pytest.mark.parametrize(("action_id", "params", "target"), GROUP_ACTIONS)
def test_a_group_action(action_id, params, target, modifiers, sheet):
    pair, params = (naturalist(**GEAR, **SHEETS[sheet]), naturalist(**target)), params | modifiers
    action = next(each for each in GAME.group_actions if each.id == action_id)
    check = first_check(partial(action.run, Participants(pair, GAME.shared()), action.params(**params)))
    assert possible(check.odds()) == played_odds(partial(do_together, GAME, pair, action_id, **params), check)


@pytest.mark.parametrize(("actions", "cases"), [(GAME.actions, ACTIONS), (GAME.group_actions, GROUP_ACTIONS)])
def test_every_action_that_rolls_a_check_has_a_case(actions, cases):
    rolling = {action.id for action in actions if issubclass(action.params, CheckModifiers)}
    assert rolling == {case[0] for case in cases}
