"""A step of the undo stack: the fields that changed, in one or more documents."""

from collections.abc import Callable, Hashable, Mapping

from PySide6.QtGui import QUndoCommand

from rules._model.changes import Change, apply, diff, holds
from rules._model.fields import Model
from ui._model.document import Document


class EditCommand(QUndoCommand):
    """It restores data, and never reruns rules or dice."""

    def __init__(
        self, label: str, home: Document | None, edits: Mapping[Document, Model], merge_key: Hashable
    ) -> None:
        super().__init__(label)
        self.on_undo: Callable[[bool], object] | None = None
        self.home = home  # whose tab shows the change
        self.merge_key = merge_key  # steps of the same run, such as the keys of one word, make one
        self.ends: dict[Document, tuple[Model, Model]] = {
            document: (document.value, value) for document, value in edits.items()
        }
        self.changes = {document: diff(*ends) for document, ends in self.ends.items()}

    def obstacle(self, *, undo: bool) -> Document | None:
        """A document in which a field no longer holds what the step left there, or found there."""
        for document, changes in self._directed(undo).items():
            if document.gone or not all(holds(document.value, change) for change in changes):
                return document
        return None

    def undo(self) -> None:
        self._apply(undo=True)

    def redo(self) -> None:
        self._apply(undo=False)

    def id(self) -> int:
        return -1 if self.merge_key is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        assert isinstance(other, EditCommand)
        if other.merge_key != self.merge_key or other.ends.keys() != self.ends.keys():
            return False
        if any(other.ends[document][0] is not after for document, (_before, after) in self.ends.items()):
            return False
        self.ends = {each: (before, other.ends[each][1]) for each, (before, _after) in self.ends.items()}
        self.changes = {document: diff(*ends) for document, ends in self.ends.items()}
        self.setObsolete(not any(self.changes.values()))
        return True

    def _directed(self, undo: bool) -> dict[Document, list[Change]]:
        return {
            document: [change.reversed() for change in changes] if undo else changes
            for document, changes in self.changes.items()
        }

    def _apply(self, *, undo: bool) -> None:
        values = {}
        for document, changes in self._directed(undo).items():
            start, end = self.ends[document][:: -1 if undo else 1]
            values[document] = end if document.value is start else apply(document.value, changes)
        for document, value in values.items():
            document.replace(value)
