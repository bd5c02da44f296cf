"""The 27 conditions: how long each lasts, what it deals and what it forbids."""

from typing import NamedTuple

from rules._model.text import Text
from rules.games.terry._enums import Capability, Condition, _


class ConditionRule(NamedTuple):
    turns: int | None  # None: until it is cured
    effect: Text
    powerful: bool = False
    forbids: tuple[Capability, ...] = ()
    damage: int = 0  # at the end of each of the victim's turns
    damage_a_level: int = 0


BLEEDING_ON_THE_MOVE = 5
TORMENT_WHEN_LOOKING = 10
CONFUSION_PENALTY = 10
CONFUSION_DAMAGE = 8
FROST_DELAY = 2
TAUNT_BONUS = 20
VULNERABLE_LOSS = 50

RULES = {
    Condition.AGONIE: ConditionRule(3, _("2 damage a level each turn."), damage_a_level=2),
    Condition.AVEUGLEMENT: ConditionRule(
        9, _("The next attack misses, which ends it. Sight is 15 ft shorter.")
    ),
    Condition.BRULURE: ConditionRule(
        None, _("5 damage each turn. A Physique test or Frost ends it."), damage=5
    ),
    Condition.CHARME: ConditionRule(1, _("The next action obeys one order from the charmer.")),
    Condition.CONFUSION: ConditionRule(
        3, _("Using a skill deals 8 damage, and gives −10 to attack that turn.")
    ),
    Condition.DESARMEMENT: ConditionRule(2, _("No attack with a weapon."), True, (Capability.USE_WEAPONS,)),
    # Its damage is a house rule.
    Condition.EMPOISONNEMENT: ConditionRule(None, _("Damage each turn, and healing is halved.")),
    Condition.ETOURDISSEMENT: ConditionRule(
        3,
        _("No move, no attack. An ally can end it."),
        True,
        (Capability.MOVE, Capability.STIR, Capability.ATTACK),
    ),
    Condition.FAIBLESSE: ConditionRule(3, _("Damage dealt is halved.")),
    Condition.FLOTTER: ConditionRule(
        2, _("No move; attacks only on what is in reach."), True, (Capability.MOVE,)
    ),
    Condition.GIVRE: ConditionRule(3, _("Casting takes 2 more turns. A Burn ends it.")),
    Condition.IMMOBILISATION: ConditionRule(3, _("No move."), forbids=(Capability.MOVE,)),
    Condition.INCITATION: ConditionRule(3, _("Must attack the taunter, with +20 damage.")),
    Condition.INFIRMITE: ConditionRule(3, _("Movement is halved.")),
    Condition.INVISIBILITE: ConditionRule(3, _("Cannot be seen. Attacking or being hit ends it.")),
    Condition.LENTEUR: ConditionRule(3, _("Initiative is 0.")),
    Condition.NOYADE: ConditionRule(
        2, _("No attack, and 2 damage a level each turn."), True, (Capability.ATTACK,), damage_a_level=2
    ),
    Condition.PEUR: ConditionRule(2, _("No attack; flees from the enemy."), True, (Capability.ATTACK,)),
    Condition.RENVERSEMENT: ConditionRule(
        2, _("On the ground: short-range attacks only; may still dodge."), True
    ),
    Condition.RETENTION: ConditionRule(
        None,
        _("No move, no attack. A strength contest each turn may end it."),
        True,
        (Capability.MOVE, Capability.ATTACK),
    ),
    Condition.REVELE: ConditionRule(3, _("In plain sight: it ends Invisibility and keeps it off.")),
    Condition.SAIGNEMENT: ConditionRule(None, _("5 damage each turn, and 5 more after moving."), damage=5),
    Condition.SILENCE: ConditionRule(
        2, _("No magical skill, passives included."), True, (Capability.USE_MAGICAL_SKILLS,)
    ),
    Condition.SOMMEIL: ConditionRule(None, _("No action. Any damage ends it."), True, tuple(Capability)),
    Condition.TOURMENT: ConditionRule(
        3, _("5 damage each turn, and 10 more after looking at the caster."), damage=5
    ),
    Condition.VERROUILLAGE: ConditionRule(
        2, _("No physical skill, passives included."), True, (Capability.USE_PHYSICAL_SKILLS,)
    ),
    Condition.VULNERABLE: ConditionRule(3, _("Both DEF are 50 lower.")),
}

# What a new dose ends.
CANCELS = {
    Condition.BRULURE: Condition.GIVRE,
    Condition.GIVRE: Condition.BRULURE,
    Condition.REVELE: Condition.INVISIBILITE,
}
