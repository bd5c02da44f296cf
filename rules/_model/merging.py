"""Joins two versions that were edited apart. Changes are kept or chosen between, never added up."""

from contextlib import suppress
from typing import Generic, Literal, NamedTuple, TypeAlias, TypeVar

from rules._model.changes import ABSENT, Change, apply, diff
from rules._model.errors import Invalid
from rules._model.field_types import field_types_of
from rules._model.fields import Model, Row

Side: TypeAlias = Literal["mine", "theirs", "both"]
M = TypeVar("M", bound=Model)


class Merge(NamedTuple, Generic[M]):
    my_changes: list[Change]
    their_changes: list[Change]
    # What each answer gives. "both" is there only when it takes every change of both sides, whole.
    choices: dict[Side, M]
    automatic: M | None  # set when nobody needs to be asked


def merge(base: M | None, mine: M, theirs: M) -> Merge[M]:
    """Without a `base`, the common ancestor, nothing says who changed what: the user must choose."""
    whole: dict[Side, M] = {"mine": mine, "theirs": theirs}
    if base is None:
        return Merge(diff(theirs, mine), diff(mine, theirs), whole, mine if mine == theirs else None)
    if base is not mine and base is not theirs:
        base = with_common_rows(base, mine, theirs)
    ours, others = diff(base, mine), diff(base, theirs)
    if not ours or not others:
        return Merge(ours, others, whole, mine if ours else theirs)
    only_mine, only_theirs = _apart(ours, others), _apart(others, ours)
    try:
        # Whichever side is chosen, the other's notes are kept where they clash with nothing.
        choices: dict[Side, M] = {
            "mine": apply(mine, _texts(only_theirs)),
            "theirs": apply(theirs, _texts(only_mine)),
        }
        both = apply(theirs, only_mine)
    except Invalid:  # together they pass a limit
        return Merge(ours, others, whole, None)
    if not _agree([change for change in ours if change not in only_mine], others):
        return Merge(ours, others, choices, None)
    if all(change.story for change in ours) or all(change.story for change in others):
        return Merge(ours, others, choices, both)
    if only_mine and only_theirs and not _clash(ours, others):
        choices["both"] = both
    return Merge(ours, others, choices, None)


def with_common_rows(base: M, mine: M, theirs: M) -> M:
    """Add to the base each row that both sides added, such as tonight's evening, so that it merges by field.

    The row holds what they agree on. Where they differ it is blank, unless the field is mere bookkeeping:
    it then holds their value, so that ours wins without a question.
    """
    added = {each.path: each.after for each in diff(base, mine) if each.before is ABSENT}
    common = []
    for change in diff(base, theirs) if added else ():
        row: Row = change.after
        ours = added.get(change.path)
        if isinstance(ours, Row) and type(row) is type(ours) and ours != row:
            agreed = {}
            for name, field_type in field_types_of(type(row)).items():
                has_bookkeeping = field_type.meta.internal and getattr(ours, name) != field_type.default
                if has_bookkeeping or getattr(ours, name) == getattr(row, name):
                    agreed[name] = getattr(row, name)
            with suppress(Invalid):  # They differ on a field that it cannot do without.
                common.append(change._replace(after=row.validated(agreed)))
    return apply(base, common)


def _texts(changes: list[Change]) -> list[Change]:
    """What can be kept of a side that is not chosen."""
    texts = [change for change in changes if change.story]
    return [
        each._replace(after=each.after.without_effects()) if isinstance(each.after, Row) else each
        for each in texts
    ]


def _clash(ours: list[Change], others: list[Change]) -> bool:
    """Whether taking both would take half of an action: two purchases for one price, say.

    Even equal new values clash, unless one side's game data has no change that the other lacks.
    """
    mine, theirs = ([change for change in side if not change.story] for side in (ours, others))
    if _agree(mine, others) or _agree(theirs, ours):
        return False
    return _apart(mine, others) != mine or _apart(theirs, ours) != theirs


def _agree(changes: list[Change], others: list[Change]) -> bool:
    """Whether the others made each of these changes too."""
    new_values = {change.path: change.after for change in others}
    return all(change.path in new_values and new_values[change.path] == change.after for change in changes)


def _apart(changes: list[Change], others: list[Change]) -> list[Change]:
    """Those that touch no field that the others touch."""
    touched = {other.path for other in others}
    above = {path[:depth] for path in touched for depth in range(len(path))}
    return [
        change
        for change in changes
        if change.path not in above
        and not any(change.path[:depth] in touched for depth in range(len(change.path) + 1))
    ]
