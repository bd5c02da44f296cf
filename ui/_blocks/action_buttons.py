"""Controls that start a character's actions."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from rules._core import engine
from rules._model.text import Text
from rules._model.values import Sum
from ui._blocks.derived import DerivedButton
from ui._language import tr, translate
from ui._model.view_model import CharacterViewModel
from ui._widgets.buttons import Button, Look
from ui._widgets.entries import Entry
from ui._widgets.labels import set_tip
from ui._widgets.theme import px


def action_button(
    view_model: CharacterViewModel,
    action_id: str,
    label: object = "",
    /,
    *,
    at_once: bool = False,
    look: Look = "plain",
    icon: str = "",
    **params: object,
) -> Button:
    """Prepares the action in the dice panel; with `at_once`, does it unless it needs dice or is refused."""
    action, start = (
        engine.action_named(view_model.game, action_id),
        view_model.act if at_once else view_model.prepare,
    )
    return Button(
        label or action.label, lambda: start(action_id, **params), look=look, icon=icon, tip=action.hint
    )


def buy_button(
    view_model: CharacterViewModel,
    cost: str,
    words: Callable[[int], Text],
    action_id: str,
    /,
    **params: object,
) -> Button:
    """Shows the derived price at `cost`, as `words` puts it, and explains it. Hidden without a price."""
    button = DerivedButton(view_model, cost, lambda: view_model.act(action_id, **params))

    def show(price: int | None) -> None:
        button.set_words("" if price is None else words(price))
        button.setAccessibleName(f"{button.words}, {translate(button.value.label)}")
        if price is None or button.parentWidget():
            button.setHidden(price is None)

    view_model.watch(button, lambda: button.value.value if isinstance(button.value, Sum) else None, show)
    return button


class Rated(NamedTuple):
    label: Text
    roll: Callable[[], object] | None
    score: QWidget  # usually `field(view_model, path)`
    about: Text = ""  # what the name means


def rated_list(lines: Iterable[Rated]) -> QGridLayout:
    """Names that prepare a roll when clicked, beside their scores.

    Tab runs through the scores alone. Enter in a score prepares its roll, or moves on if it was just typed.
    """
    grid = QGridLayout()
    grid.setHorizontalSpacing(px(4))
    grid.setVerticalSpacing(px(1))
    grid.setColumnStretch(0, 1)
    for index, line in enumerate(lines):
        name = Button(line.label, line.roll, look="link")
        name.setFixedHeight(px(24))
        if not line.roll:
            name.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        if not line.roll or isinstance(line.score, Entry):
            name.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        if line.roll:
            set_tip(name, line.about or tr("Prepare the roll"))
        if isinstance(line.score, Entry):
            roll_on_enter(line.score, line.roll)
        grid.addWidget(name, index, 0)
        grid.addWidget(line.score, index, 1)
    return grid


def roll_on_enter(score: Entry, roll: Callable[[], object] | None) -> None:
    def entered() -> None:
        if roll and not score.just_typed:
            roll()
        else:
            score.focusNextChild()

    score.returnPressed.connect(entered)
