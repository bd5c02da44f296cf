"""The odds of every roll of Quêtes Arthuriennes, against the action played on every combination of dice."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules._core import engine
from rules._core.actions import Participants
from rules.games.arthur._game import GAME
from tests.playing import do, do_together, edited, make, odds

KNIGHT = make(
    GAME,
    gifts__combat__level=4,
    gifts__esprit__level=3,
    virtues__bravoure=4,
    renown=3,
    specialities=["Épée", "Miracles"],
    deeds=[{"name": "Le dragon", "level": 5}],
    assets=[{"name": "Lame", "level": 4, "virtue": "bravoure"}],
)
WORN = edited(
    KNIGHT, gifts__combat__spent=2, gifts__statut__spent=2, virtues__bravoure=1, options__above_level="cap"
)
each_hero = pytest.mark.parametrize("hero", [KNIGHT, WORN], ids=["knight", "worn"])


def played(dice, outcome_of):
    counts = Counter(map(outcome_of, product(range(1, 7), repeat=dice)))
    return {outcome: Fraction(count, 6**dice) for outcome, count in counts.items()}


def possible(chances):
    return {outcome: chance for outcome, chance in chances.items() if chance}


def group_odds(heroes, action_id, **raw):
    action = next(action for action in GAME.group_actions if action.id == action_id)
    params = engine.read_params(action.params, raw)
    return engine.dry_run(
        lambda context: action.run(Participants(heroes, GAME.shared()), params, context)
    ).roll.odds()


@each_hero
@pytest.mark.parametrize(
    ("action", "dice", "params"),
    [
        ("test", 2, {"gift": "combat", "speciality": "Épée", "assets": ["Lame"], "difficulty": 3}),
        ("test", 3, {"gift": "arts", "virtue": "bravoure", "oath": True, "risk": True, "difficulty": 4}),
        ("persevere", 2, {"gift": "esprit", "bonus": [3], "successes": 2, "difficulty": 5}),
        ("cast", 2, {"magic": "miracles", "virtue": "bravoure", "difficulty": 3}),
        ("craft", 2, {"quality": 3, "speciality": "Épée", "work": "Dague", "risk": True}),
        ("oppose", 2, {"gift": "combat", "assets": ["Lame"], "against": 2}),
        ("resist", 2, {"hazard": "drowning"}),
        ("resist", 3, {"level": 5, "gift": "esprit", "risk": True}),
    ],
)
def test_an_action(hero, action, dice, params):
    found = played(dice, lambda faces: do(GAME, hero, action, dice=faces, **params)[1].outcome)
    assert len(found) > 1
    assert possible(odds(GAME, hero, action, **params)) == found


@pytest.mark.parametrize(("hero", "dice", "params"), [(KNIGHT, 3, {"deed": "Le dragon"}), (WORN, 1, {})])
def test_recognition(hero, dice, params):
    found = played(dice, lambda faces: do(GAME, hero, "recognition", dice=faces, **params)[1].outcome)
    assert possible(odds(GAME, hero, "recognition", **params)) == found


@pytest.mark.parametrize("pair", [(KNIGHT, WORN), (WORN, KNIGHT)])
@pytest.mark.parametrize("pool", [{"assets": ["Lame"]}, {"target_gift": "esprit", "target_risk": True}])
def test_an_opposition(pair, pool):
    params = {"gift": "combat", **pool}
    found = played(3, lambda faces: do_together(GAME, pair, "opposition", dice=faces, **params)[1].outcome)
    assert possible(group_odds(pair, "opposition", **params)) == found


@each_hero
def test_a_group_hazard(hero):
    """Its report has no outcome, so the odds of losing are checked against the levels really lost."""
    params = {"hazard": "burning", "virtue": "bravoure"}

    def is_hurt(faces):
        (after,) = do_together(GAME, [hero], "hazard", dice=faces, **params)[0].characters
        return after.gifts.prouesse.spent > 0

    assert group_odds((hero,), "hazard", **params)["loss"] == played(3, is_hurt)[True]
