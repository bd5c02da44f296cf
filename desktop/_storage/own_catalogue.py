"""The user's own entries: a file for each game in the library, so that a shared folder shares them.

Each field lists the ids of its last changes. That is how a sync tool's conflict copy merges field by field.
"""

import json
import os
from collections.abc import Callable, Iterable
from pathlib import Path

from pydantic import BaseModel, JsonValue, ValidationError

from desktop._folders import Folders
from desktop._storage import disk, json_text
from desktop._storage.decoding import decode
from desktop._storage.locks import locked
from desktop._storage.migrations import migrate_entry
from rules._core.catalogue import FOES, CatalogueEntry
from rules._model import limits
from rules._model.errors import Invalid
from rules._model.parsing import search_key
from rules._model.text import _

# Not .json, which the library would list as a damaged character.
SUFFIX = ".catalogue"
_CHANGES_KEPT = 10
_Key = tuple[str, str]
_Changes = dict[str, list[str]]


class _Entry(BaseModel, extra="allow"):
    changes: _Changes = {}
    list: str
    name: str
    about: str = ""
    values: dict[str, JsonValue] = {}
    removed: bool = False  # It stays in the file, or a conflict copy would bring it back.

    @property
    def key(self) -> _Key:
        return self.list, search_key(self.name)

    @property
    def fields(self) -> dict[str, JsonValue]:
        values = {f"values.{name}": value for name, value in self.values.items()}
        return {"name": self.name, "about": self.about, "removed": self.removed, **values}

    def with_fields(self, fields: dict[str, JsonValue], changes: _Changes) -> "_Entry":
        own = {name: fields[name] for name in ("name", "about", "removed")}
        values = {name.removeprefix("values."): value for name, value in fields.items() if name not in own}
        return self.model_copy(update={**own, "values": values, "changes": changes})


class _File(BaseModel, extra="allow"):
    format: str = "feuillet-catalogue"
    entries: list[_Entry]


def own_entries(
    folders: Folders, game_id: str, report: Callable[[disk.FileError], object] = lambda _error: None
) -> list[CatalogueEntry]:
    """Raises `FileError` for the catalogue itself. A conflict copy that cannot be read is only reported."""
    # Foes that were kept before there was a GM's folder lie in the library. A newer entry hides theirs.
    stored = {
        each.key: each for one in folders for each in _read_all(_main_file(one, game_id), report)[0].entries
    }
    return [
        CatalogueEntry(each.list, each.name, about=each.about, values=migrate_entry(game_id, each.values))
        for each in stored.values()
        if not each.removed
    ]


def keep(folders: Folders, game_id: str, entries: Iterable[CatalogueEntry]) -> None:
    """Each takes the place of the entry of its name. Raises `FileError`."""
    _file_by_list(folders, game_id, [_stored(each) for each in entries])


def forget(folders: Folders, game_id: str, entry: CatalogueEntry) -> None:
    _file_by_list(folders, game_id, [_stored(entry).model_copy(update={"removed": True})])


def _file_by_list(folders: Folders, game_id: str, entries: list[_Entry]) -> None:
    """Players share the library, so foes go in the GM's folder."""
    for folder, takes_foes in ((folders.library, False), (folders.gm, True)):
        if wanted := [each for each in entries if (each.list == FOES) == takes_foes]:
            _change(folder, game_id, wanted)


def _main_file(library: Path, game_id: str) -> Path:
    return library / "Catalogues" / f"{game_id}.user{SUFFIX}"


def _stored(entry: CatalogueEntry) -> _Entry:
    return _Entry.model_validate(
        {"list": entry.list, "name": entry.name, "about": entry.about, "values": entry.values}
    )


def _change(library: Path, game_id: str, wanted: list[_Entry]) -> None:
    path, change_id = _main_file(library, game_id), os.urandom(3).hex()
    with locked({f"catalogue {game_id}": path}):
        file, copies = _read_all(path, lambda _error: None)
        entries = {each.key: each for each in file.entries}
        for entry in wanted:
            entries[entry.key] = _edited(entries.get(entry.key), entry, change_id)
        file.entries = list(entries.values())
        body = file.model_dump(exclude={"entries"})
        body["entries"] = [
            each.model_dump(exclude=set() if each.removed else {"removed"}) for each in file.entries
        ]
        data = json.dumps(body, ensure_ascii=False, indent=2).encode()
        if len(data) > limits.FILE_BYTES:  # It could not be read again.
            raise disk.FileError(
                path, _("the catalogue would be larger than {limit} MB", limit=limits.FILE_BYTES // 1_000_000)
            )
        disk.make_folder(path.parent)
        disk.write(path, data)
        for copy in copies:  # All that they held is in the catalogue now.
            disk.discard(copy)


def _edited(old: _Entry | None, new: _Entry, change_id: str) -> _Entry:
    before, after = old.fields if old else {}, new.fields
    changed = {name for name in before | after if before.get(name) != after.get(name)}
    changes = dict(old.changes if old else {})
    # Any edit vouches for the entry, so that it survives a removal made elsewhere meanwhile.
    for name in sorted(changed | {"removed"}) if changed else ():
        changes[name] = [*changes.get(name, ()), change_id][-_CHANGES_KEPT:]
    return (old or new).with_fields(after, changes)


def _read_all(path: Path, report: Callable[[disk.FileError], object]) -> tuple[_File, list[Path]]:
    """Return the catalogue merged with its conflict copies, and those copies."""
    file, merged = _read(path) if os.path.exists(path) else _File(entries=[]), []
    entries = {each.key: each for each in file.entries}
    for copy in sorted(set(path.parent.glob(f"{path.name.partition('.')[0]}.*{SUFFIX}")) - {path}):
        try:
            others = _read(copy).entries
        except disk.FileError as error:
            report(error)
            continue
        merged.append(copy)
        for other in others:
            _merge_into(entries, other)
    file.entries = list(entries.values())
    return file, merged


def _merge_into(entries: dict[_Key, _Entry], other: _Entry) -> None:
    """Where both sides changed one field, the other side's version becomes a second entry."""
    entry = entries.setdefault(other.key, other)
    fields, theirs, changes, clashing = entry.fields, other.fields, dict(entry.changes), []
    for name in fields | theirs:
        ours, others = changes.get(name, []), other.changes.get(name, [])
        if _comes_after(others, ours):
            fields = _with_field(fields, name, theirs)
            changes[name] = others
        elif not _comes_after(ours, others):
            changes[name] = list(dict.fromkeys([*others, *ours]))[-_CHANGES_KEPT:]
            clashing += [name] if fields.get(name) != theirs.get(name) else []
    if "removed" in clashing:
        fields["removed"] = False
    entries[other.key] = entry.with_fields(fields, changes)
    for name in clashing:
        fields = _with_field(fields, name, theirs)
    if set(clashing) - {"name", "removed"} and not other.removed:
        number = 2
        while (other.list, search_key(name := f"{other.name} ({number})")) in entries:
            number += 1
        second = other.with_fields(fields | {"name": name}, {})
        entries[second.key] = second


def _comes_after(late: list[str], early: list[str]) -> bool:
    return bool(late) and late[-1:] != early[-1:] and (not early or early[-1] in late)


def _with_field(
    fields: dict[str, JsonValue], name: str, source: dict[str, JsonValue]
) -> dict[str, JsonValue]:
    if name in source:
        return fields | {name: source[name]}
    return {key: value for key, value in fields.items() if key != name}


def _read(path: Path) -> _File:
    try:
        return _File.model_validate(json_text.parse(decode(disk.read_bytes(path))))
    except Invalid as error:
        raise disk.FileError(path, error.message) from None
    except ValidationError:
        raise disk.FileError(path, _("it is not a catalogue")) from None
