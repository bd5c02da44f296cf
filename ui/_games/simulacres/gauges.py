"""The four tracks at a glance, in the header."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QFontMetrics, QPaintEvent
from PySide6.QtWidgets import QLayout, QWidget

from rules.games.simulacres._enums import TRACKS, Track
from rules.games.simulacres._places import is_down, places
from ui._blocks.derived import Figure
from ui._blocks.gauges import draw_pip
from ui._fonts import Face
from ui._games.simulacres.drawings import pip_of
from ui._language import translate
from ui._model.subject import Subject
from ui._pips import Pip
from ui._widgets.drawing import CENTRE, painter_on, rounded, write
from ui._widgets.labels import hint
from ui._widgets.layouts import row
from ui._widgets.theme import colours, font, legible, px


class TrackTile(QWidget):
    def __init__(self, subject: Subject, track: Track) -> None:
        super().__init__()
        self.accent, self._track = TRACKS[track].colour, track
        self._pips: list[Pip] = []
        self._down = False
        left, total = Figure(subject, f"{track}.left", 19), Figure(subject, f"{track}.max", 13)
        layout = row(None, left, hint("/", wrap=False), total, None, gap=2)
        layout.setContentsMargins(px(3), px(24), px(3), px(24))
        self.setLayout(layout)
        self._name_font = font(Face.STRONG, 13)
        self.setFixedHeight(px(80))
        subject.watch(
            self, lambda: [pip_of(track, place) for place in places(subject.model, track)], self._show
        )
        subject.watch(self, lambda: is_down(subject.model, track), self._show_state)

    def sizeHint(self) -> QSize:
        return super().sizeHint().expandedTo(QSize(self._width_of(translate(self._track)), 0))

    def _width_of(self, name: str) -> int:
        return QFontMetrics(self._name_font).horizontalAdvance(name) + px(8)

    def paintEvent(self, event: QPaintEvent) -> None:
        colour, band = legible(self.accent), QRectF(0, 0, self.width(), px(22))
        with painter_on(self) as painter:
            rounded(
                painter, self.rect(), None, colour if self._down else colours().line, px(8), 1 + self._down
            )
            painter.setClipRect(band)
            rounded(painter, self.rect(), colour, radius=px(8))
            painter.setClipping(False)
            name = translate(TRACKS[self._track].state if self._down else self._track)
            if self._width_of(name) > self.width():
                name = self._track.short
            write(painter, band, name, colours().card, self._name_font, CENTRE)
            pitch = min(px(17), (self.width() - px(10)) / max(1, len(self._pips)))
            side = pitch * 0.66
            # Any smaller and they would be a blur: the figures and the mat still tell.
            for at, pip in enumerate(self._pips if pitch >= px(9) else []):
                x = self.width() / 2 + (at - (len(self._pips) - 1) / 2) * pitch
                draw_pip(
                    painter, QRectF(x - side / 2, self.height() - px(13) - side / 2, side, side), pip, colour
                )

    def _show(self, pips: list[Pip]) -> None:
        self._pips = pips
        self.update()

    def _show_state(self, down: bool) -> None:
        self._down = down
        self.update()


def gauges(subject: Subject) -> QLayout:
    return row(*(TrackTile(subject, track) for track in Track), gap=5)
