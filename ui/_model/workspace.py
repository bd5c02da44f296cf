"""What all the tabs share: one undo stack, the dice and the clock."""

import random
from collections.abc import Callable, Hashable, Mapping, Sequence
from datetime import datetime
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from rules._core.actions import ReportEntry
from rules._core.context import DiceSource, FirstRoll, RandomDice
from rules._model.errors import FeuilletError
from rules._model.fields import Model
from rules._model.text import Text, joined
from ui._clock import evening_of, new_row_id, runner_at
from ui._language import tr, translate
from ui._model.document import Document, PartyDocument
from ui._model.edit_command import EditCommand
from ui._model.library import Library

if TYPE_CHECKING:  # the runner loads at the first action, not at the start
    from rules._play.runner import ActionRunner
    from ui._model.prepared_action import PreparedAction
    from ui._model.scope import Scope


class Workspace(QObject):
    prepared = Signal(object)  # a PreparedAction for the dice panel
    withdrawn = Signal(object)  # one that is no longer wanted there
    dice_wanted = Signal()  # the keyboard should go to the action that is prepared
    played = Signal(object)  # an ActionResult
    correction_wanted = Signal(object, object, bool)  # a Scope, a Record, and whether to remove it
    changed = Signal()  # any document
    changed_together = Signal(object)  # the Documents of one step
    undo_applied = Signal(object)  # the Document whose tab shows what was undone or redone
    undo_blocked = Signal(object)  # the Document that another computer has changed under an undo
    noticed = Signal(str)  # something to tell the user in passing
    undo_offered = Signal(str)  # the same, about the last step, with a button that undoes it
    log_shown = Signal(bool)  # A page has begun, or ceased, to show the log itself.
    typing_changed = Signal()  # see `unsaved_typing`
    picture_wanted = Signal(str, object, str)  # "choose", "paste", "frame" or "show"; a ModelBinding; a path
    sheet_wanted = Signal(object, str)  # a Document, and the path of a sheet within it
    entry_wanted = Signal(object, str)  # a Document, and an entry of its notebook
    print_wanted = Signal(str)  # for the tab in view; of a party, which pages, or ""

    def __init__(self) -> None:
        super().__init__()
        self.stack = QUndoStack(self)
        self.unsaved_typing: set[QWidget] = set()  # editors that show what no document holds
        self.random = random.Random()
        self.now: Callable[[], datetime] = datetime.now
        self.new_id = new_row_id
        # For a sheet, by its document and its path there: where its actions go, and its row there.
        self.scope_of: Callable[[Document | None, str], tuple[Scope, str]] = self.unsaved_scope
        # For a sheet, the log of what it has played outside any party.
        self.own_log_of: Callable[[Document | None], PartyDocument | None] = lambda _document: None
        self.library = Library()
        self.in_view: Document | None = None
        self._logs: dict[tuple[Document | None, str], PartyDocument] = {}

    @property
    def runner(self) -> "ActionRunner":
        return runner_at(self.now())

    def evening(self) -> str:
        return evening_of(self.now())

    def unsaved_scope(self, document: Document | None, prefix: str) -> "tuple[Scope, str]":
        """One whose records last only until the program ends."""
        from rules._party.party import Party
        from ui._model.scope import LoneScope

        if (document, prefix) not in self._logs:
            self._logs[document, prefix] = PartyDocument(Party())
        scope = LoneScope(self._logs[document, prefix], document, prefix)
        return scope, next(iter(scope.loaded.members), "")

    def commit(
        self,
        label: Text,
        edits: Mapping[Document, Model],
        home: Document | None,
        merge_key: Hashable = None,
        on_undo: Callable[[bool], object] | None = None,
    ) -> None:
        """Apply these new values as one undoable step. `on_undo` gets True at an undo, False at a redo."""
        edits = {
            document: value
            for document, value in edits.items()
            if value is not document.value and value != document.value
        }
        if edits:
            step = EditCommand(translate(label).replace("\n", " "), home, edits, merge_key)
            step.on_undo = on_undo
            self.stack.push(step)
            self.changed_together.emit(list(edits))
            self.changed.emit()

    def preview(self, action: "PreparedAction") -> Sequence[ReportEntry] | FirstRoll:
        return self.runner.preview(action.scope.loaded, action.request)

    def perform(self, action: "PreparedAction", dice: DiceSource | None = None) -> bool:
        """Returns whether any game data changed. Raises a `FeuilletError` with nothing changed."""
        from ui._model.prepared_action import ActionResult

        label = joined([action.label, action.who], " — ")
        played = self.runner.run(action.scope.loaded, action.request, dice or RandomDice(self.random.randint))
        self.commit(label, action.scope.edits_for(played.loaded), action.home)
        if not action.quiet:
            self.played.emit(ActionResult(action, played))
        return played.changed

    def attempt(self, action: "PreparedAction") -> bool:
        """Do it at once if it needs no dice and nothing refuses it; otherwise prepare it in the panel."""
        try:
            if not isinstance(self.preview(action), FirstRoll):
                self.perform(action)
                return True
        except FeuilletError as error:
            if action.quiet:
                self.noticed.emit(translate(error.message))
                return False
        self.prepared.emit(action)
        return False

    def start(self, action: "PreparedAction") -> None:
        """Play it at once if nothing is left to choose, and else prepare it in the panel."""
        if action.fixed:
            self.attempt(action)
        else:
            self.prepared.emit(action)

    def undo(self) -> None:
        self._undo_or_redo(undo=True)

    def redo(self) -> None:
        self._undo_or_redo(undo=False)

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

    def _undo_or_redo(self, *, undo: bool) -> None:
        if not (self.stack.canUndo() if undo else self.stack.canRedo()):
            return
        step = self.stack.command(self.stack.index() - undo)
        assert isinstance(step, EditCommand)
        label, home, documents, typed = step.text(), step.home, list(step.ends), step.merge_key is not None
        elsewhere = isinstance(self.in_view, PartyDocument) and home is not self.in_view
        if elsewhere and isinstance(home, PartyDocument) and not home.gone:
            self.noticed.emit(
                tr("“{step}” belongs to {party}: go to its tab first.", step=label, party=home.value.title)
            )
            return
        # QUndoStack cannot refuse, so this is checked first. It drops an obsolete step without running it.
        obstacle = step.obstacle(undo=undo)
        step.setObsolete(obstacle is not None)
        (self.stack.undo if undo else self.stack.redo)()
        if obstacle:
            self.noticed.emit(tr("Skipped: {step}", step=label))
            self.undo_blocked.emit(obstacle)
        else:
            if step.on_undo:
                step.on_undo(undo)
            self.changed_together.emit(documents)
            self.undo_applied.emit(home)
            if not typed:
                self.noticed.emit(
                    tr("Undone: {step}", step=label) if undo else tr("Redone: {step}", step=label)
                )
        self.changed.emit()
