"""An action is whole before anything is played over it, and nobody is skipped in silence."""

import json
import shutil
from datetime import datetime

import pytest

from desktop._cli import playing
from desktop._storage import disk
from desktop._storage.file_format import load
from desktop._storage.parties import load_members, loaded_party
from rules._party.evenings import dates_of, gains_on
from tests.using import banners, button, click, on_disk, wait_until_saved, words_in
from ui._language import translate


class Killed(BaseException):
    pass


@pytest.fixture
def table(party_of, cli):
    party, (x, y) = party_of("terry", ["X", "Y"], "pv.max=50", "pv.current=50", "ajd=0")
    cli("set", party, 'counters=[{"name": "AJD", "value": 100}]', 'loot=[{"name": "Gem"}]')
    return party, x, y


@pytest.fixture
def failing(monkeypatch):
    """Writing one of the files in the dictionary that it returns raises that error."""
    real, errors = disk.write_whole, {}

    def write(path, *args, **options):
        if path in errors:
            raise errors[path]
        real(path, *args, **options)

    monkeypatch.setattr(disk, "write_whole", write)
    return errors


def kill_share(cli, failing, party, at):
    failing[at] = Killed()
    with pytest.raises(Killed):
        cli("do", party, "share", "counter=AJD")
    failing.clear()


def money(party, *members):
    return [on_disk(party)["counters"][0]["value"], *(on_disk(each)["ajd"] for each in members)]


@pytest.mark.parametrize("killed_at", [0, 2])
def test_a_killed_share_is_finished_even_if_its_file_was_edited_elsewhere(
    table, cli, failing, elsewhere, killed_at
):
    kill_share(cli, failing, table[0], table[killed_at])
    with elsewhere():
        cli("set", table[killed_at], "notes=Edited meanwhile")
    cli("do", table[0], "share", "counter=AJD", status=1)
    assert money(*table) == [0, 50, 50] and on_disk(table[killed_at])["notes"] == "Edited meanwhile"


def test_a_killed_share_that_clashes_stops_play_until_it_is_settled(table, cli, failing, elsewhere):
    party = table[0]
    kill_share(cli, failing, party, party)
    with elsewhere():
        cli("set", party, "counters.0.value=80")
    assert "--keep" in cli("do", party, "share", "counter=AJD", status=1)
    cli("set", party, "notes=Settled", "--keep", "theirs")
    cli("correct", party, on_disk(party)["records"][-1]["id"], "--remove")
    assert money(*table) == [80, 0, 0]


def test_an_action_that_could_not_be_saved_comes_back_whole_from_any_of_its_files(
    table, cli, launch, failing, qtbot
):
    party, x, y = table
    window, failing[x] = launch(party), PermissionError(13, "read-only")
    ids = list(window.view.controller.loaded.members)
    window.view.controller.attempt(playing.Request("kind", "damage", tuple(ids), {"amount": 10}))
    assert len(window.state.files.save_all()) == 3
    window.state.stop()
    window.hide()
    assert "read-only" in cli("set", y, "notes=Over it", status=1)
    window = launch(y)
    window.state.files.save_all()
    assert [on_disk(each)["pv"]["current"] for each in (x, y)] == [50, 50] and "X" in banners(window)[0]
    failing.clear()
    window.state.files.save_all()
    assert [on_disk(each)["pv"]["current"] for each in (x, y)] == [40, 40] and on_disk(party)["records"]


@pytest.fixture
def offline(table, cli, elsewhere, tmp_path):
    """Runs a command on each of two computers, and then the sync tool brings the other's files over ours."""

    def run(here, there):
        party, x, y = table
        shutil.copytree(x.parent, (away := tmp_path / "away") / x.parent.name)
        shutil.copy(party, away)
        cli(here[0], party, *here[1:])
        with elsewhere():
            cli(there[0], away / party.name, *there[1:])
        shutil.copy(away / party.name, party)
        shutil.copy(away / y.parent.name / y.name, y)

    return run


@pytest.mark.parametrize(("keep", "holder"), [("Keep mine", "Y"), ("Take theirs", "X")])
def test_the_member_who_holds_a_rejected_action_is_named(table, offline, launch, qtbot, keep, holder):
    offline(["do", "give", "item=Gem", "--on", "X"], ["do", "give", "item=Gem", "--on", "Y"])
    window = launch(table[0])
    qtbot.waitUntil(lambda: bool(banners(window)))
    click(button(window.banners, keep))
    assert f"{holder} still holds it" in words_in(window.view)
    click(button(window.view, "Take it back"))
    wait_until_saved(qtbot, window)
    assert [each.stem for each in table[1:] if not on_disk(each)["inventory"]] == [holder]
    assert "still holds" not in words_in(window.view)


def test_an_evening_merges_field_by_field(table, offline, cli):
    today = playing.runner_at(datetime.now()).evening
    account = json.dumps([{"id": today, "account": "They lit the lamp."}])
    offline(["set", f"evenings={account}"], ["do", "roll", "dice=1d6"])
    cli("set", table[0], "name=Merged")
    (evening,) = on_disk(table[0])["evenings"]
    assert evening["account"] == "They lit the lamp." and len(evening["came"]) == 2
    assert len(on_disk(table[0])["records"]) == 1


def test_sharing_refuses_to_leave_out_a_member_who_cannot_be_read(table, cli):
    party, x, y = table
    y.write_bytes(b"")
    assert "Y would be left out" in cli("do", party, "share", "counter=AJD", status=1)
    assert money(party, x) == [100, 0]


@pytest.mark.parametrize(
    "action", [["night_passes"], ["start_evening"], ["end_evening"], ["heal", "amount=1"], ["initiative"]]
)
def test_an_action_for_everyone_names_a_member_who_cannot_be_read(table, cli, action):
    table[2].write_bytes(b"")
    assert "Y is left out" in cli("do", table[0], *action)


def test_a_turn_that_passes_over_such_a_member_says_so(table, cli):
    cli("do", table[0], "start_fight")
    table[2].write_bytes(b"")
    assert "Y is left out" in cli("do", table[0], "next_turn")


def test_one_action_under_a_wrong_clock_does_not_spoil_the_chronicle(table, cli, monkeypatch):
    party, x, _y = table

    def play(year, *words):
        clock = type("Clock", (), {"now": lambda: datetime(year, 3, 14, 21)})
        monkeypatch.setattr(playing, "datetime", clock)
        cli("do", party, *words, "--on", "X")

    cli("set", x, "ajd=100")
    play(2027, "damage", "amount=1")
    play(2026, "adjust", "ajd=150")
    stored = load(party).value
    loaded = loaded_party(stored, load_members(party, stored, list)[0])
    told = {
        date: [translate(line) for each in gains_on(loaded, date) for line in each.changes]
        for date in dates_of(stored)
    }
    assert told == {"2027-03-14": [], "2026-03-14": ["AJD\u00a0+50"]}
