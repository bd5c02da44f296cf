"""The end of an evening: experience for everyone in one grid, with a dated note."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from rules._core import engine
from rules._core.actions import ActionKind
from rules._core.game import Game
from rules._model.character import Character
from rules._model.field_types import field_types_of
from rules._model.text import Text, _, joined
from rules._play.action import Request
from ui._board.party_controller import PartyController
from ui._fonts import Face
from ui._language import tr
from ui._model.prepared_action import ActionResult
from ui._widgets.buttons import ENTER_KEYS, Button
from ui._widgets.entries import Entry
from ui._widgets.labels import OneLine, hint
from ui._widgets.layouts import add_to, clear, column, flow
from ui._widgets.number_entry import NumberEntry
from ui._widgets.panels import Panel
from ui._widgets.theme import px


class Awards(QWidget):
    def __init__(self, controller: PartyController) -> None:
        super().__init__()
        self._controller = controller
        self.cells: dict[str, NumberEntry] = {}  # by parameter of `award_grid`
        self.note = Entry(tr("Note"))
        self.note.setPlaceholderText(tr("A note for the ledgers, which get today's date"))
        self.give = Button(tr("Award now"), self._award)
        self.end = Button(_("End the evening"), self._end, icon="sunrise")
        self._grids = column(gap=12)
        self._shown: object = None
        self.setLayout(
            column(Panel(ActionKind.END_EVENING, self._grids, self.note, flow(self.end, self.give), gap=8))
        )
        controller.changed.connect(self._show)
        controller.workspace.played.connect(self._clear)

    def showEvent(self, event: QShowEvent) -> None:
        self._show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self._award()
        else:
            event.ignore()

    def _show(self) -> None:
        if not self.isVisible():
            return
        loaded, games = self._controller.loaded, dict[Game[Character], list[tuple[str, Text]]]()
        for each in loaded.participants(loaded.everyone()):
            if engine.action_for(each.game, ActionKind.AWARD):
                games.setdefault(each.game, []).append((each.id, each.character.title))
        self.end.setEnabled(bool(loaded.everyone()))
        if games == self._shown:
            return
        typed, self._shown, self.cells = self.cells, games, {}
        focused = [key for key, cell in typed.items() if cell.hasFocus()]
        clear(self._grids)
        add_to(self._grids, *(self._grid(game, rows) for game, rows in games.items()))
        for widget in (self.note, self.give):
            widget.setVisible(bool(games))
        for key in typed.keys() & self.cells.keys():
            self.cells[key].set_value(typed[key].value)
            if key in focused:
                self.cells[key].setFocus()

    def _grid(self, game: Game[Character], rows: list[tuple[str, Text]]) -> QLayout:
        action, grid = engine.action_for(game, ActionKind.AWARD), QGridLayout()
        assert action
        choices = list(field_types_of(action.params)[engine.award_column(action)].type)
        grid.setHorizontalSpacing(px(8))
        grid.setVerticalSpacing(px(3))
        grid.setColumnStretch(0, 1)
        grid.setColumnMinimumWidth(0, px(90))
        for place, choice in enumerate(choices, 1):
            grid.addWidget(hint(choice, wrap=False), 0, place, Qt.AlignmentFlag.AlignHCenter)
        for line, (row_id, name) in enumerate([("", _("Everyone")), *rows], 1):
            grid.addWidget(OneLine(name, face=Face.BODY if row_id else Face.STRONG), line, 0)
            for place, choice in enumerate(choices, 1):
                cell = NumberEntry(joined([name, choice]), low=0, optional=True)
                self.cells[f"{row_id}.{choice.value}" if row_id else choice.value] = cell
                grid.addWidget(cell, line, place, Qt.AlignmentFlag.AlignHCenter)
        return grid

    def _typed(self) -> dict[str, object]:
        """A member's own cell, even a 0, takes the place of everyone's."""
        points: dict[str, object] = {
            key: cell.value for key, cell in self.cells.items() if cell.value is not None
        }
        return points | ({"note": self.note.text()} if points and self.note.text() else {})

    def _award(self) -> None:
        self._controller.attempt(
            Request("party", "award_grid", params=self._typed()), quiet=not self._typed()
        )

    def _end(self) -> None:
        self._controller.attempt(Request("party", "end_evening", params=self._typed()))

    def _clear(self, result: ActionResult) -> None:
        if result.action.scope is self._controller and result.action.request.params == self._typed():
            for cell in self.cells.values():
                cell.reset(None)
            self.note.reset("")
