"""A game file's sheet on screen."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import groupby

from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from rules._core import arrangement as arranged
from rules._core import engine
from rules._core.actions import Action, ActionKind, FollowUp
from rules._core.game import Game
from rules._game_files.layout import VITALS
from rules._model.character import Character
from rules._model.field_types import field_types_of
from rules._model.text import Text, _
from ui._arranged.cards import ActionCard, SectionCard
from ui._blocks.action_buttons import Rated, action_button, rated_list
from ui._blocks.binding import field, fields, live, repeat, shown_when
from ui._blocks.card import Card
from ui._blocks.derived import DerivedBadge
from ui._blocks.meters import clock, meter, vitals
from ui._blocks.row_looks import rows_block
from ui._fonts import HEADING_FACES, Face
from ui._model.view_model import CharacterViewModel
from ui._sheet.layout import QuickAction, Screen, Tab
from ui._sheet.own_cards import counters_card, goods_bar, modifiers_card, powers_card, states_card
from ui._widgets.buttons import Button
from ui._widgets.labels import Label, hint, set_tip
from ui._widgets.layouts import Columns, Item, boxed, column, row
from ui._widgets.theme import px

_QUICK = (ActionKind.DAMAGE, ActionKind.HEAL)
_NOT_AT_HAND = (
    *_QUICK,
    ActionKind.CONDITION,
    ActionKind.CURE,
    ActionKind.AWARD,
    ActionKind.END_TURN,
    ActionKind.START_EVENING,
    ActionKind.END_EVENING,
)


@cache
def screen_for(game: Game[Character]) -> Screen:
    assert game.file
    quick = [QuickAction(each.id) for kind in _QUICK if (each := engine.action_for(game, kind))]
    names = dict.fromkeys(each.tab for each in game.arrangement.sections if each.tab)
    tabs = [
        Tab(_("Play"), _play_tab),
        *(_named_tab(game, each) for each in names),
        Tab(_("Details"), _details_tab),
    ]
    return Screen(HEADING_FACES[game.file.font], vitals, quick, tabs)


def _named_tab(game: Game[Character], name: Text) -> Tab:
    own = game.arrangement._replace(sections=[each for each in game.arrangement.sections if each.tab == name])
    return Tab(
        name,
        lambda view_model: _bands(view_model, own.sections),
        lambda character: bool(own.of(character).sections),
    )


def _play_tab(view_model: CharacterViewModel) -> list[Item]:
    game = view_model.game
    sections = [
        each for each in game.arrangement.sections if each.play and not each.tab and each.id != VITALS
    ]
    blocks = [block for each in game.arrangement.sections for block in each.blocks]
    placed = {name for each in blocks if isinstance(each, arranged.Actions) for name in each.ids}
    placed |= {
        each.roll.action
        for block in blocks
        if isinstance(block, arranged.Scores) and game.arrangement.shows
        for each in block.scores
        if each.roll
    }

    # An action that needs a row is prepared from that row.
    loose = [
        each
        for each in game.actions
        if each.listed and not (each.kind in _NOT_AT_HAND or each.topic or each.id in placed)
        if not _needs_a_row(each)
    ]

    def at_hand() -> list[str]:
        return [each.id for each in loose if each.is_for(view_model.model)]

    def buttons(ids: list[str]) -> Iterator[QWidget]:
        return (action_button(view_model, each, icon=engine.action_named(game, each).icon) for each in ids)

    bar = shown_when(view_model, at_hand, repeat(view_model, at_hand, buttons, wrap=True, gap=6))
    is_bag_apart = any(
        each.tab and game.belongings[0] in arranged.paths_in(each) for each in game.arrangement.sections
    )
    return [bar, *_bands(view_model, sections), *([] if is_bag_apart else [powers_card(view_model)])]


def _needs_a_row(action: Action[Character]) -> bool:
    return any(
        each.required and each.meta.among and each.type is str and not each.meta.of_shared
        for each in field_types_of(action.params).values()
    )


def _details_tab(view_model: CharacterViewModel) -> list[Item]:
    arrangement = view_model.game.arrangement
    identity = arranged.Fields(
        [*(each for each in arrangement.identity if not each.startswith("derived.")), "player"]
    )
    who = SectionCard(view_model, _("Identity"), "", _conditional(view_model, identity, alone=False))
    notes = SectionCard(view_model, _("Notes"), "", (field(view_model, "notes"), 1))
    return [
        goods_bar(view_model, with_money=False),
        *_bands(view_model, [each for each in arrangement.sections if not (each.play or each.tab)]),
        Columns([who, counters_card(view_model)], [notes]),
        Columns([states_card(view_model)], [modifiers_card(view_model)]),
    ]


def _bands(view_model: CharacterViewModel, sections: Sequence[arranged.Section]) -> list[Item]:
    """Each band is built for the sections that the character has, so that no column stands empty."""
    arrangement = view_model.game.arrangement

    def present(of_band: list[arranged.Section]) -> list[str]:
        return [each.id for each in arrangement._replace(sections=of_band).of(view_model.model).sections]

    def build(of_band: list[arranged.Section], ids: list[str]) -> Iterator[QWidget]:
        for band in arranged.bands([each for each in of_band if each.id in ids]):
            yield Columns(*([_card(view_model, each) for each in stack] for stack in band))

    items: list[Item] = []
    for band in arranged.bands(sections):
        of_band = [each for stack in band for each in stack]
        holder = repeat(view_model, partial(present, of_band), partial(build, of_band))
        items.append(shown_when(view_model, partial(present, of_band), holder))
    return items


def _card(view_model: CharacterViewModel, section: arranged.Section) -> Card:
    items: list[Item] = []
    beside: Item = None
    shows = view_model.game.arrangement.shows
    for block in section.blocks:
        if not isinstance(block, arranged.Table):
            items.append(_conditional(view_model, block, alone=len(section.blocks) == 1))
            continue
        body, tools = rows_block(view_model, block, is_wide=not section.column)
        is_titled = len(section.blocks) > 1 and (bool(items) or view_model.label(block.path) != section.label)
        whole = body
        if is_titled:
            whole = boxed(
                column(
                    row(Label(view_model.label(block.path), face=Face.STRONG), None, *tools, gap=2),
                    body,
                    gap=2,
                )
            )
        else:
            beside = row(*tools, gap=2)
        items.append(
            shown_when(
                view_model,
                partial(lambda path: not shows or shows(view_model.model, path), block.path),
                whole,
            )
        )
    return SectionCard(view_model, section.label, section.icon, *items, beside=beside)


def _conditional(view_model: CharacterViewModel, block: arranged.Block, *, alone: bool) -> QWidget:
    def narrowed() -> list[arranged.Block]:
        return view_model.game.arrangement.blocks_of(view_model.model, [block])

    def build(blocks: list[arranged.Block]) -> Iterator[QWidget | QLayout]:
        return (item for each in blocks for item in _items(view_model, each, alone=alone))

    return shown_when(view_model, narrowed, repeat(view_model, narrowed, build))


def _prepare(view_model: CharacterViewModel, roll: FollowUp) -> None:
    view_model.prepare(roll.action, **roll.params)


def _items(
    view_model: CharacterViewModel, block: arranged.Block, *, alone: bool
) -> Iterator[QWidget | QLayout]:
    match block:
        case arranged.Scores():
            lines = [_score(view_model, each, 15 if block.across == 1 else 19) for each in block.scores]
            yield (
                rated_list(lines)
                if block.across == 1
                else _grid([_tile(each) for each in lines], block.across, 2)
            )
        case arranged.Fields():
            yield from _fields(view_model, block)
        case arranged.Actions():
            yield _grid([ActionCard(view_model, each) for each in block.ids], block.across, 6)
        case arranged.Meter():
            widget = (clock if block.is_clock else meter)(view_model, lambda: block.gauge(view_model.model))
            label = Label(view_model.label(block.path), wrap=True)
            set_tip(label, view_model.field_type(block.path).meta.hint)
            is_a_bar = not block.gauge(view_model.model).pips
            yield row((label, 1), (widget, 2) if is_a_bar else widget)
        case arranged.Prose():
            yield from [] if alone else [hint(view_model.label(block.path))]
            yield field(view_model, block.path)


def _fields(view_model: CharacterViewModel, block: arranged.Fields) -> Iterator[QWidget | QLayout]:
    """Under a choice stands what its option does."""

    def is_explained(path: str) -> bool:
        field_type = view_model.field_type(path)
        return field_type.kind == "choice" and any(getattr(each, "about", "") for each in field_type.type)

    def about(path: str) -> Text:
        return getattr(view_model.get(path), "about", "")

    for explained, run in groupby(block.paths, is_explained):
        if not explained:
            yield fields(view_model, *run, across=block.across)
        for path in run if explained else ():
            yield column(
                fields(view_model, path), live(view_model, partial(about, path), size=13, wrap=True), gap=2
            )


def _score(view_model: CharacterViewModel, score: arranged.Score, size: float) -> Rated:
    name, roll = (
        score.path.removeprefix("derived."),
        partial(_prepare, view_model, score.roll) if score.roll else None,
    )
    if name != score.path:
        return Rated(view_model.derived[name].label, roll, DerivedBadge(view_model, name, size), score.about)
    return Rated(view_model.label(name), roll, field(view_model, name), view_model.field_type(name).meta.hint)


def _tile(line: Rated) -> QWidget:
    name: QWidget = Button(line.label, line.roll, look="quiet") if line.roll else hint(line.label, wrap=False)
    set_tip(name, line.about or (_("Prepare the roll") if line.roll else ""))
    name.setFixedHeight(px(24))
    return boxed(column(row(None, name, None, gap=0), row(None, line.score, None, gap=0), gap=0))


def _grid(widgets: Sequence[QWidget], across: int, gap: int) -> QLayout:
    grid = QGridLayout()
    grid.setSpacing(px(gap))
    for at, widget in enumerate(widgets):
        grid.addWidget(widget, *divmod(at, across))
        grid.setColumnStretch(at % across, 1)
    return grid
