"""The odds of several characters who each make a roll of their own."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from rules._dice.dice import Check, Outcome
from rules._dice.expressions import Expression
from rules._model.text import Text
from ui._fonts import Face
from ui._language import percent, tr, translate
from ui._text.odds import chance_of_success, odds_lines, pool_text
from ui._text.sheet import labelled
from ui._widgets.drawing import RIGHT, painter_on, write
from ui._widgets.labels import set_tip
from ui._widgets.theme import colours, font, px, tone_colour

_LINE, _TEXT, _BAR, _FIGURE = 27, 18, 5, 62


class Chances(NamedTuple):
    name: str
    pool: str
    figure: str  # the chance of succeeding, or the range of a roll that has no outcomes
    odds: dict[Outcome, Fraction]


def chances_of(name: Text, roll: Check[object] | Expression | None) -> Chances:
    if roll is None:
        return Chances(translate(name), tr("No dice"), "", {})
    if isinstance(roll, Expression):
        low, high = roll.bounds
        return Chances(translate(name), str(roll), tr("{low} to {high}", low=low, high=high), {})
    odds = dict(reversed(roll.odds().items()))
    chance = chance_of_success(odds)
    return Chances(translate(name), pool_text(roll), "" if chance is None else percent(chance), odds)


class OddsList(QWidget):
    """A line a character, in the order that their dice are asked for, over a bar split by outcome."""

    accessible_role = "Chart"

    def __init__(self) -> None:
        super().__init__()
        self.lines: Sequence[Chances] = ()
        self.setAccessibleName(tr("Odds"))

    def show_lines(self, lines: Sequence[Chances]) -> None:
        self.lines = lines
        text = "\n".join(
            labelled(line.name, " · ".join([line.pool, *(odds_lines(line.odds) or [line.figure])]))
            for line in lines
        )
        set_tip(self, text)
        self.setAccessibleDescription(text)
        self.setFixedHeight(sum(map(_height, lines)))
        self.show()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painter_on(self) as painter:
            top = 0
            for line in self.lines:
                self._paint_line(painter, line, top)
                top += _height(line)

    def _paint_line(self, painter: QPainter, line: Chances, top: int) -> None:
        whole = QRectF(0, top, self.width(), px(_TEXT))
        write(painter, whole, line.figure, colours().ink, font(Face.STRONG, 13), RIGHT)
        painter.setFont(font(size=13))
        room = whole.adjusted(0, 0, -px(_FIGURE), 0)
        pool = min(painter.fontMetrics().horizontalAdvance(line.pool), room.width() * 0.6)
        write(painter, room.adjusted(room.width() - pool, 0, 0, 0), line.pool, colours().muted, align=RIGHT)
        write(painter, room.adjusted(0, 0, -pool - px(6), 0), line.name, colours().ink)
        left = 0.0
        for outcome, chance in line.odds.items():
            width = float(chance) * self.width()
            if chance:
                part = QRectF(left, whole.bottom(), max(1, width - 1), px(_BAR))
                painter.fillRect(part, tone_colour(outcome.tone))
            left += width


def _height(line: Chances) -> int:
    return px(_LINE if line.odds else _TEXT + 2)
