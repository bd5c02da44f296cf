"""What can be done with a whole row: moving, duplicating, copying, pasting, giving and keeping it."""

import json
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from rules._core import catalogue, items
from rules._core.change_text import effects_text
from rules._core.items import Held
from rules._model import paths
from rules._model.errors import FeuilletError, Invalid
from rules._model.fields import Row
from rules._model.parsing import read
from rules._model.roles import quantity_of
from rules._model.text import Text, _, joined
from ui._blocks.shop import prepare_sale
from ui._language import tr
from ui._model.document import CharacterDocument
from ui._model.model_binding import ModelBinding
from ui._model.view_model import CharacterViewModel
from ui._text.spreadsheet import as_cells
from ui._text.tables import read_pasted
from ui._widgets import layouts
from ui._widgets.buttons import Button
from ui._widgets.labels import Label, OneLine, no_mnemonic
from ui._widgets.number_entry import NumberEntry
from ui._widgets.popups import Popup

_WHOLE_ROW = "application/x-feuillet-row"


class RowCommands:
    def __init__(self, binding: ModelBinding, path: str, columns: Sequence[str]) -> None:
        self._binding, self._path, self._columns = binding, path, columns
        self._model = binding.field_type(path).type
        self._workspace = binding.workspace
        listed = isinstance(binding, CharacterViewModel) and path in catalogue.lists_of(binding.game)
        self._sheet = binding if listed and isinstance(binding, CharacterViewModel) else None

    @property
    def _rows(self) -> list[Row]:
        return list(self._binding.get(self._path))

    def move(self, row: Row, place: int) -> None:
        others = [each for each in self._rows if each.id != row.id]
        others.insert(max(0, place), row)
        self._put(_("Move “{name}”", name=paths.row_name(row)), others)

    def duplicate(self, row: Row) -> None:
        rows = self._rows
        rows.insert(rows.index(row) + 1, row.replace(id=self._workspace.new_id()))
        self._put(_("Duplicate “{name}”", name=paths.row_name(row)), rows)

    def copy(self, row: Row) -> None:
        copied, kind = QMimeData(), f"{self._model.__module__}.{self._model.__name__}"
        copied.setText(as_cells([row], self._columns, self._binding.model))
        copied.setData(_WHOLE_ROW, json.dumps([kind, row.model_dump(mode="json")]).encode())
        QApplication.clipboard().setMimeData(copied)

    def paste(self) -> None:
        """After the last row, all or none."""
        try:
            rows = self._on_clipboard()
        except Invalid as error:
            self._binding.refuse(error)
        else:
            self._put(_.plural("Paste {count} row", "Paste {count} rows", len(rows)), [*self._rows, *rows])

    def fill(self, menu: QMenu, row: Row | None, anchor: QWidget) -> None:
        if row:
            place = self._rows.index(row)
            menu.addAction(tr("Duplicate"), partial(self.duplicate, row))
            menu.addAction(f"{tr('Copy')}\tCtrl+C", partial(self.copy, row))
        menu.addAction(f"{tr('Paste')}\tCtrl+V", self.paste).setEnabled(bool(QApplication.clipboard().text()))
        if not row:
            return
        menu.addAction(f"{tr('Move up')}\tAlt+↑", partial(self.move, row, place - 1)).setEnabled(place > 0)
        menu.addAction(f"{tr('Move down')}\tAlt+↓", partial(self.move, row, place + 1)).setEnabled(
            row is not self._rows[-1]
        )
        if sheet := self._sheet:
            menu.addSeparator()
            if self._is_belonging:
                menu.addAction(tr("Sell…"), partial(prepare_sale, sheet, Held(self._path, row)))
            giving = menu.addMenu(tr("Give to"))
            for subject_id, name, opened in self._workspace.library.characters(
                "" if self._is_belonging else sheet.game.id
            ):
                if subject_id != sheet.model.id:
                    giving.addAction(
                        no_mnemonic(name), partial(self._ask_how_many, row, name, opened, anchor)
                    )
            if giving.isEmpty():
                giving.addAction(tr("No other character can have it.")).setEnabled(False)
            keep = partial(
                self._workspace.library.keep, sheet.game.id, entry := catalogue.entry_of(self._path, row)
            )
            menu.addAction(tr("Keep in my catalogue"), keep).setEnabled(bool(entry.name))

    def _ask_how_many(
        self, row: Row, receiver: Text, opened: Callable[[], CharacterDocument | None], anchor: QWidget
    ) -> None:
        def give() -> None:
            if not entry.problem:
                popup.close()
                self._give(row, opened, entry.value)

        if not self._is_belonging or quantity_of(row) <= 1:
            self._give(row, opened, 1)
            return
        entry = NumberEntry(tr("How many"), low=1, high=quantity_of(row))
        entry.set_value(quantity_of(row))
        entry.returnPressed.connect(give)
        line = layouts.row(
            entry, Label(f"/ {quantity_of(row)}"), None, Button(tr("Give"), give, look="primary")
        )
        popup = Popup(
            anchor, layouts.column(OneLine(joined([paths.row_name(row), receiver], " → ")), line, margin=10)
        )
        popup.open(260, 84, anchor.mapFromGlobal(QCursor.pos()))
        entry.setFocus()
        entry.selectAll()

    @property
    def _is_belonging(self) -> bool:
        return self._sheet is not None and self._path in self._sheet.game.belongings

    def _give(self, row: Row, opened: Callable[[], CharacterDocument | None], quantity: int) -> None:
        if (other := opened()) is None or other is self._binding.document:
            return
        giver, new_id = self._binding.model, self._workspace.new_id
        try:
            if self._is_belonging:
                poorer, loot = items.take_out(giver, Held(self._path, row), quantity, "")
                richer = items.put_in(other.value, loot, quantity, new_id)
            else:
                poorer = paths.remove(giver, f"{self._path}.{row.id}")
                copy = read(paths.field_type_at(other.value, self._path).type, row.model_dump(mode="json"))
                richer = paths.append(other.value, self._path, copy.replace(id=new_id()))
            edits = {**self._binding.edits_for(poorer), other: richer}
        except FeuilletError as error:
            self._binding.refuse(error)
            return
        name = paths.row_name(row) if quantity == 1 else joined([paths.row_name(row), f"×{quantity}"], " ")
        given = tr("{other} receives “{name}”.", name=name, other=other.value.title)
        self._workspace.commit(given, edits, self._binding.document)
        if type(other.value) is not type(giver) and effects_text(row, giver):
            given += " " + tr("Its effects sleep in another game, and come back with it.")
        self._workspace.undo_offered.emit(given)

    def _on_clipboard(self) -> list[Row]:
        copied, new_id = QApplication.clipboard().mimeData(), self._workspace.new_id
        if copied and copied.hasFormat(_WHOLE_ROW):
            kind, values = json.loads(bytes(copied.data(_WHOLE_ROW).data()))
            if kind == f"{self._model.__module__}.{self._model.__name__}":
                return [read(self._model, {**values, "id": new_id()})]
        if not self._sheet or not copied or not copied.text().strip():
            raise Invalid(_("What was copied is not a row of this list."))
        entries = read_pasted(copied.text(), self._sheet.model, self._path, self._columns)
        return [read(self._model, {**each.values, "name": each.name, "id": new_id()}) for each in entries]

    def _put(self, label: Text, rows: Sequence[Row]) -> None:
        self._binding.change(label, lambda model: paths.put(model, self._path, rows))
