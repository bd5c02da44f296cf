"""Those who are on the stage: in the order of a fight, or side by side."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from rules._core.game import Gauge
from rules._core.report_text import state_name
from rules._party.players_view import Health, SeenRow
from rules._registry import game_info
from ui._board.look import draw_emblem
from ui._board.stage.scenery import (
    CARD,
    DANGER,
    EDGE,
    GOLD,
    GOOD,
    INK,
    MUTED,
    NIGHT,
    card,
    draw_picture,
    lettering,
    lightened,
)
from ui._fonts import Face
from ui._framing import read_framing
from ui._language import translate
from ui._pictures import cropped, stored_picture
from ui._text.party import health_words
from ui._text.sheet import gauge_figure
from ui._widgets.drawing import CENTRE, RIGHT, rounded, write

_MOST_IN_A_COLUMN, _GAP = 14, 8


class Cast:
    def __init__(self, painter: QPainter, picture_of: Callable[[str], str]) -> None:
        self._painter, self._picture_of = painter, picture_of

    def draw_order(self, area: QRectF, rows: Sequence[SeenRow], *, numbered: bool = True) -> None:
        """One numbered list, which only a crowd breaks into columns."""
        across = max(1, ceil(len(rows) / _MOST_IN_A_COLUMN))
        down = max(1, ceil(len(rows) / across))
        width, height = (area.width() + _GAP) / across, min(124, (area.height() + _GAP) / down)
        for place, row in enumerate(rows):
            corner = (area.x() + place // down * width, area.y() + place % down * height)
            self._draw_line(QRectF(*corner, width - _GAP, height - _GAP), row, numbered * (place + 1))

    def draw_strip(self, area: QRectF, rows: Sequence[SeenRow]) -> None:
        across = min(len(rows), 6)
        for place, row in enumerate(rows):
            width, height = (
                min(480, (area.width() + _GAP) / across),
                (area.height() + _GAP) / ceil(len(rows) / across),
            )
            left = area.center().x() - (across * width - _GAP) / 2 + place % across * width
            self._draw_line(
                QRectF(left, area.y() + place // across * height, width - _GAP, height - _GAP), row
            )

    def draw_gallery(self, area: QRectF, rows: Sequence[SeenRow]) -> None:
        """With nothing else to show, each has a tall card."""
        painter, width = self._painter, min(330, (area.width() + 24) / max(1, len(rows)))
        for place, row in enumerate(rows):
            box = QRectF(
                area.center().x() + (place - len(rows) / 2) * width + 12, 0, width - 24, width * 1.05 + 210
            )
            box.moveTop(area.center().y() - box.height() / 2)
            painter.setOpacity(0.5 if row.out else 1)
            card(painter, box)
            self.draw_face(
                face := QRectF(box.x() + 14, box.y() + 14, box.width() - 28, (box.width() - 28) * 1.15), row
            )
            line = QRectF(face.x(), face.bottom() + 8, face.width(), 48)
            write(painter, line, translate(row.name), INK, lettering(min(32, width / 9.5)), CENTRE)
            for at, part in enumerate(self._health_parts(row, 2)):
                part(QRectF(face.x(), line.bottom() + at * 52, face.width(), 46))
            self._draw_states(QRectF(face.x(), box.bottom() - 46, face.width(), 32), row)
            painter.setOpacity(1)

    def draw_face(self, frame: QRectF, row: SeenRow) -> None:
        picture = self._picture_of(row.portrait)
        if image := stored_picture(picture):
            draw_picture(self._painter, frame, cropped(image, frame, read_framing(row.framing, picture)))
            rounded(self._painter, frame, None, EDGE, 2, 2)
        else:
            draw_emblem(self._painter, frame, translate(row.name), is_ally=row.side != "foe")

    def _draw_line(self, box: QRectF, row: SeenRow, number: int = 0) -> None:
        painter, height = self._painter, box.height()
        painter.setOpacity(0.45 if row.out else 1)
        card(painter, box, is_lit=row.has_turn)
        left = box.x() + 10
        if number:
            badge = QRectF(left, box.y(), 46, height)
            write(
                painter,
                badge,
                str(number),
                GOLD if row.has_turn else MUTED,
                lettering(min(38, height * 0.6), Face.CINZEL),
                CENTRE,
            )
            left = badge.right() + 8
        inset = min(9, height / 9)
        self.draw_face(
            face := QRectF(left, box.y() + inset, (height - 2 * inset) * 0.86, height - 2 * inset), row
        )
        room = QRectF(face.right() + 14, face.y(), box.right() - face.right() - 30, face.height())
        if room.width() > 520:
            health = QRectF(room.right() - 330, room.center().y() - 22, 330, 44)
            self._draw_health(health, row)
            self._draw_name(room.adjusted(0, 0, -346, 0), row)
        elif height > 70:
            self._draw_name(room.adjusted(0, 0, 0, -min(46, room.height() / 2)), row)
            self._draw_health(room.adjusted(0, room.height() - min(44, room.height() / 2), 0, 0), row)
        else:
            self._draw_name(room, row)
        painter.setOpacity(1)

    def _draw_name(self, room: QRectF, row: SeenRow) -> None:
        """Its states go under its name if there is the height, and else after it."""
        painter, name = self._painter, translate(row.name)
        is_stacked = bool(row.states) and room.height() > 66
        line = room.adjusted(0, 0, 0, -room.height() * 0.42) if is_stacked else room
        painter.setFont(lettering(min(38, line.height() * 0.72, room.width() / 7)))
        taken = min(painter.fontMetrics().horizontalAdvance(name) + 1, room.width())
        write(painter, line, name, INK)
        after = (
            room.adjusted(0, room.height() - 30, 0, 0) if is_stacked else room.adjusted(taken + 14, 0, 0, 0)
        )
        self._draw_states(QRectF(after.x(), after.center().y() - 15, after.width(), 30), row)

    def _draw_states(self, room: QRectF, row: SeenRow) -> None:
        """The gravest come first, and the last that fits counts those that do not."""
        painter, states = self._painter, sorted(row.states, key=lambda each: not each.grave)
        painter.setFont(lettering(room.height() * 0.68))
        for place, state in enumerate(states):
            text = translate(state_name(state))
            width, kept = painter.fontMetrics().horizontalAdvance(text) + 22, 40 * (place < len(states) - 1)
            if width + kept > room.width():
                write(painter, room, f"+{len(states) - place}" * (room.width() > 26), MUTED)
                return
            chip, ink = QRectF(room.x(), room.y(), width, room.height()), GOOD if state.boon else GOLD
            rounded(painter, chip, DANGER if state.grave else CARD, None if state.grave else ink, 15, 1.5)
            write(painter, chip, text, NIGHT if state.grave else ink, align=CENTRE)
            room = room.adjusted(width + 6, 0, 0, 0)

    def _draw_health(self, room: QRectF, row: SeenRow) -> None:
        parts = self._health_parts(row, 2 if room.width() > 250 else 1)
        width = (room.width() + 18) / max(1, len(parts))
        for place, part in enumerate(parts):
            part(QRectF(room.x() + place * width, room.y(), width - 18, room.height()))

    def _health_parts(self, row: SeenRow, most: int) -> list[Callable[[QRectF], object]]:
        if words := translate(health_words(row)):
            ink = DANGER if row.health in (Health.BADLY_HURT, Health.DOWN) and not row.out else MUTED
            return [
                lambda room: write(
                    self._painter, room, words, ink, lettering(min(30, room.height() * 0.7), Face.ITALIC)
                )
            ]
        gauges = sorted(row.gauges, key=lambda each: not each.vital)[:most]
        return [partial(self._draw_gauge, each, game_info(row.game).accent) for each in gauges]

    def _draw_gauge(self, gauge: Gauge, accent: str, room: QRectF) -> None:
        painter, figure = self._painter, gauge_figure(gauge)
        words, track = room.adjusted(0, 0, 0, -12), room.adjusted(0, room.height() - 10, 0, -1)
        write(
            painter,
            words,
            figure,
            DANGER if gauge.left <= 0 else INK,
            lettering(min(26, words.height() * 0.85)),
            RIGHT,
        )
        words.setRight(words.right() - painter.fontMetrics().horizontalAdvance(figure) - 6)
        write(
            painter, words, translate(gauge.label), MUTED, lettering(min(21, words.height() * 0.7), Face.BODY)
        )
        rounded(painter, track, NIGHT, radius=4.5)
        if gauge.max > 0 and gauge.figure > 0:
            track.setWidth(max(9, track.width() * min(1, gauge.figure / gauge.max)))
            rounded(painter, track, lightened(gauge.colour or accent), radius=4.5)
