"""Lays the stage out. It is drawn as if it were 1600 by 900, so that it reads alike on any screen."""

import re
from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QRadialGradient

from rules._model.text import signed
from rules._party.players_view import LastTime, PlayersView, SeenEntry, SeenRoll, SeenRow
from ui._board.stage import features
from ui._board.stage.cast import Cast
from ui._board.stage.scenery import (
    CARD,
    DANGER,
    DUSK,
    EDGE,
    GOLD,
    INK,
    MUTED,
    NIGHT,
    PAPER,
    PAPER_INK,
    TONES,
    card,
    fitted_font,
    lettering,
    paragraph,
)
from ui._fonts import Face
from ui._language import tr, translate
from ui._pictures import stored_picture
from ui._text.party import roll_text
from ui._widgets.dial import draw_clock
from ui._widgets.drawing import CENTRE, RIGHT, rounded, write

_WIDTH, _HEIGHT, _MARGIN, _GAP = 1600, 900, 50, 22
_SIDE = 480  # the width of the column that holds the turn, the dice and the clocks
_MOST_DICE, _MOST_CLOCKS, _MOST_IN_A_GALLERY = 12, 6, 5


class Stage:
    def __init__(self, painter: QPainter, seen: PlayersView, picture_of: Callable[[str], str]) -> None:
        self._painter, self._seen, self._picture_of = painter, seen, picture_of
        self._cast = Cast(painter, picture_of)

    def paint(self, window: QRectF) -> None:
        painter, seen = self._painter, self._seen
        light = QRadialGradient(window.center(), max(window.width(), window.height()) * 0.7)
        light.setStops([(0, QColor(DUSK)), (1, QColor(NIGHT))])
        painter.fillRect(window, light)
        scale = min(window.width() / _WIDTH, window.height() / _HEIGHT)
        painter.translate(window.center())
        painter.scale(scale, scale)
        painter.translate(-_WIDTH / 2, -_HEIGHT / 2)
        self._draw_heading()
        area = QRectF(_MARGIN, 112, _WIDTH - 2 * _MARGIN, _HEIGHT - 112 - 36)
        if seen.round:
            self._draw_fight(area)
        else:
            self._draw_scene(area)

    def _draw_heading(self) -> None:
        painter, seen = self._painter, self._seen
        line = QRectF(_MARGIN, 22, _WIDTH - 2 * _MARGIN, 60)
        if seen.round:
            write(
                painter, line, tr("Round {round}", round=seen.round), GOLD, lettering(46, Face.CINZEL), RIGHT
            )
        write(painter, line.adjusted(0, 0, -340, 0), translate(seen.title), MUTED, lettering(32, Face.CINZEL))
        rounded(painter, QRectF(line.x(), line.bottom() + 6, line.width(), 1.5), EDGE, radius=0)

    def _draw_fight(self, area: QRectF) -> None:
        main, side = _with_side(area)
        if self._seen.on_stage:
            self._draw_feature(main)
            self._cast.draw_order(side, self._seen.rows)
            return
        self._cast.draw_order(main, self._seen.rows)
        if turn := next((each for each in self._seen.rows if each.has_turn), None):
            self._draw_turn(QRectF(side.x(), side.y(), side.width(), 190), turn)
            side.setTop(side.y() + 190 + _GAP)
        self._draw_side(side)

    def _draw_scene(self, area: QRectF) -> None:
        seen = self._seen
        is_gallery = not seen.on_stage and len(seen.rows) <= _MOST_IN_A_GALLERY
        if seen.on_stage and seen.rows:
            self._cast.draw_strip(area.adjusted(0, area.height() - 108, 0, 0), seen.rows[:12])
            area = area.adjusted(0, 8, 0, -108 - _GAP - 8)
        if seen.clocks or (seen.rolls and not seen.on_stage):
            area, side = _with_side(area, 400)
            self._draw_side(side)
        if seen.on_stage:
            self._draw_feature(area)
        elif is_gallery:
            self._cast.draw_gallery(area, seen.rows)
        else:
            self._cast.draw_order(area, seen.rows, numbered=False)

    def _draw_feature(self, area: QRectF) -> None:
        match self._seen.on_stage:
            case LastTime() as last:
                features.draw_last_time(self._painter, area, last)
            case SeenEntry() as entry:
                features.draw_entry(
                    self._painter, area, entry, stored_picture(self._picture_of(entry.picture))
                )

    def _draw_turn(self, box: QRectF, row: SeenRow) -> None:
        painter = self._painter
        card(painter, box, is_lit=True)
        self._cast.draw_face(face := QRectF(box.x() + 18, box.y() + 18, 132, box.height() - 36), row)
        words = QRectF(face.right() + 20, face.y(), box.right() - face.right() - 36, 112)
        font, height = fitted_font(name := translate(row.name), words, Face.CINZEL, 42)
        paragraph(painter, words.adjusted(0, (112 - height) / 2, 0, 0), name, font, GOLD)
        if following := next((each for each in self._seen.rows if each.is_next), None):
            line = QRectF(words.x(), face.bottom() - 38, words.width(), 38)
            write(painter, line, tr("Next: {name}", name=following.name), INK, lettering(27, Face.BODY))

    def _draw_side(self, side: QRectF) -> None:
        clocks = self._seen.clocks[-_MOST_CLOCKS:]
        room = side.height() - (300 + _GAP if self._seen.rolls else 0)
        step = min(120, room / max(1, len(clocks)))
        if self._seen.rolls:
            self._draw_rolls(side.adjusted(0, 0, 0, -len(clocks) * step - (_GAP if clocks else 0)))
        top = (
            side.bottom() - len(clocks) * step
            if self._seen.rolls
            else side.center().y() - len(clocks) * step / 2
        )
        for place, clock in enumerate(clocks):
            self._draw_clock(QRectF(side.x(), top + place * step, side.width(), step), clock)

    def _draw_rolls(self, room: QRectF) -> None:
        """The last is large, with its dice. Earlier ones fill what is left."""
        painter, (last, *earlier) = self._painter, self._seen.rolls
        dice = [(size, face) for size, *faces in last.dice for face in faces][:_MOST_DICE]
        box = QRectF(room.x(), room.y(), room.width(), 290 if dice else 190)
        card(painter, box)
        inner = box.adjusted(20, 14, -20, -14)
        write(
            painter,
            QRectF(inner.x(), inner.y(), inner.width(), 40),
            translate(last.who),
            MUTED,
            lettering(27),
            CENTRE,
        )
        if dice:
            self._draw_dice(QRectF(inner.x(), inner.y() + 50, inner.width(), 92), dice)
        lead, _dot, rest = _without_faces(last).partition(" · ")
        words = QRectF(inner.x(), inner.bottom() - (112 if rest else 92), inner.width(), 58)
        write(
            painter,
            words,
            lead,
            TONES.get(last.tone, INK),
            fitted_font(lead, words, Face.STRONG, 44)[0],
            CENTRE,
        )
        write(
            painter,
            words.translated(0, 54),
            rest,
            INK,
            fitted_font(rest, words.adjusted(0, 0, 0, -18), Face.BODY, 28)[0],
            CENTRE,
        )
        for place, roll in enumerate(earlier[: int(room.bottom() - box.bottom() - 8) // 36]):
            line = QRectF(room.x() + 8, box.bottom() + 8 + place * 36, room.width() - 16, 36)
            write(painter, line, roll_text(roll), MUTED, lettering(22, Face.BODY))

    def _draw_dice(self, room: QRectF, dice: list[tuple[int, int]]) -> None:
        step = min(room.height() + 10, (room.width() + 10) / len(dice))
        for place, (size, face) in enumerate(dice):
            die = QRectF(room.center().x() + (place - len(dice) / 2) * step + 4, 0, step - 8, step - 8)
            die.moveTop(room.center().y() - die.height() / 2)
            rounded(self._painter, die, PAPER, radius=die.height() / (6 if size in (0, 6) else 2.6))
            shown = str(face) if size else signed(face).rstrip("1")
            write(
                self._painter,
                die,
                shown,
                PAPER_INK,
                lettering(die.height() * (0.6 if face < 100 else 0.45)),
                CENTRE,
            )

    def _draw_clock(self, room: QRectF, clock: SeenEntry) -> None:
        side, ink = room.height() - 14, DANGER if clock.filled == clock.size else GOLD
        dial = QRectF(room.x() + 8, room.y() + 7, side, side)
        draw_clock(self._painter, dial, clock.filled, clock.size, QColor(ink), QColor(CARD))
        words = room.adjusted(side + 28, 4, 0, -4)
        font, height = fitted_font(name := translate(clock.name), words, Face.STRONG, 32)
        paragraph(self._painter, words.adjusted(0, (words.height() - height) / 2, 0, 0), name, font, INK)


def _with_side(area: QRectF, width: float = _SIDE) -> tuple[QRectF, QRectF]:
    return area.adjusted(0, 0, -width - 36, 0), area.adjusted(area.width() - width, 0, 0, 0)


def _without_faces(roll: SeenRoll) -> str:
    """Its words end with the faces in brackets, which are drawn here."""
    return re.sub(r"( \[[^\]]*\])+$", "", translate(roll.result)) if roll.dice else translate(roll.result)
