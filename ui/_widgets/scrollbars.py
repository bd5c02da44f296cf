"""A slim scroll bar."""

from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QAbstractScrollArea, QScrollBar

from ui._widgets.drawing import painter_on, rounded
from ui._widgets.theme import colours, px

A = TypeVar("A", bound=QAbstractScrollArea)


class SlimBar(QScrollBar):
    def sizeHint(self) -> QSize:
        return QSize(px(11), px(11))

    def paintEvent(self, event: QPaintEvent) -> None:
        from PySide6.QtWidgets import (  # slow to load, and seldom needed at the start
            QStyle,
            QStyleOptionSlider,
        )

        option = QStyleOptionSlider()
        self.initStyleOption(option)
        handle = self.style().subControlRect(
            QStyle.ComplexControl.CC_ScrollBar, option, QStyle.SubControl.SC_ScrollBarSlider, self
        )
        with painter_on(self) as painter:
            rounded(
                painter,
                handle.adjusted(2, 2, -2, -2),
                colours().muted if self.underMouse() else colours().edge,
                radius=3.5,
            )


def slim(area: A) -> A:
    for place, orientation in (
        (area.setVerticalScrollBar, Qt.Orientation.Vertical),
        (area.setHorizontalScrollBar, Qt.Orientation.Horizontal),
    ):
        bar = SlimBar(orientation)
        bar.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent, False)
        place(bar)
    return area
