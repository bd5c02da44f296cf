"""The steps that a game declares for building a character. The window draws them all the same way."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

from rules._core.actions import FollowUp, Report
from rules._core.arrangement import Table
from rules._core.context import ActionContext
from rules._model.character import Character
from rules._model.text import Text, _

# The functions below take the game's own class of character, and those that change it return another.
# They raise `Refused` for what cannot be done.


class Option(NamedTuple):
    """A card."""

    label: Text
    about: Text  # what it is, in two lines
    choose: Callable[[Any], Character]  # among several that can be held, it also gives up a chosen one
    chosen: bool = False
    effect: Text = ""  # its cost, or what it gives
    ours: Text = ""  # why it is marked as not the game's
    icon: str = ""


class Cards(NamedTuple):
    options: Callable[[Any], Sequence[Option]]
    title: Text = ""
    across: int = 3
    path: str = ""  # the field that they set, if it is a single one


class Idea(NamedTuple):
    label: Text
    about: Text
    icon: str = ""
    ours: bool = False


class Ideas(NamedTuple):
    """Cards for a free text. Each writes its label there, in the user's language."""

    path: str
    ideas: Sequence[Idea]


class ScoreEntry(NamedTuple):
    """A stored value between a − and a + button."""

    path: str
    about: Text
    ladder: Sequence[object]  # the values that the buttons go through, from the lowest
    label: Text = ""
    roll: FollowUp | None = None  # its chance of success is shown beside it
    put: Callable[[Any, Any], Character] | None = None  # when other fields follow it


class Scores(NamedTuple):
    lines: Sequence[ScoreEntry]
    typical: Text  # the usual range, and what it costs
    title: Text = ""
    across: int = 1


class Fields(NamedTuple):
    """Editors with their labels. A text offers the catalogue's `ideas` for its path."""

    paths: Sequence[str]
    portrait: bool = False  # With it come the gallery and the questions about the character's story.


class Picks(NamedTuple):
    """A list's catalogue as cards, beside what the character has, and a search that takes any name."""

    path: str
    title: Text = ""
    only: Callable[[Any], bool] = lambda _item: True  # which items belong in this step
    cost: Callable[[Any], Text] = lambda _item: ""
    take: Callable[[Any, Any], Character] | None = None  # when there is more to it than adding the item
    drop: Callable[[Any, Any], Character] | None = None


class Roll(NamedTuple):
    """ "Roll for me"."""

    label: Text
    run: Callable[[Any, ActionContext], tuple[Character, Report]]


class Question(NamedTuple):
    """So many entries are to be chosen for a list."""

    key: str
    title: Callable[[Any], Text]  # with how many are left
    options: Callable[[Any], Sequence[Option]]


class Questions(NamedTuple):
    """Which are asked depends on the character's other choices."""

    path: str
    keys: Callable[[Any], Sequence[str]]
    question: Callable[[str], Question]
    tells_held: bool = False  # It names the rows that the character has without choosing them.


class Rows(NamedTuple):
    """A list whose rows are filled in, as on the sheet."""

    table: Table


class Shown(NamedTuple):
    """A part that only some characters have."""

    when: Callable[[Any], bool]
    part: "Part"


Part: TypeAlias = Cards | Ideas | Scores | Fields | Picks | Roll | Questions | Rows | Shown


class Step(NamedTuple):
    id: str
    label: Text  # a word or two
    question: Text
    explanation: Text
    parts: Sequence[Part]
    ours: Text = ""  # one calm line, where the text gives no rule and the proposal is ours
    left: Callable[[Any], Text] = lambda _character: ""  # what remains to spend or to choose
    when: Callable[[Any], bool] = lambda _character: True
    pending: Callable[[Any], Sequence[Text]] = lambda _character: ()  # what calls a player back to it in play


class Creation(NamedTuple):
    """`CREATION` in a game's `_creation.py`. Feuillet adds a first step, the starting points, and a last."""

    steps: Sequence[Step]
    figures: Callable[[Any], Sequence[tuple[Text, Text]]]  # the sheet in brief: always the same few labels
    rolls: Callable[[Any], Sequence[FollowUp]]  # one to three usual tests, likewise
    reopens: bool = False  # Its steps also serve once play has begun.

    def pending(self, character: Character) -> list[Text]:
        return [text for step in self.steps if step.when(character) for text in step.pending(character)]


def points_text(left: int, what: Text = "") -> Text:
    """For a step's `left`."""
    text = _("All points are spent")
    if left > 0:
        text = _.plural("{count} point left to spend", "{count} points left to spend", left)
    elif left < 0:
        text = _.plural("{count} point too many", "{count} points too many", -left)
    return _("{where}: {cause}", where=what, cause=text) if what else text
