"""A game file's sheet on screen."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import Any

from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from rules._core import arrangement as arranged
from rules._core import engine
from rules._core.actions import ActionKind, FollowUp
from rules._core.game import Game, Gauge
from rules._game_files.fields import MOST_BOXES
from rules._game_files.layout import VITALS
from rules._model.character import Character
from rules._model.text import Text, _
from ui._blocks.action_buttons import Rated, action_button, rated_list
from ui._blocks.binding import edits, field, fields, live
from ui._blocks.card import Card
from ui._blocks.derived import DerivedBadge
from ui._blocks.gauges import Bar
from ui._blocks.pips import Pips
from ui._blocks.rows_model import RowAction
from ui._blocks.table import TableBlock
from ui._fonts import HEADING_FACES, Face
from ui._model.view_model import CharacterViewModel
from ui._pips import Pip
from ui._sheet.layout import QuickAction, Screen, Tab
from ui._sheet.own_cards import counters_card, goods_bar, modifiers_card, powers_card, states_card
from ui._widgets.buttons import Button
from ui._widgets.labels import Label, hint
from ui._widgets.layouts import Columns, Item, boxed, column, flow, row
from ui._widgets.number_entry import NumberEntry
from ui._widgets.theme import px

_QUICK = (ActionKind.DAMAGE, ActionKind.HEAL)
_NOT_AT_HAND = (
    *_QUICK,
    ActionKind.AWARD,
    ActionKind.END_TURN,
    ActionKind.START_EVENING,
    ActionKind.END_EVENING,
)


@cache
def screen_for(game: Game[Character]) -> Screen:
    assert game.file
    quick = [QuickAction(each.id) for kind in _QUICK if (each := engine.action_for(game, kind))]
    tabs = [Tab(_("Play"), _play_tab), Tab(_("Details"), _details_tab)]
    return Screen(HEADING_FACES[game.file.font], _vitals, quick or [QuickAction("add_state")], tabs)


def _play_tab(view_model: CharacterViewModel) -> list[Item]:
    sections = [each for each in view_model.game.arrangement.sections if each.play and each.id != VITALS]
    buttons = [
        action_button(view_model, each.id)
        for each in view_model.game.actions
        if each.kind not in _NOT_AT_HAND
    ]
    return [*([flow(*buttons)] if buttons else []), *_bands(view_model, sections), powers_card(view_model)]


def _details_tab(view_model: CharacterViewModel) -> list[Item]:
    arrangement = view_model.game.arrangement
    who = Card(view_model, _("Identity"), fields(view_model, *arrangement.identity, "player"))
    notes = Card(view_model, _("Notes"), (field(view_model, "notes"), 1))
    return [
        goods_bar(view_model, with_money=False),
        *_bands(view_model, [each for each in arrangement.sections if not each.play]),
        Columns([who, counters_card(view_model)], [notes]),
        Columns([states_card(view_model)], [modifiers_card(view_model)]),
    ]


def _bands(view_model: CharacterViewModel, sections: Sequence[arranged.Section]) -> list[Item]:
    return [
        Columns(*([_card(view_model, each) for each in stack] for stack in band))
        for band in arranged.bands(sections)
    ]


def _card(view_model: CharacterViewModel, section: arranged.Section) -> Card:
    items: list[Item] = []
    beside: Item = None
    for block in section.blocks:
        if isinstance(block, arranged.Table):
            table = _table(view_model, block)
            if beside is None:
                beside = row(table.add)
            else:
                items.append(row(Label(view_model.label(block.path), face=Face.STRONG), None, table.add))
            items.append(table)
        else:
            items += _items(view_model, block, alone=len(section.blocks) == 1)
    return Card(view_model, section.label, *items, beside=beside, gap=4)


def _prepare(view_model: CharacterViewModel, roll: FollowUp | None) -> None:
    if roll:
        view_model.prepare(roll.action, **roll.params)


def _table(view_model: CharacterViewModel, block: arranged.Table) -> TableBlock:
    def roll(row: Any) -> None:
        _prepare(view_model, block.roll(view_model.model, row) if block.roll else None)

    actions = [RowAction(_("Prepare the roll"), roll, "dices")] if block.roll else []
    empty = view_model.field_type(block.path).meta.hint
    return TableBlock(view_model, block.path, block.columns, actions=actions, empty=empty)


def _items(view_model: CharacterViewModel, block: arranged.Block, *, alone: bool) -> Iterator[Item]:
    match block:
        case arranged.Scores():
            lines = [_score(view_model, each) for each in block.scores]
            yield rated_list(lines) if block.across == 1 else _tiles(lines, block.across)
        case arranged.Fields():
            yield fields(view_model, *block.paths, across=block.across)
        case arranged.Track():
            yield row(
                (Label(view_model.label(block.path), wrap=True), 1),
                _track(view_model, block.path, lambda: block.boxes(view_model.derived, view_model.get)),
            )
        case arranged.Prose():
            yield from [] if alone else [hint(view_model.label(block.path))]
            yield field(view_model, block.path)


def _score(view_model: CharacterViewModel, score: arranged.Score) -> Rated:
    name, roll = (
        score.path.removeprefix("derived."),
        partial(_prepare, view_model, score.roll) if score.roll else None,
    )
    if name != score.path:
        return Rated(view_model.derived[name].label, roll, DerivedBadge(view_model, name))
    return Rated(view_model.label(name), roll, field(view_model, name), view_model.field_type(name).meta.hint)


def _tiles(lines: Sequence[Rated], across: int) -> QLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(px(2))
    for at, line in enumerate(lines):
        name: QWidget = (
            Button(line.label, line.roll, look="quiet", tip=line.about)
            if line.roll
            else hint(line.label, wrap=False)
        )
        grid.addLayout(
            column(row(None, name, None, gap=0), row(None, line.score, None, gap=0), gap=0),
            *divmod(at, across),
        )
    return grid


def _track(view_model: CharacterViewModel, path: str, most: Any, colour: str = "") -> QWidget:
    """A click fills it up to that box; on the last one filled, it empties that one."""

    def boxes() -> list[Pip]:
        return [
            Pip("full" if at < view_model.get(path) else "empty", "square", colour)
            for at in range(min(most(), MOST_BOXES))
        ]

    def pick(at: int) -> None:
        view_model.set(path, at if view_model.get(path) == at + 1 else at + 1)

    return edits(Pips(view_model, view_model.label(path), boxes, pick, 14), path)


def _vitals(view_model: CharacterViewModel) -> QLayout:
    def gauge(place: int) -> Gauge:
        return view_model.game.summary(view_model.model).gauges[place]

    grid = QGridLayout()
    grid.setVerticalSpacing(px(2))
    grid.setColumnStretch(1, 1)
    for place, each in enumerate(view_model.game.summary(view_model.model).gauges):
        label: Text = view_model.label(each.path) if each.pips else each.label
        now = partial(gauge, place)
        grid.addWidget(Label(label, face=Face.STRONG), place, 0)
        grid.addWidget(
            _track(view_model, each.path, lambda now=now: now().max, each.colour)
            if each.pips
            else _gauge(view_model, now),
            place,
            1,
        )
    return column(None, grid, None)


def _gauge(view_model: CharacterViewModel, now: Any) -> QWidget:
    """It shows what is left, and stores what is lost."""
    path, left = now().path, NumberEntry(now().label, low=0, relative=True)
    view_model.watch(left, lambda: now().left, left.set_value)

    def store(value: int) -> None:
        if not view_model.set(path, max(0, now().max - value), (id(left), left.visit)):
            left.set_value(now().left)

    left.edited.connect(store)
    left.editingFinished.connect(lambda: None if left.problem else left.set_value(now().left))
    level = Bar(view_model, lambda: (now().left, now().max), left, now().colour)
    return edits(boxed(row((level, 1), left, live(view_model, lambda: f"/ {now().max}"))), path)
