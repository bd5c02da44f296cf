"""Runs one save at a time off the window's thread, so that no key waits for the disk."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import QObject, QTimer

from desktop import _collector as collector

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

T = TypeVar("T")


class SaveThread(QObject):
    """Whatever else writes, moves or rereads an open file calls `finish` first."""

    def __init__(self) -> None:
        super().__init__()
        self._job: tuple[Future[Any], Callable[[Any], object], ExitStack] | None = None
        self.stopped = False
        self._timer = QTimer(self, interval=5)
        self._timer.timeout.connect(self._look)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def when_free(self, owner: QObject, begin: Callable[[], object]) -> None:
        """Without waiting for the save that is under way."""
        if self.busy:
            QTimer.singleShot(10, owner, lambda: self.when_free(owner, begin))
        elif not self.stopped:
            begin()

    def start(self, work: Callable[[], T], then: Callable[["Future[T]"], object]) -> None:
        """`work` must not touch Qt. `then` gets its outcome, on the window's thread."""
        self.finish()
        pause = ExitStack()
        # A collection there could destroy a Qt object of this thread.
        pause.enter_context(collector.paused())
        self._job = self._pool.submit(work), then, pause
        self._timer.start()

    def finish(self) -> None:
        if self._job:
            future, then, pause = self._job
            future.exception()  # waits
            self._job = None
            self._timer.stop()
            pause.close()
            then(future)

    @cached_property
    def _pool(self) -> "ThreadPoolExecutor":
        from concurrent.futures import ThreadPoolExecutor

        return ThreadPoolExecutor(1)

    def _look(self) -> None:
        if self._job and self._job[0].done():
            self.finish()
