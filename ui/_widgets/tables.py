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
    QRect,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QFontMetrics, QInputMethodEvent, QPainter
from PySide6.QtWidgets import QFrame, QHeaderView, QTableView

from ui._fonts import Face
from ui._widgets.drawing import LEFT, write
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
