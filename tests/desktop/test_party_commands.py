"""A party played from the command line, with its records and their correction."""

import json
import shutil
from datetime import datetime, timedelta

import pytest

from desktop._cli import playing, records
from desktop._storage import row_blocks
from desktop._storage.file_format import decode
from rules._party.record import Record
from tests.using import on_disk

FULL = ("pv.max=40", "pv.current=40")


def log(cli, file):
    return json.loads(cli("log", file, "--json"))["records"]


def pv(*files):
    return [on_disk(file)["pv"]["current"] for file in files]


def contents(*files):
    return [file.read_bytes() for file in files]


def test_a_whole_fight(party_of, cli):
    party, files = party_of("terry", ["Ana", "Bor"], *FULL)
    cli("do", party, "add_foe", "game=terry", "name=Rat", "count=2", "pv=9")
    cli("do", party, "start_fight")
    cli("do", party, "set_initiative", "value=30", "--on", "bor")
    cli("do", party, "initiative", "--dice", "3,12,7")
    cli("do", party, "move", "place=2", "--on", "Ana")
    assert "▶ Ana" in cli("do", party, "next_turn")
    hit = json.loads(
        cli("do", party, "attack", "--on", "Ana", "--target", "Rat 2", "--dice", "30,6", "--json")
    )
    cli("do", party, "damage", "amount=5", "--on", "Ana", "--on", "Bor")
    cli("do", party, "remove", "--on", "Rat 1")
    assert (
        hit["report"]["outcome"],
        [foe["character"]["pv"]["current"] for foe in on_disk(party)["foes"]],
    ) == ("hit", [3])
    cli("do", party, "end_fight")
    listed, members = log(cli, party), [each["id"] for each in on_disk(party)["members"]]
    assert [each["action"] for each in listed][5:8] == ["next_turn", "attack", "damage"] and len(listed) == 10
    assert (listed[7]["params"], listed[7]["subjects"], listed[6]["dice"]) == (
        {"amount": 5},
        members,
        [30, 6],
    )
    assert (pv(*files), on_disk(party)["foes"]) == ([35, 35], [])
    assert not any(b"record" in each or b"Rat" in each for each in contents(*files))
    assert not any("turn ends" in each["text"] for each in json.loads(cli("get", party, "log")))
    assert "Dégâts" in cli("log", party, "--lang", "fr") and log(cli, files[0]) == []


def test_preparing_awarding_and_house_rules(party_of, cli, tmp_path):
    party, files = party_of("ami", ["Ida"])
    cli("new", "verne", axel := tmp_path / "axel.json", "--example")
    cli("do", party, "add_member", f"file={axel}")
    assert "already" in cli("do", party, "add_member", f"file={axel}", status=1)
    cli("do", party, "keep_foe", "game=ami", "name=Crabe")
    cli("do", party, "add_to_encounter", "encounter=Plage", "bestiary=crabe", "count=2")
    cli("do", party, "start_encounter", "encounter=plage")
    cli("do", party, "add_foe", "bestiary=Crabe")
    cli("do", party, "award_grid", "Ida.physique=2", "note=Bravo")
    cli("do", party, "house_rules", "game=ami", "malus_step=10")
    cli("do", party, "shared", "game=verne", "water_days=4")
    cli("do", party, "test", "talent=survie", "--on", "Ida", "--secret")
    saved, ida = on_disk(party), on_disk(files[0])
    assert [foe["character"]["name"] for foe in saved["foes"]] == ["Crabe 1", "Crabe 2", "Crabe 3"]
    assert (
        ida["xp"]["physique"],
        ida["options"]["malus_step"],
        saved["games"][1]["shared"]["water_days"],
    ) == (2, 10, 4)
    assert log(cli, party)[-1]["secret"] and "next_turn" in json.loads(cli("do", party, "--json"))["actions"]


def test_across_games_an_action_goes_by_its_kind(cli, tmp_path):
    files = [tmp_path / f"{game}.json" for game in ("ami", "terry")]
    for file in files:
        cli("new", file.stem, file, "--name", file.stem)
    cli("party", "new", party := tmp_path / "party.json", *files)
    cli("do", party, "damage", "amount=20", "type=magical", "--on", "ami", "--on", "terry")
    cli("do", party, "heal", "amount=3")
    assert (on_disk(files[0])["wounds"]["lost"], pv(files[1])) == (17, [8])
    cli("new", "verne", axel := tmp_path / "axel.json", "--name", "verne")
    cli("do", party, "add_member", f"file={axel}")
    cli(
        "do",
        party,
        "test",
        "ami.talent=survie",
        "trait=mental",
        "difficulty=9",
        "--on",
        "ami",
        "--on",
        "verne",
    )


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        (["damage", "amount=3"], 2, "--on"),
        (["damage", "amount=3", "--on", "Zed"], 1, "Zed"),
        (["damage", "amount=x", "--on", "Ana"], 2, "amount"),
        (["damage", "size=3", "--on", "Ana"], 2, "size"),
        (["fly", "--on", "Ana"], 2, "fly"),
        (["attack", "--on", "Ana", "--target", "Ana"], 1, "two different"),
        (["next_turn"], 1, "No fight"),
        (["add_foe", "game=chess", "name=Rook"], 2, "chess"),
        (["use_skill", "skill=Feu", "--on", "Ana", "--on", "Bor"], 1, "Ana: "),
    ],
)
def test_a_refusal_changes_nothing(party_of, cli, words, status, cause):
    party, files = party_of("terry", ["Ana", "Bor"])
    before = contents(party, *files)
    assert cause in cli("do", party, *words, status=status) and contents(party, *files) == before


def test_thirty_one_was_thirteen_three_turns_ago(party_of, cli):
    party, files = party_of("terry", ["Ana", "Bor"], *FULL)
    cli("do", party, "start_fight")
    cli("do", party, "damage", "amount=31", "--on", "Ana")
    for _turn in range(3):
        cli("do", party, "next_turn")
    cli("do", party, "damage", "amount=10", "--on", "Ana", "--on", "Bor")
    cli("set", files[0], "notes=Written meanwhile")
    assert (pv(*files), on_disk(files[0])["falls"]) == ([0, 30], 0)
    wrong = log(cli, party)[1]["id"]
    assert "0 → 17" in cli("correct", party, wrong, "amount=13")
    assert (pv(*files), on_disk(files[0])["notes"], log(cli, party)[1]["params"]) == (
        [17, 30],
        "Written meanwhile",
        {"amount": 13},
    )
    cli("correct", party, wrong, "--on", "Bor")
    assert pv(*files) == [30, 17]
    cli("correct", party, wrong, "--remove")
    assert (pv(*files), len(log(cli, party)), len(json.loads(cli("get", party, "log")))) == ([30, 30], 5, 3)


def test_a_lone_characters_records_follow_it_and_not_its_copy(cli, ida, tmp_path):
    copy = shutil.copy(ida, tmp_path / "copy.json")
    cli("do", ida, "damage", "amount=31")
    cli("do", copy, "damage", "amount=1")
    moved = ida.rename(ida.with_name("Bell.json"))
    (record,) = log(cli, moved)
    cli("correct", moved, record["id"], "amount=13")
    assert (on_disk(moved)["fatigue"]["lost"], on_disk(moved)["wounds"]["lost"]) == (13, 0)
    assert b"record" not in moved.read_bytes()


@pytest.mark.parametrize("obstacle", ["hand", "elsewhere", "refused", "dice", "yesterday"])
def test_what_cannot_be_replayed_changes_nothing_and_says_why(
    party_of, cli, elsewhere, monkeypatch, obstacle
):
    party, files = party_of("terry", ["Ana", "Bor"], *FULL)
    cli("do", party, "damage", "amount=31", "--on", "Ana")
    cause = "(Ana) was changed by hand"
    if obstacle == "hand":
        cli("set", files[0], "pv.current=20")
        cli("do", party, "damage", "amount=1", "--on", "Ana")
    elif obstacle == "elsewhere":
        with elsewhere():
            cli("do", files[0], "heal", "amount=2")
    elif obstacle == "refused":
        cause = "no longer apply"
        cli("do", party, "test", "stat=mental", "--on", "Ana")
    elif obstacle == "dice":
        cause = "other dice"
    else:
        cause, tomorrow = "this evening", datetime.now() + timedelta(days=1)
        for module in (playing, records):
            monkeypatch.setattr(module, "datetime", type("Clock", (), {"now": lambda: tomorrow}))
    before, new = (
        contents(party, *files),
        ["reaction=dodge", "attack_roll=50"] if obstacle == "dice" else ["amount=40"],
    )
    refusal = cli("correct", party, log(cli, party)[0]["id"], *new, status=1)
    assert (
        cause in refusal
        and ("--drop" if obstacle == "refused" else "adjust") in refusal
        and contents(party, *files) == before
    )
    cli("do", party, "adjust", "pv.current=27", "note=It was 13", "--on", "Ana")
    assert pv(files[0]) == [27] and "It was 13" in log(cli, party)[-1]["text"]
    assert ("replay" in on_disk(party)["records"][0]) == (obstacle != "yesterday")


def test_a_hand_edit_of_someone_else_is_in_nobodys_way(party_of, cli):
    party, files = party_of("terry", ["Ana", "Bor"], *FULL)
    cli("do", party, "damage", "amount=31", "--on", "Ana")
    cli("do", party, "damage", "amount=5", "--on", "Bor")
    cli("set", files[1], "ajd=100")
    cli("correct", party, log(cli, party)[0]["id"], "amount=13")
    assert (pv(*files), on_disk(files[1])["ajd"]) == ([27, 35], 100)


def test_the_gms_note_on_a_foe_survives_a_replay_of_its_arrival(party_of, cli):
    party, _files = party_of("terry", ["Ana"], *FULL)
    cli("do", party, "damage", "amount=31", "--on", "Ana")
    cli("do", party, "add_foe", "game=terry", "name=Rat")
    cli("set", party, "foes.0.notes=A spy")
    first, arrival = (each["id"] for each in log(cli, party))
    cli("correct", party, first, "amount=13")
    assert on_disk(party)["foes"][0]["notes"] == "A spy"
    assert "would be lost" in cli("correct", party, arrival, "--remove", status=1)


def test_the_losing_side_of_a_conflict_keeps_only_what_is_shown(party_of, cli, elsewhere):
    party, _files = party_of("terry", ["Ana"])
    cli("do", party, "start_fight")
    with elsewhere():
        cli(
            "do",
            theirs := shutil.copy(party, party.with_name("theirs.json")),
            "set_initiative",
            "value=3",
            "--on",
            "Ana",
        )
    cli("do", party, "set_initiative", "value=9", "--on", "Ana")
    shutil.copy(theirs, party)
    cli("set", party, "notes=x", "--keep", "mine")
    assert {each["params"]["value"]: "replay" in each for each in on_disk(party)["records"][1:]} == {
        3: False,
        9: True,
    }


def test_a_long_log_is_saved_and_kept_whole(party_of, cli):
    from desktop._storage.history import History
    from desktop._storage.saving import SavedFile

    party, _files = party_of("terry", ["Ana"])
    cli("do", party, "damage", "amount=1", "--on", "Ana")
    file = SavedFile.open(party)
    one = file.known.value
    file.sync(one.replace(records=[one.records[0].replace(id=f"r{at}") for at in range(751)]))
    cli("do", party, "damage", "amount=1", "--on", "Ana")
    latest = History(one.id).versions()[0]
    assert (
        latest.load().value == SavedFile.open(party).known.value
        and latest.outline()[1] == len(log(cli, party)) == 752
    )
    assert len(list(latest.file.parent.glob("*.rows"))) == 3


@pytest.mark.parametrize("bytes_at_once", [1, 200, 50_000])
def test_a_log_is_read_alike_in_parts_of_any_size(party_of, cli, monkeypatch, bytes_at_once):
    party, _files = party_of("terry", ["Ana"])
    for amount in range(1, 8):
        cli("do", party, "damage", f"amount={amount}", "--on", "Ana")
    data = party.read_bytes()
    expected = decode(json.dumps(json.loads(data)).encode(), party).value
    monkeypatch.setattr(row_blocks, "_BYTES_AT_ONCE", bytes_at_once)
    assert tuple(row_blocks.decode_rows(data, "records", Record)[1]) == expected.records
    assert decode(data, party).value == expected
    before, _key, after = data.rpartition(b'"action":')
    assert decode(before + b'"Action":' + after, party).value == expected
