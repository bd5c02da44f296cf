"""What an action asks for, and the names that its answers and its target give to its formulas."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rules._game_files.evaluation import Formula, Situation
from rules._game_files.fields import Declared, as_formula, declare
from rules._game_files.formulas import Names
from rules._game_files.sheet import SheetRules
from rules._game_files.source import TomlTable
from rules._model import fields, paths
from rules._model.fields import REQUIRED
from rules._model.text import Text, _, choice_of


def declare_parameter(name: str, table: TomlTable, sheet: SheetRules) -> Declared:
    """With `among`, it is one of the sheet's scores, or a row of one of its lists."""
    if "among" not in table.raw:
        if name == "amount":
            table.raw = {"min": 0} | table.raw
        return declare(name, table, ("number", "flag", "choice"), needed=name == "amount")
    label, of_target = (
        table.only("label", "hint", "among", "of_target").text("label"),
        table.get("of_target", bool, False),
    )
    meta: dict[str, Any] = {"hint": table.text("hint", ""), "of_target": of_target}
    if isinstance(table.raw["among"], list):
        names = table.words("among", sheet.numbers)
    else:
        source = sheet.declared[table.word("among", sheet.names.lists)]
        if source.type == "list":

            def rows(character: Any) -> list[tuple[str, Text]]:
                return [(each.id, paths.row_name(each)) for each in getattr(character, source.id)]

            definition = (str | None, fields.line(label, None, among=rows, **meta))
            return Declared(name, source.path, "row", label, table, definition, source.inner)
        names = [each.id for each in source.inner if each.type == "number"]
    if not names:
        raise table.error(_("it has no number to choose from"), "among")
    model = choice_of({each: sheet.names.values[each].label for each in names})
    return Declared(
        name,
        "",
        "score",
        label,
        table,
        (model, fields.choice(label, REQUIRED, **meta)),
        options=dict.fromkeys(names, table),
    )


def owner_of(parameter: Declared, situation: Situation) -> Situation:
    return situation.target if parameter.table.raw.get("of_target") and situation.target else situation


def names_with(sheet: SheetRules, parameters: list[Declared], *, has_target: bool) -> Names:
    values = dict(sheet.names.values)
    for name, formula in sheet.names.values.items() if has_target else ():
        values[f"target.{name}"] = _of_target(formula)
    for each in parameters:
        if each.type == "score":
            values[each.id] = _score(each, sheet)
        elif each.type == "row":
            values[each.id] = Formula(_is_chosen(each.id), each.label)
            values |= {
                f"{each.id}.{inner.id}": as_formula(inner, _in_row(each.id, inner.id)) for inner in each.inner
            }
        else:
            values[each.id] = as_formula(each, _answer(each.id))
    return replace(sheet.names, values=values, pools={}, may_roll=True)


def _answer(name: str) -> Callable[[Situation], Any]:
    return lambda situation: situation.params[name]


def _is_chosen(name: str) -> Callable[[Situation], int]:
    return lambda situation: int(situation.params[name] is not None)


def _in_row(name: str, field: str) -> Callable[[Situation], Any]:
    return lambda situation: situation.params[name] and situation.params[name].__dict__[field]


def _score(parameter: Declared, sheet: SheetRules) -> Formula:
    def chosen(situation: Situation) -> Formula:
        return sheet.names.values[situation.params[parameter.id]]

    return Formula(
        lambda situation: chosen(situation)(owner_of(parameter, situation)),
        parameter.label,
        options=tuple(parameter.options),
        chosen=lambda situation: str(situation.params[parameter.id]),
        named=lambda situation: chosen(situation).label,
    )


def _of_target(formula: Formula) -> Formula:
    return formula._replace(
        run=formula.run and (lambda situation: formula(situation.target or situation)),
        label=_("{label} of the target", label=formula.label),
        chosen=lambda situation: formula.chosen(situation.target or situation),
        named=None,
    )
