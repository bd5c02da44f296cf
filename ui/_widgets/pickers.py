"""Editors that choose among values. Like entries, each has `value`, `set_value` and `edited`."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeAlias

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QMenu, QSizePolicy, QWidget

from rules._core.reading import folded
from rules._core.text import Text
from ui._language import say, tr
from ui._widgets.buttons import ENTER_KEYS, HEIGHT, Button, Tick
from ui._widgets.drawing import accent_of, draw_icon, painter_on, rounded, write
from ui._widgets.entries import Entry
from ui._widgets.labels import hint, no_mnemonic
from ui._widgets.layouts import Flow, clear, row
from ui._widgets.theme import colours, px

Options: TypeAlias = Sequence[tuple[Any, Text]]


class Flag(Tick):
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
    edited = Signal(object)

    def __init__(self, name: object, options: Options) -> None:
        super().__init__()
        self.value: Any = None
        self.placeholder = ""  # shown while nothing is chosen, where no label names it
        self._options: list[tuple[Any, Text]] = []
        self.setAccessibleName(say(name))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(30)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.set_options(options)
        self.activated.connect(self._chosen)

    def set_options(self, options: Options) -> None:
        self._offered = list(options)
        self.set_value(self.value)

    def set_value(self, value: Any) -> None:
        """A value that is not on offer is still shown, rather than silently replaced."""
        self.value, options = value, self._offered
        if value is not None and all(value != each for each, _label in options):
            options = [*options, (value, say(value) or "—")]
        if options != self._options:
            self._options = options
            self.clear()
            self.addItems([say(label) for _value, label in options])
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
            write(painter, self.rect().adjusted(px(7), 0, -px(22), 0), text, c.muted if unset else c.ink)
            place = QRect(self.width() - side - px(5), (self.height() - side) // 2, side, side)
            draw_icon(painter, place, "chevron-down", c.muted)

    def _chosen(self, index: int) -> None:
        self.value = self._options[index][0]
        self.edited.emit(self.value)


class Segments(QWidget):
    """A few choices, all in view. If None is allowed, a second click on the chosen one clears it."""

    edited = Signal(object)

    def __init__(
        self, name: object, options: Options, *, optional: bool = False, fill: bool = False, gap: int = 2
    ) -> None:
        super().__init__()
        self.value: Any = None
        self._optional = optional
        self.buttons = {value: Button(label, partial(self.pick, value)) for value, label in options}
        self.setAccessibleName(say(name))
        for button in self.buttons.values():
            button.setCheckable(True)
            if fill:
                button.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setLayout(row(*self.buttons.values(), *([] if fill else [None]), gap=gap))

    def set_value(self, value: Any) -> None:
        self.value = value
        for each, button in self.buttons.items():
            button.setChecked(each == value)

    def pick(self, value: Any) -> None:
        self.set_value(None if self._optional and value == self.value else value)
        self.edited.emit(self.value)


class Ticks(QWidget):
    """Any number of the options."""

    edited = Signal(object)

    def __init__(self, name: object, options: Options) -> None:
        super().__init__()
        self.value: tuple[Any, ...] = ()
        self._ticks: dict[Any, Tick] = {}
        self._flow = Flow(gap=4)
        self.setLayout(self._flow)
        self.setAccessibleName(say(name))
        self.set_options(options)

    def set_options(self, options: Options) -> None:
        clear(self._flow)
        self._ticks = {value: Tick(label) for value, label in options}
        for value, tick in self._ticks.items():
            tick.clicked.connect(lambda _checked=False, value=value: self._toggle(value))
            self._flow.addWidget(tick)
        if not options:
            self._flow.addWidget(hint("—", wrap=False))
        self.set_value(self.value)

    def set_value(self, value: Sequence[Any] | None) -> None:
        self.value = tuple(value or ())
        for each, tick in self._ticks.items():
            tick.setChecked(each in self.value)

    def _toggle(self, value: Any) -> None:
        others = tuple(each for each in self.value if each != value)
        self.value = (*others, value) if self._ticks[value].isChecked() else others
        self.edited.emit(self.value)


def menu_button(
    name: object, fill: Callable[[QMenu], object], *, text: object = "", icon: str = ""
) -> Button:
    """A button whose menu is filled each time that it opens."""

    def open_menu() -> None:
        menu = QMenu(button)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.setToolTipsVisible(True)
        fill(menu)
        menu.popup(button.mapToGlobal(button.rect().bottomLeft()))

    button = Button(text, open_menu, look="plain" if text else "quiet", icon=icon or "chevron-down", tip=name)
    return button


def offer_in(menu: QMenu, options: Options, take: Callable[[Any], object]) -> None:
    for value, label in options:
        menu.addAction(no_mnemonic(label), partial(take, value))
    if not options:
        menu.addAction(tr("Nothing to choose from")).setEnabled(False)


class Suggesting(QWidget):
    """An entry with named values beside it; any other value can be typed."""

    edited = Signal(object)

    def __init__(self, entry: Entry, options: Options, *, numeric: bool) -> None:
        super().__init__()
        self.entry, self._options = entry, options
        self._names = Combo(entry.accessibleName(), options) if numeric else None
        if self._names:
            self._names.edited.connect(self._take)
            self.setLayout(row((self._names, 1), entry, gap=4))
        else:
            more = menu_button(tr("Suggestions"), lambda menu: offer_in(menu, self._options, self._take))
            self.setLayout(row((entry, 1), more, gap=0))
        self.setFocusProxy(entry)
        self.setAccessibleName(entry.accessibleName())
        entry.edited.connect(self._take)

    @property
    def value(self) -> Any:
        return self.entry.value

    @property
    def visit(self) -> int:
        return self.entry.visit

    def set_options(self, options: Options) -> None:
        self._options = options
        if self._names:
            self._names.set_options(options)

    def set_value(self, value: Any) -> None:
        self.entry.set_value(value)
        if self._names:
            self._names.set_value(value if any(value == each for each, _label in self._options) else None)

    def _take(self, value: Any) -> None:
        self.set_value(value)
        self.edited.emit(value)


class Tags(QWidget):
    """A list of short values as chips. A click removes one; typing and Enter, or the menu, adds one."""

    edited = Signal(object)

    def __init__(self, name: object, entry: Entry | None, options: Options = ()) -> None:
        super().__init__()
        self.value: tuple[Any, ...] = ()
        self.entry, self._options, self._shown = entry, options, list[Button]()
        self._typing: tuple[Any, ...] = ()  # the value being typed is already in the list, so it is saved
        self._adder = menu_button(
            tr("Add"), lambda menu: offer_in(menu, self._options, self._add), icon="plus"
        )
        self._flow = Flow(*filter(None, [entry, self._adder]))
        self.setLayout(self._flow)
        self.setAccessibleName(say(name))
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

    def set_value(self, value: Sequence[Any] | None) -> None:
        if tuple(value or ()) != self.value:
            self.value = tuple(value or ())
            self._settle(always=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(event.key() in ENTER_KEYS)

    def _settled(self) -> tuple[Any, ...]:
        return self.value[: len(self.value) - len(self._typing)]

    def _typed(self, value: Any) -> None:
        settled = self._settled()
        self._typing = (
            (value.strip() if isinstance(value, str) else value,) if folded(str(value or "")) else ()
        )
        self.value = (*settled, *self._typing)
        self.edited.emit(self.value)

    def _add(self, value: Any) -> None:
        self._change((*self.value, value))

    def _change(self, value: tuple[Any, ...]) -> None:
        self.set_value(value)
        self.edited.emit(value)

    def _settle(self, always: bool = False) -> None:
        if not (always or self._typing):
            return
        self._typing = ()
        if self.entry:
            self.entry.set_value(None)
        for chip in self._shown:
            self._flow.removeWidget(chip)
            chip.hide()
            chip.deleteLater()
        labels = {value: label for value, label in self._options if not isinstance(value, int)}
        self._shown = [
            Button(
                f"{say(labels.get(each, each))}  ×", partial(self._remove, at), look="chip", tip=tr("Remove")
            )
            for at, each in enumerate(self.value)
        ]
        for place, chip in enumerate(self._shown):
            self._flow.insert(place, chip)

    def _remove(self, index: int) -> None:
        self.setFocus()
        self._change(self.value[:index] + self.value[index + 1 :])
