"""After a row is added, the keyboard is in that row."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from rules._core.arranging import arrangement_of
from rules._core.fields import Row
from ui._blocks.rows_model import FieldColumn
from ui._blocks.rows_view import RowsView
from ui._model.view_model import CharacterViewModel
from ui._widgets.tab_order import enter, show_in_scroll_area, stops


def add_and_enter(
    view_model: CharacterViewModel, path: str, anchor: QWidget, add: Callable[[], object]
) -> None:
    """Where the list is not shown as a table, the row is the first control that came with it."""
    sheet, rows_before = view_model.parent(), view_model.get(path)
    assert isinstance(sheet, QWidget)
    controls_before = {each.accessibleName() for each in stops(sheet)}
    anchor.setFocus()
    add()
    rows = view_model.get(path)
    if len(rows) <= len(rows_before) or not isinstance(rows[-1], Row):
        return
    tables = [each for each in sheet.findChildren(RowsView) if each.isVisible() and each.rows.path == path]
    if tables:
        tables[0].enter_cell(len(rows) - 1, _first_to_fill(view_model, tables[0]))
        return

    def enter_new_control() -> None:
        new = [each for each in stops(sheet) if each.accessibleName() not in controls_before]
        if new:
            enter(new[0])
            show_in_scroll_area(new[0])

    QTimer.singleShot(0, sheet, enter_new_control)  # Its widgets are shown by then.


def _first_to_fill(view_model: CharacterViewModel, table: RowsView) -> int:
    """The name is given already, so it is how many there are, or else the next thing to type."""
    in_play = arrangement_of(view_model.game).changes_in_play

    def rank(place: int) -> tuple[bool, ...]:
        column = table.rows.columns[place]
        if not isinstance(column, FieldColumn) or column.field_type.kind in ("flag", "choice"):
            return (False,)
        number = column.field_type.kind == "number"
        counts = number and (column.field_type.meta.relative or in_play(f"{table.rows.path}.{column.name}"))
        return (True, counts, number and column.field_type.is_relative, place > 0)

    return max(range(len(table.rows.columns)), key=rank)
