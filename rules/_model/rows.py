"""Finding the row that a parameter names: by its id, or else by its name."""

from collections.abc import Sequence
from typing import TypeVar

from rules._model.errors import Refused
from rules._model.fields import Row, is_row_id
from rules._model.parsing import search_key
from rules._model.text import _
from rules._model.validation_messages import excerpt

R = TypeVar("R", bound=Row)


def find_row(rows: Sequence[R], wanted: str) -> R | None:
    """The first of that name. For what a user asks, `row_named` refuses to guess."""
    return next(iter(_matching(rows, wanted)), None)


def row_named(rows: Sequence[R], wanted: str) -> R:
    found = _matching(rows, wanted)
    if len(found) > 1:
        raise ambiguous(wanted, [row.id for row in found])
    if not found and is_row_id(wanted):
        raise Refused(_("What was chosen is no longer on this sheet."))
    if not found:
        raise Refused(_("There is no “{name}” on this sheet.", name=excerpt(wanted)))
    return found[0]


def ambiguous(wanted: str, ids: Sequence[str]) -> Refused:
    text = _(
        "Several are named “{name}”; choose one by its id: {ids}.", name=excerpt(wanted), ids=", ".join(ids)
    )
    return Refused(text)


def _matching(rows: Sequence[R], wanted: str) -> list[R]:
    by_id = [row for row in rows if row.id == wanted]
    return by_id[:1] or [row for row in rows if search_key(getattr(row, "name", "")) == search_key(wanted)]
