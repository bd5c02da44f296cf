"""Edits that could not be saved. Each open document keeps its own copy, found again by its subject's id."""

import json
import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from desktop._folders import state_folder
from desktop._storage import disk
from desktop._storage.disk import FileError
from desktop._storage.file_format import FileContent, decode, encode
from desktop._storage.history import digest
from desktop._storage.lineage import as_saved


class RecoveryCopy(NamedTuple):
    file: Path
    edited: FileContent

    def base(self) -> FileContent | None:
        """The version that the edits were made on, if it can still be told."""
        with suppress(FileError):
            if (base := _read(self.file.with_suffix(".base")).edited).revisions == self.edited.revisions:
                return base
        # The first release left that version in the history alone.
        return as_saved(self.edited) if self.edited.revisions else None

    def companions(self) -> dict[str, Path]:
        """Return by id the other files of its action that still wait, since all are saved or none."""
        try:
            listed = json.loads(self.file.with_suffix(".with").read_bytes())
        except (OSError, ValueError):
            return {}
        return {subject_id: Path(path) for subject_id, path in listed.items() if waiting_copies(subject_id)}

    def discard(self) -> None:
        disk.discard(self.file)
        disk.discard(self.file.with_suffix(".base"))
        disk.discard(self.file.with_suffix(".with"))


def waiting_copies(subject_id: str) -> list[RecoveryCopy]:
    copies = []
    for file in sorted(state_folder("recovery").glob("[!.]*")):
        # The first release named its copies after their file's path, without an extension.
        if not file.suffix or (file.suffix == ".json" and file.name.startswith(digest(subject_id))):
            with suppress(FileError):
                copies.append(_read(file))
    return [copy for copy in copies if copy.edited.value.id == subject_id]


def keep(
    edited: FileContent,
    base: FileContent | None,
    earlier: RecoveryCopy | None,
    companions: Mapping[str, Path],
) -> RecoveryCopy:
    """Takes the place of `earlier`, under a new name, so that two windows never share a copy."""
    file = state_folder("recovery") / f"{digest(edited.value.id)}-{os.urandom(6).hex()}.json"
    edited = edited if base else edited._replace(revisions=())
    disk.make_folder(file.parent)
    try:
        if base:
            disk.write(file.with_suffix(".base"), encode(base))
        if others := {
            key: str(path.absolute()) for key, path in companions.items() if key != edited.value.id
        }:
            disk.write(file.with_suffix(".with"), json.dumps(others).encode())
        disk.write(file, encode(edited))
    except FileError:
        RecoveryCopy(file, edited).discard()
        raise
    if earlier:
        earlier.discard()
    return RecoveryCopy(file, edited)


def _read(file: Path) -> RecoveryCopy:
    """Of any size: being too large may be why it was not saved."""
    return RecoveryCopy(file, decode(disk.read_bytes(file, sys.maxsize), file))
