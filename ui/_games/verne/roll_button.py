"""A full-width button that prepares a roll."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPaintEvent

from rules._model.text import Text, joined
from ui._fonts import Face
from ui._language import translate
from ui._widgets.buttons import Button
from ui._widgets.drawing import RIGHT, accent_of, painter_on, rounded, write
from ui._widgets.theme import colours, font, px, wash

_NAME, _CAPTION = 23, 15


class RollButton(Button):
    """A name, its figures to the right, and below them a caption if it has one."""

    def __init__(
        self, name: Text, figures: Text, roll: Callable[[], object], *, caption: str = "", tip: Text = ""
    ) -> None:
        super().__init__(name, roll, look="link", tip=tip or joined([name, caption], "\n"))
        self._figures, self._caption = translate(figures), caption
        self.setAccessibleName(translate(joined([name, figures])))

    def sizeHint(self) -> QSize:
        wide = self.fontMetrics().horizontalAdvance(self.words + self._figures) + px(16)
        return QSize(min(wide, px(190)), px(_NAME + _CAPTION * bool(self._caption)))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, accent = colours(), accent_of(self)
        line = QRect(px(3), 0, self.width() - px(6), px(_NAME))
        with painter_on(self) as painter:
            if self.underMouse() or self.hasFocus():
                rounded(painter, self.rect(), wash(accent), c.ink if self.hasFocus() else None, 5, 2)
            write(painter, line, self._figures, accent, font(Face.STRONG), RIGHT)
            taken = painter.fontMetrics().horizontalAdvance(self._figures) + px(4)
            write(painter, line.adjusted(0, 0, -taken, 0), self.words, c.ink, font())
            below = QRect(line.x(), px(_NAME - 3), line.width(), px(_CAPTION))
            write(painter, below, self._caption, c.muted, font(Face.GARAMOND_ITALIC, 12))
