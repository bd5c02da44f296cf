"""A character is known by its id, whatever its file is called and by whatever way it comes in."""

import json
import os
import shutil

import pytest

from desktop._storage import trash
from tests.desktop.board import names, select
from tests.using import (
    answer_file_dialog,
    banners,
    button,
    choose_in_menu,
    click,
    dialog_of,
    on_disk,
    press,
    type_in,
    wait_until_saved,
)

pytestmark = pytest.mark.usefixtures("brisk")


def test_a_closed_and_deleted_file_leaves_its_name_to_another(launch, ida, cli, qtbot):
    window = launch(ida)
    press("Ctrl+W")
    ida.unlink()
    qtbot.wait(450)
    assert banners(window) == []
    cli("new", "terry", ida, "--name", "Ida")
    window.opener.open(ida)
    qtbot.wait(60)
    assert (window.view.view_model.game.id, banners(window)) == ("terry", [])


def test_an_open_character_never_overwrites_the_stranger_in_its_file(launch, ida, cli, qtbot):
    window = launch(ida)
    ida.unlink()
    cli("new", "ami", ida, "--name", "Stranger")
    stranger = ida.read_bytes()
    press("Ctrl+D")
    type_in("12\n")
    qtbot.waitUntil(lambda: bool(banners(window)))
    assert "Stranger" in banners(window)[0]
    click(button(window, "Restore the file"))
    assert ida.read_bytes() == stranger and banners(window) == []
    assert (on_disk(window.file.path)["name"], on_disk(window.file.path)["fatigue"]["lost"]) == ("Ida", 12)


def test_a_seat_follows_the_id_and_never_the_name_of_the_file(party_of, launch, cli, qtbot):
    party, (ida,) = party_of("ami", ["Ida"])
    renamed = ida.rename(ida.with_name("Bell.json"))
    cli("new", "ami", ida, "--name", "Stranger")
    assert "Stranger" not in cli("show", party)
    window = launch(party)
    select(window, "Ida")
    press("Ctrl+D")
    type_in("5\n")
    wait_until_saved(qtbot, window)
    assert [on_disk(each)["fatigue"]["lost"] for each in (renamed, ida)] == [5, 0]


def test_a_seat_whose_file_holds_a_stranger_warns(party_of, launch, cli):
    party, (ida,) = party_of("ami", ["Ida"])
    ida.unlink()
    cli("new", "ami", ida, "--name", "Stranger")
    assert "another character" in cli("check", party)
    assert "another character" in launch(party).view.view.board.index(0, 2).data()


def test_a_member_moved_within_the_library_is_found(cli, ida, tmp_path):
    cli("party", "new", party := tmp_path / "party.json", ida)
    (ida.parent / "old").mkdir()
    ida.rename(ida.parent / "old" / "Ida.json")
    assert "nothing to report" in cli("check", party)


def test_a_copy_of_a_member_is_compared_and_not_seated(party_of, launch, cli, tmp_path, elsewhere):
    party, (file,) = party_of("ami", ["Corentin"])
    with elsewhere():
        cli("set", copy := shutil.copy(file, tmp_path / "Corentin (2).json"), "threshold=20")
    window = launch(party)
    click(window.view.add)
    choose_in_menu("From a file")
    answer_file_dialog(window, copy)
    click(button(dialog_of(window), "Merge"))
    assert (names(window), on_disk(file)["threshold"]) == (["Corentin"], 20)


def test_a_party_made_by_command_seats_a_character_once(cli, ida, tmp_path):
    cli("party", "new", party := tmp_path / "party.json", ida, shutil.copy(ida, tmp_path / "copy.json"))
    assert [member["name"] for member in on_disk(party)["members"]] == ["Ida"]


def test_one_file_under_two_names_is_one_document(launch, ida, qtbot):
    """A second link to a file stands for letter case, decomposed accents and mounts."""
    window = launch(ida)
    os.link(ida, other := ida.with_name("spelled otherwise.json"))
    window.opener.open(other)
    qtbot.waitUntil(lambda: len(window.state.index.entries) == 2, timeout=4000)
    assert (len(window.state.files.all), len(window.tabs.all), banners(window)) == (1, 1, [])
    assert not [each for each in window.children() if each.inherits("QDialog")]


def test_a_party_moved_out_of_the_library_stays_listed(launch, ida, cli, tmp_path):
    cli("party", "new", party := ida.with_name("party.json"), ida)
    window = launch(party)
    press("Alt+F")
    choose_in_menu("More", "Move to another folder")
    answer_file_dialog(window, secret := tmp_path / "secret.json")
    press("Ctrl+W", "Ctrl+Q")
    window = launch()
    assert secret in [entry.path for entry in window.state.index.entries]
    assert window.settings["recent"] == [str(secret)]


@pytest.mark.skipif(os.name == "nt", reason="links need rights there")
def test_a_link_comes_back_from_the_bin_as_a_link(ida, tmp_path):
    (link := tmp_path / "link.json").symlink_to(ida)
    restored = trash.restore_from_bin(trash.move_to_bin(link), ida.parent)
    assert restored.is_symlink() and restored.samefile(ida)


def test_an_unplugged_library_is_named_and_not_made_anew(launch, cli, home, tmp_path, qtbot):
    (key := tmp_path / "key" / "Feuillet").mkdir(parents=True)
    home.mkdir(exist_ok=True)
    (home / "settings.json").write_text(json.dumps({"library": str(key)}))
    cli("new", "ami", file := key / "Ida.json", "--name", "Ida")
    launch(file).close()
    away = key.parent.rename(tmp_path / "unplugged")
    window = launch()
    assert "Library not found" in banners(window)[0]
    window.commands.opening.new_character("ami")
    window.commands.files.reveal()
    window.close()
    assert not key.parent.exists() and window.settings["tabs"] == [str(file)]
    window = launch()
    away.rename(key.parent)
    qtbot.waitUntil(lambda: window.file is not None and not banners(window), timeout=4000)
    assert (window.file.value.name, banners(window)) == ("Ida", [])
