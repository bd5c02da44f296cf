"""What every game's sheet must hold to on screen."""

import random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QLabel,
    QLineEdit,
    QMenu,
    QTabBar,
    QTableView,
    QToolButton,
    QWidget,
)

from rules._core import engine
from rules._model.errors import FeuilletError
from rules._model.field_types import field_types_of
from tests.contract.samples import any_params, example, is_on_sheet, with_texts
from tools.samples import field_paths, with_rows
from ui._blocks.binding import paths_under
from ui._blocks.derived import DerivedButton
from ui._language import set_language
from ui._widgets.buttons import Button
from ui._widgets.tab_order import stops


def each_tab(qtbot, sheet):
    for index in range(sheet.tabs.bar.count()):
        sheet.tabs.bar.setCurrentIndex(index)
        qtbot.wait(15)
        yield sheet.tabs.page(index)


def open_every_tab(qtbot, sheet):
    return list(each_tab(qtbot, sheet))


def texts_under(root):
    for widget in root.findChildren(QWidget):
        if isinstance(widget, QToolButton):  # Qt's own, which Qt translates
            continue
        yield widget.accessibleName()
        if isinstance(widget, QLabel | QAbstractButton):
            yield widget.text()
        elif isinstance(widget, QLineEdit):
            yield widget.placeholderText()
        elif isinstance(widget, QComboBox):
            yield from map(widget.itemText, range(widget.count()))
        elif isinstance(widget, QTabBar):
            yield from map(widget.tabText, range(widget.count()))


def test_every_stored_field_has_an_editor_and_every_derived_value_explains_itself(game, sheet_of, qtbot):
    shown = sheet_of(game.id, with_rows(example(game), 1))
    open_every_tab(qtbot, shown.sheet)
    bound = {path for path, _widget in paths_under(shown.sheet)}
    unbound = [
        path
        for path, _field_type in field_paths(game.character)
        if path not in bound and is_on_sheet(game, shown.view_model.model, path)
    ]
    assert [path for path in unbound if not path.startswith("lore.")] == []  # It shows one entry at a time.
    explained = {each.derived_path for each in shown.sheet.findChildren(DerivedButton)}
    unexplained = (path for path in shown.view_model.derived if path not in explained)
    assert [
        path for path in unexplained if is_on_sheet(game, shown.view_model.model, f"derived.{path}")
    ] == []


def test_every_action_opens_from_the_menu_with_every_parameter(game, sheet_of, qtbot):
    shown = sheet_of(game.id)
    qtbot.mouseClick(shown.sheet.header.menu, Qt.MouseButton.LeftButton)
    menu = shown.sheet.header.menu.findChild(QMenu)
    entries = {entry.data(): entry for entry in menu.actions() if entry.data()}
    for each in (menu, *menu.findChildren(QMenu)):
        assert (
            sum(one.isVisible() and one.isEnabled() and not one.isSeparator() for one in each.actions()) <= 12
        )
    listed = {each.id: each for each in engine.listed_actions(shown.view_model.model)}
    assert entries.keys() == listed.keys()
    for action in listed.values():
        entries[action.id].trigger()
        form = shown.panel.prepared.form
        for button in form.findChildren(Button):
            if button.words == "More options":
                button.click()
        asked = {name for name, each in field_types_of(action.params).items() if not each.meta.internal}
        assert {*form.editors, *filter(form.is_moot, asked)} == asked, action.id
        preview = shown.panel.prepared.preview
        assert preview.text.text() or preview.pool.text(), action.id
    menu.close()


@pytest.mark.parametrize("language", ["fr", "en"])
def test_play_fits_without_scrolling_and_no_label_is_cut(game, language, sheet_of, qtbot):
    set_language(language)
    shown = sheet_of(game.id)
    assert shown.window.width() == 1366 - 192
    for index, page in enumerate(each_tab(qtbot, shown.sheet)):
        assert page.horizontalScrollBar().maximum() == 0
        assert index or page.verticalScrollBar().maximum() == 0
        for widget in shown.sheet.findChildren(QWidget):
            single_line = isinstance(widget, Button) or (
                type(widget).__name__ == "Label" and not widget.wordWrap()
            )
            if single_line and widget.isVisible() and widget.text():
                assert widget.width() >= widget.sizeHint().width() - 1, widget.text()


def test_nothing_is_untranslated(game, untranslated, sheet_of, qtbot):
    for character in (example(game), game.character(id="new")):
        shown = sheet_of(game.id, character)
        open_every_tab(qtbot, shown.sheet)
        for action_id in engine.actions_of(game):
            shown.view_model.prepare(action_id)
        assert untranslated(" ".join(texts_under(shown.window)), character) == set()


def test_every_control_has_an_accessible_name_and_is_reached_by_tab(game, sheet_of, qtbot):
    shown = sheet_of(game.id)
    for _page in each_tab(qtbot, shown.sheet):
        reached = stops(shown.sheet)
        for widget in shown.sheet.findChildren(QWidget):
            takes_tab = widget.focusPolicy() in (Qt.FocusPolicy.TabFocus, Qt.FocusPolicy.StrongFocus)
            if takes_tab and widget.isVisible() and not isinstance(widget, QTabBar):
                assert widget.accessibleName(), type(widget)
                assert widget in reached or not widget.isEnabled(), widget.accessibleName()


def test_each_step_left_to_do_leads_to_a_field(game, sheet_of, qtbot):
    shown = sheet_of(game.id, game.character(id="new"))
    for notice in engine.todo_of(game, shown.view_model.model):
        shown.sheet.header.quick.amount.setFocus()
        shown.sheet.go_to(notice.path)
        focus = shown.window.focusWidget()
        assert focus is not shown.sheet.header.quick.amount and focus.isVisible(), notice.id
        assert focus.focusPolicy() & Qt.FocusPolicy.TabFocus, notice.id
        assert not isinstance(focus, QLineEdit) or focus.selectedText() == focus.text(), notice.id


def test_users_text_stays_text_and_does_not_widen_the_window(game, sheet_of, qtbot):
    character, _texts = with_texts(
        with_rows(example(game), 2), lambda index, _field_type: f"<b>Zoé</b> & Cie {'x' * 120}{index}"
    )
    shown = sheet_of(game.id, character)
    open_every_tab(qtbot, shown.sheet)
    assert shown.window.width() == 1366 - 192
    for widget in shown.window.findChildren(QWidget):
        assert "<b>Zoé" not in widget.toolTip()
        if isinstance(widget, QLabel) and "<b>" in widget.text():
            assert widget.textFormat() == Qt.TextFormat.PlainText


def test_the_sheet_follows_random_play(game, sheet_of, qtbot, qtmodeltester):
    shown, rng = sheet_of(game.id), random.Random(3)
    open_every_tab(qtbot, shown.sheet)
    shown.workspace.random = rng
    for _step in range(40):
        action = rng.choice(list(game.actions))
        try:
            shown.workspace.perform(
                shown.view_model.prepared_action(action.id, any_params(rng, action, shown.view_model.model))
            )
        except FeuilletError:
            continue
        shown.sheet.tabs.step(1)
        shown.window.repaint()
    assert shown.workspace.stack.count() > 5
    for path, widget in paths_under(shown.sheet):
        if (
            "*" not in path
            and hasattr(widget, "set_value")
            and hasattr(widget, "value")
            and len(widget.paths) == 1
        ):
            assert widget.value == shown.view_model.get(path), path
    qtmodeltester.check(shown.sheet.findChild(QTableView).model())
