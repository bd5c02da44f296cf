"""The envelope of a character's or a party's file. docs/dev/files.md describes it."""

import hashlib
import json
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from pydantic_core import to_json

from desktop._storage import decoding, json_text
from desktop._storage.disk import Damaged, FileError, read_bytes
from desktop._storage.row_blocks import decode_rows, encode_rows
from rules._core.actions import NOTHING
from rules._core.game import Game, game_of
from rules._model.character import Character
from rules._model.errors import Invalid
from rules._model.parsing import read, read_number, search_key, with_known_keys
from rules._model.text import _
from rules._model.validation_messages import at
from rules._registry import carry, load_game

if TYPE_CHECKING:
    from rules._party.party import Party

Subject: TypeAlias = "Character | Party"  # what a file is about
VERSION = 3
REVISIONS_KEPT = 200
CHARACTER_FORMAT, PARTY_FORMAT = "feuillet-character", "feuillet-party"

_KEYS = dict.fromkeys(
    ["format", "version", "game", "revisions", "saves", "withheld", "character", "party", "definitions"]
)


class TooNew(FileError):
    pass


class FileContent(NamedTuple):
    value: "Subject"
    revisions: tuple[str, ...] = ()
    unknown: Mapping[str, object] = NOTHING  # keys of the envelope that are not ours
    saves: Mapping[str, int] = NOTHING  # see lineage.py
    # For each field that was left out of a sending, the saves that it has seen: none, in that sending itself.
    withheld: Mapping[str, Mapping[str, int]] = NOTHING

    def seen_at(self, path: str) -> Mapping[str, int]:
        return self.withheld.get(path, self.saves)

    @property
    def revision(self) -> str:
        return self.revisions[-1] if self.revisions else ""


def load(path: Path) -> FileContent:
    return decode(read_bytes(path), path)


def id_from_path(path: Path) -> str:
    """Opening a file never rewrites it, so a missing id must come out the same each time."""
    return hashlib.sha256(bytes(path.absolute())).hexdigest()[:32]


def decode(data: bytes, path: Path) -> FileContent:
    try:
        envelope = _with_rows_read(data, path) or open_envelope(data, path)
        value = _read_value(envelope)
        revisions = envelope.get("revisions") or []
        if not isinstance(revisions, list) or not all(type(each) in (str, int) for each in revisions):
            raise Invalid(at("revisions", _("a list in [ ] is expected")))
    except Invalid as error:
        raise Damaged(path, error.message) from None
    value_id = search_key(value.id) or id_from_path(path)
    ours = (
        "format",
        "version",
        "revisions",
        "saves",
        "withheld",
        "definitions",
        *(("game", "character") if isinstance(value, Character) else ("party",)),
    )
    unknown = {key: each for key, each in envelope.items() if key not in ours}
    value = value if value.id == value_id else value.replace(id=value_id)
    stored = FileContent(
        value,
        tuple(search_key(str(each)) for each in revisions),
        unknown,
        _read_counts(envelope.get("saves")),
    )
    return stored._replace(withheld=_read_withheld(envelope, stored))


def open_envelope(data: bytes, path: Path) -> dict[str, object]:
    """The file's values, migrated to today's version but not yet validated."""
    raw = json_text.parse(decoding.decode(data))
    envelope = with_known_keys(raw, _KEYS, "") if isinstance(raw, dict) else {}
    envelope["format"] = search_key(str(envelope.get("format")))
    if envelope["format"] not in (CHARACTER_FORMAT, PARTY_FORMAT):
        raise Invalid(_("this is not a Feuillet character or party: its “format” field does not say so"))
    try:
        version = read_number(_needed(envelope, "version"))
    except Invalid as error:
        raise Invalid(at("version", error.message) if "version" in envelope else error.message) from None
    if version > VERSION:
        raise TooNew(
            path, _("a newer Feuillet wrote it (format {version}); update to open it", version=version)
        )
    envelope["version"] = version  # as it was written
    while version < VERSION:
        from desktop._storage.migrations import MIGRATIONS

        if version not in MIGRATIONS:
            raise Invalid(_("Feuillet has never had a format {version}", version=version))
        envelope, version = MIGRATIONS[version](envelope), version + 1
    for key in ("game", "character") if envelope["format"] == CHARACTER_FORMAT else ("party",):
        _needed(envelope, key)
    definitions = envelope.get("definitions") or {}
    if not isinstance(definitions, dict) or not all(isinstance(each, str) for each in definitions.values()):
        raise Invalid(at("definitions", _("a group of fields in { } is expected")))
    for key, text in definitions.items():
        carry(search_key(key.partition("@")[0]), text)
    return envelope


def encode(stored: FileContent) -> bytes:
    return b"".join(encode_parts(stored))


def encode_parts(stored: FileContent) -> list[bytes]:
    """A long log comes in blocks, which the history stores once."""
    value, mark = stored.value, os.urandom(8).hex()
    body: dict[str, object]
    head: dict[str, object] = {"format": PARTY_FORMAT, "version": VERSION}
    if isinstance(value, Character):
        fields = value.model_dump(mode="json")
        fields["portrait"] = fields.pop("portrait")  # last, so that the file reads well down to it
        head, body = head | {"format": CHARACTER_FORMAT, "game": game_of(value).id}, {"character": fields}
    else:
        fields = value.model_dump(mode="json", exclude={"records"})
        body = {"party": fields | {"records": mark}}
    if carried := {game.key: game.file.text for game in _games_in(value) if game.file}:
        body["definitions"] = carried
    head["revisions"] = stored.revisions[-REVISIONS_KEPT:]
    if stored.saves:
        head["saves"] = dict(stored.saves)
    if stored.withheld:
        head["withheld"] = {path: dict(seen) for path, seen in stored.withheld.items()}
    data = to_json(head | body | dict(stored.unknown), indent=2) + b"\n"
    if isinstance(value, Character):
        return [data]
    before, after = data.split(f'"{mark}"'.encode())
    return [before, *encode_rows(value.records), after]


def character_in(path: Path, stored: FileContent) -> Character:
    if not isinstance(stored.value, Character):
        raise FileError(path, _("this is a party, not a character"))
    return stored.value


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _games_in(value: Subject) -> list[Game[Character]]:
    if isinstance(value, Character):
        return [game_of(value)]
    foes = [*value.foes, *value.bestiary, *(foe for each in value.encounters for foe in each.foes)]
    held = (
        load_game(f"{each.game}@{each.definition}") for each in value.games if each.definition and each.known
    )
    return [*(game_of(foe.character) for foe in foes if foe.known), *held]


def _with_rows_read(data: bytes, path: Path) -> dict[str, object] | None:
    """Read a party's records straight from the bytes. Any fault is left to the general reader, to locate."""
    if not re.match(rb'{\s*"format": "feuillet-party",\s*"version": %d,' % VERSION, data):
        return None
    from rules._party.record import Record

    data, records = decode_rows(data, "records", Record)
    with suppress(Invalid):
        party = (envelope := open_envelope(data, path)).get("party")
        if records and isinstance(party, dict) and party.get("records", "") is None:
            return envelope | {"party": party | {"records": records}}
    return None


def _read_value(envelope: dict[str, object]) -> Subject:
    if envelope["format"] == CHARACTER_FORMAT:
        raw = envelope["character"]
        version = raw.get("definition") if isinstance(raw, dict) else ""
        return read(load_game(f"{search_key(str(envelope['game']))}@{version}").character, raw, "character")
    from rules._party.party import Party

    return read(Party, envelope["party"], "party")


def _read_withheld(envelope: Mapping[str, object], stored: FileContent) -> Mapping[str, Mapping[str, int]]:
    if not isinstance(stored.value, Character):
        return NOTHING
    if isinstance(given := envelope.get("withheld"), dict):
        return {path: _read_counts(seen) for path, seen in given.items()}
    if envelope["version"] not in (1, 2):
        return NOTHING
    # Those did not say what a PDF left out: they dropped the revisions, and emptied the private fields.
    writers = {each.removeprefix("join-").partition("-")[0] for each in stored.revisions}
    if len(stored.revisions) >= REVISIONS_KEPT or stored.saves.keys() <= writers:
        return NOTHING
    from rules._core.withholding import private_paths

    own, new = {name: count for name, count in stored.saves.items() if name in writers}, type(stored.value)()
    return {
        path: own for path in private_paths(stored.value) if getattr(stored.value, path) == getattr(new, path)
    }


def _read_counts(given: object) -> Mapping[str, int]:
    """A count that makes no sense is left out: at worst, the user is asked about a conflict."""
    saves = {}
    for name, count in given.items() if isinstance(given, dict) else ():
        with suppress(Invalid):
            saves[search_key(name)] = read_number(count)
    return saves or NOTHING


def _needed(envelope: dict[str, object], key: str) -> object:
    if key not in envelope:
        raise Invalid(at(key, _("a value is needed")))
    return envelope[key]
