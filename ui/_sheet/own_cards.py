"""The cards for what the user adds in any game. Each game puts them on the tab where a player would look."""

from rules._core.modifier_text import targets
from ui._blocks.card import Card
from ui._blocks.table import table_card
from ui._language import tr
from ui._model.view_model import CharacterViewModel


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
