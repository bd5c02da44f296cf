"""Runs the real `application FILE`, and leaves as soon as its window is painted. For the benchmark."""

import gc
import sys

import desktop

gc.disable()  # as the real start does, before the import below

from desktop._window.main_window import MainWindow  # noqa: E402


def leave(window: MainWindow) -> None:
    window.application.app.exit()


MainWindow._after_first_paint = leave  # type: ignore[method-assign,assignment]
sys.exit(desktop.main())
