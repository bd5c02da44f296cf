"""Runs long work from the event loop, and never the event loop from long work.

Work that lets events through while it runs can see its own dialog destroyed under it, which crashes Qt.
"""

import time
from collections.abc import Callable
from typing import Generic

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QProgressBar, QWidget

from desktop._window.dialogs.dialog import Dialog
from rules._model.errors import FeuilletError
from ui._language import tr
from ui._steps import Steps, T
from ui._widgets.labels import Label

PATIENCE_SECONDS = 0.4  # Shorter work is done in one go, with no dialog.
_SLICE_SECONDS = 0.03


class ProgressDialog(Dialog):
    def __init__(self, parent: QWidget, *, can_stop: bool) -> None:
        super().__init__(parent, "Feuillet")
        self._can_stop = can_stop
        self.bar = QProgressBar(maximum=100, textVisible=False)
        self.bar.setAccessibleName(words := tr("Preparing the pages…"))
        self.arrange(Label(words), self.bar, buttons=[], width=340, leave=tr("Cancel"))
        self.leave.setVisible(can_stop)
        self.setFocus()  # A second Enter, meant for the file dialog, must not cancel.

    def reject(self) -> None:
        if self._can_stop:
            super().reject()


class Job(QObject, Generic[T]):
    """A job starts once the signal that asked for it is over, and stops if its owner is destroyed."""

    def __init__(
        self,
        owner: QWidget,
        steps: Steps[T],
        then: Callable[[T], object],
        failed: Callable[[FeuilletError], object],
        *,
        can_stop: bool = True,
    ) -> None:
        super().__init__(owner)
        self._owner, self._steps, self._then, self._failed = owner, steps, then, failed
        self._can_stop = can_stop
        self._progress: ProgressDialog | None = None
        self.running = True
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._work)
        self._timer.start()

    def stop(self) -> None:
        if not self.running:
            return
        self.running = False
        self._timer.stop()
        self._steps.close()
        if self._progress:
            self._progress.accept()
        self.deleteLater()

    def _work(self) -> None:
        deadline = time.perf_counter() + (_SLICE_SECONDS if self._progress else PATIENCE_SECONDS)
        try:
            done = next(self._steps)
            while time.perf_counter() < deadline:
                done = next(self._steps)
        except StopIteration as end:
            self.stop()
            self._then(end.value)
        except FeuilletError as error:
            self.stop()
            self._failed(error)
        except BaseException:
            self.stop()
            raise
        else:
            self._show_progress(done)
            self._timer.start()

    def _show_progress(self, done: float) -> None:
        if self._progress is None:
            self._progress = ProgressDialog(self._owner, can_stop=self._can_stop)
            self._progress.rejected.connect(self._cancel)
            self._progress.open()
        self._progress.bar.setValue(round(done * 100))

    def _cancel(self) -> None:
        self._progress = None  # It has closed itself.
        self.stop()


def is_busy(window: QWidget) -> bool:
    """Tell whether the window has work under way or a question open, which replacing it would lose."""
    return QApplication.activeModalWidget() is not None or any(
        job.running for job in window.findChildren(Job)
    )
