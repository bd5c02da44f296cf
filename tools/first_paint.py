"""Runs the real `feuillet FILE`, prints the clock as soon as its window is painted, and leaves."""

import sys
import time
from typing import Any

import desktop
from desktop._window import start

open_window = start.open_window


def open_then_leave(*arguments: Any) -> int:
    """Qt is imported no earlier than in a real start."""
    from PySide6.QtWidgets import QApplication

    from desktop._window.main_window import MainWindow

    def leave(_window: MainWindow) -> None:
        print(time.monotonic())
        QApplication.exit()

    MainWindow._after_first_paint = leave  # type: ignore[method-assign,assignment]
    return open_window(*arguments)


start.open_window = open_then_leave  # type: ignore[assignment]
sys.exit(desktop.main())
