"""Reading and changing a model by dotted path. A row goes by its id or its index."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from rules._model.caching import cached_by_identity
from rules._model.errors import Invalid
from rules._model.field_types import FieldType, field_types_of
from rules._model.fields import FieldMeta, Model, Row, is_row_id
from rules._model.text import Text, _, joined
from rules._model.validation_messages import excerpt

M = TypeVar("M", bound=Model)

_LEAVES = (int, str, type(None))


def get(model: Model, path: str) -> Any:
    value: Any = model
    for step in path.split("."):
        value = _child(value, step, path)
    return value


def put(model: M, path: str, value: object) -> M:
    """A validated copy of the model with that value at that path."""
    changed: M = _put(model, path.split("."), value, path)
    return changed


def add(model: M, path: str, amount: int) -> M:
    return put(model, path, get(model, path) + amount)


def append(model: M, path: str, item: object) -> M:
    return put(model, path, (*get(model, path), item))


def remove(model: M, path: str) -> M:
    """Without the row at that path."""
    parent, _dot, step = path.rpartition(".")
    items = get(model, parent)
    index = _index(items, step, path)
    return put(model, parent, items[:index] + items[index + 1 :])


def field_type_at(model: Model, path: str) -> FieldType:
    *_earlier, (field_type, _value) = _walk(model, path)
    return field_type


def label_at(model: Model, path: str) -> Text:
    """Where a path leads, in words: "Weapons › Sabre › Range"."""
    labels: list[Text] = []
    for field_type, value in _walk(model, path):
        if field_type.is_parsed and labels:
            labels.pop()  # "Survival" says enough without "Talents"
        labels.append(row_name(value, model) if isinstance(value, Row) else field_type.meta.label)
    return joined(labels, " › ")


def row_name(row: Model, root: Model | None = None) -> Text:
    """A row goes by its caption, or else by its first field that holds words."""
    if isinstance(row, Row) and row.caption:
        return row.caption
    for name, field_type in field_types_of(type(row)).items():
        value = getattr(row, name)
        if named := named_value(field_type, value, root):
            return named
        if name != "id" and value and not is_row_id(value) and field_type.kind in ("line", "prose", "choice"):
            label: Text = value.label if field_type.kind == "choice" else excerpt(value)
            return label
    return _("unnamed")


def named_value(field_type: FieldType, value: object, root: Model | None) -> Text:
    """The label under which a field offers that value, when it has one."""
    among = field_type.meta.among if root is not None and field_type.kind != "many" else None
    return dict(among(root)).get(value, "") if among else ""


def unknown_fields(value: object, where: str = "") -> Iterator[str]:
    """The paths of the fields that a file holds and no model declares."""
    children: Iterable[tuple[object, object]] = ()
    if isinstance(value, tuple):
        flat = bool(value) and getattr(value[0], "read_in_bulk", False)
        children = ((at, item) for at, item in enumerate(value) if not flat or item.__pydantic_extra__)
    elif isinstance(value, Model):
        yield from (f"{where}{name}" for name in value.model_extra or ())
        children = value.__dict__.items()
    for name, child in children:
        if not isinstance(child, _LEAVES):  # far quicker to ask than whether it is a model
            yield from unknown_fields(child, f"{where}{name}.")


def unknown_in_sheet(model: Model) -> list[str]:
    """The same, looking only at what an edit has changed since the last call."""
    parts = ((name, part) for name, part in model.__dict__.items() if part and not isinstance(part, _LEAVES))
    return [
        *(model.model_extra or ()),
        *(f"{name}.{each}" for name, part in parts for each in _unknown_in(part)),
    ]


_unknown_in = cached_by_identity(lambda part: list(unknown_fields(part)))


def _walk(model: Model, path: str) -> Iterator[tuple[FieldType, Any]]:
    field_type = FieldType(FieldMeta("part", ""), type(model))
    value: Any = model
    for step in path.split("."):
        parent: Model | tuple[Any, ...] = value
        value = _child(parent, step, path)
        field_type = field_type.item if isinstance(parent, tuple) else field_types_of(type(parent))[step]
        yield field_type, value


def _child(parent: object, step: str, path: str) -> Any:
    if isinstance(parent, Model) and step in parent.__dict__:
        return parent.__dict__[step]
    if isinstance(parent, tuple):
        return parent[_index(parent, step, path)]
    raise _unknown(path)


def _index(items: tuple[Any, ...], step: str, path: str) -> int:
    if step.isdecimal() and len(step) < 9 and int(step) < len(items):
        return int(step)
    if (index := _places(items).get(step)) is None:
        raise _unknown(path)
    return index


@cached_by_identity
def _places(items: tuple[Any, ...]) -> dict[str, int]:
    return {item.id: at for at, item in reversed(list(enumerate(items))) if isinstance(item, Row)}


def _put(parent: Any, steps: list[str], value: object, path: str) -> Any:
    step, *rest = steps
    child = _child(parent, step, path)
    new = _put(child, rest, value, path) if rest else value
    if isinstance(parent, tuple):
        index = _index(parent, step, path)
        return (*parent[:index], new, *parent[index + 1 :])
    return parent.replace(**{step: new})


def _unknown(path: str) -> Invalid:
    return Invalid(_("There is no field “{path}”.", path=path))
