"""Magic and crafting: tests with conditions of their own."""

from rules._core.actions import Report
from rules._core.fields import Params, choice, count, line
from rules._core.table import Table
from rules._core.text import joined
from rules.games.arthur._character import Hero
from rules.games.arthur._derived import ARTS_AS_THEY_STAND, best_quality, best_quality_rested
from rules.games.arthur._pool import WithDice, WithSpeciality, WithVirtue
from rules.games.arthur._terms import (
    COMMON,
    MAGIC_GIFTS,
    PERFECT,
    WEAK,
    Gift,
    Magic,
    _,
    levels_to_perfect,
    ruling,
)
from rules.games.arthur._traits import find_speciality
from rules.games.arthur._trials import Persevere, WithDifficulty, WithLimit, attempt, out_of_reach


class WithMagic(Params):
    magic: Magic = choice(_("Magic"))


class Spell(WithLimit, WithDice, WithVirtue, WithDifficulty, WithMagic):
    pass


class Work(Params):
    quality: int = count(_("Quality"), COMMON, low=WEAK, high=PERFECT, among=levels_to_perfect)
    work: str | None = line(
        _("Name of the work"), None, hint=_("Name it, and it becomes an Asset once made.")
    )


class Craft(WithLimit, WithDice, WithVirtue, WithSpeciality, Work):
    pass


def cast(hero: Hero, params: Spell, table: Table) -> tuple[Hero, Report]:
    # Without the Speciality, gathering the pool refuses.
    speciality = find_speciality(hero, params.magic) or params.magic.value.capitalize()
    pool = {name: value for name, value in params if name != "magic"}
    trial = Persevere.of({**pool, "gift": MAGIC_GIFTS[params.magic], "speciality": speciality})
    return attempt(hero, trial, table, params.magic.label)


def craft(hero: Hero, params: Craft, table: Table) -> tuple[Hero, Report]:
    best = best_quality(hero, speciality=bool(params.speciality))
    if params.quality > best:
        why = out_of_reach(params.quality, best)
        if params.quality <= best_quality_rested(hero, speciality=bool(params.speciality)):
            why = joined([why, ruling(ARTS_AS_THEY_STAND)], " ")
        table.forbid(why)
    pool = {name: value for name, value in params if name != "quality"}
    trial = Persevere.of({**pool, "gift": Gift.ARTS, "difficulty": params.quality})
    return attempt(hero, trial, table, _("Crafting"))
