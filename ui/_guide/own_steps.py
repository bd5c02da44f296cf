"""The first step and the last, which are the same in every game."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QLayout, QWidget

from rules._core import engine
from rules._core.creation import Cards, Option, Step
from rules._core.game import Notice
from rules._model.character import Character
from rules._model.text import Text, _, joined
from ui._blocks.binding import repeat
from ui._blocks.card import warning_line
from ui._catalogues import StartingPoint, built_in, started_from
from ui._fonts import Face
from ui._guide.guide_state import GuideState
from ui._language import tr
from ui._paper.pagination import PrintOptions
from ui._widgets.buttons import Button
from ui._widgets.drawing import painter_on, rounded
from ui._widgets.labels import Label
from ui._widgets.layouts import column, row
from ui._widgets.theme import colours, px

START = "start"
_STARTED = "start."  # among the steps done, with the number of the starting point taken
_MOST_FIGURES = 6
LAST_STEP = Step(
    "ready",
    _("Ready"),
    _("Ready to play?"),
    _("Here is your sheet. Everything on it can still be changed later."),
    (),
)


def first_steps(state: GuideState) -> list[Step]:
    """None for a game file without starting points."""
    starts = built_in(state.view_model.game.key).starting_points

    def choose(start: StartingPoint, mark: str, character: Character) -> Character:
        chosen, done = (
            mark in character.steps_done,
            [each for each in character.steps_done if _STARTED not in each],
        )
        if chosen:  # a double click must not wipe it
            return character
        built = started_from(character, start, state.view_model.workspace.new_id)
        return built.replace(steps_done=[*done, mark])

    def summary(start: StartingPoint) -> Text:
        built = started_from(state.view_model.game.character(), start, state.view_model.workspace.new_id)
        return joined(
            (joined(each, "\u00a0") for each in state.creation.figures(built)[:_MOST_FIGURES]), " · "
        )

    summaries = list(map(summary, starts))

    def options(character: Character) -> list[Option]:
        return [
            Option(
                each.name,
                each.about,
                partial(choose, each, mark),
                mark in character.steps_done,
                figures,
                icon=each.icon,
            )
            for at, (each, figures) in enumerate(zip(starts, summaries, strict=True))
            if (mark := f"{_STARTED}{at}")
        ]

    step = Step(
        START,
        _("Starting point"),
        _("Start from a ready character?"),
        _("Each fills in every step, for you to adjust. To start from a blank sheet, just go on."),
        [Cards(options, across=2 if len(starts) == 4 else 3)],
        _("These starting points are Feuillet's suggestions.")
        if not state.view_model.game.file
        else _("These starting points are suggestions."),
    )
    return [step] if starts else []


def last_page(state: GuideState) -> QLayout:
    view_model = state.view_model

    def remarks(notices: tuple[list[Notice], list[Notice]]) -> Iterator[QWidget | QLayout]:
        todo, warnings = notices
        yield Label(tr("Left to do") if todo or warnings else tr("Nothing is left to do."), face=Face.STRONG)
        for notice in todo:
            yield row(
                Button(notice.text, partial(view_model.go_to, notice.path), look="chip", tip=notice.text),
                None,
            )
        yield from (warning_line(view_model, notice) for notice in warnings)

    def left_to_do() -> list[Notice]:
        game, character = view_model.game, view_model.model
        return engine.todo_of(game, character) if character.creating else list(game.todo(character))

    listed = repeat(view_model, lambda: (left_to_do(), view_model.warnings), remarks)
    print_it = Button(
        tr("Preview and print…"), lambda: view_model.workspace.print_wanted.emit(""), icon="printer"
    )
    return row(column(FirstPage(state), None), (column(row(print_it, None), listed, None, gap=12), 1), gap=18)


class FirstPage(QWidget):
    """As it will print."""

    accessible_role = "Graphic"

    def __init__(self, state: GuideState) -> None:
        super().__init__()
        self._view_model = state.view_model
        self.setFixedSize(px(304), px(430))
        self.setAccessibleName(tr("Preview"))
        state.watch(self, self._lay_out)

    def _lay_out(self) -> None:
        self.page = self._view_model.lay_out_pages(PrintOptions())[0]
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painter_on(self) as painter:
            rounded(painter, QRectF(self.rect()), "white", colours().edge, 0)
            painter.scale(*[self.width() / self.page.size[0]] * 2)
            self.page.paint(painter)
