"""What outlives a window: the open files and the undo stack. Changing the look rebuilds the window."""

import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QEvent, QLibraryInfo, QLocale, QObject, Qt, QTimer, QTranslator
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from desktop._settings import Settings
from desktop._window.journal import Journal
from desktop._window.library_index import LibraryIndex
from desktop._window.main_window import MainWindow
from desktop._window.open_files import OpenFiles
from ui._language import language, set_language
from ui._model.workspace import Workspace
from ui._resources import RESOURCES
from ui._widgets.theme import TEXT_SIZES, apply_theme


class Application(QObject):
    def __init__(self, settings: Settings, forced_language: str | None = None) -> None:
        super().__init__()
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        self.app, self.settings, self._forced_language = app, settings, forced_language
        self.workspace = Workspace()
        self.journal = Journal(self.workspace)
        self.files = OpenFiles()
        self.index = LibraryIndex(settings, self.files)
        self._translator = QTranslator(self)
        self.files.saved.connect(self.index.scan_soon)
        self.files.renamed.connect(self._follow_move)
        app.commitDataRequest.connect(self.save_everything)
        app.setApplicationName("Feuillet")
        app.setDesktopFileName("feuillet")
        app.setStyle("Fusion")
        app.styleHints().colorSchemeChanged.connect(self._follow_the_system)
        if sys.platform == "darwin":  # the Finder sends files as events, not as arguments
            app.installEventFilter(self)
        self._apply_look()
        self.window = MainWindow(self)

    def start(self, files: Sequence[Path] = ()) -> None:
        self.window.restore(files)
        self.window.show()

    def after_first_paint(self) -> None:
        self.app.setWindowIcon(QIcon(str(RESOURCES / "icons" / "feuillet.svg")))
        self.index.start()
        # The lock takes a moment to load, which the first edit should not have to wait for.
        QTimer.singleShot(100, self, lambda: import_module("filelock"))

    def change_look(self, **settings: object) -> None:
        self.settings.update(**settings)
        if "language" in settings:
            self._forced_language = None
        QTimer.singleShot(0, self, self._rebuild)

    def zoom(self, step: int) -> None:
        nearest = min(range(len(TEXT_SIZES)), key=lambda at: abs(TEXT_SIZES[at] - self.settings["text_size"]))
        self.change_look(
            text_size=TEXT_SIZES[max(0, min(len(TEXT_SIZES) - 1, nearest + step))] if step else 100
        )

    def save_everything(self) -> None:
        """For when the session ends, which may not wait for a question."""
        self.window.finish_typing()
        self.files.save_all()
        self.window.remember()

    def stop(self) -> None:
        self.files.stop()
        self.index.stop()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.window.opener.open(Path(event.file()))
        return False

    def _follow_move(self, old: Path, new: Path) -> None:
        self.settings.follow_move(old, new)
        self.window.remember()

    def _follow_the_system(self) -> None:
        if not self.settings["theme"]:
            self.change_look()

    def _rebuild(self) -> None:
        old = self.window
        old.remember()
        self._apply_look()
        self.window = MainWindow(self)
        self.start()
        old.hide()
        old.deleteLater()

    def _apply_look(self) -> None:
        system = (QLocale.system().uiLanguages() or [""])[0]
        set_language(self._forced_language or self.settings.language(system))
        QLocale.setDefault(QLocale(language()))
        self.app.removeTranslator(self._translator)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if language() != "en" and self._translator.load(f"qtbase_{language()}", folder):
            self.app.installTranslator(self._translator)
        theme = self.settings["theme"]
        dark = theme == "dark" if theme else self.app.styleHints().colorScheme() == Qt.ColorScheme.Dark
        size = max(TEXT_SIZES[0], min(TEXT_SIZES[-1], self.settings["text_size"]))
        apply_theme(self.app, dark=dark, scale=size / 100)
