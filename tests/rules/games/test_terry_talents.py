"""Le QG de Terry: Agilité, talents that a player writes in, and how a file holds them."""

import json
from pathlib import Path

import pytest

from desktop._storage.file_format import FileContent, decode, encode
from rules._model.errors import Invalid
from rules._model.parsing import read
from rules._party.party import Foe, Party
from rules.games.terry._game import GAME
from tests.playing import derived, edited, make, warnings
from tests.rules.games.test_terry import hero, report, todo


@pytest.mark.parametrize("talents", [["agilite"], ["Agilité"], ["agilite", "acrobate"]])
def test_agilite_gives_four_dodges_as_acrobate_does(talents):
    assert derived(GAME, hero(talents=talents), "reactions_left.dodge") == 4
    assert derived(GAME, hero(talents=talents, armour__weight="heavy"), "reactions_left.dodge") == 0


def test_a_written_talent_counts_at_creation():
    cook = make(GAME, concept="Coq", talents=["Cuisinière", " PALADIN ", "", "paladin"])
    assert cook.talents == ("paladin", "Cuisinière")
    assert warnings(GAME, cook) == todo(cook) == []
    assert warnings(GAME, edited(cook, talents=["paladin", "agilite", "Forge"])) == ["too_many_talents"]


@pytest.mark.parametrize(("talent", "approach"), [("Séductrice", "charme"), ("Corruptrice", "corruption")])
def test_the_texts_other_spellings_are_the_same_talent(talent, approach):
    assert report(hero(talents=[talent]), "social", approach=approach, dice=[1]).facts["total"] == 101


def test_a_file_keeps_newer_talents_out_of_the_list_that_the_first_release_checks():
    character = hero(talents=["agilite", "erudit", "Forge"])
    party = Party(id="p", foes=[Foe(id="f", game="terry", character=character)])
    alone, among = encode(FileContent(character)), encode(FileContent(party))
    for stored in (json.loads(alone)["character"], json.loads(among)["party"]["foes"][0]["character"]):
        assert (stored["talents"], stored["other_talents"]) == (["erudit"], ["agilite", "Forge"])
    assert decode(alone, Path("x")).value == character
    assert decode(among, Path("x")).value == party
    assert b"other_talents" not in encode(FileContent(edited(character, talents=["erudit"])))


def test_a_file_written_by_hand_may_use_either_key():
    character = read(GAME.character, {"level": 2, "talents": ["Forge"], "other_talents": ["barbare"]})
    assert (character.talents, warnings(GAME, character)) == (("barbare", "Forge"), [])
    for wrong in ("Forge", [{}], None):
        with pytest.raises(Invalid, match="other_talents"):
            read(GAME.character, {"other_talents": wrong})
