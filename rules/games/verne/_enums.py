"""The game's closed lists."""

from rules._core.dice import Outcome
from rules._core.text import Catalogue, Choice

_ = Catalogue("verne")


class Trait(Choice):
    MENTAL = "mental", _("Mental")
    PHYSIQUE = "physique", _("Physical")
    SOCIAL = "social", _("Social")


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
