"""Small line drawings for headings, the same on screen and on paper."""

from collections.abc import Callable
from functools import cache
from math import cos, radians, sin

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from rules.games.ami._talents import Domain

_SIDE = 24


def polar(radius: float, degrees: float, x: float = 0, y: float = 0) -> QPointF:
    """Clockwise from the top."""
    return QPointF(x + radius * sin(radians(degrees)), y - radius * cos(radians(degrees)))


def _lines(*strokes: tuple[float, ...]) -> QPainterPath:
    path = QPainterPath()
    for each in strokes:
        path.addPolygon(QPolygonF([QPointF(x, y) for x, y in zip(each[::2], each[1::2], strict=True)]))
    return path


def _book() -> QPainterPath:
    path = _lines((12, 6.5, 12, 20))
    for side in (-1, 1):
        path.moveTo(12, 6.5)
        path.quadTo(12 + 4 * side, 3, 12 + 10.5 * side, 4.5)
        path.lineTo(12 + 10.5 * side, 18)
        path.quadTo(12 + 4 * side, 16.5, 12, 20)
        for y in (9.5, 13.5):
            path.moveTo(12 + 3 * side, y)
            path.quadTo(12 + 5 * side, y - 1.3, 12 + 7.5 * side, y - 1.2)
    return path


def _flask() -> QPainterPath:
    path = _lines((8, 2, 16, 2), (5.2, 15, 18.8, 15), (9, 18.3, 15, 18.3))
    path.moveTo(9.6, 2)
    path.arcTo(QRectF(5, 8, 14, 14), 110, 320)
    path.lineTo(14.4, 2)
    return path


def _top_hat() -> QPainterPath:
    path = _lines((7, 17.5, 5.5, 4), (17, 17.5, 18.5, 4), (6.6, 14, 17.4, 14))
    path.moveTo(5.5, 4)
    path.quadTo(12, 1.5, 18.5, 4)
    path.moveTo(1.5, 15.5)
    path.quadTo(12, 20.5, 22.5, 15.5)
    path.cubicTo(21, 22.5, 3, 22.5, 1.5, 15.5)
    return path


def _peaks() -> QPainterPath:
    return _lines(
        (1, 21, 9, 4, 14, 14, 17, 9.5, 23, 21, 1, 21), (9, 4, 8, 11, 10.5, 14, 9, 21), (14, 14, 17, 21)
    )


def _cog() -> QPainterPath:
    tooth = ((7.8, -13), (10.8, -8), (10.8, 8), (7.8, 13))
    path = QPainterPath()
    path.addPolygon(QPolygonF([polar(r, at + turn, 12, 12) for at in range(0, 360, 45) for r, turn in tooth]))
    path.closeSubpath()
    path.addEllipse(QPointF(12, 12), 3.3, 3.3)
    return path


def _compass() -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF([polar(3.6 if at % 90 else 11, at, 12, 12) for at in range(0, 361, 45)]))
    for at in range(0, 360, 90):
        path.arcMoveTo(QRectF(4, 4, 16, 16), at + 20)
        path.arcTo(QRectF(4, 4, 16, 16), at + 20, 50)
    return path


def _sabres() -> QPainterPath:
    path = QPainterPath()
    for side in (-1, 1):
        path.moveTo(12 + 9 * side, 21.5)
        path.quadTo(12 - 5 * side, 10, 12 - 9 * side, 2)
        path.moveTo(12 + 2.5 * side, 20)
        path.lineTo(12 + 7.5 * side, 15)
        path.quadTo(12 + 12 * side, 17.5, 12 + 9 * side, 21.5)
    return path


def _heart() -> QPainterPath:
    path = QPainterPath()
    for side in (-1, 1):
        path.moveTo(12, 7.5)
        path.cubicTo(12 + 3 * side, -1, 12 + 20 * side, 6, 12, 21.5)
    return path


def _shield() -> QPainterPath:
    path = _lines((12, 2, 12, 22), (4, 11, 20, 11))
    for side in (-1, 1):
        path.moveTo(12, 2)
        path.quadTo(12 + 4 * side, 5, 12 + 8.5 * side, 4.5)
        path.quadTo(12 + 9 * side, 18, 12, 22)
    return path


_DRAWINGS: dict[str, Callable[[], QPainterPath]] = {
    Domain.ERUDITION: _book,
    Domain.SCIENCE: _flask,
    Domain.SOCIAL: _top_hat,
    Domain.PHYSIQUE: _peaks,
    Domain.TECHNIQUE: _cog,
    "compass": _compass,
    "sabres": _sabres,
    "heart": _heart,
    "shield": _shield,
}


@cache
def _path(name: str) -> QPainterPath:
    return _DRAWINGS[name]()


def draw_emblem(painter: QPainter, box: QRectF, name: str, colour: QColor) -> None:
    """`name` is a domain, or another key of `_DRAWINGS`."""
    painter.save()
    painter.translate(box.topLeft())
    painter.scale(box.width() / _SIDE, box.height() / _SIDE)
    pen = QPen(colour, 1.4, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
    painter.strokePath(_path(name), pen)
    painter.restore()
