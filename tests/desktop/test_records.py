"""What a record says: its headline, its words once a message is reworded, and those of older files."""

import ast
import json
import shutil
from datetime import datetime
from pathlib import Path

import pytest

from desktop._cli import playing, records
from desktop._storage.file_format import load
from rules._party.record import summary_of
from tests.using import on_disk
from ui._language import translate

ROOT = Path(__file__).parents[2]
FULL = ("pv.max=40", "pv.current=40")


def last_summary(party):
    summary = summary_of(load(party).value.records[-1])
    return translate(summary.headline).replace("\u00a0", " "), summary.tone


def test_a_headline_names_its_thing_and_each_subjects_number(party_of, cli):
    party, (ana, _bor, cid) = party_of("terry", ["Ana", "Bor", "Cid"], *FULL, "stats.mental=50")
    cli("set", cid, "armour.physical=9")
    cli("do", party, "damage", "amount=5", "--on", "Ana", "--on", "Bor", "--on", "Cid")
    assert last_summary(party)[0] == "Damage 5 · Ana PV −5 ; Bor PV −5 ; Cid —"
    cli("do", party, "test", "stat=mental", "--on", "Ana", "--on", "Bor", "--dice", "20,80")
    assert last_summary(party)[0] == "Mental · Ana Success 20 ; Bor Failure 80"
    cli("set", ana, 'skills=[{"name": "Fireball", "cost": 3}]', "pm.max=9", "pm.current=9")
    cli("do", party, "use_skill", "skill=Fireball", "--on", "Ana")
    assert last_summary(party)[0] == "Fireball · PM −3"
    cli("do", party, "afflict", "condition=empoisonnement", "--on", "Ana")
    cli("do", party, "start_fight")
    cli("do", party, "next_turn")
    assert last_summary(party)[0] == "Poison · PV −5"


def test_a_fatal_fall_is_no_green_success(party_of, cli):
    party, _files = party_of("ami", ["Ida"])
    cli("do", party, "fall", "metres=10", "--on", "Ida", "--dice", ",".join("554" + "6" * 10))
    headline, tone = last_summary(party)
    assert headline.startswith("Fall · Wound") and tone == ""


def test_a_reworded_message_shows_as_it_was_written_and_players_get_only_their_own(party_of, cli):
    party, _files = party_of("terry", ["Ana"], *FULL)
    cli("do", party, "add_foe", "game=terry", "name=Rat")
    cli("do", party, "attack", "--on", "Rat", "--target", "Ana", "--dice", "30,6", "--lang", "fr")
    shown = [cli("log", party, "--lang", "fr"), cli("show", party, "--players", "--lang", "fr")]
    assert "Hit" in cli("log", party) and "Touché" in shown[1]
    party.write_text(party.read_text("utf-8").replace('"terry:', '"terry:Once: '), "utf-8")
    assert [cli("log", party, "--lang", "fr"), cli("show", party, "--players", "--lang", "fr")] == shown


def test_all_the_lines_of_an_old_log_become_records(cli, tmp_path):
    lines = [
        {"id": f"l{at}", "text": f"Line {at}", "evening": "2025-01-01", "time": ""} for at in range(50_000)
    ]
    file = tmp_path / "old.json"
    file.write_text(json.dumps({"format": "feuillet-party", "version": 1, "party": {"log": lines}}))
    cli("set", file, "name=Old")
    assert "log" not in on_disk(file) and json.loads(cli("get", file, "log")) == lines
    assert cli("get", file, "log.49999.text", "log.l7.text") == '"Line 49999"\n"Line 7"\n'


def test_what_version_2_stored_twice_or_apart_is_joined(cli, tmp_path, home):
    terry = {"talents": ["erudit"], "other_talents": ["agilite", "Forge"]}
    verne = {"weapons": [{"name": "Pic", "bonus": 0, "damage": "", "damage_roll": "3D6!"}]}
    party = {
        "foes": [{"id": "t", "game": "terry", "character": terry}],
        "encounters": [{"foes": [{"game": "verne", "character": verne}]}],
        "loot": [{"origin": {"game": "verne", "list": "weapons", "values": {"damage_roll": "2D6!"}}}],
        "fight": {"round": 2, "turn": "t", "order": [{"id": "t"}], "played": ["t"], "played_at": "1 t"},
    }
    envelopes = {
        "terry": {"format": "feuillet-character", "game": "terry", "character": terry},
        "party": {"format": "feuillet-party", "party": party},
    }
    for name, envelope in envelopes.items():
        (file := tmp_path / f"{name}.json").write_text(json.dumps(envelope | {"version": 2}))
        cli("set", file, "name=Saved")
        assert not any(
            each in file.read_text("utf-8") for each in ("other_talents", "damage_roll", "played_at")
        )
    saved = on_disk(tmp_path / "party.json")
    assert on_disk(tmp_path / "terry.json")["talents"] == ["erudit", "agilite", "Forge"]
    assert saved["foes"][0]["character"]["talents"] == ["erudit", "agilite", "Forge"]
    assert saved["encounters"][0]["foes"][0]["character"]["weapons"][0]["damage"] == "3D6!"
    assert (saved["loot"][0]["origin"]["values"], saved["fight"]["played"]) == ({"damage": "2D6!"}, None)
    entry = {"list": "weapons", "name": "Pic", "values": {"damage": "", "damage_roll": "3D6!"}}
    (folder := home / "library" / "Catalogues").mkdir(parents=True)
    (folder / "verne.user.catalogue").write_text(json.dumps({"entries": [entry]}))
    assert '"3D6!"' in cli("catalogue", "verne", "weapons", "--json")


@pytest.fixture
def that_evening(home, monkeypatch):
    """It is still the evening on which 4c77181 wrote the party's last records."""
    shutil.copytree(ROOT / "tests/fixtures/4c77181/library", home / "library")
    for module in (playing, records):
        monkeypatch.setattr(
            module, "datetime", type("Clock", (), {"now": lambda: datetime(2026, 12, 19, 23)})
        )
    return home / "library" / "Groupe.json", home / "library" / "Terry.json"


def test_tonights_records_of_the_last_release_can_be_corrected(that_evening, cli):
    party, terry = that_evening
    blow = "re1961a35b1"  # 20 damage against a defence of 13
    cli("set", terry, "ajd=5")
    cli("do", party, "damage", "amount=14", "--on", on_disk(terry)["name"])
    turn = on_disk(party)["fight"]
    cli("correct", party, blow, "amount=30")
    assert (on_disk(terry)["pv"]["current"], on_disk(terry)["ajd"], on_disk(party)["fight"]) == (49, 5, turn)
    cli("correct", party, blow, "--remove")
    assert on_disk(terry)["pv"]["current"] == 66


def test_one_of_them_is_not_replayed_on_armour_that_was_changed_since(that_evening, cli):
    party, terry = that_evening
    cli("set", terry, "armour.physical=1")
    assert "changed by hand" in cli("correct", party, "re1961a35b1", "amount=30", status=1)


def test_no_shared_code_asks_an_actions_name_or_a_requests_mode():
    asking, files = [], [file for top in ("rules", "ui", "desktop") for file in (ROOT / top).rglob("*.py")]
    for file in (each for each in files if "games" not in each.parts):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Compare | ast.Match):
                parts = list(ast.walk(node.subject if isinstance(node, ast.Match) else node))
                read = {each.attr for each in parts if isinstance(each, ast.Attribute)}
                has_a_name = any(
                    isinstance(each, ast.Constant) and isinstance(each.value, str) for each in parts
                )
                if "mode" in read or ("action" in read and has_a_name):
                    asking.append(file.relative_to(ROOT).as_posix())
    assert asking == ["rules/_play/lookup.py"]
