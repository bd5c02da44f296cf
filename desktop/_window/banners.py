"""Messages above the tabs, which wait for an answer without blocking anything; and passing notices."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from ui._language import tr
from ui._widgets.buttons import Button
from ui._widgets.labels import Label
from ui._widgets.layouts import column, flow, row
from ui._widgets.panels import Ground
from ui._widgets.theme import colours, px

_MOST_SHOWN = 3


class Banner(NamedTuple):
    text: str
    answers: Sequence[tuple[str, Callable[[], object]]] = ()
    grave: bool = False
    lasting: bool = False  # it stays until its cause is gone


class Banners(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.shown: dict[Hashable, tuple[Banner, QWidget]] = {}
        self._column = column(gap=1)
        self.setLayout(self._column)

    def show_banner(self, key: Hashable, banner: Banner | None) -> None:
        if key in self.shown:
            if banner and banner.text == self.shown[key][0].text:
                return
            old = self.shown.pop(key)[1]
            old.hide()
            old.deleteLater()
        if banner:
            self.shown[key] = (banner, self._build(key, banner))
            self._column.addWidget(self.shown[key][1])
        for place, (_banner, widget) in enumerate(reversed(self.shown.values())):
            widget.setVisible(place < _MOST_SHOWN)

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
        return Ground(layout, c.danger_ground if banner.grave else c.warning_ground, radius=0)


class Toast(Ground):
    def __init__(self, parent: QWidget) -> None:
        self.label = Label(colour=colours().card, wrap=True)
        super().__init__(column(self.label, margin=9), colours().ink)
        self.setParent(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def tell(self, text: str) -> None:
        parent = self.parentWidget()
        assert parent
        self.label.setText(text)
        width = min(px(560), self.label.fontMetrics().horizontalAdvance(text) + px(26))
        height = self.heightForWidth(width)
        self.setGeometry((parent.width() - width) // 2, parent.height() - height - px(24), width, height)
        self.show()
        self.raise_()
        self._timer.start(2500 + 45 * len(text))
