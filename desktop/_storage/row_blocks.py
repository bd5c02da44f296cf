"""A party's records as JSON, a row to a line, in blocks that are encoded once.

That list only grows at its end, so a save need not work through the thousands that it wrote last time.
In that layout pydantic reads them straight from the bytes, three times quicker than the general reader.
"""

import hashlib
from collections.abc import Iterator
from functools import cache, cached_property

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from rules._model import limits
from rules._model.fields import Row

ROWS_IN_A_BLOCK = 250
_MOST_KEPT = 1000
_BYTES_AT_ONCE = 50_000


class Block(bytes):
    @cached_property
    def name(self) -> str:
        return hashlib.sha256(self).hexdigest()[:32]


# By the identity of their first row, which the kept rows keep alive.
_encoded: dict[int, tuple[tuple[Row, ...], Block]] = {}


def encode_rows(rows: tuple[Row, ...]) -> list[bytes]:
    """The parts of the list, from its opening bracket to its closing one."""
    if not rows:
        return [b"[]"]
    whole = (len(rows) - 1) // ROWS_IN_A_BLOCK * ROWS_IN_A_BLOCK
    blocks = [_block(rows[at : at + ROWS_IN_A_BLOCK]) for at in range(0, whole, ROWS_IN_A_BLOCK)]
    return [b"[", *blocks, _lines(rows[whole:])[:-1] + b"\n    ]"]


def decode_rows(data: bytes, name: str, model: type[Row]) -> tuple[bytes, list[Row]]:
    """The file with that list emptied, and its rows. If they are not as we write them, the file as it is."""
    key = f'\n    "{name}": '.encode()
    start = data.find(key + b'[\n      {"id"') + len(key)
    end = data.find(b"\n    ]", start) + len(b"\n    ]")
    if not len(key) <= start < end or data.count(b"{", start, end) > limits.ROWS_IN_ALL:
        return data, []
    rows: list[Row] = []
    for text in _short_lists(data, start + 1, end - 1):
        try:
            read = _reader(model).validate_json(text)
        except ValidationError:
            return data, []
        if any(row.__pydantic_extra__ for row in read):  # perhaps a known field in other letters
            return data, []
        rows += read
    return data[:start] + b"null" + data[end:], rows


def _short_lists(data: bytes, start: int, end: int) -> Iterator[bytes]:
    """Pydantic parses a whole list before it makes a row. Short ones reuse that memory, which is quicker."""
    while (cut := data.find(b',\n      {"id"', start + _BYTES_AT_ONCE, end)) >= 0:
        yield b"[%b]" % data[start:cut]
        start = cut + 1
    yield b"[%b]" % data[start:end]


@cache
def _reader(model: type[Row]) -> TypeAdapter[list[Row]]:
    return TypeAdapter(list[model])  # type: ignore[valid-type]


def _lines(rows: tuple[Row, ...]) -> bytes:
    return b"".join(b"\n      " + to_json(row) + b"," for row in rows)


def _block(rows: tuple[Row, ...]) -> Block:
    known = _encoded.get(id(rows[0]))
    if known is None or known[0] != rows:
        if len(_encoded) >= _MOST_KEPT:
            _encoded.clear()
        known = _encoded[id(rows[0])] = (rows, Block(_lines(rows)))
    return known[1]
