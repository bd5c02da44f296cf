"""The logs of the characters that are played outside any party, and of the free rolls made on no sheet."""

import json
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer

from desktop._folders import state_folder
from desktop._storage.local_log import LocalLog
from desktop._window.documents import open_file
from desktop._window.documents.open_file import OpenFile, stamp_of
from desktop._window.documents.save_thread import SaveThread
from rules._model.changes import apply, diff, holds
from rules._model.errors import Invalid
from rules._party.party import Party
from rules._party.record import Record
from ui._model.document import PartyDocument

_PATIENCE, _OLD_LINES = 0.3, 300


class LogDocument(PartyDocument):
    def __init__(self, file: OpenFile | None, saver: SaveThread) -> None:
        self._file, self._saver = file, saver
        self._log = (
            LocalLog(file.value.id, file.path) if file else LocalLog("nobody", Path(state_folder("logs")))
        )
        super().__init__(self._log.sync(patience=_PATIENCE))
        self._stamp = stamp_of(self._log.file)
        self._timer = QTimer(self, singleShot=True, interval=open_file.SAVE_DELAY_MS)
        self._timer.timeout.connect(lambda: saver.when_free(self, self._start_saving))
        self.changed.connect(self._schedule)
        if file is None and not self.value.records:
            self.value = Party(id=self.value.id, records=_read_old_rolls())

    def save(self) -> None:
        """It also takes in the records of commands run meanwhile."""
        self._saver.finish()
        self._start_saving()
        self._saver.finish()

    def watch(self) -> None:
        if not self._timer.isActive() and self._stamp != stamp_of(self._log.file):
            self.save()

    def _start_saving(self) -> None:
        self._timer.stop()
        if self._file:
            self._log.path = self._file.path
        if self.value is not self._log.known or self._stamp != stamp_of(self._log.file):
            self._saver.start(
                partial(self._log.sync, self.value, _PATIENCE), partial(self._synced, self.value)
            )

    def _synced(self, sent: Party, outcome: Future[Party]) -> None:
        if (log := outcome.result()) is not sent:
            since = [each for each in diff(sent, self.value) if holds(log, each)]
            self.replace(apply(log, since) if since else log)
        self._stamp = stamp_of(self._log.file)
        if self.value is not sent:
            self._schedule()

    def _schedule(self) -> None:
        if not self._timer.isActive() and self.value is not self._log.known:
            self._timer.start()


def _read_old_rolls() -> tuple[Record, ...]:
    """The first release kept one log for everything, as text."""
    entries: list[Record] = []
    with suppress(OSError):
        for line in (state_folder("logs") / "rolls.jsonl").read_bytes().splitlines()[-_OLD_LINES:]:
            with suppress(ValueError, TypeError, Invalid):
                evening, time, about, text = map(str, json.loads(line))
                fields = {
                    "id": f"row{len(entries)}",
                    "evening": evening,
                    "time": time,
                    "text": f"{about}  {text}".strip(),
                }
                entries.append(Record.validated(fields))
    return tuple(entries)
