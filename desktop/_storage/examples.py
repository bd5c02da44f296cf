"""New characters and parties: blank, or copied from the bundled examples."""

import base64
import json
import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from desktop._folders import Folders
from desktop._storage.disk import FileError
from desktop._storage.file_format import FileContent, Subject, load
from desktop._storage.library import LibraryEntry, add, as_new, free_path
from rules._model.character import Character
from rules._registry import game_ids, load_game
from ui._resources import RESOURCES


def blank_character(game_id: str) -> FileContent:
    return as_new(FileContent(load_game(game_id).character()))


def example_character(game_id: str) -> FileContent:
    game = load_game(game_id)
    if not game.file:
        return as_new(load(RESOURCES / "examples" / f"{game.id}.json"))
    picture = RESOURCES / "examples" / f"{game.id}.jpg"  # a game file cannot hold one
    portrait = base64.b64encode(picture.read_bytes()).decode() if picture.is_file() else ""
    return as_new(FileContent(game.file.example().replace(portrait=portrait)))


def example_portrait(game_id: str) -> tuple[str, str]:
    """With its framing, and without loading the game."""
    if game_id not in game_ids():
        return "", ""
    character = json.loads((RESOURCES / "examples" / f"{game_id}.json").read_bytes())["character"]
    return character["portrait"], character.get("portrait_framing", "")


def untouched_copy(example: Subject, entries: Iterable[LibraryEntry]) -> Path | None:
    """A file of the library that holds this example as it came. One that was edited is the user's own."""
    for entry in entries:
        with suppress(FileError):
            if entry.name == example.name and _as_it_came(load(entry.path).value) == _as_it_came(example):
                return entry.path
    return None


def example_party(folders: Folders, entries: Sequence[LibraryEntry]) -> Path:
    """Make the party in the GM's folder. Members that the library lacks get a folder there."""
    from desktop._storage.parties import relative_path

    stored = as_new(load(RESOURCES / "examples" / "party.json"))
    assert not isinstance(stored.value, Character)
    if (path := untouched_copy(stored.value, entries)) and _has_its_members(path):
        return path
    folder, members = free_path(folders.library, stored.value.name, suffix=""), []
    for member in stored.value.members:
        character = as_new(load(RESOURCES / "examples" / member.path))
        path = untouched_copy(character.value, entries) or add(folder, character.value.name, character).path
        members.append(
            member.replace(path=relative_path(folders.gm / "party", path), character_id=load(path).value.id)
        )
    return add(
        folders.gm, stored.value.name, stored._replace(value=stored.value.replace(members=members))
    ).path


def _has_its_members(path: Path) -> bool:
    party = load(path).value
    return not isinstance(party, Character) and all(
        os.path.isfile(path.parent / each.path) for each in party.members
    )


def _as_it_came(value: Subject) -> Subject:
    if isinstance(value, Character):
        return value.replace(id="")
    return value.replace(id="", members=[each.replace(path="", character_id="") for each in value.members])
