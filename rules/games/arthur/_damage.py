"""Losing Gift levels, redirecting the loss, and lasting harm."""

from collections.abc import Sequence
from typing import NamedTuple

from rules._core.actions import Amount, FollowUp, Report
from rules._core.context import ActionContext
from rules._model import paths
from rules._model.errors import Refused
from rules._model.fields import Params, choice, count, line
from rules._model.text import Text
from rules._model.values import ruling_line
from rules.games.arthur._character import MOST_SPENT, Asset, Hero
from rules.games.arthur._derived import left, spendable
from rules.games.arthur._enums import WEAK, Gift, Redirect, _
from rules.games.arthur._lookup import asset_named, asset_options


def _most_spent_gift(hero: Hero) -> Gift:
    """The most worn Gift is the one being fought with, or the one to recover."""
    return max([Gift.COMBAT, *Gift], key=lambda gift: hero.gift(gift).spent)


class WithGift(Params):
    gift: Gift = choice(_("Gift"), usual=_most_spent_gift)


class Damage(WithGift):
    amount: int = count(_("Levels"), 1)
    redirect: Redirect | None = choice(_("Redirect to"), None, of_the_moment=True)
    asset: str | None = line(
        _("Sacrifice an Asset instead"),
        None,
        among=asset_options,
        of_the_moment=True,
        hint=_("One that was used in the action. It absorbs the whole loss (our ruling)."),
    )


def levels_words(gift: Gift, amount: Amount) -> Text:
    return _.plural(
        "{amount} level of {gift}", "{amount} levels of {gift}", amount.size, amount=amount.text, gift=gift
    )


class AmendLoss(Damage):
    taken: int = count(_("Levels already ticked"), high=MOST_SPENT, advanced=True)


class LevelChange(NamedTuple):
    hero: Hero
    levels: int  # really lost or regained
    line: Text


def set_spent(hero: Hero, gift: Gift, spent: int) -> LevelChange:
    changed = paths.put(hero, f"gifts.{gift}.spent", spent)
    before, after = left(hero, gift), left(changed, gift)
    if before == after:
        text = _("{gift} stays at {level}.", gift=gift, level=after)
    elif after == 0:
        text = _("{gift} {before} → 0: exhausted.", gift=gift, before=before)
    else:
        text = _("{gift} {before} → {after}.", gift=gift, before=before, after=after)
    return LevelChange(changed, abs(spent - hero.gift(gift).spent), text)


def lose(hero: Hero, gift: Gift, amount: int) -> LevelChange:
    spent = hero.gift(gift).spent + min(amount, left(hero, gift))
    return set_spent(hero, gift, min(spent, MOST_SPENT))


def loss_offers(gift: Gift, amount: int, taken: int, used: Sequence[Asset]) -> list[FollowUp]:
    """What the player may do about a loss that a roll has just caused."""
    loss = {"gift": gift.value, "amount": amount, "taken": taken}
    follow_ups = [FollowUp(_("Change or redirect the loss"), "amend_loss", loss, lapses=True)]
    for asset in used:
        if not asset.sacrificed:
            label = _("Sacrifice {asset} instead", asset=asset.title)
            follow_ups.append(FollowUp(label, "amend_loss", {**loss, "asset": asset.id}, lapses=True))
    return follow_ups


def _sacrifice_asset(hero: Hero, name: str, amount: int, context: ActionContext) -> tuple[Hero, Report]:
    asset = asset_named(hero, name)
    if asset.sacrificed:
        context.forbid(_("{asset}: sacrificed until the end of the scene.", asset=asset.title))
    assets = [row.replace(sacrificed=True) if row is asset else row for row in hero.assets]
    lines: list[Text] = [
        _("{asset} absorbs the loss, and is unusable until the end of the scene.", asset=asset.title)
    ]
    if amount > 1:
        lines.append(ruling_line(_("One Asset absorbs the whole loss")))
    return hero.replace(assets=assets), Report(lines, {"lost": 0, "asset": asset.id})


def _redirect(
    hero: Hero, first: Gift, other: Gift, amount: int, context: ActionContext
) -> tuple[Hero, Report]:
    if amount and not left(hero, other):
        context.forbid(ruling_line(_("{gift} is at 0, and cannot take a redirected loss", gift=other)))
    moved = lose(hero, other, amount)
    kept = lose(moved.hero, first, amount - moved.levels)
    if moved.levels == amount:
        lines: list[Text] = [_("Loss redirected: {gift} is spared.", gift=first)]
    else:
        lines = [
            kept.line,
            ruling_line(
                _("{other} takes what it can, and the rest stays on {gift}", other=other, gift=first)
            ),
        ]
    return kept.hero, Report([moved.line, *lines], {"lost": moved.levels + kept.levels, "gift": other.value})


def damage(hero: Hero, params: Damage, context: ActionContext) -> tuple[Hero, Report]:
    if params.asset and params.redirect:
        raise Refused(_("Either redirect the loss or sacrifice an Asset, not both."))
    if params.asset and params.amount:
        return _sacrifice_asset(hero, params.asset, params.amount, context)
    if params.redirect and (other := Gift(params.redirect.value)) is not params.gift:
        return _redirect(hero, params.gift, other, params.amount, context)
    loss = lose(hero, params.gift, params.amount)
    return loss.hero, Report([loss.line], {"lost": loss.levels, "gift": params.gift.value})


def amend_loss(hero: Hero, params: AmendLoss, context: ActionContext) -> tuple[Hero, Report]:
    """Takes back a loss already ticked, and suffers it anew as the players have decided."""
    if params.taken > hero.gift(params.gift).spent:
        raise Refused(_("{gift} has not lost that many levels.", gift=params.gift))
    undone = set_spent(hero, params.gift, hero.gift(params.gift).spent - params.taken)
    changed, report = damage(undone.hero, params, context)
    taken_back = _("First loss taken back: {change}", change=undone.line)
    return changed, report._replace(lines=(taken_back, *report.lines))


def lasting_harm(hero: Hero, params: WithGift, context: ActionContext) -> tuple[Hero, Report]:
    gift, held = params.gift, hero.gift(params.gift)
    if held.level == WEAK:
        raise Refused(ruling_line(_("{gift} is at its lowest: a lasting harm stops at level 1", gift=gift)))
    changed = paths.put(hero, f"gifts.{gift}.level", held.level - 1)
    changed = paths.put(changed, f"gifts.{gift}.spent", min(held.spent, spendable(changed, gift)))
    text = _("Lasting harm: {gift} {before} → {after}.", gift=gift, before=held.level, after=held.level - 1)
    return changed, Report([text], {"level": held.level - 1})
