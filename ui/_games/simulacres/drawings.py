"""How tracks and places look, on screen and on paper alike."""

from cmath import rect, tau
from collections.abc import Sequence
from itertools import groupby

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPolygonF

from rules._model.text import Catalogue, Text
from rules.games.simulacres._enums import TRACKS, Track
from rules.games.simulacres._places import Place, PlaceKind
from ui._pips import Pip, PipShape

_ = Catalogue("simulacres")

SHAPES: dict[Track, PipShape] = {
    Track.PV: "circle",
    Track.PS: "triangle",
    Track.EP: "square",
    Track.PM: "diamond",
}


def pip_of(track: Track, place: Place) -> Pip:
    tip = _("{track}, {place}: {click}", track=track.short, place=place.label, click=place.click.label)
    return Pip("crossed" if place.marked else "full", SHAPES[track], TRACKS[track].colour, tip)


def grouped(places: Sequence[Place]) -> list[list[Place]]:
    """The base point, the component's points, then each card's pips."""
    return [list(group) for _key, group in groupby(places, lambda place: (place.kind, place.item))]


def caption(place: Place) -> Text:
    return _("Base") if place.kind is PlaceKind.BASE else place.label


def draw_level(painter: QPainter, end: QPointF, level: int, size: float) -> None:
    """A star for each level of a card, leftwards from `end`, with the painter's pen and brush."""
    points = [rect(size / (4.4 if at % 2 else 2), tau * (at / 10 - 0.25)) for at in range(10)]
    star = QPolygonF([QPointF(point.real, point.imag) for point in points])
    for at in range(level):
        painter.drawPolygon(star.translated(end.x() - (at + 0.5) * size, end.y()))
