"""Creation budgets, levels and the Éveil."""

from rules._core.actions import NoParams, Report
from rules._core.context import ActionContext
from rules._core.game import Experience
from rules._dice.dice import Dice
from rules._model import paths
from rules._model.fields import REQUIRED, Params, choice, count, line
from rules._model.text import Choice, Text
from rules._model.values import Sum, Term, derived_sum
from rules.games.terry._character import EVEIL, Affinity, Reserve, Terry
from rules.games.terry._enums import Stat, _
from rules.games.terry._rulings import ruling_if

STAT_POINTS = 150
STAT_RANGE = range(20, 81)
POOL_POINTS = 50
TALENTS = 2
CREATION_WARNINGS = ("stat_points", "pool_points", *(f"{stat}_out_of_range" for stat in Stat))


def stat_points(character: Terry) -> Sum:
    terms = [Term(_("At creation"), STAT_POINTS), *(Term(stat.label, -character.stat(stat)) for stat in Stat)]
    return derived_sum(character, "creation.stat_points", _("Stat points left"), terms)


def pool_points(character: Terry) -> Sum:
    terms = [Term(_("At creation"), POOL_POINTS), Term(_("PV"), -character.pv.max)]
    terms.append(Term(_("PM"), -character.pm.max))
    return derived_sum(character, "creation.pool_points", _("PV and PM points left"), terms)


def eveil_open(character: Terry) -> Sum:
    terms = []
    for level in EVEIL:
        why_not = "" if character.level >= level else _("not reached yet")
        terms.append(Term(_("Level {level}", level=level), 1, why_not=why_not))
    return derived_sum(character, "eveil_open", _("Awakenings open"), terms, least=0)


class LevelUp(Params):
    pv_max: int = count(_("New maximum PV"), REQUIRED, low=1, suggest=lambda character: _kept(character.pv))
    pm_max: int = count(_("New maximum PM"), REQUIRED, suggest=lambda character: _kept(character.pm))


def _kept(pool: Reserve) -> list[tuple[int, Text]]:
    return [(pool.max, _("{max} (unchanged)", max=pool.max))]


def level_up(character: Terry, params: LevelUp, context: ActionContext) -> tuple[Terry, Report]:
    level = character.level + 1
    lines: list[Text] = [_("Level {before} → {after}.", before=character.level, after=level)]
    raised = params.pv_max > character.pv.max or params.pm_max > character.pm.max
    for path, label, most in (("pv", _("PV"), params.pv_max), ("pm", _("PM"), params.pm_max)):
        pool: Reserve = paths.get(character, path)
        if most < pool.max:
            figures = {"what": label, "before": pool.max, "after": most, "total": pool.max + most}
            context.forbid(
                _(
                    "Maximum {what} would fall from {before} to {after}. To gain {after}, type {total}.",
                    **figures,
                )
            )
        lines.append(_("Maximum {what} {before} → {after}.", what=label, before=pool.max, after=most))
        character = paths.put(character, path, pool.replace(max=most, current=min(pool.current, most)))
    lines += ruling_if(raised, _("A higher maximum gives nothing back"))
    if level in EVEIL:
        active, passive = EVEIL[level]
        opens = _(
            "An Awakening opens! Most effects: {active} if it is active, {passive} if it is passive.",
            active=active,
            passive=passive,
        )
        lines.append(opens)
    return character.replace(level=level), Report(lines, {"level": level, "eveil": level in EVEIL})


class Gain(Choice):
    LEVEL = "level", _("Levels")


class Award(Params):
    gain: Gain = choice(_("Gain"), Gain.LEVEL)
    amount: int = count(_("Levels"), REQUIRED, low=1, high=20)
    note: str = line(_("Note"))


def award(character: Terry, params: Award, context: ActionContext) -> tuple[Terry, Report]:
    """The text has no experience points: levels are given."""
    level = character.level + params.amount
    lines: list[Text] = [_("Level {before} → {after}.", before=character.level, after=level), params.note]
    lines += [_("An Awakening opens!") for each in EVEIL if character.level < each <= level]
    lines.append(_("Set the new maximum PV and PM with the GM."))
    return character.replace(level=level), Report(list(filter(None, lines)), {"level": level})


def experience(character: Terry) -> Experience:
    return Experience(_("Level"), character.level)


def draw_affinity(character: Terry, params: NoParams, context: ActionContext) -> tuple[Terry, Report]:
    drawn = character.affinity.number
    if drawn is not None:
        context.forbid(_("An affinity is drawn once and for all."))
    (face,) = context.roll(Dice(_("Affinity"), 1))
    affinity = character.affinity.replace(number=face) if drawn in (None, face) else Affinity(number=face)
    line = _("{label}: {total}.", label=_("Affinity"), total=face)
    return character.replace(affinity=affinity), Report([line], {"affinity": face})
