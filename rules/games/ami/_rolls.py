"""How the dice of a test are read, for one character, a team or two rivals."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple, TypeAlias, TypeVar

from rules._core.dice import Check, Dice, Outcome, S
from rules._core.expressions import Expression
from rules._core.table import Table
from rules._core.text import Catalogue, Text, joined, plain, signed
from rules._core.values import Sum
from rules._core.wording import explanation
from rules.games.ami import _rulings as rulings

_ = Catalogue("ami")

TARGET = 10
Ending = TypeVar("Ending", bound=Outcome)


class Luck(Outcome):
    FUMBLE = "fumble", _("Fumble"), "awful"
    FAILURE = "failure", _("Failure"), "bad"
    SUCCESS = "success", _("Success"), "good"
    EXPLOIT = "exploit", _("Exploit"), "great"

    @property
    def succeeds(self) -> bool:
        return self in (Luck.SUCCESS, Luck.EXPLOIT)


# In a team, one success is enough, a fumble spoils it, and an exploit saves it.
_TEAM_ORDER = (Luck.FAILURE, Luck.SUCCESS, Luck.FUMBLE, Luck.EXPLOIT)
# Between rivals, totals only decide when neither has the better of these.
_EDGE = {Luck.FUMBLE: -1, Luck.FAILURE: 0, Luck.SUCCESS: 0, Luck.EXPLOIT: 1}


class Attempt(NamedTuple):
    """A test that is ready to roll."""

    label: Text
    dice: int  # those that are rolled
    fumbling: int  # this many 1s make a fumble
    bonus: Sum
    notes: tuple[Text, ...]
    rulings: tuple[Text, ...] = ()  # those that shaped the potential
    target: int = TARGET

    def luck(self, total: int, ones: int, sixes: int) -> Luck:
        if sixes >= 2:
            return Luck.EXPLOIT
        if ones >= self.fumbling:
            return Luck.FUMBLE
        return Luck.SUCCESS if total >= self.target else Luck.FAILURE

    def result(self, faces: Sequence[int]) -> "Result":
        total, ones = sum(faces) + self.bonus.value, faces.count(1)
        luck = self.luck(total, ones, faces.count(6))
        if luck is Luck.EXPLOIT:
            decided = rulings.when(ones >= self.fumbling, rulings.EXPLOIT_BEATS_FUMBLE)
        else:
            decided = rulings.when(self.dice / 2 < ones < self.fumbling, rulings.ASSURED_DICE)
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


def _mark(ones: int, sixes: int, face: int, fumbling: int) -> tuple[int, int]:
    """Counts the 1s and 6s no further than matters, which keeps the odds quick."""
    if face == 6 and sixes:
        return 0, 2
    if face == 1 and sixes < 2 and ones < fumbling:
        return ones + 1, sixes
    return ones, sixes + (face == 6)


def _pool(attempts: Sequence[Attempt]) -> list[Dice]:
    return [Dice(attempt.label, attempt.dice, 6, index) for index, attempt in enumerate(attempts)]


def _notes(attempts: Sequence[Attempt]) -> list[Text]:
    first, *others = attempts
    return [
        *first.notes,
        *(_("{test}: {dice}D6, {bonus}", test=a.label, dice=a.dice, bonus=a.bonus.shown) for a in others),
        *dict.fromkeys(ruling for attempt in attempts for ruling in attempt.rulings),
    ]


# The team's luck so far, who is rolling, and their total, 1s and 6s.
_Team: TypeAlias = tuple[Luck, int, int, int, int]


def team_check(label: Text, attempts: Sequence[Attempt]) -> Check[_Team]:
    """A lone test is that of a team of one."""

    def luck(state: _Team) -> Luck:
        so_far, who, total, ones, sixes = state
        return max(so_far, attempts[who].luck(total, ones, sixes), key=_TEAM_ORDER.index)

    def step(state: _Team, dice: Dice, face: int) -> _Team:
        if state[1] != dice.tag:
            state = luck(state), dice.tag, attempts[dice.tag].bonus.value, 0, 0
        so_far, who, total, ones, sixes = state
        rolling = attempts[who]
        ones, sixes = _mark(ones, sixes, face, rolling.fumbling)
        return so_far, who, rolling.target if sixes == 2 else min(rolling.target, total + face), ones, sixes

    start = Luck.FAILURE, 0, attempts[0].bonus.value, 0, 0
    notes = [_("Succeeds on {target} or more.", target=attempts[0].target), *_notes(attempts)]
    return Check(label, _pool(attempts), start, step, luck, Luck, attempts[0].bonus, notes)


# The first side's luck once it has rolled, its lead, and the rolling side's 1s, 6s and dice to come.
_Duel: TypeAlias = tuple[Luck | None, int, int, int, int]


def advantage(first: Luck, second: Luck, lead: int) -> int:
    """Positive when the first side has the better roll, 0 on a tie."""
    return _EDGE[first] - _EDGE[second] or lead


@cache
def _marks(dice: int, fumbling: int) -> list[list[list[list[tuple[int, int]]]]]:
    """The 1s and 6s after a die, by dice to come, 1s, 6s and face. Those that can no longer count are 0."""

    def after(left: int, ones: int, sixes: int, face: int) -> tuple[int, int]:
        ones, sixes = _mark(ones, sixes, face, fumbling)
        return ones if ones + left - 1 >= fumbling else 0, sixes if sixes + left - 1 >= 2 else 0

    return [
        [
            [[after(left, ones, sixes, face) for face in range(7)] for sixes in range(3)]
            for ones in range(fumbling + 1)
        ]
        for left in range(dice + 1)
    ]


def duel_check(
    label: Text, first: Attempt, second: Attempt, ending: Callable[[Luck, int], Ending], endings: type[Ending]
) -> Check[_Duel]:
    """`ending` takes the first side's luck and its `advantage`. Both sides must have dice to roll."""
    against = second.bonus.value
    # States that must end alike are merged as early as possible, to keep the odds quick.
    endings_of = {luck: (_EDGE[luck], *(ending(luck, lead) for lead in (-1, 0, 1))) for luck in Luck}
    alike = {luck: next(each for each in Luck if endings_of[each] == endings_of[luck]) for luck in Luck}
    decided = {luck for luck in Luck if len(set(endings_of[luck][1:])) == 1}
    marks = _marks(first.dice, first.fumbling), _marks(second.dice, second.fumbling)
    exploit, fumble = Luck.EXPLOIT, Luck.FUMBLE

    def step(state: _Duel, dice: Dice, face: int) -> _Duel:
        luck, lead, ones, sixes, left = state
        ones, sixes = marks[dice.tag][left][ones][sixes][face]
        left -= 1
        if luck is None:
            if left:
                return None, lead + face, ones, sixes, left
            luck = alike[first.luck(lead + face, ones, sixes)]
            return luck, -1 if luck in decided else lead + face - against, 0, 0, second.dice
        # Totals only count if the second side ends with the same edge, which takes so many 6s or 1s.
        lead -= face
        if luck is exploit:
            needed = 2 - sixes
            if needed > left or lead < left + 5 * needed:
                return luck, -1, 0, sixes, left
            return luck, lead if lead <= 6 * left else 6 * left + 1, 0, sixes, left
        if lead < left or sixes == 2:
            return luck, -1, ones, sixes, left
        most = 6 * left
        if luck is fumble:
            needed = second.fumbling - ones
            if needed > left:
                return luck, -1, 0, 0, left
            most -= 5 * needed
        elif left:
            most -= left - 1 + sixes  # a second 6 would be an exploit
        return luck, lead if lead <= most else most + 1, ones, sixes, left

    def outcome(state: _Duel) -> Ending:
        luck, lead, ones, sixes, _left = state
        assert luck is not None
        return ending(luck, advantage(luck, second.luck(TARGET, ones, sixes), lead))

    start: _Duel = None, first.bonus.value, 0, 0, first.dice
    both = first, second
    pool = _pool(both)
    return Check(label, pool, start, step, outcome, endings, first.bonus, _notes(both), str(pool[0]))


def roll(table: Table, check: Check[S], attempts: Sequence[Attempt]) -> tuple[Outcome, list[Result]]:
    """The fold forgets the totals, so each is read back from the dice on the table."""
    before = len(table.rolled)
    outcome = check.outcome(table.test(check))
    shown = {rolled.dice.tag: rolled.faces for rolled in table.rolled[before:]}
    return outcome, [attempt.result(shown.get(index, ())) for index, attempt in enumerate(attempts)]


def duel_rulings(first: Result, second: Result) -> list[Text]:
    if _EDGE[first.luck] == _EDGE[second.luck]:
        return rulings.when(_EDGE[first.luck], rulings.EQUAL_LUCK)
    luckier, other = sorted((first, second), key=lambda each: _EDGE[each.luck], reverse=True)
    return rulings.when(luckier.total <= other.total, rulings.LUCK_BEFORE_TOTALS)


def roll_total(label: Text, formula: Expression, table: Table) -> tuple[int, tuple[int, ...]]:
    """A roll's total, and the faces of the dice that add to it."""
    before = len(table.rolled)
    total = table.total(label, formula)
    return total, tuple(face for each in table.rolled[before:] if each.dice.tag > 0 for face in each.faces)


def measure(attempt: Attempt, table: Table) -> Result:
    """A test with no score to reach: its odds are those of its totals."""
    terms = tuple(term for term in attempt.bonus.terms if term.amount)
    label = joined([attempt.label, *explanation(attempt.bonus._replace(terms=terms))], " · ")
    formula = Expression(((attempt.dice, 6),) if attempt.dice else (), attempt.bonus.value)
    return attempt.result(roll_total(label, formula, table)[1])


def with_exploit_die(result: Result, table: Table) -> Result:
    if result.luck is not Luck.EXPLOIT:
        return result
    return result._replace(extra=sum(table.roll(Dice(_("Exploit: added to the margin"), 1))))


def score(attempt: Attempt, table: Table) -> Result:
    """A test whose margin is of no use, so an exploit asks for no further die."""
    return roll(table, team_check(attempt.label, [attempt]), [attempt])[1][0]


def resolve(attempt: Attempt, table: Table) -> Result:
    return with_exploit_die(score(attempt, table), table)
