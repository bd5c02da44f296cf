"""Portraits: reading any photo safely, and reducing it once to what a file keeps."""

import base64
from functools import lru_cache

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QImageIOHandler, QImageReader, QImageWriter, QPainter

from rules._core import limits
from rules._core.errors import Invalid
from rules._core.text import _

# Not SVG: it is a program of sorts, and would load even when named .png.
_FORMATS = (b"jpeg", b"png", b"webp", b"bmp", b"gif", b"tiff")
LONGEST_SIDE = 1000  # 8.5 cm at 300 dots an inch
_STORED_BYTES = 220_000  # under 300 KB once in base64
_STORED_PIXELS = 16_000_000


def encode_picture(data: bytes) -> str:
    """Upright, reduced, and in base64. Raises `Invalid`."""
    image = _read(data, limits.PICTURE_PIXELS)
    if image.hasAlphaChannel():
        if len(encoded := _write(image, b"png", -1)) <= _STORED_BYTES:
            return base64.b64encode(encoded).decode()
        image = _on_white(image)
    quality = 88
    while len(encoded := _write(image, b"jpeg", quality)) > _STORED_BYTES:
        if quality > 60:
            quality -= 12
        else:
            image = _within(image, max(image.width(), image.height()) * 4 // 5)
    return base64.b64encode(encoded).decode()


@lru_cache(maxsize=32)
def stored_picture(text: str) -> QImage | None:
    """None when there is no picture, or when it cannot be read."""
    try:
        return _read(base64.b64decode(text), _STORED_PIXELS) if text else None
    except (ValueError, Invalid):
        return None


def cover(image: QImage, frame: QRectF) -> QRectF:
    """The part of the image that fills the frame. Faces are usually near the top."""
    scale = min(image.width() / frame.width(), image.height() / frame.height())
    width, height = frame.width() * scale, frame.height() * scale
    return QRectF((image.width() - width) / 2, (image.height() - height) / 4, width, height)


def _read(data: bytes, most_pixels: int) -> QImage:
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    buffer.open(QIODevice.OpenModeFlag.ReadOnly)
    reader = QImageReader(buffer)
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    unreadable = Invalid(_("this is not a picture that Feuillet can read (JPEG, PNG, WebP, BMP or GIF)"))
    if bytes(reader.format().data()) not in _FORMATS or not reader.size().isValid():
        raise unreadable
    size = reader.size()
    # Only JPEG can be reduced while it is decoded; the others need all their pixels in memory.
    if not reader.supportsOption(QImageIOHandler.ImageOption.ScaledSize) or reader.format() != b"jpeg":
        most_pixels = min(most_pixels, limits.PICTURE_PIXELS // 3)
    if size.width() * size.height() > most_pixels:
        raise Invalid(_("the picture has more than {limit} million pixels", limit=most_pixels // 1_000_000))
    if reader.format() == b"jpeg" and max(size.width(), size.height()) > 2 * LONGEST_SIDE:
        reader.setScaledSize(_fitted(size, 2 * LONGEST_SIDE))
    image = reader.read()
    if image.isNull():
        raise unreadable
    return _within(image, LONGEST_SIDE)


def _fitted(size: QSize, side: int) -> QSize:
    return size.scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))


def _within(image: QImage, side: int) -> QImage:
    if max(image.width(), image.height()) <= side:
        return image
    return image.scaled(_fitted(image.size(), side), mode=Qt.TransformationMode.SmoothTransformation)


def _on_white(image: QImage) -> QImage:
    flat = QImage(image.size(), QImage.Format.Format_RGB32)
    flat.fill(Qt.GlobalColor.white)
    with QPainter(flat) as painter:
        painter.drawImage(flat.rect(), image)
    return flat


def _write(image: QImage, kind: bytes, quality: int) -> bytes:
    # A new image from the same pixels, so that no place or date from the camera comes along.
    bare = image.convertToFormat(QImage.Format.Format_ARGB32)
    clean = QImage(bare.constBits(), bare.width(), bare.height(), bare.bytesPerLine(), bare.format())
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QImageWriter(buffer, QByteArray(kind))
    writer.setQuality(quality)
    writer.write(clean)
    return bytes(buffer.data().data())
