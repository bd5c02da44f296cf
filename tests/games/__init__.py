"""Invented games, written from the authors' manual alone. Every law runs on them too."""

from pathlib import Path

from desktop import _game_files as game_files
from rules import game_ids

TEST_GAMES = ("brumes", "cryptes")
EVERY_GAME = (*game_ids(), *game_files.shipped_ids(), *TEST_GAMES)


def installed(game_id):
    """Put it in this test's library, if it is not one of Feuillet's own."""
    if game_id in TEST_GAMES:
        game_files.install(game_files.read_game(Path(__file__).with_name(f"{game_id}.toml")))
    return game_id
