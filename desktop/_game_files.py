"""The installed game files: those that ship with Feuillet, and the user's in the library."""

import json
import os
import re
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from desktop._settings import Settings
from desktop._storage import decoding, disk
from rules._model import limits
from rules._model.errors import FeuilletError, Invalid
from rules._model.text import _
from rules._registry import Installed, compiled, game_ids
from ui._resources import RESOURCES

if TYPE_CHECKING:
    from rules._core.game import Game
    from rules._model.character import Character

TEMPLATE = RESOURCES / "templates" / "game.toml"


@cache
def shipped_ids() -> tuple[str, ...]:
    return tuple(sorted(each.stem for each in (RESOURCES / "games").glob("*.toml")))


def own_ids() -> list[str]:
    with suppress(OSError):
        return sorted(
            each.stem
            for each in _own_folder().glob("*.toml")
            if each.stem not in (*game_ids(), *shipped_ids()) and not _is_a_stray_copy(each.stem)
        )
    return []


def _is_a_stray_copy(name: str) -> bool:
    """A sync tool's conflict copy bears another name than the id inside it. A damaged game is no copy."""
    from rules._game_files.source import read_source

    try:
        return not name.isidentifier() or read_source(_installed_text(name)).get("id", str, name) != name
    except Invalid:
        return False


def installed_path(game_id: str) -> Path:
    return (RESOURCES / "games" if game_id in shipped_ids() else _own_folder()) / f"{game_id}.toml"


def read_text(path: Path) -> str:
    """The same whatever saved it, so that it is the same version."""
    try:
        return (
            decoding.decode(disk.read_bytes(path, 4 * limits.GAME_CHARACTERS))
            .replace("\r\n", "\n")
            .replace("\r", "\n")
        )
    except Invalid as error:
        raise disk.FileError(path, error.message) from None


def read_game(path: Path) -> "Game[Character]":
    """Checked from end to end."""
    from rules._game_files.game import check_whole
    from rules._game_files.source import read_source

    text = read_text(path)
    try:
        game = compiled(text)
        if game.id in game_ids() or (game.id in shipped_ids() and text != _installed_text(game.id)):
            raise read_source(text).error(_("one of Feuillet's own games has that id; choose another"), "id")
        check_whole(game)
    except Invalid as error:
        raise disk.FileError(path, error.message) from None
    return game


def install(game: "Game[Character]") -> None:
    """A copy, so that a slip in the author's file stops no game. The version that it replaces goes to the
    bin.
    """
    from desktop._storage.trash import copy_to_bin, discard_from_bin

    assert game.file
    if _installed_text(game.id) != game.file.text:
        path = installed_path(game.id)
        disk.make_folder(path.parent)
        replaced = copy_to_bin(path) if os.path.isfile(path) else None
        try:
            disk.write(path, game.file.text.encode())
        except disk.FileError:
            if replaced:
                discard_from_bin(replaced)
            raise


def create(path: Path, model: str = "") -> None:
    """From the template, or as a copy of an installed game. Its id and its title come from its name."""
    from rules._model.parsing import search_key

    if model and not _installed_text(model):
        known = ", ".join([*shipped_ids(), *own_ids()])
        raise Invalid(_("“{game}” is no game file; these are: {known}.", game=model[:40], known=known))
    game_id = re.sub("[^a-z0-9]+", "_", search_key(path.stem)).strip("_")[:36]
    game_id = (
        game_id if game_id[:1].isalpha() and game_id not in (*game_ids(), *shipped_ids()) else f"my_{game_id}"
    )
    text = _installed_text(model) if model else read_text(TEMPLATE)
    title = json.dumps(disk.printable(path.stem).replace("|", " "), ensure_ascii=False)
    for key, value in {"id": f'"{game_id}"', "title": title, "short_title": title}.items():
        text = re.sub(
            rf"""(?m)^{key}\s*=\s*("[^"]*"|'[^']*')""",
            f"{key} = {value}".replace("\\", "\\\\"),
            text,
            count=1,
        )
    disk.write(path, text.encode(), overwrite=False)


def _own_folder() -> Path:
    return Settings().library / "games"


def _installed_text(game_id: str) -> str:
    if game_id.isidentifier() and game_id not in game_ids():
        with suppress(FeuilletError):
            return read_text(installed_path(game_id))
    return ""


def offer_installed_games() -> None:
    Installed.ids, Installed.text = lambda: [*shipped_ids(), *own_ids()], _installed_text
