"""New characters and parties: blank, or copied from the bundled examples."""

import json
from pathlib import Path

from desktop._storage.file_format import FileContent, load
from desktop._storage.library import add, as_new, free_path
from desktop._storage.saving import SavedFile
from rules._core.character import Character
from rules._core.registry import load_game
from ui._resources import RESOURCES


def blank_character(game_id: str) -> FileContent:
    return as_new(FileContent(load_game(game_id).character()))


def example_character(game_id: str) -> FileContent:
    return as_new(load(RESOURCES / "examples" / f"{load_game(game_id).id}.json"))


def example_portrait(game_id: str) -> tuple[str, str]:
    """With its framing, and without loading the game."""
    character = json.loads((RESOURCES / "examples" / f"{game_id}.json").read_bytes())["character"]
    return character["portrait"], character.get("portrait_framing", "")


def add_example_party(library: Path) -> SavedFile:
    """The party and copies of its members, in a folder of their own."""
    stored = as_new(load(RESOURCES / "examples" / "party.json"))
    assert not isinstance(stored.value, Character)
    folder, members = free_path(library, stored.value.name, suffix=""), []
    for member in stored.value.members:
        character = as_new(load(RESOURCES / "examples" / member.path))
        file = add(folder, character.value.name, character)
        members.append(member.replace(path=file.path.name, character_id=character.value.id))
    return add(folder, stored.value.name, stored._replace(value=stored.value.replace(members=members)))
