"""Worked cases of Blades in the Dark."""

import pytest

from rules._registry import load_game
from tests.playing import do, make


@pytest.fixture
def game():
    return load_game("blades")


@pytest.mark.parametrize(("dice", "stress"), [([2, 4], 5), ([6, 1], 3), ([6, 6], 2)])
def test_resisting_costs_six_less_the_best_die_and_a_critical_clears_one(game, dice, stress):
    scoundrel = make(game, ratings__finesse=2, ratings__prowl=1, stress=3)
    assert do(game, scoundrel, "resist", dice, attribute="prowess")[0].stress == stress


def test_with_no_die_the_worse_of_two_counts_and_never_as_a_critical(game):
    assert do(game, make(game), "resist", [6, 2], attribute="insight")[0].stress == 4
    assert do(game, make(game, stress=3), "resist", [6, 6], attribute="insight")[0].stress == 3


def test_pushing_gives_a_die_for_two_stress_and_a_desperate_roll_marks_xp(game):
    scoundrel = make(game, ratings__prowl=1)
    after = do(game, scoundrel, "action_roll", [1, 5], rating="prowl", push=True, position="desperate")[0]
    assert (after.stress, after.prowess_xp, after.insight_xp) == (2, 1, 0)


def test_harm_moves_up_when_its_row_is_full(game):
    scoundrel = make(game)
    for wound in ("Bruised", "Dazed", "Winded"):
        scoundrel = do(game, scoundrel, "damage", amount=1, wound=wound)[0]
    assert (scoundrel.lesser_1, scoundrel.lesser_2, scoundrel.moderate_1) == ("Bruised", "Dazed", "Winded")


def test_the_last_stress_box_gives_a_trauma_and_clears_the_track(game):
    assert do(game, make(game, stress=7), "take_stress", amount=1)[0].trauma == 0
    after = do(game, make(game, stress=7), "take_stress", amount=2)[0]
    assert (after.stress, after.trauma) == (0, 1)
