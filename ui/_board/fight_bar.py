"""Starting a fight, initiative, turns and rounds."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QWidget

from rules._core import engine
from rules._core.actions import Action, ActionKind, Report, ReportEntry
from rules._core.character import Character
from rules._core.context import ActionContext
from rules._core.errors import FeuilletError
from rules._core.field_types import field_types_of
from rules._core.text import Text, _
from rules._party import fight
from rules._party.loaded_party import LoadedParty
from ui._board.actions import Rule, board_action, initiative_action, row_action
from ui._board.forms import InlineForm, WhoForm
from ui._board.party_controller import PartyController
from ui._board.view import BoardView
from ui._fonts import Face
from ui._language import tr, translate
from ui._model.prepared_action import ActionResult, PreparedAction
from ui._widgets.buttons import Button, Look
from ui._widgets.labels import Label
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
        self.due = Button("", self.prompt, look="danger")
        self.form: InlineForm | None = None  # what the end of this turn asks, such as having moved
        self._asked = row()
        self._turn: object = None
        self._owed: PreparedAction | None = None
        self._warned = False
        controller.workspace.played.connect(self._settle)
        self.setLayout(
            FlowLayout(
                self.start,
                self.round,
                self.next,
                self.initiative,
                self.end,
                *trailing,
                self.due,
                boxed(self._asked),
                gap=6,
            )
        )
        controller.changed.connect(self._show)
        self._show()

    def begin(self) -> None:
        if self._attempt(_("Start a fight"), lambda loaded, _raw, _context: fight.start(loaded)):
            self.offer_initiative()

    def offer_initiative(self) -> None:
        """If anyone whose game rolls for it has none yet."""
        if fight.without_initiative(self._controller.loaded):
            self.roll_initiative()

    def next_turn(self) -> None:
        """Passing over the test of someone who is down takes a second press, and the log says so."""
        raw, owed, workspace = (
            self.form.raw() if self.form else {},
            self._still_owed(),
            self._controller.workspace,
        )
        if owed and not self._warned:
            self._warned = True
            workspace.noticed.emit(
                tr(
                    "{name}: “{test}” is due first. Next turn again skips it.",
                    name=owed.about,
                    test=owed.label,
                )
            )
            workspace.prepared.emit(owed)
            return

        def rule(
            loaded: LoadedParty, _raw: object, context: ActionContext
        ) -> tuple[LoadedParty, list[ReportEntry]]:
            skipped = (
                [ReportEntry(owed.about, Report([_("Skipped: {step}", step=owed.label)]))] if owed else []
            )
            loaded, told = fight.next_turn(loaded, raw, context)
            return loaded, [*skipped, *told]

        workspace.withdrawn.emit(self._owed)
        self._owed = None
        if self._attempt(_("Next turn"), rule):
            self.prompt()

    def prompt(self) -> None:
        if offer := fight.due(self._controller.loaded):
            self._owed, self._warned = (
                row_action(self._controller, self._controller.party.fight.turn, offer),
                False,
            )
            self._controller.workspace.prepared.emit(self._owed)

    def _still_owed(self) -> PreparedAction | None:
        down = any(line.has_turn and line.is_down for line in self._view.board.lines)
        return self._owed if down and fight.due(self._controller.loaded) else None

    def _settle(self, played: ActionResult) -> None:
        if played.prepared_action is self._owed:
            self._owed = None

    def roll_initiative(self) -> None:
        """For those who have none yet; when all have one, for everyone again."""
        loaded = self._controller.loaded
        waiting = fight.without_initiative(loaded)
        ids = waiting or fight.rolling_initiative(loaded)
        flags: dict[str, tuple[Text, list[tuple[str, Text]]]] = {}
        for participant in loaded.participants(ids):
            action = engine.action_for(participant.game, ActionKind.INITIATIVE)
            for name, field_type in field_types_of(action.params).items() if action else ():
                if field_type.kind == "flag":
                    flags.setdefault(name, (field_type.meta.label, []))[1].append(
                        (participant.id, participant.character.title)
                    )
        prepared_action = initiative_action(self._controller, None if waiting else ids)
        self._controller.workspace.prepared.emit(
            replace(prepared_action, about="", form=partial(WhoForm, flags))
        )

    def list_commands(self, menu: QMenu) -> None:
        for button in (self.start, self.next, self.initiative, self.end):
            if not button.isHidden():
                menu.addAction(f"{button.words}\t{self._keys[button]}", button.click)

    def _end(self) -> None:
        self._attempt(_("End the fight"), lambda loaded, _raw, _context: fight.end(loaded))

    def _attempt(self, label: Text, rule: Rule) -> bool:
        self._view.setFocus()
        return self._controller.workspace.attempt(board_action(self._controller, label, rule, once=True))

    def _button(self, text: str, slot: Callable[[], object], keys: str, look: Look, icon: str) -> Button:
        sequence = QKeySequence(keys)
        native = sequence.toString(QKeySequence.SequenceFormat.NativeText)
        button = Button(text, slot, look=look, icon=icon, tip=native)
        self._keys[button] = native
        QShortcut(sequence, button, slot, context=Qt.ShortcutContext.WindowShortcut)
        return button

    def _show(self) -> None:
        loaded = self._controller.loaded
        now, offer = loaded.party.fight, fight.due(loaded)
        self.start.setHidden(bool(now.round))
        for widget in (self.round, self.next, self.initiative, self.end):
            widget.setHidden(not now.round)
        self.round.setText(tr("Round {round}", round=now.round))
        self.due.setHidden(offer is None)
        self.due.set_words(translate(offer.label) if offer else "")
        action, moot = _end_of_turn(loaded)
        if (now.round, now.turn, moot) != self._turn:
            self._turn, self.form = (now.round, now.turn, moot), None
            clear(self._asked)
            if action:
                self.form = InlineForm(PreparedAction(action.label, params=action.params), moot)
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
