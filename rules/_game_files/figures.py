"""Works out one character's derived values, each when it is first needed, with the effects that reach it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from rules._dice.expressions import Expression
from rules._dice.notation import with_sign
from rules._game_files.evaluation import Circular, Formula, Situation
from rules._game_files.formulas import added
from rules._game_files.sentences import in_the_users_language
from rules._model.character import Character
from rules._model.text import Text, _, joined, signed
from rules._model.values import Derived, Reason, Sum, Term, Verdict, modifier_terms, within


class Calculation(NamedTuple):
    """How one derived value, computed column or bound of a gauge is worked out."""

    label: Text
    formula: Formula
    kind: str = "number"  # or "flag", "dice" or "text"
    least: int | None = None
    most: int | None = None
    signed: bool = False
    for_foes: Formula | None = None


class Bonus(NamedTuple):
    target: str
    add: Formula | None
    when: Formula | None
    least: Formula | None
    most: Formula | None

    @property
    def uses(self) -> frozenset[str]:
        return frozenset().union(*(each.uses for each in self[1:] if isinstance(each, Formula)))


class Giver(NamedTuple):
    """An option, a grant, a state or a row, with the effects that it has while its condition holds."""

    label: Text
    where: Text
    when: Formula | None
    bonuses: Sequence[Bonus]


@dataclass
class Calculations:
    by_name: dict[str, Calculation] = field(default_factory=dict)
    by_column: dict[tuple[str, str], Calculation] = field(default_factory=dict)
    fixed_rows: dict[str, Sequence[str]] = field(default_factory=dict)  # by list
    givers: dict[str, list[tuple[Giver, Bonus]]] = field(default_factory=dict)  # by target
    # The catalogue's entries add these: the rows that have effects, and a row's own formula for a column.
    giving_rows: Callable[[Character], Sequence[tuple[Giver, Any]]] = lambda _character: ()
    own_formulas: Callable[[str, Any], Mapping[str, Formula]] = lambda _list_id, _row: {}

    def add(self, giver: Giver) -> None:
        for bonus in giver.bonuses:
            self.givers.setdefault(bonus.target, []).append((giver, bonus))


class Figures:
    def __init__(self, calculations: Calculations, character: Character) -> None:
        self._calculations, self._character = calculations, character
        self.situation = Situation(character, self)
        self._known: dict[object, tuple[Derived, Any] | None] = {}

    def value(self, name: str) -> Any:
        return self._of_sheet(name)[1]

    def derived(self, name: str) -> Derived:
        return self._of_sheet(name)[0]

    def cell(self, list_id: str, row: Any, column: str) -> Any:
        return self._of_row(list_id, row, column)[1]

    def derived_cell(self, list_id: str, row: Any, column: str) -> Derived:
        return self._of_row(list_id, row, column)[0]

    def _of_sheet(self, name: str) -> tuple[Derived, Any]:
        if found := self._known.get(name):
            return found
        calculation = self._calculations.by_name[name]
        if calculation.for_foes and self._character.__dict__["foe"]:
            calculation = calculation._replace(formula=calculation.for_foes)
        return self._work_out(name, name, calculation, self.situation)

    def _of_row(self, list_id: str, row: Any, column: str) -> tuple[Derived, Any]:
        """A row that is only offered is on no sheet, and may have no id, so its entry tells it apart."""
        key = (list_id, row.id, row.__dict__.get("entry"), column)
        if found := self._known.get(key):
            return found
        calculation = self._calculations.by_column[list_id, column]
        if formula := self._calculations.own_formulas(list_id, row).get(column):
            calculation = calculation._replace(formula=formula)
        is_fixed = row.id in self._calculations.fixed_rows.get(list_id, ())
        path = f"{list_id}.{row.id}.{column}" if is_fixed else ""
        return self._work_out(key, path, calculation, self.situation.at_row(row))

    def _work_out(
        self, key: object, path: str, calculation: Calculation, situation: Situation
    ) -> tuple[Derived, Any]:
        if key in self._known:
            raise Circular
        self._known[key] = None
        try:
            found = self._known[key] = self._by_kind(path, calculation, situation)
        finally:
            if self._known[key] is None:
                del self._known[key]
        return found

    def _by_kind(self, path: str, calculation: Calculation, situation: Situation) -> tuple[Derived, Any]:
        label, formula = calculation.label, calculation.formula
        if calculation.kind == "flag":
            met = bool(formula(situation))
            return Verdict(label, met, (Reason(formula.label, met),)), int(met)
        if calculation.kind == "text":
            text = formula.text(situation) if formula.text else ""
            return Verdict(label, in_the_users_language(text) or None, (Reason(formula.label),), text), text
        if calculation.kind == "dice":
            return self._dice(path, calculation, situation)
        terms, bounds = formula.explained(situation), []
        for giver, bonus, there in self._bonuses_to(path):
            with suppress(Circular):
                if bonus.add:
                    terms.append(Term(giver.label, bonus.add.whole(there), giver.where))
                least, most = (each.whole(there) if each else None for each in (bonus.least, bonus.most))
                bounds.append((least, most, giver.label))
        total = Sum(label, (*terms, *self._modifiers(path)), calculation.signed)
        for least, _most, source in bounds:
            total = within(total, least, None, source)
        for _least, most, source in bounds:
            total = within(total, None, most, source)
        total = within(total, calculation.least, calculation.most)
        return total, total.value

    def _dice(self, path: str, calculation: Calculation, situation: Situation) -> tuple[Derived, Expression]:
        parts = [
            (each.label_in(situation), each.as_dice(situation), sign)
            for sign, each in calculation.formula.signed_terms
        ]
        for giver, bonus, there in self._bonuses_to(path):
            with suppress(Circular):
                parts += [(giver.label, bonus.add.as_dice(there), 1)] if bonus.add else []
        parts += [
            (each.label, Expression(bonus=each.amount), 1) for each in self._modifiers(path) if each.applied
        ]
        dice = [(label, with_sign(sign, each)) for label, each, sign in parts if each != Expression()]
        reasons = tuple(
            Reason(joined([str(each) if each.parts else signed(each.bonus), label], " "))
            for label, each in dice
        )
        total = added(each for _label, each in dice)
        return Verdict(calculation.label, str(total), reasons or (Reason(_("No dice")),)), total

    def _modifiers(self, path: str) -> list[Term]:
        return modifier_terms(self._character, path) if path else []

    def _bonuses_to(self, path: str) -> Iterator[tuple[Giver, Bonus, Situation]]:
        """An effect that would depend on itself is left out. Only rows from elsewhere can bring one."""
        static = ((giver, bonus, self.situation) for giver, bonus in self._calculations.givers.get(path, ()))
        for giver, bonus, there in (*static, *self._of_rows.get(path, ())) if path else ():
            holds = False
            with suppress(Circular):
                holds = all(each(there) for each in (giver.when, bonus.when) if each)
            if holds:
                yield giver, bonus, there

    @cached_property
    def _of_rows(self) -> dict[str, list[tuple[Giver, Bonus, Situation]]]:
        found: dict[str, list[tuple[Giver, Bonus, Situation]]] = {}
        for giver, row in self._calculations.giving_rows(self._character):
            for bonus in giver.bonuses:
                found.setdefault(bonus.target, []).append((giver, bonus, self.situation.at_row(row)))
        return found
