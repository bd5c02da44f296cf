"""Finds formulas that depend on each other in a circle."""

from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter

from rules._game_files.evaluation import Formula
from rules._game_files.figures import Bonus
from rules._game_files.sheet import SheetRules
from rules._game_files.source import TomlTable
from rules._model.text import _


def check_circles(
    sheet: SheetRules,
    root: TomlTable,
    of_entries: Iterable[tuple[str, str, Mapping[str, Formula], Iterable[Bonus]]],
) -> None:
    """`of_entries` gives the list, the id, the own formulas and the effects of each entry that was read."""
    calculations, graph = sheet.calculations, dict[str, set[str]]()

    def add(name: str, uses: Iterable[str], row: str = "") -> None:
        graph.setdefault(name, set()).update(row + each if each[0] == "." else each for each in uses)

    for name, calculation in calculations.by_name.items():
        add(name, calculation.formula.uses | (calculation.for_foes or calculation.formula).uses)
    for target, givers in calculations.givers.items():
        for giver, bonus in givers:
            add(target, bonus.uses | (giver.when.uses if giver.when else set()))
    overridden = set()
    for list_id, entry_id, formulas, bonuses in of_entries:
        row = f"{list_id}.{entry_id if entry_id in sheet.lists[list_id].fixed else '*'}"
        for column, formula in formulas.items():
            add(f"{row}.{column}", formula.uses, row)
            overridden.add(f"{list_id}.{entry_id}.{column}")
        for bonus in bonuses:
            add(bonus.target, bonus.uses, row)
    for (list_id, column), calculation in calculations.by_column.items():
        add(any_row := f"{list_id}.*.{column}", calculation.formula.uses, f"{list_id}.*")
        for row_id in sheet.lists[list_id].fixed:
            add(any_row, [cell := f"{list_id}.{row_id}.{column}"])
            add(cell, () if cell in overridden else calculation.formula.uses, f"{list_id}.{row_id}")
    while circle := _a_circle_in(graph):
        _tell(circle, sheet, root)
        graph[circle[0]].clear()


def _a_circle_in(graph: Mapping[str, set[str]]) -> list[str]:
    try:
        TopologicalSorter({name: sorted(uses) for name, uses in graph.items()}).prepare()
    except CycleError as error:
        return list(error.args[1][:0:-1])
    return []


def _tell(circle: list[str], sheet: SheetRules, root: TomlTable) -> None:
    """It is told at a derived value if there is one, since the author will look there first."""
    named = [each for each in circle if each.partition(".")[0] not in sheet.meters] or circle
    start = next((at for at, each in enumerate(named) if each in sheet.derived), 0)
    named = [*named[start:], *named[: start + 1]]
    cause = _(
        "these formulas refer to each other in a circle: {names}", names=" → ".join(named).replace(".*", "")
    )
    top = named[0].partition(".")[0]
    if top in sheet.derived:
        sheet.derived[top].note(cause, "formula")
    else:
        (sheet.declared[top].table if top in sheet.declared else root).note(cause)
