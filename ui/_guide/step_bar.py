"""The steps in a line, each marked as done, current or still to see."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPaintEvent

from rules._model.text import Text
from ui._fonts import Face
from ui._language import tr
from ui._widgets.buttons import Button
from ui._widgets.drawing import CENTRE, accent_of, draw_icon, painter_on, rounded, write
from ui._widgets.theme import colours, font, px, wash


class StepButton(Button):
    def __init__(self, number: int, label: Text, on_click: Callable[[], object]) -> None:
        super().__init__(label, on_click)
        self.number, self.done = number, False
        self.setFont(font(Face.STRONG))
        self.setCheckable(True)

    def mark(self, *, current: bool, done: bool) -> None:
        self.done = done
        self.setChecked(current)
        self.setAccessibleDescription(tr("Done") if done else "")
        self.update()

    def nextCheckState(self) -> None:
        """The guide says which is current."""

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance(self.words) + px(40), px(30))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, accent, current = colours(), accent_of(self), self.isChecked()
        disc, filled = QRect(px(5), px(5), px(20), px(20)), current or self.done
        with painter_on(self) as painter:
            if current or self.underMouse() or self.hasFocus():
                rounded(painter, self.rect(), wash(accent), c.ink if self.hasFocus() else None, px(15), 2)
            rounded(painter, disc, accent if filled else None, None if filled else c.muted, px(10))
            if self.done:
                draw_icon(painter, disc.adjusted(px(3), px(3), -px(3), -px(3)), "check", c.card)
            else:
                write(
                    painter,
                    disc,
                    str(self.number),
                    c.card if filled else c.muted,
                    font(Face.STRONG, 12),
                    CENTRE,
                )
            area = self.rect().adjusted(px(30), 0, 0, 0)
            write(
                painter, area, self.words, accent if current else c.ink if self.done else c.muted, self.font()
            )
