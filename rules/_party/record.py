"""A record holds one request, what came of it, and what correcting it needs."""

import operator
from typing import Any, ClassVar, Literal, Self, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, JsonValue, ValidationError

from rules._dice.dice import Tone
from rules._model import limits
from rules._model.fields import Row, ShortText, count, data, flag, line, many, prose
from rules._model.text import Kept, Text, _, joined
from rules._party.kept_text import StoredText

PARTY = ""  # Beside the members' ids, this is the key of the party's own values and of its foes.
# An action is the party's own, each character's, each character's by its kind, or a rule between characters.
Mode: TypeAlias = Literal["party", "character", "kind", "group"]


def unless_empty(default: object) -> Any:
    return Field(default, exclude_if=operator.not_)


class Bookkeeping(BaseModel):
    """Only Feuillet writes these, so their fields need no labels, and a diff takes each as one value."""

    model_config = ConfigDict(frozen=True, defer_build=True)


class StoredChange(Bookkeeping):
    path: tuple[str, ...] = Field(min_length=1)
    before: JsonValue = None
    after: JsonValue = None
    added: bool = unless_empty(False)  # It is a row that was not there before.
    removed: bool = unless_empty(False)
    place: int = unless_empty(0)  # where such a row stands


class Replay(Bookkeeping):
    """A record keeps this for its own evening alone. Its dicts go by member, and by `PARTY`."""

    mode: Mode
    on: tuple[str, ...] = unless_empty(())
    game: str = unless_empty("")
    taken: list[JsonValue] = unless_empty([])  # the foes that it copied
    everyone: bool = unless_empty(False)  # It read every member who was there.
    answers: str = unless_empty("")  # the row of `pending` that it answered
    changes: dict[str, tuple[StoredChange, ...]] = unless_empty({})
    # These three are explained in rules/_play/hand_edits.py. `left` has a key for all that it read.
    start: dict[str, JsonValue] = unless_empty({})
    edits: dict[str, tuple[StoredChange, ...]] = unless_empty({})
    left: dict[str, str] = {}


class Summary(Bookkeeping):
    """This is what a record shows. Players get only `public` and `dealt`, which were written for them."""

    headline: StoredText = ""  # its thing, its outcome and each subject's number
    tone: Tone | Literal[""] = unless_empty("")
    who: StoredText = unless_empty("")
    label: StoredText = ""  # its action's
    lines: list[tuple[StoredText, StoredText]] = unless_empty(
        []
    )  # for each report, whom it is about and its text
    is_open: bool = unless_empty(False)  # If only members took part, players may read its lines too.
    public: StoredText = unless_empty("")
    public_who: StoredText = unless_empty("")  # in place of `who`, if a foe bore a false name
    public_dice: int = unless_empty(0)  # how many of the record's groups of dice the players rolled
    dealt: StoredText = unless_empty("")  # the damage to foes, which players are told only if the GM allows

    @property
    def text(self) -> Text:
        lines = self.lines or [(self.who, self.label)]
        return joined(
            (_("{where}: {cause}", where=who, cause=text) if who else text for who, text in lines), " "
        )

    def pack(self) -> str:
        """Return it as JSON. One that is too long for a file keeps its first lines."""
        packed = self.model_dump_json()
        if len(packed) <= limits.PROSE_CHARACTERS or not self.lines:
            return packed
        return self.model_copy(update={"lines": self.lines[: len(self.lines) // 2]}).pack()


class Record(Row):
    read_in_bulk: ClassVar[bool] = True

    evening: str = line(_("Evening"))
    sitting: int = count(_("Evening"), 1, low=1, omit_empty=True)  # 2 in a day's second evening
    time: str = line(_("Time"))
    # This is its line of the log, as written. An old record has nothing else, and an unlisted one has none.
    text: str = prose(_("Text"), omit_empty=True)
    round: int = count(_("Round"), omit_empty=True)
    action: str = line(_("Action"), omit_empty=True)
    params: dict[str, JsonValue] = data(_("Parameters"), dict, omit_empty=True)
    subjects: tuple[ShortText, ...] = many(_("Subjects"), 2 * limits.ROWS, omit_empty=True)
    # Each group of dice is its number of faces (0 for Fate dice), then what each die showed.
    dice: list[list[int]] = data(_("Dice"), list, omit_empty=True)
    lore: str = line(_("Notebook"), omit_empty=True)  # the entry that it brought before the players
    anyway: bool = flag(_("Allowed by the GM"), omit_empty=True)
    secret: bool = flag(_("For the GM alone"), omit_empty=True)
    # Its `Summary` is one JSON text until it is shown, so that thousands of them cost little to open.
    shown: str = prose(_("Text"), omit_empty=True)
    replay: Replay | None = data(_("Changes"), lambda: None, omit_empty=True)
    # By member, this is what it changed, if its share of the party's own file lost to another computer's.
    rejected: dict[str, tuple[StoredChange, ...]] = data(_("Changes"), dict, omit_empty=True)

    @property
    def evening_id(self) -> str:
        return self.evening if self.sitting == 1 else f"{self.evening}+{self.sitting}"

    def without_effects(self) -> Self:
        changes = self.replay.changes if self.replay else {}
        if PARTY not in changes:  # It is whole in the members' files.
            return self.without_replay()
        return self.replace(
            replay=None, rejected={key: each for key, each in changes.items() if key != PARTY}
        )

    def without_replay(self) -> Self:
        return self.replace(replay=None) if self.replay else self

    def as_text_only(self) -> Self:
        return (
            self.validated(self.model_dump(include={"id", "evening", "sitting", "time", "text"}))
            if self.shown
            else self
        )


def summary_of(record: Record) -> Summary:
    """Read its summary. One that has none, or a damaged one, shows its text to the GM alone."""
    try:
        return Summary.model_validate_json(record.shown)
    except (ValidationError, RecursionError):
        return Summary(label=record.action, lines=[("", record.text)])


def text_of(record: Record) -> Text:
    """Return its line in the reader's language or, if a message is no longer known, as it was written."""
    return Kept(summary_of(record).text, record.text)
