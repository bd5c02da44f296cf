"""Finds what members still hold of actions that lost when two computers' versions of a party were merged."""

from contextlib import suppress
from typing import Any, NamedTuple

from rules._core.change_text import describe
from rules._model import paths
from rules._model.changes import ABSENT, Change, apply, diff, holds
from rules._model.character import Character
from rules._model.errors import Invalid
from rules._model.text import Text, _, joined
from rules._party.loaded_party import LoadedParty
from rules._party.record import Record
from rules._party.record_summary import summary_of
from rules._runner.stored_changes import applied


class RejectedAction(NamedTuple):
    record: Record
    text: Text  # It names who holds the action, and what taking it back would change.
    restored: dict[str, Character]  # by member


def rejected_actions(loaded: LoadedParty) -> list[RejectedAction]:
    found = (_still_held(loaded, each) for each in loaded.party.records if each.rejected)
    return [each for each in found if each.restored]


def take_back(loaded: LoadedParty, record: Record) -> LoadedParty:
    for row_id, character in _still_held(loaded, record).restored.items():
        loaded = loaded.put(row_id, character)
    party = loaded.party
    return loaded.with_party(
        records=[each for each in party.records if each.id != record.id],
        log=[each for each in party.log if each.id != record.id],
    )


def let_stand(loaded: LoadedParty, record: Record) -> LoadedParty:
    return loaded._replace(party=paths.put(loaded.party, f"records.{record.id}.rejected", {}))


def _still_held(loaded: LoadedParty, record: Record) -> RejectedAction:
    restored, lines = {}, []
    for row_id, stored in record.rejected.items():
        with suppress(Invalid, LookupError, TypeError):  # The member is not here, or a row is gone since.
            now = loaded.members[row_id].character
            if (back := _without(now, stored)) != now:
                restored[row_id] = back
                lines.append(
                    _("{where}: {cause}", where=now.title, cause=joined(describe(diff(now, back), back, now)))
                )
    text = _(
        "“{action}” ({time}) was set aside when two computers disagreed, but {names} still holds it. "
        "Taking it back gives: {changes}",
        action=summary_of(record).label,
        time=record.time,
        names=joined(each.title for each in restored.values()),
        changes=joined(lines, "; "),
    )
    return RejectedAction(record, text, restored)


def _without(character: Character, stored: Any) -> Character:
    """An amount goes back by its difference, since some of it may have been spent."""
    for change in stored:
        path, before, after = ".".join(change["path"]), change.get("before"), change.get("after")
        if "before" not in change:
            if not holds(character, gone := Change(tuple(change["path"]), ABSENT, ABSENT)):
                character = apply(character, [gone])
        elif type(before) is int and type(after) is int:
            if (now := paths.get(character, path)) != before:
                meta = paths.field_type_at(character, path).meta
                character = paths.put(character, path, min(max(now - after + before, meta.low), meta.high))
        elif applied(character, [change], "after") == character:
            character = applied(character, [change], "before")
    return character
