"""The printed look: a plate of an 1864 edition, framed by a column of strata."""

from itertools import cycle

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from ui._fonts import Face
from ui._games.verne import drawings
from ui._games.verne.drawings import LampColours, set_pen
from ui._geometry import polygon, scalloped
from ui._paper.layout import Ornament, PageContext, stroke, tint

_BAND, _NOTCH = 8.0, 4.0
_WHITE = QColor("white")
# Each bed of the frame: its rock, by the hatching that geological maps give it, and its length.
_BEDS = (("lime", 5), ("sand", 4), ("bare", 1), ("schist", 5), ("granite", 4), ("bare", 1))


def _hatch(rock: str, x: float, step: float, odd: bool) -> list[QLineF]:
    """One step of a bed, along a band that runs from y = 0 to `_BAND`."""
    middle, half = x + step / 2, _BAND / 2
    match rock:
        case "lime":
            return [QLineF(x, half, x + step, half), QLineF(middle, half, middle, _BAND * odd)]
        case "sand":
            grains = ((0.2, 0.28), (0.7, 0.36), (0.4, 0.72), (0.9, 0.76))
            return [QLineF(x + step * u, _BAND * v, x + step * u + 0.35, _BAND * v) for u, v in grains]
        case "schist":
            return [QLineF(x + step * u, _BAND, x + step * (u + 0.5), 0) for u in (0, 0.5)]
        case "granite":
            y = half + (1.3 if odd else -1.3)
            return [QLineF(middle - 1.2, y, middle + 1.2, y), QLineF(middle, y - 1.2, middle, y + 1.2)]
    return []


def _strata_band(painter: QPainter, length: float, accent: QColor) -> None:
    steps = round(length / 7)
    step, done, lines = length / steps, 0, []
    for rock, size in cycle(_BEDS):
        if done >= steps:
            break
        size = min(size, steps - done)
        if rock == "bare":
            painter.fillRect(QRectF(done * step, 0, size * step, _BAND), tint(accent, 0.25))
        lines.append(QLineF(done * step, 0, done * step, _BAND))
        for index in range(done, done + size):
            lines += _hatch(rock, index * step, step, index % 2 == 1)
        done += size
    set_pen(painter, tint(accent, 0.75), 0.35)
    painter.drawLines(lines)


def _border(painter: QPainter, margin: QRectF, accent: QColor) -> None:
    outer = margin.adjusted(2, 2, -2, -2)
    corners = (outer.topLeft(), outer.topRight(), outer.bottomRight(), outer.bottomLeft())
    for side, corner in enumerate(corners):
        painter.save()
        painter.translate(corner)
        painter.rotate(90 * side)
        _strata_band(painter, outer.height() if side % 2 else outer.width(), accent)
        painter.restore()
    stroke(painter, accent, 1.1)
    painter.drawRect(outer)
    inner = outer.adjusted(_BAND, _BAND, -_BAND, -_BAND)
    stroke(painter, accent, 0.5)
    painter.drawRect(inner)
    middles = outer.adjusted(5.5, 5.5, -5.5, -5.5)
    for centre in (middles.topLeft(), middles.topRight(), middles.bottomRight(), middles.bottomLeft()):
        stroke(painter, accent, 0.8, _WHITE)
        painter.drawRect(QRectF(centre.x() - 7, centre.y() - 7, 14, 14))
        drawings.draw_star(painter, centre, 6, accent, _WHITE)


def _section_frame(painter: QPainter, box: QRectF, heading: QRectF, accent: QColor) -> None:
    """Corners scooped out like those of a specimen's label."""
    stroke(painter, accent, 0.6)
    painter.drawPath(scalloped(box, _NOTCH))
    x, y = heading.center().x(), heading.bottom()
    stroke(painter, tint(accent, 0.6), 0.4)
    painter.drawLine(QLineF(box.left() + 9, y, x - 6, y))
    painter.drawLine(QLineF(x + 6, y, box.right() - 9, y))
    stroke(painter, accent, 0.3, accent)
    painter.drawPolygon(polygon((x - 3, y), (x, y - 1.3), (x + 3, y), (x, y + 1.3)))


def rose_emblem(painter: QPainter, area: QRectF, page: PageContext) -> None:
    accent, centre, radius = QColor(page.accent), area.center(), min(area.width(), area.height()) / 2 - 5
    drawings.draw_rose(painter, centre, radius, accent, _WHITE)
    x, north = centre.x(), centre.y() - radius
    set_pen(painter, accent, 0.4)
    painter.drawEllipse(centre, radius + 2.5, radius + 2.5)
    set_pen(painter, accent, 0.4, accent)
    painter.drawPolygon(polygon((x, north - 11), (x + 3, north - 3), (x, north - 5), (x - 3, north - 3)))


def lamp_emblem(painter: QPainter, area: QRectF, page: PageContext) -> None:
    accent = QColor(page.accent)
    palette = LampColours(accent, tint(accent, 0.22), tint(accent, 0.08), _WHITE, accent, accent)
    drawings.draw_lamp(painter, area, palette)


def strata_vignette(painter: QPainter, area: QRectF, page: PageContext) -> None:
    """A section through folded rock, with its fossils, at the head of the journal."""
    accent, beds = QColor(page.accent), (0.1, 0.26, 0.44, 0.76, 0.9)
    lines = [drawings.bed_line(area, bed) for bed in beds]
    for index, strength in ((0, 0.16), (3, 0.1)):
        set_pen(painter, tint(accent, strength), 0.1, tint(accent, strength))
        painter.drawPolygon(polygon(*lines[index], *reversed(lines[index + 1])))
    set_pen(painter, accent, 0.5)
    for line in lines:
        painter.drawPolyline(polygon(*line))
    set_pen(painter, accent, 0.35)
    for x in range(2, int(area.width()) - 4, 4):
        top, bottom = drawings.bed_depth(area, 0.26, x + 3), drawings.bed_depth(area, 0.44, x)
        painter.drawLine(QLineF(x + 3, top, x, bottom))
    for share in (0.08, 0.27, 0.5, 0.71, 0.92):
        along = area.width() * share
        centre = QPointF(along, drawings.bed_depth(area, 0.58, along))
        drawings.draw_ammonite(painter, centre, area.height() * 0.15)


ORNAMENT = Ornament(Face.GARAMOND, 11.5, "centre", border=_border, inset=17, box=_section_frame)
