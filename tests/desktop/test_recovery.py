"""Edits that could not be saved come back, and never at the cost of newer work."""

import os
import shutil
import signal
import stat
import sys
import time

import pytest
from PySide6.QtWidgets import QApplication, QLabel

from desktop._storage import library, trash
from desktop._storage.history import History
from desktop._storage.saving import SavedFile
from desktop._window.crash import catch_unexpected_errors
from desktop._window.dialogs import dialog as dialogs
from desktop._window.dialogs.history import HistoryDialog
from desktop._window.documents import open_file
from rules._model import limits
from tests.using import banners, button, click, editor, on_disk, press, retype, type_in, wait_until_saved
from ui._widgets.buttons import Button

pytestmark = pytest.mark.usefixtures("brisk")


@pytest.fixture(autouse=True)
def quit_anyway(monkeypatch):
    monkeypatch.setattr(dialogs, "confirm", lambda *_question: True)


def wound_unsaved(launch, qtbot, file):
    file.chmod(stat.S_IREAD)
    window = launch(file)
    press("Ctrl+D")
    type_in("12\n")
    qtbot.waitUntil(lambda: window.file.recovery is not None)
    return window


def writable(file):
    file.chmod(stat.S_IREAD | stat.S_IWRITE)
    return file


def test_edits_follow_a_file_that_was_moved(launch, ida, qtbot, tmp_path):
    wound_unsaved(launch, qtbot, ida).close()
    moved = writable(ida).rename(tmp_path / "moved.json")
    wait_until_saved(qtbot, launch(moved))
    assert on_disk(moved)["fatigue"]["lost"] == 12


def test_two_windows_each_keep_their_edits(launch, ida, qtbot):
    other = launch(ida)
    first = wound_unsaved(launch, qtbot, ida)
    other.view.view_model.set("notes", "A map")
    first.close()
    other.close()
    writable(ida)
    launch(ida)
    qtbot.waitUntil(lambda: (on_disk(ida)["fatigue"]["lost"], on_disk(ida)["notes"]) == (12, "A map"))


def test_edits_that_made_a_file_too_large_come_back(launch, ida, qtbot, monkeypatch):
    window = launch(ida)
    monkeypatch.setattr(limits, "FILE_BYTES", 20_000)
    window.view.view_model.set("notes", "x" * 30_000)
    window.close()
    assert on_disk(ida)["notes"] == ""
    assert len(launch(ida).file.value.notes) == 30_000


@pytest.mark.parametrize("newer", ["notes=A map", "fatigue.lost=3"])
def test_a_recovery_copy_never_overwrites_newer_work(launch, ida, cli, qtbot, home, elsewhere, newer):
    wound_unsaved(launch, qtbot, ida).close()
    with elsewhere():
        cli("set", writable(ida), newer)
    shutil.rmtree(home / "state" / "history")
    window = launch(ida)
    qtbot.waitUntil(lambda: bool(banners(window)) or not window.file.dirty)
    saved = on_disk(ida)["fatigue"]["lost"], on_disk(ida)["notes"], window.status.text().strip()
    assert saved == ((12, "A map", "Saved") if "notes" in newer else (3, "", "Not saved"))


def test_a_recovery_copy_of_the_first_release_is_offered(launch, ida, qtbot, home, first_release):
    keep = """
import sys; from pathlib import Path; from desktop._storage.saving import SavedFile
file = SavedFile.open(Path(sys.argv[1])); file.keep_for_recovery(file.known.value.but(threshold=5))
"""
    ida.unlink()
    first_release("new", "ami", ida, home=home)
    first_release(ida, script=keep, home=home)
    wait_until_saved(qtbot, launch(moved := ida.rename(ida.with_name("Bell.json"))))
    assert on_disk(moved)["threshold"] == 5 and not list((home / "state" / "recovery").iterdir())


@pytest.mark.parametrize("command", [("show",), ("get", "name"), ("check",)])
def test_a_command_warns_of_a_waiting_recovery_copy(launch, ida, qtbot, capsys, command):
    import desktop

    wound_unsaved(launch, qtbot, ida).close()
    assert desktop.main([command[0], str(writable(ida)), *command[1:]]) == 0
    assert "recovery copy" in capsys.readouterr().err


def test_a_command_that_writes_saves_the_waiting_edits_first(launch, ida, qtbot, cli):
    wound_unsaved(launch, qtbot, ida).close()
    cli("do", writable(ida), "damage", "amount=1")
    assert on_disk(ida)["fatigue"]["lost"] == 13


def test_every_member_that_cannot_be_saved_is_named(party_of, launch, qtbot):
    party, files = party_of("ami", ["Ana", "Bor", "Cid", "Dag", "Eve"])
    for file in files:
        file.chmod(stat.S_IREAD)
    window = launch(party)
    press("Ctrl+D", "Ctrl+A")
    press("Ctrl+D")
    type_in("5\n")
    qtbot.waitUntil(lambda: bool(banners(window)))
    assert all(file.stem in banners(window)[0] for file in files)
    for _each in files:
        click(button(window, "Save the others"))
    assert len(banners(window)) == 5
    QApplication.processEvents()
    parts = [*window.banners.findChildren(QLabel), *window.banners.findChildren(Button)]
    shown = " ".join(each.text() for each in parts if each.isVisible())
    assert all(file.stem in shown for file in files)


def test_notes_past_the_limit_are_not_called_saved(launch, ida, qtbot):
    window = launch(ida)
    window.view.go_to("notes")
    QApplication.clipboard().setText("word " * (limits.PROSE_CHARACTERS // 5 + 1))
    press("Ctrl+V", "Ctrl+D")
    wait_until_saved(qtbot, window)
    assert window.status.text().strip() == "Not saved"
    assert len(editor(window.view, "notes").toPlainText()) > limits.PROSE_CHARACTERS
    editor(window.view, "notes").setPlainText("Shorter")
    wait_until_saved(qtbot, window)
    assert (window.status.text().strip(), on_disk(ida)["notes"]) == ("Saved", "Shorter")


@pytest.mark.parametrize("how", ["SIGTERM", "SIGHUP", "logging off"])
def test_the_end_of_the_session_saves(launch, ida, monkeypatch, how):
    if not hasattr(signal, how) and how != "logging off":
        pytest.skip("not a signal of this system")
    monkeypatch.setattr(open_file, "SAVE_DELAY_MS", 60_000)
    window, handlers = launch(ida), {}
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(signal, "signal", handlers.__setitem__)
    monkeypatch.setattr(window.application.app, "exit", lambda *_status: None)
    catch_unexpected_errors(window.application)
    retype(window.view.header.name, "Bell")
    if how == "logging off":
        window.application.app.commitDataRequest.emit(None)
    else:
        handlers[getattr(signal, how)](0, None)
    assert on_disk(ida)["name"] == "Bell"


def test_a_wrong_clock_loses_no_version_and_keeps_their_order(ida, monkeypatch):
    file, clock, written = SavedFile.open(ida), [time.time_ns()], []
    monkeypatch.setattr(time, "time_ns", lambda: clock[0])

    def save(count):
        for _save in range(count):
            clock[0] += 10**9
            written.append(str(len(written)))
            file.sync(file.known.value.replace(notes=written[-1]))
        return written[-1]

    day, ends = 86_400 * 10**9, []
    for _evening in range(7):
        clock[0] += day
        ends.append(save(3))
    clock[0] += day
    save(200)
    for jump in (3650 * day, -3650 * day):
        clock[0] += jump
        save(20)
    kept = [each.load().value.notes for each in History(file.known.value.id).versions()]
    assert kept[:200] == written[:-201:-1] and set(ends) <= set(kept)
    assert History(file.known.value.id).versions()[0].time == pytest.approx(clock[0] / 1e9)


def test_a_clock_that_stands_still_bins_two_files(ida, tmp_path, monkeypatch):
    monkeypatch.setattr(time, "time_ns", lambda: 10**18)
    for file in (shutil.copy(ida, tmp_path / "copy.json"), ida):
        trash.move_to_bin(file)
    assert len(trash.bin_contents()) == 2


def test_a_wrong_clock_does_not_remove_a_save_under_way(ida):
    (temporary := ida.with_name(".feuillet-123.tmp")).touch()
    os.utime(temporary, (0, 0))
    list(library.json_files(ida.parent))
    assert temporary.exists()


@pytest.mark.parametrize(("with_members", "lost"), [(False, 12), (True, 5)])
def test_a_party_is_restored_with_its_members_or_without(party_of, launch, qtbot, cli, with_members, lost):
    party, files = party_of("ami", ["Ida"])
    for amount in (5, 7):
        cli("do", party, "damage", f"amount={amount}", "--on", "Ida")
    window = launch(party)
    press("Ctrl+Shift+H")
    dialog = window.findChild(HistoryDialog)
    dialog.with_members.setChecked(with_members)
    click(dialog.restore)
    wait_until_saved(qtbot, window)
    assert (len(on_disk(party)["records"]), on_disk(files[0])["fatigue"]["lost"]) == (1, lost)


def test_a_partys_history_is_listed_without_reading_its_log(party_of, launch, qtbot, monkeypatch):
    from desktop._storage import json_text
    from tests.using import dialog_of, words_in

    party = party_of("ami", ["Ida"])[0]
    file = SavedFile.open(party)
    from rules._party.record import Record

    log = [Record(id=f"l{each}", text="A blow") for each in range(3000)]
    file.sync(file.known.value.replace(records=log[:2990]))
    file.sync(file.known.value.replace(records=log, name="Later"))
    window, real, sizes = launch(party), json_text.parse, []
    monkeypatch.setattr(json_text, "parse", lambda text: sizes.append(len(text)) or real(text))
    press("Ctrl+Shift+H")
    dialog = dialog_of(window)
    qtbot.waitUntil(dialog.restore.isEnabled)
    assert "Later" in words_in(dialog.changed) and "10" in words_in(dialog.changed)
    assert 0 < max(sizes) < 5000
    click(dialog.restore)
    assert (window.file.value.name, len(window.file.value.log)) == ("party", 2990)
