"""A log as a list: each line leads with its outcome and its number, and opens to the arithmetic."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QFrame, QListView, QStyle, QStyledItemDelegate, QWidget

from rules._model.text import joined
from ui._dice.log_model import LogLine, LogModel
from ui._fonts import Face
from ui._language import is_known, tr, translate
from ui._text.sheet import labelled
from ui._widgets.buttons import ENTER_KEYS, Button
from ui._widgets.drawing import RIGHT, draw_icon, rounded, write
from ui._widgets.labels import Label
from ui._widgets.layouts import boxed, column, row
from ui._widgets.scrollbars import slim
from ui._widgets.tables import Index
from ui._widgets.theme import colours, font, px, tone_colour, wash

_LINE, _SECOND_LINE = 24, 15


def _head_height(line: LogLine) -> int:
    return px(_LINE + (_SECOND_LINE if _second_line(line) else 0))


def _second_line(line: LogLine) -> str:
    """Who it was, and the action if the headline does not name it."""
    if line.summary is None or not line.summary.who:
        return ""
    is_named = translate(line.summary.label) in translate(line.summary.headline)
    return translate(joined([line.who, "" if is_named else line.summary.label], " · "))


class _LineDelegate(QStyledItemDelegate):
    def __init__(self, view: "LogView") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: Any, index: Index) -> QSize:
        line, view = self._view.log.lines[index.row()], self._view
        details = view.details if line.record and line.record.id == view.opened else None
        return QSize(
            px(80), _head_height(line) + (details.heightForWidth(view.viewport().width()) if details else 0)
        )

    def paint(self, painter: QPainter, option: Any, index: Index) -> None:
        c, line, rect = colours(), self._view.log.lines[index.row()], QRect(option.rect)
        area = QRect(rect.x() + px(9), rect.y() + px(2), rect.width() - px(13), px(20))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if line.record is None:
            write(painter, area.adjusted(-px(8), px(2), 0, 0), line.text, c.muted, font(Face.STRONG, 12))
            return
        summary, focused = line.summary, option.state & QStyle.StateFlag.State_HasFocus
        tone = tone_colour(summary.tone) if summary and summary.tone else None
        if line.record.id == self._view.opened or focused or option.state & QStyle.StateFlag.State_MouseOver:
            rounded(
                painter, rect.adjusted(0, 1, 0, -1), wash(tone or c.accent, 0.08), c.edge if focused else None
            )
        rounded(
            painter,
            QRect(rect.x() + 1, rect.y() + px(5), px(3), _head_height(line) - px(10)),
            tone or QColor(c.line),
            radius=1.5,
        )
        write(painter, area, line.record.time, c.muted, font(size=12), RIGHT)
        room = area.adjusted(0, 0, -px(52 if line.is_private else 34), 0)
        if line.is_private:
            draw_icon(
                painter, QRect(room.right() + px(3), room.y() + px(4), px(13), px(13)), "eye-off", c.muted
            )
        if summary is None or not (headline := translate(summary.headline)):
            write(painter, room, " ".join(line.text.split()), c.ink, font(size=13))
            return
        write(painter, room, headline, tone or c.ink, font(Face.STRONG, 14))
        write(painter, area.translated(0, px(16)), _second_line(line), c.muted, font(size=12))


class LogView(QListView):
    def __init__(
        self, correct: Callable[[LogLine, bool], object], is_tonight: Callable[[LogLine], bool]
    ) -> None:
        super().__init__()
        self._correct, self._is_tonight = correct, is_tonight
        self.log, self.opened = LogModel(self), ""
        self.details: QWidget | None = None
        slim(self).setAccessibleName(tr("Log"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setModel(self.log)
        self.setItemDelegate(_LineDelegate(self))
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setResizeMode(self.ResizeMode.Adjust)
        self.setFocusPolicy(
            Qt.FocusPolicy.TabFocus
        )  # a click leaves the keyboard with the sheet or the board
        self.setMinimumHeight(px(40))
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self._at_the_end = True
        self.log.modelAboutToBeReset.connect(self._close)
        self.verticalScrollBar().rangeChanged.connect(self._stay_at_the_end)
        self.verticalScrollBar().actionTriggered.connect(self._scrolled)

    def show_end(self) -> None:
        self._at_the_end = True
        self.scrollToBottom()

    def toggle(self, index: QModelIndex) -> None:
        line = self.log.lines[index.row()] if index.isValid() else None
        if line is None or line.record is None:
            return
        was_open = line.record.id == self.opened
        self._close()
        if not was_open:
            self.opened, self.details, self._at_the_end = line.record.id, self._details(line), False
            self.details.setParent(self.viewport())
            self.details.show()
        self.doItemsLayout()
        self.scrollTo(index)

    def updateEditorGeometries(self) -> None:
        """Qt calls this after each layout."""
        for at, line in enumerate(self.log.lines if self.details else ()):
            if self.details and line.record and line.record.id == self.opened:
                self.details.setGeometry(
                    self.visualRect(self.log.index(at)).adjusted(0, _head_height(line), 0, 0)
                )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        in_details = self.details and self.details.geometry().contains(event.position().toPoint())
        if event.button() == Qt.MouseButton.LeftButton and not in_details:
            self.toggle(self.indexAt(event.position().toPoint()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Its first click has opened the line."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, *ENTER_KEYS):
            self.toggle(self.currentIndex())
            if self.details and (buttons := self.details.findChildren(Button)):
                buttons[0].setFocus()
        else:
            self._at_the_end = False
            super().keyPressEvent(event)

    def focusInEvent(self, event: Any) -> None:
        if not self.currentIndex().isValid():
            self.setCurrentIndex(self.log.index(len(self.log.lines) - 1))
        super().focusInEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.updateEditorGeometries()

    def _details(self, line: LogLine) -> QWidget:
        lines = line.summary.lines if line.summary and is_known(line.summary.text) else [("", line.text)]
        text = "\n".join(
            labelled(about, each) if about and len(lines) > 1 else translate(each) for about, each in lines
        )
        buttons = [
            Button(words, lambda remove=remove: self._correct(line, remove), look="quiet", icon=icon)  # type: ignore[misc]
            for words, icon, remove in ((tr("Correct"), "pencil", False), (tr("Remove"), "x", True))
            if self._is_tonight(line)
        ]
        layout = column(Label(text, size=13, wrap=True), *([row(*buttons, None)] if buttons else []), gap=2)
        layout.setContentsMargins(px(9), 0, px(4), px(5))
        return boxed(layout)

    def _close(self) -> None:
        if self.details:
            self.details.hide()
            self.details.deleteLater()
        self.opened, self.details = "", None

    def _scrolled(self) -> None:
        bar = self.verticalScrollBar()
        self._at_the_end = bar.sliderPosition() == bar.maximum()

    def _stay_at_the_end(self, _low: int, high: int) -> None:
        if self._at_the_end:
            self.verticalScrollBar().setValue(high)
