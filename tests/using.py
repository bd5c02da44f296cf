"""Using the window as a person does: by clicks and keys."""

import json
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLabel, QLineEdit, QMenu

from desktop._window.dialogs.jobs import Job
from ui._blocks.binding import paths_under
from ui._language import translate
from ui._widgets.buttons import Button


def settle():
    """Let what a click has put off happen, and wait for long work to end."""
    busy = True
    while busy:
        for _round in range(3):
            QApplication.processEvents()
        busy = any(job.running for each in QApplication.topLevelWidgets() for job in each.findChildren(Job))


def focused():
    popup = QApplication.activePopupWidget()
    active = QApplication.activeWindow()
    if not popup and not (active and active.isVisible()):  # with no window manager, after a popup closes
        shown = [each for each in QApplication.topLevelWidgets() if each.isVisible() and each.focusWidget()]
        (QApplication.activeModalWidget() or shown[0]).activateWindow()
        QApplication.processEvents()
    widget = (popup.focusWidget() or popup) if popup else QApplication.focusWidget()
    assert widget, "the keyboard leads nowhere"
    return widget


def press(*combinations):
    for keys in combinations:
        combination = QKeySequence(keys)[0]
        QTest.keyClick(focused(), combination.key(), combination.keyboardModifiers())
        QApplication.processEvents()


def type_in(text):
    """A new line is the Enter key, and a tab the Tab key."""
    for letter in text:
        if letter in "\n\t":
            press("Return" if letter == "\n" else "Tab")
        elif letter.isascii():
            QTest.keyClick(focused(), letter)
        else:
            event = QKeyEvent(QKeyEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, letter)
            QApplication.sendEvent(focused(), event)
    QApplication.processEvents()


def click(widget):
    QApplication.processEvents()
    assert widget.isVisible() and widget.isEnabled()
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton)
    settle()


def button(root, words):
    QApplication.processEvents()
    found = [
        each
        for each in root.findChildren(Button)
        if words in (each.words, each.words or each.accessibleName())
    ]
    found = [each for each in found if each.isVisible()]
    assert found, f"no button {words!r}"
    return found[0]


def words_in(root):
    QApplication.processEvents()
    return "\n".join(each.text() for each in root.findChildren(QLabel) if each.isVisible())


def editor(root, path):
    return next(widget for each, widget in paths_under(root) if each == path)


def retype(widget, text):
    click(widget)
    press("Ctrl+A")
    type_in(text)


def choose_in_menu(*labels):
    """With the arrows and Enter, in the menu that is open."""
    for label in labels:
        menu = QApplication.activePopupWidget()
        assert isinstance(menu, QMenu)
        for _entry in range(len(menu.actions()) + 1):
            if menu.activeAction() and menu.activeAction().text().startswith(label):
                break
            press("Down")
        assert menu.activeAction().text().startswith(label), [each.text() for each in menu.actions()]
        press("Return")


def dialog_of(window):
    settle()
    return [each for each in window.findChildren(QDialog) if each.isVisible()][-1]


def answer_file_dialog(window, path):
    dialog = dialog_of(window)
    assert isinstance(dialog, QFileDialog)
    name = dialog.findChild(QLineEdit, "fileNameEdit")
    name.selectAll()
    QTest.keyClicks(name, str(path))
    QTest.keyClick(name, Qt.Key.Key_Return)
    settle()
    window.activateWindow()
    QApplication.processEvents()


def banners(window):
    return [banner.text for banner, _widget in window.banners.shown.values()]


def on_disk(path):
    stored = json.loads(Path(path).read_bytes())
    return stored.get("character") or stored["party"]


def log_on_disk(party):
    return [each for each in on_disk(party)["records"] if "text" in each]


def wait_until_saved(qtbot, window):
    qtbot.waitUntil(lambda: not any(file.dirty for file in window.state.files.all))


def click_cell(view, line, label):
    """In a table of rows: the cell under that heading, or that row's button."""
    QApplication.processEvents()
    labels = [getattr(each, "label", None) or each.field_type.meta.label for each in view.rows.columns]
    place = view.visualRect(view.rows.index(line, list(map(translate, labels)).index(label)))
    assert place.width()
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=place.center())
    QApplication.processEvents()
