"""The sheet: facts only."""

from typing import Self

from pydantic import field_validator

from rules._core.items import ammunition_options
from rules._model import limits
from rules._model.belongings import Belonging, ammunition_field, note_field
from rules._model.caching import cached_by_identity
from rules._model.character import Character
from rules._model.fields import Model, Row, ShortText, choice, count, flag, line, many, number, part
from rules._model.modifiers import HasModifiers
from rules._model.text import Text
from rules._model.uses import Usable
from rules.games.terry._enums import (
    AttackKind,
    Condition,
    DodgeAgainst,
    Nature,
    SkillKind,
    Stat,
    Weight,
    _,
)
from rules.games.terry._talents import read_talents

# The level at which each Éveil opens, and its most effects when active and when passive.
EVEIL = {5: (3, 1), 10: (5, 2), 15: (5, 3), 20: (7, 4)}
MAX_RANK = 100
MAX_LEVEL = 1_000

HEAVY_PHYSIQUE = _("Physique for heavy armour")
CRITICAL_MAX = _("Highest critical roll")
DODGE_AGAINST = _("Dodge against")
POISON_DAMAGE = _("Poison damage")


class Options(Model):
    heavy_physique: int = count(HEAVY_PHYSIQUE, 70, hint=_("The text's table says 70; its example says 80."))
    critical_max: int = count(
        CRITICAL_MAX, 5, high=100, hint=_("The text has criticals, but does not say on which rolls.")
    )
    dodge_against: DodgeAgainst = choice(
        DODGE_AGAINST,
        DodgeAgainst.ATTACK,
        hint=_("The text's example rolls against the attack; its table, against the Dodge score."),
    )
    poison_damage: int = count(POISON_DAMAGE, 5, hint=_("The text's table says 5; its example says 2."))


class Stats(Model):
    physique: int = count(Stat.PHYSIQUE.label, 50)
    mental: int = count(Stat.MENTAL.label, 50)
    social: int = count(Stat.SOCIAL.label, 50)


class Reserve(Model):
    max: int = count(_("Maximum"), 25, role="most")
    current: int = count(_("Current"), 25, role="left")


class Affinity(Model):
    number: int | None = count(_("Face of the D6"), None, low=1, high=6)
    name: str = line(_("Name"), hint=_("The text does not name the six affinities."), story=True)


class Armour(HasModifiers, Belonging):
    name: str = line(_("Name"))
    weight: Weight = choice(_("Weight"), Weight.NONE)
    physical: int = count(_("Physical DEF"))
    magical: int = count(_("Magical DEF"))
    note: str = note_field()

    @property
    def title(self) -> Text:
        return self.name.strip() or self.weight.label


class SpareArmour(Armour, Row):
    @property
    def active(self) -> bool:
        return False


class Item(Row, HasModifiers, Usable, Belonging):
    name: str = line(_("Name"), story=True)
    quantity: int = count(_("Quantity"), 1, role="quantity")
    notes: str = line(_("Notes"), story=True, role="note")


class Weapon(Row, HasModifiers, Belonging):
    name: str = line(_("Name"))
    kind: AttackKind = choice(_("Attack"), AttackKind.MELEE)
    bonus: int = number(_("Bonus"), signed=True, hint=_("Added to the damage."), role="figure")
    type: Nature = choice(_("Type"), Nature.PHYSICAL)
    cartridges: int = count(_("Cartridges"), high=limits.FACES, role="left")
    max_cartridges: int = count(
        _("Capacity"), high=limits.FACES, hint=_("0 for a weapon without cartridges."), role="most"
    )
    condition: Condition | None = choice(_("Inflicts"), None, omit_empty=True, hint=_("Condition on a hit"))
    ammunition: str = ammunition_field(suggest=ammunition_options)
    note: str = note_field()

    @property
    def title(self) -> Text:
        return self.name.strip() or self.kind.label


class Skill(Row, HasModifiers, Usable):
    name: str = line(_("Name"))
    kind: SkillKind = choice(_("Kind"), SkillKind.SKILL)
    type: Nature = choice(_("Type"), Nature.PHYSICAL)
    cost: int = count(_("PM"), hint=_("A passive costs nothing."))
    casting_time: int = count(_("Casting"), high=1_000, hint=_("Turns before it takes effect."))
    duration: int = count(_("Duration"), hint=_("In turns; 0 if it is instant."))
    text: str = line(_("Effect"), story=True, role="note")

    @property
    def title(self) -> Text:
        return self.name.strip() or self.kind.label

    @property
    def passive(self) -> bool:
        return self.kind is SkillKind.PASSIVE

    @property
    def active(self) -> bool:
        """The modifiers of any other go to its buff, for as long as that lasts."""
        return self.passive


def _eveil_levels(character: object) -> list[tuple[int, Text]]:
    return [(level, str(level)) for level in EVEIL]


class Ability(Skill):
    """One of the four abilities of the Éveil."""

    level: int = count(_("Level"), 5, low=5, high=20, among=_eveil_levels, role="figure")
    effects: int = count(_("Effects"), 1, hint=_("How many effects it has."))

    @property
    def opens_at(self) -> int:
        return max(level for level in EVEIL if level <= self.level)


class Affliction(Row):
    condition: Condition = choice(_("Condition"), Condition.AGONIE)
    turns: int | None = count(_("Turns left"), None, hint=_("Empty: until it is cured."))
    level: int | None = count(_("Level"), None, low=1, high=MAX_LEVEL, hint=_("Empty: the victim's level."))
    source: str = line(_("Inflicted by"))


@cached_by_identity
def _held(conditions: tuple[Affliction, ...]) -> set[Condition]:
    return {row.condition for row in conditions}


class Buff(Row, HasModifiers):
    """A skill that is being cast, or whose effect still lasts."""

    name: str = line(_("Name"))
    casting: int = count(_("Casting"), hint=_("Turns before it takes effect."))
    turns: int = count(_("Turns left"), 1)
    text: str = line(_("Effect"), story=True, role="note")
    # Its PM are paid, and its use waits to be played on its targets.
    to_play: bool = flag(_("Yet to be played"), omit_empty=True, internal=True)

    @property
    def title(self) -> Text:
        return self.name.strip() or SkillKind.BUFF.label

    @property
    def active(self) -> bool:
        return not self.casting


class Turn(Model):
    """What has been used since this character's last turn ended."""

    parry: int = count(_("Parries made"))
    absorb: int = count(_("Blows absorbed"))
    dodge: int = count(_("Dodges made"))
    skill_used: bool = flag(_("Skill used"), unprinted="It is forgotten at the end of the turn.")


class Terry(Character):
    options: Options = part(_("House rules"))
    concept: str = line(_("Concept"), story=True)
    god: str = line(_("God"), story=True)
    guild: str = line(_("Guild"), story=True)
    affinity: Affinity = part(_("Affinity"))
    level: int = count(_("Level"), 1, low=1, high=MAX_LEVEL)
    rank: int = count(_("Rank of existence"), 1, low=1, high=MAX_RANK)
    divine_rank: int = count(_("Divine rank"))
    daeva: bool = flag(_("Daeva or above"))
    intervention_used: bool = flag(_("Divine intervention used"))
    stats: Stats = part(_("Stats"))
    secret: int = count(_("Secret"))
    dodge: int = count(_("Dodge"))
    pv: Reserve = part(_("PV"))
    pm: Reserve = part(_("PM"))
    falls: int = count(_("Earlier falls"), hint=_("Each earlier fall to 0 PV lowers the chance of survival."))
    dead: bool = flag(_("Dead"))
    died_on: str = line(_("Date of death"), hint=_("The AJD are kept for 30 days from then."))
    talents: tuple[ShortText, ...] = many(_("Talents"))
    armour: Armour = part(_("Armour"))
    weapons: tuple[Weapon, ...] = many(_("Weapons"))
    skills: tuple[Skill, ...] = many(_("Skills, buffs and passives"))
    eveil: tuple[Ability, ...] = many(_("Awakening"))
    conditions: tuple[Affliction, ...] = many(_("Conditions"))
    buffs: tuple[Buff, ...] = many(_("Skills under way"), passing=True)
    turn: Turn = part(_("This turn"))
    inventory: tuple[Item, ...] = many(_("Inventory"))
    spare_armours: tuple[SpareArmour, ...] = many(_("Spare armours"))
    ajd: int = count(_("AJD"))

    @field_validator("talents")
    @classmethod
    def _read_talents(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        return read_talents(names)

    @property
    def down(self) -> bool:
        return self.pv.current == 0 and not self.dead

    @property
    def afflictions(self) -> dict[Condition, Affliction]:
        """Conditions do not stack, even when a sheet lists one twice."""
        return {row.condition: row for row in self.conditions}

    def has(self, condition: Condition) -> bool:
        return condition in _held(self.conditions)

    def suspends(self, owner: HasModifiers) -> Text:
        if isinstance(owner, Ability) and self.level < owner.opens_at:
            return _("not reached yet")
        if isinstance(owner, Skill):
            ban = Condition.SILENCE if owner.type is Nature.MAGICAL else Condition.VERROUILLAGE
            return ban.label if self.has(ban) else ""
        return ""

    def lasting(self) -> Self:
        return super().lasting().replace(conditions=(), buffs=(), turn=Turn())

    def stat(self, stat: Stat) -> int:
        score: int = getattr(self.stats, stat)
        return score


class Terrain(Model):
    """What a party shares."""

    terrain_affinity: int | None = count(_("Terrain's affinity"), None, low=1, high=6)
    terrain: str = line(_("Terrain"), story=True)
