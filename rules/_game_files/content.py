"""A game file's catalogue, starting points and example. They are read only when they are wanted."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import count
from typing import Any

from rules._core import catalogue
from rules._core.game import Game
from rules._game_files import keys
from rules._game_files.entries import in_both, in_one
from rules._game_files.scene import Rules
from rules._game_files.source import TomlTable
from rules._model import paths
from rules._model.character import Character
from rules._model.installation import Installed


class Content:
    def __init__(self, root: TomlTable, rules: Rules, game: Game[Character]) -> None:
        self._root, self._sheet, self._entries, self._game = root, rules.sheet, rules.entries, game
        self._catalogue: tuple[object, dict[str, Any]] = None, {}

    def catalogue(self) -> dict[str, Any]:
        """Give it as a built-in game's catalogue file has it."""
        if self._catalogue[0] is not (index := self._entries.all()):
            lists = {
                list_id: [
                    {
                        "name": in_both(each.name),
                        "origin": each.origin,
                        "known as": each.id,
                        "about": in_both(each.table.get("about", str, "")),
                        **self._entries.values(each),
                    }
                    for each in entries.values()
                    if each.origin != "fixed"
                ]
                for list_id, entries in index.items()
            }
            self._catalogue = index, {"lists": lists, "starts": self.starts(), "ideas": self._ideas()}
        return self._catalogue[1]

    def starts(self) -> list[dict[str, Any]]:
        found = []
        for each in self._root.tables("starts"):
            with each.noting():
                about = {
                    "about": in_both(each.only(keys.START).get("about", str, "")),
                    "icon": each.option("icon", keys.ICONS),
                }
                found.append({"name": in_both(each.get("name", str)), **about, **self._start(each)})
        return found

    @cached_property
    def example(self) -> Character:
        """It is in French, like the others, and begins as the first starting point."""
        table = self._root.table("example").only(keys.EXAMPLE)
        with _in_french():
            character = self._game.character()
            for each in (*self._root.tables("starts")[:1], table):
                with each.noting():
                    character = self._built(character, self._start(each))
            with table.noting():
                who = {key: in_one(in_both(table.get(key, str, ""))) for key in ("name", "player", "notes")}
                character = character.replace(**who, creating=False)
        return character

    def _ideas(self) -> dict[str, Any]:
        texts = (each for each in self._sheet.declared.values() if "ideas" in each.table)
        ideas = {
            "name": self._root.words("names"),
            **{each.path: each.table.words("ideas") for each in texts},
        }
        return {path: in_both(words) for path, words in ideas.items() if words}

    def _start(self, table: TomlTable) -> dict[str, Any]:
        """Its choices come first, so that a figure given beside them has the last word."""
        places, values, blank = self._places(), {}, self._game.character()
        given = sorted(
            table.table("set").flattened(), key=lambda each: places.get(each[0], ("", ""))[1] != "choice"
        )
        for name, holder, key in given:
            with holder.noting(key):
                if self._is_a_cell_of_an_entry(name):
                    values[name] = in_both(holder.raw[key])
                    continue
                if name not in places:
                    raise holder.unknown(name, places, key)
                self._built(blank, {"set": {places[name][0]: in_both(holder.raw[key])}, "take": {}})
                values[places[name][0]] = in_both(holder.raw[key])
        take, taken = table.table("take"), dict[str, list[str]]()
        for list_id in take.raw:
            with take.noting(list_id):
                if list_id == catalogue.FOES or list_id not in self._entries.all():
                    raise take.unknown(list_id, self._entries.all().keys() - {catalogue.FOES}, list_id)
                taken[list_id] = [self._french_name(take, list_id, each) for each in take.words(list_id)]
        return {"set": values, "take": taken}

    def _is_a_cell_of_an_entry(self, path: str) -> bool:
        list_id, entry_id, column = [*path.split("."), "", ""][:3]
        rules = self._sheet.lists.get(list_id) if self._sheet.is_new else None
        return bool(
            rules
            and column in rules.columns
            and entry_id in self._entries.all()[list_id].keys() - rules.fixed.keys()
        )

    def _french_name(self, take: TomlTable, list_id: str, wanted: str) -> str:
        if (entry := self._entries.find(list_id, wanted)) is None:
            raise take.unknown(wanted, (each.id for each in self._entries.all()[list_id].values()), list_id)
        return str(in_both(entry.name)["fr"])

    def _places(self) -> dict[str, tuple[str, str]]:
        """Give the path and the type of all that a starting point can set."""
        places: dict[str, tuple[str, str]] = {}
        for each in (each for each in self._sheet.declared.values() if each.type not in ("group", "list")):
            lost = ".lost" * (each.type == "gauge")
            places |= dict.fromkeys((each.id + lost, each.path + lost), (each.path + lost, each.type))
        for rules in self._sheet.lists.values():
            stored = [
                each.id + ".lost" * (each.type == "gauge")
                for each in rules.columns.values()
                if each.definition
            ]
            places |= {
                path: (path, "cell")
                for row in rules.fixed
                for key in stored
                if (path := f"{rules.id}.{row}.{key}")
            }
        return places

    def _built(self, character: Character, start: dict[str, Any]) -> Character:
        entries = [
            catalogue.CatalogueEntry(
                list_id, in_one(in_both(entry.name)), values=in_one(self._entries.values(entry))
            )
            for list_id, names in start["take"].items()
            for entry in filter(None, (self._entries.find(list_id, name) for name in names))
        ]
        serial = count(1 + sum(len(paths.get(character, each)) for each in start["take"]))
        return catalogue.filled_in(character, in_one(start["set"]), entries, lambda: f"row{next(serial)}")


@contextmanager
def _in_french() -> Iterator[None]:
    language, Installed.language = Installed.language, "fr"
    try:
        yield
    finally:
        Installed.language = language
