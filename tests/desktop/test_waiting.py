"""What waits for an answer: it is stored, shown above the table, and settled by a click or a command."""

import json

import pytest

from rules._core.context import RandomDice
from rules._play.action import Request
from rules._registry import load_game
from tests.desktop.board import click_row
from tests.laws.tables import table_of
from tests.playing import RUNNER
from tests.using import button, click, on_disk, press, settle, type_in, wait_until_saved, words_in

FULL = ("pv.max=40", "pv.current=40", "stats.physique=50")


def pending(cli, file):
    return json.loads(cli("get", file, "pending"))


def last_record(cli, file, back=1):
    return json.loads(cli("log", file, "--json"))["records"][-back]


@pytest.fixture
def blow(party_of, cli):
    """A Rat has hit Ana, who has yet to react. Returns the party's file, Ana's, and the damage."""
    party, files = party_of("terry", ["Ana", "Bor"], *FULL)
    cli("do", party, "add_foe", "game=terry", "name=Rat")
    cli("do", party, "start_fight")
    cli("do", party, "attack", "ask=true", "--on", "Rat", "--target", "Ana", "--dice", "30,6")
    return party, files[0], pending(cli, party)[0]["params"]["amount"]


def test_a_blow_waits_through_other_actions_undo_and_a_restart(blow, launch, cli, qtbot):
    party, ana, damage = blow
    window = launch(party)
    question = f"Rat hits Ana for {damage}."
    click_row(window, "Bor")
    type_in("5\n")
    press("Ctrl+T")
    assert question in words_in(window.view.cards) and window.view.cards.isVisible()
    click(button(window.view.cards, "Take the blow"))
    wait_until_saved(qtbot, window)
    assert (on_disk(ana)["pv"]["current"], pending(cli, party)) == (40 - damage, [])
    assert not window.view.cards.isVisible()
    press("Ctrl+Z")
    wait_until_saved(qtbot, window)
    assert on_disk(ana)["pv"]["current"] == 40 and question in words_in(window.view.cards)
    click(button(window.view.cards, "Dismiss"))
    wait_until_saved(qtbot, window)
    assert (on_disk(ana)["pv"]["current"], pending(cli, party)) == (40, [])


@pytest.mark.parametrize("way", ["settle", "offer", "offer with its target"])
def test_a_script_answers_by_the_row_or_by_the_offer(blow, cli, way):
    party, ana, damage = blow
    (row,) = pending(cli, party)
    assert (row["action"], row["on"]) == ("take_blow", on_disk(party)["members"][0]["id"])
    words = [row["action"], *(f"{name}={value}" for name, value in row["params"].items()), "--on", row["on"]]
    ways = {"settle": ["settle", f"entry={row['id']}"], "offer": words}
    cli("do", party, *ways.get(way, [*words, "--target", "Rat"]))
    assert (on_disk(ana)["pv"]["current"], pending(cli, party)) == (40 - damage, [])
    assert "Nothing waits" in cli("do", party, "settle", f"entry={row['id']}", status=1)


def test_of_two_blows_the_one_that_is_answered_goes(blow, cli):
    party, _ana, _damage = blow
    cli("do", party, "attack", "ask=true", "--on", "Rat", "--target", "Ana", "--dice", "31,2")
    first, second = pending(cli, party)
    cli("do", party, "take_blow", *(f"{key}={each}" for key, each in second["params"].items()), "--on", "Ana")
    assert pending(cli, party) == [first]


def test_the_striker_does_not_leave_with_its_blow_unless_the_gm_says_so(blow, cli):
    party, _ana, _damage = blow
    for words in (["end_fight"], ["remove", "--on", "Rat"]):
        assert "yet to answer" in cli("do", party, *words, status=1)
    cli("do", party, "end_fight", "--anyway")
    assert pending(cli, party) == []


def test_a_reaction_follows_the_correction_of_its_blow(blow, cli):
    party, ana, damage = blow
    attack = last_record(cli, party)["id"]
    cli("do", party, "settle", f"entry={pending(cli, party)[0]['id']}")
    cli("correct", party, attack, "--dice", "30,2")
    assert on_disk(ana)["pv"]["current"] == 40 - damage + 4
    assert "it followed from what is being corrected" in cli(
        "correct", party, attack, "--dice", "95", status=1
    )
    cli("correct", party, attack, "--dice", "95", "--drop")
    assert (on_disk(ana)["pv"]["current"], last_record(cli, party)["id"]) == (40, attack)


def test_a_due_test_waits_until_it_is_made_or_no_longer_due(party_of, cli):
    party, _files = party_of("terry", ["Ana", "Bor"], *FULL)
    cli("do", party, "start_fight")
    cli("do", party, "damage", "amount=99", "--on", "Bor")
    for _turn in range(3):
        cli("do", party, "next_turn")
    assert [each["action"] for each in pending(cli, party)] == ["survival_test"]
    cli("do", party, "heal", "amount=5", "--on", "Bor")
    assert pending(cli, party) == []


@pytest.mark.parametrize("landing", [["settle"], ["end_evening"]])
def test_a_secret_outcome_waits_as_an_amount(party_of, cli, landing):
    party, (ana,) = party_of("dungeon_world", ["Ana"])
    before = ana.read_bytes()
    cli("do", party, "move", "stat=wisdom", "--on", "Ana", "--secret", "--dice", "1,1")
    assert ana.read_bytes() == before
    cli("set", ana, "xp=5")
    entry = [f"entry={pending(cli, party)[0]['id']}"] if landing == ["settle"] else []
    cli("do", party, *landing, *entry)
    assert (on_disk(ana)["xp"], pending(cli, party)) == (6, [])
    cli("do", party, "damage", "amount=3", "piercing=true", "--on", "Ana", "--secret")
    assert on_disk(ana)["hp"]["lost"] == 3


def test_a_lone_characters_choice_waits_with_its_records(cli, launch, tmp_path):
    cli("new", "ami", ida := tmp_path / "ida.json", "--example")
    cli("do", ida, "attack", "--dice", "5,5,5")
    assert [each["action"] for each in pending(cli, ida)] == [
        "damage_roll"
    ] and b"pending" not in ida.read_bytes()
    window = launch(ida)
    settle()
    click(button(window.dice.cards, "Roll damage"))
    click(window.dice.prepared.go)
    assert not window.dice.cards.isVisible()


def test_a_second_thought_closes_at_the_characters_next_roll():
    loaded = table_of(load_game("arthur"))
    for row_id in ("ana", "bor", "ana", "ana"):
        request = Request("character", "test", (row_id,), {"gift": "combat"})
        loaded = RUNNER.run(loaded, request, RandomDice(min)).loaded
    assert [each.on for each in loaded.party.pending] == ["bor", "ana"]


def test_the_parameters_tell_a_games_action_from_the_partys(party_of, cli, tmp_path):
    party, _files = party_of("dungeon_world", ["Ana"])
    cli("new", "ami", ida := tmp_path / "ida.json", "--name", "Ida")
    cli("do", party, "add_member", f"file={ida}")
    assert "Success" in cli("do", party, "move", "stat=wisdom", "--on", "Ana", "--dice", "6,6")
    cli("do", party, "move", "place=2", "--on", "Ana")
    assert [each["name"] for each in on_disk(party)["members"]] == ["Ida", "Ana"]
    cli("do", party, "test", "stat=wisdom", "talent=survie")
    assert "ecret" not in json.dumps(on_disk(party)["records"][-1])
    assert len(json.loads(cli("show", party, "--players", "--json"))["rolls"]) == 2
