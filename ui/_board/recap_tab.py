"""Where a party opens: how everyone stands, and the log, evening by evening."""

from collections.abc import Callable

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication, QWidget

from rules._core import engine
from rules._core.report_text import gauge_text, state_name
from rules._core.text import _, joined
from rules._party.loaded_party import Participant
from rules._party.party import LogEntry
from ui._as_text import log_text
from ui._board.party_controller import PartyController
from ui._dice.log import SHOWN_LINES, LogView
from ui._language import long_date, tr, translate
from ui._model.workspace import LogLine
from ui._widgets.buttons import Button
from ui._widgets.layouts import Columns, column, row
from ui._widgets.listing import TextView
from ui._widgets.panels import Panel
from ui._widgets.pickers import Combo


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
        self.evening, self.log = Combo(_("Evening"), []), LogView()
        self.play = Button(tr("To the table"), show_table, look="primary", icon="play")
        self.copy = Button(tr("Copy"), self._copy, look="quiet", icon="copy", tip=tr("Copy the log"))
        recap = Panel(tr("Where things stand"), (self.standing, 1), beside=self.play)
        log = Panel(_("Log"), (self.log, 1), beside=row(self.evening, self.copy))
        self.setLayout(column(Columns([recap], [log])))
        self.setFocusProxy(self.play)
        self.evening.edited.connect(self._show_log)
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
        evenings = sorted({entry.evening for entry in loaded.party.log}, reverse=True)
        self.evening.set_options(
            [*((each, long_date(each)) for each in evenings), ("all", _("Every evening"))]
        )
        if self.evening.value not in (*evenings, "all") or (
            self.evening.value == "all" and len(evenings) < 2
        ):
            self.evening.set_value(evenings[0] if evenings else "all")
        self._show_log()

    def _entries(self) -> list[LogEntry]:
        return [entry for entry in self._controller.party.log if self.evening.value in (entry.evening, "all")]

    def _show_log(self) -> None:
        self.log.show_lines(
            LogLine(each.evening, each.time, "", each.text) for each in self._entries()[-SHOWN_LINES:]
        )

    def _copy(self) -> None:
        QApplication.clipboard().setText(log_text(self._entries()))
        self._controller.workspace.noticed.emit(tr("Copied."))
