"""The view of a list of rows: it grows with its content, wraps long text, and edits in place."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QAbstractItemModel, QEvent, QModelIndex, QObject, QPoint, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QContextMenuEvent, QKeyEvent, QKeySequence, QPainter, QResizeEvent
from PySide6.QtWidgets import QMenu, QStyledItemDelegate, QWidget

from rules._model.fields import Row
from rules._model.text import Choice
from ui._blocks.binding import show_in
from ui._blocks.rows_model import MORE, Column, FieldColumn, RowAction, RowsModel, TextColumn, is_narrow
from ui._language import translate
from ui._widgets.buttons import ENTER_KEYS
from ui._widgets.drawing import CENTRE, LEFT, accent_of, draw_icon, rounded, tick_box, write
from ui._widgets.editors import is_closed, make_editor, options_for
from ui._widgets.entries import Entry, ProseEntry
from ui._widgets.keys import pastes_rows
from ui._widgets.pickers import Combo
from ui._widgets.tab_order import show_in_scroll_area
from ui._widgets.tables import Index, PlainTable
from ui._widgets.theme import colours, px, wash

if TYPE_CHECKING:
    from ui._blocks.row_commands import RowCommands

_ROW_HEIGHT, _MOST_LINES, _MOST_WRAPPED_ROWS = 27, 6, 80
_WRAP = Qt.TextFlag.TextWordWrap


class _Cells(QStyledItemDelegate):
    def __init__(self, view: "RowsView") -> None:
        super().__init__(view)
        self._view, self._model = view, view.rows

    def paint(self, painter: QPainter, option: Any, index: Index) -> None:
        from PySide6.QtWidgets import QStyle  # Its enums are slow to load, and a first tab may have no table.

        c, rect, column = colours(), option.rect, self._model.columns[index.column()]
        text = self._model.text(self._model.rows[index.row()], column)
        accent, hovered = accent_of(self._view), bool(option.state & QStyle.StateFlag.State_MouseOver)
        mark = QRect(rect.center().x() - px(7), rect.center().y() - px(7), px(16), px(16))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(rect.x(), rect.bottom(), rect.width(), 1, QColor(c.line))
        if hovered or option.state & QStyle.StateFlag.State_HasFocus:
            rounded(painter, rect.adjusted(0, 1, 0, -2), wash(accent, 0.07), None if hovered else c.ink, 4)
        if isinstance(column, RowAction):
            if text and column.icon:
                draw_icon(painter, mark, column.icon, c.muted if column.icon in ("x", MORE) else accent)
            elif text:
                write(painter, rect, text, accent, align=CENTRE)
        elif isinstance(column, TextColumn) and not text:
            mark.moveLeft(rect.x() + px(6))
            if column.icon:
                draw_icon(painter, mark, column.icon, accent if hovered else c.edge)
        elif isinstance(column, FieldColumn) and column.field_type.kind == "flag":
            implied = self._model.implied(self._model.rows[index.row()], column.name)
            tick_box(
                painter,
                mark,
                QColor(c.muted) if implied else accent,
                ticked=implied or self._model.value(index),
            )
        elif rect.height() > px(_ROW_HEIGHT) and not is_narrow(column):
            painter.setPen(QColor(c.ink))
            area = rect.adjusted(px(5), 1, -px(3), -1)
            overflows = painter.fontMetrics().boundingRect(area, _WRAP, text[:2000]).height() > area.height()
            painter.drawText(area, (Qt.AlignmentFlag.AlignTop if overflows else LEFT) | _WRAP, text[:2000])
        else:
            write(
                painter,
                rect.adjusted(px(5), 0, -px(3), 0),
                text,
                c.ink,
                align=CENTRE if is_narrow(column) else LEFT,
            )

    def createEditor(self, parent: QWidget, option: Any, index: Index) -> QWidget:
        column = self._model.columns[index.column()]
        assert isinstance(column, FieldColumn)
        editor = make_editor(column.field_type, self._model.binding.model)
        editor.setParent(parent)
        editor.setAutoFillBackground(not isinstance(editor, Entry | Combo))
        if isinstance(editor, Combo):
            editor.in_cell = True
        self._model.merge_key = object()
        editor.edited.connect(lambda _value: self.commitData.emit(editor))
        widget: QWidget = editor
        return widget

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        """Cells pasted in a cell make rows."""
        if pastes_rows(event) and isinstance(editor, QWidget):
            self.closeEditor.emit(editor, self.EndEditHint.NoHint)
            self._view.commands.paste()
            return True
        return super().eventFilter(editor, event)

    def setEditorData(self, editor: object, index: Index) -> None:
        show_in(self._model.binding, editor, self._model.value(index))

    def setModelData(self, editor: Any, model: QAbstractItemModel, index: Index) -> None:
        binding = self._model.binding
        if editor.value == self._model.value(index) or binding.document.reloading:
            return
        if not self._model.setData(index, editor.value) and isinstance(editor, Entry):
            editor.refuse(binding.refusal)

    def updateEditorGeometry(self, editor: QWidget, option: Any, index: Index) -> None:
        rect = option.rect.adjusted(0, 1, 0, -2)
        if editor.hasHeightForWidth() and not isinstance(editor, ProseEntry):
            rect.setHeight(max(rect.height(), editor.heightForWidth(rect.width())))
        editor.setFixedSize(rect.size())
        editor.move(rect.topLeft())


class RowsView(PlainTable):
    def __init__(self, most_rows: int) -> None:
        super().__init__()
        self._most_rows = most_rows
        self._height = 0

    def show_rows(self, rows: RowsModel) -> None:
        self.rows = rows
        self.setModel(rows)
        self.setItemDelegate(_Cells(self))
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setEditTriggers(self.EditTrigger.AnyKeyPressed | self.EditTrigger.EditKeyPressed)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().setDefaultSectionSize(px(_ROW_HEIGHT))
        self._fit_columns()
        self.draggable, rows.show_menu = True, self._menu_under
        self.row_dropped.connect(lambda start, end: self.commands.move(rows.rows[start], end))
        self.clicked.connect(self._activate)
        rows.reshaped.connect(self._fit_columns)
        rows.dataChanged.connect(self._rows_changed)

    @cached_property
    def commands(self) -> "RowCommands":
        from ui._blocks.row_commands import RowCommands

        names = [each.name for each in self.rows.columns if isinstance(each, FieldColumn)]
        return RowCommands(self.rows.binding, self.rows.path, names)

    def enter_cell(self, line: int, column: int) -> None:
        index = self.rows.index(line, column)
        self.setFocus()
        self.setCurrentIndex(index)
        # The page grows by that row first.
        QTimer.singleShot(
            30, self, lambda: show_in_scroll_area(self.viewport(), self.visualRect(self.currentIndex()))
        )

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == event.Reason.Mouse
        line = self.rowAt(event.pos().y()) if by_mouse else self.currentIndex().row()
        self.open_menu(self.rows.rows[line] if line >= 0 else None, event.globalPos())

    def open_menu(self, row: Row | None, at: QPoint) -> None:
        menu = QMenu(self.parentWidget())
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.commands.fill(menu, row, self)
        menu.popup(at)

    def _menu_under(self, row: Row) -> None:
        cell = self.visualRect(self.rows.index(self.rows.rows.index(row), len(self.rows.columns) - 2))
        self.open_menu(row, self.viewport().mapToGlobal(cell.bottomLeft()))

    def sizeHint(self) -> QSize:
        return QSize(sum(self._least), self._height)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit_columns()

    def closeEditor(self, editor: QWidget, hint: QStyledItemDelegate.EndEditHint) -> None:
        if hint == hint.RevertModelCache and isinstance(editor, Entry):
            editor.revert()
        elif isinstance(editor, Entry):
            editor.finish()
        editor.blockSignals(True)  # losing the focus would report its value again, to a closed cell
        self._fit_columns()
        super().closeEditor(editor, hint)

    def rowsAboutToBeRemoved(self, parent: Index, first: int, last: int) -> None:
        """What was being typed in a row that leaves must not go on in its neighbour."""
        typing = self.state() == self.State.EditingState and first <= self.currentIndex().row() <= last
        super().rowsAboutToBeRemoved(parent, first, last)
        if typing:
            self.selectionModel().clearCurrentIndex()

    def _offered(self) -> list[bool]:
        """For each column, whether any row has something in it."""
        rows = self.rows.rows
        return [
            isinstance(each, FieldColumn)
            or any(map(each.when if isinstance(each, RowAction) else each.text, rows))
            for each in self.rows.columns
        ]

    def _rows_changed(self, first: QModelIndex, last: QModelIndex) -> None:
        if self._offered() != self._offers:
            self._fit_columns()
        else:
            self._fit_rows(range(first.row(), last.row() + 1))

    def _fit_columns(self) -> None:
        self._offers = self._offered()
        self._least = [self._least_width(column) for column in self.rows.columns]
        for at, column in enumerate(self.rows.columns):
            self.setColumnHidden(at, unused := isinstance(column, RowAction) and not self._offers[at])
            self._least[at] *= not unused
        shares = [self._share(column) for column in self.rows.columns]
        spare = max(0, self.viewport().width() - sum(self._least))
        for index, (least, share) in enumerate(zip(self._least, shares, strict=True)):
            self.setColumnWidth(index, least + spare * share // max(1, sum(shares)))
        self._fit_rows()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        if self.state() == self.State.EditingState or not index.isValid():
            super().keyPressEvent(event)
        elif event.key() in (Qt.Key.Key_Space, *ENTER_KEYS):
            self._activate(index)
        elif event.matches(QKeySequence.StandardKey.Copy):
            self.commands.copy(self.rows.rows[index.row()])
        elif event.matches(QKeySequence.StandardKey.Paste):
            self.commands.paste()
        elif (
            event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down)
            and event.modifiers() & Qt.KeyboardModifier.AltModifier
        ):
            self.commands.move(
                self.rows.rows[index.row()], index.row() + (1 if event.key() == Qt.Key.Key_Down else -1)
            )
        elif event.key() == Qt.Key.Key_Delete:
            self._activate(index.siblingAtColumn(len(self.rows.columns) - 1))
        else:
            super().keyPressEvent(event)

    def _activate(self, index: QModelIndex) -> None:
        row, column = self.rows.rows[index.row()], self.rows.columns[index.column()]
        if isinstance(column, RowAction):
            if column.when(row):
                column.run(row)
        elif isinstance(column, TextColumn):
            column.edit(row, self.viewport().mapTo(self, self.visualRect(index).bottomLeft()))
        elif column.field_type.kind == "flag":
            self.rows.merge_key = None
            self.rows.setData(index, not self.rows.value(index))
        else:
            self.edit(index)
            if isinstance(editor := self.indexWidget(index), Combo):
                editor.showPopup()

    def _least_width(self, column: Column) -> int:
        advance = self.fontMetrics().horizontalAdvance
        if isinstance(column, RowAction):
            return (
                px(20 if column.icon == MORE else 26)
                if column.icon
                else advance(translate(column.label)) + px(14)
            )
        if isinstance(column, TextColumn):
            return self.heading_width(translate(column.label))
        field_type = column.field_type
        heading = self.heading_width(translate(field_type.meta.label))
        if is_closed(field_type) and (issubclass(field_type.type, Choice) or field_type.kind == "number"):
            labels = [translate(label) for _value, label in options_for(field_type, self.rows.binding.model)]
            return max(heading, min(px(140), max(map(advance, labels), default=0) + px(14)))
        return max(heading, px(64 if field_type.is_parsed else 34 if is_narrow(column) else 72))

    def _share(self, column: Column) -> int:
        if is_narrow(column) or (isinstance(column, FieldColumn) and column.field_type.kind == "choice"):
            return 0
        lengths = [len(self.rows.text(row, column)) for row in self.rows.rows[:_MOST_WRAPPED_ROWS]]
        least = 0 if not isinstance(column, FieldColumn) else 12 if column.name == "name" else 6
        return max(least, min(60, max(lengths, default=0)))

    def _fit_rows(self, changed: range | None = None) -> None:
        rows, metrics = self.rows.rows, self.fontMetrics()
        wide = [(at, each) for at, each in enumerate(self.rows.columns) if not is_narrow(each)]
        # Measuring hundreds of rows would slow every edit; those stay on one line, with a tooltip.
        for line in (changed or range(len(rows))) if len(rows) <= _MOST_WRAPPED_ROWS else ():
            tallest = 0
            for at, column in wide:
                room = QRect(0, 0, self.columnWidth(at) - px(8), 10_000)
                text = self.rows.text(rows[line], column)[:2000]
                tallest = max(tallest, metrics.boundingRect(room, _WRAP, text).height())
            tallest = min(tallest, metrics.lineSpacing() * _MOST_LINES)
            self.setRowHeight(line, tallest + px(7) if tallest > metrics.height() * 1.5 else px(_ROW_HEIGHT))
        shown = sum(self.rowHeight(line) for line in range(min(len(rows), self._most_rows)))
        height = shown + self.horizontalHeader().sizeHint().height()
        if height != self._height:
            self._height = height
            self.setFixedHeight(height)
