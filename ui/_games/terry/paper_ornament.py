"""A guild's card: cut corners, lozenges, and a hexagonal seal."""

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from ui._fonts import Face
from ui._games.terry.drawings import bevelled, diamond, hexagon, hexagon_box
from ui._geometry import polygon
from ui._paper.layout import Ornament, PageContext, stroke, tint

_CORNER, _CUT = 15.0, 5.0


def _border(painter: QPainter, margin: QRectF, accent: QColor) -> None:
    outer = margin.adjusted(2, 2, -2, -2)
    stroke(painter, accent, 1.3)
    painter.drawPolygon(bevelled(outer, _CORNER))
    stroke(painter, accent, 0.4)
    painter.drawPolygon(bevelled(outer.adjusted(2.6, 2.6, -2.6, -2.6), _CORNER - 1.5))
    for x, across in ((outer.left(), 1), (outer.right(), -1)):
        for y, down in ((outer.top(), 1), (outer.bottom(), -1)):
            stroke(painter, accent, 0.4, accent)
            painter.drawPolygon(polygon((x, y), (x + across * 10, y), (x, y + down * 10)))
    middle = outer.center()
    for x, y in (
        (middle.x(), outer.top() + 2.4),
        (middle.x(), outer.bottom() - 2.4),
        (outer.left() + 2.4, middle.y()),
        (outer.right() - 2.4, middle.y()),
    ):
        stroke(painter, accent, 0.6, "white")
        painter.drawPolygon(diamond(QPointF(x, y), 4))
        stroke(painter, accent, 0.3, accent)
        painter.drawPolygon(diamond(QPointF(x, y), 1.7))


def _box(painter: QPainter, box: QRectF, heading: QRectF, accent: QColor) -> None:
    left, top, right, low = heading.left(), heading.top(), heading.right(), heading.bottom()
    end = right - 20
    stroke(painter, tint(accent, 0.13), 0.1, tint(accent, 0.13))
    painter.drawPolygon(
        polygon((left + _CUT, top), (end, top), (end - 8, low), (left, low), (left, top + _CUT))
    )
    for step, strength in ((3, 0.35), (9, 0.7)):
        x = end + step
        stroke(painter, tint(accent, strength), 0.1, tint(accent, strength))
        painter.drawPolygon(polygon((x, top), (x + 3, top), (x - 5, low), (x - 8, low)))
    stroke(painter, accent, 0.7)
    painter.drawPolygon(bevelled(box, _CUT))


def crest(painter: QPainter, box: QRectF, accent: str) -> None:
    """A double hexagon, to hold a figure."""
    stroke(painter, accent, 1, tint(accent, 0.13))
    painter.drawPolygon(hexagon(box))
    stroke(painter, accent, 0.4, "white")
    painter.drawPolygon(hexagon(hexagon_box(box.center(), box.height() - 6)))


def seal(painter: QPainter, area: QRectF, page: PageContext) -> None:
    """A keep, for the headquarters, under a star."""
    accent = page.accent
    painter.save()
    painter.translate(area.center())
    painter.scale(area.height() / 64, area.height() / 64)
    crest(painter, hexagon_box(QPointF(0, 0), 62), accent)
    half = [
        (13, 15),
        (10, 11),
        (9, -1),
        (12, -4),
        (12, -11),
        (7.5, -11),
        (7.5, -7.5),
        (2.6, -7.5),
        (2.6, -11),
    ]
    stroke(painter, accent, 0.9, tint(accent, 0.22))
    painter.drawPolygon(polygon(*half, *((-x, y) for x, y in reversed(half))))
    painter.drawLine(QLineF(-9, -1, 9, -1))
    painter.drawLine(QLineF(-17, 15, 17, 15))
    stroke(painter, accent, 0.4, accent)
    painter.drawPolygon(polygon((-3.4, 15), (-3.4, 7), (0, 3.5), (3.4, 7), (3.4, 15)))
    for x, y, reach in ((0, -19, 3.6), (-18, 0, 2), (18, 0, 2), (0, 21, 2)):
        painter.drawPolygon(diamond(QPointF(x, y), reach))
    painter.restore()


ORNAMENT = Ornament(Face.CINZEL, 9, border=_border, inset=12, box=_box)
