"""Rolls a test for one character, a team or two rivals. The rule decides the roll; `_odds` only counts."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TypeAlias, TypeVar

from rules._core.context import ActionContext
from rules._dice.dice import Check, Dice, Outcome
from rules._model.text import Catalogue, Text
from rules.games.ami._dice import Attempt, DiceSum, Result, RollOutcome, Tally, team_outcome, with_exploit_die
from rules.games.ami._odds import duel_ways, team_ways

_ = Catalogue("ami")

Tallies: TypeAlias = tuple[Tally, ...]  # one for each character
AnOutcome = TypeVar("AnOutcome", bound=Outcome)


@dataclass(frozen=True)
class _CountedCheck(Check[Tallies]):
    """A check with a quicker way to the odds of its fold."""

    ways: Callable[[], Counter[Outcome]] = field(kw_only=True)

    def odds(self) -> dict[Outcome, Fraction]:
        ways = self.ways()
        return {outcome: Fraction(ways[outcome], ways.total()) for outcome in self.outcomes}


def _add_face(tallies: Tallies, dice: Dice, face: int) -> Tallies:
    return tuple(tally.with_face(face) if who == dice.tag else tally for who, tally in enumerate(tallies))


def _roll(
    label: Text,
    attempts: Sequence[Attempt],
    context: ActionContext,
    *,
    rule: Callable[[list[DiceSum]], AnOutcome],
    outcomes: Iterable[AnOutcome],
    ways: Callable[[], Counter[Outcome]],
    opposed: bool,
) -> tuple[AnOutcome, list[Result]]:
    def outcome(tallies: Tallies) -> AnOutcome:
        return rule(list(map(Attempt.score, attempts, tallies)))

    first, *others = attempts
    pool = [Dice(attempt.label, attempt.dice, 6, who) for who, attempt in enumerate(attempts)]
    notes = [
        *([] if opposed else [_("Succeeds on {target} or more.", target=first.target)]),
        *first.notes,
        *(_("{test}: {dice}D6, {bonus}", test=a.label, dice=a.dice, bonus=a.bonus.shown) for a in others),
        *dict.fromkeys(ruling for attempt in attempts for ruling in attempt.rulings),
    ]
    start, formula = (Tally(),) * len(attempts), str(pool[0]) if opposed else ""
    check = _CountedCheck(
        label, pool, start, _add_face, outcome, outcomes, first.bonus, notes, formula, ways=ways
    )
    tallies = context.test(check)
    return outcome(tallies), list(map(Attempt.result, attempts, tallies))


def roll_team(
    label: Text, attempts: Sequence[Attempt], context: ActionContext
) -> tuple[RollOutcome, list[Result]]:
    return _roll(
        label,
        attempts,
        context,
        rule=lambda scores: team_outcome(score.outcome for score in scores),
        outcomes=RollOutcome,
        ways=lambda: team_ways(attempts),
        opposed=False,
    )


def roll_duel(
    label: Text,
    first: Attempt,
    second: Attempt,
    rule: Callable[[DiceSum, DiceSum], AnOutcome],
    outcomes: Iterable[AnOutcome],
    context: ActionContext,
) -> tuple[AnOutcome, list[Result]]:
    return _roll(
        label,
        [first, second],
        context,
        rule=lambda scores: rule(*scores),
        outcomes=outcomes,
        ways=lambda: duel_ways(first, second, rule),
        opposed=True,
    )


def roll_score(attempt: Attempt, context: ActionContext) -> Result:
    """A test whose margin is of no use, so an exploit asks for no further die."""
    _outcome, (result,) = roll_team(attempt.label, [attempt], context)
    return result


def roll_with_margin(attempt: Attempt, context: ActionContext) -> Result:
    return with_exploit_die(roll_score(attempt, context), context)
