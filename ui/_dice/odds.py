"""The odds of a roll, as bars and exact figures."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate
from math import gcd
from typing import Any

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rules._dice.dice import Check
from rules._dice.expressions import Expression
from rules._dice.odds import odds_of
from rules._model.errors import Misuse
from rules._model.text import Text
from ui._fonts import Face
from ui._language import decimal, percent, tr, translate
from ui._text.odds import odds_lines
from ui._widgets.drawing import RIGHT, accent_of, bar, painter_on, rounded, write
from ui._widgets.labels import set_tip
from ui._widgets.theme import colours, font, px, tone_colour

_LINE, _CHART, _MOST_COLUMNS = 19, 62, 48
_DRAWN = 0.999  # of the chances of exploding dice, whose long tail would squeeze the rest


class OddsChart(QWidget):
    """A line for each outcome of a test, or a histogram of the totals of a plain roll."""

    accessible_role = "Chart"

    def __init__(self) -> None:
        super().__init__()
        self.odds: dict[Any, Fraction] = {}
        self.why_none: Text = ""
        self._expression: Expression | None = None
        self._columns: list[float] = []
        self._caption = ""
        self.setAccessibleName(tr("Odds"))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def show_odds(self, roll: Check[Any] | Expression) -> None:
        self._expression = roll if isinstance(roll, Expression) else None
        self.why_none = ""
        if isinstance(roll, Expression):
            try:
                self.odds = odds_of(roll)
            except Misuse as error:
                self.odds, self.why_none = {}, error.message
            self._columns, self._caption = _columns(roll, self.odds), _caption(roll, self.odds)
        else:
            self.odds = dict(reversed(roll.odds().items()))
        text = "\n".join(odds_lines(self.odds)) if len(self.odds) <= _MOST_COLUMNS else ""
        set_tip(self, text)
        self.setAccessibleDescription(text)
        lines = len(self.odds) or 1
        self.setFixedHeight(px(_CHART if self._columns and self._expression else _LINE * lines))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(px(200), self.maximumHeight())

    def paintEvent(self, event: QPaintEvent) -> None:
        with painter_on(self) as painter:
            painter.setFont(font(size=13))
            if self._expression:
                self._paint_totals(painter)
            elif self.odds:
                self._paint_outcomes(painter)

    def _paint_outcomes(self, painter: QPainter) -> None:
        widest = max(painter.fontMetrics().horizontalAdvance(translate(outcome)) for outcome in self.odds)
        names, figures = min(widest + px(8), self.width() - px(84)), px(54)
        for index, (outcome, chance) in enumerate(self.odds.items()):
            line = QRectF(0, index * px(_LINE), self.width(), px(_LINE))
            write(
                painter,
                line.adjusted(0, 0, names - self.width(), 0),
                translate(outcome),
                colours().ink,
                font(size=13),
            )
            bar(
                painter,
                line.adjusted(names, px(6), -figures, -px(5)),
                float(chance),
                tone_colour(outcome.tone),
            )
            write(painter, line, percent(chance), colours().ink, font(Face.STRONG, 13), RIGHT)

    def _paint_totals(self, painter: QPainter) -> None:
        columns, floor = self._columns, self.height() - px(20)
        for index, chance in enumerate(columns):
            width, height = (
                self.width() / len(columns),
                max(1.0, floor * chance / max(columns)) if chance else 0,
            )
            rounded(
                painter,
                QRectF(index * width, floor - height, width - 1.5, height),
                accent_of(self),
                radius=1.5,
            )
        write(painter, QRectF(0, floor, self.width(), px(20)), self._caption, colours().muted)


def _columns(expression: Expression, odds: Mapping[int, Fraction]) -> list[float]:
    """The height of each column, which stands for a run of totals. A total that cannot come leaves a gap."""
    chances = {total: float(chance) for total, chance in odds.items()}
    if not chances:
        return []
    tail = (1 - _DRAWN) * any(pool.explodes for pool in expression.pools)
    below = zip(chances.items(), accumulate(chances.values()), strict=True)
    drawn = [total for (total, chance), upto in below if not tail or tail < upto < 1 - tail + chance]
    step = gcd(*(total - drawn[0] for total in drawn)) or 1
    places = (drawn[-1] - drawn[0]) // step + 1
    size = -(-places // _MOST_COLUMNS)
    columns = [0.0] * -(-places // size)
    for total in drawn:
        column = (total - drawn[0]) // step // size
        columns[column] += chances[total] / min(size, places - column * size)
    return columns


def _caption(expression: Expression, odds: Mapping[int, Fraction]) -> str:
    low, high = expression.bounds
    if expression.rest and not odds:
        return tr("{low} to {high}", low=low, high=high)
    mean = sum(total * float(chance) for total, chance in odds.items()) if odds else (low + high) / 2
    # Adding 0 turns a rounded −0 into 0.
    return tr("From {low} to {high}, {mean} on average", low=low, high=high, mean=decimal(round(mean, 1) + 0))
