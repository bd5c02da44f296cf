"""Which part of a picture fills a frame."""

import re
import zlib
from typing import NamedTuple

MOST_ZOOM = 8
_STORED = re.compile(r"([0-9a-f]{8}) ([0-9]{1,4}) ([0-9]{1,4}) ([0-9]{3})")


class Framing(NamedTuple):
    """A centre, in fractions of the picture, so that it suits a frame of any shape. Heads are at the top."""

    x: float = 0.5
    y: float = 0
    zoom: float = 1

    def stored(self, picture: str) -> str:
        return f"{_checksum(picture)} {round(self.x * 1000)} {round(self.y * 1000)} {round(self.zoom * 100)}"


def read_framing(stored: str, picture: str) -> Framing | None:
    """None if it was made for another picture, since `set` can change a picture and leave its framing."""
    found = _STORED.fullmatch(stored)
    if not found or found[1] != _checksum(picture):
        return None
    return Framing(int(found[2]) / 1000, int(found[3]) / 1000, min(max(int(found[4]) / 100, 1), MOST_ZOOM))


def _checksum(picture: str) -> str:
    return f"{zlib.crc32(picture.encode(errors='replace')):08x}"
