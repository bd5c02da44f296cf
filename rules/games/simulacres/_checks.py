"""Tests: the luck die against the misfortune die."""

from collections.abc import Iterable

from rules._core.actions import Offer, Report
from rules._core.dice import Check, Dice, Outcome
from rules._core.errors import Refused
from rules._core.fields import Params, choice, flag, number
from rules._core.table import Table
from rules._core.text import Text, joined, signed
from rules._core.values import Sum, Term, house_rule
from rules.games.simulacres._character import Adventurer
from rules.games.simulacres._derived import paired, survival, wake
from rules.games.simulacres._enums import Component, Means, Track, _
from rules.games.simulacres._markers import need_able_to_act, need_life, recovery, restore, ruling
from rules.games.simulacres._places import is_down

SURVIVAL_TEST = Offer(_("Survival test"), "survival_test")
WAKE_TEST = Offer(_("Wake test"), "wake_test")
_POOL = (Dice(_("Luck die"), 1, tag=1), Dice(_("Misfortune die"), 1, tag=-1))


class Result(Outcome):
    FAILURE = "failure", _("Failure"), "bad"
    SUCCESS = "success", _("Success"), "good"


class Attempt(Params):
    component: Component = choice(_("Component"))
    means: Means = choice(_("Means used"))
    modifier: int = number(_("Modifier"), signed=True, hint=_("Kingdom, Talent and difficulty go here."))
    passive: bool = flag(
        _("Passive test"), hint=_("One that is undergone, so even someone in a coma or unconscious takes it.")
    )


class Ordeal(Params):
    modifier: int = number(_("Modifier"), signed=True, advanced=True)


def _roll(
    character: Adventurer, label: Text, terms: Iterable[Term], modifier: int, table: Table
) -> tuple[int, Report]:
    """The margin, and a report that gives it."""
    bonus = Sum(label, (*terms, *([Term(_("Modifier"), modifier)] if modifier else [])), signed=True)
    zero_succeeds = character.options.zero_succeeds
    least = 0 if zero_succeeds else 1
    zero_rule = house_rule(_("A margin of 0 succeeds"), _("yes") if zero_succeeds else _("no"))
    check = Check(
        label,
        _POOL,
        start=bonus.value,
        step=lambda margin, dice, face: margin + dice.tag * face,
        outcome=lambda margin: Result.SUCCESS if margin >= least else Result.FAILURE,
        outcomes=Result,
        bonus=bonus,
        formula="1D6 − 1D6",
        notes=[ruling(_("Luck − misfortune + bonus must reach {least}", least=least)), zero_rule],
    )
    margin = table.test(check)
    lines: list[Text] = [_("{test}: margin {margin}.", test=label, margin=signed(margin))]
    if margin == 0:
        lines.append(joined([zero_rule, "."], ""))
    return margin, Report(lines, {"margin": margin}, check.outcome(margin))


def attempt(character: Adventurer, params: Attempt, table: Table) -> tuple[Adventurer, Report]:
    if params.passive:
        need_life(character, table)
    else:
        need_able_to_act(character, table)
    bonus = paired(character, params.component, params.means)
    return character, _roll(character, bonus.label, bonus.terms, params.modifier, table)[1]


def may_wake(character: Adventurer) -> bool:
    return is_down(character, Track.PS) and character.turn.may_wake


def survival_test(character: Adventurer, params: Ordeal, table: Table) -> tuple[Adventurer, Report]:
    if character.dead or not is_down(character, Track.PV):
        raise Refused(_("Only someone in a coma takes a survival test."))
    bonus = survival(character)
    report = _roll(character, bonus.label, bonus.terms, params.modifier, table)[1]
    if report.outcome is Result.FAILURE:
        lines = [*report.lines, _("Death. The items stay on the board.")]
        return character.but(dead=True), report._replace(lines=lines)
    offers = [WAKE_TEST] if may_wake(character) else []
    return character, report._replace(lines=[*report.lines, _("The coma goes on.")], offers=offers)


def wake_test(character: Adventurer, params: Ordeal, table: Table) -> tuple[Adventurer, Report]:
    if character.dead or not is_down(character, Track.PS):
        raise Refused(_("Only someone unconscious takes a wake test."))
    if not may_wake(character):
        table.forbid(_("A full turn must pass before the first wake test."))
    bonus = wake(character)
    margin, report = _roll(character, bonus.label, bonus.terms, params.modifier, table)
    if report.outcome is Result.FAILURE:
        return character, report._replace(lines=[*report.lines, _("No waking this turn.")])
    awake = restore(character, Track.PS, max(1, margin), cures=True)
    least = [ruling(_("Waking lifts at least one marker"))] if margin < 1 else []
    return awake, report._replace(lines=[*report.lines, *least, *recovery(character, awake)])
