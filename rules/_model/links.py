"""A long text names a notebook's entry or a member as @[Aldo](id).

The id is the link. The words are the name as it was then, for a reader who may not know today's.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from rules._model.field_types import field_types_of
from rules._model.fields import Model, Row
from rules._model.text import one_line

M = TypeVar("M", bound=Model)
_LINK = re.compile(r"@\[([^\[\]\n]+)\]\(([^()\s]{1,64})\)")


def link_to(row_id: str, name: str) -> str:
    words = one_line(name).replace("[", "(").replace("]", ")").strip() or "?"
    link = f"@[{words}]({row_id})"
    return link if _LINK.fullmatch(link) else words  # An id that was written by hand may not fit.


def pieces_of(text: str, names: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Yield each run of words, with the id that it links to, if any."""
    start = 0
    for link in _LINK.finditer(text):
        yield text[start : link.start()], ""
        yield one_line(names.get(link[2], "")).strip() or link[1], link[2]
        start = link.end()
    yield text[start:], ""


def plain_text(text: str, names: Mapping[str, str] | None = None) -> str:
    return "".join(words for words, _id in pieces_of(text, names or {})) if "@[" in text else text


def linked_ids(text: str) -> list[str]:
    return list(dict.fromkeys(each[2] for each in _LINK.finditer(text))) if "@[" in text else []


def relinked(plain: str, earlier: str, names: Mapping[str, str]) -> str:
    """Give a text that travelled without its links those of its earlier version, where the names remain."""
    pieces, start = [], 0
    for words, row_id in pieces_of(earlier, names):
        if row_id and (place := plain.find(words, start)) >= 0:
            pieces += [plain[start:place], link_to(row_id, words)]
            start = place + len(words)
    return "".join([*pieces, plain[start:]])


def long_texts(model: Model, prefix: str = "") -> Iterator[tuple[str, str]]:
    """Yield the path and the content of each that holds a link, at any depth."""
    for name, field_type in field_types_of(type(model)).items():
        value = model.__dict__[name]
        if field_type.kind == "prose" and "@[" in value:
            yield prefix + name, value
        elif isinstance(value, Model) and not field_type.meta.internal:
            yield from long_texts(value, f"{prefix}{name}.")
        elif isinstance(value, tuple) and not field_type.meta.internal:
            for row in (each for each in value if isinstance(each, Row)):
                yield from long_texts(row, f"{prefix}{name}.{row.id}.")


def without_links(model: M, names: Mapping[str, str]) -> M:
    """Return it as it is printed or read out, with a name in the place of each link."""
    changes: dict[str, Any] = {}
    for name, field_type in field_types_of(type(model)).items():
        old = new = model.__dict__[name]
        if field_type.kind == "prose":
            new = plain_text(old, names)
        elif isinstance(old, Model) and not field_type.meta.internal:
            new = without_links(old, names)
        elif isinstance(old, tuple) and old and isinstance(old[0], Row) and not field_type.meta.internal:
            rows = tuple(without_links(each, names) for each in old)
            new = old if all(one is other for one, other in zip(rows, old, strict=True)) else rows
        if new is not old:
            changes[name] = new
    return model.replace(**changes) if changes else model
