"""Pips, drawn with the same shapes on screen and on paper."""

from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPolygonF

from rules._model.text import Text

PipShape = Literal["circle", "square", "diamond", "triangle"]


class Pip(NamedTuple):
    state: Literal["empty", "full", "crossed"]
    shape: PipShape = "circle"
    colour: str = ""
    tip: Text = ""


def pip_outline(painter: QPainter, box: QRectF, shape: PipShape) -> None:
    """Draws with the painter's pen and brush, on screen or on paper."""
    middle, grown = box.center(), box.width() * 0.1
    if shape == "circle":
        painter.drawEllipse(box)
    elif shape == "square":
        painter.drawRoundedRect(box, box.width() / 7, box.width() / 7)
    else:
        box = box.adjusted(-grown, -grown, grown, grown if shape == "diamond" else 0)
        top, bottom = QPointF(middle.x(), box.top()), QPointF(middle.x(), box.bottom())
        sides = [QPointF(box.right(), middle.y()), bottom, QPointF(box.left(), middle.y())]
        painter.drawPolygon(
            QPolygonF([top, *(sides if shape == "diamond" else [box.bottomRight(), box.bottomLeft()])])
        )


def pip_cross(painter: QPainter, box: QRectF, shape: PipShape) -> None:
    inset = box.width() * (0.33 if shape == "triangle" else 0.27)
    mark = box.adjusted(inset, inset, -inset, -inset).translated(
        0, box.height() * 0.15 * (shape == "triangle")
    )
    painter.drawLine(mark.topLeft(), mark.bottomRight())
    painter.drawLine(mark.topRight(), mark.bottomLeft())
