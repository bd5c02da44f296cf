"""The printed mat's edge, frames and emblem."""

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from rules.games.simulacres._enums import TRACKS
from ui._fonts import Face
from ui._games.simulacres.drawings import SHAPES
from ui._paper.layout import Ornament, PageContext, stroke, tint
from ui._pips import pip_outline

_CORNER = 9.0


def _border(painter: QPainter, margin: QRectF, accent: QColor) -> None:
    """A path around the board, with a track's shape at each corner."""
    edge = margin.adjusted(*[_CORNER / 2 + 1] * 2, *[-_CORNER / 2 - 1] * 2)
    corners = [edge.topLeft(), edge.topRight(), edge.bottomRight(), edge.bottomLeft()]
    for at, (track, shape) in enumerate(SHAPES.items()):
        side = QLineF(corners[at], corners[(at + 1) % 4])
        stroke(painter, accent, 0.9)
        painter.drawLine(side.pointAt(22 / side.length()), side.pointAt(1 - 22 / side.length()))
        stroke(painter, accent, 0.3, accent)
        for distance in (11, 16.5, side.length() - 16.5, side.length() - 11):
            painter.drawEllipse(side.pointAt(distance / side.length()), 0.9, 0.9)
        box = QRectF(0, 0, _CORNER - 2, _CORNER - 2)
        box.moveCenter(corners[at])
        stroke(painter, TRACKS[track].colour, 0.5, TRACKS[track].colour)
        pip_outline(painter, box, shape)


def card_frame(painter: QPainter, box: QRectF, heading: QRectF, accent: QColor) -> None:
    """A card's frame: round corners and a tinted head."""
    painter.save()
    painter.setClipRect(heading)
    stroke(painter, tint(accent, 0.12), 0.1, tint(accent, 0.12))
    painter.drawRoundedRect(box, 5, 5)
    painter.restore()
    stroke(painter, accent, 0.6)
    painter.drawRoundedRect(box, 5, 5)


def _die(
    painter: QPainter, centre: QPointF, angle: float, spots: str, face: str, ink: str, edge: str
) -> None:
    painter.save()
    painter.translate(centre)
    painter.rotate(angle)
    stroke(painter, edge, 1.1, face)
    painter.drawRoundedRect(QRectF(-12, -12, 24, 24), 5, 5)
    stroke(painter, ink, 0.1, ink)
    for spot in map(int, spots):
        painter.drawEllipse(QPointF((spot % 3 - 1) * 6, (spot // 3 - 1) * 6), 2, 2)
    painter.restore()


def emblem(painter: QPainter, box: QRectF, page: PageContext) -> None:
    """The luck die and the misfortune die."""
    _die(painter, box.center() + QPointF(10, 6), 14, "26", page.accent, "white", page.accent)
    _die(painter, box.center() + QPointF(-10, -5), -12, "02468", "white", page.accent, page.accent)


ORNAMENT = Ornament(Face.STRONG, 9.5, border=_border, inset=13, box=card_frame)
