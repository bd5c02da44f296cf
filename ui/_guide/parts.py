"""The widgets for each kind of part that a step can have."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from rules._core import catalogue
from rules._core.catalogue import CatalogueEntry, Item, Origin
from rules._core.change_text import aside_fields, column_fields
from rules._core.context import ActionContext, RandomDice
from rules._core.creation import (
    Cards,
    Fields,
    Ideas,
    Option,
    Part,
    Picks,
    Questions,
    Roll,
    Rows,
    Scores,
    Shown,
)
from rules._core.report_text import faces_text
from rules._model import paths
from rules._model.changes import diff
from rules._model.character import Character
from rules._model.errors import FeuilletError
from rules._model.parsing import search_key
from rules._model.text import Text, joined
from ui._blocks.binding import edits, field, fields, repeat, shown_when
from ui._blocks.catalogue_picker import item_text, offered, pick_from_catalogue
from ui._blocks.effects import effects_button
from ui._blocks.row_looks import rows_block
from ui._catalogues import built_in
from ui._fonts import Face
from ui._guide.choice_cards import CardGrid
from ui._guide.guide_state import GuideState
from ui._guide.identity import face_column, story
from ui._guide.questions import questions_part
from ui._guide.scores import scores_grid
from ui._language import tr, translate
from ui._model.view_model import CharacterViewModel
from ui._widgets.buttons import Button
from ui._widgets.labels import Label, OneLine, hint
from ui._widgets.layouts import boxed, column, flow, row
from ui._widgets.panels import Surface
from ui._widgets.theme import colours

_MOST_CARDS = 48


def build_part(state: GuideState, part: Part) -> QWidget | QLayout:
    match part:
        case Cards():
            return _titled(part.title, _cards(state, part))
        case Ideas():
            return _cards(state, Cards(partial(_idea_cards, part)))
        case Scores():
            return _titled(part.title, scores_grid(state, part))
        case Fields():
            return _fields(state, part)
        case Picks():
            return _picks(state, part)
        case Roll():
            return _roll(state, part)
        case Questions():
            return questions_part(state, part)
        case Rows():
            return Surface(
                column(rows_block(state.view_model, part.table, with_tools=False).body, margin=10),
                edge=colours().line,
            )
        case Shown():
            view_model, inner = state.view_model, build_part(state, part.part)
            return shown_when(view_model, lambda: part.when(view_model.model), boxed(column(inner)))


def _titled(title: Text, content: QWidget | QLayout) -> QLayout:
    return column(*([Label(title, face=Face.STRONG, size=15, wrap=True)] if title else []), content, gap=4)


def _cards(state: GuideState, part: Cards) -> QWidget:
    """It declares the fields that its cards change, so that a warning leads to it."""
    view_model, changed = state.view_model, {part.path} - {""}
    for option in () if part.path else part.options(view_model.model):
        with suppress(FeuilletError):
            changed |= {
                ".".join(each.path) for each in diff(view_model.model, option.choose(view_model.model))
            }
    return edits(CardGrid(state, lambda: part.options(view_model.model), part.across), *changed)


def _idea_cards(part: Ideas, character: Character) -> list[Option]:
    return [
        Option(
            idea.label,
            idea.about,
            partial(paths.put, path=part.path, value=translate(idea.label)),
            paths.get(character, part.path) == translate(idea.label),
            ours=Origin.SUGGESTION.label if idea.ours else "",
            icon=idea.icon,
        )
        for idea in part.ideas
    ]


def _fields(state: GuideState, part: Fields) -> QWidget:
    view_model, ideas = state.view_model, built_in(state.view_model.game.key).ideas

    def lines(path: str) -> Iterator[QWidget]:
        meta = view_model.field_type(path).meta
        if meta.kind != "flag":
            yield Label(meta.label, face=Face.STRONG)
        yield field(view_model, path, meta.label)
        if meta.hint:
            yield hint(meta.hint)
        if path in ideas:
            yield flow(
                *(Button(each, partial(view_model.set, path, each), look="chip") for each in ideas[path])
            )

    asked = [column(*lines(path), gap=3) for path in part.paths]
    texts = column(*asked, *([story(view_model)] if part.portrait else []), None, gap=8)
    line = row((texts, 1), gap=16, margin=12)
    if part.portrait:
        line.insertLayout(0, face_column(view_model))
    return Surface(line, edge=colours().line)


def _picks(state: GuideState, part: Picks) -> QLayout:
    view_model = state.view_model
    on_offer = offered(view_model, part.path)
    entries = [(entry, item) for entry, item in on_offer if part.only(item)]
    if len(entries) > _MOST_CARDS:  # The search finds the others.
        entries = entries[: _MOST_CARDS // 4]

    def take(entry: CatalogueEntry, character: Character) -> Character:
        item = catalogue.item_of(view_model.game, entry, view_model.workspace.new_id())
        return part.take(character, item) if part.take else catalogue.with_item(character, part.path, item)

    def drop(item: Item, character: Character) -> Character:
        return part.drop(character, item) if part.drop else catalogue.without_item(character, part.path, item)

    def figures(item: Item) -> Text:
        return joined([part.cost(item), item_text(view_model, item)], " · ")

    def options() -> Sequence[Option]:
        held, cards = list(view_model.get(part.path)), []
        for entry, item in entries:
            ours = entry.why_ours
            if (
                own := next((each for each in held if entry.is_named(catalogue.name_of(each))), None)
            ) is None:
                cards.append(
                    Option(entry.name, entry.about, partial(take, entry), False, figures(item), ours)
                )
            else:
                held.remove(own)
                cards.append(Option(entry.name, entry.about, partial(drop, own), True, figures(own), ours))
        # After the others, so that no card moves when one is added.
        others = [each for each in held if part.only(each) or not in_catalogue(each)]
        return cards + [
            Option(catalogue.name_of(each) or tr("Unnamed"), "", partial(drop, each), True, figures(each))
            for each in others
        ]

    names = {search_key(name) for entry, _item in on_offer for name in (entry.name, *entry.other_names)}

    def in_catalogue(item: Item) -> bool:
        return search_key(catalogue.name_of(item)) in names

    def search() -> None:
        pick_from_catalogue(
            view_model, part.path, more, lambda entry: state.apply(entry.name, partial(take, entry))
        )

    more = Button(tr("Search, or type any name"), search, look="quiet", icon="search")
    title = Label(part.title or view_model.label(part.path), face=Face.STRONG, size=15)
    held = OneLine(size=13)
    state.watch(
        held,
        lambda: held.setText(", ".join(map(catalogue.name_of, filter(part.only, view_model.get(part.path))))),
    )
    heading, cards = row(title, (held, 1), more, gap=10), edits(CardGrid(state, options, 3), part.path)
    if view_model.field_type(part.path).type is str:
        return column(heading, cards, gap=4)

    def own_rows() -> list[str]:
        return [each.id for each in view_model.get(part.path) if part.only(each) and not in_catalogue(each)]

    def editors(row_ids: list[str]) -> Iterator[QWidget]:
        return (_own_row(view_model, f"{part.path}.{each}") for each in row_ids)

    return column(
        heading, shown_when(view_model, own_rows, repeat(view_model, own_rows, editors)), cards, gap=4
    )


def _own_row(view_model: CharacterViewModel, path: str) -> QWidget:
    """What the player has invented is given its figures on the spot."""
    model = type(view_model.get(path))
    editors = fields(view_model, *(f"{path}.{each}" for each in column_fields(model)), across=3)
    effects = [row(effects_button(view_model, path), None)] if aside_fields(model) else []
    return Surface(column(editors, *effects, gap=2, margin=8), edge=colours().line)


def _roll(state: GuideState, part: Roll) -> QLayout:
    workspace, result = state.view_model.workspace, OneLine()

    def run(character: Character) -> Character:
        context = ActionContext(RandomDice(workspace.random.randint), new_id=workspace.new_id, anyway=True)
        changed, report = part.run(character, context)
        result.setText(translate(joined([faces_text(context.rolled), *report.lines], " ")))
        return changed

    return row(Button(part.label, partial(state.apply, part.label, run), icon="dices"), (result, 1), gap=10)
