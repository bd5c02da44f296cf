"""Angular plates to click: a figure in a hexagon, a name, and what it does."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from rules._core.actions import Offer
from ui._fonts import Face
from ui._games.terry.shapes import bevelled, diamond, hexagon, upright
from ui._model.subject import Subject
from ui._widgets.buttons import Button
from ui._widgets.drawing import CENTRE, RIGHT, accent_of, painter_on, write
from ui._widgets.labels import set_tip
from ui._widgets.theme import Theme, colours, font, legible, px, wash

_MOST_PIPS = 9


class Legend(NamedTuple):
    """All that a plate shows."""

    badge: str
    name: str
    detail: str
    tip: str
    offer: Offer | None  # what a click prepares
    note: str = ""  # to the right of the name
    pips: tuple[int, int] = (0, 0)  # so many full, of so many
    colour: str = ""
    solid: bool = False  # a filled hexagon
    brief: bool = False  # a chip among many keeps to one line


def shape(
    painter: QPainter, outline: QPolygonF, fill: QColor | str, edge: QColor | str, width: float
) -> None:
    painter.setPen(QPen(QColor(edge), width, j=Qt.PenJoinStyle.MiterJoin))
    painter.setBrush(QColor(fill))
    painter.drawPolygon(outline)


class Plate(Button):
    """A line of a list: a weapon or a skill."""

    def __init__(self, subject: Subject) -> None:
        super().__init__("", self._prepare)
        self._subject, self.legend = subject, Legend("", "", "", "", None)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMaximumHeight(px(60))

    def show_legend(self, legend: Legend) -> None:
        self.legend = legend
        self.setAccessibleName(", ".join(filter(None, [legend.name, legend.badge, legend.note])))
        self.setAccessibleDescription(legend.tip)
        set_tip(self, legend.tip)
        self.setCursor(Qt.CursorShape.PointingHandCursor if legend.offer else Qt.CursorShape.ArrowCursor)
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(px(190), px(40))

    def minimumSizeHint(self) -> QSize:
        return QSize(px(120), self.sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        c, box = colours(), QRectF(self.rect()).adjusted(1, 1, -1, -1)
        with painter_on(self) as painter:
            if self.hasFocus() or (self.underMouse() and self.legend.offer):
                ground = wash(self._colour(), 0.09)
                shape(painter, bevelled(box, px(6)), ground, c.ink if self.hasFocus() else ground, 1.5)
            self._badge(painter, QPointF(px(19), box.center().y()), px(34))
            self._words(painter, box.adjusted(px(40), 0, -px(4), 0), Face.STRONG)

    def _words(self, painter: QPainter, area: QRectF, face: Face) -> None:
        """The detail takes a second line if there is room for one."""
        detail = self.legend.detail
        lines = list(filter(None, _two_lines(detail, area.width()) if area.height() >= px(47) else [detail]))
        top = area.center().y() - px(18 + 15 * len(lines)) / 2
        self._heading(painter, QRectF(area.x(), top, area.width(), px(18)), face)
        for index, words in enumerate(lines):
            line = QRectF(area.x(), top + px(18 + 15 * index), area.width(), px(15))
            write(painter, line, words, colours().muted, font(size=13))

    def _colour(self) -> QColor:
        return legible(self.legend.colour) if self.legend.colour else accent_of(self)

    def _badge(self, painter: QPainter, centre: QPointF, height: float) -> None:
        legend, colour, box = self.legend, self._colour(), upright(centre, height)
        shape(painter, hexagon(box), colour if legend.solid else colours().card, colour, 1.5)
        size = max(28, height / Theme.scale) * (0.48 if len(legend.badge) < 3 else 0.34)
        ink = colours().card if legend.solid else colour
        write(painter, box, legend.badge, ink, font(Face.STRONG, size), CENTRE)
        if not legend.badge:
            shape(painter, diamond(centre, height / 8), ink, ink, 1)

    def _heading(self, painter: QPainter, line: QRectF, face: Face) -> None:
        """The name, with the pips or else the note at the end of its line."""
        (full, count), colour = self.legend.pips, self._colour()
        if 0 < count <= _MOST_PIPS:
            used = count * px(10)
            for index in range(count):
                centre = QPointF(line.right() - used + (index + 0.5) * px(10), line.center().y())
                shape(painter, diamond(centre, px(4)), colour if index < full else colours().card, colour, 1)
        else:
            used = QFontMetrics(font(size=13)).horizontalAdvance(self.legend.note)
            write(painter, line, self.legend.note, colour, font(size=13), RIGHT)
        write(painter, line.adjusted(0, 0, -used - px(3), 0), self.legend.name, colours().ink, font(face))

    def _prepare(self) -> None:
        if offer := self.legend.offer:
            self._subject.prepare(offer.action, **offer.params)


class Chip(Plate):
    """A condition or a buff, with its turns left."""

    def sizeHint(self) -> QSize:
        if not self.legend.brief:
            return QSize(px(272), px(60))
        name = QFontMetrics(font(Face.CINZEL)).horizontalAdvance(self.legend.name)
        return QSize(min(name, px(200)) + px(48), px(30))

    def paintEvent(self, event: QPaintEvent) -> None:
        c, colour, box = colours(), self._colour(), QRectF(self.rect()).adjusted(1, 1, -1, -1)
        ground = wash(colour, 0.16 if self.underMouse() else 0.08)
        edge, width = (c.ink, 2) if self.hasFocus() else (colour, 1)
        with painter_on(self) as painter:
            shape(painter, bevelled(box, px(6 if self.legend.brief else 9)), ground, edge, width)
            if self.legend.brief:
                self._badge(painter, QPointF(px(19), box.center().y()), px(24))
                write(painter, box.adjusted(px(35), 0, -px(6), 0), self.legend.name, c.ink, font(Face.CINZEL))
                return
            self._badge(painter, QPointF(px(28), box.center().y()), px(44))
            self._words(painter, box.adjusted(px(54), 0, -px(8), 0), Face.CINZEL)


def _two_lines(text: str, width: float) -> tuple[str, str]:
    """What fits in that width, and the rest."""
    words, advance = text.split(" "), QFontMetrics(font(size=13)).horizontalAdvance
    count = 1
    while count < len(words) and advance(" ".join(words[: count + 1])) <= width:
        count += 1
    return " ".join(words[:count]), " ".join(words[count:])


class Plates(QWidget):
    """Plates are kept as their legends change, so that the focus stays where it is."""

    def __init__(
        self,
        subject: Subject,
        legends: Callable[[], Sequence[Legend]],
        layout: QLayout,
        kind: type[Plate] = Plate,
    ) -> None:
        super().__init__()
        self.plates: list[Plate] = []
        self._subject, self._layout, self._kind = subject, layout, kind
        self.setLayout(layout)
        subject.watch(self, legends, self._show)

    def _show(self, legends: Sequence[Legend]) -> None:
        while len(self.plates) > len(legends):
            gone = self.plates.pop()
            self._layout.removeWidget(gone)
            gone.hide()
            gone.deleteLater()
        while len(self.plates) < len(legends):
            self.plates.append(self._kind(self._subject))
            self._layout.addWidget(self.plates[-1])
        if self._kind is Plate:  # spare height goes below the list, not between its lines
            self.setMaximumHeight(px(60) * len(legends))
        for plate, legend in zip(self.plates, legends, strict=True):
            if plate.legend != legend:
                plate.show_legend(legend)


class Crest(QWidget):
    """A hexagon around an editor."""

    def __init__(self, editor: QWidget) -> None:
        super().__init__()
        self.setFixedSize(px(50), px(54))
        editor.setParent(self)
        editor.setFont(font(Face.STRONG, 19))
        editor.setFixedSize(px(42), px(26))
        editor.move(px(4), px(14))

    def paintEvent(self, event: QPaintEvent) -> None:
        accent, box = accent_of(self), QRectF(self.rect()).adjusted(1, 1, -1, -1)
        with painter_on(self) as painter:
            shape(painter, hexagon(box), wash(accent, 0.2), accent, 1.5)
            inner = hexagon(box.adjusted(px(3.5), px(4), -px(3.5), -px(4)))
            shape(painter, inner, colours().field, wash(accent, 0.5), 1)
