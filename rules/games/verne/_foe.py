"""The form that makes a foe."""

from rules._model.fields import Params, count, flag, line, number
from rules._model.text import Catalogue
from rules._model.values import our_ruling
from rules.games.verne._character import (
    BLINDS,
    DamageRoll,
    Health,
    Item,
    Naturalist,
    Notebook,
    Traits,
    Weapon,
)
from rules.games.verne._enums import Trait

_ = Catalogue("verne")


class Foe(Params):
    health: int = count(
        _("Health"),
        10,
        low=1,
        hint=our_ruling(_("The text gives no figures for creatures: these are only a start")),
    )
    mental: int = number(Trait.MENTAL.label, 1)
    physique: int = number(Trait.PHYSIQUE.label, 3)
    social: int = number(Trait.SOCIAL.label)
    protection: int = number(_("Defence bonus"), 3, signed=True, hint=_("Added to the three traits."))
    bonus: int = number(_("Attack bonus"), signed=True)
    damage: DamageRoll = line(_("Damage"), "1D6")
    weapon: str = line(_("Weapon"))
    blinds: bool = flag(_("Blinds"), hint=BLINDS)


def make_foe(foe: Foe) -> Naturalist:
    return Naturalist(
        creating=False,
        traits=Traits(mental=foe.mental, physique=foe.physique, social=foe.social),
        health=Health(max=foe.health, current=foe.health),
        weapons=(
            Weapon(id="weapon", name=foe.weapon, blinds=foe.blinds, bonus=foe.bonus, damage=foe.damage),
        ),
        equipment=(Item(id="protection", defence=foe.protection),) if foe.protection else (),
        notebook=Notebook(owned=False),
    )
