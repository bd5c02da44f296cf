"""What type of value each field holds, for code that walks any model."""

from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin

from rules._model.fields import FieldMeta, Kind, Model, ParsedValue
from rules._model.text import Choice


class FieldType(NamedTuple):
    meta: FieldMeta
    type: Any  # int, str, bool, a Choice or a Model; for a tuple, the type of its items
    optional: bool = False
    required: bool = False
    default: object = None

    @property
    def kind(self) -> Kind:
        return self.meta.kind

    @property
    def is_parsed(self) -> bool:
        return self.kind == "part" and issubclass(self.type, ParsedValue)

    def with_meta(self, **changes: Any) -> "FieldType":
        return self._replace(meta=self.meta._replace(**changes))

    @property
    def is_relative(self) -> bool:
        """Whether a sign typed over it means a change, as in a gauge, a purse or a quantity."""
        return self.meta.relative or (self.meta.low >= 0 and not self.meta.signed)

    @property
    def item(self) -> "FieldType":
        """The shape of one item of a tuple."""
        kind: Kind = "number" if self.type is int else "line"
        if issubclass(self.type, Model | Choice):
            kind = "part" if issubclass(self.type, Model) else "choice"
        return FieldType(self.meta._replace(kind=kind), self.type)


def field_types_of(model: type[Model]) -> dict[str, FieldType]:
    return _field_types_of(model)


@cache
def _field_types_of(model: type[Model]) -> dict[str, FieldType]:
    field_types = {}
    for name, field in model.model_fields.items():
        if not isinstance(field.json_schema_extra, FieldMeta):
            raise TypeError(f"{model.__name__}.{name} must be declared with a function of fields.py")
        optional = NoneType in get_args(field.annotation)
        default = None if field.is_required() else field.get_default(call_default_factory=True)
        kind = object if field.json_schema_extra.kind == "data" else _bare(field.annotation)
        if rows_for := field.json_schema_extra.rows_for:
            kind = rows_for(model)
        field_types[name] = FieldType(field.json_schema_extra, kind, optional, field.is_required(), default)
    return field_types


def _bare(annotation: object) -> object:
    while get_origin(annotation) in (Annotated, Union, UnionType, tuple):
        annotation = next(part for part in get_args(annotation) if part is not NoneType)
    return annotation
