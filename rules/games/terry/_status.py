"""States, the summary, warnings and what is left to do."""

from collections.abc import Iterator

from rules._core.actions import FollowUp
from rules._core.game import Gauge, Notice, State, Summary
from rules._model.text import Text, joined
from rules._model.values import ruling_line
from rules.games.terry._advancement import STAT_RANGE, TALENTS, eveil_open, pool_points, stat_points
from rules.games.terry._armour import can_wear, defence, no_defence
from rules.games.terry._character import EVEIL, Affliction, Terry
from rules.games.terry._checks import PUT_OUT
from rules.games.terry._condition_rules import RULES
from rules.games.terry._conditions import DEAD, DOWN
from rules.games.terry._enums import ARCHETYPES, Condition, DodgeAgainst, Nature, Reaction, Stat, _
from rules.games.terry._healing import AFTER_DEATH, due, survival_chance
from rules.games.terry._reactions import reactions_left
from rules.games.terry._roleplay import (
    BREAK_FREE,
)
from rules.games.terry._skills import playing_of

PV_COLOUR = "#b3323f"
REMEDIES = {
    Condition.BRULURE: FollowUp(PUT_OUT, "put_out"),
    Condition.RETENTION: FollowUp(BREAK_FREE, "break_free"),
}


def _chip(row: Affliction) -> State:
    condition, rule = row.condition, RULES[row.condition]
    strength = _("Powerful condition.") if rule.powerful else _("Weak condition.")
    source = _("Inflicted by {name}.", name=row.source) if row.source else ""
    cure = FollowUp(_("Lift {name}", name=condition), "cure", {"condition": condition.value})
    hint = joined([rule.effect, strength, source], " ")
    return State(
        condition.value,
        condition.label,
        hint,
        row.turns,
        remedy=REMEDIES.get(condition, cure),
        boon=condition is Condition.INVISIBILITE,
        turns_path=f"conditions.{row.id}.turns",
        cure=cure,
    )


def states(character: Terry) -> Iterator[State]:
    if character.dead:
        yield State("dead", DEAD, AFTER_DEATH, grave=True, is_death=True)
    if character.down:
        chance = survival_chance(character).value
        hint = _("At 0 PV: a survival test at the start of the turn, with a {chance}% chance.", chance=chance)
        yield State("down", DOWN, hint, grave=True, remedy=due(character))
    yield from map(_chip, character.afflictions.values())
    for buff in character.buffs:
        label = _("{name} (casting)", name=buff.title) if buff.casting else buff.title
        end = FollowUp(_("Lift {name}", name=buff.title), "end_buff", {"buff": buff.id or buff.name})
        yield State(
            f"buff:{buff.id}",
            label,
            buff.text,
            buff.casting or (None if buff.to_play else buff.turns),
            remedy=playing_of(character, buff) or end,
            boon=True,
            turns_path=f"buffs.{buff.id}.{'casting' if buff.casting else 'turns'}",
            cure=end,
        )


def summary(character: Terry) -> Summary:
    standing = _("Level {level}, rank {rank}", level=character.level, rank=character.rank)
    gauges = [
        Gauge(
            _("PV"), character.pv.current, character.pv.max, colour=PV_COLOUR, vital=True, path="pv.current"
        ),
    ]
    if character.pm.max or character.pm.current:
        gauges.append(Gauge(_("PM"), character.pm.current, character.pm.max, path="pm.current"))
    figures = [
        (_("DEF P/M"), joined([defence(character, nature).shown for nature in Nature], "/")),
        (_("Parries"), reactions_left(character, Reaction.PARRY).shown),
        (_("Dodges"), reactions_left(character, Reaction.DODGE).shown),
    ]
    recap: list[Text] = []
    if character.falls and not character.dead:
        chance = survival_chance(character).value
        recap.append(_("Chance of survival: {chance}%", chance=chance))
    if (missing := eveil_open(character).value - len(character.eveil)) > 0:
        recap.append(_.plural("{count} Awakening to design", "{count} Awakenings to design", missing))
    if character.intervention_used:
        recap.append(_("Divine intervention used"))
    return Summary(joined([character.concept.strip(), standing], " · "), gauges, figures, recap)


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
    if not can_wear(character, character.armour.weight):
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
