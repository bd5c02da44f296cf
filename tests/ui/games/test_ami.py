"""What is particular to AMI's sheet: the twin gauges, the test form, purchases and the printed malus."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QTableView

from rules.games.ami._game import GAME
from tests.contract.samples import example
from tests.pdf_reading import assert_tidy, read_pdf, squeezed
from tests.playing import edited
from ui._blocks.binding import paths_under
from ui._blocks.derived import DerivedButton
from ui._blocks.pips import Pips
from ui._games.ami.gauges import NotchedGauge
from ui._language import set_language
from ui._layouts.paper import character_pages
from ui._paper.output import pdf_bytes
from ui._paper.pagination import PrintOptions
from ui._widgets.buttons import Button
from ui._widgets.number_entry import NumberEntry

LEFT = Qt.MouseButton.LeftButton


def named(root, kind, name):
    return next(each for each in root.findChildren(kind) if each.accessibleName() == name)


def retype(qtbot, entry, text):
    entry.setFocus()
    entry.selectAll()
    qtbot.keyClicks(entry, text)


def printed(character, kind="filled"):
    return read_pdf(pdf_bytes(character_pages(GAME, character, PrintOptions(kind)), "a4", "", {}))


def test_a_loss_on_one_gauge_moves_the_notches_of_both(sheet_of, qtbot):
    shown = sheet_of("ami")
    fatigue, wounds = shown.sheet.findChildren(NotchedGauge)
    assert (fatigue.steps, wounds.steps) == ([(39, -2), (14, -4)], [(19, -2)])
    qtbot.keyClicks(shown.sheet.header.quick.amount, "12")
    qtbot.keyClick(shown.sheet.header.quick.amount, Qt.Key.Key_Return)
    assert (fatigue.left, fatigue.steps, wounds.steps) == (34, [(14, -4)], [(6, -4)])
    assert wounds.accessibleDescription() == "Down to 6: malus −4"


def test_typing_what_is_left_down_to_a_notch_gives_its_malus(sheet_of, qtbot):
    shown = sheet_of("ami")
    left = named(shown.sheet, NumberEntry, "Wounds left")
    retype(qtbot, left, "20")
    assert shown.view_model.derived["wound_malus"].value == 0
    retype(qtbot, left, "19")
    assert (shown.view_model.model.wounds.lost, shown.view_model.derived["wound_malus"].value) == (11, -2)


@pytest.mark.parametrize(
    ("changes", "notches"),
    [
        ({"fatigue__max": 0}, 0),
        ({"fatigue__lost": 90}, 0),
        ({"fatigue__max": 9999, "options__malus_step": 1}, 12),
    ],
)
def test_extreme_gauges_still_paint(changes, notches, sheet_of):
    shown = sheet_of("ami", edited(example(GAME), **changes))
    gauge = shown.sheet.findChild(NotchedGauge)
    assert not gauge.grab().isNull()
    assert len(gauge.steps) == notches


def test_a_click_spends_and_restores_a_reserve(sheet_of, qtbot):
    shown = sheet_of("ami")
    pips = named(shown.sheet, Pips, "Genius")
    for left in (0, 1):
        qtbot.mouseClick(pips, LEFT, pos=pips.box(0).center().toPoint())
        assert shown.view_model.model.reserves.genie.left == left


def test_a_test_is_set_up_by_clicks_and_rolled_with_real_dice(sheet_of, qtbot):
    shown = sheet_of("ami")
    qtbot.mouseClick(named(shown.sheet, Button, "Geology"), LEFT)
    prepared = shown.panel.prepared
    form = prepared.form
    qtbot.waitUntil(form.difficulties.isVisible)
    qtbot.wait(20)
    for button in (
        form.difficulties.buttons[-2],
        form.editors["reserve"].buttons["genie"],
        form.editors["assured"].buttons[1],
    ):
        qtbot.mouseClick(button, LEFT)
    assert (form.named.text(), prepared.preview.pool.text()) == ("Hard", "4D6 +2")
    qtbot.keyClicks(prepared.dice, "2345")
    qtbot.keyClick(prepared.dice, Qt.Key.Key_Return)
    assert shown.view_model.model.reserves.genie.left == 0
    assert shown.panel.prepared is None  # or Enter would try to spend another point
    qtbot.wait(20)
    assert shown.panel.result.isVisible()
    assert shown.panel.result.geometry().bottom() < shown.panel.findChild(QScrollArea).viewport().height()


def test_a_typed_difficulty_ticks_its_button(sheet_of, qtbot):
    shown = sheet_of("ami")
    shown.view_model.prepare("test")
    form = shown.panel.prepared.form
    for text, ticked in (("-4", [-4]), ("3", [])):
        retype(qtbot, form.editors["difficulty"], text)
        assert [step for step, button in form.difficulties.buttons.items() if button.isChecked()] == ticked


def test_only_fighting_asks_about_specialities(sheet_of, qtbot):
    shown = sheet_of("ami")
    for talent, asked in (("Fighting", True), ("Survival", False)):
        qtbot.mouseClick(named(shown.sheet, Button, talent), LEFT)
        assert shown.panel.prepared.form.editors["outside_speciality"].isVisible() == asked


def test_a_weapon_prepares_its_attack(sheet_of, qtbot):
    shown = sheet_of("ami")
    qtbot.mouseClick(named(shown.sheet, Button, "Revolver"), LEFT)
    assert shown.panel.prepared.form.values["weapon"] == "revolver"


def test_a_talent_is_bought_then_refunded_from_the_ledger(sheet_of, qtbot):
    shown = sheet_of("ami")
    shown.sheet.tabs.bar.setCurrentIndex(1)
    page = shown.sheet.tabs.page(1)
    buy = next(
        each for each in page.findChildren(DerivedButton) if each.derived_path == "talent_cost.vigilance"
    )
    assert (buy.words, buy.look) == ("+1 for 4 XP", "primary")
    qtbot.mouseClick(buy, LEFT)
    assert (shown.view_model.model.talents.vigilance.bonus, shown.view_model.model.xp.physique) == (4, 0)
    assert (buy.words, buy.look) == ("+1 for 5 XP", "plain")

    view = dict(paths_under(page))["ledger.*.amount"].findChild(QTableView)
    view.setCurrentIndex(view.rows.index(view.rows.rowCount() - 1, view.rows.columnCount() - 3))
    qtbot.keyClick(view, Qt.Key.Key_Space)
    qtbot.mouseClick(shown.panel.prepared.go, LEFT)
    assert (shown.view_model.model.talents.vigilance.bonus, shown.view_model.model.xp.physique) == (3, 4)


def test_the_ledgers_bookkeeping_is_behind_a_button(sheet_of, qtbot):
    shown = sheet_of("ami")
    shown.sheet.tabs.bar.setCurrentIndex(1)
    details = dict(paths_under(shown.sheet))["ledger.*.dice"]
    assert not details.isVisible()
    qtbot.mouseClick(named(shown.sheet, Button, "Refund details"), LEFT)
    assert details.isVisible()


@pytest.mark.parametrize("kind", ["filled", "pencil"])
@pytest.mark.parametrize(("language", "words"), [("en", "Woundmalus−2"), ("fr", "Malusdeblessure−2")])
def test_the_page_gives_the_malus_after_its_label(kind, language, words, qapp):
    set_language(language)
    assert words in squeezed(printed(edited(example(GAME), fatigue__lost=21), kind)[:1])


def test_huge_numbers_print_tidily(qapp):
    names = ("fatigue__max", "wounds__lost", "threshold", "morale__max", "options__malus_step")
    huge = dict.fromkeys(names, 99999)
    pages = printed(edited(example(GAME), **huge))
    assert_tidy(pages)
    assert "99999" in squeezed(pages)


def test_the_printed_rules_follow_the_house_rule(qapp):
    assert "Every20pointslost" in squeezed(printed(edited(example(GAME), options__malus_step=20)))


@pytest.mark.parametrize("action", ["initiative", "jump"])
def test_an_initiative_or_a_jump_shows_its_modifiers_and_no_chance_of_success(action, sheet_of):
    shown = sheet_of("ami", edited(example(GAME), morale__current=0))
    shown.view_model.prepare(action)
    preview = shown.panel.prepared.preview
    assert preview.chance.text() == ""
    assert "−2 Dejection" in preview.details.text()
