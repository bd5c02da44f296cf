"""Finding the row that a parameter names: by its id, or else by its name."""

from collections.abc import Sequence
from typing import TypeVar

from rules._core.errors import Refused
from rules._core.faults import excerpt
from rules._core.fields import Row
from rules._core.reading import folded
from rules._core.text import _

R = TypeVar("R", bound=Row)


def find_row(rows: Sequence[R], wanted: str) -> R | None:
    by_id = (row for row in rows if row.id == wanted)
    by_name = (row for row in rows if folded(row.__dict__["name"]) == folded(wanted))
    return next(by_id, None) or next(by_name, None)


def row_named(rows: Sequence[R], wanted: str) -> R:
    if row := find_row(rows, wanted):
        return row
    raise Refused(_("There is no “{name}” on this sheet.", name=excerpt(wanted)))
