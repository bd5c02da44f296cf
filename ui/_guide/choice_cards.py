"""Choices as cards."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPaintEvent, QPalette
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from rules._core.creation import Option
from rules._model.text import joined
from ui._fonts import Face
from ui._guide.guide_state import GuideState
from ui._language import translate
from ui._widgets.buttons import Button
from ui._widgets.drawing import accent_of, draw_icon, painter_on, rounded, tick_box
from ui._widgets.labels import Label, set_tip
from ui._widgets.layouts import column
from ui._widgets.ours_sign import SIGN
from ui._widgets.theme import colours, legible, px, wash


class ChoiceCard(Button):
    def __init__(self, state: GuideState, option: Option) -> None:
        super().__init__("", lambda: state.apply(self.option.label, self.option.choose))
        view_model, accent = state.view_model, legible(state.view_model.accent)
        self.option = option
        self._title = Label(face=view_model.heading, size=15, colour=accent, wrap=True)
        self._about, self._effect = Label(size=13, wrap=True), Label(face=Face.STRONG, size=13, wrap=True)
        self._body = column(self._title, self._about, None, self._effect, gap=2)
        self._body.setContentsMargins(px(11), px(8), px(9), px(8))
        self.setLayout(self._body)
        for label in self.findChildren(Label):
            label.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            label.setForegroundRole(QPalette.ColorRole.WindowText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setCheckable(True)
        self.considered.connect(lambda near: state.consider(self.option if near else None))
        self.show_option(option)

    def show_option(self, option: Option) -> None:
        self.option = option
        self.set_words(option.label)
        set_tip(self, joined([SIGN, option.ours], " ") if option.ours else "")
        self.setAccessibleDescription(translate(joined([option.about, option.effect, option.ours], " ")))
        self.setChecked(option.chosen)
        self._title.setText(f"{self.words}\u00a0{SIGN}" if option.ours else self.words)
        self._title.setContentsMargins(px(28) * bool(option.icon), px(1), px(20), px(2))
        self._about.tell(option.about)
        self._effect.tell(option.effect)

    def nextCheckState(self) -> None:
        """Only the character says whether it is chosen."""

    def sizeHint(self) -> QSize:
        return QSize(px(150), px(40))

    def paintEvent(self, event: QPaintEvent) -> None:
        c, accent, chosen = colours(), accent_of(self), self.isChecked()
        edge = c.ink if self.hasFocus() else accent if chosen or self.underMouse() else c.line
        with painter_on(self) as painter:
            fill = wash(accent, 0.1) if chosen else c.card
            rounded(painter, self.rect(), fill, edge, 8, 2 if chosen or self.hasFocus() else 1)
            if self.option.icon:
                draw_icon(painter, QRect(px(11), px(9), px(21), px(21)), self.option.icon, accent)
            if chosen or self.underMouse():
                tick_box(painter, QRect(self.width() - px(25), px(10), px(16), px(16)), accent, ticked=chosen)


class CardGrid(QWidget):
    """Its cards stay in place as the character changes, and so keep the pointer and the focus."""

    def __init__(self, state: GuideState, options: Callable[[], Sequence[Option]], across: int) -> None:
        super().__init__()
        self.cards: list[ChoiceCard] = []
        self._state, self._across, self._grid = state, across, QGridLayout(self)
        self._grid.setSpacing(px(8))
        self._grid.setContentsMargins(0, 0, 0, 0)
        for place in range(across):
            self._grid.setColumnStretch(place, 1)
        self._offer = options
        state.watch(self, self.show_options)

    def show_options(self) -> None:
        options = self._offer()
        while len(self.cards) > len(options):
            self._grid.removeWidget(card := self.cards.pop())
            card.hide()
            card.deleteLater()
        for at, option in enumerate(options):
            if at < len(self.cards):
                self.cards[at].show_option(option)
            else:
                self.cards.append(ChoiceCard(self._state, option))
                self._grid.addWidget(self.cards[at], *divmod(at, self._across))
