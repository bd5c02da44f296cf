"""The values that a GM can add to the board as columns."""

from collections.abc import Iterator
from typing import Any

from rules._core import paths
from rules._core.describing import shown
from rules._core.errors import Invalid
from rules._core.fields import Model
from rules._core.game import Game
from rules._core.shapes import shapes_of
from rules._core.text import Text
from rules._party.party import Column
from rules._party.troupe import Seat


def possible_columns(game: Game[Any]) -> dict[str, Text]:
    """Every value that fits in a cell, by path."""
    character = game.character()
    derived = {f"derived.{path}": value.label for path, value in game.derive(character).items()}
    return {path: paths.label_at(character, path) for path in _stored(character, "")} | derived


def column_text(column: Column, seat: Seat) -> tuple[Text, Text]:
    """Its label, and its value for that seat."""
    if column.path.startswith("derived."):
        derived = seat.game.derive(seat.character).get(column.path.removeprefix("derived."))
        return (derived.label, derived.shown) if derived else (column.path, "")
    try:
        shape = paths.shape_at(seat.character, column.path)
    except Invalid:
        return column.path, ""
    return paths.label_at(seat.character, column.path), shown(shape, paths.get(seat.character, column.path))


def _stored(model: Model, prefix: str) -> Iterator[str]:
    for name, shape in shapes_of(type(model)).items():
        if shape.kind == "part" and not shape.is_written:
            yield from _stored(getattr(model, name), f"{prefix}{name}.")
        elif shape.kind not in ("prose", "picture") and name not in (
            "id",
            "name",
            "creating",
            "allowed_warnings",
        ):
            yield prefix + name
