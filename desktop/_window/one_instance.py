"""One window for each user: a second start hands its files to the first, through the state folder."""

import json
import os
import sys
import time
import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QLockFile, QObject, QSysInfo, Signal

from desktop._folders import state_folder
from desktop._storage.disk import write_whole

PATIENCE = 10.0  # seconds: the first may still be starting. Past that it is taken to be stuck.


class OneInstance(QObject):
    asked = Signal(object, object)  # the paths to open, and the language that was asked for

    def __init__(self) -> None:
        super().__init__()
        self._folder = state_folder("instance")
        # A portable copy may carry another computer's lock, whose process cannot be checked from here.
        computer = zlib.crc32(QSysInfo.machineHostName().encode() + bytes(QSysInfo.machineUniqueId().data()))
        self._lock = QLockFile(str(self._folder / f"lock-{computer:08x}"))
        self._lock.setStaleLockTime(0)  # only the death of its process frees it, never its age

    def hand_over(self, files: Sequence[Path], language: str | None) -> bool:
        """False when this process is to open a window itself."""
        request = self._folder / f"{os.getpid()}.request"
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            if self._lock.tryLock(0) or self._lock.error() != QLockFile.LockError.LockFailedError:
                return False
            _let_it_come_forward()
            write_whole(request, json.dumps([[str(each.absolute()) for each in files], language]).encode())
            deadline = time.monotonic() + PATIENCE
            while request.exists() and time.monotonic() < deadline and not self._lock.tryLock(0):
                time.sleep(0.02)
        except OSError:
            return False
        # Whoever deletes the request has it to do.
        return not _take(request)

    def listen(self) -> None:
        if self._folder.is_dir():
            QFileSystemWatcher([str(self._folder)], self).directoryChanged.connect(self._answer)
            self._answer()

    def release(self) -> None:
        self._lock.unlock()

    def _answer(self) -> None:
        for request in sorted(self._folder.glob("*.request")):
            with suppress(OSError, ValueError):
                names, language = json.loads(request.read_bytes())
                if _take(request):
                    self.asked.emit([Path(name) for name in names], language)


def _take(request: Path) -> bool:
    try:
        request.unlink()
    except OSError:
        return False
    return True


def _let_it_come_forward() -> None:
    """Windows lets only the program that the user just started give the foreground away."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.AllowSetForegroundWindow(-1)
