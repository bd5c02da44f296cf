"""A field declares its role, so that code for every game finds it without knowing its name.

On a row: `quantity`, `note` and `price` are plain. `use` is what it does, and `ammunition` names what it
fires. It counts only while `worn` is ticked, or `stowed` is not. `origin` keeps what another game wrote on
it, and `figure` is the number that it is compared by. In a gauge: `left` or `lost`, out of `most`. Among an
action's parameters, a power fills in its own `title`, and its user's name as `source`.
"""

from functools import cache
from typing import Any, TypeVar

from rules._model.field_types import FieldType, field_types_of
from rules._model.fields import Model, Role

M = TypeVar("M", bound=Model)


def key_in_role(model: type[Model], role: Role) -> str:
    """Return the name of its field that has this role, or nothing."""
    return _keys_by_role(model).get(role, "")


def field_in_role(model: type[Model], role: Role) -> FieldType | None:
    return field_types_of(model).get(key_in_role(model, role))


def value_in_role(holder: Model, role: Role) -> Any:
    """Return None if none of its fields has this role."""
    return holder.__dict__.get(key_in_role(type(holder), role))


def with_value_in_role(holder: M, role: Role, value: object) -> M:
    return holder.replace(**{key_in_role(type(holder), role): value})


def quantity_of(row: Model) -> int:
    """A row that does not say is a single one."""
    quantity: int | None = value_in_role(row, "quantity")
    return 1 if quantity is None else quantity


@cache
def _keys_by_role(model: type[Model]) -> dict[Role, str]:
    return {each.meta.role: name for name, each in field_types_of(model).items() if each.meta.role}
