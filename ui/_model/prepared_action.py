"""A task is an action together with its subjects: what the dice panel prepares, previews and runs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules._core.actions import FollowUp, NoParams, ReportEntry
from rules._core.context import ActionContext
from rules._core.errors import FeuilletError
from rules._core.fields import FieldMeta, Params
from rules._core.text import Text
from ui._model.document import Document


class ActionEffect(NamedTuple):
    """What a task would change, and what it has to tell."""

    edits: Mapping[Document, Any]
    told: Sequence[ReportEntry]


@dataclass(frozen=True)
class PreparedAction:
    label: Text
    play: Callable[[Mapping[str, object], ActionContext], ActionEffect] = lambda _raw, _context: ActionEffect(
        {}, []
    )
    home: Document | None = None  # whose tab it belongs to
    about: Text = ""
    hint: Text = ""
    params: type[Params] = NoParams
    initial: Mapping[str, object] = field(default_factory=dict)
    character: Callable[[FieldMeta], Any] = lambda _about: None  # whose rows a parameter offers
    follow: "Callable[[ReportEntry, FollowUp], PreparedAction] | None" = None
    without: "Callable[[FeuilletError], PreparedAction | None] | None" = (
        None  # the same, for the other targets
    )
    apart: "Callable[[], Sequence[PreparedAction]]" = (
        list  # if each target rolls its own dice: a task for each
    )
    form: Callable[["PreparedAction"], Any] | None = None  # makes a designed `ParamForm`
    accent: str = ""
    once: bool = False  # a follow-up, which cannot be repeated
    on_sheet: str | None = None  # when done on a sheet: its character's path in `home`


class ActionResult(NamedTuple):
    prepared_action: PreparedAction
    told: Sequence[ReportEntry]
    context: ActionContext
