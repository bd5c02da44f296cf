"""What an action, an outcome or a consequence does: the same six keys, wherever they stand."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from rules._core import items
from rules._core.powers import counted_name
from rules._game_files.assignments import Assignments, Place
from rules._game_files.evaluation import Formula
from rules._game_files.follow_ups import Followed, Sequel
from rules._game_files.formulas import read_condition
from rules._game_files.given_values import NewRow, read_taken
from rules._game_files.names import Names
from rules._game_files.parameters import Parameter
from rules._game_files.scene import Rules, Turn
from rules._game_files.sentences import read_sentence
from rules._game_files.source import TomlTable
from rules._model import paths
from rules._model.roles import quantity_of
from rules._model.text import _


class Scope(NamedTuple):
    """This is what the keys of one action can name."""

    rules: Rules
    names: Names
    places: Mapping[str, Place]
    parameters: Mapping[str, Parameter]
    actions: Mapping[str, Followed]


class Changes:
    def __init__(self, table: TomlTable, scope: Scope, *, is_conditional: bool = False) -> None:
        rules, names = scope.rules, scope.names
        self._when = read_condition(names, table) if is_conditional else None
        self._say = read_sentence(names, table, "say")
        self.set = Assignments(table.table("set"), rules, names, scope.places)
        self._taken: list[tuple[str, NewRow]] = []
        self._dropped: list[Parameter] = []
        self.done: list[Sequel] = []
        self._offered: list[Sequel] = []
        if table.is_new:
            self._read_later_keys(table, scope)

    @property
    def formulas(self) -> list[Formula]:
        parts: tuple[Any, ...] = (
            self._say,
            self.set,
            *(row for _side, row in self._taken),
            *self.done,
            *self._offered,
        )
        return [*filter(None, [self._when]), *(formula for each in parts for formula in each.formulas)]

    @property
    def sides(self) -> set[str]:
        followed = ("target" for each in (*self.done, *self._offered) if each.is_on_target)
        return {*self.set.sides, *(side for side, _row in self._taken), *followed}

    def apply(self, turn: Turn, *, is_personal: bool = False) -> None:
        """With `is_personal`, what it says bears the name of the one whom it is about."""
        if self._when and not self._when(turn.situation()):
            return
        if self._say.pattern and (said := self._say.said(turn.situation())):
            turn.scene.tell(turn.actor, said) if is_personal else turn.scene.lines.append(said)
        self.set.apply(turn)
        for side, new in self._taken:
            _take(turn, side, new)
        for parameter in self._dropped:
            _drop(turn, parameter)
        for each in (*self.done, *self._offered):
            each.apply(turn)

    def _read_later_keys(self, table: TomlTable, scope: Scope) -> None:
        take, rules = table.table("take"), scope.rules
        owners = {
            "target": rules if "target.creating" in scope.names.values else None,
            "shared": rules.shared,
        }
        sides = {side: owner for side, owner in owners.items() if owner and side in take}
        own = take.inner({key: each for key, each in take.raw.items() if key not in sides})
        self._taken = [("", each) for each in read_taken(rules, scope.names, own)]
        for side, owner in sides.items():
            self._taken += [(side, each) for each in read_taken(owner, scope.names, take.table(side))]
        rows = {name: each for name, each in scope.parameters.items() if each.rows}
        self._dropped = [rows[name] for name in table.words("drop", rows)]
        for key, sequels in (("do", self.done), ("offer", self._offered)):
            for each in table.tables(key, "action"):
                with each.noting():
                    sequels.append(
                        Sequel(each, scope.actions, scope.names, scope.parameters, is_offered=key == "offer")
                    )


def _take(turn: Turn, side: str, new: NewRow) -> None:
    scene, at = turn.scene, turn.place_of(side)
    if (row := new.row(turn.situation())) is None or not row.name.strip():
        return
    if at is None:
        scene.lines.append(_("For the target: {change}.", change=row.name))
        return
    rules = scene.rules_at(at).sheet
    is_held = any(each.entry == row.entry for each in rules.lists[new.list_id].rows(scene.sheet(at)))
    if not (row.entry and is_held) or new.list_id in rules.bags:
        scene.sheets[at] = items.add_row(scene.sheet(at), new.list_id, row.replace(id=scene.context.new_id()))
        label = rules.declared[new.list_id].label
        scene.tell(at, _("{where}: “{name}” is added.", where=label, name=counted_name(row)))


def _drop(turn: Turn, parameter: Parameter) -> None:
    """Of a stack, one goes."""
    scene, at, chosen = turn.scene, turn.place_of(parameter.side), turn.answers[parameter.id]
    if at is None or not (
        parameter.rows and chosen and (row := parameter.rows.row(scene.sheet(at), chosen.row.id))
    ):
        return
    held = items.Held(parameter.rows.path, row)
    if quantity_of(row) > 1:
        scene.sheets[at] = items.remove_copies(scene.sheet(at), held, 1)
        scene.tell(
            at,
            _(
                "{name}: {before} → {after}.",
                name=row.name,
                before=quantity_of(row),
                after=quantity_of(row) - 1,
            ),
        )
    else:
        scene.sheets[at] = paths.remove(scene.sheet(at), f"{held.path}.{row.id}")
        scene.tell(at, _("“{name}” is removed.", name=paths.row_name(row)))
