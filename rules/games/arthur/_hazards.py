"""Fire, cold, thirst and the like: oppositions against one die of the hazard's level."""

from rules._core.actions import Report
from rules._core.context import ActionContext
from rules._model.errors import Refused
from rules._model.fields import Params, choice
from rules._model.text import Text
from rules._model.values import ruling_line
from rules.games.arthur._character import Hero, rating
from rules.games.arthur._dice import above_level_ruling, deciding_rulings, die, roll
from rules.games.arthur._enums import HAZARD_LEVELS, Gift, Hazard, _
from rules.games.arthur._opposition import opposition_check
from rules.games.arthur._pool import (
    PoolChoice,
    PreparedPool,
    WithDice,
    WithSpeciality,
    WithVirtue,
    apply_losses,
    prepare_pool,
)

ONE_DIE = ruling_line(_("A hazard rolls one die of its level"))


class WithHazard(Params):
    hazard: Hazard | None = choice(_("Hazard"), None)
    level: int | None = rating(
        _("Level"), default=None, hint=_("For a hazard that is not listed, or to change its level.")
    )
    gift: Gift = choice(_("Gift"), Gift.PROUESSE, hint=_("Usually Prowess; sometimes Nature or Wit."))


class Resist(WithDice, WithVirtue, WithSpeciality, WithHazard):
    pass


def hazard_level(params: WithHazard) -> int:
    if params.level:
        return params.level
    if params.hazard:
        return HAZARD_LEVELS[params.hazard]
    raise Refused(_("Choose a hazard, or give its level."))


def roll_hazard(
    prepared: PreparedPool, params: WithHazard, notes: list[Text], context: ActionContext
) -> tuple[Hero, Report]:
    # A listed hazard's label gives its level, so it would mislead once that is changed.
    name = params.hazard.label if params.hazard and not params.level else _("Hazard")
    what = _("{gift} facing: {hazard}", gift=prepared.gift, hazard=name)
    rule = _("Each Success that the hazard has in excess takes one level off {gift}.", gift=prepared.gift)
    theirs = [die(prepared.hero, _("Hazard"), hazard_level(params))]
    notes = [rule, ONE_DIE, *notes, above_level_ruling(prepared.hero)]
    sides, rolled = roll(opposition_check(what, prepared.dice, theirs, notes), context)
    loss = max(-sides.lead, 0)
    hero, lines, follow_ups = apply_losses(prepared, sides.ours, rolled[:-1], loss)
    lines += [text for text in deciding_rulings(prepared.hero, rolled[-1:]) if text not in lines]
    return hero, Report([sides.line(what), *lines], {**sides.facts, "loss": loss}, sides.outcome, follow_ups)


def resist(hero: Hero, params: Resist, context: ActionContext) -> tuple[Hero, Report]:
    prepared = prepare_pool(
        hero, PoolChoice.validated({name: getattr(params, name) for name in PoolChoice.model_fields}), context
    )
    hero, report = roll_hazard(prepared, params, [*prepared.costs, *prepared.notes], context)
    score, *rest = report.lines
    return hero, report._replace(lines=[score, ONE_DIE, *rest])
