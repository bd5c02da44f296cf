"""Fire, cold, thirst and the like: oppositions against one die of the hazard's level."""

from rules._core.actions import Cast, Offer, Report
from rules._core.errors import Refused
from rules._core.fields import Params, choice, line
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
    deciding_rulings,
    die,
    gather,
    reading_in_use,
    roll,
    settle,
)
from rules.games.arthur._terms import HAZARD_LEVELS, Gift, Hazard, _, ruling
from rules.games.arthur._traits import find_virtue, virtues_by_name

ONE_DIE = ruling(_("A hazard rolls one die of its level"))


class Danger(Params):
    hazard: Hazard | None = choice(_("Hazard"), None)
    level: int | None = rating(
        _("Level"), None, hint=_("For a hazard that is not listed, or to change its level.")
    )
    gift: Gift = choice(_("Gift"), Gift.PROUESSE, hint=_("Usually Prowess; sometimes Nature or Wit."))


class Resist(WithDice, WithVirtue, WithSpeciality, Danger):
    pass


class Exposure(Danger):
    virtue: str | None = line(_("Virtue"), None, among=virtues_by_name)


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
    notes = [rule, ONE_DIE, *notes, reading_in_use(hand.hero)]
    sides, rolled = roll(exchange(what, hand.dice, theirs, notes), table)
    loss = max(-sides.lead, 0)
    hero, lines, offers = settle(hand, sides.ours, rolled[:-1], loss)
    lines += [text for text in deciding_rulings(hand.hero, rolled[-1:]) if text not in lines]
    return hero, Report([sides.line(what), *lines], {**sides.facts, "loss": loss}, sides.outcome, offers)


def resist(hero: Hero, params: Resist, table: Table) -> tuple[Hero, Report]:
    hand = gather(hero, Pool.of({name: getattr(params, name) for name in Pool.model_fields}), table)
    hero, report = _face(hand, params, [*hand.costs, *hand.notes], table)
    score, *rest = report.lines
    return hero, report._replace(lines=[score, ONE_DIE, *rest])


def _expose(hero: Hero, params: Exposure, table: Table) -> tuple[Hero, Report]:
    """A hero who lacks the Gift or the Virtue does not hold the others up."""
    if not left(hero, params.gift):
        text = ruling(_("{gift} is already exhausted: no roll, the GM decides", gift=params.gift))
        return hero, Report([text], {"loss": 0})
    virtue = params.virtue if params.virtue and find_virtue(hero, params.virtue) else None
    hand = gather_named(hero, Pool(gift=params.gift, virtue=virtue), table)
    hero, report = _face(hand, params, hand.notes, table)
    if params.virtue and not virtue:
        missing = _("There is no Virtue “{name}” on the sheet.", name=params.virtue)
        report = report._replace(lines=[*report.lines, missing])
    return hero, report


def hazard(cast: Cast[Hero], params: Exposure, table: Table) -> tuple[Cast[Hero], Report]:
    """Each hero meets a die of their own."""
    lines: list[Text] = [
        _("Everyone selected faces a hazard of level {level}.", level=_level(params)),
        ONE_DIE,
    ]
    heroes, offers, losses = [], list[Offer](), []
    for subject, hero in enumerate(cast.characters):
        hero, report = _expose(hero, params, table)
        heroes.append(hero)
        lines += of_hero(hero, report.lines)
        offers += offers_to(hero, subject, report.offers)
        losses.append(report.facts["loss"])
    return cast._replace(characters=tuple(heroes)), Report(lines, {"losses": losses}, offers=offers)
