"""An option's `set` holds only while it is chosen. What it changed is remembered, to be taken back."""

from collections.abc import Mapping
from typing import Any

from rules._core.context import ActionContext, TypedDice
from rules._game_files.given_values import fitted
from rules._game_files.grants import Grants
from rules._game_files.scene import played_alone
from rules._model import paths
from rules._model.character import Character
from rules._model.parsing import as_parameter, read_value

Chosen = dict[str, str]  # by a choice's path, its option, if that has a `set`


def chosen_in(grants: Grants, character: Character) -> Chosen:
    return {path: option for path, option in grants.sets if paths.get(character, path) == option}


def with_option_sets(
    grants: Grants, before: Character | None, character: Character, memory: dict[str, Any]
) -> Character:
    """`memory["set"]` holds, for each path, its value without the options and its value with them."""
    now = chosen_in(grants, character)
    was = memory.get("options", chosen_in(grants, before) if before else {})
    if now == was:
        return character
    old, new = _paths_of(grants, was), _paths_of(grants, now)
    known = {
        path: _read_pair(character, path, pair) for path, pair in memory.get("set", {}).items() if path in old
    }
    if "options" not in memory:
        known = _guessed(grants, character, was if before else now, is_new=before is None)
    changed = {
        path: option for path, option in (*was.items(), *now.items()) if was.get(path) != now.get(path)
    }
    touched = _paths_of(grants, {path: was[path] for path in changed if path in was}) | _paths_of(
        grants, {path: now[path] for path in changed if path in now}
    )
    bare = character
    for path, (base, result) in known.items():
        is_typed_over = paths.get(character, path) != result and not old.get(path, new.get(path))
        bare = bare if is_typed_over and path in touched else paths.put(bare, path, base)
    whole = _applied(grants, bare, now)
    for path in touched:
        value, result = paths.get(character, path), paths.get(whole, path)
        last = known[path][1] if path in known else value
        if value != last and (before is None or not old.get(path)):
            result = value if before is None or path not in new else result
        elif value != last and type(value) is int:  # What was typed stays, less the bonus that has gone.
            result += value - last
        character = paths.put(character, path, fitted(paths.field_type_at(character, path), result))
    memory["options"] = now
    memory["set"] = {path: [as_parameter(paths.get(each, path)) for each in (bare, whole)] for path in new}
    return character


def _paths_of(grants: Grants, chosen: Mapping[str, str]) -> dict[str, bool]:
    """Give each path that they write, with whether they add to it rather than replace it."""
    sets = (grants.sets[each] for each in chosen.items() if each in grants.sets)
    return {path: adds for each in sets for path, adds in each.stored.items()}


def _applied(grants: Grants, character: Character, chosen: Chosen) -> Character:
    """Those that replace a value come before those that add to it, whichever was chosen first."""
    sets = [grants.sets[each] for each in chosen.items() if each in grants.sets]
    for each in sorted(sets, key=lambda each: all(each.stored.values())):
        character = played_alone(grants.rules, character, ActionContext(TypedDice("")), each.apply)[0]
    return character


def _guessed(
    grants: Grants, character: Character, chosen: Chosen, *, is_new: bool
) -> dict[str, tuple[Any, Any]]:
    """A sheet from before this memory had an option applied only if it shows exactly what that gives."""
    bare, written = character, _paths_of(grants, chosen)
    for path in written:
        bare = paths.put(bare, path, paths.field_type_at(bare, path).default)
    whole = bare if is_new else _applied(grants, bare, chosen)
    return {
        path: (paths.get(bare, path), paths.get(whole, path))
        for path in written
        if is_new or paths.get(whole, path) == paths.get(character, path)
    }


def _read_pair(character: Character, path: str, pair: list[Any]) -> tuple[Any, Any]:
    field_type = paths.field_type_at(character, path)
    base, result = (fitted(field_type, read_value(field_type, each, path)) for each in pair)
    return base, result
