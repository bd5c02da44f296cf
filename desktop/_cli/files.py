"""How the commands read and hold files."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from desktop._folders import state_folder
from desktop._settings import Settings
from desktop._storage.disk import FileError, printable, read_bytes
from desktop._storage.file_format import FileContent, Subject, decode
from rules._model.character import Character
from rules._model.text import Text, _, joined
from ui._language import translate

if TYPE_CHECKING:
    from desktop._storage.parties import MemberFile
    from desktop._storage.saving import Conflict, SavedFile
    from rules._model.merging import Side
    from rules._party.party import Party


def warn(text: Text) -> None:
    print(translate(text), file=sys.stderr)


def finish_saves(*to_play: "SavedFile") -> None:
    """Finish those of a program that died in the middle of one, and refuse to play over any that is left."""
    if any(state_folder("journal").glob("*.journal")):
        from desktop._storage.transaction import finish_interrupted

        problems = finish_interrupted()
        for file in to_play:
            if file.known.value.id in problems:
                raise problems[file.known.value.id]
        for problem in dict.fromkeys(problems.values()) if not to_play else ():
            warn(problem.message)


def read_file(path: Path) -> FileContent:
    stored = decode(read_bytes(path, pipe=True), path)
    warn_of_recovery(path, stored)
    return stored


def read_members(path: Path, party: "Party") -> "tuple[dict[str, MemberFile], dict[str, Text]]":
    from desktop._storage.library import read_entry
    from desktop._storage.parties import load_members

    listed = Settings().listed_files()
    files, problems = load_members(path, party, lambda: (read_entry(Path(each)) for each in listed))
    return files, problems


def warn_of_recovery(path: Path, stored: FileContent) -> None:
    if not any(state_folder("recovery").glob("*")):  # nearly always, so nothing more is loaded
        return
    from desktop._storage.recovery import waiting_copies

    if any(copy.edited.value != stored.value for copy in waiting_copies(stored.value.id)):
        text = _(
            "{file}: unsaved edits wait in a recovery copy; open it in the window.", file=printable(path)
        )
        warn(text)


@contextmanager
def held(path: Path, keep: "Side | None") -> "Iterator[SavedFile]":
    """The file, locked and up to date, so that commands run at the same time lose no update."""
    from desktop._storage.saving import SavedFile

    file = SavedFile.open(path)
    with file.locked():
        finish_saves(file)
        bring_up_to_date(file, keep)
        yield file


def bring_up_to_date(file: "SavedFile", keep: "Side | None") -> None:
    conflict = file.sync(file.known.value)
    if conflict and conflict.older and not keep:
        # Someone put an older copy back, most likely on purpose.
        warn(
            _(
                "{file} is older than its last save here, which stays in the history.",
                file=printable(file.path),
            )
        )
        file.accept(conflict)
    elif conflict and keep and keep in conflict.merge.choices:
        refuse(file, file.resolve(conflict, conflict.merge.choices[keep]))
    else:
        refuse(file, conflict)
    if any(state_folder("recovery").glob("*")):
        _save_waiting_edits(file, keep)
    if not isinstance(party := file.known.value, Character) and any(each.rejected for each in party.records):
        _warn_of_rejected_actions(file.path, party)


def _save_waiting_edits(file: "SavedFile", keep: "Side | None") -> None:
    from desktop._storage.transaction import save_waiting_edits

    try:
        stopped = save_waiting_edits(file, keep)
    except FileError as error:
        raise FileError(
            error.path, _("earlier edits have to be saved first, but {why}", why=error.cause)
        ) from None
    if stopped:
        refuse(*stopped)


def _warn_of_rejected_actions(path: Path, party: "Party") -> None:
    from desktop._storage.parties import loaded_party
    from rules._play.rejected import rejected_actions

    for each in rejected_actions(loaded_party(party, read_members(path, party)[0])):
        warn(joined([each.text, f'→ feuillet correct "{printable(path)}" {each.record.id} --remove'], "\n"))


def save(file: "SavedFile", value: Subject) -> None:
    refuse(file, file.sync(value))


def refuse(file: "SavedFile", conflict: "Conflict | None") -> None:
    if conflict is None:
        return
    from rules._core.change_text import describe

    merge = conflict.merge
    versions = list(merge.choices.values())
    cause = _(
        "it was changed both here ({mine}) and elsewhere ({theirs}). Choose with --keep {choices}.",
        mine=joined(describe(merge.my_changes, *versions), "; "),
        theirs=joined(describe(merge.their_changes, *versions), "; "),
        choices="|".join(merge.choices),
    )
    raise FileError(file.path, cause)
