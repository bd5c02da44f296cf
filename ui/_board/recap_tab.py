"""Where a party opens: how everyone stands, and the log, evening by evening."""

from collections.abc import Callable

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from rules._core import engine
from rules._core.report_text import gauge_text, state_name
from rules._core.text import _, joined
from rules._party.loaded_party import Participant
from ui._board.party_controller import PartyController
from ui._dice.log_panel import LogPanel
from ui._language import tr, translate
from ui._widgets.buttons import Button
from ui._widgets.layouts import Columns, column
from ui._widgets.listing import TextView
from ui._widgets.panels import Panel


def recap_of(participant: Participant) -> tuple[str, list[str]]:
    summary = participant.game.summary(participant.character)
    wounds = [gauge_text(gauge) for gauge in summary.gauges if gauge.left < gauge.max] or [_("Unhurt")]
    standing = joined(
        [*wounds, *map(state_name, engine.states_of(participant.game, participant.character))], " · "
    )
    return translate(participant.character.title), [translate(line) for line in (standing, *summary.recap)]


class RecapTab(QWidget):
    def __init__(self, controller: PartyController, show_table: Callable[[], object]) -> None:
        super().__init__()
        self._controller, self.standing = controller, TextView(tr("Where things stand"), margin=0)
        self.log = LogPanel(controller.workspace, filters=True)
        self.log.follow(controller)
        self.play = Button(tr("To the table"), show_table, look="primary", icon="play")
        recap = Panel(tr("Where things stand"), (self.standing, 1), beside=self.play)
        log = Panel(_("Log"), (self.log, 1), beside=self.log.copy)
        self.setLayout(column(Columns([recap], [log])))
        self.setFocusProxy(self.play)

        controller.changed.connect(self._show)

    def showEvent(self, event: QShowEvent) -> None:
        self._show()

    def _show(self) -> None:
        if not self.isVisible():  # it would slow every blow of a fight
            return
        loaded = self._controller.loaded
        problems = self._controller.problems
        parts = [
            (each.name, [translate(problems[each.id])])
            if each.id in problems
            else recap_of(loaded.participant(each.id))
            for each in loaded.party.members
        ]
        self.standing.show_parts(*parts or [(tr("Nobody is at the table yet."), [])])
