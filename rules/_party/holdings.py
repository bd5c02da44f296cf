"""All that a character has and can do, by name, so that members can be compared."""

from collections.abc import Iterator
from typing import NamedTuple

from rules._core.catalogue import FOES, lists_of, name_of
from rules._core.change_text import shown
from rules._core.creation import Scores
from rules._core.game import game_of
from rules._model import paths
from rules._model.caching import cached_per_character
from rules._model.character import Character
from rules._model.fields import Row
from rules._model.parsing import search_key
from rules._model.roles import field_in_role, key_in_role, quantity_of, value_in_role
from rules._model.text import Choice, Text, plain


class Holding(NamedTuple):
    path: str  # for a column of the board
    group: Text
    label: Text
    shown: Text
    rank: int = 1
    counted: bool = False  # a total of it means something


def holdings(character: Character) -> dict[str, Holding]:
    """By their paths, without case or accents."""
    return _holdings(character, None)


def names_in(character: Character, path: str) -> list[str]:
    """A list of names, after those that go without saying."""
    names = [*game_of(character).implied(character).get(path, ()), *paths.get(character, path)]
    return list({search_key(each): each for each in reversed(names) if each.strip()}.values())[::-1]


@cached_per_character
def _holdings(character: Character, _key: None) -> dict[str, Holding]:
    found: dict[str, Holding] = {}
    for each in (*_scores(character), *_listed(character)):
        if (earlier := found.get(key := search_key(each.path))) and each.counted:
            each = earlier._replace(rank=earlier.rank + each.rank, shown=plain(earlier.rank + each.rank))
        found[key] = each
    return found


def _scores(character: Character) -> Iterator[Holding]:
    game = game_of(character)
    for step in game.creation.steps:
        for score in (each for part in step.parts if isinstance(part, Scores) for each in part.lines):
            field_type, value = paths.field_type_at(character, score.path), paths.get(character, score.path)
            label = score.label or field_type.meta.label
            yield Holding(
                score.path, step.label, label, shown(field_type, value), getattr(value, "rank", value)
            )
    for path in (each.path for each in game.money):
        label, coins = paths.field_type_at(character, path).meta.label, paths.get(character, path)
        yield Holding(path, "", label, plain(coins), coins, counted=True)


def _listed(character: Character) -> Iterator[Holding]:
    game = game_of(character)
    for path, field_type in lists_of(game).items():
        if path == FOES or field_type.meta.passing:
            continue
        for item in names_in(character, path) if field_type.type is str else paths.get(character, path):
            if name := item if isinstance(item, Choice) else name_of(item).strip():
                held = Holding(f"has.{path}.{name}", field_type.meta.label, getattr(name, "label", name), "✓")
                yield (
                    _with_figure(held, item, thing=path in game.belongings[:1])
                    if isinstance(item, Row)
                    else held
                )


def _with_figure(held: Holding, row: Row, *, thing: bool) -> Holding:
    if thing or key_in_role(type(row), "quantity"):
        return held._replace(shown=plain(quantity_of(row)), rank=quantity_of(row), counted=True)
    field_type, figure = field_in_role(type(row), "figure"), value_in_role(row, "figure")
    if field_type is None or not (rank := getattr(figure, "rank", figure)):
        return held
    return held._replace(shown=shown(field_type, figure), rank=rank)
