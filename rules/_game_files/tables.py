"""A game file's tables: from one value or two, they give a number, dice or a text."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from rules._dice.notation import parse_dice
from rules._game_files.evaluation import Number
from rules._game_files.source import TomlTable
from rules._model.errors import Invalid
from rules._model.text import _, in_two_languages

_NUMBER = re.compile("-?[0-9]{1,7}")


class LookUp(NamedTuple):
    kind: str  # of its cells: "number", "dice" or "text"
    ways_in: int
    cells: dict[Any, Any]  # by threshold, from the lowest, or by option

    def options(self, way: int) -> set[str]:
        """List the options that its first or second value may be. A table of thresholds has none."""
        keys = self.cells if way == 0 else {key for inner in self.cells.values() for key in inner}
        return {key for key in keys if isinstance(key, str)}

    def cell(self, keys: Sequence[Number | str]) -> Any:
        """A number takes the highest threshold that it reaches, or the first. A missing option gives None."""
        found: Any = self.cells
        for key in keys:
            if not isinstance(key, str):
                key = next((each for each in reversed(found) if key >= each), next(iter(found)))
            if (found := found.get(key)) is None:
                break
        return found


def read_table(table: TomlTable) -> LookUp:
    raw = {key: value for key, value in table.raw.items() if key != "type" or not table.is_new}
    first = next(iter(raw.values()), None)
    is_double = table.is_new and isinstance(first, dict)
    sample = next(iter(first.values()), 0) if isinstance(first, dict) else first
    is_text = isinstance(sample, str) and not _NUMBER.fullmatch(sample.strip().removeprefix("+"))
    usual = "text" if is_text and table.is_new else "number"
    kind = table.option("type", ("number", "dice", "text"), usual) if table.is_new else usual
    return LookUp(kind, 1 + is_double, _cells(table.inner(raw), kind, is_double=is_double))


def _cells(table: TomlTable, kind: str, *, is_double: bool) -> dict[Any, Any]:
    numbered = [bool(_NUMBER.fullmatch(key)) for key in table.raw]
    if not numbered or not (all(numbered) or (table.is_new and not any(numbered))):
        raise table.error(_("a table pairs whole numbers, as in { 1 = -1, 10 = 0 }"))
    keys = sorted(table.raw, key=int) if all(numbered) else list(table.raw)
    return {
        int(key) if all(numbered) else key: _cells(table.entry(key), kind, is_double=False)
        if is_double
        else _cell(table, key, kind)
        for key in keys
    }


def _cell(table: TomlTable, key: str, kind: str) -> object:
    if kind == "number":
        return table.get(key, int)
    if kind == "text":
        return in_two_languages(table.get(key, str))
    try:
        return parse_dice(str(table.raw[key]))
    except Invalid as error:
        raise table.error(error.message, key) from None
