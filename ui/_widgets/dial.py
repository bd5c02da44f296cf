"""Draws a clock's dial."""

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

_FULL_TURN = 360 * 16  # Qt counts sixteenths of a degree.


def draw_clock(
    painter: QPainter, rect: QRect | QRectF, filled: int, size: int, ink: QColor, ground: QColor
) -> None:
    for segment in range(size):
        start, end = (_FULL_TURN // 4 - _FULL_TURN * each // size for each in (segment, segment + 1))
        painter.setBrush(ink if segment < filled else ground)
        painter.setPen(QPen(ground if segment < filled else ink, max(1, rect.height() / 36)))
        painter.drawPie(QRectF(rect), start, end - start)
    painter.setBrush(QColor(0, 0, 0, 0))
    painter.setPen(QPen(ink, max(1.2, rect.height() / 26)))
    painter.drawEllipse(QRectF(rect))
