"""Writing, adding, carrying and updating a game file, by commands and in the window."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.using import banners, button, click, dialog_of, on_disk, wait_until_saved, words_in


@pytest.fixture
def written(cli, tmp_path):
    cli("game", "new", path := tmp_path / "Île au trésor.toml")
    return path


def edit(path, old, new):
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_it_is_the_same_game_however_notepad_saves_it(written, cli, home, encoding):
    text = written.read_text("utf-8")
    (other := written.with_name("other.txt")).write_bytes(text.replace("\n", "\r\n").encode(encoding))
    cli("game", "add", other)
    assert (home / "library" / "games" / "ile_au_tresor.toml").read_text("utf-8") == text
    assert "Île au trésor" in cli("game", "list")


def test_no_file_takes_the_id_of_one_of_feuillets_games(cli, tmp_path):
    cli("game", "new", copy := tmp_path / "heist.toml", "--from", "blades")
    cli("game", "check", copy)
    for game_id in ("ami", "fate"):
        (clash := tmp_path / "clash.toml").write_text(
            copy.read_text("utf-8").replace('"heist"', f'"{game_id}"'), "utf-8"
        )
        assert "own games has that id" in cli("game", "add", clash, status=1)
    copy.write_text("#" * 300_000)
    assert "at most" in cli("game", "check", copy, status=1)


def test_a_character_and_a_foe_play_on_a_computer_that_never_saw_their_game(written, cli, tmp_path):
    cli("game", "add", written)
    cli("new", "ile_au_tresor", hero := tmp_path / "hero.json", "--example")
    cli("party", "new", party := tmp_path / "party.json")
    cli("do", party, "add_foe", "game=ile_au_tresor", "name=Crab")

    def elsewhere(*words):
        environment = os.environ | {"FEUILLET_HOME": str(tmp_path / "friend"), "PYTHONUTF8": "1"}
        return subprocess.run(
            [sys.executable, "-m", "desktop", *map(str, words)],
            env=environment,
            capture_output=True,
            encoding="utf-8",
        )

    assert elsewhere("get", hero, "derived.health_max").stdout == "12\n"
    assert elsewhere("pdf", hero, "-o", tmp_path / "hero.pdf").returncode == 0
    assert "10 → 7" in elsewhere("do", party, "damage", "amount=3", "--on", "Crab").stdout
    assert elsewhere("new", "ile_au_tresor", tmp_path / "new.json").returncode == 2


def test_a_character_that_carries_format_1_opens_in_every_later_release(cli):
    hero = Path(__file__).parents[1] / "fixtures" / "game_files" / "hero.json"
    assert cli("get", hero, "traits.mind", "derived.health_max", "warnings") == "3\n12\n[]\n"


def test_a_new_version_is_offered_with_its_changes_and_drops_no_value(written, cli, tmp_path, launch, qtbot):
    cli("game", "add", written)
    cli("new", "ile_au_tresor", hero := tmp_path / "hero.json", "--example")
    edit(written, "8 [Base]", "10 [Base]")
    edit(written, "max = 5", "max = 2")
    edit(written, ", mind = 3", "")
    edit(written, ', heart = "Cœur | Heart"', "")
    cli("game", "add", written)
    assert cli("get", hero, "derived.health_max") == "12\n" and "12 → 14" in cli("check", hero)
    window = launch(hero)
    qtbot.waitUntil(lambda: bool(banners(window)))
    click(button(window, "See what changes…"))
    assert all(each in dialog_of(window).changes.toPlainText() for each in ("12 → 14", "Mind: 3", "Heart"))
    click(dialog_of(window).update_it)
    wait_until_saved(qtbot, window)
    assert window.view.view_model.derived["health_max"].value == 14 and not banners(window)
    assert on_disk(hero)["traits"] == {"body": 2, "mind": 1, "heart": 1, "former_mind": 3}
    window.commands.files.history()
    assert "Another version" in dialog_of(window).list.currentIndex().data()
    dialog_of(window).close()
    window.workspace.undo()
    assert (window.view.view_model.derived["health_max"].value, window.file.value.traits.mind) == (12, 3)


def test_the_preview_follows_the_file_and_keeps_the_last_good_version(launch, tmp_path, qtbot):
    window = launch()
    window.commands.opening.new_game()
    dialog_of(window).write(path := tmp_path / "Pirates.toml")
    preview = dialog_of(window)
    good = preview.game
    edit(path, "2 * body", "2 * bodi")
    qtbot.waitUntil(lambda: "Did you mean “body”" in preview.status.text())
    assert preview.game is good and not preview.add.isEnabled()
    edit(path, "2 * bodi", "3 * body")
    qtbot.waitUntil(lambda: preview.game is not good)
    for view in preview.view.buttons.values():
        click(view)
    click(preview.add)
    assert "pirates" in window.view.cards


def test_the_scenes_aspects_are_in_view_on_the_board(party_of, cli, launch):
    party, _files = party_of("fate", ["Ana"])
    cli("do", party, "place_aspect", "--on", "Ana", "aspect=Thick smoke")
    assert "Thick smoke" in words_in(launch(party).view)
