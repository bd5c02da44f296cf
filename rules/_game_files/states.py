"""A game file's states and warnings. A state follows from its `when`, or else it is given and lifted."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from rules._core.actions import Action, ActionKind, Amount, FollowUp, Phrase, Report, Verb, lasting
from rules._core.context import ActionContext
from rules._core.game import Notice, State
from rules._game_files import keys
from rules._game_files.bonuses import plain_modifiers, read_bonuses, targets_of
from rules._game_files.evaluation import Formula, Situation
from rules._game_files.fields import model_of
from rules._game_files.figures import Calculation, Giver
from rules._game_files.formulas import read_formula
from rules._game_files.sentences import Sentence, in_the_users_language, read_sentence
from rules._game_files.sheet import SheetRules
from rules._game_files.source import TomlTable
from rules._model import fields
from rules._model.character import Character, TemporaryState
from rules._model.errors import Refused
from rules._model.fields import Params
from rules._model.text import Text, _, choice_of

GIVE, LIFT = "give_state", "lift_state"
_DEATH = "dead"  # Format 1 keeps this id for the state of the dead.


class StateRules:
    def __init__(self, root: TomlTable, sheet: SheetRules) -> None:
        self._root, self._sheet = root, sheet
        self._tables = {name: each.only(keys.STATE) for name, each in root.table("states").entries("label")}
        self.states = {name: _state(name, each) for name, each in self._tables.items()}
        self.given = [name for name, each in self._tables.items() if root.is_new and "when" not in each]
        self._holds = {
            name: Formula(
                partial(_is_given if name in self.given else _follows, name),
                state.label,
                frozenset([_node(name)]),
            )
            for name, state in self.states.items()
        }
        self._words: dict[str, Sentence] = {}
        self._warnings: list[tuple[Notice, Formula, Sentence]] = []
        for name, formula in self._holds.items() if root.is_new else ():
            if name in self.given and name in (*sheet.declared, *sheet.derived):
                self._tables[name].note(_("this name is given twice"))
            sheet.names.values.setdefault(name, formula)

    def compile(self) -> None:
        sheet, targets = self._sheet, targets_of(self._sheet)
        for name, table in self._tables.items():
            label, is_given = self.states[name].label, name in self.given
            if not is_given:
                when = read_formula(sheet.names, table, "when")
                sheet.calculations.by_name[_node(name)] = Calculation(label, when, "flag")
                self._words[name] = read_sentence(sheet.names, table, "say")
            bonuses = read_bonuses(targets, sheet.names, table, with_plain=not is_given)
            sheet.calculations.add(Giver(label, _("States"), self._holds[name], bonuses))
            table.get("turns", int, 0)
            table.get("once", bool, False)
        for name, table in self._root.table("warnings").entries():
            with table.noting():
                about = table.only(keys.WARNING).word("field", sheet.declared, "")
                notice = Notice(name, table.text("say"), sheet.path_of(about) if about else "name")
                self._warnings.append(
                    (
                        notice,
                        read_formula(sheet.names, table, "when"),
                        read_sentence(sheet.names, table, "say"),
                    )
                )

    @property
    def causes_of_death(self) -> set[str]:
        """List the names that format 1's state of death reads."""
        table = self._tables.get(_DEATH)
        return set(re.findall(r"\w+", str(table.raw.get("when")))) if table else set()

    def of(self, character: Character) -> Iterator[State]:
        situation = self._sheet.situation(character)
        for name, state in self.states.items():
            if name not in self.given:
                if self._holds[name](situation):
                    words = self._words[name].said(situation)
                    yield state._replace(label=words) if in_the_users_language(words).strip() else state
            elif row := _row_of(name, character):
                lift = FollowUp(state.label, LIFT, {"state": name})
                yield state._replace(
                    turns=row.turns, turns_path=f"temporary_states.{row.id}.turns", remedy=lift, cure=lift
                )

    def warnings(self, character: Character) -> Iterator[Notice]:
        situation = self._sheet.situation(character)
        for notice, when, sentence in () if self._sheet.is_foe(character) else self._warnings:
            if when(situation):
                yield notice._replace(text=sentence.said(situation))

    def give(
        self, character: Character, name: str, turns: int | None, context: ActionContext
    ) -> tuple[Character, Text]:
        """Without `turns`, it lasts as long as its declaration says."""
        table, label = self._tables[name], self.states[name].label
        turns = turns or max(0, table.get("turns", int, 0)) or None
        old = _row_of(name, character)
        values = {
            "id": old.id if old else context.new_id(),
            "name": in_the_users_language(label),
            "state": name,
            "turns": turns,
            "modifiers": plain_modifiers(table),
            "next_roll": table.get("once", bool, False),
        }
        others = [each for each in character.temporary_states if each is not old]
        told = _("{state} begins.", state=lasting(label, Amount(str(turns or ""), turns or 0)))
        if (new := TemporaryState.validated(values)) == old:
            return character, ""
        return character.replace(temporary_states=[*others, new]), told

    def lift(self, character: Character, name: str) -> tuple[Character, Text]:
        if not _row_of(name, character):
            return character, ""
        kept = [each for each in character.temporary_states if each.state != name]
        return character.replace(temporary_states=kept), _("{state} ends.", state=self.states[name].label)

    def actions(self) -> list[Action[Character]]:
        """With these, the board's + offers the states, and a power can give or lift them."""
        if not self.given:
            return []
        which = {
            "state": (
                choice_of({name: self.states[name].label for name in self.given}),
                fields.choice(_("Condition")),
            )
        }
        turns = (int | None, fields.count(_("Turns"), None, low=1))
        giving, lifting = (
            model_of("Giving", Params, (), **which, turns=turns),
            model_of("Lifting", Params, (), **which),
        )
        common: dict[str, Any] = {"public": "rolls", "allows_dead": True}
        return [
            Action(
                GIVE,
                _("Give a condition"),
                giving,
                self._play_giving,
                "",
                ActionKind.CONDITION,
                "turns",
                phrase=self._phrase,
                **common,
            ),
            Action(
                LIFT,
                ActionKind.CURE.label,
                lifting,
                self._play_lifting,
                "",
                ActionKind.CURE,
                phrase=_lifting,
                listed=False,  # A click on its chip does it.
                **common,
            ),
        ]

    def _play_giving(
        self, character: Character, params: Any, context: ActionContext
    ) -> tuple[Character, Report]:
        character, told = self.give(character, str(params.state), params.turns, context)
        return character, Report([told or _("No change.")], thing=params.state.label)

    def _play_lifting(
        self, character: Character, params: Any, _context: ActionContext
    ) -> tuple[Character, Report]:
        character, told = self.lift(character, str(params.state))
        if not told:
            raise Refused(_("There is no temporary state “{state}”.", state=params.state.label))
        return character, Report([told], thing=params.state.label)

    def _phrase(self, _character: Character, params: Any, turns: Amount) -> Phrase:
        state = self.states[params.state]
        return Phrase(Verb.GRANT if state.boon else Verb.INFLICT, lasting(state.label, turns))


def _lifting(_character: Character, params: Any, _amount: Amount) -> Phrase:
    return Phrase(Verb.LIFT, params.state.label)


def _state(name: str, table: TomlTable) -> State:
    grave, boon, death = (table.get(key, bool, False) for key in ("grave", "boon", "death"))
    is_death = death if table.is_new else name == _DEATH
    return State(
        name, table.text("label"), table.text("hint", ""), grave=grave or death, boon=boon, is_death=is_death
    )


def _node(name: str) -> str:
    return f"states.{name}"


def _row_of(name: str, character: Character) -> TemporaryState | None:
    return next((each for each in character.temporary_states if each.state == name), None)


def _is_given(name: str, situation: Situation) -> int:
    return int(_row_of(name, situation.character) is not None)


def _follows(name: str, situation: Situation) -> int:
    return int(situation.values.value(_node(name)))
