"""The games' rules. Only the names in `__all__` are public; every submodule is internal."""

from rules._registry import game_ids

__all__ = ["game_ids"]
