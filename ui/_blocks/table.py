"""The table block: a list of rows to read, edit, add to and act on."""

from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from typing import Any

from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QWidget

from rules._core.catalogue import lists_of
from rules._core.change_text import aside_fields, column_fields, effects_text
from rules._model.field_types import field_types_of
from rules._model.roles import key_in_role
from rules._model.text import _
from rules._model.uses import use_of
from ui._blocks.binding import catalogue_button, edits, shown_when
from ui._blocks.card import Card
from ui._blocks.effects import edit_effects
from ui._blocks.rows_model import Column, FieldColumn, RowAction, RowsModel, TextColumn
from ui._blocks.rows_view import RowsView
from ui._language import tr, translate
from ui._model.model_binding import ModelBinding
from ui._model.view_model import CharacterViewModel
from ui._widgets.buttons import Button
from ui._widgets.labels import hint
from ui._widgets.layouts import Item, column, row


class TableBlock(QWidget):
    """`columns` names the fields to show, by default all. `meta` overrides their declarations by name,
    and `worked_out` gives by name those that are no plain field.
    Rows that can have modifiers or be used up get a column for that.

    Its `add` button is not placed: put it beside the card's title, as `table_card` does.
    """

    def __init__(
        self,
        binding: ModelBinding,
        path: str,
        columns: Sequence[str] = (),
        *,
        actions: Sequence[RowAction] = (),
        meta: Mapping[str, Mapping[str, Any]] | None = None,
        empty: object = "",
        most_rows: int = 14,
        worked_out: Mapping[str, Column] | None = None,
    ) -> None:
        super().__init__()
        field_types = field_types_of(model := binding.field_type(path).type)
        names = columns or column_fields(model)
        shown: list[Column] = [
            (worked_out or {}).get(name)
            or FieldColumn(name, field_types[name].with_meta(**(meta or {}).get(name, {})))
            for name in names
        ]
        self.view = RowsView(most_rows)
        self.view.setAccessibleName(translate(binding.label(path)))
        if isinstance(binding, CharacterViewModel) and (effects := aside_fields(model)):
            shown += self._effect_columns(binding, path)
            names = [*names, *effects]
        self.view.show_rows(RowsModel(self, binding, path, [*shown, *actions]))
        self._binding, self._path = binding, path
        if catalogued := self._catalogued():
            self.view.rows.meaning = partial(meaning, catalogued, path)
        if worked_out:  # Those columns also follow the rest of the sheet.
            binding.watch(self, lambda: binding.model, lambda _model: self.view.viewport().update())
        nothing = hint(empty or tr("Nothing here yet."))
        self.setLayout(column(self.view, nothing, gap=0))
        shown_when(binding, lambda: binding.get(path), self.view)
        shown_when(binding, lambda: not binding.get(path), nothing)
        self.setFocusProxy(self.view)
        edits(self, *(f"{path}.*.{name}" for name in names))

    @cached_property
    def add(self) -> Button:
        """Made only for a caller that lays it out: without a parent, it would outlive the window."""
        if catalogued := self._catalogued():
            button = catalogue_button(
                catalogued,
                self._path,
                lambda: self.view.commands.paste(),
                partial(self.enter_row, catalogued),
            )
        else:
            tip = tr("{list}: add a row", list=self._binding.label(self._path))
            button = Button(tr("Add"), self._add, look="quiet", icon="plus", tip=tip)
            button.setFixedHeight(button.sizeHint().height() - 4)
        self.setFocusProxy(button)
        return button

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """An empty list can still be pasted into."""
        self.view.open_menu(None, event.globalPos())

    def _catalogued(self) -> CharacterViewModel | None:
        """The character, if this list has a catalogue."""
        binding = self._binding
        if isinstance(binding, CharacterViewModel) and self._path in lists_of(binding.game):
            return binding
        return None

    def _effect_columns(self, view_model: CharacterViewModel, path: str) -> list[Column]:
        effects = TextColumn(
            _("Effects"),
            lambda row: effects_text(row, view_model.model),
            lambda row, at: edit_effects(view_model, f"{path}.{row.id}", self.view, at),
            "sparkles",
        )
        use = RowAction(_("Use"), lambda row: view_model.use_item(path, row.id), when=use_of)
        return [effects, use] if key_in_role(view_model.field_type(path).type, "use") else [effects]

    def enter_row(self, view_model: CharacterViewModel, place: int) -> None:
        self.view.enter_cell(place, _first_to_fill(view_model, self.view))

    def _add(self) -> None:
        if self.view.rows.add_row():
            self.view.enter_cell(self.view.rows.rowCount() - 1, 0)
            self.view.edit(self.view.currentIndex())


def meaning(view_model: CharacterViewModel, path: str, name: str) -> str:
    """What the catalogue says of that name."""
    from ui._catalogues import built_in

    entries = (
        *view_model.workspace.library.own_entries(view_model.game.id),
        *built_in(view_model.game.key).entries,
    )
    return next((each.about for each in entries if each.list == path and each.is_named(name)), "")


def table_card(
    view_model: CharacterViewModel,
    path: str,
    columns: Sequence[str] = (),
    *below: Item,
    title: object = "",
    **options: Any,
) -> Card:
    """A card that holds one table, with `TableBlock`'s options, and anything else below it."""
    table = TableBlock(view_model, path, columns, **options)
    return Card(view_model, title or view_model.label(path), table, *below, beside=row(table.add))


def _first_to_fill(view_model: CharacterViewModel, table: RowsView) -> int:
    """The name is given already, so it is how many there are, or else the next thing to type."""
    in_play = view_model.game.arrangement.changes_in_play

    def rank(place: int) -> tuple[bool, ...]:
        column = table.rows.columns[place]
        if not isinstance(column, FieldColumn) or column.field_type.kind in ("flag", "choice"):
            return (False,)
        number = column.field_type.kind == "number"
        counts = number and (column.field_type.meta.relative or in_play(f"{table.rows.path}.{column.name}"))
        return (True, counts, number and column.field_type.is_relative, place > 0)

    return max(range(len(table.rows.columns)), key=rank)
