"""A game file's sheet on paper."""

from collections.abc import Iterator
from functools import cache, partial

from rules._core import arrangement as arranged
from rules._core.game import Game
from rules._model import paths
from rules._model.character import Character
from rules._model.text import Text
from ui._arranged.frames import ornament_of
from ui._paper.blocks import fields, notes, picture, rated, rules_box, states, tiles, title
from ui._paper.containers import beside, section, stack, words
from ui._paper.layout import Block, PageContext, Paper, PaperSection, Value
from ui._paper.tables import table
from ui._paper.text_style import GREY, TextStyle
from ui._paper.tracks import MOST_BOXES, pips, tick, track
from ui._pips import Pip

_FIRST_PAGE_RULES = 4


@cache
def paper_for(game: Game[Character]) -> Paper:
    assert game.file
    further = [each for each in game.arrangement.sections if not each.play]
    sections = [PaperSection(each.id, each.label, partial(_further, further, each)) for each in further]
    return Paper(ornament_of(game.file.frame, game.file.font), _play, sections, runs_on=True)


def _further(sections: list[arranged.Section], this: arranged.Section, page: PageContext) -> Block:
    """The first section of a band draws it whole."""
    printed = [
        each for each in sections if each.id not in page.without and arranged.is_in_use(each, page.character)
    ]
    bands = arranged.bands(printed)
    return stack(*(_band(band, page) for band in bands if band[0][0] is this))


def _band(band: list[list[arranged.Section]], page: PageContext) -> Block:
    return beside(*(stack(*(_section(each, page) for each in column), gap=5) for column in band), gap=5)


def _play(page: PageContext) -> Block:
    assert page.game
    arrangement = page.game.arrangement
    who = [*arrangement.identity, *["player"] * ("player" not in page.without)]
    heading = stack(title(), fields(*map(page.value, who), across=2), gap=2)
    rows = (
        _band(band, page) for band in arranged.bands([each for each in arrangement.sections if each.play])
    )
    reminder = page.game.reminder[:_FIRST_PAGE_RULES]
    portrait = None if "portrait" in page.without else picture(height=76)
    rules = rules_box(page, reminder, across=3 if len(reminder) == 3 else 2) if reminder else None
    return stack(beside(heading, portrait, widths=(1, 66), gap=10), *rows, rules, gap=5)


def _section(declared: arranged.Section, page: PageContext) -> Block:
    blocks = [
        one
        for each in declared.blocks
        for one in _blocks(each, page, alone=len(declared.blocks) == 1, in_play=declared.play)
    ]
    return section(declared.label, *blocks, gap=2)


def _value(page: PageContext, path: str, label: Text = "") -> Value:
    assert page.game
    return page.value(path, label, in_play=page.game.arrangement.changes_in_play(path))


def _blocks(block: arranged.Block, page: PageContext, *, alone: bool, in_play: bool) -> Iterator[Block]:
    assert page.game
    match block:
        case arranged.Gauges():
            gauges = [
                _track(page, each.path, each.max)
                if each.pips
                else track(each.label, each.left, each.max, blank_boxes=30, path=each.path)
                for each in page.game.summary(page.lasting).gauges
            ]
            across = 2 if len(gauges) == 4 else 3
            yield from (beside(*gauges[at : at + across], gap=14) for at in range(0, len(gauges), across))
        case arranged.States():
            yield states(page)
        case arranged.Scores():
            values = [_value(page, each.path, each.label) for each in block.scores]
            if block.across == 1:
                yield rated(*values, box=30)
            else:
                yield from (
                    tiles(*values[at : at + block.across], size=13)
                    for at in range(0, len(values), block.across)
                )
        case arranged.Fields():
            lines = [_field(page, path, in_play=in_play) for path in block.paths]
            yield stack(
                *(beside(*lines[at : at + block.across], gap=2) for at in range(0, len(lines), block.across)),
                gap=0,
            )
        case arranged.Track():
            yield _track(page, block.path, block.boxes(page.derived, page.get))
        case arranged.Prose():
            yield from [] if alone else [words(page.label(block.path), TextStyle(size=8, colour=GREY))]
            yield notes(page, block.path, 2)
        case arranged.Table():
            changing = [
                each
                for each in block.columns
                if page.game.arrangement.changes_in_play(f"{block.path}.{each}")
            ]
            yield table(page, block.path, block.columns, in_play=changing, spare=1, blank_rows=3)


def _field(page: PageContext, path: str, *, in_play: bool) -> Block:
    if isinstance(ticked := page.get(path), bool):
        return tick(page.label(path), ticked, in_play=True, path=path)
    value = _value(page, path)
    if in_play and paths.field_type_at(page.character, path).kind == "line":
        value = value._replace(field=page.field(path))  # A harm or a consequence has to be named.
    return fields(value)


def _track(page: PageContext, path: str, most: int) -> Block:
    ticked, count = page.get(path), max(0, min(most, MOST_BOXES))
    boxes = [Pip("crossed" if at < ticked else "full", "square") for at in range(count)]
    ticks = pips(boxes, size=8.5, boxes=page.boxes(path, count, ticked))
    return beside(
        rated(page.value(path, in_play=True), box=20), ticks, widths=(1, max(12, 11 * min(count, 9))), gap=4
    )
