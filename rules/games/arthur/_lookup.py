"""Finding a hero's Virtues, Specialities and Assets by name, and offering them in forms."""

from typing import NamedTuple

from rules._model.fields import is_row_id
from rules._model.parsing import search_key
from rules._model.rows import find_row, row_named
from rules._model.text import Text, joined
from rules.games.arthur._character import Asset, Hero
from rules.games.arthur._enums import WEAK, Virtue, _, magic_named


class VirtueLevel(NamedTuple):
    key: str  # as files store it: a Virtue's id, or a row's
    label: Text
    level: int


def find_virtue(hero: Hero, name: str) -> VirtueLevel | None:
    for virtue in Virtue:
        if virtue == search_key(name):
            return VirtueLevel(virtue.value, virtue.label, getattr(hero.virtues, virtue))
    row = find_row(hero.other_virtues, name)
    return VirtueLevel(row.id, row.name.strip() or _("Virtue"), row.level) if row else None


def virtue_named(hero: Hero, name: str) -> VirtueLevel:
    key = search_key(name) if search_key(name) in list(Virtue) else row_named(hero.other_virtues, name).id
    found = find_virtue(hero, key or name)
    assert found
    return found


def asset_named(hero: Hero, name: str) -> Asset:
    return row_named(hero.assets, name)


def find_speciality(hero: Hero, name: str) -> str | None:
    """A magic is found under any of its spellings."""
    wanted = magic_named(name) or search_key(name)
    return next(
        (known for known in hero.specialities if (magic_named(known) or search_key(known)) == wanted), None
    )


def is_worthy(hero: Hero, asset: Asset) -> bool:
    if not asset.virtue:
        return True
    virtue = find_virtue(hero, asset.virtue)
    return virtue is not None and virtue.level >= asset.level


def asset_level(hero: Hero, asset: Asset) -> int:
    return asset.level if is_worthy(hero, asset) else WEAK


def asset_note(hero: Hero, asset: Asset) -> Text:
    """What a magical Asset demands, and whether the hero falls short of it."""
    if not asset.virtue:
        return ""
    held = find_virtue(hero, asset.virtue)
    virtue = (
        held.label if held else _("a Virtue that was removed") if is_row_id(asset.virtue) else asset.virtue
    )
    if is_worthy(hero, asset):
        return _("Magical: demands {virtue} {level}", virtue=virtue, level=asset.level)
    return _("Counts as Weak: demands {virtue} {level}", virtue=virtue, level=asset.level)


def group_virtue_options(hero: Hero) -> list[tuple[str, Text]]:
    """For several heroes at once, whose own Virtues share a name but not an id."""
    own = dict.fromkeys(row.name.strip() for row in hero.other_virtues if row.name.strip())
    return [*((virtue.value, virtue.label) for virtue in Virtue), *((name, name) for name in own)]


def speciality_options(hero: Hero) -> list[tuple[str, Text]]:
    return [(name, name) for name in dict.fromkeys(hero.specialities) if name.strip()]


def oath_options(hero: Hero) -> list[tuple[bool, Text]]:
    """Any Oath gives the same +1, so they make a single entry."""
    sworn = [oath.name.strip() for oath in hero.oaths if oath.name.strip()]
    return [(False, _("No Oath")), *([(True, joined(sworn, " · "))] if sworn else [])]


def asset_options(hero: Hero) -> list[tuple[str, Text]]:
    return [(asset.id, asset.title) for asset in hero.assets if asset.active]


def deed_options(hero: Hero) -> list[tuple[str, Text]]:
    return [(deed.id, deed.title) for deed in hero.deeds]
