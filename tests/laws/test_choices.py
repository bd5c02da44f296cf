"""The law of choices: only those that stand count, and none erases a text that it does not set."""

import random
from itertools import count, pairwise

from rules._core.creation import Cards, Questions, Shown
from rules._model import paths
from rules._model.errors import FeuilletError
from rules._model.field_types import field_types_of
from rules._registry import load_game
from ui._catalogues import built_in, started_from

_BOOKKEEPING = {"id", "feuillet:memory", "steps_done"}


def standing(value):
    """It is all that a sheet holds, whatever the ids and the order of its rows."""
    if isinstance(value, dict):
        return {key: standing(each) for key, each in value.items() if key not in _BOOKKEEPING}
    return sorted(map(standing, value), key=repr) if isinstance(value, list) else value


def sheet_of(character):
    return standing(character.model_dump(mode="json"))


def new_ids():
    serial = count()
    return lambda: f"row{next(serial)}"


def beginnings(game):
    blank = game.character()
    return [blank, *(started_from(blank, each, new_ids()) for each in built_in(game.key).starting_points[:2])]


def groups_of_cards(game, character):
    for step in (each for each in game.creation.steps if each.when(character)):
        for part in step.parts:
            if isinstance(part, Shown) and part.when(character):
                part = part.part
            if isinstance(part, Cards):
                yield part.options
            elif isinstance(part, Questions):
                yield from (part.question(key).options for key in part.keys(character))


def chosen_in(options, character):
    return [each.label for each in options(character) if each.chosen]


def choose(options, character, label):
    return next((each.choose(character) for each in options(character) if each.label == label), None)


def test_a_card_then_another_is_the_second_alone(game_id):
    game, rng, compared = load_game(game_id), random.Random(24), 0
    for start in beginnings(game):
        for options in groups_of_cards(game, start):
            labels = [each.label for each in options(start) if not each.chosen]
            for first, second in (rng.sample(labels, 2) for _pair in range(4) if len(labels) > 1):
                try:
                    both, alone = (
                        choose(options, choose(options, start, first), second),
                        choose(options, start, second),
                    )
                except FeuilletError:
                    continue
                # Where several can be held, the first is given up by a second click.
                if both and first in chosen_in(options, both) and first not in chosen_in(options, alone):
                    both = choose(options, both, first)
                if both and chosen_in(options, both) == chosen_in(options, alone):
                    compared += 1
                    assert sheet_of(both) == sheet_of(alone), (first, second)
    assert compared or not any(groups_of_cards(game, game.character()))


def test_choices_and_levels_set_in_any_order_and_taken_back_leave_nothing(game_id):
    game, rng = load_game(game_id), random.Random(24)
    fields = {
        name: each
        for name, each in field_types_of(game.character).items()
        if each.kind in ("choice", "number")
    }
    for start in beginnings(game):
        for _walk in range(6):
            names, character = rng.sample(list(fields), min(4, len(fields))), start
            for name in names * 2:
                meta, low = fields[name].meta, max(fields[name].meta.low, 0)
                values = (
                    list(fields[name].type)
                    if fields[name].kind == "choice"
                    else range(low, min(meta.high, low + 9) + 1)
                )
                if fields[name].kind == "choice" or name not in written_by_options(game, start):
                    character = paths.put(character, name, rng.choice(values))
            for name in rng.sample(names, len(names)) * 2:
                if paths.get(character, name) != paths.get(start, name) and (
                    fields[name].kind == "choice" or name not in written_by_options(game, start)
                ):
                    character = paths.put(character, name, paths.get(start, name))
            assert sheet_of(character) == sheet_of(start), names


def written_by_options(game, character):
    """Typing over these is no choice, and stays."""
    found = set()
    for name, each in field_types_of(game.character).items():
        for option in each.type if each.kind == "choice" else ():
            found |= set(
                paths.put(character, name, option).__dict__.get("feuillet:memory", {}).get("set", ())
            )
    return found


def test_a_starting_point_after_another_is_that_one_alone_and_keeps_what_was_typed(game_id):
    game = load_game(game_id)
    starts = built_in(game.key).starting_points
    written = {path for each in starts for path in each.values if path.count(".") < 2}
    texts = [
        name
        for name, each in field_types_of(game.character).items()
        if each.kind in ("line", "prose") and each.meta.story
    ]
    texts += [each for each in written if paths.field_type_at(game.character(), each).kind == "line"]
    typed = {each: "Mine" for each in texts if not paths.field_type_at(game.character(), each).meta.internal}
    blank = game.character()
    for path, text in typed.items():
        blank = paths.put(blank, path, text)
    assert len(starts) > 1
    for first, second in pairwise(starts):
        both = started_from(started_from(blank, first, new_ids()), second, new_ids())
        assert sheet_of(both) == sheet_of(started_from(blank, second, new_ids()))
        assert {name: paths.get(both, name) for name in typed} == typed


def test_a_starting_point_replaces_the_words_of_another(game_id):
    game = load_game(game_id)
    for first, second in pairwise(built_in(game.key).starting_points):
        both = started_from(started_from(game.character(), first, new_ids()), second, new_ids())
        assert sheet_of(both) == sheet_of(started_from(game.character(), second, new_ids()))


def test_what_was_drawn_once_and_for_all_outlives_a_starting_point():
    game = load_game("terry")
    drawn = game.character(affinity={"number": 4})
    assert started_from(drawn, built_in(game.key).starting_points[0], new_ids()).affinity.number == 4
