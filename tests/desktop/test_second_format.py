"""A class-and-level game from a file, in the window and among friends."""

import shutil
from pathlib import Path

import pytest

from rules._registry import compiled
from tests.desktop.board import click_row
from tests.games import installed
from tests.using import (
    button,
    click,
    dialog_of,
    editor,
    on_disk,
    retype,
    settle,
    type_in,
    wait_until_saved,
    words_in,
)
from ui._guide.choice_cards import ChoiceCard
from ui._widgets.number_entry import NumberEntry

GAMES = Path(__file__).parents[1] / "games"


@pytest.fixture
def mage(cli, tmp_path):
    cli("new", installed("cryptes"), file := tmp_path / "mage.json", "--example", "--name", "Ysolde")
    return file


@pytest.fixture
def party(cli, mage):
    cli("party", "new", file := mage.with_name("party.json"), mage)
    cli("do", file, "add_foe", "bestiary=rat", "name=Rat", "count=3")
    return file


def cards_in(guide):
    return [each for each in guide.findChildren(ChoiceCard) if each.isVisible()]


def test_a_new_level_leads_back_to_the_steps_until_nothing_is_left_to_choose(mage, cli, launch):
    cli("set", mage, "niveau=4")
    sheet = launch(mage).view
    pending = sheet.view_model.game.creation.pending
    assert pending(sheet.view_model.model) and "to choose" in cli("check", mage)
    click(
        next(
            each
            for each in sheet.header.chips.findChildren(type(sheet.open_notebook))
            if each.look == "primary"
        )
    )
    for _choice in range(6):
        if pending(sheet.view_model.model):
            step = sheet.guide.steps[sheet.guide.current]
            is_asked = step.pending(sheet.view_model.model)
            before = sheet.view_model.model
            for card in (
                [each for each in cards_in(sheet.guide) if not each.isChecked()][::-1] if is_asked else ()
            ):
                click(card)
                if (
                    len(step.pending(sheet.view_model.model)) < len(is_asked)
                    or sheet.view_model.model != before
                ):
                    break
            if not is_asked:
                click(sheet.guide.next)
    assert pending(sheet.view_model.model) == []
    click(sheet.guide.by_hand)
    assert sheet.guide is None and not sheet.view_model.model.creating


def test_a_fighter_sees_no_spell_slots(mage, launch):
    sheet = launch(mage).view
    assert "Circle 1" in words_in(sheet)
    sheet.view_model.set("classe", "guerrier")
    settle()
    assert "Circle 1" not in words_in(sheet) and sheet.view_model.model.sorts == ()
    sheet.view_model.set("classe", "mage")
    settle()
    assert "Circle 1" in words_in(sheet) and len(sheet.view_model.model.sorts) == 5


def test_an_area_spell_is_its_button_three_rows_and_the_dice(party, launch):
    window = launch(party)
    window.view.show_table()
    click_row(window, "Ysolde")
    click(button(window.view, "Gerbe de braises"))
    for name in ("Rat 1", "Rat 2", "Rat 3"):
        click_row(window, name)
    type_in("1 1 1 2 20 1\n")
    assert [each.character.pv.lost for each in window.file.value.foes] == [4, 2, 4]


def test_the_partys_sheet_opens_from_the_board_and_follows_a_members_action(party, cli, launch, qtbot):
    cli("do", party, "allumer", "--on", "Ysolde")
    window = launch(party)
    window.view.show_table()
    click(button(window.view, "La compagnie"))
    assert window.view.view_model.model.chandelles.lost == 1
    retype(editor(window.view, "vivres.lost").findChild(NumberEntry), "9")
    wait_until_saved(qtbot, window)
    assert on_disk(party)["games"][0]["shared"]["vivres"] == {"lost": 3}
    cli("pdf", party, "-o", party.with_suffix(".pdf"))


def test_a_party_updates_as_one(party, mage, cli, tmp_path):
    for name in ("cryptes.toml", "sorts.toml"):
        shutil.copy(GAMES / name, tmp_path)
    text = (game := tmp_path / "cryptes.toml").read_text("utf-8").replace("Passe devant", "Marche devant")
    game.write_text(text, "utf-8")
    cli("game", "add", game)
    cli("game", "update", mage)
    cli("do", party, "attaque", "arme=baton", "--on", "Ysolde", "--target", "Rat 1", "--dice", "2")
    assert {each["character"]["definition"] for each in on_disk(party)["foes"]} == {
        compiled(text).file.checksum
    }


def test_a_character_carries_its_own_entries_and_no_others(mage):
    stored = mage.read_text("utf-8")
    assert "Gerbe de braises" in stored and "Bûcher" not in stored


def test_the_preview_lists_every_fault_with_its_file(launch, tmp_path, qtbot):
    for name, old, new in (
        ("cryptes.toml", "target.m_dex", "target.m_dx"),
        ("sorts.toml", "cercle = 0", "cerle = 0"),
    ):
        (tmp_path / name).write_text((GAMES / name).read_text("utf-8").replace(old, new, 1), "utf-8")
    window = launch()
    window.opener.open(tmp_path / "cryptes.toml")
    assert "m_dx" in dialog_of(window).faults.toPlainText()
    assert "sorts.toml, line 2" in dialog_of(window).faults.toPlainText()
