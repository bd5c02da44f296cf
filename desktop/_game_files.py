"""The installed game files: those that ship with Feuillet, and the user's in the library."""

import json
import os
import re
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from desktop._settings import Settings
from desktop._storage import decoding, disk
from rules._model import limits
from rules._model.errors import FeuilletError, Invalid
from rules._model.installation import Installed
from rules._model.text import _
from rules._registry import compiled, game_ids
from ui._resources import RESOURCES

if TYPE_CHECKING:
    from rules._core.game import Game
    from rules._model.character import Character

_CHECKED: list[tuple[object, dict[str, str]]] = []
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


def read_text(path: Path, most: int = limits.GAME_CHARACTERS) -> str:
    """The same whatever saved it, so that it is the same version."""
    try:
        return decoding.decode(disk.read_bytes(path, 4 * most)).replace("\r\n", "\n").replace("\r", "\n")
    except Invalid as error:
        raise disk.FileError(path, error.message) from None


def read_game(path: Path) -> "Game[Character]":
    """Checked from end to end."""
    from rules._game_files.game import check_whole, compile_game
    from rules._game_files.heading import included_in
    from rules._game_files.source import id_for, read_source

    text = read_text(path)
    try:
        root = read_source(text)
        game_id = id_for(str(root.raw.get("id")))
        if game_id in game_ids() or (game_id in shipped_ids() and text != _installed_text(game_id)):
            raise root.error(_("one of Feuillet's own games has that id; choose another"), "id")
        places = {name: _beside(path, game_id, name) for name in included_in(root)}
        texts = {name: read_text(place, limits.CATALOGUE_CHARACTERS) for name, place in places.items()}
        try:
            game = compiled(text)
        except Invalid:
            game = compile_game(text, texts)  # It fails again, with the catalogue's faults beside the others.
        assert game.file
        if (game, texts) not in _CHECKED:  # A preview reads its file several times a second.
            game.file.include(texts)
            check_whole(game)
            _CHECKED[:] = [*[each for each in _CHECKED if each[0] is not game][-3:], (game, texts)]
    except Invalid as error:
        raise disk.FileError(path, error.message) from None
    return game


def _beside(path: Path, game_id: str, name: str) -> Path:
    """An author keeps catalogue files beside the game's. Once installed, they are in a folder of its id."""
    own_folder = path.parent / game_id / name
    return (
        own_folder
        if os.path.isfile(own_folder) and not os.path.isfile(path.parent / name)
        else path.parent / name
    )


def install(game: "Game[Character]") -> None:
    """It is copied, so that a slip in the author's file stops no game. What it replaces goes to the bin."""
    assert game.file
    for name, text in game.file.included_texts().items():
        if _included_text(game.id, name) != text:
            _replace(_included_path(game.id, name), text)
    if _installed_text(game.id) != game.file.text:
        _replace(installed_path(game.id), game.file.text)


def _replace(path: Path, text: str) -> None:
    from desktop._storage.trash import copy_to_bin, discard_from_bin

    disk.make_folder(path.parent)
    replaced = copy_to_bin(path) if os.path.isfile(path) else None
    try:
        disk.write(path, text.encode())
    except disk.FileError:
        if replaced:
            discard_from_bin(replaced)
        raise


def create(path: Path, model: str = "") -> None:
    """From the template, or as a copy of an installed game. Its id and its title come from its name."""
    from rules._game_files.heading import included_in
    from rules._game_files.source import read_source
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
    for name in included_in(read_source(text)):
        disk.make_folder(path.parent / game_id)
        disk.write(path.parent / game_id / name, _included_text(model, name).encode(), overwrite=False)


def _own_folder() -> Path:
    return Settings().library / "games"


def _installed_text(game_id: str) -> str:
    if game_id.isidentifier() and game_id not in game_ids():
        with suppress(FeuilletError, OSError):
            status = (path := installed_path(game_id)).stat()
            return _unchanged_text(path, (status.st_mtime_ns, status.st_size, status.st_ino))
    return ""


@lru_cache(maxsize=16)
def _unchanged_text(path: Path, _stamp: object) -> str:
    """Every foe that is read asks for its game."""
    return read_text(path)


def _included_path(game_id: str, name: str) -> Path:
    return installed_path(game_id).with_suffix("") / name


def _included_text(game_id: str, name: str) -> str:
    """A friend who was only sent a character has no such file, and so an empty catalogue."""
    with suppress(FeuilletError):
        return read_text(_included_path(game_id, name), limits.CATALOGUE_CHARACTERS)
    return ""


def offer_installed_games() -> None:
    Installed.included = _included_text
    Installed.ids, Installed.text = lambda: [*shipped_ids(), *own_ids()], _installed_text
