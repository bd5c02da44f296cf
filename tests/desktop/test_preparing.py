"""Preparing and remembering: encounters, foes, evenings and nights."""

import json

import pytest
from PySide6.QtWidgets import QApplication

from desktop._cli.play_files import read_only
from rules._play.action import Request
from tests.desktop.board import click_row
from tests.using import button, choose_in_menu, click, editor, on_disk, retype, settle, type_in, words_in
from ui._board.board import FOES
from ui._board.foes_tab import FoesTab
from ui._board.forecast_panel import ForecastPanel
from ui._text.chronicle import chronicle_text
from ui._widgets.number_entry import NumberEntry


@pytest.fixture
def party(party_of, cli):
    file, _members = party_of("terry", ["Ana", "Bor"], "pv.max=30", "pv.current=30", "ajd=0")
    cli("do", file, "add_to_encounter", "encounter=Gué", "game=terry", "name=Gob", "pv=5")
    loot = [{"name": "AJD", "quantity": 60}, {"name": "Pièces de rechange", "quantity": 2}]
    cli("set", file, "encounters.0.notes=Ils fuient.", f"encounters.0.loot={json.dumps(loot)}")
    return file


def foes_tab(window):
    window.view.tabs.bar.setCurrentIndex(FOES)
    QApplication.processEvents()
    return window.view.findChild(FoesTab)


def test_six_goblins_are_one_number_and_the_notes_stay_in_view(party, launch):
    window = launch(party)
    retype(foes_tab(window).encounters.findChild(NumberEntry), "6")
    assert [each.name for each in window.file.value.encounters[0].foes] == [f"Gob {n}" for n in range(1, 7)]
    click(button(window.view, "Start"))
    notes = editor(window.view.scene, f"encounters.{window.file.value.encounters[0].id}.notes")
    assert (
        notes.isVisible()
        and notes.toPlainText() == "Ils fuient."
        and "AJD\u00a0×60" in words_in(window.view.scene)
    )


def test_loot_is_taken_once_the_foes_are_down_and_notes_on_them_are_kept(party, cli):
    cli("do", party, "start_encounter", "encounter=gue")
    cli("do", party, "end_fight")
    assert "loot" not in on_disk(party) and not on_disk(party)["evenings"][0]["notes"]
    cli("do", party, "start_encounter", "encounter=gue")
    cli("set", party, "foes.0.notes=Connaît le mot de passe")
    cli("do", party, "damage", "amount=9", "--on", "Gob")
    cli("do", party, "end_fight")
    after = on_disk(party)
    assert [(each["name"], each["value"]) for each in after["counters"]] == [("AJD", 60)]
    assert [(each["name"], each["quantity"]) for each in after["loot"]] == [("Pièces de rechange", 2)]
    assert after["evenings"][0]["notes"] == "Gob — Connaît le mot de passe"


def test_a_new_foe_has_several_attacks_and_leaves_the_form_blank(party, launch):
    window = launch(party)
    tab = foes_tab(window)
    click(tab.new)
    type_in("Ogre")
    retype(tab.maker.form.editors["pv"], "80")
    click(tab.maker.more)
    type_in("Rocher")
    click(tab.maker.to_bestiary)
    ogre = window.file.value.bestiary[0].character
    assert (ogre.pv.max, [each.name for each in ogre.weapons], ogre.pm.max) == (80, ["", "Rocher"], 0)
    assert tab.maker.isHidden() and (tab.maker.name.text(), tab.maker.form.raw()["pv"]) == ("", 25)


def test_foes_paste_from_a_spreadsheet(party, launch):
    window = launch(party)
    QApplication.clipboard().setText(
        "Nom\tPV\tArme\tDescription\r\nLoup\t20\tCrocs\tEn meute\r\nLoup\t\tGriffes\t\r\nRat\t4\t\t\r\n"
    )
    click(foes_tab(window).paste)
    made = [
        (each.name, each.character.pv.max, len(each.character.weapons)) for each in window.file.value.bestiary
    ]
    assert made == [("Loup", 20, 2), ("Rat", 4, 1)] and window.file.value.bestiary[0].notes == "En meute"


def test_an_evening_ends_once_keeps_its_loot_and_a_day_holds_two(party, cli):
    ana = party.parent / "players" / "Ana.json"
    cli("set", party, "plan=Embuscade")
    cli("do", party, "start_evening")
    cli("do", party, "adjust", "ajd=50", "--on", "Ana")
    cli("do", party, "end_evening")
    assert "already over" in cli("do", party, "end_evening", status=1)
    cli("set", ana, "ajd=5")
    cli("set", party, "evenings.0.account=Nous avons gagné.")
    cli("do", party, "start_evening")
    first, second = on_disk(party)["evenings"]
    assert (first["notes"], second["id"], "plan" in on_disk(party)) == (
        "Embuscade",
        f"{first['id']}+2",
        False,
    )
    assert "Nous avons gagné." in json.loads(cli("show", party, "--players", "--json"))["stage"]
    told = chronicle_text(read_only(party).loaded, private=True)
    assert "AJD\u00a0+50" in told and "−45" not in told and "evening 2" in told
    assert {each["evening"] for each in json.loads(cli("log", party, "--json"))["records"]} == {first["id"]}


def test_nights_pass_at_once_and_each_eats_their_own_first(party_of, cli):
    party, (ida, tom) = party_of("ami", ["Ida", "Tom"], "morale.current=2")
    cli("set", ida, 'equipment=[{"name": "Biscuits", "quantity": 2}]')
    cli("set", party, 'counters=[{"name": "biscuits", "value": 3}, {"name": "Rations", "value": 9}]')
    told = cli("do", party, "night_passes", "nights=3", "rations=Biscuits", "morale=2")
    assert [on_disk(each)["morale"]["current"] for each in (ida, tom)] == [8, 8]
    assert [each["value"] for each in on_disk(party)["counters"]] == [0, 9] and "without food: Tom ×1" in told
    cli("set", party, "counters.0.value=5")
    cli("do", party, "night_passes")
    assert on_disk(party)["counters"][0]["value"] == 3


def test_the_damage_box_takes_dice(party, launch):
    window = launch(party)
    window.view.show_table()
    click_row(window, "Ana")
    type_in("3d6\n")
    type_in("123\n")
    assert window.view.controller.loaded.participants()[0].character.pv.current == 24


def test_a_replacement_is_made_from_the_board(party, launch):
    window = launch(party)
    board = window.view
    click(board.add)
    choose_in_menu("New character", "Le QG")
    assert window.view is not board and len(board.controller.loaded.members) == 3


def test_twelve_fighters_fit_and_the_library_folds(party, cli, launch):
    cli("do", party, "add_foe", "game=terry", "name=Rat", "count=10")
    window = launch(party)
    assert window.library.isVisible()
    window.view.controller.play("start_fight")
    window.view.controller.attempt(Request("kind", "damage", (window.file.value.foes[0].id,), {"amount": 99}))
    window.view.show_table()
    settle()
    view = window.view.view
    heights = [view.rowHeight(each) for each in range(12)]
    assert sum(heights) <= view.viewport().height() and heights[2] < min(heights[:2])
    assert window.library.isHidden() and view.width() > window.width() / 2


def test_a_forecast_runs_on_a_click_can_be_stopped_and_touches_nothing(party, launch, qtbot):
    window, before = launch(party), party.read_bytes()
    panel = foes_tab(window).findChild(ForecastPanel)
    click(panel.button)
    qtbot.waitUntil(lambda: panel.progress.value() >= 20, timeout=30_000)
    click(panel.button)
    assert (
        not panel.is_running
        and panel.headline.text().startswith("Victory")
        and "give or take" in panel.method.text()
    )
    assert party.read_bytes() == before and window.workspace.stack.count() == 0
    retype(foes_tab(window).encounters.findChild(NumberEntry), "2")
    assert panel.isHidden()
