"""An action's roll and its outcomes: their odds before the dice, and their words after."""

from fractions import Fraction
from math import floor
from typing import Any, NamedTuple, cast, get_args

from rules._dice.dice import Check, Outcome, Tone, add_face
from rules._dice.expressions import Expression
from rules._dice.notation import with_sign
from rules._game_files import keys
from rules._game_files.arithmetic import arithmetic
from rules._game_files.changes import Changes, Scope
from rules._game_files.evaluation import Formula, FormulaDice, Situation
from rules._game_files.formulas import added, read_formula
from rules._game_files.pools import RollCases
from rules._game_files.source import TomlTable
from rules._model.text import Text, _, joined, signed
from rules._model.values import Sum

_TONES = get_args(Tone)


class Ending(NamedTuple):
    outcome: Outcome
    when: Formula
    changes: Changes


def read_outcomes(table: TomlTable, scope: Scope) -> list[Ending]:
    """The first whose condition holds is the outcome, so the last needs none."""
    tables = dict(table.table("outcomes").entries("label"))
    for at, each in enumerate(tables.values(), 1):
        if ("when" in each.only(keys.OUTCOME)) == (at == len(tables)):
            each.note(_("each outcome needs a “when”, except the last, which takes what is left"))
    members = [
        (f"M{at}", (key, each.text("label"), each.option("tone", _TONES, "mixed")))
        for at, (key, each) in enumerate(tables.items())
    ]
    outcomes = cast(Any, Outcome)("Outcomes", members) if members else ()
    return [
        Ending(outcome, read_formula(scope.names, each, "when", True), Changes(each, scope))
        for outcome, each in zip(outcomes, tables.values(), strict=True)
    ]


class Roll:
    def __init__(
        self, formula: Formula | None, total: Formula | None, endings: list[Ending], *, is_eager: bool
    ) -> None:
        self.is_eager = is_eager
        self.formula, self._total, self.endings = formula, total, endings
        self.formulas = [*filter(None, [formula]), *(each.when for each in endings)]
        self.statistics = list(dict.fromkeys(one for each in self.formulas for one in each.dice))

    def ending(self, situation: Situation) -> Ending | None:
        """Its dice are rolled first, whether or not an outcome reads them."""
        if self._total:
            self._total(situation)
        return next((each for each in self.endings if each.when(situation)), None)

    def odds(self, situation: Situation, label: Text, notes: list[Text]) -> Check[int] | Expression | None:
        """Return what a dry run shows, or None if no die is rolled yet."""
        if not self.statistics:
            return None
        if not self.endings:
            return self._totals(situation)
        chances = RollCases(self.statistics, situation).chances(
            lambda case: cast(Ending, self.ending(case)).outcome
        )
        if not (dice := self._dice_shown(situation, chances.certain)).parts:
            return None
        outcomes = sorted(
            (each.outcome for each in reversed(self.endings)), key=lambda each: _TONES.index(each.tone)
        )
        terms = self.formula.explained(situation, with_dice=False) if self.formula else []
        kept = tuple(each for at, each in enumerate(terms) if each.amount or not at)
        written = "".join(f" {'−' if each.sign < 0 else '+'} {each}" for each in dice.parts)
        return Check(
            label,
            [each.dice(label) for each in dice.pools],
            0,
            add_face,
            lambda _total: outcomes[0],
            outcomes,
            Sum(label, kept, signed=True) if terms else None,
            notes,
            joined([written.removeprefix(" +").strip(), signed(dice.bonus) if dice.bonus else ""], " "),
            lambda: {each: chances.odds.get(each, Fraction()) for each in outcomes},
        )

    def told(self, situation: Situation) -> Text:
        assert self.formula and self._total
        return joined([arithmetic(self.formula, self._total.whole(situation), situation), "."], "")

    def _totals(self, situation: Situation) -> Expression | None:
        assert self.formula and self._total
        terms = self.formula.signed_terms
        rolled = [each for _sign, each in terms if each.dice]
        if all(each.only_dice for each in rolled) and len(rolled) == len(
            {each.pool for each in self.statistics}
        ) == sum(len(each.dice) for each in rolled):
            whole = added(
                with_sign(
                    sign,
                    each.dice[0].pool.expression(situation)
                    if each.dice
                    else Expression(bonus=floor(each(situation))),
                )
                for sign, each in terms
            )
            return whole if whole.parts else None
        chances = RollCases(self.statistics, situation).chances(self._total.whole)
        dice = self._dice_shown(situation, chances.certain)
        return dice._replace(bonus=0, worked_out=tuple(sorted(chances.odds.items()))) if dice.parts else None

    def _dice_shown(self, situation: Situation, certain: dict[FormulaDice, Expression]) -> Expression:
        """Format 1 rolls at once all the dice that its outcomes might read."""
        terms = self.formula.terms if self.formula else ()
        signs = {each.dice[-1].pool: sign for sign, each in terms if each.dice}
        if self.is_eager:
            certain = {each.pool: each.pool.expression(situation) for each in self.statistics}
        return added(with_sign(signs.get(pool, 1), each) for pool, each in certain.items())
