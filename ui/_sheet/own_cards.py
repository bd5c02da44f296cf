"""The cards for what the user adds in any game. Each game puts them on the tab where a player would look."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from rules._core.change_text import effects_text
from rules._core.modifier_text import targets
from rules._model import paths
from rules._model.fields import Row
from rules._model.text import joined
from ui._blocks.binding import repeat, shown_when
from ui._blocks.card import Card
from ui._blocks.derived import figure_line
from ui._blocks.table import table_card
from ui._language import tr
from ui._model.view_model import CharacterViewModel
from ui._widgets.buttons import Button
from ui._widgets.folded import Folded
from ui._widgets.labels import Label
from ui._widgets.layouts import row
from ui._widgets.theme import legible, px


def counters_card(view_model: CharacterViewModel) -> Card:
    return table_card(view_model, "counters", empty=tr("Anything that you count: rations, arrows, favours."))


def states_card(view_model: CharacterViewModel) -> Card:
    return table_card(
        view_model, "temporary_states", empty=tr("States of your own, with or without a duration.")
    )


def modifiers_card(view_model: CharacterViewModel) -> Card:
    return table_card(
        view_model,
        "modifiers",
        meta={"target": {"among": lambda character: list(targets(character).items())}},
        empty=tr("A named bonus or malus on any derived number, such as “+1, the GM's blessing”."),
    )


def bag_card(view_model: CharacterViewModel, path: str) -> Card:
    """A click uses an item up. It shows only while there is one."""

    def chips(items: list[Row]) -> Iterator[QWidget]:
        for item in items:
            left = item.__dict__.get("quantity") or 1
            name = joined([paths.row_name(item), f"×{left}" * (left > 1)], "\u00a0")
            tip = tr("Use: {effects}", effects=effects_text(item, view_model.model))
            yield Button(name, partial(view_model.use_item, path, item.id), look="chip", tip=tip)

    def at_hand() -> list[Row]:
        return [item for item in view_model.get(path) if item.use and item.__dict__.get("quantity") != 0]

    listed = repeat(view_model, at_hand, chips, wrap=True)
    title = Label(tr("Bag"), face=view_model.heading, size=17, colour=legible(view_model.accent))
    return shown_when(view_model, at_hand, Card(view_model, "", row(title, (listed, 1), gap=8)))


def folded_figures(view_model: CharacterViewModel, title: object, *starts: str, across: int = 3) -> Folded:
    """The derived values whose paths start so, for whoever wants to look one up."""
    grid = QGridLayout()
    grid.setHorizontalSpacing(px(20))
    for at, path in enumerate(path for path in view_model.derived if path.startswith(starts)):
        grid.addLayout(figure_line(view_model, path), *divmod(at, across))
    return Folded(title, grid)
