"""The words on every sheet of the library. They are read at the first search, a slice at a time."""

import time
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from desktop._storage.disk import Damaged, FileError
from desktop._window.library.index import LibraryIndex
from rules._model.parsing import search_key
from rules._model.searching import FieldText, around, best_match, texts_of
from ui._language import translate

_SLICE_SECONDS = 0.008
_TELL_EVERY_SECONDS = 0.25


class Match(NamedTuple):
    path: str
    word: str
    line: str  # the words around the match, then the field's label


class _Sheet(NamedTuple):
    stamp: object
    texts: list[FieldText]
    keys: list[str]
    whole: str


class LibrarySearch(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, index: LibraryIndex) -> None:
        super().__init__(parent)
        self._index = index
        self._sheets: dict[Path, _Sheet] = {}
        self._unread: list[tuple[Path, object]] = []
        self._told = 0.0
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._work)

    @property
    def busy(self) -> bool:
        return bool(self._unread)

    def catch_up(self) -> None:
        """Start reading the files that are new or changed."""
        self._unread = [
            (path, stamp)
            for path, stamp in reversed(self._index.stamps())
            if path not in self._sheets or self._sheets[path].stamp != stamp
        ]
        if self._unread:
            self._timer.start(0)

    def find(self, path: Path, words: list[str]) -> Match | None:
        sheet = self._sheets.get(path)
        if sheet is None or not all(word in sheet.whole for word in words):
            return None
        found = sheet.texts[at := best_match(sheet.keys, words)]
        word = next(each for each in words if each in sheet.keys[at])
        line = f"{around(word, translate(found.text))} · {translate(found.label)}"
        return Match(found.path, word, line)

    def _work(self) -> None:
        deadline = time.perf_counter() + _SLICE_SECONDS
        while self._unread and time.perf_counter() < deadline:
            path, stamp = self._unread.pop()
            try:
                texts = list(texts_of(self._index.content(path)))
            except Damaged:
                texts = []
            except FileError:  # It is read again at the next look.
                texts, stamp = [], None
            keys = [search_key(translate(each.text)) for each in texts]
            self._sheets[path] = _Sheet(stamp, texts, keys, "\n".join(keys))
        if self._unread:
            self._timer.start(0)
        if not self._unread or deadline - self._told > _TELL_EVERY_SECONDS:
            self._told = deadline
            self.changed.emit()
