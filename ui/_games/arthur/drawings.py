"""The shapes that the screen and the paper share: the shield, the crown and the Round Table."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF

from ui._pictures import cropped

GOLD = "#a97c1c"
_CROWN = ((0.1, 1), (0, 0.25), (0.29, 0.58), (0.5, 0), (0.71, 0.58), (1, 0.25), (0.9, 1))


def _at(box: QRectF, x: float, y: float) -> QPointF:
    return QPointF(box.x() + box.width() * x, box.y() + box.height() * y)


def shield(box: QRectF) -> QPainterPath:
    path = QPainterPath(box.topLeft())
    path.lineTo(box.topRight())
    path.lineTo(_at(box, 1, 0.42))
    path.cubicTo(_at(box, 1, 0.72), _at(box, 0.78, 0.9), _at(box, 0.5, 1))
    path.cubicTo(_at(box, 0.22, 0.9), _at(box, 0, 0.72), _at(box, 0, 0.42))
    path.closeSubpath()
    return path


def crown(box: QRectF) -> QPainterPath:
    path, pearl = QPainterPath(), box.width() * 0.06
    body = box.adjusted(pearl, pearl, -pearl, -box.height() * 0.2)
    path.setFillRule(Qt.FillRule.WindingFill)
    path.addPolygon(QPolygonF([_at(body, x, y) for x, y in _CROWN]))
    path.closeSubpath()
    for x, y in _CROWN[1::2]:
        path.addEllipse(_at(body, x, y), pearl, pearl)
    path.addRect(QRectF(_at(body, 0.1, 1.1), QPointF(_at(body, 0.9, 0).x(), box.bottom())))
    return path


def paint_arms(painter: QPainter, box: QRectF, image: QImage) -> None:
    """The picture, cut to a shield."""
    painter.save()
    painter.setClipPath(shield(box), Qt.ClipOperation.IntersectClip)
    painter.drawImage(box, cropped(image, box))
    painter.restore()


def paint_round_table(
    painter: QPainter, box: QRectF, met: Sequence[bool], accent: QColor, gold: QColor, ground: QColor
) -> None:
    """A place for each condition, filled once it is met. The crown is filled when all are."""
    unit, span = box.width() / 100, 360 / len(met)
    top = box.adjusted(7 * unit, 7 * unit, -7 * unit, -7 * unit)
    painter.setPen(QPen(gold, 1.2 * unit))
    painter.setBrush(ground)
    painter.drawEllipse(box.adjusted(2 * unit, 2 * unit, -2 * unit, -2 * unit))
    for index, taken in enumerate(met):
        painter.setPen(QPen(gold, unit, j=Qt.PenJoinStyle.RoundJoin))
        painter.setBrush(accent if taken else ground)
        painter.drawPie(top, round((90 - index * span) * 16), round(-span * 16))
    painter.setBrush(ground)
    painter.drawEllipse(box.center(), 21 * unit, 21 * unit)
    painter.setBrush(gold if all(met) else ground)
    painter.drawPath(crown(QRectF(_at(box, 0.36, 0.38), _at(box, 0.64, 0.6))).simplified())
