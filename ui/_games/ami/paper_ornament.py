"""The printed sheet's decoration: its border, its frames and a medallion of the hollow Earth."""

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from rules._model.text import Text
from ui._fonts import Face
from ui._games.ami.drawings import draw_emblem, polar
from ui._geometry import scalloped
from ui._language import translate
from ui._paper.containers import section
from ui._paper.content import Content, Framed
from ui._paper.layout import Block, Ornament, PageContext, stroke, tint
from ui._paper.text_style import BLACK, TextStyle

_ORIGIN = QPointF(0, 0)


def _lozenge(painter: QPainter, x: float, y: float, size: float, colour: QColor) -> None:
    stroke(painter, colour, 0.3, colour)
    painter.drawPolygon(
        QPolygonF([polar(size * (1.6 if at % 180 else 1), at, x, y) for at in range(0, 360, 90)])
    )


def _rose(painter: QPainter, radius: float, waist: float, colour: QColor, turn: int = 0) -> None:
    """Four points of a compass rose around the origin, each shaded on one side."""
    for at in range(turn, 360, 90):
        for side, fill in ((-45, colour), (45, QColor("white"))):
            stroke(painter, colour, 0.25, fill)
            painter.drawPolygon(QPolygonF([_ORIGIN, polar(radius, at), polar(waist, at + side)]))


def _border(painter: QPainter, margin: QRectF, accent: QColor) -> None:
    """Graduated like the edge of a chart, with a compass rose in each corner."""
    outer = margin.adjusted(4.5, 4.5, -4.5, -4.5)
    inner = outer.adjusted(2.6, 2.6, -2.6, -2.6)
    middle = outer.adjusted(1.3, 1.3, -1.3, -1.3)
    corners = [middle.topLeft(), middle.topRight(), middle.bottomRight(), middle.bottomLeft()]
    stroke(painter, accent, 0.8)
    for start, end in zip(corners, [*corners[1:], corners[0]], strict=True):
        side = QLineF(start, end)
        parts = int(side.length() / 28) * 2 + 1
        for at in range(1, parts, 2):
            painter.drawLine(side.pointAt(at / parts), side.pointAt((at + 1) / parts))
    painter.drawRect(outer)
    stroke(painter, accent, 0.35)
    painter.drawRect(inner)
    for corner in corners:
        painter.save()
        painter.translate(corner)
        stroke(painter, accent, 0.7, "white")
        painter.drawEllipse(_ORIGIN, 6.3, 6.3)
        _rose(painter, 4.2, 1.3, accent, 45)
        _rose(painter, 6, 1.7, accent)
        painter.restore()


def _box(painter: QPainter, box: QRectF, heading: QRectF, accent: QColor) -> None:
    outline, band = scalloped(box, 3.5), QPainterPath()
    band.addRect(heading.adjusted(0, 0, 0, -1))
    painter.fillPath(outline.intersected(band), tint(accent, 0.06))
    stroke(painter, accent, 0.6)
    painter.drawPath(outline)
    stroke(painter, accent, 0.3)
    for y in (heading.bottom() - 1, heading.bottom() + 0.3):
        painter.drawLine(QLineF(box.left(), y, box.right(), y))


ORNAMENT = Ornament(Face.GARAMOND, 11, "centre", border=_border, inset=14, box=_box)


def emblem_section(title: Text, emblem: str, *blocks: Block | None) -> Block:
    """A section whose title stands between two emblems."""

    def lay(page: PageContext, width: float) -> Content:
        framed = section(title, *blocks, gap=2)(page, width)
        assert isinstance(framed, Framed)
        reach = TextStyle(ORNAMENT.heading, ORNAMENT.heading_size).width(translate(title)) / 2 + 12

        def frame(painter: QPainter, height: float) -> None:
            framed.frame(painter, height)
            for x in (width / 2 - reach, width / 2 + reach):
                draw_emblem(painter, QRectF(x - 5.5, 2.7, 11, 11), emblem, QColor(page.accent))

        return framed._replace(frame=frame)

    return lay


def flourish(painter: QPainter, box: QRectF, page: PageContext) -> None:
    """A swelled rule."""
    accent, x, y = QColor(page.accent), box.center().x(), box.center().y()
    for side in (-1, 1):
        near, far = x + side * 16, x + side * box.width() * 0.42
        stroke(painter, accent, 0.15, accent)
        painter.drawPolygon(QPolygonF([QPointF(near, y - 0.55), QPointF(far, y), QPointF(near, y + 0.55)]))
        _lozenge(painter, x + side * 10, y, 1.2, accent)
    _lozenge(painter, x, y, 2.4, accent)


def medallion(painter: QPainter, box: QRectF, page: PageContext) -> None:
    """The Earth in section, open at the poles around an inner sun, set in a compass card."""
    accent = QColor(page.accent)
    painter.save()
    painter.translate(box.center())
    painter.scale(*[min(box.width(), box.height()) / 82] * 2)
    for radius, width in ((37, 0.9), (35.4, 0.3), (31, 0.3)):
        stroke(painter, accent, width)
        painter.drawEllipse(_ORIGIN, radius, radius)
    for at in range(0, 360, 5):
        painter.drawLine(polar(35.4, at), polar(33.4 if at % 15 else 31, at))
    _rose(painter, 35, 17, accent, 45)
    _rose(painter, 41, 17, accent)
    stroke(painter, "white", 0.1, "white")
    painter.drawEllipse(_ORIGIN, 27.5, 27.5)
    for first in (11, 191):
        turns = range(first, first + 159, 2)
        peaks = [polar(21 - (0, 1.1, 2.6, 0.9, 0.2, 1.6, 0.4)[at // 2 % 7], at) for at in turns]
        stroke(painter, BLACK, 0.25)
        for at, peak in zip(turns, peaks, strict=True):
            painter.drawLine(polar(26, at), peak)
        stroke(painter, BLACK, 0.5)
        painter.drawPolygon(QPolygonF([*(polar(26, at) for at in turns), *reversed(peaks)]))
    stroke(painter, accent, 0.35)
    for at in range(0, 360, 10):
        painter.drawLine(polar(7.5, at), polar(25 if at % 180 == 0 else 11.5 if at % 20 else 15.5, at))
    stroke(painter, accent, 0.6, tint(accent, 0.12))
    painter.drawEllipse(_ORIGIN, 6, 6)
    _rose(painter, 4.6, 1.4, accent)
    painter.restore()
