"""Files that go from one computer to another: what is taken, what is asked, and what is called older."""

import json
import shutil

import pytest

from desktop._storage.saving import SavedFile
from tests.using import button, click, dialog_of, on_disk, words_in

pytestmark = pytest.mark.usefixtures("brisk")

TYPING = """
import sys
from pathlib import Path
from desktop._storage.saving import SavedFile
file = SavedFile.open(Path(sys.argv[1]))
for key in range(205):
    file.sync(file.known.value.but(notes=f"note {key}"))
"""


def type_notes(path):
    file = SavedFile.open(path)
    for key in range(205):
        assert file.sync(file.known.value.replace(notes=f"note {key}")) is None


@pytest.fixture
def player_types(elsewhere):
    """Saves a file 205 times on another computer."""

    def save(path):
        with elsewhere():
            type_notes(path)

    return save


def test_any_number_of_saves_elsewhere_is_taken(cli, ida, player_types):
    cli("do", ida, "damage", "amount=12")
    player_types(ida)
    cli("do", ida, "damage", "amount=1")
    assert (on_disk(ida)["fatigue"]["lost"], on_disk(ida)["notes"]) == (13, "note 204")


def test_a_file_that_only_the_first_release_ever_saved_is_taken(cli, first_release, tmp_path):
    first_release("new", "ami", file := tmp_path / "old.json")
    cli("do", file, "test", "talent=survie")
    first_release(file, script=TYPING)
    cli("do", file, "damage", "amount=1")
    assert on_disk(file)["notes"] == "note 204"


def test_a_wound_here_survives_any_number_of_saves_of_a_copy_that_lacks_it(cli, ida, player_types, tmp_path):
    theirs = shutil.copy(ida, tmp_path / "theirs.json")
    cli("do", ida, "damage", "amount=12")
    player_types(theirs)
    shutil.copy(theirs, ida)
    cli("set", ida, "player=Léa")
    assert (on_disk(ida)["fatigue"]["lost"], on_disk(ida)["notes"]) == (12, "note 204")


def test_two_copies_on_one_computer_are_not_mistaken_for_one(cli, ida, tmp_path):
    copy = shutil.copy(ida, tmp_path / "copy.json")
    cli("do", ida, "damage", "amount=12")
    type_notes(copy)
    shutil.copy(copy, ida)
    cli("set", ida, "player=Léa")
    assert (on_disk(ida)["fatigue"]["lost"], on_disk(ida)["notes"]) == (12, "note 204")


def test_a_copy_older_by_any_number_of_saves_is_not_taken_for_news(ida, player_types):
    file = SavedFile.open(ida)
    player_types(ida)
    assert file.sync(file.known.value) is None
    backup = ida.read_bytes()
    player_types(ida)
    assert file.sync(file.known.value) is None
    assert file.sync(file.known.value.replace(threshold=3)) is None
    ida.write_bytes(backup)
    assert file.sync(file.known.value).older


def open_copy(launch, ida, copy):
    window = launch(ida)
    window.opener.open(copy)
    return window, dialog_of(window)


@pytest.mark.parametrize(
    "here", [("award_xp", "domain=physique", "amount=2"), ("raise_talent", "talent=forcer")]
)
def test_a_merge_never_takes_a_talent_without_its_price(launch, cli, ida, elsewhere, tmp_path, here):
    cli("set", ida, "xp.physique=4")
    with elsewhere():
        cli("do", copy := shutil.copy(ida, tmp_path / "copy.json"), "raise_talent", "talent=se_battre")
    cli("do", ida, *here)
    before = on_disk(ida)
    window, dialog = open_copy(launch, ida, copy)
    assert not dialog.merge.isEnabled() and "4 → 3" in words_in(dialog)
    click(button(dialog, "Take nothing"))
    assert on_disk(ida) == before and window.file.value.xp.physique == before["xp"]["physique"]


def test_two_purchases_merge_with_both_prices(cli, ida, elsewhere, tmp_path):
    cli("set", ida, "xp.physique=4")
    with elsewhere():
        cli("do", copy := shutil.copy(ida, tmp_path / "copy.json"), "raise_talent", "talent=se_battre")
    cli("do", ida, "raise_talent", "talent=forcer")
    assert "--keep mine|theirs|both" in cli("import", copy, "--into", ida, status=1)
    cli("import", copy, "--into", ida, "--keep", "both")
    assert (on_disk(ida)["xp"]["physique"], len(on_disk(ida)["ledger"])) == (2, 2)


def test_two_purchases_at_one_price_are_not_both_kept_for_that_price(cli, ida, elsewhere, tmp_path):
    cli("set", ida, "xp.physique=4")
    with elsewhere():
        cli("do", copy := shutil.copy(ida, tmp_path / "copy.json"), "raise_talent", "talent=se_battre")
    cli("do", ida, "raise_talent", "talent=forcer")
    shutil.copy(copy, ida)
    assert "--keep mine|theirs." in cli("set", ida, "player=Léa", status=1)


@pytest.mark.parametrize("kind", ["copy", "pdf", "pdf without notes", "copy, long ago"])
def test_an_older_copy_is_called_older(launch, cli, home, tmp_path, kind):
    (home / "library").mkdir(parents=True)
    cli("new", "terry", file := home / "library" / "Ana.json", "--example")
    old = shutil.copy(file, tmp_path / "old.json")
    if kind.startswith("pdf"):
        cli("pdf", file, "-o", old := tmp_path / "old.pdf", *["--without", "notes"] * (kind != "pdf"))
    cli("set", file, "dead=true")
    if kind == "copy, long ago":
        type_notes(file)
        shutil.rmtree(home / "state" / "history")
    window, dialog = open_copy(launch, file, old)
    assert "older" in dialog.heading.text()
    click(next(each for each in dialog.findChildren(type(dialog.leave)) if each.look == "primary"))
    assert window.file.value.dead


def test_counters_that_make_no_sense_do_not_stop_a_file(cli, ida):
    ida.write_text(json.dumps(json.loads(ida.read_bytes()) | {"saves": {"a": "many", "b": [1]}}))
    cli("set", ida, "name=Bell")
    assert all(type(count) is int for count in json.loads(ida.read_bytes())["saves"].values())
