"""Notices what was edited by hand between two records, so that a correction knows the values of the time.

The first record of an evening that reads a sheet keeps a snapshot of it. Each one keeps a checksum of what it
left. When the next finds something else, it works out the values as they were left, and keeps the difference.
"""

import hashlib
from collections.abc import Iterator, Sequence
from itertools import takewhile

from pydantic import JsonValue
from pydantic_core import to_json, to_jsonable_python

from rules._model.caching import cached_by_identity
from rules._model.changes import Change, apply, diff
from rules._model.character import Character
from rules._model.errors import Invalid
from rules._model.field_types import field_types_of
from rules._model.fields import Model, ParsedValue
from rules._model.limits import ROWS
from rules._model.parsing import read
from rules._party.loaded_party import LoadedParty
from rules._party.party import Party
from rules._party.record import PARTY, Record, Replay
from rules._play import stored_changes

# A record holds a copy of any foe that it took from the bestiary or from an encounter.
_NOT_PLAYED_ON = {"bestiary", "encounters"}
_NOT_PLAYED_ON |= {name for name, each in field_types_of(Party).items() if each.meta.story}


def value_of(loaded: LoadedParty, key: str) -> Party | Character:
    return loaded.party if key == PARTY else loaded.members[key].character


def note_hand_edits(
    record: Record, earlier: Sequence[Record], before: LoadedParty, after: LoadedParty
) -> Record:
    """Complete its replay with what was edited before it, and with the checksums of what it leaves."""
    if (replay := record.replay) is None:
        return record
    start, edits = {}, {}
    for key in replay.left:
        found = edits_since(earlier, record.evening, key, value_of(before, key))
        if found is None:
            start[key] = snapshot(value_of(before, key))
        elif found:
            edits[key] = stored_changes.store(found)
    left = {key: _checksum(value_of(after, key)) for key in replay.left}
    return record.replace(replay=replay.model_copy(update={"start": start, "edits": edits, "left": left}))


def edits_since(records: Sequence[Record], evening: str, key: str, now: Model) -> list[Change] | None:
    """Return what has changed since the last record that read this value, or None if that is not known."""
    replays = _replays_that_read(records, evening, key)
    if (last := next(replays, None)) is None:
        return None
    if last.left[key] == _checksum(now):
        return []
    chain = [last]
    while key not in chain[-1].start:
        if (earlier := next(replays, None)) is None:
            return None
        chain.append(earlier)
    try:
        left = read(type(now), chain[-1].start[key])
        for replay in reversed(chain):
            for changes in (replay.edits.get(key, ()), replay.changes.get(key, ())):
                played_on = (each for each in changes if key != PARTY or each.path[0] not in _NOT_PLAYED_ON)
                left = apply(left, [stored_changes.load(left, each) for each in played_on])
        if _checksum(left) != last.left[key]:  # Two computers' records were merged, or the game was updated.
            return None
        return diff(*(read(type(now), snapshot(each)) for each in (left, now)))
    except Invalid:
        return None


def snapshot(value: object) -> JsonValue:
    """Return it as JSON, without the long texts and the pictures, which no rule reads."""
    if isinstance(value, Character):
        return _snapshot_of_sheet(value)
    if isinstance(value, Model) and not isinstance(value, ParsedValue):
        return _snapshot_of_fields(value)
    if isinstance(value, tuple):
        return [snapshot(each) for each in value]
    plain: JsonValue = value if value is None or isinstance(value, int) else to_jsonable_python(value)
    return plain


def _snapshot_of_fields(model: Model) -> JsonValue:
    return {
        name: snapshot(value)
        for name, field_type in field_types_of(type(model)).items()
        if (value := model.__dict__[name]) != field_type.default
        and not (field_type.meta.story and field_type.kind in ("prose", "picture"))
        and not (isinstance(model, Party) and name in _NOT_PLAYED_ON)
    }


_snapshot_of_sheet = cached_by_identity(_snapshot_of_fields, most=ROWS)


def _checksum(value: Model) -> str:
    return hashlib.sha256(to_json(snapshot(value))).hexdigest()[:16]


def _replays_that_read(records: Sequence[Record], evening: str, key: str) -> Iterator[Replay]:
    """Yield those of this evening, the latest first."""
    for record in takewhile(lambda each: each.evening == evening, reversed(records)):
        if record.replay and key in record.replay.left:
            yield record.replay
