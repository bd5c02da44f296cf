"""Binds widgets to a model inside a document, by path."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from PySide6.QtCore import QObject
from shiboken6 import isValid

from rules._model import paths
from rules._model.errors import FeuilletError, Invalid
from rules._model.field_types import FieldType
from rules._model.fields import Model
from rules._model.text import Text, joined
from ui._language import translate
from ui._model.document import Document
from ui._model.workspace import Workspace

T = TypeVar("T")


class ModelBinding(QObject):
    """The document's value, or with a `prefix` a model within it, such as a foe in a party."""

    def __init__(self, workspace: Workspace, document: Document, prefix: str = "") -> None:
        super().__init__()
        self.workspace = workspace
        self.document = document
        self.prefix = prefix
        self.accent = ""
        self.refusal = ""  # why the last edit that failed did
        self.model: Any = self._current()
        self._watchers: list[list[Any]] = []
        document.changed.connect(self._refresh)

    def get(self, path: str) -> Any:
        return paths.get(self.model, path)

    def field_type(self, path: str) -> FieldType:
        return paths.field_type_at(self.model, path)

    def label(self, path: str) -> Text:
        return self.field_type(path).meta.label

    def set(self, path: str, value: object, merge_key: Hashable = None) -> bool:
        """An undoable edit. A refusal is told to the user."""
        return self.change(
            paths.label_at(self.model, path), lambda model: paths.put(model, path, value), merge_key
        )

    def change(self, label: Text, edit: Callable[[Any], Model], merge_key: Hashable = None) -> bool:
        try:
            edits = self.edits_for(edit(self.model))
        except Invalid as error:
            return self.refuse(error)
        self.workspace.commit(joined([label, self.title], " — "), edits, self.document, merge_key)
        return True

    def refuse(self, error: FeuilletError) -> bool:
        self.refusal = translate(error.message)
        self.workspace.noticed.emit(self.refusal)
        return False

    def edits_for(self, model: Model) -> dict[Document, Model]:
        return {self.document: paths.put(self.document.value, self.prefix, model) if self.prefix else model}

    def watch(self, owner: QObject, select: Callable[[], T], show: Callable[[T], object]) -> None:
        """Show what `select` gives, now and each time that it changes, for as long as `owner` lives."""
        show(value := select())
        self._watchers.append([owner, select, show, value])

    @property
    def title(self) -> Text:
        title: Text = self.model.title
        return title

    def forget(self) -> None:
        """Called when the model is about to be replaced, for subclasses that compute from it."""

    def _current(self) -> Any:
        try:
            return paths.get(self.document.value, self.prefix) if self.prefix else self.document.value
        except Invalid:
            return None

    def _refresh(self) -> None:
        model = self._current()
        if model is self.model or type(model) is not type(self.model):
            return
        self.forget()
        self.model = model
        self._watchers = [watcher for watcher in self._watchers if isValid(watcher[0])]
        for watcher in list(self._watchers):
            owner, select, show, last = watcher
            try:
                value = select() if isValid(owner) else last
            except Invalid:  # its row is gone, and its widget is about to go too
                continue
            if value is not last and value != last:
                watcher[3] = value
                show(value)
