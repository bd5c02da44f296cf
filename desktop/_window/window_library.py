"""The user's library, as sheets and boards see it."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from desktop._storage.library import LibraryEntry, tell_apart
from desktop._window.app_state import AppState
from desktop._window.banners import Banners
from desktop._window.opener import Opener
from rules._model.parsing import natural_key
from rules._model.text import Text, joined
from rules._registry import game_info
from ui._language import tr
from ui._model.document import CharacterDocument
from ui._model.library import Library

if TYPE_CHECKING:
    from rules._core.catalogue import CatalogueEntry
    from rules._party.party import Party


class WindowLibrary(Library):
    def __init__(self, state: AppState, banners: Banners, opener: Opener) -> None:
        self._state, self._banners, self._opener = state, banners, opener

    def own_entries(self, game_id: str) -> "Sequence[CatalogueEntry]":
        from desktop._storage import own_catalogue

        with self._banners.reporting():
            return own_catalogue.own_entries(self._state.settings.folders, game_id, self._banners.report)
        return ()

    def keep(self, game_id: str, entry: "CatalogueEntry") -> None:
        from desktop._storage import own_catalogue

        with self._banners.reporting():
            own_catalogue.keep(self._state.index.folders(), game_id, [entry])
            self._state.workspace.noticed.emit(tr("“{name}” is in your catalogue.", name=entry.name))

    def show_catalogue(self, game_id: str, path: str) -> None:
        from desktop._window.dialogs.catalogue import CatalogueDialog

        CatalogueDialog(self._banners.window(), self._state.index.folders, game_id, path).open()

    def characters(self, game_id: str) -> Sequence[tuple[str, Text, Callable[[], CharacterDocument | None]]]:
        entries = [
            each for each in self._state.index.all_entries() if each.game and game_id in ("", each.game)
        ]
        apart, is_mixed = tell_apart(entries), len({each.game for each in entries}) > 1

        def game_of_entry(entry: LibraryEntry) -> str:
            return game_info(entry.game).short_title if is_mixed else ""

        return [
            (
                each.id,
                joined([each.title, apart.get(each.path, ""), game_of_entry(each)], " — "),
                partial(self._character, each.path),
            )
            for each in sorted(entries, key=lambda each: natural_key(each.title))
        ]

    def other_parties(self, party: "Party") -> "Sequence[Party]":
        from desktop._storage.parties import other_parties

        self._state.files.save_all()
        return other_parties(self._state.index.all_entries(), party)

    def _character(self, path: Path) -> CharacterDocument | None:
        file = self._opener.load(path)
        return file if isinstance(file, CharacterDocument) else None
