"""The game's closed lists, apart from its talents."""

from rules._model.text import Catalogue, Choice

_ = Catalogue("ami")


class OutsideSpeciality(Choice):
    ZERO = "zero", _("Counts as 0")
    HALF = "half", _("Half its rank")


class Reserve(Choice):
    HEROISME = "heroisme", _("Heroism")
    GENIE = "genie", _("Genius")
    PANACHE = "panache", _("Panache")


class Reach(Choice):
    MELEE = "melee", _("Melee")
    RANGED = "ranged", _("Ranged")


class Peril(Choice):
    TOXIC = "toxic", _("Toxic substance")
    VIRULENT = "virulent", _("Fire, lava or acid")
    PRESSURE = "pressure", _("Pressure")


class Period(Choice):
    TURN = "turn", _("Each turn")
    DAY = "day", _("Each day")
    CALLED = "called", _("When the GM says")


class EntryKind(Choice):
    AWARD = "award", _("Award")
    TALENT = "talent", _("Talent")
    THRESHOLD = "threshold", _("Wound threshold")
    ENDURANCE = "endurance", _("Endurance")
    MORALE = "morale", _("Morale")
    OUVRAGE = "ouvrage", _("Work")
    REFUND = "refund", _("Refund")


class Cover(Choice):
    SE_PROTEGER = "se_proteger", _("Taking cover (−2)")
    AU_SOL = "au_sol", _("Flat on the ground (−4)")


class Reaction(Choice):
    PARER = "parer", _("Parry")
    ESQUIVER = "esquiver", _("Dodge")


class HealthGauge(Choice):
    WOUNDS = "wounds", _("Wounds")
    FATIGUE = "fatigue", _("Fatigue")


class FreeLanguage(Choice):
    ENGLISH = "anglais", _("English")
