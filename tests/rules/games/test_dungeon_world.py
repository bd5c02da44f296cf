"""Worked cases of Dungeon World, on the example: a fighter with armour 2 and 19 HP of 25."""

import pytest

from desktop._storage.examples import example_character
from rules._model.errors import Refused
from rules._registry import load_game
from tests.playing import derived, do, edited


@pytest.fixture
def game():
    return load_game("dungeon_world")


@pytest.fixture
def fighter():
    return example_character("dungeon_world").value


@pytest.mark.parametrize(("dice", "gained"), [([2, 2], 1), ([2, 3], 0)])
def test_only_a_miss_marks_xp(game, fighter, dice, gained):
    assert do(game, fighter, "defy_danger", dice, stat="strength")[0].xp == fighter.xp + gained


def test_a_bonus_forward_counts_once(game, fighter):
    after, report = do(game, edited(fighter, forward=1), "defy_danger", [2, 2], stat="strength")
    assert (report.facts["total"], after.forward) == (7, 0)


def test_a_debility_takes_one_from_its_modifier(game, fighter):
    weak = edited(fighter, debilities__weak=True)
    assert (derived(game, fighter, "str"), derived(game, weak, "str")) == (2, 1)


def test_armour_is_taken_off_damage_and_camp_heals_half(game, fighter):
    hurt = do(game, fighter, "damage", amount=12)[0]
    rested = do(game, hurt, "camp")[0]
    assert (hurt.hp.lost, rested.hp.lost, rested.rations) == (16, 3, fighter.rations - 1)


def test_a_level_costs_the_level_and_seven(game, fighter):
    with pytest.raises(Refused):
        do(game, edited(fighter, xp=7), "level_up", stat="constitution")
    after = do(game, edited(fighter, xp=9), "level_up", stat="constitution")[0]
    assert (after.level, after.xp, derived(game, after, "hp_max")) == (2, 1, 26)
