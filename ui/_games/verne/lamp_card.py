"""The Lampe Ruhmkorff's card: a drawing of the lamp, and its buttons."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPixmap, QRadialGradient
from PySide6.QtWidgets import QSizePolicy, QWidget

from rules._model.text import Catalogue, Text, joined, signed
from rules.games.verne._character import LAMP_MINUTES, Lamp
from rules.games.verne._derived import LAMP_DEFENCE
from rules.games.verne._lamp import duration
from ui._blocks.action_buttons import action_button
from ui._blocks.binding import shown_when
from ui._blocks.card import Card
from ui._blocks.derived import DerivedButton
from ui._fonts import Face
from ui._games.verne import drawings
from ui._games.verne.drawings import LampColours, set_pen
from ui._geometry import polygon
from ui._language import translate
from ui._model.view_model import CharacterViewModel
from ui._widgets.buttons import Button
from ui._widgets.drawing import CENTRE, painter_on, rounded, write
from ui._widgets.layouts import row
from ui._widgets.theme import font, px

_ = Catalogue("verne")

# A cavern is dark in either theme.
_ROCK, _GLOW, _LIGHT_TEXT, _DIM_TEXT = "#1d1710", "#ffc65c", "#fff3d9", "#c2b49c"
_ALIGHT = LampColours(*map(QColor, ("#3b2708", "#d9a441", "#7c4d22", "#ffcf66", "#ffffff", "#c9963a")))
_OUT = LampColours(*map(QColor, ("#a8987c", "#4a3c26", "#33281a", "#262019", "#6f675a", "#a8987c")))
_HOURS = LAMP_MINUTES // 60
# Where each hangs along the roof, and how far, as shares of the cavern.
_STALACTITES = ((0.04, 0.2), (0.11, 0.1), (0.2, 0.14), (0.36, 0.06), (0.62, 0.08), (0.78, 0.13), (0.93, 0.19))


class LampStatus(NamedTuple):
    lamp: Lamp
    shining: bool

    @property
    def time(self) -> Text:
        return duration(self.lamp.minutes_left) if self.lamp.owned else "—"

    @property
    def state(self) -> Text:
        if not self.lamp.owned:
            return _("No lamp")
        if self.lamp.broken:
            return _("Broken")
        if self.shining:
            return _("Lit")
        return _("Out") if self.lamp.minutes_left else _("Run out")


class LampButton(DerivedButton):
    """The glow shrinks with the hours left. A click lights the lamp, or puts it out."""

    def __init__(self, view_model: CharacterViewModel) -> None:
        super().__init__(view_model, "lamp_shining", self._switch)
        self._drawn: object = None
        self.setMaximumHeight(px(480))  # beside a very long list
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        view_model.watch(self, lambda: LampStatus(view_model.model.lamp, bool(self.value.value)), self._show)

    def sizeHint(self) -> QSize:
        return QSize(px(220), px(170))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio = self.devicePixelRatioF()
        if (wanted := (self.status, self.size(), ratio)) != self._drawn:  # it takes milliseconds to draw
            self._drawn, self._picture = wanted, QPixmap(self.size() * ratio)
            self._picture.setDevicePixelRatio(ratio)
            self._picture.fill(Qt.GlobalColor.transparent)
            self._draw()
        with painter_on(self) as painter:
            painter.drawPixmap(0, 0, self._picture)
            if self.hasFocus():
                rounded(painter, self.rect().adjusted(2, 2, -2, -2), None, _LIGHT_TEXT, 5, 2)

    def _draw(self) -> None:
        whole, (lamp, shining) = QRectF(self.rect()), self.status
        floor = whole.height() - px(40)
        tall = min(floor - px(18), px(190))
        stand = QRectF(px(8), floor + px(3) - tall, whole.width() * 0.53, tall)
        with painter_on(self._picture) as painter:
            rounded(painter, whole, _ROCK, radius=6)
            if shining:
                self._paint_glow(painter, drawings.light_centre(stand))
            self._paint_rock(painter, floor)
            painter.setOpacity(1 if lamp.owned else 0.3)
            drawings.draw_lamp(painter, stand, _ALIGHT if shining else _OUT, cracked=lamp.broken)
            painter.setOpacity(1)
            self._paint_words(
                painter, QRectF(stand.right(), floor / 2 - px(22), whole.width() * 0.42, px(36))
            )
            self._paint_hours(painter, QRectF(px(12), floor + px(11), whole.width() - px(24), px(8)))

    def _paint_glow(self, painter: QPainter, centre: QPointF) -> None:
        charge = min(1, self.status.lamp.minutes_left / LAMP_MINUTES)
        halo = QRadialGradient(centre, px(70 + 95 * charge))
        for place, strength in ((0, 1), (0.22, 0.62), (0.5, 0.2), (1, 0)):
            colour = QColor(_GLOW)
            colour.setAlphaF(strength)
            halo.setColorAt(place, colour)
        painter.setBrush(halo)
        painter.drawRoundedRect(self.rect(), 6, 6)

    def _paint_rock(self, painter: QPainter, floor: float) -> None:
        width, height = self.width(), self.height()
        wall, outline = QRectF(0, 0, width, floor), QPainterPath()
        set_pen(painter, QColor(214, 170, 100, 42), 1)
        for bed in (0.2, 0.27, 0.72, 0.8, 0.91):
            painter.drawPolyline(polygon(*drawings.bed_line(wall, bed)))
        drawings.draw_ammonite(painter, QPointF(width * 0.84, floor * 0.87), px(13))
        roof: list[tuple[float, float]] = [(0, 0), (0, px(8))]
        for along, drop in _STALACTITES:
            x = width * along
            roof += [(x - px(9), px(6)), (x - px(3), floor * drop / 2), (x, floor * drop), (x + px(7), px(7))]
        rock = QPainterPath()
        rock.addPolygon(polygon(*roof, (width, px(9)), (width, 0), (0, 0)))
        rock.addRect(QRectF(0, floor, width, height - floor))
        outline.addRoundedRect(QRectF(self.rect()), 6, 6)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.fillPath(rock.intersected(outline), QColor(_ROCK).darker(170))

    def _paint_words(self, painter: QPainter, line: QRectF) -> None:
        status, colour = self.status, _LIGHT_TEXT if self.status.shining else _DIM_TEXT
        write(painter, line, translate(status.time), colour, font(Face.GARAMOND, 27), CENTRE)
        line = QRectF(line.x(), line.bottom(), line.width(), px(19))
        write(painter, line, translate(status.state), colour, font(Face.GARAMOND_ITALIC, 15), CENTRE)
        if status.shining:
            bonus = translate(joined([_("Defence"), signed(LAMP_DEFENCE)], " "))
            write(painter, line.translated(0, px(20)), bonus, colour, font(size=13), CENTRE)

    def _paint_hours(self, painter: QPainter, scale: QRectF) -> None:
        lamp, shining = self.status
        pitch, hours = scale.width() / _HOURS, lamp.minutes_left / 60 if lamp.owned else 0
        for hour in range(_HOURS):
            cell = QRectF(scale.x() + hour * pitch + 1, scale.y(), pitch - 3, scale.height())
            figure = cell.translated(0, px(12))
            rounded(painter, cell, None, _OUT.coil, 2)
            write(painter, figure, str(hour + 1), _DIM_TEXT, font(size=11), CENTRE)
            if hours > hour:
                cell.setWidth(cell.width() * min(1, hours - hour))
                rounded(painter, cell, _GLOW if shining else _DIM_TEXT, radius=2)

    def _show(self, status: LampStatus) -> None:
        self.status = status
        time = status.time if status.lamp.owned else ""
        self.setAccessibleName(translate(joined([_("Ruhmkorff lamp"), status.state, time])))
        self.update()

    def _switch(self) -> None:
        self.view_model.act("put_out_lamp" if self.status.lamp.lit else "light_lamp")


def lamp_card(view_model: CharacterViewModel) -> Card:
    def lamp() -> Lamp:
        held: Lamp = view_model.model.lamp
        return held

    def whole() -> bool:
        return lamp().owned and not lamp().broken

    def time_button(minutes: int, words: Text) -> QWidget:
        button = action_button(view_model, "pass_time", words, at_once=True, minutes=minutes)
        button.setAccessibleName(translate(joined([_("Let time pass"), duration(minutes)])))
        return shown_when(view_model, whole, button)

    lamp_button = LampButton(view_model)
    switch = Button("", lamp_button.click)
    view_model.watch(switch, lambda: _("Put out") if lamp().lit else _("Light"), switch.set_words)
    take = Button(_("Take a lamp"), lambda: view_model.set("lamp", Lamp(owned=True)), icon="plus")
    break_button = action_button(view_model, "break_lamp", _("Break"), look="quiet")
    break_button.setFixedHeight(px(22))
    any_time = action_button(view_model, "pass_time", "…", look="quiet")
    any_time.setAccessibleName(translate(joined([_("Let time pass"), "…"], "")))
    controls = row(
        shown_when(view_model, whole, switch),
        shown_when(view_model, lambda: not whole(), take),
        None,
        time_button(10, _("−10 min")),
        time_button(60, _("−1 h")),
        shown_when(view_model, whole, any_time),
        gap=4,
    )
    return Card(
        view_model,
        view_model.label("lamp"),
        (lamp_button, 1),
        controls,
        beside=shown_when(view_model, whole, break_button),
    )
