"""A second file of a known character: its differences, and what to do with it."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from desktop._storage import library, lineage
from desktop._storage.disk import printable
from desktop._storage.file_format import Stored
from desktop._window.asking import Dialog
from desktop._window.open_files import OpenFile
from rules._core.changes import Change, diff
from rules._core.describing import describe
from rules._core.merging import blend, merge
from rules._core.text import _
from ui._language import say, tr
from ui._widgets.buttons import Button
from ui._widgets.labels import Label, hint
from ui._widgets.listing import Reading

if TYPE_CHECKING:
    from desktop._window.main_window import MainWindow


class TwinDialog(Dialog):
    def __init__(self, window: "MainWindow", original: OpenFile, twin: Stored, path: Path | None) -> None:
        """Without a path, the twin came in a PDF."""
        super().__init__(window, tr("Two files of {name}", name=original.value.title))
        self._window, self._original, self._twin, self._path = window, original, twin, path
        original.save()
        mine, theirs = original.value, twin.value
        base = lineage.common_ancestor(original.saved.known, twin)
        merged = merge(base.value if base else None, mine, theirs)
        self.details = Reading(tr("Differences"))
        self.update_button = Button(
            tr("Update"), partial(self._take, theirs), tip=tr("Your sheet becomes the other file's version.")
        )
        self.merge_button = Button(tr("Merge"), look="primary")
        self.both_button = Button(
            tr("Keep both"), self._keep_both, tip=tr("The other file becomes a separate character.")
        )
        parts = [(tr("Updating would change"), self._words(diff(mine, theirs)))]
        if base is None:
            self.merge_button.setEnabled(False)
            note = tr("This computer has no earlier version that both share, so they cannot be merged.")
        else:
            joined = blend(mine, merged.my_changes, merged.their_changes)
            self.merge_button.clicked.connect(partial(self._take, joined))
            parts.append((tr("Merging would change"), self._words(diff(mine, joined))))
            parts.append((tr("Changed here since the two files parted"), self._words(merged.my_changes)))
            note = tr(
                "Merge keeps the changes of both files; where both changed the same field, yours stays."
            )
        self.details.show_parts(*parts)
        kept = tr("Both versions are kept in the history, and the character keeps its place in its parties.")
        name = printable(path.name) if path else "PDF"
        self.arrange(
            Label(tr("{file} is a second file of {name}.", file=name, name=mine.title), wrap=True),
            (self.details, 1),
            hint(f"{note} {kept}"),
            buttons=[self.update_button, self.merge_button, self.both_button],
            width=620,
            height=460,
            leave=tr("Later"),
        )

    def _words(self, changes: list[Change]) -> list[str]:
        return [say(line) for line in describe(changes, self._original.value, self._twin.value)] or [
            tr("nothing")
        ]

    @property
    def _in_library(self) -> bool:
        """Files elsewhere, such as downloads, are not ours to change."""
        return self._path is not None and self._path.is_relative_to(self._window.settings.library)

    def _take(self, value: Any) -> None:
        window, original = self._window, self._original
        self.accept()
        with window.commands.reporting():
            window.workspace.commit(_("Take in a second file"), {original: value}, original)
            original.save()
            if not original.trouble:
                original.absorb(self._twin)
            if self._path and self._in_library and not original.trouble:
                library.move_to_bin(self._path)
                window.feuillet.index.scan_soon()

    def _keep_both(self) -> None:
        window, separate = self._window, library.as_new(self._twin)
        self.accept()
        with window.commands.reporting():
            window.opener.show(window.opener.add(separate))
            if self._path and self._in_library:
                library.move_to_bin(self._path)
