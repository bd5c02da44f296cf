"""Every derived value, by its path."""

from rules._model.values import Derived
from rules.games.terry._advancement import eveil_open, pool_points, stat_points
from rules.games.terry._armour import defence, heaviest_armour
from rules.games.terry._character import Terry
from rules.games.terry._checks import stat_target
from rules.games.terry._combat import attack_dice, attack_target, critical_bonus, damage_bonus
from rules.games.terry._conditions import can
from rules.games.terry._enums import AttackKind, Capability, Nature, Reaction, Stat
from rules.games.terry._healing import inventory_lost, survival_chance
from rules.games.terry._reactions import reactions_left
from rules.games.terry._roleplay import (
    enquete_bonus,
    intervention_bonus,
    social_bonus,
    strength_bonus,
)
from rules.games.terry._skills import casting_delay
from rules.games.terry._turns import initiative_bonus, turn_damage


def derive(character: Terry) -> dict[str, Derived]:
    return {
        "heaviest_armour": heaviest_armour(character),
        **{f"defence.{nature}": defence(character, nature) for nature in Nature},
        **{f"tests.{stat}": stat_target(character, stat) for stat in Stat},
        "survival_chance": survival_chance(character),
        **{f"attack.{kind}.target": attack_target(character, kind) for kind in AttackKind},
        **{f"attack.{kind}.dice": attack_dice(character, kind) for kind in AttackKind},
        "damage_bonus": damage_bonus(character),
        "critical_bonus": critical_bonus(character),
        **{f"reactions_left.{reaction}": reactions_left(character, reaction) for reaction in Reaction},
        **{f"can.{capability}": can(character, capability) for capability in Capability},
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
