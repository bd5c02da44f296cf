"""Runs the real `feuillet FILE`, prints the clock as soon as its window is painted, and leaves."""

import sys
import time
from typing import Any

import desktop
from desktop._window import start

start_qt = start._start_qt


def start_qt_then_leave_at_the_first_paint() -> Any:
    """The order of imports changes their cost, so nothing is imported earlier than in a real start."""
    application = start_qt()
    from desktop._window.main_window import MainWindow

    def leave(_window: MainWindow) -> None:
        print(time.monotonic())
        application.exit()

    MainWindow._after_first_paint = leave  # type: ignore[method-assign,assignment]
    return application


start._start_qt = start_qt_then_leave_at_the_first_paint
sys.exit(desktop.main())
