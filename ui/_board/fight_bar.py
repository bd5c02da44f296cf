"""Starting a fight, initiative, turns and rounds."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QWidget

from rules._core import engine
from rules._core.actions import Action, ActionKind
from rules._core.game import Game
from rules._model.character import Character
from rules._model.errors import FeuilletError
from rules._model.field_types import field_types_of
from rules._model.text import _
from rules._party import fight
from rules._party.loaded_party import LoadedParty
from rules._play.action import Request
from rules._play.actions.fight import survivors
from ui._board.forms import InlineForm
from ui._board.party_controller import PartyController
from ui._board.view import BoardView
from ui._fonts import Face
from ui._language import tr
from ui._model.form_spec import FormSpec
from ui._model.prepared_action import PreparedAction, prepare_answer
from ui._widgets.buttons import Button, Look
from ui._widgets.labels import Label, set_tip
from ui._widgets.layouts import FlowLayout, boxed, clear, row


class FightBar(QWidget):
    def __init__(self, controller: PartyController, view: BoardView, *trailing: QWidget) -> None:
        super().__init__()
        self._controller, self._view = controller, view
        self._keys: dict[Button, str] = {}
        self.round = Label(face=Face.STRONG, size=16)
        self.start = self._button(tr("Start a fight"), self.begin, "Ctrl+B", "plain", "swords")
        self.next = self._button(tr("Next turn"), self.next_turn, "Ctrl+T", "primary", "play")
        self.initiative = self._button(tr("Initiative"), self.roll_initiative, "Ctrl+I", "plain", "dices")
        self.end = self._button(tr("End the fight"), self._end, "Ctrl+Shift+B", "plain", "")
        self.form: InlineForm | None = None  # what the end of this turn asks, such as having moved
        self._asked = row()
        self._shared, self._sharing = row(), list[Game[Character]]()
        self._turn: object = None
        self._owed: PreparedAction | None = None
        self._warned_of = ""  # a row of `pending`
        self.setLayout(
            FlowLayout(
                self.start,
                self.round,
                self.next,
                self.initiative,
                self.end,
                boxed(self._shared),
                *trailing,
                boxed(self._asked),
                gap=6,
            )
        )
        controller.changed.connect(self._show)
        view.selection_changed.connect(self._show_who_is_next)
        self._show()

    def begin(self) -> None:
        if self._attempt("start_fight"):
            self.offer_initiative()

    def offer_initiative(self) -> None:
        """If anyone whose game rolls for it has none yet."""
        if fight.without_initiative(self._controller.loaded):
            self.roll_initiative()

    def next_turn(self) -> None:
        """Passing over the test of someone who is down takes a second press, and the log says so."""
        raw, workspace = self.form.raw() if self.form else {}, self._controller.workspace
        is_down = any(line.has_turn and line.is_down for line in self._view.board.lines)
        owed = self._controller.party.test_due_now()
        if owed and is_down and owed.id != self._warned_of:
            self._warned_of, name = owed.id, self._controller.loaded.name_of(owed.on)
            text = tr("{name}: “{test}” is due first. Next turn again skips it.", name=name, test=owed.label)
            workspace.noticed.emit(text)
            self._prepare_due_test()
            return
        workspace.withdrawn.emit(self._owed)
        given = {
            name: each
            for name, each in {**raw, "skipped": bool(owed), "then": self._named_next()}.items()
            if each
        }
        if self._attempt("next_turn", **given):
            self._prepare_due_test()

    def _named_next(self) -> str:
        """Where whoever plays names who is next, that is the selected row."""
        loaded, chosen = self._controller.loaded, self._view.chosen
        now = loaded.party.fight
        waiting = [
            each.id
            for each in now.order
            if each.id not in (*fight.played(now), now.turn) and not fight.is_out(loaded, each.id)
        ]
        is_open = (
            len(chosen) == 1
            and loaded.has(chosen[0])
            and not fight.is_out(loaded, chosen[0])
            and (chosen[0] in waiting or not waiting)
        )
        return chosen[0] if is_open and fight.way_of_turns(loaded) == "chosen" else ""

    def _show_who_is_next(self) -> None:
        if fight.way_of_turns(self._controller.loaded) == "chosen":
            name = self._controller.loaded.name_of(row_id) if (row_id := self._named_next()) else ""
            self.next.set_words(tr("Over to {name}", name=name) if name else tr("Next turn"))
            set_tip(self.next, tr("Select who plays next, then click here."))

    def _show_shared_sheets(self) -> None:
        games = [each for each in self._controller.games() if issubclass(each.shared, Character)]
        if games != self._sharing:
            self._sharing = games
            clear(self._shared)
            for game in games:
                label = game.shared.model_fields["name"].default
                self._shared.addWidget(
                    Button(label, partial(self._controller.show_shared_sheet, game), icon="users")
                )

    def _prepare_due_test(self) -> None:
        if due := self._controller.party.test_due_now():
            self._owed = prepare_answer(self._controller, self._controller.document, due, due.answers[0])
            self._controller.workspace.prepared.emit(self._owed)

    def roll_initiative(self) -> None:
        """For those who have none yet; when all have one, for everyone again."""
        only_new = {"only_new": True} if fight.without_initiative(self._controller.loaded) else {}
        self._controller.workspace.prepared.emit(
            self._controller.action(Request("party", "initiative", params=only_new))
        )

    def list_commands(self, menu: QMenu) -> None:
        for button in (self.start, self.next, self.initiative, self.end):
            if not button.isHidden():
                menu.addAction(f"{button.words}\t{self._keys[button]}", button.click)

    def _end(self) -> None:
        if survivors(self._controller.loaded):
            keep = _("Foes that are not ticked leave the table. Allies stay, and your notes are kept.")
            ending = self._controller.action(Request("party", "end_fight"))
            self._controller.workspace.prepared.emit(replace(ending, explanation=keep))
        else:
            self._attempt("end_fight")

    def _attempt(self, action_id: str, /, **params: object) -> bool:
        self._view.setFocus()
        return self._controller.play(action_id, quiet=False, **params)

    def _button(self, text: str, slot: Callable[[], object], keys: str, look: Look, icon: str) -> Button:
        sequence = QKeySequence(keys)
        native = sequence.toString(QKeySequence.SequenceFormat.NativeText)
        button = Button(text, slot, look=look, icon=icon, tip=native)
        self._keys[button] = native
        QShortcut(sequence, button, slot, context=Qt.ShortcutContext.WindowShortcut)
        return button

    def _show(self) -> None:
        loaded = self._controller.loaded
        now = loaded.party.fight
        self.start.setHidden(bool(now.round))
        turns = fight.way_of_turns(loaded)
        self.end.setHidden(not now.round)
        for widget in (self.round, self.next):
            widget.setHidden(not now.round or turns == "none")
        self.round.setText(tr("Round {round}", round=now.round))
        self.initiative.setHidden(not now.round or turns != "order")
        self._show_who_is_next()
        self._show_shared_sheets()
        action, moot = _end_of_turn(loaded)
        if (now.round, now.turn, moot) != self._turn:
            self._turn, self.form = (now.round, now.turn, moot), None
            clear(self._asked)
            if action:
                self.form = InlineForm(FormSpec(field_types_of(action.params)), moot)
                self._asked.addWidget(self.form)
            if rows := [row for row, line in enumerate(self._view.board.lines) if line.has_turn]:
                self._view.scrollTo(self._view.board.index(rows[0], 0))


def _end_of_turn(loaded: LoadedParty) -> tuple[Action[Character] | None, list[str]]:
    """The action that ends this turn, and those of its questions whose answer would change nothing."""
    if loaded.party.fight.turn not in loaded.ids():
        return None, []
    participant = loaded.participant(loaded.party.fight.turn)
    action = engine.action_for(participant.game, ActionKind.END_TURN)
    assert action

    def ending(raw: Mapping[str, object]) -> object:
        try:
            return engine.dry_run(
                lambda context: engine.perform(action, participant.character, raw, context)[0]
            )
        except FeuilletError:
            return None

    flags = [name for name, field_type in field_types_of(action.params).items() if field_type.kind == "flag"]
    return action, [name for name in flags if ending({name: True}) == ending({name: False})]
