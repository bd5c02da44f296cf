"""The values that a GM can add to the board as columns."""

from collections.abc import Iterator

from rules._core.change_text import shown
from rules._core.game import Game
from rules._model import paths
from rules._model.character import Character
from rules._model.errors import Invalid
from rules._model.field_types import FieldType, field_types_of
from rules._model.fields import Model
from rules._model.parsing import search_key
from rules._model.text import Text, _
from rules._party.holdings import holdings, names_in
from rules._party.loaded_party import Participant
from rules._party.party import BoardColumn
from rules._registry import load_game


def possible_columns(game: Game[Character]) -> Iterator[tuple[str, Text, Text]]:
    """Every value that fits in a cell: its path, the group that it belongs to if any, and its label."""
    character = game.character()
    for path in cell_paths(character):
        top, dot, _rest = path.partition(".")
        yield path, paths.label_at(character, top) if dot else "", paths.label_at(character, path)
    for path, value in game.derive(character).items():
        yield f"derived.{path}", _("Derived values"), value.label


def applies(column: BoardColumn, participant: Participant) -> bool:
    """Counters are the same in every game."""
    return column.game == participant.game.id or column.path.startswith("has.counters.")


def column_rank(column: BoardColumn, participant: Participant) -> tuple[int, bool] | None:
    """What it sorts by, and whether a total of it means something. None for words."""
    character = participant.character
    if held := holdings(character).get(search_key(column.path)):
        return held.rank, held.counted
    if column.path.startswith("derived."):
        value = getattr(
            participant.game.derive(character).get(column.path.removeprefix("derived.")), "value", None
        )
    else:
        try:
            value = paths.get(character, column.path)
        except Invalid:
            return None
    rank = getattr(value, "rank", value)
    return (rank, False) if isinstance(rank, int) else None


def column_label(column: BoardColumn) -> Text:
    game = load_game(column.game)
    return column_text(column, Participant("", game.character()))[0]


def column_text(column: BoardColumn, participant: Participant) -> tuple[Text, Text]:
    """Its label, and its value for that participant."""
    if column.path.startswith("has."):
        held = holdings(participant.character).get(search_key(column.path))
        return (held.label, held.shown) if held else (column.path.split(".", 2)[-1], "")
    if column.path.startswith("derived."):
        derived = participant.game.derive(participant.character).get(column.path.removeprefix("derived."))
        return (derived.label, derived.shown) if derived else (column.path, "")
    try:
        field_type = paths.field_type_at(participant.character, column.path)
    except Invalid:
        return column.path, ""
    value = paths.get(participant.character, column.path)
    if field_type.kind == "many" and field_type.type is str:
        value = tuple(names_in(participant.character, column.path))
    return paths.label_at(participant.character, column.path), shown(field_type, value)


def cell_paths(model: Model, prefix: str = "") -> Iterator[str]:
    for name, field_type in field_types_of(type(model)).items():
        if field_type.kind == "part" and not (field_type.is_parsed or field_type.optional):
            yield from cell_paths(getattr(model, name), f"{prefix}{name}.")
        elif (
            _fits_a_cell(field_type)
            and not (field_type.meta.aside or field_type.meta.internal)
            and (prefix or name not in Character.model_fields)
        ):
            yield prefix + name


def _fits_a_cell(field_type: FieldType) -> bool:
    nameless_rows = (
        field_type.kind == "many"
        and issubclass(field_type.type, Model)
        and "name" not in field_types_of(field_type.type)
    )
    return field_type.kind not in ("prose", "picture") and not nameless_rows
