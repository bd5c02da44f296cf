"""Where a party opens: how everyone stands, and the log, evening by evening."""

from collections.abc import Callable, Iterator

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication, QWidget

from rules._core import engine
from rules._core.text import Text, _, joined
from rules._core.wording import gauge_text, state_name
from rules._party.party import LogEntry
from rules._party.troupe import Seat
from ui._as_text import log_text
from ui._board.roster import Roster
from ui._dice.log import SHOWN_LINES, LogView
from ui._fonts import Face
from ui._language import long_date, tr
from ui._model.workspace import LogLine
from ui._widgets.buttons import Button
from ui._widgets.labels import Label, hint
from ui._widgets.layouts import Columns, add_to, clear, column, row
from ui._widgets.panels import Panel
from ui._widgets.pickers import Combo
from ui._widgets.theme import colours


def recap_of(seat: Seat) -> Iterator[Text]:
    summary = seat.game.summary(seat.character)
    wounds = [gauge_text(gauge) for gauge in summary.gauges if gauge.left < gauge.max]
    yield joined(
        [*(wounds or [_("Unhurt")]), *map(state_name, engine.states_of(seat.game, seat.character))], " · "
    )
    yield joined(summary.recap, " · ")


class RecapTab(QWidget):
    def __init__(self, roster: Roster, show_table: Callable[[], object]) -> None:
        super().__init__()
        self._roster, self._lines = roster, column(gap=7)
        self.evening, self.log = Combo(_("Evening"), []), LogView()
        self.play = Button(tr("To the table"), show_table, look="primary", icon="play")
        self.copy = Button(tr("Copy"), self._copy, look="quiet", icon="copy", tip=tr("Copy the log"))
        recap = Panel(tr("Where things stand"), self._lines, beside=self.play)
        log = Panel(_("Log"), (self.log, 1), beside=row(self.evening, self.copy))
        self.setLayout(column(Columns([recap], [log])))
        self.setFocusProxy(self.play)
        self.evening.edited.connect(self._show_log)
        roster.changed.connect(self._show)

    def showEvent(self, event: QShowEvent) -> None:
        self._show()

    def _show(self) -> None:
        if not self.isVisible():  # it would slow every blow of a fight
            return
        troupe = self._roster.troupe
        clear(self._lines)
        for member in troupe.party.members:
            if member.id in self._roster.problems:
                name, standing, rest = list[Text]([member.name, self._roster.problems[member.id], ""])
            else:
                seat = troupe.seat(member.id)
                name, (standing, rest) = seat.character.title, recap_of(seat)
            more = hint()
            more.tell(rest)
            colour = colours().warning if member.id in self._roster.problems else ""
            lines = column(
                Label(name, face=Face.STRONG, wrap=True),
                Label(standing, colour=colour, wrap=True),
                more,
                gap=0,
            )
            add_to(self._lines, lines)
        if not troupe.party.members:
            add_to(self._lines, hint(tr("Nobody is at the table yet.")))
        evenings = sorted({entry.evening for entry in troupe.party.log}, reverse=True)
        self.evening.set_options(
            [*((each, long_date(each)) for each in evenings), ("all", _("Every evening"))]
        )
        if self.evening.value not in (*evenings, "all") or (
            self.evening.value == "all" and len(evenings) < 2
        ):
            self.evening.set_value(evenings[0] if evenings else "all")
        self._show_log()

    def _entries(self) -> list[LogEntry]:
        return [entry for entry in self._roster.party.log if self.evening.value in (entry.evening, "all")]

    def _show_log(self) -> None:
        self.log.show_lines(
            LogLine(each.evening, each.time, "", each.text) for each in self._entries()[-SHOWN_LINES:]
        )

    def _copy(self) -> None:
        QApplication.clipboard().setText(log_text(self._entries()))
        self._roster.workspace.noticed.emit(tr("Copied."))
