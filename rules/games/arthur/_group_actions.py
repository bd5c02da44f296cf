"""Actions run from the board: an opposition between two characters, and a hazard for several."""

from collections.abc import Iterable

from rules._core.actions import FollowUp, Participants, Report
from rules._core.context import ActionContext
from rules._model.errors import Refused
from rules._model.fields import Params, ShortText, choice, count, flag, line, many
from rules._model.text import Text
from rules._model.values import ruling_line
from rules.games.arthur._character import Hero, virtue_options
from rules.games.arthur._derived import left
from rules.games.arthur._dice import above_level_ruling, roll
from rules.games.arthur._enums import (
    PERFECT,
    WEAK,
    Gift,
    _,
    levels_to_perfect,
)
from rules.games.arthur._hazards import ONE_DIE, WithHazard, hazard_level, roll_hazard
from rules.games.arthur._lookup import (
    asset_options,
    find_virtue,
    group_virtue_options,
    oath_options,
    speciality_options,
)
from rules.games.arthur._opposition import RULE, opposition_check, sacrifice_field, sacrificing
from rules.games.arthur._pool import (
    MOST_ASSETS,
    MOST_BONUS_DICE,
    DieLevel,
    PoolChoice,
    PreparedPool,
    apply_losses,
    prepare_pool,
)

JOUST = _("In a joust the loss falls on Prowess; at 0, the knight is unseated.")


class Opponent(Params):
    target_gift: Gift | None = choice(_("Opponent's Gift"), None, empty=_("The same Gift"))
    target_speciality: str | None = line(
        _("Opponent's Speciality"), None, among=speciality_options, of_target=True
    )
    target_virtue: str | None = line(_("Opponent's Virtue"), None, among=virtue_options, of_target=True)
    target_oath: bool = flag(_("Opponent's Oath"), among=oath_options, of_target=True)
    target_assets: tuple[ShortText, ...] = many(
        _("Opponent's Assets"), MOST_ASSETS, among=asset_options, of_target=True
    )
    target_risk: bool = flag(_("Opponent's risk die"), advanced=True)
    target_bonus: tuple[DieLevel, ...] = many(
        _("Opponent's bonus dice"),
        MOST_BONUS_DICE,
        low=WEAK,
        high=PERFECT,
        suggest=levels_to_perfect,
        advanced=True,
    )


class Opposition(Opponent, PoolChoice):
    sacrifice: int = sacrifice_field(_("Levels sacrificed"))
    target_sacrifice: int = sacrifice_field(_("Levels that the opponent sacrifices"))
    joust: bool = flag(_("Joust"), advanced=True, hint=JOUST)
    loss: int | None = count(
        _("Levels that the loser loses"),
        None,
        advanced=True,
        hint=_(
            "Leave it empty for the difference in Successes. "
            "It can also be changed after the roll (our ruling)."
        ),
    )


def _with_name(hero: Hero, texts: Iterable[Text]) -> list[Text]:
    return [_("{name} — {text}", name=hero.title, text=text) for text in texts]


def _offers_for(hero: Hero, subject: int, follow_ups: Iterable[FollowUp]) -> list[FollowUp]:
    return [
        follow_up._replace(label=_with_name(hero, [follow_up.label])[0], subject=subject)
        for follow_up in follow_ups
    ]


def _prepare_named_pool(hero: Hero, pool: PoolChoice, context: ActionContext) -> PreparedPool:
    """A pool among others: its dice, notes and refusals say whose they are."""
    try:
        prepared = prepare_pool(hero, pool, context)
    except Refused as refusal:
        raise type(refusal)(*_with_name(hero, [refusal.message])) from None
    dice = [dice._replace(label=_with_name(hero, [dice.label])[0]) for dice in prepared.dice]
    return prepared._replace(dice=dice, notes=_with_name(hero, [*prepared.costs, *prepared.notes]))


def opposition(
    participants: Participants[Hero], params: Opposition, context: ActionContext
) -> tuple[Participants[Hero], Report]:
    actor, target = participants.characters
    pool = {name: getattr(params, f"target_{name}") for name in PoolChoice.model_fields}
    ours = _prepare_named_pool(actor, params, context)
    theirs = _prepare_named_pool(
        target, PoolChoice.validated({**pool, "gift": params.target_gift or params.gift}), context
    )
    ours, theirs = sacrificing(ours, params.sacrifice), sacrificing(theirs, params.target_sacrifice)
    what = _(
        "{actor} ({gift}) facing {target} ({target_gift})",
        actor=actor.title,
        gift=ours.gift,
        target=target.title,
        target_gift=theirs.gift,
    )
    rulings = [above_level_ruling(actor)]
    if actor.options.above_level is not target.options.above_level:
        rulings = [*_with_name(actor, rulings), *_with_name(target, [above_level_ruling(target)])]
    notes = [RULE, *ours.notes, *theirs.notes, *rulings]
    sides, rolled = roll(
        opposition_check(
            what, ours.dice, theirs.dice, notes, sacrificed=(params.sacrifice, params.target_sacrifice)
        ),
        context,
    )
    our_dice, their_dice = rolled[: len(ours.dice)], rolled[len(ours.dice) :]
    loss = abs(sides.lead) if params.loss is None or not sides.lead else params.loss
    beaten_in = Gift.PROUESSE if params.joust else None
    actor, our_lines, our_offers = apply_losses(
        ours, sides.ours, our_dice, loss * (sides.lead < 0), beaten_in
    )
    target, their_lines, their_offers = apply_losses(
        theirs, sides.theirs, their_dice, loss * (sides.lead > 0), beaten_in
    )
    lines = [sides.line(what), *_with_name(actor, our_lines), *_with_name(target, their_lines)]
    unseated = (each for each in (actor, target) if params.joust and not left(each, Gift.PROUESSE))
    lines += [_("{name} falls from the saddle.", name=each.title) for each in unseated]
    if loss != abs(sides.lead):
        lines.append(ruling_line(_("The loss is the one chosen, in place of the difference in Successes")))
    follow_ups = [*_offers_for(actor, 0, our_offers), *_offers_for(target, 1, their_offers)]
    report = Report(lines, {**sides.facts, "loss": loss}, sides.outcome, follow_ups)
    if loss and sides.lead:
        report = report._replace(hit_by=0 if sides.lead > 0 else 1)
    return participants._replace(characters=(actor, target)), report


class GroupHazard(WithHazard):
    virtue: str | None = line(_("Virtue"), None, among=group_virtue_options)


def _resist_as_one_of_group(hero: Hero, params: GroupHazard, context: ActionContext) -> tuple[Hero, Report]:
    """A hero who lacks the Gift or the Virtue does not hold the others up."""
    if not left(hero, params.gift):
        text = ruling_line(_("{gift} is already exhausted: no roll, the GM decides", gift=params.gift))
        return hero, Report([text], {"loss": 0})
    virtue = params.virtue if params.virtue and find_virtue(hero, params.virtue) else None
    prepared = _prepare_named_pool(hero, PoolChoice(gift=params.gift, virtue=virtue), context)
    hero, report = roll_hazard(prepared, params, prepared.notes, context)
    if params.virtue and not virtue:
        missing = _("There is no Virtue “{name}” on the sheet.", name=params.virtue)
        report = report._replace(lines=[*report.lines, missing])
    return hero, report


def hazard(
    participants: Participants[Hero], params: GroupHazard, context: ActionContext
) -> tuple[Participants[Hero], Report]:
    """Each hero meets a die of their own."""
    lines: list[Text] = [
        _("Everyone selected faces a hazard of level {level}.", level=hazard_level(params)),
        ONE_DIE,
    ]
    heroes, follow_ups, losses = [], list[FollowUp](), []
    for subject, hero in enumerate(participants.characters):
        hero, report = _resist_as_one_of_group(hero, params, context)
        heroes.append(hero)
        lines += _with_name(hero, report.lines)
        follow_ups += _offers_for(hero, subject, report.follow_ups)
        losses.append(report.facts["loss"])
    return participants._replace(characters=tuple(heroes)), Report(
        lines, {"losses": losses}, follow_ups=follow_ups
    )
