"""The odds shown before a roll, against the action played on every combination of dice."""

from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import factorial, prod

import pytest

from rules._core import engine
from rules._core.actions import Participants
from rules._core.context import ActionContext, RandomDice
from rules._dice.dice import Check
from rules.games.ami._game import GAME
from tests.playing import make, odds

NOVICE = make(GAME, wounds__lost=5)
FENCER = make(
    GAME,
    talents__se_battre=3,
    talents__progresser=1,
    talents__forcer=-2,
    talents__survie="1D6-3",
    specialities=["Sabre"],
    weapons=[{"name": "Sabre"}, {"name": "Fusil", "reach": "ranged"}],
    reserves__genie__left=1,
)
WEARY = make(GAME, fatigue__lost=30, morale__current=0, talents__medecine=2)
LONG_ACTION = GAME.shared(talent="forcer", goal=20)


def quick_bar(dice):
    """Each set of faces, with the number of orders in which it can fall."""
    for faces in combinations_with_replacement(range(1, 7), dice):
        yield faces, factorial(dice) // prod(map(factorial, Counter(faces).values()))


def played_out(run, pool, read=lambda report: report.outcome):
    """The share of each result over every throw of the pool. Any later die shows 3."""
    ways = Counter()
    for throw in product(*map(quick_bar, pool)):
        faces = iter([face for hand, _orders in throw for face in hand])
        context = ActionContext(RandomDice(lambda _low, _high, faces=faces: next(faces, 3)))
        ways[read(run(context)[1])] += prod(orders for _hand, orders in throw)
        assert [len(roll.faces) for roll in context.rolled[: len(pool)]] == list(pool)
    return {result: Fraction(count, 6 ** sum(pool)) for result, count in ways.items()}


def possible(chances):
    return {result: chance for result, chance in chances.items() if chance}


def alone(character, action_id, params):
    return lambda context: engine.perform(engine.action_named(GAME, action_id), character, params, context)


def together(characters, action_id, params):
    action = next(action for action in GAME.group_actions if action.id == action_id)
    participants, given = (
        Participants(tuple(characters), LONG_ACTION),
        engine.read_params(action.params, params),
    )
    return lambda context: action.run(participants, given, context)


@pytest.mark.parametrize(
    ("character", "action", "params", "dice"),
    [
        (NOVICE, "test", {"talent": "survie"}, 3),
        (FENCER, "test", {"talent": "survie", "reserve": "genie", "difficulty": -4}, 5),
        (FENCER, "test", {"talent": "survie", "assured": 1}, 3),
        (WEARY, "test", {"talent": "medecine", "assured": 2}, 1),
        (FENCER, "attack", {"ajuster": True}, 3),
        (FENCER, "attack", {"weapon": "Fusil", "cover": "au_sol", "reserve": "genie"}, 4),
        (FENCER, "defend", {"against": 14}, 3),
        (WEARY, "defend", {"against": 8, "reaction": "esquiver"}, 3),
        (FENCER, "fall", {"metres": 2}, 3),
        (WEARY, "fall", {"metres": 1, "difficulty": 2}, 3),
    ],
)
def test_odds_of_one_character(character, action, params, dice):
    played = played_out(alone(character, action, params), [dice])
    assert possible(odds(GAME, character, action, **params)) == played


@pytest.mark.parametrize(
    ("character", "action", "params", "dice"),
    [
        (FENCER, "jump", {"difficulty": -2, "assured": 1}, 2),
        (WEARY, "jump", {}, 3),
        (FENCER, "initiative", {"reserve": "genie"}, 4),
        (WEARY, "initiative", {"surprised": True}, 3),
    ],
)
def test_odds_of_a_total(character, action, params, dice):
    played = played_out(alone(character, action, params), [dice], lambda report: report.facts["total"])
    assert odds(GAME, character, action, **params) == played


@pytest.mark.parametrize(
    ("characters", "action", "params", "pool"),
    [
        ((FENCER, NOVICE), "strike", {}, [3]),
        ((FENCER, NOVICE), "strike", {"reaction": "parer"}, [3, 3]),
        ((WEARY, FENCER), "strike", {"reaction": "esquiver"}, [3, 3]),
        ((WEARY, NOVICE), "treat", {}, [3]),
        ((FENCER, WEARY), "treat", {"assured": 2, "reserve": "genie"}, [2]),
        ((FENCER, NOVICE), "opposition", {"talent": "survie", "target_talent": "forcer"}, [4, 3]),
        ((FENCER, WEARY), "cooperation", {"talent": "progresser"}, [3, 3]),
        ((FENCER,), "long_action", {"reserve": "genie"}, [4]),
        ((NOVICE, FENCER), "long_action", {"difficulty": -1}, [3, 3]),
    ],
)
def test_odds_between_characters(characters, action, params, pool):
    run = together(characters, action, params)
    assert possible(engine.dry_run(run).roll.odds()) == played_out(run, pool)


@pytest.mark.parametrize(
    ("characters", "action", "params"),
    [
        ((make(GAME, talents__survie="6D6-20"),), "cooperation", {"talent": "survie"}),
        ((FENCER, FENCER), "opposition", {"talent": "survie", "reserve": "genie"}),
        ((FENCER, FENCER), "strike", {"reaction": "parer", "target_reserve": "genie"}),
        ((NOVICE, WEARY, FENCER), "cooperation", {"talent": "forcer"}),
    ],
)
def test_the_quick_odds_are_those_of_the_fold_that_rolls(characters, action, params):
    check = engine.dry_run(together(characters, action, params)).roll
    assert check.odds() == Check.odds(check)
