"""Oppositions: each Success beyond the other side's takes a level off the Gift that it used."""

from collections.abc import Sequence
from typing import NamedTuple

from rules._core.actions import Report
from rules._core.context import ActionContext
from rules._dice.dice import Check, Dice, Outcome, versus
from rules._model.errors import Refused
from rules._model.fields import count
from rules._model.text import Text
from rules._model.values import ruling_line
from rules.games.arthur._character import Hero
from rules.games.arthur._damage import WithGift, lose
from rules.games.arthur._derived import left
from rules.games.arthur._dice import Tally, above_level_ruling, keep_best, roll
from rules.games.arthur._enums import LEGENDARY, _, successes_text
from rules.games.arthur._pool import PoolChoice, PreparedPool, apply_losses, prepare_pool

RULE = _("Each Success beyond the other side's takes one level off its Gift.")


class Exchange(Outcome):
    LOSS = "loss", _("Exchange lost"), "bad"
    TIE = "tie", _("Tie"), "mixed"
    WIN = "win", _("Exchange won"), "good"


class Against(WithGift):
    against: int = count(_("Opponent's Successes"), high=99)


def sacrifice_field(label: Text) -> int:
    field: int = count(label, high=LEGENDARY, advanced=True, hint=_("Each level spent is one more Success."))
    return field


class Oppose(PoolChoice, Against):
    sacrifice: int = sacrifice_field(_("Levels sacrificed"))


def sacrificing(prepared: PreparedPool, levels: int) -> PreparedPool:
    if not levels:
        return prepared
    gift, now = prepared.gift, left(prepared.hero, prepared.gift)
    if levels > now:
        raise Refused(_("{gift} is at {level}, and cannot go below 0.", gift=gift, level=now))
    paid = lose(prepared.hero, gift, levels)
    cost = _("Sacrifice for {successes}: {change}", successes=successes_text(levels), change=paid.line)
    when = ruling_line(_("A sacrifice is declared before the roll, and paid after it"))
    return prepared._replace(hero=paid.hero, costs=[*prepared.costs, cost, when])


class Sides(NamedTuple):
    ours: Tally = Tally()
    theirs: Tally = Tally()
    sacrificed: tuple[int, int] = (0, 0)

    @property
    def lead(self) -> int:
        return self.facts["successes"] - self.facts["against"]

    @property
    def outcome(self) -> Exchange:
        return Exchange.WIN if self.lead > 0 else Exchange.LOSS if self.lead < 0 else Exchange.TIE

    @property
    def facts(self) -> dict[str, int]:
        return {
            "successes": self.ours.successes + self.sacrificed[0],
            "against": self.theirs.successes + self.sacrificed[1],
        }

    def line(self, what: Text) -> Text:
        ours, theirs = successes_text(self.facts["successes"]), self.facts["against"]
        return _("{what}: {successes} against {against}.", what=what, successes=ours, against=theirs)


def _keep_each_best(sides: Sides, dice: Dice, face: int) -> Sides:
    if dice.tag.opposing:
        return sides._replace(theirs=keep_best(sides.theirs, dice, face))
    return sides._replace(ours=keep_best(sides.ours, dice, face))


def opposition_check(
    what: Text,
    ours: Sequence[Dice],
    theirs: Sequence[Dice],
    notes: Sequence[Text],
    *,
    against: int = 0,
    sacrificed: tuple[int, int] = (0, 0),
) -> Check[Sides]:
    """Both sides in one test, so that it has odds. `against` is what the other side has already scored."""
    pool = [*ours, *(dice._replace(tag=dice.tag._replace(opposing=True)) for dice in theirs)]
    start = Sides(theirs=Tally(against), sacrificed=sacrificed)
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


def oppose(hero: Hero, params: Oppose, context: ActionContext) -> tuple[Hero, Report]:
    """One side of an opposition, for a player whose opponent is rolled elsewhere."""
    prepared = sacrificing(prepare_pool(hero, params, context), params.sacrifice)
    notes = [RULE, *prepared.costs, *prepared.notes, above_level_ruling(hero)]
    sides, rolled = roll(
        opposition_check(
            params.gift.label,
            prepared.dice,
            (),
            notes,
            against=params.against,
            sacrificed=(params.sacrifice, 0),
        ),
        context,
    )
    hero, lines, follow_ups = apply_losses(prepared, sides.ours, rolled, max(-sides.lead, 0))
    if sides.lead > 0:
        lines.append(
            _.plural("The opponent loses {count} level.", "The opponent loses {count} levels.", sides.lead)
        )
    facts = {**sides.facts, "loss": abs(sides.lead)}
    return hero, Report([sides.line(params.gift.label), *lines], facts, sides.outcome, follow_ups)
