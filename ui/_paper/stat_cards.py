"""A stat block as a card with boxes to tick, for a foe or a companion."""

from collections.abc import Sequence

from rules._core import engine
from rules._core.game import Move, game_of
from rules._core.powers import stat_block_of
from rules._core.report_text import state_name
from rules._model.character import Character
from rules._model.text import Text, _, joined
from ui._language import translate
from ui._paper.blocks import SMALL, STRONG, prose
from ui._paper.containers import beside, in_one_piece, section, stack, words
from ui._paper.layout import Block
from ui._paper.tracks import track


def two_by_two(cards: Sequence[Block]) -> Block:
    filled = [*map(in_one_piece, cards), *[stack()] * (len(cards) % 2)]
    return stack(*(beside(*filled[at : at + 2], gap=8) for at in range(0, len(filled), 2)), gap=8)


def stat_card(character: Character, notes: str, *, is_important: bool = False, path: str = "") -> Block:
    """`path` is where a companion's sheet is in the one being printed, for a form to take its health."""

    def listed(moves: Sequence[Move]) -> Text:
        return joined((joined([each.label, each.figures], "\u00a0") for each in moves if each.figures), " · ")

    def labelled(move: Move) -> Text:
        return _("{where}: {cause}", where=move.label, cause=move.figures) if move.figures else move.label

    game, block = game_of(character), stat_block_of(character)
    states = list(map(state_name, engine.states_of(game, character)))
    gauges = [each for each in game.summary(character).gauges if each.vital or is_important]
    return section(
        character.title,
        *(
            track(
                each.label,
                each.figure,
                each.max,
                colour=each.colour,
                path=f"{path}.{each.path}" if path and each.path else "",
            )
            for each in gauges
        ),
        words(joined((joined(pair, "\u00a0") for pair in block.defences), " · "), STRONG),
        *(words(labelled(each), STRONG) for each in block.attacks),
        *(words(labelled(each)) for each in block.powers),
        *(
            words(text)
            for text in (listed(block.tests), listed(block.others), joined(block.traits))
            if translate(text)
        ),
        words(joined([_("Important") if is_important else "", *states], " · "), SMALL),
        prose(notes, lines=2, grows=False),
    )
