"""What is asked of the runner, and what it needs to know of each thing that can be asked."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from rules._core.actions import NOTHING, ReportEntry
from rules._core.context import ActionContext
from rules._model.field_types import FieldType
from rules._model.text import Text
from rules._party.loaded_party import LoadedParty
from rules._party.party import Foe

# Whose `action` it is: the party's own, each character's, each character's by its kind, or a game's rule
# between characters.
Mode: TypeAlias = Literal["party", "character", "kind", "group"]
FieldTypes: TypeAlias = Mapping[str, FieldType]
Effect: TypeAlias = tuple[LoadedParty, Sequence[ReportEntry]]


class Request(NamedTuple):
    mode: Mode
    action: str
    on: tuple[str, ...] = ()  # rows of the party; in a rule between two, who acts and then the target
    # A name such as `surprised` may follow a row's id or a game's and a dot, and then holds for those alone.
    params: Mapping[str, object] = NOTHING
    game: str = ""  # of a rule between characters
    anyway: bool = False
    secret: bool = False
    taken: tuple[Foe, ...] = ()  # copied from the bestiary, so that a replay does not depend on it
    for_everyone: bool = False  # `on` stands for the whole party, less those who cannot be read


class Playable(NamedTuple):
    """A request, once its action is found."""

    label: Text
    field_types: FieldTypes
    play: Callable[[LoadedParty, Request, ActionContext], Effect]
    hint: Text = ""
    reads_everyone: bool = False  # as the order of turns does
    listed: bool = True  # False for what would only pad the log
    replayed: bool = True  # False for preparation, which no correction goes back on
    for_everyone: bool = False  # unless the request names some rows


def params_for(request: Request, *owners: str) -> dict[str, object]:
    """Those without a prefix, then those of these rows or games."""
    named = [(*name.rpartition("."), value) for name, value in request.params.items()]
    return {name: value for each in ("", *owners) for owner, _dot, name, value in named if owner == each}
