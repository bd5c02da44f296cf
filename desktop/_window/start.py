"""Starts the window."""

import linecache
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from desktop import _collector as collector
from desktop._linux_libraries import check_display, explaining_missing_libraries
from desktop._settings import Settings

if TYPE_CHECKING:
    from PySide6.QtCore import QCoreApplication


def open_window(files: Sequence[Path], settings: Settings, language: str | None) -> int:
    # PySide reads the source of each module that is imported after it, so those that need no Qt come first.
    import ui._text.sheet  # noqa: F401

    with explaining_missing_libraries():
        from desktop._window.one_instance import OneInstance

        instance = OneInstance()
        if instance.hand_over(files, language):
            return 0
    try:
        app = _start_qt()
        from desktop._window.application import Application
        from desktop._window.crash import catch_unexpected_errors

        # The sources that PySide has read stay in that cache, where they would take about 9 MB.
        linecache.clearcache()
        application = Application(settings, language)
        catch_unexpected_errors(application)
        application.start(files)
        linecache.clearcache()
        instance.asked.connect(application.bring_up)
        instance.listen()
        collector.keep_what_exists()
        collector.resume()
        return app.exec()
    finally:
        instance.release()


def _start_qt() -> "QCoreApplication":
    with explaining_missing_libraries():
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication

        check_display()

    def report(kind: QtMsgType, _context: object, message: str) -> None:
        print(message, file=sys.stderr)
        if kind == QtMsgType.QtFatalMsg:  # Qt aborts next, so no exception would be caught
            from desktop._failed_start import report_failed_start

            report_failed_start(RuntimeError(message), qt_is_broken=True)

    if isinstance(running := QApplication.instance(), QApplication):  # another program's
        running.setStyle("Fusion")
        return running
    handler = qInstallMessageHandler(report)
    # On macOS, Qt needs the real arguments to tell them from the files that the Finder sends.
    app = QApplication([*sys.argv, "-style", "Fusion"])
    qInstallMessageHandler(handler)
    return app
