"""One of a game file's lists: the names that its rows give to formulas, and its columns."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from rules._game_files.calculations import name_for, read_calculation
from rules._game_files.evaluation import Formula, RowAt, Situation
from rules._game_files.fields import LEVELS, Declared, as_formula, row_model
from rules._game_files.figures import Calculation, Calculations
from rules._game_files.formulas import read_condition, read_formula
from rules._game_files.levels import BOUNDS, Meter
from rules._game_files.names import Items, Names
from rules._model import paths
from rules._model.caching import cached_by_identity
from rules._model.character import Character
from rules._model.roles import key_in_role
from rules._model.text import _


class ListRules:
    def __init__(self, declared: Declared) -> None:
        self.declared, self.id, self.path = declared, declared.id, declared.path
        self.columns = {each.id: each for each in declared.inner}
        self.meters = {
            each.id: Meter(each, lambda situation: situation.item.row, self._cell)
            for each in declared.inner
            if each.type in LEVELS
        }
        self.fixed = dict(declared.table.table("rows").entries("name")) if declared.table.is_new else {}
        self.conditions: dict[str, Formula] = {}
        # The catalogue sets these.
        self.tags_of: Callable[[Any], Sequence[str]] = lambda _row: ()
        self.replaced_in: Callable[[Character], dict[str, Any]] = lambda _character: {}
        self.names = {
            name: formula for each in declared.inner for name, formula in self._names_of(each).items()
        }
        if declared.table.is_new:
            self.names |= {
                "name": Formula(None, _("Name"), text=lambda situation: paths.row_name(situation.item.row)),
                "entry": Formula(
                    None,
                    declared.label,
                    chosen=lambda situation: situation.item.row.__dict__.get("entry", ""),
                ),
                "tags": Formula(
                    None, declared.label, words=lambda situation: self.tags_of(situation.item.row)
                ),
            }

    def rows(self, character: Character) -> Sequence[Any]:
        rows: Sequence[Any] = character.__dict__[self.path]
        return rows

    def row(self, character: Character, row_id: str) -> Any:
        return next((each for each in self.rows(character) if each.id == row_id), None)

    def counting(self, character: Character) -> Iterator[Any]:
        """Yield the rows whose effects count: not put away, not used up, and not replaced by another."""
        replaced = self.replaced_in(character)
        return (
            each
            for each in self.rows(character)
            if each.active and each.__dict__.get("entry") not in replaced
        )

    def items(self, place: Callable[[Situation], Situation | None]) -> Items:
        def rows(situation: Situation) -> list[RowAt]:
            there = place(situation)
            return [RowAt(each, there.values) for each in self.rows(there.character)] if there else []

        @partial(cached_by_identity, most=2)  # A sheet's conditions ask for them dozens of times an edit.
        def entries_of(character: Character) -> frozenset[str]:
            return frozenset(each.__dict__.get("entry", "") for each in self.counting(character))

        def held(situation: Situation) -> frozenset[str]:
            there = place(situation)
            return entries_of(there.character) if there else frozenset()

        quantity = key_in_role(row_model(self.declared), "quantity")
        return Items(self.declared.label, rows, self.names, quantity, self.id, held)

    def names_of_fixed_rows(self) -> dict[str, Formula]:
        found = {}
        for row_id, table in self.fixed.items():
            label, prefix = table.text("name"), f"{self.id}.{row_id}"
            for name, formula in self.names.items():
                moved = formula.seen_from(self._at_row(row_id)).in_rows(prefix)
                found[f"{prefix}.{name}"] = moved._replace(label=label, named=None)
        return found

    def compile(self, names: Names, calculations: Calculations) -> None:
        names = names.plus(self.names)
        calculations.fixed_rows[self.id] = list(self.fixed)
        for name, column in self.columns.items():
            if condition := read_condition(names, column.table):
                self.conditions[name] = condition
            if column.type == "computed":
                calculations.by_column[self.id, name] = read_calculation(names, column.table, column.label)
            for bound in (
                each for each in BOUNDS if name in self.meters and (each == "max" or each in column.table)
            ):
                formula = read_formula(names, column.table, bound)
                calculations.by_column[self.id, f"{name}.{bound}"] = Calculation(column.label, formula)

    def _names_of(self, column: Declared) -> dict[str, Formula]:
        name = column.id
        if name in self.meters:
            return self.meters[name].names(".")
        if column.type == "computed":
            return {
                name: name_for(column.table, column.label, f".{name}", lambda each: self._cell(each, name))
            }
        return {name: as_formula(column, lambda situation: situation.item.row.__dict__[name], f".{name}")}

    def _cell(self, situation: Situation, column: str) -> Any:
        return situation.item.owner.cell(self.id, situation.item.row, column)

    def _at_row(self, row_id: str) -> Callable[[Situation], Situation | None]:
        def place(situation: Situation) -> Situation | None:
            row = self.row(situation.character, row_id)
            return None if row is None else situation.at_row(row)

        return place
