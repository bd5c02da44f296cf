"""Starts the window, and builds it anew when the language, the theme or the size of text changes."""

import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, QLibraryInfo, QLocale, QObject, Qt, QTimer, QTranslator
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from desktop import _collector as collector
from desktop._game_files import offer_installed_games
from desktop._settings import Settings
from desktop._window.app_state import AppState
from desktop._window.main_window import MainWindow
from desktop._window.system_look import wanted_colours, wanted_scale
from ui._language import language, set_language
from ui._widgets.theme import Colours, Theme, apply_theme

_BUSY_MS = 100


class Application(QObject):
    def __init__(self, settings: Settings, forced_language: str | None = None) -> None:
        super().__init__()
        collector.collect_rarely()
        offer_installed_games()
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        self.app, self.state, self._forced_language = app, AppState(settings), forced_language
        self._translator = QTranslator(self)
        self._rebuild_timer = QTimer(self, singleShot=True)
        self._rebuild_timer.timeout.connect(self._rebuild)
        self.state.look_changed.connect(self._look_changed)
        app.commitDataRequest.connect(self.save_everything)
        app.setApplicationName("Feuillet")
        app.setDesktopFileName("feuillet")
        app.styleHints().colorSchemeChanged.connect(self._follow_the_system)
        # Nothing tells of a new size of text, but the user comes back from the system's settings.
        app.applicationStateChanged.connect(self._follow_the_system)
        if sys.platform == "darwin":  # the Finder sends files as events, not as arguments
            app.installEventFilter(self)
        self._apply_look()
        self.window = MainWindow(self.state)

    def start(self, files: Sequence[Path] = ()) -> None:
        self.window.restore(files)
        self.window.show()

    def bring_up(self, files: Sequence[Path], wanted_language: str | None) -> None:
        """For a second start."""
        if wanted_language and wanted_language != language():
            self._forced_language = wanted_language
            self._rebuild()
        for path in files:
            self.window.opener.open(path)
        self.window.setWindowState(self.window.windowState() & ~Qt.WindowState.WindowMinimized)
        self.window.raise_()
        self.window.activateWindow()

    def save_everything(self) -> None:
        """For when the session ends, which may not wait for a question."""
        self.state.workspace.finish_typing()
        self.state.files.save_all()
        self.window.remember()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.window.opener.open(Path(event.file()))
        return False

    def _look_changed(self, names: list[str]) -> None:
        if "language" in names:
            self._forced_language = None
        self._rebuild_timer.start(0)

    def _follow_the_system(self) -> None:
        if self._wanted_look() != (Theme.colours, Theme.scale):
            self.state.change_look()

    def _rebuild(self) -> None:
        from desktop._window.dialogs.jobs import is_busy

        old = self.window
        if is_busy(old):
            self._rebuild_timer.start(_BUSY_MS)
            return
        self.state.workspace.finish_typing()
        old.remember()
        self._apply_look()
        self.window = MainWindow(self.state)
        self.window.take_over_from(old)
        old.hide()
        old.deleteLater()

    def _apply_look(self) -> None:
        system = (QLocale.system().uiLanguages() or [""])[0]
        set_language(self._forced_language or self.state.settings.language(system))
        QLocale.setDefault(QLocale(language()))
        self.app.removeTranslator(self._translator)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if language() != "en" and self._translator.load(f"qtbase_{language()}", folder):
            self.app.installTranslator(self._translator)
        apply_theme(self.app, *self._wanted_look())

    def _wanted_look(self) -> tuple[Colours, float]:
        return wanted_colours(self.state.settings), wanted_scale(self.state.settings)
