"""One package a game: `screen.py` has its `SCREEN` layout, and `paper.py` its `PAPER` layout."""

from collections.abc import Callable
from importlib import import_module
from typing import Any


def lazy_import(game_id: str, module: str, name: str) -> Callable[[Any], Any]:
    """Return a tab's builder or a form, whose module is imported only when it is first opened."""
    return lambda given: getattr(import_module(f"ui._games.{game_id}.{module}"), name)(given)
