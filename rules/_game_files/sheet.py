"""A game file's character: its fields, the names that formulas read, and who has each of them."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from typing import Any

from rules._core.game import PLAIN_PURSE, Currency, Gauge
from rules._game_files import keys
from rules._game_files.calculations import kind_of, name_for, read_calculation, read_of_kind
from rules._game_files.evaluation import Formula, Situation
from rules._game_files.fields import (
    LEVELS,
    SIMPLE,
    Declared,
    as_formula,
    declare,
    declare_each,
    declare_group,
    declare_list,
    free_key,
    model_of,
    value_at,
)
from rules._game_files.figures import Calculation, Calculations, Figures
from rules._game_files.formulas import FUNCTION_NAMES, LATER_FUNCTIONS, read_condition, read_formula
from rules._game_files.levels import BOUNDS, Meter
from rules._game_files.lists import ListRules
from rules._game_files.models import MEMORY, FileCharacter, PlainItem, check_name, kept_name
from rules._game_files.names import Items, Names
from rules._game_files.source import TomlTable
from rules._game_files.tables import LookUp, read_table
from rules._model import fields, limits
from rules._model.belongings import purse_field
from rules._model.caching import cached_by_identity
from rules._model.character import Character
from rules._model.fields import Model
from rules._model.text import _, both_languages, joined
from rules._model.values import Derived, Sum

_TWICE = _("this name is given twice")


class SheetRules:
    def __init__(
        self, root: TomlTable, checksum: str, tables: dict[str, LookUp] | None = None, **more: Any
    ) -> None:
        """A party's shared sheet is given the game's `tables`, and `more` fields of its own."""
        self.is_new, self.foe_table = root.is_new, root.table("foe")
        heroes, foes = _declared_in(root), self._declared_for_foes()
        self.top = [*heroes, *foes]
        self.declared: dict[str, Declared] = {}  # by id, wherever each is stored
        self.derived = _derived_in(root)
        self._foes_derived = _derived_in(self.foe_table) if root.is_new else {}
        # A foe stores the figure that a hero works out, under the same name.
        self.stand_ins = {each.id: each for each in foes if each.id in self.derived and each.type != "list"}
        self.of_foes = {each.id for each in foes} | self._foes_derived.keys()
        self.has_foes_apart = bool(self.of_foes or (root.is_new and "actions" in self.foe_table))
        self._heroes_derived = set(self.derived)
        self.derived = self._foes_derived | self.derived
        self._index()
        self.house_rules = (
            declare_each(root.table("house_rules"), Model, _declare_house_rule) if root.is_new else []
        )
        self.lists = {each.id: ListRules(each) for each in self.top if each.type == "list"}
        self.meters = {each.id: Meter(each, _character, _value) for each in self.top if each.type in LEVELS}
        self.money, self.bags = self._currencies(root), [each.id for each in heroes if _is_a_bag(each)]
        self.model: type[Character] = model_of(
            "Hero", FileCharacter, self.top, **self._added_fields(checksum) | more
        )
        self.calculations = Calculations()
        self.figures = cached_by_identity(partial(Figures, self.calculations))
        self.names = Names(root.reading, tables={**(tables or {}), **_tables_in(root)})
        self.conditions: dict[str, Formula] = {}
        self.shown_to_foes: set[str] = {
            name for name, each in self.meters.items() if each.declared.table.raw.get("vital")
        }
        self._name_everything()

    def compile(self) -> None:
        """Read its formulas, once the states have added their names."""
        names, by_name = self.names, self.calculations.by_name
        if self.is_new:
            names.own.update(names.values)
        for name, table in self.derived.items():
            by_name[name] = calculation = read_calculation(names, table, names.values[name].label)
            if name in self.stand_ins:
                by_name[name] = calculation._replace(
                    for_foes=self._standing_in(self.stand_ins[name], calculation)
                )
            elif name in self._foes_derived and name in self._heroes_derived:
                formula = read_of_kind(calculation.kind, names, self._foes_derived[name], "formula")
                by_name[name] = calculation._replace(for_foes=formula)
        for name, meter in self.meters.items():
            table = meter.declared.table
            if not self.is_new and isinstance(table.raw.get("max"), str):
                with table.noting():
                    table.word("max", self.numbers)
            for bound in (each for each in BOUNDS if each == "max" or each in table):
                by_name[f"{name}.{bound}"] = Calculation(
                    meter.declared.label, read_formula(names, table, bound)
                )
        for each in self.lists.values():
            each.compile(names, self.calculations)
        tables = {name: each.table for name, each in self.declared.items()} | self.derived
        self.conditions = {
            name: when for name, table in tables.items() if (when := read_condition(names, table))
        }
        for declared in (one for top in self.top for one in (top, *top.inner)):
            self.read_options(declared)

    def read_options(self, declared: Declared) -> None:
        for key, option in declared.options.items():
            if when := read_condition(self.names, option):
                declared.available[key] = partial(self.holds, when)

    @cached_property
    def numbers(self) -> list[str]:
        stored = (name for name, each in self.declared.items() if each.type in ("number", "track"))
        return [
            *stored,
            *(name for name, each in self.derived.items() if kind_of(each) in ("number", "flag")),
        ]

    def path_of(self, name: str) -> str:
        return f"derived.{name}" if name in self.derived else self.declared[name].path

    def situation(self, character: Character) -> Situation:
        return self.figures(character).situation

    def holds(self, condition: Formula | None, character: Character) -> bool:
        return condition is None or (
            type(character) is self.model and bool(condition(self.situation(character)))
        )

    def is_foe(self, character: Character) -> bool:
        return self.has_foes_apart and bool(character.__dict__.get("foe"))

    def applies(self, name: str, character: Character) -> bool:
        """Tell whether that character has this field, list or derived value."""
        is_its = self.is_a_foes(name) if self.is_foe(character) else self.is_a_heros(name)
        return is_its and all(
            self.holds(self.conditions.get(each), character) for each in self._with_group(name)
        )

    def is_a_heros(self, name: str) -> bool:
        return name not in self.of_foes or name in self._heroes_derived

    def is_a_foes(self, name: str) -> bool:
        return name in self.of_foes or not self.shown_to_foes.isdisjoint(self._with_group(name))

    def is_hidden(self, name: str) -> bool:
        tables = (self.derived.get(each) or self.declared[each].table for each in self._with_group(name))
        return any(each.get("hidden", bool, False) for each in tables)

    def _with_group(self, name: str) -> list[str]:
        group = self.declared[name].path.rpartition(".")[0] if name in self.declared else ""
        return [name, group] if group else [name]

    def derive(self, character: Character) -> dict[str, Derived]:
        figures = self.figures(character)
        found = {name: figures.derived(name) for name in self.derived}
        for rules, row_id, column in self.fixed_cells():
            row, path = rules.row(character, row_id), f"{rules.id}.{row_id}.{column.id}"
            cell = figures.derived_cell(rules.id, row, column.id) if row else Sum("", ())
            found[path] = cell._replace(label=joined([self.names.values[path].label, column.label], " · "))
        return found

    def fixed_cells(self) -> Iterator[tuple[ListRules, str, Declared]]:
        """Yield the computed cells of the fixed rows, which are derived values like the others."""
        for rules in self.lists.values():
            columns = [each for each in rules.columns.values() if each.type == "computed"]
            yield from ((rules, row_id, column) for row_id in rules.fixed for column in columns)

    def gauges(self, character: Character) -> list[Gauge]:
        meters = (
            each for name, each in self.meters.items() if each.is_in_header and self.applies(name, character)
        )
        return [
            each.gauge(self.situation(character)) for each in meters if not self.is_hidden(each.declared.id)
        ]

    def _declared_for_foes(self) -> list[Declared]:
        table = self.foe_table.only(keys.FOE)
        if not table.is_new:
            return []
        own = declare_each(table.table("fields"), FileCharacter, partial(declare, omit_empty=True))
        return own + declare_each(table.table("lists"), FileCharacter, partial(declare_list, omit_empty=True))

    def _index(self) -> None:
        for top in list(self.top):
            for each in (top, *(top.inner if top.type == "group" else ())):
                if each.id in self.stand_ins and each is self.stand_ins[each.id]:
                    continue
                if each.id in self.declared or each.id in self.derived:
                    each.table.note(_TWICE)
                    self.top = [one for one in self.top if one is not each]
                else:
                    self.declared[each.id] = each
        if len(self.declared) > limits.GAME_ENTRIES:
            raise self.top[-1].table.error(
                _("the list has more than {limit} rows", limit=limits.GAME_ENTRIES)
            )

    def _added_fields(self, checksum: str) -> dict[str, Any]:
        added: dict[str, Any] = {
            "definition": (str, fields.line(_("Version of the game"), checksum, internal=True))
        }
        if not self.money:
            self.money = [PLAIN_PURSE._replace(path=free_key("purse", self.top))]
            added[self.money[0].path] = (int, purse_field())
        if not self.bags:
            self.bags = [free_key("bag", self.top)]
            added[self.bags[0]] = (tuple[PlainItem, ...], fields.many(_("Bag"), omit_empty=True))
        if self.house_rules:
            added["options"] = (
                model_of("HouseRules", Model, self.house_rules),
                fields.part(_("House rules")),
            )
        if self.has_foes_apart:
            added["foe"] = (bool, fields.flag(_("Foe"), internal=True, omit_empty=True))
        return added | {MEMORY: (dict[str, Any], fields.data(_("Choices"), dict, omit_empty=True))}

    def _currencies(self, root: TomlTable) -> list[Currency]:
        names = root.words("money", [name for name, each in self.declared.items() if each.type == "number"])
        found = (self.declared[name] for name in names)
        return [
            Currency(
                each.id,
                each.path,
                both_languages(each.table.get("label", str, "")),
                each.label if names[1:] else "",
            )
            for each in found
        ]

    def _name_everything(self) -> None:
        values = self.names.values
        values["creating"] = Formula(lambda situation: int(situation.character.creating), _("Creation"))
        if self.is_new:
            values["foe"] = Formula(lambda situation: int(self.is_foe(situation.character)), _("Foe"))
        for name, table in self.derived.items():
            values[name] = name_for(table, table.text("label"), name, partial(_value, name=name))
        for each in (*self.declared.values(), *self.house_rules):
            if each in self.house_rules and each.id in values:
                each.table.note(_TWICE)
            with each.table.noting(name=each.id):
                self._name(each)

    def _name(self, declared: Declared) -> None:
        name, names = declared.id, self.names
        if declared.type == "list":
            names.lists[name] = self.lists[name].items(lambda situation: situation)
            names.values.update(self.lists[name].names_of_fixed_rows())
        elif declared.type == "group":
            scores = [
                formula for each in declared.inner if (formula := as_formula(each, _stored(each.path))).run
            ]
            names.lists[name] = Items(declared.label, lambda situation: [each(situation) for each in scores])
        elif declared.type in LEVELS:
            names.values.update(self.meters[name].names())
        else:
            names.values[name] = names.values[declared.path] = as_formula(declared, _stored(declared.path))

    def _standing_in(self, declared: Declared, calculation: Calculation) -> Formula:
        if declared.type not in (calculation.kind, *(["number"] if calculation.kind == "dice" else [])):
            declared.table.note(
                _("it stands for a derived value, so it needs type = {type}", type=f'"{calculation.kind}"')
            )
            return calculation.formula
        return as_formula(declared, _stored(declared.path))._replace(uses=frozenset())


def _declared_in(root: TomlTable) -> list[Declared]:
    readers: Sequence[tuple[str, Callable[[str, TomlTable], Declared]]] = [
        ("fields", declare),
        ("groups", declare_group),
        ("lists", declare_list),
    ]
    return [each for key, read in readers for each in declare_each(root.table(key), FileCharacter, read)]


def _declare_house_rule(name: str, table: TomlTable) -> Declared:
    return declare(name, table, SIMPLE[:3], prefix="options.")


def _derived_in(root: TomlTable) -> dict[str, TomlTable]:
    found = {}
    for name, table in root.table("derived").entries():
        with table.noting(name=name):
            check_name(name, table.only(keys.DERIVED))
            found[name] = table
    return found


def _tables_in(root: TomlTable) -> dict[str, LookUp]:
    found = {}
    for name, table in root.table("tables").entries():
        with table.noting(name=name):
            if name in (*FUNCTION_NAMES, *(LATER_FUNCTIONS if root.is_new else ())):
                raise table.error(kept_name(name))
            found[name] = read_table(table)
    return found


def _is_a_bag(declared: Declared) -> bool:
    return declared.type == "list" and declared.table.get("bag", bool, False)


def _stored(path: str) -> Callable[[Situation], Any]:
    get = value_at(path)
    return lambda situation: get(situation.character)


def _character(situation: Situation) -> Any:
    return situation.character


def _value(situation: Situation, name: str) -> Any:
    return situation.values.value(name)
