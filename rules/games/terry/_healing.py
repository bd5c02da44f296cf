"""Regaining PV and PM, and the survival test."""

from rules._core.actions import FollowUp, NoParams, Report
from rules._core.context import ActionContext
from rules._model import paths
from rules._model.errors import Refused
from rules._model.fields import REQUIRED, Params, count
from rules._model.text import Text
from rules._model.values import Reason, Sum, Term, Verdict, derived_sum, ruling_line
from rules.games.terry._character import Reserve, Terry
from rules.games.terry._damage import pv_change
from rules.games.terry._dice import Result, roll_under, with_lines
from rules.games.terry._enums import Condition, _
from rules.games.terry._rulings import rounding, ruling_if

SURVIVAL_CHANCES = (50, 40, 30, 20, 10, 5)  # by earlier falls
SURVIVAL_TEST = _("Survival test")
AFTER_DEATH = _("The inventory is lost; the AJD are kept for 30 days, for a new character.")


def survival_chance(character: Terry) -> Sum:
    first = SURVIVAL_CHANCES[0]
    terms = [Term(_("Base"), first)]
    if falls := character.falls:
        chance = SURVIVAL_CHANCES[min(falls, len(SURVIVAL_CHANCES) - 1)]
        terms.append(Term(_.plural("{count} earlier fall", "{count} earlier falls", falls), chance - first))
    return derived_sum(character, "survival_chance", _("Chance of survival"), terms, least=0, most=100)


def inventory_lost(character: Terry) -> Verdict:
    reason = AFTER_DEATH if character.dead else _("Only death takes the inventory.")
    return Verdict(_("Inventory lost"), character.dead, (Reason(reason),))


def due(character: Terry) -> FollowUp | None:
    return FollowUp(SURVIVAL_TEST, "survival_test") if character.down else None


def pm_change(before: int, after: int) -> Text:
    return _("PM {before} → {after}.", before=before, after=after)


def _set_pv(character: Terry, pv: int) -> tuple[Terry, list[Text]]:
    """A fall counts once it ends, so that its own test still uses the earlier chance."""
    before = character.pv.current
    character = paths.put(character, "pv.current", pv)
    lines = [pv_change(before, pv)]
    if before == 0 < pv:
        character = paths.add(character, "falls", 1)
        chance = survival_chance(character).value
        lines.append(_("Back up. At the next fall, the chance of survival is {chance}%.", chance=chance))
    return character, lines


def _refilled(pool: Reserve, amount: int) -> int:
    return max(pool.current, min(pool.max, pool.current + amount))


def regain_pv(character: Terry, amount: int, context: ActionContext) -> tuple[Terry, list[Text]]:
    halved: list[Text] = []
    if character.has(Condition.EMPOISONNEMENT):
        halved.append(_("Poison halves the healing: {amount} → {half}.", amount=amount, half=amount // 2))
        halved += rounding(amount)
        amount //= 2
    falls = character.falls
    character, lines = _set_pv(character, _refilled(character.pv, amount))
    lines += ruling_if(character.falls > falls, _("A fall that healing ends counts too"))
    if character.dead and character.pv.current:
        character = character.replace(dead=False, died_on="")
    return character, [*lines, *halved]


class Heal(Params):
    amount: int = count(_("PV"), REQUIRED)


class RestorePm(Params):
    amount: int = count(_("PM"), REQUIRED)


def heal(character: Terry, params: Heal, context: ActionContext) -> tuple[Terry, Report]:
    healed, lines = regain_pv(character, params.amount, context)
    return healed, Report(lines, {"healed": healed.pv.current - character.pv.current})


def restore_pm(character: Terry, params: RestorePm, context: ActionContext) -> tuple[Terry, Report]:
    before, after = character.pm.current, _refilled(character.pm, params.amount)
    report = Report([pm_change(before, after)], {"restored": after - before})
    return paths.put(character, "pm.current", after), report


def survival_test(character: Terry, params: NoParams, context: ActionContext) -> tuple[Terry, Report]:
    if not character.down:
        raise Refused(_("Only a living character at 0 PV takes a survival test."))
    report = roll_under(SURVIVAL_TEST, survival_chance(character), context, ours=False)
    if report.outcome is Result.FAILURE:
        return character.replace(dead=True, died_on=context.today), with_lines(
            report, [_("Death."), AFTER_DEATH]
        )
    character, lines = _set_pv(character, 1)
    return character, with_lines(report, [ruling_line(_("Success leaves 1 PV")), *lines])
