"""The header's gauges: a shield for each Gift."""

from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLayout, QSizePolicy

from rules.games.arthur._derived import left
from rules.games.arthur._enums import Gift, level_text
from ui._blocks.derived import DerivedButton
from ui._fonts import Face
from ui._games.arthur.drawings import GOLD, shield
from ui._language import translate
from ui._model.view_model import CharacterViewModel
from ui._widgets.drawing import CENTRE, accent_of, painter_on, rounded, write
from ui._widgets.layouts import row
from ui._widgets.theme import colours, font, px, wash


class GiftShield(DerivedButton):
    """A Gift as it stands, over a pip for each of its levels. A click prepares its test."""

    def __init__(self, view_model: CharacterViewModel, gift: Gift) -> None:
        super().__init__(view_model, f"effective.{gift}", partial(view_model.prepare, "test", gift=gift))
        self._gift, self._now, self._full = gift, 0, 0
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the Gift's own line does the same from the keyboard
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        view_model.watch(
            self, lambda: (left(view_model.model, gift), view_model.model.gift(gift).level), self._show
        )

    def sizeHint(self) -> QSize:
        return QSize(px(56), px(80))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, accent = colours(), accent_of(self)
        box = QRectF((self.width() - px(40)) / 2, px(3), px(40), px(47))
        if not self._now:
            fill, ink, edge = QColor(c.danger_fill), QColor(c.danger), QColor(c.danger)
        elif self._now < self._full:
            fill, ink, edge = wash(accent, 0.14), accent, accent
        else:
            fill, ink, edge = accent, QColor(c.card), accent
        with painter_on(self) as painter:
            painter.setPen(QPen(QColor(c.ink) if self.underMouse() else edge, 1.5))
            painter.setBrush(fill)
            painter.drawPath(shield(box))
            painter.setPen(QPen(wash(GOLD, 0.55) if ink != edge else wash(edge, 0.4), 1))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawPath(shield(box.adjusted(px(3), px(3), -px(3), -px(4))))
            write(painter, box.adjusted(0, 0, 0, -px(6)), str(self._now), ink, font(Face.STRONG, 23), CENTRE)
            name = QRectF(0, px(52), self.width(), px(17))
            write(painter, name, translate(self._gift.label), c.ink, font(Face.STRONG, 13), CENTRE)
            self._paint_pips(painter, edge)

    def _paint_pips(self, painter: QPainter, colour: QColor) -> None:
        count = max(self._full, self._now)
        start = (self.width() - count * px(9) + px(2)) / 2
        for index in range(count):
            pip = QRectF(start + index * px(9), px(71), px(7), px(7))
            rounded(painter, pip, colour if index < self._now else None, colour, 1.5)

    def _show(self, levels: tuple[int, int]) -> None:
        self._now, self._full = levels
        self.setAccessibleName(f"{translate(self._gift.label)} {translate(level_text(self._now))}")
        self.update()


def shields(view_model: CharacterViewModel) -> QLayout:
    return row(*((GiftShield(view_model, gift), 1) for gift in Gift), gap=0)
