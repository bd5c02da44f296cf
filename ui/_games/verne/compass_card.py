"""The Boussole's card."""

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QPaintEvent

from rules._model.text import Catalogue, Text, joined
from ui._blocks.action_buttons import action_button
from ui._blocks.binding import live, shown_when
from ui._blocks.card import Card
from ui._blocks.derived import DerivedButton
from ui._fonts import Face
from ui._games.verne.drawings import draw_rose, set_pen
from ui._language import translate
from ui._model.view_model import CharacterViewModel
from ui._widgets.buttons import Button
from ui._widgets.drawing import accent_of, painter_on
from ui._widgets.labels import Label
from ui._widgets.layouts import column, row
from ui._widgets.theme import colours, legible, px, wash

_ = Catalogue("verne")


class CompassButton(DerivedButton):
    """The compass, in colour while it is ready. A click prepares its question."""

    def __init__(self, view_model: CharacterViewModel) -> None:
        super().__init__(view_model, "compass_ready", lambda: view_model.prepare("use_compass"))
        view_model.watch(self, lambda: self.value.shown, self._show)

    def sizeHint(self) -> QSize:
        return QSize(px(68), px(68))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, radius = colours(), self.height() / 2 - 3
        dark = accent_of(self) if self.value.value else QColor(c.edge)
        with painter_on(self) as painter:
            painter.translate(QRectF(self.rect()).center())
            draw_rose(painter, QPointF(), radius, dark, wash(dark, 0.16 if self.underMouse() else 0.05))
            if self.hasFocus():
                set_pen(painter, c.ink, 2)
                painter.drawEllipse(QPointF(), radius + 1.5, radius + 1.5)

    def _show(self, ready: Text) -> None:
        self.setAccessibleName(translate(joined([self.value.label, ready])))
        self.update()


def compass_card(view_model: CharacterViewModel) -> Card:
    def state() -> Text:
        if not view_model.model.compass.owned:
            return _("Not carried")
        return _("Consulted") if view_model.model.compass.used else _("Ready")

    def spent() -> bool:
        return bool(view_model.model.compass.owned and view_model.model.compass.used)

    accent = legible(view_model.accent)
    title = Label(view_model.label("compass"), face=view_model.heading, size=15, colour=accent, wrap=True)
    ask = action_button(view_model, "use_compass", _("Consult"))
    explored = action_button(view_model, "end_scene", _("New ground explored"), explored=True)
    take = Button(_("Take it"), lambda: view_model.set("compass.owned", True), icon="plus")
    buttons = row(
        shown_when(view_model, lambda: view_model.derived["compass_ready"].value, ask),
        shown_when(view_model, spent, explored),
        shown_when(view_model, lambda: not view_model.model.compass.owned, take),
        None,
    )
    caption = live(view_model, state, face=Face.GARAMOND_ITALIC, size=13, colour=colours().muted)
    return Card(
        view_model,
        "",
        row(CompassButton(view_model), (column(row((title, 1), caption), buttons, gap=0), 1), gap=10),
    )
