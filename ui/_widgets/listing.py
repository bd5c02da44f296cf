"""Lists and text that are only read: the history, the bin, differences, a recap."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache
from html import escape
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame, QListView, QStyle, QStyledItemDelegate, QTextBrowser

from ui._fonts import Face
from ui._language import long_date
from ui._widgets.drawing import rounded, write
from ui._widgets.scrollbars import slim
from ui._widgets.tables import ROOT, Index
from ui._widgets.theme import colours, font, px, wash

Describe = Callable[[int], tuple[str, str]]


def moment(time: float) -> str:
    when = datetime.fromtimestamp(time)
    return f"{long_date(when.date().isoformat())}, {when:%H:%M:%S}"


class _Lines(QAbstractListModel):
    def __init__(self, parent: QListView, count: int, describe: Describe) -> None:
        super().__init__(parent)
        self._count, self.describe = count, cache(describe)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self._count

    def set_count(self, count: int) -> None:
        if count < self._count:
            self.beginResetModel()
            self._count = count
            self.describe.cache_clear()
            self.endResetModel()
        elif count > self._count:
            self.beginInsertRows(ROOT, self._count, count - 1)
            self._count = count
            self.endInsertRows()

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return (
            "\n".join(self.describe(index.row()))
            if role == Qt.ItemDataRole.DisplayRole and index.isValid()
            else None
        )


class _TwoLines(QStyledItemDelegate):
    def sizeHint(self, option: Any, index: Index) -> QSize:
        return QSize(px(100), px(44))

    def paint(self, painter: QPainter, option: Any, index: Index) -> None:
        c, (title, _newline, detail) = colours(), index.data().partition("\n")
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            rounded(painter, option.rect.adjusted(2, 2, -2, -2), wash(c.accent), c.accent)
        area = option.rect.adjusted(px(9), px(4), -px(9), -px(21))
        write(painter, area, title, c.ink, font(Face.STRONG))
        write(painter, area.translated(0, px(17)), " ".join(detail.split("\n")), c.muted, font(size=13))


class Listing(QListView):
    """Lines of a title and a detail, each worked out when it comes into view."""

    chosen = Signal(int)

    def __init__(self, name: str, count: int, describe: Describe) -> None:
        super().__init__()
        slim(self).setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setUniformItemSizes(True)
        self.setItemDelegate(_TwoLines(self))
        self._lines = _Lines(self, 0, describe)
        self.setModel(self._lines)
        self.set_count(count)

    def set_count(self, count: int) -> None:
        """Lines are added at the end. With fewer, all are worked out again."""
        self._lines.set_count(count)
        if not self.currentIndex().isValid():
            self.setCurrentIndex(self._lines.index(0, 0))

    def currentChanged(self, current: QModelIndex | Any, previous: QModelIndex | Any) -> None:
        super().currentChanged(current, previous)
        self.chosen.emit(current.row())


class TextView(QTextBrowser):
    def __init__(self, name: str, margin: int = 10) -> None:
        super().__init__()
        slim(self).setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.document().setDocumentMargin(px(margin))

    def show_parts(self, *parts: tuple[str, Sequence[str]]) -> None:
        """Headings, each with its lines."""
        heading = f'<p style="font-weight: 600; color: {colours().accent}; margin-bottom: 1px">'
        self.setHtml(
            "".join(
                f"{heading}{escape(title)}</p><p style='margin: 0'>{'<br>'.join(map(escape, lines))}</p>"
                for title, lines in parts
            )
        )
