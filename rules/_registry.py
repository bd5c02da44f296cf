"""Finds a game: a package of `rules/games`, an installed game file, or one that an open file carries."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, cast

from rules._model.errors import Invalid
from rules._model.installation import SHARED_SHEET, Installed
from rules._model.text import _

if TYPE_CHECKING:  # Listing the games must not load pydantic: a start that fails has to say why.
    from rules._core.game import Game, GameInfo
    from rules._model.character import Character


_CARRIED: dict[str, str] = {}  # texts, by `Game.key` and, for the last one seen, by id


@cache
def game_ids() -> tuple[str, ...]:
    """The games that are part of Feuillet's code. Game files are not among them."""
    from pkgutil import iter_modules

    folders = iter_modules(import_module("rules.games").__path__)
    return tuple(sorted(folder.name for folder in folders if folder.ispkg))


def offered_ids() -> list[str]:
    """Those that a new character can be of."""
    return list(dict.fromkeys([*game_ids(), *Installed.ids()]))


def carry(game_id: str, text: str) -> None:
    """Makes it known, for whatever was stored with it. It installs nothing."""
    from rules._core.game import checksum_of

    key = f"{game_id}@{checksum_of(text)}"
    _CARRIED[key] = _CARRIED[game_id] = text


def is_known(game_id: str) -> bool:
    return game_id in game_ids() or game_id in _CARRIED or bool(Installed.text(game_id))


def game_info(name: str) -> "GameInfo":
    """By id or by key, like the functions below."""
    name = name.replace(SHARED_SHEET, "")
    if name.partition("@")[0] in game_ids():
        info: GameInfo = import_module(f"rules.games.{name.partition('@')[0]}").INFO
        return info
    try:
        return _info(_text_of(name))
    except Invalid:  # a list must still be drawn
        from rules._core import game

        return game.GameInfo(name, name, "", "#555555")


def load_game(name: str) -> "Game[Character]":
    game_id = name.partition("@")[0]
    if game_id.endswith(SHARED_SHEET):
        from rules._core.game import game_of

        return game_of(cast("Character", load_game(name.replace(SHARED_SHEET, "")).shared()))
    if game_id in game_ids():
        return _package(game_id)
    try:
        game = compiled(_text_of(name))
    except Invalid as error:
        raise (
            Invalid(_("the rules of “{game}”, {why}", game=game_id[:40], why=error.message))
            if is_known(game_id)
            else error
        ) from None
    if game.id != game_id:
        raise Invalid(_("the rules of “{game}”, {why}", game=game_id[:40], why=_("their id is another")))
    return game


@cache
def compiled(text: str) -> "Game[Character]":
    """One text is one game, so that games can be compared with `is`."""
    from rules._game_files.game import compile_game

    game = compile_game(text)
    _CARRIED[game.key] = text
    return game


def no_such_game(game_id: str) -> Invalid:
    known = ", ".join(offered_ids())
    return Invalid(_("There is no game “{game}”; the games are: {known}.", game=game_id[:40], known=known))


@cache
def _package(game_id: str) -> "Game[Character]":
    game: Game[Character] = import_module(f"rules.games.{game_id}._game").GAME
    return game


@cache
def _info(text: str) -> "GameInfo":
    from rules._game_files.heading import heading_of

    return heading_of(text)[1]


def _text_of(name: str) -> str:
    game_id = name.partition("@")[0]
    if text := (name != game_id and _CARRIED.get(name)) or Installed.text(game_id) or _CARRIED.get(game_id):
        return text
    raise no_such_game(game_id)
