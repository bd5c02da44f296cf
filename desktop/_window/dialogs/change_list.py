"""Changes in words, each with a button that makes that change alone."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from rules._core.change_text import describe
from rules._model.changes import ABSENT, Change, diff, holds
from rules._model.fields import Model, Row
from rules._model.text import Text, joined
from ui._fonts import Face
from ui._language import tr, translate, trn
from ui._widgets.buttons import HEIGHT, Button
from ui._widgets.labels import Label, hint
from ui._widgets.layouts import add_to, boxed, clear, column, row, scrolling
from ui._widgets.panels import Surface
from ui._widgets.theme import colours, px

_MOST_LINES = 200


class ChangeLine(NamedTuple):
    text: Text
    changes: tuple[Change, ...] = ()  # what its button does to today's sheet
    note: Text = ""


def change_lines(old: Model, new: Model) -> list[ChangeLine]:
    """A picture and its framing are one line."""
    groups: dict[tuple[str, ...], list[Change]] = {}
    for change in diff(old, new):
        groups.setdefault(tuple(step.removesuffix("_framing") for step in change.path), []).append(change)
    lines = (
        ChangeLine(joined(words), tuple(group))
        for group in groups.values()
        if (words := describe(group[-1:], new, old))
    )
    return list(lines)


def taking_back(line: ChangeLine, now: Model, earlier: Model) -> ChangeLine:
    """The same line, with the changes that undo it in today's sheet, if any can."""
    last = line.changes[-1]
    if holds(now, last):
        return ChangeLine(line.text, note=tr("Already as it was."))
    back = tuple(change.reversed() for change in line.changes)
    if holds(now, back[-1]):
        return ChangeLine(line.text, back)
    if holds(now, Change(last.path[:-1], ABSENT, ABSENT)):
        return ChangeLine(line.text, note=tr("Its row has been removed since."))
    today = [each for each in diff(now, earlier) if each.path[: len(last.path)] == last.path]
    words = joined(describe(today[:3], earlier, now), " · ")
    return ChangeLine(
        line.text,
        tuple(today),
        tr("Changed since. Going back gives: {change}", change=words) if today else "",
    )


class ChangeList(Surface):
    def __init__(self, take: Callable[[ChangeLine], object]) -> None:
        self._take, self._lines = take, column(gap=4, margin=10)
        self._area = scrolling(boxed(column(self._lines, None)))
        super().__init__(column(self._area))

    def show_lines(self, lines: Iterable[ChangeLine], title: Text = "") -> None:
        clear(self._lines)
        if title:
            add_to(self._lines, Label(title, face=Face.STRONG, colour=colours().accent, wrap=True))
        lines = list(lines)
        add_to(self._lines, *map(self._row, lines[:_MOST_LINES]))
        if (more := len(lines) - _MOST_LINES) > 0:
            add_to(self._lines, hint(trn("And {count} more change.", "And {count} more changes.", more)))

    def _row(self, line: ChangeLine) -> QWidget:
        notes = [hint(line.note)] if line.note and line.changes else []
        layout = row((column(Label(line.text, wrap=True), *notes, gap=0), 1))
        if line.note and not line.changes:  # in the button's place, so that the rows below do not move
            layout.addWidget(hint(line.note, wrap=False))
            layout.addStrut(px(HEIGHT))
        elif line.changes:
            returns = line.changes[-1].before is ABSENT and isinstance(line.changes[-1].after, Row)
            button = Button(
                tr("Get it back") if returns else tr("Revert"), partial(self._take, line), icon="undo-2"
            )
            button.setAccessibleName(f"{button.words}, {translate(line.text)}")
            layout.addWidget(button, 0, Qt.AlignmentFlag.AlignTop)
        return boxed(layout)
