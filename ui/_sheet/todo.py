"""What is left to do on a character that is typed by hand, each item a link to its field."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from rules._core import engine
from rules._core.game import Notice
from rules._model.text import _
from ui._blocks.binding import edits
from ui._fonts import Face
from ui._language import tr
from ui._model.view_model import CharacterViewModel
from ui._widgets.buttons import Button
from ui._widgets.chip_line import ChipLine
from ui._widgets.labels import Label
from ui._widgets.layouts import row
from ui._widgets.panels import Surface
from ui._widgets.theme import colours


def todo_strip(view_model: CharacterViewModel) -> QWidget:
    def items(notices: list[Notice]) -> Iterator[QWidget]:
        yield Label(tr("Left to do") if notices else tr("Nothing is left to do."), face=Face.STRONG, size=13)
        for notice in notices:
            yield Button(notice.text, partial(view_model.go_to, notice.path), look="chip", tip=notice.text)

    def guide() -> None:
        view_model.change(_("Step by step"), lambda each: each.replace(building="steps"))

    chips = ChipLine()
    view_model.watch(
        chips,
        lambda: engine.todo_of(view_model.game, view_model.model),
        lambda todo: chips.show_chips(items(todo)),
    )
    steps = Button(tr("Step by step"), guide, look="quiet", icon="list-checks")
    play = edits(
        Button(tr("Start playing"), view_model.start_playing, look="quiet", icon="check"), "creating"
    )
    return Surface(row((chips, 1), steps, play, margin=4), colours().tint, radius=0)
