"""A file's dated versions, with what changed in words. Restoring one can be undone."""

from PySide6.QtWidgets import QWidget

from desktop._storage.disk import FileError
from desktop._storage.file_format import FileContent
from desktop._storage.history import History
from desktop._storage.lineage import same_subject
from desktop._window.dialogs import Dialog
from desktop._window.open_file import OpenFile, PartyFile
from rules._core.change_text import describe
from rules._core.changes import diff
from rules._core.character import Character
from rules._core.fields import Model
from rules._core.text import _, joined, signed
from ui._language import tr, translate, trn
from ui._model.workspace import Workspace
from ui._widgets.buttons import Button
from ui._widgets.labels import hint
from ui._widgets.layouts import row
from ui._widgets.listing import Listing, TextView, moment

_MOST_LINES = 200


class HistoryDialog(Dialog):
    def __init__(self, window: QWidget, workspace: Workspace, file: OpenFile) -> None:
        super().__init__(window, tr("History of {name}", name=file.value.title))
        self._workspace, self._file = workspace, file
        self._versions = History(file.value.id).versions()
        self._loaded: dict[int, tuple[FileContent, int] | None] = {}
        self.list, self.details = (
            Listing(tr("Versions"), len(self._versions), self._line),
            TextView(tr("What changed")),
        )
        self.restore = Button(tr("Restore this version"), self._restore, look="primary")
        members = tr("The members' sheets stay as they are: each has its own history.") * isinstance(
            file, PartyFile
        )
        note = hint(f"{tr('Restoring is an edit like any other: it can be undone.')} {members}")
        self.arrange(
            (row((self.list, 1), (self.details, 1), gap=10), 1),
            note,
            buttons=[self.restore],
            width=820,
            height=480,
        )
        self.list.chosen.connect(self._show)
        self._show(0)

    def _version(self, index: int) -> tuple[FileContent, int] | None:
        """Read only when its line comes into view. The number is the length of a party's log."""
        if index not in self._loaded:
            try:
                found = self._versions[index].outline() if index < len(self._versions) else None
            except FileError:
                found = None
            self._loaded[index] = found if found and same_subject(found[0], self._file.stored) else None
        return self._loaded[index]

    def _changes(self, index: int) -> list[str]:
        this, earlier = self._version(index), self._version(index + 1)
        if this is None:
            return [tr("this version is damaged")]
        if earlier is None:
            return [tr("The oldest version kept.")]
        return _in_words(earlier[0].value, this[0].value, this[1] - earlier[1]) or [tr("No change.")]

    def _line(self, index: int) -> tuple[str, str]:
        version = self._versions[index]
        return translate(
            joined([moment(version.time), _("one side of a conflict") if version.kept else ""], " · ")
        ), " · ".join(self._changes(index)[:4])

    def _show(self, index: int) -> None:
        found, now = self._version(index), self._file.value
        self.restore.setEnabled(False)
        if found is None:
            self.details.show_parts(
                (tr("Nothing here yet.") if not self._versions else tr("this version is damaged"), [])
            )
            return
        now, lines = (
            (now, 0) if isinstance(now, Character) else (now.replace(log=(), records=()), len(now.log))
        )
        back = _in_words(now, found[0].value, found[1] - lines)
        self.restore.setEnabled(bool(back))
        self.details.show_parts(
            (tr("What changed"), self._changes(index)),
            (tr("Restoring it would change"), back or [tr("Nothing: the sheet is the same today.")]),
        )

    def _restore(self) -> None:
        version = self._versions[self.list.currentIndex().row()]
        label = _("Restore the version of {date}", date=moment(version.time))
        self._workspace.commit(label, {self._file: version.load().value}, self._file)
        self.accept()


def _in_words(old: Model, new: Model, logged: int) -> list[str]:
    lines = [translate(line) for line in describe(diff(old, new), new, old)[:_MOST_LINES]]
    log = trn("Log: {change} line", "Log: {change} lines", abs(logged), change=signed(logged))
    return [*lines, log] if logged else lines
