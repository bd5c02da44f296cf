"""The catalogues that come with Feuillet, in the user's language.

docs/dev/adding-a-game.md has their format.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import tomli

from rules._core import catalogue
from rules._core.actions import C
from rules._core.catalogue import CatalogueEntry, Origin
from rules._core.game import Game, game_of
from rules._model import paths
from rules._model.character import Character, key_of
from rules._model.field_types import FieldType, field_types_of
from rules._registry import load_game
from ui._language import LANGUAGES, language
from ui._resources import RESOURCES

# Who the character is, which no starting point replaces.
_KEPT = ("id", "name", "player", "portrait", "notes", "options", "creating", "building", "steps_done")
_TEXTS = ("line", "prose")


class StartingPoint(NamedTuple):
    name: str
    about: str
    values: Mapping[str, object]  # by stored path
    taken: Mapping[str, Sequence[str]]  # by list, the names of catalogue entries
    icon: str = ""


class BuiltIn(NamedTuple):
    entries: Sequence[CatalogueEntry]
    starting_points: Sequence[StartingPoint]
    ideas: Mapping[str, Sequence[str]]  # by the path of a text


def built_in(game_id: str) -> BuiltIn:
    game = load_game(game_id)
    return _built_in(game, language(), tuple(game.file.included_texts().values()) if game.file else ())


def started_from(character: C, start: StartingPoint, new_id: Callable[[], str]) -> C:
    game = game_of(character)
    own = (*_KEPT, *(key_of(character, each) for each in ("lore", "companions")))
    typed = {
        name for name, each in field_types_of(type(character)).items() if _is_left_alone(game, name, each)
    }
    kept = {name: value for name, value in character if name.startswith("portrait") or name in (*own, *typed)}
    known = built_in(game.key).entries
    entries = (
        next(each for each in known if each.list == path and each.is_named(name))
        for path, names in start.taken.items()
        for name in names
    )
    blank = character.validated(kept | (character.model_extra or {}))
    return catalogue.filled_in(blank, {**start.values, **dict(_own_words(character))}, entries, new_id)


def _is_left_alone(game: Game[Character], name: str, field_type: FieldType) -> bool:
    """A field stays if no starting point writes it. In a game file, a choice may fill any but a text."""
    if field_type.meta.internal or (game.file and field_type.kind not in _TEXTS):
        return False
    written = (path for each in built_in(game.key).starting_points for path in (*each.values, *each.taken))
    return all(path.partition(".")[0] != name for path in written)


def _own_words(character: Character) -> Iterator[tuple[str, str]]:
    """Give the texts that the player wrote where the starting points would write theirs."""
    game = game_of(character)
    starts, blank = built_in(game.key).starting_points, game.character()
    for path in dict.fromkeys(path for each in starts for path in each.values):
        is_in_a_row = paths.field_type_at(blank, path.partition(".")[0]).kind == "many"
        if is_in_a_row or paths.field_type_at(blank, path).kind not in _TEXTS:
            continue
        text = paths.get(character, path)
        if text not in ("", paths.get(blank, path), *(each.values.get(path) for each in starts)):
            yield path, text


@cache
def _built_in(game: Game[Character], code: str, _included: tuple[str, ...]) -> BuiltIn:
    file = RESOURCES / "catalogues" / f"{game.id}.toml"
    both = (
        game.file.catalogue() if game.file else tomli.loads(file.read_text("utf-8")) if file.is_file() else {}
    )
    entries = []
    for path, rows in both.get("lists", {}).items():
        for row in rows:
            names, values = row["name"], _in_language(row, code)
            name, origin, about = values.pop("name"), Origin(values.pop("origin")), values.pop("about")
            others = tuple(names.values()) if isinstance(names, dict) else ()
            others += (values.pop("known as"),) if "known as" in values else ()
            our_price = both.get("our_prices", False) or origin is Origin.SUGGESTION
            ours = "" if game.file else values.pop("ours", "")
            entries.append(CatalogueEntry(path, name, origin, about, values, others, our_price, ours))
    starts = [
        StartingPoint(each["name"], each["about"], each["set"], each.get("take", {}), each.get("icon", ""))
        for each in _in_language(both.get("starts", []), code)
    ]
    return BuiltIn(entries, starts, _in_language(both.get("ideas", {}), code))


def _in_language(value: Any, code: str) -> Any:
    if isinstance(value, list):
        return [_in_language(each, code) for each in value]
    if isinstance(value, dict) and value.keys() != LANGUAGES.keys():
        return {key: _in_language(each, code) for key, each in value.items()}
    return value[code] if isinstance(value, dict) else value
