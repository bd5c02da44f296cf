"""Saves the files of one action whole or not at all.

A journal in the state folder holds their new content until the last is written. If the program dies
meanwhile, the next one to start finishes the job.
"""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from desktop._folders import state_folder
from desktop._storage import disk, lineage, recovery
from desktop._storage.disk import FileError
from desktop._storage.file_format import Subject, decode
from desktop._storage.history import at_one_moment, checksum
from desktop._storage.locks import PATIENCE, locked
from desktop._storage.saving import Conflict, SavedFile, Write
from rules._model.character import Character
from rules._model.merging import Side
from rules._model.text import _


class Unfinished(FileError):
    """Some files were written, and could not be put back. The journal is kept."""


class _Entry(NamedTuple):
    path: Path
    subject_id: str
    replaces: str  # the checksum of the file as it was
    data: bytes


def save_together(writes: Mapping[SavedFile, Write]) -> None:
    """Their locks must be held. When it raises a `FileError` other than `Unfinished`, nothing has changed."""
    # The party goes last, so that it never tells of a wound that a member's file lacks.
    files = sorted(writes, key=lambda file: not isinstance(file.known.value, Character))
    if len(files) > 1:
        _write_all(files, writes)
    elif files:
        disk.write(files[0].path, writes[files[0]].data)
    with at_one_moment():
        for file in files:
            file.written(writes[file])


def save_if_untouched(values: Mapping[SavedFile, Subject]) -> bool:
    """False if one of the files has changed elsewhere, or cannot be written."""
    patience = min(file.patience for file in values)
    with suppress(FileError), locked({value.id: file.path for file, value in values.items()}, patience):
        writes: dict[SavedFile, Write] = {}
        for file, value in values.items():
            if not file.holds(data := disk.read_bytes(file.path)):
                return False
            if isinstance(planned := file.plan(value, data), Write):
                writes[file] = planned
        save_together(writes)
        return True
    return False


def finish_interrupted(patience: float = PATIENCE) -> dict[str, FileError]:
    """Finish each journal. Return by id why one is left, to be tried again: nothing may be played over it.

    A part that cannot be written or merged becomes a recovery copy, which comes before any other change.
    """
    problems: dict[str, FileError] = {}
    for journal in sorted(state_folder("journal").glob("*.journal")):
        entries = _read_journal(journal)
        try:
            with locked({entry.subject_id: entry.path for entry in entries}, patience):
                if journal.exists():  # or else its own program was only slow
                    _finish(journal, entries)
        except FileError as error:
            cause = _("an interrupted save could not be finished: {why}", why=error.cause)
            problems |= dict.fromkeys((entry.subject_id for entry in entries), FileError(error.path, cause))
    return problems


def save_waiting_edits(file: SavedFile, keep: Side | None = None) -> tuple[SavedFile, Conflict] | None:
    """Save its recovery copies, each with the rest of its action. Return the conflict that stops one.

    Raises `FileError`. Either way, the copies that were not saved still wait.
    """
    for copy in reversed(recovery.waiting_copies(file.known.value.id)):
        copies = {file: copy}
        for subject_id, path in copy.companions().items():
            copies[SavedFile.open(path)] = recovery.waiting_copies(subject_id)[-1]
        with locked({each.known.value.id: each.path for each in copies}, file.patience):
            writes = {}
            for each, waiting in copies.items():
                if waiting.edited.value == each.known.value:
                    continue
                each.recover(waiting)
                planned = each.plan(waiting.edited.value)
                if isinstance(planned, Conflict) and keep and keep in planned.merge.choices:
                    each.accept(planned)
                    planned = each.plan(planned.merge.choices[keep])
                if isinstance(planned, Conflict):
                    return each, planned
                if planned:
                    writes[each] = planned
            save_together(writes)
            for waiting in copies.values():
                waiting.discard()
    return None


def _write_all(files: list[SavedFile], writes: Mapping[SavedFile, Write]) -> None:
    for file in files:
        disk.check_writable(file.path)
    journal = state_folder("journal") / f"{os.urandom(8).hex()}.journal"
    listed = [
        [
            str(file.path.absolute()),
            file.known.value.id,
            checksum(writes[file].replaces),
            len(writes[file].data),
        ]
        for file in files
    ]
    disk.make_folder(journal.parent)
    disk.write(
        journal, b"".join([json.dumps(listed).encode(), b"\n", *(writes[file].data for file in files)])
    )
    done: list[SavedFile] = []
    try:
        for file in files:
            disk.write(file.path, writes[file].data)
            done.append(file)
    except FileError as error:
        try:
            for file in reversed(done):
                disk.write(file.path, writes[file].replaces)
            disk.retrying(journal.unlink)
        except (FileError, OSError):
            cause = _("{why}; the action will be saved whole at the next start", why=error.cause)
            raise Unfinished(error.path, cause) from None
        raise
    disk.discard(journal)


def _read_journal(journal: Path) -> list[_Entry]:
    entries = []
    with suppress(FileNotFoundError, ValueError), journal.open("rb") as file:
        for path, subject_id, replaces, size in json.loads(file.readline()):
            entries.append(_Entry(Path(path), subject_id, replaces, file.read(size)))
    return entries


def _finish(journal: Path, entries: list[_Entry]) -> None:
    left = [entry for entry in entries if not _write_if_unchanged(entry)]
    for entry in left:
        wanted = decode(entry.data, entry.path)
        edited = wanted._replace(revisions=wanted.revisions[:-1])
        base = lineage.as_saved(edited)
        companions = {each.subject_id: each.path for each in left}
        recovery.keep(base._replace(value=wanted.value) if base else edited, base, None, companions)
    disk.discard(journal)
    for entry in left[:1]:
        with suppress(FileError):  # The next window or command to use that file says why.
            save_waiting_edits(SavedFile.open(entry.path))


def _write_if_unchanged(entry: _Entry) -> bool:
    """Tell whether the file now holds its part of the action. One that has changed since is left alone."""
    try:
        found = disk.read_bytes(entry.path)
        if checksum(found) != entry.replaces:
            return lineage.follows(decode(found, entry.path), decode(entry.data, entry.path))
        disk.write(entry.path, entry.data)
    except FileError:
        return False
    return True
