"""The steps in the whole application."""

import pytest
from PySide6.QtWidgets import QApplication

from rules import game_ids
from tests.building import Journey
from tests.using import button, click, press, type_in
from ui._guide.choice_cards import ChoiceCard


def test_nothing_of_play_shows_until_the_character_exists(launch):
    journey = Journey(launch, "terry")
    window, header = journey.window, journey.window.view.header
    assert not header.isVisible() and not window.dice.isVisible()
    click(journey.guide.by_hand)
    assert header.isVisible() and not header.quick.isVisible()
    click(button(window, "Pas à pas"))
    window.view.guide.show_last()
    click(button(window, "Commencer à jouer"))
    assert header.quick.isVisible() and window.dice.isVisible()
    assert not {"building", "steps_done"} & window.file.value.model_dump().keys()
    press("Ctrl+Z")
    assert window.view.guide.isVisible()


def test_the_steps_survive_a_restart(launch):
    journey = Journey(launch, "terry")
    click(journey.page.findChild(ChoiceCard))
    journey.next()
    journey.next()
    built = journey.character
    journey.window.close()
    guide = launch(language="fr", guided=True).view.guide
    assert (guide.view_model.model, guide.current) == (built, 1)
    assert [each.done for each in guide.buttons[:3]] == [True, False, False]  # It has no name yet.
    type_in("Ana")
    assert [each.done for each in guide.buttons[:3]] == [True, True, False]
    assert guide.page(0).findChild(ChoiceCard).isChecked()


def test_what_is_undone_comes_into_view(launch):
    journey = Journey(launch, "terry")
    blank = journey.character
    click(journey.page.findChild(ChoiceCard))
    click(journey.guide.buttons[-1])
    press("Ctrl+Z")
    assert (journey.character, journey.guide.current) == (blank, 0)


def test_a_card_says_what_it_would_change_before_it_is_chosen(launch):
    journey = Journey(launch, "terry")
    blank, side = journey.character, journey.guide.side
    journey.page.findChild(ChoiceCard).considered.emit(True)
    assert "→" in side.changes.text() and any("→" in each.text for each in side.rolls)
    assert journey.character is blank


@pytest.mark.parametrize("game_id", game_ids())
def test_what_a_card_would_change_is_never_cut_in_mid_line(launch, game_id):
    journey = Journey(launch, game_id)
    journey.window.resize(1366, 700)
    label = journey.guide.side.changes
    for card in journey.page.findChildren(ChoiceCard):
        card.considered.emit(True)
        QApplication.processEvents()
        assert not label.isVisible() or label.heightForWidth(label.width()) <= label.height()


def test_a_sheet_that_was_filled_in_elsewhere_does_not_open_on_the_steps(launch, cli, ida):
    cli("new", "terry", file := ida.with_name("t.json"), "--name", "Giram")
    window = launch(file, guided=True)
    assert window.view.guide
    cli("set", file, "stats.physique=60")
    window.file.watch()
    assert window.view.guide is None and window.view.header.quick.isVisible()


def test_neither_states_nor_the_to_do_list_move_the_sheet(launch, cli, tmp_path):
    cli("new", "terry", file := tmp_path / "t.json")
    window = launch(file)
    sheet, bar = window.view, window.view.tabs.bar
    place = bar.mapTo(window, bar.rect().topLeft())
    type_in("Giram")
    for number in range(9):
        sheet.view_model.act("add_state", name=f"Un état assez long {number}")
    click(sheet.header.chips.more)
    assert len(sheet.header.chips.findChild(type(window.menus.recent)).actions()) >= 6
    press("Esc")
    assert bar.mapTo(window, bar.rect().topLeft()) == place


def test_a_tall_form_is_not_covered_by_the_log(launch, qtbot):
    journey = Journey(launch, "verne")
    journey.guide.show_last()
    journey.next()
    journey.view_model.prepare("test", trait="mental")
    qtbot.wait(50)
    dice, go = journey.window.dice, journey.window.dice.prepared.go
    qtbot.waitUntil(lambda: go.mapTo(dice, go.rect().bottomLeft()).y() < dice.free.y())
