"""A shorthand for the games' own drawings."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPolygonF


def polygon(*points: tuple[float, float]) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in points])
