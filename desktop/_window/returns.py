"""Takes in the versions that come back, and files away the second file."""

from collections.abc import Callable
from functools import partial

from desktop._returns.comparison import Comparison, compare, first_arrival
from desktop._returns.incoming import Incoming
from desktop._storage import library, trash
from desktop._storage.disk import same_file
from desktop._storage.file_format import Subject
from desktop._window.app_state import AppState
from desktop._window.banners import Banner, Banners
from desktop._window.dialogs.merging import ReturnDialog
from desktop._window.documents.open_file import OpenFile
from rules._model.errors import Refused
from rules._model.text import _, joined
from ui._language import tr, translate


class Returns:
    def __init__(self, state: AppState, banners: Banners, show: Callable[[OpenFile], object]) -> None:
        self._state, self._banners, self._show = state, banners, show

    def receive(self, arrivals: list[tuple[Incoming, OpenFile | None]]) -> None:
        """Each comes with our file of that character, if there is one. Only those with news ask anything."""
        compared = []
        for incoming, original in arrivals:
            if original:
                original.save()
                compared.append((original, compare(original.stored, incoming)))
            else:
                self._add(incoming)
        news = [each for each in compared if each[1].differences or each[1].unread]
        if news or len(compared) < len(arrivals):
            self._ask(news)
        elif len(compared) == 1:
            self._ask(compared)
        else:
            self._state.workspace.noticed.emit(tr("This PDF brings nothing new."))

    def _add(self, incoming: Incoming) -> None:
        stored, remarks = first_arrival(incoming)
        self._show(file := self._state.add_to_library(stored))
        if remarks:
            text = joined([_("{name} has joined your library.", name=stored.value.title), *remarks], " ")
            self._banners.show_banner(("arrived", file), Banner(translate(text)))

    def _ask(self, waiting: list[tuple[OpenFile, Comparison]]) -> None:
        """One at a time, each over its own sheet."""
        if not waiting:
            return
        (original, comparison), others = waiting[0], waiting[1:]
        self._show(original)
        self._banners.show_banner(comparison.incoming.path, None)
        take = partial(self._take, original, original.value, comparison)
        dialog = ReturnDialog(
            self._banners.window(), comparison, take, partial(self._keep_both, original, comparison.incoming)
        )
        dialog.after_closing(partial(self._ask, others))
        dialog.open()

    def _take(self, original: OpenFile, compared: Subject, comparison: Comparison, merged: Subject) -> None:
        with self._banners.reporting():
            if original.value != compared:
                raise Refused(
                    _("{name} changed meanwhile; open the other file again.", name=original.value.title)
                )
            workspace = self._state.workspace
            on_undo = partial(original.follow_undo, comparison.incoming.stored, original.saved.known)
            workspace.commit(_("Merge another version"), {original: merged}, original, on_undo=on_undo)
            if comparison.differences and original.value != compared:
                workspace.undo_offered.emit(tr("{name} is up to date.", name=merged.title))
            if not comparison.is_known or comparison.differences:
                original.absorb(comparison.incoming.stored)
            if not original.problem:
                self._file_away(comparison.incoming, original, original)

    def _keep_both(self, original: OpenFile, incoming: Incoming) -> None:
        with self._banners.reporting():
            separate = self._state.add_to_library(library.as_new(incoming.stored))
            self._file_away(incoming, original, separate)
            self._show(separate)

    def _file_away(self, incoming: Incoming, original: OpenFile, successor: OpenFile) -> None:
        """The second file goes to the bin. Files elsewhere, such as downloads, are not ours to change."""
        state, path = self._state, incoming.path
        if incoming.in_pdf or not state.settings.holds(path) or same_file(path, original.path):
            return
        opened = state.files.find(path)
        if opened and opened.value != incoming.stored.value:
            return
        trash.move_to_bin(path)
        if opened:
            state.files.drop(opened)
        state.files.repoint_members(path, successor)
        state.index.scan_soon()
