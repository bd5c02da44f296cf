"""Finds the games by their folders, and loads each only when it is used."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from rules._core.errors import Invalid
from rules._core.text import _

if TYPE_CHECKING:
    from rules._core.character import Character
    from rules._core.game import Game, GameInfo


@cache
def game_ids() -> tuple[str, ...]:
    """The ids of the games, in alphabetical order."""
    from pkgutil import iter_modules

    folders = iter_modules(import_module("rules.games").__path__)
    return tuple(sorted(folder.name for folder in folders if folder.ispkg))


def game_info(game_id: str) -> "GameInfo":
    info: GameInfo = import_module(f"rules.games.{_known(game_id)}").INFO
    return info


@cache
def load_game(game_id: str) -> "Game[Character]":
    game: Game[Character] = import_module(f"rules.games.{_known(game_id)}._game").GAME
    return game


def _known(game_id: str) -> str:
    if game_id not in game_ids():
        known = ", ".join(game_ids())
        raise Invalid(_("There is no game “{game}”; the games are: {known}.", game=game_id[:40], known=known))
    return game_id
