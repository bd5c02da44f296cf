"""Corrects or removes a record: goes back to before it, then plays what followed again, with its dice."""

from collections.abc import Sequence
from typing import Any

from rules._core.change_text import describe
from rules._core.context import DiceSource
from rules._dice.dice import Dice
from rules._model.changes import apply, holds
from rules._model.errors import FeuilletError, Invalid, Misuse, Refused
from rules._model.parsing import read
from rules._model.text import Text, _
from rules._model.validation_messages import excerpt
from rules._party.loaded_party import LoadedParty
from rules._party.party import Foe
from rules._party.record import Record
from rules._party.record_summary import summary_of
from rules._runner.request import Request
from rules._runner.runner import ActionRunner, Played
from rules._runner.stored_changes import PARTY, applied, changes_between, checksum

_UNREADABLE = (Invalid, LookupError, TypeError, ValueError, AttributeError)


class CannotReplay(Refused):
    """Something is in the way. A plain adjustment is still possible."""


class RecordedDice:
    def __init__(self, record: Record) -> None:
        self._groups = list(record.dice)
        # Among several who each roll, dice left over may mean that one was given another's.
        self._exact = len(record.subjects) > 1 and record.replay.get("mode") != "group"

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
    replay: dict[str, Any] = record.replay
    try:
        taken = tuple(read(Foe, each) for each in replay["taken"])
        on, game = tuple(map(str, replay["on"])), str(replay["game"])
        return Request(
            replay["mode"], record.action, on, record.params, game, record.anyway, record.secret, taken
        )
    except _UNREADABLE:
        raise CannotReplay(
            _("Only its text is kept: it is from another evening, or from another copy.")
        ) from None


def rewind(
    runner: ActionRunner, loaded: LoadedParty, record: Record, on: Sequence[str] = ()
) -> tuple[LoadedParty, list[Record]]:
    """The values from before that record, and the records to play from there, itself first."""
    if record.evening != runner.evening:
        raise CannotReplay(_("Only this evening's records can be corrected."))
    request_of(record)
    records = loaded.party.records
    place = next(at for at in reversed(range(len(records))) if records[at] is record)
    try:
        affected = _affected([each for each in records[place:] if each.replay], on)
        for each in reversed(affected):
            _check_unchanged(loaded, each)
            loaded = _with_changes(loaded, each, "before")
    except _UNREADABLE:
        raise CannotReplay(_("A record was changed by hand, and can no longer be read.")) from None
    return loaded, affected


def corrected(
    runner: ActionRunner,
    loaded: LoadedParty,
    record: Record,
    request: Request | None,
    dice: DiceSource | None = None,
) -> LoadedParty:
    """With that request in the record's place or, without one, as if it had never been."""
    state, affected = rewind(runner, loaded, record, request.on if request else ())
    as_left, replayed = state, dict[str, Played]()
    for each in affected:
        as_left = _with_changes(as_left, each, "after")
        if each is record and request is None:
            continue
        asked = request if request and each is record else request_of(each)
        try:
            replayed[each.id] = runner.play(
                state, asked, (each is record and dice) or RecordedDice(each), each
            )
        except FeuilletError as error:
            if each is record and isinstance(error, Misuse):
                raise
            why = _("“{record}” could not be played again: {why}", record=_name(each), why=error.message)
            raise CannotReplay(why) from None
        state = replayed[each.id].loaded
    state = _with_texts(state, as_left, loaded)
    return _filed(runner, state, record, {each.id for each in affected}, replayed)


def what_changes(before: LoadedParty, after: LoadedParty) -> list[tuple[Text, list[Text]]]:
    """In words, for each character and for the party."""
    after = after.with_party(log=before.party.log, records=before.party.records)
    parts = []
    for key, changes in changes_between(before, after).items():
        old, new = (each.party if key == PARTY else each.members[key].character for each in (before, after))
        parts.append((new.title, describe(changes, new, old)))
    return [(name, lines) for name, lines in parts if lines]


def _name(record: Record) -> Text:
    summary = summary_of(record)
    return _("{label} at {time}", label=summary.label, time=record.time)


def _left(record: Record) -> dict[str, str]:
    left: Any = record.replay["left"]
    return dict(left)


def _affected(records: list[Record], on: Sequence[str]) -> list[Record]:
    """Those that share a subject with the first, however indirectly. The order of turns reads everyone."""
    if any(each.replay["everyone"] for each in records):
        return records
    keys, size = {*_left(records[0]), *on}, -1
    while size != (size := len(keys)):
        keys.update(key for each in records if not keys.isdisjoint(_left(each)) for key in _left(each))
    return [each for each in records if each is records[0] or not keys.isdisjoint(_left(each))]


def _check_unchanged(loaded: LoadedParty, record: Record) -> None:
    for key, left in _left(record).items():
        now = checksum(loaded, key)
        if now != left or (not now and key in [member.id for member in loaded.party.members]):
            name = loaded.party.title if key == PARTY else loaded.name_of(key)
            changed = _(
                "{name} was changed by hand, or on another computer, after “{record}”.",
                name=name,
                record=_name(record),
            )
            raise CannotReplay(changed if now else _("{name} is no longer at the table.", name=name))


def _with_changes(loaded: LoadedParty, record: Record, side: str) -> LoadedParty:
    changes: Any = record.replay["changes"]
    for key, stored in changes.items():
        if key == PARTY:
            loaded = loaded._replace(party=applied(loaded.party, stored, side))
        else:
            loaded = loaded.put(key, applied(loaded.members[key].character, stored, side))
    return loaded


def _with_texts(state: LoadedParty, as_left: LoadedParty, now: LoadedParty) -> LoadedParty:
    """Notes and names written since, in rows that the records had added, go on the rows played again."""
    for key, changes in changes_between(as_left, now).items():
        model = state.party if key == PARTY else state.members[key].character
        changes = [change for change in changes if not holds(model, change.reversed())]
        if not all(holds(model, change) for change in changes):
            raise CannotReplay(_("A text written since on {name} would be lost.", name=model.title))
        if key == PARTY:
            state = state._replace(party=apply(state.party, changes))
        else:
            state = state.put(key, apply(state.members[key].character, changes))
    return state


def _filed(
    runner: ActionRunner, state: LoadedParty, first: Record, affected: set[str], replayed: dict[str, Played]
) -> LoadedParty:
    """The new records and their lines take the places of the old."""
    party = state.party
    place = next(at for at, each in enumerate(party.records) if each is first)
    later = {each.id: each for each in party.records[place:]}
    lines = {entry.id: [entry] for entry in party.log if entry.id in later and entry.id not in affected}
    lines |= {key: runner.log_entries(played) for key, played in replayed.items()}
    records = [
        replayed[key].record if key in replayed else each
        for key, each in later.items()
        if key in replayed or key not in affected
    ]
    log = [entry for entry in party.log if entry.id not in later] + [
        entry for key in later for entry in lines.get(key, ())
    ]
    return state.with_party(records=(*party.records[:place], *records), log=log)
