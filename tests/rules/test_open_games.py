"""The three open games keep the names and the characters of the last release."""

import json
from pathlib import Path

import pytest

from desktop._game_files import shipped_ids
from desktop._storage.file_format import decode
from rules._core import engine
from rules._model import paths
from rules._model.field_types import field_types_of
from rules._registry import compiled, load_game
from rules._upgrade import is_older, other_version, upgraded

LIBRARY = Path(__file__).parents[1] / "fixtures" / "4c77181" / "library"


@pytest.fixture(params=shipped_ids())
def released(request):
    """It is a character that 4c77181 wrote, with the rules that it carries."""
    file = next(
        each
        for each in sorted(LIBRARY.glob("*.json"))
        if json.loads(each.read_bytes()).get("game") == request.param
    )
    (text,) = json.loads(file.read_bytes())["definitions"].values()
    return decode(file.read_bytes(), file).value, compiled(text), load_game(request.param)


def holds_all(new, old):
    if isinstance(old, dict):
        return isinstance(new, dict) and all(
            holds_all(new.get(key), each) for key, each in old.items() if key != "definition"
        )
    if isinstance(old, list):
        return all(any(holds_all(one, each) for one in new or ()) for each in old)
    return new == old


def test_a_released_character_is_offered_the_new_version_and_loses_nothing(released):
    character, _old, game = released
    assert other_version(character) is game and not is_older(game, character)
    after = upgraded(character, game).character
    assert holds_all(after.model_dump(mode="json"), character.model_dump(mode="json"))
    assert paths.unknown_in_sheet(after) == []


def test_every_path_action_and_parameter_of_the_release_is_still_there(released):
    _character, old, game = released
    assert old.file.places.items() <= game.file.places.items()
    assert old.derive(old.character()).keys() <= game.derive(game.character()).keys()
    pairs = [(each, engine.action_named(game, each.id)) for each in old.actions]
    pairs += [
        (each, next(one for one in game.group_actions if one.id == each.id)) for each in old.group_actions
    ]
    for before, after in [
        *((each.params, one.params) for each, one in pairs),
        (old.foe.params, game.foe.params),
    ]:
        was, now = field_types_of(before), field_types_of(after)
        assert was.keys() <= now.keys()
        assert [
            name for name, each in now.items() if each.required and not (name in was and was[name].required)
        ] == []
