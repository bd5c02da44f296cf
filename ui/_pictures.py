"""Portraits: reading any photo safely, and reducing it once to what a file keeps."""

import base64
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColorSpace,
    QImage,
    QImageIOHandler,
    QImageReader,
    QPainter,
    QTransform,
)
from shiboken6 import delete

from rules._model import limits
from rules._model.errors import Invalid
from rules._model.text import _
from ui._framing import Framing

# Not SVG: it is a program of sorts, and would load even when named .png.
_FORMATS = (b"jpeg", b"png", b"webp", b"bmp", b"gif", b"tiff")
LONGEST_SIDE = 1000  # 8.5 cm at 300 dots an inch
_STORED_BYTES = 220_000  # under 300 KB once in base64
_STORED_PIXELS = 16_000_000
_MOST_MEGABYTES = 640  # the most pixels allowed, at 16 bytes each
_SRGB = QColorSpace.NamedColorSpace.SRgb


@contextmanager
def image_reader(data: bytes) -> Iterator[QImageReader]:
    """A reader uses its buffer until it is destroyed, and Python may free the two in either order."""
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    buffer.open(QIODevice.OpenModeFlag.ReadOnly)
    reader = QImageReader(buffer)
    reader.setDecideFormatFromContent(True)
    try:
        yield reader
    finally:
        delete(reader)


def encode_picture(data: bytes) -> str:
    """Upright, reduced, and in base64. Raises `Invalid`."""
    return encode_image(_read(data, limits.PICTURE_PIXELS))


def encode_image(image: QImage) -> str:
    image = _within(image, LONGEST_SIDE)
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


def _read(data: bytes, most_pixels: int) -> QImage:
    unreadable = Invalid(
        _(
            "this is not a picture that Feuillet can read (JPEG, PNG, WebP, BMP, GIF or TIFF); "
            "open it in a photo viewer, and save it as JPEG"
        )
    )
    with image_reader(data) as reader:
        kind, size = bytes(reader.format().data()), reader.size()
        if kind not in _FORMATS or not size.isValid():
            raise unreadable
        # Only JPEG can be reduced while it is decoded; the others need all their pixels in memory.
        if kind != b"jpeg":
            most_pixels = min(most_pixels, limits.PICTURE_PIXELS // 3)
        elif max(size.width(), size.height()) > 2 * LONGEST_SIDE:
            reader.setScaledSize(_fitted(size, 2 * LONGEST_SIDE))
        if size.width() * size.height() > most_pixels:
            raise Invalid(
                _("the picture has more than {limit} million pixels", limit=most_pixels // 1_000_000)
            )
        reader.setAutoTransform(True)
        reader.setAllocationLimit(_MOST_MEGABYTES)
        image = reader.read()
    if image.isNull():
        raise unreadable
    image = _within(image, LONGEST_SIDE)
    if image.colorSpace().isValid() and image.colorSpace() != (srgb := QColorSpace(_SRGB)):
        layout = QImage.Format.Format_ARGB32 if image.hasAlphaChannel() else QImage.Format.Format_RGB32
        converted = image.convertedToColorSpace(srgb, layout)
        image = image if converted.isNull() else converted
    return _upright(image, exif) if (exif := _exif(kind, data)) else image


def _exif(kind: bytes, data: bytes) -> bytes:
    """The camera's data in a PNG or a WebP, where Qt does not look for it."""
    if kind == b"png" and (found := re.search(rb"(....)eXIf(?=II|MM)", data, re.DOTALL)):
        return data[found.end() :][: int.from_bytes(found[1], "big")]
    if kind == b"webp" and (found := re.search(rb"EXIF(....)(?:Exif\0\0)?(?=II|MM)", data, re.DOTALL)):
        return data[found.end() :][: int.from_bytes(found[1], "little")]
    return b""


def _upright(image: QImage, exif: bytes) -> QImage:
    """Qt reads the orientation once that data is put in a JPEG."""
    jpeg, segment = _write(image.copy(0, 0, 1, 1), b"jpeg", -1), b"Exif\0\0" + exif[:65_000]
    with image_reader(jpeg[:2] + b"\xff\xe1" + (len(segment) + 2).to_bytes(2) + segment + jpeg[2:]) as reader:
        steps, step = reader.transformation(), QImageIOHandler.Transformation
    across, down = (
        -1 if each in steps else 1 for each in (step.TransformationMirror, step.TransformationFlip)
    )
    turn = QTransform().rotate(90 if step.TransformationRotate90 in steps else 0)
    return image.transformed(turn.scale(across, down))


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
    clean.save(buffer, kind.decode(), quality)  # type: ignore[call-overload]  # the stubs ask for bytes, which fail
    return bytes(buffer.data().data())


def cover(image: QImage, frame: QRectF, framing: Framing | None = None) -> QRectF:
    """The part of the image that fills the frame."""
    x, y, zoom = framing or Framing()
    scale = min(image.width() / frame.width(), image.height() / frame.height()) / zoom
    width, height = frame.width() * scale, frame.height() * scale
    left = max(0, min(x * image.width() - width / 2, image.width() - width))
    top = max(0, min(y * image.height() - height / 2, image.height() - height))
    return QRectF(left, top, width, height)


def cropped(image: QImage, frame: QRectF, framing: Framing | None = None) -> QImage:
    return image.copy(cover(image, frame, framing).toAlignedRect() & image.rect())
