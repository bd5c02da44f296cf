"""The sheet's cards, each headed by an emblem, a title and a double rule."""

from functools import cache

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPaintEvent, QPixmap
from PySide6.QtWidgets import QLayout, QSizePolicy

from ui._blocks.card import Card
from ui._games.ami.drawings import draw_emblem
from ui._model.view_model import CharacterViewModel
from ui._widgets.buttons import Button
from ui._widgets.drawing import accent_of, painter_on, rounded
from ui._widgets.entries import Entry
from ui._widgets.labels import Label
from ui._widgets.layouts import Item, boxed
from ui._widgets.theme import colours, px, wash


def expanding(layout: QLayout) -> Item:
    """Its lines share the card's spare height, which would otherwise push the title down."""
    layout.setContentsMargins(0, 0, 0, px(1))
    holder = boxed(layout)
    holder.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
    return holder, 1


def framed_while_creating(view_model: CharacterViewModel, *entries: Entry) -> None:
    """Scores that seldom change read as print in play, and as boxes to fill on a new character."""

    def show(creating: bool) -> None:
        for entry in entries:
            entry.bare = not creating
            entry.update()

    view_model.watch(entries[0], lambda: view_model.model.creating, show)


@cache
def _dots(colour: str, ratio: float) -> QPixmap:
    """A tile of the leaders: stroking each dot would slow every repaint."""
    tile = QPixmap(QSize(64, 2) * ratio)
    tile.setDevicePixelRatio(ratio)
    tile.fill(Qt.GlobalColor.transparent)
    with painter_on(tile) as painter:
        for x in range(0, 64, 4):
            rounded(painter, QRectF(x, 0, 1.3, 1.3), colour, radius=0.65)
    return tile


class EmblemCard(Card):
    def __init__(
        self, view_model: CharacterViewModel, title: object, emblem: str, *items: Item, beside: Item = None
    ) -> None:
        super().__init__(view_model, title, *items, beside=beside, gap=9)
        self.leaders: list[Button] = []  # a dotted line joins each name to its score
        self._emblem = emblem
        self.body.setContentsMargins(px(11), px(5), px(11), px(6))
        self._title = self.findChildren(Label)[0]
        self._title.setContentsMargins(px(27), 0, 0, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        heading, accent = QRectF(self._title.geometry()), accent_of(self)
        heading.setRight(self.width() - heading.left())
        with painter_on(self) as painter:
            if event.rect().top() <= heading.bottom() + px(6):
                box = QRectF(heading.x() + px(2), heading.center().y() - px(10), px(19), px(19))
                draw_emblem(painter, box, self._emblem, accent)
                for drop, strength in ((1, 0.6), (3, 0.22)):
                    rule = QRectF(heading.x(), heading.bottom() + px(drop + 1), heading.width(), 1)
                    painter.fillRect(rule, wash(accent, strength))
            dots = _dots(colours().edge, self.devicePixelRatioF())
            for name in self.leaders:
                place = QRect(name.mapTo(self, QPoint()), name.size())
                start, y = place.x() + name.sizeHint().width() + px(2), place.bottom() - px(6)
                if start < place.right() and event.rect().intersects(place):
                    painter.drawTiledPixmap(QRect(start, y, place.right() - start, 2), dots)
