"""Moves a character to another version of its game, dropping no stored value."""

from typing import Any, NamedTuple

from rules._core.arrangement import paths_in
from rules._core.game import Game, game_of
from rules._model import paths
from rules._model.character import Character, companions_of, key_of, moved_key
from rules._model.errors import Invalid
from rules._model.field_types import field_types_of
from rules._model.fields import Model, Row
from rules._model.parsing import read
from rules._model.text import Text, _
from rules._registry import load_game, offered_ids

_FORMER = "former_"
_MEMORY = moved_key("memory")
_MOST_FORMER = 7


class Upgrade(NamedTuple):
    character: Character
    changes: list[Text]


def other_version(character: Character) -> Game[Character] | None:
    """The installed one, if it is not the one that this character carries."""
    game = game_of(character)
    try:
        installed = load_game(game.id) if game.file and game.id in offered_ids() else game
    except Invalid:  # its file was damaged by hand
        return None
    return None if installed is game else installed


def is_older(game: Game[Character], character: Character) -> bool:
    """Tell whether that version comes before the character's.

    Its author may have numbered them, and the character remembers those that it has left. Otherwise, a
    version that only takes things away is most likely the earlier.
    """
    own = game_of(character).file
    assert own and game.file
    if own.version != game.file.version:
        return game.file.version < own.version
    if game.file.checksum in _former_versions(character):
        return True
    refused: list[Text] = []
    fitted(game.character, _moved(character.model_dump(mode="json"), game), refused)
    gains, losses = (
        one.places.keys() - other.places.keys() for one, other in ((game.file, own), (own, game.file))
    )
    return bool(losses or refused) and not gains


def in_version(character: Character, game: Game[Character], changes: list[Text] | None = None) -> Character:
    """What no longer fits is told in `changes`."""
    old, key = game_of(character).file, key_of(character, "companions")
    assert old and game.file
    values = _moved(character.model_dump(mode="json", exclude={key}), game)
    if not is_older(game, character):
        former = [each for each in _former_versions(character) if each != old.checksum][-_MOST_FORMER:]
        values[_MEMORY] = values.get(_MEMORY, {}) | {"former": [*former, old.checksum]}
    new = read(game.character, fitted(game.character, values, [] if changes is None else changes))
    companions = [
        each.replace(character=in_version(each.character, game)) for each in companions_of(character)
    ]
    new = game.file.adopt(new)
    return paths.put(new, key_of(new, "companions"), companions) if companions else new


def _former_versions(character: Character) -> list[str]:
    former = character.__dict__[_MEMORY].get("former")
    return former if isinstance(former, list) else []


def _moved(values: dict[str, Any], game: Game[Character]) -> dict[str, Any]:
    """A field keeps its value under its id, whichever group now holds it."""
    assert game.file
    places, own = game.file.places, field_types_of(game.character)
    groups = {path.rpartition(".")[0] for path in places.values()}
    holders = {
        name: each
        for name, each in values.items()
        if isinstance(each, dict) and (name in groups or name not in own)
    }
    for name, path in places.items():
        group = path.rpartition(".")[0]
        sources = [each for key, each in holders.items() if key != group] + (
            [values] if group and name not in own else []
        )
        for key in (name, _FORMER + name):
            home = values.setdefault(group, {}) if group else values
            if (
                isinstance(home, dict)
                and key not in home
                and (source := next((each for each in sources if key in each), None))
            ):
                home[key] = source.pop(key)
    return {name: each for name, each in values.items() if each != {} or name in own}


def upgraded(character: Character, game: Game[Character]) -> Upgrade:
    old, changes = game_of(character), list[Text]()
    if is_older(game, character):
        changes.append(
            _("The installed version seems older than this sheet's. Ask for the game's latest file.")
        )
    new = in_version(character, game, changes)
    before, after = _labels(character), _labels(new)
    changes += [_("New: {name}", name=label) for key, label in after.items() if key not in before]
    changes += [
        _("No longer on the sheet, but kept in the file: {name}", name=label)
        for key, label in before.items()
        if key not in after
    ]
    was, now = old.derive(character), game.derive(new)
    for path in (
        each for each in {**was, **now} if (each in was) == (each in now) or not game.arrangement.shows
    ):
        ends = [each[path].shown if path in each else "—" for each in (was, now)]
        if ends[0] != ends[1]:
            changes.append(
                _(
                    "{where} {before} → {after}",
                    where=(now.get(path) or was[path]).label,
                    before=ends[0],
                    after=ends[1],
                )
            )
    actions = [
        {each.id: each.label for each in one.actions if each.listed}
        | {each.id: each.label for each in one.group_actions if each.listed}
        for one in (old, game)
    ]
    changes += [_("New: {name}", name=label) for key, label in actions[1].items() if key not in actions[0]]
    changes += [
        _("No longer offered: {name}", name=label)
        for key, label in actions[0].items()
        if key not in actions[1]
    ]
    return Upgrade(new, changes or [_("No figure of this sheet changes; rolls or texts may.")])


def _labels(character: Character) -> dict[str, Text]:
    game = game_of(character)
    assert game.file
    arrangement = game.arrangement.of(character)
    shown = {*arrangement.identity, *(path for each in arrangement.sections for path in paths_in(each))}
    shown |= {each.path.removesuffix(".lost") for each in game.summary(character).gauges}
    places = game.file.places.items()
    return {name: paths.field_type_at(character, path).meta.label for name, path in places if path in shown}


def fitted(model: type[Model], values: dict[str, Any], changes: list[Text]) -> dict[str, Any]:
    """A value that its field now refuses is kept beside it, and comes back in a version that takes it."""
    result = dict(values)
    for name, field_type in field_types_of(model).items():
        value, spare = values.get(name), _FORMER + name
        if field_type.kind == "part" and isinstance(value, dict):
            result[name] = fitted(model.model_for(name, values) or field_type.type, value, changes)
        elif issubclass(field_type.type, Row) and isinstance(value, list):
            result[name] = [fitted(field_type.type, each, changes) for each in value]
        elif name in values and not _fits(model, name, value):
            while spare in result:
                spare = _FORMER + spare
            result[spare] = result.pop(name)
            told = _(
                "{name}: {value} no longer fits; it is kept in the file.",
                name=field_type.meta.label,
                value=str(value)[:60],
            )
            changes.append(told)
        elif (
            spare in values
            and values.get(name, field_type.default) == field_type.default
            and _fits(model, name, values[spare])
        ):
            result[name] = result.pop(spare)
            changes.append(
                _("{name}: {value} comes back.", name=field_type.meta.label, value=str(result[name])[:60])
            )
    return result


def _fits(model: type[Model], name: str, value: object) -> bool:
    try:
        read(model, {"definition": "", name: value})  # With a version, no grant is played for nothing.
    except Invalid:
        return False
    return True
