"""A second file of a known character: its differences, and what to do with it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from desktop._storage import library, lineage, trash
from desktop._storage.disk import printable, same_file
from desktop._storage.file_format import FileContent, Subject
from desktop._window.app_state import AppState
from desktop._window.banners import Banners
from desktop._window.dialogs import Dialog
from desktop._window.open_file import OpenFile
from rules._core.change_text import describe
from rules._core.changes import Change, diff
from rules._core.errors import Refused
from rules._core.merging import blend, merge
from rules._core.text import _
from ui._language import tr, translate
from ui._widgets.buttons import Button
from ui._widgets.labels import Label, hint
from ui._widgets.listing import TextView


class DuplicateDialog(Dialog):
    help_page = "fichiers.md#deux-fichiers-pour-un-personnage"

    def __init__(
        self,
        state: AppState,
        banners: Banners,
        original: OpenFile,
        duplicate: FileContent,
        path: Path | None,
        take_separate: Callable[[OpenFile], object],
    ) -> None:
        """Without a path, the second file came in a PDF."""
        super().__init__(banners.window(), tr("Two files of {name}", name=original.value.title))
        self._state, self._banners = state, banners
        self._original, self._duplicate, self._path = original, duplicate, path
        self._take_separate = take_separate
        original.save()
        self._compared = mine = original.value
        theirs, name = duplicate.value, printable(path.name) if path else "PDF"
        older = lineage.is_older(duplicate, original.saved.known)
        known = original.saved.known
        base = (
            known
            if duplicate.revisions and lineage.follows(duplicate, known)
            else lineage.common_ancestor(known, duplicate)
        )
        if duplicate.revision == known.revision:  # one of the two was edited by hand
            base = lineage.as_saved(known)
        merged = merge(base.value if base else None, mine, theirs)
        joined = blend(mine, merged.my_changes, merged.their_changes) if base and not older else None
        heading = tr("{file} is a second file of {name}.", file=name, name=mine.title)
        parts = [(tr("Updating would change"), self._words(diff(mine, theirs)))]
        update = Button(
            tr("Update"), partial(self._take, theirs), tip=tr("Your sheet becomes the other file's version.")
        )
        keep = Button(tr("Keep my version"), partial(self._take, mine), look="primary" if older else "plain")
        if older:
            heading = tr("{file} is an older copy of {name}: it has nothing new.", file=name, name=mine.title)
            parts = [(tr("Changed here since that copy"), self._words(diff(theirs, mine)))]
            update.set_words(tr("Go back to that copy"))
            note = ""
        elif joined:
            keep = Button(tr("Merge"), partial(self._take, joined), look="primary")
            parts.append((tr("Merging would change"), self._words(diff(mine, joined))))
            note = tr("Merge keeps the changes of both files; where both changed the same text, yours stays.")
        elif base:
            parts = [(tr("Changed in the other file"), self._words(merged.their_changes))]
            note = tr(
                "Both files changed the same values, so merging would keep half of an action: choose one."
            )
        else:
            note = tr(
                "This computer has no earlier version that both share, so it cannot tell which is newer."
            )
        if base and not older:
            parts.append((tr("Changed here since the two files parted"), self._words(merged.my_changes)))
        self.heading, self.details = Label(heading, wrap=True), TextView(tr("Differences"))
        self.details.show_parts(*parts)
        both = Button(
            tr("Keep both"), self._keep_both, tip=tr("The other file becomes a separate character.")
        )
        kept = tr("Both versions are kept in the history, and the character keeps its place in its parties.")
        self.arrange(
            self.heading,
            (self.details, 1),
            hint(f"{note} {kept}".strip()),
            buttons=[update, keep, both],
            width=620,
            height=460,
            leave=tr("Later"),
        )

    def _words(self, changes: list[Change]) -> list[str]:
        return [
            translate(line) for line in describe(changes, self._original.value, self._duplicate.value)
        ] or [tr("nothing")]

    def _take(self, value: Subject) -> None:
        state, original = self._state, self._original
        self.accept()
        with self._banners.reporting():
            if original.value is not self._compared:
                raise Refused(
                    _("{name} changed meanwhile; open the other file again.", name=original.value.title)
                )
            state.workspace.commit(_("Take in a second file"), {original: value}, original)
            original.save()
            if not original.problem:
                original.absorb(self._duplicate)
            if not original.problem:
                self._retire(original)

    def _keep_both(self) -> None:
        self.accept()
        with self._banners.reporting():
            separate = self._state.add_to_library(library.as_new(self._duplicate))
            self._retire(separate)
            self._take_separate(separate)

    def _retire(self, successor: OpenFile) -> None:
        """The second file goes to the bin. Files elsewhere, such as downloads, are not ours to change."""
        state, path = self._state, self._path
        if (
            not path
            or not path.is_relative_to(state.settings.library)
            or same_file(path, self._original.path)
        ):
            return
        opened = state.files.find(path)
        if opened and opened.value != self._duplicate.value:
            return
        trash.move_to_bin(path)
        if opened:
            state.files.drop(opened)
        state.files.repoint_members(path, successor)
        state.index.scan_soon()
