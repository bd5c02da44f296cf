"""What is left to do on a new character, each item a link to its field."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from rules._core import engine
from rules._core.game import Notice
from ui._blocks.binding import edits, repeat
from ui._fonts import Face
from ui._language import tr
from ui._model.view_model import CharacterViewModel
from ui._widgets.buttons import Button
from ui._widgets.labels import Label
from ui._widgets.layouts import column
from ui._widgets.panels import Surface
from ui._widgets.theme import colours


def todo_strip(view_model: CharacterViewModel) -> QWidget:
    def items(notices: list[Notice]) -> Iterator[QWidget]:
        yield Label(tr("Left to do") if notices else tr("Nothing is left to do."), face=Face.STRONG, size=13)
        for notice in notices:
            yield Button(notice.text, partial(view_model.go_to, notice.path), look="chip", tip=notice.text)
        words = tr("Skip: I am copying a sheet") if notices else tr("Start playing")
        yield edits(
            Button(words, lambda: view_model.set("creating", False), look="quiet", icon="check"), "creating"
        )

    chips = repeat(view_model, lambda: engine.todo_of(view_model.game, view_model.model), items, wrap=True)
    return Surface(column(chips, margin=6), colours().tint, radius=0)
