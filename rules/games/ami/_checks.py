"""The tests that one character makes: any talent, a jump, initiative."""

from rules._core.actions import Action, NoParams, Offer, Report, Role
from rules._core.fields import Params, choice, count, flag
from rules._core.table import Table
from rules._core.text import Catalogue, joined
from rules._core.values import Term
from rules.games.ami import _rulings as rulings
from rules.games.ami._attempts import attempt, difficulty_field, must_be_able, reserve_field, spend
from rules.games.ami._character import Explorer, Reserve
from rules.games.ami._dice import TARGET, Luck, measure
from rules.games.ami._healing import care_points, treatment_offers
from rules.games.ami._rolling import resolve
from rules.games.ami._talents import Talent

_ = Catalogue("ami")

_ASSURED = _("If the GM agrees, up to three dice are not rolled and count as 3s.")


class TalentTest(Params):
    talent: Talent = choice(_("Talent"))
    difficulty: int = difficulty_field()
    reserve: Reserve | None = reserve_field()
    assured: int = count(_("Assured dice"), high=3, hint=_ASSURED)
    outside_speciality: bool = flag(_("Outside a speciality"), hint=_("For Fighting only."), advanced=True)


def talent_test(explorer: Explorer, params: TalentTest, table: Table) -> tuple[Explorer, Report]:
    must_be_able(explorer, table)
    after, spent = spend(explorer, params.reserve, table)
    ready = attempt(
        explorer,
        params.talent,
        params.difficulty,
        params.reserve,
        assured=params.assured,
        specialised=False if params.outside_speciality else None,
    )
    result = resolve(ready, table)
    offers: list[Offer] = []
    lines = result.margin_lines
    if result.luck.succeeds and params.talent is Talent.MEDECINE:
        offers = treatment_offers(explorer, care_points(result))
        lines += rulings.when(offers and result.total < TARGET, rulings.CARE_EXPLOIT)
    if result.luck.succeeds and params.talent is Talent.SE_BATTRE:
        offers = [Offer(_("Roll damage"), "damage_roll", {"margin": result.margin})]
    return after, Report([*lines, *spent], result.facts, result.luck, offers)


class Jump(Params):
    difficulty: int = difficulty_field()
    reserve: Reserve | None = reserve_field()
    assured: int = count(_("Assured dice"), high=3, hint=_ASSURED, advanced=True)


def jump(explorer: Explorer, params: Jump, table: Table) -> tuple[Explorer, Report]:
    must_be_able(explorer, table)
    after, spent = spend(explorer, params.reserve, table)
    ready = attempt(explorer, Talent.PROGRESSER, params.difficulty, params.reserve, assured=params.assured)
    result = measure(ready, table)
    fumbled = result.luck is Luck.FUMBLE
    reach = 0 if fumbled else max(0, result.total)
    lengths = {"high_cm": 10 * reach, "standing_cm": 20 * reach, "running_cm": 40 * reach}
    line = _("{high_cm} cm high, {standing_cm} cm standing, {running_cm} cm with a run-up.", **lengths)
    lines = [*result.score_lines, line, *rulings.when(fumbled, rulings.FUMBLED_JUMP), *spent]
    # Whether the distance is enough is for the GM to say.
    outcome = result.luck if result.luck in (Luck.FUMBLE, Luck.EXPLOIT) else None
    return after, Report(lines, {"total": result.total, **lengths}, outcome)


class Initiative(Params):
    surprised: bool = flag(_("Taken by surprise (−6)"))
    reserve: Reserve | None = reserve_field(advanced=True)


def initiative(explorer: Explorer, params: Initiative, table: Table) -> tuple[Explorer, Report]:
    after, spent = spend(explorer, params.reserve, table)
    surprise = [Term(_("Surprise"), -6)] if params.surprised else []
    ready = attempt(explorer, Talent.VIGILANCE, 0, params.reserve, extras=surprise, label=_("Initiative"))
    result = measure(ready, table)._replace(rulings=())  # luck plays no part
    return after, Report([*result.score_lines, *spent], {"total": result.total})


def turn_order(explorer: Explorer, rolled: int) -> tuple[int, int]:
    return rolled, explorer.talents.vigilance.rank


def temporiser(explorer: Explorer, params: NoParams, table: Table) -> tuple[Explorer, Report]:
    must_be_able(explorer, table)
    return explorer, Report([_("Initiative +5 from the next round.")], initiative_shift=5)


ACTIONS: tuple[Action[Explorer], ...] = (
    Action("test", _("Talent test"), TalentTest, talent_test, _("3D6 + potential + difficulty."), Role.TEST),
    Action("jump", _("Jump"), Jump, jump, _("An Athletics test gives the distance.")),
    Action(
        "initiative",
        _("Initiative"),
        Initiative,
        initiative,
        joined([_("A Vigilance test, once a fight."), rulings.INITIATIVE_TIE], " "),
        Role.INITIATIVE,
    ),
    Action("temporiser", _("Bide one's time"), NoParams, temporiser, _("Costs the Action; initiative +5.")),
)
