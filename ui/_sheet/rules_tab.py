"""The last tab of every sheet: house rules, the GM's allowances, and the rules reminder."""

from collections.abc import Iterator, Sequence

from PySide6.QtWidgets import QLayout, QWidget

from rules._core import engine
from rules._core.game import Game
from rules._model.character import Character
from rules._model.field_types import field_types_of
from rules._model.text import Text
from ui._blocks.binding import bind, field
from ui._blocks.card import Card
from ui._fonts import Face
from ui._language import tr
from ui._model.model_binding import ModelBinding
from ui._model.view_model import CharacterViewModel
from ui._widgets.labels import Label, hint
from ui._widgets.layouts import Columns, Item, column, row
from ui._widgets.suggestions import Tags


def option_lines(binding: ModelBinding, path: str) -> Iterator[QWidget | QLayout]:
    """Each house rule, with what the game's text says of it."""
    field_types = field_types_of(type(binding.get(path)))
    for name, field_type in field_types.items():
        editor = field(binding, f"{path}.{name}", field_type.meta.label)
        label = Label(field_type.meta.label, face=Face.STRONG, wrap=True)
        yield column(
            editor if field_type.kind == "flag" else row((label, 1), editor),
            hint(field_type.meta.hint),
            gap=1,
        )


def reminder_lines(game: Game[Character]) -> Iterator[QLayout]:
    for heading, text in game.reminder:
        yield column(Label(heading, face=Face.STRONG, wrap=True), Label(text, wrap=True), gap=0)


def rules_tab(view_model: CharacterViewModel) -> Sequence[Item]:
    def warnings() -> list[tuple[str, Text]]:
        return [(notice.id, notice.text) for notice in engine.all_warnings(view_model.game, view_model.model)]

    allowed = Tags(view_model.label("allowed_warnings"), None)
    view_model.watch(allowed, warnings, allowed.set_options)
    options = list(option_lines(view_model, "options"))
    mine = [
        *([Card(view_model, view_model.label("options"), *options)] if options else []),
        Card(
            view_model,
            view_model.label("allowed_warnings"),
            bind(view_model, "allowed_warnings", allowed),
            field(view_model, "creating"),
        ),
    ]
    return [Columns(mine, [Card(view_model, tr("Rules reminder"), *reminder_lines(view_model.game), gap=8)])]
