"""An action's own values: its `let`, its `total`, and those that it sees of the action before it."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from rules._game_files import keys
from rules._game_files.arithmetic import arithmetic
from rules._game_files.evaluation import Formula, FormulaDice, Situation
from rules._game_files.formulas import BROKEN, read_formula
from rules._game_files.models import check_name
from rules._game_files.names import Names
from rules._game_files.source import TomlTable
from rules._game_files.syntax import parse_formula
from rules._model import limits
from rules._model.errors import Invalid
from rules._model.text import Text, _, joined


class ActionValues:
    """They may use each other in any order. In format 2, all read the sheet as it was before the action."""

    def __init__(self, table: TomlTable, names: Names) -> None:
        self._names, self._is_new = names, table.is_new
        self._tables = dict(table.table("let").entries("formula"))
        if len(self._tables) > limits.GAME_VALUES:
            raise table.error(_("the list has more than {limit} rows", limit=limits.GAME_VALUES), "let")
        self.formulas: dict[str, Formula] = {}
        self._written: dict[str, Formula] = {}
        self.dice_labels: dict[FormulaDice, Text] = {}
        for name in self._tables:
            self._read(name, ())
        self.shown = {name: self.formulas[name] for name, each in self._tables.items() if "label" in each}

    def told(self, name: str, situation: Situation) -> Text:
        """A value of several terms shows them, so that a blow can be checked."""
        value, written = self.formulas[name].whole(situation), self._written[name]
        is_a_sum = self._is_new and len(written.terms) > 1
        words = arithmetic(written, value, situation.first or situation) if is_a_sum else value
        return joined([_("{where}: {cause}", where=self.formulas[name].label, cause=words), "."], "")

    def remember(self, name: str, formula: Formula, label: Text) -> Formula:
        """It keeps its first value, even once the sheet has changed."""

        def run(situation: Situation) -> Any:
            if name not in situation.known:
                there = situation.first if self._is_new and situation.first else situation
                situation.known[name] = (
                    formula.whole(there) if name == "total" or self._is_new else formula(there)
                )
            return situation.known[name]

        named = formula.named if label is formula.label else None
        remembered = Formula(
            run, label, formula.uses | {name}, formula.dice, named=named, only_dice=formula.only_dice
        )
        self._names.values[name] = remembered
        return remembered

    def _read(self, name: str, waiting: tuple[str, ...]) -> None:
        table, names = self._tables[name].only(keys.LET), self._names
        if name in self.formulas:
            return
        formula = BROKEN
        with table.noting(name=name):
            if name in waiting:
                circle = " → ".join((*waiting[waiting.index(name) :], name))
                raise table.error(_("these formulas refer to each other in a circle: {names}", names=circle))
            check_name(name, table)
            if name in names.values or name in names.lists:
                raise table.error(_("this name is given twice"))
            for other in _names_in(table.raw.get("formula")) & self._tables.keys():
                self._read(other, (*waiting, name))
            formula = read_formula(names, table, "formula")
        if formula is BROKEN:
            table.reading.broken.add(name)
        self._written[name] = formula
        self.formulas[name] = self.remember(name, formula, table.text("label", formula.label))
        if formula.only_dice and formula.dice[-1].pool.is_a_pool:
            names.pools[name] = formula.dice[-1].pool
        for statistic in formula.dice if self._is_new and "label" in table else ():
            self.dice_labels.setdefault(statistic.pool, self.formulas[name].label)


def _names_in(formula: object) -> set[str]:
    with suppress(Invalid):
        return parse_formula(str(formula)).names()
    return set()


def previous_names(raw: Mapping[str, Any]) -> list[str]:
    """List what an action reads as `previous.…`, wherever it does."""
    return list(dict.fromkeys(re.findall(r"\bprevious\.([a-z][a-z0-9_]*)", repr(raw))))


def of_previous(name: str, callers: Iterable[TomlTable]) -> Formula | None:
    """Return it if any action that leads here has such a value. It is 0 when none has led here."""
    label: Text | None = None
    for caller in callers:
        if name == "total" and "roll" in caller:
            label = _("First roll")
        for group in (caller.table(key) for key in ("let", "params") if name in caller.table(key)):
            label = group.entry(name, "formula" if group.path[-1] == "let" else "label").text(
                "label", _("First roll")
            )
    if label is None:
        return None

    def run(situation: Situation) -> int:
        value = situation.params["previous"].get(name)
        return max(-limits.NUMBER, min(value, limits.NUMBER)) if type(value) is int else 0

    return Formula(run, label)
