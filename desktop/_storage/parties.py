"""How a party's file refers to its members' files. A seat goes by id; its path is where to look first."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from desktop._storage.disk import FileError, Missing, Replaced, printable, same_file
from desktop._storage.file_format import FileContent, character_in, id_from_path, load
from desktop._storage.library import LibraryEntry, json_files, read_entry
from desktop._storage.lineage import new_id
from rules._model.text import Text, _
from rules._party.loaded_party import LoadedParty, Participant
from rules._party.party import Member, Party


class MemberFile(NamedTuple):
    path: Path
    stored: FileContent


def relative_path(party_file: Path, member_file: Path) -> str:
    try:
        return Path(os.path.relpath(os.path.realpath(member_file), _folder_of(party_file))).as_posix()
    except ValueError:  # on another drive
        return member_file.resolve().as_posix()


def written_path(party_file: Path, member: Member) -> Path:
    written = member.path.replace("\\", "/").replace("\0", "")
    return Path(os.path.normpath(_folder_of(party_file) / written))


def find_member(
    party_file: Path,
    member: Member,
    read: Callable[[Path], FileContent],
    library: Callable[[], Iterable[LibraryEntry]],
) -> MemberFile:
    """Where the party says; failing that, the same character beside there, or in the library."""
    path = written_path(party_file, member)
    try:
        character_in(path, stored := read(path))
        if member.character_id.lower() not in ("", stored.value.id) and stored.value.id != id_from_path(path):
            raise Replaced(path, stored.value.title)
    except Missing:
        beside = (read_entry(Path(each)) for each in json_files(path.parent, subfolders=False))
        for entry in chain(beside, _lazily(library)) if member.character_id else ():
            if entry.game and entry.id == member.character_id.lower() and os.path.isfile(entry.path):
                return MemberFile(entry.path, read(entry.path))
        raise
    return MemberFile(path, stored)


def new_member(party_file: Path, path: Path, stored: FileContent) -> Member:
    character_in(path, stored)
    written = relative_path(party_file, path)
    if written != printable(written):
        raise FileError(path, _("its name is in an old encoding that a party cannot store; rename it"))
    return Member(id=f"r{new_id()[:10]}", name=stored.value.name, path=written, character_id=stored.value.id)


def new_party(party_file: Path, name: str, files: list[Path]) -> Party:
    """Of two files of one character, the first is seated. A copy that was given another name counts apart."""
    members: dict[tuple[str, str], Member] = {}
    for member in (new_member(party_file, path, load(path)) for path in files):
        members.setdefault((member.character_id, member.name), member)
    return Party.validated({"id": new_id(), "name": name, "members": tuple(members.values())})


def moved_party(party: Party, old_file: Path, new_file: Path) -> Party:
    """The same party, for a file in another folder."""
    members = [
        each.replace(path=relative_path(new_file, written_path(old_file, each))) for each in party.members
    ]
    return party.replace(members=members)


def load_members(
    party_file: Path, party: Party, library: Callable[[], Iterable[LibraryEntry]]
) -> tuple[dict[str, MemberFile], dict[str, Text]]:
    """The members' files that can be read; and by row, why each other member or foe cannot be played."""
    files, problems, listed = dict[str, MemberFile](), party.unknown_foes(), cache(lambda: list(library()))
    for member in party.members:
        try:
            found = find_member(party_file, member, load, listed)
        except FileError as error:
            problems[member.id] = error.message
            continue
        if any(same_file(found.path, each.path) for each in files.values()):
            problems[member.id] = _("This file is already in the party.")
        else:
            files[member.id] = found
    return files, problems


def other_parties(entries: Iterable[LibraryEntry], party: Party) -> list[Party]:
    """Those of the library, whose bestiaries and encounters serve this one too."""
    found = {party.id: party}
    for entry in entries:
        if not entry.game and not entry.problem and entry.id not in found:
            with suppress(FileError):
                if isinstance(other := load(entry.path).value, Party):
                    found[entry.id] = other
    return list(found.values())[1:]


def loaded_party(party: Party, files: Mapping[str, MemberFile]) -> LoadedParty:
    return LoadedParty(party, {key: Participant(key, character_in(*each)) for key, each in files.items()})


def _folder_of(party_file: Path) -> Path:
    return Path(os.path.realpath(party_file)).parent


def _lazily(library: Callable[[], Iterable[LibraryEntry]]) -> Iterator[LibraryEntry]:
    yield from library()
