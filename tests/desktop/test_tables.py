"""Tables as people keep them, and a catalogue that two computers edit."""

import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook

from desktop._folders import Folders
from desktop._storage import own_catalogue
from rules._core.catalogue import CatalogueEntry
from rules._model import limits
from rules._registry import load_game
from tests.using import click, dialog_of, words_in
from ui._text.spreadsheet import as_cells
from ui._text.tables import read_pasted


def own(cli, path="inventory"):
    entries = json.loads(cli("catalogue", "terry", path, "--json"))["lists"][path]
    return {each["name"]: (each["quantity"], each["about"]) for each in entries if each["origin"] == "user"}


def workbook(path, *rows, **cells):
    book = Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Stock")
    for row in rows:
        sheet.append(row)
    for name, value in cells.items():
        sheet[name] = value
    book.save(path)
    return path


def test_a_workbook_is_read_from_the_sheet_that_has_the_headings(cli, tmp_path):
    file = workbook(
        tmp_path / "stock.xlsx", ["Mon stock"], [], ["Nom", "Quantité", "Poids"], ["Bâton", 2.0, 1.5], [1984]
    )
    cli("catalogue", "terry", "inventory", "--import", file)
    assert own(cli) == {"Bâton": (2, "Poids: 1.5"), "1984": (1, "")}


@pytest.mark.parametrize(
    ("text", "about"),
    [
        ("Nom;Effets\nPotion;Rend 10 PV", "Rend 10 PV"),
        ("Objet;Prix\nPotion;3 AJD", ""),
        ("Objet;Prix\nPotion;3 po", "Prix: 3 po"),
        ("Item\nPotion", ""),
        ("Désignation,Description\nPotion,Amère", "Amère"),
    ],
)
def test_headings_and_prose_as_people_write_them(cli, tmp_path, text, about):
    (file := tmp_path / "table.csv").write_text(text, "utf-8")
    cli("catalogue", "terry", "inventory", "--import", file)
    assert own(cli) == {"Potion": (1, about)}


def test_the_command_can_be_told_which_column_is_which(cli, tmp_path):
    (file := tmp_path / "table.csv").write_text("Réf;Truc;Nb\nA1;Potion;4", "utf-8")
    assert "--columns" in cli("catalogue", "terry", "inventory", "--import", file, status=1)
    cli("catalogue", "terry", "inventory", "--import", file, "--columns=-,name,quantity")
    assert own(cli) == {"Potion": (4, "")}


def test_the_window_shows_the_rows_and_asks_which_column_is_which(cli, launch, tmp_path):
    cli("new", "terry", hero := tmp_path / "hero.json", "--example")
    (file := tmp_path / "table.csv").write_bytes("Réf;Truc;Nb\rA1;Bâton;4".encode("mac_roman"))
    window = launch(hero)
    window.commands.opening.take_dropped(file)
    dialog = dialog_of(window)
    assert dialog.table.item(1, 1).text() == "B‰ton" and own(cli) == {}
    for column, use in ((1, "quantity"), (1, "name"), (2, "quantity"), (0, "-")):
        dialog.uses[column].set_value(use)
        dialog.uses[column].edited.emit(use)
        if (column, use) == (1, "quantity"):
            assert "Line 2" in words_in(dialog) and not dialog.go.isEnabled()
    click(dialog.go)
    assert own(cli) == {"B‰ton": (4, "")} and "1 entry imported" in words_in(dialog_of(window))


def swollen(path):
    workbook(path, ["Nom"], ["Corde"])
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings2.xml", b"<si/>" * 10_000_000)
    return path


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps a process's memory so")
@pytest.mark.parametrize(
    ("make", "cause"),
    [(lambda path: workbook(path, ["Nom"], ["Corde"], CA1048576="x"), "CA1048576"), (swollen, "10 MB")],
)
def test_a_workbook_past_the_limits_is_refused_under_a_cap_on_memory(tmp_path, make, cause):
    capped = "from resource import *; setrlimit(RLIMIT_AS, (400 << 20,) * 2); import desktop.__main__"
    words = ["catalogue", "terry", "inventory", "--import", make(tmp_path / "big.xlsx")]
    done = subprocess.run(
        [sys.executable, "-c", capped, *words], cwd=Path(__file__).parents[2], capture_output=True, text=True
    )
    assert done.returncode == 1 and cause in done.stderr


def test_an_import_never_makes_a_catalogue_that_could_not_be_read(cli, tmp_path, monkeypatch):
    (file := tmp_path / "table.csv").write_text("Nom\nCorde", "utf-8")
    cli("catalogue", "terry", "inventory", "--import", file)
    monkeypatch.setattr(limits, "FILE_BYTES", 5_000)
    file.write_text("Nom\n" + "\n".join(f"Objet {at}" for at in range(100)), "utf-8")
    assert "would be larger" in cli("catalogue", "terry", "inventory", "--import", file, status=1)
    assert list(own(cli)) == ["Corde"]


@pytest.mark.parametrize("text", ["+1D6+1", "=A1", "@SUM(A1)", "-x", "'=A1"])
def test_a_copied_cell_is_text_in_a_spreadsheet_and_comes_back_as_it_was(text):
    hero = load_game("terry").character(inventory=[{"id": "a", "name": text}])
    copied = as_cells(hero.inventory, ["name", "quantity"], hero)
    assert copied == f"'{text}\t1\r\n"
    assert read_pasted(copied, hero, "inventory", ["name", "quantity"])[0].name == text


def entry(name, about="", **values):
    return CatalogueEntry("inventory", name, about=about, values=values)


@pytest.mark.parametrize("ours_is_renamed", [False, True])
def test_a_catalogue_merges_with_its_conflict_copy_field_by_field(cli, home, tmp_path, ours_is_renamed):
    here, there = home / "library", tmp_path / "there"
    mine, theirs = Folders(here, home / "gm"), Folders(there, home / "gm")
    own_catalogue.keep(mine, "terry", [entry("Rope", quantity=1), entry("Nail"), entry("Oil", quantity=1)])
    shutil.copytree(here, there)
    own_catalogue.keep(mine, "terry", [entry("Rope", quantity=50), entry("Oil", quantity=2)])
    own_catalogue.forget(mine, "terry", entry("Nail"))
    own_catalogue.keep(
        theirs, "terry", [entry("Axe"), entry("Rope", "Silk", quantity=1), entry("Oil", quantity=3)]
    )
    ours, copy = here / "Catalogues/terry.user.catalogue", here / "Catalogues/terry.user (conflict).catalogue"
    if ours_is_renamed:
        ours.rename(copy)
    shutil.copy(there / "Catalogues" / ours.name, ours if ours_is_renamed else copy)
    ours.with_name("terry.user-empty.catalogue").touch()
    oil = [3, 2] if ours_is_renamed else [2, 3]
    merged = {"Rope": (50, "Silk"), "Axe": (1, ""), "Oil": (oil[0], ""), "Oil (2)": (oil[1], "")}
    assert own(cli) == merged
    cli("new", "terry", hero := tmp_path / "hero.json")
    cli("do", hero, "take", "list=inventory", "name=Rope")
    own_catalogue.keep(mine, "terry", [entry("Axe", quantity=2)])
    assert own(cli) == merged | {"Axe": (2, "")} and not copy.exists()
