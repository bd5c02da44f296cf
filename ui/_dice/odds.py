"""The odds of a roll, as bars and exact figures."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rules._core.dice import Check, Outcome, dice_text
from rules._core.expressions import Expression
from rules._core.text import signed
from ui._as_text import labelled
from ui._fonts import Face
from ui._language import decimal, percent, tr, translate
from ui._widgets.drawing import RIGHT, accent_of, bar, painter_on, rounded, write
from ui._widgets.labels import set_tip
from ui._widgets.theme import colours, font, px, tone_colour

_LINE, _CHART, _MOST_COLUMNS = 19, 62, 48


def pool_text(check: Check[object]) -> str:
    pool = translate(check.formula) or dice_text(check.pool) or tr("No dice")
    return f"{pool} {signed(check.bonus.value)}" if check.bonus and check.bonus.value else pool


def odds_lines(odds: Mapping[Any, Fraction]) -> list[str]:
    return [labelled(each, f"{percent(chance)} ({chance})") for each, chance in odds.items()]


def chance_of_success(odds: Mapping[Any, Fraction]) -> Fraction | None:
    """None for a roll that neither succeeds nor fails."""
    good = [p for each, p in odds.items() if isinstance(each, Outcome) and each.tone in ("good", "great")]
    return sum(good, Fraction()) if good else None


class OddsChart(QWidget):
    """A line for each outcome of a test, or a histogram of the totals of a plain roll."""

    def __init__(self) -> None:
        super().__init__()
        self.odds: dict[Any, Fraction] = {}
        self._expression: Expression | None = None
        self.setAccessibleName(tr("Odds"))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def show_odds(self, roll: Check[Any] | Expression) -> None:
        self._expression = roll if isinstance(roll, Expression) else None
        self.odds = dict(roll.odds())
        if self._expression is None:
            self.odds = dict(reversed(self.odds.items()))
        text = "\n".join(odds_lines(self.odds)) if len(self.odds) <= _MOST_COLUMNS else ""
        set_tip(self, text)
        self.setAccessibleDescription(text)
        self.setFixedHeight(px(_CHART if self._expression else _LINE * len(self.odds)))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(px(200), self.maximumHeight())

    def paintEvent(self, event: QPaintEvent) -> None:
        with painter_on(self) as painter:
            painter.setFont(font(size=13))
            if self._expression:
                self._paint_totals(painter, self._expression)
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

    def _paint_totals(self, painter: QPainter, expression: Expression) -> None:
        chances = [float(chance) for chance in self.odds.values()]
        size = max(1, -(-len(chances) // _MOST_COLUMNS))
        columns = [
            sum(chances[at : at + size]) / len(chances[at : at + size]) for at in range(0, len(chances), size)
        ]
        floor = self.height() - px(20)
        for index, chance in enumerate(columns):
            width, height = self.width() / len(columns), max(1.0, floor * chance / max(columns))
            rounded(
                painter,
                QRectF(index * width, floor - height, width - 1.5, height),
                accent_of(self),
                radius=1.5,
            )
        low, high = expression.lowest, expression.highest
        caption = tr(
            "From {low} to {high}, {mean} on average", low=low, high=high, mean=decimal((low + high) / 2)
        )
        write(painter, QRectF(0, floor, self.width(), px(20)), caption, colours().muted)
