"""A record: one request, and what came of it."""

from typing import ClassVar, Self

from pydantic import JsonValue

from rules._model import limits
from rules._model.fields import Row, ShortText, count, data, flag, line, many, prose
from rules._model.text import _


class Record(Row):
    read_in_bulk: ClassVar[bool] = True

    evening: str = line(_("Evening"))
    time: str = line(_("Time"))
    round: int = count(_("Round"), omit_empty=True)
    action: str = line(_("Action"))
    params: dict[str, JsonValue] = data(_("Parameters"), dict, omit_empty=True)
    subjects: tuple[ShortText, ...] = many(_("Subjects"), 2 * limits.ROWS, omit_empty=True)
    # Each group of dice: its number of faces (0 for Fate dice), then what each die showed.
    dice: list[list[int]] = data(_("Dice"), list, omit_empty=True)
    anyway: bool = flag(_("Allowed by the GM"), omit_empty=True)
    secret: bool = flag(_("For the GM alone"), omit_empty=True)
    # Untranslated messages. As one JSON text, thousands of them cost little to read and to keep.
    shown: str = prose(_("Text"))
    # What correcting it needs, kept for its own evening alone.
    replay: dict[str, JsonValue] = data(_("Changes"), dict, omit_empty=True)

    # By member, what it changed, if its share of the party's own file lost to another computer's.
    rejected: dict[str, JsonValue] = data(_("Changes"), dict, omit_empty=True)

    def as_rejected(self) -> Self:
        changes = self.replay.get("changes")
        if not isinstance(changes, dict) or "" not in changes:  # It is whole in the members' files.
            return self.without_effects()
        return self.replace(replay={}, rejected={key: each for key, each in changes.items() if key})

    def without_effects(self) -> Self:
        return self.replace(replay={}) if self.replay else self
