"""Frozen models, and the declarations that give each field its label, bounds and editor."""

import operator
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, NamedTuple, Self, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from rules._model import limits
from rules._model.errors import Invalid
from rules._model.text import Message, Text, _
from rules._model.validation_messages import explain

Kind: TypeAlias = Literal["number", "line", "prose", "flag", "choice", "picture", "part", "many", "data"]
# From a character to the values on offer for a field, each with its label.
Offered: TypeAlias = Callable[[Any], Sequence[tuple[Any, Text]]]
# What a field means to code that serves every game. `roles.py` explains each.
Role: TypeAlias = Literal[
    "quantity", "note", "price", "use", "worn", "stowed", "ammunition", "origin", "figure",
    "left", "lost", "most", "title", "source",
]  # fmt: skip
ShortText: TypeAlias = Annotated[str, Field(max_length=limits.LINE_CHARACTERS)]

REQUIRED: Any = ...


class FieldMeta(NamedTuple):
    """What people need to know of a field. The keyword arguments of every declaration below."""

    kind: Kind
    label: Text
    hint: Text = ""  # for an option: what the game's text says
    low: int = -limits.NUMBER
    high: int = limits.NUMBER
    most: int = limits.ROWS  # items in a list
    signed: bool = False  # shown as +2
    relative: bool = False  # a typed sign means a change, although it can go below 0
    among: Offered | None = None  # the window offers these values and no other
    suggest: Offered | None = None  # the window offers these values, and takes any other
    usual: Callable[[Any], Any] | None = None  # from a character, what a form first shows
    tidy: Callable[[str], str] | None = None  # how the model rewrites a line, for its editor to expect
    empty: Text = "—"  # in a list, what choosing nothing means
    of_target: bool = False  # in an action on another character, offers come from that one
    of_shared: bool = False  # its offers come from the sheet that the party shares
    applies: Callable[[Any], bool] | None = None  # from a character, whether a form asks for it
    advanced: bool = False  # a parameter that the window folds away at first
    story: bool = False  # no rule reads it, so it merges with another computer's edits without asking
    internal: bool = False  # bookkeeping, never put into words
    unprinted: str = ""  # why paper, the phone and a chat leave it out
    omit_empty: bool = False  # left out of a file while empty, since most files never use it
    public: bool = False  # A party's text is the GM's own, unless it says this.
    role: Role | None = None
    aside: bool = False  # A row has no column for it, and tells it with its effects once it is used.
    passing: bool = False  # a list of what a character undergoes, rather than has or knows
    of_the_moment: bool = False  # a parameter that whoever undergoes the action chooses, so no power sets it
    # From the model that holds a list, the model of its rows, where that depends on the game.
    rows_for: "Callable[[type[Model]], type[Model]] | None" = None

    def __call__(self, schema: dict[str, Any]) -> None:
        """Pydantic calls this to complete the field's JSON Schema."""
        schema["title"] = self.label.source if isinstance(self.label, Message) else self.label


def _declare(meta: Any, default: Any = ..., **checks: Any) -> Any:
    if meta.omit_empty:
        has_usual_value = meta.kind in ("choice", "number")
        checks["exclude_if"] = partial(operator.eq, default) if has_usual_value else operator.not_
    return Field(default, json_schema_extra=meta, **checks)


class Model(BaseModel):
    """Stored facts. Fields that a file has and we do not know are kept."""

    # Building a schema takes milliseconds, so each waits until it is used.
    model_config = ConfigDict(frozen=True, extra="allow", defer_build=True, validate_default=True)

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            """Pydantic shows unknown fields as attributes, and one named `keys` would pass for a method."""
            raise AttributeError(name)

    def replace(self, **changes: object) -> Self:
        """A validated copy with these fields changed."""
        if unknown := changes.keys() - type(self).model_fields.keys():
            raise TypeError(f"{type(self).__name__} has no field {unknown}")
        changed = self.validated({**self.__dict__, **(self.__pydantic_extra__ or {}), **changes})
        # Validation copies tuples. Keeping the old ones lets a comparison skip them at a glance.
        changed.__dict__.update({name: old for name, old in self.__dict__.items() if name not in changes})
        return changed

    @classmethod
    def validated(cls, values: Mapping[str, object]) -> Self:
        """Validate values that already have the right types; `parsing.read` takes what people type."""
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            raise Invalid(explain(cls, error)) from None

    @classmethod
    def model_for(cls, name: str, raw: Mapping[str, Any]) -> "type[Model] | None":
        """The model of a field whose type depends on its siblings."""
        return None

    @classmethod
    def implied(cls) -> dict[str, Any]:
        """What such fields are read from when a file leaves them out."""
        return {}


class Row(Model):
    """An item of a list that keeps its identity through edits. Its id comes from `ActionContext.new_id`."""

    id: str = _declare(FieldMeta("line", _("Identifier")), "", max_length=64)
    read_in_bulk: ClassVar[bool] = False  # for the flat rows that only Feuillet writes, by the thousand

    @property
    def caption(self) -> Text:
        """What it goes by, where its first words would not tell it from the others."""
        return ""

    def without_effects(self) -> Self:
        """What a merge keeps of it when the changes that came with it are not kept."""
        return self

    @property
    def from_action(self) -> bool:
        """In a list that no rule reads: whether an action added it, and so must merge whole with it."""
        return False


def is_row_id(value: object) -> bool:
    """Whether it is an id that Feuillet made, which means nothing to a reader."""
    return isinstance(value, str) and bool(re.fullmatch(r"(\w+\.)?(r[0-9a-f]{10}|row[0-9]+x*)", value))


class ParsedValue(Model):
    """A small model that people write and edit as one word, such as +1D6+2."""

    @classmethod
    def parse(cls, text: str) -> Self:
        """Raises `Invalid`."""
        raise NotImplementedError

    def __str__(self) -> str:
        raise NotImplementedError


class Params(Model):
    """The parameters of an action."""

    model_config = ConfigDict(extra="forbid")


def number(label: Text, default: int | None = 0, **meta: Any) -> Any:
    facts = FieldMeta("number", label, **meta)
    return _declare(facts, default, ge=facts.low, le=facts.high)


def count(label: Text, default: int | None = 0, **meta: Any) -> Any:
    """A number that is never negative."""
    return number(label, default, **{"low": 0, **meta})


def line(label: Text, default: str | None = "", **meta: Any) -> Any:
    return _declare(FieldMeta("line", label, **meta), default, max_length=limits.LINE_CHARACTERS)


def prose(label: Text, **meta: Any) -> Any:
    facts = FieldMeta("prose", label, **{"story": True, **meta})
    return _declare(facts, "", max_length=limits.PROSE_CHARACTERS)


def flag(label: Text, default: bool = False, **meta: Any) -> Any:
    return _declare(FieldMeta("flag", label, **meta), default)


def choice(label: Text, default: str | None = REQUIRED, **meta: Any) -> Any:
    """One member of a `Choice`."""
    return _declare(FieldMeta("choice", label, **meta), default)


def picture(label: Text, **meta: Any) -> Any:
    """A JPEG or PNG image in base64, or an empty string."""
    facts = FieldMeta("picture", label, story=True, **meta)
    return _declare(facts, "", max_length=limits.PICTURE_CHARACTERS)


def framing(label: Text) -> Any:
    """The part of a picture that is shown. Like the picture, it is text that means nothing to a reader."""
    return _declare(FieldMeta("picture", label, story=True, omit_empty=True), "", max_length=64)


def part(label: Text, default: Mapping[str, object] | None = None, **meta: Any) -> Any:
    """A nested model, whose own defaults `default` overrides."""
    return _declare(FieldMeta("part", label, **meta), default_factory=lambda: dict(default or {}))


def optional_part(label: Text, **meta: Any) -> Any:
    return _declare(FieldMeta("part", label, omit_empty=True, **meta), None)


def data(label: Text, empty: Callable[[], object], **meta: Any) -> Any:
    """Plain JSON, which only the program reads."""
    return _declare(FieldMeta("data", label, internal=True, **meta), default_factory=empty)


def many(label: Text, most: int = limits.ROWS, **meta: Any) -> Any:
    """A tuple of rows, of `ShortText`s, of numbers or of members of a `Choice`."""
    return _declare(FieldMeta("many", label, most=most, **meta), (), max_length=most)
