"""The names that a formula may use where it stands."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from rules._game_files.evaluation import Formula, FormulaDice, Situation
from rules._game_files.source import Reading
from rules._game_files.tables import LookUp
from rules._model.text import Text


class Items(NamedTuple):
    """A list's rows, or a group's scores."""

    label: Text
    items: Callable[[Situation], Iterable[Any]]
    names: Mapping[str, Formula] | None = None  # a row's fields
    quantity: str = ""  # A row with none of this counts for nothing, unless the formula reads it.
    id: str = ""
    held: Callable[[Situation], Collection[str]] | None = None  # the catalogue's entries that it has


class Mention(NamedTuple):
    """A formula names a catalogue's entry or tag, which is checked once the catalogue is read."""

    list_id: str  # empty for a tag, or for an entry of any list
    word: str
    is_tag: bool = False
    is_taken: bool = False  # `take` also finds an entry by its name


@dataclass(frozen=True)
class Names:
    reading: Reading
    values: dict[str, Formula] = field(default_factory=dict)
    lists: dict[str, Items] = field(default_factory=dict)
    tables: dict[str, LookUp] = field(default_factory=dict)
    pools: dict[str, FormulaDice] = field(default_factory=dict)
    mentions: dict[Mention, Callable[[Text], None]] = field(default_factory=dict)  # each can note a fault
    own: dict[str, Formula] = field(default_factory=dict)  # self.level is the sheet's, even within a row
    may_roll: bool = False
    inside_a_sum: bool = False

    def plus(self, values: Mapping[str, Formula]) -> "Names":
        return replace(self, values={**self.values, **values})

    def rolling(self) -> "Names":
        return replace(self, may_roll=True)

    def steady(self) -> "Names":
        return replace(self, may_roll=False)
