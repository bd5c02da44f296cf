"""The user's own entries: a file for each game in the library, so that a shared folder shares them."""

import json
from collections.abc import Iterable
from pathlib import Path

from pydantic import BaseModel, JsonValue, ValidationError

from desktop._storage import disk, json_text
from desktop._storage.decoding import decode
from desktop._storage.locks import locked
from rules._core.catalogue import CatalogueEntry
from rules._core.errors import Invalid
from rules._core.parsing import search_key
from rules._core.text import _

# Not .json, which the first release would list as a damaged character.
SUFFIX = ".catalogue"


class _Entry(BaseModel, extra="allow"):
    list: str
    name: str
    about: str = ""
    values: dict[str, JsonValue] = {}

    @property
    def key(self) -> tuple[str, str]:
        return self.list, search_key(self.name)


class _File(BaseModel, extra="allow"):
    format: str = "feuillet-catalogue"
    entries: list[_Entry]


def files_of(library: Path, game_id: str) -> list[Path]:
    """Its own file, then any copy that a sync tool made of it in a conflict."""
    found = (library / "Catalogues").glob(f"{game_id}.*{SUFFIX}")
    return sorted(found, key=lambda path: (len(path.name), path.name))


def own_entries(library: Path, game_id: str) -> list[CatalogueEntry]:
    """Raises `FileError`."""
    found: dict[tuple[str, str], CatalogueEntry] = {}
    for path in files_of(library, game_id):
        for each in _read(path).entries:
            found.setdefault(
                each.key, CatalogueEntry(each.list, each.name, about=each.about, values=each.values)
            )
    return list(found.values())


def keep(library: Path, game_id: str, entries: Iterable[CatalogueEntry]) -> None:
    """All or none. Each takes the place of its namesake."""
    path, new = library / "Catalogues" / f"{game_id}.user{SUFFIX}", list(map(_stored, entries))
    with locked({f"catalogue {game_id}": path}):
        file = _read(path) if path.exists() else _File(entries=[])
        file.entries = list({each.key: each for each in (*file.entries, *new)}.values())
        disk.make_folder(path.parent)
        _write(path, file)


def forget(library: Path, game_id: str, entry: CatalogueEntry) -> None:
    with locked({f"catalogue {game_id}": library}):
        for path in files_of(library, game_id):
            file = _read(path)
            file.entries = [each for each in file.entries if each.key != _stored(entry).key]
            _write(path, file)


def _stored(entry: CatalogueEntry) -> _Entry:
    return _Entry.model_validate(
        {"list": entry.list, "name": entry.name, "about": entry.about, "values": entry.values}
    )


def _read(path: Path) -> _File:
    try:
        return _File.model_validate(json_text.parse(decode(disk.read_bytes(path))))
    except Invalid as error:
        raise disk.FileError(path, error.message) from None
    except ValidationError:
        raise disk.FileError(path, _("it is not a catalogue")) from None


def _write(path: Path, file: _File) -> None:
    disk.write(path, json.dumps(file.model_dump(), ensure_ascii=False, indent=2).encode())
