"""Keys go where the user aimed them. Nobody is wounded unless the user went to the damage box.

Every control is clicked as a person would, and then `20` and Enter are typed blindly.
"""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QMenu

from rules._model import paths
from rules._model.changes import ABSENT, diff
from rules._model.fields import Row
from tests.using import click, focused, press, settle, type_in
from ui._blocks.rows_view import RowsView
from ui._board.model import WHO
from ui._board.quick_bar import BoardQuickBar
from ui._sheet.quick_bar import AmountEntry, QuickBar
from ui._widgets.popups import SearchPopup


class Trial:
    """One gesture after another, each from the same start, and each just after a visit to the damage box."""

    def __init__(self, window, go_to_damage_box):
        self.window, self.go_to_damage_box = window, go_to_damage_box
        self.faults, self.typed, self.added, self.prepared = [], 0, 0, 0

    def values(self):
        return [each.value for each in self.window.state.files.all]

    def changes_since(self, before):
        pairs = zip(before, self.values(), strict=False)
        return [
            change
            for old, new in pairs
            for change in diff(old, new)
            if change.path[0] not in ("log", "records")
        ]

    def close_all(self):
        while shown := QApplication.activePopupWidget() or QApplication.activeModalWidget():
            shown.close()
        self.window.activateWindow()
        settle()

    def start_again(self, tab, part):
        self.close_all()
        self.window.workspace.stack.setIndex(0)
        self.window.workspace.changed.emit()
        self.window.dice._finished()
        self.window.dice._drop_result()
        self.window.tabs.select(tab)
        self.go_to_damage_box()
        self.window.view.tabs.bar.setCurrentIndex(part)
        settle()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def buttons(self):
        view = self.window.view
        bars = [*view.findChildren(QuickBar), *view.findChildren(BoardQuickBar)]
        return [
            each
            for each in view.findChildren(QAbstractButton)
            if each.isVisible() and each.isEnabled() and not any(bar.isAncestorOf(each) for bar in bars)
        ]

    def try_every_button(self, then=lambda: None):
        tab = self.window.tabs.current
        for part in range(self.window.view.tabs.bar.count()):
            self.start_again(tab, part)
            for place in range(len(self.buttons())):
                for typed_in_popup in ("", "Biscuits\n"):
                    self.start_again(tab, part)
                    if place >= len(buttons := self.buttons()):
                        break
                    name, before = buttons[place].accessibleName(), self.values()
                    click(buttons[place])
                    acted = self.window.dice.result is not None  # The rules may add rows, such as a ledger's.
                    searches = isinstance(QApplication.activePopupWidget(), SearchPopup)
                    type_in(typed_in_popup)
                    self.close_all()
                    then()
                    self.type_blindly(name, self.values() if acted else before)
                    if not searches:
                        break

    def try_every_entry(self, open_menu):
        tab, part = self.window.tabs.current, self.window.view.tabs.bar.currentIndex()
        place, entries = 0, [None]
        while place < len(entries):
            self.start_again(tab, part)
            open_menu()
            menu, before = QApplication.activePopupWidget(), self.values()
            assert isinstance(menu, QMenu)
            entries = list(_ways_through(menu))
            name = entries[place][-1].text()
            for entry in entries[place]:
                QApplication.activePopupWidget().setActiveAction(entry)
                settle()
            press("Return")
            self.close_all()
            self.type_blindly(name, before)
            place += 1

    def type_blindly(self, name, before_gesture):
        window, before, played = self.window, self.values(), []
        by_gesture = self.changes_since(before_gesture)
        new_rows = [each.path for each in by_gesture if each.before is ABSENT and isinstance(each.after, Row)]
        in_hand, focus = window.dice.prepared, focused()
        in_hand = in_hand and in_hand.action.request.action
        if in_hand:
            self.prepared += 1
            if not window.dice.isAncestorOf(focus):
                self.faults.append(f"{name}: the keys are not in the dice")
        tables = [each.rows.path for each in window.view.findChildren(RowsView) if each.isVisible()]
        window.workspace.played.connect(note := lambda result: played.append(result.action.request.action))
        in_table = any(
            each is focus or each.isAncestorOf(focus) for each in window.view.findChildren(RowsView)
        )
        edited = _paths_edited_by(focus)
        type_in("20\n")
        self.close_all()
        window.workspace.played.disconnect(note)
        self.typed += 1
        # A search box that is in hand adds what it finds.
        searching = isinstance(focus, QLineEdit) and not isinstance(focus, AmountEntry)
        changed = [
            each.path for each in self.changes_since(before) if not (searching and each.before is ABSENT)
        ]
        elsewhere = {each[0] for each in changed} - edited
        if played and not in_hand and not searching and not isinstance(focus, QAbstractButton):
            self.faults.append(f"{name}: typing played {played}")
        elif in_hand and set(played) - {in_hand}:
            self.faults.append(f"{name}: typing played {played}, not {in_hand}")
        elif len(new_rows) == 1 and new_rows[0][0] in tables and not in_hand:
            self.added += 1
            self.check_row(name, new_rows[0], changed, in_table)
        elif not in_hand and not isinstance(focus, QAbstractButton) and elsewhere:
            self.faults.append(f"{name}: typing changed {changed}")

    def check_row(self, name, path, changed, in_table):
        row = paths.get(self.window.file.value, ".".join(path))
        if any(each[: len(path)] != path for each in changed):
            self.faults.append(f"{name}: typing changed {changed}, outside the new row")
        elif getattr(row, "name", "") == "Biscuits" and row.model_dump().get("quantity", 20) != 20:
            self.faults.append(f"{name}: there are {row.quantity} biscuits")
        elif not in_table:
            self.faults.append(f"{name}: the keys are not in the new row of {path[0]}")


def _ways_through(menu):
    """Give each entry, after the headings that lead to it."""
    # Not by `action.menu()`, whose result PySide6 destroys.
    submenus = {each.menuAction(): each for each in menu.findChildren(QMenu)}
    for each in menu.actions():
        if not (each.isEnabled() and each.isVisible() and each.text()):
            continue
        if each in submenus:
            yield from ((each, *way) for way in _ways_through(submenus[each]))
        else:
            yield (each,)


def _paths_edited_by(widget):
    """Name the fields of the editor that holds this widget."""
    if widget.accessibleName() == "Initiative":
        return {"fight"}
    while widget and not hasattr(widget, "paths"):
        widget = widget.parentWidget()
    return {each.partition(".")[0] for each in widget.paths} if widget else set()


@pytest.fixture
def hero(game_id, cli, tmp_path):
    cli("new", game_id, file := tmp_path / "hero.json", "--example")
    cli("set", file, "portrait=")
    return file


def test_on_a_sheet(hero, launch):
    window = launch(hero)
    trial, start = Trial(window, window.view.type_amount), window.file.value
    type_in("20\n")
    assert window.file.value == start, "opening a sheet is not going to its damage box"
    trial.try_every_button()
    trial.try_every_entry(window.view.list_actions)
    assert not trial.faults, "\n".join(trial.faults)
    assert trial.added and trial.prepared


@pytest.fixture
def fight(game_id, hero, cli, launch, tmp_path):
    cli("party", "new", party := tmp_path / "party.json", hero)
    cli("do", party, "add_foe", "--on", cli("get", hero, "name").strip().strip('"'), "name=Double", "count=2")
    cli("do", party, "start_fight")
    return launch(party)


def click_row(view, line):
    place = view.visualRect(view.board.index(line, WHO)).center()
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=place)
    settle()


def test_on_the_board(fight):
    board = fight.view

    def go_to_damage_box():
        board.show_table()
        click_row(board.view, 0)

    def click_the_target():
        if (aim := board.controller.aim) and aim.targets:
            click_row(board.view, [each.id for each in board.view.board.lines].index(aim.targets[0]))

    trial = Trial(fight, go_to_damage_box)
    trial.try_every_button(then=click_the_target)
    board.show_table()
    trial.try_every_entry(board.menu.click)
    assert not trial.faults, "\n".join(trial.faults)
    assert trial.added and trial.prepared


def test_going_to_the_damage_box_does_wound_but_never_by_two_dice_run_together(fight):
    board, start = fight.view, fight.view.controller.loaded
    click_row(board.view, 0)
    type_in("20 19\n")
    assert board.controller.loaded == start
    press("Esc")
    type_in("1\n")
    assert fight.dice.prepared or board.controller.party.records[-1].params["amount"] == 1
