"""A game file's list on paper: a table, several side by side, or paragraphs for rows that are read."""

from collections.abc import Sequence
from typing import Any

from rules._core import arrangement as arranged
from rules._core.change_text import effects_text
from rules._core.row_text import cell_text, figures_text, prose_columns
from rules._model import paths
from rules._model.field_types import FieldType, field_types_of
from rules._model.text import joined
from rules._model.uses import use_of
from ui._fonts import Face
from ui._language import translate
from ui._paper.blocks import fields, prose
from ui._paper.containers import beside, stack, words
from ui._paper.layout import Block, PageContext, Value
from ui._paper.tables import GridColumn, column_for, grid, table, with_effects
from ui._paper.text_style import GREY, TextStyle
from ui._paper.tracks import tick

_TEXT, _DETAILS = TextStyle(size=8), TextStyle(size=8, colour=GREY)


def rows_on_paper(page: PageContext, block: arranged.Table, *, is_wide: bool) -> Block:
    assert page.game
    changing = [
        each for each in block.columns if page.game.arrangement.changes_in_play(f"{block.path}.{each}")
    ]
    rows = page.get(block.path)
    if block.look == "cards":
        return _paragraphs(page, block, changing, 2 if is_wide else 1)
    if block.look == "table" and not block.cells:
        return table(page, block.path, block.columns, in_play=changing, spare=1, blank_rows=3)
    across = max(block.across, 2 if len(rows) > 14 else 1) if is_wide and block.look == "lines" else 1
    size = max(1, -(-len(rows) // across))
    if block.look == "lines":
        block = block._replace(columns=[each for each in block.columns if each not in block.workings])
    columns = _columns(page, block, changing)
    lots = [rows[at * size : (at + 1) * size] for at in range(across)]
    grids = (_grid(page, block, columns, lot, spare=size - len(lot) if block.fixed else 1) for lot in lots)
    return with_effects(page, block.path, beside(*grids, gap=10))


def _text(page: PageContext, block: arranged.Table, row: Any, name: str) -> str:
    if page.kind == "blank" and name != "name":
        return ""
    is_a_flag = isinstance(row.__dict__.get(name), bool)
    return "✓" * row.__dict__[name] if is_a_flag else translate(cell_text(block, page.lasting, row, name))


def _columns(page: PageContext, block: arranged.Table, changing: Sequence[str]) -> list[GridColumn]:
    field_types, columns = field_types_of(paths.field_type_at(page.character, block.path).type), []
    for name in block.columns:
        cells = [_text(page, block, row, name) for row in page.get(block.path)]
        if cell := block.cells.get(name):
            number = field_types["name"].with_meta(kind="number", label=cell.label)
            cells = [f"{each}  " for each in cells]  # They are set in bold, which is wider.
            is_level = isinstance(cell, arranged.Level)
            stored = (name if field_types[name].kind == "number" else f"{name}.lost") if is_level else ""
            columns.append(
                column_for(name, number, cells)._replace(
                    in_play=is_level, name=stored, is_strong=not is_level
                )
            )
        else:
            columns.append(
                column_for(
                    name, _as_printed(field_types[name], cells if name != "name" else ()), cells
                )._replace(in_play=name in changing, name=name, has_boxes=field_types[name].kind == "flag")
            )
    return columns


def _grid(
    page: PageContext, block: arranged.Table, columns: list[GridColumn], rows: Sequence[Any], *, spare: int
) -> Block:
    texts = [[_text(page, block, row, name) for name in block.columns] for row in rows]
    ids = [each.id for each in rows]
    return grid(
        columns,
        texts,
        spare=spare,
        blank_rows=spare if block.fixed else 3,
        path=block.path,
        row_ids=ids,
        on_blank=bool(block.fixed),
        row_height=12.5 if block.fixed else 14,
    )


def _paragraphs(page: PageContext, block: arranged.Table, changing: Sequence[str], across: int) -> Block:
    rows = () if page.kind == "blank" else page.get(block.path)
    blocks = [_paragraph(page, block, row, changing) for row in rows]
    lines = (
        beside(
            *blocks[at : at + across],
            *[stack()] * (at + across - len(blocks) if at + across > len(blocks) else 0),
            gap=10,
        )
        for at in range(0, len(blocks), across)
    )
    return stack(
        *lines, None if rows else prose("", lines=1, blank_lines=4 if page.kind == "blank" else 1), gap=3
    )


def _paragraph(page: PageContext, block: arranged.Table, row: Any, changing: Sequence[str]) -> Block:
    path, character = f"{block.path}.{row.id}", page.lasting
    at_hand = [each for each in changing if block.applies(character, row, each)]
    marks: list[Block] = []
    for name in at_hand:
        if isinstance(cell := block.cells.get(name), arranged.Level):
            field = page.field(cell.gauge(character, row).path)
            label = (
                joined([cell.label, page.label(field.path)], " · ")
                if field and field.path.endswith(".lost")
                else cell.label
            )
            marks.append(fields(Value(label, cell_text(block, character, row, name), True, field)))
        elif isinstance(is_ticked := row.__dict__[name], bool):
            marks.append(tick(page.label(f"{path}.{name}"), is_ticked, in_play=True, path=f"{path}.{name}"))
        else:
            marks.append(fields(page.value(f"{path}.{name}", in_play=True)))
    title = words(row.name.strip() or paths.row_name(row), TextStyle(Face.STRONG, 9, page.accent))
    # Its effects are in its text, and again among the modifiers.
    is_told_in_full = (
        row.entry and not use_of(row) and any(row.__dict__[each] for each in prose_columns(block, type(row)))
    )
    details = [
        figures_text(block, character, row, without=tuple(at_hand)),
        "" if is_told_in_full else effects_text(row, character),
        character.suspends(row),
    ]
    texts = (words(row.__dict__[each].strip(), _TEXT) for each in prose_columns(block, type(row)))
    heading = beside(title, *marks, widths=[1, *[66] * len(marks)], gap=4)
    return stack(heading, words(joined(details, " · ") if any(details) else "", _DETAILS), *texts, gap=0)


def _as_printed(field_type: FieldType, cells: Sequence[str]) -> FieldType:
    """Short words, such as dice, take no more room than a number."""
    is_short = (
        field_type.kind == "line" and not field_type.meta.role and 0 < max(map(len, cells), default=0) < 9
    )
    return field_type.with_meta(kind="number") if is_short else field_type
