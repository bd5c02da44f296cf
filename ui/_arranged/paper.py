"""A game file's sheet on paper."""

from collections.abc import Iterator
from functools import cache, partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from rules._core import arrangement as arranged
from rules._core import engine
from rules._core.game import Game, Gauge
from rules._model import paths
from rules._model.character import Character
from rules._model.text import Text, _, joined, plain
from ui._arranged.frames import ornament_of
from ui._arranged.paper_rows import rows_on_paper
from ui._fonts import Face
from ui._language import translate
from ui._paper.blocks import fields, notes, picture, rated, rules_box, states, tiles, title
from ui._paper.containers import beside, drawn, section, stack, words
from ui._paper.content import Content, Framed
from ui._paper.layout import Block, PageContext, Paper, PaperSection, Value, stroke, tint
from ui._paper.text_style import GREY, TextStyle
from ui._paper.tracks import MOST_BOXES, pips, tick, track
from ui._pips import Pip
from ui._widgets.drawing import print_icon

_FIRST_PAGE_RULES = 4
_MOST_TICKED = 120


@cache
def paper_for(game: Game[Character]) -> Paper:
    assert game.file
    further = [each for each in game.arrangement.sections if not each.play]
    sections = [PaperSection(each.id, each.label, partial(_further, further, each)) for each in further]
    # A band is drawn whole by its first section, so only one that stands alone can move up.
    gear = [
        each.id for each in further if not each.column and set(arranged.paths_in(each)) & set(game.belongings)
    ]
    return Paper(ornament_of(game.file.frame, game.file.font), _play, sections, _rules, gear, runs_on=True)


def _further(sections: list[arranged.Section], this: arranged.Section, page: PageContext) -> Block:
    """The first section of a band draws it whole."""
    assert page.game
    present = page.game.arrangement._replace(sections=sections).of(page.character).sections
    printed = [
        each for each in present if each.id not in page.without and arranged.is_in_use(each, page.character)
    ]
    return stack(*(_band(band, page) for band in arranged.bands(printed) if band[0][0].id == this.id))


def _band(band: list[list[arranged.Section]], page: PageContext) -> Block:
    """A third of the page is too narrow for a table, so a band of three that holds one is split."""
    if len(band) > 2 and (listing := [each for each in band if _holds_a_table(each)]):
        others = [each for each in band if each not in listing]
        lots = [*([others] if others else []), *(listing[at : at + 2] for at in range(0, len(listing), 2))]
        return stack(*(_band(each, page) for each in lots), gap=5)
    columns = (
        stack(*(_section(each, page, is_wide=len(band) == 1) for each in column), gap=5) for column in band
    )
    return beside(*columns, gap=5)


def _holds_a_table(sections: list[arranged.Section]) -> bool:
    return any(isinstance(block, arranged.Table) for each in sections for block in each.blocks)


def _play(page: PageContext) -> Block:
    assert page.game
    arrangement = page.game.arrangement.of(page.character)
    who = [*arrangement.identity, *["player"] * ("player" not in page.without)]
    heading = stack(title(), fields(*map(page.value, who), across=2), gap=2)
    played = [each for each in arrangement.sections if each.play and not _only_recalls_rules(each)]
    rows = (_band(band, page) for band in arranged.bands(played))
    emblem = drawn(62, _paint_emblem) if page.game.info.emblem else None
    portrait = None if "portrait" in page.without else picture(height=76)
    return stack(beside(emblem, heading, portrait, widths=(58, 1, 66), gap=10), *rows, gap=5)


def _only_recalls_rules(declared: arranged.Section) -> bool:
    """On paper an action is only its hint, so a band of them gives way to the gear."""
    return not declared.column and all(isinstance(each, arranged.Actions) for each in declared.blocks)


def _rules(page: PageContext) -> Block:
    assert page.game
    sections = page.game.arrangement.of(page.character).sections
    recalled = [each for each in sections if each.play and _only_recalls_rules(each)]
    reminder = page.game.reminder[:_FIRST_PAGE_RULES]
    brief = rules_box(page, reminder, across=3 if len(reminder) == 3 else 2) if reminder else None
    return stack(*(_section(each, page, is_wide=True) for each in recalled), brief, gap=5)


def _paint_emblem(painter: QPainter, box: QRectF, page: PageContext) -> None:
    assert page.game
    centre = box.center()
    for radius, width, fill in ((28.0, 1.4, "white"), (24.5, 0.5, tint(page.accent, 0.1))):
        stroke(painter, page.accent, width, fill)
        painter.drawEllipse(centre, radius, radius)
    print_icon(painter, QRectF(centre.x() - 16, centre.y() - 16, 32, 32), page.game.info.emblem, page.accent)


def _section(declared: arranged.Section, page: PageContext, *, is_wide: bool) -> Block:
    alone = len(declared.blocks) == 1
    blocks = [
        one
        for each in declared.blocks
        for one in _blocks(each, page, alone=alone, declared=declared, is_wide=is_wide)
    ]

    def lay(page: PageContext, width: float) -> Content:
        framed, look = section(declared.label, *blocks, gap=2)(page, width), page.ornament
        reach = TextStyle(look.heading, look.heading_size).width(translate(declared.label))
        if not (declared.icon and isinstance(framed, Framed)) or reach + 44 > width:
            return framed
        x = width / 2 - reach / 2 - 15 if look.heading_align == "centre" else width - 17

        def frame(painter: QPainter, height: float) -> None:
            framed.frame(painter, height)
            print_icon(painter, QRectF(x, 2.6, 10, 10), declared.icon, look.heading_colour or page.accent)

        return framed._replace(frame=frame)

    return lay if blocks else stack()


def _value(page: PageContext, path: str, label: Text = "") -> Value:
    assert page.game
    return page.value(path, label, in_play=page.game.arrangement.changes_in_play(path))


def _blocks(
    block: arranged.Block, page: PageContext, *, alone: bool, declared: arranged.Section, is_wide: bool
) -> Iterator[Block]:
    assert page.game
    match block:
        case arranged.Gauges():
            gauges = [_meter(page, each) for each in page.game.summary(page.lasting).gauges]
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
            lines = [_field(page, path, in_play=declared.play) for path in block.paths]
            yield stack(
                *(beside(*lines[at : at + block.across], gap=2) for at in range(0, len(lines), block.across)),
                gap=0,
            )
        case arranged.Meter():
            yield _meter(page, block.gauge(page.lasting))
        case arranged.Actions():
            actions = [one for each in block.ids if (one := engine.action_named(page.game, each)).hint]
            pen, across = TextStyle(Face.STRONG, 8, page.accent), 3 if is_wide else 1
            told = [
                stack(words(each.label, pen), words(each.hint, TextStyle(size=8)), gap=0) for each in actions
            ]
            told += [stack()] * (-len(told) % across)
            yield from (beside(*told[at : at + across], gap=8) for at in range(0, len(told), across))
        case arranged.Prose():
            yield from [] if alone else [words(page.label(block.path), TextStyle(size=8, colour=GREY))]
            yield notes(page, block.path, 2)
        case arranged.Table():
            if not alone and page.label(block.path) != declared.label:
                yield words(page.label(block.path), TextStyle(Face.STRONG, 8, page.accent))
            yield rows_on_paper(page, block, is_wide=is_wide)


def _meter(page: PageContext, gauge: Gauge) -> Block:
    if gauge.pips:
        return _track(page, gauge.path, gauge.max)
    if (
        gauge.start != gauge.max or gauge.least or gauge.max > _MOST_TICKED
    ):  # Its boxes would not count from full.
        field = page.field(gauge.path)
        label = joined([gauge.label, page.label(gauge.path)], " · ") if field else gauge.label
        figures = (
            rated(Value(label, plain(gauge.left), True, field), box=30),
            rated(Value(_("of"), plain(gauge.max)), box=30),
        )
        return beside(*figures, widths=(1, 48), gap=4)
    return track(gauge.label, gauge.left, gauge.max, blank_boxes=30, path=gauge.path)


def _field(page: PageContext, path: str, *, in_play: bool) -> Block:
    if isinstance(ticked := page.get(path), bool):
        return tick(page.label(path), ticked, in_play=True, path=path)
    value = _value(page, path)
    if in_play and paths.field_type_at(page.character, path).kind == "line":
        value = value._replace(field=page.field(path))  # A harm or a consequence has to be named.
    about = "" if page.kind == "blank" else getattr(page.get(path), "about", "")
    return stack(fields(value), words(about, TextStyle(size=8)), gap=0)


def _track(page: PageContext, path: str, most: int) -> Block:
    ticked, count = page.get(path), max(0, min(most, MOST_BOXES))
    boxes = [Pip("crossed" if at < ticked else "full", "square") for at in range(count)]
    ticks = pips(boxes, size=8.5, boxes=page.boxes(path, count, ticked))
    return beside(
        rated(page.value(path, in_play=True), box=20), ticks, widths=(1, max(12, 11 * min(count, 9))), gap=4
    )
