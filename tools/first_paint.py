"""Runs the real `feuillet FILE`, and leaves as soon as its window is painted. For the benchmark."""

import gc
import sys

import desktop

gc.disable()  # as the real start does, before the import below

from PySide6.QtWidgets import QApplication  # noqa: E402

from desktop._window.main_window import MainWindow  # noqa: E402


def leave(window: MainWindow) -> None:
    QApplication.exit()


MainWindow._after_first_paint = leave  # type: ignore[method-assign,assignment]
sys.exit(desktop.main())
