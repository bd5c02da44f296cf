"""Finds what members still hold of actions that lost when two computers' versions of a party were merged."""

from typing import NamedTuple

from rules._core.change_text import describe
from rules._model import paths
from rules._model.changes import diff
from rules._model.character import Character
from rules._model.text import Text, _, joined
from rules._party.loaded_party import LoadedParty
from rules._party.record import Record, summary_of
from rules._play.stored_changes import add_as_amounts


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
    return loaded.with_party(records=[each for each in loaded.party.records if each.id != record.id])


def let_stand(loaded: LoadedParty, record: Record) -> LoadedParty:
    return loaded._replace(party=paths.put(loaded.party, f"records.{record.id}.rejected", {}))


def _still_held(loaded: LoadedParty, record: Record) -> RejectedAction:
    restored, lines = {}, []
    for row_id, stored in record.rejected.items():
        if row_id in loaded.members:
            now = loaded.members[row_id].character
            if (back := add_as_amounts(now, stored, backwards=True)) != now:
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
