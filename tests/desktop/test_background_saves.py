"""Saves run off the window's thread, and what is done meanwhile is never lost."""

import threading

import pytest

from desktop._storage import disk
from tests.using import banners, on_disk, press, retype, type_in, wait_until_saved

pytestmark = pytest.mark.usefixtures("brisk")


@pytest.fixture
def slow_disk(monkeypatch, qtbot):
    """`with slow_disk():` is entered once a write has begun, and holds it until its end."""
    real, begun, free = disk.write_whole, threading.Event(), threading.Event()

    def write(*arguments, **options):
        if threading.current_thread() is not threading.main_thread():
            begun.set()
            assert free.wait(20)
        real(*arguments, **options)

    class Held:
        def __enter__(self):
            qtbot.waitUntil(begun.is_set)
            return free

        def __exit__(self, *_error):
            free.set()

    monkeypatch.setattr(disk, "write_whole", write)
    return Held


def test_typing_goes_on_during_a_save_and_is_saved_next(launch, ida, slow_disk, qtbot):
    window = launch(ida)
    retype(window.view.header.name, "A")
    with slow_disk():
        type_in("na")
        qtbot.wait(80)
        assert (window.file.value.name, on_disk(ida)["name"]) == ("Ana", "Ida")
        assert window.status.text().strip() == "Saving…"
    wait_until_saved(qtbot, window)
    assert (on_disk(ida)["name"], window.status.text().strip(), banners(window)) == ("Ana", "Saved", [])


def test_an_undo_during_a_save_is_saved_too(launch, ida, slow_disk, qtbot):
    window = launch(ida)
    window.view.view_model.set("name", "Ana")
    with slow_disk():
        press("Ctrl+Z")
        assert window.status.text().strip() == "Saving…"
    wait_until_saved(qtbot, window)
    assert on_disk(ida)["name"] == window.file.value.name == "Ida"


def test_quitting_waits_for_the_save_and_saves_what_came_after(launch, ida, slow_disk):
    window = launch(ida)
    window.view.view_model.set("name", "Ana")
    with slow_disk() as free:
        window.view.view_model.set("notes", "Later")
        threading.Timer(0.1, free.set).start()
        window.close()
        assert (on_disk(ida)["name"], on_disk(ida)["notes"]) == ("Ana", "Later")


def test_blows_during_a_save_reach_the_party_and_its_member(launch, party_of, slow_disk, qtbot):
    party, (ana,) = party_of("terry", ["Ana"], "pv.max=30", "pv.current=30")
    window = launch(party)
    press("Ctrl+D", "Home")
    type_in("5\n")
    with slow_disk():
        type_in("7\n")
    wait_until_saved(qtbot, window)
    assert (on_disk(ana)["pv"]["current"], len(on_disk(party)["records"])) == (18, 2)


def test_the_library_marks_a_character_who_dies_on_an_open_sheet(launch, ida, qtbot):
    window = launch(ida)
    window.view.view_model.set("dead", True)
    qtbot.waitUntil(lambda: [each.dead for each in window.state.index.entries] == [True])
