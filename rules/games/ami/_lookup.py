"""Finding, naming and offering a sheet's weapons and exposures."""

from rules._model.rows import find_row, row_named
from rules._model.text import Catalogue, Text
from rules.games.ami._character import Explorer
from rules.games.ami._rows import BARE_HANDS, Exposure, Weapon
from rules.games.ami._specialities import means_bare_hands

_ = Catalogue("ami")


def weapon_title(weapon: Weapon) -> Text:
    return _("Bare hands") if weapon.id == BARE_HANDS else weapon.name.strip() or _("Weapon")


def all_weapons(explorer: Explorer) -> tuple[Weapon, ...]:
    return (*explorer.weapons, Weapon(id=BARE_HANDS))


def offered_weapons(explorer: Explorer) -> list[tuple[str, Text]]:
    return [(weapon.id, weapon_title(weapon)) for weapon in all_weapons(explorer)]


def find_weapon(explorer: Explorer, wanted: str | None) -> Weapon:
    if wanted and means_bare_hands(wanted) and not find_row(explorer.weapons, wanted):
        wanted = BARE_HANDS
    return row_named(all_weapons(explorer), wanted) if wanted else all_weapons(explorer)[0]


def exposure_title(exposure: Exposure) -> Text:
    return exposure.name.strip() or exposure.kind.label


def offered_exposures(explorer: Explorer) -> list[tuple[str, Text]]:
    return [(row.id, exposure_title(row)) for row in explorer.exposures]
