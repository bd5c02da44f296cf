"""The user's counters, at hand beside the sheet's tabs."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from rules._model import paths
from rules._model.validation_messages import excerpt
from ui._blocks.binding import live
from ui._language import tr, translate
from ui._model.view_model import CharacterViewModel
from ui._widgets.buttons import Button
from ui._widgets.layouts import add_to, boxed, clear, row
from ui._widgets.theme import px

_MOST_SHOWN = 8


class Counters(QWidget):
    """As many as fit; a link leads to the table of them all."""

    def __init__(self, view_model: CharacterViewModel) -> None:
        super().__init__()
        self._view_model, self._line = view_model, row(gap=12)
        self._shown: list[QWidget] = []
        self._line.setContentsMargins(0, 0, px(10), 0)
        self._line.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(self._line)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        view_model.watch(self, self._named, self._build)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _named(self) -> list[tuple[str, str]]:
        return [(counter.id, counter.name) for counter in self._view_model.model.counters[: _MOST_SHOWN + 1]]

    def _build(self, counters: list[tuple[str, str]]) -> None:
        clear(self._line)
        self._shown = [self._counter(*each) for each in counters[:_MOST_SHOWN]]
        if counters:
            self._more = Button(
                "…", partial(self._view_model.go_to, "counters"), look="chip", tip=tr("Counters")
            )
            add_to(self._line, None, *self._shown, self._more)
            self._fit()

    def _counter(self, counter_id: str, name: str) -> QWidget:
        view_model, path = self._view_model, f"counters.{counter_id}"

        def text() -> str:
            counter = view_model.get(path)
            most = "" if counter.max is None else f"/{counter.max}"
            return f"{excerpt(name)} {translate(counter.value)}{most}"

        def stepper(sign: str, step: int) -> Button:
            add = partial(paths.add, path=f"{path}.value", amount=step)
            button = Button(sign, partial(view_model.change, f"{name} {sign}1", add), look="chip")
            button.setAccessibleName(f"{name} {sign}1")
            return button

        return boxed(row(live(view_model, text, size=13), stepper("−", -1), stepper("+", 1), gap=3))

    def _fit(self) -> None:
        room = self.width() - px(48)
        for widget in self._shown:
            room -= widget.sizeHint().width() + px(12)
            widget.setVisible(room >= 0)
        if self._shown:
            self._more.setVisible(room < 0 or len(self._view_model.model.counters) > _MOST_SHOWN)
