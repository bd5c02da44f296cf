"""Outlines that the games' own drawings share."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath, QPolygonF


def polygon(*points: tuple[float, float]) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in points])


def scalloped(box: QRectF, radius: float) -> QPainterPath:
    """A rectangle whose corners curve inwards."""
    path = QPainterPath(QPointF(box.left(), box.top() + radius))
    corners = (box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft())
    for corner, start in zip(corners, (270, 180, 90, 0), strict=True):
        path.arcTo(QRectF(corner.x() - radius, corner.y() - radius, 2 * radius, 2 * radius), start, 90)
    path.closeSubpath()
    return path
