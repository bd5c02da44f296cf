"""Enquête, the social contests, breaking free, and the call on one's god."""

from rules._core.actions import NoParams, Report
from rules._core.context import ActionContext
from rules._core.modifier_text import modifier_lines
from rules._dice.dice import Check, add_face
from rules._dice.expressions import Expression
from rules._model.fields import Params, choice, count, number
from rules._model.text import Choice, Text, joined, plain
from rules._model.values import Sum, Term, derived_sum, ruling_line
from rules.games.terry._character import Terry
from rules.games.terry._conditions import inflict, remove_conditions, require, require_condition
from rules.games.terry._dice import Contest, Result, compare, contest, d100, stat_term, versus, with_lines
from rules.games.terry._enums import INVESTIGATION_TALENTS, Capability, Condition, Stat, Talent, _
from rules.games.terry._rulings import ruling_if

ENQUETE = _("Investigation")
INTERVENTION = _("Divine intervention")
BREAK_FREE = _("Break free")


class Approach(Choice):
    CHARME = "charme", _("Charm")
    CORRUPTION = "corruption", _("Corruption")
    NEGOCIATION = "negociation", _("Negotiation")


TALENT_FOR = {
    Approach.CHARME: Talent.SEDUCTEUR,
    Approach.CORRUPTION: Talent.CORRUPTEUR,
    Approach.NEGOCIATION: Talent.NEGOCIANT,
}


def enquete_bonus(character: Terry) -> Sum:
    return derived_sum(character, "enquete_bonus", ENQUETE, [stat_term(character, Stat.MENTAL)], signed=True)


def social_bonus(character: Terry) -> Sum:
    terms = [stat_term(character, Stat.MENTAL), stat_term(character, Stat.SOCIAL)]
    return derived_sum(character, "social_bonus", _("Social contest"), terms, signed=True)


def strength_bonus(character: Terry) -> Sum:
    terms = [stat_term(character, Stat.PHYSIQUE)]
    return derived_sum(character, "strength_bonus", _("Strength contest"), terms, signed=True)


def intervention_bonus(character: Terry) -> Sum:
    rank = character.divine_rank
    terms = [Term(_("Divine rank"), 10 * rank, f"10 × {rank}"), Term(_("Secret"), character.secret)]
    return derived_sum(character, "intervention_bonus", INTERVENTION, terms, signed=True)


def _require_talent(
    character: Terry, what: Text, talents: tuple[Talent, ...], context: ActionContext
) -> None:
    require(character, Capability.ACT, what, context)
    if not set(talents) & set(character.talents):
        context.forbid(_("{what} needs a talent: {talents}.", what=what, talents=joined(talents, " / ")))


def _open_roll(label: Text, bonus: Sum, context: ActionContext) -> Report:
    total = context.total(label, Expression(((1, 100),), bonus.value))
    lines = [_("{label}: {total}.", label=label, total=plain(total))]
    return Report([*lines, *modifier_lines(term for term in bonus.terms if term.source)], {"total": total})


def enquete(character: Terry, params: NoParams, context: ActionContext) -> tuple[Terry, Report]:
    _require_talent(character, ENQUETE, INVESTIGATION_TALENTS, context)
    report = _open_roll(ENQUETE, enquete_bonus(character), context)
    return character, with_lines(report, [_("The higher the total, the more the GM reveals.")])


class ApproachParams(Params):
    approach: Approach = choice(
        _("Approach"),
        Approach.CHARME,
        hint=_("At close range: Corruption in a fight, the others outside one."),
    )


class Social(ApproachParams):
    against: int | None = number(_("Opponent's total"), None, hint=_("Empty: only roll your own total."))


def allow_approach(character: Terry, approach: Approach, context: ActionContext) -> None:
    _require_talent(character, approach.label, (TALENT_FOR[approach],), context)


def charm_initiator(
    character: Terry, approach: Approach, winner: str, context: ActionContext
) -> tuple[Terry, list[Text]]:
    """The loser is charmed, even if it began the contest."""
    # Corruption is tried on the loser's own turn, whose end must not wear the Charme off.
    turns = 2 if approach is Approach.CORRUPTION else None
    character, lines = inflict(character, Condition.CHARME, context, turns=turns, source=winner)
    return character, [*lines, ruling_line(_("Who began the contest can be charmed too"))]


def negotiation(report: Report) -> Report:
    won = report.outcome is Contest.WIN
    return with_lines(report, [_("The negotiation opens.") if won else _("No negotiation.")])


def social(character: Terry, params: Social, context: ActionContext) -> tuple[Terry, Report]:
    allow_approach(character, params.approach, context)
    label, bonus, against = params.approach.label, social_bonus(character), params.against
    if against is None:
        return character, _open_roll(label, bonus, context)
    notes = [_("Wins above {target}.", target=plain(against))]
    check = Check(
        label,
        [d100(label)],
        bonus.value,
        add_face,
        lambda ours: compare(ours - against),
        Contest,
        bonus,
        notes,
    )
    total = context.test(check)
    report = Report(versus(label, total, against), {"total": total, "against": against}, check.outcome(total))
    if params.approach is Approach.NEGOCIATION:
        return character, negotiation(report)
    lines: list[Text] = [_("The opponent is under Charm.")] if report.outcome is Contest.WIN else []
    if report.outcome is Contest.LOSS:
        character, lines = charm_initiator(character, params.approach, "", context)
    return character, with_lines(report, lines)


class BreakFree(Params):
    holder_physique: int = count(_("Holder's Physique"), 50)


def struggle(
    character: Terry, names: tuple[Text, Text], holder: int, context: ActionContext
) -> tuple[Terry, Report]:
    require_condition(character, Condition.RETENTION)
    require(character, Capability.STIR, BREAK_FREE, context)
    notes = [ruling_line(_("Each side adds its Physique to a d100"))]
    report = contest(BREAK_FREE, names, strength_bonus(character), holder, context, notes)
    if report.outcome is not Contest.WIN:
        return character, with_lines(report, [_("The grip holds.")])
    character, lines = remove_conditions(character, Condition.RETENTION)
    return character, with_lines(report, lines)


def break_free(character: Terry, params: BreakFree, context: ActionContext) -> tuple[Terry, Report]:
    return struggle(character, (BREAK_FREE, _("The holder")), params.holder_physique, context)


def intervention(character: Terry, params: NoParams, context: ActionContext) -> tuple[Terry, Report]:
    require(character, Capability.ACT, INTERVENTION, context)
    if not character.daeva:
        context.forbid(_("Only a Daeva or above can call on their god."))
    if character.intervention_used:
        context.forbid(_("Divine intervention can be tried only once a game."))

    def outcome(total: int) -> Result:
        return Result.SUCCESS if total > 100 else Result.FAILURE

    with_die = ruling_line(_("A d100 is added to the score"))
    bonus, notes = intervention_bonus(character), [_("Wins above {target}.", target=100), with_die]
    check = Check(INTERVENTION, [d100(INTERVENTION)], bonus.value, add_face, outcome, Result, bonus, notes)
    total = context.test(check)
    answer = _("The god steps in.") if outcome(total) is Result.SUCCESS else _("The god stays silent.")
    lines = [_("{label}: {total}.", label=INTERVENTION, total=plain(total)), with_die, answer]
    lines += ruling_if(outcome(total) is Result.FAILURE, _("A failure uses up the attempt"))
    return character.replace(intervention_used=True), Report(lines, {"total": total}, outcome(total))


def new_game(character: Terry, params: NoParams, context: ActionContext) -> tuple[Terry, Report]:
    return character.replace(intervention_used=False), Report([_("Divine intervention can be tried again.")])
