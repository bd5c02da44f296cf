"""The mat, its pips, the cards and the test's form, by clicks and keys."""

import pytest
from PySide6.QtCore import Qt

from rules.games.simulacres._character import Adventurer, Item
from rules.games.simulacres._enums import Component, Means, Track
from tests.pdf_reading import assert_tidy, read_pdf, squeezed
from tests.using import type_in
from ui._games.simulacres.cards import MAX_CARDS, EmptySlot, PlayingCard
from ui._games.simulacres.mat import Mat
from ui._games.simulacres.place_pips import PlacePips
from ui._layouts.paper import character_pages
from ui._paper.output import pdf_bytes
from ui._paper.pagination import PrintOptions
from ui._widgets.buttons import Button

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def shown(sheet_of):
    shown = sheet_of("simulacres")
    shown.mat = shown.sheet.findChild(Mat)
    return shown


def click_pip(qtbot, pips, index):
    qtbot.mouseClick(pips, LEFT, pos=pips.box(index).center().toPoint())


def named(root, name):
    return next(each for each in root.findChildren(Button) if each.accessibleName() == name)


def test_a_marker_on_a_component_point_lowers_its_tests_until_it_is_lifted(shown, qtbot):
    before = shown.view_model.model
    click_pip(qtbot, shown.mat.pip_groups[Track.PV], 1)
    assert "pv:component:1" in shown.view_model.model.markers
    assert [cell.words for cell in shown.mat.cells[:4]] == ["+1", "−1", "+1", "0"]
    click_pip(qtbot, shown.mat.pip_groups[Track.PV], 1)
    assert shown.view_model.model == before
    assert shown.mat.cells[0].words == "+2"


def test_the_arrows_and_space_lay_a_marker(shown, qtbot):
    pip_groups = shown.mat.pip_groups[Track.EP]
    pip_groups.setFocus()
    qtbot.keyClick(pip_groups, Qt.Key.Key_Left)
    qtbot.keyClick(pip_groups, Qt.Key.Key_Space)
    assert "ep:item:medaillon:1" in shown.view_model.model.markers


def test_each_track_has_its_own_shape(shown):
    assert len({pip_groups.pips[0].shape for pip_groups in shown.mat.pip_groups.values()}) == len(Track)


def test_a_pip_on_a_card_is_the_same_place_as_on_the_mat(shown, qtbot):
    click_pip(qtbot, shown.sheet.findChild(PlayingCard).findChild(PlacePips), 1)
    assert [pip.state for pip in shown.mat.pip_groups[Track.PV].pips] == [
        "full",
        "full",
        "crossed",
        "crossed",
    ]


def test_a_card_discards_its_own_item(shown, qtbot):
    qtbot.mouseClick(named(shown.sheet.findChildren(PlayingCard)[2], "Discard an item"), LEFT)
    qtbot.mouseClick(shown.panel.prepared.go, LEFT)
    assert [item.id for item in shown.view_model.model.items] == ["pelerine", "gourde", "serpe"]


def test_the_arrows_move_in_the_grid_and_enter_prepares_the_test(shown, qtbot):
    shown.mat.cells[0].setFocus()
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Right, Qt.Key.Key_Right, Qt.Key.Key_Return):
        qtbot.keyClick(shown.window.focusWidget(), key)
    assert shown.panel.prepared.form.raw() == {
        "component": "instincts",
        "means": "desir",
        "modifier": 0,
        "passive": False,
    }


def test_tab_runs_through_the_eight_scores(shown, qtbot):
    shown.sheet.go_to("components")
    for digit in "12345678":
        qtbot.keyClicks(shown.window.focusWidget(), digit)
        qtbot.keyClick(shown.window.focusWidget(), Qt.Key.Key_Tab)
    character = shown.view_model.model
    assert [score for _name, score in (*character.components, *character.means)] == list(range(1, 9))


def test_the_form_follows_clicks_and_markers_then_takes_real_dice(shown, qtbot):
    played = []
    shown.workspace.played.connect(played.append)
    qtbot.mouseClick(shown.mat.cells[0], LEFT)
    prepared = shown.panel.prepared
    mind = prepared.form.editors["component"].tiles[Component.ESPRIT]
    qtbot.waitUntil(lambda: mind.height() > 0)
    for tile in (mind, mind, prepared.form.editors["means"].tiles[Means.DESIR]):
        qtbot.mouseClick(tile, LEFT)
    click_pip(qtbot, shown.mat.pip_groups[Track.PM], 1)
    assert (mind.isChecked(), mind.score) == (True, "+1")
    qtbot.keyClicks(prepared.dice, "52")
    qtbot.keyClick(prepared.dice, Qt.Key.Key_Return)
    assert played[-1].played.entries[0].report.facts == {"margin": 5}


def test_a_row_offers_the_roll_that_its_state_calls_for(shown, qtbot):
    button = named(shown.mat, "Life (PV): Care")
    for index in (0, 1, 3):
        click_pip(qtbot, shown.mat.pip_groups[Track.PV], index)
    qtbot.mouseClick(button, LEFT)
    assert button.words == "Survive"
    assert shown.panel.prepared.preview.chance.text()


def test_in_a_coma_the_form_refuses_a_test_until_it_is_marked_passive(shown, qtbot):
    qtbot.mouseClick(shown.mat.cells[0], LEFT)
    prepared = shown.panel.prepared
    passive = prepared.form.editors["passive"]
    assert passive.isHidden()
    for index in (0, 1, 3):
        click_pip(qtbot, shown.mat.pip_groups[Track.PV], index)
    qtbot.waitUntil(lambda: "neither acts nor rests (our ruling)" in prepared.preview.text.text())
    assert not passive.isHidden()
    qtbot.keyClick(passive, Qt.Key.Key_Space)
    qtbot.waitUntil(prepared.preview.chance.isVisible)


def test_a_narrow_mat_moves_its_tracks_under_the_grid_and_back(shown, qtbot):
    pip_groups, last = shown.mat.pip_groups[Track.PV], shown.mat.cells[-1]
    shown.window.resize(900, 684)
    qtbot.waitUntil(lambda: pip_groups.parentWidget().y() > last.y())
    assert shown.sheet.tabs.page(0).horizontalScrollBar().maximum() == 0
    shown.window.resize(1200, 684)
    qtbot.waitUntil(lambda: pip_groups.parentWidget().y() < last.y())


def test_an_empty_slot_adds_a_card(sheet_of, qtbot):
    shown = sheet_of("simulacres", Adventurer(id="new"))
    qtbot.mouseClick(shown.sheet.findChild(EmptySlot), LEFT)
    type_in("gambe\n")
    assert [(item.name, item.pv) for item in shown.view_model.model.items] == [("Gambeson", 1)]


def test_sixty_places_all_show_on_screen_and_print_tidily(sheet_of, qtbot):
    items = [Item(id=f"i{at}", name=f"Plate {at}", pv=3) for at in range(13)]
    shown = sheet_of("simulacres", Adventurer.validated({"components": {"corps": 20}}).replace(items=items))
    qtbot.wait(20)
    pip_groups = shown.sheet.findChild(Mat).pip_groups[Track.PV]
    assert all(pip_groups.rect().contains(pip_groups.box(at).toRect()) for at in range(60))
    assert len(shown.sheet.findChildren(PlayingCard)) == MAX_CARDS
    printed_pages = character_pages(shown.view_model.game, shown.view_model.model, PrintOptions())
    pages = read_pdf(pdf_bytes(printed_pages, "a4", "", {}))
    assert_tidy(pages)
    assert "Item13" in squeezed(pages)
