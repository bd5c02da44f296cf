"""What the board and the players' screen draw alike."""

from PySide6.QtGui import QColor

from rules._core.game import State
from rules._party.players_view import SeenState
from ui._widgets.theme import colours, legible, wash


def turn_colour() -> QColor:
    """No game's gauge, and no danger, has it."""
    return legible("#1d5fb0")


def chip_colours(state: State | SeenState) -> tuple[QColor | str, QColor | str]:
    """Its fill and its ink."""
    c = colours()
    if state.grave:
        return c.danger, c.card
    return (wash(c.good, 0.16), c.good) if state.boon else (c.warning_fill, c.warning)
