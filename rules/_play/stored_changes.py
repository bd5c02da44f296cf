"""Stores changes as JSON, and lays them on values again."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from pydantic_core import to_jsonable_python

from rules._model import paths
from rules._model.changes import ABSENT, Change, M, apply, diff, holds
from rules._model.errors import Invalid
from rules._model.fields import Model
from rules._model.parsing import read_value
from rules._party.loaded_party import LoadedParty
from rules._party.record import PARTY, StoredChange


def changes_between(before: LoadedParty, after: LoadedParty) -> dict[str, list[Change]]:
    """Return them by member, and under `PARTY` those of the party with its foes."""
    found = {PARTY: diff(before.party, after.party)}
    found |= {key: diff(each.character, after.members[key].character) for key, each in before.members.items()}
    return {key: changes for key, changes in found.items() if changes}


def store(changes: Iterable[Change]) -> tuple[StoredChange, ...]:
    return tuple(
        StoredChange(
            path=change.path,
            place=change.place,
            before=None if change.before is ABSENT else to_jsonable_python(change.before),
            after=None if change.after is ABSENT else to_jsonable_python(change.after),
            added=change.before is ABSENT,
            removed=change.after is ABSENT,
        )
        for change in changes
    )


def load(model: Model, stored: StoredChange) -> Change:
    """Read its values by the type of that model's field. Raises `Invalid` if the model has no such place."""
    *parents, name = stored.path
    where = ".".join(parents)
    holder = paths.get(model, where) if parents else model
    if isinstance(holder, tuple):
        field_type = paths.field_type_at(model, where).item
    else:
        field_type = paths.field_type_at(model, ".".join(stored.path))
    before, after = (
        ABSENT if absent else read_value(field_type, value, name)
        for absent, value in ((stored.added, stored.before), (stored.removed, stored.after))
    )
    return Change(stored.path, before, after, field_type.meta.story, stored.place)


def add_as_amounts(model: M, stored: Sequence[StoredChange], *, backwards: bool = False) -> M:
    """Move each number by its difference, since it may have changed meanwhile. Other values are set.

    Going backwards, a value that was changed again since is left as it is.
    """
    for each in stored:
        with suppress(Invalid):  # Its row is gone.
            change, path = load(model, each), ".".join(each.path)
            change = change.reversed() if backwards else change
            if (
                type(change.before) is type(change.after) is int
                and (now := paths.get(model, path)) is not None
            ):
                meta = paths.field_type_at(model, path).meta
                if not (backwards and now == change.after):
                    moved = now + change.after - change.before
                    model = paths.put(model, path, min(max(moved, meta.low), meta.high))
            elif not backwards or change.after is ABSENT or holds(model, change):
                model = apply(model, [change])
    return model
