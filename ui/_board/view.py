"""The board's view. It keeps its selection when the order changes, and passes typing on."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QModelIndex, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QFontMetrics, QKeyEvent, QKeySequence, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QWidget

from rules._core.game import State
from ui._board.cells import chips_in, gauge_cells, inner
from ui._board.delegate import CROWDED_HEIGHT, FALLEN_HEIGHT, ROW_HEIGHT, BoardDelegate
from ui._board.model import FIGURES, FIRST_CHOSEN, HEALTH, INITIATIVE, STATES, WHO, BoardModel, RowSummary
from ui._board.party_controller import PartyController
from ui._board.popups import GaugePopup, StatePopup, condition_search
from ui._fonts import Face
from ui._language import tr
from ui._widgets.buttons import ENTER_KEYS
from ui._widgets.tables import Index, PlainTable
from ui._widgets.theme import font, px

# The least width of each column, and its share of what is left.
_WIDTHS = {INITIATIVE: (58, 0), WHO: (156, 3), HEALTH: (150, 3), FIGURES: (116, 1), STATES: (140, 4)}
_PICKING_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown, Qt.Key.Key_Space)
_Select = QItemSelectionModel.SelectionFlag


class BoardView(PlainTable):
    selection_changed = Signal()
    selection_lost = Signal()  # a selected row has left the table
    stepped_right = Signal()
    picked = Signal()  # the user has gone to a row, by the mouse or the keys
    left = Signal()  # the keyboard or the turn has gone elsewhere since

    def __init__(self, controller: PartyController) -> None:
        super().__init__()
        self._controller, self.board = controller, BoardModel(controller)
        self.chosen: list[str] = []  # in the order in which they were selected
        self.typed: Callable[[QKeyEvent], object] = lambda _event: None
        self.is_typing: Callable[[], bool] = bool  # A space then belongs to the number: 20 19 is not 2019.
        self._current, self._pressed, self._turn = "", False, controller.party.fight.turn
        self._clicked_at: QPoint | None = None
        self.setAccessibleName(tr("The board"))
        self.setModel(self.board)
        self.setItemDelegate(BoardDelegate(self, self.board, controller))
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.verticalHeader().setMinimumSectionSize(px(FALLEN_HEIGHT))
        self.verticalHeader().setDefaultSectionSize(px(ROW_HEIGHT))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.clicked.connect(self._clicked)
        self.doubleClicked.connect(self._double_clicked)
        self.board.modelAboutToBeReset.connect(self._note_current)
        self.board.modelReset.connect(self._reselect)
        self.board.reshaped.connect(lambda: None if self.chosen else self._reselect())
        self.row_dropped.connect(self._dropped)
        self.horizontalHeader().setSectionsClickable(True)
        self.horizontalHeader().sectionPressed.disconnect()  # it would select every row
        self.horizontalHeader().sectionClicked.connect(self.board.sort_by)
        controller.changed.connect(self._follow_party)
        controller.aim_changed.connect(self.viewport().update)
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

    def selectAll(self) -> None:
        self.select([line.id for line in self.board.lines if not line.is_out])

    def targets(self) -> list[str]:
        """Those selected that can be played."""
        present = self._controller.loaded.ids()
        return [each for each in self.chosen if each in present]

    def place_of(self, row_id: str, column: int) -> QPoint:
        """Where a popup about that cell opens."""
        line = next((at for at, each in enumerate(self.board.lines) if each.id == row_id), 0)
        return self.viewport().mapTo(self, self.visualRect(self.board.index(line, column)).bottomLeft())

    def edit_gauge(self, row_id: str, place: int) -> None:
        GaugePopup(self._controller, self, row_id, place).open(300, 108, self.place_of(row_id, HEALTH))

    def edit_state(self, row_id: str, state: State) -> None:
        popup = StatePopup(self._controller, self, row_id, state)
        popup.open(300, popup.needed_height(300), self.place_of(row_id, STATES))

    def add_state(self, ids: Sequence[str], amount: int | None = None) -> None:
        if ids:
            condition_search(self._controller, self, ids, amount).open(
                320, 380, self.place_of(ids[-1], STATES)
            )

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
        left, at = event.button() == Qt.MouseButton.LeftButton, event.position().toPoint()
        plain, aim, index = left and not event.modifiers(), self._controller.aim, self.indexAt(at)
        self._clicked_at = None
        if plain and aim:  # Even a click that misses leaves the keys with the dice.
            aim.pick(self.board.lines[index.row()].id if index.isValid() else "")
            return
        self._pressed, self._clicked_at = left, at if plain else None
        super().mousePressEvent(event)
        self.picked.emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.left.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed or not event.buttons():  # else it has just aimed
            super().mouseMoveEvent(event)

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
        elif key == Qt.Key.Key_Right and not held:
            self.stepped_right.emit()
        elif key == Qt.Key.Key_F2:
            self.edit_initiative()
        elif key == Qt.Key.Key_Delete and self.chosen:
            self._controller.play("remove", self.chosen)
            self.left.emit()
        elif key in ENTER_KEYS and control and self.chosen:
            self._controller.show_sheet(self.chosen[-1])
        elif key in (Qt.Key.Key_Home, Qt.Key.Key_End) and self.board.lines and not held:
            self.select([self.board.lines[0 if key == Qt.Key.Key_Home else -1].id])
            self.picked.emit()
        elif (
            key in (*ENTER_KEYS, Qt.Key.Key_Backspace, Qt.Key.Key_Escape)
            or (event.text().strip() and not control)
            or (key == Qt.Key.Key_Space and self.is_typing())
        ):
            self.typed(event)
        else:
            super().keyPressEvent(event)
            if key in _PICKING_KEYS or event.matches(QKeySequence.StandardKey.SelectAll):
                self.picked.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()
        self._fit_rows()

    def _fit_rows(self) -> None:
        """The fallen shrink to a line. The others do too, if that is what it takes for all to be in view.

        They do not grow back as foes fall, since the GM would then click on the wrong row.
        """
        lines = self.board.lines
        room = self.viewport().height() // max(1, len(lines))
        usual = px(ROW_HEIGHT) if room >= px(ROW_HEIGHT) else max(px(CROWDED_HEIGHT), min(room, px(40)))
        for place, line in enumerate(lines):
            if self.rowHeight(place) != (height := px(FALLEN_HEIGHT) if line.is_out else usual):
                self.setRowHeight(place, height)

    def _follow_party(self) -> None:
        """A new turn clears the selection, so that the stat block goes to whoever has it."""
        turn, self.draggable = self._controller.party.fight.turn, bool(self._controller.party.fight.round)
        if turn != self._turn and self.state() != self.State.EditingState:
            self.select([])
            self.left.emit()
            for line, each in enumerate(self.board.lines):
                if each.has_turn:
                    self.selectionModel().setCurrentIndex(self.board.index(line, WHO), _Select.NoUpdate)
        self._turn = turn
        self._fit_columns()
        self._fit_rows()

    def _dropped(self, start: int, end: int) -> None:
        self._controller.play("move", [self.board.lines[start].id], quiet=True, place=end + 1)

    def _fit_columns(self) -> None:
        """The key values give way first, since the stat block has them."""
        fighting = bool(self._controller.party.fight.round)
        widths = {
            column: (px(least), share) for column, (least, share) in _WIDTHS.items() if column or fighting
        }
        if any(len(line.overview.summary.at_a_glance) > 2 for line in self.board.lines if line.overview):
            widths[HEALTH] = (px(196), 3)
        advance = QFontMetrics(font(Face.STRONG, 15)).horizontalAdvance
        for column in range(FIRST_CHOSEN, self.board.columnCount()):
            heading = self.heading_width(self.board.headerData(column, Qt.Orientation.Horizontal))
            cells = (self.board.index(line, column).data() for line in range(self.board.rowCount()))
            widths[column] = (
                min(px(260), max([px(50), heading, *(advance(each) + px(14) for each in cells)])),
                0,
            )
        if sum(least for least, _share in widths.values()) > self.viewport().width():
            del widths[FIGURES]
        for column in (INITIATIVE, FIGURES):
            self.setColumnHidden(column, column not in widths)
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
        first = [] if self._controller.party.fight.round else present[:1]
        self.select([each for each in self.chosen if each in present] or first)
        self._follow_party()

    def _clicked(self, index: QModelIndex) -> None:
        line = self.board.lines[index.row()]
        if index.column() == INITIATIVE:
            self.edit(index)
        elif line.overview is None and index.column() == STATES:
            self._controller.show_sheet(line.id)
        elif line.overview and self._clicked_at and index.column() in (HEALTH, STATES):
            self._open_part(line.id, line.overview, index, self._clicked_at)

    def _open_part(self, row_id: str, overview: RowSummary, index: QModelIndex, at: QPoint) -> None:
        area = inner(self.visualRect(index))
        if index.column() == HEALTH:
            for place, cell in enumerate(gauge_cells(area, len(overview.summary.at_a_glance))):
                if cell.contains(at):
                    self.edit_gauge(row_id, place)
        elif chip := next((each for each in chips_in(area, overview.states) if each.rect.contains(at)), None):
            if chip.state:
                self.edit_state(row_id, chip.state)
            else:
                self.add_state([row_id])

    def _double_clicked(self, index: QModelIndex) -> None:
        if index.column() not in (INITIATIVE, HEALTH) and not self._controller.aim:
            self._controller.show_sheet(self.board.lines[index.row()].id)
