"""Rows, columns, and the two layouts that reflow."""

from collections.abc import Sequence
from typing import TypeAlias, TypeVar

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLayout,
    QLayoutItem,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from ui._widgets.scrollbars import slim
from ui._widgets.theme import px

# None is empty space that stretches; a pair gives an item its share of the spare room.
Item: TypeAlias = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
B = TypeVar("B", bound=QBoxLayout)
GAP = 10


def row(*items: Item, gap: int = 6, margin: int = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, gap, margin)


def column(*items: Item, gap: int = 6, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, gap, margin)


def _filled(layout: B, items: Sequence[Item], gap: int, margin: int) -> B:
    layout.setSpacing(px(gap))
    layout.setContentsMargins(*[px(margin)] * 4)
    add_to(layout, *items)
    return layout


def add_to(layout: QBoxLayout, *items: Item) -> None:
    for entry in items:
        item, share = entry if isinstance(entry, tuple) else (entry, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, share)
        else:
            layout.addWidget(item, share)


def boxed(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def keep_hidden(parent: QWidget, *widgets: QWidget) -> None:
    """For widgets that may never be laid out. Without a parent, they would outlive their window."""
    for widget in widgets:
        widget.setParent(parent)
        widget.hide()


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)
            inner.deleteLater()


def scrolling(content: QWidget) -> QScrollArea:
    area = slim(QScrollArea())
    # To wrap a widget that Qt made, PySide first loads every class of widget.
    area.setViewport(QWidget())
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidgetResizable(True)
    area.setWidget(content)
    content.setAutoFillBackground(False)
    return area


class Columns(QWidget):
    """Stacks of cards side by side, ending level. Columns move down when they no longer fit."""

    def __init__(self, *stacks: Sequence[Item], shares: Sequence[int] = ()) -> None:
        super().__init__()
        self._stacks = [boxed(column(*stack, gap=GAP)) for stack in stacks]
        self._shares = shares or [1] * len(stacks)
        self._grid = QGridLayout(self)
        self._grid.setSpacing(px(GAP))
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self._across = 0
        self._arrange(len(stacks))

    def minimumSizeHint(self) -> QSize:
        widest = max(stack.minimumSizeHint().width() for stack in self._stacks)
        return QSize(widest, self._grid.minimumSize().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        widths = [max(px(200), stack.minimumSizeHint().width()) + px(GAP) for stack in self._stacks]
        for across in range(len(widths), 0, -1):
            if across == 1 or sum(max(widths[at::across]) for at in range(across)) - px(GAP) <= self.width():
                self._arrange(across)
                return

    def _arrange(self, across: int) -> None:
        if across == self._across:
            return
        self._across, last = across, len(self._stacks) - 1
        for stack in self._stacks:
            self._grid.removeWidget(stack)
        for index, stack in enumerate(self._stacks):
            span = across - index % across if index == last else 1
            self._grid.addWidget(stack, index // across, index % across, 1, span)
            self._grid.setColumnStretch(index, self._shares[index] if index < across else 0)


class FlowLayout(QLayout):
    """Chips that wrap like words."""

    def __init__(self, *widgets: QWidget, gap: int = 5, line_gap: int | None = None) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._heights: dict[int, int] = {}  # by width: Qt asks many times in one layout
        self._gap, self._line_gap = px(gap), px(gap if line_gap is None else line_gap)
        self.setContentsMargins(0, 0, 0, 0)
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)
        self._heights = {}

    def insert(self, place: int, widget: QWidget) -> None:
        self.addWidget(widget)
        self._items.insert(place, self._items.pop())

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        self._heights = {}
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        if width not in self._heights:
            self._heights[width] = max((rect.bottom() + 1 for _item, rect in self._places(width)), default=0)
        return self._heights[width]

    def invalidate(self) -> None:
        self._heights = {}
        super().invalidate()

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def minimumSize(self) -> QSize:
        return QSize(px(60), max((item.sizeHint().height() for item in self._items), default=0))

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, place in self._places(rect.width()):
            item.setGeometry(place.translated(rect.topLeft()))

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        lines: list[list[tuple[QLayoutItem, QRect]]] = [[]]
        x = 0
        for item in self._items:
            if not item.isEmpty():
                size = item.sizeHint().boundedTo(QSize(max(width, 1), 10_000))
                if item.hasHeightForWidth():
                    size.setHeight(max(size.height(), item.heightForWidth(size.width())))
                if x and x + size.width() > width:
                    lines.append([])
                    x = 0
                lines[-1].append((item, QRect(x, 0, size.width(), size.height())))
                x += size.width() + self._gap
        y = 0
        for line in lines:
            height = max((rect.height() for _item, rect in line), default=0)
            for _item, rect in line:
                rect.moveTop(y + (height - rect.height()) // 2)
            y += height + self._line_gap
        return [place for line in lines for place in line]


def flow(*widgets: QWidget, gap: int = 5) -> QWidget:
    return boxed(FlowLayout(*widgets, gap=gap))
