"""New characters: blank, or copied from the bundled examples."""

from desktop._storage.file_format import Stored, load
from desktop._storage.library import as_new
from rules._core.registry import load_game
from ui._resources import RESOURCES


def blank_character(game_id: str) -> Stored:
    game = load_game(game_id)
    return as_new(Stored(game, game.character()))


def example_character(game_id: str) -> Stored:
    return as_new(load(RESOURCES / "examples" / f"{load_game(game_id).id}.json"))
