"""What a sheet of Quêtes Arthuriennes stores."""

from functools import partial

from rules._core.character import Character
from rules._core.fields import Model, Row, ShortText, choice, count, flag, line, many, part, picture, prose
from rules._core.text import Text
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


class Options(Model):
    above_level: AboveLevel = choice(
        _("A die above its level"),
        AboveLevel.ZERO,
        hint=_(
            "Our excerpts do not say what a die is worth when its face is above its level. They do say that "
            "every die scores from 1 to 6, which fits the second choice. This changes the odds a great deal."
        ),
    )


class GiftLevels(Model):
    level: int = rating(_("Level"))
    spent: int = count(_("Levels lost"), high=MOST_SPENT)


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
    level: int = rating(_("Level"))


class Oath(Row):
    name: str = line(_("Oath"))


class Asset(Row):
    name: str = line(_("Name"))
    level: int = count(_("Level"), COMMON, low=WEAK, high=PERFECT, among=levels_to_perfect)
    virtue: str | None = line(
        _("Virtue demanded"),
        None,
        among=virtue_options,
        hint=_("A magical Asset counts as Weak while this Virtue is below its level."),
    )
    sacrificed: bool = flag(_("Sacrificed"), hint=_("Unusable until the end of the scene."))

    @property
    def title(self) -> Text:
        return self.name.strip() or _("Asset")


class Power(Row):
    name: str = line(_("Name"), story=True)
    gift: Gift | None = choice(_("Gift"), None)
    effect: str = line(_("Effect"), story=True)
    flaw: str = line(_("Flaw"), story=True)


class Deed(Row):
    name: str = line(_("Deed"))
    level: int = rating(_("Level"))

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
    above_level_confirmed: bool = flag(_("The GM has confirmed what a die above its level scores"))
    role: HeroRole | None = choice(_("Role"), None, hint=_("A Role lets you claim a Privileged Scene."))
    own_role: str = line(_("Other Role"), hint=_("A Role of your own, shown in place of the listed one."))
    favoured_gift: Gift | None = choice(
        _("Favoured Gift"), None, hint=_("For a druid or a Role of your own; the other Roles give theirs.")
    )
    hero_bonus: HeroBonus | None = choice(
        _("Hero's bonus"), None, hint=_("Note your choice here, then write it on the sheet.")
    )
    renown: int = rating(_("Renown"), default=WEAK)
    deeds: tuple[Deed, ...] = many(_("Notable deeds"))
    arms: Arms = part(_("Coat of arms"))
    gifts: Gifts = part(_("Gifts"))
    virtues: Virtues = part(_("Virtues"))
    other_virtues: tuple[OtherVirtue, ...] = many(_("Other Virtues"))
    oaths: tuple[Oath, ...] = many(_("Oaths"))
    dilemmas: tuple[Dilemma, ...] = many(_("Dilemmas faced"))
    specialities: tuple[ShortText, ...] = many(
        _("Specialities"), hint=_("Sorcery, Enchantments and Miracles are the Specialities that open magic.")
    )
    powers: tuple[Power, ...] = many(_("Powers"))
    assets: tuple[Asset, ...] = many(_("Assets"))

    def gift(self, gift: Gift) -> GiftLevels:
        found: GiftLevels = getattr(self.gifts, gift)
        return found

    @property
    def role_title(self) -> Text:
        return self.own_role.strip() or (self.role.label if self.role else "")
