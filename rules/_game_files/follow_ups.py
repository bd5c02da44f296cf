"""`do` plays another action at once, and `offer` leaves it to be chosen. It sees the first one's values."""

from collections.abc import Mapping
from typing import Any, Protocol

from rules._core.actions import FollowUp
from rules._game_files import keys
from rules._game_files.evaluation import Formula, RowAt, Situation
from rules._game_files.formulas import read_condition
from rules._game_files.given_values import GivenValue, fitted, read_given
from rules._game_files.names import Names
from rules._game_files.parameters import Parameter
from rules._game_files.scene import Scene, Turn
from rules._game_files.sentences import read_sentence
from rules._game_files.source import TomlTable
from rules._model.character import Character
from rules._model.field_types import FieldType
from rules._model.text import Text, _, joined

PREVIOUS = "previous"


class Followed(Protocol):
    """This is what a follow-up needs of the action that it names."""

    id: str
    label: Text
    target: str
    parameters: dict[str, Parameter]
    reads_previous: list[str]

    @property
    def rolls(self) -> bool: ...
    def field_types(self, *, alone: bool) -> Mapping[str, FieldType]: ...
    def is_for(self, character: Character) -> bool: ...
    def follow(self, scene: Scene, actor: int, targets: list[int], raw: Mapping[str, Any]) -> None: ...


class Sequel:
    def __init__(
        self,
        table: TomlTable,
        actions: Mapping[str, Followed],
        names: Names,
        caller: Mapping[str, Parameter],
        *,
        is_offered: bool,
    ) -> None:
        self.action = action = actions[table.word("action", actions)]
        self._is_offered, self._names = is_offered, names
        asked = {name: each for name, each in action.parameters.items() if not each.every}
        table.only(keys.OFFER if is_offered else keys.DO, *asked)
        self.is_on_target = table.option("on", ("self", "target"), "self") == "target"
        if self.is_on_target and "target.creating" not in names.values:
            table.note(_("“{name}” needs an action that has a target", name="on"), "on")
        self._when, self._ask = read_condition(names, table), read_sentence(names, table, "ask")
        self._label = read_sentence(names, table, "label")
        self._given = {
            name: _read(each, names, table, caller) for name, each in asked.items() if name in table
        }
        # What it is not given, it takes from the answer of the same name, unless that is another's row.
        for name in (asked.keys() & caller.keys()) - self._given.keys():
            if _can_pass(caller[name], asked[name]) and not (self.is_on_target and asked[name].rows):
                self._given[name] = _answer(name)
        if not is_offered or "ask" in table:
            needed = (
                name for name, each in asked.items() if each.declared.is_required and name not in self._given
            )
            for name in needed:
                table.note(_("“{name}” is missing", name=name))

    @property
    def formulas(self) -> list[Formula]:
        given = (formula for each in self._given.values() for formula in each.formulas)
        seen = (self._names.values[each] for each in self.action.reads_previous if each in self._names.values)
        return [*filter(None, [self._when]), *self._ask.formulas, *self._label.formulas, *given, *seen]

    def apply(self, turn: Turn) -> None:
        scene, situation, action = turn.scene, turn.situation(), self.action
        actor, target = (turn.target, turn.actor) if self.is_on_target else (turn.actor, turn.target)
        if (self._when and not self._when(situation)) or not (
            actor is None or action.is_for(scene.sheet(actor))
        ):
            return
        targets = [target] if action.target and target is not None else []
        raw, label = self._params(situation, alone=not targets), self._label.said(situation) or action.label
        if actor is None:
            scene.lines.append(
                _("For the target: {change}.", change=joined([label, raw.get("amount", "")], " "))
            )
        elif self._is_offered:
            question = self._ask.said(situation)
            scene.offers.append(FollowUp(label, action.id, raw, actor, lapses=not question))
            scene.waits = scene.waits or question
        else:
            action.follow(scene, actor, targets, raw)

    def _params(self, situation: Situation, *, alone: bool) -> dict[str, Any]:
        field_types = self.action.field_types(alone=alone)
        raw = {
            name: each
            for name, each in situation.params.items()
            if name.startswith("target_") and name in field_types
        }
        for name, value in self._given.items():
            if name in field_types and (given := value.get(situation)) is not None:
                raw[name] = fitted(field_types[name], str(given) if isinstance(given, str) else given)
        raw = {name: each for name, each in raw.items() if each != field_types[name].default}
        if self.action.reads_previous:
            seen = (each for each in self.action.reads_previous if each in self._names.values)
            raw[PREVIOUS] = {each: _as_stored(self._names.values[each], situation) for each in seen}
        return raw


def _as_stored(formula: Formula, situation: Situation) -> int | str:
    return formula.whole(situation) if formula.run else formula.chosen(situation) if formula.chosen else 0


def _can_pass(given: Parameter, wanted: Parameter) -> bool:
    same_rows = (given.rows and (given.side, given.rows.id)) == (
        wanted.rows and (wanted.side, wanted.rows.id)
    )
    return (
        given.type == wanted.type
        and same_rows
        and given.declared.options.keys() <= wanted.declared.options.keys()
    )


def _answer(name: str) -> GivenValue:
    def get(situation: Situation) -> Any:
        answer = situation.params[name]
        return answer.row.id if isinstance(answer, RowAt) else answer

    return GivenValue(get)


def _read(
    parameter: Parameter, names: Names, table: TomlTable, caller: Mapping[str, Parameter]
) -> GivenValue:
    """A row is given as the caller's own parameter, by its entry's id, or by a choice among such ids."""
    if not parameter.rows:
        return read_given(parameter.declared, names, table, parameter.id)
    word = table.get(parameter.id, str)
    if word not in caller and (choice := names.values.get(word)) and choice.chosen:
        return GivenValue(choice.chosen, (choice,))
    return _answer(word) if word in caller and caller[word].rows else GivenValue(lambda _situation: word)
