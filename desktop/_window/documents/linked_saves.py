"""Files that one step has changed are saved together, or wait together."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from desktop._storage.disk import FileError, read_bytes, same_file
from desktop._storage.file_format import Subject
from desktop._storage.locks import locked
from desktop._storage.saving import Conflict, SavedFile, Write
from desktop._window.documents.open_file import OpenFile, PartyFile, stamp_of
from desktop._window.documents.save_thread import SaveThread

if TYPE_CHECKING:
    from concurrent.futures import Future


class LinkedSaves:
    def __init__(self, saver: SaveThread) -> None:
        self._saver = saver
        self._links: list[set[OpenFile]] = []

    def link(self, files: Iterable[OpenFile]) -> None:
        if len(linked := {file for file in files if not file.saved_apart}) > 1 and linked not in self._links:
            self._links.append(linked)

    def waiting_for(self, file: OpenFile) -> set[OpenFile]:
        return {each for each in self._held_by(file, self._group(file)) if each.dirty} - {file}

    def paths_linked_to(self, file: OpenFile) -> dict[str, Path]:
        return {each.value.id: each.path for each in self.waiting_for(file)}

    def release(self, file: OpenFile) -> None:
        """The others no longer wait for this one, until it can be saved again."""
        others, file.saved_apart = self.waiting_for(file), True
        self._links = [link - {file} for link in self._links]
        for other in others:
            other.save()
        file.status_changed.emit()

    def save(self, file: OpenFile, patience: float) -> bool:
        """False if it is linked to no other."""
        group = self._unsaved_group(file)
        if len(group) < 2:
            return False
        while group and (failure := self._save_together(group, patience)):
            failed, problem = failure
            held = self._held_by(failed, group)
            for each in held:
                each.wait(problem if each is failed else None)
            group -= held
        for each in group:
            each.settle()
        return True

    def save_in_background(self, file: OpenFile) -> None:
        """Anything but a plain write, such as a merge or a failure, is done again by `OpenFile.save`."""

        def then(outcome: "Future[dict[SavedFile, object] | None]") -> None:
            for each in group:
                each.saving = False
            if (stamps := outcome.result()) is None:
                file.save()
                return
            for each in group:
                each.written(stamps.get(each.saved))

        if file.gone or not file.dirty:
            file.status_changed.emit()
            return
        group = self._unsaved_group(file)
        if not all(each.is_untroubled for each in group):
            file.save()
            return
        for each in group:
            each.begin_save()
            each.saving = True
        self._saver.start(partial(_write, {each.saved: each.value for each in group}), then)

    def _unsaved_group(self, file: OpenFile) -> set[OpenFile]:
        self._links = [
            kept
            for link in self._links
            if len(kept := {each for each in link if not each.gone and each.dirty}) > 1
        ]
        return self._group(file)

    def _group(self, file: OpenFile, *, through_parties: bool = True) -> set[OpenFile]:
        group, size = {file}, 0
        while size != (size := len(group)):
            joining = {
                each for each in group if through_parties or not isinstance(each, PartyFile) or each is file
            }
            group.update(each for link in self._links if link & joining for each in link)
        return group

    def _held_by(self, failed: OpenFile, group: set[OpenFile]) -> set[OpenFile]:
        """Its own action's files. A member that only a later action changed need not wait."""
        return self._group(failed, through_parties=False) & group

    @staticmethod
    def _save_together(group: set[OpenFile], patience: float) -> tuple[OpenFile, FileError | Conflict] | None:
        from desktop._storage.transaction import save_together

        writes: dict[SavedFile, Write] = {}
        try:
            with locked({file.value.id: file.path for file in group}, patience):
                for file in group:
                    file.begin_save()
                    if isinstance(planned := file.saved.plan(file.value), Conflict):
                        return file, planned
                    if planned:
                        writes[file.saved] = planned
                save_together(writes)
        except FileError as error:
            # An error in the state folder belongs to no file: the party bears it, and so all wait.
            named = [file for file in group if same_file(file.path, error.path)]
            return [*named, *(file for file in group if isinstance(file, PartyFile)), *group][0], error
        return None


def _write(values: dict[SavedFile, Subject]) -> dict[SavedFile, object] | None:
    """Gives the stamp of each file that no other program has replaced since."""
    from desktop._storage.transaction import save_if_untouched

    if not save_if_untouched(values):
        return None
    stamps = {}
    for file in values:
        with suppress(FileError):
            stamp = stamp_of(file.path)
            if file.holds(read_bytes(file.path)):
                stamps[file] = stamp
    return stamps
