"""What all the tabs share: one undo stack, the dice, the clock and the log."""

import os
import random
from collections.abc import Callable, Hashable, Mapping
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QUndoStack
from shiboken6 import isValid

from rules._core import engine
from rules._core.changes import diff
from rules._core.context import ActionContext, DiceSource, FirstRoll, RandomDice
from rules._core.errors import FeuilletError
from rules._core.report_text import entry_text, overruled_text
from rules._core.text import Text, _, joined
from ui._language import tr, translate
from ui._model.document import Document
from ui._model.steps import Step
from ui._model.task import Play, Played, Task

# A game that runs past midnight is still the same evening.
_NIGHT = timedelta(hours=6)

Witness = Callable[[Task, Play, ActionContext], Play]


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
    travelled = Signal(object)  # the Document whose tab shows what was undone or redone
    stuck = Signal(object)  # the Document that another computer has changed under an undo
    noticed = Signal(str)  # something to tell the user in passing
    typing_changed = Signal()  # see `unsaved_typing`
    picture_wanted = Signal(object)  # a function that takes the picture chosen, in base64

    def __init__(self) -> None:
        super().__init__()
        self.stack = QUndoStack(self)
        self.stack.setUndoLimit(1000)
        self.unsaved_typing: set[QObject] = set()  # editors that show what no document holds
        self.random = random.Random()
        self.now: Callable[[], datetime] = datetime.now
        # By party, its open board: it may add to what an action on a sheet changes, within the same step.
        self.witnesses: dict[Document, Witness] = {}

    def commit(
        self, label: Text, edits: Mapping[Document, Any], home: Document, run: Hashable = None
    ) -> None:
        """Apply these new values as one undoable step."""
        edits = {document: value for document, value in edits.items() if value != document.value}
        if edits:
            self.stack.push(Step(translate(label).replace("\n", " "), home, edits, run))
            self.changed.emit()

    def mark_unsaved(self, editor: QObject, unsaved: bool) -> None:
        if unsaved == (editor in self.unsaved_typing):
            return
        self.unsaved_typing ^= {editor}
        if unsaved:
            editor.destroyed.connect(self._forget_destroyed)
        self.typing_changed.emit()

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
        self._travel(undo=True)

    def redo(self) -> None:
        self._travel(undo=False)

    def dry_run(self, task: Task, raw: Mapping[str, object], *, anyway: bool = False) -> Play | FirstRoll:
        return engine.dry_run(lambda context: task.play(raw, context), today=self.evening(), anyway=anyway)

    def perform(
        self, task: Task, raw: Mapping[str, object], dice: DiceSource | None = None, *, anyway: bool = False
    ) -> bool:
        """Returns whether any game data changed. Raises a `FeuilletError` with nothing changed."""
        dice = dice or RandomDice(self.random.randint)
        context = ActionContext(dice, today=self.evening(), new_id=self.new_id, anyway=anyway)
        play = task.play(raw, context)
        dice.finish()
        for witness in self.witnesses.values():
            play = witness(task, play, context)
        changes = [change for document, value in play.edits.items() for change in diff(document.value, value)]
        if task.home:
            self.commit(joined([task.label, task.about], " — "), play.edits, task.home)
        for told in play.told:
            self.log(told.about, entry_text(told))
        if context.overruled:
            self.log(task.about, overruled_text(context))
        self.played.emit(Played(task, play.told, context))
        return not all(change.story for change in changes)

    def attempt(self, task: Task) -> bool:
        """Do it at once if it needs no dice and nothing refuses it; otherwise prepare it in the panel."""
        try:
            if isinstance(self.dry_run(task, task.initial), Play):
                self.perform(task, task.initial)
                return True
        except FeuilletError:
            pass  # the panel shows why
        self.prepared.emit(task)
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

    def _travel(self, *, undo: bool) -> None:
        if not (self.stack.canUndo() if undo else self.stack.canRedo()):
            return
        step = self.stack.command(self.stack.index() - undo)
        assert isinstance(step, Step)
        label, home = step.text(), step.home
        # QUndoStack cannot refuse, so this is checked first. It drops an obsolete step without running it.
        obstacle = step.obstacle(undo=undo)
        step.setObsolete(obstacle is not None)
        (self.stack.undo if undo else self.stack.redo)()
        if obstacle:
            self.noticed.emit(tr("Skipped: {step}", step=label))
            self.stuck.emit(obstacle)
            self.changed.emit()
            return
        self.travelled.emit(home)
        self.changed.emit()
        if step.run is None:
            self.log("", _("Undone: {step}", step=label) if undo else _("Redone: {step}", step=label))
