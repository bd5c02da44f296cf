"""A player's use of the window, by clicks and keys only."""

from fractions import Fraction

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QAction, QDropEvent, QImage, QKeyEvent, QWheelEvent
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from rules._dice.notation import parse_dice
from tests.pdf_reading import read_pdf, squeezed
from tests.using import (
    answer_file_dialog,
    banners,
    button,
    choose_in_menu,
    click,
    dialog_of,
    editor,
    focused,
    on_disk,
    press,
    retype,
    settle,
    type_in,
    wait_until_saved,
)
from ui._blocks.card import Card
from ui._blocks.derived import DerivedBadge
from ui._blocks.table import TableBlock
from ui._dice.result_view import Die
from ui._language import translate
from ui._widgets.balloon import Balloon
from ui._widgets.keys import TOP_ROW
from ui._widgets.number_entry import NumberEntry


def figure(window, path):
    return next(
        each
        for each in window.view.findChildren(DerivedBadge)
        if each.derived_path == path and each.isVisible()
    )


def drop(window, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    window.dropEvent(
        QDropEvent(
            QPointF(),
            Qt.DropAction.CopyAction,
            data,
            Qt.MouseButton.LeftButton,
            Qt.KeyboardModifier.NoModifier,
        )
    )


def test_the_main_job(launch, qtbot, home, tmp_path):
    window = launch(language="fr")
    click(window.view.cards["ami"].new)
    type_in("Ida Bell")
    press("Ctrl+D")
    type_in("12\n18")
    assert "Malus 0 → −2" in window.view.header.quick.preview.text()
    type_in("\n")
    assert figure(window, "wound_malus").words == "−2" and figure(window, "wound_malus").marked
    assert "dégâts" in window.menus.undo.text() and "Ida Bell" in window.menus.undo.text()
    press("Ctrl+Z")
    assert figure(window, "wound_malus").words == "0"
    press("Ctrl+Shift+Z")
    assert figure(window, "wound_malus").words == "−2"
    press("Ctrl+W", "Ctrl+Q")
    assert not window.isVisible()
    assert [each.name for each in (home / "library").iterdir()] == ["Ida Bell.json"]

    window = launch(language="fr")
    press("Ctrl+F")
    type_in("BÉLL\n")
    assert window.windowTitle() == "Ida Bell — Feuillet"
    assert "Seuil" in window.dice.log.as_text()
    press("Ctrl+E")
    answer_file_dialog(window, tmp_path / "ida.pdf")
    text = squeezed(read_pdf((tmp_path / "ida.pdf").read_bytes()))
    assert "IdaBell" in text and "Malusdeblessure−2" in text


def test_a_character_is_made_without_the_mouse(launch, qtbot):
    window = launch()
    while focused().accessibleName() != "New, Aventures dans le Monde Intérieur":
        press("Tab")
    press("Return")
    type_in("Kit")
    for _stop in range(60):
        if getattr(focused(), "paths", ()) == ("talents.anthropologie",):
            break
        press("Tab")
    type_in("1d6 + 2\t−2\n+3\t1D")
    wait_until_saved(qtbot, window)
    talents = list(on_disk(window.file.path)["talents"].values())[:4]
    assert [(each["dice"], each["bonus"]) for each in talents] == [(1, 2), (0, -2), (0, 3), (1, 0)]


def test_a_talent_shows_its_odds_then_takes_real_dice(launch, ida):
    window = launch(ida)
    click(button(window.view, "Survival"))
    odds = {str(outcome): chance for outcome, chance in window.dice.prepared.preview.chart.odds.items()}
    assert odds["success"] == Fraction(119, 216)
    type_in("366\n")
    assert "1D6" in window.dice.prepared.remark.text()
    type_in("4\n")
    assert "Exploit" in window.dice.log.as_text() and "[3\xa06\xa06] [4]" in window.dice.log.as_text()
    for letter, digit in zip('"(-', "356", strict=True):  # those keys on an AZERTY keyboard, without Shift
        code = TOP_ROW[digit]
        QApplication.sendEvent(
            focused(),
            QKeyEvent(QKeyEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, code, code, 0, letter),
        )
    press("Return")
    assert "[3\xa05\xa06]" in window.dice.log.as_text()


def test_a_second_enter_never_wounds_twice(launch, cli, tmp_path):
    cli("new", "terry", file := tmp_path / "t.json", "--name", "Giram")
    window = launch(file)
    window.view.view_model.prepare("damage", amount=10, reaction="dodge", attack_roll=40)
    type_in("90\n")
    assert window.dice.prepared is None and window.file.value.pv.current == 15


def test_the_free_roller(launch):
    window = launch()
    press("Ctrl+R")
    type_in("2d6+3")
    assert window.dice.prepared.preview.chart.odds[10] == Fraction(1, 6)
    retype(window.dice.prepared.dice, "25\n")
    assert "2D6+3 = 10" in window.dice.log.as_text()


def test_the_free_roller_asks_for_exploding_dice_and_shows_which_counted(launch):
    window = launch()
    press("Ctrl+R")
    type_in("2d6!kh1+1dF-7")
    prepared = window.dice.prepared
    assert "9 times at most" in prepared.preview.details.text()
    retype(prepared.dice, "63\n")
    assert prepared.remark.text() == "Still needed: 1D6 (extra roll)."
    type_in("2-\n")
    dice = [die.accessibleName() for die in window.dice.result.findChildren(Die)]
    assert dice == ["6! · D6 · exploded", "3 · D6 · dropped", "2 · D6 · extra roll", "−1 · DF"]
    assert translate(window.dice.log.view.log.lines[-1].summary.headline) == "2D6!kh1+1DF−7 · 0"


@pytest.mark.parametrize("text", ["1d1", "5/2", "0×1d6!", "1d2!/100000", "1d1000!", "-2d6!kl1", "99d1000!/9"])
def test_the_free_roller_takes_rolls_at_the_edges(launch, text):
    window = launch()
    press("Ctrl+R")
    type_in(text)
    window.dice.grab()
    type_in("\n")
    assert f"{parse_dice(text)} = " in window.dice.log.as_text()


def test_a_refused_action_can_be_done_anyway_and_the_log_says_so(launch, ida):
    window = launch(ida)
    press("Ctrl+K")
    menu = QApplication.activePopupWidget()
    entries = [each for each in menu.findChildren(QAction) if each.data() == "raise_threshold"]
    assert [each.isVisible() for each in entries] == [False]  # It cannot be done now, but a search finds it.
    type_in(f"{entries[0].text()}\n")
    assert not window.dice.prepared.go.isEnabled()
    click(window.dice.prepared.allow)
    assert window.file.value.threshold == 18 and "Allowed by the GM" in window.dice.log.as_text()


def test_a_modifier_joins_a_derived_values_terms(launch, ida):
    window = launch(ida)
    click(figure(window, "wound_malus"))
    type_in("+1\t<b>Blessing\n")
    assert figure(window, "wound_malus").words == "+1"
    figure(window, "wound_malus").setFocus(Qt.FocusReason.TabFocusReason)
    assert "&lt;b&gt;Blessing" in window.findChild(Balloon).label.text()
    press("Tab")
    assert not [
        each for each in window.findChildren(Balloon) if each.isVisible() and "Blessing" in each.label.text()
    ]


def test_a_warning_sits_by_its_field_and_can_be_allowed(launch, ida, cli):
    cli("set", ida, "languages=Latin")
    window = launch(ida)
    click(button(window.view, "1 warning"))
    click(button(window, "Show"))
    languages = editor(window.view, "languages")
    card = next(each for each in window.view.findChildren(Card) if each.isAncestorOf(languages))
    assert languages.isVisible()
    size = card.size()
    click(card.mark)
    click(button(window, "Allow"))
    assert card.mark.isHidden() and card.size() == size
    assert (
        window.file.value.allowed_warnings == ("too_many_languages",) and not window.view.view_model.warnings
    )


def test_rows_are_added_typed_in_and_removed_undoably(launch, ida):
    window = launch(ida)
    window.view.go_to("counters")
    table = editor(window.view, "counters.*.name")
    assert isinstance(table, TableBlock)
    click(table.add)
    type_in("Rations\n")
    window.view.view_model.set("counters.0.value", 5)
    assert [(each.name, each.value) for each in window.file.value.counters] == [("Rations", 5)]
    click(button(window.view, "−"))
    assert window.file.value.counters[0].value == 4
    table.view.setFocus()
    table.view.setCurrentIndex(table.view.rows.index(0, 0))
    press("Del")
    assert window.file.value.counters == ()
    press("Ctrl+Z")
    assert window.file.value.counters[0].name == "Rations"


def test_a_word_undoes_as_one_step_and_undo_shows_its_tab(launch, ida):
    window = launch(ida)
    retype(window.view.header.name, "Zoé & Cie")
    press("Ctrl+N")
    click(window.view.cards["verne"].example)
    press("Ctrl+Z")
    assert (window.file.path, window.view.header.name.text()) == (ida, "Ida")


def test_the_wheel_never_edits_a_field_without_the_focus(launch, ida):
    window = launch(ida)
    entry = editor(window.view, "threshold")
    assert isinstance(entry, NumberEntry)
    none = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False)
    for expected in (17, 18):
        QApplication.sendEvent(
            entry, QWheelEvent(QPointF(5, 5), QPointF(5, 5), QPoint(), QPoint(0, 120), *none)
        )
        assert window.file.value.threshold == expected
        click(entry)


def test_language_and_theme_change_without_losing_the_tabs_or_undo(launch, ida, qtbot):
    window = launch(ida)
    application = window.application
    press("Ctrl+D")
    type_in("5\n")
    press("Ctrl+,")
    dialog = dialog_of(window)
    for name, key in (("language", "f"), ("theme", "d")):
        QTest.keyClick(dialog.combos[name], key)
    click(dialog.apply)
    qtbot.waitUntil(lambda: application.window is not window)
    window = application.window
    assert (
        window.menuBar().actions()[0].text() == "&Fichier"
        and window.palette().window().color().lightness() < 60
    )
    click(window.undo_button)
    assert (window.file.path, window.file.value.fatigue.lost) == (ida, 0)


def test_tabs_come_back_and_only_the_one_in_view_is_loaded(launch, ida, cli, tmp_path):
    cli("new", "terry", other := tmp_path / "other.json")
    launch(other, ida).close()
    window = launch()
    assert [page.path for page in window.tabs.all] == [other, ida]
    assert [file.path for file in window.state.files.all] == [ida]
    assert all(window.tabs.bar.rect().contains(window.tabs.bar.tabRect(index)) for index in (0, 1))
    assert window.settings["recent"] == [str(ida), str(other)]


def test_duplicate_makes_another_character_and_a_copy_is_the_same_one(launch, ida, tmp_path):
    window = launch(ida)
    press("Ctrl+Shift+S")
    answer_file_dialog(window, tmp_path / "copy.json")
    assert on_disk(tmp_path / "copy.json") == on_disk(ida)
    press("Alt+F")
    choose_in_menu("More", "Duplicate")
    assert window.file.value.name == "Ida (copy)" and window.file.value.id != on_disk(ida)["id"]
    press("Ctrl+Shift+C")
    assert QApplication.clipboard().text().startswith("Ida (copy) — Aventures")


def test_dropping_a_picture_a_pdf_or_a_bad_file(launch, ida, cli, tmp_path):
    cli("new", "arthur", knight := tmp_path / "knight.json", "--example")
    cli("pdf", knight, "-o", tmp_path / "knight.pdf")
    (photo := QImage(2400, 3200, QImage.Format.Format_RGB32)).fill(0x884422)
    photo.save(str(tmp_path / "photo.jpg"))
    (bad := tmp_path / "bad.json").write_text('{"format": ')
    window = launch(ida)
    drop(window, tmp_path / "photo.jpg")
    assert window.file.value.portrait.startswith("/9j/")
    drop(window, tmp_path / "knight.pdf")
    assert on_disk(window.file.path) == on_disk(knight)
    drop(window, bad)
    assert "bad.json: line 1" in banners(window)[0] and bad.read_text() == '{"format": '


def test_the_preview_follows_the_choices_and_prints_what_it_shows(launch, ida, cli, tmp_path):
    cli("set", ida, "notes=" + "Confidence\n" * 120)
    window = launch(ida)
    press("Ctrl+P")
    dialog = dialog_of(window)
    with_notes = len(dialog.preview.pages)
    click(dialog.sections["notes"])
    click(dialog.paper.buttons["letter"])
    assert 0 < len(dialog.preview.pages) < with_notes and dialog.preview.pages[0].size == (612, 792)
    assert not dialog.preview.grab().isNull()
    printer = QPrinter()
    printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    dialog.printing.print_on(printer, dialog.preview.pages)
    settle()
    pages = read_pdf((tmp_path / "printed.pdf").read_bytes())
    assert (
        len(pages) == len(dialog.preview.pages)
        and "Ida" in squeezed(pages)
        and "Confidence" not in squeezed(pages)
    )


@pytest.mark.parametrize("typed", ["-5", "2m6", "1,5"])
def test_what_is_not_an_amount_is_never_read_as_one(launch, cli, tmp_path, typed):
    cli("new", "terry", file := tmp_path / "t.json", "--name", "Giram")
    window = launch(file)
    press("Ctrl+D")
    type_in(f"{typed}\n")
    assert (
        window.file.value.pv.current == 25
        and window.view.header.quick.preview.text() == focused().problem != ""
    )


def test_a_link_left_to_do_replaces_the_value_and_a_full_gauge_follows_its_maximum(launch, cli, tmp_path):
    cli("new", "verne", file := tmp_path / "v.json", "--name", "Axel")
    window = launch(file)
    for path, typed in (("traits", "2\t3\t1"), ("health.max", "12")):
        window.view.tabs.show_last()
        window.view.go_to(path)
        type_in(typed)
    hero = window.file.value
    assert (hero.traits.mental, hero.traits.physique, hero.traits.social, hero.health.current) == (
        2,
        3,
        1,
        12,
    )


def test_tab_after_a_typed_score_skips_to_the_next(launch, cli, tmp_path):
    cli("new", "terry", file := tmp_path / "t.json", "--name", "Giram")
    window = launch(file)
    window.view.go_to("stats.physique")
    type_in("70\t45\t35")
    assert window.file.value.stats.model_dump() == {"physique": 70, "mental": 45, "social": 35}


def test_the_actions_menu_is_searched_by_typing(launch, ida):
    window = launch(ida)
    press("Ctrl+K")
    type_in("threshold\n")
    assert "threshold" in translate(window.dice.prepared.action.label).lower()


def test_panels_fold_in_a_narrow_window_and_come_back(launch, ida, qtbot):
    window = launch(ida)
    window.resize(900, 600)
    qtbot.waitUntil(lambda: window.library.isHidden() and window.dice.isHidden())
    window.remember()
    assert window.settings["panels"] == ""
    window.resize(1366, 740)
    qtbot.waitUntil(lambda: window.library.isVisible() and window.dice.isVisible())


def test_the_log_goes_down_to_the_foot_of_its_panel(launch, ida, qtbot):
    window = launch(ida)
    window.view.view_model.act("damage", amount=3)
    qtbot.waitUntil(lambda: window.dice.height() - window.dice.log.geometry().bottom() < 20)


def test_an_action_with_nothing_to_choose_from_says_so(sheet_of):
    shown = sheet_of("dungeon_world")
    shown.view_model.prepare("volley")
    assert "nothing on the sheet will do" in shown.panel.prepared.preview.text.text()
