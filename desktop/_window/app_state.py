"""What outlives a window: the settings, the open files, the library's index and the undo stack."""

from PySide6.QtCore import QObject, Signal

from desktop._settings import Settings
from desktop._storage import library
from desktop._storage.file_format import FileContent
from desktop._window.documents.open_file import OpenFile
from desktop._window.documents.open_files import OpenFiles
from desktop._window.library.index import LibraryIndex
from ui._language import translate
from ui._model.document import Document
from ui._model.workspace import Workspace
from ui._widgets.theme import TEXT_SIZES


class AppState(QObject):
    look_changed = Signal(object)  # the names of the settings that changed

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings, self.workspace, self.files = settings, Workspace(), OpenFiles()
        self.index = LibraryIndex(settings, self.files)
        self.files.saved.connect(self.index.scan_soon)
        self.workspace.changed_together.connect(self._link)
        self.files.renamed.connect(settings.follow_move)

    def add_to_library(self, content: FileContent) -> OpenFile:
        """Add a character to the library, or a party to the GM's folder. Raises `FileError`."""
        file = self.files.adopt(
            library.add(self.index.folder_for(content.value), translate(content.value.title), content)
        )
        file.unnamed = not content.value.name.strip()
        self.index.scan_soon()
        return file

    def change_look(self, **settings: object) -> None:
        self.settings.update(**settings)
        self.look_changed.emit(list(settings))

    def zoom(self, step: int) -> None:
        nearest = min(range(len(TEXT_SIZES)), key=lambda at: abs(TEXT_SIZES[at] - self.settings["text_size"]))
        self.change_look(
            text_size=TEXT_SIZES[max(0, min(len(TEXT_SIZES) - 1, nearest + step))] if step else 100
        )

    def stop(self) -> None:
        self.files.stop()
        self.index.stop()

    def _link(self, documents: list[Document]) -> None:
        self.files.linked.link(each for each in documents if isinstance(each, OpenFile))
