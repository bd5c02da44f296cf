"""The sheet of Quêtes Arthuriennes, by clicks and keys."""

from fractions import Fraction

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea

from desktop._storage.examples import example_character
from rules._model import paths
from rules._registry import load_game
from rules.games.arthur._enums import HeroBonus
from tests.pdf_reading import read_pdf, squeezed
from ui._blocks.binding import paths_under
from ui._games.arthur.check_form import PoolForm
from ui._games.arthur.gauges import GiftShield
from ui._games.arthur.other_tabs import RoundTable
from ui._language import set_language
from ui._layouts.paper import character_pages
from ui._paper.output import pdf_bytes
from ui._paper.pagination import PrintOptions
from ui._text.odds import chance_of_success
from ui._widgets.buttons import Button, CheckBox
from ui._widgets.labels import Label

LEFT = Qt.MouseButton.LeftButton


def maelis(**changes):
    hero = example_character("arthur").value
    for path, value in changes.items():
        hero = paths.put(hero, path.replace("__", "."), value)
    return hero


def editor(root, path):
    return next(widget for each, widget in paths_under(root) if each == path)


def button(root, words):
    return next(each for each in root.findChildren(Button) if each.words == words and each.isVisible())


def tick(qtbot, shown, *names):
    qtbot.wait(10)
    for name in names:
        ticks = shown.panel.prepared.form.findChildren(CheckBox)
        qtbot.mouseClick(
            next(each for each in ticks if each.words.startswith(name) and each.isVisible()), LEFT
        )


def roll(qtbot, shown, dice):
    qtbot.keyClicks(shown.panel.prepared.dice, dice)
    qtbot.keyClick(shown.panel.prepared.dice, Qt.Key.Key_Return)


def words_in(root):
    return [label.text() for label in root.findChildren(Label) if label.isVisible()]


def test_a_click_crosses_boxes_from_the_top_down_and_another_rubs_them_out(sheet_of, qtbot):
    shown = sheet_of("arthur")
    boxes = editor(shown.sheet, "gifts.nature.spent")
    for index, spent in ((3, 1), (1, 3), (1, 2), (0, 4)):
        qtbot.mouseClick(boxes, LEFT, pos=boxes.box(index).center().toPoint())
        assert shown.view_model.model.gifts.nature.spent == spent
    assert "Exhausted" in words_in(shown.sheet)
    assert "Nature Exhausted (0)" in [each.accessibleName() for each in shown.sheet.findChildren(GiftShield)]
    shown.workspace.stack.undo()
    assert [pip.state for pip in boxes.pips] == ["full", "full", "crossed", "crossed"]


def test_the_boxes_work_from_the_keyboard(sheet_of, qtbot):
    shown = sheet_of("arthur")
    boxes = editor(shown.sheet, "gifts.esprit.spent")
    qtbot.keyClick(boxes, Qt.Key.Key_Left)
    qtbot.keyClick(boxes, Qt.Key.Key_Space)
    assert shown.view_model.model.gifts.esprit.spent == 1


def test_one_click_mends_a_gift_that_lost_more_than_it_has(sheet_of, qtbot):
    shown = sheet_of("arthur", maelis(gifts__arts__spent=9))
    boxes = editor(shown.sheet, "gifts.arts.spent")
    qtbot.mouseClick(boxes, LEFT, pos=boxes.box(0).center().toPoint())
    assert shown.view_model.model.gifts.arts.spent == 1


def test_tab_runs_through_the_levels_of_the_gifts(sheet_of, qtbot):
    shown = sheet_of("arthur")
    editor(shown.sheet, "gifts.arts.level").setFocus(Qt.FocusReason.TabFocusReason)
    for level in "5142353":
        qtbot.keyClicks(shown.window.focusWidget(), level)
        qtbot.keyClick(shown.window.focusWidget(), Qt.Key.Key_Tab)
    assert [held.level for _gift, held in shown.view_model.model.gifts] == [5, 1, 4, 2, 3, 5, 3]


def test_ticks_build_the_pool(sheet_of, qtbot):
    shown = sheet_of("arthur")
    qtbot.mouseClick(button(shown.sheet, "Combat"), LEFT)
    tick(qtbot, shown, "Lance", "Loyalty", "Bravery", "Oath", "Aiguillon", "Bruine", "Cor", "Cor")
    preview = shown.panel.prepared.preview
    assert preview.pool.text() == "4D6"
    assert "Combat + Lance, Heroic (4)" in preview.details.text()
    assert "Bravery + Oath, Legendary (5)" in preview.details.text()
    assert "Loyalty" not in preview.details.text()
    roll(qtbot, shown, "6566")
    qtbot.wait(10)
    assert "Combat: 5 Successes, difficulty 2." in words_in(shown.panel.result)


@pytest.mark.parametrize(
    ("above_level", "words", "chance"),
    [("zero", "scores nothing", Fraction(4, 9)), ("cap", "scores its level", Fraction(8, 9))],
)
def test_the_panel_names_the_ruling_in_use(sheet_of, qtbot, above_level, words, chance):
    shown = sheet_of("arthur", maelis(options__above_level=above_level))
    shown.view_model.prepare("test", gift="nature", difficulty=3)
    tick(qtbot, shown, "Righteousness")
    preview = shown.panel.prepared.preview
    assert f"A die above its level {words}." in preview.ours.text_in_full
    assert chance_of_success(preview.chart.odds) == chance


def test_a_failed_roll_fits_the_panel_and_perseveres_with_the_same_ticks(sheet_of, qtbot):
    set_language("fr")
    shown = sheet_of("arthur")
    shown.view_model.prepare("test", gift="combat", difficulty=4)
    tick(qtbot, shown, "Bravoure", "Aiguillon")
    roll(qtbot, shown, "126")
    qtbot.wait(60)
    assert shown.panel.findChild(QScrollArea).verticalScrollBar().maximum() == 0
    qtbot.mouseClick(shown.panel.result.follow_ups[0], LEFT)
    form = shown.panel.prepared.form
    assert isinstance(form, PoolForm)
    assert [each.words[:9] for each in form.findChildren(CheckBox) if each.isChecked()] == [
        "Bravoure",
        "Aiguillon",
    ]


def test_a_sacrificed_asset_leaves_the_prepared_pool(sheet_of, qtbot):
    shown = sheet_of("arthur")
    qtbot.mouseClick(button(shown.sheet, "Cor de passeur"), LEFT)
    assert shown.panel.prepared.preview.pool.text() == "2D6"
    ticks = shown.sheet.findChildren(CheckBox)
    qtbot.mouseClick(next(each for each in ticks if each.accessibleName().startswith("Cor")), LEFT)
    assert shown.view_model.model.assets[3].sacrificed
    assert shown.panel.prepared.preview.pool.text() == "1D6"


def test_a_magical_asset_shows_when_its_virtue_falls_short(sheet_of, qtbot):
    shown = sheet_of("arthur")
    qtbot.keyClick(editor(shown.sheet, "virtues.bravoure"), Qt.Key.Key_Down)
    assert "Counts as Weak: demands Bravery 4" in words_in(shown.sheet)


def test_the_play_tab_leads_to_the_table_of_assets(sheet_of, qtbot):
    shown = sheet_of("arthur")
    qtbot.mouseClick(button(shown.sheet, "Edit"), LEFT)
    assert editor(shown.sheet, "assets.*.virtue").isVisible()


def test_the_heros_bonus_asks_which_gift_and_raises_it(sheet_of, qtbot):
    shown = sheet_of("arthur", load_game("arthur").character(id="new"))
    shown.sheet.go_to("hero_bonus")
    editor(shown.sheet, "hero_bonus").edited.emit(HeroBonus.GIFT)
    which = editor(shown.sheet, "hero_bonus_on")
    assert which.isVisible()
    for gift in ("arts", "nature"):
        which.edited.emit(gift)
    gifts = shown.view_model.model.gifts
    assert (gifts.arts.level, gifts.nature.level) == (2, 3)
    editor(shown.sheet, "hero_bonus").edited.emit(HeroBonus.ASSET)
    assert shown.view_model.model.gifts.nature.level == 2


def test_the_round_table_fills_as_its_conditions_are_met(sheet_of, qtbot):
    shown = sheet_of("arthur")
    shown.sheet.tabs.bar.setCurrentIndex(2)
    table = shown.sheet.findChild(RoundTable)
    assert table.met == [True, False, True, False, True, False, True]
    for path in ("gifts.prouesse.level", "gifts.combat.level", "virtues.droiture"):
        qtbot.keyClick(editor(shown.sheet, path), Qt.Key.Key_Up)
    assert table.met == [True] * 7


def test_the_coat_of_arms_prints_unless_it_is_left_out(qapp):
    def first_page(*without):
        printed_pages = character_pages(load_game("arthur"), maelis(), PrintOptions(without=without))
        return read_pdf(pdf_bytes(printed_pages, "a4", "", {}))[0]

    assert len(first_page().images) == 2
    assert len(first_page("arms").images) == 1


def test_a_blank_sheet_lists_the_round_table_without_levels(qapp):
    game = load_game("arthur")
    text = squeezed(
        read_pdf(pdf_bytes(character_pages(game, game.character(), PrintOptions("blank")), "a4", "", {}))
    )
    assert "AthirdGift:Heroic(4)" in text
    assert "Common(2)" not in text
