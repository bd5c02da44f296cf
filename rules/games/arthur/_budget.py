"""A new hero's points, which are our proposal, and the Hero's bonus, which is the game's."""

from rules._model import paths
from rules._model.errors import Refused
from rules.games.arthur._character import Hero
from rules.games.arthur._enums import COMMON, LEGENDARY, WEAK, Gift, HeroBonus, Virtue, _

GIFT_POINTS, VIRTUE_POINTS, SPECIALITIES, ASSETS = 5, 3, 2, 3


def gift_points_left(hero: Hero) -> int:
    return (
        GIFT_POINTS
        + (hero.hero_bonus_on in list(Gift))
        - sum(hero.gift(each).level - COMMON for each in Gift)
    )


def virtue_points_left(hero: Hero) -> int:
    spent: int = sum(getattr(hero.virtues, each) - COMMON for each in Virtue)
    return VIRTUE_POINTS + (hero.hero_bonus_on in list(Virtue)) - spent


def specialities_left(hero: Hero) -> int:
    return (
        SPECIALITIES
        + (hero.hero_bonus is HeroBonus.SPECIALITY)
        - sum(bool(each.strip()) for each in hero.specialities)
    )


def assets_left(hero: Hero) -> int:
    return ASSETS - sum(asset.level == COMMON and bool(asset.name.strip()) for asset in hero.assets)


def level_path(name: str) -> str:
    """Of a Gift or a Virtue; empty for any other name."""
    return f"gifts.{name}.level" if name in list(Gift) else f"virtues.{name}" if name in list(Virtue) else ""


def with_bonus(hero: Hero, bonus: HeroBonus | None) -> Hero:
    return hero if bonus is hero.hero_bonus else with_bonus_on(hero, "").replace(hero_bonus=bonus)


def with_bonus_on(hero: Hero, name: str) -> Hero:
    """The level goes back from whatever had it."""
    if old := level_path(hero.hero_bonus_on):
        hero = paths.put(hero, old, max(WEAK, paths.get(hero, old) - 1))
    if new := level_path(name):
        if paths.get(hero, new) == LEGENDARY:
            raise Refused(_("That is already Legendary."))
        hero = paths.add(hero, new, 1)
    return hero.replace(hero_bonus_on=name)
