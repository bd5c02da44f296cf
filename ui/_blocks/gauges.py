"""Gauges and pips."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from rules._core.text import Text
from ui._blocks.binding import field
from ui._fonts import Face
from ui._language import translate
from ui._model.model_binding import ModelBinding
from ui._pips import Pip, pip_cross, pip_outline
from ui._widgets.buttons import ENTER_KEYS
from ui._widgets.drawing import accent_of, bar, painter_on, rounded
from ui._widgets.labels import Label, hint, set_tip
from ui._widgets.theme import colours, legible, px


class Bar(QWidget):
    """`level` gives what is left and the maximum."""

    def __init__(self, binding: ModelBinding, level: Callable[[], tuple[int, int]], colour: str = "") -> None:
        super().__init__()
        self._colour, self._share = colour, 0.0
        self.setMinimumSize(px(50), px(10))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        binding.watch(self, level, self._show)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painter_on(self) as painter:
            colour = legible(self._colour) if self._colour else accent_of(self)
            bar(painter, QRectF(self.rect()), self._share, colour)

    def _show(self, level: tuple[int, int]) -> None:
        self._share = level[0] / level[1] if level[1] > 0 else 0
        self.update()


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
    level = Bar(binding, lambda: (binding.get(spec.left), binding.get(spec.max)), spec.colour)
    return [Label(spec.label, face=Face.STRONG), level, left, hint("/", wrap=False), maximum]


def draw_pip(painter: QPainter, box: QRectF, pip: Pip, colour: QColor) -> None:
    painter.setPen(QPen(colour, 1.5))
    painter.setBrush(colour if pip.state == "full" else QColor(colours().field))
    pip_outline(painter, box, pip.shape)
    if pip.state == "crossed":
        painter.setPen(QPen(QColor(colours().ink), 1.8, c=Qt.PenCapStyle.RoundCap))
        pip_cross(painter, box, pip.shape)


class Pips(QWidget):
    """A line of pips. A click, or the arrows then Space, calls `on_pick` with one's index."""

    def __init__(
        self,
        binding: ModelBinding,
        name: object,
        pips: Callable[[], Sequence[Pip]],
        on_pick: Callable[[int], object] | None = None,
        size: int = 16,
    ) -> None:
        super().__init__()
        self.pips: Sequence[Pip] = ()
        self._on_pick, self._side, self._cursor = on_pick, px(size), 0
        self._room: object = None
        self._pitch = self._side + px(6)
        self.setAccessibleName(translate(name))
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.setMouseTracking(True)
        if on_pick:
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        binding.watch(self, pips, self._show)

    def box(self, index: int) -> QRectF:
        line, place = divmod(index, max(1, self.width() // self._pitch))
        top = (self.height() - self.heightForWidth(self.width())) / 2 + px(3)
        return QRectF(px(3) + place * self._pitch, top + line * self._pitch, self._side, self._side)

    def sizeHint(self) -> QSize:
        return QSize(self._pitch * max(1, min(len(self.pips), 20)), self._pitch)

    def minimumSizeHint(self) -> QSize:
        return QSize(self._pitch * max(1, min(len(self.pips), 6)), self._pitch)

    def heightForWidth(self, width: int) -> int:
        return self._pitch * max(1, -(-len(self.pips) // max(1, width // self._pitch)))

    def fit(self) -> None:
        """Laying the sheet out again is slow, so only if it needs other room."""
        if (room := (self.sizeHint(), self.heightForWidth(self.width()))) != self._room:
            self._room = room
            self.updateGeometry()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painter_on(self) as painter:
            for index, pip in enumerate(self.pips):
                draw_pip(
                    painter, self.box(index), pip, legible(pip.colour) if pip.colour else accent_of(self)
                )
            if self.hasFocus():
                rounded(painter, self.box(self._cursor).adjusted(-3, -3, 3, 3), None, colours().ink, 4, 1.5)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        index = self._at(event.position())
        set_tip(self, "" if index is None else self.pips[index].tip)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self._at(event.position())
        if self._on_pick and index is not None and event.button() == Qt.MouseButton.LeftButton:
            self._on_pick(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right) and self.pips:
            self._cursor = (self._cursor + (1 if event.key() == Qt.Key.Key_Right else -1)) % len(self.pips)
            self._show(self.pips)
        elif event.key() in (Qt.Key.Key_Space, *ENTER_KEYS) and self._on_pick and self.pips:
            self._on_pick(self._cursor)
        else:
            event.ignore()

    def _at(self, point: QPointF) -> int | None:
        return next(
            (at for at in range(len(self.pips)) if self.box(at).adjusted(-3, -3, 3, 3).contains(point)), None
        )

    def _show(self, pips: Sequence[Pip]) -> None:
        self.pips, self._cursor = pips, max(0, min(self._cursor, len(pips) - 1))
        self.fit()
        full = sum(pip.state == "full" for pip in pips)
        self.setAccessibleDescription(
            f"{full}/{len(pips)} {translate(pips[self._cursor].tip) if pips else ''}"
        )
        self.update()
