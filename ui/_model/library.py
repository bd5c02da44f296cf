"""What sheets and boards ask of the user's library. Only the desktop knows its files."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from rules._model.text import Text
from ui._model.document import CharacterDocument

if TYPE_CHECKING:
    from rules._core.catalogue import CatalogueEntry
    from rules._party.party import Party


class Library:
    """An empty one."""

    def own_entries(self, game_id: str) -> "Sequence[CatalogueEntry]":
        return ()

    def keep(self, game_id: str, entry: "CatalogueEntry") -> None:
        """In the user's own catalogue."""

    def show_catalogue(self, game_id: str, path: str) -> None:
        """The user's own entries for that list, to remove some or import more."""

    def characters(self, game_id: str) -> Sequence[tuple[str, Text, Callable[[], CharacterDocument | None]]]:
        """Give each one's id, its name, and what opens it. With no game, list those of all games."""
        return ()

    def other_parties(self, party: "Party") -> "Sequence[Party]":
        return ()
