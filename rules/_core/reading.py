"""The one reader of what people type and save: files, the command line and forms all pass here."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import ValidationError

from rules._core.errors import Invalid
from rules._core.faults import at, excerpt, explain
from rules._core.fields import Model, Row
from rules._core.shapes import Shape, shapes_of
from rules._core.text import Message, _

M = TypeVar("M", bound=Model)

_FLAGS = {
    **dict.fromkeys(["true", "vrai", "yes", "oui", "1"], True),
    **dict.fromkeys(["false", "faux", "no", "non", "0"], False),
}


def folded(text: str) -> str:
    """Text without case, accents or outer spaces, for comparing and searching."""
    letters = unicodedata.normalize("NFKD", text.strip().casefold().replace("œ", "oe").replace("æ", "ae"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def tidy_arithmetic(text: str) -> str:
    """Without spaces, and with every kind of dash as a minus."""
    return re.sub(r"[‐-―−]", "-", re.sub(r"\s", "", text))


def read_number(raw: object) -> int:
    if isinstance(raw, int) and not isinstance(raw, bool):
        return raw
    if isinstance(raw, float) and raw.is_integer():
        return int(raw)
    # 1.000 or 1,000 could be one or a thousand, so three decimals are refused.
    pattern = r"([+-]?)\s*([0-9]{1,3}(?:\s[0-9]{3}){1,4}|[0-9]{1,15})(?:[.,]00?)?"
    if isinstance(raw, str) and (found := re.fullmatch(pattern, re.sub("[‐-―−]", "-", raw.strip()))):
        return int(found[1] + tidy_arithmetic(found[2]))
    raise Invalid(_("“{value}” is not a whole number", value=excerpt(raw)))


def read_sum(text: str) -> list[int]:
    """The terms of 12-5 or +2."""
    terms = re.split(r"(?<=[0-9])\s*(?=[-+‐-―−])", text.strip())
    try:
        return [read_number(term) for term in terms]
    except Invalid:
        raise Invalid(
            _("“{value}” is not a whole number, or a sum such as 12-5", value=excerpt(text))
        ) from None


def read(model: type[M], raw: object, where: str = "") -> M:
    """Raises `Invalid`, naming the field by its path below `where`."""
    values = _read_fields(model, raw, where)
    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise Invalid(explain(model, error, where)) from None


def read_value(shape: Shape, raw: object, where: str) -> Any:
    """A value of that shape, with its models built. Its bounds are checked when it joins its parent."""
    value = _read(shape, raw, where)
    if value is None or not issubclass(shape.type, Model):
        return value
    if shape.kind == "many":
        return tuple(read(shape.type, item, f"{where}.{index}") for index, item in enumerate(value))
    return read(shape.type, value, where)


def _read_fields(model: type[Model], raw: object, where: str) -> Any:
    if isinstance(raw, model):
        return raw
    if not isinstance(raw, Mapping):
        raise Invalid(at(where or "/", _("a group of fields in { } is expected")))
    shapes = shapes_of(model)
    named = model.implied() | with_known_keys(raw, shapes, where)
    values = dict(named)
    for name, value in named.items():
        if name in shapes:
            inner = f"{where}.{name}" if where else name
            actual = model.model_for(name, named)
            values[name] = read(actual, value, inner) if actual else _read(shapes[name], value, inner)
    return values


def with_known_keys(raw: Mapping[str, Any], known: Mapping[str, object], where: str) -> dict[str, Any]:
    """The same fields, with those that differ from a known name only by case or spaces under that name."""
    named: dict[str, Any] = {}
    for key, value in raw.items():
        name = key if key in known or folded(key) not in known else folded(key)
        if name in named:
            raise Invalid(at(where or "/", _("the field “{name}” is given twice", name=excerpt(name))))
        named[name] = value
    return named


def _read(shape: Shape, raw: object, where: str) -> Any:
    if shape.optional and (raw is None or (raw == "" and shape.type is not str)):
        return None
    if shape.kind == "many":
        return _read_many(shape, raw, where)
    if shape.kind == "part" and not (shape.is_written and isinstance(raw, str | int)):
        return _read_fields(shape.type, raw, where)
    try:
        return _read_scalar(shape, raw)
    except Invalid as error:
        raise Invalid(at(where, error.message)) from None


def _read_scalar(shape: Shape, raw: object) -> object:
    if shape.kind == "part":
        return shape.type.parse(str(raw))
    if shape.kind == "number":
        return read_number(raw)
    if shape.kind == "flag":
        if (word := folded(str(raw))) not in _FLAGS:
            raise Invalid(_("“{value}” is neither true nor false", value=excerpt(raw)))
        return _FLAGS[word]
    if shape.kind == "choice":
        try:
            return shape.type(folded(str(raw)).replace(" ", "_"))
        except ValueError:
            raise Invalid(not_among(raw, list(shape.type))) from None
    if raw is None:
        return ""
    if isinstance(raw, bool) or not isinstance(raw, str | int):
        raise Invalid(_("text in quotes is expected, not {value}", value=excerpt(raw)))
    return str(raw)


def not_among(value: object, known: list[str]) -> Message:
    return _("“{value}” is not one of: {known}", value=excerpt(value), known=", ".join(known))


def _read_many(shape: Shape, raw: object, where: str) -> list[Any]:
    if not isinstance(raw, list | tuple):
        raise Invalid(at(where, _("a list in [ ] is expected")))
    if len(raw) > shape.about.most:
        raise Invalid(at(where, _("the list has more than {limit} rows", limit=shape.about.most)))
    item_shape = shape.item
    items = [_read(item_shape, item, f"{where}.{index}") for index, item in enumerate(raw)]
    if issubclass(shape.type, Row):
        _name_rows(items)
    return items


def _name_rows(rows: list[Any]) -> None:
    """A row without an id of its own is named after its position, so that every reading agrees."""
    ids = [row.id if isinstance(row, Row) else row.get("id", "") for row in rows]
    taken, seen = set(ids), set()
    for index, row_id in enumerate(ids):
        # A dot would split a path, and digits alone would pass for an index.
        if not row_id or row_id in seen or "." in row_id or row_id.isdigit():
            row_id = f"row{index + 1}"
            while row_id in taken:
                row_id += "x"
            taken.add(row_id)
            row = rows[index]
            rows[index] = row.but(id=row_id) if isinstance(row, Row) else {**row, "id": row_id}
        seen.add(row_id)
