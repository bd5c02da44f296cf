"""A notebook's entries: people, places, clues and clocks."""

from rules._model import limits
from rules._model.fields import Row, choice, count, line, picture, prose
from rules._model.text import Choice, Text, _, one_line


class LoreKind(Choice):
    PERSON = "person", _("Person")
    PLACE = "place", _("Place")
    CLUE = "clue", _("Clue")
    CLOCK = "clock", _("Clock")


class Lore(Row):
    kind: LoreKind = choice(_("Kind"), LoreKind.PERSON)
    name: str = line(_("Name"))
    text: str = prose(_("Text"), omit_empty=True)
    secret: str = prose(_("Secret"), omit_empty=True)
    # In a party, this is the name of a file in the folder beside it.
    picture: str = picture(_("Picture"), omit_empty=True)
    size: int = count(_("Segments"), 6, low=1, high=limits.CLOCK_SEGMENTS, omit_empty=True)
    filled: int = count(_("Filled"), high=limits.CLOCK_SEGMENTS, omit_empty=True)

    @property
    def caption(self) -> Text:
        return one_line(self.name).strip() or _("Unnamed")

    @property
    def progress(self) -> int:
        """A clock stops at its size, even if that was lowered since."""
        return min(self.filled, self.size)
