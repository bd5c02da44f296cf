"""How the dice of a test are read, for one character, a team or two rivals."""

from collections.abc import Iterable
from typing import NamedTuple

from rules._core.context import ActionContext
from rules._core.report_text import explanation
from rules._dice.dice import Dice, Outcome
from rules._dice.expressions import Expression
from rules._model.text import Catalogue, Text, joined, plain, signed
from rules._model.values import Sum
from rules.games.ami import _rulings as rulings

_ = Catalogue("ami")

TARGET = 10
SIXES_FOR_AN_EXPLOIT = 2


class RollOutcome(Outcome):
    FUMBLE = "fumble", _("Fumble"), "awful"
    FAILURE = "failure", _("Failure"), "bad"
    SUCCESS = "success", _("Success"), "good"
    EXPLOIT = "exploit", _("Exploit"), "great"

    @property
    def succeeds(self) -> bool:
        return self in (RollOutcome.SUCCESS, RollOutcome.EXPLOIT)


class Tally(NamedTuple):
    """What the rules read in one character's dice."""

    points: int = 0
    ones: int = 0
    sixes: int = 0

    def with_face(self, face: int) -> "Tally":
        return Tally(self.points + face, self.ones + (face == 1), self.sixes + (face == 6))


class DiceSum(NamedTuple):
    outcome: RollOutcome
    total: int


class Attempt(NamedTuple):
    """A test that is ready to roll."""

    label: Text
    dice: int  # those that are rolled
    ones_to_fumble: int  # this many 1s make a fumble
    bonus: Sum
    notes: tuple[Text, ...]
    rulings: tuple[Text, ...] = ()  # those that shaped the potential
    target: int = TARGET

    def score(self, tally: Tally) -> DiceSum:
        total = tally.points + self.bonus.value
        if tally.sixes >= SIXES_FOR_AN_EXPLOIT:
            return DiceSum(RollOutcome.EXPLOIT, total)
        if tally.ones >= self.ones_to_fumble:
            return DiceSum(RollOutcome.FUMBLE, total)
        return DiceSum(RollOutcome.SUCCESS if total >= self.target else RollOutcome.FAILURE, total)

    def result(self, tally: Tally) -> "Result":
        outcome, total = self.score(tally)
        if outcome is RollOutcome.EXPLOIT:
            decided = rulings.when(tally.ones >= self.ones_to_fumble, rulings.EXPLOIT_BEATS_FUMBLE)
        else:
            decided = rulings.when(self.dice / 2 < tally.ones < self.ones_to_fumble, rulings.ASSURED_DICE)
        return Result(self.label, outcome, total, rulings=tuple(decided))


class Result(NamedTuple):
    label: Text
    outcome: RollOutcome
    total: int
    extra: int = 0  # an exploit's D6
    rulings: tuple[Text, ...] = ()  # those that decided its outcome

    @property
    def margin(self) -> int:
        return self.margin_over(TARGET)

    def margin_over(self, score: int) -> int:
        return (
            max(0, self.total - score) + self.extra
            if self.outcome is RollOutcome.EXPLOIT
            else self.total - score
        )

    @property
    def score_lines(self) -> list[Text]:
        return [_("{test}: {total}.", test=self.label, total=plain(self.total)), *self.rulings]

    @property
    def margin_lines(self) -> list[Text]:
        if self.outcome is RollOutcome.FUMBLE:
            return [_("{test}: {total}, but too many 1s.", test=self.label, total=plain(self.total))]
        line = _(
            "{test}: {total}, margin {margin}.",
            test=self.label,
            total=plain(self.total),
            margin=signed(self.margin),
        )
        raised = self.outcome is RollOutcome.EXPLOIT and self.total < TARGET
        return [line, *self.rulings, *rulings.when(raised, rulings.EXPLOIT_MARGIN)]

    @property
    def facts(self) -> dict[str, object]:
        return {"total": self.total, "margin": self.margin}


def team_outcome(members: Iterable[RollOutcome]) -> RollOutcome:
    """One success is enough, but a fumble spoils it all, unless someone has an exploit."""
    rolled = set(members)
    for outcome in (RollOutcome.EXPLOIT, RollOutcome.FUMBLE, RollOutcome.SUCCESS):
        if outcome in rolled:
            return outcome
    return RollOutcome.FAILURE


_DUEL_RANK = {RollOutcome.FUMBLE: -1, RollOutcome.FAILURE: 0, RollOutcome.SUCCESS: 0, RollOutcome.EXPLOIT: 1}


def beats(one: DiceSum, other: DiceSum) -> bool:
    """An exploit beats any other roll and a fumble loses to any other; otherwise the higher total wins."""
    return (_DUEL_RANK[one.outcome], one.total) > (_DUEL_RANK[other.outcome], other.total)


def duel_rulings(first: Result, second: Result) -> list[Text]:
    if _DUEL_RANK[first.outcome] == _DUEL_RANK[second.outcome]:
        return rulings.when(_DUEL_RANK[first.outcome], rulings.EQUAL_OUTCOMES)
    higher, other = sorted((first, second), key=lambda each: _DUEL_RANK[each.outcome], reverse=True)
    return rulings.when(higher.total <= other.total, rulings.OUTCOME_BEFORE_TOTALS)


def with_exploit_die(result: Result, context: ActionContext) -> Result:
    if result.outcome is not RollOutcome.EXPLOIT:
        return result
    return result._replace(extra=sum(context.roll(Dice(_("Exploit: added to the margin"), 1))))


def roll_total(label: Text, formula: Expression, context: ActionContext) -> tuple[int, Tally]:
    """A roll's total, and the tally of the dice that add to it."""
    before = len(context.rolled)
    total = context.total(label, formula)
    faces = [face for each in context.rolled[before:] if each.dice.tag > 0 for face in each.faces]
    return total, Tally(sum(faces), faces.count(1), faces.count(6))


def roll_without_target(attempt: Attempt, context: ActionContext) -> Result:
    """A test with no score to reach: its odds are those of its totals."""
    terms = tuple(term for term in attempt.bonus.terms if term.amount)
    label = joined([attempt.label, *explanation(attempt.bonus._replace(terms=terms))], " · ")
    formula = Expression(((attempt.dice, 6),) if attempt.dice else (), attempt.bonus.value)
    return attempt.result(roll_total(label, formula, context)[1])
