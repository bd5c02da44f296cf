"""A game file's character: its names, its derived values, its gauges, its states and its warnings."""

import re
from collections.abc import Callable, Iterator
from graphlib import CycleError, TopologicalSorter
from typing import Any

from rules._core.game import PLAIN_PURSE, Currency, Gauge, Notice, State
from rules._game_files.evaluation import Formula, Situation
from rules._game_files.fields import (
    MOST_BOXES,
    Declared,
    FileCharacter,
    PlainItem,
    as_formula,
    check_name,
    declared_in,
    free_key,
    model_of,
    value_at,
)
from rules._game_files.formulas import FUNCTION_NAMES, Items, Names
from rules._game_files.source import TomlTable
from rules._model import fields, limits
from rules._model.belongings import purse_field
from rules._model.caching import cached_per_character
from rules._model.character import Character
from rules._model.field_types import field_types_of
from rules._model.roles import key_in_role
from rules._model.text import Text, _, both_languages
from rules._model.values import Derived, Reason, Verdict, derived_sum

_DEATH = "dead"  # Format 1 keeps this id for the state of the dead.


class SheetRules:
    def __init__(self, root: TomlTable, checksum: str) -> None:
        self.top = declared_in(root)
        self.declared: dict[str, Declared] = {}  # by id, wherever each is stored
        self.derived = dict(root.table("derived").entries())
        for each in (one for top in self.top for one in (top, *(top.inner if top.type == "group" else ()))):
            if each.id in self.declared or each.id in self.derived:
                raise each.table.error(_("this name is given twice"))
            self.declared[each.id] = each
        if len(self.declared) > limits.GAME_ENTRIES:
            raise root.error(_("the list has more than {limit} rows", limit=limits.GAME_ENTRIES), "fields")
        version = (str, fields.line(_("Version of the game"), checksum, internal=True))
        added: dict[str, Any] = {}
        self.money = self._currencies(root)
        self.bags = [each.id for each in self.top if each.table.get("bag", bool, False)]
        if not self.money:
            self.money = [PLAIN_PURSE._replace(path=free_key("purse", self.top))]
            added[self.money[0].path] = (int, purse_field())
        if not self.bags:
            self.bags = [free_key("bag", self.top)]
            added[self.bags[0]] = (tuple[PlainItem, ...], fields.many(_("Bag"), omit_empty=True))
        self.model: type[Character] = model_of("Hero", FileCharacter, self.top, definition=version, **added)
        self.names = Names(tables={name: _steps(name, each) for name, each in root.table("tables").entries()})
        self._name_everything()
        self._formulas = {name: self.names.read(each, "formula") for name, each in self.derived.items()}
        self._order = self._in_order()
        self._states = [
            (name, each, self.names.read(each, "when")) for name, each in root.table("states").entries()
        ]
        self._warnings = [
            (name, each, self.names.read(each, "when")) for name, each in root.table("warnings").entries()
        ]
        self._worked_out = cached_per_character(self._work_out)
        self._shown_states = [_state(name, each) for name, each, _when in self._states]
        self._notices = [self._notice(name, each) for name, each, _when in self._warnings]

    @property
    def causes_of_death(self) -> set[str]:
        """List the names that the state of death reads."""
        formulas = (str(table.raw["when"]) for name, table, _when in self._states if name == _DEATH)
        return {word for each in formulas for word in re.findall(r"\w+", each)}

    @property
    def numbers(self) -> list[str]:
        return [
            *(name for name, each in self.declared.items() if each.type in ("number", "track")),
            *self.derived,
        ]

    def path_of(self, name: str) -> str:
        return f"derived.{name}" if name in self.derived else self.declared[name].path

    def situation(self, character: Character) -> Situation:
        return Situation(character, self._worked_out(character, None)[1])

    def derive(self, character: Character) -> dict[str, Derived]:
        return self._worked_out(character, None)[0]

    def most(self, declared: Declared, situation: Situation) -> int:
        most = max(0, self.names.values[f"{declared.id}.max"].whole(situation))
        return min(most, MOST_BOXES if declared.type == "track" else limits.NUMBER)

    def gauges(self, character: Character) -> list[Gauge]:
        situation, found = self.situation(character), []
        for each in (each for each in self.top if each.type == "gauge" or "gauge" in each.table.raw):
            most, track, table = self.most(each, situation), each.type == "track", each.table
            path = each.path if track else f"{each.path}.lost"
            left = max(0, most - value_at(path)(character))
            vital = table.get("vital", bool, False)
            label = table.text("gauge", each.label)
            found.append(Gauge(label, left, most, track, colour_in(table, "colour", ""), vital, path))
        return found

    def states(self, character: Character) -> Iterator[State]:
        situation = self.situation(character)
        return (
            state
            for state, (*_rest, when) in zip(self._shown_states, self._states, strict=True)
            if when(situation)
        )

    def warnings(self, character: Character) -> Iterator[Notice]:
        situation = self.situation(character)
        return (
            notice
            for notice, (*_rest, when) in zip(self._notices, self._warnings, strict=True)
            if when(situation)
        )

    def _currencies(self, root: TomlTable) -> list[Currency]:
        names = root.words("money", [name for name, each in self.declared.items() if each.type == "number"])
        found = (self.declared[name] for name in names)
        return [
            Currency(
                each.id,
                each.path,
                both_languages(each.table.get("label", str)),
                each.label if len(names) > 1 else "",
            )
            for each in found
        ]

    def _notice(self, name: str, table: TomlTable) -> Notice:
        about = table.only("when", "say", "field").word("field", self.declared, "")
        return Notice(name, table.text("say"), self.path_of(about) if about else "name")

    def _name_everything(self) -> None:
        values = self.names.values
        values["creating"] = Formula(lambda situation: int(situation.character.creating), _("Creation"))
        for name, table in self.derived.items():
            check_name(name, table.only("label", "formula", "type", "min", "max", "signed"))
            values[name] = Formula(_derived_value(name), table.text("label"), frozenset([name]))
        for each in self.declared.values():
            if each.type in ("group", "list"):
                self.names.lists[each.id] = self._items(each)
            elif each.type != "gauge":
                values[each.id] = values[each.path] = as_formula(each, _stored(each.path))
        for each in (each for each in self.top if each.type in ("gauge", "track")):
            if isinstance(each.table.raw.get("max"), str):
                each.table.word("max", self.numbers)
            most = values[f"{each.id}.max"] = self.names.read(each.table, "max")
            if each.type == "gauge":
                lost = values[f"{each.id}.lost"] = Formula(_stored(f"{each.id}.lost"), _("Points lost"))
                values[each.id] = Formula(_left(most, lost), each.label, most.uses)

    def _items(self, declared: Declared) -> Items:
        if declared.type == "list":
            return Items(
                declared.label,
                _stored(declared.path),
                {each.id: as_formula(each, _in_row(each.id)) for each in declared.inner},
                key_in_role(field_types_of(self.model)[declared.id].type, "quantity"),
            )
        scores = [formula for each in declared.inner if (formula := as_formula(each, _stored(each.path))).run]
        return Items(declared.label, lambda situation: [each(situation) for each in scores])

    def _in_order(self) -> list[str]:
        try:
            return list(
                TopologicalSorter(
                    {name: sorted(each.uses) for name, each in self._formulas.items()}
                ).static_order()
            )
        except CycleError as error:
            circle = error.args[1][::-1]
            cause = _("these formulas refer to each other in a circle: {names}", names=" → ".join(circle))
            raise self.derived[circle[0]].error(cause, "formula") from None

    def _work_out(self, character: Character, _key: None) -> tuple[dict[str, Derived], dict[str, int]]:
        values: dict[str, int] = {}
        found: dict[str, Derived] = {}
        situation = Situation(character, values)
        for name in self._order:
            table, formula, label = self.derived[name], self._formulas[name], self.names.values[name].label
            if table.word("type", ("number", "flag"), "number") == "flag":
                values[name] = int(met := bool(formula(situation)))
                found[name] = Verdict(label, met, (Reason(formula.label, met),))
            else:
                least, most = (table.get(key, int) if key in table.raw else None for key in ("min", "max"))
                terms, signed = formula.explained(situation), table.get("signed", bool, False)
                found[name] = total = derived_sum(
                    character, name, label, terms, least=least, most=most, signed=signed
                )
                values[name] = total.value
        return {name: found[name] for name in self.derived}, values


def colour_in(table: TomlTable, key: str, default: str) -> str:
    if not re.fullmatch("#[0-9a-fA-F]{6}", colour := table.get(key, str, default)) and key in table.raw:
        raise table.error(_("a colour is written like #1f4e9e"), key)
    return colour


def _state(name: str, table: TomlTable) -> State:
    hint: Text = table.only("label", "when", "hint", "grave", "boon").text("hint", "")
    return State(
        name,
        table.text("label"),
        hint,
        grave=table.get("grave", bool, False),
        boon=table.get("boon", bool, False),
        is_death=name == _DEATH,
    )


def _stored(path: str) -> Callable[[Situation], Any]:
    get = value_at(path)
    return lambda situation: get(situation.character)


def _in_row(name: str) -> Callable[[Situation], Any]:
    return lambda situation: situation.item.__dict__[name]


def _derived_value(name: str) -> Callable[[Situation], Any]:
    return lambda situation: situation.values[name]


def _left(most: Formula, lost: Formula) -> Callable[[Situation], Any]:
    return lambda situation: max(0, most.whole(situation) - lost(situation))


def _steps(name: str, table: TomlTable) -> list[tuple[int, int]]:
    if name in FUNCTION_NAMES:
        raise table.error(_("Feuillet keeps the name “{name}” for itself; choose another", name=name))
    if not table.raw or not all(re.fullmatch("-?[0-9]{1,7}", key) for key in table.raw):
        raise table.error(_("a table pairs whole numbers, as in { 1 = -1, 10 = 0 }"))
    return sorted((int(key), table.get(key, int)) for key in table.raw)
