"""Where each value goes on a sheet. One arrangement serves the screen, paper, the phone and plain text.

A path is a stored one, such as `coins.gold`, or `derived.…`. Labels come from the fields unless given.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, TypeAlias

from rules._core.actions import FollowUp
from rules._model import paths
from rules._model.fields import Model
from rules._model.text import Text
from rules._model.values import Derived


class Fields(NamedTuple):
    """Labels with their values: lines, numbers, choices, flags, lists of words. A part gives its fields."""

    paths: Sequence[str]
    across: int = 1
    if_set: bool = False  # Each takes no room while it has its default.
    when: Callable[[Any], bool] = lambda _character: True


class Score(NamedTuple):
    path: str
    label: Text = ""
    roll: FollowUp | None = None  # prepared by a click; its odds are shown beside the score
    explained_by: str = ""  # for a stored score: the derived number that its roll really uses
    about: Text = ""  # for a derived one: what it means
    as_dice: bool = False  # It is only a part of its roll, whose dice are shown in its place.


class Scores(NamedTuple):
    """Figures that stand out: as tiles, or with `across=1` as a list."""

    scores: Sequence[Score]
    across: int = 3


class Gauges(NamedTuple):
    """Those of the game's summary."""


class Track(NamedTuple):
    """A stored number as so many boxes ticked."""

    path: str
    most: int | str  # how many boxes, or the path that says so
    label: Text = ""

    def boxes(self, derived: Mapping[str, Derived], get: Callable[[str], Any]) -> int:
        if isinstance(self.most, int):
            return self.most
        name = self.most.removeprefix("derived.")
        return int((derived[name].value if name != self.most else get(name)) or 0)


class States(NamedTuple):
    """The game's states and the user's own, and the user's counters."""


class Meter(NamedTuple):
    """One gauge or track, away from the header."""

    path: str
    gauge: Callable[[Any], Any]  # from the character, a `Gauge`
    is_clock: bool = False


class Computed(NamedTuple):
    """A column that is worked out from the character and the row."""

    label: Text
    value: Callable[[Any, Any], Derived]


class Level(NamedTuple):
    """A column that is a gauge or a track."""

    label: Text
    gauge: Callable[[Any, Any], Any]  # from the character and the row, a `Gauge`


class Table(NamedTuple):
    """A stored list of rows."""

    path: str
    columns: Sequence[str] = ()  # the first names the row; by default all its fields
    roll: Callable[[Any, Any], FollowUp | None] | None = None  # from the character and a row
    cells: Mapping[str, Computed | Level] = MappingProxyType(
        {}
    )  # by name, the columns that are no plain field
    applies: Callable[[Any, Any, str], bool] = lambda _character, _row, _column: True
    look: Literal["table", "cards", "lines"] = "table"
    across: int = 0  # for cards and lines; by default, as many as suit the section's width
    fixed: Collection[str] = ()  # the ids of the rows that every character has
    workings: Collection[str] = ()  # columns that only feed a computed one, and that lines leave to the table


class Prose(NamedTuple):
    path: str


class Rolls(NamedTuple):
    """Usual rolls that belong to no score or row."""

    rolls: Callable[[Any], Sequence[FollowUp]]  # from the character


class Actions(NamedTuple):
    """Cards that prepare these actions, each with its hint."""

    ids: Sequence[str]
    across: int = 1


Block: TypeAlias = Fields | Scores | Gauges | Track | Meter | States | Table | Prose | Rolls | Actions


class Section(NamedTuple):
    """A titled card."""

    id: str  # public: `--without ID`. Sections that share one are left out together
    label: Text
    blocks: Sequence[Block]
    play: bool = False  # used in play: on the first tab and the first page, and never left out
    private: bool = False  # when it is left out, its fields leave the attached file, whatever reads them
    archive: bool = False  # nobody would read it out, so text for a chat leaves it out
    column: int = 0  # from 1, beside its neighbours in other columns where there is room; 0 is full width
    unused_hidden: bool = False  # It takes no room on paper or on a phone while all that it shows is empty.
    icon: str = ""
    tab: Text = ""  # In a game file, a tab of that name holds it on screen.


class Arrangement(NamedTuple):
    """Feuillet adds the name, the player, the portrait, the notes, house rules and the rules in brief."""

    sections: Sequence[Section]  # in the order that a phone shows them, those used in play first
    identity: Sequence[str] = ()  # the paths shown under the name
    # What changes in play besides gauges and tracks: `coins` with all its fields, `items.quantity` in
    # every row. A form has a field for each, and a pencil sheet an empty box.
    in_play: Sequence[str] = ()

    # This tells whether a character has a path, `section:ID` or `action:ID`. By default, each has all.
    shows: Callable[[Any, str], bool] | None = None

    def of(self, character: Model) -> "Arrangement":
        """Return it without what that character does not have."""
        if (shows := self.shows) is None:
            return self
        sections = (each for each in self.sections if shows(character, f"section:{each.id}"))
        kept = (each._replace(blocks=self.blocks_of(character, each.blocks)) for each in sections)
        identity = [path for path in self.identity if shows(character, path)]
        return Arrangement([each for each in kept if each.blocks], identity, self.in_play)

    def blocks_of(self, character: Model, blocks: Sequence[Block]) -> list[Block]:
        shows = self.shows
        found = (_narrowed(each, partial(shows, character)) if shows else each for each in blocks)
        return [each for each in found if each is not None]

    def changes_in_play(self, path: str) -> bool:
        """For a path without its rows' ids."""
        return any(f"{path}.".startswith(f"{each}.") for each in self.in_play)


def _narrowed(block: Block, shows: Callable[[str], bool]) -> Block | None:
    match block:
        case Fields():
            shown = list(filter(shows, block.paths))
            return block._replace(paths=shown) if shown else None
        case Scores():
            scores = [each for each in block.scores if shows(each.path)]
            return block._replace(scores=scores) if scores else None
        case Actions():
            ids = [each for each in block.ids if shows(f"action:{each}")]
            return block._replace(ids=ids) if ids else None
        case Track() | Meter() | Table() | Prose():
            return block if shows(block.path) else None
    return block


def bands(sections: Sequence[Section]) -> Iterator[list[list[Section]]]:
    """From top to bottom, the columns that stand side by side, each with its sections."""
    for in_columns, run in groupby(sections, lambda section: section.column > 0):
        listed = list(run)
        if in_columns:
            numbers = sorted({section.column for section in listed})
            yield [[section for section in listed if section.column == number] for number in numbers]
        else:
            yield from ([[section]] for section in listed)


def paths_in(section: Section) -> list[str]:
    """The stored and derived paths that it shows."""
    found: list[str] = []
    for block in section.blocks:
        if isinstance(block, Fields):
            found += block.paths
        elif isinstance(block, Scores):
            found += [score.path for score in block.scores]
        elif isinstance(block, Track | Meter | Table | Prose):
            found.append(block.path)
    return found


def is_in_use(section: Section, character: Model) -> bool:
    return not section.unused_hidden or any(paths.get(character, path) for path in paths_in(section))
