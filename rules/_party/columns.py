"""The values that a GM can add to the board as columns."""

from collections.abc import Iterator
from typing import Any

from rules._core import paths
from rules._core.character import Character
from rules._core.describing import shown
from rules._core.errors import Invalid
from rules._core.fields import Model
from rules._core.game import Game
from rules._core.registry import load_game
from rules._core.shapes import Shape, shapes_of
from rules._core.text import Text, _
from rules._party.party import Column
from rules._party.troupe import Seat


def possible_columns(game: Game[Any]) -> Iterator[tuple[str, Text, Text]]:
    """Every value that fits in a cell: its path, the group that it belongs to if any, and its label."""
    character = game.character()
    for path in _stored(character, ""):
        top, dot, _rest = path.partition(".")
        yield path, paths.label_at(character, top) if dot else "", paths.label_at(character, path)
    for path, value in game.derive(character).items():
        yield f"derived.{path}", _("Derived values"), value.label


def column_label(column: Column) -> Text:
    game = load_game(column.game)
    return column_text(column, Seat("", game, game.character()))[0]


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
        elif _fits_a_cell(shape) and (prefix or name not in Character.model_fields):
            yield prefix + name


def _fits_a_cell(shape: Shape) -> bool:
    nameless_rows = (
        shape.kind == "many" and issubclass(shape.type, Model) and "name" not in shapes_of(shape.type)
    )
    return shape.kind not in ("prose", "picture") and not nameless_rows
