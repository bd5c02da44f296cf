"""What type of value each field holds, for code that walks any model."""

from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin

from rules._core.fields import About, Kind, Model, Written
from rules._core.text import Choice


class Shape(NamedTuple):
    about: About
    type: Any  # int, str, bool, a Choice or a Model; for a tuple, the type of its items
    optional: bool = False
    required: bool = False

    @property
    def kind(self) -> Kind:
        return self.about.kind

    @property
    def is_written(self) -> bool:
        return self.kind == "part" and issubclass(self.type, Written)

    @property
    def is_relative(self) -> bool:
        """Whether a sign typed over it means a change, as in a gauge, a purse or a quantity."""
        return self.about.relative or (self.about.low >= 0 and not self.about.signed)

    @property
    def item(self) -> "Shape":
        """The shape of one item of a tuple."""
        kind: Kind = "number" if self.type is int else "line"
        if issubclass(self.type, Model | Choice):
            kind = "part" if issubclass(self.type, Model) else "choice"
        return Shape(self.about._replace(kind=kind), self.type)


def shapes_of(model: type[Model]) -> dict[str, Shape]:
    return _shapes_of(model)


@cache
def _shapes_of(model: type[Model]) -> dict[str, Shape]:
    shapes = {}
    for name, field in model.model_fields.items():
        if not isinstance(field.json_schema_extra, About):
            raise TypeError(f"{model.__name__}.{name} must be declared with a function of fields.py")
        optional = NoneType in get_args(field.annotation)
        shapes[name] = Shape(field.json_schema_extra, _bare(field.annotation), optional, field.is_required())
    return shapes


def _bare(annotation: Any) -> Any:
    while get_origin(annotation) in (Annotated, Union, UnionType, tuple):
        annotation = next(part for part in get_args(annotation) if part is not NoneType)
    return annotation
