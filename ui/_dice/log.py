"""A log on screen, the newest line last."""

from collections.abc import Iterable

from PySide6.QtGui import QColor, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QTextEdit

from ui._fonts import Face
from ui._language import long_date, tr
from ui._model.workspace import LogLine
from ui._widgets.scrollbars import slim
from ui._widgets.theme import colours, font, px

SHOWN_LINES = 300


class LogView(QTextEdit):
    def __init__(self) -> None:
        super().__init__()
        self._evening = ""
        slim(self).setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setTabChangesFocus(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName(tr("Log"))
        self.setPlaceholderText(tr("Rolls and actions will be listed here."))
        self.setFont(font(size=13))
        self.setMinimumHeight(px(40))
        self.document().setDocumentMargin(0)
        self.document().setMaximumBlockCount(SHOWN_LINES * 2)
        self.verticalScrollBar().rangeChanged.connect(
            lambda _low, high: self.verticalScrollBar().setValue(high)
        )

    def show_lines(self, lines: Iterable[LogLine]) -> None:
        self.clear()
        self._evening = ""
        self.add(*lines)

    def add(self, *lines: LogLine) -> None:
        cursor, c = QTextCursor(self.document()), colours()
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.beginEditBlock()
        for line in lines:
            if line.evening != self._evening:
                self._evening = line.evening
                self._paragraph(cursor, (long_date(line.evening), Face.STRONG, c.muted))
            about = f"{line.about}  " if line.about else ""
            self._paragraph(
                cursor,
                (f"{line.time}  ", Face.BODY, c.muted),
                (about, Face.STRONG, c.ink),
                (line.text, Face.BODY, c.ink),
            )
        cursor.endEditBlock()

    def _paragraph(self, cursor: QTextCursor, *runs: tuple[str, Face, str]) -> None:
        block = QTextBlockFormat()
        block.setTopMargin(px(3))
        if not self.document().isEmpty():
            cursor.insertBlock(block)
        for text, face, colour in runs:
            look = QTextCharFormat()
            look.setFont(font(face, 13))
            look.setForeground(QColor(colour))
            cursor.insertText(text, look)
