"""One bad file, name or foe gives a message, and blocks nothing else."""

import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pypdf
import pytest

from desktop._storage import disk, trash
from desktop._storage.disk import FileError
from desktop._storage.file_format import TooNew, load
from desktop._storage.saving import SavedFile
from rules._model import limits
from tests.desktop.board import names, select
from tests.using import banners, on_disk, press, type_in, wait_until_saved
from ui._language import translate

FAULTS = Path(__file__).parents[1] / "fixtures" / "faults"
posix = pytest.mark.skipif(os.name == "nt", reason="Windows has no such file")


def edit_by_hand(path, change):
    stored = json.loads(path.read_bytes())
    change(stored.get("character") or stored["party"])
    path.write_text(json.dumps(stored))


@pytest.mark.parametrize("name", ["keys", "items", "title", "model_dump", "__iter__"])
def test_an_unknown_field_of_any_name_is_kept(cli, ida, name):
    edit_by_hand(ida, lambda ida: (ida.update({name: 3}), ida["fatigue"].update({name: [1]})))
    cli("do", ida, "damage", "amount=2")
    assert (on_disk(ida)[name], on_disk(ida)["fatigue"][name], on_disk(ida)["fatigue"]["lost"]) == (3, [1], 2)


def test_what_a_party_holds_of_an_unknown_game_is_kept(party_of, cli, launch, qtbot, tmp_path):
    party, (ida,) = party_of("ami", ["Ida"])
    foe = {"id": "f1", "game": "chess", "character": {"name": "Rook", "moves": [1, 2]}, "notes": ""}
    foreign = {
        "foes": [foe],
        "bestiary": [foe],
        "encounters": [{"id": "e1", "name": "Gambit", "foes": [foe]}],
        "columns": [{"id": "c1", "game": "chess", "path": "moves"}],
        "games": [{"id": "chess", "game": "chess", "own_rules": True, "house_rules": {"a": 1}, "shared": {}}],
    }
    edit_by_hand(party, lambda stored: stored.update(foreign))
    assert "Rook" in cli("show", party) and "chess" in cli("check", party)
    assert [each["readable"] for each in json.loads(cli("show", party, "--json"))["foes"]] == [False]
    cli("pdf", party, "-o", tmp_path / "pack.pdf")
    window = launch(party)
    assert names(window) == ["Ida", "Rook"] and "chess" in window.view.view.board.index(1, 2).data()
    for tab in range(window.view.tabs.bar.count()):
        window.view.tabs.bar.setCurrentIndex(tab)
    press("Ctrl+D", "Ctrl+A")
    type_in("5\n")
    select(window, "Rook")
    press("Ctrl+Return", "Ctrl+B", "Esc", "Ctrl+T")
    wait_until_saved(qtbot, window)
    assert {name: on_disk(party)[name] for name in foreign} == foreign
    assert (on_disk(ida)["fatigue"]["lost"], on_disk(party)["fight"]["round"]) == (5, 2)


@pytest.mark.parametrize("path", [pytest.param("pipe", marks=posix), "x" * 300, "players", "a\0b", ""])
def test_a_member_with_an_impossible_path_blocks_nobody(party_of, cli, launch, path):
    party, files = party_of("ami", ["Ida", "KJ"])
    files[0].unlink()
    if path == "pipe":
        os.mkfifo(party.with_name(path))
    edit_by_hand(party, lambda stored: stored["members"][0].update(path=path))
    assert "⚠ Ida" in cli("show", party)
    assert [line.overview is not None for line in launch(party).view.view.board.lines] == [False, True]


@posix
def test_a_pipe_is_refused_by_the_window_and_read_by_a_command(launch, ida, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe.json")
    assert "not an ordinary file" in banners(launch(pipe))[0]
    command = [sys.executable, "-m", "desktop", "get", "/dev/stdin", "name"]
    assert subprocess.run(command, input=ida.read_bytes(), capture_output=True).stdout.strip() == b'"Ida"'


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a name is always text")
def test_a_latin_1_file_name_opens_and_is_named_when_it_cannot_be_seated(cli, launch, ida, tmp_path):
    odd = ida.rename(ida.with_name(os.fsdecode(b"Zo\xe9.json")))
    assert "rename" in cli("party", "new", tmp_path / "party.json", odd, status=1)
    launch(odd).close()
    assert launch().file.value.name == "Ida"


def test_impossible_paths_in_the_settings_do_not_stop_the_start(launch, ida, home):
    bad = ["a\0b", "x" * 300, "\ud800"]
    (home / "settings.json").write_text(json.dumps({"tabs": bad, "recent": bad, "library": "a\0b"}))
    assert launch().file is None and launch(ida).file.path == ida


def test_a_flood_of_rows_is_refused_with_the_true_limit(cli, ida):
    for count in (limits.LOG_ENTRIES + 1, 3_000_000):
        rows = ",".join(["{}"] * count)
        ida.write_text(
            f'{{"format":"feuillet-character","version":1,"game":"ami","character":{{"counters":[{rows}]}}}}'
        )
        assert str(limits.ROWS) in cli("check", ida, status=1)
    assert "in all" in cli("check", ida, status=1)


@pytest.fixture
def pdf(cli, ida, tmp_path):
    """`pdf(change)` gives Ida's PDF, as another program saves it after that change."""
    cli("pdf", ida, "-o", ours := tmp_path / "ida.pdf")

    def saved(change, whole=True):
        writer = pypdf.PdfWriter(clone_from=ours) if whole else pypdf.PdfWriter()
        change(writer, ours)
        writer.write(tmp_path / "other.pdf")
        return tmp_path / "other.pdf"

    return saved


@pytest.mark.parametrize(
    "change",
    [
        lambda writer, _ours: writer.add_attachment("order.json", b'{"see": "feuillet-001.json"}'),
        lambda writer, _ours: writer.encrypt("", "owner", algorithm="AES-256"),
    ],
    ids=["foreign attachment", "owner password"],
)
def test_a_pdf_that_another_program_touched_gives_its_character(cli, pdf, tmp_path, change):
    cli("import", pdf(change), "-o", out := tmp_path / "back.json")
    assert on_disk(out)["name"] == "Ida"


def test_a_pdf_that_gives_no_character_names_the_cause(cli, pdf, tmp_path):
    def refusal(file):
        return cli("import", file, "-o", tmp_path / "back.json", status=1)

    assert "printed again" in refusal(pdf(lambda writer, ours: writer.append(ours), whole=False))
    assert "password" in refusal(pdf(lambda writer, _ours: writer.encrypt("secret")))
    (zeros := tmp_path / "zeros.pdf").write_bytes(b"%PDF-1.4\n" + bytes(100_000))
    assert "cut short" in refusal(zeros)
    cli("pdf", "--blank", "ami", "-o", blank := tmp_path / "blank.pdf")
    assert "blank" in refusal(blank).partition(".pdf")[2]


def test_a_photo_of_an_unknown_kind_says_how_to_convert_it(launch, ida):
    window = launch(ida)
    window.commands.opening.take_dropped(FAULTS / "photo.heic")
    assert "JPEG" in banners(window)[0] and "save it as" in banners(window)[0]


def test_a_scan_with_the_wrong_extension_is_a_portrait():
    script = """
import base64, sys; from PySide6.QtGui import QGuiApplication; from ui._pictures import *
app, data = QGuiApplication([]), open(sys.argv[1], "rb").read()
for again in range(30):
    assert stored_picture(encode_picture(data))
    assert stored_picture(base64.b64encode(data).decode() + " " * again)
"""
    assert subprocess.run([sys.executable, "-c", script, FAULTS / "scan.png"]).returncode == 0


def in_use():
    error = PermissionError(errno.EACCES, "Access is denied")
    error.winerror = 32
    return error


@pytest.mark.parametrize("step", ["replace", "rename", "unlink"])
def test_a_file_held_by_another_program_for_a_moment_is_waited_for(ida, monkeypatch, step):
    real, refusals = getattr(Path, step), [in_use() for _try in range(3)]

    def held(path, *args, **options):
        if refusals and ida in (path, *args):
            raise refusals.pop()
        return real(path, *args, **options)

    monkeypatch.setattr(Path, step, held)
    file = SavedFile.open(ida)
    if step == "replace":
        file.sync(file.known.value.replace(name="Bell"))
        assert on_disk(ida)["name"] == "Bell"
    else:
        trash.move_to_bin(ida) if step == "unlink" else disk.rename(ida, ida.with_name("Bell.json"))
        assert not ida.exists()
    assert not refusals


def test_a_file_held_for_good_is_said_to_be_open_elsewhere(cli, ida, monkeypatch):
    def held(*_paths):
        raise in_use()

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(disk.time, "sleep", lambda _seconds: None)
    assert "another program has it open" in cli("set", ida, "name=Bell", status=1)


@pytest.mark.parametrize(
    ("name", "number", "cause"),
    [
        ("", errno.EACCES, "a folder"),
        ("x" * 300 + ".json", errno.ENOENT, "too long"),
        ("con.json", errno.EINVAL, "reserves"),
        ("what?.json", errno.EINVAL, "does not allow"),
        ("Ida.json", errno.ENOENT, "protects this folder"),
    ],
)
def test_what_windows_answers_is_told_by_its_true_cause(tmp_path, monkeypatch, name, number, cause):
    monkeypatch.setattr(disk, "WINDOWS", True, raising=False)
    assert cause in translate(disk.file_error(tmp_path / name, OSError(number, "raw"), writing=True).cause)


@pytest.mark.skipif(os.name != "nt", reason="only Windows refuses these")
def test_windows_itself_gives_the_true_causes(cli, ida, tmp_path):
    assert "a folder" in cli("show", tmp_path, status=1)
    assert "reserves" in cli("new", "ami", tmp_path / "con.json", status=1)
    assert "too long" in cli("new", "ami", tmp_path / ("x" * 300), status=1)
    with ida.open("rb"):
        assert "another program has it open" in cli("set", ida, "name=Bell", status=1)


def test_a_save_reaches_the_disk_before_it_replaces_the_file(ida, monkeypatch):
    file, steps, fsync, replace = SavedFile.open(ida), [], os.fsync, Path.replace
    file.sync(file.known.value)
    monkeypatch.setattr(os, "fsync", lambda handle: steps.append(os.fstat(handle).st_size) or fsync(handle))
    monkeypatch.setattr(Path, "replace", lambda path, to: steps.append(Path(to).name) or replace(path, to))
    file.sync(file.known.value.replace(notes="A map"))
    assert steps[steps.index(ida.name) - 1] == ida.stat().st_size


def test_what_could_not_be_opened_again_is_not_written(ida, monkeypatch):
    file, before = SavedFile.open(ida), ida.read_bytes()
    monkeypatch.setattr(limits, "FILE_BYTES", len(before) + 1000)
    with pytest.raises(FileError, match="larger"):
        file.sync(file.known.value.replace(notes="x" * 2000))
    assert ida.read_bytes() == before


def test_restoring_a_file_never_replaces_a_newer_format(ida):
    file = SavedFile.open(ida)
    ida.write_text(newer := json.dumps(json.loads(ida.read_bytes()) | {"version": 99}))
    with pytest.raises(TooNew):
        file.overwrite(file.known.value)
    assert ida.read_text() == newer


def test_the_window_does_not_wait_long_for_a_lock(launch, ida, monkeypatch):
    import filelock

    window, waits, real = launch(ida), [], filelock.BaseFileLock.acquire
    monkeypatch.setattr(
        filelock.BaseFileLock,
        "acquire",
        lambda lock, timeout=None, **options: waits.append(timeout) or real(lock, timeout, **options),
    )
    window.file.overwrite()
    window.file.absorb(load(ida))
    assert waits and max(waits) < 1


def test_french_help_starts_with_one_word_for_usage(cli):
    assert cli("--lang", "fr", "new", "--help").replace("\xa0", " ").startswith("utilisation : feuillet new")
    assert "invalid" not in cli("--lang", "fr", "pdf", "--paper", "a9", "-o", "x", status=2).split()
