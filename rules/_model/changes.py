"""What differs between two versions of a model. Undo, history and merging are all made of these."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from rules._model.field_types import field_types_of
from rules._model.fields import Model, ParsedValue, Row

M = TypeVar("M", bound=Model)
ABSENT: object = object()


class Change(NamedTuple):
    path: tuple[str, ...]  # rows go by id
    before: Any
    after: Any
    story: bool = False  # no rule reads the field
    place: int = 0  # where a row that is added or removed stands

    def reversed(self) -> "Change":
        return self._replace(before=self.after, after=self.before)


def diff(old: Model, new: Model) -> list[Change]:
    return list(_diff(old, new, (), False))


def holds(model: Model, change: Change) -> bool:
    """Whether the model is as the change found it, so that applying it overwrites nothing else."""
    value: Any = model
    for step in change.path:
        if value is ABSENT:
            return False
        value = _children(value).get(step, ABSENT)
    return bool(value == change.before)


def value_at(model: Model, path: Sequence[str]) -> object:
    """Return `ABSENT` if nothing is there."""
    value: object = model
    for step in path:
        value = _children(value).get(step, ABSENT)
    return value


def apply(model: M, changes: Iterable[Change]) -> M:
    result: M = _apply(model, list(changes), 0)
    return result


def _children(value: Any) -> dict[str, Any]:
    if isinstance(value, Model):
        return {**value.__dict__, **(value.model_extra or {})}
    return {row.id: row for row in value if isinstance(row, Row)} if isinstance(value, tuple) else {}


def _diff(old: object, new: object, path: tuple[str, ...], story: bool) -> Iterator[Change]:
    if old is new:
        return
    if isinstance(old, Model) and type(old) is type(new) and not isinstance(old, ParsedValue):
        before, after, field_types = _children(old), _children(new), field_types_of(type(old))
        for name in {**before, **after}:
            inner_story = story or name not in field_types or field_types[name].meta.story
            yield from _diff(before.get(name, ABSENT), after.get(name, ABSENT), (*path, name), inner_story)
    elif isinstance(old, tuple) and isinstance(new, tuple) and _are_rows(old or new):
        yield from _diff_rows(old, new, path, story)
    elif old != new:
        yield Change(path, old, new, story)


def _are_rows(items: Sequence[object]) -> bool:
    return bool(items) and isinstance(items[0], Row)


def _diff_rows(
    old: tuple[Row, ...], new: tuple[Row, ...], path: tuple[str, ...], story: bool
) -> Iterator[Change]:
    if len(old) < len(new) and new[: len(old)] == old and new[0].read_in_bulk:  # a log that has grown
        yield from (
            Change((*path, new[at].id), ABSENT, new[at], story, at) for at in range(len(old), len(new))
        )
        return
    before, after = {row.id: row for row in old}, {row.id: row for row in new}
    reordered = [key for key in before if key in after] != [key for key in after if key in before]
    if reordered or len(before) < len(old) or len(after) < len(new):
        if old != new:
            yield Change(path, old, new, story)
        return
    for index, (key, row) in enumerate(before.items()):
        if key not in after:
            yield Change((*path, key), row, ABSENT, story, index)
        elif row is not after[key]:
            yield from _diff(row, after[key], (*path, key), story)
    for index, (key, row) in enumerate(after.items()):
        if key not in before:
            yield Change((*path, key), ABSENT, row, story and not row.from_action, index)


def _apply(value: object, changes: list[Change], depth: int) -> Any:
    if not changes:
        return value
    if len(changes[-1].path) == depth:
        return changes[-1].after
    by_step: dict[str, list[Change]] = {}
    for change in changes:
        by_step.setdefault(change.path[depth], []).append(change)
    children = _children(value)
    updates = {step: _apply(children.get(step, ABSENT), group, depth + 1) for step, group in by_step.items()}
    if isinstance(value, Model):
        return value.validated(
            {key: item for key, item in (children | updates).items() if item is not ABSENT}
        )
    rows = [row for key, old in children.items() if (row := updates.get(key, old)) is not ABSENT]
    added = [key for key, row in updates.items() if key not in children and row is not ABSENT]
    for key in sorted(added, key=lambda key: by_step[key][-1].place):
        rows.insert(by_step[key][-1].place, updates[key])
    return tuple(rows)
