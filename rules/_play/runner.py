"""The runner turns a request into new values and a record. It knows no Qt, no files and no clock."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple

from pydantic import JsonValue
from pydantic_core import to_jsonable_python

from rules._core import engine
from rules._core.actions import ReportEntry
from rules._core.context import ActionContext, DiceSource, FirstRoll
from rules._model import limits
from rules._model.changes import Change
from rules._model.errors import Invalid, Misuse, Refused
from rules._model.field_types import field_types_of
from rules._model.parsing import as_parameter, read_value
from rules._model.text import _, one_line
from rules._party import evenings, fight
from rules._party.acting import announce_left_out, refuse_the_dead
from rules._party.foes import name_for_players
from rules._party.health import with_falls
from rules._party.kept_notes import keep_notes
from rules._party.kept_text import Translate
from rules._party.loaded_party import LoadedParty
from rules._party.party import owner_of
from rules._party.record import PARTY, Record, Replay, Summary
from rules._play import pending, stored_changes
from rules._play.action import Effect, FieldTypes, PartyAction, Request, Subjects
from rules._play.boosts import play_with_boosts
from rules._play.hand_edits import note_hand_edits
from rules._play.lookup import action_of
from rules._play.summary import summarise

_TRIMMED_AT_ONCE = 1000  # Most saves then find the older records as they were.


class Played(NamedTuple):
    loaded: LoadedParty
    record: Record
    summary: Summary
    entries: Sequence[ReportEntry]
    context: ActionContext
    changed: bool  # whether any game data did
    action: PartyAction[Any]


class ActionRunner:
    def __init__(self, evening: str, time: str, new_id: Callable[[], str], translate: Translate) -> None:
        """Each record keeps its words as `translate` gives them today, in case a message is reworded."""
        self.evening, self.time, self._new_id, self._translate = evening, time, new_id, translate

    def preview(self, loaded: LoadedParty, request: Request) -> Sequence[ReportEntry] | FirstRoll:
        """Return what it would report, or the first roll that it needs. It raises what `run` would first."""
        return engine.dry_run(
            lambda context: resolve(loaded, request, context)[1], today=self.evening, anyway=request.anyway
        )

    def run(self, loaded: LoadedParty, request: Request, dice: DiceSource, record_id: str = "") -> Played:
        """Play it and file its record, or raise a `FeuilletError` with nothing changed."""
        blank = Record(id=record_id or self._new_id(), evening=self.evening, time=self.time)
        played, records = self.play(loaded, request, dice, blank), loaded.party.records
        after = played.loaded
        if after.party.members and played.record.text:
            after = after._replace(party=evenings.record_attendance(loaded, after, self.evening))
        if records and records[-1].evening != self.evening:
            records = tuple(each.without_replay() for each in records)
        record = note_hand_edits(played.record, records, loaded, after)
        return played._replace(loaded=after.with_party(records=_trim((*records, record))), record=record)

    def play(self, loaded: LoadedParty, request: Request, dice: DiceSource, like: Record) -> Played:
        """Play it without filing its record, which takes its id and its moment from `like`."""
        request, action = _read_request(loaded, request)
        context = ActionContext(dice, today=like.evening, new_id=_ids_from(like.id), anyway=request.anyway)
        resolved, entries = _apply(action, loaded, request, context)
        dice.finish()
        answered = pending.rows_answered(loaded, request, entries)
        after = pending.update(loaded, resolved, request, action, entries, like.id, self._translate)
        changes = stored_changes.changes_between(loaded, after)
        reported = (row_id for entry in entries for row_id in entry.participants)
        subjects = list(dict.fromkeys([*request.on, *reported, *_changed_rows(changes, loaded, after)]))
        summary, listed = summarise(loaded, resolved, request, action, entries, context, self._translate)
        reads_all = action.reads_everyone or (action.subjects == "everyone" and not request.on)
        sheets = {*subjects, *map(owner_of, subjects)}
        read = [PARTY, *(key for key in loaded.members if reads_all or key in sheets)]
        replay = Replay(
            mode=request.mode,
            on=request.on,
            game=request.game,
            taken=to_jsonable_python(request.taken),
            everyone=reads_all,
            answers=answered[0].id if len(answered) == 1 else "",
            changes={key: stored_changes.store(each) for key, each in changes.items()},
            left=dict.fromkeys(read, ""),
        )
        record = Record.validated(
            {
                **like.model_dump(include={"id", "evening", "time"}),
                "text": one_line(self._translate(summary.text))[: limits.PROSE_CHARACTERS] if listed else "",
                "sitting": evenings.day_and_sitting(evenings.tonight(after.party, like.evening).id)[1],
                "round": loaded.party.fight.round,
                "lore": next((each.lore for each in entries if each.lore), ""),
                "action": request.action,
                "params": request.params,
                "subjects": subjects,
                "dice": [[roll.dice.recorded_size, *roll.faces] for roll in context.rolled],
                "anyway": request.anyway,
                "secret": request.secret,
                "shown": summary.pack(),
                "replay": replay if action.replayed else None,
            }
        )
        changed = not all(change.story for each in changes.values() for change in each)
        return Played(after, record, summary, entries, context, changed, action)


def resolve(loaded: LoadedParty, request: Request, context: ActionContext) -> Effect:
    """Apply the rules, and make no record."""
    request, action = _read_request(loaded, request)
    return _apply(action, loaded, request, context)


def _read_request(loaded: LoadedParty, request: Request) -> tuple[Request, PartyAction[Any]]:
    action = action_of(loaded, request)
    if action.complete:
        action = action_of(loaded, request := action.complete(loaded, request))
    _check_number_of_rows(action, request.on)
    return request._replace(params=_as_json(action.parameters(loaded, request), request.params)), action


def _apply(action: PartyAction[Any], loaded: LoadedParty, request: Request, context: ActionContext) -> Effect:
    for_everyone = action.subjects == "everyone" and not request.on
    ids = tuple(loaded.everyone()) if for_everyone else request.on if action.subjects != "none" else ()
    declared = {
        name: value for name, value in request.params.items() if name in field_types_of(action.params)
    }
    params = engine.read_params(action.params, declared)
    if len(declared) < len(request.params):
        params = params.validated({**request.params, **params.__dict__})
    if not action.allows_dead:
        for participant in loaded.participants(ids):
            refuse_the_dead(participant, context, others_can_go_on=action.one_by_one and len(ids) > 1)
    companions = (each for key in loaded.members for each in loaded.companions(key).values())
    context.ordinary_foes = {foe.character.id for foe in loaded.party.foes if not foe.important}
    context.ordinary_foes |= {each.character.id for each in companions}
    context.hidden_foes = {foe.character.id for foe in loaded.party.foes if foe.hidden}
    context.false_names = {
        foe.character.id: str(name_for_players(foe)) for foe in loaded.party.foes if foe.alias.strip()
    }

    def play(table: LoadedParty, using: ActionContext) -> Effect:
        return action.run(table, Subjects(ids, not for_everyone, request.taken), params, using)

    after, entries = play_with_boosts(play, loaded, context)
    pending.refuse_to_strand_a_blow(loaded, after, context)
    after = after._replace(party=keep_notes(loaded.party, after.party, context.today))
    entries = [with_falls(loaded, after, entry) for entry in entries]
    if for_everyone or request.for_everyone:
        entries += [announce_left_out(loaded, each) for each in loaded.unreadable()]
    return fight.grant_initiative(after, entries), entries


def _check_number_of_rows(action: PartyAction[Any], on: Sequence[str]) -> None:
    if (action.subjects == "one" and len(on) != 1) or (action.subjects == "aimed" and not on):
        raise Misuse(_("Choose one character."))
    if action.subjects == "pair" and (len(on), len(set(on))) != (2, 2):
        raise Refused(_("Choose two different characters: who acts, and the target."))
    if action.subjects == "several" and not on:
        raise Refused(_("Select at least one character."))


def _as_json(field_types: FieldTypes, raw: Mapping[str, object]) -> dict[str, JsonValue]:
    """Turn typed values into JSON, so that the first playing and a replay start from the same ones."""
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
    foes = (key for key in old | new if old.get(key) is not new.get(key) and old.get(key) != new.get(key))
    return [*(key for key in changes if key != PARTY), *foes]


def _trim(records: tuple[Record, ...]) -> tuple[Record, ...]:
    """Reduce the old records to their text, and drop the oldest of those."""
    if len(records) > limits.RECORDS and records[-limits.RECORDS - 1].shown:
        cut = _TRIMMED_AT_ONCE - limits.RECORDS
        records = (*(each.as_text_only() for each in records[:cut] if each.text), *records[cut:])
    if len(records) > limits.LOG_ENTRIES and sum(bool(each.text) for each in records) > limits.LOG_ENTRIES:
        records = records[_TRIMMED_AT_ONCE:]
    return records
