"""The table block: a list of rows to read, edit, add to and act on."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtWidgets import QWidget

from rules._core.field_types import field_types_of
from ui._blocks.binding import edits, shown_when
from ui._blocks.card import Card
from ui._blocks.rows_model import RowAction, RowsModel, Stored
from ui._blocks.rows_view import RowsView
from ui._language import tr, translate
from ui._model.source import Source
from ui._model.subject import Subject
from ui._widgets.buttons import Button
from ui._widgets.labels import hint
from ui._widgets.layouts import Item, column, row


class TableBlock(QWidget):
    """`columns` names the fields to show, by default all. `meta` overrides their declarations by name.

    Its `add` button is not placed: put it beside the card's title, as `table_card` does.
    """

    def __init__(
        self,
        source: Source,
        path: str,
        columns: Sequence[str] = (),
        *,
        actions: Sequence[RowAction] = (),
        meta: Mapping[str, Mapping[str, Any]] | None = None,
        empty: object = "",
        most_rows: int = 14,
    ) -> None:
        super().__init__()
        field_types = field_types_of(source.field_type(path).type)
        names = columns or [name for name in field_types if name != "id"]
        stored = [
            Stored(
                name,
                field_types[name]._replace(
                    meta=field_types[name].meta._replace(**(meta or {}).get(name, {}))
                ),
            )
            for name in names
        ]
        self.view = RowsView(most_rows)
        self.view.setAccessibleName(translate(source.label(path)))
        self.view.show_rows(RowsModel(self, source, path, [*stored, *actions]))
        tip = tr("{list}: add a row", list=source.label(path))
        self.add = Button(tr("Add"), self._add, look="quiet", icon="plus", tip=tip)
        self.add.setFixedHeight(self.add.sizeHint().height() - 4)
        nothing = hint(empty or tr("Nothing here yet."))
        self.setLayout(column(self.view, nothing, gap=0))
        shown_when(source, lambda: source.get(path), self.view)
        shown_when(source, lambda: not source.get(path), nothing)
        self.setFocusProxy(self.add)
        edits(self, *(f"{path}.*.{name}" for name in names))

    def _add(self) -> None:
        if self.view.rows.add_row():
            index = self.view.rows.index(self.view.rows.rowCount() - 1, 0)
            self.view.setFocus()
            self.view.setCurrentIndex(index)
            self.view.edit(index)


def table_card(
    subject: Subject, path: str, columns: Sequence[str] = (), *below: Item, title: object = "", **options: Any
) -> Card:
    """A card that holds one table, with `TableBlock`'s options, and anything else below it."""
    table = TableBlock(subject, path, columns, **options)
    return Card(subject, title or subject.label(path), table, *below, beside=row(table.add))
