"""A list of rows as a Qt table model."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple, TypeAlias

from PySide6.QtCore import QObject, QPoint, Qt

from rules._core.change_text import shown
from rules._model import paths
from rules._model.field_types import FieldType
from rules._model.fields import Row
from rules._model.text import Text, _
from ui._language import short_date, tr, translate
from ui._model.model_binding import ModelBinding
from ui._widgets.drawing import CENTRE, LEFT
from ui._widgets.labels import as_tip
from ui._widgets.tables import ROOT, Index, ListModel

_DISPLAY, _EDIT, _ALIGN, _TIP, _SPOKEN = (
    int(role)
    for role in (
        Qt.ItemDataRole.DisplayRole,
        Qt.ItemDataRole.EditRole,
        Qt.ItemDataRole.TextAlignmentRole,
        Qt.ItemDataRole.ToolTipRole,
        Qt.ItemDataRole.AccessibleTextRole,
    )
)

MORE = "ellipsis-vertical"


class RowAction(NamedTuple):
    """A button on each row: an icon with `label` as its tooltip, or without an icon the label itself."""

    label: Text
    run: Callable[[Any], object]
    icon: str = ""
    when: Callable[[Any], object] = lambda _row: True


class TextColumn(NamedTuple):
    """Text worked out from the row. A click opens its editor, at that point of the view."""

    label: Text
    text: Callable[[Any], Text]
    edit: Callable[[Any, QPoint], object]
    icon: str  # shown where there is no text


class FieldColumn(NamedTuple):
    name: str
    field_type: FieldType


Column: TypeAlias = FieldColumn | TextColumn | RowAction


def is_narrow(column: Column) -> bool:
    if isinstance(column, FieldColumn):
        return column.field_type.kind in ("number", "flag") or column.field_type.is_parsed
    return isinstance(column, RowAction)


class RowsModel(ListModel[Row]):
    def __init__(self, owner: QObject, binding: ModelBinding, path: str, columns: Sequence[Column]) -> None:
        super().__init__(owner)
        self.binding, self.path = binding, path
        self.show_menu: Callable[[Row], object] = lambda _row: None
        more = RowAction(_("Duplicate, move, give…"), lambda row: self.show_menu(row), MORE)
        self.columns = [*columns, more, RowAction(_("Remove"), self._remove, "x")]
        self.merge_key: Hashable = None
        self.implied: Callable[[Any, str], bool] = lambda _row, _name: (
            False
        )  # a tick that counts all the same
        self.meaning: Callable[[str], str] = lambda _name: ""
        binding.watch(self, lambda: binding.get(path), self.show_rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation == Qt.Orientation.Horizontal and 0 <= section < len(self.columns):
            column = self.columns[section]
            if role in (_DISPLAY, _TIP) and isinstance(column, TextColumn):
                return translate(column.label)
            if role == _DISPLAY:
                return translate(column.field_type.meta.label) if isinstance(column, FieldColumn) else ""
            if role == _TIP and isinstance(column, FieldColumn):
                return as_tip(column.field_type.meta.hint or column.field_type.meta.label)
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        column, flags = self.columns[index.column()], Qt.ItemFlag.ItemIsEnabled
        typed = isinstance(column, FieldColumn) and column.field_type.kind != "flag"
        return flags | Qt.ItemFlag.ItemIsEditable if typed else flags

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _ALIGN, _TIP, _SPOKEN) or not index.isValid():
            return None
        row, column = self.rows[index.row()], self.columns[index.column()]
        if role == _ALIGN:
            return int(CENTRE if is_narrow(column) else LEFT)
        text = self.text(row, column)
        if role == _TIP and isinstance(column, FieldColumn) and column.name == "name":
            text = "\n".join(filter(None, [text, self.meaning(text)]))
        return (as_tip(text) or None) if role == _TIP else text

    def text(self, row: Row, column: Column) -> str:
        if isinstance(column, RowAction):
            return translate(column.label) if column.when(row) else ""
        if isinstance(column, TextColumn):
            return translate(column.text(row))
        value = self.implied(row, column.name) or getattr(row, column.name)
        return short_date(translate(shown(column.field_type, value, self.binding.model)))

    def value(self, index: Index) -> Any:
        column = self.columns[index.column()]
        return getattr(self.rows[index.row()], column.name) if isinstance(column, FieldColumn) else None

    def setData(self, index: Index, value: Any, role: int = _EDIT) -> bool:
        column = self.columns[index.column()]
        if not index.isValid() or not isinstance(column, FieldColumn):
            return False
        return self.binding.set(
            f"{self.path}.{self.rows[index.row()].id}.{column.name}", value, self.merge_key
        )

    def add_row(self) -> bool:
        new = self.binding.field_type(self.path).type(id=self.binding.workspace.new_id())
        label = _("{list}: add a row", list=self.binding.label(self.path))
        return self.binding.change(label, lambda model: paths.append(model, self.path, new))

    def _remove(self, row: Row) -> None:
        label = _("Remove “{name}”", name=paths.row_name(row))
        if self.binding.change(label, lambda model: paths.remove(model, f"{self.path}.{row.id}")):
            self.binding.workspace.undo_offered.emit(tr("“{name}” removed.", name=paths.row_name(row)))
