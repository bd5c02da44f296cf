"""The notebook, its links and pictures, clocks, and the stage."""

import json
from datetime import datetime

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from desktop._storage import trash
from rules._model.links import plain_text, relinked
from tests.using import (
    answer_file_dialog,
    button,
    click,
    editor,
    on_disk,
    press,
    retype,
    settle,
    type_in,
    wait_until_saved,
    words_in,
)
from ui._blocks.binding import paths_under
from ui._board.board import NOTEBOOK
from ui._notebook.clocks import ClockButton
from ui._notebook.notebook_tab import NotebookTab
from ui._pictures import encode_image

LORE = [
    {"id": "aldo", "name": "Aldo", "text": "Aubergiste", "secret": "Indicateur"},
    {"id": "tide", "kind": "clock", "name": "Marée", "size": 4},
]


@pytest.fixture
def party(party_of, cli):
    file, _members = party_of("terry", ["Ana"], "pv.max=30", "pv.current=30")
    evenings = [{"id": each, "account": "Chez @[Aldo](aldo)."} for each in ("2026-01-03", "2026-02-07")]
    cli("set", file, f"lore={json.dumps(LORE)}", f"evenings={json.dumps(evenings)}")
    return file


def notebook_of(window):
    window.view.tabs.bar.setCurrentIndex(NOTEBOOK)
    QApplication.processEvents()
    return window.view.findChild(NotebookTab)


def seen(cli, party):
    return json.loads(cli("show", party, "--players", "--json"))


def test_an_at_sign_names_someone_without_leaving_the_sentence(party, launch):
    window = launch(party)
    click(box := editor(window.view, "plan"))
    type_in("Voir @al\n, puis @Mere Anne\n et @an\n. Ecrire a x@y.fr\nFin")
    anne = window.file.value.lore[-1]
    member = window.file.value.members[0].id
    assert (anne.name, anne.kind) == ("Mere Anne", "person") and box.hasFocus()
    assert window.file.value.plan == (
        f"Voir @[Aldo](aldo), puis @[Mere Anne]({anne.id}) et @[Ana]({member}). Ecrire a x@y.fr\nFin"
    )
    assert box.toPlainText().startswith("Voir Aldo, puis Mere Anne et Ana.")


def test_a_link_follows_a_new_name_and_is_text_again_once_edited(party, launch, cli, qtbot):
    cli("set", party, "plan=😀 @[Aldo](aldo)")
    window = launch(party)
    box = editor(window.view, "plan")
    retype(notebook_of(window).page.name, "Aldo Kervran")
    assert box.toPlainText() == "😀 Aldo Kervran"
    window.view.tabs.bar.setCurrentIndex(0)
    box.setFocus()
    press("Ctrl+End")
    type_in("!")
    assert window.file.value.plan == "😀 @[Aldo Kervran](aldo)!"
    press("Backspace", "Backspace")
    assert window.file.value.plan == "😀 Aldo Kervra"


def test_who_was_that_and_when_did_we_meet(party, launch):
    window = launch(party)
    tab = notebook_of(window)
    assert tab.page.met.text().startswith("Met on 3 January 2026, and last seen on 7 February 2026.")
    click(tab.search)
    type_in("MAREE")
    assert [each.name for each in tab.found.entries] == ["Marée"]
    retype(tab.search, "auberg\n")
    click(button(tab.page, "3 January 2026"))
    accounts = (box for path, box in paths_under(window.view) if path == "account" and box.isVisible())
    assert [each.toPlainText() for each in accounts] == ["Chez Aldo."]


def test_a_click_on_a_link_shows_its_card(party, launch, cli):
    cli("set", party, "plan=@[Aldo](aldo) ment.")
    box = editor(launch(party).view, "plan")
    box.place_cursor(2)
    QTest.mouseClick(box.viewport(), Qt.MouseButton.LeftButton, pos=box.cursorRect().center())
    assert all(
        each in words_in(QApplication.activePopupWidget()) for each in ("Aubergiste", "7 February 2026")
    )


def test_a_form_gives_its_links_back():
    linked = "Chez @[Aldo](aldo), puis @[Bob](bob)."
    assert plain_text(linked, {"aldo": "Aldous"}) == "Chez Aldous, puis Bob."
    assert relinked("Hier, chez Aldous.", linked, {"aldo": "Aldous"}) == "Hier, chez @[Aldous](aldo)."


def test_one_click_shows_a_person_and_one_hides_them(party, launch):
    window = launch(party)
    window.view.show_players()
    window.activateWindow()
    screen = window.view.controller.players_screen
    click(button(notebook_of(window), "Show to the players"))
    assert screen.seen.on_stage.text == "Aubergiste" and "Indicateur" not in screen.accessibleDescription()
    assert not screen.grab().isNull()
    click(window.view.off_stage)
    assert screen.seen.on_stage is None and window.file.value.lore[0].revealed


def test_a_clock_stops_at_its_size_and_a_tick_can_be_taken_back(party, cli):
    assert seen(cli, party)["lore"] == []
    cli("do", party, "reveal", "entry=maree")
    for amount, filled in ((3, 3), (5, 4), (-9, 0)):
        done = json.loads(cli("do", party, "tick", "entry=Marée", f"amount={amount}", "--json"))
        assert seen(cli, party)["lore"][0]["filled"] == filled
    cli("correct", party, done["record"], "--remove")
    assert on_disk(party)["lore"][1]["filled"] == 4
    cli("do", party, "tick", "entry=Aldo", status=1)


def test_a_tick_on_the_board_is_one_click_and_one_record(party, launch):
    window = launch(party)
    window.view.show_table()
    click(window.view.scene.findChild(ClockButton))
    assert window.file.value.lore[1].filled == 1 and [each.text for each in window.file.value.records] == [
        "Marée: 1/4."
    ]


def test_a_person_fights_and_keeps_what_was_noted(party, launch):
    window = launch(party)
    click(button(notebook_of(window), "Give a stat block…"))
    type_in("bandit\n")
    click(button(window.view, "To the table"))
    controller, (foe,) = window.view.controller, window.file.value.foes
    controller.play("start_fight")
    window.view.binding.set(f"foes.{foe.id}.notes", "Gaucher")
    controller.play("end_fight")
    assert (foe.name, window.file.value.lore[0].secret) == ("Aldo", "Indicateur\nGaucher")
    assert (
        f"last seen on {datetime.fromisoformat(window.workspace.evening()).day} "
        in notebook_of(window).page.met.text()
    )


def test_a_character_has_no_notebook_until_it_is_started(cli, launch, tmp_path):
    cli("new", "verne", file := tmp_path / "hero.json", "--example")
    window = launch(file)
    bar = window.view.tabs.bar
    assert not bar.isTabVisible(bar.count() - 2)
    click(window.view.open_notebook)
    click(button(window.view, "Clock"))
    type_in("Projet")
    settle()
    click(next(each for each in window.view.findChildren(ClockButton) if each.isVisible()))
    assert [(each.name, each.filled) for each in window.file.value.lore] == [("Projet", 1)]


def test_pictures_are_stored_once_and_follow_their_party(party, launch, qtbot, tmp_path, home):
    window = launch(party)
    (image := QImage(40, 30, QImage.Format.Format_RGB32)).fill(0x336699)
    notebook_of(window).page.set_picture(picture := encode_image(image))
    wait_until_saved(qtbot, window)
    (stored,) = party.with_suffix(".images").iterdir()
    assert on_disk(party)["lore"][0]["picture"] == stored.name and picture not in party.read_text("utf-8")
    (tmp_path / "elsewhere").mkdir()
    window.commands.files.move()
    answer_file_dialog(window, moved := tmp_path / "elsewhere" / "moved.json")
    assert (moved.with_suffix(".images") / stored.name).is_file() and not stored.exists()
    window.commands.files.move_to_bin()
    assert list(moved.parent.iterdir()) == []
    restored = trash.restore_from_bin(trash.bin_contents()[0], home)
    renamed = restored.rename(restored.with_name("renamed.json"))
    window.opener.open(renamed)
    assert window.file.picture(stored.name) == picture
    assert window.file.picture("0" * 32 + ".jpg") == ""
