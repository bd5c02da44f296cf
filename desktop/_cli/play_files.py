"""The files that an action is played on: a party with its members, or a character with its own log."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from desktop._cli.files import bring_up_to_date, finish_saves, read_file, read_members, refuse, warn
from desktop._storage.disk import FileError
from desktop._storage.file_format import Subject, character_in
from desktop._storage.local_log import LocalLog
from desktop._storage.locks import locked
from desktop._storage.parties import loaded_party
from desktop._storage.saving import Conflict, SavedFile, Write
from desktop._storage.transaction import save_together
from rules._model.character import Character
from rules._model.merging import Side
from rules._model.text import Text
from rules._party.loaded_party import LoadedParty, Participant, alone
from rules._party.versions import in_one_version


class Opened(NamedTuple):
    loaded: LoadedParty
    is_party: bool
    problems: dict[str, Text]  # by row, why it cannot be played
    save: Callable[[LoadedParty], None] = lambda _loaded: None


def read_only(path: Path) -> Opened:
    value = read_file(path).value
    if isinstance(value, Character):
        return Opened(alone(value, LocalLog(value.id, path).sync()), False, {})
    files, problems = read_members(path, value)
    return Opened(loaded_party(value, files), True, problems)


@contextmanager
def held_for_play(path: Path, keep: Side | None) -> Iterator[Opened]:
    """Locked and up to date, so that commands run at the same time lose no update."""
    while True:
        file = SavedFile.open(path)
        seen, members, problems = file.known.value, dict[str, SavedFile](), dict[str, Text]()
        if not isinstance(seen, Character):
            found, problems = read_members(path, seen)
            members = {row_id: SavedFile.open(each.path) for row_id, each in found.items()}
        with locked({each.known.value.id: each.path for each in (file, *members.values())}):
            finish_saves(file, *members.values())
            bring_up_to_date(file, keep)
            if isinstance(value := file.known.value, Character):
                yield _alone(file, value)
                return
            if (
                not isinstance(seen, Character) and value.members == seen.members
            ):  # or else others must be locked
                yield _with_members(file, members, problems, keep)
                return


def _alone(file: SavedFile, character: Character) -> Opened:
    def save(loaded: LoadedParty) -> None:
        refuse(file, file.sync(loaded.participants()[0].character))
        log.sync(loaded.party)

    log = LocalLog(character.id, file.path)
    return Opened(alone(character, log.sync()), False, {}, save)


def _with_members(
    file: SavedFile, members: dict[str, SavedFile], problems: dict[str, Text], keep: Side | None
) -> Opened:
    def save(loaded: LoadedParty) -> None:
        writes: dict[SavedFile, Write] = {}
        values: dict[SavedFile, Subject] = {
            members[key]: one.character for key, one in loaded.members.items()
        }
        for each, value in (values | {file: loaded.party}).items():
            planned = each.plan(value) if value is not each.known.value else None
            if isinstance(planned, Conflict):
                refuse(each, planned)
            elif planned:
                writes[each] = planned
        save_together(writes)

    participants = {}
    for row_id, member in members.items():
        try:
            bring_up_to_date(member, keep)
            participants[row_id] = Participant(row_id, character_in(member.path, member.known))
        except FileError as error:  # one bad member blocks nobody else
            problems[row_id] = error.message
            warn(error.message)
    party = file.known.value
    assert not isinstance(party, Character)
    return Opened(in_one_version(LoadedParty(party, participants)), True, problems, save)
