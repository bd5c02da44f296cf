"""`like`: an action starts as a copy of another, and says only what differs."""

from collections.abc import Iterator
from typing import Any

from rules._game_files.source import TomlTable
from rules._model.text import _

_NOT_INHERITED = ("kind", "hidden", "topic", "like")
_MERGED = ("params", "let", "outcomes")


def with_inheritance(tables: dict[str, TomlTable]) -> Iterator[tuple[str, TomlTable]]:
    for name, table in tables.items():
        with table.noting(name=name):
            yield name, table.inner(_whole(name, tables, (name,))) if table.is_new else table


def _whole(name: str, tables: dict[str, TomlTable], heirs: tuple[str, ...]) -> dict[str, Any]:
    table = tables[name]
    if "like" not in table:
        return table.raw
    if (model := table.word("like", tables)) in heirs:
        raise table.error(
            _("these actions refer to each other in a circle: {names}", names=" → ".join((*heirs, model))),
            "like",
        )
    inherited = {
        key: each for key, each in _whole(model, tables, (*heirs, model)).items() if key not in _NOT_INHERITED
    }
    whole = inherited | table.raw
    for key in (
        each
        for each in _MERGED
        if isinstance(inherited.get(each), dict) and isinstance(table.raw.get(each), dict)
    ):
        whole[key] = _merged(inherited[key], table.raw[key])
    # A value takes the place of the parameter of the same name, and the other way round.
    for key, other in (("let", "params"), ("params", "let")):
        if isinstance(own := table.raw.get(key), dict) and isinstance(whole.get(other), dict):
            whole[other] = {name: each for name, each in whole[other].items() if name not in own}
    return whole


def _merged(inherited: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """What is new comes first, since the last outcome takes what is left. `false` takes one away."""
    merged = {key: each for key, each in own.items() if key not in inherited} | inherited
    for key in own.keys() & inherited.keys():
        is_same_kind = isinstance(own[key], dict) and isinstance(inherited[key], dict)
        merged[key] = inherited[key] | own[key] if is_same_kind else own[key]
    return {key: each for key, each in merged.items() if each is not False}
