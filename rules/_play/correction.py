"""Corrects or removes a record.

It goes back to the values from before the record, through the later records and the edits made by hand
between them. It then plays the evening again with the same dice, and lays each edit back in its place.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from rules._core.change_text import describe
from rules._core.context import DiceSource
from rules._dice.dice import Dice
from rules._model import paths
from rules._model.changes import ABSENT, Change, apply, holds, value_at
from rules._model.character import Character
from rules._model.errors import FeuilletError, Invalid, Misuse, Refused
from rules._model.parsing import read
from rules._model.text import Text, _
from rules._model.validation_messages import excerpt
from rules._party.loaded_party import LoadedParty
from rules._party.party import Foe, Party
from rules._party.record import PARTY, Record, Replay, StoredChange, summary_of
from rules._play import stored_changes
from rules._play.action import Request
from rules._play.hand_edits import edits_since, note_hand_edits, snapshot, value_of
from rules._play.lookup import action_of
from rules._play.runner import ActionRunner, Played
from rules._play.stored_changes import changes_between

ChangesByKey = Mapping[str, Sequence[StoredChange]]


class CannotReplay(Refused):
    """Something is in the way. A plain adjustment is still possible."""


class Rewound(NamedTuple):
    before: LoadedParty  # as the record found it, without the party's records
    records: list[Record]  # the record and all that followed it
    last_edits: ChangesByKey  # made by hand since the last of them
    doubtful: set[str]  # the ids of those whose values of the time are not known for sure


class Correction(NamedTuple):
    loaded: LoadedParty
    dropped: list[Text]  # It names each later record that no longer applies, and says why.


class RecordedDice:
    def __init__(self, record: Record, *, exact: bool) -> None:
        """Among several who each roll, dice left over may mean that one was given another's."""
        self._groups, self._exact = list(record.dice), exact

    def faces(self, dice: Dice) -> tuple[int, ...]:
        faces, *shown = self._groups.pop(0) if self._groups else [0]
        if (faces, len(shown)) != (dice.recorded_size, dice.number):
            raise CannotReplay(_("other dice would be needed ({dice}).", dice=str(dice)))
        return tuple(shown)

    def finish(self) -> None:
        if self._groups and self._exact:
            raise CannotReplay(_("fewer dice would be needed."))


def record_named(loaded: LoadedParty, record_id: str) -> Record:
    for record in reversed(loaded.party.records):
        if record.id == record_id:
            return record
    raise Refused(_("There is no record “{name}”.", name=excerpt(record_id)))


def request_of(record: Record) -> Request:
    replay = _replay_of(record)
    taken = tuple(read(Foe, each) for each in replay.taken)
    request = Request(replay.mode, record.action, replay.on, record.params, replay.game, taken=taken)
    return request._replace(anyway=record.anyway, secret=record.secret, answers=replay.answers)


def rewind(runner: ActionRunner, loaded: LoadedParty, record: Record) -> Rewound:
    if record.evening != runner.evening:
        raise CannotReplay(_("Only this evening's records can be corrected."))
    _replay_of(record)
    records = loaded.party.records
    later = list(records[next(at for at in reversed(range(len(records))) if records[at] is record) :])
    replays = [(each, each.replay) for each in later if each.replay]
    keys = {key for _each, replay in replays for key in replay.left if _is_readable(loaded, key)}
    found = {key: edits_since(records, record.evening, key, value_of(loaded, key)) for key in keys}
    last_edits = {key: stored_changes.store(edits) for key, edits in found.items() if edits}
    unknown, doubtful = {key for key, edits in found.items() if edits is None}, set()
    state = _lay(loaded.with_party(records=()), last_edits, record, backwards=True)
    for each, replay in reversed(replays):
        if unknown & replay.left.keys():
            doubtful.add(each.id)
        state = _lay(state, replay.changes, each, backwards=True)
        if each is not record:
            state = _lay(state, replay.edits, each, backwards=True)
            unknown |= replay.start.keys()
    return Rewound(state, later, last_edits, doubtful)


def correct(
    runner: ActionRunner,
    loaded: LoadedParty,
    record: Record,
    request: Request | None,
    dice: DiceSource | None = None,
) -> Correction:
    """Put that request in the record's place or, without one, make it as if it had never been played."""
    rewound = rewind(runner, loaded, record)
    filed, dropped = list(loaded.party.records[: -len(rewound.records)]), list[Text]()
    # The evening as it was played, and as it is being corrected, go forward side by side.
    as_played = state = rewound.before
    for each in rewound.records:
        if (replay := each.replay) is None:
            filed.append(each)
            continue
        if each is not record:
            as_played, state = (_lay(one, replay.edits, record) for one in (as_played, state))
        found, as_played = as_played, _lay(as_played, replay.changes, each)
        if each is record and request is None:
            continue
        readable = [key for key in replay.left if _is_readable(state, key)]
        if each is not record and all(value_of(found, key) == value_of(state, key) for key in readable):
            before, state = state, _lay(state, replay.changes, each)
            is_sure = each.id not in rewound.doubtful and len(readable) == len(replay.left)
            filed.append(note_hand_edits(each, filed, before, state) if is_sure else _as_doubtful(each))
            continue
        _check_values_of_the_time(runner, found, each, is_doubtful=each.id in rewound.doubtful)
        try:
            wanted = request if request and each is record else _following_its_row(each, found, state)
            played = _play_again(runner, state, each, wanted, dice if each is record else None)
        except FeuilletError as error:
            if each is not record:
                dropped.append(_("{where}: {cause}", where=_name(each), cause=error.message))
                continue
            if isinstance(error, Misuse):
                raise
            why = _("“{record}” could not be played again: {why}", record=_name(each), why=error.message)
            raise CannotReplay(why) from None
        filed.append(note_hand_edits(played.record, filed, state, played.loaded))
        state = played.loaded
    as_played, state = (_lay(one, rewound.last_edits, record) for one in (as_played, state))
    state = _with_texts(state, as_played, loaded.with_party(records=()))
    return Correction(state.with_party(records=filed), dropped)


def what_changes(before: LoadedParty, after: LoadedParty) -> list[tuple[Text, list[Text]]]:
    """Put the differences into words, for each character and for the party."""
    after = after.with_party(records=before.party.records)
    parts = []
    for key, changes in changes_between(before, after).items():
        old, new = value_of(before, key), value_of(after, key)
        for foe_id, run in groupby(changes, _foe_changed_by):
            if foe_id:
                was, now = (each.participant(foe_id).character for each in (before, after))
                own = (each._replace(path=each.path[3:]) for each in run)
                parts.append((now.title, describe(own, now, was)))
            else:
                parts.append((new.title, describe(run, new, old)))
    return [(name, lines) for name, lines in parts if lines]


def _foe_changed_by(change: Change) -> str:
    """A foe's sheet is stored in the party, but is told like a member's, under its own name."""
    match change.path:
        case ("foes", foe_id, "character", _field, *_rest):
            return foe_id
    return ""


def _replay_of(record: Record) -> Replay:
    if record.replay is None:
        raise CannotReplay(_("Only its text is kept: it is from another evening, or from another copy."))
    return record.replay


def _name(record: Record) -> Text:
    return _("{label} at {time}", label=summary_of(record).label, time=record.time)


def _is_readable(loaded: LoadedParty, key: str) -> bool:
    return key == PARTY or key in loaded.members


def _as_doubtful(record: Record) -> Record:
    replay = _replay_of(record)
    unknown = {"start": {}, "edits": {}, "left": dict.fromkeys(replay.left, "")}
    return record.replace(replay=replay.model_copy(update=unknown))


def _with_value(loaded: LoadedParty, key: str, value: Party | Character) -> LoadedParty:
    return loaded._replace(party=value) if isinstance(value, Party) else loaded.put(key, value)


def _lay(
    loaded: LoadedParty, by_key: ChangesByKey, record: Record, *, backwards: bool = False
) -> LoadedParty:
    """Apply these changes, unless a value is neither what one of them found nor what it left."""
    for key, stored in by_key.items():
        if not _is_readable(loaded, key):
            continue
        model, changes = value_of(loaded, key), list[Change]()
        try:
            for each in stored:
                change = stored_changes.load(model, each)
                changes.append(change := change.reversed() if backwards else change)
                now = value_at(model, change.path)
                # A row may have been renamed, or given a note, since a record added it.
                is_whole_row = change.after is ABSENT or change.before is ABSENT
                if not (is_whole_row or change.story or snapshot(now) == snapshot(change.before)):
                    raise _changed_by_hand(paths.label_at(model, ".".join(change.path)), model.title, record)
            loaded = _with_value(loaded, key, apply(model, changes))
        except Invalid:
            raise _changed_by_hand("", model.title, record) from None
    return loaded


def _changed_by_hand(where: Text, name: Text, record: Record) -> CannotReplay:
    return CannotReplay(
        _(
            "{name} was changed by hand, or on another computer, after “{record}”.",
            name=_("{label} ({name})", label=where, name=name) if where else name,
            record=_name(record),
        )
    )


def _check_values_of_the_time(
    runner: ActionRunner, found: LoadedParty, record: Record, *, is_doubtful: bool
) -> None:
    """Where they are not known, the record must at least give the same numbers again, armour included."""
    for key in (each for each in _replay_of(record).left if not _is_readable(found, each)):
        if key in record.subjects or found.party.seats(key):
            raise CannotReplay(_("{name} is no longer at the table.", name=found.name_of(key)))
    if not is_doubtful:
        return
    try:
        again = _play_again(runner, found, record, request_of(record), None).record.text
    except FeuilletError:
        again = None
    if again is None or Counter(re.findall(r"\d+", record.text)) - Counter(re.findall(r"\d+", again)):
        names = [found.name_of(each) for each in record.subjects]
        raise _changed_by_hand("", names[-1] if names else found.party.title, record)


def _following_its_row(record: Record, found: LoadedParty, state: LoadedParty) -> Request:
    """A reaction answers the blow as it is now, which the correction may have changed or undone."""
    request = request_of(record)
    old, new = ([row for row in each.party.pending if row.id == request.answers] for each in (found, state))
    if not old:
        return request
    if not new:
        raise Refused(_("it followed from what is being corrected."))
    was, now = (
        next((each for each in row.answers if each.action == record.action), row) for row in old + new
    )
    own = {name: value for name, value in request.params.items() if was.params.get(name) != value}
    offered = {name: value for name, value in now.params.items() if was.params.get(name) != value}
    kept = {name: value for name, value in request.params.items() if name in now.params}
    return request._replace(params=kept | offered | own)


def _play_again(
    runner: ActionRunner, state: LoadedParty, record: Record, request: Request, dice: DiceSource | None
) -> Played:
    """What was done for everyone is done again for those who were there, and not for who came later."""
    replay, table = _replay_of(record), state
    if replay.everyone:
        there = (key for key in state.members if key in replay.left and state.party.seats(key))
        table = state._replace(members={key: state.members[key] for key in there})
    action = action_of(table, request)
    dice = dice or RecordedDice(record, exact=len(record.subjects) > 1 and action.rollers is not None)
    played = runner.play(table, request, dice, record)
    return played._replace(loaded=played.loaded._replace(members={**state.members, **played.loaded.members}))


def _with_texts(state: LoadedParty, as_played: LoadedParty, now: LoadedParty) -> LoadedParty:
    """Notes and pictures that were added since go on the rows that were played again."""
    for key, changes in changes_between(as_played, now).items():
        model = value_of(state, key)
        changes = [change for change in changes if not holds(model, change.reversed())]
        if not all(holds(model, change) for change in changes):
            raise CannotReplay(_("A text written since on {name} would be lost.", name=model.title))
        state = _with_value(state, key, apply(model, changes))
    return state
