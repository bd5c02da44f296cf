"""Content gives as much of itself as fits on a page, and what remains. Lengths are in points."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, TypeAlias

from PySide6.QtGui import QPainter

# Paints at the origin, given a height that may be more than it asked for.
Paint: TypeAlias = Callable[[QPainter, float], object]


class Drawing(NamedTuple):
    height: float
    paint: Paint
    grows: bool = False  # it has a use for spare height, such as more lines to write on


Taken: TypeAlias = "tuple[Drawing | None, Content | None]"


class Content(Protocol):
    def take(self, room: float, fresh: bool) -> Taken:
        """`fresh` is set at the top of a page, where giving nothing would never end."""


def paint_at(painter: QPainter, drawing: Drawing, x: float, y: float, height: float = 0) -> None:
    painter.save()
    painter.translate(x, y)
    drawing.paint(painter, height or drawing.height)
    painter.restore()


def stacked(drawings: Sequence[Drawing], gap: float = 0) -> Drawing:
    natural = sum(each.height for each in drawings) + gap * max(0, len(drawings) - 1)
    growing = [index for index, each in enumerate(drawings) if each.grows]
    takers = growing or [len(drawings) - 1]

    def paint(painter: QPainter, height: float) -> None:
        y = 0.0
        for index, drawing in enumerate(drawings):
            given = drawing.height + ((height - natural) / len(takers) if index in takers else 0)
            paint_at(painter, drawing, 0, y, given)
            y += given + gap

    return Drawing(natural, paint, bool(growing))


class Strips(NamedTuple):
    """Drawings that a page break may come between. `heading` is repeated after each break."""

    strips: Sequence[Drawing]
    heading: Drawing | None = None
    optional: int = 0  # so many of the last are empty lines, not worth a page of their own

    def take(self, room: float, fresh: bool) -> Taken:
        room -= self.heading.height if self.heading else 0
        count = 0
        while count < len(self.strips) and (
            (room := room - self.strips[count].height) >= 0 or (fresh and not count)
        ):
            count += 1
        if self.strips and not count:
            return None, self
        taken = stacked([*filter(None, [self.heading]), *self.strips[:count]])
        left = self.strips[count:]
        return taken, self._replace(strips=left) if len(left) > self.optional else None


class Stack(NamedTuple):
    flows: Sequence[Content]
    gap: float

    def take(self, room: float, fresh: bool) -> Taken:
        drawings: list[Drawing] = []
        for index, flow in enumerate(self.flows):
            drawing, rest = flow.take(room, fresh and not drawings)
            if drawing and drawing.height:
                drawings.append(drawing)
                room -= drawing.height + self.gap
            if rest is not None:
                left = Stack([rest, *self.flows[index + 1 :]], self.gap)
                return stacked(drawings, self.gap) if drawings else None, left
        return stacked(drawings, self.gap), None


class SideBySide(NamedTuple):
    """Columns that break independently, and end level."""

    columns: Sequence[tuple[float, Content]]  # each with its distance from the left

    def take(self, room: float, fresh: bool) -> Taken:
        taken = [(x, *flow.take(room, fresh)) for x, flow in self.columns]
        drawings = [(x, drawing) for x, drawing, _rest in taken if drawing]
        if len(drawings) < len(taken):
            return None, self

        def paint(painter: QPainter, height: float) -> None:
            for x, drawing in drawings:
                paint_at(painter, drawing, x, 0, height)

        left = [(x, rest) for x, _drawing, rest in taken if rest is not None]
        tallest = max((drawing.height for _x, drawing in drawings), default=0)
        grows = all(drawing.grows for _x, drawing in drawings)
        return Drawing(tallest, paint, grows), SideBySide(left) if left else None


class Framed(NamedTuple):
    """Content inside a frame, which `frame` paints anew, with its heading, on each page."""

    inner: Content
    frame: Paint
    top: float
    padding: float
    least_room: float = 110  # with less, it moves whole to the next page rather than break

    def take(self, room: float, fresh: bool) -> Taken:
        around = self.top + self.padding
        content, rest = self.inner.take(room - around, fresh)
        if content is None or (
            not fresh and (content.height + around > room or (rest and room < self.least_room))
        ):
            return None, self

        def paint(painter: QPainter, height: float) -> None:
            paint_at(painter, Drawing(height, self.frame), 0, 0)
            paint_at(painter, content, self.padding, self.top, height - around)

        return Drawing(content.height + around, paint, content.grows), self._replace(
            inner=rest
        ) if rest else None


def paginate(flow: Content, room: float) -> list[Drawing]:
    pages: list[Drawing] = []
    rest: Content | None = flow
    while rest is not None:
        page, rest = rest.take(room, True)
        assert page is not None
        pages.append(page)
    return pages
