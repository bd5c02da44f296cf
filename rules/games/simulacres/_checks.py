"""The test actions: ordinary, survival and wake tests."""

from rules._core.actions import FollowUp, Report
from rules._core.context import ActionContext
from rules._model.errors import Refused
from rules._model.fields import Params, choice, flag, number
from rules._model.values import ruling_line
from rules.games.simulacres._character import Adventurer
from rules.games.simulacres._conditions import require_able_to_act
from rules.games.simulacres._derived import check_bonus, survival, wake
from rules.games.simulacres._dice import CheckOutcome, roll_check
from rules.games.simulacres._enums import Component, Means, Track, _
from rules.games.simulacres._markers import restore
from rules.games.simulacres._places import is_down
from rules.games.simulacres._reports import recovery_lines

SURVIVAL_TEST = FollowUp(_("Survival test"), "survival_test")
WAKE_TEST = FollowUp(_("Wake test"), "wake_test")


class OrdinaryTest(Params):
    component: Component = choice(_("Component"))
    means: Means = choice(_("Means used"))
    modifier: int = number(_("Modifier"), signed=True, hint=_("Kingdom, Talent and difficulty go here."))
    passive: bool = flag(
        _("Passive test"), hint=_("One that is undergone, so even someone in a coma or unconscious takes it.")
    )


class StateTest(Params):
    modifier: int = number(_("Modifier"), signed=True, advanced=True)


def ordinary_test(
    character: Adventurer, params: OrdinaryTest, context: ActionContext
) -> tuple[Adventurer, Report]:
    if not params.passive:
        require_able_to_act(character, context)
    bonus = check_bonus(character, params.component, params.means)
    return character, roll_check(character, bonus.label, bonus.terms, params.modifier, context)[1]


def may_wake(character: Adventurer) -> bool:
    return is_down(character, Track.PS) and character.turn.may_wake


def survival_test(
    character: Adventurer, params: StateTest, context: ActionContext
) -> tuple[Adventurer, Report]:
    if character.dead or not is_down(character, Track.PV):
        raise Refused(_("Only someone in a coma takes a survival test."))
    bonus = survival(character)
    report = roll_check(character, bonus.label, bonus.terms, params.modifier, context)[1]
    if report.outcome is CheckOutcome.FAILURE:
        lines = [*report.lines, _("Death. The items stay on the board.")]
        return character.replace(dead=True), report._replace(lines=lines)
    follow_ups = [WAKE_TEST] if may_wake(character) else []
    return character, report._replace(lines=[*report.lines, _("The coma goes on.")], follow_ups=follow_ups)


def wake_test(character: Adventurer, params: StateTest, context: ActionContext) -> tuple[Adventurer, Report]:
    if character.dead or not is_down(character, Track.PS):
        raise Refused(_("Only someone unconscious takes a wake test."))
    if not may_wake(character):
        context.forbid(_("A full turn must pass before the first wake test."))
    bonus = wake(character)
    margin, report = roll_check(character, bonus.label, bonus.terms, params.modifier, context)
    if report.outcome is CheckOutcome.FAILURE:
        return character, report._replace(lines=[*report.lines, _("No waking this turn.")])
    awake = restore(character, Track.PS, max(1, margin), cures=True)
    least = [ruling_line(_("Waking lifts at least one marker"))] if margin < 1 else []
    return awake, report._replace(lines=[*report.lines, *least, *recovery_lines(character, awake)])
