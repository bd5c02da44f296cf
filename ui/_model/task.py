"""A task is an action together with its subjects: what the dice panel prepares, previews and runs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules._core.actions import NoParams, Offer, Told
from rules._core.errors import FeuilletError
from rules._core.fields import About, Params
from rules._core.table import Table
from rules._core.text import Text
from ui._model.document import Document


class Play(NamedTuple):
    """What a task would change, and what it has to tell."""

    edits: Mapping[Document, Any]
    told: Sequence[Told]


@dataclass(frozen=True)
class Task:
    label: Text
    play: Callable[[Mapping[str, object], Table], Play] = lambda _raw, _table: Play({}, [])
    home: Document | None = None  # whose tab it belongs to
    about: Text = ""
    hint: Text = ""
    params: type[Params] = NoParams
    initial: Mapping[str, object] = field(default_factory=dict)
    character: Callable[[About], Any] = lambda _about: None  # whose rows a parameter offers
    follow: "Callable[[Told, Offer], Task] | None" = None
    without: "Callable[[FeuilletError], Task | None] | None" = None  # the same, for the other targets
    apart: "Callable[[], Sequence[Task]]" = list  # if each target rolls its own dice: a task for each
    form: Callable[["Task"], Any] | None = None  # makes a designed `ParamForm`
    accent: str = ""
    once: bool = False  # a follow-up, which cannot be repeated
    on_sheet: str | None = None  # when done on a sheet: its character's path in `home`


class Played(NamedTuple):
    task: Task
    told: Sequence[Told]
    table: Table
