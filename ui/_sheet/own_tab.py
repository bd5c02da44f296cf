"""The last tab of every sheet: house rules, the user's own additions, and the rules reminder."""

from collections.abc import Iterator, Sequence
from typing import Any

from PySide6.QtWidgets import QLayout, QWidget

from rules._core import engine
from rules._core.field_types import field_types_of
from rules._core.game import Game
from rules._core.text import Text
from rules._core.values import Sum
from ui._blocks.binding import bind, field
from ui._blocks.card import Card
from ui._blocks.table import table_card
from ui._fonts import Face
from ui._language import tr
from ui._model.source import Source
from ui._model.subject import Subject
from ui._widgets.labels import Label, hint
from ui._widgets.layouts import Columns, Item, column, row
from ui._widgets.suggesting import Tags


def option_lines(source: Source, path: str) -> Iterator[QWidget | QLayout]:
    """Each house rule, with what the game's text says of it."""
    field_types = field_types_of(type(source.get(path)))
    for name, field_type in field_types.items():
        editor = field(source, f"{path}.{name}", field_type.meta.label)
        label = Label(field_type.meta.label, face=Face.STRONG, wrap=True)
        yield column(
            editor if field_type.kind == "flag" else row((label, 1), editor),
            hint(field_type.meta.hint),
            gap=1,
        )


def reminder_lines(game: Game[Any]) -> Iterator[QLayout]:
    for heading, text in game.reminder:
        yield column(Label(heading, face=Face.STRONG, wrap=True), Label(text, wrap=True), gap=0)


def own_tab(subject: Subject) -> Sequence[Item]:
    def numbers(_character: object) -> list[tuple[str, Text]]:
        return [(path, value.label) for path, value in subject.derived.items() if isinstance(value, Sum)]

    def warnings() -> list[tuple[str, Text]]:
        return [(notice.id, notice.text) for notice in engine.all_warnings(subject.game, subject.model)]

    allowed = Tags(subject.label("allowed_warnings"), None)
    subject.watch(allowed, warnings, allowed.set_options)
    mine = [
        Card(subject, subject.label("options"), *option_lines(subject, "options")),
        table_card(
            subject,
            "modifiers",
            about={"target": {"among": numbers}},
            empty=tr("A named bonus or malus on any derived number, such as “+1, the GM's blessing”."),
        ),
        table_card(subject, "counters", empty=tr("Anything that you count: rations, arrows, favours.")),
        table_card(subject, "temporary_states", empty=tr("States of your own, with or without a duration.")),
        Card(
            subject,
            subject.label("allowed_warnings"),
            bind(subject, "allowed_warnings", allowed),
            field(subject, "creating"),
        ),
    ]
    return [Columns(mine, [Card(subject, tr("Rules reminder"), *reminder_lines(subject.game), gap=8)])]
