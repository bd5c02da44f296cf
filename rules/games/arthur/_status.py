"""A hero at a glance: states, warnings, what is left to do, and the board's summary."""

from collections.abc import Iterator

from rules._core.actions import FollowUp
from rules._core.game import Gauge, Notice, State, Summary
from rules._model.text import joined
from rules.games.arthur import _budget
from rules.games.arthur._character import Hero
from rules.games.arthur._derived import left, spendable
from rules.games.arthur._enums import HEROIC, Gift, HeroBonus, _, level_text
from rules.games.arthur._lookup import find_virtue

GIFT_GAUGES = 3  # beside the total, in the room that the board has
# Without these a hero is out of the fight, broken or unconscious.
VITAL_GIFTS = (Gift.COMBAT, Gift.ESPRIT, Gift.PROUESSE)


def states(hero: Hero) -> Iterator[State]:
    for gift in Gift:
        if left(hero, gift) == 0:
            yield State(
                f"{gift}_exhausted",
                _("{gift} at 0", gift=gift),
                _("Nothing can be done in this field. A scene of restoring activity gives one level back."),
                grave=gift in VITAL_GIFTS,
                remedy=FollowUp(_("Recover"), "recover", {"gift": gift.value}),
            )
    if sacrificed := [asset.title for asset in hero.assets if asset.sacrificed]:
        yield State(
            "asset_sacrificed",
            _.plural("{count} Asset sacrificed", "{count} Assets sacrificed", len(sacrificed)),
            _("Unusable until the end of the scene: {assets}.", assets=joined(sacrificed)),
            remedy=FollowUp(_("End the scene"), "end_scene"),
        )


def warnings(hero: Hero) -> Iterator[Notice]:
    for gift in Gift:
        if hero.gift(gift).spent > spendable(hero, gift):
            text = _("{gift} has lost more levels than it has.", gift=gift)
            yield Notice(f"{gift}_overspent", text, f"gifts.{gift}.spent")
    if lost := [asset.title for asset in hero.assets if asset.virtue and not find_virtue(hero, asset.virtue)]:
        text = _(
            "Counted as Weak, since the Virtue demanded is not on the sheet: {assets}.", assets=joined(lost)
        )
        yield Notice("unknown_virtue", text, "assets")


def todo(hero: Hero) -> Iterator[Notice]:
    if not hero.role_title:
        yield Notice("role", _("Choose a Role"), "role")
    if _budget.gift_points_left(hero) > 0:
        yield Notice("gifts", _("Raise your Gifts"), "gifts")
    if _budget.virtue_points_left(hero) > 0:
        yield Notice("virtues", _("Raise your Virtues"), "virtues")
    if _budget.specialities_left(hero) > 0:
        yield Notice("specialities", _("Choose a Speciality"), "specialities")
    missing = _budget.assets_left(hero)
    if missing > 0:
        text = _.plural(
            "Choose {count} Common Asset that suits your Status and Role",
            "Choose {count} Common Assets that suit your Status and Role",
            missing,
        )
        yield Notice("assets", text, "assets")
    has_magical_asset = any(asset.level == HEROIC and asset.virtue for asset in hero.assets)
    if hero.hero_bonus is None:
        yield Notice("hero_bonus", _("Choose your Hero's bonus"), "hero_bonus")
    elif hero.hero_bonus is HeroBonus.ASSET and not has_magical_asset:
        yield Notice("magical_asset", _("Add your Heroic Asset, with the Virtue that it demands"), "assets")
    elif hero.hero_bonus in (HeroBonus.GIFT, HeroBonus.VIRTUE) and not hero.hero_bonus_on:
        yield Notice("hero_bonus_on", _("Choose what your bonus raises"), "hero_bonus_on")


def _gauge(hero: Hero, gift: Gift) -> Gauge:
    now = left(hero, gift)
    return Gauge(
        gift.label,
        now,
        max(hero.gift(gift).level, now),
        pips=True,
        vital=gift in VITAL_GIFTS,
        path=f"gifts.{gift}.spent",
    )


def summary(hero: Hero) -> Summary:
    gauges = [_gauge(hero, gift) for gift in Gift]
    total = Gauge(
        _("Gifts"), sum(gauge.left for gauge in gauges), sum(gauge.max for gauge in gauges), vital=True
    )
    worn = sorted(
        (gauge for gauge in gauges if gauge.left < gauge.max), key=lambda gauge: (gauge.left, not gauge.vital)
    )
    figures = [(gift.label, str(left(hero, gift))) for gift in VITAL_GIFTS]
    renown = _("Renown: {level}", level=level_text(hero.renown))
    oaths = [_("Oath: {oath}", oath=oath.name) for oath in hero.oaths if oath.name.strip()]
    return Summary(joined([hero.role_title, renown], " · "), [total, *worn[:GIFT_GAUGES]], figures, oaths)
