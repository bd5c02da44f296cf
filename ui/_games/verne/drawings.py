"""The lamp, the compass rose and the strata, drawn with the same lines on screen and on paper."""

from math import cos, sin, tau
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from ui._geometry import polygon

# The lamp is drawn on a grid of its own, then scaled.
_LAMP_WIDTH, _LAMP_HEIGHT = 100, 120
_LIGHT_CENTRE = QPointF(66, 68)


class LampColours(NamedTuple):
    line: QColor
    brass: QColor
    leather: QColor
    glass: QColor
    coil: QColor
    wire: QColor


def set_pen(painter: QPainter, colour: QColor | str, width: float, fill: QColor | None = None) -> None:
    painter.setPen(QPen(QColor(colour), width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
    painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else fill)


def _lamp_place(area: QRectF) -> tuple[QPointF, float]:
    scale = min(area.width() / _LAMP_WIDTH, area.height() / _LAMP_HEIGHT)
    return QPointF(area.center().x() - _LAMP_WIDTH * scale / 2, area.bottom() - _LAMP_HEIGHT * scale), scale


def light_centre(area: QRectF) -> QPointF:
    """Where the light of a lamp drawn in that area comes from."""
    corner, scale = _lamp_place(area)
    return corner + _LIGHT_CENTRE * scale


def draw_lamp(painter: QPainter, area: QRectF, palette: LampColours, *, cracked: bool = False) -> None:
    """A lantern around a coiled glass tube, wired to the satchel that holds its battery."""
    corner, scale = _lamp_place(area)
    painter.save()
    painter.translate(corner)
    painter.scale(scale, scale)
    _satchel(painter, palette)
    painter.translate(_LIGHT_CENTRE.x(), 0)
    set_pen(painter, palette.line, 1, palette.glass)
    painter.drawRoundedRect(QRectF(-19, 38, 38, 60), 7, 16)
    if cracked:
        set_pen(painter, palette.line, 1.2)
        painter.drawPolyline(polygon((9, 40), (1, 54), (8, 62), (-5, 76), (1, 84), (-4, 96)))
        painter.drawPolyline(polygon((1, 54), (-10, 56), (-18, 50)))
        painter.drawPolyline(polygon((8, 62), (13, 74), (19, 77)))
    else:
        turns = (step / 100 for step in range(101))
        set_pen(painter, palette.coil, 2.2)
        coil = [(10 * sin(t * tau * 5), 43 + 47 * t + 3.2 * (1 - cos(t * tau * 5))) for t in turns]
        painter.drawPolyline(polygon((0, 38), *coil, (0, 98)))
    _cage(painter, palette)
    painter.restore()


def _satchel(painter: QPainter, palette: LampColours) -> None:
    wire = QPainterPath(QPointF(24, 88))
    wire.cubicTo(22, 62, 4, 66, 12, 56)
    wire.cubicTo(22, 46, 26, 66, 16, 52)
    wire.cubicTo(8, 34, 34, 18, 54, 27)
    set_pen(painter, palette.wire, 1)
    painter.drawPath(wire)
    set_pen(painter, palette.line, 1, palette.brass)
    for x in (9, 22):
        painter.drawRect(QRectF(x, 84, 4, 5))
    set_pen(painter, palette.line, 1, palette.leather)
    painter.drawRoundedRect(QRectF(1, 89, 33, 29), 3, 3)
    painter.drawRoundedRect(QRectF(1, 89, 33, 13), 3, 3)
    painter.drawRect(QRectF(15, 89, 5, 21))
    set_pen(painter, palette.line, 0.8, palette.brass)
    painter.drawRect(QRectF(13.5, 100, 8, 6))


def _cage(painter: QPainter, palette: LampColours) -> None:
    set_pen(painter, palette.wire, 1.6)
    painter.drawEllipse(QPointF(0, 10), 8, 8)
    for side in (-1, 1):
        guard = QPainterPath(QPointF(20 * side, 38))
        guard.cubicTo(29 * side, 52, 29 * side, 84, 20 * side, 98)
        painter.drawPath(guard)
    dome = QPainterPath(QPointF(-19, 34))
    dome.cubicTo(-16, 17, 16, 17, 19, 34)
    set_pen(painter, palette.line, 1, palette.brass)
    painter.drawRect(QRectF(-4, 16, 8, 7))
    painter.drawPath(dome)
    painter.drawPolygon(polygon((-17, 103), (17, 103), (23, 113), (-23, 113)))
    for band in (QRectF(-23, 34, 46, 5), QRectF(-23, 97, 46, 6), QRectF(-27, 113, 54, 5)):
        painter.drawRoundedRect(band, 2, 2)
    for x in (-9, -3, 3, 9):
        painter.drawLine(QLineF(x * 0.85, 27, x, 31))
        painter.drawLine(QLineF(x * 1.3, 106, x * 1.5, 110))


def draw_star(painter: QPainter, centre: QPointF, radius: float, dark: QColor, light: QColor) -> None:
    """Eight points, each shaded on one side."""
    painter.save()
    painter.translate(centre)
    for first, length in ((45, radius * 0.62), (0, radius)):
        waist = radius * 0.15
        painter.rotate(first)
        for _point in range(4):
            for side, fill in ((1, dark), (-1, light)):
                set_pen(painter, dark, max(0.3, radius / 60), fill)
                painter.drawPolygon(polygon((0, 0), (side * waist, -waist), (0, -length)))
            painter.rotate(90)
        painter.rotate(-first)
    painter.restore()


def draw_rose(painter: QPainter, centre: QPointF, radius: float, dark: QColor, light: QColor) -> None:
    """A compass rose in its graduated ring."""
    set_pen(painter, dark, radius / 36, light)
    painter.drawEllipse(centre, radius, radius)
    set_pen(painter, dark, radius / 70)
    for share in (0.86, 0.45):
        painter.drawEllipse(centre, radius * share, radius * share)
    for step in range(32):
        way = QPointF(sin(step * tau / 32), cos(step * tau / 32)) * radius
        painter.drawLine(centre + way * (0.86 if step % 2 else 0.76), centre + way)
    draw_star(painter, centre, radius * 0.97, dark, light)


def bed_depth(area: QRectF, bed: float, x: float) -> float:
    """The y of a folded layer of rock; `bed` runs from 0 at the top of the area to 1 at its bottom."""
    along = (x - area.x()) / area.height()
    fold = 0.05 * sin(along * 2.1 + bed * 2.5) + 0.018 * sin(along * 6.3 + bed * 9)
    return area.y() + area.height() * (bed + fold)


def bed_line(area: QRectF, bed: float) -> list[tuple[float, float]]:
    places = (area.x() + area.width() * step / 90 for step in range(91))
    return [(x, bed_depth(area, bed, x)) for x in places]


def draw_ammonite(painter: QPainter, centre: QPointF, radius: float) -> None:
    """With the painter's pen."""

    def at(turns: float) -> QPointF:
        reach = radius * 0.5**turns
        return centre + QPointF(reach * cos(turns * tau), reach * sin(turns * tau))

    painter.drawPolyline(QPolygonF([at(step / 24) for step in range(80)]))
    for step in range(28):
        painter.drawLine(at(step / 16), at(step / 16 + 1))
