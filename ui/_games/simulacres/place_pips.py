"""A track's places as pips. A click lays or lifts a marker."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QFontMetrics, QPaintEvent

from rules.games.simulacres._enums import TRACKS, Track
from rules.games.simulacres._places import Place, PlaceKind, places
from ui._blocks.binding import edits
from ui._blocks.pips import Pips, draw_pip
from ui._games.simulacres.drawings import caption, grouped, pip_of
from ui._language import translate
from ui._model.view_model import CharacterViewModel
from ui._pips import Pip
from ui._widgets.drawing import CENTRE, painter_on, rounded, write
from ui._widgets.theme import colours, font, legible, px, wash

_PITCH, _TIGHT, _LINE, _GAP, _CAPTION = 26, 21, 44, 4, 12


class PlacePips(Pips):
    """A plain line of the places that `keep` accepts."""

    def __init__(
        self,
        view_model: CharacterViewModel,
        track: Track,
        size: int,
        keep: Callable[[Place], bool] = lambda _place: True,
    ) -> None:
        self.view_model, self.track, self._keep = view_model, track, keep
        self.places: list[Place] = []
        super().__init__(view_model, track.label, self._read, self._click, size)

    def _read(self) -> list[Pip]:
        self.places = list(filter(self._keep, places(self.view_model.model, self.track)))
        return [pip_of(self.track, place) for place in self.places]

    def _click(self, index: int) -> None:
        offer = self.places[index].click
        self.view_model.act(offer.action, **offer.params)


class PipGroup(NamedTuple):
    box: QRectF
    places: Sequence[Place]


class GroupedPips(PlacePips):
    """Pips in named groups: bare for the base point, tinted for the component, framed for an item."""

    def __init__(self, view_model: CharacterViewModel, track: Track) -> None:
        self._laid: tuple[int, list[Place], list[PipGroup]] = (-1, [], [])
        super().__init__(view_model, track, 18)
        edits(self, "markers")
        view_model.watch(self, lambda: list(map(caption, self.places)), lambda _names: self.fit())

    def sizeHint(self) -> QSize:
        return QSize(px(200), px(_LINE))

    def minimumSizeHint(self) -> QSize:
        return QSize(px(150), px(_LINE))

    def heightForWidth(self, width: int) -> int:
        return round(max((pip_group.box.bottom() for pip_group in self._groups(width)), default=px(_LINE)))

    def box(self, index: int) -> QRectF:
        return self._boxes()[index]

    def paintEvent(self, event: QPaintEvent) -> None:
        c, colour, boxes = colours(), legible(TRACKS[self.track].colour), self._boxes()
        with painter_on(self) as painter:
            for box, held in self._centred():
                if held[0].kind is PlaceKind.COMPONENT:
                    rounded(painter, box, wash(colour, 0.17), radius=px(8))
                elif held[0].kind is not PlaceKind.BASE:
                    rounded(painter, box, c.card, wash(colour, 0.6), px(4))
                name = QRectF(box.x() + px(3), box.bottom() - px(18), box.width() - px(6), px(16))
                write(painter, name, translate(caption(held[0])), c.ink, font(size=_CAPTION), CENTRE)
            for box, pip in zip(boxes, self.pips, strict=True):
                draw_pip(painter, box, pip, colour)
            if self.hasFocus() and boxes:
                rounded(painter, boxes[self._cursor].adjusted(-4, -4, 4, 4), None, c.ink, 4, 1.5)

    def _groups(self, width: int) -> list[PipGroup]:
        """Qt asks about ten times for one edit."""
        if self._laid[:2] != (width, self.places):
            self._laid = (width, self.places, self._lay_out(width))
        return self._laid[2]

    def _lay_out(self, width: int) -> list[PipGroup]:
        across, metrics = max(1, (width - px(8)) // px(_PITCH)), QFontMetrics(font(size=_CAPTION))
        parts = [
            group[at : at + across] for group in grouped(self.places) for at in range(0, len(group), across)
        ]
        # Long names are shortened, then the pips close up, before any group moves to the next line.
        for widest, pitch in ((140, _PITCH), (110, _PITCH), (84, _PITCH), (58, _PITCH), (50, _TIGHT)):
            sizes = [
                max(
                    len(part) * px(pitch) + px(8),
                    min(metrics.horizontalAdvance(translate(caption(part[0]))) + px(12), px(widest)),
                )
                for part in parts
            ]
            if sum(sizes) + px(_GAP) * (len(sizes) - 1) <= width:
                break
        pip_groups, x, y = [], 0, 0
        for part, size in zip(parts, sizes, strict=True):
            if x and x + size > width:
                x, y = 0, y + px(_LINE + 2)
            pip_groups.append(PipGroup(QRectF(x, y, size, px(_LINE)), part))
            x += size + px(_GAP)
        return pip_groups

    def _centred(self) -> Iterator[PipGroup]:
        top = max(0, self.height() - self.heightForWidth(self.width())) // 2
        return (PipGroup(box.translated(0, top), held) for box, held in self._groups(self.width()))

    def _boxes(self) -> list[QRectF]:
        side = px(18)
        return [
            QRectF(
                box.center().x() + (at - (len(held) - 1) / 2) * pitch - side / 2, box.y() + px(6), side, side
            )
            for box, held in self._centred()
            for pitch in [min(px(_PITCH), (box.width() - px(8)) / len(held))]
            for at in range(len(held))
        ]
