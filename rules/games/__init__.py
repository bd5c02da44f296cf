"""One package a game, found by its folder's name. Internal: none of them is a public interface."""

__all__: list[str] = []
