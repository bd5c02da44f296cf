"""The game's closed lists: levels, Gifts, Virtues, Roles, magics and hazards."""

from rules._model.parsing import search_key
from rules._model.text import Catalogue, Choice, Text

_ = Catalogue("arthur")

WEAK, COMMON, REMARKABLE, HEROIC, LEGENDARY, PERFECT = range(1, 7)
LEVEL_WORDS = (
    _("Exhausted"),
    _("Weak"),
    _("Common"),
    _("Remarkable"),
    _("Heroic"),
    _("Legendary"),
    _("Perfect"),
)


def level_text(level: int) -> Text:
    """A level from 0 to 6 with its word: "Heroic (4)"."""
    return _("{word} ({level})", word=LEVEL_WORDS[level], level=level)


def levels(character: object) -> list[tuple[int, Text]]:
    return [(level, level_text(level)) for level in range(WEAK, LEGENDARY + 1)]


def levels_to_perfect(character: object) -> list[tuple[int, Text]]:
    return [*levels(character), (PERFECT, level_text(PERFECT))]


def successes_text(count: int) -> Text:
    return _.plural("{count} Success", "{count} Successes", count)


class Gift(Choice):
    ARTS = "arts", _("Arts")
    COMBAT = "combat", _("Combat")
    ESPRIT = "esprit", _("Wit")
    NATURE = "nature", _("Nature")
    PROUESSE = "prouesse", _("Prowess")
    SAVOIR = "savoir", _("Lore")
    STATUT = "statut", _("Status")


class Virtue(Choice):
    BRAVOURE = "bravoure", _("Bravery")
    DROITURE = "droiture", _("Righteousness")
    LOYAUTE = "loyaute", _("Loyalty")
    COURTOISIE = "courtoisie", _("Courtesy")


class Redirect(Choice):
    PROUESSE = "prouesse", _("Prowess (bodily)")
    ESPRIT = "esprit", _("Wit (mental)")
    STATUT = "statut", _("Status (social)")


class HeroRole(Choice):
    COURTISAN = "courtisan", _("Courtier")
    CHEVALIER_ERRANT = "chevalier_errant", _("Knight errant")
    HOMME_DE_GUERRE = "homme_de_guerre", _("Warrior")
    HORS_LA_LOI = "hors_la_loi", _("Outlaw")
    VALET = "valet", _("Servant")
    GARDE_CHASSE = "garde_chasse", _("Gamekeeper")
    MERCENAIRE_ETRANGER = "mercenaire_etranger", _("Foreign mercenary")
    DRUIDE = "druide", _("Druid")


# The excerpts do not give the druid's.
FAVOURED_GIFTS = {
    HeroRole.COURTISAN: Gift.ARTS,
    HeroRole.CHEVALIER_ERRANT: Gift.NATURE,
    HeroRole.HOMME_DE_GUERRE: Gift.COMBAT,
    HeroRole.HORS_LA_LOI: Gift.PROUESSE,
    HeroRole.VALET: Gift.ESPRIT,
    HeroRole.GARDE_CHASSE: Gift.NATURE,
    HeroRole.MERCENAIRE_ETRANGER: Gift.COMBAT,
}


class HeroBonus(Choice):
    GIFT = "gift", _("+1 to a Gift")
    VIRTUE = "virtue", _("+1 to a Virtue")
    SPECIALITY = "speciality", _("One more Speciality")
    ASSET = "asset", _("A Heroic magical Asset")


class AboveLevel(Choice):
    ZERO = "zero", _("scores nothing")
    CAP = "cap", _("scores its level")


class Magic(Choice):
    SORCELLERIE = "sorcellerie", _("Sorcery")
    ENCHANTEMENTS = "enchantements", _("Enchantments")
    MIRACLES = "miracles", _("Miracles")


MAGIC_GIFTS = {Magic.SORCELLERIE: Gift.NATURE, Magic.ENCHANTEMENTS: Gift.SAVOIR, Magic.MIRACLES: Gift.ESPRIT}
# Specialities are free text, in either language, and singular or plural.
_MAGIC_NAMES = {
    "sorcellerie": Magic.SORCELLERIE,
    "sorcery": Magic.SORCELLERIE,
    "enchantement": Magic.ENCHANTEMENTS,
    "enchantment": Magic.ENCHANTEMENTS,
    "miracle": Magic.MIRACLES,
}


def magic_named(speciality: str) -> Magic | None:
    return _MAGIC_NAMES.get(search_key(speciality).removesuffix("s"))


class Hazard(Choice):
    SMOKE = "smoke", _("Smoke (1, each turn)")
    COLD = "cold", _("Intense cold (2, each hour)")
    NO_SLEEP = "no_sleep", _("No sleep (2, each day)")
    THIRST = "thirst", _("Thirst (3, each day)")
    HUNGER = "hunger", _("Hunger (3, each week)")
    DROWNING = "drowning", _("Drowning (3, each turn)")
    BURNING = "burning", _("Burning clothes (4, each turn)")
    ILLNESS = "illness", _("Grave illness (4, each day or week)")
    COLLAPSE = "collapse", _("Collapsing castle (5, each turn)")
    POISON = "poison", _("Violent poison (5, each turn)")


HAZARD_LEVELS = {
    Hazard.SMOKE: WEAK,
    Hazard.COLD: COMMON,
    Hazard.NO_SLEEP: COMMON,
    Hazard.THIRST: REMARKABLE,
    Hazard.HUNGER: REMARKABLE,
    Hazard.DROWNING: REMARKABLE,
    Hazard.BURNING: HEROIC,
    Hazard.ILLNESS: HEROIC,
    Hazard.COLLAPSE: LEGENDARY,
    Hazard.POISON: LEGENDARY,
}
