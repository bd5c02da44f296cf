"""The editor of a row's modifiers. Targets are picked from a list."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rules._model.modifiers import MOST_ON_A_ROW, RowModifier
from rules._model.text import Text
from ui._language import tr, translate
from ui._widgets.buttons import Button
from ui._widgets.labels import Label
from ui._widgets.layouts import add_to, clear, column, row
from ui._widgets.number_entry import NumberEntry
from ui._widgets.popups import Found, choose_among


class ModifiersEditor(QWidget):
    accessible_role = "Grouping"
    edited = Signal(object)

    def __init__(self, targets: Mapping[str, Text]) -> None:
        super().__init__()
        self.value: tuple[RowModifier, ...] = ()
        self.amounts: list[NumberEntry] = []
        self._targets, self._lines = {path: translate(each) for path, each in targets.items()}, column(gap=2)
        self.add = Button(tr("Bonus or malus"), self._pick_target, look="quiet", icon="plus")
        self.setLayout(column(self._lines, row(self.add, None), gap=2))
        self.setAccessibleName(tr("Effects"))
        self.setFocusProxy(self.add)

    @property
    def visit(self) -> object:
        return next(((id(each), each.visit) for each in self.amounts if each.hasFocus()), None)

    def set_value(self, value: Sequence[RowModifier] | None) -> None:
        old, self.value = self.value, tuple(value or ())
        if [each.target for each in old] != [each.target for each in self.value]:
            clear(self._lines)
            self.amounts = [self._line(at, each.target) for at, each in enumerate(self.value)]
            self.add.setEnabled(len(self.value) < MOST_ON_A_ROW)
        for entry, each in zip(self.amounts, self.value, strict=True):
            entry.set_value(each.amount)

    def _line(self, at: int, target: str) -> NumberEntry:
        name = self._targets.get(target) or tr("“{target}”, which is unknown", target=target)
        entry = NumberEntry(name, sign=True)
        entry.edited.connect(lambda amount: self._put(at, self.value[at].replace(amount=amount)))
        remove = Button(
            "", partial(self._put, at), look="quiet", icon="x", tip=tr("Remove “{name}”", name=name)
        )
        add_to(self._lines, row(entry, (Label(name, wrap=True), 1), remove))
        entry.show()
        return entry

    def _put(self, at: int, *new: RowModifier) -> None:
        self.set_value((*self.value[:at], *new, *self.value[at + 1 :]))
        self.edited.emit(self.value)

    def _pick_target(self) -> None:
        def add(target: str) -> None:
            self._put(len(self.value), RowModifier(target=target, amount=1))
            self.amounts[-1].setFocus()
            self.amounts[-1].selectAll()

        found = [Found(name, partial(add, path)) for path, name in self._targets.items()]
        choose_among(self.add, tr("What does it change?"), found)
