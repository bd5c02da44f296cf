"""How a party's file refers to its members' files."""

import os
from collections.abc import Mapping
from pathlib import Path

from desktop._storage.disk import FileError, Missing
from desktop._storage.file_format import Stored, load
from desktop._storage.library import glance, json_files
from desktop._storage.lineage import new_id, new_row_id
from rules._core.text import Text, _
from rules._party.party import Member, Party
from rules._party.troupe import Seat, Troupe


def relative_path(party_file: Path, member_file: Path) -> str:
    try:
        return Path(os.path.relpath(member_file.resolve(), party_file.resolve().parent)).as_posix()
    except ValueError:  # on another drive
        return member_file.resolve().as_posix()


def member_file(party_file: Path, member: Member) -> Path:
    """Where the party says that it is; failing that, a file beside there that holds the same character."""
    written = member.path.replace("\\", "/").replace("\0", "")
    path = Path(os.path.normpath(party_file.resolve().parent / written))
    if member.character_id and not os.path.lexists(path):
        for entry in json_files(path.parent, subfolders=False):
            if glance(Path(entry)).id == member.character_id:
                return Path(entry)
    return path


def check_is_character(path: Path, stored: Stored) -> None:
    if stored.game is None:
        raise FileError(path, _("this is a party, not a character"))


def new_member(party_file: Path, path: Path, stored: Stored) -> Member:
    check_is_character(path, stored)
    written = relative_path(party_file, path)
    return Member(id=new_row_id(), name=stored.value.name, path=written, character_id=stored.value.id)


def new_party(party_file: Path, name: str, files: list[Path]) -> Stored:
    distinct = {path.resolve(): path for path in files}.values()
    members = tuple(new_member(party_file, path, load(path)) for path in distinct)
    return Stored(None, Party.of({"id": new_id(), "name": name, "members": members}))


def moved_party(party: Party, old_file: Path, new_file: Path) -> Party:
    """The same party, for a file in another folder."""
    members = [each.but(path=relative_path(new_file, member_file(old_file, each))) for each in party.members]
    return party.but(members=members)


def load_members(party_file: Path, party: Party) -> tuple[dict[str, Stored], dict[str, Text]]:
    """By member: the files that can be read, and why each of the others cannot."""
    files, problems = {}, dict[str, Text]()
    for member in party.members:
        path = member_file(party_file, member)
        try:
            if not path.is_file():
                raise Missing(path, _("the file or its folder does not exist"))
            check_is_character(path, stored := load(path))
        except FileError as error:
            problems[member.id] = error.message
        else:
            files[member.id] = stored
    return files, problems


def troupe_of(party: Party, files: Mapping[str, Stored]) -> Troupe:
    return Troupe(party, {key: Seat(key, each.game, each.value) for key, each in files.items() if each.game})
