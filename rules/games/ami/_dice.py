"""How the dice of a test are read, for one character, a team or two rivals."""

from collections.abc import Iterable
from typing import NamedTuple

from rules._core.dice import Dice, Outcome
from rules._core.expressions import Expression
from rules._core.table import Table
from rules._core.text import Catalogue, Text, joined, plain, signed
from rules._core.values import Sum
from rules._core.wording import explanation
from rules.games.ami import _rulings as rulings

_ = Catalogue("ami")

TARGET = 10
SIXES_FOR_AN_EXPLOIT = 2


class Luck(Outcome):
    FUMBLE = "fumble", _("Fumble"), "awful"
    FAILURE = "failure", _("Failure"), "bad"
    SUCCESS = "success", _("Success"), "good"
    EXPLOIT = "exploit", _("Exploit"), "great"

    @property
    def succeeds(self) -> bool:
        return self in (Luck.SUCCESS, Luck.EXPLOIT)


class Tally(NamedTuple):
    """What the rules read in one character's dice."""

    points: int = 0
    ones: int = 0
    sixes: int = 0

    def with_face(self, face: int) -> "Tally":
        return Tally(self.points + face, self.ones + (face == 1), self.sixes + (face == 6))


class Score(NamedTuple):
    luck: Luck
    total: int


class Attempt(NamedTuple):
    """A test that is ready to roll."""

    label: Text
    dice: int  # those that are rolled
    fumbling: int  # this many 1s make a fumble
    bonus: Sum
    notes: tuple[Text, ...]
    rulings: tuple[Text, ...] = ()  # those that shaped the potential
    target: int = TARGET

    def score(self, tally: Tally) -> Score:
        total = tally.points + self.bonus.value
        if tally.sixes >= SIXES_FOR_AN_EXPLOIT:
            return Score(Luck.EXPLOIT, total)
        if tally.ones >= self.fumbling:
            return Score(Luck.FUMBLE, total)
        return Score(Luck.SUCCESS if total >= self.target else Luck.FAILURE, total)

    def result(self, tally: Tally) -> "Result":
        luck, total = self.score(tally)
        if luck is Luck.EXPLOIT:
            decided = rulings.when(tally.ones >= self.fumbling, rulings.EXPLOIT_BEATS_FUMBLE)
        else:
            decided = rulings.when(self.dice / 2 < tally.ones < self.fumbling, rulings.ASSURED_DICE)
        return Result(self.label, luck, total, rulings=tuple(decided))


class Result(NamedTuple):
    label: Text
    luck: Luck
    total: int
    extra: int = 0  # an exploit's D6
    rulings: tuple[Text, ...] = ()  # those that decided its luck

    @property
    def margin(self) -> int:
        return self.margin_over(TARGET)

    def margin_over(self, score: int) -> int:
        return max(0, self.total - score) + self.extra if self.luck is Luck.EXPLOIT else self.total - score

    @property
    def score_lines(self) -> list[Text]:
        return [_("{test}: {total}.", test=self.label, total=plain(self.total)), *self.rulings]

    @property
    def margin_lines(self) -> list[Text]:
        if self.luck is Luck.FUMBLE:
            return [_("{test}: {total}, but too many 1s.", test=self.label, total=plain(self.total))]
        line = _(
            "{test}: {total}, margin {margin}.",
            test=self.label,
            total=plain(self.total),
            margin=signed(self.margin),
        )
        raised = self.luck is Luck.EXPLOIT and self.total < TARGET
        return [line, *self.rulings, *rulings.when(raised, rulings.EXPLOIT_MARGIN)]

    @property
    def facts(self) -> dict[str, object]:
        return {"total": self.total, "margin": self.margin}


def team_outcome(members: Iterable[Luck]) -> Luck:
    """One success is enough, but a fumble spoils it all, unless someone has an exploit."""
    rolled = set(members)
    for luck in (Luck.EXPLOIT, Luck.FUMBLE, Luck.SUCCESS):
        if luck in rolled:
            return luck
    return Luck.FAILURE


_EDGE = {Luck.FUMBLE: -1, Luck.FAILURE: 0, Luck.SUCCESS: 0, Luck.EXPLOIT: 1}


def beats(one: Score, other: Score) -> bool:
    """An exploit beats any other roll and a fumble loses to any other; otherwise the higher total wins."""
    return (_EDGE[one.luck], one.total) > (_EDGE[other.luck], other.total)


def duel_rulings(first: Result, second: Result) -> list[Text]:
    if _EDGE[first.luck] == _EDGE[second.luck]:
        return rulings.when(_EDGE[first.luck], rulings.EQUAL_LUCK)
    luckier, other = sorted((first, second), key=lambda each: _EDGE[each.luck], reverse=True)
    return rulings.when(luckier.total <= other.total, rulings.LUCK_BEFORE_TOTALS)


def with_exploit_die(result: Result, table: Table) -> Result:
    if result.luck is not Luck.EXPLOIT:
        return result
    return result._replace(extra=sum(table.roll(Dice(_("Exploit: added to the margin"), 1))))


def roll_total(label: Text, formula: Expression, table: Table) -> tuple[int, Tally]:
    """A roll's total, and the tally of the dice that add to it."""
    before = len(table.rolled)
    total = table.total(label, formula)
    faces = [face for each in table.rolled[before:] if each.dice.tag > 0 for face in each.faces]
    return total, Tally(sum(faces), faces.count(1), faces.count(6))


def measure(attempt: Attempt, table: Table) -> Result:
    """A test with no score to reach: its odds are those of its totals."""
    terms = tuple(term for term in attempt.bonus.terms if term.amount)
    label = joined([attempt.label, *explanation(attempt.bonus._replace(terms=terms))], " · ")
    formula = Expression(((attempt.dice, 6),) if attempt.dice else (), attempt.bonus.value)
    return attempt.result(roll_total(label, formula, table)[1])
