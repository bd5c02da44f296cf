"""Which weapons a speciality covers, and what Se battre is worth outside one."""

import re

from rules._model.parsing import search_key
from rules.games.ami._character import Explorer
from rules.games.ami._enums import OutsideSpeciality
from rules.games.ami._potential import Potential
from rules.games.ami._rows import BARE_HANDS, Weapon
from rules.games.ami._talents import Talent

# Specialities are free text, in French or in English.
_BARE_HANDS = re.compile(r"\b(mains?.nues?|bare.?hand|unarmed|sans armes?\b)")

_MARTIAL_ART = re.compile(
    r"\b(arts? (martial|martiaux|guerriers?)|martial arts?|box(e|ing)|savate|lutte|wrestling|pugilat|bagarre"
    r"|brawling|(?<!de )poings?|fists?|bartitsu|ji?u.?ji?u?tsu|judo|karate|kung.?fu)\b"
)


def means_bare_hands(name: str) -> bool:
    return bool(_BARE_HANDS.search(search_key(name)))


def is_speciality(explorer: Explorer, weapon: Weapon) -> bool:
    if weapon.id == BARE_HANDS:
        return any(
            means_bare_hands(each) or _MARTIAL_ART.search(search_key(each)) for each in explorer.specialities
        )
    name = search_key(weapon.name)
    return weapon.speciality or (bool(name) and name in map(search_key, explorer.specialities))


def has_speciality(explorer: Explorer) -> bool:
    return any(map(str.strip, explorer.specialities)) or any(row.speciality for row in explorer.weapons)


def usable_potential(explorer: Explorer, talent: Talent, specialised: bool) -> Potential:
    potential = explorer.potential(talent)
    if talent is not Talent.SE_BATTRE or specialised or potential.rank <= 0:
        return potential
    halved = explorer.options.outside_speciality is OutsideSpeciality.HALF
    return Potential(bonus=potential.rank // 2 if halved else 0)
