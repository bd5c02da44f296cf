"""The few figures that make a foe."""

from rules._model.fields import Params, choice, count, line, number
from rules.games.terry._advancement import CREATION_WARNINGS
from rules.games.terry._character import MAX_RANK, Terry
from rules.games.terry._enums import AttackKind, Condition, Nature, Stat, _


class Foe(Params):
    pv: int = count(_("PV"), 25, low=1)
    physique: int = count(Stat.PHYSIQUE.label, 50)
    mental: int = count(Stat.MENTAL.label, 50)
    rank: int = count(_("Rank of existence"), 1, low=1, high=MAX_RANK)
    attack: AttackKind = choice(_("Attack"), AttackKind.MELEE)
    weapon: str = line(_("Weapon"))
    bonus: int = number(_("Extra damage"), signed=True)
    type: Nature = choice(_("Type"), Nature.PHYSICAL)
    condition: Condition | None = choice(_("Inflicts"), None)
    physical: int = count(_("Physical DEF"))
    magical: int = count(_("Magical DEF"))


def make_foe(foe: Foe) -> Terry:
    """Its DEF has no weight, as a hide would, and a player's creation budgets do not bind it."""
    return Terry().replace(
        creating=False,
        allowed_warnings=CREATION_WARNINGS,
        rank=foe.rank,
        stats={"physique": foe.physique, "mental": foe.mental},
        pv={"max": foe.pv, "current": foe.pv},
        pm={"max": 0, "current": 0},
        armour={"physical": foe.physical, "magical": foe.magical},
        weapons=[
            {
                "id": "attack",
                "name": foe.weapon,
                "kind": foe.attack,
                "bonus": foe.bonus,
                "type": foe.type,
                "condition": foe.condition,
            }
        ],
    )
