"""Oppositions: each Success beyond the other side's takes a level off the Gift that it used."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules._core.actions import Cast, Offer, Report
from rules._core.dice import Check, Dice, Outcome, versus
from rules._core.errors import Refused
from rules._core.fields import Line, Params, choice, count, flag, line, many
from rules._core.table import Table
from rules._core.text import Text
from rules.games.arthur._character import Hero, virtues_on_offer
from rules.games.arthur._loss import WithGift
from rules.games.arthur._pool import (
    MOST_ASSETS,
    MOST_BONUS_DICE,
    DieLevel,
    Hand,
    Pool,
    Score,
    gather,
    keep_best,
    reading_in_use,
    roll,
    settle,
)
from rules.games.arthur._terms import PERFECT, WEAK, Gift, _, levels_to_perfect, ruling, successes_text
from rules.games.arthur._traits import assets_on_offer, oaths_on_offer, specialities_on_offer

RULE = _("Each Success beyond the other side's takes one level off its Gift.")


class Exchange(Outcome):
    LOSS = "loss", _("Exchange lost"), "bad"
    TIE = "tie", _("Tie"), "mixed"
    WIN = "win", _("Exchange won"), "good"


class Against(WithGift):
    against: int = count(_("Opponent's Successes"), high=99)


class Oppose(Pool, Against):
    pass


class Opponent(Params):
    target_gift: Gift | None = choice(_("Opponent's Gift"), None, empty=_("The same Gift"))
    target_speciality: str | None = line(
        _("Opponent's Speciality"), None, among=specialities_on_offer, of_target=True
    )
    target_virtue: str | None = line(_("Opponent's Virtue"), None, among=virtues_on_offer, of_target=True)
    target_oath: bool = flag(_("Opponent's Oath"), among=oaths_on_offer, of_target=True)
    target_assets: tuple[Line, ...] = many(
        _("Opponent's Assets"), MOST_ASSETS, among=assets_on_offer, of_target=True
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


class Opposition(Opponent, Pool):
    loss: int | None = count(
        _("Levels that the loser loses"),
        None,
        advanced=True,
        hint=_(
            "Leave it empty for the difference in Successes. "
            "It can also be changed after the roll (our ruling)."
        ),
    )


class Sides(NamedTuple):
    ours: Score = Score()
    theirs: Score = Score()

    @property
    def lead(self) -> int:
        return self.ours.successes - self.theirs.successes

    @property
    def outcome(self) -> Exchange:
        return Exchange.WIN if self.lead > 0 else Exchange.LOSS if self.lead < 0 else Exchange.TIE

    @property
    def facts(self) -> dict[str, int]:
        return {"successes": self.ours.successes, "against": self.theirs.successes}

    def line(self, what: Text) -> Text:
        ours, theirs = successes_text(self.ours.successes), self.theirs.successes
        return _("{what}: {successes} against {against}.", what=what, successes=ours, against=theirs)


def _keep_each_best(sides: Sides, dice: Dice, face: int) -> Sides:
    if dice.tag.opposing:
        return Sides(sides.ours, keep_best(sides.theirs, dice, face))
    return Sides(keep_best(sides.ours, dice, face), sides.theirs)


def exchange(
    what: Text, ours: Sequence[Dice], theirs: Sequence[Dice], notes: Sequence[Text], *, against: int = 0
) -> Check[Sides]:
    """Both sides in one test, so that it has odds. `against` is what the other side has already scored."""
    pool = [*ours, *(dice._replace(tag=dice.tag._replace(opposing=True)) for dice in theirs)]
    start = Sides(theirs=Score(against))
    formula = versus(ours, theirs) if theirs else ""
    return Check(
        what,
        pool,
        start,
        _keep_each_best,
        lambda sides: sides.outcome,
        Exchange,
        notes=notes,
        formula=formula,
    )


def of_hero(hero: Hero, texts: Iterable[Text]) -> list[Text]:
    return [_("{name} — {text}", name=hero.title, text=text) for text in texts]


def offers_to(hero: Hero, subject: int, offers: Iterable[Offer]) -> list[Offer]:
    return [offer._replace(label=of_hero(hero, [offer.label])[0], subject=subject) for offer in offers]


def gather_named(hero: Hero, pool: Pool, table: Table) -> Hand:
    """A pool among others: its dice, notes and refusals say whose they are."""
    try:
        hand = gather(hero, pool, table)
    except Refused as refusal:
        raise type(refusal)(*of_hero(hero, [refusal.message])) from None
    dice = [dice._replace(label=of_hero(hero, [dice.label])[0]) for dice in hand.dice]
    return hand._replace(dice=dice, notes=of_hero(hero, [*hand.costs, *hand.notes]))


def oppose(hero: Hero, params: Oppose, table: Table) -> tuple[Hero, Report]:
    """One side of an opposition, for a player whose opponent is rolled elsewhere."""
    hand = gather(hero, params, table)
    notes = [RULE, *hand.costs, *hand.notes, reading_in_use(hero)]
    sides, rolled = roll(exchange(params.gift.label, hand.dice, (), notes, against=params.against), table)
    hero, lines, offers = settle(hand, sides.ours, rolled, max(-sides.lead, 0))
    if sides.lead > 0:
        lines.append(
            _.plural("The opponent loses {count} level.", "The opponent loses {count} levels.", sides.lead)
        )
    facts = {**sides.facts, "loss": abs(sides.lead)}
    return hero, Report([sides.line(params.gift.label), *lines], facts, sides.outcome, offers)


def opposition(cast: Cast[Hero], params: Opposition, table: Table) -> tuple[Cast[Hero], Report]:
    actor, target = cast.characters
    pool = {name: getattr(params, f"target_{name}") for name in Pool.model_fields}
    ours = gather_named(actor, params, table)
    theirs = gather_named(target, Pool.of({**pool, "gift": params.target_gift or params.gift}), table)
    what = _(
        "{actor} ({gift}) facing {target} ({target_gift})",
        actor=actor.title,
        gift=ours.gift,
        target=target.title,
        target_gift=theirs.gift,
    )
    readings = [reading_in_use(actor)]
    if actor.options.above_level is not target.options.above_level:
        readings = [*of_hero(actor, readings), *of_hero(target, [reading_in_use(target)])]
    notes = [RULE, *ours.notes, *theirs.notes, *readings]
    sides, rolled = roll(exchange(what, ours.dice, theirs.dice, notes), table)
    our_dice, their_dice = rolled[: len(ours.dice)], rolled[len(ours.dice) :]
    loss = abs(sides.lead) if params.loss is None or not sides.lead else params.loss
    actor, our_lines, our_offers = settle(ours, sides.ours, our_dice, loss if sides.lead < 0 else 0)
    target, their_lines, their_offers = settle(
        theirs, sides.theirs, their_dice, loss if sides.lead > 0 else 0
    )
    lines = [sides.line(what), *of_hero(actor, our_lines), *of_hero(target, their_lines)]
    if loss != abs(sides.lead):
        lines.append(ruling(_("The loss is the one chosen, in place of the difference in Successes")))
    offers = [*offers_to(actor, 0, our_offers), *offers_to(target, 1, their_offers)]
    report = Report(lines, {**sides.facts, "loss": loss}, sides.outcome, offers)
    return cast._replace(characters=(actor, target)), report
