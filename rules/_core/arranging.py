"""Finds a game's arrangement, and what can be left out of it."""

from functools import cache
from importlib import import_module

from rules._core.arrangement import Arrangement
from rules._core.character import Character
from rules._core.game import Game
from rules._core.text import Text, _


@cache
def arrangement_of(game: Game[Character]) -> Arrangement:
    """A game file's own, or else `ARRANGEMENT` in the game's `_arrangement.py`."""
    return game.arrangement or import_module(f"rules.games.{game.id}._arrangement").ARRANGEMENT


def choices_in_arrangement(game: Game[Character]) -> dict[str, Text]:
    """All that can be left out, by id: the same as on paper."""
    sections = {each.id: each.label for each in arrangement_of(game).sections if not each.play}
    first = {"portrait": _("Portrait"), "player": _("Player's name"), "rules": _("The rules in brief")}
    return {**first, **sections, "house_rules": _("House rules and modifiers"), "notes": _("Notes")}
