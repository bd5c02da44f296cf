"""A table view without the look of a spreadsheet."""

from typing import TypeAlias

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter
from PySide6.QtWidgets import QFrame, QHeaderView, QTableView

from ui._fonts import Face
from ui._widgets.drawing import LEFT, write
from ui._widgets.scrollbars import slim
from ui._widgets.theme import colours, font, px

Index: TypeAlias = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
_HEADING_SIZE = 12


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

    @staticmethod
    def heading_width(text: str) -> int:
        return QFontMetrics(font(Face.STRONG, _HEADING_SIZE)).horizontalAdvance(text) + px(10)
