"""Lays characters and parties out into pages, and paints those on any device."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPicture

from rules._core.withholding import UNLESS_ASKED
from rules._model.text import Text, _
from ui._form_field import FormField
from ui._language import long_date, tr, translate
from ui._paper.blocks import SMALL
from ui._paper.containers import GAP
from ui._paper.content import Drawing, Stack, paginate, paint_at
from ui._paper.layout import Block, Kind, Ornament, PageContext

SIZES = {"a4": (595.0, 842.0), "letter": (612.0, 792.0)}
MARGIN = 36.0  # 12.7 mm
_FOOTER, _MOST_CREDIT_LINES = 14.0, 8


class PrintOptions(NamedTuple):
    kind: Kind = "filled"
    paper: str = "a4"
    without: Collection[str] = UNLESS_ASKED  # the ids of the sections to leave out
    date: str = ""


class PrintedPage(NamedTuple):
    """One page, ready to paint."""

    page: PageContext
    content: Drawing
    size: tuple[float, float]
    footer: str
    folio: str

    def paint(self, painter: QPainter) -> None:
        """The painter's unit must be the point."""
        margin = QRectF(0, 0, *self.size).adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN)
        painter.save()
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.save()
        self.page.ornament.border(painter, margin, QColor(self.page.accent))
        painter.restore()
        area = _content_area(self.page, self.size)
        paint_at(painter, self.content, area.x(), area.y(), area.height() if self.content.grows else 0)
        y = area.bottom() + _FOOTER - SMALL.line
        for at, line in enumerate(_credit(self.page, area.width()), 1):
            SMALL.draw(painter, line, area.x(), y + at * SMALL.line)
        SMALL.draw(painter, self.footer, area.x(), y)
        SMALL.draw(painter, self.folio, area.x(), y, area.width(), "right")
        painter.restore()


def fields_on(printed: PrintedPage) -> list[tuple[FormField, QRectF]]:
    """With their places, in points from the top left."""
    placed: list[tuple[FormField, QRectF]] = []
    printed.page.placed, picture = placed, QPicture()
    with QPainter(picture) as painter:
        printed.paint(painter)
    printed.page.placed = []  # from now on the page leaves their values to them
    return placed


def blank_page(like: PrintedPage) -> PrintedPage:
    """The back of a leaf, so that the next character starts on a new one."""
    bare = PageContext(None, None, "filled", Ornament(), like.page.accent)
    return PrintedPage(bare, Drawing(0, lambda _painter, _height: None), like.size, "", "")


def printed_pages(
    page: PageContext, first: Block, further: Block, name: str, job: PrintOptions
) -> list[PrintedPage]:
    """`further` starts on the second page, after anything that the first could not hold."""
    size = SIZES[job.paper]
    area = _content_area(page, size)
    opening, overflow = first(page, area.width()).take(area.height(), True)
    rest = Stack([*([overflow] if overflow else []), further(page, area.width())], GAP)
    contents = [each for each in [opening, *paginate(rest, area.height())] if each and each.height]
    lines = page.lines(name, SMALL, area.width() - 150)
    footer = lines[0] + "…" * (len(lines) > 1)
    date = [long_date(job.date)] if job.date and job.kind != "blank" else []

    def folios() -> Iterator[str]:
        for number in range(1, len(contents) + 1):
            yield " · ".join([*date, tr("page {number} of {total}", number=number, total=len(contents))])

    return [
        PrintedPage(page, content, size, translate(footer), folio)
        for content, folio in zip(contents, folios(), strict=True)
    ]


def undrawable_text(pages: Sequence[PrintedPage]) -> Text:
    """What to tell the user if some characters are in no font."""
    letters = sorted({letter for printed in pages for letter in printed.page.undrawable})
    named = ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in letters[:10])
    return (
        _("No font here has these characters, so they print as boxes: {letters}", letters=named)
        if letters
        else ""
    )


def _content_area(page: PageContext, size: tuple[float, float]) -> QRectF:
    inset = MARGIN + page.ornament.inset
    footer = _FOOTER + SMALL.line * len(_credit(page, size[0] - 2 * inset))
    return QRectF(0, 0, *size).adjusted(inset, inset, -inset, -inset - footer)


def _credit(page: PageContext, width: float) -> list[str]:
    attribution = page.game.info.attribution if page.game else ""
    return page.lines(attribution, SMALL, width)[:_MOST_CREDIT_LINES] if attribution else []
