"""A save is whole or not at all, and loses no one's change."""

import errno
import itertools
import json
import os
import pathlib
import random
import shutil
import subprocess
import sys

import pytest

from desktop._storage import history, library, trash
from desktop._storage.disk import FileError
from desktop._storage.file_format import encode_parts, load
from desktop._storage.history import History
from desktop._storage.last_seen import last_good
from desktop._storage.saving import SavedFile
from tests.using import on_disk

KILLER = """
import os, random, signal, sys, time
from pathlib import Path
from desktop._storage.file_format import load
from desktop._storage.saving import SavedFile
import filelock

path, rng, versions = Path(sys.argv[1]), random.Random(1), set()
for kill in range(200):
    versions.add((stored := load(path)).revision)
    assert len(set(stored.value.notes)) <= 1
    ready, tell = os.pipe()
    if not (child := os.fork()):
        file = SavedFile.open(path)
        file.sync(file.known.value)
        os.write(tell, b".")
        while True:
            file.sync(file.known.value.replace(notes=rng.choice("-*!") * rng.randrange(100_000, 300_000)))
    os.close(tell)
    assert os.read(ready, 1)
    os.close(ready)
    time.sleep(rng.uniform(0, 0.02))
    os.kill(child, signal.SIGKILL)
    os.waitpid(child, 0)
print(load(path).value.name, len(versions))
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="200 fresh interpreters would take minutes")
def test_two_hundred_kills_during_saves_leave_no_unreadable_file(ida):
    done = subprocess.run([sys.executable, "-c", KILLER, ida], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    name, versions = done.stdout.split()
    assert name == "Ida" and int(versions) > 1
    assert [entry.name for entry in library.json_files(ida.parent)] == ["Ida.json"]


def test_twenty_commands_at_once_all_count(ida):
    command = [sys.executable, "-m", "desktop", "do", ida, "damage", "amount=2"]
    running = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _each in range(20)]
    assert [process.wait() for process in running] == [0] * 20
    assert on_disk(ida)["fatigue"]["lost"] == 40


def test_a_failure_at_each_step_of_a_save_loses_nothing(ida, monkeypatch):
    steps = {"calls": 0, "fail_at": 0}

    def failing(real):
        def call(*args, **kwargs):
            steps["calls"] += 1
            if steps["calls"] == steps["fail_at"]:
                raise OSError(errno.ENOSPC, "No space left on device")
            return real(*args, **kwargs)

        return call

    class Half:
        """A file that takes half of what it is given before the disk is full."""

        def __init__(self, file):
            self.file, self.flush, self.fileno, self.read = (
                file,
                failing(file.flush),
                file.fileno,
                failing(file.read),
            )

        def __enter__(self):
            return self

        def __exit__(self, *_error):
            self.file.close()

        def write(self, data):
            self.file.write(data[: len(data) // 2])
            failing(self.file.write)(data[len(data) // 2 :])

    outcomes, real_open = set(), pathlib.Path.open
    for step in range(1, 200):
        file = SavedFile.open(ida)
        old, new = file.known.value, file.known.value.replace(notes=f"step {step}")
        steps.update(calls=0, fail_at=step)
        with monkeypatch.context() as patch:
            patch.setattr(
                pathlib.Path, "open", failing(lambda *args, **kwargs: Half(real_open(*args, **kwargs)))
            )
            for owner, name in [
                (os, "fsync"),
                *((pathlib.Path, each) for each in ("replace", "chmod", "mkdir")),
            ]:
                patch.setattr(owner, name, failing(getattr(owner, name)))
            try:
                file.sync(new)
                expected = new
            except FileError:
                expected = old
        assert load(ida).value == expected
        outcomes.add(expected is new)
        assert file.sync(new) is None and load(ida).value == new
        assert [each.name for each in ida.parent.iterdir()] == ["Ida.json"]
        if steps["calls"] < step:
            break
    assert outcomes == {True, False} and 12 < step < 199


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX permissions and links")
def test_a_save_keeps_links_and_permissions_and_respects_read_only(cli, ida, tmp_path):
    (link := tmp_path / "link.json").symlink_to(ida)
    ida.chmod(0o640)
    cli("set", link, "name=Linked")
    assert (link.is_symlink(), ida.stat().st_mode & 0o777, on_disk(ida)["name"]) == (True, 0o640, "Linked")
    ida.chmod(0o440)
    assert "read-only" in cli("set", ida, "name=No", status=1)
    assert on_disk(ida)["name"] == "Linked"


@pytest.fixture
def copies(cli, ida, elsewhere, tmp_path):
    """Our file and another computer's copy of it, and the swap that a sync tool makes of them."""
    theirs = shutil.copy(ida, tmp_path / "theirs.json")

    def there(*words, **options):
        with elsewhere():
            return cli(words[0], theirs, *words[1:], **options)

    def swap():
        ours = ida.read_bytes()
        ida.write_bytes(theirs.read_bytes())
        theirs.write_bytes(ours)

    return theirs, there, swap


def test_copies_edited_apart_then_swapped_lose_neither_change(cli, ida, copies):
    theirs, there, swap = copies
    cli("do", ida, "damage", "amount=12")
    there("set", "notes=A map")
    for _round in range(3):
        swap()
        cli("do", ida, "test", "talent=survie")
        there("do", "test", "talent=survie")
        for file in (ida, theirs):
            assert (on_disk(file)["fatigue"]["lost"], on_disk(file)["notes"]) == (12, "A map")


@pytest.mark.parametrize(
    ("keep", "lost", "threshold"), [("mine", 12, 17), ("theirs", 0, 20), ("both", 12, 20)]
)
def test_game_data_changed_on_both_sides_is_asked_about(cli, ida, copies, keep, lost, threshold):
    _theirs, there, swap = copies
    cli("do", ida, "damage", "amount=12")
    there("set", "threshold=20", "notes=A map")
    swap()
    before = ida.read_bytes()
    question = cli("set", ida, "player=Léa", status=1)
    assert "0 → 12" in question and "17 → 20" in question and ida.read_bytes() == before
    cli("set", ida, "player=Léa", "--keep", keep)
    saved = on_disk(ida)
    assert (saved["fatigue"]["lost"], saved["threshold"], saved["notes"]) == (lost, threshold, "A map")
    kept = [each.load().value for each in History(saved["id"]).versions() if each.kept]
    assert {(each.fatigue.lost, each.threshold) for each in kept} == {(12, 17), (0, 20)}


def test_equal_wounds_on_both_sides_are_asked_about_and_never_added(cli, ida, copies):
    _theirs, there, swap = copies
    cli("do", ida, "damage", "amount=12")
    there("do", "damage", "amount=12")
    swap()
    assert "--keep mine|theirs." in cli("set", ida, "player=Léa", status=1)
    cli("set", ida, "player=Léa", "--keep", "theirs")
    assert on_disk(ida)["fatigue"]["lost"] == 12


def test_without_a_shared_revision_both_are_kept_and_the_user_is_asked(cli, ida):
    cli("do", ida, "damage", "amount=12")
    file = SavedFile.open(ida)
    stranger = json.loads(ida.read_bytes()) | {"revisions": [f"x{each}" for each in range(200)], "saves": {}}
    stranger["character"]["notes"] = "Another line of descent"
    ida.write_text(json.dumps(stranger))
    conflict = file.sync(file.known.value)
    assert list(conflict.merge.choices) == ["mine", "theirs"] and not conflict.older


def test_an_older_copy_put_back_is_noticed_and_the_newer_stays_in_the_history(cli, ida):
    backup = ida.read_bytes()
    cli("do", ida, "damage", "amount=12")
    ida.write_bytes(backup)
    file = SavedFile.open(ida)
    assert file.sync(file.known.value).older
    cli("do", ida, "damage", "amount=3")
    assert on_disk(ida)["fatigue"]["lost"] == 3
    assert 12 in [each.load().value.fatigue.lost for each in History(on_disk(ida)["id"]).versions()]


def test_only_the_last_two_hundred_revisions_are_listed(ida):
    file = SavedFile.open(ida)
    file.known = file.known._replace(revisions=(*map(str, range(300)), *file.known.revisions))
    file.sync(file.known.value.replace(notes="x"))
    assert len(load(ida).revisions) == 200


def test_a_damaged_file_has_a_last_good_version(cli, ida):
    cli("do", ida, "damage", "amount=12")
    ida.write_bytes(ida.read_bytes()[:300])
    assert last_good(ida).value.fatigue.lost == 12


def test_history_thins_to_each_evenings_last_version_and_keeps_a_portrait_once(ida, monkeypatch):
    monkeypatch.setattr(history, "THINNING", ((16, 6 * 3600), (10, 600)))
    stored, past = load(ida), History("someone")
    for day, minute in itertools.product(range(1, 6), range(30)):
        version = stored._replace(value=stored.value.replace(notes=f"{day}:{minute}", portrait="A" * 9000))
        moment = (day * 86_400 + minute * 60) * 10**9
        past.record(encode_parts(version), str(moment), now=moment, kept=(day, minute) == (1, 3))
    past.thin(past.versions())
    notes = [each.load().value.notes for each in past.versions()]
    assert notes[:10] == [f"5:{minute}" for minute in range(29, 19, -1)]
    assert notes[10:] == ["5:19", "5:9", "4:29", "4:19", "4:9", "3:29", "2:29", "1:29", "1:3"]
    assert len(list(past.folder.glob("*.picture"))) == 1
    assert past.versions()[-1].load().value.portrait == "A" * 9000


def test_history_is_bounded_in_size_and_keeps_both_ends(ida, monkeypatch):
    monkeypatch.setattr(history, "MOST_BYTES", 300_000)
    stored, rng, past = load(ida), random.Random(1), History("someone")
    for index in range(60):
        version = stored.value.replace(name=str(index), portrait=rng.randbytes(10_000).hex())
        past.record(encode_parts(stored._replace(value=version)), str(index))
    assert sum(each.stat().st_size for each in past.folder.iterdir()) <= 300_000
    names = [each.load().value.name for each in past.versions()]
    assert (names[0], names[-1]) == ("59", "0")


def test_the_bin_restores_without_overwriting(cli, ida):
    data = ida.read_bytes()
    trash.move_to_bin(ida)
    cli("new", "terry", ida)
    (binned,) = trash.bin_contents()
    restored = trash.restore_from_bin(binned, ida.parent)
    assert (restored.name, restored.read_bytes(), trash.bin_contents()) == ("Ida 2.json", data, [])
