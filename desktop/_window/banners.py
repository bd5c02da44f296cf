"""Messages above the tabs, which wait for an answer without blocking anything; and passing notices."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from rules._model.errors import FeuilletError
from rules._model.validation_messages import excerpt
from ui._language import tr, translate
from ui._widgets.accessibility import announce
from ui._widgets.buttons import Button
from ui._widgets.labels import Label
from ui._widgets.layouts import FlowLayout, boxed, clear, column, flow, row
from ui._widgets.panels import Surface
from ui._widgets.theme import colours, px

_MOST_SHOWN = 3


class Banner(NamedTuple):
    text: str
    answers: Sequence[tuple[str, Callable[[], object]]] = ()
    grave: bool = False
    lasting: bool = False  # it stays until its cause is gone
    about: str = ""  # names it while it waits behind others


class Banners(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.shown: dict[Hashable, tuple[Banner, QWidget]] = {}
        self._column = column(gap=1)
        self._others = FlowLayout()
        self._overflow = Surface(column(boxed(self._others), margin=6), colours().danger_fill, radius=0)
        self._overflow.hide()
        self.setLayout(column(self._column, self._overflow, gap=1))

    @contextmanager
    def reporting(self) -> Iterator[None]:
        try:
            yield
        except FeuilletError as error:
            self.report(error)

    def report(self, error: FeuilletError) -> None:
        self.show_banner("command", Banner(translate(error.message), grave=True))

    def show_banner(self, key: Hashable, banner: Banner | None) -> None:
        if banner is None and key not in self.shown:
            return
        if key in self.shown:
            if banner and banner.text == self.shown[key][0].text:
                return
            old = self.shown.pop(key)[1]
            old.hide()
            old.deleteLater()
        if banner:
            self.shown[key] = (banner, self._build(key, banner))
            self._column.addWidget(self.shown[key][1])
            announce(self, banner.text)
        self._arrange()

    def _arrange(self) -> None:
        """The newest are shown whole; the others are named, and a click brings one forward."""
        behind = list(self.shown)[:-_MOST_SHOWN]
        clear(self._others)
        self._others.addWidget(Label(tr("Also:"), colour=colours().danger))
        for key, (banner, widget) in self.shown.items():
            widget.setVisible(key not in behind)
            if key in behind:
                words = excerpt(banner.about or banner.text)
                self._others.addWidget(Button(words, partial(self._bring_forward, key), tip=banner.text))
        self._overflow.setVisible(bool(behind))

    def _bring_forward(self, key: Hashable) -> None:
        self.shown[key] = self.shown.pop(key)
        self._arrange()

    def _build(self, key: Hashable, banner: Banner) -> QWidget:
        def answer(slot: Callable[[], object]) -> None:
            if not banner.lasting:
                self.show_banner(key, None)
            slot()

        c = colours()
        text = Label(banner.text, colour=c.danger if banner.grave else c.warning, wrap=True)
        text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        close = (
            []
            if banner.lasting
            else [Button("", partial(answer, list), look="quiet", icon="x", tip=tr("Close"))]
        )
        answers = [flow(*(Button(label, partial(answer, slot)) for label, slot in banner.answers))]
        layout = column(row((text, 1), *close), *(answers if banner.answers else []), margin=8)
        return Surface(layout, c.danger_fill if banner.grave else c.warning_fill, radius=0)


class Toast(Surface):
    def __init__(self, parent: QWidget) -> None:
        self.label = Label(colour=colours().card, wrap=True)
        self._undo: Callable[[], object] | None = None
        self.undo = Button(tr("Undo"), lambda: self._undo and self._undo(), icon="undo-2")
        self.undo.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        super().__init__(row((self.label, 1), self.undo, margin=9), colours().ink)
        self.setParent(parent)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def withdraw_undo(self) -> None:
        """Once there is another step, the button would undo that one."""
        if self._undo:
            self._undo = None
            self.hide()

    def tell(self, text: str, undo: Callable[[], object] | None = None) -> None:
        self._undo = undo
        self.undo.setVisible(bool(undo))
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not undo)
        parent = self.parentWidget()
        assert parent
        self.label.setText(text)
        width = min(px(560), self.label.fontMetrics().horizontalAdvance(text) + px(26))
        width += self.undo.sizeHint().width() + px(6) if undo else 0
        height = self.heightForWidth(width)
        # It stays clear of the buttons at the foot of the steps.
        self.setGeometry((parent.width() - width) // 2, parent.height() - height - px(60), width, height)
        self.show()
        self.raise_()
        announce(self, text)
        self._timer.start((6000 if undo else 2500) + 45 * len(text))
