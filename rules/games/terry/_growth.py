"""Creation, levels and the Éveil: their budgets, and the warnings when a sheet breaks them."""

from collections.abc import Iterator

from rules._core import paths
from rules._core.actions import NoParams, Report
from rules._core.dice import Dice
from rules._core.fields import REQUIRED, Params, count
from rules._core.game import Notice
from rules._core.table import Table
from rules._core.text import Text, joined
from rules._core.values import Sum, Term, derived_sum
from rules.games.terry._armour import bears, no_defence
from rules.games.terry._character import EVEIL, Affinity, Pool, Terry
from rules.games.terry._rulings import ruling_if, ruling_line
from rules.games.terry._terms import ARCHETYPES, DodgeAgainst, Stat, _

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


def _budgets(character: Terry) -> Iterator[tuple[int, Notice]]:
    for name, path, what, left in (
        ("stat_points", "stats", _("Stats"), stat_points(character).value),
        ("pool_points", "pv.max", _("PV and PM"), pool_points(character).value),
    ):
        if left > 0:
            text = _.plural(
                "{what}: {count} point to spend", "{what}: {count} points to spend", left, what=what
            )
            yield left, Notice(name, text, path)
        elif left < 0:
            text = _.plural(
                "{what}: {count} point too many", "{what}: {count} points too many", -left, what=what
            )
            yield left, Notice(name, text, path)


def _creation_warnings(character: Terry) -> Iterator[Notice]:
    # Points still to spend are a step to do, until the user says that creation is over.
    yield from (notice for left, notice in _budgets(character) if left < 0 or not character.creating)
    for stat in Stat:
        if character.stat(stat) not in STAT_RANGE:
            text = _("At creation, {stat} goes from 20 to 80.", stat=stat)
            yield Notice(f"{stat}_out_of_range", text, f"stats.{stat}")
    talents = set(character.talents)
    if len(talents) > TALENTS:
        yield Notice("too_many_talents", _("A new character has two talents."), "talents")
    if any(len(talents.intersection(archetype)) > 1 for archetype in ARCHETYPES):
        grouping = ruling_line(_("Talents on the same line share one"))
        text = joined([_("The two talents must come from different archetypes."), grouping], " ")
        yield Notice("same_archetype", text, "talents")


def _eveil_warnings(character: Terry) -> Iterator[Notice]:
    abilities = character.eveil
    for ability in abilities:
        level, name = ability.opens_at, ability.title
        if character.level < level:
            text = _("{name} opens at level {level}.", name=name, level=level)
            yield Notice(f"eveil_{level}_too_early", text, "eveil")
        if ability.effects > (most := EVEIL[level][ability.passive]):
            text = _.plural(
                "{name} can have {count} effect at most.",
                "{name} can have {count} effects at most.",
                most,
                name=name,
            )
            yield Notice(f"eveil_{level}_too_many_effects", text, "eveil")
    if len({ability.opens_at for ability in abilities}) < len(abilities):
        yield Notice("eveil_twice", _("Levels 5, 10, 15 and 20 each open only one Awakening."), "eveil")
    if len(abilities) >= len(EVEIL) and len({ability.passive for ability in abilities}) == 1:
        yield Notice(
            "eveil_one_sided", _("The Awakening needs at least one active and one passive."), "eveil"
        )


def _warnings(character: Terry) -> Iterator[Notice]:
    if not bears(character, character.armour.weight):
        yield Notice("armour_too_heavy", no_defence(character), "armour.weight")
    if character.level == 1:
        yield from _creation_warnings(character)
    yield from _eveil_warnings(character)
    for path, label, pool in (("pv", _("PV"), character.pv), ("pm", _("PM"), character.pm)):
        if pool.current > pool.max:
            yield Notice(f"{path}_above_max", _("{what}: above the maximum.", what=label), f"{path}.current")
    for weapon in character.weapons:
        if weapon.cartridges > weapon.max_cartridges:
            text = _("{name} has more cartridges than it can hold.", name=weapon.title)
            yield Notice("too_many_cartridges", text, "weapons")
    for path, skills in (("skills", character.skills), ("eveil", character.eveil)):
        for skill in skills:
            if skill.passive and skill.cost:
                text = _("{name} is a passive: it works by itself and costs no PM.", name=skill.title)
                yield Notice("passive_with_cost", text, path)


def warnings(character: Terry) -> list[Notice]:
    """One for each id, since the GM allows a warning by its id."""
    return list({notice.id: notice for notice in _warnings(character)}.values())


def todo(character: Terry) -> Iterator[Notice]:
    if not character.concept.strip():
        yield Notice("concept", _("Describe your concept"), "concept")
    if character.level == 1:
        yield from (notice for left, notice in _budgets(character) if left > 0)
    if (missing := TALENTS - len(set(character.talents))) > 0:
        yield Notice(
            "talents", _.plural("Choose {count} talent", "Choose {count} talents", missing), "talents"
        )
    if character.options.dodge_against is DodgeAgainst.DODGE and not character.dodge:
        yield Notice("dodge", _("Fill in the Dodge score"), "dodge")
    if (missing := eveil_open(character).value - len(character.eveil)) > 0:
        yield Notice(
            "eveil", _.plural("Design {count} Awakening", "Design {count} Awakenings", missing), "eveil"
        )


class LevelUp(Params):
    pv_max: int = count(_("New maximum PV"), REQUIRED, low=1, suggest=lambda character: _kept(character.pv))
    pm_max: int = count(_("New maximum PM"), REQUIRED, suggest=lambda character: _kept(character.pm))


def _kept(pool: Pool) -> list[tuple[int, Text]]:
    return [(pool.max, _("{max} (unchanged)", max=pool.max))]


def level_up(character: Terry, params: LevelUp, table: Table) -> tuple[Terry, Report]:
    level = character.level + 1
    lines: list[Text] = [_("Level {before} → {after}.", before=character.level, after=level)]
    raised = params.pv_max > character.pv.max or params.pm_max > character.pm.max
    for path, label, most in (("pv", _("PV"), params.pv_max), ("pm", _("PM"), params.pm_max)):
        pool: Pool = paths.get(character, path)
        lines.append(_("Maximum {what} {before} → {after}.", what=label, before=pool.max, after=most))
        character = paths.put(character, path, pool.but(max=most, current=min(pool.current, most)))
    lines += ruling_if(raised, _("A higher maximum gives nothing back"))
    if level in EVEIL:
        active, passive = EVEIL[level]
        opens = _(
            "An Awakening opens! Most effects: {active} if it is active, {passive} if it is passive.",
            active=active,
            passive=passive,
        )
        lines.append(opens)
    return character.but(level=level), Report(lines, {"level": level, "eveil": level in EVEIL})


def draw_affinity(character: Terry, params: NoParams, table: Table) -> tuple[Terry, Report]:
    drawn = character.affinity.number
    if drawn is not None:
        table.forbid(_("An affinity is drawn once and for all."))
    (face,) = table.roll(Dice(_("Affinity"), 1))
    affinity = character.affinity.but(number=face) if drawn in (None, face) else Affinity(number=face)
    line = _("{label}: {total}.", label=_("Affinity"), total=face)
    return character.but(affinity=affinity), Report([line], {"affinity": face})
