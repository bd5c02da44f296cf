"""Using the board from the keyboard, and by the mouse."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.using import focused, press, type_in, wait_until_saved
from ui._board.cells import chips_in, gauge_cells, inner
from ui._board.model import HEALTH, STATES, WHO


def select(window, *names):
    """With the arrows, and Ctrl+Space for more than one."""
    view = window.view.view
    rows = [[line.name for line in view.board.lines].index(name) for name in names]
    press("Ctrl+D", "Home", *["Down"] * rows[0])
    for row in rows[1:]:
        step = row - view.currentIndex().row()
        press(*["Ctrl+Down" if step > 0 else "Ctrl+Up"] * abs(step), "Ctrl+Space")


def tab_to(name):
    seen = []
    for _stop in range(80):
        seen.append(focused().accessibleName())
        if focused().accessibleName().startswith(name):
            return
        press("Tab")
    raise AssertionError(f"the Tab key never reaches {name!r}, only {list(dict.fromkeys(seen))}")


def make_foes(name, count):
    """With a name that no catalogue has."""
    press("Ctrl+D", "Ctrl+PgDown")
    type_in(f"{name}\t{count}\n\n")


def turn(window):
    return next(line.name for line in window.view.view.board.lines if line.has_turn)


def undo_all(qtbot, window):
    while window.menus.undo.isEnabled():
        press("Ctrl+Z")
    wait_until_saved(qtbot, window)


def names(window):
    return [line.name for line in window.view.view.board.lines]


def line_of(window, name):
    return window.view.view.board.lines[names(window).index(name)]


def cell_of(window, name, column=WHO):
    QApplication.processEvents()
    view = window.view.view
    return view.visualRect(view.board.index(names(window).index(name), column))


def click_at(window, point):
    QTest.mouseClick(window.view.view.viewport(), Qt.MouseButton.LeftButton, pos=point)
    QApplication.processEvents()
    return QApplication.activePopupWidget()


def click_row(window, name):
    click_at(window, cell_of(window, name).center())


def click_gauge(window, name, place=0):
    cells = gauge_cells(
        inner(cell_of(window, name, HEALTH)), len(line_of(window, name).overview.summary.gauges)
    )
    return click_at(window, cells[place].center().toPoint())


def click_chip(window, name, words):
    chips = chips_in(inner(cell_of(window, name, STATES)), line_of(window, name).overview.states)
    return click_at(window, next(each for each in chips if each.text.startswith(words)).rect.center())


def click_found(popup, title):
    index = popup.list.model().index([each.title for each in popup.found].index(title), 0)
    popup.list.scrollTo(index)
    QTest.mouseClick(
        popup.list.viewport(), Qt.MouseButton.LeftButton, pos=popup.list.visualRect(index).center()
    )
    QApplication.processEvents()


def drag_above(window, name, other):
    viewport, left = window.view.view.viewport(), Qt.MouseButton.LeftButton
    end = cell_of(window, other).topLeft() + QPoint(60, 3)
    QTest.mousePress(viewport, left, pos=cell_of(window, name).center())
    QTest.mouseMove(viewport, end)
    QTest.mouseRelease(viewport, left, pos=end)
    QApplication.processEvents()


def states(window, name):
    return [each.id for each in line_of(window, name).overview.states]
