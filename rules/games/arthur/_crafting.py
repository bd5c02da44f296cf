"""Crafting: a test of Arts whose difficulty is the Quality of the work."""

from rules._core.actions import Report
from rules._core.context import ActionContext
from rules._model.fields import Params, count, line
from rules._model.text import joined
from rules._model.values import ruling_line
from rules.games.arthur._character import Hero
from rules.games.arthur._checks import Persevere, WithLimit, attempt, out_of_reach
from rules.games.arthur._derived import ARTS_AS_THEY_STAND, best_quality, best_quality_rested
from rules.games.arthur._enums import (
    COMMON,
    PERFECT,
    WEAK,
    Gift,
    _,
    levels_to_perfect,
)
from rules.games.arthur._pool import WithDice, WithSpeciality, WithVirtue


class Work(Params):
    quality: int = count(_("Quality"), COMMON, low=WEAK, high=PERFECT, among=levels_to_perfect)
    work: str | None = line(
        _("Name of the work"), None, hint=_("Name it, and it becomes an Asset once made.")
    )


class Craft(WithLimit, WithDice, WithVirtue, WithSpeciality, Work):
    pass


def craft(hero: Hero, params: Craft, context: ActionContext) -> tuple[Hero, Report]:
    best = best_quality(hero, speciality=bool(params.speciality))
    if params.quality > best:
        why = out_of_reach(params.quality, best)
        if params.quality <= best_quality_rested(hero, speciality=bool(params.speciality)):
            why = joined([why, ruling_line(ARTS_AS_THEY_STAND)], " ")
        context.forbid(why)
    pool = {name: value for name, value in params if name != "quality"}
    test_params = Persevere.validated({**pool, "gift": Gift.ARTS, "difficulty": params.quality})
    return attempt(hero, test_params, context, _("Crafting"))
