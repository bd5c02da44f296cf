"""An open character or party. Its sheet and the board share it; the desktop layer saves it."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from rules._model.character import Character
from rules._model.fields import Model

if TYPE_CHECKING:
    from rules._party.party import Party


class Document(QObject):
    changed = Signal()

    def __init__(self, value: "Character | Party") -> None:
        super().__init__()
        self.value = value
        self.gone = False  # moved to the bin
        self.reloading = False  # the change under way comes from its file, not from the user

    @property
    def reachable(self) -> bool:
        """False while its file is nowhere to be found."""
        return not self.gone

    def picture(self, stored: str) -> str:
        """Return in base64 the picture that a field stands for. A party's notebook keeps its own apart."""
        return stored

    def keep_picture(self, picture: str) -> str:
        """Return what a notebook's entry should hold for it. Raises a `FeuilletError`."""
        return picture

    def replace(self, value: Model) -> None:
        """Users' edits go through `Workspace.commit`, which makes them undoable."""
        if value is not self.value:
            assert isinstance(value, Character if isinstance(self.value, Character) else type(self.value))
            self.value = value
            self.changed.emit()


class CharacterDocument(Document):
    value: Character


class PartyDocument(Document):
    value: "Party"
