"""The angular outlines that the screen and the page share."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPolygonF

from ui._geometry import polygon


def hexagon(box: QRectF) -> QPolygonF:
    """Standing on a point."""
    left, right, middle = box.left(), box.right(), box.center().x()
    high, low = box.top() + box.height() / 4, box.bottom() - box.height() / 4
    return polygon(
        (middle, box.top()), (right, high), (right, low), (middle, box.bottom()), (left, low), (left, high)
    )


def hexagon_box(centre: QPointF, height: float) -> QRectF:
    """The box of a regular hexagon."""
    box = QRectF(0, 0, height * 0.866, height)
    box.moveCenter(centre)
    return box


def diamond(centre: QPointF, reach: float) -> QPolygonF:
    x, y = centre.x(), centre.y()
    return polygon((x, y - reach), (x + reach, y), (x, y + reach), (x - reach, y))


def bevelled(box: QRectF, cut: float) -> QPolygonF:
    """With its four corners cut off."""
    left, top, right, bottom = box.left(), box.top(), box.right(), box.bottom()
    return polygon(
        *((left + cut, top), (right - cut, top), (right, top + cut), (right, bottom - cut)),
        *((right - cut, bottom), (left + cut, bottom), (left, bottom - cut), (left, top + cut)),
    )
