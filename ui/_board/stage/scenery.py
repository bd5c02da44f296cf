"""The stage's colours and lettering. It is dark in every theme, as a screen in a dim room should be."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter

from ui._fonts import Face, make_font
from ui._widgets.drawing import rounded

NIGHT, DUSK, CARD, EDGE = "#12101a", "#251d2b", "#2b2533", "#453c50"
INK, MUTED, GOLD, LIT = "#f4ecdc", "#bdb2a6", "#e6bd66", "#4a3b26"
DANGER, GOOD, PAPER, PAPER_INK = "#ff9d8f", "#97dba6", "#f1e5c8", "#33261a"
TONES = {"awful": "#ff8578", "bad": "#f5ab84", "mixed": "#ecd27a", "good": GOOD, "great": "#86dcea"}
_LEAST_TEXT = 20


def lettering(size: float, face: Face = Face.STRONG) -> QFont:
    return make_font(face, max(6, round(size)))


def card(painter: QPainter, rect: QRectF, *, is_lit: bool = False) -> None:
    rounded(painter, rect, LIT if is_lit else CARD, GOLD if is_lit else EDGE, 14, 4 if is_lit else 1.5)


def lightened(colour: str) -> QColor:
    """A game's colours are made for white paper."""
    given = QColor(colour)
    return QColor.fromHslF(max(0, given.hslHueF()), min(given.hslSaturationF(), 0.65), 0.64)


def fitted_font(text: str, room: QRectF, face: Face, largest: int) -> tuple[QFont, float]:
    """Return the largest lettering in which it fits, or else the smallest legible, and its height."""
    size = largest
    while True:
        font = lettering(size, face)
        height = QFontMetricsF(font).boundingRect(room, Qt.TextFlag.TextWordWrap, text).height()
        if height <= room.height() or size <= _LEAST_TEXT:
            return font, min(height, room.height())
        size -= 2


def paragraph(
    painter: QPainter, room: QRectF, text: str, font: QFont, ink: str, *, centred: bool = False
) -> None:
    """What does not fit is cut at a word, and ends with an ellipsis."""
    metrics, wrap = QFontMetricsF(font), Qt.TextFlag.TextWordWrap
    while metrics.boundingRect(room, wrap, text).height() > room.height() + 1 and len(text) > 40:
        text = text[: len(text) * 19 // 20].rsplit(maxsplit=1)[0] + "…"
    painter.setFont(font)
    painter.setPen(QColor(ink))
    painter.drawText(
        room, int(wrap) | int(Qt.AlignmentFlag.AlignHCenter if centred else Qt.AlignmentFlag.AlignLeft), text
    )


def draw_picture(painter: QPainter, frame: QRectF, image: QImage) -> None:
    """A painter leaves jagged edges when it shrinks a picture by more than half, so this is done first."""
    pixels = painter.deviceTransform().mapRect(frame).size().toSize()
    painter.drawImage(frame, image.scaled(pixels, mode=Qt.TransformationMode.SmoothTransformation))
