"""Says what each name of a game file is, so that one in the wrong place is not called unknown."""

from collections.abc import Iterator, Mapping
from typing import Any

from rules._model.text import Text, _

_BY_HEADING = {
    "fields": _("a field"),
    "house_rules": _("a house rule"),
    "groups": _("a group"),
    "lists": _("a list"),
    "derived": _("a derived value"),
    "tables": _("a table"),
    "states": _("a state"),
    "actions": _("an action"),
}
_WITHIN = [
    ("groups", "fields", _("a field")),
    ("lists", "fields", _("a column of a list")),
    ("actions", "params", _("a parameter of an action")),
    ("actions", "let", _("a value of an action")),
]


def kinds_in(raw: Mapping[str, Any]) -> dict[str, Text]:
    """Where a name is several things, the first of these counts."""
    found: dict[str, Text] = {}
    for name, kind in (*_names(raw), *_names(_table(raw, "foe")), *_names(_table(raw, "shared"))):
        found.setdefault(name, kind)
    return found | {
        "total": _("the result of an action's roll"),
        "it": _("each score or face, within sum or count"),
    }


def _names(raw: Mapping[str, Any]) -> Iterator[tuple[str, Text]]:
    for name in (held := _table(raw, "fields")):
        if isinstance(kind_of_field := _table(held, name).get("type"), str):
            yield name, _("a field of type {type}", type=kind_of_field[:20])
    for heading, kind in _BY_HEADING.items():
        yield from ((name, kind) for name in _table(raw, heading))
    for heading, key, kind in _WITHIN:
        holders = _table(raw, heading)
        yield from ((name, kind) for holder in holders for name in _table(_table(holders, holder), key))


def _table(raw: Mapping[str, Any], key: str) -> Mapping[str, Any]:
    return value if isinstance(value := raw.get(key), dict) else {}
