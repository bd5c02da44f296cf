"""The illuminated page: an ivy border, banners for headings, and a gilded initial."""

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF, QTransform

from ui._fonts import Face, make_font
from ui._games.arthur.drawings import GOLD, crown, shield
from ui._paper.layout import Ornament, PageContext, stroke, tint
from ui._paper.text_style import undrawable

RED = "#9c2a22"
_BAND, _WAVE = 13.0, 19.0


def _leaf(painter: QPainter, at: QPointF, angle: float, size: float, colour: QColor | str) -> None:
    """An ivy leaf of three points, growing from `at`."""
    path = QPainterPath(QPointF(0.12, 0))
    path.quadTo(-0.05, -0.3, 0.22, -0.56)
    path.quadTo(0.44, -0.42, 0.48, -0.24)
    path.quadTo(0.76, -0.26, 1, 0)
    path.quadTo(0.76, 0.26, 0.48, 0.24)
    path.quadTo(0.44, 0.42, 0.22, 0.56)
    path.quadTo(-0.05, 0.3, 0.12, 0)
    painter.fillPath(
        QTransform().translate(at.x(), at.y()).rotate(angle).scale(size, size).map(path), QColor(colour)
    )


def _vine(painter: QPainter, line: QLineF, accent: QColor) -> None:
    """A stem that waves along the line, with a leaf in each hollow."""
    count = max(1, round(line.length() / _WAVE))
    step = line.length() / count
    painter.save()
    painter.translate(line.p1())
    painter.rotate(-line.angle())
    stem = QPainterPath()
    for index in range(count):
        x, side = index * step, 1 if index % 2 else -1
        stem.moveTo(x, 0)
        stem.cubicTo(x + step * 0.3, side * 5.4, x + step * 0.7, side * 5.4, x + step, 0)
        stem.moveTo(x, 0)
        stem.quadTo(x + step * 0.2, side * 1.6, x + step * 0.38, -side * 0.6)
    stroke(painter, accent, 0.5)
    painter.drawPath(stem)
    for index in range(count):
        x, side = index * step, 1 if index % 2 else -1
        colour = (GOLD, accent, GOLD, RED)[index % 4]
        _leaf(painter, QPointF(x + step * 0.33, -side * 0.4), -side * 24, 6.6, colour)
        stroke(painter, GOLD, 0.3, GOLD)
        painter.drawEllipse(QPointF(x + step * 0.96, -side * 3.9), 0.7, 0.7)
    painter.restore()


def _corner(painter: QPainter, box: QRectF, accent: QColor) -> None:
    """A quatrefoil on a square."""
    stroke(painter, GOLD, 0.8, accent)
    painter.drawRect(box)
    middle, lobe = box.center(), box.width() * 0.17
    stroke(painter, "white", 0.2, "white")
    for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        painter.drawEllipse(middle + QPointF(x, y) * lobe * 1.15, lobe, lobe)
    stroke(painter, GOLD, 0.2, GOLD)
    painter.drawEllipse(middle, lobe * 0.8, lobe * 0.8)


def _border(painter: QPainter, margin: QRectF, accent: QColor) -> None:
    outer = margin.adjusted(0.5, 0.5, -0.5, -0.5)
    inner, middle = (outer.adjusted(by, by, -by, -by) for by in (_BAND, _BAND / 2))
    stroke(painter, GOLD, 0.4)
    painter.drawRect(outer)
    stroke(painter, GOLD, 0.9)
    painter.drawRect(inner)
    corners = [middle.topLeft(), middle.topRight(), middle.bottomRight(), middle.bottomLeft()]
    for start, end in zip(corners, [*corners[1:], corners[0]], strict=True):
        side = QLineF(start, end)
        clear = _BAND / 2 / side.length()
        _vine(painter, QLineF(side.pointAt(clear), side.pointAt(1 - clear)), accent)
    for corner in corners:
        _corner(painter, QRectF(corner.x() - _BAND / 2, corner.y() - _BAND / 2, _BAND, _BAND), accent)


def _box(painter: QPainter, box: QRectF, heading: QRectF, accent: QColor) -> None:
    """A swallow-tailed banner across the top of a ruled frame."""
    middle = heading.center().y()
    stroke(painter, GOLD, 0.5)
    painter.drawRect(
        QRectF(box.x() + 1.5, heading.bottom(), box.width() - 3, box.height() - heading.height())
    )
    stroke(painter, accent, 0.5, tint(accent, 0.07))
    notches = QPointF(heading.right() - 5, middle), QPointF(heading.left() + 5, middle)
    top, bottom = (heading.topLeft(), heading.topRight()), (heading.bottomRight(), heading.bottomLeft())
    painter.drawPolygon(QPolygonF([*top, notches[0], *bottom, notches[1]]))
    _leaf(painter, QPointF(heading.left() + 8, middle), 0, 6, GOLD)
    _leaf(painter, QPointF(heading.right() - 8, middle), 180, 6, GOLD)


def paint_initial(painter: QPainter, area: QRectF, page: PageContext) -> None:
    """The first letter of the name, or else a crown. Drawn, so that a search finds the name once."""
    accent, box = QColor(page.accent), QRectF(area.x(), area.y(), area.height(), area.height())
    stroke(painter, GOLD, 1.4, accent)
    painter.drawRect(box.adjusted(0.7, 0.7, -0.7, -0.7))
    stroke(painter, tint(GOLD, 0.5), 0.4)
    painter.drawRect(inner := box.adjusted(3, 3, -3, -3))
    corners = (inner.topLeft(), inner.topRight(), inner.bottomRight(), inner.bottomLeft())
    for turn, corner in enumerate(corners):
        _leaf(painter, corner, 45 + 90 * turn, 6.5, tint(GOLD, 0.7))
    letter, shape = page.character.name.strip()[:1].upper(), QPainterPath()
    if letter.isalpha() and not undrawable(letter):
        shape.addText(0, 0, make_font(Face.CINZEL, 100), letter)
    if shape.isEmpty():
        shape = crown(QRectF(0, 0, 100, 78))
    bounds = shape.boundingRect()
    scale = box.width() * 0.62 / max(bounds.width(), bounds.height())
    place = QTransform().translate(box.center().x(), box.center().y()).scale(scale, scale)
    painter.fillPath(place.translate(-bounds.center().x(), -bounds.center().y()).map(shape), QColor("white"))


def paint_shield(painter: QPainter, box: QRectF, page: PageContext) -> None:
    """A small one, to hold a level."""
    stroke(painter, page.accent, 0.7, "white" if page.kind == "blank" else tint(page.accent, 0.07))
    painter.drawPath(shield(box))


ORNAMENT = Ornament(Face.CINZEL, 9.5, "centre", border=_border, inset=_BAND + 6, box=_box)
