"""A game file's catalogue, starting points and example. They are read only when they are wanted."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from rules._core import catalogue
from rules._core.catalogue import FOES, CatalogueEntry
from rules._core.engine import read_params
from rules._core.game import Game
from rules._dice.notation import parse_dice
from rules._game_files.sheet import SheetRules
from rules._game_files.source import TomlTable, unknown
from rules._model import paths
from rules._model.character import Character
from rules._model.errors import FeuilletError
from rules._model.field_types import field_types_of
from rules._model.parsing import read_value, search_key
from rules._model.text import both_languages


@contextmanager
def _located(table: TomlTable, *keys: str) -> Iterator[None]:
    try:
        yield
    except FeuilletError as error:
        raise table.error(error.message, *keys) from None


def _two(value: object) -> Any:
    return dict(zip(("fr", "en"), both_languages(value), strict=True)) if isinstance(value, str) else value


def _french(value: Any) -> Any:
    if isinstance(value, dict):
        return (
            value["fr"]
            if value.keys() == {"fr", "en"}
            else {key: _french(each) for key, each in value.items()}
        )
    return list(map(_french, value)) if isinstance(value, list) else value


class Content:
    def __init__(self, root: TomlTable, sheet: SheetRules, game: Game[Character]) -> None:
        self._root, self._sheet, self._game = root, sheet, game

    @cached_property
    def catalogue(self) -> dict[str, Any]:
        """As a built-in game's catalogue file has it."""
        texts = (each for each in self._sheet.declared.values() if "ideas" in each.table.raw)
        ideas = {
            "name": self._root.words("names"),
            **{each.path: each.table.words("ideas") for each in texts},
        }
        starts = [
            {
                "name": _two(each.get("name", str)),
                "about": _two(each.get("about", str, "")),
                **self._start(each.only("name", "about", "set", "take")),
            }
            for each in self._root.tables("starts")
        ]
        return {
            "lists": self._lists,
            "starts": starts,
            "ideas": {path: list(map(_two, words)) for path, words in ideas.items() if words},
        }

    @cached_property
    def example(self) -> Character:
        """In French, like the others. It begins as the first starting point."""
        table = self._root.table("example").only("name", "player", "notes", "set", "take")
        character = self._game.character()
        for each in (*self._root.tables("starts")[:1], table):
            character = self._built(character, self._start(each))
        who = {key: both_languages(table.get(key, str, ""))[0] for key in ("name", "player", "notes")}
        with _located(table):
            return character.replace(**who, creating=False)

    @cached_property
    def _lists(self) -> dict[str, list[dict[str, Any]]]:
        lists: dict[str, list[dict[str, Any]]] = {}
        known = catalogue.lists_of(self._game)
        for key, origin in (("catalogue", "game"), ("suggestions", "suggestion")):
            for path, table in self._root.table(key).only(*known).entries():
                for name, each in table.entries("about", ids=False):
                    values = self._values(
                        each,
                        [
                            name
                            for name in field_types_of(known[path].type)
                            if name not in ("id", "name", "modifiers")
                        ],
                    )
                    with _located(each):
                        catalogue.check(self._game, CatalogueEntry(path, name, values=_french(values)))
                    lists.setdefault(path, []).append(
                        {
                            "name": _two(name),
                            "origin": origin,
                            "about": _two(each.get("about", str, "")),
                            **values,
                        }
                    )
        return lists

    def _values(self, table: TomlTable, names: list[str]) -> dict[str, Any]:
        table.only("about", *names, *["effects"] * (FOES not in table.path))
        values = {
            key: _two(each) for key, each in table.raw.items() if key not in ("about", "effects", "use")
        }
        if "text" in names and "about" in table.raw:
            values.setdefault("text", _two(table.raw["about"]))
        if "effects" in table.raw:
            effects = table.table("effects").only(
                *(
                    name
                    for name, each in self._sheet.derived.items()
                    if each.word("type", ("number", "flag"), "") != "flag"
                )
            )
            values["modifiers"] = [{"target": name, "amount": effects.get(name, int)} for name in effects.raw]
        if "use" in table.raw:
            use, actions = table.table("use"), {each.id: each for each in self._game.actions}
            action, dice = actions[use.word("action", actions)], use.get("dice", str, "")
            params = {key: each for key, each in use.raw.items() if key not in ("action", "dice")}
            with _located(use):
                read_params(
                    action.params,
                    params | ({action.amount: max(1, parse_dice(dice).bounds[0])} if dice else {}),
                )
            values["use"] = {"action": action.id, "params": params, "dice": dice}
        return values

    def _start(self, table: TomlTable) -> dict[str, Any]:
        declared, values = self._sheet.declared, {}
        known = {
            name: each
            for each in declared.values()
            if each.type not in ("group", "list")
            for name in (each.id, each.path)
        }
        for name, holder, key in table.table("set").flattened():
            place = known.get(name.removesuffix(".lost"))
            if place is None or (place.type == "gauge") != name.endswith(".lost"):
                names = (f"{each}.lost" if one.type == "gauge" else each for each, one in known.items())
                raise holder.error(unknown(name, names), key)
            path = name if place.type == "gauge" else place.path
            values[path] = _two(holder.raw[key])
            with _located(holder, key):
                self._built(self._game.character(), {"set": {path: values[path]}, "take": {}})
        take, taken = (
            table.table("take").only(*(each for each in self._lists if each != FOES)),
            dict[str, list[str]](),
        )
        for path in take.raw:
            entries = {search_key(word): each for each in self._lists[path] for word in each["name"].values()}
            if missing := next((each for each in take.words(path) if search_key(each) not in entries), None):
                raise take.error(unknown(missing, entries), path)
            taken[path] = [entries[search_key(each)]["name"]["fr"] for each in take.words(path)]
        return {"set": values, "take": taken}

    def _built(self, character: Character, start: dict[str, Any]) -> Character:
        for path, raw in _french(start["set"]).items():
            character = paths.put(
                character, path, read_value(paths.field_type_at(character, path), raw, path)
            )
        for path, names in start["take"].items():
            for name in names:
                row = next(_french(each) for each in self._lists[path] if each["name"]["fr"] == name)
                entry = CatalogueEntry(
                    path,
                    name,
                    values={key: each for key, each in row.items() if key not in ("name", "origin", "about")},
                )
                row_id = f"row{len(paths.get(character, path)) + 1}"
                character = catalogue.with_item(character, path, catalogue.item_of(self._game, entry, row_id))
        return character
