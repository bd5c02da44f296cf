"""Tables on paper: they wrap, repeat their heading, and keep a few empty rows for a pencil."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, chain, repeat
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from rules._core.change_text import column_fields, effects_text, shown
from rules._model import paths
from rules._model.field_types import FieldType, field_types_of
from rules._model.roles import key_in_role
from rules._model.text import Text, _, joined
from ui._fonts import Face
from ui._form_field import FormField
from ui._language import short_date, translate
from ui._paper.blocks import SMALL, STRONG
from ui._paper.cells import ROW, Cell, cell_strips, rule, ruled_lines
from ui._paper.containers import BODY, split, stack, words
from ui._paper.content import Content, Drawing, Strips, stacked
from ui._paper.layout import Block, PageContext
from ui._paper.text_style import FAINT, GREY, RULE, Align, TextStyle
from ui._paper.tracks import paint_pip
from ui._pips import Pip

_HEADING, _GAP = TextStyle(Face.STRONG, 8, GREY), 5.0


class GridColumn(NamedTuple):
    label: Text
    width: float = 1  # up to 10, a share of the room; above, in points
    align: Align = "left"
    in_play: bool = False  # on a pencil sheet, small and to the right
    name: str = ""  # the rows' field that a form takes in this column
    has_boxes: bool = False  # Each row has a box there, to be ticked with a pencil.
    is_strong: bool = False


def grid(
    columns: Sequence[GridColumn],
    rows: Iterable[Sequence[Text]],
    *,
    spare: int = 2,
    blank_rows: int = 5,
    grows: bool = True,
    row_height: float = 14,
    path: str = "",
    row_ids: Sequence[str] | None = None,
    on_blank: bool = False,
) -> Block:
    """Any rows of text. With `grows`, empty rows fill any spare height.

    They show the list at `path`, or only its `row_ids`. With `on_blank`, a blank sheet has them too.
    """
    listed = list(rows)

    def lay(page: PageContext, width: float) -> Content:
        sizes = [column.width for column in columns]
        # In a narrow frame, fixed columns give way rather than leave the others no room.
        squeeze = min(
            1,
            (width - 40 * sum(size <= 10 for size in sizes) - _GAP * len(sizes))
            / (sum(s for s in sizes if s > 10) or 1),
        )
        widths = split(width, [size if size <= 10 else max(10.5, size * squeeze) for size in sizes], _GAP)
        lefts = list(accumulate(widths, lambda left, size: left + size + _GAP, initial=0.0))

        stored = page.get(path) if path and page.kind == "fillable" else ()
        stored = [each for each in stored if row_ids is None or each.id in row_ids]
        counted = key_in_role(type(stored[0]), "quantity") if stored else ""

        def place(painter: QPainter, fields: Sequence[FormField | None], top: float, height: float) -> None:
            for field, x, size in zip(fields, lefts, widths, strict=False):
                if field and field.look == "tick":
                    paint_pip(
                        painter, QRectF(x + size / 2 - 4, top + 3, 8, 8), Pip("full", "square"), page, field
                    )
                elif field:
                    page.place(painter, QRectF(x, top + 1, size, height - 1.5), field)

        def line(texts: Sequence[Text], row_id: str = "", *, heading: bool = False) -> list[Drawing]:
            def under(painter: QPainter, height: float) -> None:
                rule(painter, 0, width, height, RULE if heading else FAINT)
                place(painter, fields, 0, min(height, row_height))
                for column, x, size, field in zip(columns, lefts, widths, fields, strict=False):
                    if column.has_boxes and not (heading or field):
                        paint_pip(painter, QRectF(x + size / 2 - 4, 2.5, 8, 8), Pip("full", "square"), page)

            fields = [
                page.field(f"{path}.{row_id}.{each.name}")
                if row_id and each.name and (each.in_play or each.name == counted)
                else None
                for each in columns
            ]
            cells = []
            for text, column, x, size, field in zip(texts, columns, lefts, widths, fields, strict=False):
                small = column.in_play and page.kind == "pencil" and not heading
                pen = _HEADING if heading else SMALL if small else STRONG if column.is_strong else BODY
                cells.append(
                    Cell(
                        page.lines("" if field else text, pen, size),
                        pen,
                        x,
                        size,
                        "right" if small else column.align,
                    )
                )
            return cell_strips(cells, under, 12 if heading else row_height)

        def new_row(painter: QPainter, number: int, top: float) -> None:
            if any(each.name == "name" for each in columns) and not on_blank:
                names = ("" if "." in each.name else each.name for each in columns)
                place(painter, [page.new_cell(path, number, each) for each in names], top, ROW)

        filled, ids = (
            [] if page.kind == "blank" and not on_blank else listed,
            chain((each.id for each in stored), repeat("")),
        )
        empty = spare if filled else max(spare, blank_rows if page.kind == "blank" else 1)
        strips = [strip for texts in filled for strip in line(texts, next(ids))]
        strips += ruled_lines(
            empty, width, grows=grows, ticks=[x - _GAP / 2 for x in lefts[1:-1]], on_line=new_row
        )
        return Strips(strips, stacked(line([column.label for column in columns], heading=True)), empty)

    return lay


def table(
    page: PageContext,
    path: str,
    names: Sequence[str] = (),
    *,
    in_play: Sequence[str] = (),
    spare: int = 2,
    blank_rows: int = 5,
    grows: bool = True,
) -> Block:
    """A stored list of rows, with these of its fields, by default all. Use `grid` for anything else."""
    field_types = field_types_of(model := paths.field_type_at(page.character, path).type)
    names = names or column_fields(model)
    rows = [[_cell(page, field_types[name], getattr(row, name)) for name in names] for row in page.get(path)]
    columns = [
        column_for(name, field_types[name], [row[index] for row in rows])._replace(
            in_play=name in in_play, name=name
        )
        for index, name in enumerate(names)
    ]
    return with_effects(
        page, path, grid(columns, rows, spare=spare, blank_rows=blank_rows, grows=grows, path=path)
    )


def with_effects(page: PageContext, path: str, rows: Block) -> Block:
    """Say under a list what each of its rows does."""
    effects = [
        _("{where}: {cause}", where=paths.row_name(row), cause=text)
        for row in page.get(path)
        if (text := effects_text(row, page.character))
    ]
    return (
        stack(rows, words(joined(effects, " — "), TextStyle(size=8, colour=GREY)), gap=2) if effects else rows
    )


def _cell(page: PageContext, field_type: FieldType, value: object) -> str:
    if field_type.kind == "flag":
        return "✓" if value else ""
    return short_date(translate(shown(field_type, value, page.character)))


def column_for(name: str, field_type: FieldType, cells: list[str]) -> GridColumn:
    label = field_type.meta.label
    if field_type.kind in ("number", "flag", "choice") or field_type.is_parsed:
        # A long heading wraps rather than widen its column.
        heading = (
            max(map(_HEADING.width, translate(label).split(" ")))
            if len(translate(label)) > 13
            else _HEADING.width(translate(label))
        )
        widest = max([heading, 44 if field_type.kind == "choice" else 22, *map(BODY.width, cells[:50])])
        return GridColumn(label, min(widest, 84) + 1, "left" if field_type.kind == "choice" else "centre")
    longest = max(map(len, cells), default=0)
    free_text = field_type.kind == "prose" or field_type.meta.role == "note"
    return GridColumn(label, max(3 if free_text else 2 if name == "name" else 1, min(5, longest / 12)))
