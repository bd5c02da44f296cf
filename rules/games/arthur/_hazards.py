"""Fire, cold, thirst and the like: oppositions against one die of the hazard's level."""

from rules._core.actions import Cast, Offer, Report
from rules._core.errors import Refused
from rules._core.fields import Params, choice
from rules._core.table import Table
from rules._core.text import Text
from rules.games.arthur._character import Hero, rating
from rules.games.arthur._derived import left
from rules.games.arthur._opposition import exchange, gather_named, of_hero, offers_to
from rules.games.arthur._pool import (
    Hand,
    Pool,
    WithDice,
    WithSpeciality,
    WithVirtue,
    die,
    gather,
    reading_in_use,
    settle,
)
from rules.games.arthur._terms import HAZARD_LEVELS, Gift, Hazard, Virtue, _


class Danger(Params):
    hazard: Hazard | None = choice(_("Hazard"), None)
    level: int | None = rating(
        _("Level"), None, hint=_("For a hazard that is not listed, or to change its level.")
    )
    gift: Gift = choice(_("Gift"), Gift.PROUESSE, hint=_("Usually Prowess; sometimes Nature or Wit."))


class Resist(WithDice, WithVirtue, WithSpeciality, Danger):
    pass


class Exposure(Danger):
    virtue: Virtue | None = choice(_("Virtue"), None)


def _level(danger: Danger) -> int:
    if danger.level:
        return danger.level
    if danger.hazard:
        return HAZARD_LEVELS[danger.hazard]
    raise Refused(_("Choose a hazard, or give its level."))


def _face(hand: Hand, danger: Danger, notes: list[Text], table: Table) -> tuple[Hero, Report]:
    # A listed hazard's label gives its level, so it would mislead once that is changed.
    name = danger.hazard.label if danger.hazard and not danger.level else _("Hazard")
    what = _("{gift} facing: {hazard}", gift=hand.gift, hazard=name)
    rule = _("Each Success that the hazard has in excess takes one level off {gift}.", gift=hand.gift)
    theirs = [die(hand.hero, _("Hazard"), _level(danger))]
    sides = table.test(exchange(what, hand.dice, theirs, [rule, *notes, reading_in_use(hand.hero)]))
    loss = max(-sides.lead, 0)
    hero, lines, offers = settle(hand, sides.ours, loss)
    return hero, Report([sides.line(what), *lines], {**sides.facts, "loss": loss}, sides.outcome, offers)


def resist(hero: Hero, params: Resist, table: Table) -> tuple[Hero, Report]:
    hand = gather(hero, Pool.of({name: getattr(params, name) for name in Pool.model_fields}), table)
    return _face(hand, params, [*hand.costs, *hand.notes], table)


def hazard(cast: Cast[Hero], params: Exposure, table: Table) -> tuple[Cast[Hero], Report]:
    """Each hero meets a die of their own. One whose Gift is exhausted does not hold the others up."""
    pool = Pool(gift=params.gift, virtue=params.virtue)
    lines: list[Text] = [_("Everyone selected faces a hazard of level {level}.", level=_level(params))]
    heroes, offers, losses = [], list[Offer](), []
    for subject, hero in enumerate(cast.characters):
        if left(hero, params.gift):
            hand = gather_named(hero, pool, table)
            hero, report = _face(hand, params, hand.notes, table)
        else:
            report = Report(
                [_("{gift} is already exhausted: the GM decides.", gift=params.gift)], {"loss": 0}
            )
        heroes.append(hero)
        lines += of_hero(hero, report.lines)
        offers += offers_to(hero, subject, report.offers)
        losses.append(report.facts["loss"])
    return cast._replace(characters=tuple(heroes)), Report(lines, {"losses": losses}, offers=offers)
