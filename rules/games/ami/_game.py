"""Aventures dans le Monde Intérieur, as a value."""

from rules._core.fields import Params, count, part
from rules._core.game import FoeForm, Game
from rules._core.text import Catalogue
from rules.games.ami import (
    _advancement,
    _checks,
    _combat,
    _conditions,
    _cooperation,
    _damage,
    _group_actions,
    _healing,
    _refunds,
    _status,
)
from rules.games.ami._character import USUAL_STEP, Explorer
from rules.games.ami._derived import derive
from rules.games.ami._potential import Potential
from rules.games.ami._reminder import reminder
from rules.games.ami._rows import Protection, Weapon
from rules.games.ami._talents import Talent

_ = Catalogue("ami")


class Foe(Params):
    se_battre: Potential = part(Talent.SE_BATTRE.label)
    damage: Potential = part(_("Damage"), hint=_("In melee: the weapon and Might together."))
    protection: Potential = part(_("Protection"))
    vigilance: Potential = part(Talent.VIGILANCE.label)
    threshold: int = count(_("Wound threshold"), 17)
    fatigue: int = count(_("Fatigue"), 60, low=1)
    wounds: int = count(_("Wounds"), 30, low=1)


def make_foe(foe: Foe) -> Explorer:
    protected = foe.protection != Potential()
    return Explorer.of(
        {
            "creating": False,
            "talents": {"se_battre": foe.se_battre, "vigilance": foe.vigilance},
            "threshold": foe.threshold,
            "fatigue": {"max": foe.fatigue},
            "wounds": {"max": foe.wounds},
            "weapons": [Weapon(id="weapon", potential=foe.damage, speciality=True)],
            "protections": [Protection(id="protection", potential=foe.protection)] if protected else [],
        }
    )


GAME = Game(
    id="ami",
    character=Explorer,
    derive=derive,
    states=_status.states,
    warnings=_status.warnings,
    todo=_status.todo,
    summary=_status.summary,
    actions=(
        *_checks.ACTIONS,
        *_combat.ACTIONS,
        *_damage.ACTIONS,
        *_healing.ACTIONS,
        *_conditions.ACTIONS,
        *_advancement.ACTIONS,
        *_refunds.ACTIONS,
    ),
    foe=FoeForm(Foe, make_foe),
    reminder=reminder(USUAL_STEP),
    group_actions=(*_group_actions.GROUP_ACTIONS, *_cooperation.GROUP_ACTIONS),
    shared=_cooperation.LongAction,
    turn_order=_checks.turn_order,
)
