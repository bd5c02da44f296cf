"""Le QG de Terry: Agilité, talents that a player writes in, and how a file holds them."""

import pytest

from rules.games.terry._game import GAME
from tests.playing import derived, edited, make, warnings
from tests.rules.games.test_terry import hero, report, todo


@pytest.mark.parametrize("talents", [["agilite"], ["Agilité"], ["agilite", "acrobate"]])
def test_agilite_gives_four_dodges_as_acrobate_does(talents):
    assert derived(GAME, hero(talents=talents), "reactions_left.dodge") == 4
    assert derived(GAME, hero(talents=talents, armour__weight="heavy"), "reactions_left.dodge") == 0


def test_a_written_talent_counts_at_creation():
    cook = make(GAME, concept="Coq", talents=["Cuisinière", " PALADIN ", "", "paladin"])
    assert cook.talents == ("Cuisinière", "paladin")
    assert warnings(GAME, cook) == todo(cook) == []
    assert warnings(GAME, edited(cook, talents=["paladin", "agilite", "Forge"])) == ["too_many_talents"]


@pytest.mark.parametrize(("talent", "approach"), [("Séductrice", "charme"), ("Corruptrice", "corruption")])
def test_the_texts_other_spellings_are_the_same_talent(talent, approach):
    assert report(hero(talents=[talent]), "social", approach=approach, dice=[1]).facts["total"] == 101
