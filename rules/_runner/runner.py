"""The runner: from a request to new values and a record. It knows no Qt, no files and no clock."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from pydantic import JsonValue
from pydantic_core import to_jsonable_python

from rules._core import engine
from rules._core.actions import ReportEntry, announce
from rules._core.context import ActionContext, DiceSource, FirstRoll
from rules._model import limits
from rules._model.changes import Change
from rules._model.errors import Invalid, Misuse
from rules._model.parsing import as_parameter, read_value
from rules._model.text import Text, _, one_line
from rules._party import evenings, fight
from rules._party.health import with_falls
from rules._party.loaded_party import LoadedParty
from rules._party.party import LogEntry
from rules._party.record import Record
from rules._party.record_summary import RecordSummary, packed
from rules._runner import stored_changes
from rules._runner.lookup import playable
from rules._runner.party_actions import taken_by
from rules._runner.request import Effect, FieldTypes, Playable, Request
from rules._runner.stored_changes import PARTY
from rules._runner.summary import summarise


class Played(NamedTuple):
    loaded: LoadedParty
    record: Record
    summary: RecordSummary
    entries: Sequence[ReportEntry]
    context: ActionContext
    changed: bool  # whether any game data did


class ActionRunner:
    def __init__(
        self, evening: str, time: str, new_id: Callable[[], str], translate: Callable[[Text], str]
    ) -> None:
        """`translate` words the party's `log`, which is all that the first release reads."""
        self.evening, self.time, self._new_id, self._translate = evening, time, new_id, translate

    def preview(self, loaded: LoadedParty, request: Request) -> Sequence[ReportEntry] | FirstRoll:
        """What it would report, or the first roll that it needs. It raises what `run` would before that."""
        request, found = _prepared(loaded, request)
        return engine.dry_run(
            lambda context: _effect(found, loaded, request, context)[1],
            today=self.evening,
            anyway=request.anyway,
        )

    def run(self, loaded: LoadedParty, request: Request, dice: DiceSource, record_id: str = "") -> Played:
        """Raises a `FeuilletError`, with nothing changed."""
        blank = Record(id=record_id or self._new_id(), evening=self.evening, time=self.time)
        played = self.play(loaded, request, dice, blank)
        party = played.loaded.party
        if party.members and played.summary.listed:
            party = evenings.noted(loaded, played.loaded, self.evening)
        records = party.records
        if records and records[-1].evening != self.evening:
            records = tuple(each.without_effects() for each in records)
        log = (*party.log, *self.log_entries(played))
        return played._replace(
            loaded=played.loaded._replace(party=party).with_party(
                records=_latest((*records, played.record), limits.RECORDS),
                log=_latest(log, limits.LOG_ENTRIES),
            )
        )

    def play(self, loaded: LoadedParty, request: Request, dice: DiceSource, like: Record) -> Played:
        """Without filing its record, which takes its id and its moment from `like`."""
        request, found = _prepared(loaded, request)
        context = ActionContext(dice, today=like.evening, new_id=_ids_from(like.id), anyway=request.anyway)
        after, entries = _effect(found, loaded, request, context)
        dice.finish()
        after = fight.shifted(after, entries)
        changes = stored_changes.changes_between(loaded, after)
        reported = (row_id for entry in entries for row_id in entry.participants)
        subjects = list(dict.fromkeys([*request.on, *reported, *_changed_rows(changes, loaded, after)]))
        summary = summarise(loaded, after, request, found, entries, context)
        shares = (
            found.reads_everyone
            or request.mode == "group"
            or any(change.path[0] != "foes" for change in changes.get(PARTY, ()))
        )
        replay = {
            "mode": request.mode,
            "on": list(request.on),
            "game": request.game,
            "taken": to_jsonable_python(request.taken),
            "everyone": found.reads_everyone,
            "changes": {key: stored_changes.as_json(each) for key, each in changes.items()},
            "left": {key: stored_changes.checksum(after, key) for key in [*subjects, *[PARTY] * shares]},
        }
        record = like.replace(
            round=loaded.party.fight.round,
            action=request.action,
            params=request.params,
            subjects=subjects,
            dice=[[roll.dice.recorded_size, *roll.faces] for roll in context.rolled],
            anyway=request.anyway,
            secret=request.secret,
            shown=packed(summary),
            replay=replay if found.replayed else {},
        )
        changed = not all(change.story for each in changes.values() for change in each)
        return Played(after, record, summary, entries, context, changed)

    def log_entries(self, played: Played) -> list[LogEntry]:
        record, text = (
            played.record,
            one_line(self._translate(played.summary.text))[: limits.PROSE_CHARACTERS],
        )
        entry = LogEntry(id=record.id, evening=record.evening, time=record.time, text=text)
        return [entry] if played.summary.listed else []


def _effect(found: Playable, loaded: LoadedParty, request: Request, context: ActionContext) -> Effect:
    context.ordinary_foes = {foe.character.id for foe in loaded.party.foes if not foe.important}
    after, entries = found.play(loaded, request, context)
    entries = [with_falls(loaded, after, entry) for entry in entries]
    if request.for_everyone or (found.for_everyone and not request.on):
        entries += [
            announce(_("{name} is left out: the file cannot be read.", name=loaded.name_of(each)))
            for each in loaded.unreadable()
        ]
    return after, entries


def _prepared(loaded: LoadedParty, request: Request) -> tuple[Request, Playable]:
    if request.mode == "party" and not request.taken:
        request = request._replace(taken=taken_by(loaded, request))
    found = playable(loaded, request)
    return request._replace(params=_typed(found.field_types, request.params)), found


def _typed(field_types: FieldTypes, raw: Mapping[str, object]) -> dict[str, JsonValue]:
    """As JSON, so that the first playing and a replay start from the same values."""
    engine.check_names(field_types, raw)
    try:
        values = {name: read_value(field_types[name], value, name) for name, value in raw.items()}
    except Invalid as error:
        raise Misuse(error.message) from None
    return {name: as_parameter(each) for name, each in values.items()}


def _ids_from(record_id: str) -> Callable[[], str]:
    """A replay issues the same ids, so later records still find the rows that they name."""
    serial = count()
    return lambda: "r" + hashlib.sha256(f"{record_id} {next(serial)}".encode()).hexdigest()[:10]


def _changed_rows(changes: Mapping[str, list[Change]], before: LoadedParty, after: LoadedParty) -> list[str]:
    old, new = ({foe.id: foe for foe in each.party.foes} for each in (before, after))
    return [
        *(key for key in changes if key != PARTY),
        *(key for key in old | new if old.get(key) != new.get(key)),
    ]


def _latest(rows: tuple[engine.T, ...], most: int) -> tuple[engine.T, ...]:
    """The oldest go a thousand at a time, so that most saves still find the others as they were."""
    return rows[1000:] if len(rows) > most else rows
