"""All that a table stored with 4c77181 opens whole, from its files to its settings."""

import json
import shutil
from pathlib import Path

import pytest

from desktop._settings import Settings
from desktop._storage.file_format import load
from desktop._storage.history import History
from desktop._storage.trash import bin_contents, restore_from_bin
from tests.desktop.test_format import assert_opens_whole
from tests.using import on_disk

RELEASED = Path(__file__).parents[1] / "fixtures" / "4c77181"


@pytest.fixture
def library(home):
    shutil.copytree(RELEASED, home)
    Settings().update(language="en")
    return home / "library"


@pytest.mark.parametrize("name", sorted(each.name for each in (RELEASED / "library").glob("*.json")))
def test_a_file_and_its_history_open_whole(library, name):
    stored = load(library / name)
    assert_opens_whole(library / name, stored)
    versions = [each.load() for each in History(stored.value.id).versions()]
    assert len(versions) > 1 and versions[0].value == stored.value


def test_modifiers_still_count(library, cli):
    assert "Lanterne-tempête" in cli("explain", library / "Terry.json", "derived.defence.magical")
    assert "Bénédiction" in cli("explain", library / "Terry.json", "derived.defence.physical")


def test_a_party_keeps_its_records_and_its_evenings(library, cli):
    records = json.loads(cli("log", library / "Groupe.json", "--json"))["records"]
    assert {each["evening"] for each in records} == {"2026-12-12", "2026-12-19"}
    assert "2D6 = 7" in next(each["text"] for each in records if each["action"] == "roll")
    assert cli("get", library / "Groupe.json", "evenings.0.title") == '"Le phare"\n'
    cli("do", library / "Groupe.json", "next_turn")


def test_a_users_game_keeps_the_meaning_of_every_name(library, cli):
    maud = library / "Maud.json"
    assert [each["action"] for each in json.loads(cli("log", maud, "--json"))["records"]] == [
        "buy",
        "sell",
        "test",
    ]
    for action in (["buy", "amount=2"], ["sell"], ["add_companion"], ["tick"], ["reveal"]):
        cli("do", maud, *action)
    paths = [
        "purse",
        "price",
        "pending",
        "lore",
        "forms",
        "withheld",
        "companions.0.loyalty",
        "derived.tests",
    ]
    assert cli("get", maud, *paths).split() == ["20", "8", "1", "0", "1", "false", "3", "3"]
    cli("do", library / "Groupe.json", "settle", "--on", "Maud")
    assert on_disk(maud)["pending"] == 0


def test_the_catalogue_the_bin_and_the_settings_are_kept(library, cli):
    entries = json.loads(cli("catalogue", "terry", "inventory", "--json"))["lists"]["inventory"]
    assert [(each["name"], each["quantity"]) for each in entries if each["origin"] == "user"] == [
        ("Corde de soie", 1),
        ("Torche", 3),
    ]
    (binned,) = bin_contents()
    assert (
        load(restore_from_bin(binned._replace(origin=library / "Back.json"), library)).value.name == "Oubliée"
    )
    assert (Settings()["theme"], Settings()["text_size"]) == ("dark", 110)


def test_a_filled_form_merges_and_one_that_was_merged_changes_nothing(library, cli):
    terry, verne, sent = library / "Terry.json", library / "Verne.json", library.parent / "sent"
    before = on_disk(terry)
    cli("import", sent / "form-filled.pdf", "--into", terry)
    after = on_disk(terry)
    assert (after["pv"]["current"], after["inventory"][-1]["name"]) == (31, "Longue-vue")
    assert (after["ajd"], after["notes"]) == (before["ajd"] + 15, before["notes"])
    cli("do", verne, "remove_state", "name=Trempé")
    cli("import", sent / "form-merged.pdf", "--into", verne)
    assert on_disk(verne)["temporary_states"] == []


def test_a_copy_made_from_a_pdf_without_notes_comes_back_without_erasing_them(
    library, cli, elsewhere, tmp_path
):
    ami = library / "AMI.json"
    cli("set", ami, "notes=Written since")
    with elsewhere():
        cli("import", library.parent / "sent/without-notes.pdf", "-o", copy := tmp_path / "gm.json")
        cli("set", copy, "xp.science=9")
    cli("import", copy, "--into", ami)
    assert (on_disk(ami)["xp"]["science"], on_disk(ami)["notes"]) == (9, "Written since")
