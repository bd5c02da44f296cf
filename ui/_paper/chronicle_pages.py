"""A party's chronicle on paper."""

from rules._model.text import _
from rules._party.loaded_party import LoadedParty
from ui._fonts import Face
from ui._language import translate
from ui._paper.containers import section, stack, words
from ui._paper.layout import Block, Ornament, PageContext
from ui._paper.pagination import PrintedPage, PrintOptions, printed_pages
from ui._paper.party_page import ACCENT, heading
from ui._paper.text_style import TextStyle
from ui._text.chronicle import Chapter, chapters


def chronicle_pages(loaded: LoadedParty, job: PrintOptions, *, private: bool) -> list[PrintedPage]:
    page, title = PageContext(None, None, "filled", Ornament(Face.CINZEL), ACCENT), loaded.party.title
    evenings = (
        section(each.title, *map(words, each.lines), *_highlights(each))
        for each in chapters(loaded, private=private)
    )
    content = stack(heading(_("The GM's chronicle") if private else _("Chronicle"), title), *evenings, gap=8)
    return printed_pages(page, content, stack(), translate(title), job)


def _highlights(chapter: Chapter) -> list[Block]:
    """The whole log is in the window and in the chronicle as text. Paper keeps what will be retold."""
    if not chapter.highlights:
        return []
    lines = (words(f"• {each}") for each in chapter.highlights)
    return [words(_("Highlights"), TextStyle(Face.STRONG, 9, ACCENT)), *lines]
