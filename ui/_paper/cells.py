"""A line of cells that wrap. Fields, lists and tables are all made of these."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QLineF
from PySide6.QtGui import QPainter

from ui._paper.content import Drawing
from ui._paper.layout import stroke
from ui._paper.text_style import FAINT, Align, TextStyle

ROW = 14.0  # tall enough for handwriting
_LINE = 11.0
_UNBROKEN_LINES = 8


class Cell(NamedTuple):
    lines: Sequence[str]
    pen: TextStyle
    x: float
    width: float
    align: Align = "left"


def rule(painter: QPainter, left: float, right: float, y: float, colour: str = FAINT) -> None:
    stroke(painter, colour, 0.45)
    painter.drawLine(QLineF(left, y, right, y))


def cell_strips(
    cells: Sequence[Cell], under: Callable[[QPainter, float], object], row: float = ROW
) -> list[Drawing]:
    """One drawing, or for a very tall row several, so that a page can break it. `under` finishes the last."""
    count = max(1, max((len(cell.lines) for cell in cells), default=0))
    step = count if count <= _UNBROKEN_LINES else 1

    def strip(first: int) -> Drawing:
        last, above = first + step >= count, (row - _LINE) / 2 if first == 0 else 0
        height = above + step * _LINE + ((row - _LINE) / 2 if last else 0)

        def paint(painter: QPainter, _given: float) -> None:
            if last:
                under(painter, height)
            for cell in cells:
                for index, line in enumerate(cell.lines[first : first + step]):
                    y = above + index * _LINE + (9 - cell.pen.size) * 0.96
                    cell.pen.draw(painter, line, cell.x, y, cell.width, cell.align)

        return Drawing(height, paint)

    return [strip(first) for first in range(0, count, step)]


def ruled_lines(
    count: int,
    width: float,
    *,
    grows: bool,
    ticks: Sequence[float] = (),
    on_line: Callable[[QPainter, int, float], object] = lambda _painter, _line, _top: None,
) -> list[Drawing]:
    """Empty lines to write on; the last takes up any spare height with more of them."""

    def paint(first: int, painter: QPainter, height: float) -> None:
        for index in range(1, int(height / ROW + 0.01) + 1):
            rule(painter, 0, width, index * ROW)
            for x in ticks:
                painter.drawLine(QLineF(x, index * ROW - 4, x, index * ROW))
            on_line(painter, first + index, (index - 1) * ROW)

    return [Drawing(ROW, partial(paint, index), grows and index == count - 1) for index in range(count)]
