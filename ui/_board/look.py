"""What the board and the players' screen draw alike."""

import zlib

from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from rules._core.game import State
from rules._model.parsing import search_key
from rules._party.foes import split_name
from rules._party.players_view import SeenState
from ui._fonts import Face, make_font
from ui._widgets.drawing import CENTRE, write
from ui._widgets.theme import colours, legible, wash


def turn_colour() -> QColor:
    """No game's gauge, and no danger, has it."""
    return legible("#1d5fb0")


def chip_colours(state: State | SeenState) -> tuple[QColor | str, QColor | str]:
    """Its fill and its ink."""
    c = colours()
    if state.grave:
        return c.danger, c.card
    return (wash(c.good, 0.16), c.good) if state.boon else (c.warning_fill, c.warning)


_EMBLEM_COLOURS = ("#8c2f39", "#3f6b35", "#5b3f8c", "#8a5a14", "#1f6670", "#7a3263", "#4a4f8c", "#6b4a32")


# The shape tells two kinds apart where colour does not: a shield, a banner, a tower, a crest and a stone.
_OUTLINES = (
    ((0, 0), (1, 0), (1, 0.55), (0.85, 0.8), (0.5, 1), (0.15, 0.8), (0, 0.55)),
    ((0, 0), (1, 0), (1, 1), (0.5, 0.8), (0, 1)),
    (
        (0, 0),
        (0.22, 0),
        (0.22, 0.12),
        (0.39, 0.12),
        (0.39, 0),
        (0.61, 0),
        (0.61, 0.12),
        (0.78, 0.12),
        (0.78, 0),
        (1, 0),
        (1, 1),
        (0, 1),
    ),
    ((0, 0), (0.25, 0.12), (0.5, 0), (0.75, 0.12), (1, 0), (1, 0.7), (0.5, 1), (0, 0.7)),
    ((0.5, 0), (1, 0.22), (1, 0.72), (0.5, 1), (0, 0.72), (0, 0.22)),
)


def draw_emblem(painter: QPainter, rect: QRect | QRectF, name: str, *, is_ally: bool = False) -> None:
    """A foe with no picture gets a shield, of its kind's shape, colour and letter, with its own number."""
    stem, number = split_name(name)
    outline, tincture = divmod(zlib.crc32(search_key(stem).encode(errors="replace")), len(_EMBLEM_COLOURS))
    colour, box = QColor(_EMBLEM_COLOURS[tincture]), QRectF(rect)
    corners = _OUTLINES[outline % len(_OUTLINES)]
    shield = [QPointF(box.x() + x * box.width(), box.y() + y * box.height()) for x, y in corners]
    painter.setPen(QPen(colour, max(1, box.width() / 20)))
    painter.setBrush(QColor("#f6efe0") if is_ally else colour)
    painter.drawPolygon(shield)
    letters = stem[:1].upper() + (str(number) if stem != name.strip() else "")
    size = min(box.height() * 0.5, box.width() * 1.45 / max(2, len(letters)))
    words = box.adjusted(-2, 0, 2, -box.height() / 7)
    write(
        painter,
        words,
        letters,
        colour if is_ally else "#ffffff",
        make_font(Face.STRONG, max(6, round(size))),
        CENTRE,
    )
