"""The players' screen: for a television or a video call. It paints a `PlayersView` and nothing else."""

from math import ceil

from PySide6.QtCore import QMetaObject, QObject, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QGuiApplication,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QScreen,
)
from PySide6.QtWidgets import QApplication, QWidget

from rules._core.report_text import state_name
from rules._party.players_view import Health, PlayersView, SeenRow, players_view
from rules._registry import game_info
from ui._blocks.portrait import draw_portrait
from ui._board.look import chip_colours, turn_colour
from ui._board.party_controller import PartyController
from ui._fonts import Face, make_font
from ui._language import tr, translate
from ui._text.party import health_words, players_text
from ui._text.sheet import gauge_figure
from ui._widgets.drawing import CENTRE, RIGHT, bar, draw_icon, painter_on, rounded, write
from ui._widgets.theme import colours, legible, tone_colour, wash

_ROLLS_SHOWN, _GAUGES_SHOWN = 3, 3


class PlayersWindow(QWidget):
    """It has no parent, so that it stays up, and can be shared, while the GM's window is minimised."""

    accessible_role = "Window"

    def __init__(self, controller: PartyController) -> None:
        super().__init__()
        self._controller = controller
        self._connections: list[QMetaObject.Connection] = []
        self._unplugged_state: Qt.WindowState | None = None  # as it was, while its monitor is away
        self.seen: PlayersView = players_view(controller.loaded)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setMinimumSize(480, 270)
        self.resize(960, 540)
        self.follow(controller)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.screenRemoved.connect(self._step_aside)
        application.screenAdded.connect(self._come_back)

    def follow(self, controller: PartyController) -> None:
        """A change of look gives the party a new controller, and this window must not even blink."""
        for connection in self._connections:
            QObject.disconnect(connection)
        self._controller.players_screen = None
        self._controller, controller.players_screen = controller, self
        self._connections = [
            controller.changed.connect(self.refresh),
            controller.destroyed.connect(self.deleteLater),
        ]
        self.setWindowTitle(tr("Players' screen"))
        self.setAccessibleName(self.windowTitle())
        self.refresh()

    def bring_up(self, gm_window: QWidget) -> None:
        others = [each for each in QGuiApplication.screens() if each is not gm_window.screen()]
        if others and not self.isVisible():
            self._move_to(others[0])
        self._unplugged_state = None
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()

    def _move_to(self, monitor: QScreen) -> None:
        self.setGeometry(monitor.availableGeometry().adjusted(40, 60, -40, -40))

    def _step_aside(self, removed: QScreen) -> None:
        """The system would drop this window over the GM's, and may have done so already."""
        others = (each for each in QApplication.topLevelWidgets() if each is not self and each.isVisible())
        covers_the_gm = any(each.screen() is self.screen() for each in others)
        if self.isVisible() and (self.screen() is removed or covers_the_gm):
            self._unplugged_state = self.windowState()
            self.setWindowState(Qt.WindowState.WindowNoState)
            self.hide()

    def _come_back(self, added: QScreen) -> None:
        if self._unplugged_state is not None:
            self._move_to(added)
            self.setWindowState(self._unplugged_state)
            self._unplugged_state = None
            self.show()

    def refresh(self) -> None:
        if self.isVisible():
            self.seen = players_view(self._controller.loaded)
            self.setAccessibleDescription(players_text(self.seen))
            self.update()

    def showEvent(self, event: object) -> None:
        self.refresh()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 or (event.key() == Qt.Key.Key_Escape and self.isFullScreen()):
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Every length is a share of the window's, so that it reads alike on any screen."""
        c, seen, unit = colours(), self.seen, min(self.height() / 100, self.width() / 160)
        page = QRectF(self.rect()).adjusted(3 * unit, 2 * unit, -3 * unit, -2 * unit)
        heading, rolls = QRectF(page.x(), page.y(), page.width(), 9 * unit), seen.rolls[:_ROLLS_SHOWN]
        with painter_on(self) as painter:
            if seen.round:
                write(
                    painter,
                    heading,
                    tr("Round {round}", round=seen.round),
                    turn_colour(),
                    _font(6.5 * unit),
                    RIGHT,
                )
                heading.setRight(heading.right() - 36 * unit)
            write(painter, heading, translate(seen.title), c.ink, _font(5.5 * unit, Face.CINZEL))
            self._rows(painter, page.adjusted(0, 11 * unit, 0, -18 * unit), unit)
            for place, roll in enumerate(rolls):
                line = QRectF(page.x(), page.bottom() - (17.5 - 6 * place) * unit, page.width(), 6 * unit)
                size, who = (3.8 if place else 5) * unit, translate(roll.who)
                write(
                    painter,
                    line.adjusted(0, 0, -line.width() / 2, 0),
                    who,
                    c.muted if place else c.ink,
                    _font(size),
                )
                line.setLeft(
                    line.x()
                    + min(line.width() / 2, painter.fontMetrics().horizontalAdvance(who))
                    + 2 * unit * bool(who)
                )
                write(painter, line, translate(roll.result), tone_colour(roll.tone) if roll.tone else c.ink)

    def _rows(self, painter: QPainter, area: QRectF, unit: float) -> None:
        rows = self.seen.rows
        across = 1 if len(rows) <= 3 else 2 if len(rows) <= 10 else ceil(len(rows) / 7)
        down = max(1, ceil(len(rows) / across))
        width, height = (area.width() + 2 * unit) / across, min(area.height() / down, 24 * unit)
        for place, row in enumerate(rows):
            corner = (area.x() + place // down * width, area.y() + place % down * height)
            _card(painter, QRectF(*corner, width - 2 * unit, height - unit), row)


def _font(size: float, face: Face = Face.STRONG) -> QFont:
    return make_font(face, max(6, round(size)))


def _card(painter: QPainter, card: QRectF, row: SeenRow) -> None:
    c, unit, accent = colours(), card.height() / 100, legible(game_info(row.game).accent)
    painter.setOpacity(0.55 if row.out else 1)
    fill, edge = (
        (wash(turn_colour(), 0.22), turn_colour()) if row.has_turn else (QColor(c.card), QColor(c.line))
    )
    rounded(painter, card, fill, edge, 10 * unit, 5 * unit if row.has_turn else 1)
    face = QRectF(card.x() + 9 * unit, card.y() + 9 * unit, 70 * unit, 82 * unit).toRect()
    if row.side == "member" or row.portrait:
        draw_portrait(painter, face, row.portrait, translate(row.name), accent, row.framing)
    else:
        rounded(painter, face, c.muted if row.side == "foe" else c.tint, radius=6 * unit)
        icon = QRectF(
            face.center().x() - 22 * unit, face.center().y() - 22 * unit, 44 * unit, 44 * unit
        ).toRect()
        draw_icon(painter, icon, *(("swords", c.card) if row.side == "foe" else ("shield", c.muted)))
    top = QRectF(card.x() + 90 * unit, card.y() + 7 * unit, card.width() - 100 * unit, 40 * unit)
    name = ("▶ " if row.has_turn else "") + translate(row.name)
    painter.setFont(_font(33 * unit))
    taken = min(painter.fontMetrics().horizontalAdvance(name), top.width() * (0.62 if row.states else 1))
    write(painter, QRectF(top.x(), top.y(), taken + 1, top.height()), name, c.ink)
    _chips(painter, top.adjusted(taken + 8 * unit, 5 * unit, 0, -5 * unit), row)
    below = top.translated(0, 44 * unit)
    grave = row.health in (Health.BADLY_HURT, Health.DOWN) and not row.out
    write(painter, below, translate(health_words(row)), c.danger if grave else c.muted, _font(28 * unit))
    gauges = sorted(row.gauges, key=lambda each: not each.vital)[:_GAUGES_SHOWN]
    for place, gauge in enumerate(gauges):
        step = (below.width() + 12 * unit) / len(gauges)
        cell = QRectF(below.x() + place * step, below.y(), step - 12 * unit, 28 * unit)
        track = QRectF(cell.x(), cell.bottom() + 2 * unit, cell.width(), 9 * unit)
        bar(
            painter,
            track,
            gauge.left / gauge.max if gauge.max > 0 else 0,
            legible(gauge.colour) if gauge.colour else accent,
        )
        write(
            painter,
            cell,
            gauge_figure(gauge),
            c.danger if gauge.left <= 0 else c.ink,
            _font(24 * unit),
            RIGHT,
        )
        cell.setRight(cell.right() - painter.fontMetrics().horizontalAdvance(gauge_figure(gauge)) - 3 * unit)
        write(
            painter,
            cell,
            translate(gauge.label),
            c.muted,
            _font((19 if len(gauges) < 3 else 15) * unit, Face.BODY),
        )
    painter.setOpacity(1)


def _chips(painter: QPainter, room: QRectF, row: SeenRow) -> None:
    """The gravest first; the last that fits counts those that do not."""
    painter.setFont(_font(room.height() * 0.66))
    states = sorted(row.states, key=lambda each: not each.grave)
    for place, state in enumerate(states):
        text = translate(state_name(state))
        width = painter.fontMetrics().horizontalAdvance(text) + room.height() * 0.7
        kept = room.height() * 1.3 if place < len(states) - 1 else 0
        if place and width + kept > room.width():
            write(painter, room, f"+{len(states) - place}", colours().muted)
            return
        chip = QRectF(room.x(), room.y(), min(width, room.width() - kept), room.height())
        fill, ink = chip_colours(state)
        rounded(painter, chip, fill, radius=chip.height() / 2)
        write(painter, chip.adjusted(2, 0, -2, 0), text, ink, align=CENTRE)
        room.setLeft(chip.right() + room.height() * 0.15)
