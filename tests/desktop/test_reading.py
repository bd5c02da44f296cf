"""Files as people save them, and files that are not ours."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from desktop._storage.disk import FileError
from desktop._storage.file_format import TooNew, decode, encode, load
from desktop._storage.library import free_path, safe_stem
from desktop._storage.migrations import MIGRATIONS
from rules import game_ids
from rules._model import limits
from tests.using import on_disk
from ui._language import translate
from ui._resources import RESOURCES

FILE = Path("Ida.json")
EXAMPLES = {
    name: (RESOURCES / "examples" / f"{name}.json").read_text("utf-8") for name in [*game_ids(), "party"]
}


def mapped(value, printed=lambda each: each, key=lambda each: each, order=list):
    if isinstance(value, dict):
        # A step's parameters are read when it is played, which test_things.py tries with such numbers.
        return {
            key(name): each if name == "params" else mapped(each, printed, key, order)
            for name, each in order(value.items())
        }
    return (
        [mapped(each, printed, key, order) for each in value] if isinstance(value, list) else printed(value)
    )


def rewritten(**how):
    return lambda text: json.dumps(mapped(json.loads(text), **how)).encode()


def in_windows_1252(text):
    return "".join(
        each if each.encode("cp1252", "ignore") else json.dumps(each)[1:-1] for each in text
    ).encode("cp1252")


VARIANTS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16, big-endian": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "windows-1252": in_windows_1252,
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "reordered keys": rewritten(order=reversed),
    "keys in capitals": rewritten(key=str.upper),
    "numbers in quotes": rewritten(
        printed=lambda each: f" {each}".replace("-", "−") if type(each) is int else each
    ),
    "numbers with decimals": rewritten(printed=lambda each: float(each) if type(each) is int else each),
    "flags as words": rewritten(
        printed=lambda each: ("VRAI" if each else "FAUX") if type(each) is bool else each
    ),
    "ids in capitals": rewritten(
        printed=lambda each: each.upper() if each in (*game_ids(), "melee", "physical", "combat") else each
    ),
}


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("name", EXAMPLES)
def test_a_file_saved_another_way_is_the_same_character(name, variant):
    if (name, variant) == ("party", "ids in capitals"):
        text = EXAMPLES[name].replace('"game": "terry"', '"game": "Terry"')
        assert decode(text.encode(), FILE) == decode(EXAMPLES[name].encode(), FILE)
    else:
        assert decode(VARIANTS[variant](EXAMPLES[name]), FILE) == decode(EXAMPLES[name].encode(), FILE)


def character_file(body="{}", version=1, game="ami"):
    envelope = f'"format": "feuillet-character", "version": {version}, "game": "{game}"'
    return f'{{{envelope},\n"character": {body}}}'.encode()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"[1]", "not a Feuillet"),
        (character_file()[:-9], "line 2: the text stops"),
        (character_file('{"name": "a",, }'), "line 2, column"),
        (character_file('{"threshold": "1,000"}'), "character.threshold"),
        (character_file('{"threshold": 2.5}'), "2.5"),
        (character_file('{"threshold": NaN}'), "line 2: “NaN”"),
        (character_file('{"threshold": null}'), "character.threshold: “null”"),
        (character_file('{"threshold": true}'), "character.threshold"),
        (character_file('{"threshold": 5000000000}'), "too high"),
        (character_file('{"threshold": 1, "threshold": 2}'), "twice"),
        (character_file('{"threshold": 1, "Threshold": 2}'), "twice"),
        (character_file('{"weapons": [{}, {"reach": "far"}]}'), "character.weapons.1.reach"),
        (character_file('{"name": "\\ud800"}'), "half"),
        (character_file('{"name": "?"}').replace(b"?", b"\x81"), "encoding is unknown"),
        (character_file(game="chess"), "chess"),
        (character_file(version=0), "format 0"),
        (character_file('{"x": ' + "[" * 40 + "]" * 40 + "}"), "nested"),
        (character_file("[" * 100_000), "nested"),
        (character_file('{"x": ' + "9" * 9000 + "}"), "digits"),
        (character_file(json.dumps({"name": "x" * (limits.LINE_CHARACTERS + 1)})), "longer than"),
        (character_file(json.dumps({"counters": [{}] * (limits.ROWS + 1)})), "rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_cause(data, cause):
    with pytest.raises(FileError) as raised:
        decode(data, FILE)
    assert translate(raised.value.message).startswith("Ida.json: ") and cause in translate(
        raised.value.message
    )


def test_a_huge_file_is_refused(tmp_path):
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    with pytest.raises(FileError, match="MB"):
        load(tmp_path / "huge.json")


def test_a_newer_file_is_refused_and_never_rewritten(cli, tmp_path):
    (file := tmp_path / "new.json").write_bytes(data := character_file('{"shape": "unheard of"}', version=4))
    with pytest.raises(TooNew):
        load(file)
    assert "newer" in cli("set", file, "name=x", status=1)
    assert file.read_bytes() == data


def test_an_older_file_is_migrated_before_it_is_validated(monkeypatch):
    monkeypatch.setitem(MIGRATIONS, 1, lambda old: old | {"character": {"name": old["character"]["nom"]}})
    assert decode(character_file('{"nom": "Ida"}'), FILE).value.name == "Ida"


def test_unknown_fields_are_kept_and_warned_of(cli, tmp_path):
    body = '{"mood": {"a": [1.5]}, "fatigue": {"why": "heat"}, "weapons": [{"maker": "Colt"}]}, "tool": 7'
    (file := tmp_path / "any name, no extension").write_bytes(character_file(body))
    assert all(name in cli("check", file) for name in ("mood", "fatigue.why", "weapons.0.maker", "tool"))
    cli("do", file, "damage", "amount=3")
    saved = on_disk(file)
    assert (saved["mood"], saved["fatigue"]["why"], saved["weapons"][0]["maker"]) == (
        {"a": [1.5]},
        "heat",
        "Colt",
    )
    assert json.loads(file.read_bytes())["tool"] == 7


def test_missing_and_twin_ids_come_out_the_same_each_time():
    data = character_file('{"counters": [{"id": "row2"}, {}, {"id": "row2"}, {"id": "a.b"}]}')
    assert [row.id for row in decode(data, FILE).value.counters] == ["row2", "row2x", "row3", "row4"]
    assert decode(data, FILE).value.id == decode(data, FILE).value.id != ""


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["id", "name", "game", "x"]), inner)
    ),
    max_leaves=5,
)


@given(st.sampled_from(list(EXAMPLES)), st.data())
def test_any_value_anywhere_is_read_whole_or_refused_by_our_own_error(name, data):
    root = place = json.loads(EXAMPLES[name])
    while True:
        key = data.draw(st.sampled_from(list(place) if isinstance(place, dict) else range(len(place))))
        if not (isinstance(place[key], dict | list) and place[key]) or data.draw(st.integers(0, 5)) == 5:
            break
        place = place[key]
    place[key] = data.draw(JSON)
    try:
        stored = decode(json.dumps(root).encode(), FILE)
    except FileError as error:
        assert translate(error.message)
    else:
        assert decode(encode(stored), FILE) == stored


@given(st.integers(0, 3000), st.integers(0, 20), st.binary(max_size=6))
def test_any_damage_to_the_bytes_is_read_or_refused_by_our_own_error(start, length, noise):
    data = EXAMPLES["party"].encode()
    try:
        assert decode(data[:start] + noise + data[start + length :], FILE).value.members is not None
    except FileError as error:
        assert translate(error.message)


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("../x", "x"),
        ("CON", "_CON"),
        ("nul.txt", "_nul.txt"),
        ("<b>Zoé</b> & Cie", "b Zoé b & Cie"),
        (" . ", "Feuillet"),
        ("a\nb", "a b"),
        ("é" * 200, "é" * 60),
    ],
)
def test_a_name_gives_a_safe_file_name(name, stem):
    assert safe_stem(name) == stem


def test_names_alike_give_distinct_files(tmp_path):
    for name in ("Zoé", "ZOE", "zoé"):
        free_path(tmp_path, name).touch()
    assert sorted(each.name for each in tmp_path.glob("*.json")) == ["ZOE 2.json", "Zoé.json", "zoé 3.json"]
