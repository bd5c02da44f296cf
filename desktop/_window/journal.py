"""Keeps the dice panel's log from one run to the next."""

import json
from contextlib import suppress

from PySide6.QtCore import QObject

from desktop._folders import state_folder
from ui._dice.log import SHOWN_LINES
from ui._model.workspace import LogLine, Workspace

_TAIL_BYTES, _MOST_BYTES = 100_000, 5_000_000


class Journal(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._file = state_folder("logs") / "rolls.jsonl"
        workspace.logged.connect(self._append)

    def latest(self) -> list[LogLine]:
        lines = []
        with suppress(OSError), self._file.open("rb") as file:
            file.seek(max(0, self._file.stat().st_size - _TAIL_BYTES))
            for line in file.read().splitlines()[-SHOWN_LINES:]:
                with suppress(ValueError, TypeError):  # the first line is usually cut
                    lines.append(LogLine(*map(str, json.loads(line))))
        return lines

    def _append(self, line: LogLine) -> None:
        with suppress(OSError):
            self._file.parent.mkdir(parents=True, exist_ok=True)
            with self._file.open("a", encoding="utf-8") as file:
                file.write(json.dumps(line) + "\n")
            if self._file.stat().st_size > _MOST_BYTES:
                self._file.replace(self._file.with_suffix(".old"))
