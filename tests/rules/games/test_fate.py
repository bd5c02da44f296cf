"""Worked cases of Fate Condensed."""

import pytest

from rules._model.errors import Refused
from rules._registry import load_game
from tests.playing import do, make, states


@pytest.fixture
def game():
    return load_game("fate")


def invoked(game, hero, *, reroll=(), dice=(0, 0, -1, 0)):
    """Roll Will against 2, take the offer to invoke, and give the roll that comes of it."""
    hero, report = do(game, hero, "test", dice, skill="will", difficulty=2)
    offer = report.follow_ups[-1 if reroll else -2]
    return do(game, hero, offer.action, reroll, **offer.params)


def test_invoking_after_the_roll_adds_two_for_a_fate_point(game):
    after, report = invoked(game, make(game, skills__will=2))
    assert (after.fate_points, report.facts["total"], report.outcome) == (2, 3, "succeed")


def test_invoking_can_roll_again_instead(game):
    after, report = invoked(game, make(game, skills__will=2), reroll=(1, 1, 1, 0))
    assert (after.fate_points, after.boosts, report.outcome) == (2, 1, "style")


def test_invoking_needs_a_fate_point(game):
    with pytest.raises(Refused):
        invoked(game, make(game, fate_points=0))


def test_a_named_consequence_absorbs_and_outlasts_the_scene(game):
    hurt = do(game, make(game), "damage", amount=5, with_moderate=True, named="Broken rib")[0]
    assert (hurt.physical_stress, hurt.moderate_name, hurt.taken_out) == (1, "Broken rib", 0)
    later = do(game, hurt, "end_scene")[0]
    assert (later.physical_stress, states(game, later)) == (0, ["hurt"])


def test_what_cannot_be_absorbed_takes_one_out(game):
    assert [do(game, make(game), "damage", amount=each)[0].taken_out for each in (3, 4)] == [0, 1]
