"""What a sheet of Quêtes Arthuriennes stores."""

from collections.abc import Iterable
from functools import partial
from typing import Self

from rules._model.belongings import Belonging, note_field, purse_field, quantity_field
from rules._model.character import Character
from rules._model.fields import Model, Row, ShortText, choice, count, flag, line, many, part, picture, prose
from rules._model.modifiers import HasModifiers
from rules._model.parsing import search_key
from rules._model.rows import find_row
from rules._model.text import Choice, Text
from rules._model.uses import Usable
from rules.games.arthur._enums import (
    COMMON,
    LEGENDARY,
    PERFECT,
    WEAK,
    AboveLevel,
    Gift,
    HeroBonus,
    HeroRole,
    Virtue,
    _,
    levels,
    levels_to_perfect,
)

MOST_SPENT = 20  # above any level, since the user's modifiers can add levels to spend


# Declares a level from Weak to Legendary.
rating = partial(count, default=COMMON, low=WEAK, high=LEGENDARY, among=levels)


def virtue_options(hero: "Hero") -> list[tuple[str, Text]]:
    own = [(row.id, row.name.strip() or _("Virtue")) for row in hero.other_virtues]
    return [*((virtue.value, virtue.label) for virtue in Virtue), *own]


def _raisable(hero: "Hero") -> list[tuple[str, Text]]:
    listed: Iterable[Choice] = (
        Gift if hero.hero_bonus is HeroBonus.GIFT else Virtue if hero.hero_bonus is HeroBonus.VIRTUE else ()
    )
    return [("", "—"), *((each.value, each.label) for each in listed)]


class Options(Model):
    above_level: AboveLevel = choice(
        _("A die above its level"),
        AboveLevel.ZERO,
        hint=_(
            "The published excerpts leave this open, so the first choice is our ruling. The second makes "
            "every test much easier."
        ),
    )


class GiftLevels(Model):
    level: int = rating(_("Level"))
    spent: int = count(_("Levels lost"), high=MOST_SPENT, role="lost")


class Gifts(Model):
    arts: GiftLevels = part(Gift.ARTS.label, hint=_("Performing, composing and making things."))
    combat: GiftLevels = part(Gift.COMBAT.label, hint=_("Any violence, from a duel to a pitched battle."))
    esprit: GiftLevels = part(Gift.ESPRIT.label, hint=_("Insight, persuasion, perception and will."))
    nature: GiftLevels = part(Gift.NATURE.label, hint=_("Travelling, hunting and surviving in the wild."))
    prouesse: GiftLevels = part(Gift.PROUESSE.label, hint=_("Strength, agility and endurance."))
    savoir: GiftLevels = part(Gift.SAVOIR.label, hint=_("Letters, languages, history and religion."))
    statut: GiftLevels = part(Gift.STATUT.label, hint=_("Rank and weight in society."))


class Virtues(Model):
    bravoure: int = rating(Virtue.BRAVOURE.label)
    droiture: int = rating(Virtue.DROITURE.label)
    loyaute: int = rating(Virtue.LOYAUTE.label)
    courtoisie: int = rating(Virtue.COURTOISIE.label)


class OtherVirtue(Row):
    name: str = line(_("Name"))
    level: int = rating(_("Level"), role="figure")


class Oath(Row):
    name: str = line(_("Oath"))


class Asset(Row, HasModifiers, Usable, Belonging):
    name: str = line(_("Name"))
    level: int = count(_("Level"), COMMON, low=WEAK, high=PERFECT, among=levels_to_perfect)
    virtue: str | None = line(
        _("Virtue demanded"),
        None,
        among=virtue_options,
        hint=_("A magical Asset counts as Weak while this Virtue is below its level."),
    )
    sacrificed: bool = flag(_("Sacrificed"), hint=_("Unusable until the end of the scene."))
    quantity: int = quantity_field()
    note: str = note_field()

    @property
    def title(self) -> Text:
        return self.name.strip() or _("Asset")

    @property
    def active(self) -> bool:
        return super().active and not self.sacrificed


class Power(Row, HasModifiers, Usable):
    name: str = line(_("Name"), story=True)
    gift: Gift | None = choice(_("Gift"), None)
    effect: str = line(_("Effect"), story=True, role="note")
    flaw: str = line(_("Flaw"), story=True)


class Deed(Row):
    name: str = line(_("Deed"))
    level: int = rating(_("Level"), role="figure")

    @property
    def title(self) -> Text:
        return self.name.strip() or _("Deed")


class Dilemma(Row):
    name: str = line(_("Dilemma"), story=True)
    date: str = line(_("Date"), story=True)
    virtue: str | None = line(_("Virtue"), None, among=virtue_options)
    other_virtue: str | None = line(_("Other Virtue"), None, among=virtue_options)
    gift: Gift | None = choice(_("Gift raised"), None)
    speciality: str = line(_("Speciality gained"), story=True)


class Arms(Model):
    description: str = prose(_("Blazon"))
    image: str = picture(_("Shield"))


class Hero(Character):
    options: Options = part(_("House rules"))
    above_level_confirmed: bool = flag(
        _("The GM has confirmed what a die above its level scores"), unprinted="It only silences a question."
    )
    role: HeroRole | None = choice(_("Role"), None, hint=_("A Role lets you claim a Privileged Scene."))
    own_role: str = line(_("Other Role"), hint=_("A Role of your own, shown in place of the listed one."))
    favoured_gift: Gift | None = choice(
        _("Favoured Gift"),
        None,
        empty=_("The one that the Role gives"),
        hint=_("For a druid or a Role of your own; the other Roles give theirs."),
    )
    hero_bonus: HeroBonus | None = choice(_("Hero's bonus"), None, hint=_("One for each new hero."))
    hero_bonus_on: str = line(_("Raised by the bonus"), omit_empty=True, among=_raisable)
    renown: int = rating(_("Renown"), default=WEAK)
    deeds: tuple[Deed, ...] = many(_("Notable deeds"))
    arms: Arms = part(_("Coat of arms"))
    gifts: Gifts = part(_("Gifts"))
    virtues: Virtues = part(_("Virtues"))
    other_virtues: tuple[OtherVirtue, ...] = many(_("Other Virtues"))
    oaths: tuple[Oath, ...] = many(_("Oaths"))
    dilemmas: tuple[Dilemma, ...] = many(_("Dilemmas faced"), passing=True)
    specialities: tuple[ShortText, ...] = many(
        _("Specialities"), hint=_("Sorcery, Enchantments and Miracles are the Specialities that open magic.")
    )
    powers: tuple[Power, ...] = many(_("Powers"))
    assets: tuple[Asset, ...] = many(_("Assets"))
    purse: int = purse_field()

    def gift(self, gift: Gift) -> GiftLevels:
        found: GiftLevels = getattr(self.gifts, gift)
        return found

    def suspends(self, owner: HasModifiers) -> Text:
        if not isinstance(owner, Asset) or not owner.virtue:
            return ""
        own = find_row(self.other_virtues, owner.virtue)
        level = own.level if own else self.virtues.__dict__.get(search_key(owner.virtue), 0)
        return _("Its Virtue is too low") if level < owner.level else ""

    def lasting(self) -> Self:
        return super().lasting().replace(assets=[each.replace(sacrificed=False) for each in self.assets])

    @property
    def role_title(self) -> Text:
        return self.own_role.strip() or (self.role.label if self.role else "")
