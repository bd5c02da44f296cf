"""Sorts what an incoming version changed into what can simply be taken, and what the user must choose."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from rules._core.change_text import describe
from rules._model import paths
from rules._model.changes import ABSENT, Change, M, apply, diff, holds
from rules._model.fields import Model, Row
from rules._model.merging import merge, with_common_rows
from rules._model.text import Text, _, joined


class Difference(NamedTuple):
    text: Text  # It is empty for bookkeeping, which comes along unasked.
    taken: tuple[Change, ...]  # what taking it does to our version
    clash: Text = ""  # what was done here meanwhile to the same value
    refused: tuple[Change, ...] = ()  # what is kept of it even when our side is chosen
    both: tuple[Change, ...] = ()  # two texts one after the other, or two gains added up
    remark: Text = ""
    possible: bool = True  # It is not, once its row is gone.


def differences_by_value(base: M, mine: M, theirs: M, unseen: Collection[str] = ()) -> list[Difference]:
    """List theirs, one for each value. `unseen` are the paths where they never saw what we hold."""
    base = with_common_rows(base, mine, theirs)
    ours, found = diff(base, _in_order_of(base, mine)), []
    for change in diff(base, _in_order_of(base, theirs, changed_in=mine)):
        if holds(mine, change.reversed()):
            continue
        here = [each for each in ours if _overlap(each, change)]
        text = joined(words) if (words := describe([change], theirs, base)) else ""
        if not here:
            found.append(Difference(text, (change,)))
        elif _is_under(change, unseen) and (added := _added_to(mine, change)):
            found.append(Difference(joined(describe([added], mine)), (added,)))
        elif text:
            found.append(_clash(text, change, mine, joined(describe(here, mine, base), "; ")))
    return _with_framing(found)


def differences_without_a_base(mine: M, theirs: M) -> list[Difference]:
    """Nothing says who changed what, so each value that differs is a question."""
    changes = diff(mine, _in_order_of(mine, theirs))
    why = _("nothing tells which is newer")
    found = [(words, each) for each in changes if (words := describe([each], theirs, mine))]
    return _with_framing([Difference(joined(words), (change,), why) for words, change in found])


def difference_as_a_whole(base: M | None, mine: M, theirs: M) -> list[Difference]:
    """For a party, whose actions span several values and are kept whole or not at all."""
    merged = merge(base, mine, theirs)
    text = joined(describe(merged.their_changes, theirs, mine) or [_("Records")], "\n")
    if merged.automatic is not None:
        taken = tuple(diff(mine, merged.automatic))
        return [Difference(text, taken)] if taken else []
    taken, refused, both = (
        tuple(diff(mine, merged.choices.get(side, mine))) for side in ("theirs", "mine", "both")
    )
    clash = joined(describe(merged.my_changes, mine, theirs) or [_("Records")], "; ")
    return [Difference(text, taken, clash, refused, both)]


def paid_on_both_sides(base: M, mine: M, theirs: M) -> list[Difference]:
    """Ask about an amount that both sides changed alike for different things, such as two purchases."""
    ours, others = ([each for each in diff(base, side) if not each.story] for side in (mine, theirs))
    equal = [each for each in others if each in ours]
    if len(equal) == min(len(ours), len(others)):
        return []
    amounts = [
        each
        for each in equal
        if type(each.after) is int and paths.field_type_at(mine, ".".join(each.path)).is_relative
    ]
    return [_clash(words := joined(describe([each], theirs, base)), each, mine, words) for each in amounts]


def lay_changes(model: M, changes: Sequence[Change]) -> M:
    """Apply those that have a place to go."""
    return apply(model, [each for each in changes if not _row_is_gone(model, each)])


def _clash(text: Text, change: Change, mine: Model, here: Text) -> Difference:
    if _row_is_gone(mine, change):
        return Difference(text, (), here, possible=False)
    both = _added_to(mine, change)
    if both and isinstance(both.after, int) and both.after - both.before != change.after - change.before:
        both = None  # There is not enough for both.
    return Difference(text, (change,), here, both=(both,) if both else ())


def _row_is_gone(model: Model, change: Change) -> bool:
    above = (Change(change.path[:depth], ABSENT, ABSENT) for depth in range(1, len(change.path)))
    return any(holds(model, each) for each in above)


def _overlap(one: Change, other: Change) -> bool:
    return one.path[: len(other.path)] == other.path[: len(one.path)]


def _is_under(change: Change, prefixes: Collection[str]) -> bool:
    return any(f"{'.'.join(change.path)}.".startswith(f"{each}.") for each in prefixes)


def _added_to(mine: Model, change: Change) -> Change | None:
    """Their text after ours, or their gain on top of our amount."""
    if _row_is_gone(mine, change) or {type(change.before), type(change.after)} not in ({int}, {str}):
        return None
    path = ".".join(change.path)
    field_type, held = paths.field_type_at(mine, path), paths.get(mine, path)
    if field_type.kind == "number" and field_type.is_relative and isinstance(held, int):
        total = min(max(held + change.after - change.before, field_type.meta.low), field_type.meta.high)
        return change._replace(before=held, after=total)
    if field_type.kind != "prose":
        return None
    if change.before and change.before in held:
        return change._replace(before=held, after=held.replace(change.before, change.after, 1))
    return change._replace(before=held, after="\n\n".join(filter(None, [held, change.after])))


def _in_order_of(base: M, model: M, changed_in: Model | None = None) -> M:
    """Put its rows in the order of `base`, since a list that was sorted would clash as a whole.

    With `changed_in`, only the lists that differ there are touched, so that a new order can still travel.
    """
    ordered = {}
    for name, rows in model.__dict__.items():
        earlier = base.__dict__.get(name)
        if not (isinstance(rows, tuple) and rows and isinstance(rows[0], Row) and earlier):
            continue
        if changed_in is None or changed_in.__dict__[name] != earlier:
            known, by_id = {row.id for row in earlier}, {row.id: row for row in rows}
            in_order = iter([by_id[row.id] for row in earlier if row.id in by_id])
            ordered[name] = [next(in_order) if row.id in known else row for row in rows]
    return model.replace(**ordered)


def _with_framing(found: list[Difference]) -> list[Difference]:
    """A portrait and its framing are taken together."""
    by_path = {each.taken[0].path: each for each in found if each.taken}
    picture, framing = by_path.get(("portrait",)), by_path.get(("portrait_framing",))
    if not (picture and framing):
        return found
    whole = picture._replace(taken=picture.taken + framing.taken)
    return [whole if each is picture else each for each in found if each is not framing]
