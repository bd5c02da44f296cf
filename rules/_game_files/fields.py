"""The stored fields that a game file declares, and the models that they make."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, reduce
from typing import Annotated, Any, NamedTuple, cast

from pydantic import AfterValidator, create_model

from rules._dice.expressions import Expression
from rules._dice.notation import NotARoll, parse_dice
from rules._game_files import keys
from rules._game_files.evaluation import Formula, Situation
from rules._game_files.keys import Keys
from rules._game_files.models import TAKEN_LATER, BagRow, Lost, LostSinceTheStart, NamedRow, check_name
from rules._game_files.source import TomlTable
from rules._model import fields, limits
from rules._model.belongings import note_field
from rules._model.character import moved_key
from rules._model.errors import Invalid
from rules._model.fields import REQUIRED, Model, Role
from rules._model.text import Text, _, choice_of

MOST_BOXES = 200
SIMPLE = ("number", "flag", "choice", "text")
LEVELS = ("gauge", "track")
_ROLES = {
    "quantity": "number",
    "figure": "number",
    "note": "text",
    "about": "prose",
    "worn": "flag",
    "stowed": "flag",
}


class Declared(NamedTuple):
    id: str
    path: str
    type: str  # one of `keys.BY_TYPE`, or "group", "list" or, for a column, "computed"
    label: Text
    table: TomlTable
    definition: Any  # for pydantic; None for what is not stored
    inner: Sequence["Declared"] = ()
    options: Mapping[str, TomlTable] = {}
    # For each option that has a `when`, its test of a character. They are added once formulas can be read.
    available: dict[str, Callable[[Any], bool]] = {}  # noqa: RUF012

    @property
    def hint(self) -> Text:
        return self.table.text("hint", "")

    @property
    def is_required(self) -> bool:
        return bool(self.definition and self.definition[1].is_required())

    def offers(self, option: str, character: object) -> bool:
        return option not in self.available or self.available[option](character)


def free_key(name: str, declared: Sequence[Declared]) -> str:
    """Return the key for a field that Feuillet adds beside these."""
    return moved_key(name) if any(each.id == name for each in declared) else name


def model_of(name: str, base: type[Model], declared: Sequence[Declared], /, **more: Any) -> Any:
    definitions: dict[str, Any] = {each.id: each.definition for each in declared if each.definition} | more
    for key in definitions.keys() & base.model_fields.keys() & set(TAKEN_LATER):
        definitions[moved_key(key)] = (base.model_fields[key].annotation, base.model_fields[key])
    return create_model(name, __base__=base, **definitions)


def declare_each(
    table: TomlTable, base: type[Model], read: Callable[[str, TomlTable], Declared], short: str = "label"
) -> list[Declared]:
    found = []
    for name, each in table.entries(short):
        with each.noting(name=name):
            check_name(name, each, base)
            found.append(read(name, each))
    return found


def declare(
    name: str,
    table: TomlTable,
    types: Sequence[str] = tuple(keys.BY_TYPE),
    *,
    prefix: str = "",
    needed: bool = False,
    more_keys: Keys = Keys(""),  # noqa: B008
    **meta: Any,
) -> Declared:
    known = [each for each in types if table.is_new or each != "dice"]
    kind = table.word("type", known, "choice" if "options" in table else "number")
    table.only(keys.FIELD.plus(keys.BY_TYPE[kind], more_keys))
    label, options = (
        table.text("label"),
        dict(table.table("options").entries("label")) if kind == "choice" else {},
    )
    meta["hint"], available = table.text("hint", ""), dict[str, Callable[[Any], bool]]()
    definition: tuple[Any, Any]
    if kind == "number":
        definition = int, _number(label, table, needed, meta)
    elif kind == "choice":
        definition = _choice(label, table, options, available, meta)
    elif kind == "gauge":
        definition = LostSinceTheStart if "default" in table else Lost, fields.part(label, **meta)
    elif kind == "track":
        most = table.raw.get("max")
        high = max(0, min(most, MOST_BOXES)) if type(most) is int and "*" not in prefix else MOST_BOXES
        definition = int, fields.count(label, 0, high=high, **meta | {"role": "lost"})
    elif kind == "flag":
        is_ticked = table.get("default", bool, False)
        definition = (
            bool,
            fields.flag(label, is_ticked, **meta | ({"omit_empty": False} if is_ticked else {})),
        )
    elif kind == "dice":
        with table.noting("default"):
            default = tidy_dice(str(table.raw.get("default", "")))
            meta |= {"omit_empty": False} if default else {}
            meta["default"] = default
        definition = Annotated[str, AfterValidator(_is_dice)], fields.line(label, **meta)
    elif kind == "prose":
        definition = str, fields.prose(label, **meta)
    else:
        definition = str, fields.line(label, story=not prefix and not table.is_new, **meta)
    return Declared(name, prefix + name, kind, label, table, definition, (), options, available)


def _number(label: Text, table: TomlTable, needed: bool, meta: Mapping[str, Any]) -> Any:
    low, high = table.get("min", int, -limits.NUMBER), table.get("max", int, limits.NUMBER)
    default = table.get("default", int, max(low, min(0, high)))
    if not low <= default <= high:
        raise table.error(_("min, default and max must come in that order"))
    first = REQUIRED if needed and "default" not in table else default
    return fields.number(label, first, low=low, high=high, signed=table.get("signed", bool, False), **meta)


def _choice(
    label: Text,
    table: TomlTable,
    options: Mapping[str, TomlTable],
    available: Mapping[str, Callable[[Any], bool]],
    meta: dict[str, Any],
) -> tuple[Any, Any]:
    if not options:
        raise table.error(_("“{name}” is missing", name="options"))
    model = choice_of({key: each.only(keys.OPTION).text("label") for key, each in options.items()})
    chosen = table.word("default", options, "")
    for member in model:
        vars(member)["about"] = options[member].text("about", "") if table.is_new else ""
    if any("when" in each for each in options.values()):
        meta["among"] = lambda character: [
            (each, each.label) for each in model if each not in available or available[each](character)
        ]
    return model if chosen else model | None, fields.choice(label, chosen or None, **meta)


@lru_cache(maxsize=512)
def dice_in(text: str) -> Expression:
    return parse_dice(text) if text.strip() else Expression()


def tidy_dice(text: str) -> str:
    """Write it as Feuillet does: 1D8+2."""
    return str(dice_in(text)) if text.strip() else ""


def _is_dice(text: str) -> str:
    try:
        dice_in(text)
    except Invalid as error:
        raise NotARoll(error.message) from None
    return text


def declare_group(name: str, table: TomlTable) -> Declared:
    """It gives its own keys to each of its fields."""
    table.only(keys.GROUP)
    given = {
        key: value
        for key, value in table.raw.items()
        if key in ("type", *keys.BY_TYPE["number"].first.split())
    }

    def read(key: str, each: TomlTable) -> Declared:
        return declare(key, each.inner(given | each.raw), (*SIMPLE, "dice"), prefix=f"{name}.")

    inner = declare_each(table.table("fields"), Model, read)
    part = (model_of("Group", Model, inner), fields.part(label := table.text("label")))
    return Declared(name, name, "group", label, table, part, inner)


def declare_list(name: str, table: TomlTable, **meta: Any) -> Declared:
    is_bag = table.only(keys.LIST).get("bag", bool, False)
    base, roles = BagRow if is_bag else NamedRow, _roles_in(dict(table.table("fields").entries("label")))

    def read(key: str, each: TomlTable) -> Declared:
        check_name(key, each, base, *" ".join(keys.ENTRY).split())
        if each.is_new and "formula" in each:
            return Declared(
                key, f"{name}.*.{key}", "computed", each.only(keys.DERIVED).text("label"), each, None
            )
        role = None if roles.get(key) == "about" else roles.get(key)
        types = tuple(keys.BY_TYPE) if each.is_new else SIMPLE
        column = declare(key, each, types, prefix=f"{name}.*.", more_keys=keys.COLUMN, role=role)
        if "role" in each and key in roles and column.type != _ROLES[roles[key]]:
            each.note(_("this role needs type = {type}", type=f'"{_ROLES[roles[key]]}"'), "role")
        return column

    inner, more = declare_each(table.table("fields"), base, read), dict[str, Any]()
    if is_bag and "note" not in roles.values():
        more[free_key("note", inner)] = (str, note_field())
    if table.is_new:
        more["entry"] = (str, fields.line(_("Entry"), internal=True, omit_empty=True))
        more["rule"] = (dict[str, Any], fields.data(_("Entry"), dict, omit_empty=True))
    row, label = model_of("Entry", base, inner, **more), table.text("label")
    many = (tuple[row, ...], fields.many(label, hint=table.text("hint", ""), **meta))  # type: ignore[valid-type]
    return Declared(name, name, "list", label, table, many, inner)


def _roles_in(columns: Mapping[str, TomlTable]) -> dict[str, Any]:
    """Format 1 has no key for a role. Its manual gives some ids their meaning."""
    if any(each.is_new for each in columns.values()):
        return {key: role for key, each in columns.items() if (role := each.option("role", _ROLES))}
    kinds = {
        key: each.raw.get("type", "choice" if "options" in each else "number")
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


def row_model(declared: Declared) -> type[NamedRow]:
    return cast(type[NamedRow], declared.definition[0].__args__[0])


def value_at(path: str) -> Callable[[Any], Any]:
    steps = path.split(".")
    return lambda model: reduce(lambda inner, step: inner.__dict__[step], steps, model)


def as_formula(declared: Declared, get: Callable[[Situation], Any], name: str = "") -> Formula:
    """A text counts as 1 once it is filled in. A choice is a number only if its options have values."""
    label, uses = declared.label, frozenset([name or declared.id])
    if declared.type in ("text", "prose"):
        return Formula(lambda situation: int(bool(get(situation))), label, uses, text=get)
    if declared.type == "dice":
        return Formula(None, label, uses, throw=lambda situation: dice_in(get(situation) or ""))
    if declared.type != "choice":
        return Formula(lambda situation: int(get(situation) or 0), label, uses)
    valued = any("value" in each for each in declared.options.values())
    values = {key: each.get("value", int) for key, each in declared.options.items() if valued}
    return Formula(
        (lambda situation: values.get(get(situation), 0)) if valued else None,
        label,
        uses,
        options=tuple(declared.options),
        chosen=lambda situation: str(get(situation) or ""),
        named=lambda situation: getattr(get(situation), "label", label),
        text=lambda situation: getattr(get(situation), "label", "—"),
    )
