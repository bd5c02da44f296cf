"""A full disk, a file that is held for a moment, and what sync tools and other computers leave behind."""

import json
import shutil

from desktop._storage import disk
from desktop._storage.trash import bin_contents
from desktop._window import one_instance
from desktop._window.one_instance import OneInstance
from rules._model.parsing import search_key


def own_games(cli):
    return [
        each["title"] for each in json.loads(cli("game", "list", "--json"))["games"] if not each["built_in"]
    ]


def test_a_game_stays_if_its_new_version_cannot_be_written_and_its_copies_are_no_games(
    cli, home, tmp_path, monkeypatch
):
    cli("game", "new", file := tmp_path / "pirates.toml")
    cli("game", "add", file)
    installed, real = home / "library/games/pirates.toml", disk.write_whole
    for name in ("pirates (conflicted copy).toml", "pirates-DESKTOP.toml", "pirates_conflict.toml"):
        shutil.copy(installed, installed.with_name(name))
    file.write_text(file.read_text("utf-8").replace('title = "pirates"', 'title = "Second"'), "utf-8")

    def write(path, *args, **options):
        if path == installed:
            raise OSError(28, "full")
        real(path, *args, **options)

    monkeypatch.setattr(disk, "write_whole", write)
    assert "disk is full" in cli("game", "add", file, status=1)
    assert own_games(cli) == ["pirates"] and not bin_contents()


def test_a_library_file_that_failed_once_is_read_again(ida, launch, monkeypatch):
    def held(path, *args, **options):
        raise disk.FileError(path, "another program has it open")

    with monkeypatch.context() as patch:
        patch.setattr(disk, "read_bytes", held)
        index = launch().state.index
        assert index.entries[0].problem
    index.finish()
    assert (index.entries[0].name, index.entries[0].problem) == ("Ida", "")


def test_another_computers_lock_does_not_delay_the_start(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(one_instance.QSysInfo, "machineHostName", lambda: "another-computer")
        other = OneInstance()
        assert not other.hand_over([], None)
    monkeypatch.setattr(one_instance.time, "sleep", lambda _seconds: 1 / 0)
    ours = OneInstance()
    assert not ours.hand_over([], None)
    for each in (other, ours):
        each.release()


def test_a_search_takes_the_keyboards_apostrophe_and_hyphen():
    assert search_key("Roc'h-Du") == search_key("Roc’h‑Du")
