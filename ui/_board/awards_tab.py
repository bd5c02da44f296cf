"""Experience for everyone in one grid, with a dated note."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from rules._core import engine
from rules._core.actions import Action, ActionKind
from rules._core.character import Character
from rules._core.field_types import field_types_of
from rules._core.text import joined
from rules._party.loaded_party import Participant
from ui._board.party_controller import PartyController
from ui._fonts import Face
from ui._language import tr, translate
from ui._widgets.buttons import ENTER_KEYS, Button
from ui._widgets.entries import Entry
from ui._widgets.labels import OneLine, hint
from ui._widgets.layouts import add_to, clear, column, row
from ui._widgets.number_entry import NumberEntry
from ui._widgets.panels import Panel
from ui._widgets.theme import px


class AwardsTab(QWidget):
    def __init__(self, controller: PartyController) -> None:
        super().__init__()
        self._controller = controller
        self.cells: dict[tuple[str, str], NumberEntry] = {}
        self.note = Entry(tr("Note"))
        self.note.setPlaceholderText(tr("A note for the ledgers, which get today's date"))
        self.give = Button(tr("Award"), self._award, look="primary")
        self._grids, self._unspent = column(gap=12), dict[str, OneLine]()
        self._shown: object = None
        self.setLayout(column(Panel(ActionKind.AWARD, self._grids, row((self.note, 1), self.give), gap=12)))
        controller.changed.connect(self._show)
        self._show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self._award()
        else:
            event.ignore()

    def _show(self) -> None:
        participants = [
            participant
            for participant in self._controller.loaded.members.values()
            if engine.action_for(participant.game, ActionKind.AWARD)
        ]
        if (
            names := [(participant.id, participant.character.name) for participant in participants]
        ) != self._shown:
            typed, self._shown, self.cells, self._unspent = self.cells, names, {}, {}
            focused = [key for key, cell in typed.items() if cell.hasFocus()]
            clear(self._grids)
            for game in dict.fromkeys(participant.game for participant in participants):
                action = engine.action_for(game, ActionKind.AWARD)
                assert action
                add_to(
                    self._grids,
                    self._grid(
                        action, [participant for participant in participants if participant.game is game]
                    ),
                )
            if not participants:
                add_to(self._grids, hint(tr("No member plays a game whose experience is awarded in points.")))
            self.give.setEnabled(bool(participants))
            for key in typed.keys() & self.cells.keys():
                self.cells[key].set_value(typed[key].value)
                if key in focused:
                    self.cells[key].setFocus()
        for participant in participants:
            self._unspent[participant.id].setText(
                translate(joined(participant.game.summary(participant.character).recap, " "))
            )

    def _grid(self, action: Action[Character], participants: list[Participant]) -> QLayout:
        grid, choices = (
            QGridLayout(),
            list(field_types_of(action.params)[engine.award_column(action)].type),
        )
        grid.setHorizontalSpacing(px(16))
        grid.setColumnStretch(0, 1)
        for place, choice in enumerate(choices, 1):
            grid.addWidget(hint(choice, wrap=False), 0, place, Qt.AlignmentFlag.AlignHCenter)
        for line, participant in enumerate(participants, 1):
            self._unspent[participant.id] = OneLine(size=12)
            grid.addLayout(
                column(
                    OneLine(participant.character.title, face=Face.STRONG),
                    self._unspent[participant.id],
                    gap=0,
                ),
                line,
                0,
            )
            for place, choice in enumerate(choices, 1):
                cell = self.cells[participant.id, choice] = NumberEntry(
                    joined([participant.character.title, choice]), low=0, optional=True
                )
                grid.addWidget(cell, line, place, Qt.AlignmentFlag.AlignHCenter)
        return grid

    def _award(self) -> None:
        points = {
            f"{row_id}.{column}": cell.value for (row_id, column), cell in self.cells.items() if cell.value
        }
        if self._controller.play("award_grid", quiet=not points, note=self.note.text(), **points):
            for entry in [*self.cells.values(), self.note]:
                entry.reset(None)
