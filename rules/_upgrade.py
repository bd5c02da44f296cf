"""Moves a character to another version of its game, dropping no stored value."""

from typing import Any, NamedTuple

from rules._core.game import Game, game_of
from rules._model import paths
from rules._model.character import Character
from rules._model.errors import Invalid
from rules._model.field_types import field_types_of
from rules._model.fields import Model, Row
from rules._model.parsing import read
from rules._model.roles import key_in_role
from rules._model.text import Text, _
from rules._registry import load_game, offered_ids

_FORMER = "former_"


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


def upgraded(character: Character, game: Game[Character]) -> Upgrade:
    old, changes = game_of(character), list[Text]()
    values = _fitted(game.character, character.model_dump(mode="json", exclude={"definition"}), changes)
    new = read(game.character, values)
    before, after = _labels(character), _labels(new)
    changes += [_("New: {name}", name=label) for path, label in after.items() if path not in before]
    changes += [
        _("No longer on the sheet, but kept in the file: {name}", name=label)
        for path, label in before.items()
        if path not in after
    ]
    was, now = old.derive(character), game.derive(new)
    for path in {**was, **now}:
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
        {each.id: each.label for each in one.actions} | {each.id: each.label for each in one.group_actions}
        for one in (old, game)
    ]
    changes += [_("New: {name}", name=label) for key, label in actions[1].items() if key not in actions[0]]
    changes += [
        _("No longer offered: {name}", name=label)
        for key, label in actions[0].items()
        if key not in actions[1]
    ]
    return Upgrade(new, changes or [_("No figure of this sheet changes; rolls or texts may.")])


def _labels(model: Model, prefix: str = "") -> dict[str, Text]:
    found: dict[str, Text] = {}
    for name, field_type in field_types_of(type(model)).items():
        is_group = field_type.kind == "part" and not (
            field_type.optional or key_in_role(field_type.type, "lost")
        )
        found |= (
            _labels(paths.get(model, name), f"{prefix}{name}.")
            if is_group
            else {prefix + name: field_type.meta.label}
        )
    return found


def _fitted(model: type[Model], values: dict[str, Any], changes: list[Text]) -> dict[str, Any]:
    """A value that its field now refuses is kept beside it, as an unknown field."""
    fitted = dict(values)
    for name, field_type in field_types_of(model).items():
        value = values.get(name)
        if field_type.kind == "part" and isinstance(value, dict):
            fitted[name] = _fitted(model.model_for(name, values) or field_type.type, value, changes)
        elif issubclass(field_type.type, Row) and isinstance(value, list):
            fitted[name] = [_fitted(field_type.type, each, changes) for each in value]
        elif name in values and not _fits(model, name, value):
            spare = _FORMER + name
            while spare in fitted:
                spare = _FORMER + spare
            fitted[spare] = fitted.pop(name)
            changes.append(
                _(
                    "{name}: {value} no longer fits; it is kept in the file.",
                    name=field_type.meta.label,
                    value=str(value)[:60],
                )
            )
    return fitted


def _fits(model: type[Model], name: str, value: object) -> bool:
    try:
        read(model, {name: value})
    except Invalid:
        return False
    return True
