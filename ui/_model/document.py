"""An open character or party. Its sheet and the board share it; the desktop layer saves it."""

from typing import Any

from PySide6.QtCore import QObject, Signal

from rules._core.game import Game


class Document(QObject):
    changed = Signal()

    def __init__(self, game: Game[Any] | None, value: Any) -> None:
        super().__init__()
        self.game = game  # None for a party
        self.value = value
        self.gone = False  # moved to the bin
        self.reloading = False  # the change under way comes from its file, not from the user

    @property
    def reachable(self) -> bool:
        """False while its file is nowhere to be found."""
        return not self.gone

    def replace(self, value: Any) -> None:
        """Users' edits go through `Workspace.commit`, which makes them undoable."""
        if value is not self.value:
            self.value = value
            self.changed.emit()
