"""Money, powers and companions, in the window."""

import json

import pytest
from PySide6.QtWidgets import QAbstractButton, QApplication

from tests.desktop.board import click_found, click_row
from tests.using import button, choose_in_menu, click, click_cell, editor, press, retype, type_in
from ui._blocks.power_editor import PowerEditor


@pytest.fixture
def ana(cli, tmp_path):
    cli("new", "terry", file := tmp_path / "ana.json", "--example", "--name", "Ana")
    cli("set", file, "ajd=100", "conditions=[]", 'inventory=[{"name": "Cartouches", "quantity": 12}]')
    return file


def held(character):
    return character.ajd, {each.name: each.quantity for each in character.inventory}


def test_buying_and_selling(ana, launch):
    window = launch(ana)
    window.view.go_to("inventory")
    click(button(window.view, "Buy…"))
    type_in("Lampion\n")
    retype(window.dice.prepared.form.editors["price"], "30\n")
    assert held(window.file.value) == (70, {"Cartouches": 12, "Lampion": 1})
    click(button(window.view, "Sell…"))
    click_found(QApplication.activePopupWidget(), "Cartouches\u00a0×12")
    retype(window.dice.prepared.form.editors["quantity"], "5\t")
    retype(window.dice.prepared.form.editors["price"], "2\n")
    assert held(window.file.value) == (80, {"Cartouches": 7, "Lampion": 1})
    press("Ctrl+Z", "Ctrl+Z")
    assert held(window.file.value) == (100, {"Cartouches": 12})


def test_five_of_twelve_are_given(ana, cli, launch, home):
    (home / "library").mkdir(parents=True)
    cli("new", "ami", ida := home / "library" / "ida.json", "--name", "Ida")
    cli("set", ida, "creating=false")
    window = launch(ida, ana)
    window.view.go_to("inventory")
    click_cell(editor(window.view, "inventory.*.name").view, 0, "Duplicate, move, give…")
    choose_in_menu("Give to", "Ida")
    type_in("5\n")
    given, kept = (each.value for each in window.state.files.all)
    assert [(each.name, each.quantity) for each in given.equipment] == [("Cartouches", 5)]
    assert held(kept)[1] == {"Cartouches": 7}


def test_a_power_reads_back_as_one_sentence(ana, launch):
    window = launch(ana)
    window.view.go_to("inventory")
    click_cell(editor(window.view, "inventory.*.name").view, 0, "Effects")
    power = QApplication.activePopupWidget().findChild(PowerEditor)
    click(power.add)
    choose_in_menu("Damage")
    type_in("2d6\t")
    targets = power.steps[0].targets
    targets.activated.emit(targets.findText("On several targets"))
    assert power.sentence.text() == "Inflicts 2D6 physical damage on each target."
    use = window.file.value.inventory[0].use
    assert (use.action, use.dice, use.targets) == ("damage", "2D6", "several")


def test_an_area_attack_is_the_power_three_rows_and_one_button(ana, cli, launch, tmp_path):
    use = {"action": "damage", "params": {"amount": 7, "type": "raw"}, "targets": "several"}
    cli("set", ana, f"inventory.0.use={json.dumps(use)}")
    cli("party", "new", party := tmp_path / "party.json", ana)
    cli("do", party, "add_foe", "game=terry", "name=Gob", "count=4", "pv=30")
    cli("do", party, "start_fight")
    window = launch(party)
    click_row(window, "Ana")
    buttons = [each for each in window.view.findChildren(QAbstractButton) if each.isVisible()]
    click(next(each for each in buttons if each.accessibleName().startswith("Cartouches")))
    for name in ("Gob 1", "Gob 2", "Gob 4"):
        click_row(window, name)
    click(window.dice.prepared.go)
    assert [each.character.pv.current for each in window.file.value.foes] == [23, 23, 30, 23]


def test_a_companion_is_added_and_hurt_on_its_owners_sheet(ana, launch):
    window = launch(ana)
    window.view.go_to("inventory")
    click(button(window.view, "Companion or mount"))
    type_in("Faucon\t")
    retype(window.dice.prepared.form.editors["pv"], "12\n")
    window.view.tabs.bar.setCurrentIndex(0)
    strip = button(window.view, "Faucon").parentWidget()
    click(button(strip, "Damage"))
    type_in("5\n")
    assert window.file.value.companions[0].character.pv.current == 7


def test_a_goal_is_pinned_under_the_name(cli, launch, tmp_path):
    cli("new", "ami", ida := tmp_path / "ida.json", "--example")
    cli("set", ida, "xp.physique=1")
    window = launch(ida)
    window.view.go_to("equipment")
    click(button(window.view, "Save for…"))
    type_in("vigilance\n")
    cost = window.view.view_model.derived["talent_cost.vigilance"].value
    names = [each.accessibleName() for each in window.view.header.findChildren(QAbstractButton)]
    assert any(f"1/{cost}" in each and "Vigilance" in each for each in names)
