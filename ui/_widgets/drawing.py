"""Shapes and icons that many widgets paint. Painting by hand starts faster than a style sheet."""

from functools import cache
from typing import TypeVar

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QWidget

from ui._pictures import image_reader
from ui._resources import RESOURCES
from ui._widgets.theme import colours, legible

W = TypeVar("W", bound=QWidget)
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
_SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
_ONE_LINE, _ELIDE = int(Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip), Qt.TextElideMode.ElideRight
_NO_PEN, _NO_BRUSH = Qt.PenStyle.NoPen, Qt.BrushStyle.NoBrush


def painter_on(widget: QWidget | QPixmap) -> QPainter:
    """Use it in a `with`."""
    painter = QPainter(widget)
    painter.setRenderHints(_SMOOTH)
    return painter


def accent_of(widget: QWidget) -> QColor:
    """The colour of the nearest ancestor that has an `accent`. Ask while painting: it is kept."""
    if (found := widget.__dict__.get("painted_accent")) is None:
        owner: QWidget | None = widget
        while owner is not None and not owner.__dict__.get("accent"):
            owner = owner.parentWidget()
        found = widget.__dict__["painted_accent"] = legible(owner.__dict__["accent"] if owner else "")
    return QColor(found)


def accented(widget: W, colour: str) -> W:
    """Give a widget, and all within it, an accent of its own."""
    widget.__dict__["accent"] = colour
    return widget


def rounded(
    painter: QPainter,
    rect: QRect | QRectF,
    fill: QColor | str | None,
    edge: QColor | str | None = None,
    radius: float = 5,
    width: float = 1,
) -> None:
    painter.setPen(QPen(QColor(edge), width) if edge else _NO_PEN)
    painter.setBrush(QColor(fill) if fill else _NO_BRUSH)
    inset = width / 2 if edge else 0
    painter.drawRoundedRect(QRectF(rect).adjusted(inset, inset, -inset, -inset), radius, radius)


def write(
    painter: QPainter,
    rect: QRect | QRectF,
    text: str,
    colour: QColor | str,
    font: QFont | None = None,
    align: Qt.AlignmentFlag = LEFT,
) -> None:
    """One line, shortened with an ellipsis if it must be."""
    if font:
        painter.setFont(font)
    painter.setPen(QColor(colour))
    fitted = painter.fontMetrics().elidedText(text, _ELIDE, int(rect.width()) + 1)
    painter.drawText(QRectF(rect), int(align) | _ONE_LINE, fitted)


def bar(painter: QPainter, rect: QRectF, share: float, colour: QColor) -> None:
    radius = rect.height() / 2
    rounded(painter, rect, None if colours().outline else colours().line, colours().outline, radius)
    if share > 0:
        width = max(rect.height(), rect.width() * min(share, 1))
        rounded(painter, QRectF(rect.x(), rect.y(), width, rect.height()), colour, radius=radius)


def tick_box(painter: QPainter, box: QRect, accent: QColor, *, ticked: bool, focused: bool = False) -> None:
    c = colours()
    rounded(painter, box, accent if ticked else c.field, c.muted, 3)
    if ticked:
        draw_icon(painter, box.adjusted(1, 1, -1, -1), "check", c.card)
    if focused:
        rounded(painter, box.adjusted(-1, -1, 1, 1), None, c.ink, 4, 2)


def print_icon(painter: QPainter, box: QRectF, name: str, colour: QColor | str) -> None:
    """On paper it is drawn at 600 dots an inch."""
    picture = _pixmap(name, QColor(colour).name(), round(box.height() * 600 / 72))
    painter.drawPixmap(box, picture, QRectF(picture.rect()))


def draw_icon(painter: QPainter, rect: QRect, name: str, colour: QColor | str) -> None:
    side = round(rect.height() * painter.device().devicePixelRatioF())
    painter.drawPixmap(rect, _pixmap(name, QColor(colour).name(), side))


@cache
def _pixmap(name: str, colour: str, side: int) -> QPixmap:
    drawing = (RESOURCES / "icons" / f"{name}.svg").read_bytes().replace(b"currentColor", colour.encode())
    with image_reader(drawing) as reader:
        reader.setFormat(b"svg")
        reader.setDecideFormatFromContent(False)
        reader.setScaledSize(QSize(side, side))
        return QPixmap.fromImage(reader.read())
