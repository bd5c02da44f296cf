"""Gauges: a bar and its numbers."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QSlider, QWidget

from rules._model.text import Text
from ui._blocks.binding import field
from ui._fonts import Face
from ui._language import translate
from ui._model.model_binding import ModelBinding
from ui._widgets.drawing import accent_of, bar, painter_on
from ui._widgets.labels import Label, hint, set_tip
from ui._widgets.number_entry import NumberEntry
from ui._widgets.theme import legible, px


class Level(QSlider):
    """A painted gauge. It is a slider to assistive tools alone: others type in the box beside it."""

    def __init__(self, name: object, set_left: Callable[[int], object]) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setAccessibleName(translate(name))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.valueChanged.connect(set_left)

    def show_level(self, left: int, most: int) -> None:
        self.blockSignals(True)
        self.setRange(min(0, left), max(left, most))
        self.setValue(left)
        self.blockSignals(False)
        self.update()

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def minimumSizeHint(self) -> QSize:
        return self.minimumSize()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.ignore()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Bar(Level):
    """`level` gives what is left and the maximum, and `entry` is the box of what is left."""

    def __init__(
        self,
        binding: ModelBinding,
        level: Callable[[], tuple[int, int]],
        entry: NumberEntry,
        colour: str = "",
    ) -> None:
        super().__init__(entry.accessibleName(), entry.take)
        self._colour, self._share = colour, 0.0
        self.setMinimumSize(px(50), px(10))
        binding.watch(self, level, self._show)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painter_on(self) as painter:
            colour = legible(self._colour) if self._colour else accent_of(self)
            bar(painter, QRectF(self.rect()), self._share, colour)

    def _show(self, level: tuple[int, int]) -> None:
        self._share = level[0] / level[1] if level[1] > 0 else 0
        self.show_level(*level)


class GaugeSpec(NamedTuple):
    label: Text
    max: str  # the path of the maximum
    left: str  # the path of what is left
    colour: str = ""
    put_max: Callable[[Any, int], Any] | None = None  # when other fields follow the maximum


def gauges(binding: ModelBinding, *specs: GaugeSpec) -> QGridLayout:
    """A line for each: its name, a bar, and its numbers to type."""
    grid = QGridLayout()
    grid.setHorizontalSpacing(px(5))
    grid.setVerticalSpacing(px(3))
    grid.setColumnStretch(1, 1)
    for line, spec in enumerate(specs):
        for place, widget in enumerate(_gauge(binding, spec)):
            grid.addWidget(widget, line, place)
    return grid


def _gauge(binding: ModelBinding, spec: GaugeSpec) -> list[QWidget]:
    left, maximum = field(binding, spec.left), field(binding, spec.max, put=spec.put_max)
    maximum.bare = True
    maximum.setFixedWidth(px(40))
    for entry in (left, maximum):
        if not entry.toolTip():
            set_tip(entry, entry.accessibleName())
    level = Bar(binding, lambda: (binding.get(spec.left), binding.get(spec.max)), left, spec.colour)
    return [Label(spec.label, face=Face.STRONG), level, left, hint("/", wrap=False), maximum]
