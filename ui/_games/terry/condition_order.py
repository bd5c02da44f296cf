"""The conditions, in the order in which a reader looks for them."""

from rules._model.parsing import search_key
from rules.games.terry._enums import Condition
from ui._language import translate


def sorted_conditions() -> list[Condition]:
    return sorted(Condition, key=lambda condition: search_key(translate(condition)))
