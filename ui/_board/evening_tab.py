"""Where a party opens: the recap to read aloud, who is there, and what starts and ends an evening."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from rules._core.actions import ActionKind
from rules._core.context import FirstRoll
from rules._model import paths
from rules._model.errors import FeuilletError
from rules._model.text import _, joined
from rules._party import evenings
from rules._party.party import LAST_TIME, Evening, Status
from rules._play.action import Request
from rules._play.actions.evening import has_started
from ui._board.awards import Awards
from ui._board.evening_binding import evening_boxes, plan_box
from ui._board.party_controller import PartyController
from ui._fonts import Face
from ui._language import tr, translate
from ui._model.model_binding import ModelBinding
from ui._text.chronicle import party_recap, standing
from ui._text.sheet import labelled, outcome_text
from ui._widgets.buttons import Button
from ui._widgets.labels import Label, OneLine, hint
from ui._widgets.layouts import GAP, Columns, add_to, clear, column, flow, row
from ui._widgets.listing import TextView
from ui._widgets.panels import Panel
from ui._widgets.pickers import Segments
from ui._widgets.theme import colours


class EveningTab(QWidget):
    def __init__(
        self, controller: PartyController, binding: ModelBinding, show_table: Callable[[], object]
    ) -> None:
        super().__init__()
        self._controller, self._binding, self._show_table = controller, binding, show_table
        self.standing, self.awards = TextView(tr("Where things stand"), margin=0), Awards(controller)
        self.play = Button("", self._start, look="primary", icon="play")
        self.night = Button(ActionKind.NIGHT, self._night, icon="moon")
        self.attendance: dict[str, Segments] = {}
        self._seats = column(gap=3)
        self._seated: object = None
        self._pages, self._page_shown = column(gap=GAP), ""
        self.recall = Button(_("Show “Last time”"), self._recall, look="quiet", icon="monitor")
        self.over = Label(face=Face.STRONG, colour=colours().good, wrap=True)
        recap = Panel(tr("Where things stand"), self.over, (self.standing, 1), beside=self.recall)
        there = Panel(tr("Who is there"), self._seats, flow(self.play, self.night))
        self.setLayout(column(Columns([(recap, 1), (self._pages, 1)], [there, (self.awards, 1)])))
        self.setFocusProxy(self.play)
        controller.changed.connect(self._show)

    def showEvent(self, event: QShowEvent) -> None:
        self._show()

    def _begun(self) -> bool:
        return has_started(self._controller.party, self._controller.workspace.evening())

    def _start(self) -> None:
        if self._begun() or not self._controller.loaded.everyone():
            self._show_table()
        else:
            self._controller.play("start_evening")

    def _recall(self) -> None:
        self._controller.play("recall_last_time", quiet=True)

    def _night(self) -> None:
        """When someone has dice to roll, the others' nights are previewed all the same."""
        controller, lines = self._controller, list[str]()
        action = controller.action(Request("party", ActionKind.NIGHT))
        with suppress(FeuilletError):  # the panel says why
            for row_id in (
                controller.loaded.everyone()
                if isinstance(controller.workspace.preview(action), FirstRoll)
                else ()
            ):
                alone = controller.workspace.preview(controller.action(action.request._replace(on=(row_id,))))
                told = tr("depends on the dice") if isinstance(alone, FirstRoll) else outcome_text(alone, " ")
                lines.append(labelled(controller.loaded.name_of(row_id), told))
        controller.workspace.prepared.emit(replace(action, explanation="\n".join(lines)))

    def _show(self) -> None:
        if not self.isVisible():  # it would slow every blow of a fight
            return
        party, day = self._controller.party, self._controller.workspace.evening()
        tonight, last = evenings.tonight(party, day), evenings.last_time(party, day)
        start = tr("Start another evening") if tonight.after else _("Start the evening")
        self.play.set_words(tr("To the table") if self._begun() or not party.members else start)
        self.over.tell(tr("The evening is over.") if tonight.after else "")
        self.awards.setHidden(bool(tonight.after))
        self.recall.setVisible(bool(last and last.account.strip()) and party.stage != LAST_TIME)
        self._show_page(tonight)
        self.night.setVisible(bool(self._controller.loaded.everyone()))
        self._show_recap()
        self._show_seats()

    def _show_page(self, tonight: Evening) -> None:
        """It holds what is prepared until the evening starts, then its own texts, and both after."""
        is_under_way = self._begun()
        if (shown := f"{tonight.id} {is_under_way} {bool(tonight.after)}") == self._page_shown:
            return
        self._page_shown = shown
        clear(self._pages)
        if is_under_way or tonight.after:
            title, account, notes = evening_boxes(self._controller, tonight.id)
            notes.setHidden(not is_under_way)
            add_to(self._pages, (Panel(tr("Tonight"), title, (account, 1), (notes, 1), gap=4), 1))
        if not is_under_way:
            add_to(self._pages, (Panel(_("The next evening"), (plan_box(self._binding), 1)), 1))

    def _show_recap(self) -> None:
        loaded, problems = self._controller.loaded, self._controller.problems
        common = party_recap(loaded, self._controller.workspace.evening())
        parts = [(translate(loaded.party.title), list(map(translate, common)))] if common else []
        for member in (each for each in loaded.party.members if each.status is not Status.RETIRED):
            state, more = (
                (problems[member.id], [])
                if member.id in problems
                else standing(loaded.participant(member.id))
            )
            name = joined(
                [loaded.name_of(member.id), member.status if member.status is Status.ABSENT else ""], " · "
            )
            parts.append((translate(name), [translate(each) for each in (state, *more) if each]))
        self.standing.show_parts(*parts or [(tr("Nobody is at the table yet."), [])])

    def _show_seats(self) -> None:
        loaded = self._controller.loaded
        dead = {key for key, each in loaded.members.items() if each.dead}
        seated = [(each.id, loaded.name_of(each.id), each.id in dead) for each in loaded.party.members]
        if seated != self._seated:
            self._seated, self.attendance = seated, {}
            clear(self._seats)
            for row_id, name, is_dead in seated:
                options = [(each, each.label) for each in Status]
                if is_dead:
                    options = [(Status.PRESENT, _("No longer alive")), (Status.RETIRED, _("Off the table"))]
                choice = self.attendance[row_id] = Segments(name, options)
                choice.edited.connect(lambda status, row_id=row_id: self._set_status(row_id, status))
                add_to(self._seats, row((OneLine(name), 1), choice))
            if not seated:
                add_to(self._seats, hint(tr("Nobody is at the table yet.")))
        for member in loaded.party.members:
            self.attendance[member.id].set_value(member.status)

    def _set_status(self, row_id: str, status: Status) -> None:
        if status is not paths.get(self._controller.party, f"members.{row_id}.status"):
            self._controller.play("set_status", [row_id], quiet=True, status=status.value)
