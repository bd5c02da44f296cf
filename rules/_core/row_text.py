"""The cells of a table's row in words, for paper, the phone and the board."""

from typing import Any

from rules._core.arrangement import Computed, Level, Table
from rules._core.change_text import shown
from rules._core.game import Gauge
from rules._model.character import Character
from rules._model.field_types import field_types_of
from rules._model.text import Text, joined, plain


def cell_text(table: Table, character: Character, row: Any, name: str) -> Text:
    if not table.applies(character, row, name):
        return ""
    match table.cells.get(name):
        case Computed(_label, value):
            return value(character, row).shown
        case Level(_label, gauge):
            return level_text(gauge(character, row))
    return shown(field_types_of(type(row))[name], row.__dict__[name], character)


def level_text(gauge: Gauge) -> str:
    return f"{plain(gauge.filled)}/{gauge.max}"


def figures_text(table: Table, character: Character, row: Any, *, without: tuple[str, ...] = ()) -> Text:
    """Tell what sets the row apart, without its long texts: Attack +5 · Damage 1D8+3."""
    words: list[Text] = []
    for name in (
        each for each in table.columns[1:] if each not in without and table.applies(character, row, each)
    ):
        text, field_type, value = (
            cell_text(table, character, row, name),
            field_types_of(type(row)).get(name),
            row.__dict__.get(name),
        )
        if name in table.cells:
            words.append(joined([table.cells[name].label, text], "\u00a0") if text not in ("0", "—") else "")
        elif (
            field_type
            and value
            and field_type.kind != "prose"
            and (field_type.meta.role, value) != ("quantity", 1)
        ):
            is_plain = field_type.kind == "choice" or field_type.meta.role == "note"
            label = field_type.meta.label
            words.append(
                label
                if value is True
                else text
                if is_plain
                else joined([label, text], "\u00a0")
                if text != "0"
                else ""
            )
    return joined(words, " · ") if any(words) else ""


def prose_columns(table: Table, model: Any) -> list[str]:
    field_types = field_types_of(model)
    return [name for name in table.columns if name in field_types and field_types[name].kind == "prose"]
