"""The user's own catalogue, CSV files, and what can be done with a row."""

import json

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.using import (
    button,
    choose_in_menu,
    click,
    click_cell,
    dialog_of,
    editor,
    on_disk,
    press,
    type_in,
    wait_until_saved,
    words_in,
)
from ui._widgets.balloon import Balloon

FRENCH = (
    "Armes de la campagne;;;;\r\n;;;;\r\nNOM;attaque; Bonus ;Effets;Poids\r\n"
    "Épée d’Œil-noir;corps à corps;+3;DEF physique +2, Bonus d’initiative -1;1,5\r\n;;;;\r\n"
    '"Arc; composite";À DISTANCE;2,00;;\r\n'
)


@pytest.fixture
def imported(cli, tmp_path):
    def run(data, game="terry", path="weapons", status=0):
        (file := tmp_path / "armes.csv").write_bytes(data)
        said = cli("catalogue", game, path, "--import", file, status=status)
        listed = json.loads(cli("catalogue", game, path, "--json"))["lists"][path]
        return said, [each for each in listed if each["origin"] == "user"]

    return run


@pytest.fixture
def pair(cli, home):
    (home / "library").mkdir(parents=True)
    files = [home / "library" / f"{name}.json" for name in ("Brune", "Giram")]
    for file in files:
        cli("new", "terry", file, "--name", file.stem)
    cli("set", files[0], "creating=false", 'inventory=[{"name": "Corde"}, {"name": "Clé"}, {"name": "Sel"}]')
    return files


def inventory(window):
    window.view.go_to("inventory")
    return editor(window.view, "inventory.*.name")


def names(window):
    return [each.name for each in window.file.value.inventory]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
def test_a_french_spreadsheet_is_imported(imported, encoding):
    said, (sword, bow) = imported(FRENCH.encode(encoding))
    assert (sword["name"], sword["kind"], sword["bonus"], sword["about"]) == (
        "Épée d’Œil-noir",
        "melee",
        3,
        "Poids: 1,5",
    )
    assert [tuple(each.values()) for each in sword["modifiers"]] == [
        ("defence.physical", 2),
        ("initiative_bonus", -1),
    ]
    assert (bow["name"], bow["kind"], bow["bonus"]) == ("Arc; composite", "ranged", 2)
    assert "2 entries" in said and "Poids" in said
    assert len(imported(FRENCH.encode(encoding))[1]) == 2


@pytest.mark.parametrize(
    "text", ["name,bonus\nDague,1\nTotal,1\n", "Name\tBonus\rDague\t+1", "sep=;\nBonus;Nom;\n1;Dague;"]
)
def test_other_separators_and_headings(imported, text):
    assert [(each["name"], each["bonus"]) for each in imported(text.encode())[1]] == [("Dague", 1)]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("Arc;1,5", "Line 4: Bonus: “1,5” is not a whole number"),
        (";2", "Line 4: it has no name"),
        ("Arc;1;7", "Line 4: “7” is in a column without a heading"),
        ("DAGUE;2", "Line 4: line 2 has the same name"),
        ("Arc;99999999", "Line 4"),
        ('"Arc;1\nMasse;2', "Line 4"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_imported(imported, rows, cause):
    said, entries = imported(f"Nom;Bonus\nDague;1\n\n{rows}\n".encode(), status=1)
    assert cause in said and entries == []


def test_what_is_no_table_says_so(imported):
    assert "column “Name”" in imported(b"Dague;1\n", status=1)[0]
    assert "workbook" in imported(b"PK\x03\x04...", status=1)[0]


def test_an_entry_is_taken_by_either_name_as_a_copy(cli, pair, imported, home):
    imported(FRENCH.encode())
    cli("do", pair[0], "take", "list=weapons", "name=EPEE D’OEIL-NOIR")
    cli("do", pair[0], "take", "list=inventory", "name=potion de soin")
    assert "Healing potion" in cli("do", pair[0], "take", "list=inventory", "name=potion", status=1)
    for file in (home / "library" / "Catalogues").iterdir():
        file.unlink()
    cli("set", pair[0], "pv.current=3")
    cli("do", pair[0], "use", "item=Healing potion")
    assert cli("get", pair[0], "derived.defence.physical", "pv.current", "inventory.3.quantity").split() == [
        "2",
        "18",
        "1",
    ]


def test_a_sync_tools_conflict_copy_is_read_too(imported, home):
    imported(b"Nom\nDague")
    file = next((home / "library" / "Catalogues").iterdir())
    file.rename(file.with_name("terry.user (conflit).catalogue"))
    assert [each["name"] for each in imported(b"Nom\nMasse")[1]] == ["Dague", "Masse"]


def test_a_dropped_csv_is_offered_to_the_list_that_fits(launch, pair, tmp_path):
    (file := tmp_path / "armes.csv").write_bytes(FRENCH.encode("cp1252"))
    window = launch(pair[0])
    window.commands.opening.take_dropped(file)
    dialog = dialog_of(window)
    assert dialog.lists.value == "weapons"
    click(button(dialog, "Import 2 rows"))
    dialog = dialog_of(window)
    click(dialog.remove)
    assert "2 entries" in words_in(dialog) and dialog.listing.model().rowCount() == 1
    click(dialog.put_back)
    assert len(window.workspace.library.own_entries("terry")) == 2


def test_rows_are_dragged_duplicated_and_kept(launch, pair):
    window = launch(pair[0])
    view = inventory(window).view
    QApplication.processEvents()
    start, end = (view.visualRect(view.rows.index(line, 0)).center() for line in (0, 2))
    QTest.mousePress(view.viewport(), Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseMove(view.viewport(), end + QPoint(0, 6))
    QTest.mouseRelease(view.viewport(), Qt.MouseButton.LeftButton, pos=end + QPoint(0, 6))
    assert names(window) == ["Clé", "Sel", "Corde"] and view.state() != view.State.EditingState
    view.setFocus()
    press("Alt+Up", "Ctrl+C", "Ctrl+V")
    assert names(window) == ["Clé", "Corde", "Sel", "Corde"]
    click_cell(view, 0, "Duplicate, move, give…")
    choose_in_menu("Duplicate")
    click_cell(view, 0, "Duplicate, move, give…")
    choose_in_menu("Keep in my")
    click(inventory(window).add)
    type_in("cle\n")
    rows = window.file.value.inventory
    assert [each.quantity for each in rows if each.name == "Clé"] == [2, 1]
    assert len({each.id for each in rows}) == 5


@pytest.mark.parametrize("where", ["search", "cell"])
def test_a_spreadsheets_cells_paste_as_rows_in_one_step(launch, pair, where):
    window = launch(pair[0])
    QApplication.clipboard().setText("Torche\t3\tsèche\r\nPain\t2\trassis\r\nCraie\t1\t\r\n")
    click(inventory(window).add) if where == "search" else click_cell(inventory(window).view, 0, "Name")
    press("Ctrl+V")
    pasted = [(each.name, each.quantity, each.notes) for each in window.file.value.inventory[2:]]
    assert pasted == [("Sel", 1, ""), ("Torche", 3, "sèche"), ("Pain", 2, "rassis"), ("Craie", 1, "")]
    window.workspace.undo()
    assert names(window) == ["Corde", "Clé", "Sel"]


def test_a_row_is_given_in_one_step(launch, pair, qtbot):
    def held():
        wait_until_saved(qtbot, window)
        return [[each["name"] for each in on_disk(file)["inventory"]] for file in pair]

    window = launch(pair[0])
    click_cell(inventory(window).view, 1, "Duplicate, move, give…")
    choose_in_menu("Give to", "Giram")
    assert held() == [["Corde", "Sel"], ["Clé"]]
    click(window.toast.undo)
    assert held() == [["Corde", "Clé", "Sel"], []]


def test_escape_closes_a_balloon(launch, pair):
    window = launch(pair[0])
    balloon = Balloon(window.view.header.name, "hors XP", seconds=8)
    QTest.keyClick(window.focusWidget(), Qt.Key.Key_Escape)
    assert balloon.isHidden()
