"""What is particular to Terry's sheet, by clicks and keys."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QMenu, QWidget

from desktop._storage.examples import example_character
from rules._registry import load_game
from rules.games.terry._enums import Condition
from tests.pdf_reading import assert_tidy, read_pdf, squeezed
from ui._blocks.binding import paths_under
from ui._blocks.derived import DerivedBadge
from ui._games.terry.list_buttons import Chip, ListButton
from ui._language import set_language, translate
from ui._layouts.paper import character_pages
from ui._paper.output import pdf_bytes
from ui._paper.pagination import PrintOptions
from ui._widgets.buttons import Button

LEFT, ENTER = Qt.MouseButton.LeftButton, Qt.Key.Key_Return


def example(**changes):
    return example_character("terry").value.replace(**changes)


def afflicted(*conditions):
    return example(buffs=[], conditions=[{"id": each, "condition": each} for each in conditions])


def named(root, name, kind=Button):
    QTest.qWait(5)  # a new widget is shown and placed at the next turn of the event loop
    found = (each for each in root.findChildren(kind) if each.isVisibleTo(root))
    return next(each for each in found if each.accessibleName().split(",")[0] == name)


def chips(shown):
    QTest.qWait(5)
    return [
        (chip.content.name, chip.content.badge)
        for chip in shown.sheet.findChildren(Chip)
        if not chip.isHidden()
    ]


def figure(shown, path):
    return next(each for each in shown.sheet.findChildren(DerivedBadge) if each.derived_path == path)


def retype(qtbot, entry, text):
    entry.setFocus()
    entry.selectAll()
    qtbot.keyClicks(entry, text)


def editor(shown, path):
    return dict(paths_under(shown.sheet))[path]


def roll(qtbot, shown, dice):
    qtbot.keyClicks(shown.panel.prepared.dice, dice)
    qtbot.keyClick(shown.panel.prepared.dice, ENTER)
    return result(shown)


def result(shown):
    return " ".join(label.text() for label in shown.panel.result.findChildren(QLabel))


def parry(qtbot, shown):
    quick = shown.sheet.header.quick
    qtbot.keyClicks(quick.amount, "30")
    qtbot.mouseClick(quick.editors["reaction"].buttons["parry"], LEFT)
    qtbot.keyClicks(quick.editors["attack_roll"], "40")
    qtbot.keyClick(quick.editors["attack_roll"], ENTER)


def test_chips_count_their_turns_down_and_go(sheet_of, qtbot):
    shown = sheet_of("terry")
    assert chips(shown) == [("Frost", "2"), ("Tenir la digue", "2")]
    qtbot.mouseClick(named(shown.sheet, "End the turn"), LEFT)
    assert chips(shown) == [("Frost", "1"), ("Tenir la digue", "1")]
    assert named(shown.sheet, "Frost", Chip).content.pips == (1, 3)
    qtbot.mouseClick(named(shown.sheet, "End the turn"), LEFT)
    assert chips(shown) == []


def test_a_condition_comes_from_the_menu_and_its_chip_offers_the_way_out(sheet_of, qtbot):
    shown = sheet_of("terry", afflicted())
    add = named(shown.sheet, "Condition")
    qtbot.mouseClick(add, LEFT)
    menu = add.findChild(QMenu)
    assert len([each for each in menu.actions() if each.isEnabled()]) == 27
    next(entry for entry in menu.actions() if entry.text() == "Burn").trigger()
    menu.close()
    assert chips(shown) == [("Burn", "∞")]
    assert figure(shown, "turn_damage").words == "5"
    qtbot.keyClick(named(shown.sheet, "Burn", Chip), Qt.Key.Key_Space)
    roll(qtbot, shown, "12")
    assert chips(shown) == []


def test_ending_the_turn_asks_first_while_bleeding(sheet_of, qtbot):
    shown = sheet_of("terry", afflicted("saignement"))
    qtbot.mouseClick(named(shown.sheet, "End the turn"), LEFT)
    assert shown.view_model.model.pv.current == 67
    qtbot.keyClick(shown.panel.prepared.form.editors["moved"], Qt.Key.Key_Space)
    qtbot.keyClick(shown.panel.prepared.go, ENTER)
    assert shown.view_model.model.pv.current == 57


def test_the_armour_limit_and_the_budgets_follow_what_is_typed(sheet_of, qtbot):
    shown = sheet_of("terry", load_game("terry").character(id="new"))
    retype(qtbot, editor(shown, "stats.physique"), "70")
    assert figure(shown, "heaviest_armour").words == "Heavy armour"
    assert figure(shown, "creation.stat_points").words == "−20"
    retype(qtbot, named(shown.sheet, "Starting PM", QWidget), "15")
    assert figure(shown, "creation.pool_points").words == "10"
    assert (shown.view_model.model.pm.current, shown.view_model.model.pm.max) == (15, 15)
    assert figure(shown, "creation.pool_points").isVisible()
    qtbot.mouseClick(editor(shown, "creating"), LEFT)
    assert not figure(shown, "creation.pool_points").isVisible()


def test_a_new_character_ticks_its_talents_on_the_first_tab(sheet_of, qtbot):
    shown = sheet_of("terry", load_game("terry").character(id="new"))
    assert figure(shown, "reactions_left.absorb").words == "0"
    qtbot.mouseClick(named(shown.sheet, "Paladin", QWidget), LEFT)
    assert shown.view_model.model.talents == ("paladin",)
    assert figure(shown, "reactions_left.absorb").words == "4"


def test_a_player_ticks_agilite_and_writes_a_talent_in(sheet_of, qtbot):
    shown = sheet_of("terry", load_game("terry").character(id="new"))
    qtbot.mouseClick(named(shown.sheet, "Agility", QWidget), LEFT)
    assert figure(shown, "reactions_left.dodge").words == "4"
    entry = named(shown.sheet, "Other talent", QWidget)
    retype(qtbot, entry, "Paladin noir")
    assert shown.view_model.model.talents == ("agilite", "Paladin noir")
    qtbot.keyClick(entry, ENTER)
    retype(qtbot, entry, "Seductrice")
    qtbot.keyClick(entry, ENTER)
    assert named(shown.sheet, "Seducer", QWidget).isChecked()
    qtbot.mouseClick(named(shown.sheet, "Paladin noir  ×"), LEFT)
    assert shown.view_model.model.talents == ("agilite", "seducteur")


def test_a_reaction_that_a_condition_stops_says_so(sheet_of, qtbot):
    shown = sheet_of("terry", afflicted("immobilisation"))
    QTest.qWait(5)
    barred = [each for each in shown.sheet.findChildren(QLabel) if each.text() == "not allowed"]
    assert ["Immobilised" in each.toolTip() for each in barred if each.isVisible()] == [True]


def test_an_equal_dodge_says_why_it_fails(sheet_of, qtbot):
    shown = sheet_of("terry")
    shown.view_model.prepare("damage", amount=30, reaction="dodge", attack_roll=40)
    assert "is not enough" in roll(qtbot, shown, "40")
    shown.view_model.prepare("damage", amount=1, reaction="dodge", attack_roll=40)
    assert "is not enough" not in roll(qtbot, shown, "41")


def test_a_failed_parry_is_foretold_then_told(sheet_of, qtbot):
    shown = sheet_of("terry")
    parry(qtbot, shown)
    assert "Otherwise: full damage, then Vulnerable." in shown.panel.prepared.preview.details.text()
    assert "PV 67 → 49.\nVulnerable: 3 turns." in roll(qtbot, shown, "41")
    assert ("Vulnerable", "3") in chips(shown)
    assert figure(shown, "reactions_left.parry").words == "1"


def test_an_equal_parry_offers_an_attack(sheet_of, qtbot):
    shown = sheet_of("terry")
    parry(qtbot, shown)
    assert roll(qtbot, shown, "40").startswith("Riposte")
    qtbot.mouseClick(shown.panel.result.follow_ups[0], LEFT)
    assert shown.panel.prepared.form.raw()["weapon"] == "gaffe"
    assert "= 15." in roll(qtbot, shown, "30 5 6")


def test_a_parry_without_the_attackers_roll_asks_for_it(sheet_of, qtbot):
    shown = sheet_of("terry")
    quick = shown.sheet.header.quick
    qtbot.keyClicks(quick.amount, "30a")
    qtbot.keyClick(quick.amount, ENTER)
    assert shown.window.focusWidget() is shown.panel.prepared.form.editors["attack_roll"]
    assert shown.view_model.model.pv.current == 67


def test_the_stat_form_changes_the_odds(sheet_of, qtbot):
    shown = sheet_of("terry")
    qtbot.mouseClick(named(shown.sheet.tabs, "Physique"), LEFT)
    prepared = shown.panel.prepared
    assert prepared.preview.chance.text() == "65%"
    qtbot.mouseClick(named(prepared, "Social"), LEFT)
    retype(qtbot, prepared.form.editors["modifier"], "+5")
    assert "on 45 or less: Social 40, Modifier +5." in prepared.preview.details.text()


def test_the_attack_form_takes_a_weapon_or_a_kind_but_not_both(sheet_of, qtbot):
    shown = sheet_of("terry")
    qtbot.mouseClick(named(shown.sheet, "Poivrière", ListButton), LEFT)
    form = shown.panel.prepared.form
    qtbot.mouseClick(named(form, "Bestial"), LEFT)
    assert (form.values["weapon"], form.values["kind"]) == (None, "bestial")
    qtbot.mouseClick(named(form, "Gaffe ferrée"), LEFT)
    assert (form.values["weapon"], form.values["kind"]) == ("gaffe", None)
    assert named(form, "Gaffe ferrée").figure == "2D20 +4"


def test_an_emptied_gun_offers_to_reload(sheet_of, qtbot):
    shown = sheet_of("terry")
    gun = named(shown.sheet, "Poivrière", ListButton)
    qtbot.mouseClick(gun, LEFT)
    roll(qtbot, shown, "20 4")
    assert gun.content.pips == (0, 6)
    qtbot.mouseClick(gun, LEFT)
    qtbot.keyClick(shown.panel.prepared.go, ENTER)
    assert gun.content.pips == (6, 6)


def test_a_click_on_an_awakening_pays_its_pm(sheet_of, qtbot):
    shown = sheet_of("terry")
    qtbot.mouseClick(named(shown.sheet, "Faisceau du phare", ListButton), LEFT)
    qtbot.keyClick(shown.panel.prepared.go, ENTER)
    assert shown.view_model.model.pm.current == 24


@pytest.mark.parametrize(("action", "dice"), [("test", "3"), ("attack", "3 20 20")])
def test_a_form_and_its_result_fit_the_dice_panel(sheet_of, qtbot, action, dice):
    set_language("fr")
    shown = sheet_of("terry")
    shown.view_model.prepare(action)
    roll(qtbot, shown, dice)
    qtbot.wait(60)
    assert shown.panel._scroll.verticalScrollBar().maximum() == 0
    assert shown.panel._scroll.horizontalScrollBar().maximum() == 0


def printed(character, kind="filled"):
    return read_pdf(
        pdf_bytes(character_pages(load_game("terry"), character, PrintOptions(kind)), "a4", "", {})
    )


def test_a_blank_first_page_lists_every_condition(qapp):
    text = squeezed(printed(example(), "blank")[:1])
    assert [condition for condition in Condition if translate(condition) not in text] == []


def test_huge_numbers_print_whole(qapp):
    big = 987_654
    pages = printed(
        example(
            stats={"physique": big},
            pv={"max": big, "current": big},
            dodge=big,
            conditions=[{"id": "a", "condition": "givre", "turns": 4321}],
        )
    )
    assert_tidy(pages)
    assert "4321" in squeezed(pages).replace(",", "")
