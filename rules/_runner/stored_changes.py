"""A record's changes as JSON, and the checksums that tell whether anything else has changed since."""

import hashlib
from collections.abc import Iterable
from typing import Any

from pydantic_core import to_json, to_jsonable_python

from rules._model import paths
from rules._model.changes import ABSENT, Change, M, apply, diff
from rules._model.field_types import field_types_of
from rules._model.fields import Model
from rules._model.parsing import read_value
from rules._party.loaded_party import LoadedParty

PARTY = ""  # beside the ids of rows: the fight, who is at the table, and what is shared


def changes_between(before: LoadedParty, after: LoadedParty) -> dict[str, list[Change]]:
    """By member, and under `PARTY` for the party with its foes."""
    found = {PARTY: diff(before.party, after.party)}
    found |= {key: diff(each.character, after.members[key].character) for key, each in before.members.items()}
    return {key: changes for key, changes in found.items() if changes}


def as_json(changes: Iterable[Change]) -> list[dict[str, object]]:
    return [
        {"path": list(change.path), "place": change.place}
        | {
            side: to_jsonable_python(value)
            for side in ("before", "after")
            if (value := getattr(change, side)) is not ABSENT
        }
        for change in changes
    ]


def applied(model: M, stored: Any, side: str) -> M:
    """With the values that these changes had on that side, `before` or `after`."""
    changes = []
    for change in stored:
        *parents, name = path = tuple(change["path"])
        value = ABSENT
        if side in change:
            holder = paths.get(model, ".".join(parents)) if parents else model
            field_type = (
                paths.field_type_at(model, ".".join(parents)).item
                if isinstance(holder, tuple)
                else field_types_of(type(holder))[name]
            )
            value = read_value(field_type, change[side], name)
        changes.append(Change(path, ABSENT, value, place=change["place"]))
    return apply(model, changes)


def checksum(loaded: LoadedParty, key: str) -> str:
    """Of its game data, under the party's house rules. Empty for a row that is not at the table."""
    if key == PARTY:
        party = loaded.party
        members = ((each.id, each.status) for each in party.members)
        foes = ((each.id, each.important, each.ally) for each in party.foes)
        facts = _game_data((party.fight, party.games, party.counters, party.loot, *members, *foes))
    elif key in loaded.ids():
        facts = _game_data(loaded.participant(key).character)
    else:
        return ""
    return hashlib.sha256(to_json(facts)).hexdigest()[:16]


def _game_data(value: object) -> object:
    if isinstance(value, Model):
        field_types = field_types_of(type(value)).items()
        return [_game_data(value.__dict__[name]) for name, each in field_types if not each.meta.story]
    return [_game_data(each) for each in value] if isinstance(value, tuple) else value
