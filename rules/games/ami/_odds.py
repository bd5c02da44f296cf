"""Exact odds, counted character by character: folding everyone's dice together would take too long."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache

from rules._dice.dice import Outcome
from rules.games.ami._dice import SIXES_FOR_AN_EXPLOIT, Attempt, DiceSum, RollOutcome, Tally, team_outcome


@cache
def _tallies(dice: int, ones_to_fumble: int) -> Counter[Tally]:
    """The ways to roll each tally, counting the 1s and 6s no further than matters."""
    if not dice:
        return Counter([Tally()])
    ways = Counter[Tally]()
    for tally, count in _tallies(dice - 1, ones_to_fumble).items():
        for face in range(1, 7):
            points, ones, sixes = tally.with_face(face)
            if sixes >= SIXES_FOR_AN_EXPLOIT:
                ones, sixes = 0, SIXES_FOR_AN_EXPLOIT
            ways[Tally(points, min(ones, ones_to_fumble), sixes)] += count
    return ways


def _scores(attempt: Attempt) -> Counter[DiceSum]:
    ways = Counter[DiceSum]()
    for tally, count in _tallies(attempt.dice, attempt.ones_to_fumble).items():
        ways[attempt.score(tally)] += count
    return ways


def team_ways(attempts: Sequence[Attempt]) -> Counter[Outcome]:
    team = Counter([team_outcome([])])
    for attempt in attempts:
        before, team, own = team, Counter(), Counter[RollOutcome]()
        for score, count in _scores(attempt).items():
            own[score.outcome] += count
        for so_far, ways in before.items():
            for outcome, count in own.items():
                team[team_outcome([so_far, outcome])] += ways * count
    return Counter[Outcome](dict(team.items()))


def duel_ways(
    first: Attempt, second: Attempt, rule: Callable[[DiceSum, DiceSum], Outcome]
) -> Counter[Outcome]:
    ways, answers = Counter[Outcome](), _scores(second)
    for one, count in _scores(first).items():
        for other, against in answers.items():
            ways[rule(one, other)] += count * against
    return ways
