"""The one reader of what people type and save: files, the command line and forms all pass here."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeVar, cast

from pydantic import JsonValue, ValidationError
from pydantic_core import to_jsonable_python

from rules._model.errors import Invalid
from rules._model.field_types import FieldType, field_types_of
from rules._model.fields import Model, ParsedValue, Row
from rules._model.text import Message, _
from rules._model.validation_messages import at, excerpt, explain

M = TypeVar("M", bound=Model)

_FLAGS = {
    **dict.fromkeys(["true", "vrai", "yes", "oui", "1"], True),
    **dict.fromkeys(["false", "faux", "no", "non", "0"], False),
}
# What a keyboard has in place of typographic signs.
_AS_TYPED = str.maketrans(
    {"œ": "oe", "æ": "ae"}
    | dict.fromkeys("’‘ʼ`´′", "'")
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("“”«»", '"')
)


def search_key(text: str) -> str:
    """Text without case, accents or outer spaces, for comparing and searching."""
    letters = unicodedata.normalize("NFKD", text.strip().casefold().translate(_AS_TYPED))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def natural_key(name: str) -> list[tuple[str, int]]:
    """Sorts "Guard 2" before "Guard 10", whatever the case and accents."""
    return [(words, int(digits or -1)) for words, digits in re.findall(r"(\D*)(\d{0,18})", search_key(name))]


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


def read_value(field_type: FieldType, raw: object, where: str) -> Any:
    """A value of that shape, with its models built. Its bounds are checked when it joins its parent."""
    value = _read(field_type, raw, where)
    if value is None or field_type.kind == "data" or not issubclass(field_type.type, Model):
        return value
    if field_type.kind == "many":
        return tuple(read(field_type.type, item, f"{where}.{index}") for index, item in enumerate(value))
    return read(field_type.type, value, where)


def as_parameter(value: object) -> JsonValue:
    """As JSON, which `read_value` reads back."""
    stored: JsonValue = str(value) if isinstance(value, ParsedValue) else to_jsonable_python(value)
    return stored


def _read_fields(model: type[Model], raw: object, where: str) -> Any:
    if isinstance(raw, model):
        return raw
    if not isinstance(raw, Mapping):
        raise Invalid(at(where or "/", _("a group of fields in { } is expected")))
    field_types = field_types_of(model)
    named = model.implied() | with_known_keys(raw, field_types, where)
    values = dict(named)
    for name, value in named.items():
        if name in field_types:
            inner = f"{where}.{name}" if where else name
            actual = model.model_for(name, named)
            values[name] = read(actual, value, inner) if actual else _read(field_types[name], value, inner)
    return values


def with_known_keys(raw: Mapping[str, object], known: Mapping[str, object], where: str) -> dict[str, object]:
    """The same fields, with those that differ from a known name only by case or spaces under that name."""
    named: dict[str, object] = {}
    for key, value in raw.items():
        name = key if key in known or search_key(key) not in known else search_key(key)
        if name in named:
            raise Invalid(at(where or "/", _("the field “{name}” is given twice", name=excerpt(name))))
        named[name] = value
    return named


def _read(field_type: FieldType, raw: object, where: str) -> Any:
    if field_type.optional and (raw is None or (raw == "" and field_type.type is not str)):
        return None
    if field_type.kind == "data":
        return raw
    if field_type.kind == "many":
        return _read_many(field_type, raw, where)
    if field_type.kind == "part" and not (field_type.is_parsed and isinstance(raw, str | int)):
        return _read_fields(field_type.type, raw, where)
    try:
        return _read_scalar(field_type, raw)
    except Invalid as error:
        raise Invalid(at(where, error.message)) from None


def _read_scalar(field_type: FieldType, raw: object) -> object:
    if field_type.kind == "part":
        return field_type.type.parse(str(raw))
    if field_type.kind == "number":
        return read_number(raw)
    if field_type.kind == "flag":
        if (word := search_key(str(raw))) not in _FLAGS:
            raise Invalid(_("“{value}” is neither true nor false", value=excerpt(raw)))
        return _FLAGS[word]
    if field_type.kind == "choice":
        return _read_choice(field_type.type, raw)
    if raw is None:
        return ""
    if isinstance(raw, bool) or not isinstance(raw, str | int):
        raise Invalid(_("text in quotes is expected, not {value}", value=excerpt(raw)))
    return str(raw)


def _read_choice(options: Any, raw: object) -> object:
    """Options are usually ids, but some are the names that a user gave."""
    wanted = search_key(str(raw)).replace(" ", "_")
    with suppress(ValueError):
        return options(wanted)
    if found := next((each for each in options if search_key(each).replace(" ", "_") == wanted), None):
        return found
    raise Invalid(not_among(raw, list(options)))


def not_among(value: object, known: list[str]) -> Message:
    return _("“{value}” is not one of: {known}", value=excerpt(value), known=", ".join(known))


def _read_many(field_type: FieldType, raw: object, where: str) -> list[Any]:
    if not isinstance(raw, list | tuple):
        raise Invalid(at(where, _("a list in [ ] is expected")))
    if len(raw) > field_type.meta.most:
        raise Invalid(at(where, _("the list has more than {limit} rows", limit=field_type.meta.most)))
    item_type = field_type.item
    items = _read_in_bulk(field_type.type, raw) or [
        _read(item_type, item, f"{where}.{index}") for index, item in enumerate(raw)
    ]
    if issubclass(field_type.type, Row):
        _name_rows(items)
    if field_type.meta.rows_for:  # Pydantic knows only the general model of these rows.
        return [read(field_type.type, item, f"{where}.{index}") for index, item in enumerate(items)]
    return items


def _read_in_bulk(model: type[Row], raw: Sequence[object]) -> list[Row]:
    """Ten times quicker, for rows that are exactly as Feuillet wrote them. Empty if they are not."""
    if not getattr(model, "read_in_bulk", False):
        return []
    if set(map(type, raw)) == {model}:
        return cast(list[Row], list(raw))
    try:
        rows = list(map(model.model_validate, raw))
    except ValidationError:
        return []
    return [] if any(row.__pydantic_extra__ for row in rows) else rows


def _name_rows(rows: list[Any]) -> None:
    """A row without an id of its own is named after its position, so that every reading agrees."""
    ids = [row.get("id", "") if type(row) is dict else row.id for row in rows]
    taken, seen = set(ids), set()
    for index, row_id in enumerate(ids):
        # A dot would split a path, and digits alone would pass for an index.
        if not row_id or row_id in seen or "." in row_id or row_id.isdigit():
            row_id = f"row{index + 1}"
            while row_id in taken:
                row_id += "x"
            taken.add(row_id)
            row = rows[index]
            rows[index] = row.replace(id=row_id) if isinstance(row, Row) else {**row, "id": row_id}
        seen.add(row_id)
