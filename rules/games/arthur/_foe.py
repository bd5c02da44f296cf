"""An opponent in a few figures."""

from rules._model.fields import Params, count, line
from rules.games.arthur._character import Asset, Hero, rating
from rules.games.arthur._enums import COMMON, LEGENDARY, Gift, Virtue, _


class Foe(Params):
    combat: int = rating(Gift.COMBAT.label, hint=_("A fox has 2, a wolf 3, a bear 4, a lion 5."))
    prouesse: int = rating(Gift.PROUESSE.label)
    esprit: int = rating(Gift.ESPRIT.label)
    nature: int = rating(Gift.NATURE.label)
    other_gifts: int = rating(_("Other Gifts"))
    virtues: int = rating(_("Virtues"))
    weapon: int = count(
        _("Weapon"),
        COMMON,
        high=LEGENDARY,
        hint=_("The level of its Asset, or 0. Claws and fangs are Common."),
    )
    weapon_name: str = line(_("Weapon's name"))


def make_foe(foe: Foe) -> Hero:
    return Hero.validated(
        {
            "creating": False,
            "gifts": {gift.value: {"level": getattr(foe, gift, foe.other_gifts)} for gift in Gift},
            "virtues": {virtue.value: foe.virtues for virtue in Virtue},
            "assets": [Asset(id="weapon", name=foe.weapon_name, level=foe.weapon)] if foe.weapon else [],
        }
    )
