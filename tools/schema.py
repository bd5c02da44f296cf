"""Writes docs/feuillet.schema.json from the models: `python -m tools.schema`."""

import json
from pathlib import Path
from typing import Any

from pydantic.json_schema import models_json_schema

from desktop._storage.file_format import CHARACTER_FORMAT, PARTY_FORMAT, REVISIONS_KEPT, VERSION
from rules import game_ids
from rules._model.fields import Model
from rules._party.party import Foe, Party, PartyGameSettings
from rules._registry import load_game

FILE = Path(__file__).parent.parent / "docs" / "feuillet.schema.json"


def schema() -> dict[str, Any]:
    games = [load_game(game_id) for game_id in game_ids()]
    options = {game.id: type(game.character().options) for game in games}
    models: list[type[Model]] = [
        Party,
        Foe,
        PartyGameSettings,
        *options.values(),
        *(each for game in games for each in (game.character, game.shared)),
    ]
    references, definitions = models_json_schema([(model, "validation") for model in models])

    def of(model: type[Model]) -> Any:
        return references[model, "validation"]

    def file(name: str, **content: Any) -> dict[str, Any]:
        revisions = {"type": "array", "items": {"type": "string"}, "maxItems": REVISIONS_KEPT}
        properties = {
            "format": {"const": name},
            "version": {"const": VERSION},
            "revisions": revisions,
            "saves": {"type": "object", "additionalProperties": {"type": "integer"}},
            **content,
        }
        return {"type": "object", "properties": properties, "required": ["format", "version", *content]}

    of_a_file = {"type": "string", "not": {"enum": list(game_ids())}}

    def by_game(model: type[Model], fields: dict[str, dict[str, Any]]) -> None:
        """What a foe or a game's table holds depends on its `game`."""
        cases = [{"properties": {"game": {"const": game_id}, **held}} for game_id, held in fields.items()]
        definitions["$defs"][of(model)["$ref"].rpartition("/")[2]]["oneOf"] = [
            *cases,
            {"properties": {"game": of_a_file}},
        ]

    by_game(Foe, {game.id: {"character": of(game.character)} for game in games})
    by_game(
        PartyGameSettings,
        {game.id: {"house_rules": of(options[game.id]), "shared": of(game.shared)} for game in games},
    )
    texts = {"type": "object", "additionalProperties": {"type": "string"}}
    characters = [
        file(CHARACTER_FORMAT, game={"const": game.id}, character=of(game.character)) for game in games
    ]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"A Feuillet file, format version {VERSION}",
        "oneOf": [
            *characters,
            file(CHARACTER_FORMAT, game=of_a_file, character={"type": "object"}, definitions=texts),
            file(PARTY_FORMAT, party=of(Party)),
        ],
        **definitions,
    }


if __name__ == "__main__":
    FILE.write_text(json.dumps(schema(), indent=1, ensure_ascii=False) + "\n", "utf-8")
