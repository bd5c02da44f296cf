"""A campaign's evenings: who came to each, and what each member gained and lost."""

from collections.abc import Mapping
from typing import NamedTuple

from pydantic import BaseModel, JsonValue, ValidationError

from rules._core.catalogue import name_of
from rules._core.items import belongings_of
from rules._model import paths
from rules._model.caching import cached_by_identity
from rules._model.roles import quantity_of
from rules._model.text import Text, _, joined, signed
from rules._party.loaded_party import LoadedParty, Participant
from rules._party.party import Evening, Party
from rules._party.record import PARTY, Record

_LOOKED_BACK = 5  # A day of preparation, or of shopping, has no account.


class Snapshot(BaseModel, extra="ignore"):
    name: str = ""
    earned: int = 0
    spent: int = 0
    dead: bool = False
    money: dict[str, int] = {}  # by stored path
    things: dict[str, int] = {}  # counters and items, by name


class Gains(NamedTuple):
    row_id: str
    name: Text
    earned: int
    spent: int
    changes: list[Text]


def dates_of(party: Party) -> list[str]:
    """List them, the latest first. In a file of version 1, an evening has only its log."""
    ids = _spans(party.records).keys() | {each.id for each in party.evenings}
    return sorted(ids, key=day_and_sitting, reverse=True)


def day_and_sitting(evening_id: str) -> tuple[str, int]:
    day, _plus, sitting = evening_id.partition("+")
    return day, max(1, int(sitting[:4])) if sitting.isdecimal() else 1


def tonight(party: Party, day: str) -> Evening:
    """Return the latest evening of that day, which has no row until something happens in it."""
    of_that_day = (each for each in party.evenings if each.id.partition("+")[0] == day)
    return max(of_that_day, key=lambda each: day_and_sitting(each.id), default=None) or Evening(id=day)


def last_time(party: Party, day: str) -> Evening | None:
    """Return the evening before tonight's in which something was told, or else the one just before."""
    now = day_and_sitting(tonight(party, day).id)
    earlier = [evening_on(party, each) for each in dates_of(party) if day_and_sitting(each) < now][
        :_LOOKED_BACK
    ]
    return next((each for each in earlier if each.account.strip()), next(iter(earlier), None))


def begin_another(party: Party, day: str) -> Party:
    return with_evening(party, Evening(id=f"{day}+{day_and_sitting(tonight(party, day).id)[1] + 1}"))


def close(before: LoadedParty, after: LoadedParty, day: str) -> Party:
    """Note what everyone holds, so that what is bought later is no part of this evening."""
    party = record_attendance(before, after, day)
    return with_evening(party, tonight(party, day).replace(after=_snapshots(after)))


def with_note(party: Party, day: str, text: str) -> Party:
    """Add to tonight's lines for the GM alone."""
    evening = tonight(party, day)
    notes = "\n".join(filter(None, [evening.notes.rstrip(), text.strip()]))
    return with_evening(party, evening.replace(notes=notes))


def evening_on(party: Party, date: str) -> Evening:
    return next((each for each in party.evenings if each.id == date), Evening(id=date))


def with_evening(party: Party, evening: Evening) -> Party:
    others = (each for each in party.evenings if each.id != evening.id)
    return party.replace(evenings=sorted([*others, evening], key=lambda each: day_and_sitting(each.id)))


def record_attendance(before: LoadedParty, after: LoadedParty, date: str) -> Party:
    """Note who came. The first record of an evening also notes what everyone held before it."""
    old, away = tonight(after.party, date), after.party.away()
    if old.after:
        return after.party
    start = dict(old.before) or _snapshots(before)
    start |= {key: _stored(_of_member(each)) for key, each in before.members.items() if key not in start}
    came = tuple(key for key in after.members if key not in away and not _read(start.get(key)).dead)
    return (
        after.party
        if (start, came) == (old.before, old.came)
        else with_evening(after.party, old.replace(before=start, came=came))
    )


def who_came(loaded: LoadedParty, evening: Evening) -> list[Text]:
    return [_name(loaded, key, _read(evening.before.get(key))) for key in evening.came]


def gains_on(loaded: LoadedParty, date: str) -> list[Gains]:
    """Count from its start to its end or, if nobody ended it, to the start of the next."""
    spans, by_date = _spans(loaded.party.records), {each.id: each.before for each in loaded.party.evenings}
    if date in spans:
        first, last = spans[date]
        if any(begun < first and last < ended for begun, ended in spans.values()):
            return []  # The clock was wrong for a moment, so its gains are those of the evening around it.
        later = [by_date[each] for each, (begun, _ended) in spans.items() if begun > last and each in by_date]
    else:
        later = [before for each, before in by_date.items() if day_and_sitting(each) > day_and_sitting(date)]
    now, found = _snapshots(loaded), []
    evening = evening_on(loaded.party, date)
    for key, stored in evening.before.items():
        if (
            end := next((each[key] for each in (evening.after, *later, now) if key in each), None)
        ) is not None:
            old, new = _read(stored), _read(end)
            changes = _changes(old, new, loaded.members.get(key))
            if changes:
                earned, spent = new.earned - old.earned, new.spent - old.spent
                found.append(Gains(key, _name(loaded, key, old), earned, spent, changes))
    return found


@cached_by_identity
def _spans(records: tuple[Record, ...]) -> dict[str, tuple[int, int]]:
    """Give each evening's first and last line, in the order of play, which a wrong date cannot upset."""
    spans: dict[str, tuple[int, int]] = {}
    for at, line in enumerate(each for each in records if each.text):
        spans[line.evening_id] = (spans.get(line.evening_id, (at,))[0], at)
    return spans


def _changes(old: Snapshot, new: Snapshot, member: Participant | None) -> list[Text]:
    def moved(before: Mapping[str, int], after: Mapping[str, int]) -> dict[str, int]:
        return {key: step for key in {**before, **after} if (step := after.get(key, 0) - before.get(key, 0))}

    game = member and member.game
    unit = game.experience(member.character).label if member and game and game.experience else _("Experience")
    steps: list[tuple[Text, int]] = [(unit, new.earned - old.earned)]
    for path, step in moved(old.money, new.money).items():
        known = game and path in (each.path for each in game.money)
        steps.append(
            (paths.field_type_at(member.character, path).meta.label if member and known else _("Money"), step)
        )
    lines: list[Text] = [joined([label, signed(step)], "\u00a0") for label, step in steps if step]
    # “Ring +1” would read as a magic ring.
    lines += [
        _("{name} ({count} more)", name=name, count=step)
        if step > 0
        else _("{name} ({count} fewer)", name=name, count=-step)
        for name, step in moved(old.things, new.things).items()
    ]
    if new.spent != old.spent:
        lines.append(_("{unit} spent: {count}", unit=unit, count=new.spent - old.spent))
    if new.dead and not old.dead:
        lines.append(_("death"))
    return lines


def _name(loaded: LoadedParty, key: str, snapshot: Snapshot) -> Text:
    if key == PARTY:
        return _("In common")
    return loaded.name_of(key) if key in loaded.members else snapshot.name or loaded.party.row_name(key)


def _snapshots(loaded: LoadedParty) -> dict[str, JsonValue]:
    party = loaded.party
    common = _counted(
        [
            *((each.name, each.value) for each in party.counters),
            *((each.name, each.quantity) for each in party.loot),
        ]
    )
    members = {key: _stored(_of_member(each)) for key, each in loaded.members.items()}
    return {**members, PARTY: _stored(Snapshot(things=common))}


def _of_member(member: Participant) -> Snapshot:
    character, game = member.character, member.game
    things = [
        *((each.name, each.value) for each in character.counters),
        *((name_of(each.row), quantity_of(each.row)) for each in belongings_of(character)),
    ]
    experience = game.experience(character) if game.experience else None
    return Snapshot(
        name=character.name,
        earned=experience.earned if experience else 0,
        spent=experience.spent if experience else 0,
        dead=member.dead,
        money={each.path: paths.get(character, each.path) for each in game.money},
        things=_counted(things),
    )


def _counted(things: list[tuple[str, int]]) -> dict[str, int]:
    found: dict[str, int] = {}
    for name, number in things:
        if name.strip():
            found[name.strip()] = found.get(name.strip(), 0) + number
    return found


def _stored(snapshot: Snapshot) -> JsonValue:
    return snapshot.model_dump(exclude_defaults=True)


def _read(stored: JsonValue) -> Snapshot:
    try:
        return Snapshot.model_validate(stored or {})
    except ValidationError:  # edited by hand
        return Snapshot()
