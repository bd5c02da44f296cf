"""What all the tabs share: one undo stack, the dice, the clock and the log."""

import os
import random
from collections.abc import Callable, Hashable, Mapping
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from rules._core import engine
from rules._core.changes import diff
from rules._core.context import ActionContext, DiceSource, FirstRoll, RandomDice
from rules._core.errors import FeuilletError
from rules._core.report_text import entry_text, overruled_text
from rules._core.text import Text, _, joined
from ui._language import tr, translate
from ui._model.document import Document
from ui._model.edit_command import EditCommand
from ui._model.prepared_action import ActionEffect, ActionResult, PreparedAction

# A game that runs past midnight is still the same evening.
_NIGHT = timedelta(hours=6)

Witness = Callable[[PreparedAction, ActionEffect, ActionContext], ActionEffect]


class LogLine(NamedTuple):
    evening: str
    time: str
    about: str
    text: str


class Workspace(QObject):
    prepared = Signal(object)  # a Task for the dice panel
    withdrawn = Signal(object)  # a Task that is no longer wanted there
    played = Signal(object)  # Played
    logged = Signal(object)  # LogLine
    changed = Signal()  # any document
    undo_applied = Signal(object)  # the Document whose tab shows what was undone or redone
    undo_blocked = Signal(object)  # the Document that another computer has changed under an undo
    noticed = Signal(str)  # something to tell the user in passing
    typing_changed = Signal()  # see `unsaved_typing`
    picture_wanted = Signal(object)  # a function that takes the picture chosen, in base64

    def __init__(self) -> None:
        super().__init__()
        self.stack = QUndoStack(self)
        self.stack.setUndoLimit(1000)
        self.unsaved_typing: set[QWidget] = set()  # editors that show what no document holds
        self.random = random.Random()
        self.now: Callable[[], datetime] = datetime.now
        # By party, its open board: it may add to what an action on a sheet changes, within the same step.
        self.witnesses: dict[Document, Witness] = {}

    def commit(
        self, label: Text, edits: Mapping[Document, Any], home: Document, merge_key: Hashable = None
    ) -> None:
        """Apply these new values as one undoable step."""
        edits = {document: value for document, value in edits.items() if value != document.value}
        if edits:
            self.stack.push(EditCommand(translate(label).replace("\n", " "), home, edits, merge_key))
            self.changed.emit()

    def mark_unsaved(self, editor: QWidget, unsaved: bool) -> None:
        if unsaved == (editor in self.unsaved_typing):
            return
        self.unsaved_typing ^= {editor}
        if unsaved:
            editor.destroyed.connect(self._forget_destroyed)
        self.typing_changed.emit()

    def finish_typing(self) -> None:
        """Leaving a box takes in what it holds."""
        for editor in [each for each in self.unsaved_typing if isValid(each)]:
            editor.clearFocus()

    def _forget_destroyed(self) -> None:
        QTimer.singleShot(0, self, self._drop_destroyed)

    def _drop_destroyed(self) -> None:
        self.unsaved_typing = set(filter(isValid, self.unsaved_typing))
        self.typing_changed.emit()

    def add_witness(self, party: Document, witness: Witness, owner: QObject) -> None:
        """For as long as `owner` lives. A rebuilt board takes over from the old one before that one goes."""

        def leave() -> None:
            if self.witnesses.get(party) is witness:
                del self.witnesses[party]

        self.witnesses[party] = witness
        owner.destroyed.connect(leave)

    def undo(self) -> None:
        self._undo_or_redo(undo=True)

    def redo(self) -> None:
        self._undo_or_redo(undo=False)

    def dry_run(
        self, prepared_action: PreparedAction, raw: Mapping[str, object], *, anyway: bool = False
    ) -> ActionEffect | FirstRoll:
        return engine.dry_run(
            lambda context: prepared_action.play(raw, context), today=self.evening(), anyway=anyway
        )

    def perform(
        self,
        prepared_action: PreparedAction,
        raw: Mapping[str, object],
        dice: DiceSource | None = None,
        *,
        anyway: bool = False,
    ) -> bool:
        """Returns whether any game data changed. Raises a `FeuilletError` with nothing changed."""
        dice = dice or RandomDice(self.random.randint)
        context = ActionContext(dice, today=self.evening(), new_id=self.new_id, anyway=anyway)
        play = prepared_action.play(raw, context)
        dice.finish()
        for witness in self.witnesses.values():
            play = witness(prepared_action, play, context)
        changes = [change for document, value in play.edits.items() for change in diff(document.value, value)]
        if prepared_action.home:
            self.commit(
                joined([prepared_action.label, prepared_action.about], " — "),
                play.edits,
                prepared_action.home,
            )
        for told in play.told:
            self.log(told.about, entry_text(told))
        if context.overruled:
            self.log(prepared_action.about, overruled_text(context))
        self.played.emit(ActionResult(prepared_action, play.told, context))
        return not all(change.story for change in changes)

    def attempt(self, prepared_action: PreparedAction) -> bool:
        """Do it at once if it needs no dice and nothing refuses it; otherwise prepare it in the panel."""
        try:
            if isinstance(self.dry_run(prepared_action, prepared_action.initial), ActionEffect):
                self.perform(prepared_action, prepared_action.initial)
                return True
        except FeuilletError:
            pass  # the panel shows why
        self.prepared.emit(prepared_action)
        return False

    def log(self, about: Text, text: Text) -> None:
        self.logged.emit(LogLine(self.evening(), self.clock(), translate(about), translate(text)))

    def evening(self) -> str:
        return (self.now() - _NIGHT).date().isoformat()

    def clock(self) -> str:
        return f"{self.now():%H:%M}"

    @staticmethod
    def new_id() -> str:
        return "r" + os.urandom(5).hex()

    def _undo_or_redo(self, *, undo: bool) -> None:
        if not (self.stack.canUndo() if undo else self.stack.canRedo()):
            return
        step = self.stack.command(self.stack.index() - undo)
        assert isinstance(step, EditCommand)
        label, home = step.text(), step.home
        # QUndoStack cannot refuse, so this is checked first. It drops an obsolete step without running it.
        obstacle = step.obstacle(undo=undo)
        step.setObsolete(obstacle is not None)
        (self.stack.undo if undo else self.stack.redo)()
        if obstacle:
            self.noticed.emit(tr("Skipped: {step}", step=label))
            self.undo_blocked.emit(obstacle)
            self.changed.emit()
            return
        self.undo_applied.emit(home)
        self.changed.emit()
        if step.merge_key is None:
            self.log("", _("Undone: {step}", step=label) if undo else _("Redone: {step}", step=label))
