"""A game file's list as a block of its sheet: its columns, its look, and each row's action."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Literal, cast

from rules._core.actions import FollowUp
from rules._core.arrangement import Computed, Level, Table
from rules._core.game import Gauge
from rules._game_files.actions import FileAction
from rules._game_files.fields import Declared
from rules._game_files.grants import Grants
from rules._game_files.lists import ListRules
from rules._game_files.parameters import Parameter
from rules._model.character import Character
from rules._model.values import Derived


class RowBlock:
    def __init__(self, rules: ListRules, grants: Grants, actions: Sequence[FileAction]) -> None:
        self._rules, self._grants, self._sheet = rules, grants, grants.rules.sheet
        table = rules.declared.table
        self._actions = {each.id: each for each in actions if each.table.is_new or not each.target}
        self._takers = [
            each for each in self._actions.values() if self._parameter_of(each) and not each.is_hidden
        ]
        with table.noting():
            if own := table.word("action", self._actions, ""):
                self._takers.insert(0, self._actions[own])
        columns = [name for name, each in rules.columns.items() if not each.table.get("hidden", bool, False)]
        has_prose = any(rules.columns[each].type == "prose" for each in columns)
        usual = "lines" if rules.fixed else "cards" if has_prose else "table"
        cells: dict[str, Computed | Level] = {}
        for name, column in rules.columns.items():
            if column.type == "computed":
                cells[name] = Computed(column.label, partial(self._cell, name))
            elif name in rules.meters:
                cells[name] = Level(column.label, partial(self._gauge, name))
        has_computed = any(rules.columns[each].type == "computed" for each in columns)
        self.table = Table(
            rules.id,
            ["name", *columns],
            self.roll if self._takers or table.is_new else None,
            cells,
            self._applies,
            cast(
                Literal["table", "cards", "lines"], table.option("look", ("table", "cards", "lines"), usual)
            ),
            max(0, min(table.get("across", int, 0), 3)),
            rules.fixed.keys(),
            [name for name, each in rules.columns.items() if _only_feeds(each, has_computed)],
        )

    def roll(self, character: Character, row: Any) -> FollowUp | None:
        """It is the entry's own action, or else the first that takes such a row."""
        own = self._actions.get(self._grants.rule_of(self._rules.id, row).action)
        for action in (each for each in ([own] if own else self._takers) if each.is_for(character)):
            parameter = self._parameter_of(action)
            if parameter is None or parameter.accepts(character, row):
                return FollowUp(row.name, action.id, {parameter.id: row.id} if parameter else {})
        return None

    def _parameter_of(self, action: FileAction) -> Parameter | None:
        own = (
            each
            for each in action.parameters.values()
            if not each.every and not (each.side and self._sheet.is_new)
        )
        return next((each for each in own if each.rows is self._rules), None)

    def _cell(self, name: str, character: Character, row: Any) -> Derived:
        return self._sheet.figures(character).derived_cell(self._rules.id, row, name)

    def _gauge(self, name: str, character: Character, row: Any) -> Gauge:
        situation = self._sheet.situation(character)
        gauge = self._rules.meters[name].gauge(situation.at_row(row))
        return gauge._replace(path=f"{self._rules.path}.{row.id}.{gauge.path}")

    def _applies(self, character: Character, row: Any, name: str) -> bool:
        if name in self._rules.meters and not self._gauge(name, character, row).max:
            return False
        return self._grants.holds_at(self._rules.conditions.get(name), row, character)


def _only_feeds(column: Declared, has_computed: bool) -> bool:
    return has_computed and column.type == "number" and not column.table.get("in_play", bool, False)
