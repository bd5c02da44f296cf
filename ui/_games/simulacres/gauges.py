"""The four tracks at a glance, in the header."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QFontMetrics, QPaintEvent
from PySide6.QtWidgets import QLayout, QWidget

from rules.games.simulacres._enums import TRACKS, Track
from rules.games.simulacres._places import is_down, places
from ui._blocks.derived import DerivedBadge
from ui._blocks.pips import draw_pip
from ui._fonts import Face
from ui._games.simulacres.drawings import pip_of
from ui._language import translate
from ui._model.view_model import CharacterViewModel
from ui._pips import Pip
from ui._widgets.drawing import CENTRE, painter_on, rounded, write
from ui._widgets.labels import hint
from ui._widgets.layouts import row
from ui._widgets.theme import colours, font, legible, px


class TrackTile(QWidget):
    accessible_role = "Grouping"

    def __init__(self, view_model: CharacterViewModel, track: Track) -> None:
        super().__init__()
        self.accent, self._track = TRACKS[track].colour, track
        self._pips: list[Pip] = []
        self._down = False
        self.setAccessibleName(translate(track))
        left, total = (
            DerivedBadge(view_model, f"{track}.left", 19),
            DerivedBadge(view_model, f"{track}.max", 13),
        )
        layout = row(None, left, hint("/", wrap=False), total, None, gap=2)
        layout.setContentsMargins(px(3), px(24), px(3), px(24))
        self.setLayout(layout)
        self._name_font = font(Face.STRONG, 13)
        self.setFixedHeight(px(80))
        view_model.watch(
            self, lambda: [pip_of(track, place) for place in places(view_model.model, track)], self._show
        )
        view_model.watch(self, lambda: is_down(view_model.model, track), self._show_state)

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


def gauges(view_model: CharacterViewModel) -> QLayout:
    return row(*(TrackTile(view_model, track) for track in Track), gap=5)
