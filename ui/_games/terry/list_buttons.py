"""List buttons: a number in a hexagon, a name and a description."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from rules._core.actions import FollowUp
from ui._fonts import Face
from ui._games.terry.drawings import bevelled, diamond, hexagon, hexagon_box
from ui._model.view_model import CharacterViewModel
from ui._widgets.buttons import Button
from ui._widgets.drawing import CENTRE, RIGHT, accent_of, painter_on, write
from ui._widgets.labels import set_tip
from ui._widgets.theme import Theme, colours, font, legible, px, wash

_MOST_PIPS = 9


class ButtonContent(NamedTuple):
    """What a list button shows."""

    badge: str
    name: str
    detail: str
    tip: str
    follow_up: FollowUp | None  # what a click prepares
    note: str = ""  # to the right of the name
    pips: tuple[int, int] = (0, 0)  # so many full, of so many
    colour: str = ""
    solid: bool = False  # a filled hexagon
    brief: bool = False  # a chip among many keeps to one line


def draw_polygon(
    painter: QPainter, outline: QPolygonF, fill: QColor | str, edge: QColor | str, width: float
) -> None:
    painter.setPen(QPen(QColor(edge), width, j=Qt.PenJoinStyle.MiterJoin))
    painter.setBrush(QColor(fill))
    painter.drawPolygon(outline)


class ListButton(Button):
    """A line of a list: a weapon or a skill."""

    def __init__(self, view_model: CharacterViewModel) -> None:
        super().__init__("", self._prepare)
        self._view_model, self.content = view_model, ButtonContent("", "", "", "", None)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMaximumHeight(px(60))

    def show_content(self, content: ButtonContent) -> None:
        size, self.content = self.sizeHint(), content
        self.setAccessibleName(", ".join(filter(None, [content.name, content.badge, content.note])))
        set_tip(self, content.tip)
        self.setCursor(Qt.CursorShape.PointingHandCursor if content.follow_up else Qt.CursorShape.ArrowCursor)
        if size != self.sizeHint():
            self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(px(190), px(40))

    def minimumSizeHint(self) -> QSize:
        return QSize(px(120), self.sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        c, box = colours(), QRectF(self.rect()).adjusted(1, 1, -1, -1)
        with painter_on(self) as painter:
            if self.hasFocus() or (self.underMouse() and self.content.follow_up):
                background = wash(self._colour(), 0.09)
                draw_polygon(
                    painter, bevelled(box, px(6)), background, c.ink if self.hasFocus() else background, 1.5
                )
            self._badge(painter, QPointF(px(19), box.center().y()), px(34))
            self._words(painter, box.adjusted(px(40), 0, -px(4), 0), Face.STRONG)

    def _words(self, painter: QPainter, area: QRectF, face: Face) -> None:
        """The detail takes a second line if there is room for one."""
        detail = self.content.detail
        lines = list(filter(None, _two_lines(detail, area.width()) if area.height() >= px(47) else [detail]))
        top = area.center().y() - px(18 + 15 * len(lines)) / 2
        self._heading(painter, QRectF(area.x(), top, area.width(), px(18)), face)
        for index, words in enumerate(lines):
            line = QRectF(area.x(), top + px(18 + 15 * index), area.width(), px(15))
            write(painter, line, words, colours().muted, font(size=13))

    def _colour(self) -> QColor:
        return legible(self.content.colour) if self.content.colour else accent_of(self)

    def _badge(self, painter: QPainter, centre: QPointF, height: float) -> None:
        content, colour, box = self.content, self._colour(), hexagon_box(centre, height)
        draw_polygon(painter, hexagon(box), colour if content.solid else colours().card, colour, 1.5)
        size = max(28, height / Theme.scale) * (0.48 if len(content.badge) < 3 else 0.34)
        ink = colours().card if content.solid else colour
        write(painter, box, content.badge, ink, font(Face.STRONG, size), CENTRE)
        if not content.badge:
            draw_polygon(painter, diamond(centre, height / 8), ink, ink, 1)

    def _heading(self, painter: QPainter, line: QRectF, face: Face) -> None:
        """The name, with the pips or else the note at the end of its line."""
        (full, count), colour = self.content.pips, self._colour()
        if 0 < count <= _MOST_PIPS:
            used = count * px(10)
            for index in range(count):
                centre = QPointF(line.right() - used + (index + 0.5) * px(10), line.center().y())
                draw_polygon(
                    painter, diamond(centre, px(4)), colour if index < full else colours().card, colour, 1
                )
        else:
            used = QFontMetrics(font(size=13)).horizontalAdvance(self.content.note)
            write(painter, line, self.content.note, colour, font(size=13), RIGHT)
        write(painter, line.adjusted(0, 0, -used - px(3), 0), self.content.name, colours().ink, font(face))

    def _prepare(self) -> None:
        if follow_up := self.content.follow_up:
            self._view_model.offer(follow_up)


class Chip(ListButton):
    """A condition or a buff, with its turns left."""

    def sizeHint(self) -> QSize:
        if not self.content.brief:
            return QSize(px(272), px(60))
        name = QFontMetrics(font(Face.CINZEL)).horizontalAdvance(self.content.name)
        return QSize(min(name, px(200)) + px(48), px(30))

    def paintEvent(self, event: QPaintEvent) -> None:
        c, colour, box = colours(), self._colour(), QRectF(self.rect()).adjusted(1, 1, -1, -1)
        background = wash(colour, 0.16 if self.underMouse() else 0.08)
        edge, width = (c.ink, 2) if self.hasFocus() else (colour, 1)
        with painter_on(self) as painter:
            draw_polygon(painter, bevelled(box, px(6 if self.content.brief else 9)), background, edge, width)
            if self.content.brief:
                self._badge(painter, QPointF(px(19), box.center().y()), px(24))
                write(
                    painter, box.adjusted(px(35), 0, -px(6), 0), self.content.name, c.ink, font(Face.CINZEL)
                )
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


class ButtonList(QWidget):
    """Buttons are kept as their contents change, so that the focus stays where it is."""

    def __init__(
        self,
        view_model: CharacterViewModel,
        contents: Callable[[], Sequence[ButtonContent]],
        layout: QLayout,
        kind: type[ListButton] = ListButton,
    ) -> None:
        super().__init__()
        self.buttons: list[ListButton] = []
        self._view_model, self._layout, self._kind = view_model, layout, kind
        self.setLayout(layout)
        view_model.watch(self, contents, self._show)

    def _show(self, contents: Sequence[ButtonContent]) -> None:
        while len(self.buttons) > len(contents):
            gone = self.buttons.pop()
            self._layout.removeWidget(gone)
            gone.hide()
            gone.deleteLater()
        while len(self.buttons) < len(contents):
            self.buttons.append(self._kind(self._view_model))
            self._layout.addWidget(self.buttons[-1])
        if self._kind is ListButton:  # spare height goes below the list, not between its lines
            self.setMaximumHeight(px(60) * len(contents))
        for button, content in zip(self.buttons, contents, strict=True):
            if button.content != content:
                button.show_content(content)


class HexagonFrame(QWidget):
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
            draw_polygon(painter, hexagon(box), wash(accent, 0.2), accent, 1.5)
            inner = hexagon(box.adjusted(px(3.5), px(4), -px(3.5), -px(4)))
            draw_polygon(painter, inner, colours().field, wash(accent, 0.5), 1)
