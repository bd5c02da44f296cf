"""Finding the row that a parameter names."""

from collections.abc import Sequence
from typing import TypeVar

from rules._core.errors import Refused
from rules._core.faults import excerpt
from rules._core.reading import folded
from rules._core.text import Text
from rules.games.terry._character import Buff, Skill, SpareArmour, Weapon
from rules.games.terry._terms import _

R = TypeVar("R", Buff, Skill, SpareArmour, Weapon)


def offered(rows: Sequence[R]) -> list[tuple[str, Text]]:
    return [(row.id or row.name, row.title) for row in rows]


def named(rows: Sequence[R], wanted: str) -> R:
    """By its id, or else by its name."""
    found = [row for row in rows if row.id == wanted] or [
        row for row in rows if folded(row.name) == folded(wanted)
    ]
    if not found:
        raise Refused(_("There is no “{name}” on this sheet.", name=excerpt(wanted)))
    return found[0]
