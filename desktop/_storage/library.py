"""The library is a plain folder. This lists it, and names new files safely."""

import os
import time
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from desktop._storage import disk
from desktop._storage.disk import FileError
from desktop._storage.file_format import PARTY_FORMAT, FileContent, open_envelope
from desktop._storage.lineage import new_id
from desktop._storage.saving import SavedFile
from rules._core.actions import NOTHING
from rules._model.errors import FeuilletError
from rules._model.parsing import search_key
from rules._model.text import Text, _
from rules._registry import is_known

_MOST_DEPTH = 4
_ABANDONED_SECONDS = 600
# When each temporary file was first seen. Its own date depends on a clock that may be wrong.
_temporary_files: dict[str, float] = {}


class LibraryEntry(NamedTuple):
    """What the list needs of a file, read without loading its game."""

    path: Path
    game: str = ""  # empty for a party
    id: str = ""
    name: str = ""
    player: str = ""
    problem: Text = ""
    dead: bool = False
    may_pass: bool = False  # Its problem is not in its content: it is held, or not downloaded yet.

    @property
    def title(self) -> str:
        return self.name or disk.printable(self.path.stem)


def tell_apart(entries: Iterable[LibraryEntry]) -> dict[Path, str]:
    """For each of a game's namesakes, the first thing that it alone has: a player, a folder or a file."""
    namesakes: dict[tuple[str, str], list[LibraryEntry]] = {}
    for entry in entries:
        namesakes.setdefault((entry.game, search_key(entry.title)), []).append(entry)
    found: dict[Path, str] = {}
    for group in (each for each in namesakes.values() if len(each) > 1):
        marks = {each.path: _marks(each) for each in group}
        counts = Counter(mark for each in marks.values() for mark in each)
        found |= {
            path: next((mark for mark in own if mark and counts[mark] == 1), own[-1])
            for path, own in marks.items()
        }
    return found


def _marks(entry: LibraryEntry) -> list[str]:
    folder, file = disk.printable(entry.path.parent.name), disk.printable(entry.path.name)
    return [entry.player, f"{folder}{os.sep}", file, f"{folder}{os.sep}{file}", disk.printable(entry.path)]


def json_files(folder: Path, *, subfolders: bool = True, depth: int = 0) -> Iterator[os.DirEntry[str]]:
    """In the folder and its subfolders. It also clears what an interrupted save left behind."""
    with suppress(OSError):
        for entry in sorted(os.scandir(folder), key=lambda each: each.name):
            with suppress(OSError):
                if entry.name.startswith(disk.TEMPORARY_PREFIX):
                    now = time.monotonic()
                    if now - _temporary_files.setdefault(entry.path, now) > _ABANDONED_SECONDS:
                        Path(entry).unlink()
                elif entry.name.startswith("."):
                    continue
                elif entry.is_dir() and subfolders and depth < _MOST_DEPTH:
                    yield from json_files(Path(entry), depth=depth + 1)
                elif entry.name.lower().endswith(".json") and entry.is_file():
                    yield entry


def read_entry(path: Path) -> LibraryEntry:
    try:
        data = disk.read_bytes(path)
    except FileError as error:
        return LibraryEntry(path, problem=error.cause, may_pass=True)
    try:
        envelope = open_envelope(data, path)
    except FeuilletError as error:
        return LibraryEntry(path, problem=error.cause if isinstance(error, FileError) else error.message)
    game = "" if envelope["format"] == PARTY_FORMAT else search_key(str(envelope["game"]))
    body = envelope["character" if game else "party"] if not game or is_known(game) else None
    if not isinstance(body, dict):
        return LibraryEntry(path, problem=_("its game or its content is unknown"))
    text = {
        search_key(key): str(value or "") for key, value in body.items() if not isinstance(value, dict | list)
    }
    return LibraryEntry(
        path,
        game,
        search_key(text.get("id", "")),
        text.get("name", ""),
        text.get("player", ""),
        dead=text.get("dead") == "True",
    )


def safe_stem(name: str) -> str:
    """A file name, without its extension, that every system accepts."""
    letters = (" " if unicodedata.category(each)[0] == "C" else each for each in name)
    stem = " ".join(disk.FORBIDDEN_IN_NAMES.sub(" ", unicodedata.normalize("NFC", "".join(letters))).split())
    stem = stem.strip(". ").encode()[:120].decode(errors="ignore").strip(". ") or "Feuillet"
    return f"_{stem}" if disk.RESERVED_NAME.fullmatch(stem) else stem


def free_path(folder: Path, name: str, suffix: str = ".json") -> Path:
    """Distinct from every file there, even on a system that ignores case and accents."""
    disk.make_folder(folder)
    try:
        taken = {search_key(entry.name) for entry in os.scandir(folder)}
    except OSError as error:
        raise disk.file_error(folder, error) from None
    stem, number = safe_stem(name), 1
    while search_key(candidate := f"{stem}{f' {number}' if number > 1 else ''}{suffix}") in taken:
        number += 1
    return folder / candidate


def as_new(stored: FileContent) -> FileContent:
    """The same content as another character or party, with no past."""
    return stored._replace(
        value=stored.value.replace(id=new_id()), revisions=(), saves=NOTHING, withheld=NOTHING
    )


def add(folder: Path, name: str, stored: FileContent) -> SavedFile:
    return SavedFile.create(free_path(folder, name), stored)
