"""An action on several files is saved whole or not at all."""

import errno
import os
import pathlib
import stat
import subprocess
import sys

import pytest

import desktop
from desktop._storage import disk
from tests.desktop.board import select
from tests.using import banners, button, on_disk, press, type_in, wait_until_saved

NAMES = ["Ana", "Bor", "Cid", "Dag", "Eve"]
EVERYONE = ["damage", "amount=1", *(word for name in NAMES for word in ("--on", name))]
STEPS = [(os, "fsync"), (pathlib.Path, "replace"), (pathlib.Path, "unlink"), (pathlib.Path, "mkdir")]


def wounds(party, files):
    """Each member's, and the number of records."""
    return {*(on_disk(file)["fatigue"]["lost"] for file in files), len(on_disk(party).get("records", ()))}


@pytest.mark.parametrize("lasting", [False, True], ids=["once", "from then on"])
def test_a_failure_at_each_step(party_of, cli, monkeypatch, capsys, lasting):
    party, files = party_of("ami", NAMES)
    calls, outcomes = [0], set()
    for step in range(1, 200):
        (before,), calls[0] = wounds(party, files), 0

        def failing(real, step=step):
            def call(*args, **options):
                calls[0] += 1
                if calls[0] == step or (lasting and calls[0] > step):
                    raise OSError(errno.ENOSPC, "full")
                return real(*args, **options)

            return call

        with monkeypatch.context() as patch:
            for owner, name in STEPS:
                patch.setattr(owner, name, failing(getattr(owner, name)))
            status = desktop.main(["do", str(party), *EVERYONE])
        said = capsys.readouterr().err
        cli("get", party, "name")
        assert wounds(party, files) == {before + (status == 0 or "next start" in said)}, (step, said)
        assert "unexpected" not in said
        outcomes.add((status, "next start" in said))
        if calls[0] < step:
            break
    assert outcomes == {(0, False), (1, False), *[(1, True)] * lasting} and 40 < step < 199


KILLER = """
import json, os, pathlib, sys, desktop, filelock, desktop._cli.playing
party, *words = sys.argv[1:]
files = sorted(pathlib.Path(party).parent.glob("players/*.json"))
def wounds():
    members = {json.loads(file.read_bytes())["character"]["fatigue"]["lost"] for file in files}
    return members | {len(json.loads(pathlib.Path(party).read_bytes())["party"].get("records", ()))}
desktop.main(["do", party, *words])
torn = 0
for step in range(1, 200):
    if not (child := os.fork()):
        calls = [0]
        def dying(real):
            def call(*args, **options):
                calls[0] += 1
                if calls[0] == step:
                    os.kill(os.getpid(), 9)
                return real(*args, **options)
            return call
        for owner, name in ((os, "fsync"), (pathlib.Path, "replace"), (pathlib.Path, "unlink")):
            setattr(owner, name, dying(getattr(owner, name)))
        os._exit(desktop.main(["do", party, *words]))
    status = os.waitpid(child, 0)[1]
    torn += len(wounds()) > 1
    desktop.main(["get", str(files[0]), "name"])
    assert len(wounds()) == 1, step
    if not status:
        break
print(step, torn, file=sys.stderr)
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="a fresh interpreter for each step would take minutes")
def test_a_kill_at_each_step(party_of, home):
    party, _files = party_of("ami", NAMES)
    done = subprocess.run([sys.executable, "-c", KILLER, party, *EVERYONE], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    steps, torn = map(int, done.stderr.split())
    assert steps > 30 and torn > 10 and not list((home / "state" / "journal").glob("*.journal"))


@pytest.fixture
def interrupted(party_of, monkeypatch):
    """Five members of whom two were wounded when the program died."""
    party, files = party_of("ami", NAMES)
    real = disk.write

    def write(path, data, **options):
        if path.name == "Cid.json":
            raise KeyboardInterrupt
        real(path, data, **options)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(disk, "write", write)
        desktop.main(["do", str(party), *EVERYONE])
    assert wounds(party, files) == {0, 1}
    return party, files


def test_the_window_finishes_an_interrupted_save(interrupted, launch):
    launch()
    assert wounds(*interrupted) == {1}


def test_finishing_never_overwrites_a_file_changed_since(interrupted, cli, elsewhere, launch, qtbot, brisk):
    party, files = interrupted
    with elsewhere():
        cli("set", files[3], "notes=A map")
    wait_until_saved(qtbot, launch(files[3]))
    assert wounds(party, files) == {1} and on_disk(files[3])["notes"] == "A map"


def test_a_read_only_member_stops_the_whole_command(party_of, cli):
    party, files = party_of("ami", NAMES)
    files[2].chmod(stat.S_IREAD)
    assert "Cid.json" in cli("do", party, *EVERYONE, status=1) and wounds(party, files) == {0}
    cli("do", party, "damage", "amount=1", "--on", "Ana")


@pytest.mark.parametrize("way_out", ["Retry", "Save the others"])
def test_in_the_window_an_actions_files_wait_together(party_of, launch, qtbot, brisk, way_out):
    party, files = party_of("ami", NAMES)
    files[2].chmod(stat.S_IREAD)
    window = launch(party)
    select(window, "Ana", "Bor", "Cid")
    type_in("1\n")
    qtbot.waitUntil(lambda: bool(banners(window)))
    assert wounds(party, files) == {0} and "Ana, Bor, party" in banners(window)[0]
    select(window, "Eve")
    type_in("7\n")
    qtbot.waitUntil(lambda: on_disk(files[4])["fatigue"]["lost"] == 7)
    assert window.status.text().strip() == "Not saved" and all(
        each.recovery for each in window.state.files.all if each.dirty
    )
    answer = button(window, way_out)
    if way_out == "Retry":
        files[2].chmod(stat.S_IREAD | stat.S_IWRITE)
    answer.click()  # at once, or the window would retry by itself
    assert [on_disk(file)["fatigue"]["lost"] for file in files] == [1, 1, way_out == "Retry", 0, 7]
    assert len(on_disk(party)["records"]) == 2


def test_an_undo_is_saved_together_too(party_of, launch, qtbot, brisk):
    party, files = party_of("ami", NAMES)
    window = launch(party)
    press("Ctrl+D", "Ctrl+A")
    type_in("1\n")
    wait_until_saved(qtbot, window)
    files[2].chmod(stat.S_IREAD)
    press("Ctrl+Z")
    qtbot.waitUntil(lambda: bool(banners(window)))
    assert wounds(party, files) == {1}
