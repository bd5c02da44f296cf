"""The parts of the window that every command may use."""

from PySide6.QtCore import QObject

from desktop._storage.file_format import FileContent
from desktop._window.app_state import AppState
from desktop._window.banners import Banners
from desktop._window.opener import Opener
from desktop._window.tabs import DocumentTabs


class CommandGroup(QObject):
    def __init__(self, state: AppState, tabs: DocumentTabs, banners: Banners, opener: Opener) -> None:
        super().__init__(tabs)
        self._state, self._tabs, self._banners, self._opener = state, tabs, banners, opener
        self._files = state.files

    def _create(self, stored: FileContent) -> None:
        with self._banners.reporting():
            self._opener.show(self._state.add_to_library(stored))
