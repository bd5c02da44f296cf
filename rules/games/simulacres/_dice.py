"""How a test is read: the luck die against the misfortune die."""

from collections.abc import Iterable

from rules._core.actions import Report
from rules._core.context import ActionContext
from rules._dice.dice import Check, Dice, Outcome
from rules._model.text import Text, joined, signed
from rules._model.values import Sum, Term, house_rule, ruling_line
from rules.games.simulacres._character import Adventurer
from rules.games.simulacres._enums import _

_POOL = (Dice(_("Luck die"), 1, tag=1), Dice(_("Misfortune die"), 1, tag=-1))


class CheckOutcome(Outcome):
    FAILURE = "failure", _("Failure"), "bad"
    SUCCESS = "success", _("Success"), "good"


def roll_check(
    character: Adventurer, label: Text, terms: Iterable[Term], modifier: int, context: ActionContext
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
        outcome=lambda margin: CheckOutcome.SUCCESS if margin >= least else CheckOutcome.FAILURE,
        outcomes=CheckOutcome,
        bonus=bonus,
        formula="1D6 − 1D6",
        notes=[ruling_line(_("Luck − misfortune + bonus must reach {least}", least=least)), zero_rule],
    )
    margin = context.test(check)
    lines: list[Text] = [_("{test}: margin {margin}.", test=label, margin=signed(margin))]
    if margin == 0:
        lines.append(joined([zero_rule, "."], ""))
    return margin, Report(lines, {"margin": margin}, check.outcome(margin))
