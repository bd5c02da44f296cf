"""Tests of a stat."""

from rules._core.actions import Report
from rules._core.context import ActionContext
from rules._model.fields import Params, choice, number
from rules._model.values import Sum, derived_sum
from rules.games.terry._character import Terry
from rules.games.terry._conditions import remove_conditions, require, require_condition
from rules.games.terry._dice import Result, modified, roll_under, stat_term, with_lines
from rules.games.terry._enums import Capability, Condition, Stat, _


class ModifierParams(Params):
    modifier: int = number(_("Modifier"), signed=True, hint=_("Added to the target."), advanced=True)


class StatTest(Params):
    stat: Stat = choice(_("Stat"), Stat.PHYSIQUE)
    modifier: int = number(_("Modifier"), signed=True, hint=_("Added to the target."))


def stat_target(character: Terry, stat: Stat) -> Sum:
    label = _("{stat} test", stat=stat)
    return derived_sum(character, f"tests.{stat}", label, [stat_term(character, stat)], unit="%")


def stat_test(character: Terry, params: StatTest, context: ActionContext) -> tuple[Terry, Report]:
    require(character, Capability.ACT, _("Stat test"), context)
    target = modified(stat_target(character, params.stat), params.modifier)
    return character, roll_under(params.stat.label, target, context)


PUT_OUT = _("Put out the flames")


def put_out(character: Terry, params: ModifierParams, context: ActionContext) -> tuple[Terry, Report]:
    require_condition(character, Condition.BRULURE)
    require(character, Capability.MOVE, PUT_OUT, context, ours=True)  # it is done by rolling on the ground
    report = roll_under(PUT_OUT, modified(stat_target(character, Stat.PHYSIQUE), params.modifier), context)
    if report.outcome is Result.FAILURE:
        return character, with_lines(report, [_("The Burn goes on.")])
    character, lines = remove_conditions(character, Condition.BRULURE)
    return character, with_lines(report, lines)
