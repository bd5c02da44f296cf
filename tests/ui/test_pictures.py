import random
import struct
import zlib

import pytest
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QColor, QColorSpace, QImage

from rules._model.errors import Invalid
from ui._language import translate
from ui._pictures import _write, encode_picture, stored_picture

pytestmark = pytest.mark.usefixtures("qapp")


def noise(width, height):
    pixels = random.Random(1).randbytes(width * height * 3)
    return QImage(pixels, width, height, width * 3, QImage.Format.Format_RGB888).copy()


def test_a_phone_photo_is_turned_upright_and_reduced():
    jpeg = _write(noise(2400, 1600), b"jpeg", 80)
    exif = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x0112, 3, 1, 6, 0, 0)  # a quarter turn
    encoded = encode_picture(jpeg[:2] + b"\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + jpeg[2:])
    picture = stored_picture(encoded)
    assert picture.height() >= 800 and picture.height() > picture.width()
    assert len(encoded) <= 300_000


def test_a_small_file_of_a_huge_picture_is_refused_before_it_is_decoded():
    png = _write(noise(8, 8), b"png", -1)
    header = b"IHDR" + struct.pack(">II", 9000, 9000) + png[24:29]
    with pytest.raises(Invalid) as raised:
        encode_picture(png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:])
    assert "million pixels" in translate(raised.value.message)


@pytest.mark.parametrize(
    "data", [b"", b"hello", b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>']
)
def test_what_is_not_a_photo_is_refused(data):
    with pytest.raises(Invalid):
        encode_picture(data)


def test_a_damaged_stored_picture_is_simply_not_shown():
    assert stored_picture("not base64 é") is None and stored_picture("aGVsbG8=") is None


QUARTER_TURN = b"MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x0112, 3, 1, 6, 0, 0)


def png_chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def saved_as(image, kind):
    buffer = QBuffer()
    assert image.save(buffer, kind)
    return bytes(buffer.data().data())


@pytest.mark.parametrize("kind", ["png", "webp"])
def test_every_kind_of_photo_is_turned_upright(kind):
    data = saved_as(noise(60, 40), kind)
    if kind == "png":
        data = data[:33] + png_chunk(b"eXIf", QUARTER_TURN) + data[33:]
    else:
        chunks = data[12:] + b"EXIF" + struct.pack("<I", len(QUARTER_TURN)) + QUARTER_TURN
        data = b"RIFF" + struct.pack("<I", len(chunks) + 4) + b"WEBP" + chunks
    assert stored_picture(encode_picture(data)).size().toTuple() == (40, 60)


def test_a_wide_gamut_photo_keeps_its_colours():
    image = QImage(16, 16, QImage.Format.Format_RGB32)
    image.fill(QColor(200, 80, 60))
    image.setColorSpace(QColorSpace(QColorSpace.NamedColorSpace.DisplayP3))
    colour = stored_picture(encode_picture(saved_as(image, "png"))).pixelColor(8, 8)
    assert colour.getRgb()[:3] == pytest.approx((216, 70, 50), abs=4)


def test_a_large_16_bit_picture_within_the_limit_is_read():
    packer, row = zlib.compressobj(1), bytes(1 + 6000 * 8)
    pixels = b"".join([*(packer.compress(row) for _line in range(6000)), packer.flush()])
    header = png_chunk(b"IHDR", struct.pack(">IIBBBBB", 6000, 6000, 16, 6, 0, 0, 0))
    data = b"\x89PNG\r\n\x1a\n" + header + png_chunk(b"IDAT", pixels) + png_chunk(b"IEND", b"")
    assert stored_picture(encode_picture(data)).width() == 1000
