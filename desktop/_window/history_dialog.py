"""A file's dated versions, with what changed in words. Restoring one can be undone."""

from typing import TYPE_CHECKING

from desktop._storage.disk import FileError
from desktop._storage.file_format import Stored
from desktop._storage.history import History
from desktop._window.asking import Dialog
from desktop._window.open_files import OpenFile
from rules._core.changes import diff
from rules._core.describing import describe
from rules._core.text import _, joined
from ui._language import say, tr
from ui._widgets.buttons import Button
from ui._widgets.labels import hint
from ui._widgets.layouts import row
from ui._widgets.listing import Listing, Reading, moment

if TYPE_CHECKING:
    from desktop._window.main_window import MainWindow

_MOST_LINES = 200


class HistoryDialog(Dialog):
    def __init__(self, window: "MainWindow", file: OpenFile) -> None:
        super().__init__(window, tr("History of {name}", name=file.value.title))
        self._workspace, self._file = window.workspace, file
        self._versions = History(file.value.id).versions()
        self._loaded: dict[int, Stored | None] = {}
        self.list, self.details = (
            Listing(tr("Versions"), len(self._versions), self._line),
            Reading(tr("What changed")),
        )
        self.restore = Button(tr("Restore this version"), self._restore, look="primary")
        note = hint(tr("Restoring is an edit like any other: it can be undone."))
        self.arrange(
            (row((self.list, 1), (self.details, 1), gap=10), 1),
            note,
            buttons=[self.restore],
            width=820,
            height=480,
        )
        self.list.chosen.connect(self._show)
        self._show(0)

    def _version(self, index: int) -> Stored | None:
        """Read only when its line comes into view."""
        if index not in self._loaded:
            try:
                stored = self._versions[index].load() if index < len(self._versions) else None
            except FileError:
                stored = None
            self._loaded[index] = stored if stored and stored.game is self._file.game else None
        return self._loaded[index]

    def _changes(self, index: int) -> list[str]:
        this, earlier = self._version(index), self._version(index + 1)
        if this is None:
            return [tr("this version is damaged")]
        if earlier is None:
            return [tr("The oldest version kept.")]
        lines = describe(diff(earlier.value, this.value), this.value, earlier.value)
        return [say(line) for line in lines[:_MOST_LINES]] or [tr("No change.")]

    def _line(self, index: int) -> tuple[str, str]:
        version = self._versions[index]
        return say(
            joined([moment(version.time), _("one side of a conflict") if version.kept else ""], " · ")
        ), " · ".join(self._changes(index)[:4])

    def _show(self, index: int) -> None:
        stored = self._version(index)
        changes = diff(self._file.value, stored.value) if stored else []
        self.restore.setEnabled(bool(changes))
        if stored is None:
            self.details.show_parts(
                (tr("Nothing here yet.") if not self._versions else tr("this version is damaged"), [])
            )
            return
        back = [say(line) for line in describe(changes, stored.value, self._file.value)[:_MOST_LINES]]
        self.details.show_parts(
            (tr("What changed"), self._changes(index)),
            (tr("Restoring it would change"), back or [tr("Nothing: the sheet is the same today.")]),
        )

    def _restore(self) -> None:
        index = self.list.currentIndex().row()
        if stored := self._version(index):
            label = _("Restore the version of {date}", date=moment(self._versions[index].time))
            self._workspace.commit(label, {self._file: stored.value}, self._file)
            self.accept()
