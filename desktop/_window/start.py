"""Starts the window."""

import gc
from collections.abc import Sequence
from pathlib import Path

from desktop._linux_libraries import check_display, explaining_missing_libraries
from desktop._settings import Settings


def open_window(files: Sequence[Path], settings: Settings, language: str | None) -> int:
    with explaining_missing_libraries():
        from PySide6.QtWidgets import QApplication

        check_display()
    from desktop._window.application import Application
    from desktop._window.crash import catch_unexpected_errors

    app = QApplication.instance() or QApplication(["feuillet"])
    application = Application(settings, language)
    catch_unexpected_errors(application)
    application.start(files)
    # What the start made stays for good, so collections during play can skip it.
    gc.freeze()
    gc.enable()
    return app.exec()
