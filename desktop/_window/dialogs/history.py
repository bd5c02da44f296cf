"""A file's past, step by step and in words. One change or a whole version comes back, and can be undone."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import repeat

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QButtonGroup, QWidget

from desktop._storage.disk import FileError
from desktop._storage.history import History
from desktop._storage.history_steps import finished_versions
from desktop._storage.lineage import same_subject
from desktop._window.dialogs.change_list import ChangeLine, ChangeList, change_lines, taking_back
from desktop._window.dialogs.dialog import Dialog
from desktop._window.documents.open_file import OpenFile
from rules._model.changes import apply
from rules._model.character import Character
from rules._model.errors import FeuilletError
from rules._model.fields import Model
from rules._model.text import _, joined, signed
from ui._language import tr, translate, trn
from ui._model.document import Document
from ui._model.workspace import Workspace
from ui._text.sheet import labelled
from ui._widgets.buttons import Button, CheckBox
from ui._widgets.labels import Label, hint
from ui._widgets.layouts import column, row
from ui._widgets.listing import Listing, moment

_FIRST_SECONDS, _SLICE_SECONDS = 0.1, 0.01


class HistoryDialog(Dialog):
    help_page = "fichiers.md#historique"

    def __init__(
        self, window: QWidget, workspace: Workspace, file: OpenFile, members: Sequence[Document] = ()
    ) -> None:
        super().__init__(window, tr("History of {name}", name=file.value.title))
        self._workspace, self._file = workspace, file
        self._members = {each: History(each.value.id).versions() for each in members}
        self._versions = History(file.value.id).versions()
        self._outline = lru_cache(maxsize=16)(self._read)
        self._listed: list[int] = []  # a line goes from the next of these versions to its own
        self._unread: Iterator[tuple[int, bool]] = iter(())
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._list_more)
        self.list = Listing(tr("Versions"), 0, self._line)
        self.every_save = CheckBox(tr("Show the saves made while typing"))
        self.changed, self.effect = ChangeList(self._take), ChangeList(self._take)
        self.before, self.after = Button(tr("just before")), Button(tr("just after"))
        sides = QButtonGroup(self)
        for side in (self.before, self.after):
            side.setCheckable(True)
            sides.addButton(side)
        self.restore = Button(tr("Restore this version"), self._restore, look="primary")
        self.with_members = CheckBox(tr("With the members' sheets as they were then"))
        self.with_members.toggled.connect(self._show)
        self._note = hint(tr("Restoring is an edit like any other: it can be undone."))
        which = row(Label(tr("The version from")), self.before, self.after, None)
        self.arrange(
            (
                row(
                    (column((self.list, 1), self.every_save), 2),
                    (column((self.changed, 1), which, self.with_members, (self.effect, 1), gap=8), 3),
                    gap=10,
                ),
                1,
            ),
            self._note,
            buttons=[self.restore],
            width=920,
            height=560,
        )
        self.with_members.setVisible(bool(members))
        self.list.chosen.connect(self._choose)
        sides.buttonClicked.connect(self._show)
        self.every_save.toggled.connect(self._start_list)
        self._start_list()

    def _read(self, index: int) -> tuple[Model, int] | None:
        """The number is the length of a party's log."""
        try:
            found = self._versions[index].outline() if index < len(self._versions) else None
        except FileError:
            return None
        return (found[0].value, found[1]) if found and same_subject(found[0], self._file.stored) else None

    def _start_list(self) -> None:
        finished = finished_versions(self._versions, self._outline)
        self._unread = enumerate(
            repeat(True, len(self._versions)) if self.every_save.isChecked() else finished
        )
        self._listed = []
        self.list.set_count(0)
        self._list_more(_FIRST_SECONDS)
        self._choose()

    def _list_more(self, seconds: float = _SLICE_SECONDS) -> None:
        """Hundreds of versions are read a slice at a time, so that the window never waits."""
        deadline = time.perf_counter() + seconds
        for index, finished in self._unread:
            self._listed += [index] * finished
            if time.perf_counter() > deadline:
                self._timer.start(0)
                break
        else:
            self._listed += [len(self._versions)] * (len(self._versions) not in self._listed)
        self.list.set_count(max(0, len(self._listed) - 1))

    def _ends(self, line: int) -> tuple[int, int]:
        """The versions before and after a line."""
        return (self._listed[line + 1], self._listed[line]) if line >= 0 else (len(self._versions),) * 2

    def _changes(self, line: int) -> list[ChangeLine]:
        earlier, this = map(self._outline, self._ends(line))
        if this is None:
            return [ChangeLine(tr("this version is damaged") if line >= 0 else tr("Nothing here yet."))]
        if earlier is None:
            oldest = self._ends(line)[0] == len(self._versions)
            return [
                ChangeLine(
                    tr("The oldest version kept.") if oldest else tr("The version before it is damaged.")
                )
            ]
        return _between(earlier, this) or [ChangeLine(tr("No change."))]

    def _line(self, line: int) -> tuple[str, str]:
        version = self._versions[self._listed[line]]
        title = joined([moment(version.time), _("one side of a conflict") if version.kept else ""], " · ")
        return translate(title), translate(joined((each.text for each in self._changes(line)[:4]), " · "))

    def _choose(self) -> None:
        """Whoever picks a change wants what was there before it, unless it is one side of a conflict."""
        before, after = self._ends(self.list.currentIndex().row())
        self.before.setEnabled(self._outline(before) is not None)
        (
            self.before if self.before.isEnabled() and not self._versions[after].kept else self.after
        ).setChecked(True)
        self._show()

    def _wanted(self) -> int:
        return self._ends(self.list.currentIndex().row())[self.after.isChecked()]

    def _show(self) -> None:
        line, now = self.list.currentIndex().row(), self._file.value
        today = (now, 0) if isinstance(now, Character) else (now.replace(records=()), len(now.records))
        earlier, wanted = self._outline(self._ends(line)[0]), self._outline(self._wanted())
        lines = [
            taking_back(each, today[0], earlier[0]) if earlier and each.changes else each
            for each in self._changes(line)
        ]
        self.changed.show_lines(lines, tr("What changed"))
        effect = [ChangeLine(each.text) for each in _between(today, wanted)] if wanted else []
        for member, value in self._members_then().items() if wanted else ():
            effect += [
                ChangeLine(labelled(member.value.title, each.text))
                for each in change_lines(member.value, value)
            ]
        same = [ChangeLine(tr("Nothing: the sheet is the same today."))] if wanted else []
        self.effect.show_lines(effect or same, tr("Restoring it would change"))
        self.restore.setEnabled(bool(effect))

    def _members_then(self) -> dict[Document, Model]:
        """The files of one action are saved under one time, which is what pairs their versions."""
        found: dict[Document, Model] = {}
        before, after = self._ends(self.list.currentIndex().row())
        for member, versions in self._members.items() if self.with_members.isChecked() else ():
            if self.after.isChecked():
                earlier = [each for each in versions if each.time <= self._versions[after].time]
            else:
                earlier = [each for each in versions if each.time < self._versions[before - 1].time]
            for version in [each for each in earlier if not each.kept][:1] or versions[-1:]:
                with suppress(FileError):
                    found[member] = version.load().value
        return found

    def _take(self, line: ChangeLine) -> None:
        try:
            value = apply(self._file.value, line.changes)
        except FeuilletError as error:
            self._note.tell(error.message)
            return
        self._workspace.commit(
            _("From the history: {change}", change=line.text), {self._file: value}, self._file
        )
        self._note.tell(tr("Done. Only that was changed, and it can be undone."))
        self.list.setFocus()
        self._show()

    def _restore(self) -> None:
        version = self._versions[self._wanted()]
        try:
            value = version.load().value
        except FileError as error:
            self._note.tell(error.message)
            return
        label = _("Restore the version of {date}", date=moment(version.time))
        self._workspace.commit(label, {**self._members_then(), self._file: value}, self._file)
        self.accept()


def _between(old: tuple[Model, int], new: tuple[Model, int]) -> list[ChangeLine]:
    lines, logged = change_lines(old[0], new[0]), new[1] - old[1]
    log = trn("Log: {change} line", "Log: {change} lines", abs(logged), change=signed(logged))
    return [*lines, ChangeLine(log)] if logged else lines
