"""A card of a sheet. It shows the warnings that concern its fields."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from rules._core.game import Notice
from rules._core.text import _
from ui._blocks.binding import paths_under, related
from ui._language import tr
from ui._model.subject import Subject
from ui._widgets.buttons import Button
from ui._widgets.labels import Label
from ui._widgets.layouts import Item, column, row
from ui._widgets.panels import Ground, Panel
from ui._widgets.theme import colours

_PAUSE_MS = 250


class Card(Panel):
    def __init__(
        self, subject: Subject, title: object, *items: Item, beside: Item = None, gap: int = 6
    ) -> None:
        super().__init__(title, *items, beside=beside, face=subject.heading, accent=subject.accent, gap=gap)
        self._subject = subject
        self._notices: list[QWidget] = []
        self._shown: list[Notice] = []
        self._pause: QTimer | None = None
        subject.watch(self, lambda: list(self._concerning()), self._show_soon)

    def _concerning(self) -> Iterator[Notice]:
        paths = [path for path, _widget in paths_under(self)] if self._subject.warnings else []
        return (each for each in self._subject.warnings if any(related(each.path, path) for path in paths))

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
        self._notices = [warning_line(self._subject, notice) for notice in notices]
        for widget in self._notices:
            self.body.addWidget(widget)


def warning_line(subject: Subject, notice: Notice) -> QWidget:
    c = colours()
    allow = Button(
        tr("Allow"), partial(_allow, subject, notice), look="warning", tip=tr("The GM allows this")
    )
    text = Label(notice.text, size=13, colour=c.warning, wrap=True)
    return Ground(column(row((text, 1), allow), margin=5), c.warning_ground, radius=5)


def _allow(subject: Subject, notice: Notice) -> None:
    allowed = tuple(dict.fromkeys([*subject.model.allowed_warnings, notice.id]))
    subject.change(_("Allowed by the GM"), lambda character: character.replace(allowed_warnings=allowed))
