"""Finding words in the texts and rows of a sheet."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules._model.field_types import FieldType, field_types_of
from rules._model.fields import Model, Row, is_row_id
from rules._model.links import plain_text
from rules._model.parsing import search_key
from rules._model.text import Choice, Text

# What Feuillet writes rather than the user.
_NOT_SEARCHED = frozenset(
    [
        "id",
        "character_id",
        "game",
        "path",
        "target",
        "allowed_warnings",
        "options",
        "house_rules",
        "log",
        "records",
    ]
)
_BEFORE, _AFTER = 12, 90  # letters quoted around a match


class FieldText(NamedTuple):
    path: str
    label: Text  # of the list or group that holds it
    text: Text


def texts_of(model: Model, prefix: str = "", label: Text = "") -> Iterator[FieldText]:
    for name, field_type in field_types_of(type(model)).items():
        value, meta = model.__dict__[name], field_type.meta
        if value and name not in _NOT_SEARCHED and not meta.internal and not meta.among:
            yield from _texts_in(value, field_type, prefix + name, label or meta.label)


def _texts_in(value: object, field_type: FieldType, path: str, label: Text) -> Iterator[FieldText]:
    if isinstance(value, Choice):
        yield FieldText(path, label, value.label)
    elif isinstance(value, str):
        if field_type.kind != "picture" and not is_row_id(value):
            yield FieldText(path, label, plain_text(value))
    elif isinstance(value, tuple):
        for item in value:
            yield from _texts_in(
                item, field_type, f"{path}.{item.id}" if isinstance(item, Row) else path, label
            )
    elif field_type.kind in ("part", "many") and isinstance(value, Model) and not field_type.is_parsed:
        yield from texts_of(value, f"{path}.", label)


def best_match(keys: Sequence[str], words: Sequence[str]) -> int:
    """The index of the text with the most words; then with the most that start a word; then the shortest."""
    starts = [re.compile(rf"\b{re.escape(word)}") for word in words]

    def rank(at: int) -> tuple[int, int, int]:
        found = sum(word in keys[at] for word in words)
        return found, found and sum(bool(each.search(keys[at])) for each in starts), -len(keys[at])

    return max(range(len(keys)), key=rank)


def place_of(word: str, text: str) -> int:
    """Where in the text a search key starts. A key is not always as long as its text: œ gives oe."""
    wanted, place, seen = search_key(f"x{text}").find(word, 1) - 1, 0, 0
    while seen < wanted and place < len(text):
        step = max(1, (wanted - seen) // 20)  # no letter gives more than 18
        seen += len(search_key(f"x{text[place : place + step]}x")) - 2
        place += step
    return place


def around(word: str, text: str) -> str:
    """One line that starts at the word, or just before it."""
    place = place_of(word, text)
    start = 0 if place <= _BEFORE else place - len(re.split(r"\s", text[place - _BEFORE : place])[-1])
    return "…" * bool(start) + " ".join(text[start : place + _AFTER].split())
