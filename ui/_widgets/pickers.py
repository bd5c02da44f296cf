"""Editors that choose among values. Like entries, each has `value`, `set_value` and `edited`."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any, TypeAlias

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QSizePolicy, QWidget

from rules._model.fields import is_row_id
from rules._model.text import Text
from ui._language import tr, translate
from ui._widgets.buttons import HEIGHT, Button, CheckBox
from ui._widgets.drawing import accent_of, draw_icon, painter_on, rounded, write
from ui._widgets.labels import hint
from ui._widgets.layouts import FlowLayout, clear, row
from ui._widgets.theme import colours, px

Options: TypeAlias = Sequence[tuple[Any, Text]]


def distinct(options: Options) -> list[tuple[Any, Text]]:
    """With namesakes numbered in their order, so that they can be told apart."""
    labels = [translate(label) for _value, label in options]
    counts, seen = Counter(labels), Counter[str]()
    numbered = []
    for (value, label), words in zip(options, labels, strict=True):
        seen[words] += 1
        numbered.append((value, f"{words} ({seen[words]})" if counts[words] > 1 else label))
    return numbered


class Flag(CheckBox):
    edited = Signal(object)

    def __init__(self, text: object = "") -> None:
        super().__init__(text)
        self.clicked.connect(lambda: self.edited.emit(self.isChecked()))

    @property
    def value(self) -> bool:
        return self.isChecked()

    def set_value(self, value: object) -> None:
        self.setChecked(bool(value))


class Combo(QComboBox):
    accessible_role = "ComboBox"
    edited = Signal(object)

    def __init__(self, name: object, options: Options) -> None:
        super().__init__()
        self.value: Any = None
        self.in_cell = False
        self.placeholder = ""  # shown while nothing is chosen, where no label names it
        self._options: list[tuple[object, Text]] = []
        self.setAccessibleName(translate(name))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(30)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.set_options(options)
        self.activated.connect(self._chosen)

    def set_options(self, options: Options) -> None:
        self._offered = distinct(options)
        self.set_value(self.value)

    def set_value(self, value: object) -> None:
        """A value that is not on offer is still shown, rather than silently replaced."""
        self.value, options = value, self._offered
        if value is not None and all(value != each for each, _label in options):
            unknown = tr("(removed)") if is_row_id(value) else translate(value) or "—"
            options = [*options, (value, dict(self._options).get(value, unknown))]
        if options != self._options:
            self._options = options
            self.clear()
            self.addItems([translate(label) for _value, label in options])
            self.updateGeometry()
        self.setCurrentIndex(next((at for at, option in enumerate(options) if option[0] == value), -1))

    def sizeHint(self) -> QSize:
        texts = [self.placeholder, *map(self.itemText, range(self.count()))]
        widest = max(map(self.fontMetrics().horizontalAdvance, texts))
        return QSize(min(widest, px(220)) + px(32), px(HEIGHT - 2))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(px(96), px(HEIGHT)))

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(px(420), self.view().sizeHintForColumn(0) + px(30)))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, side = colours(), px(14)
        with painter_on(self) as painter:
            focused = self.hasFocus()
            rounded(painter, self.rect(), c.field, accent_of(self) if focused else c.edge, 4, 1 + focused)
            unset = self.value is None and self.placeholder
            text = self.placeholder if unset else self.currentText()
            # In a table's cell there may be room for the text or the arrow, not both.
            arrow = not self.in_cell or self.fontMetrics().horizontalAdvance(text) + px(29) <= self.width()
            area = self.rect().adjusted(px(7), 0, -px(22 if arrow else 3), 0)
            write(painter, area, text, c.muted if unset else c.ink)
            place = QRect(self.width() - side - px(5), (self.height() - side) // 2, side, side)
            if arrow:
                draw_icon(painter, place, "chevron-down", c.muted)

    def _chosen(self, index: int) -> None:
        self.value = self._options[index][0]
        self.edited.emit(self.value)


class Segments(QWidget):
    """A few choices, all in view. If None is allowed, a second click on the chosen one clears it."""

    accessible_role = "Grouping"
    edited = Signal(object)

    def __init__(
        self, name: object, options: Options, *, optional: bool = False, fill: bool = False, gap: int = 2
    ) -> None:
        super().__init__()
        self.value: Any = None
        self._optional = optional
        self.buttons = {
            value: Button(label, partial(self.pick, value), look="choice") for value, label in options
        }
        self.setAccessibleName(translate(name))
        for button in self.buttons.values():
            button.setCheckable(True)
            if fill:
                button.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setLayout(row(*self.buttons.values(), *([] if fill else [None]), gap=gap))

    def set_value(self, value: Any) -> None:
        self.value = value
        for each, button in self.buttons.items():
            button.setChecked(each == value)

    def accessible_value(self) -> str:
        return self.buttons[self.value].words if self.value in self.buttons else ""

    def pick(self, value: object) -> None:
        self.set_value(None if self._optional and value == self.value else value)
        self.edited.emit(self.value)


class CheckBoxes(QWidget):
    """Any number of the options."""

    accessible_role = "Grouping"
    edited = Signal(object)

    def __init__(self, name: object, options: Options) -> None:
        super().__init__()
        self.value: tuple[object, ...] = ()
        self._ticks: dict[object, CheckBox] = {}
        self._flow = FlowLayout(gap=4)
        self.setLayout(self._flow)
        self.setAccessibleName(translate(name))
        self.set_options(options)

    def set_options(self, options: Options) -> None:
        clear(self._flow)
        self._ticks = {value: CheckBox(label) for value, label in distinct(options)}
        for value, tick in self._ticks.items():
            tick.clicked.connect(lambda _checked=False, value=value: self._toggle(value))
            self._flow.addWidget(tick)
        if not options:
            self._flow.addWidget(hint("—", wrap=False))
        self.set_value(self.value)

    def set_value(self, value: Sequence[object] | None) -> None:
        self.value = tuple(value or ())
        for each, tick in self._ticks.items():
            tick.setChecked(each in self.value)

    def _toggle(self, value: object) -> None:
        others = tuple(each for each in self.value if each != value)
        self.value = (*others, value) if self._ticks[value].isChecked() else others
        self.edited.emit(self.value)
