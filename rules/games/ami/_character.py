"""An explorer of the Club Arcadia: the stored fields."""

from typing import Self

from rules._model import limits
from rules._model.belongings import purse_field
from rules._model.character import Character
from rules._model.fields import Model, ShortText, choice, count, flag, line, many, number, part
from rules._model.text import Catalogue
from rules.games.ami._enums import OutsideSpeciality, Reserve
from rules.games.ami._potential import Potential
from rules.games.ami._rows import Entry, Exposure, Item, Ouvrage, Protection, Weapon
from rules.games.ami._talents import Domain, Talent, Talents

_ = Catalogue("ami")

USUAL_STEP = 25
MALUS_STEP = _("Points lost for each −2")
OUTSIDE_SPECIALITY = _("Fighting outside a speciality")
_SUGGESTED = _("The game gives no starting value: this one is only a suggestion, from its examples.")


class Options(Model):
    malus_step: int = count(
        MALUS_STEP,
        USUAL_STEP,
        low=1,
        hint=_("The text gives −2 for every 25 points of Fatigue and Wounds lost."),
    )
    outside_speciality: OutsideSpeciality = choice(
        OUTSIDE_SPECIALITY,
        OutsideSpeciality.ZERO,
        hint=_(
            "The text keeps the full potential for specialities, and does not say what is left otherwise."
        ),
    )


class Track(Model):
    max: int = count(_("Maximum"))
    lost: int = count(_("Lost"), role="lost")

    @property
    def left(self) -> int:
        return self.max - self.lost


class Fatigue(Track):
    max: int = count(_("Maximum"), 60, hint=_SUGGESTED)


class Wounds(Track):
    max: int = count(
        _("Maximum"), 30, hint=_("The game gives no starting value: this one is only our suggestion.")
    )


class Morale(Model):
    max: int = count(_("Maximum"), 10, hint=_SUGGESTED, role="most")
    current: int = number(_("Current"), 10, relative=True, role="left")


class Points(Model):
    max: int = count(_("Maximum"), high=20, role="most")
    left: int = count(_("Left"), high=20, role="left")


class Reserves(Model):
    heroisme: Points = part(Reserve.HEROISME.label, hint=_("One more die for a physical or daring act."))
    genie: Points = part(Reserve.GENIE.label, hint=_("One more die for an effort of thought."))
    panache: Points = part(Reserve.PANACHE.label, hint=_("One more die in dealings with people."))


class Experience(Model):
    erudition: int = count(Domain.ERUDITION.label)
    science: int = count(Domain.SCIENCE.label)
    social: int = count(Domain.SOCIAL.label)
    physique: int = count(Domain.PHYSIQUE.label)
    technique: int = count(Domain.TECHNIQUE.label)


class Explorer(Character):
    options: Options = part(_("House rules"))
    occupation: str = line(_("Occupation"), story=True)
    culture: str = line(_("Culture"), story=True)
    native_language: str = line(_("Native language"))
    talents: Talents = part(_("Talents"))
    fatigue: Fatigue = part(_("Fatigue"))
    wounds: Wounds = part(_("Wounds"))
    threshold: int = count(_("Wound threshold"), 17, hint=_SUGGESTED)
    morale: Morale = part(_("Morale"))
    came_round: bool = flag(_("Came round"), hint=_("Awake again, though with no Fatigue left."))
    dead: bool = flag(_("Dead"))
    reserves: Reserves = part(_("Reserves"))
    xp: Experience = part(_("Experience"))
    ledger: tuple[Entry, ...] = many(_("Ledger"), limits.LOG_ENTRIES)
    languages: tuple[ShortText, ...] = many(
        _("Languages"), hint=_("English and your native language are free.")
    )
    specialities: tuple[ShortText, ...] = many(_("Combat specialities"))
    ouvrages: tuple[Ouvrage, ...] = many(_("Works"))
    weapons: tuple[Weapon, ...] = many(_("Weapons"))
    protections: tuple[Protection, ...] = many(_("Protections"))
    equipment: tuple[Item, ...] = many(_("Equipment"))
    exposures: tuple[Exposure, ...] = many(_("Exposures"), passing=True)
    purse: int = purse_field()

    def lasting(self) -> Self:
        return super().lasting().replace(exposures=())

    def potential(self, talent: Talent) -> Potential:
        potential: Potential = getattr(self.talents, talent)
        return potential

    def reserve(self, reserve: Reserve) -> Points:
        points: Points = getattr(self.reserves, reserve)
        return points

    def xp_in(self, domain: Domain) -> int:
        points: int = getattr(self.xp, domain)
        return points

    @property
    def armour(self) -> list[Potential]:
        return [row.potential for row in self.protections if row.worn and row.potential != Potential()]

    @property
    def knocked_out(self) -> bool:
        return self.fatigue.left <= 0 and not self.came_round

    @property
    def dying(self) -> bool:
        return self.wounds.left <= 0 and not self.dead

    @property
    def dejected(self) -> bool:
        return self.morale.current <= 0

    @property
    def helpless(self) -> bool:
        return self.dead or self.dying or self.knocked_out
