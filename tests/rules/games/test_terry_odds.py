"""Le QG de Terry: the odds shown before a roll, against the action played on every roll."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules._core import engine
from rules._core.actions import Participants
from rules._core.context import MoreDice
from tests.playing import do, do_together, odds
from tests.rules.games.test_terry import GAME, GUN, hero

D100, TWO_D100 = [100], [100, 100]
CHARMER = hero(talents=["seducteur", "negociant", "pisteur"], stats__social=35)


def played_odds(play, sizes, faces=()):
    """Plays every combination of dice of these sizes, and of any dice that the action then asks for."""
    found, rolls = Counter(), list(product(*(range(1, size + 1) for size in sizes)))
    for roll in rolls:
        try:
            results = {play([*faces, *roll]): 1}
        except MoreDice as more:
            results = played_odds(play, [more.dice.faces] * more.dice.number, (*faces, *roll))
        found.update(results)
    return {result: Fraction(share, len(rolls)) for result, share in found.items()}


def possible(chances):
    return {result: chance for result, chance in chances.items() if chance}


@pytest.mark.parametrize(
    ("character", "action", "params", "sizes"),
    [
        (hero(), "test", {"stat": "mental", "modifier": -7}, D100),
        (hero(stats__physique=120), "test", {}, D100),
        (hero(), "attack", {"kind": "unarmed", "modifier": 9}, D100),
        (hero(stats__physique=3), "attack", {"kind": "melee"}, D100),
        (
            hero("confusion", turn__skill_used=True, options__critical_max=12, weapons=[GUN]),
            "attack",
            {},
            D100,
        ),
        (hero("aveuglement"), "attack", {}, []),
        (hero(), "damage", {"amount": 9, "reaction": "parry", "attack_roll": 43}, D100),
        (hero(), "damage", {"amount": 9, "reaction": "dodge", "attack_roll": 43}, D100),
        (hero(), "damage", {"amount": 9, "reaction": "dodge", "attack_roll": 1}, D100),
        (hero(dodge=30, options__dodge_against="dodge"), "damage", {"amount": 9, "reaction": "dodge"}, D100),
        (hero(talents=["paladin"], stats__physique=64), "damage", {"amount": 9, "reaction": "absorb"}, D100),
        (hero(pv__current=0), "survival_test", {}, D100),
        (hero(pv__current=0, falls=7), "survival_test", {}, D100),
        (hero("brulure"), "put_out", {"modifier": 5}, D100),
        (hero("retention"), "break_free", {"holder_physique": 70}, TWO_D100),
        (CHARMER, "social", {"against": 130}, D100),
        (CHARMER, "social", {"approach": "negociation", "against": 60}, D100),
        (hero(daeva=True, divine_rank=2, secret=5), "intervention", {}, D100),
        (hero(daeva=True), "intervention", {}, D100),
    ],
)
def test_an_actions_odds(character, action, params, sizes):
    def play(dice):
        return do(GAME, character, action, dice=dice, **params)[1].outcome

    assert possible(odds(GAME, character, action, **params)) == played_odds(play, sizes)


@pytest.mark.parametrize(("action", "size"), [("enquete", 100), ("social", 100), ("initiative", 20)])
def test_the_odds_of_a_total(action, size):
    def play(dice):
        return do(GAME, CHARMER, action, dice=dice)[1].facts["total"]

    assert possible(odds(GAME, CHARMER, action)) == played_odds(play, [size])


@pytest.mark.parametrize(
    ("pair", "action_id", "params", "sizes"),
    [
        ((hero(weapons=[GUN]), hero()), "attack", {"modifier": -20}, D100),
        ((hero(stats__physique=7), hero()), "attack", {"reaction": "dodge"}, D100),
        ((CHARMER, hero()), "social", {}, TWO_D100),
        ((hero("retention"), hero(stats__physique=20)), "break_free", {}, TWO_D100),
    ],
)
def test_a_group_actions_odds(pair, action_id, params, sizes):
    def play(dice):
        return do_together(GAME, pair, action_id, dice=dice, **params)[1].outcome

    action = next(action for action in GAME.group_actions if action.id == action_id)
    read = engine.read_params(action.params, params)
    first = engine.dry_run(lambda context: action.run(Participants(pair, GAME.shared()), read, context))
    assert possible(first.roll.odds()) == played_odds(play, sizes)
