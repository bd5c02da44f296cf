"""Parties and the user's own foes stay out of the library that a table shares."""

import json

from desktop._settings import Settings
from tests.using import banners, button, click, dialog_of, on_disk, settle, wait_until_saved


def parties_in(folder):
    return [each for each in folder.rglob("*.json") if b'"feuillet-party"' in each.read_bytes()]


def test_every_new_party_is_made_in_the_gms_folder_and_listed(launch, home, qtbot):
    window = launch()
    window.commands.opening.new_party()
    window.commands.opening.example_party()
    window.commands.files.duplicate()
    wait_until_saved(qtbot, window)
    assert (len(parties_in(home / "gm")), parties_in(home / "library")) == (3, [])
    assert len(window.view.controller.loaded.members) == 5
    window.state.index.finish()
    assert sum(not each.game for each in window.state.index.entries) == 3


def test_a_party_in_the_library_is_offered_the_move_once(launch, cli, ida, home, qtbot):
    for name in ("Kept", "Moved"):
        cli("party", "new", ida.with_name(f"{name}.json"), ida)
    window = launch(ida.with_name("Moved.json"))
    settle()
    click(button(window.banners, "Move it to the GM's folder"))
    wait_until_saved(qtbot, window)
    assert (
        parties_in(home / "gm") == [home / "gm" / "Moved.json"] and not ida.with_name("Moved.json").exists()
    )
    cli("do", home / "gm" / "Moved.json", "damage", "amount=2", "--on", on_disk(ida)["name"])
    assert on_disk(ida)["fatigue"]["lost"] == 2
    window.commands.opening.open(ida.with_name("Kept.json"))
    assert "Kept" in " ".join(banners(window))
    window.close()
    again = launch(ida.with_name("Kept.json"))
    settle()
    assert banners(again) == []


def test_ones_own_foes_go_there_too(cli, home, tmp_path):
    (table := tmp_path / "foes.csv").write_text("Nom;PV\nTraître;30\n", "utf-8")
    cli("catalogue", "terry", "foes", "--import", table)
    assert [each.parent.parent.name for each in home.rglob("*.catalogue")] == ["gm"]
    assert "Traître" in [
        each["name"] for each in json.loads(cli("catalogue", "terry", "--json"))["lists"]["foes"]
    ]


def test_the_settings_move_it_but_never_into_the_library(launch, home, tmp_path, qtbot):
    window = launch()
    window.commands.opening.new_party()
    window.commands.program.show_settings()
    dialog = dialog_of(window)
    dialog._choose("gm_folder", home / "library" / "mine")
    assert not dialog.apply.isEnabled()
    dialog._choose("gm_folder", tmp_path)
    click(dialog.apply)
    settle()
    settings = Settings()
    assert settings.gm_folder == tmp_path and settings["outside"] == list(map(str, parties_in(home / "gm")))
