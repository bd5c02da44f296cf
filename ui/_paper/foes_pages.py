"""Foes as cards, two by two, each with its boxes to tick."""

from collections.abc import Sequence

from rules._model.text import Text, _
from rules._party.party import Foe
from ui._fonts import Face
from ui._language import translate
from ui._paper.containers import stack, words
from ui._paper.layout import Ornament, PageContext
from ui._paper.pagination import PrintedPage, PrintOptions, printed_pages
from ui._paper.party_page import ACCENT, heading
from ui._paper.stat_cards import stat_card, two_by_two


def foes_pages(title: Text, foes: Sequence[Foe], notes: str, job: PrintOptions) -> list[PrintedPage]:
    page = PageContext(None, None, "filled", Ornament(Face.CINZEL), ACCENT)
    secret = "notes" not in job.without
    cards = [
        stat_card(each.character, each.notes if secret else "", is_important=each.important)
        for each in foes
        if each.known
    ]
    content = stack(heading(_("Foes"), title), words(notes if secret else ""), two_by_two(cards), gap=8)
    return printed_pages(page, content, stack(), translate(title), job)
