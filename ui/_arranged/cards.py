"""The cards of a game file's sheet: a section under its icon, and an action that a click prepares."""

from functools import partial

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPaintEvent, QPalette
from PySide6.QtWidgets import QSizePolicy

from rules._core import engine
from ui._blocks.card import Card
from ui._fonts import Face
from ui._language import translate
from ui._model.view_model import CharacterViewModel
from ui._widgets.buttons import Button
from ui._widgets.drawing import accent_of, draw_icon, painter_on, rounded
from ui._widgets.labels import Label, set_tip
from ui._widgets.layouts import Item, column
from ui._widgets.theme import colours, legible, px, wash


class SectionCard(Card):
    def __init__(
        self, view_model: CharacterViewModel, title: object, icon: str, *items: Item, beside: Item = None
    ) -> None:
        super().__init__(view_model, title, *items, beside=beside, gap=8)
        self._icon, self._title = icon, self.findChildren(Label)[0]
        self._title.setContentsMargins(px(25) if icon else 0, 0, 0, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        heading, accent = self._title.geometry(), accent_of(self)
        if event.rect().top() <= heading.bottom() + px(6):
            with painter_on(self) as painter:
                if self._icon:
                    draw_icon(
                        painter,
                        QRect(heading.x(), heading.center().y() - px(8), px(18), px(18)),
                        self._icon,
                        accent,
                    )
                painter.fillRect(
                    QRectF(heading.x(), heading.bottom() + px(4), self.width() - 2 * heading.x(), 1),
                    wash(accent, 0.4),
                )


class ActionCard(Button):
    def __init__(self, view_model: CharacterViewModel, action_id: str) -> None:
        action = engine.action_named(view_model.game, action_id)
        super().__init__(action.label, partial(view_model.prepare, action_id))
        self._icon = action.icon or "dices"
        title = Label(action.label, face=Face.STRONG, colour=legible(view_model.accent), wrap=True)
        title.setContentsMargins(px(23), 0, 0, 0)
        about = Label(size=12, wrap=True)
        about.setForegroundRole(QPalette.ColorRole.WindowText)
        about.tell(translate(action.hint).partition(". ")[0].rstrip(".") + "." if action.hint else "")
        for label in (title, about):
            label.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        layout = column(title, about, None, gap=1)
        layout.setContentsMargins(px(8), px(5), px(6), px(5))
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        set_tip(self, action.hint)

    def sizeHint(self) -> QSize:
        return QSize(px(120), px(30))

    def paintEvent(self, event: QPaintEvent) -> None:
        accent = accent_of(self)
        edge = colours().ink if self.hasFocus() else accent if self.underMouse() else wash(accent, 0.3)
        with painter_on(self) as painter:
            rounded(
                painter,
                self.rect(),
                wash(accent, 0.16 if self.underMouse() else 0.07),
                edge,
                6,
                1 + self.hasFocus(),
            )
            draw_icon(painter, QRect(px(8), px(6), px(17), px(17)), self._icon, accent)
