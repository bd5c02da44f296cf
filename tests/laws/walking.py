"""Finds what a character stores."""

from rules._model.field_types import field_types_of
from rules._model.fields import Model, Row


def leaves(model, prefix=""):
    """Each stored number and text that a user can edit, with its path and its type."""
    for name, field_type in field_types_of(type(model)).items():
        value, path, meta = getattr(model, name), prefix + name, field_type.meta
        if meta.internal or meta.among or meta.tidy or name in ("id", "modifiers", "use"):
            continue
        if field_type.kind in ("number", "line", "prose"):
            yield path, field_type
        elif field_type.kind == "part" and isinstance(value, Model) and not field_type.is_parsed:
            yield from leaves(value, f"{path}.")
        elif field_type.kind == "many":
            for row in value:
                if isinstance(row, Row):
                    yield from leaves(row, f"{path}.{row.id}.")
