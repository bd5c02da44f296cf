"""A level on screen: its number to type, its lozenges and its word."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout

from rules._model.text import Text
from rules.games.arthur._enums import LEGENDARY, LEVEL_WORDS, WEAK
from ui._blocks.action_buttons import roll_on_enter
from ui._blocks.binding import bind
from ui._blocks.pips import Pips
from ui._games.arthur.drawings import GOLD
from ui._language import translate
from ui._model.view_model import CharacterViewModel
from ui._pips import Pip
from ui._widgets.buttons import Button
from ui._widgets.labels import Label
from ui._widgets.layouts import row
from ui._widgets.number_entry import NumberEntry
from ui._widgets.theme import colours, px


def roll_link(name: Text, roll: Callable[[], object]) -> Button:
    """Tab skips it, since Enter in the level beside it does the same."""
    link = Button(name, roll, look="link")
    link.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return link


def level_entry(
    view_model: CharacterViewModel, path: str, name: Text, roll: Callable[[], object]
) -> NumberEntry:
    """Enter prepares the roll, or moves on if the level was just typed."""
    entry = NumberEntry(name, low=WEAK, high=LEGENDARY, relative=True, width=32)

    roll_on_enter(entry, roll)
    bind(view_model, path, entry)
    return entry


def level_word(view_model: CharacterViewModel, level: Callable[[], int]) -> Label:
    label = Label()
    metrics = label.fontMetrics()  # with its whole size fixed, a new word lays nothing out
    label.setFixedSize(
        max(metrics.horizontalAdvance(translate(word)) for word in LEVEL_WORDS) + px(3), metrics.height()
    )

    def show(now: int) -> None:
        label.setText(translate(LEVEL_WORDS[now]))
        label.set_colour(colours().ink if now else colours().danger)

    view_model.watch(label, level, show)
    return label


def rating_line(view_model: CharacterViewModel, path: str, name: Text, roll: Callable[[], object]) -> QLayout:
    def lozenges() -> list[Pip]:
        return [
            Pip("full" if level <= view_model.get(path) else "empty", "diamond", GOLD, LEVEL_WORDS[level])
            for level in range(WEAK, LEGENDARY + 1)
        ]

    link = roll_link(name, roll)
    link.setMinimumWidth(px(60))
    pips = Pips(view_model, name, lozenges, lambda index: view_model.set(path, index + 1), size=11)
    pips.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    word = level_word(view_model, lambda: view_model.get(path))
    return row((link, 1), pips, level_entry(view_model, path, name, roll), word)
