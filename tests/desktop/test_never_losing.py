"""What the window does when saving goes wrong, or when a file changes under it."""

import shutil
import signal
import sys

import pytest

from desktop._storage import trash
from desktop._storage.history import History
from desktop._window.crash import catch_unexpected_errors
from desktop._window.dialogs import dialog as dialogs
from desktop._window.documents import open_file
from tests.using import (
    answer_file_dialog,
    banners,
    button,
    choose_in_menu,
    click,
    dialog_of,
    on_disk,
    press,
    retype,
    type_in,
    wait_until_saved,
    words_in,
)

pytestmark = pytest.mark.usefixtures("brisk")


def test_closing_keeps_what_is_still_being_typed(launch, ida, monkeypatch):
    monkeypatch.setattr(open_file, "SAVE_DELAY_MS", 60_000)
    window = launch(ida)
    retype(window.view.header.name, "Ida Be")
    assert on_disk(ida)["name"] == "Ida"
    press("Ctrl+Q")
    assert on_disk(ida)["name"] == "Ida Be"


def test_a_full_disk_keeps_the_edits_until_retry_works(launch, ida, full_disk, qtbot):
    window = launch(ida)
    press("Ctrl+D")
    type_in("12\n")
    qtbot.waitUntil(lambda: bool(banners(window)))
    assert "disk is full" in banners(window)[0] and "recovery copy" in banners(window)[0]
    assert (on_disk(ida)["fatigue"]["lost"], on_disk(window.file.recovery)["fatigue"]["lost"]) == (0, 12)
    full_disk.clear()
    click(button(window, "Retry"))
    assert (on_disk(ida)["fatigue"]["lost"], banners(window), window.file.recovery) == (12, [], None)


def test_quitting_with_unsaved_edits_asks_and_they_come_back(launch, ida, full_disk, qtbot, monkeypatch):
    window, answers, asked = launch(ida), [True, False], []
    monkeypatch.setattr(
        dialogs, "confirm", lambda _parent, question, _yes: asked.append(question) or answers.pop()
    )
    press("Ctrl+D")
    type_in("12\n")
    assert not window.close() and window.close() and "Ida" in asked[0]
    full_disk.clear()
    window = launch()
    wait_until_saved(qtbot, window)
    assert on_disk(ida)["fatigue"]["lost"] == 12


def test_a_vanished_folder_offers_to_save_elsewhere(launch, ida, qtbot, tmp_path):
    window = launch(ida)
    shutil.rmtree(ida.parent)
    press("Ctrl+D")
    type_in("12\n")
    qtbot.waitUntil(lambda: window.file in window.banners.shown)
    click(button(window, "Save elsewhere…"))
    answer_file_dialog(window, safe := tmp_path / "safe.json")
    assert (on_disk(safe)["fatigue"]["lost"], window.file.path, window.file.problem) == (12, safe, None)


def test_a_renamed_file_is_followed(launch, ida, qtbot):
    window = launch(ida)
    renamed = ida.rename(ida.with_name("Bell.json"))
    qtbot.waitUntil(lambda: window.file.path == renamed)
    assert banners(window) == []


def test_a_change_from_outside_shows_and_a_half_written_file_is_waited_for(
    launch, ida, cli, qtbot, elsewhere, tmp_path, monkeypatch
):
    monkeypatch.setattr(open_file, "GRACE_SECONDS", 60)
    window = launch(ida)
    with elsewhere():
        cli("do", theirs := shutil.copy(ida, tmp_path / "theirs.json"), "damage", "amount=12")
    ida.write_bytes(half := theirs.read_bytes()[:200])
    retype(window.view.header.name, "Ida Bell")
    qtbot.waitUntil(lambda: window.file.recovery is not None)
    assert (ida.read_bytes(), banners(window)) == (half, [])
    ida.write_bytes(theirs.read_bytes())
    qtbot.waitUntil(lambda: window.file.value.fatigue.lost == 12)
    assert (on_disk(ida)["name"], on_disk(ida)["fatigue"]["lost"], banners(window)) == ("Ida Bell", 12, [])


@pytest.mark.parametrize(
    ("answer", "lost", "threshold"),
    [("Keep mine", 12, 17), ("Take theirs", 0, 20), ("Keep both changes", 12, 20)],
)
def test_a_conflict_gives_both_changes_in_words(
    launch, ida, cli, qtbot, elsewhere, tmp_path, answer, lost, threshold
):
    with elsewhere():
        cli("set", theirs := shutil.copy(ida, tmp_path / "theirs.json"), "threshold=20")
    window = launch(ida)
    press("Ctrl+D")
    type_in("12\n")
    wait_until_saved(qtbot, window)
    shutil.copy(theirs, ida)
    qtbot.waitUntil(lambda: bool(banners(window)))
    assert "Lost 0 → 12" in banners(window)[0] and "17 → 20" in banners(window)[0]
    click(button(window, answer))
    assert (on_disk(ida)["fatigue"]["lost"], on_disk(ida)["threshold"], banners(window)) == (
        lost,
        threshold,
        [],
    )
    assert window.file.value.threshold == threshold


def test_undo_never_overwrites_another_computers_change(launch, ida, cli, qtbot):
    window = launch(ida)
    retype(window.view.header.name, "Ida Bell")
    press("Ctrl+D")
    press("Ctrl+D")
    type_in("12\n")
    wait_until_saved(qtbot, window)
    cli("do", ida, "damage", "amount=3")
    qtbot.waitUntil(lambda: window.file.value.fatigue.lost == 15)
    press("Ctrl+Z")
    assert window.file.value.fatigue.lost == 15 and "history" in banners(window)[0]
    press("Ctrl+Z")
    assert (window.file.value.name, window.file.value.fatigue.lost) == ("Ida", 15)


def test_history_tells_changes_in_words_and_restoring_can_be_undone(launch, ida, cli, qtbot):
    cli("set", ida, "talents.survie=+2")
    cli("set", ida, "talents.survie=+3")
    window = launch(ida)
    press("Ctrl+Shift+H")
    dialog = dialog_of(window)
    qtbot.waitUntil(dialog.restore.isEnabled)
    assert "Survival +2 → +3" in words_in(dialog.changed) and "Survival +3 → +2" in words_in(dialog.effect)
    click(dialog.restore)
    assert window.file.value.talents.survie.bonus == 2
    click(window.undo_button)
    assert window.file.value.talents.survie.bonus == 3


def test_a_damaged_file_does_not_stop_the_start_and_offers_its_last_good_version(launch, ida, cli, home):
    cli("do", ida, "damage", "amount=12")
    launch(ida).close()
    ida.write_bytes(b"\0" * 50)
    (home / "library" / "other.json").write_text("[")
    window = launch()
    assert "Ida.json" in banners(window)[0] and ida.read_bytes() == b"\0" * 50
    click(button(window, "Restore its last good version"))
    assert window.file.value.fatigue.lost == on_disk(ida)["fatigue"]["lost"] == 12
    assert [each.read_bytes() for each in (home / "state" / "damaged").iterdir()] == [b"\0" * 50]


def test_damaged_settings_do_not_stop_the_start(launch, ida, home):
    (home / "settings.json").write_text(
        '{"tabs": [3, "nowhere.json"], "window": "é", "text_size": "big", "theme": 1}'
    )
    assert launch(ida).file.path == ida


def test_deleting_goes_to_a_bin_that_restores(launch, ida):
    window, before = launch(ida), ida.read_bytes()
    press("Alt+F")
    choose_in_menu("More", "Move to the bin")
    assert not ida.exists() and window.file is None
    press("Alt+F")
    choose_in_menu("More", "Bin…")
    click(dialog_of(window).restore)
    assert (ida.read_bytes(), window.file.path) == (before, ida)


@pytest.mark.parametrize(
    ("answer", "lost", "threshold", "files"),
    [("Take that version whole", 0, 20, 1), ("Merge", 12, 20, 1), ("Make it a separate sheet", 12, 17, 2)],
)
def test_a_second_file_of_a_known_character(
    launch, ida, cli, qtbot, elsewhere, tmp_path, answer, lost, threshold, files
):
    with elsewhere():
        cli("set", sent := shutil.copy(ida, tmp_path / "sent.json"), "threshold=20")
    cli("do", ida, "damage", "amount=12")
    cli("party", "new", party := tmp_path / "party.json", ida)
    shutil.copy(sent, ida.with_name("Ida (2).json"))
    window = launch(party)
    assert banners(window) == ["Ida (2).json is a second file of Ida."]
    click(button(window, "Compare"))
    assert "17 → 20" in dialog_of(window).choices[0].accessibleName()
    click(button(dialog_of(window), answer))
    assert (on_disk(ida)["fatigue"]["lost"], on_disk(ida)["threshold"]) == (lost, threshold)
    assert (
        len({on_disk(each)["id"] for each in ida.parent.iterdir()})
        == len(list(ida.parent.iterdir()))
        == files
    )
    assert on_disk(party)["members"][0]["character_id"] == on_disk(ida)["id"]
    assert len(trash.bin_contents()) == 1
    assert 12 in [each.load().value.fatigue.lost for each in History(on_disk(ida)["id"]).versions()]


def test_an_unexpected_error_saves_logs_and_says_where(launch, ida, home, monkeypatch):
    monkeypatch.setattr(open_file, "SAVE_DELAY_MS", 60_000)
    window = launch(ida)
    press("Ctrl+D")
    type_in("12\n")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "excepthook", None)
        patch.setattr(signal, "signal", lambda _number, _handler: None)
        catch_unexpected_errors(window.application)
        sys.excepthook(KeyError, KeyError("boom"), None)
    log = home / "state" / "logs" / "errors.log"
    assert (
        on_disk(ida)["fatigue"]["lost"] == 12 and "boom" in log.read_text() and str(log) in banners(window)[0]
    )


def test_the_library_is_rescanned_after_a_save_and_not_at_each_key(launch, cli, tmp_path, qtbot):
    cli("new", "ami", file := tmp_path / "ida.json")
    window, asked = launch(file), []
    wait_until_saved(qtbot, window)
    window.state.files.saved.connect(lambda: asked.append(True))
    window.view.view_model.set("name", "Ida")
    assert window.file.dirty and not asked
    wait_until_saved(qtbot, window)
    assert asked


def test_a_version_that_two_programs_see_is_in_the_history_once(launch, cli, tmp_path, qtbot):
    cli("new", "ami", file := tmp_path / "ida.json")
    window = launch(file)
    cli("set", file, "name=Ida")
    qtbot.waitUntil(lambda: window.file.value.name == "Ida")
    assert [each.load().value.name for each in History(window.file.value.id).versions()] == ["Ida", ""]
