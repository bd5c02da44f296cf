"""The conditions, in the order in which a reader looks for them."""

from rules._core.reading import folded
from rules.games.terry._enums import Condition
from ui._language import say


def sorted_conditions() -> list[Condition]:
    return sorted(Condition, key=lambda condition: folded(say(condition)))
