"""The stored fields that a game file declares, and the models that they make."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from typing import Any, NamedTuple

from pydantic import create_model

from rules._game_files.evaluation import Formula, Situation
from rules._game_files.source import TomlTable
from rules._game_files.syntax import KEYWORDS
from rules._model import fields, limits
from rules._model.belongings import Belonging, note_field
from rules._model.character import Character, moved_key
from rules._model.fields import REQUIRED, Model, Role, Row
from rules._model.modifiers import HasModifiers
from rules._model.text import Text, _, choice_of
from rules._model.uses import Usable

MOST_BOXES = 200
_SIMPLE = ("number", "flag", "choice", "text")
_KEYS = {
    "number": ("default", "min", "max", "signed", "in_play"),
    "flag": ("default",),
    "choice": ("default", "options"),
    "text": ("ideas",),
    "prose": (),
    "gauge": ("max", "vital", "colour"),
    "track": ("max", "vital", "colour", "gauge"),
}
_RESERVED = (
    *KEYWORDS,
    "it",
    "total",
    "target",
    "derived",
    "states",
    "warnings",
    "foes",
    "boxes",
    "more",
    "d",
)
# Feuillet took these names after `format = 1` was released, so a file may have its own use for them.
_TAKEN_LATER = ("form_returns", "companions", "goal", "lore", "use", "price", "origin")


class NoHouseRules(Model):
    pass


class FileCharacter(Character):
    options: NoHouseRules = fields.part(_("House rules"))

    def model_post_init(self, context: object) -> None:
        """It names the version that it was read with, whichever it named before."""
        self.__dict__["definition"] = type(self).model_fields["definition"].default


class Lost(Model):
    """A gauge stores what is lost, so that it stays full when its maximum rises."""

    lost: int = fields.count(_("Points lost"), role="lost")


class NamedRow(Row, HasModifiers, Usable):
    name: str = fields.line(_("Name"))


class BagRow(NamedRow, Belonging):
    pass


class PlainItem(BagRow):
    """A game that declares no bag gets a list of these."""

    quantity: int = fields.count(_("Quantity"), 1, role="quantity")
    note: str = fields.line(_("Note"), role="note", story=True)


class Declared(NamedTuple):
    id: str
    path: str
    type: str  # one of `_KEYS`, or "group" or "list"
    label: Text
    table: TomlTable
    definition: tuple[Any, Any]  # for pydantic
    inner: Sequence["Declared"] = ()
    options: Mapping[str, TomlTable] = {}

    @property
    def hint(self) -> Text:
        return self.table.text("hint", "")


def check_name(name: str, table: TomlTable, model: type[Model] = Model) -> None:
    taken = hasattr(model, name) or name in model.model_fields or name.startswith("model_")
    if (taken and name not in _TAKEN_LATER) or name in _RESERVED or re.fullmatch(r"d([0-9]+|f)", name):
        raise table.error(_("Feuillet keeps the name “{name}” for itself; choose another", name=name))


def free_key(name: str, declared: Sequence[Declared]) -> str:
    """Return the key for a field that Feuillet adds beside these."""
    return moved_key(name) if any(each.id == name for each in declared) else name


def model_of(name: str, base: type[Model], declared: Sequence[Declared], **more: Any) -> Any:
    for each in declared:
        check_name(each.id, each.table, base)
    definitions: dict[str, Any] = {each.id: each.definition for each in declared} | more
    for key in definitions.keys() & base.model_fields.keys() & set(_TAKEN_LATER):
        definitions[moved_key(key)] = (base.model_fields[key].annotation, base.model_fields[key])
    return create_model(name, __base__=base, **definitions)


def declare(
    name: str,
    table: TomlTable,
    types: Sequence[str] = tuple(_KEYS),
    *,
    prefix: str = "",
    needed: bool = False,
    role: Role | None = None,
) -> Declared:
    kind = table.word("type", types, "choice" if "options" in table.raw else "number")
    table.only("type", "label", "hint", *_KEYS[kind])
    label, options = table.text("label"), dict(table.table("options").entries("label"))
    meta: dict[str, Any] = {"hint": table.text("hint", ""), "role": "lost" if kind == "track" else role}
    definition: tuple[Any, Any]
    if kind == "number":
        low, high = table.get("min", int, -limits.NUMBER), table.get("max", int, limits.NUMBER)
        default = table.get("default", int, max(low, min(0, high)))
        if not low <= default <= high:
            raise table.error(_("min, default and max must come in that order"))
        first = REQUIRED if needed and "default" not in table.raw else default
        definition = (
            int,
            fields.number(label, first, low=low, high=high, signed=table.get("signed", bool, False), **meta),
        )
    elif kind == "choice":
        if not options:
            raise table.error(_("“{name}” is missing", name="options"))
        labels = {
            key: each.only("label", "about", "value", "set").text("label") for key, each in options.items()
        }
        model, chosen = choice_of(labels), table.word("default", options, "")
        definition = (model if chosen else model | None, fields.choice(label, chosen or None, **meta))
    elif kind == "gauge":
        definition = (Lost, fields.part(label, **meta))
    elif kind == "track":
        most = table.raw.get("max")
        definition = (
            int,
            fields.count(
                label, high=max(0, min(most, MOST_BOXES)) if type(most) is int else MOST_BOXES, **meta
            ),
        )
    elif kind == "flag":
        definition = (bool, fields.flag(label, table.get("default", bool, False), **meta))
    else:
        definition = (
            str,
            fields.prose(label, **meta) if kind == "prose" else fields.line(label, story=not prefix, **meta),
        )
    return Declared(name, prefix + name, kind, label, table, definition, options=options)


def declared_in(root: TomlTable) -> list[Declared]:
    found = [declare(name, table) for name, table in root.table("fields").entries("label")]
    for name, table in root.table("groups").entries():
        shared = {key: value for key, value in table.raw.items() if key not in ("label", "hint", "fields")}
        table.only("label", "hint", "fields", "type", *_KEYS["number"])
        inner = []
        for key, each in table.table("fields").entries("label"):
            each.raw = shared | each.raw
            inner.append(declare(key, each, _SIMPLE, prefix=f"{name}."))
        part = (model_of("Group", Model, inner), fields.part(table.text("label")))
        found.append(Declared(name, name, "group", table.text("label"), table, part, inner))
    for name, table in root.table("lists").entries("label"):
        table.only("label", "hint", "fields", "usable", "bag")
        columns = dict(table.table("fields").entries("label"))
        roles = _roles_in(columns)
        inner = [
            declare(key, each, _SIMPLE, prefix=f"{name}.*.", role=roles.get(key))
            for key, each in columns.items()
        ]
        is_bag, more = table.get("bag", bool, False), {}
        if is_bag and "note" not in roles.values():
            more[free_key("note", inner)] = (str, note_field())
        row = model_of("Entry", BagRow if is_bag else NamedRow, inner, **more)
        many = (tuple[row, ...], fields.many(table.text("label"), hint=table.text("hint", "")))  # type: ignore[valid-type]
        found.append(Declared(name, name, "list", table.text("label"), table, many, inner))
    return found


def _roles_in(columns: Mapping[str, TomlTable]) -> dict[str, Role]:
    """Format 1 has no key for a role. Its manual gives these ids their meaning."""
    kinds = {
        key: each.raw.get("type", "choice" if "options" in each.raw else "number")
        for key, each in columns.items()
    }
    roles: dict[str, Role] = {"quantity": "quantity"} if kinds.get("quantity") == "number" else {}
    wanted: list[tuple[Role, str, Sequence[str]]] = [
        ("note", "text", ("note", "notes", "text")),
        ("figure", "number", ("value", "potential", "bonus", "level")),
    ]
    for role, kind, ids in wanted:
        if key := next((each for each in ids if kinds.get(each) == kind), ""):
            roles[key] = role
    return roles


def value_at(path: str) -> Callable[[Any], Any]:
    steps = path.split(".")
    return lambda model: reduce(lambda inner, step: inner.__dict__[step], steps, model)


def as_formula(declared: Declared, get: Callable[[Situation], Any]) -> Formula:
    """A text counts as 1 once it is filled in. A choice is a number only if its options have values."""
    if declared.type != "choice":
        is_text = declared.type in ("text", "prose")
        return Formula(
            lambda situation: int(bool(get(situation)) if is_text else get(situation) or 0), declared.label
        )
    valued = any("value" in each.raw for each in declared.options.values())
    values = {key: each.get("value", int) for key, each in declared.options.items() if valued}
    return Formula(
        (lambda situation: values.get(get(situation), 0)) if valued else None,
        declared.label,
        options=tuple(declared.options),
        chosen=lambda situation: str(get(situation) or ""),
        named=lambda situation: getattr(get(situation), "label", declared.label),
    )
