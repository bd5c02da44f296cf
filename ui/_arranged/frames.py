"""The printed frames that a game file chooses among."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from ui._fonts import HEADING_FACES
from ui._paper.layout import Ornament, stroke, tint


def _cut(box: QRectF, corner: list[tuple[float, float]]) -> QPolygonF:
    """A rectangle each of whose corners follows these points, clockwise from the top left."""
    points = []
    for origin, across, down, turned in (
        (box.topLeft(), 1, 1, False),
        (box.topRight(), -1, 1, True),
        (box.bottomRight(), -1, -1, False),
        (box.bottomLeft(), 1, -1, True),
    ):
        points += [origin + QPointF(across * x, down * y) for x, y in (corner[::-1] if turned else corner)]
    return QPolygonF(points)


def _lozenge(painter: QPainter, centre: QPointF, size: float) -> None:
    painter.drawPolygon([centre + QPointF(x * size, y * size) for x, y in ((0, -1), (1, 0), (0, 1), (-1, 0))])


def _corners_border(painter: QPainter, margin: QRectF, accent: QColor) -> None:
    outer = margin.adjusted(5, 5, -5, -5)
    stroke(painter, accent, 1.6)
    painter.drawRect(outer)
    stroke(painter, accent, 0.4)
    painter.drawPolygon(_cut(outer.adjusted(3, 3, -3, -3), [(0, 7), (7, 0)]))
    middles = [QPointF(outer.center().x(), y) for y in (outer.top(), outer.bottom())]
    middles += [QPointF(x, outer.center().y()) for x in (outer.left(), outer.right())]
    for point in (outer.topLeft(), outer.topRight(), outer.bottomLeft(), outer.bottomRight(), *middles):
        for size, fill in ((4.4, QColor("white")), (2, accent)):
            stroke(painter, accent, 0.7, fill)
            _lozenge(painter, point, size)


def _corners_box(painter: QPainter, box: QRectF, heading: QRectF, accent: QColor) -> None:
    _framed(painter, _cut(box, [(0, 4), (4, 0)]), heading, accent, tint(accent, 0.12))


def _steps_border(painter: QPainter, margin: QRectF, accent: QColor) -> None:
    for inset, width, step in ((1.5, 2, 4.0), (5.5, 0.5, 3.0)):
        stroke(painter, accent, width)
        corner = [(0, 2 * step), (step, 2 * step), (step, step), (2 * step, step), (2 * step, 0)]
        painter.drawPolygon(_cut(margin.adjusted(inset, inset, -inset, -inset), corner))
    stroke(painter, accent, 0.5, accent)
    for y in (margin.top() + 4, margin.bottom() - 4):
        for x, size in ((-11, 2.2), (0, 3.6), (11, 2.2)):
            _lozenge(painter, QPointF(margin.center().x() + x, y), size)


def _steps_box(painter: QPainter, box: QRectF, heading: QRectF, accent: QColor) -> None:
    _framed(painter, _cut(box, [(0, 3), (3, 3), (3, 0)]), heading, accent, accent)


def _bands_border(painter: QPainter, margin: QRectF, accent: QColor) -> None:
    for y in (margin.top(), margin.bottom() - 4):
        painter.fillRect(QRectF(margin.x(), y, margin.width() - 66, 4), accent)
        for at, strength in enumerate((0.75, 0.5, 0.25)):
            painter.fillRect(QRectF(margin.right() - 63 + 22 * at, y, 19, 4), tint(accent, strength))


def _bands_box(painter: QPainter, box: QRectF, heading: QRectF, accent: QColor) -> None:
    top = [box.topLeft() + QPointF(0, 5), box.topLeft() + QPointF(5, 0), box.topRight()]
    bottom = [box.bottomRight() - QPointF(0, 5), box.bottomRight() - QPointF(5, 0), box.bottomLeft()]
    _framed(painter, QPolygonF(top + bottom), heading, accent, accent)


def _framed(painter: QPainter, outline: QPolygonF, heading: QRectF, accent: QColor, band: QColor) -> None:
    shape, top = QPainterPath(), QPainterPath()
    shape.addPolygon(outline)
    top.addRect(heading)
    painter.fillPath(shape.intersected(top), band)
    stroke(painter, accent, 0.7)
    painter.drawPolygon(outline)


def ornament_of(frame: str, font: str) -> Ornament:
    size = 11 if font == "garamond" else 9.5
    return {
        "corners": Ornament(HEADING_FACES[font], size, "centre", "", _corners_border, 14, _corners_box),
        "steps": Ornament(HEADING_FACES[font], size, "centre", "#ffffff", _steps_border, 14, _steps_box),
        "bands": Ornament(HEADING_FACES[font], size, "left", "#ffffff", _bands_border, 8, _bands_box),
    }[frame]
