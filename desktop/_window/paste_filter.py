"""Ctrl+V of a picture, wherever the focus is. A shortcut would take that key from the boxes and tables."""

import re
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QComboBox, QLineEdit, QWidget


class PasteFilter(QObject):
    """It watches only the focused widget: every event of the application would be slow to filter."""

    def __init__(self, within: QWidget, paste: Callable[[], bool]) -> None:
        super().__init__(within)
        self._within, self._paste = within, paste
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        return event.matches(QKeySequence.StandardKey.Paste) and not _is_text_for(watched) and self._paste()

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        if old:
            old.removeEventFilter(self)
        if new and new.window() is self._within.window():
            new.installEventFilter(self)


def _is_text_for(widget: QObject) -> bool:
    """A spreadsheet copies a picture of its cells with their text; a browser, a picture's address with it."""
    copied = QApplication.clipboard().mimeData()
    if not copied or not copied.hasImage() or any(url.isLocalFile() for url in copied.urls()):
        return False
    text = not re.fullmatch(r"((https?|data|blob):\S+)?", copied.text().strip())
    return text and isinstance(widget, QLineEdit | QComboBox | QAbstractScrollArea)
