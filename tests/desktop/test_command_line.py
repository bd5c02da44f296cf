import json
import os
import subprocess
import sys

import pytest
from pypdf import PdfReader

from desktop._linux_libraries import missing_library
from desktop._storage import pdf_import
from tests.pdf_reading import assert_tidy, read_pdf, squeezed
from tests.using import on_disk
from ui._language import translate


def test_new_never_overwrites_and_each_character_gets_its_own_id(cli, ida, tmp_path):
    before = ida.read_bytes()
    assert "already exists" in cli("new", "ami", ida, status=1)
    assert ida.read_bytes() == before
    for name in ("a", "b"):
        cli("new", "ami", tmp_path / name, "--example")
    assert on_disk(tmp_path / "a")["id"] != on_disk(tmp_path / "b")["id"]
    assert "terry" in cli("new", "chess", tmp_path / "c", status=2)


@pytest.mark.parametrize(
    ("pair", "path", "value"),
    [
        ("name=1984", "name", "1984"),
        ("name=true", "name", "true"),
        ('name="a=b"', "name", "a=b"),
        ("name=1.50", "name", "1.50"),
        ("threshold=+18", "threshold", 18),
        ("morale.current=−2", "morale.current", -2),
        ("talents.survie=1d6 + 2", "talents.survie", {"dice": 1, "bonus": 2}),
        ("talents.survie=+1D6+2", "talents.survie.bonus", 2),
        ("talents.survie=1D", "talents.survie", {"dice": 1, "bonus": 0}),
        ("talents.survie=−2", "talents.survie.bonus", -2),
        ("talents.survie=-2", "talents.survie.bonus", -2),
        ("languages=Latin, Grec", "languages", ["Latin", "Grec"]),
        ('equipment=[{"name": "Corde"}]', "equipment.row1.quantity", 1),
        ("options.outside_speciality=Half", "options.outside_speciality", "half"),
    ],
)
def test_set_reads_a_value_by_its_fields_type(cli, ida, pair, path, value):
    cli("set", ida, pair)
    assert json.loads(cli("get", ida, path)) == value


@pytest.mark.parametrize(
    ("pair", "cause"),
    [
        ("nope=1", "nope"),
        ("threshold=beaucoup", "beaucoup"),
        ("threshold=1.000", "1.000"),
        ("threshold=true", "threshold"),
        ("threshold=99999999999", "too high"),
        ("derived.wound_malus=0", "cannot be set"),
        ('equipment=[{"nom": "Corde"}]', "equipment.0.nom"),
        ('equipment=[{"name": "Corde"', "line 1"),
        ("equipment.3.name=x", "equipment.3"),
        ("portrait=hello", "JPEG"),
    ],
)
def test_set_is_all_or_nothing(cli, ida, pair, cause):
    before = ida.read_bytes()
    assert cause in cli("set", ida, "name=Changed", pair, status=1)
    assert ida.read_bytes() == before


def test_do_reports_refuses_and_can_be_overruled(cli, ida):
    answer = json.loads(cli("do", ida, "test", "talent=survie", "--dice", "3,4,5", "--json"))
    assert (answer["report"]["outcome"], answer["report"]["total"], answer["dice"]) == (
        "success",
        12,
        [3, 4, 5],
    )
    before = ida.read_bytes()
    assert "1D6" in cli("do", ida, "test", "talent=survie", "--dice", "3,4", status=2)
    assert "cannot show “7”" in cli("do", ida, "test", "talent=survie", "--dice", "3,4,7", status=2)
    cli("do", ida, "test", "talent=survie", "--dice", "3,4,5,2", status=2)
    cli("do", ida, "fly", status=2)
    cli("do", ida, "damage", "amont=3", status=2)
    cli("do", ida, "damage", status=2)
    cli("do", ida, "raise_threshold", status=1)
    assert ida.read_bytes() == before
    assert "Allowed by the GM" in cli("do", ida, "raise_threshold", "--anyway")
    assert on_disk(ida)["threshold"] == 18
    assert "damage amount=" in cli("do", ida)


def test_json_is_the_same_in_both_languages_and_text_is_not(cli, ida):
    cli("set", ida, "fatigue.lost=30")
    for words in (["show", ida, "--json"], ["odds", ida, "test", "talent=survie", "--json"]):
        assert cli("--lang", "fr", *words) == cli(*words, "--lang", "en")
    assert "−2" in cli("explain", ida, "derived.wound_malus")
    assert "Réussite" in cli("odds", ida, "test", "talent=survie", "--lang", "fr")
    assert "no odds" in cli("odds", ida, "damage", "amount=3", status=2)


def test_check_fails_only_for_unreadable_files(cli, ida, tmp_path):
    cli("set", ida, "languages=Latin")
    assert "language" in cli("check", ida).lower()
    (tmp_path / "bad.json").write_text("{")
    assert "bad.json" in cli("check", tmp_path / "bad.json", ida, status=1)


def test_a_party_moves_with_its_folder_and_survives_a_missing_member(cli, tmp_path, qapp):
    (folder := tmp_path / "table" / "players").mkdir(parents=True)
    for game in ("ami", "terry", "verne"):
        cli("new", game, folder / f"{game}.json", "--name", game.title())
    cli("party", "new", tmp_path / "table" / "Expédition.json", *sorted(folder.iterdir()))
    party = (tmp_path / "table").rename(tmp_path / "moved") / "Expédition.json"
    assert on_disk(party)["members"][0]["path"] == "players/ami.json"
    (tmp_path / "moved/players/terry.json").unlink()
    (tmp_path / "moved/players/verne.json").rename(tmp_path / "moved/players/renamed.json")
    assert [each["readable"] for each in json.loads(cli("show", party, "--json"))["members"]] == [
        True,
        False,
        True,
    ]
    assert "Expédition" in cli("show", party) and "terry.json" in cli("check", party)
    assert "not a character" in cli("explain", party, "defence", status=1)
    cli("party", "new", tmp_path / "nested.json", party, status=1)


def test_the_party_pack_has_the_gms_page_then_each_sheet_and_no_secret(cli, tmp_path, qapp):
    files = [tmp_path / f"{index}.json" for index in range(8)]
    for index, file in enumerate(files):
        cli(
            "new",
            ("ami", "terry", "arthur", "verne", "simulacres")[index % 5],
            file,
            "--example",
            "--name",
            f"Hero{index}x",
        )
    cli("party", "new", party := tmp_path / "party.json", *files)
    cli("set", party, "notes=Hidden1x", "members.0.notes=Hidden2x")
    cli("pdf", party, "-o", pdf := tmp_path / "pack.pdf", "--paper", "letter")
    pages = read_pdf(pdf.read_bytes())
    assert_tidy(pages[:1])
    assert all(f"Hero{index}x" in squeezed(pages[:1]) for index in range(8))
    assert "page1of1" in squeezed(pages[:1]) and "Hero7x" in squeezed(pages[-1:])
    assert "Hidden1x" not in squeezed(pages) and "Hidden2x" not in squeezed(pages)
    assert len(PdfReader(pdf).attachments) == len(pdf_import.read_pdf(pdf).characters) == 8
    assert "Hero3x" in cli("import", pdf, "-o", tmp_path / "back.json", status=1)
    cli("import", pdf, "-o", tmp_path / "back.json", "--name", "hero3x")
    assert on_disk(tmp_path / "back.json") == on_disk(files[3])


def test_a_pdf_is_a_save_file_unless_told_otherwise(cli, ida, tmp_path, qapp):
    pdf, back = tmp_path / "ida.pdf", tmp_path / "back.json"
    cli("set", ida, "notes=" + "Une longue histoire sans fin. " * 9000 + "Dernière ligne")
    cli("pdf", ida, "-o", pdf)
    pages = read_pdf(pdf.read_bytes())
    assert len(pages) > 30 and "Dernièreligne" in squeezed(pages[-1:])
    assert_tidy(pages[-3:])
    cli("import", pdf, "-o", back)
    assert on_disk(back) == on_disk(ida)
    assert "already exists" in cli("import", pdf, "-o", back, status=1)
    for words in (["--blank", "ami"], [ida, "--no-attachment", "--without", "notes"]):
        cli("pdf", *words, "-o", pdf)
        assert "carries no character" in cli("import", pdf, "-o", tmp_path / "none.json", status=1)
    assert "not a PDF" in cli("import", ida, "-o", tmp_path / "none.json", status=1)
    assert "not a PDF" in cli("pdf", ida, "-o", ida, status=1)
    cli("pdf", ida, "-o", pdf, "--without", "everything", status=2)
    cli("pdf", "-o", pdf, status=2)


def test_the_export_says_when_no_font_has_a_character(cli, ida, tmp_path, qapp, capsys):
    from desktop import main

    cli("set", ida, "name=Ida \U0010fffd")
    assert main(["pdf", str(ida), "-o", str(tmp_path / "ida.pdf")]) == 0
    assert "U+10FFFD" in capsys.readouterr().err


def test_commands_load_only_what_they_need(ida):
    program = "import sys, desktop; desktop.main(sys.argv[1:]); print(*sys.modules)"
    words = [sys.executable, "-c", program, "do", ida, "damage", "amount=1"]
    loaded = subprocess.run(words, capture_output=True, text=True, check=True).stdout.split()
    assert "rules.games.ami._game" in loaded
    assert [name for name in loaded if name.startswith(("PySide6", "rules.games.terry"))] == []


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
def test_pdf_needs_no_display_and_the_window_says_that_it_does(ida, tmp_path):
    bare = {
        name: value
        for name, value in os.environ.items()
        if name not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    }
    command = [sys.executable, "-m", "desktop"]
    subprocess.run([*command, "pdf", ida, "-o", tmp_path / "ida.pdf"], env=bare, check=True)
    refused = subprocess.run(command, env=bare, capture_output=True, text=True, timeout=30)
    assert (refused.returncode, "no display" in refused.stderr) == (1, True)


@pytest.mark.parametrize(
    ("library", "package"),
    [
        ("libEGL.so.1", "libegl1"),
        ("libxcb-cursor.so.0", "libxcb-cursor0"),
        ("libdbus-1.so.3", "libdbus-1-3"),
        ("libglib-2.0.so.0", "libglib2.0-0"),
        ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
    ],
)
def test_a_missing_library_is_named_with_its_package(library, package):
    error = ImportError(f"{library}: cannot open shared object file: No such file or directory")
    assert translate(missing_library(error).message).endswith(
        f"{library}. On Debian or Ubuntu: sudo apt install {package}"
    )


@pytest.mark.skipif(sys.platform != "linux", reason="the menu entry is for Linux")
def test_the_menu_entry_points_at_this_installation(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    cli("menu")
    assert f'Exec="{sys.executable}"' in (tmp_path / "applications/feuillet.desktop").read_text()
    assert (tmp_path / "icons/hicolor/scalable/apps/feuillet.svg").exists()


def test_help_and_usage_errors_follow_the_language(cli):
    assert "FICHIER" in cli("pdf", "--help", "--lang", "fr")
    assert "required" in cli("get", status=2)
    french = cli("--lang", "fr", "get", status=2)
    assert "FICHIER" in french and not any(word in french for word in ("usage:", "error", "required"))
