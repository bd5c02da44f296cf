"""Reads the formula of a derived value, of a computed column or of a gauge's bound."""

from collections.abc import Callable
from typing import Any

from rules._game_files.evaluation import Formula, Situation
from rules._game_files.figures import Calculation
from rules._game_files.formulas import BROKEN, read_dice, read_formula
from rules._game_files.names import Names
from rules._game_files.sentences import read_sentence
from rules._game_files.source import TomlTable
from rules._model.text import Text


def kind_of(table: TomlTable) -> str:
    return table.option("type", ("number", "flag", *(("dice", "text") if table.is_new else ())), "number")


def name_for(table: TomlTable, label: Text, uses: str, get: Callable[[Situation], Any]) -> Formula:
    """Return what stands for it in other formulas."""
    kind, read = kind_of(table), frozenset([uses])
    if kind == "dice":
        return Formula(None, label, read, throw=get)
    return Formula(None, label, read, text=get) if kind == "text" else Formula(get, label, read)


def read_calculation(names: Names, table: TomlTable, label: Text) -> Calculation:
    least, most = (table.get(key, int, 0) if key in table else None for key in ("min", "max"))
    kind = kind_of(table)
    formula = read_of_kind(kind, names, table, "formula")
    return Calculation(label, formula, kind, least, most, table.get("signed", bool, False))


def read_of_kind(kind: str, names: Names, table: TomlTable, key: str) -> Formula:
    if kind != "text":
        return read_dice(names, table, key) if kind == "dice" else read_formula(names, table, key)
    sentence = read_sentence(names, table, key)
    uses = frozenset().union(*(each.uses for each in sentence.formulas))
    return BROKEN._replace(
        label=next((each.label for each in sentence.formulas), ""), uses=uses, text=sentence.said
    )
