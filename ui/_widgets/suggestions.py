"""Editors that take typed values, and offer some in a menu."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from rules._model.parsing import search_key
from ui._language import tr, translate
from ui._widgets.buttons import ENTER_KEYS, Button
from ui._widgets.entries import Entry
from ui._widgets.layouts import FlowLayout, row
from ui._widgets.menu_button import menu_button, offer_in
from ui._widgets.pickers import Combo, Options
from ui._widgets.theme import px


class SuggestionEntry(QWidget):
    """An entry with named values beside it; any other value can be typed."""

    accessible_role = "Grouping"
    edited = Signal(object)

    def __init__(self, entry: Entry, options: Options, *, numeric: bool) -> None:
        super().__init__()
        self.entry, self._options = entry, options
        self._names = Combo(entry.accessibleName(), options) if numeric else None
        if self._names:
            self._names.placeholder = tr("Other")
            self._names.edited.connect(self._take)
            self.setLayout(row((self._names, 1), entry, gap=4))
        else:
            more = menu_button(tr("Suggestions"), lambda menu: offer_in(menu, self._options, self._take))
            self.setLayout(row((entry, 1), more, gap=0))
        self.setFocusProxy(entry)
        self.setAccessibleName(entry.accessibleName())
        entry.edited.connect(self._take)

    @property
    def value(self) -> object:
        return self.entry.value

    @property
    def visit(self) -> int:
        return self.entry.visit

    def set_options(self, options: Options) -> None:
        self._options = options
        if self._names:
            self._names.set_options(options)

    def set_value(self, value: object) -> None:
        self.entry.set_value(value)
        if self._names:
            self._names.set_value(value if any(value == each for each, _label in self._options) else None)

    def _take(self, value: object) -> None:
        self.set_value(value)
        self.edited.emit(value)


class Tags(QWidget):
    """A list of short values as chips. A click removes one; typing and Enter, or the menu, adds one."""

    accessible_role = "Grouping"
    edited = Signal(object)

    def __init__(
        self, name: object, entry: Entry | None, options: Options = (), *, add: Button | None = None
    ) -> None:
        """`add` stands in for the menu's button."""
        super().__init__()
        self.value: tuple[Any, ...] = ()
        self.entry, self._options, self._shown = entry, options, list[Button]()
        self._typing: tuple[Any, ...] = ()  # the value being typed is already in the list, so it is saved
        self._adder = add or menu_button(
            tr("Add"), lambda menu: offer_in(menu, self._options, self._add), icon="plus"
        )
        self._flow = FlowLayout(*filter(None, [entry, self._adder]))
        self.setLayout(self._flow)
        self.setAccessibleName(translate(name))
        self.setFocusProxy(entry or self._adder)
        self.set_options(options)
        if entry:
            entry.setPlaceholderText(tr("Add…"))
            entry.setFixedWidth(px(104))
            entry.edited.connect(self._typed)
            entry.editingFinished.connect(self._settle)

    @property
    def visit(self) -> object:
        return (self.entry.visit, len(self.value)) if self.entry and self._typing else None

    def set_options(self, options: Options) -> None:
        self._options = options
        self._adder.setHidden(bool(self.entry) and not options)

    def set_value(self, value: Sequence[object] | None) -> None:
        if tuple(value or ()) != self.value:
            self.value = tuple(value or ())
            self._settle(always=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(event.key() in ENTER_KEYS)

    def _settled(self) -> tuple[object, ...]:
        return self.value[: len(self.value) - len(self._typing)]

    def _typed(self, value: object) -> None:
        settled = self._settled()
        self._typing = (
            (value.strip() if isinstance(value, str) else value,) if search_key(str(value or "")) else ()
        )
        self.value = (*settled, *self._typing)
        self.edited.emit(self.value)

    def _add(self, value: object) -> None:
        self._change((*self.value, value))

    def _change(self, value: tuple[object, ...]) -> None:
        self.set_value(value)
        self.edited.emit(value)

    def _settle(self, always: bool = False) -> None:
        if not (always or self._typing):
            return
        self._typing = ()
        if self.entry:
            self.entry.reset(None)
        for chip in self._shown:
            self._flow.removeWidget(chip)
            chip.hide()
            chip.deleteLater()
        labels = {value: label for value, label in self._options if not isinstance(value, int)}
        self._shown = [
            Button(
                f"{translate(labels.get(each, each))}  ×",
                partial(self._remove, at),
                look="chip",
                tip=tr("Remove"),
            )
            for at, each in enumerate(self.value)
        ]
        for place, chip in enumerate(self._shown):
            self._flow.insert(place, chip)

    def _remove(self, index: int) -> None:
        self.setFocus()
        self._change(self.value[:index] + self.value[index + 1 :])
