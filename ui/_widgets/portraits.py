"""Paints a portrait, or what stands in for a missing one."""

from functools import lru_cache

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap

from ui._fonts import Face
from ui._framing import read_framing
from ui._pictures import cropped, stored_picture
from ui._widgets.drawing import CENTRE, draw_icon, rounded, write
from ui._widgets.theme import Theme, font, px, wash


@lru_cache(maxsize=128)
def _thumbnail(picture: str, framing: str, width: int, height: int) -> QPixmap | None:
    """Scaled once, since a repaint must not wait for it."""
    if (image := stored_picture(picture)) is None:
        return None
    part = cropped(image, QRectF(0, 0, width, height), read_framing(framing, picture))
    scaled = part.scaled(width, height, mode=Qt.TransformationMode.SmoothTransformation)
    pixmap = QPixmap(width, height)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(scaled)
        painter.drawRoundedRect(pixmap.rect(), height / 10, height / 10)
    return pixmap


def draw_portrait(
    painter: QPainter,
    rect: QRect,
    picture: str,
    name: str,
    accent: QColor,
    framing: str = "",
    icon: str = "image",
) -> None:
    """Without a picture, the name's initials; without a name, an icon."""
    ratio = painter.device().devicePixelRatioF()
    if pixmap := _thumbnail(picture, framing, round(rect.width() * ratio), round(rect.height() * ratio)):
        painter.drawPixmap(rect, pixmap)
        return
    rounded(painter, rect, wash(accent), radius=rect.height() / 10)
    if initials := "".join(word[0] for word in name.split() if word[0].isalnum())[:2].upper():
        write(painter, rect, initials, accent, font(Face.STRONG, rect.width() / Theme.scale * 0.42), CENTRE)
    else:
        side = min(px(28), rect.height() // 2)
        draw_icon(
            painter,
            QRect(rect.center().x() - side // 2, rect.center().y() - side // 2, side, side),
            icon,
            accent,
        )
