"""The dice of an action: one for the Gift, the Virtue and each Asset, of which the best counts."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from pydantic import Field

from rules._core.actions import Offer
from rules._core.dice import Check, Dice, S
from rules._core.errors import Refused
from rules._core.fields import Line, Params, flag, line, many
from rules._core.table import Rolled, Table
from rules._core.text import Text, joined
from rules.games.arthur._character import Asset, Hero, virtues_on_offer
from rules.games.arthur._derived import NO_LIFT, left
from rules.games.arthur._loss import WithGift, lose, ways_out
from rules.games.arthur._terms import (
    HEROIC,
    LEGENDARY,
    MAGIC_GIFTS,
    PERFECT,
    WEAK,
    AboveLevel,
    Gift,
    _,
    level_text,
    levels_to_perfect,
    magic_named,
    ruling,
)
from rules.games.arthur._traits import (
    asset_level,
    asset_named,
    assets_on_offer,
    find_speciality,
    is_worthy,
    oaths_on_offer,
    specialities_on_offer,
    virtue_named,
)

RISK_LEVEL = LEGENDARY
RISK_RULING = ruling(_("The risk die is of level 5"))
MISHAP_FACE = 6
MOST_ASSETS, MOST_BONUS_DICE = 20, 10
DieLevel = Annotated[int, Field(ge=WEAK, le=PERFECT)]


# A form shows the fields of its last base first.
class WithSpeciality(Params):
    speciality: str | None = line(
        _("Speciality"), None, among=specialities_on_offer, hint=_("+1 to the Gift.")
    )


class WithVirtue(Params):
    virtue: str | None = line(_("Virtue"), None, among=virtues_on_offer)
    oath: bool = flag(_("Oath"), among=oaths_on_offer, hint=_("+1 to the Virtue."))


class WithDice(Params):
    assets: tuple[Line, ...] = many(_("Assets"), MOST_ASSETS, among=assets_on_offer)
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


class Pool(WithDice, WithVirtue, WithSpeciality, WithGift):
    """All that a hero brings to a roll."""


class Die(NamedTuple):
    level: int
    scores: tuple[int, ...]  # by face, from 1
    risk: bool = False
    opposing: bool = False  # rolled by the other side of an opposition


class Score(NamedTuple):
    successes: int = 0
    mishap: bool = False


def _face_value(face: int, level: int, above: AboveLevel) -> int:
    if face <= level:
        return face
    return level if above is AboveLevel.CAP else 0


def die(hero: Hero, label: Text, level: int, *, risk: bool = False) -> Dice:
    scores = tuple(_face_value(face, level, hero.options.above_level) for face in range(1, 7))
    return Dice(_("{die}, {level}", die=label, level=level_text(level)), 1, 6, Die(level, scores, risk))


def roll(check: Check[S], table: Table) -> tuple[S, list[Rolled]]:
    """The state that a check ends in, and the dice that led to it."""
    earlier = len(table.rolled)
    return table.test(check), table.rolled[earlier:]


def keep_best(score: Score, dice: Dice, face: int) -> Score:
    rolled: Die = dice.tag
    successes = rolled.scores[face - 1]
    if rolled.risk and face == MISHAP_FACE:
        return Score(max(score.successes, successes), mishap=True)
    return Score(successes, score.mishap) if successes > score.successes else score


def reading_in_use(hero: Hero) -> Text:
    """Kept short in French, since it takes room in the dice panel at every roll."""
    return ruling(_("A die above its level {value}", value=hero.options.above_level))


def deciding_rulings(hero: Hero, rolled: Sequence[Rolled]) -> list[Text]:
    """The rulings without which these dice would have given other Successes."""

    def successes(above: AboveLevel, risk_level: int = RISK_LEVEL) -> int:
        values = (
            _face_value(face, risk_level if dice.tag.risk else dice.tag.level, above)
            for dice, (face,) in rolled
        )
        return max(values, default=0)

    rulings = []
    if successes(AboveLevel.ZERO) != successes(AboveLevel.CAP):
        rulings.append(reading_in_use(hero))
    if successes(hero.options.above_level) != successes(hero.options.above_level, HEROIC):
        rulings.append(RISK_RULING)
    return rulings


class Hand(NamedTuple):
    """A pool ready to roll, and the hero who has paid for it."""

    hero: Hero
    gift: Gift
    dice: list[Dice]
    assets: list[Asset]
    costs: list[Text]
    notes: list[Text]


def is_magic(pool: Pool) -> bool:
    """With any other Gift, a magic is a Speciality like the others: knowing of it, say."""
    magic = magic_named(pool.speciality or "")
    return magic is not None and MAGIC_GIFTS[magic] is pool.gift


def _pay_for_roll(hero: Hero, gift: Gift, table: Table) -> tuple[Hero, Text]:
    if left(hero, gift) == 0:
        raise Refused(_("{gift} has no level left to spend.", gift=gift))
    paid = lose(hero, gift, 1)
    if left(paid.hero, gift) == 0:
        table.forbid(
            ruling(_("This roll costs one level first, which would leave no {gift} to roll", gift=gift))
        )
    return paid.hero, _("This roll costs one level: {change}", change=paid.line)


def _magic_rulings(pool: Pool, *, again: bool, rolling: bool) -> list[Text]:
    if not magic_named(pool.speciality or ""):
        return []
    if not is_magic(pool):
        return [ruling(_("With another Gift than its own, a magic's Speciality costs nothing"))]
    if not rolling:
        return [ruling(_("Magic without stress still costs one level, and its Speciality gives +1"))]
    if again:
        return [ruling(_("Persevering in magic costs one level, not two"))]
    return [ruling(_("Magic is paid before the roll, and its Speciality gives +1"))]


def _gift_die(hero: Hero, pool: Pool, table: Table) -> Dice:
    level = left(hero, pool.gift)
    if not pool.speciality:
        return die(hero, pool.gift.label, level)
    known = find_speciality(hero, pool.speciality)
    magic = magic_named(pool.speciality)
    name = known or (magic.label if magic else pool.speciality)
    if known is None:
        table.forbid(_("There is no Speciality “{name}” on the sheet.", name=name))
    return die(hero, _("{gift} + {speciality}", gift=pool.gift, speciality=name), level + 1)


def _virtue_dice(hero: Hero, pool: Pool) -> list[Dice]:
    if not pool.virtue:
        if pool.oath:
            raise Refused(_("An Oath raises a Virtue: choose which."))
        return []
    virtue = virtue_named(hero, pool.virtue)
    if pool.oath:
        return [die(hero, _("{virtue} + Oath", virtue=virtue.label), virtue.level + 1)]
    return [die(hero, virtue.label, virtue.level)]


def gather(hero: Hero, pool: Pool, table: Table, *, again: bool = False, rolling: bool = True) -> Hand:
    """Magic and persevering cost a level before the roll, and only one when the roll is both."""
    costs = []
    if again or is_magic(pool):
        hero, cost = _pay_for_roll(hero, pool.gift, table)
        costs.append(cost)
    elif left(hero, pool.gift) == 0:
        exhausted = _("{gift} is exhausted: nothing can be done with it.", gift=pool.gift)
        table.forbid(joined([exhausted, ruling(NO_LIFT)], " ") if pool.speciality else exhausted)
    costs += _magic_rulings(pool, again=again, rolling=rolling)
    dice = [_gift_die(hero, pool, table), *_virtue_dice(hero, pool)]
    notes: list[Text] = []
    named = (asset_named(hero, name) for name in pool.assets)
    assets = list({asset.id: asset for asset in named}.values())
    for asset in assets:
        if asset.sacrificed:
            table.forbid(_("{asset}: sacrificed until the end of the scene.", asset=asset.title))
        if not is_worthy(hero, asset):
            notes.append(_("{asset} counts as Weak: its Virtue is too low.", asset=asset.title))
        dice.append(die(hero, asset.title, asset_level(hero, asset)))
    dice += [die(hero, _("Bonus die"), level) for level in pool.bonus]
    if pool.risk:
        dice.append(die(hero, _("Risk die"), RISK_LEVEL, risk=True))
        notes += [RISK_RULING, _("A 6 on the risk die costs one level of {gift}.", gift=pool.gift)]
    return Hand(hero, pool.gift, dice, assets, costs, notes)


def settle(
    hand: Hand, score: Score, rolled: Sequence[Rolled], beaten_by: int = 0
) -> tuple[Hero, list[Text], list[Offer]]:
    """The hero after the roll: a level for a mishap, and those lost to an opponent."""
    lines = [*deciding_rulings(hand.hero, rolled), *hand.costs]
    if score.mishap:
        lines.append(_("A 6 on the risk die: it goes wrong, and costs one level."))
    amount = beaten_by + score.mishap
    if not amount:
        return hand.hero, lines, []
    loss = lose(hand.hero, hand.gift, amount)
    return loss.hero, [*lines, loss.line], ways_out(hand.gift, amount, loss.levels, hand.assets)
