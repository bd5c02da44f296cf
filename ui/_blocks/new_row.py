"""After a row is added, the keyboard is in that row."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from rules._model.fields import Row
from ui._model.view_model import CharacterViewModel
from ui._widgets.tab_order import enter, show_in_scroll_area, stops


def add_and_enter(
    view_model: CharacterViewModel,
    path: str,
    anchor: QWidget,
    add: Callable[[], object],
    enter_row: Callable[[int], object] | None,
) -> None:
    """Without `enter_row`, which a table gives, the row is the first control that came with it."""
    sheet, rows_before = view_model.parent(), view_model.get(path)
    assert isinstance(sheet, QWidget)
    controls_before = {each.accessibleName() for each in stops(sheet)}
    anchor.setFocus()
    add()
    rows = view_model.get(path)
    # An item that was owned already has joined its stack.
    changed = [
        at for at, each in enumerate(rows) if isinstance(each, Row) and each not in rows_before[at : at + 1]
    ]
    if not changed:
        return
    if enter_row:
        enter_row(changed[-1])
        return

    added = rows[changed[-1]]
    if added.model_dump(exclude_defaults=True).keys() <= {"id", "name"} and not view_model.guided:
        # A name alone does nothing yet, so the user is taken to the table that holds its figures.
        view_model.go_to(f"{path}.*")
        for table in sheet.findChildren(QWidget):
            if (
                f"{path}.*.name" in getattr(table, "paths", ())
                and table.isVisible()
                and hasattr(table, "enter_row")
            ):
                table.enter_row(view_model, changed[-1])
                return

    def enter_new_control() -> None:
        new = [each for each in stops(sheet) if each.accessibleName() not in controls_before]
        if new:
            enter(new[0])
            show_in_scroll_area(new[0])

    QTimer.singleShot(0, sheet, enter_new_control)  # Its widgets are shown by then.
