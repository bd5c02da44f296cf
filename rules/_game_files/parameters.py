"""What an action asks for, and the names that its answers, its target and its party give to its formulas."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from rules._game_files import keys
from rules._game_files.clocks import Clocks
from rules._game_files.evaluation import Formula, Situation
from rules._game_files.fields import Declared, as_formula, declare
from rules._game_files.formulas import read_condition
from rules._game_files.lists import ListRules
from rules._game_files.names import Names
from rules._game_files.scene import Rules
from rules._game_files.sheet import SheetRules
from rules._game_files.source import TomlTable
from rules._model import fields, paths
from rules._model.character import Character
from rules._model.fields import REQUIRED
from rules._model.text import Text, _, choice_of


@dataclass
class Parameter:
    declared: Declared  # Its type may also be "score" or "row".
    sheet: SheetRules  # that of the one whose score or row it is
    side: str = ""  # or "target", or "shared"
    rows: ListRules | None = None
    where: Formula | None = None
    every: bool = False

    @property
    def id(self) -> str:
        return self.declared.id

    @property
    def type(self) -> str:
        return self.declared.type

    def accepts(self, character: Character, row: Any) -> bool:
        situation = self.sheet.situation(character)
        return self.where is None or bool(self.where(situation.at_row(row)))

    def rows_of(self, character: Character) -> list[Any]:
        if self.rows is None or type(character) is not self.sheet.model:
            return []
        return [each for each in self.rows.rows(character) if self.accepts(character, each)]


def declare_parameter(name: str, table: TomlTable, rules: Rules, *, has_target: bool) -> Parameter:
    """With `among`, it is one of a sheet's scores, or a row of one of its lists."""
    sheet = rules.sheet
    meta: dict[str, Any] = {"advanced": table.is_new and table.get("advanced", bool, False)}
    if table.is_new and (when := read_condition(sheet.names, table)):
        meta["applies"] = partial(sheet.holds, when)
    if "among" not in table:
        table = table.inner({"min": 0} | table.raw) if name == "amount" else table
        types = ("number", "flag", "choice", *(("text", "dice") if table.is_new else ()))
        declared = declare(name, table, types, needed=name == "amount", more_keys=keys.PARAMETER, **meta)
        sheet.read_options(declared)
        return Parameter(declared, sheet)
    label, side = (
        table.only(keys.AMONG).text("label"),
        "target" if table.get("of_target", bool, False) else "",
    )
    if side and not has_target and table.is_new:
        table.note(_("“{name}” needs an action that has a target", name="of_target"), "of_target")
    meta |= {"hint": table.text("hint", ""), "of_target": bool(side)}
    if isinstance(table.raw["among"], list):
        return _score(
            name,
            table,
            table.words("among", sheet.numbers),
            Parameter(_blank(name, table), sheet, side),
            meta,
        )
    shared = {f"shared.{key}": each for key, each in rules.shared.sheet.lists.items()} if rules.shared else {}
    source = table.word("among", [*sheet.names.lists, *shared, *(["clocks"] if table.is_new else [])])
    if source in sheet.declared and sheet.declared[source].type == "group":
        scores = [each.id for each in sheet.declared[source].inner if each.type == "number"]
        return _score(name, table, scores, Parameter(_blank(name, table), sheet, side), meta)
    if rules.shared and source in shared:
        sheet, side, meta["of_shared"] = rules.shared.sheet, "shared", True
    rows = shared.get(source) or sheet.lists.get(source) or Clocks(table, sheet.model)
    where = read_condition(sheet.names.plus(rows.names), table, "where")
    parameter = Parameter(_blank(name, table), sheet, side, rows, where, table.get("every", bool, False))

    def offered(character: Character) -> list[tuple[str, Text]]:
        return [(each.id, paths.row_name(each)) for each in parameter.rows_of(character)]

    definition: Any = (str, fields.line(label, REQUIRED, among=offered, **meta))
    if table.get("optional", bool, not table.is_new):
        definition = (str | None, fields.line(label, None, among=offered, **meta))
    parameter.declared = parameter.declared._replace(
        type="row", definition=None if parameter.every else definition
    )
    return parameter


def _blank(name: str, table: TomlTable) -> Declared:
    return Declared(name, "", "score", table.text("label"), table, None)


def _score(
    name: str, table: TomlTable, scores: list[str], parameter: Parameter, meta: dict[str, Any]
) -> Parameter:
    if not scores:
        raise table.error(_("it has no number to choose from"), "among")
    sheet = parameter.sheet
    model = choice_of({each: sheet.names.values[each].label for each in scores})
    if sheet.is_new and (sheet.conditions.keys() | sheet.of_foes) & set(scores):
        meta["among"] = lambda character: [
            (each, each.label) for each in model if sheet.applies(each, character)
        ]
    if sheet.is_new and not parameter.side:  # A form starts on the best of them.
        meta["usual"] = lambda character: max(
            model,
            key=lambda each: (
                sheet.applies(each, character),
                sheet.names.values[each](sheet.situation(character)),
            ),
        )
    definition = (model, fields.choice(parameter.declared.label, REQUIRED, **meta))
    parameter.declared = parameter.declared._replace(
        definition=definition, options=dict.fromkeys(scores, table)
    )
    return parameter


def asked_key(name: str) -> str:
    """With no target at the table, a figure of the target's is a parameter of this name."""
    return name.replace(".", "_")


def names_for_actions(rules: Rules, *, has_target: bool) -> Names:
    own = rules.sheet.names
    names = replace(own, values=dict(own.values), lists=dict(own.lists), may_roll=True)
    if has_target:
        names.values.update({f"target.{name}": _of_target(name, each) for name, each in own.values.items()})
        lists = rules.sheet.lists.items() if rules.sheet.is_new else ()
        names.lists.update({f"target.{name}": each.items(_target) for name, each in lists})
    if rules.shared:
        sheet = rules.shared.sheet
        for name, formula in sheet.names.values.items():
            names.values[f"shared.{name}"] = formula.seen_from(_shared)._replace(uses=frozenset(["shared"]))
        names.lists.update(
            {
                f"shared.{name}": each.items(_shared)._replace(id=f"shared.{name}")
                for name, each in sheet.lists.items()
            }
        )
    return names


def names_of(parameters: Iterable[Parameter]) -> dict[str, Formula]:
    found: dict[str, Formula] = {}
    for each in parameters:
        if each.type == "score":
            found[each.id] = _chosen_score(each)
        elif each.rows:
            found |= _chosen_row(each.id, each.declared.label, each.rows.names)
        else:
            found[each.id] = as_formula(each.declared, partial(_answer, each.id))
    return found


def _answer(name: str, situation: Situation) -> Any:
    return situation.params[name]


def _target(situation: Situation) -> Situation | None:
    return situation.target


def _shared(situation: Situation) -> Situation | None:
    return situation.shared


def _chosen_row(name: str, label: Text, columns: Mapping[str, Formula]) -> dict[str, Formula]:
    def place(situation: Situation) -> Situation | None:
        return situation.at(row) if (row := situation.params[name]) else None

    def title(situation: Situation) -> Text:
        return paths.row_name(row.row) if (row := situation.params[name]) else label

    found = {
        f"{name}.{key}": each.seen_from(place)._replace(uses=frozenset([name]))
        for key, each in columns.items()
    }
    is_chosen: Callable[[Situation], int] = lambda situation: int(situation.params[name] is not None)  # noqa: E731
    return found | {name: Formula(is_chosen, label, named=title, text=title)}


def _chosen_score(parameter: Parameter) -> Formula:
    name, label, values = parameter.id, parameter.declared.label, parameter.sheet.names.values

    def run(situation: Situation) -> Any:
        answer = situation.params[name]
        if isinstance(answer, int):  # It is the target's, who is not at the table.
            return answer
        return values[answer](situation.target if parameter.side and situation.target else situation)

    return Formula(
        run,
        label,
        options=tuple(parameter.declared.options),
        chosen=lambda situation: str(situation.params[name]),
        named=lambda situation: getattr(situation.params[name], "label", label),
    )


def _of_target(name: str, formula: Formula) -> Formula:
    key, moved = asked_key(f"target.{name}"), formula.seen_from(_target)

    def run(situation: Situation) -> Any:
        return moved(situation) if situation.target else situation.params.get(key, 0)

    label = _("{label} of the target", label=formula.label)
    return moved._replace(
        run=formula.run and run, label=label, uses=frozenset([f"target.{name}"]), named=None
    )
