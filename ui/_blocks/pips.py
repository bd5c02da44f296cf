"""Lines of pips."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from ui._language import tr, translate
from ui._model.model_binding import ModelBinding
from ui._pips import Pip, pip_cross, pip_outline
from ui._text.sheet import labelled
from ui._widgets.accessibility import announce
from ui._widgets.buttons import ENTER_KEYS, Button
from ui._widgets.drawing import accent_of, painter_on, rounded
from ui._widgets.labels import set_tip
from ui._widgets.theme import colours, legible, px


def draw_pip(painter: QPainter, box: QRectF, pip: Pip, colour: QColor) -> None:
    painter.setPen(QPen(colour, 1.5))
    painter.setBrush(colour if pip.state == "full" else QColor(colours().field))
    pip_outline(painter, box, pip.shape)
    if pip.state == "crossed":
        painter.setPen(QPen(QColor(colours().ink), 1.8, c=Qt.PenCapStyle.RoundCap))
        pip_cross(painter, box, pip.shape)


class Pips(QWidget):
    """A line of pips. A click, or the arrows then Space, calls `on_pick` with one's index."""

    accessible_role = "Grouping"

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
        self._parts: list[Button] | None = None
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

    def accessible_value(self) -> str:
        return f"{sum(pip.state == 'full' for pip in self.pips)}/{len(self.pips)}"

    def accessible_description(self) -> str:
        return self.accessible_value()

    def expose_parts(self) -> None:
        """An unseen tick box over each pip, made only once an assistive tool asks."""
        self._parts = self._parts or []
        self._show_parts()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_parts()

    def fit(self) -> None:
        """Laying the sheet out again is slow, so only if it needs other room."""
        size = self.sizeHint().expandedTo(self.minimumSize()).boundedTo(self.maximumSize())
        if (room := (size, self.heightForWidth(self.width()))) != self._room:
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
            announce(self, self._words(self._cursor))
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
        self._show_parts()
        self.update()

    def _words(self, index: int) -> str:
        place = tr(
            "{name}, {number} of {count}", name=self.accessibleName(), number=index + 1, count=len(self.pips)
        )
        return labelled(place, self.pips[index].tip) if self.pips[index].tip else place

    def _show_parts(self) -> None:
        if self._parts is None:
            return
        while len(self._parts) > len(self.pips):
            gone = self._parts.pop()
            gone.setParent(None)
            gone.deleteLater()
        while len(self._parts) < len(self.pips):
            self._parts.append(_PipPart(self, partial(self._pick_part, len(self._parts))))
        for index, (part, pip) in enumerate(zip(self._parts, self.pips, strict=True)):
            part.setAccessibleName(self._words(index))
            part.setChecked(pip.state == "full")
            part.setEnabled(self._on_pick is not None)
            part.setGeometry(self.box(index).toRect())

    def _pick_part(self, index: int) -> None:
        if self._on_pick:
            self._on_pick(index)
        self._show_parts()


class _PipPart(Button):
    exclusive = False

    def __init__(self, pips: QWidget, pick: Callable[[], object]) -> None:
        super().__init__("", pick)
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setParent(pips)
        self.show()

    def paintEvent(self, event: QPaintEvent) -> None:
        """The pips are painted together."""
