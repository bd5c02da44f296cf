"""The pool of an action: a die for the Gift, the Virtue and each Asset, and what rolling it costs."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from pydantic import Field

from rules._core.actions import FollowUp
from rules._core.context import ActionContext
from rules._dice.dice import Dice, Rolled
from rules._model.errors import Refused
from rules._model.fields import Params, ShortText, flag, line, many
from rules._model.text import Text, joined, signed
from rules._model.values import modifier_terms, ruling_line
from rules.games.arthur._character import Asset, Hero, virtue_options
from rules.games.arthur._damage import WithGift, lose, loss_offers
from rules.games.arthur._derived import NO_SPECIALITY_AT_ZERO, left
from rules.games.arthur._dice import RISK_LEVEL, RISK_RULING, Tally, deciding_rulings, die
from rules.games.arthur._enums import (
    MAGIC_GIFTS,
    PERFECT,
    WEAK,
    Gift,
    _,
    levels_to_perfect,
    magic_named,
)
from rules.games.arthur._lookup import (
    asset_level,
    asset_named,
    asset_options,
    find_speciality,
    is_worthy,
    oath_options,
    speciality_options,
    virtue_named,
)

MOST_ASSETS, MOST_BONUS_DICE = 20, 10
DieLevel = Annotated[int, Field(ge=WEAK, le=PERFECT)]


# A form shows the fields of its last base first.
class WithSpeciality(Params):
    speciality: str | None = line(_("Speciality"), None, among=speciality_options, hint=_("+1 to the Gift."))


class WithVirtue(Params):
    virtue: str | None = line(_("Virtue"), None, among=virtue_options)
    oath: bool = flag(_("Oath"), among=oath_options, hint=_("+1 to the Virtue."))


class WithDice(Params):
    assets: tuple[ShortText, ...] = many(_("Assets"), MOST_ASSETS, among=asset_options)
    risk: bool = flag(
        _("Risk die"), hint=_("One more die, of level 5 (our ruling); a 6 costs one level of the Gift.")
    )
    bonus: tuple[DieLevel, ...] = many(
        _("Bonus dice"),
        MOST_BONUS_DICE,
        low=WEAK,
        high=PERFECT,
        suggest=levels_to_perfect,
        advanced=True,
        hint=_("The level of each die that the GM grants."),
    )


class PoolChoice(WithDice, WithVirtue, WithSpeciality, WithGift):
    """All that a hero brings to a roll."""


class PreparedPool(NamedTuple):
    """A pool ready to roll, and the hero who has paid for it."""

    hero: Hero
    gift: Gift
    dice: list[Dice]
    assets: list[Asset]
    costs: list[Text]
    notes: list[Text]


def is_magic(pool: PoolChoice) -> bool:
    """With any other Gift, a magic is a Speciality like the others: knowing of it, say."""
    magic = magic_named(pool.speciality or "")
    return magic is not None and MAGIC_GIFTS[magic] is pool.gift


def _pay_for_roll(hero: Hero, gift: Gift, context: ActionContext) -> tuple[Hero, Text]:
    if left(hero, gift) == 0:
        raise Refused(_("{gift} has no level left to spend.", gift=gift))
    paid = lose(hero, gift, 1)
    if left(paid.hero, gift) == 0:
        context.forbid(
            ruling_line(_("This roll costs one level first, which would leave no {gift} to roll", gift=gift))
        )
    return paid.hero, _("This roll costs one level: {change}", change=paid.line)


def _magic_rulings(pool: PoolChoice, *, again: bool, rolling: bool) -> list[Text]:
    if not magic_named(pool.speciality or ""):
        return []
    if not is_magic(pool):
        return [ruling_line(_("With another Gift than its own, a magic's Speciality costs nothing"))]
    if not rolling:
        return [ruling_line(_("Magic without stress still costs one level, and its Speciality gives +1"))]
    if again:
        return [ruling_line(_("Persevering in magic costs one level, not two"))]
    return [ruling_line(_("Magic is paid before the roll, and its Speciality gives +1"))]


def _gift_die(hero: Hero, pool: PoolChoice, context: ActionContext) -> Dice:
    level = left(hero, pool.gift)
    if not pool.speciality:
        return _helped_die(hero, pool.gift, pool.gift.label, level)
    known = find_speciality(hero, pool.speciality)
    magic = magic_named(pool.speciality)
    name = known or (magic.label if magic else pool.speciality)
    if known is None:
        context.forbid(_("There is no Speciality “{name}” on the sheet.", name=name))
    return _helped_die(
        hero, pool.gift, _("{gift} + {speciality}", gift=pool.gift, speciality=name), level + 1
    )


def _helped_die(hero: Hero, gift: Gift, label: Text, level: int) -> Dice:
    """A bonus to tests raises the Gift's die, and leaves the Gift itself as it is."""
    terms = [term for term in modifier_terms(hero, f"tests.{gift}") if term.applied]
    if terms:
        level = max(min(level, WEAK), min(level + sum(term.amount for term in terms), PERFECT))
        label = joined([label, *(joined([term.label, signed(term.amount)], " ") for term in terms)])
    return die(hero, label, level)


def _virtue_dice(hero: Hero, pool: PoolChoice) -> list[Dice]:
    if not pool.virtue:
        if pool.oath:
            raise Refused(_("An Oath raises a Virtue: choose which."))
        return []
    virtue = virtue_named(hero, pool.virtue)
    if pool.oath:
        return [die(hero, _("{virtue} + Oath", virtue=virtue.label), virtue.level + 1)]
    return [die(hero, virtue.label, virtue.level)]


def prepare_pool(
    hero: Hero, pool: PoolChoice, context: ActionContext, *, again: bool = False, rolling: bool = True
) -> PreparedPool:
    """Magic and persevering cost a level before the roll, and only one when the roll is both."""
    costs = []
    if again or is_magic(pool):
        hero, cost = _pay_for_roll(hero, pool.gift, context)
        costs.append(cost)
    elif left(hero, pool.gift) == 0:
        exhausted = _("{gift} is exhausted: nothing can be done with it.", gift=pool.gift)
        context.forbid(
            joined([exhausted, ruling_line(NO_SPECIALITY_AT_ZERO)], " ") if pool.speciality else exhausted
        )
    costs += _magic_rulings(pool, again=again, rolling=rolling)
    dice = [_gift_die(hero, pool, context), *_virtue_dice(hero, pool)]
    notes: list[Text] = []
    named = (asset_named(hero, name) for name in pool.assets)
    assets = list({asset.id: asset for asset in named}.values())
    for asset in assets:
        if asset.sacrificed:
            context.forbid(_("{asset}: sacrificed until the end of the scene.", asset=asset.title))
        if not asset.quantity:
            raise Refused(_("There is no “{name}” left.", name=asset.title))
        if not is_worthy(hero, asset):
            notes.append(_("{asset} counts as Weak: its Virtue is too low.", asset=asset.title))
        dice.append(die(hero, asset.title, asset_level(hero, asset)))
    dice += [die(hero, _("Bonus die"), level) for level in pool.bonus]
    if pool.risk:
        dice.append(die(hero, _("Risk die"), RISK_LEVEL, risk=True))
        notes += [RISK_RULING, _("A 6 on the risk die costs one level of {gift}.", gift=pool.gift)]
    return PreparedPool(hero, pool.gift, dice, assets, costs, notes)


def apply_losses(
    prepared: PreparedPool,
    score: Tally,
    rolled: Sequence[Rolled],
    beaten_by: int = 0,
    beaten_in: Gift | None = None,
) -> tuple[Hero, list[Text], list[FollowUp]]:
    """The hero after the roll: a level for a mishap, and those lost to an opponent."""
    lines = [*deciding_rulings(prepared.hero, rolled), *prepared.costs]
    if score.mishap:
        lines.append(_("A 6 on the risk die: it goes wrong, and costs one level."))
    hero, offers, losses = prepared.hero, list[FollowUp](), {prepared.gift: int(score.mishap)}
    beaten_in = beaten_in or prepared.gift
    losses[beaten_in] = losses.get(beaten_in, 0) + beaten_by
    for gift, amount in losses.items():
        if amount:
            loss = lose(hero, gift, amount)
            hero, lines = loss.hero, [*lines, loss.line]
            offers += loss_offers(gift, amount, loss.levels, prepared.assets)
    return hero, lines, offers
