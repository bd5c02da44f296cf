"""Changes and values in words: "Survival +2 → +3"."""

from collections.abc import Iterable
from itertools import groupby

from rules._core.game import game_of
from rules._core.modifier_text import modifiers_text, targets
from rules._core.powers import sentence_of
from rules._model import paths
from rules._model.changes import ABSENT, Change
from rules._model.character import Character
from rules._model.errors import Invalid
from rules._model.field_types import FieldType, field_types_of
from rules._model.fields import Model, ParsedValue, Row, is_row_id
from rules._model.links import plain_text
from rules._model.modifiers import RowModifier
from rules._model.text import Choice, Text, _, joined, plain, signed
from rules._model.uses import Use
from rules._model.validation_messages import excerpt

_MOST_ROWS_NAMED = 4


def shown(field_type: FieldType, value: object, root: Model | None = None) -> Text:
    """A stored value as people read it; empty when there is none. With `root`, rows go by their names."""
    if value is None:
        return ""
    if named := paths.named_value(field_type, value, root):
        return named
    if field_type.meta.among and is_row_id(value):
        return _("(removed)")
    if isinstance(value, Choice):
        return value.label
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if isinstance(value, int):
        return signed(value) if field_type.meta.signed else plain(value)
    if isinstance(value, tuple):
        return joined(shown(field_type.item, item, root) for item in value) if value else ""
    if isinstance(value, RowModifier):
        return modifiers_text([value], root) if isinstance(root, Character) else signed(value.amount)
    if isinstance(value, Use):
        return sentence_of(root, value.steps) if isinstance(root, Character) else _("Yes")
    if isinstance(value, Model) and not isinstance(value, ParsedValue):
        return paths.row_name(value)
    return str(value)


def aside_fields(model: type[Model]) -> list[str]:
    """List the fields of a row that have no column, and are edited with its effects."""
    return [
        name for name, each in field_types_of(model).items() if each.meta.aside and not each.meta.internal
    ]


def column_fields(model: type[Model]) -> list[str]:
    field_types = field_types_of(model).items()
    return [
        name for name, each in field_types if name != "id" and not (each.meta.aside or each.meta.internal)
    ]


def effects_text(owner: Model, character: Character) -> Text:
    """Tell what it does, and what else it holds aside. Its price is told only where it is bought or sold."""
    words: list[Text] = []
    for name in aside_fields(type(owner)):
        field_type, value = field_types_of(type(owner))[name], owner.__dict__[name]
        if value != field_type.default and field_type.meta.role != "price":
            words.append(_field_text(field_type, value, character))
    return joined(words, " · ") if words else ""


def fields_text(row: Model, character: Character) -> Text:
    """What sets a row apart, without its name and its free texts: Damage +1D6 · Ranged."""
    field_types = field_types_of(type(row))
    left = [getattr(row, name) for name, each in field_types.items() if each.meta.role == "left"]
    return joined(
        (
            _field_text(each, value, character)
            for name, each in sorted(field_types.items(), key=lambda pair: pair[1].meta.omit_empty)
            if name not in ("id", "name") and not (each.meta.story or each.meta.internal)
            if (value := getattr(row, name))
            if not (each.meta.role == "most" and value in left)  # It is full, and one figure says so.
            if each.kind == "choice" or (value != each.default and str(value) != "0")
        ),
        " · ",
    )


def _field_text(field_type: FieldType, value: object, character: Character) -> Text:
    if value is True:
        return field_type.meta.label
    if field_type.meta.role == "quantity":
        return f"×{value}"
    if field_type.meta.role == "ammunition":
        return _("{where}: {cause}", where=field_type.meta.label, cause=shown(field_type, value, character))
    plain_to_see = field_type.kind in ("choice", "many") or field_type.meta.role in ("use", "note")
    return joined(["" if plain_to_see else field_type.meta.label, shown(field_type, value, character)], " ")


def derived_changes(before: Character, after: Character) -> list[Text]:
    old, new = (game_of(each).derive(each) for each in (before, after))
    return [
        _(
            "{where} {before} → {after}",
            where=targets(before).get(path, each.label),
            before=old[path].shown,
            after=each.shown,
        )
        for path, each in new.items()
        if each.value != old[path].value
    ]


def describe(changes: Iterable[Change], *versions: Model) -> list[Text]:
    """A line a change, labelled from the first of the versions that has the field."""
    lines: list[Text] = []
    changes = list(changes)
    if any(not change.path for change in changes):
        return [_("Another version of the game")]
    changes = (change for change in changes if not _is_internal(change, versions))
    for rows_of, group in groupby(changes, lambda change: change.path[:-1] if _is_row(change) else None):
        alike = list(group)
        if rows_of and len(alike) > _MOST_ROWS_NAMED:
            where = _locate(rows_of, versions)[0]
            lines.append(_("{where}: {count} rows added or removed", where=where, count=len(alike)))
        else:
            lines += [_describe(change, versions) for change in alike]
    return lines


def describe_as_amounts(changes: Iterable[Change], *versions: Model) -> list[Text]:
    """Tell each number by how far it moves, which stays true whatever it becomes meanwhile."""
    lines: list[Text] = []
    for change in changes:
        if type(change.before) is type(change.after) is int:
            lines.append(
                joined([_locate(change.path, versions)[0], signed(change.after - change.before)], " ")
            )
        else:
            lines += describe([change], *versions)
    return lines


def _is_internal(change: Change, versions: tuple[Model, ...]) -> bool:
    field_type = _locate(change.path[:1] if change.story or _is_row(change) else change.path, versions)[1]
    return bool(field_type and field_type.meta.internal)


def _is_row(change: Change) -> bool:
    return isinstance(change.after if change.before is ABSENT else change.before, Row) and (
        change.before is ABSENT or change.after is ABSENT
    )


def _locate(steps: tuple[str, ...], versions: tuple[Model, ...]) -> tuple[Text, FieldType | None]:
    path = ".".join(steps)
    for version in versions:
        try:
            return paths.label_at(version, path), paths.field_type_at(version, path)
        except Invalid:
            continue
    return path or _("Everything"), None


def _describe(change: Change, versions: tuple[Model, ...]) -> Text:
    if _is_row(change):
        where = _locate(change.path[:-1], versions)[0]
        if change.before is ABSENT:
            return _("{where}: “{name}” added", where=where, name=paths.row_name(change.after, versions[0]))
        return _("{where}: “{name}” removed", where=where, name=paths.row_name(change.before, versions[-1]))
    where, field_type = _locate(change.path, versions)
    if field_type is None or field_type.kind == "picture":
        return _("{where}: changed", where=where)
    if field_type.kind == "prose":
        before, after = _where_they_part(plain_text(change.before), plain_text(change.after))
    else:
        before, after = (
            shown(field_type, change.before, versions[-1]),
            shown(field_type, change.after, versions[0]),
        )
    return _("{where} {before} → {after}", where=where, before=before or "—", after=after or "—")


def _where_they_part(old: str, new: str) -> tuple[Text, Text]:
    pairs = enumerate(zip(old, new, strict=False))
    first = next((index for index, (left, right) in pairs if left != right), min(len(old), len(new)))
    start = max(0, first - 12)

    def quote(text: str) -> Text:
        words = excerpt(" ".join(text[start : start + 80].split()))
        return _("“{text}”", text="…" * bool(start) + words) if text else ""

    return quote(old), quote(new)
