"""The game's closed lists."""

from rules._model.text import Catalogue, Choice, Text

_ = Catalogue("terry")


class Stat(Choice):
    PHYSIQUE = "physique", _("Physique")
    MENTAL = "mental", _("Mental")
    SOCIAL = "social", _("Social")

    @property
    def about(self) -> Text:
        return {
            Stat.PHYSIQUE: _(
                "Hitting up close, and bearing armour: light from 20, medium from 40, heavy from 70."
            ),
            Stat.MENTAL: _("Hitting at range, with a weapon or a gift, and investigating."),
            Stat.SOCIAL: _("Charming, corrupting and negotiating, together with Mental."),
        }[self]


class Talent(Choice):
    PALADIN = "paladin", _("Paladin")
    BARBARE = "barbare", _("Barbarian")
    ACROBATE = "acrobate", _("Acrobat")
    INGENIEUR = "ingenieur", _("Engineer")
    ERUDIT = "erudit", _("Scholar")
    PISTEUR = "pisteur", _("Tracker")
    SEDUCTEUR = "seducteur", _("Seducer")
    CORRUPTEUR = "corrupteur", _("Corrupter")
    NEGOCIANT = "negociant", _("Trader")
    AGILITE = "agilite", _("Agility")

    @property
    def about(self) -> Text:
        return {
            Talent.PALADIN: _("Absorbs four blows a turn: half damage, then 10 less."),
            Talent.BARBARE: _("Rage: 5 more damage a rank on each hit."),
            Talent.ACROBATE: _("Dodges four times a turn, not two."),
            Talent.INGENIEUR: _("Investigates machines, traps and buildings."),
            Talent.ERUDIT: _("Investigates writings, legends and magic."),
            Talent.PISTEUR: _("Investigates tracks, beasts and the wilds."),
            Talent.SEDUCTEUR: _("Charms someone outside a fight."),
            Talent.CORRUPTEUR: _("Charms an enemy in the middle of a fight."),
            Talent.NEGOCIANT: _("Opens a negotiation."),
            Talent.AGILITE: _("Dodges four times a turn, not two."),
        }[self]


COMBAT_TALENTS = (Talent.PALADIN, Talent.BARBARE, Talent.ACROBATE)
INVESTIGATION_TALENTS = (Talent.INGENIEUR, Talent.ERUDIT, Talent.PISTEUR)
SOCIAL_TALENTS = (Talent.SEDUCTEUR, Talent.CORRUPTEUR, Talent.NEGOCIANT)
ARCHETYPES = (COMBAT_TALENTS, INVESTIGATION_TALENTS, SOCIAL_TALENTS)
FOUR_DODGES = (Talent.ACROBATE, Talent.AGILITE)


class Weight(Choice):
    NONE = "none", _("No armour")
    LIGHT = "light", _("Light armour")
    MEDIUM = "medium", _("Medium armour")
    HEAVY = "heavy", _("Heavy armour")


class AttackKind(Choice):
    UNARMED = "unarmed", _("Unarmed")
    BESTIAL = "bestial", _("Bestial")
    MELEE = "melee", _("Melee weapon")
    RANGED = "ranged", _("Ranged")

    @property
    def stat(self) -> Stat:
        return Stat.MENTAL if self is AttackKind.RANGED else Stat.PHYSIQUE

    @property
    def faces(self) -> int:
        """Of its damage dice."""
        return {"unarmed": 6, "bestial": 12, "melee": 20, "ranged": 12}[self]


class Nature(Choice):
    PHYSICAL = "physical", _("Physical")
    MAGICAL = "magical", _("Magical")


class DamageType(Choice):
    PHYSICAL = "physical", _("Physical")
    MAGICAL = "magical", _("Magical")
    RAW = "raw", _("Raw")


class Reaction(Choice):
    PARRY = "parry", _("Parry")
    ABSORB = "absorb", _("Absorb")
    DODGE = "dodge", _("Dodge")


class DodgeAgainst(Choice):
    ATTACK = "attack", _("The attacker's roll")
    DODGE = "dodge", _("The Dodge score")


class SkillKind(Choice):
    SKILL = "skill", _("Skill")
    BUFF = "buff", _("Buff")
    PASSIVE = "passive", _("Passive")


class Capability(Choice):
    """What a condition can forbid."""

    ACT = "act", _("Can act")
    MOVE = "move", _("Can move")
    STIR = "stir", _("Can stir")  # on the spot: to parry, to struggle, to handle something
    ATTACK = "attack", _("Can attack")
    USE_WEAPONS = "use_weapons", _("Can use weapons")
    USE_PHYSICAL_SKILLS = "use_physical_skills", _("Can use physical skills")
    USE_MAGICAL_SKILLS = "use_magical_skills", _("Can use magical skills")


class Condition(Choice):
    AGONIE = "agonie", _("Agony")
    AVEUGLEMENT = "aveuglement", _("Blindness")
    BRULURE = "brulure", _("Burn")
    CHARME = "charme", _("Charm")
    CONFUSION = "confusion", _("Confusion")
    DESARMEMENT = "desarmement", _("Disarmed")
    EMPOISONNEMENT = "empoisonnement", _("Poison")
    ETOURDISSEMENT = "etourdissement", _("Stun")
    FAIBLESSE = "faiblesse", _("Weakness")
    FLOTTER = "flotter", _("Floating")
    GIVRE = "givre", _("Frost")
    IMMOBILISATION = "immobilisation", _("Immobilised")
    INCITATION = "incitation", _("Taunt")
    INFIRMITE = "infirmite", _("Crippled")
    INVISIBILITE = "invisibilite", _("Invisibility")
    LENTEUR = "lenteur", _("Slowness")
    NOYADE = "noyade", _("Drowning")
    PEUR = "peur", _("Fear")
    RENVERSEMENT = "renversement", _("Knockdown")
    RETENTION = "retention", _("Held")
    REVELE = "revele", _("Revealed")
    SAIGNEMENT = "saignement", _("Bleeding")
    SILENCE = "silence", _("Silence")
    SOMMEIL = "sommeil", _("Sleep")
    TOURMENT = "tourment", _("Torment")
    VERROUILLAGE = "verrouillage", _("Lock")
    VULNERABLE = "vulnerable", _("Vulnerable")

    @classmethod
    def _missing_(cls, value: object) -> "Condition | None":
        """The text has a second name for these two."""
        return {"poison": cls.EMPOISONNEMENT, "vulnerabilite": cls.VULNERABLE}.get(str(value))
