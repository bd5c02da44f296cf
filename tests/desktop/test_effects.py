"""Modifiers on rows, and consumables."""

import json

import pytest
from PySide6.QtWidgets import QApplication

from tests.pdf_reading import read_pdf
from tests.using import button, choose_in_menu, click, click_cell, editor, press, type_in
from ui._blocks.power_editor import PowerEditor
from ui._widgets.modifiers_editor import ModifiersEditor

RING = {"name": "Anneau", "modifiers": [{"target": "defence.physical", "amount": 3}]}


@pytest.fixture
def giram(cli, tmp_path):
    cli("new", "terry", file := tmp_path / "giram.json", "--name", "Giram")
    cli("set", file, "creating=false", "pv.max=40", "pv.current=5", "pm.max=10", "pm.current=10")
    return file


def put(cli, file, path, value):
    cli("set", file, f"{path}={json.dumps(value)}")


def test_an_item_counts_by_its_name_while_there_is_one(cli, giram):
    put(cli, giram, "inventory", [RING])
    assert cli("get", giram, "derived.defence.physical") == "3\n"
    assert "+3 Anneau" in cli("explain", giram, "defence.physical")
    cli("do", giram, "damage", "amount=4")
    assert cli("get", giram, "pv.current") == "4\n"
    cli("set", giram, "inventory.0.quantity=0")
    assert cli("get", giram, "derived.defence.physical") == "0\n"


def test_a_state_s_modifier_ends_with_it_and_stays_off_the_pencil_sheet(cli, giram, tmp_path, qapp):
    cli(
        "do",
        giram,
        "add_state",
        "name=Peau de pierre",
        "turns=1",
        'modifiers=[{"target":"defence.physical","amount":77}]',
    )
    for flags, printed in (([], True), (["--pencil"], False)):
        cli("pdf", giram, "-o", pdf := tmp_path / "out.pdf", *flags)
        assert any("77" in run for page in read_pdf(pdf.read_bytes()) for run in page.runs) is printed
    cli("do", giram, "end_turn")
    assert cli("get", giram, "derived.defence.physical") == "0\n"


@pytest.mark.parametrize("path", ["modifiers", "inventory"])
def test_a_target_that_is_not_a_derived_number_is_warned_of(cli, giram, path):
    wrong = {"target": "stats.physique", "amount": 20}
    put(cli, giram, path, [{"name": "Gant", **(wrong if path == "modifiers" else {"modifiers": [wrong]})}])
    assert "“Gant” changes nothing: “stats.physique”" in cli("check", giram)


def test_a_potion_is_rolled_counted_down_and_corrected(cli, giram):
    put(
        cli, giram, "inventory", [{"name": "Potion", "quantity": 1, "use": {"action": "heal", "dice": "2D6"}}]
    )
    cli("do", giram, "use", "item=potion", "--dice", "3,4")
    assert (cli("get", giram, "pv.current"), cli("get", giram, "inventory.0.quantity")) == ("12\n", "0\n")
    assert "no “Potion” left" in cli("do", giram, "use", "item=potion", status=1)
    cli("correct", giram, json.loads(cli("log", giram, "--json"))["records"][-1]["id"], "--remove")
    assert (cli("get", giram, "pv.current"), cli("get", giram, "inventory.0.quantity")) == ("5\n", "1\n")


def test_effects_are_given_by_the_mouse_and_a_potion_takes_one_click(cli, giram, launch):
    put(cli, giram, "inventory", [{"name": "Fiole", "quantity": 2}])
    window = launch(giram)
    window.view.go_to("inventory")
    view = editor(window.view, "inventory.*.name").view
    click_cell(view, 0, "Effects")
    popup = QApplication.activePopupWidget()
    click(popup.findChild(ModifiersEditor).add)
    type_in("def MAGI\n")
    popup.findChild(ModifiersEditor).amounts[0].edited.emit(4)
    click(popup.findChild(PowerEditor).add)
    choose_in_menu("Heal")
    type_in("12")
    click(button(popup, "Close"))
    assert window.view.view_model.derived["defence.magical"].value == 4
    click_cell(view, 0, "Use")
    assert (window.file.value.pv.current, window.file.value.inventory[0].quantity) == (17, 1)
    press("Ctrl+Z")
    assert (window.file.value.pv.current, window.file.value.inventory[0].quantity) == (5, 2)
