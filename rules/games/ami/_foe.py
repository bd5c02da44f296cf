"""The few figures that make a foe."""

from rules._model.fields import Params, choice, count, line, optional_part, part
from rules._model.text import Catalogue
from rules.games.ami._character import Explorer
from rules.games.ami._enums import Reach
from rules.games.ami._potential import Potential
from rules.games.ami._rows import VENOM, Protection, Weapon
from rules.games.ami._talents import Talent

_ = Catalogue("ami")


class Foe(Params):
    se_battre: Potential = part(Talent.SE_BATTRE.label)
    damage: Potential = part(_("Damage"), hint=_("In melee: the weapon and Might together."))
    weapon: str = line(_("Weapon"))
    reach: Reach = choice(_("Reach"), Reach.MELEE)
    venom: Potential | None = optional_part(_("Venom"), hint=VENOM)
    protection: Potential = part(_("Protection"))
    vigilance: Potential = part(Talent.VIGILANCE.label)
    threshold: int = count(_("Wound threshold"), 17)
    fatigue: int = count(_("Fatigue"), 60, low=1)
    wounds: int = count(_("Wounds"), 30, low=1)


def make_foe(foe: Foe) -> Explorer:
    protected = foe.protection != Potential()
    return Explorer.validated(
        {
            "creating": False,
            "talents": {"se_battre": foe.se_battre, "vigilance": foe.vigilance},
            "threshold": foe.threshold,
            "fatigue": {"max": foe.fatigue},
            "wounds": {"max": foe.wounds},
            "weapons": [
                Weapon(
                    id="weapon",
                    name=foe.weapon,
                    potential=foe.damage,
                    reach=foe.reach,
                    speciality=True,
                    venom=foe.venom,
                )
            ],
            "protections": [Protection(id="protection", potential=foe.protection)] if protected else [],
        }
    )
