"""Clocks: a dial of segments, which one click moves on."""

from functools import partial

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QColor, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rules._model.lore import Lore
from rules._party.party import PartyLore
from ui._fonts import Face
from ui._language import tr, translate
from ui._links.notebook import Notebook
from ui._model.model_binding import ModelBinding
from ui._widgets.buttons import Button
from ui._widgets.dial import draw_clock
from ui._widgets.drawing import RIGHT, accent_of, painter_on, rounded, write
from ui._widgets.layouts import boxed, row
from ui._widgets.theme import colours, font, px, wash


class ClockButton(Button):
    def __init__(self, notebook: Notebook, clock: Lore, side: int) -> None:
        super().__init__("", partial(notebook.play, "tick", entry=clock.id), tip=tr("Fill one more segment"))
        self._clock, self._side = clock, px(side)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_clock(self, clock: Lore | None) -> None:
        self._clock = clock = clock or self._clock
        self.setAccessibleName(f"{translate(clock.caption)} {clock.progress}/{clock.size}")
        self.setEnabled(clock.progress < clock.size)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(px(110), self._side + px(6))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, clock = colours(), self._clock
        ink = QColor(c.danger) if clock.progress == clock.size else accent_of(self)
        with painter_on(self) as painter:
            if self.hasFocus() or (self.underMouse() and self.isEnabled()):
                rounded(painter, self.rect(), wash(ink), c.ink if self.hasFocus() else None)
            dial = QRect(px(3), px(3), self._side, self._side)
            draw_clock(painter, dial, clock.progress, clock.size, ink, QColor(c.card))
            words = self.rect().adjusted(self._side + px(9), 0, -px(3), 0)
            write(painter, words, f"{clock.progress}/{clock.size}", ink, font(Face.STRONG), RIGHT)
            write(painter, words.adjusted(0, 0, -px(34), 0), translate(clock.caption), c.ink, font())


def clock_line(notebook: Notebook, binding: ModelBinding, clock: Lore, side: int = 24) -> QWidget:
    dial = ClockButton(notebook, clock, side)
    binding.watch(dial, partial(notebook.entry, clock.id), dial.show_clock)
    back = partial(notebook.play, "tick", entry=clock.id, amount=-1)
    buttons = [
        Button("", back, look="quiet", icon="minus", tip=tr("Empty one segment")),
        Button("", dial.click, look="quiet", icon="plus", tip=tr("Fill one more segment")),
    ]
    if notebook.party:
        buttons.append(_eye(notebook, binding, clock.id))
    return boxed(row((dial, 1), *buttons, gap=0))


def _eye(notebook: Notebook, binding: ModelBinding, clock_id: str) -> Button:
    def is_revealed() -> bool:
        clock = notebook.entry(clock_id)
        return isinstance(clock, PartyLore) and clock.revealed

    def toggle() -> None:
        notebook.play("reveal", entry=clock_id, known=not is_revealed())

    button = Button("", toggle, look="quiet", icon="monitor", tip=tr("On the players' screen"))
    button.setCheckable(True)
    button.exclusive = False
    binding.watch(button, is_revealed, button.setChecked)
    return button
