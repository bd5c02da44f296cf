"""Spending adventure points, and buying Talents with them."""

from rules._core.actions import Report
from rules._core.context import ActionContext
from rules._core.game import Experience
from rules._model.errors import Refused
from rules._model.fields import REQUIRED, Params, choice, count, line, number
from rules._model.text import Choice, Text, joined
from rules._model.values import ruling_line
from rules.games.simulacres._character import Adventurer, Talent
from rules.games.simulacres._conditions import require_able_to_act
from rules.games.simulacres._enums import _
from rules.games.simulacres._reports import report_changes

UNDERPAID = ruling_line(_("The purchase takes what there is"))


class BuyTalent(Params):
    name: str = line(_("Name"), REQUIRED)
    cost: int = count(_("Cost in PA"), REQUIRED)
    speciality: str = line(_("Speciality"))
    text: str = line(_("Text"))
    level: int = number(_("Level"), 1, low=1, high=3, advanced=True)


def spend(character: Adventurer, cost: int, context: ActionContext) -> tuple[Adventurer, list[Text]]:
    """Pay adventure points, with a line if the GM allows a purchase beyond them."""
    held = character.adventure_points
    if cost > held:
        context.forbid(_("This costs {cost} PA, with only {held} to spend.", cost=cost, held=held))
    return character.replace(adventure_points=max(0, held - cost)), [UNDERPAID] if cost > held else []


def buy_talent(character: Adventurer, params: BuyTalent, context: ActionContext) -> tuple[Adventurer, Report]:
    name = params.name.strip()
    if not name:
        raise Refused(_("Give the Talent a name."))
    require_able_to_act(character, context)
    if params.level > 1:
        context.forbid(_("Only level 1 Talents can be bought."))
    if not character.talents_to_buy:
        deadline = ruling_line(_("Buying closes when the first turn ends"))
        context.forbid(
            joined([_("Up to three Talents can be bought at the start of a game."), deadline], " ")
        )
    talent = Talent.validated({**dict(params), "id": context.new_id(), "name": name})
    paid, underpaid = spend(character, params.cost, context)
    after = paid.replace(
        talents=(*character.talents, talent), talents_to_buy=max(0, character.talents_to_buy - 1)
    )
    return report_changes(character, after, _("New Talent: {name}.", name=name), *underpaid)


class Gain(Choice):
    PA = "pa", _("Adventure points (PA)")


class Award(Params):
    gain: Gain = choice(_("Gain"), Gain.PA)
    amount: int = count(_("Adventure points (PA)"), REQUIRED, low=1)
    note: str = line(_("Note"))


def award(character: Adventurer, params: Award, context: ActionContext) -> tuple[Adventurer, Report]:
    after = character.replace(adventure_points=character.adventure_points + params.amount)
    return report_changes(character, after, *filter(None, [params.note]))


def experience(character: Adventurer) -> Experience:
    spent = sum(talent.cost for talent in character.talents)
    return Experience("PA", character.adventure_points + spent, spent)
