"""The file format's promises. Files in tests/fixtures never change: later versions add their own."""

import json
from pathlib import Path

import jsonschema
import pytest

from desktop._storage.file_format import VERSION, encode, load
from rules import game_ids
from rules._model.paths import unknown_fields
from tools import schema
from ui._resources import RESOURCES

FIXTURES = Path(__file__).parents[1] / "fixtures"
FILES = sorted(FIXTURES.glob("v*/*.json"))


def leaves_of(value, path=""):
    if not isinstance(value, dict | list):
        return {path: value}
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return {
        inner: printed for key, each in items for inner, printed in leaves_of(each, f"{path}.{key}").items()
    }


def assert_opens_whole(file, stored):
    """Every value is still there, in its place or where a migration puts it."""
    old, new = json.loads(file.read_bytes()), json.loads(encode(stored))
    assert (new.pop("version"), list(unknown_fields(stored.value))) == (VERSION, [])
    if old.pop("version") < 3 and "party" in old:
        lines, records = old["party"].pop("log"), old["party"].pop("records", [])
        assert [each.model_dump(include=set(lines[0])) for each in stored.value.log] == lines
        kept = {each["id"]: each for each in new["party"]["records"]}
        for record in records:
            assert all(kept[record["id"]][key] == record[key] for key in record.keys() - {"shown", "replay"})
            assert ("replay" in kept[record["id"]]) == ("replay" in record)
    old, new = leaves_of(old), leaves_of(new)
    assert {path: new.get(path) for path in old} == old


def test_every_format_version_has_its_fixtures():
    for version in range(1, VERSION + 1):
        assert {file.stem for file in (FIXTURES / f"v{version}").iterdir()} >= {*game_ids(), "party"}


@pytest.mark.parametrize("file", FILES, ids=lambda file: f"{file.parent.name}/{file.stem}")
def test_a_released_file_opens_whole(file, cli):
    stored = load(file)
    assert_opens_whole(file, stored)
    assert stored.value.name in cli("show", file)


def test_the_published_schema_is_that_of_the_models_and_tells_good_from_bad():
    published = json.loads(schema.FILE.read_bytes())
    assert published == schema.schema(), "run python -m tools.schema"
    validator = jsonschema.Draft202012Validator(published)
    for file in [*(FIXTURES / f"v{VERSION}").iterdir(), *(RESOURCES / "examples").glob("*.json")]:
        validator.validate(json.loads(file.read_bytes()))
    party = json.loads((FIXTURES / f"v{VERSION}" / "party.json").read_bytes())
    party["party"]["foes"][0]["character"]["pv"]["max"] = "many"
    assert not validator.is_valid(party)
