"""Keys that text fields would otherwise misread or keep to themselves."""

import sys

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

# What the top row of a French or Belgian keyboard gives without Shift.
_AZERTY = dict(zip("&é\"'(-è_çà§!", "123456789068", strict=True))
# Each system's codes for the keys 1 to 9, then 0, whatever is printed on them.
_TOP_ROWS = {"darwin": (18, 19, 20, 21, 23, 22, 26, 28, 25, 29), "win32": range(2, 12)}
TOP_ROW = dict(zip("1234567890", _TOP_ROWS.get(sys.platform, range(10, 20)), strict=True))


def azerty_digit(event: QKeyEvent) -> str:
    """The digit of a top-row key pressed without Shift. A minus from any other key stays a minus."""
    digit = _AZERTY.get(event.text(), "")
    code = event.nativeVirtualKey() if sys.platform == "darwin" else event.nativeScanCode()
    return digit if digit and TOP_ROW[digit] == code else ""


def forward_shortcut(widget: QWidget, event: QKeyEvent) -> bool:
    """A focused text field would keep Ctrl+Z, and on Linux Ctrl+E or Ctrl+K, from the menus."""
    if event.modifiers() & Qt.KeyboardModifier.ControlModifier or event.matches(
        QKeySequence.StandardKey.Undo
    ):
        pressed = QKeySequence(event.keyCombination())
        for action in widget.window().findChildren(QAction):
            if pressed in action.shortcuts():
                action.trigger()
                return True
    return False


def pastes_rows(event: QEvent) -> bool:
    """Whether it is Ctrl+V with a spreadsheet's cells on the clipboard, rather than one text."""
    pressed = (
        event.type() == QEvent.Type.KeyPress
        and isinstance(event, QKeyEvent)
        and event.matches(QKeySequence.StandardKey.Paste)
    )
    return pressed and "\t" in QApplication.clipboard().text().lstrip("\t\r\n")
