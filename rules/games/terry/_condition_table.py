"""The 27 conditions: how long each lasts, what it deals and what it forbids."""

from typing import NamedTuple

from rules._core.text import Text
from rules.games.terry._terms import Condition, Deed, _


class Rule(NamedTuple):
    turns: int | None  # None: until it is cured
    effect: Text
    powerful: bool = False
    forbids: tuple[Deed, ...] = ()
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
    Condition.AGONIE: Rule(3, _("2 damage a level each turn."), damage_a_level=2),
    Condition.AVEUGLEMENT: Rule(9, _("The next attack misses, which ends it. Sight is 15 ft shorter.")),
    Condition.BRULURE: Rule(None, _("5 damage each turn. A Physique test or Frost ends it."), damage=5),
    Condition.CHARME: Rule(1, _("The next action obeys one order from the charmer.")),
    Condition.CONFUSION: Rule(3, _("Using a skill deals 8 damage, and gives −10 to attack that turn.")),
    Condition.DESARMEMENT: Rule(2, _("No attack with a weapon."), True, (Deed.USE_WEAPONS,)),
    # Its damage is a house rule.
    Condition.EMPOISONNEMENT: Rule(None, _("Damage each turn, and healing is halved.")),
    Condition.ETOURDISSEMENT: Rule(
        3, _("No move, no attack. An ally can end it."), True, (Deed.MOVE, Deed.STIR, Deed.ATTACK)
    ),
    Condition.FAIBLESSE: Rule(3, _("Damage dealt is halved.")),
    Condition.FLOTTER: Rule(2, _("No move; attacks only on what is in reach."), True, (Deed.MOVE,)),
    Condition.GIVRE: Rule(3, _("Casting takes 2 more turns. A Burn ends it.")),
    Condition.IMMOBILISATION: Rule(3, _("No move."), forbids=(Deed.MOVE,)),
    Condition.INCITATION: Rule(3, _("Must attack the taunter, with +20 damage.")),
    Condition.INFIRMITE: Rule(3, _("Movement is halved.")),
    Condition.INVISIBILITE: Rule(3, _("Cannot be seen. Attacking or being hit ends it.")),
    Condition.LENTEUR: Rule(3, _("Initiative is 0.")),
    Condition.NOYADE: Rule(
        2, _("No attack, and 2 damage a level each turn."), True, (Deed.ATTACK,), damage_a_level=2
    ),
    Condition.PEUR: Rule(2, _("No attack; flees from the enemy."), True, (Deed.ATTACK,)),
    Condition.RENVERSEMENT: Rule(2, _("On the ground: short-range attacks only; may still dodge."), True),
    Condition.RETENTION: Rule(
        None,
        _("No move, no attack. A strength contest each turn may end it."),
        True,
        (Deed.MOVE, Deed.ATTACK),
    ),
    Condition.REVELE: Rule(3, _("In plain sight: it ends Invisibility and keeps it off.")),
    Condition.SAIGNEMENT: Rule(None, _("5 damage each turn, and 5 more after moving."), damage=5),
    Condition.SILENCE: Rule(2, _("No magical skill, passives included."), True, (Deed.USE_MAGICAL_SKILLS,)),
    Condition.SOMMEIL: Rule(None, _("No action. Any damage ends it."), True, tuple(Deed)),
    Condition.TOURMENT: Rule(3, _("5 damage each turn, and 10 more after looking at the caster."), damage=5),
    Condition.VERROUILLAGE: Rule(
        2, _("No physical skill, passives included."), True, (Deed.USE_PHYSICAL_SKILLS,)
    ),
    Condition.VULNERABLE: Rule(3, _("Both DEF are 50 lower.")),
}

# What a new dose ends.
CANCELS = {
    Condition.BRULURE: Condition.GIVRE,
    Condition.GIVRE: Condition.BRULURE,
    Condition.REVELE: Condition.INVISIBILITE,
}
