"""The library's list and search, and the tabs."""

import os

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from desktop._storage import library
from desktop._storage.examples import example_character
from desktop._window.library.index import LibraryIndex
from rules._model.parsing import search_key
from rules._model.searching import around, texts_of
from rules._registry import game_ids
from tests.contract.samples import with_texts
from tests.using import choose_in_menu, click, editor, focused, press, type_in
from tools.samples import with_rows


def listed(window):
    return [(line.text, *line.details) for line in window.library.model.lines if line.entry]


@pytest.fixture
def search(qtbot):
    def look_for(window, words):
        press("Ctrl+F", "Ctrl+A")
        type_in(words)
        qtbot.waitUntil(lambda: not window.library.searching)
        return listed(window)

    return look_for


@pytest.fixture
def named(cli, home):
    def make(*names):
        (home / "library").mkdir(parents=True, exist_ok=True)
        files = [home / "library" / f"file{at}.json" for at in range(len(names))]
        for file, name in zip(files, names, strict=True):
            cli("new", "ami", file, "--name", name)
        return files

    return make


def test_a_word_of_the_notes_is_found_quoted_and_reached(launch, ida, cli, search, qtbot):
    notes = "Un cœur, un œuf.\n" * 40 + "Trouvé l’Épée du roi."
    cli("set", ida, f"notes={notes}")
    window = launch()
    assert search(window, "ida EPEE") == [("Ida", "…l’Épée du roi. · Notes")]
    press("Return")
    assert focused() is editor(window.view, "notes") and focused().textCursor().position() == notes.index(
        "Épée"
    )
    assert search(window, "licorne") == []
    cli("set", ida, "notes=Une licorne")
    qtbot.waitUntil(lambda: listed(window) == [("Ida", "Une licorne · Notes")], timeout=10_000)


def test_a_weapon_is_found_and_its_row_is_chosen(launch, home, search):
    library.add(home / "library", "Maëlys", example_character("terry"))
    window = launch()
    assert search(window, "poivriere") == [("Maëlys Brisefer", "Poivrière · Weapons")]
    press("Return")
    assert focused().currentIndex().data() == "Poivrière"


def test_names_come_before_sheets_and_no_sheet_is_read_before_a_search(
    launch, named, cli, search, monkeypatch
):
    files, read, real = named("Ada", "Zorro"), [], LibraryIndex.content
    cli("set", files[0], "notes=Craint Zorro")
    monkeypatch.setattr(LibraryIndex, "content", lambda self, path: read.append(path) or real(self, path))
    window = launch()
    assert read == []
    assert search(window, "zorro") == [("Zorro",), ("Ada", "Craint Zorro · Notes")] and read == files


@pytest.mark.parametrize("game_id", game_ids())
def test_every_text_of_a_sheet_is_searched_and_no_picture_or_id(game_id):
    example = example_character(game_id).value
    character, written = with_texts(with_rows(example, 1), lambda index, _field_type: f"Mot{index}é")
    found = [each.text for each in texts_of(character)]
    assert [path for path, text in written.items() if text not in found] == []
    assert example.portrait not in found and example.id not in found


@pytest.mark.parametrize("before", ["", "œ" * 300 + " ", "e\u0301 " * 300, "  \n" * 50, "🎲 ß " * 90])
def test_the_quote_holds_the_word_whatever_comes_before(before):
    assert "dague" in search_key(around("dague", f"{before}la DAGUE noire"))[:14]


def test_numbers_in_names_sort_by_value(launch, named):
    named("Garde 10", "garde 2", "Élise", "Garde", "Zoé", "Garde 1")
    assert [name for (name,) in listed(launch())] == [
        "Élise",
        "Garde",
        "Garde 1",
        "garde 2",
        "Garde 10",
        "Zoé",
    ]


@pytest.mark.parametrize("party_first", [False, True])
def test_examples_are_listed_once_until_one_is_edited(launch, party_first):
    window = launch()
    commands = window.commands
    if party_first:
        commands.opening.example_party()
    for game_id in game_ids():
        commands.opening.new_character(game_id, example=True)
    commands.opening.example_party()
    window.state.index.finish()
    assert len(listed(window)) == len(game_ids()) + 1 and len(window.view.view.board.lines) == len(game_ids())
    commands.opening.new_character("ami", example=True)
    window.view.view_model.set("notes", "À moi")
    commands.opening.new_character("ami", example=True)
    window.state.index.finish()
    assert window.file.value.notes != "À moi" and len(set(listed(window))) == len(game_ids()) + 2


def test_namesakes_are_told_apart_by_player_folder_or_file(tmp_path):
    places = [("a/1.json", "Léa"), ("b/2.json", ""), ("a/3.json", ""), ("a/4.json", "")]
    entries = [library.LibraryEntry(tmp_path / path, "ami", "", "Ida", player) for path, player in places]
    entries.append(library.LibraryEntry(tmp_path / "5.json", "terry", "", "Ida"))
    assert list(library.tell_apart(entries).values()) == ["Léa", f"b{os.sep}", "3.json", "4.json"]


@pytest.mark.parametrize("count", [5, 8])
def test_tabs_fit_in_the_window(launch, named, qtbot, count):
    window = launch(*named(*(f"Honorine Vasseur de la Tour {at}" for at in range(count))), language="fr")
    bar, places = window.tabs.bar, []
    for edited in (False, True):
        window.view.view_model.set("notes", "x" * edited)
        qtbot.wait(10)
        places.append([bar.tabRect(at) for at in range(count)])
    assert window.library.isVisible() and window.dice.isVisible()
    assert all(map(bar.rect().contains, places[0])) and places[0] == places[1]


def test_any_tab_is_reached_from_the_list_and_closed_by_the_mouse(launch, named):
    window = launch(*named(*(f"Garde {at}" for at in range(14))))
    click(window.tabs.list_button)
    choose_in_menu("Garde 0")
    bar = window.tabs.bar
    assert window.file.value.name == "Garde 0" and bar.rect().contains(bar.tabRect(0))
    QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.cross(0).center())
    QTest.mouseClick(bar, Qt.MouseButton.MiddleButton, pos=bar.tabRect(1).center())
    assert [bar.tabText(at) for at in range(2)] == ["Garde 1", "Garde 3"]


def test_a_restored_tab_bears_its_characters_name_without_being_opened(launch, named, cli, monkeypatch):
    files = named("Ada & Cie", "Bob")
    launch(*files).close()
    with monkeypatch.context() as patch:
        patch.setattr(LibraryIndex, "start", lambda index: setattr(index, "scanned", True))
        window = launch()
        assert window.tabs.bar.words(0) == "Ada & Cie" and window.tabs.all[0].file is None
        window.close()
    cli("set", files[0], "name=Ève")
    assert launch().tabs.bar.words(0) == "Ève"
