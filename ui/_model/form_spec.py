"""What a form is made from."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from rules._core.actions import NOTHING
from rules._model.character import Character
from rules._model.field_types import FieldType
from rules._model.fields import FieldMeta


class FormSpec(NamedTuple):
    field_types: Mapping[str, FieldType]
    initial: Mapping[str, object] = NOTHING
    character: Callable[[FieldMeta], Character | None] = lambda _meta: None  # whose rows a parameter offers
    accent: str = ""
