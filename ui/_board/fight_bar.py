"""Starting a fight, initiative, turns and rounds."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from rules._core import engine
from rules._core.actions import Role, Told
from rules._core.shapes import shapes_of
from rules._core.table import Table
from rules._core.text import Text, _
from rules._party import fight
from rules._party.troupe import Troupe
from ui._board.forms import InlineForm, WhoForm
from ui._board.roster import Roster
from ui._board.tasks import Rule, board_task, seat_task
from ui._board.view import BoardView
from ui._fonts import Face
from ui._language import say, tr
from ui._model.task import Task
from ui._widgets.buttons import Button, Look
from ui._widgets.labels import Label
from ui._widgets.layouts import Flow, boxed, clear, row


class FightBar(QWidget):
    def __init__(self, roster: Roster, view: BoardView, *trailing: QWidget) -> None:
        super().__init__()
        self._roster, self._view = roster, view
        self.round = Label(face=Face.STRONG, size=16)
        self.start = self._button(tr("Start a fight"), self.begin, "Ctrl+B", "plain", "swords")
        self.next = self._button(tr("Next turn"), self.next_turn, "Ctrl+T", "primary", "play")
        self.initiative = self._button(tr("Initiative"), self.roll_initiative, "Ctrl+I", "plain", "dices")
        self.end = self._button(tr("End the fight"), self._end, "Ctrl+Shift+B", "plain", "")
        self.due = Button("", self.prompt, look="danger")
        self.form: InlineForm | None = None  # what the end of this turn asks, such as having moved
        self._asked = row()
        self._turn: object = None
        self.setLayout(
            Flow(
                self.start,
                self.round,
                self.next,
                boxed(self._asked),
                self.due,
                self.initiative,
                self.end,
                *trailing,
                gap=6,
            )
        )
        roster.changed.connect(self._show)
        self._show()

    def begin(self) -> None:
        self._attempt(_("Start a fight"), lambda troupe, _raw, _table: fight.start(troupe))

    def next_turn(self) -> None:
        raw = self.form.raw() if self.form else {}
        if self._attempt(_("Next turn"), lambda troupe, _raw, table: fight.next_turn(troupe, raw, table)):
            self.prompt()

    def prompt(self) -> None:
        if offer := fight.due(self._roster.troupe):
            self._roster.workspace.prepared.emit(
                seat_task(self._roster, self._roster.party.fight.turn, offer)
            )

    def roll_initiative(self) -> None:
        """For those who have none yet; when all have one, for everyone again."""
        troupe = self._roster.troupe
        actions = {seat.id: engine.action_for(seat.game, Role.INITIATIVE) for seat in troupe.seats()}
        able = [each for each in troupe.party.fight.order if actions.get(each.id)]
        ids = [each.id for each in able if each.initiative is None] or [each.id for each in able]
        flags: dict[str, tuple[Text, list[tuple[str, Text]]]] = {}
        for seat in troupe.seats(ids):
            action = actions[seat.id]
            for name, shape in shapes_of(action.params).items() if action else ():
                if shape.kind == "flag":
                    flags.setdefault(name, (shape.about.label, []))[1].append((seat.id, seat.character.title))

        def rule(troupe: Troupe, raw: Mapping[str, object], table: Table) -> tuple[Troupe, list[Told]]:
            ticked = {name: who for name, who in raw.items() if isinstance(who, tuple)}
            params = {each: {name: True for name, who in ticked.items() if each in who} for each in ids}
            return fight.roll_initiative(troupe, ids, params, table)

        hint = _(
            "Everyone rolls, from the top of the board down. "
            "To type a result instead, click its cell or press F2."
        )
        task = board_task(
            self._roster, _("Initiative"), rule, hint=hint, form=partial(WhoForm, flags), once=True
        )
        self._roster.workspace.prepared.emit(task)

    def _end(self) -> None:
        self._attempt(_("End the fight"), lambda troupe, _raw, _table: fight.end(troupe))

    def _attempt(self, label: Text, rule: Rule) -> bool:
        self._view.setFocus()
        return self._roster.workspace.attempt(board_task(self._roster, label, rule, once=True))

    def _button(self, text: str, slot: Callable[[], object], keys: str, look: Look, icon: str) -> Button:
        sequence = QKeySequence(keys)
        button = Button(
            text, slot, look=look, icon=icon, tip=sequence.toString(QKeySequence.SequenceFormat.NativeText)
        )
        QShortcut(sequence, button, slot, context=Qt.ShortcutContext.WindowShortcut)
        return button

    def _show(self) -> None:
        troupe = self._roster.troupe
        now, offer = troupe.party.fight, fight.due(troupe)
        self.start.setHidden(bool(now.round))
        for widget in (self.round, self.next, self.initiative, self.end):
            widget.setHidden(not now.round)
        self.round.setText(tr("Round {round}", round=now.round))
        self.due.setHidden(offer is None)
        self.due.set_words(say(offer.label) if offer else "")
        if (now.round, now.turn) != self._turn:
            self._turn, self.form = (now.round, now.turn), None
            clear(self._asked)
            action = (
                engine.action_for(troupe.seat(now.turn).game, Role.END_TURN)
                if now.turn in troupe.ids()
                else None
            )
            if action:
                self.form = InlineForm(Task(action.label, params=action.params))
                self._asked.addWidget(self.form)
            if rows := [row for row, line in enumerate(self._view.board.lines) if line.has_turn]:
                self._view.scrollTo(self._view.board.index(rows[0], 0))
