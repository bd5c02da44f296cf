"""The odds shown for each roll, against the action played on every combination of dice."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.games.simulacres._game import GAME
from tests.playing import do, odds, states
from tests.rules.games.test_simulacres import FOLIES, after, hurt, sturdy

MODIFIERS = [-7, -2, 0, 1, 6]


def played_odds(character, action, succeeded, *, dice=2, faces=6, **params):
    """`succeeded` reads what the action really did, so that a report cannot vouch for itself."""
    outcomes = Counter()
    for typed in product(range(1, faces + 1), repeat=dice):
        changed, report = do(GAME, character, action, dice=typed, **params)
        assert (report.outcome.tone == "good") == succeeded(changed, report), typed
        outcomes[report.outcome] += Fraction(1, faces**dice)
    return dict(outcomes)


def shown_odds(character, action, **params):
    return {outcome: chance for outcome, chance in odds(GAME, character, action, **params).items() if chance}


@pytest.mark.parametrize("zero", [False, True])
@pytest.mark.parametrize("modifier", MODIFIERS)
@pytest.mark.parametrize(
    ("wounds", "params"),
    [
        (0, {"component": "coeur", "means": "action"}),
        (2, {"component": "corps", "means": "desir"}),
        (3, {"component": "corps", "means": "resistance", "passive": True}),
    ],
)
def test_an_ordinary_test(wounds, params, modifier, zero):
    character = sturdy(means__action=-1, options__zero_succeeds=zero)
    character = hurt(character, pv=wounds) if wounds else character

    def succeeded(_changed, report):
        return report.facts["margin"] > 0 or (zero and report.facts["margin"] == 0)

    params = {**params, "modifier": modifier}
    assert shown_odds(character, "test", **params) == played_odds(character, "test", succeeded, **params)


@pytest.mark.parametrize(("score", "zero"), [(-1, False), (2, False), (0, True)])
@pytest.mark.parametrize("modifier", MODIFIERS)
@pytest.mark.parametrize(
    ("action", "track", "on_failure"), [("survival_test", "pv", "dead"), ("wake_test", "ps", "unconscious")]
)
def test_a_states_test(action, track, on_failure, modifier, score, zero):
    character = sturdy(means__resistance=score, means__desir=-score, options__zero_succeeds=zero)
    character = after(hurt(character, **{track: 3}), "end_turn")

    def succeeded(changed, _report):
        return on_failure not in states(GAME, changed)

    played = played_odds(character, action, succeeded, modifier=modifier)
    assert shown_odds(character, action, modifier=modifier) == played


@pytest.mark.parametrize(("dice", "faces"), [(1, 4), (1, 6), (1, 20), (2, 6), (3, 4)])
@pytest.mark.parametrize(
    "folies", [FOLIES, [{"lowest": 3, "highest": 4}, {"lowest": 2, "highest": 9, "cures": True}]]
)
def test_a_madness_roll(folies, dice, faces):
    character = hurt(sturdy(folies=folies, folie_dice=dice, folie_faces=faces), ep=3)

    def cured(changed, _report):
        return "mad" not in states(GAME, changed)

    played = played_odds(character, "madness_roll", cured, dice=dice, faces=faces)
    assert shown_odds(character, "madness_roll") == played
