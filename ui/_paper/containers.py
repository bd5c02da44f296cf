"""Blocks that hold other blocks, and plain text."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from math import inf

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from rules._model.text import Text
from ui._paper.content import Content, Drawing, Framed, SideBySide, Stack, Strips
from ui._paper.layout import Block, PageContext
from ui._paper.text_style import Align, TextStyle

GAP, PADDING = 6.0, 5.0
BODY = TextStyle()


def stack(*blocks: Block | None, gap: float = GAP) -> Block:
    """One above the other. None is skipped."""
    return lambda page, width: Stack([block(page, width) for block in blocks if block], gap)


def beside(*blocks: Block | None, widths: Sequence[float] = (), gap: float = GAP) -> Block:
    """Side by side. A width up to 10 is a share of the room; a larger one is in points."""
    kept = [(block, size) for block, size in zip(blocks, widths or [1] * len(blocks), strict=True) if block]

    def lay(page: PageContext, width: float) -> Content:
        sizes = split(width, [size for _block, size in kept], gap)
        lefts = accumulate(sizes, lambda left, size: left + size + gap, initial=0.0)
        return SideBySide(
            [(x, block(page, size)) for (block, _), size, x in zip(kept, sizes, lefts, strict=False)]
        )

    return lay


def split(width: float, sizes: Sequence[float], gap: float) -> list[float]:
    free = width - gap * (len(sizes) - 1) - sum(size for size in sizes if size > 10)
    shares = sum(size for size in sizes if size <= 10)
    return [size if size > 10 else free * size / shares for size in sizes]


def section(title: Text, *blocks: Block | None, gap: float = 3) -> Block:
    """A titled frame in the game's ornament. It repeats its title if it goes on to another page."""

    def lay(page: PageContext, width: float) -> Content:
        look = page.ornament
        pen = TextStyle(look.heading, look.heading_size, look.heading_colour or page.accent)
        lines = page.lines(title, pen, width - 2 * PADDING - 4)
        band = pen.line * len(lines) + 3

        def frame(painter: QPainter, height: float) -> None:
            painter.save()
            look.box(painter, QRectF(0, 0, width, height), QRectF(0, 0, width, band), QColor(page.accent))
            painter.restore()
            for index, line in enumerate(lines):
                pen.draw(
                    painter, line, PADDING, 1.5 + index * pen.line, width - 2 * PADDING, look.heading_align
                )

        return Framed(stack(*blocks, gap=gap)(page, width - 2 * PADDING), frame, band + 3, PADDING)

    return lay


def text_strips(lines: Sequence[str], pen: TextStyle, width: float, align: Align = "left") -> list[Drawing]:
    def strip(line: str) -> Drawing:
        return Drawing(pen.line, lambda painter, _height: pen.draw(painter, line, 0, 0, width, align))

    return [strip(line) for line in lines]


def words(text: Text, pen: TextStyle = BODY, align: Align = "left") -> Block:
    """Text that is printed on every kind of sheet, blank ones too."""
    return lambda page, width: Strips(
        text_strips(page.lines(text, pen, width), pen, width, align) if text else []
    )


def drawn(height: float, paint: Callable[[QPainter, QRectF, PageContext], object]) -> Block:
    """A game's own vector drawing, in a rectangle of that height."""

    def lay(page: PageContext, width: float) -> Content:
        return Strips(
            [Drawing(height, lambda painter, _given: paint(painter, QRectF(0, 0, width, height), page))]
        )

    return lay


def in_one_piece(block: Block) -> Block:
    """A section that does not fit moves whole to the next page."""

    def lay(page: PageContext, width: float) -> Content:
        content = block(page, width)
        return content._replace(least_room=inf) if isinstance(content, Framed) else content

    return lay
