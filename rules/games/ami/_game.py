"""Aventures dans le Monde Intérieur, as a value."""

from rules._core.fields import Params, count, part
from rules._core.game import FoeForm, Game
from rules._core.text import Catalogue
from rules.games.ami import (
    _advancement,
    _care,
    _combat,
    _exposures,
    _harm,
    _overview,
    _refunds,
    _teamwork,
    _tests,
    _together,
)
from rules.games.ami._character import Explorer
from rules.games.ami._derived import derive
from rules.games.ami._potential import Potential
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


REMINDER = (
    (
        _("Tests"),
        _(
            "Roll 3D6 + potential + difficulty (+4 to −6) + malus, and reach 10. More than half of the dice "
            "on 1: a fumble. Two 6s: an exploit, margin +1D6. A reserve point adds a die."
        ),
    ),
    (
        _("A turn"),
        _(
            "Initiative is Vigilance (−6 if surprised). One Move: go 5 m, sneak 2 m, parry, take cover "
            "(shots −2), aim (+2), use a repellent (a swarm loses 1D6). One Action: attack, run 5 m more, "
            "dodge (+2), drop flat (shots −4), draw, reload, bide your time (initiative +5)."
        ),
    ),
    (
        _("Damage"),
        _(
            "3D6 + weapon + margin − protection, plus Might in melee. Below the threshold it is Fatigue, "
            "otherwise Wounds. Every 25 points lost give −2. No Fatigue left: knocked out for 3D6 minutes. "
            "No Wounds left: ten minutes to live."
        ),
    ),
    (
        _("Recovery"),
        _(
            "10 minutes of rest give back 10 Fatigue. Each point of a successful Medicine result treats "
            "1 Wound (5 min) or 2 Fatigue (1 min each). With 5 or more Wounds lost, each day costs 1D6 more. "
            "At Morale 0: −2, and no reserves."
        ),
    ),
    (
        _("Together"),
        _(
            "Opposition: the higher total wins. Cooperation: the best total plus the others' margins. "
            "Long action: margins add up, until two failures in a row."
        ),
    ),
    (
        _("Jumps and falls"),
        _(
            "Athletics result × 10 cm high, × 20 standing, × 40 with a run-up. "
            "A fall deals 1D6 a metre, less the margin of an Athletics test."
        ),
    ),
)

GAME = Game(
    id="ami",
    character=Explorer,
    derive=derive,
    states=_overview.states,
    warnings=_overview.warnings,
    todo=_overview.todo,
    summary=_overview.summary,
    actions=(
        *_tests.ACTIONS,
        *_combat.ACTIONS,
        *_harm.ACTIONS,
        *_care.ACTIONS,
        *_exposures.ACTIONS,
        *_advancement.ACTIONS,
        *_refunds.ACTIONS,
    ),
    foe=FoeForm(Foe, make_foe),
    reminder=REMINDER,
    group_actions=(*_together.GROUP_ACTIONS, *_teamwork.GROUP_ACTIONS),
    shared=_teamwork.LongAction,
    turn_order=_tests.turn_order,
)
