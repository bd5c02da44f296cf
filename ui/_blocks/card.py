"""A card of a sheet. It shows the warnings that concern its fields."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from rules._core.game import Notice
from rules._core.text import _
from ui._blocks.binding import paths_under, related
from ui._language import tr
from ui._model.view_model import CharacterViewModel
from ui._widgets.buttons import Button
from ui._widgets.labels import Label
from ui._widgets.layouts import Item, column, row
from ui._widgets.panels import Panel, Surface
from ui._widgets.theme import colours

_PAUSE_MS = 250


class Card(Panel):
    def __init__(
        self, view_model: CharacterViewModel, title: object, *items: Item, beside: Item = None, gap: int = 6
    ) -> None:
        super().__init__(
            title, *items, beside=beside, face=view_model.heading, accent=view_model.accent, gap=gap
        )
        self._view_model = view_model
        self._notices: list[QWidget] = []
        self._shown: list[Notice] = []
        self._pause: QTimer | None = None
        view_model.watch(self, lambda: list(self._concerning()), self._show_soon)

    def _concerning(self) -> Iterator[Notice]:
        paths = [path for path, _widget in paths_under(self)] if self._view_model.warnings else []
        return (each for each in self._view_model.warnings if any(related(each.path, path) for path in paths))

    def _show_soon(self, _notices: list[Notice]) -> None:
        """A warning moves the cards around it, so it waits for a pause: 1 on the way to 12 is no fault."""
        if not self.isVisible():
            self._show()
            return
        if self._pause is None:
            self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
            self._pause.timeout.connect(self._show)
        self._pause.start()

    def _show(self) -> None:
        if (notices := list(self._concerning())) == self._shown:
            return
        self._shown = notices
        for widget in self._notices:
            widget.hide()
            widget.deleteLater()
        self._notices = [warning_line(self._view_model, notice) for notice in notices]
        for widget in self._notices:
            self.body.addWidget(widget)


def warning_line(view_model: CharacterViewModel, notice: Notice) -> QWidget:
    c = colours()
    allow = Button(
        tr("Allow"), partial(_allow, view_model, notice), look="warning", tip=tr("The GM allows this")
    )
    text = Label(notice.text, size=13, colour=c.warning, wrap=True)
    return Surface(column(row((text, 1), allow), margin=5), c.warning_fill, radius=5)


def _allow(view_model: CharacterViewModel, notice: Notice) -> None:
    allowed = tuple(dict.fromkeys([*view_model.model.allowed_warnings, notice.id]))
    view_model.change(_("Allowed by the GM"), lambda character: character.replace(allowed_warnings=allowed))
