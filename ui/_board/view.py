"""The board's view. It keeps its selection when the order changes, and passes typing on."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QModelIndex, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QWidget

from ui._board.delegate import ROW_HEIGHT, BoardDelegate
from ui._board.model import FIGURES, FIRST_CHOSEN, HEALTH, INITIATIVE, STATES, WHO, BoardModel
from ui._board.party_controller import PartyController
from ui._language import tr
from ui._widgets.buttons import ENTER_KEYS
from ui._widgets.tables import Index, PlainTable
from ui._widgets.theme import px

# The least width of each column, and its share of what is left.
_WIDTHS = {INITIATIVE: (58, 0), WHO: (160, 3), HEALTH: (196, 3), FIGURES: (116, 1), STATES: (130, 4)}
_Select = QItemSelectionModel.SelectionFlag


class BoardView(PlainTable):
    selection_changed = Signal()
    selection_lost = Signal()  # a selected row has left the table

    def __init__(self, controller: PartyController) -> None:
        super().__init__()
        self._controller, self.board = controller, BoardModel(controller)
        self.chosen: list[str] = []  # in the order in which they were selected
        self.typed: Callable[[QKeyEvent], object] = lambda _event: None
        self._current, self._pressed = "", False
        self.setAccessibleName(tr("The board"))
        self.setModel(self.board)
        self.setItemDelegate(BoardDelegate(self, self.board, controller.workspace))
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.verticalHeader().setDefaultSectionSize(px(ROW_HEIGHT))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.clicked.connect(self._clicked)
        self.doubleClicked.connect(self._double_clicked)
        self.board.modelAboutToBeReset.connect(self._note_current)
        self.board.modelReset.connect(self._reselect)
        self.board.reshaped.connect(lambda: None if self.chosen else self._reselect())
        controller.changed.connect(self._fit_columns)
        self._reselect()

    def select(self, ids: Sequence[str]) -> None:
        rows = {line.id: row for row, line in enumerate(self.board.lines)}
        ids, selection = [each for each in ids if each in rows], QItemSelection()
        for each in ids:
            selection.select(self.board.index(rows[each], 0), self.board.index(rows[each], 0))
        if ids:
            current = self.board.index(rows.get(self._current if self._current in ids else ids[0], 0), WHO)
            self.selectionModel().setCurrentIndex(current, _Select.NoUpdate)
        self.selectionModel().select(selection, _Select.ClearAndSelect | _Select.Rows)
        self.chosen = ids
        self.selection_changed.emit()

    def move_chosen(self, step: int) -> None:
        row = self.currentIndex().row()
        if row >= 0 and self._controller.party.fight.round:
            self._controller.play("move", [self.board.lines[row].id], quiet=True, place=row + step + 1)

    def edit_initiative(self) -> None:
        if self.currentIndex().isValid() and self._controller.party.fight.round:
            self.edit(self.currentIndex().siblingAtColumn(INITIATIVE))

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)
        self._controller.workspace.mark_unsaved(editor, False)
        QTimer.singleShot(0, self, self._let_rows_move)
        if hint in (hint.SubmitModelCache, hint.EditNextItem) and getattr(editor, "value", None) is not None:
            QTimer.singleShot(0, self, self._edit_next_initiative)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.button() == Qt.MouseButton.LeftButton
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self._pressed = False
        self._let_rows_move()

    def rowsAboutToBeRemoved(self, parent: Index, first: int, last: int) -> None:
        lost = any(line.id in self.chosen for line in self.board.lines[first : last + 1])
        super().rowsAboutToBeRemoved(parent, first, last)
        if lost:
            self.selection_lost.emit()

    def _let_rows_move(self) -> None:
        if not self._pressed and self.state() != self.State.EditingState:
            self.board.hold_order(False)

    def _edit_next_initiative(self) -> None:
        """A list of results is typed one after the other."""
        if waiting := [line.id for line in self.board.lines if line.initiative is None and line.overview]:
            self.select(waiting[:1])
            self.edit_initiative()

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        now = [self.board.lines[index.row()].id for index in self.selectionModel().selectedRows()]
        self.chosen = list(dict.fromkeys([*(each for each in self.chosen if each in now), *now]))
        self.selection_changed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, held = event.key(), event.modifiers()
        control = bool(held & Qt.KeyboardModifier.ControlModifier)
        if self.state() == self.State.EditingState:
            super().keyPressEvent(event)
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down) and held & Qt.KeyboardModifier.AltModifier:
            self.move_chosen(1 if key == Qt.Key.Key_Down else -1)
        elif key == Qt.Key.Key_F2:
            self.edit_initiative()
        elif key == Qt.Key.Key_Delete and self.chosen:
            self._controller.play("remove", self.chosen)
        elif key in ENTER_KEYS and control and self.chosen:
            self._controller.show_sheet(self.chosen[-1])
        elif key in (Qt.Key.Key_Home, Qt.Key.Key_End) and self.board.lines and not held:
            self.select([self.board.lines[0 if key == Qt.Key.Key_Home else -1].id])
        elif key in (*ENTER_KEYS, Qt.Key.Key_Backspace, Qt.Key.Key_Escape) or (
            event.text().strip() and not control
        ):
            self.typed(event)
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def _fit_columns(self) -> None:
        fighting = bool(self._controller.party.fight.round)
        self.setColumnHidden(INITIATIVE, not fighting)
        widths = {
            column: (px(least), share) for column, (least, share) in _WIDTHS.items() if column or fighting
        }
        for column in range(FIRST_CHOSEN, self.board.columnCount()):
            heading = self.heading_width(self.board.headerData(column, Qt.Orientation.Horizontal))
            widths[column] = (max(px(64), min(px(150), heading)), 0)
        spare = max(0, self.viewport().width() - sum(least for least, _share in widths.values()))
        for column, (least, share) in widths.items():
            self.setColumnWidth(
                column, least + spare * share // sum(each for _least, each in widths.values())
            )

    def _note_current(self) -> None:
        self._current = (
            self.board.lines[self.currentIndex().row()].id if self.currentIndex().isValid() else ""
        )

    def _reselect(self) -> None:
        present = [line.id for line in self.board.lines]
        self.select([each for each in self.chosen if each in present] or present[:1])
        self._fit_columns()

    def _clicked(self, index: QModelIndex) -> None:
        line = self.board.lines[index.row()]
        if index.column() == INITIATIVE:
            self.edit(index)
        elif line.overview is None and index.column() == STATES:
            self._controller.show_sheet(line.id)

    def _double_clicked(self, index: QModelIndex) -> None:
        if index.column() != INITIATIVE:
            self._controller.show_sheet(self.board.lines[index.row()].id)
