"""A party's chronicle on paper."""

from rules._model.text import _
from rules._party.loaded_party import LoadedParty
from ui._fonts import Face
from ui._language import translate
from ui._paper.blocks import SMALL
from ui._paper.containers import section, stack, words
from ui._paper.layout import Ornament, PageContext
from ui._paper.pagination import PrintedPage, PrintOptions, printed_pages
from ui._paper.party_page import ACCENT, heading
from ui._text.chronicle import chapters


def chronicle_pages(loaded: LoadedParty, job: PrintOptions, *, private: bool) -> list[PrintedPage]:
    page, title = PageContext(None, None, "filled", Ornament(Face.CINZEL), ACCENT), loaded.party.title
    evenings = (
        section(each.title, *map(words, each.lines), words("\n".join(each.records), SMALL))
        for each in chapters(loaded, private=private)
    )
    content = stack(heading(_("The GM's chronicle") if private else _("Chronicle"), title), *evenings, gap=8)
    return printed_pages(page, content, stack(), translate(title), job)
