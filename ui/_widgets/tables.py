"""A table view without the look of a spreadsheet, and a model whose rows keep their identity."""

import operator
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Generic, Protocol, TypeAlias, TypeVar

from PySide6.QtCore import (
    QAbstractTableModel,
    QCoreApplication,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QPoint,
    QRect,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QFontMetrics, QInputMethodEvent, QMouseEvent, QPainter, QPalette
from PySide6.QtWidgets import QFrame, QHeaderView, QTableView, QWidget

from ui._fonts import Face
from ui._widgets.drawing import LEFT, accent_of, write
from ui._widgets.scrollbars import slim
from ui._widgets.theme import colours, font, px

Index: TypeAlias = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
_HEADING_SIZE = 12


class Identified(Protocol):
    @property
    def id(self) -> str: ...


R = TypeVar("R", bound=Identified)


class ListModel(QAbstractTableModel, Generic[R]):
    """It tells Qt which rows came, left or moved, so that an open editor and the selection stay on theirs."""

    reshaped = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: list[R] = []

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def show_rows(self, rows: Sequence[R], differ: Callable[[R, R], bool] = operator.is_not) -> None:
        places = {row.id: at for at, row in enumerate(rows)}
        if reshaped := [row.id for row in self.rows] != list(places):
            self._reshape(rows, places)
        changed = [at for at, (old, new) in enumerate(zip(self.rows, rows, strict=True)) if differ(old, new)]
        self.rows = list(rows)
        if changed:
            self.dataChanged.emit(self.index(changed[0], 0), self.index(changed[-1], self.columnCount() - 1))
        if reshaped:
            self.reshaped.emit()

    def _reshape(self, rows: Sequence[R], places: dict[str, int]) -> None:
        for stays, run in groupby(
            reversed(range(len(self.rows))), [row.id in places for row in self.rows].__getitem__
        ):
            if not stays:
                last, *earlier = run
                self.beginRemoveRows(ROOT, first := last - len(earlier), last)
                del self.rows[first : last + 1]
                self.endRemoveRows()
        known = {row.id for row in self.rows}
        if new := [row for row in rows if row.id not in known]:
            self.beginInsertRows(ROOT, len(self.rows), len(rows) - 1)
            self.rows += new
            self.endInsertRows()
        if [row.id for row in self.rows] != list(places):
            self.layoutAboutToBeChanged.emit()
            moved = self.persistentIndexList()
            targets = [self.index(places[self.rows[each.row()].id], each.column()) for each in moved]
            self.rows.sort(key=lambda row: places[row.id])
            self.changePersistentIndexList(moved, targets)
            self.layoutChanged.emit()


class _Heading(QHeaderView):
    def sizeHint(self) -> QSize:
        return QSize(0, px(21))

    def paintSection(self, painter: QPainter, rect: QRect, index: int) -> None:
        painter.fillRect(rect, QColor(colours().card))
        painter.fillRect(rect.x(), rect.bottom(), rect.width(), 1, QColor(colours().edge))
        text = self.model().headerData(index, Qt.Orientation.Horizontal) or ""
        align = self.model().index(0, index).data(Qt.ItemDataRole.TextAlignmentRole)
        area, face = rect.adjusted(px(5), 0, -px(3), 0), font(Face.STRONG, _HEADING_SIZE)
        write(painter, area, text, colours().muted, face, Qt.AlignmentFlag(align) if align else LEFT)


class PlainTable(QTableView):
    row_dropped = Signal(int, int)  # a row was dragged from one place to another

    def __init__(self) -> None:
        super().__init__()
        self.setHorizontalHeader(_Heading(Qt.Orientation.Horizontal, self))
        self.horizontalHeader().setMinimumSectionSize(px(20))
        self.verticalHeader().hide()
        self.setFrameShape(QFrame.Shape.NoFrame)
        slim(self).setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.draggable = False
        self._grabbed: QPoint | None = None
        self._drop_line = QWidget(self.viewport(), autoFillBackground=True, visible=False)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        grabs = self.draggable and event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        self._grabbed = (
            event.position().toPoint()
            if grabs and self.indexAt(event.position().toPoint()).isValid()
            else None
        )
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        y = round(event.position().y())
        if self._grabbed is None or not event.buttons():
            super().mouseMoveEvent(event)
        elif self._drop_line.isVisible() or abs(y - self._grabbed.y()) > px(12):
            gap, last = self._gap_at(y), self.model().rowCount() - 1
            top = (
                self.rowViewportPosition(gap)
                if gap <= last
                else self.rowViewportPosition(last) + self.rowHeight(last)
            )
            self._drop_line.setPalette(QPalette(accent_of(self), accent_of(self)))
            self._drop_line.setGeometry(0, max(0, top - 2), self.viewport().width(), 3)
            self._drop_line.show()
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self.scrollTo(self.model().index(min(gap, last), self.columnAt(0)))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        grabbed, self._grabbed = self._grabbed, None
        if grabbed is None or self._drop_line.isHidden():
            super().mouseReleaseEvent(event)
            return
        self._drop_line.hide()
        self.viewport().unsetCursor()
        self.setState(self.State.NoState)
        start, gap = self.currentIndex().row(), self._gap_at(round(event.position().y()))
        if start >= 0 and (end := gap - (gap > start)) != start:
            self.row_dropped.emit(start, end)

    def _gap_at(self, y: int) -> int:
        """0 is above the first row."""
        if (line := self.rowAt(max(0, y))) < 0:
            return self.model().rowCount()
        return line + (y > self.rowViewportPosition(line) + self.rowHeight(line) / 2)

    def keyboardSearch(self, search: str) -> None:
        """Letters are for typing, and never move to another row."""

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        """Qt opens a cell on a letter made with a dead key, but drops the letter."""
        editing = self.state() == self.State.EditingState
        super().inputMethodEvent(event)
        editor = self.indexWidget(self.currentIndex())
        if (
            editor
            and not editing
            and (box := editor.focusProxy() or editor).property("text") != event.commitString()
        ):
            QCoreApplication.sendEvent(box, event)

    @staticmethod
    def heading_width(text: str) -> int:
        return QFontMetrics(font(Face.STRONG, _HEADING_SIZE)).horizontalAdvance(text) + px(10)
