"""The game's closed lists."""

from rules._dice.dice import Outcome
from rules._model.text import Catalogue, Choice, Text

_ = Catalogue("verne")


class Trait(Choice):
    MENTAL = "mental", _("Mental")
    PHYSIQUE = "physique", _("Physical")
    SOCIAL = "social", _("Social")

    @property
    def about(self) -> Text:
        return {
            Trait.MENTAL: _("Observing, knowing, deciphering. It also gives initiative."),
            Trait.PHYSIQUE: _("Climbing, swimming, fleeing. It also serves to attack."),
            Trait.SOCIAL: _("Convincing, negotiating, reassuring."),
        }[self]


class Science(Choice):
    OBSERVATION = "observation", _("Observation")
    LINGUISTIQUE = "linguistique", _("Linguistics")
    GEOLOGIE = "geologie", _("Geology")
    MEDECINE = "medecine", _("Medicine")
    ANATOMIE_COMPAREE = "anatomie_comparee", _("Comparative anatomy")
    MECANIQUE = "mecanique", _("Mechanics 1864")

    @classmethod
    def _missing_(cls, value: object) -> "Science | None":
        """The text's full name is accepted; files keep the short one."""
        return cls.MECANIQUE if value == "mecanique_1864" else None


class CheckKind(Choice):
    """What a modifier can single out in a test, besides its trait and its science."""

    PERCEPTION = "perception", _("Perception")
    PARRY = "parry", _("Parry")
    FLEE = "flee", _("Flee")
    FIND_WATER = "find_water", _("Find water")
    JUDGE_WATER = "judge_water", _("Judge the water")
    IMPROVISE_LIGHT = "improvise_light", _("Improvise a light")
    FIND_BEARINGS = "find_bearings", _("Find your bearings")


class EntryKind(Choice):
    NOTE = "note", _("Note")
    CLUE = "clue", _("Clue")
    PHENOMENON = "phenomenon", _("Phenomenon")


class Tier(Outcome):
    CRITICAL_FAILURE = "critical_failure", _("Critical failure"), "awful"
    FAILURE = "failure", _("Failure"), "bad"
    PARTIAL = "partial", _("Partial success"), "mixed"
    SUCCESS = "success", _("Success"), "good"
    CRITICAL_SUCCESS = "critical_success", _("Critical success"), "great"


class Condition(Choice):
    BLINDED = "blinded", _("Blindness")
    THIRSTY = "thirsty", _("Thirst")
    IN_DARKNESS = "in_darkness", _("Darkness")


class Creature(Choice):
    MASTODON = "mastodon", _("Mastodon")
    PLESIOSAUR = "plesiosaur", _("Plesiosaur")
