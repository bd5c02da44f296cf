"""Finding the row that a parameter names."""

from collections.abc import Sequence
from typing import TypeVar

from rules._model.text import Text
from rules.games.terry._character import Buff, Skill, SpareArmour, Weapon

R = TypeVar("R", Buff, Skill, SpareArmour, Weapon)


def row_options(rows: Sequence[R]) -> list[tuple[str, Text]]:
    return [(row.id or row.name, row.title) for row in rows]
