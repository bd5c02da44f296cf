"""Correcting a record past the edits made by hand since, and past the records that no longer apply."""

import json

import pytest

from tests.using import click, on_disk, settle, wait_until_saved

FULL = ("pv.max=40", "pv.current=40")


def records(cli, file):
    return json.loads(cli("log", file, "--json"))["records"]


@pytest.mark.parametrize("in_a_party", [True, False])
def test_edits_stay_and_each_blow_keeps_the_armour_of_its_time(party_of, cli, in_a_party):
    party, (ana,) = party_of("terry", ["Ana"], *FULL)
    file, on = (party, ["--on", "Ana"]) if in_a_party else (ana, [])
    cli("do", file, "damage", "amount=10", *on)
    cli("set", ana, "ajd=50", "armour.physical=4", 'inventory=[{"name": "Rope", "notes": "Frayed"}]')
    cli("do", file, "damage", "amount=10", *on)
    cli("set", ana, "armour.physical=9", "name=Anna", "notes=Written since")
    before, (first, second) = on_disk(ana), (each["id"] for each in records(cli, file))
    assert before["pv"]["current"] == 40 - 10 - 6
    cli("correct", file, first, "amount=5")
    assert on_disk(ana) == before | {"pv": before["pv"] | {"current": 40 - 5 - 6}}
    cli("correct", file, second, "amount=20")
    cli("correct", file, first, "--remove")
    assert on_disk(ana) == before | {"pv": before["pv"] | {"current": 40 - 16}}


def test_a_foe_and_the_purse_edited_since_keep_their_edits(party_of, cli):
    party, _files = party_of("terry", ["Ana"], *FULL)
    cli("do", party, "add_foe", "game=terry", "name=Rat", "pv=30")
    cli("do", party, "damage", "amount=10", "--on", "Rat")
    cli("set", party, "foes.0.character.armour.physical=8", 'counters=[{"name": "Rations", "value": 4}]')
    cli("do", party, "share", "counter=Rations")
    cli("correct", party, records(cli, party)[1]["id"], "amount=20")
    rat = on_disk(party)["foes"][0]["character"]
    assert (rat["pv"]["current"], rat["armour"]["physical"], on_disk(party)["counters"][0]["value"]) == (
        10,
        8,
        0,
    )


def test_who_joined_later_has_no_share_in_a_corrected_award(party_of, cli, tmp_path):
    party, (ana,) = party_of("dungeon_world", ["Ana"])
    cli("do", party, "award_grid", "points=2")
    cli("new", "dungeon_world", bor := tmp_path / "bor.json")
    cli("do", party, "add_member", f"file={bor}")
    cli("correct", party, records(cli, party)[0]["id"], "points=3")
    assert (on_disk(ana)["xp"], on_disk(bor)["xp"]) == (3, 0)


@pytest.fixture
def death(party_of, cli):
    party, (ana,) = party_of("terry", ["Ana"], *FULL)
    cli("do", party, "damage", "amount=99", "--on", "Ana")
    cli("do", party, "survival_test", "--on", "Ana", "--dice", "90")
    assert on_disk(ana)["dead"]
    return party, ana


def test_a_record_that_no_longer_applies_is_dropped_only_when_asked(death, cli):
    party, ana = death
    blow = records(cli, party)[0]["id"]
    assert "Survival test" in cli("correct", party, blow, "amount=19", status=1) and on_disk(ana)["dead"]
    assert "Removed" in cli("correct", party, blow, "amount=19", "--drop")
    assert (on_disk(ana)["pv"]["current"], on_disk(ana)["dead"], len(records(cli, party))) == (21, False, 1)


def test_the_window_names_it_in_the_same_preview(death, launch, qtbot):
    party, ana = death
    window = launch(party)
    controller = window.view.controller
    window.dice.correct(controller, controller.party.records[0], False)
    window.dice.correction.form.set("amount", 19)
    window.dice.correction.refresh()
    settle()
    assert "Survival test" in window.dice.correction.dropped.text()
    click(window.dice.correction.go)
    wait_until_saved(qtbot, window)
    assert (on_disk(ana)["pv"]["current"], on_disk(ana)["dead"]) == (21, False)


def test_the_preview_tells_a_foes_changes_under_its_name(party_of, cli, launch):
    party, _files = party_of("terry", ["Ana"], *FULL)
    cli("do", party, "add_foe", "game=terry", "name=Rat", "pv=30")
    cli("do", party, "damage", "amount=10", "--on", "Rat")
    window = launch(party)
    controller = window.view.controller
    window.dice.correct(controller, controller.party.records[-1], True)
    window.dice.correction.refresh()
    assert window.dice.correction.effects.text().splitlines()[1:] == ["Rat", "  PV › Current 20 → 30"]
