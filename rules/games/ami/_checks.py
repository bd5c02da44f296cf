"""The tests that one character makes: any talent, or a jump."""

from rules._core.actions import Action, ActionKind, FollowUp, Report
from rules._core.context import ActionContext
from rules._model.fields import Params, choice, count, flag
from rules._model.text import Catalogue
from rules.games.ami import _rulings as rulings
from rules.games.ami._attempts import attempt, difficulty_field, must_be_able, reserve_field, spend
from rules.games.ami._character import Explorer
from rules.games.ami._dice import TARGET, RollOutcome, roll_without_target
from rules.games.ami._enums import Reserve
from rules.games.ami._healing import care_points, treatment_offers
from rules.games.ami._rolling import roll_with_margin
from rules.games.ami._talents import Talent

_ = Catalogue("ami")

_ASSURED = _("If the GM agrees, up to three dice are not rolled and count as 3s.")


class TalentTest(Params):
    talent: Talent = choice(_("Talent"))
    difficulty: int = difficulty_field()
    reserve: Reserve | None = reserve_field()
    assured: int = count(_("Assured dice"), high=3, hint=_ASSURED)
    outside_speciality: bool = flag(_("Outside a speciality"), hint=_("For Fighting only."), advanced=True)
    in_speciality: bool = flag(_("Speciality"), internal=True)  # The steps show odds before one is chosen.


def talent_test(explorer: Explorer, params: TalentTest, context: ActionContext) -> tuple[Explorer, Report]:
    must_be_able(explorer, context)
    after, spent = spend(explorer, params.reserve, context)
    ready = attempt(
        explorer,
        params.talent,
        params.difficulty,
        params.reserve,
        assured=params.assured,
        specialised=False if params.outside_speciality else params.in_speciality or None,
    )
    result = roll_with_margin(ready, context)
    follow_ups: list[FollowUp] = []
    lines = result.margin_lines
    if result.outcome.succeeds and params.talent is Talent.MEDECINE:
        follow_ups = treatment_offers(explorer, care_points(result))
        lines += rulings.when(follow_ups and result.total < TARGET, rulings.CARE_EXPLOIT)
    if result.outcome.succeeds and params.talent is Talent.SE_BATTRE:
        follow_ups = [FollowUp(_("Roll damage"), "damage_roll", {"margin": result.margin})]
    return after, Report([*lines, *spent], result.facts, result.outcome, follow_ups)


class Jump(Params):
    difficulty: int = difficulty_field()
    reserve: Reserve | None = reserve_field()
    assured: int = count(_("Assured dice"), high=3, hint=_ASSURED, advanced=True)


def jump(explorer: Explorer, params: Jump, context: ActionContext) -> tuple[Explorer, Report]:
    must_be_able(explorer, context)
    after, spent = spend(explorer, params.reserve, context)
    ready = attempt(explorer, Talent.PROGRESSER, params.difficulty, params.reserve, assured=params.assured)
    result = roll_without_target(ready, context)
    fumbled = result.outcome is RollOutcome.FUMBLE
    reach = 0 if fumbled else max(0, result.total)
    lengths = {"high_cm": 10 * reach, "standing_cm": 20 * reach, "running_cm": 40 * reach}
    line = _("{high_cm} cm high, {standing_cm} cm standing, {running_cm} cm with a run-up.", **lengths)
    lines = [*result.score_lines, line, *rulings.when(fumbled, rulings.FUMBLED_JUMP), *spent]
    # Whether the distance is enough is for the GM to say.
    outcome = result.outcome if result.outcome in (RollOutcome.FUMBLE, RollOutcome.EXPLOIT) else None
    return after, Report(lines, {"total": result.total, **lengths}, outcome)


ACTIONS: tuple[Action[Explorer], ...] = (
    Action(
        "test", _("Talent test"), TalentTest, talent_test, _("3D6 + potential + difficulty."), ActionKind.TEST
    ),
    Action("jump", _("Jump"), Jump, jump, _("An Athletics test gives the distance.")),
)
