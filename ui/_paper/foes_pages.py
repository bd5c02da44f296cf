"""Foes as cards, two by two, each with its boxes to tick."""

from collections.abc import Sequence

from rules._core import engine
from rules._core.game import Move, game_of
from rules._core.report_text import state_name
from rules._model.text import Text, _, joined
from rules._party.party import Foe
from ui._fonts import Face
from ui._language import translate
from ui._paper.blocks import SMALL, prose
from ui._paper.containers import beside, section, stack, words
from ui._paper.layout import Block, Ornament, PageContext
from ui._paper.pagination import PrintedPage, PrintOptions, printed_pages
from ui._paper.party_page import ACCENT, heading
from ui._paper.text_style import TextStyle
from ui._paper.tracks import track


def foes_pages(title: Text, foes: Sequence[Foe], notes: str, job: PrintOptions) -> list[PrintedPage]:
    page = PageContext(None, None, "filled", Ornament(Face.CINZEL), ACCENT)
    secret = "notes" not in job.without
    cards = [_card(foe, with_notes=secret) for foe in foes if foe.known]
    pairs = (
        beside(*(cards[at : at + 2] if cards[at + 1 :] else [cards[at], stack()]), gap=8)
        for at in range(0, len(cards), 2)
    )
    content = stack(heading(_("Foes"), title), words(notes if secret else ""), *pairs, gap=8)
    return printed_pages(page, content, stack(), translate(title), job)


def _card(foe: Foe, *, with_notes: bool) -> Block:
    def listed(moves: Sequence[Move]) -> Text:
        return joined((joined([each.label, each.figures], "\u00a0") for each in moves if each.figures), " · ")

    character, game = foe.character, game_of(foe.character)
    block, strong = engine.stat_block_of(game, character), TextStyle(Face.STRONG, 9.5)
    states = list(map(state_name, engine.states_of(game, character)))
    gauges = [each for each in game.summary(character).gauges if each.vital or foe.important]
    return section(
        character.title,
        *(track(each.label, each.left, each.max, colour=each.colour) for each in gauges),
        words(joined((joined(pair, "\u00a0") for pair in block.defences), " · "), strong),
        *(
            words(_("{where}: {cause}", where=each.label, cause=each.figures), strong)
            for each in block.attacks
        ),
        *(
            words(text)
            for text in (listed(block.tests), listed(block.others), joined(block.traits))
            if translate(text)
        ),
        words(joined([_("Important") if foe.important else "", *states], " · "), SMALL),
        prose(foe.notes if with_notes else "", lines=2, grows=False),
    )
