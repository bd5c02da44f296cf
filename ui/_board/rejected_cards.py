"""Cards above the board, for actions that lost a merge and that a member still holds."""

from functools import partial

from PySide6.QtWidgets import QWidget

from rules._play import rejected
from rules._play.rejected import RejectedAction
from ui._board.party_controller import PartyController
from ui._language import tr
from ui._widgets.buttons import Button
from ui._widgets.labels import Label
from ui._widgets.layouts import add_to, clear, column, row
from ui._widgets.panels import Surface
from ui._widgets.theme import colours


class RejectedCards(QWidget):
    def __init__(self, controller: PartyController) -> None:
        super().__init__()
        self._controller, self._cards = controller, column(gap=1)
        self._shown: list[RejectedAction] = []
        self.setLayout(self._cards)
        controller.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        if (waiting := rejected.rejected_actions(self._controller.loaded)) != self._shown:
            self._shown = waiting
            clear(self._cards)
            add_to(self._cards, *map(self._card, waiting))

    def _card(self, action: RejectedAction) -> QWidget:
        answers = {tr("Take it back"): rejected.take_back, tr("Let it stand"): rejected.let_stand}
        buttons = [
            Button(words, partial(self._controller.edit, words, partial(answer, record=action.record)))
            for words, answer in answers.items()
        ]
        text = Label(action.text, colour=colours().warning, wrap=True)
        return Surface(row((text, 1), *buttons, margin=8), colours().warning_fill, radius=0)
