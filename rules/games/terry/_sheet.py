"""What is read off a sheet: derived values, states, the summary, and a foe's few figures."""

from collections.abc import Iterator

from rules._core.actions import Offer
from rules._core.fields import Params, choice, count
from rules._core.game import Gauge, State, Summary
from rules._core.text import Text, joined
from rules._core.values import Derived
from rules.games.terry._armour import defence, heaviest_armour
from rules.games.terry._attacks import attack_dice, attack_target, critical_bonus, damage_bonus
from rules.games.terry._character import MOST_RANK, Affliction, Terry
from rules.games.terry._condition_table import RULES
from rules.games.terry._conditions import DEAD, DOWN, can
from rules.games.terry._d100 import PUT_OUT
from rules.games.terry._growth import CREATION_WARNINGS, eveil_open, pool_points, stat_points
from rules.games.terry._life import AFTER_DEATH, due, inventory_lost, survival_chance
from rules.games.terry._reactions import reactions_left
from rules.games.terry._roleplay import (
    BREAK_FREE,
    enquete_bonus,
    intervention_bonus,
    social_bonus,
    strength_bonus,
)
from rules.games.terry._skills import casting_delay
from rules.games.terry._terms import AttackKind, Condition, Deed, Nature, Reaction, Stat, _
from rules.games.terry._turns import initiative_bonus, turn_damage

WAYS_OUT = {
    Condition.BRULURE: Offer(PUT_OUT, "put_out"),
    Condition.RETENTION: Offer(BREAK_FREE, "break_free"),
}


def derive(character: Terry) -> dict[str, Derived]:
    return {
        "heaviest_armour": heaviest_armour(character),
        **{f"defence.{nature}": defence(character, nature) for nature in Nature},
        "survival_chance": survival_chance(character),
        **{f"attack.{kind}.target": attack_target(character, kind) for kind in AttackKind},
        **{f"attack.{kind}.dice": attack_dice(character, kind) for kind in AttackKind},
        "damage_bonus": damage_bonus(character),
        "critical_bonus": critical_bonus(character),
        **{f"reactions_left.{reaction}": reactions_left(character, reaction) for reaction in Reaction},
        **{f"can.{deed}": can(character, deed) for deed in Deed},
        "turn_damage": turn_damage(character),
        "casting_delay": casting_delay(character),
        "initiative_bonus": initiative_bonus(character),
        "enquete_bonus": enquete_bonus(character),
        "social_bonus": social_bonus(character),
        "strength_bonus": strength_bonus(character),
        "intervention_bonus": intervention_bonus(character),
        "creation.stat_points": stat_points(character),
        "creation.pool_points": pool_points(character),
        "eveil_open": eveil_open(character),
        "inventory_lost": inventory_lost(character),
    }


def _chip(row: Affliction) -> State:
    condition, rule = row.condition, RULES[row.condition]
    strength = _("Powerful condition.") if rule.powerful else _("Weak condition.")
    source = _("Inflicted by {name}.", name=row.source) if row.source else ""
    cure = Offer(_("Lift {name}", name=condition), "cure", {"condition": condition.value})
    hint = joined([rule.effect, strength, source], " ")
    return State(condition.value, condition.label, hint, row.turns, remedy=WAYS_OUT.get(condition, cure))


def states(character: Terry) -> Iterator[State]:
    if character.dead:
        yield State("dead", DEAD, AFTER_DEATH, grave=True)
    if character.down:
        chance = survival_chance(character).value
        hint = _("At 0 PV: a survival test at the start of the turn, with a {chance}% chance.", chance=chance)
        yield State("down", DOWN, hint, grave=True, remedy=due(character))
    yield from map(_chip, character.afflictions.values())
    for buff in character.buffs:
        label = _("{name} (casting)", name=buff.title) if buff.casting else buff.title
        end = Offer(_("Lift {name}", name=buff.title), "end_buff", {"buff": buff.id or buff.name})
        yield State(f"buff:{buff.id}", label, buff.text, buff.casting or buff.turns, remedy=end)


def summary(character: Terry) -> Summary:
    standing = _("Level {level}, rank {rank}", level=character.level, rank=character.rank)
    gauges = [
        Gauge(_("PV"), character.pv.current, character.pv.max),
        Gauge(_("PM"), character.pm.current, character.pm.max),
    ]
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


class Foe(Params):
    pv: int = count(_("PV"), 25, low=1)
    physique: int = count(Stat.PHYSIQUE.label, 50)
    mental: int = count(Stat.MENTAL.label, 50)
    rank: int = count(_("Rank of existence"), 1, low=1, high=MOST_RANK)
    attack: AttackKind = choice(_("Attack"), AttackKind.MELEE)
    physical: int = count(_("Physical DEF"))
    magical: int = count(_("Magical DEF"))


def make_foe(foe: Foe) -> Terry:
    """Its DEF has no weight, as a hide would, and a player's creation budgets do not bind it."""
    return Terry().but(
        creating=False,
        allowed_warnings=CREATION_WARNINGS,
        rank=foe.rank,
        stats={"physique": foe.physique, "mental": foe.mental},
        pv={"max": foe.pv, "current": foe.pv},
        armour={"physical": foe.physical, "magical": foe.magical},
        weapons=[{"id": "attack", "kind": foe.attack}],
    )
