"""The library is a plain folder. This lists it, names new files safely, and runs the bin."""

import json
import os
import re
import time
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from desktop._places import state_folder
from desktop._storage import disk
from desktop._storage.disk import FileError
from desktop._storage.file_format import PARTY_FORMAT, Stored, open_envelope
from desktop._storage.last_seen import forget
from desktop._storage.lineage import new_id
from desktop._storage.saving import SavedFile
from rules._core.errors import FeuilletError
from rules._core.reading import folded
from rules._core.registry import game_ids
from rules._core.text import Text, _

_RESERVED = re.compile(r"(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³])", re.IGNORECASE)
_MOST_DEPTH = 4


class Entry(NamedTuple):
    """What the list needs of a file, read without loading its game."""

    path: Path
    game: str = ""  # empty for a party
    id: str = ""
    name: str = ""
    player: str = ""
    problem: Text = ""


def json_files(folder: Path, *, subfolders: bool = True, depth: int = 0) -> Iterator[os.DirEntry[str]]:
    """In the folder and its subfolders. It also clears what an interrupted save left behind."""
    with suppress(OSError):
        for entry in sorted(os.scandir(folder), key=lambda each: each.name):
            with suppress(OSError):
                if (
                    entry.name.startswith(disk.TEMPORARY_PREFIX)
                    and time.time() - entry.stat().st_mtime > 3600
                ):
                    Path(entry).unlink()
                elif entry.name.startswith("."):
                    continue
                elif entry.is_dir() and subfolders and depth < _MOST_DEPTH:
                    yield from json_files(Path(entry), depth=depth + 1)
                elif entry.name.lower().endswith(".json") and entry.is_file():
                    yield entry


def glance(path: Path) -> Entry:
    try:
        envelope = open_envelope(disk.read_bytes(path), path)
    except FeuilletError as error:
        return Entry(path, problem=error.cause if isinstance(error, FileError) else error.message)
    game = "" if envelope["format"] == PARTY_FORMAT else folded(str(envelope["game"]))
    body = envelope["character" if game else "party"] if game in ("", *game_ids()) else None
    if not isinstance(body, dict):
        return Entry(path, problem=_("its game or its content is unknown"))
    text = {
        folded(key): str(value or "") for key, value in body.items() if not isinstance(value, dict | list)
    }
    return Entry(path, game, folded(text.get("id", "")), text.get("name", ""), text.get("player", ""))


def safe_stem(name: str) -> str:
    """A file name, without its extension, that every system accepts."""
    letters = (" " if unicodedata.category(each)[0] == "C" else each for each in name)
    stem = " ".join(re.sub(r'[<>:"/\\|?*]', " ", unicodedata.normalize("NFC", "".join(letters))).split())
    stem = stem.strip(". ").encode()[:120].decode(errors="ignore").strip(". ") or "Feuillet"
    return f"_{stem}" if _RESERVED.fullmatch(stem.partition(".")[0].strip()) else stem


def free_path(folder: Path, name: str, suffix: str = ".json") -> Path:
    """Distinct from every file there, even on a system that ignores case and accents."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        taken = {folded(entry.name) for entry in os.scandir(folder)}
    except OSError as error:
        raise disk.file_error(folder, error) from None
    stem, number = safe_stem(name), 1
    while folded(candidate := f"{stem}{f' {number}' if number > 1 else ''}{suffix}") in taken:
        number += 1
    return folder / candidate


def as_new(stored: Stored) -> Stored:
    """The same content as another character or party, with no past."""
    return stored._replace(value=stored.value.but(id=new_id()), revisions=())


def add(folder: Path, name: str, stored: Stored) -> SavedFile:
    return SavedFile.create(free_path(folder, name), stored)


class Binned(NamedTuple):
    file: Path
    origin: Path
    time: float


def move_to_bin(path: Path) -> Binned:
    """The file is removed only once its copy is safe."""
    folder = state_folder("bin") / f"{time.time_ns()}"
    try:
        folder.mkdir(parents=True)
        disk.write_whole(folder / "origin", json.dumps(str(path.absolute())).encode())
        disk.write_whole(folder / "content", path.read_bytes())
        path.unlink()
    except OSError as error:
        _remove(folder)
        raise disk.file_error(path, error) from None
    forget(path)
    return Binned(folder / "content", path, time.time())


def bin_contents() -> list[Binned]:
    found = []
    for content in state_folder("bin").glob("*/content"):
        with suppress(OSError, ValueError, TypeError):
            origin = Path(json.loads(content.with_name("origin").read_bytes()))
            found.append(Binned(content, origin, int(content.parent.name) / 1e9))
    return sorted(found, key=lambda each: each.time, reverse=True)


def restore_from_bin(binned: Binned, library: Path) -> Path:
    path = binned.origin
    if path.exists() or not path.parent.is_dir():
        path = free_path(path.parent if path.parent.is_dir() else library, path.stem)
    disk.write(path, disk.read_bytes(binned.file), overwrite=False)
    _remove(binned.file.parent)
    return path


def _remove(folder: Path) -> None:
    with suppress(OSError):
        for name in ("content", "origin"):
            (folder / name).unlink(missing_ok=True)
        folder.rmdir()
