"""Lays characters and parties out into pages, and paints those on any device."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPicture

from rules._core.arranging import choices_in_arrangement
from rules._core.character import Character
from rules._core.game import Game
from rules._core.registry import game_info
from rules._core.text import Text, _, one_line
from rules._core.withholding import for_printing
from ui._form_field import FormField
from ui._language import long_date, tr, translate
from ui._paper.blocks import SMALL
from ui._paper.common_sections import OWN_SECTIONS
from ui._paper.containers import GAP, stack
from ui._paper.content import Drawing, Stack, paginate, paint_at
from ui._paper.layout import Block, Kind, Ornament, PageContext, Section, paper_of

SIZES = {"a4": (595.0, 842.0), "letter": (612.0, 792.0)}
MARGIN = 36.0  # 12.7 mm
_FOOTER, _MOST_CREDIT_LINES = 14.0, 8


class PrintOptions(NamedTuple):
    kind: Kind = "filled"
    paper: str = "a4"
    without: Collection[str] = ()  # the ids of the sections to leave out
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


def sections_of(game: Game[Character]) -> list[Section]:
    return [*paper_of(game.key).sections, *OWN_SECTIONS]


def choices_of(game: Game[Character]) -> dict[str, Text]:
    """All that can be left out, by id."""
    printed = {"portrait", "player", "rules", *(section.id for section in sections_of(game))}
    return {key: label for key, label in choices_in_arrangement(game).items() if key in printed}


def character_pages(game: Game[Character], character: Character, job: PrintOptions) -> list[PrintedPage]:
    paper, info = paper_of(game.key), game_info(game.key)
    character = game.character() if job.kind == "blank" else for_printing(character, job.without, translate)
    page = PageContext(game, character, job.kind, paper.ornament, info.accent, job.without)
    further = stack(*(section.build(page) for section in sections_of(game) if section.id not in job.without))
    first, further = (
        (stack(paper.play(page), further), stack()) if paper.runs_on else (paper.play(page), further)
    )
    return printed_pages(page, first, further, one_line(character.name).strip() or info.title, job)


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
    attribution = game_info(page.game.key).attribution if page.game else ""
    return page.lines(attribution, SMALL, width)[:_MOST_CREDIT_LINES] if attribution else []
