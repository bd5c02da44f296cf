"""A filled form comes back: what people type, clashes, damaged forms, and the window's side."""

import shutil
from pathlib import Path

import pytest
from pypdf import PdfWriter
from pypdf.generic import ArrayObject, DecodedStreamObject, DictionaryObject, NameObject, TextStringObject

import desktop
from desktop._storage.pdf_import import read_pdf
from tests.forms import fill, widgets_of
from tests.using import (
    answer_file_dialog,
    button,
    click,
    dialog_of,
    on_disk,
    press,
    settle,
    wait_until_saved,
    words_in,
)


@pytest.fixture
def form(cli, ida, tmp_path, qapp):
    cli("set", ida, "creating=false", "fatigue.lost=14")
    cli("pdf", ida, "-o", pdf := tmp_path / "form.pdf", "--fillable")
    return pdf


@pytest.mark.parametrize(("typed", "lost"), [(" 20", 20), ("12-5", 7), ("+2", 16), ("−3", 11), ("=0", 0)])
def test_numbers_are_read_as_people_type_them(form, ida, cli, typed, lost):
    cli("import", fill(form, {"fatigue.lost": typed}), "--into", ida)
    assert on_disk(ida)["fatigue"]["lost"] == lost


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ({"fatigue.lost": "lots"}, "“lots” is not a whole number"),
        ({"fatigue.lost": "-99"}, "too low"),
        ({"fatigue.lost": "30", "boxes.fatigue.lost.14": None}, "the number says 30, but the boxes say 15"),
        ({"equipment.new1.quantity": "3"}, "needs a name"),
    ],
)
def test_one_value_that_cannot_be_read_is_named_and_the_others_are_offered(form, ida, launch, answers, cause):
    window = launch(ida, fill(form, {**answers, "xp.science": "4"}))
    assert cause in words_in(dialog_of(window))
    click(dialog_of(window).merge)
    assert (window.file.value.xp.science, window.file.value.fatigue.lost, window.workspace.stack.count()) == (
        4,
        14,
        1,
    )


@pytest.mark.parametrize(("keep", "lost"), [("mine", 25), ("theirs", 20)])
def test_a_value_changed_on_both_sides_is_asked_and_no_other_is_lost(form, ida, cli, keep, lost):
    filled = fill(form, {"fatigue.lost": "20", "xp.science": "4"})
    cli("set", ida, "fatigue.lost=25", "xp.social=2")
    before = ida.read_bytes()
    assert "--keep" in cli("import", filled, "--into", ida, status=1) and ida.read_bytes() == before
    cli("import", filled, "--into", ida, "--keep", keep)
    assert (on_disk(ida)["fatigue"]["lost"], on_disk(ida)["xp"]["science"], on_disk(ida)["xp"]["social"]) == (
        lost,
        4,
        2,
    )


def test_the_window_asks_then_merges_as_one_step_and_only_once(form, ida, cli, launch, qtbot):
    filled = fill(form, {"fatigue.lost": "20", "dead": None})
    cli("set", ida, "fatigue.lost=25")
    window = launch(ida)
    window.commands.opening.take_dropped(filled)
    dialog = dialog_of(window)
    assert not dialog.merge.isEnabled() and "14 → 25" in words_in(dialog)
    click(button(dialog, "That file's"))
    click(dialog.merge)
    wait_until_saved(qtbot, window)
    assert (on_disk(ida)["fatigue"]["lost"], on_disk(ida)["dead"]) == (20, True)
    window.commands.opening.take_dropped(filled)
    assert "nothing new" in words_in(dialog_of(window))
    dialog_of(window).close()
    window.workspace.undo()
    assert (window.file.value.fatigue.lost, window.file.value.dead) == (25, False)


def test_a_form_that_was_flattened_or_printed_again_is_refused_with_that_cause(form, ida, cli, tmp_path):
    flat, reprinted = PdfWriter(clone_from=form), PdfWriter()
    flat.remove_annotations("/Widget")
    del flat.root_object["/AcroForm"]
    reprinted.add_page(flat.pages[0])
    for writer, cause in ((flat, "flattened"), (reprinted, "printed again")):
        writer.write(pdf := tmp_path / "back.pdf")
        assert cause in cli("import", pdf, "--into", ida, status=1)


def test_a_form_goes_into_no_other_character(form, cli, tmp_path):
    cli("new", "ami", other := tmp_path / "other.json", "--name", "KJ")
    assert "sheet of Ida" in cli("import", form, "--into", other, status=1)


def test_a_partys_form_brings_each_members_answers_to_that_member(party_of, cli, tmp_path, qapp):
    party, files = party_of("ami", ["Ida", "KJ"])
    cli("pdf", party, "-o", pdf := tmp_path / "pack.pdf", "--fillable")
    filled = fill(pdf, {"sheet2.fatigue.lost": "9"})
    for file in files:
        cli("import", filled, "--into", file)
    assert [on_disk(each)["fatigue"]["lost"] for each in files] == [0, 9]


def test_nothing_of_the_gms_is_sent_to_the_players(party_of, cli, launch, tmp_path):
    party, _files = party_of("terry", ["Ana", "Bor", "Cid"])
    cli("set", party, "notes=SECRET", "members.0.notes=SECRET", "members.2.status=absent")
    window = launch(party)
    press("Ctrl+D")
    window.menus.send.trigger()
    click(dialog_of(window).kinds["file"])
    (folder := tmp_path / "out").mkdir()
    dialog_of(window).send_to(folder)
    settle()
    assert sorted(each.name for each in folder.iterdir()) == [
        f"{name}.{kind}" for name in ("Ana", "Bor") for kind in ("html", "json", "pdf")
    ]
    cli("import", folder / "Ana.pdf", "-o", folder / "carried.json")
    assert not any(b"SECRET" in each.read_bytes() for each in folder.iterdir())


def test_the_dialog_points_out_a_value_that_went_back_to_the_printed_one(form, ida, cli, launch):
    cli("import", first := fill(form, {"fatigue.lost": "20"}), "--into", ida)
    window = launch(ida, fill(first, {"fatigue.lost": "14"}))
    assert "the value that was printed" in words_in(dialog_of(window))


def rewritten(form, change):
    """As another program saves it. `change` gets the writer and the widgets by name."""
    writer = PdfWriter(clone_from=form)
    on_pages = (each.get_object() for page in writer.pages for each in page.annotations)
    widgets = {each["/TU"]: each for each in on_pages}
    change(writer, widgets)
    writer.write(out := form.with_name("rewritten.pdf"))
    return out


def test_answers_are_read_from_the_widgets_and_from_streams_and_what_is_missing_is_named(
    form, ida, cli, capsys
):
    def as_preview_does(writer, widgets):
        page, stream = writer.pages[0], DecodedStreamObject()
        lost = next(each for each in widgets.values() if each["/T"] == "lost" and each["/V"] == "14")
        copy = DictionaryObject({**lost, NameObject("/V"): TextStringObject("9")})
        page.annotations[page.annotations.index(lost.indirect_reference)] = writer._add_object(copy)
        stream.set_data("\ufeffLong récit".encode("utf-16-be"))
        widgets["Notes"][NameObject("/V")] = writer._add_object(stream)
        widgets["Temporary states"][NameObject("/V")] = ArrayObject()
        widgets["Dead"][NameObject("/T")] = TextStringObject("renamed")

    assert desktop.main(["import", str(rewritten(form, as_preview_does)), "--into", str(ida)]) == 0
    assert (on_disk(ida)["fatigue"]["lost"], on_disk(ida)["notes"]) == (9, "Long récit")
    told = capsys.readouterr().err
    assert "no longer in the form: Dead" in told and "Temporary states: what it holds is not text" in told


def test_a_released_form_whose_number_lags_one_box_behind_in_firefox(cli, home, tmp_path):
    released = Path(__file__).parents[1] / "fixtures/4c77181/sent/form-filled.pdf"
    shutil.copy(released, form := tmp_path / "old.pdf")
    back = fill(form, {"boxes.pv.current.23": None, "boxes.pv.current.24": None})
    printed = read_pdf(form).characters[0].value.pv
    ticked = sum(
        name.startswith("boxes.pv.") and each["/V"] != "/Off"
        for name, (_page, each) in widgets_of(back).items()
    )
    cli(
        "import",
        fill(back, {"pv.current": str(printed.max - ticked - 1)}),
        "-o",
        out := tmp_path / "out.json",
    )
    assert on_disk(out)["pv"]["current"] == printed.max - ticked != printed.current


def test_long_notes_are_wrapped_in_their_field(ida, cli, tmp_path):
    cli("set", ida, "notes=" + "a rather long word " * 15)
    cli("pdf", ida, "-o", form := tmp_path / "form.pdf", "--fillable")
    notes = widgets_of(form)["notes"][1]
    assert notes["/AP"]["/N"].get_data().count(b" Tj") > 1 and "\n" not in notes["/V"]


def test_two_characters_of_one_name_are_told_apart_by_their_ids(cli, tmp_path):
    for name in "ab":
        cli("new", "ami", tmp_path / f"{name}.json", "--name", "Garde")
    cli("pdf", tmp_path / "a.json", tmp_path / "b.json", "-o", pdf := tmp_path / "both.pdf")
    wanted, out = on_disk(tmp_path / "b.json")["id"], tmp_path / "out.json"
    assert wanted in cli("import", pdf, "--name", "Garde", "-o", out, status=1)
    cli("import", pdf, "--name", wanted, "-o", out)
    assert on_disk(out)["id"] == wanted


@pytest.mark.parametrize(
    ("game", "path", "text"),
    [
        ("fate", "mild_name", "Sprain"),
        ("blades", "lesser_2", "Cut"),
        ("terry", "pv.max", "95"),
        ("terry", "level", "9"),
    ],
)
def test_what_play_changes_has_a_field(cli, tmp_path, game, path, text):
    cli("new", game, file := tmp_path / "hero.json", "--example")
    cli("pdf", file, "-o", form := tmp_path / "form.pdf", "--fillable")
    cli("import", fill(form, {path: text}), "--into", file)
    assert cli("get", file, path).strip('"\n') == text


def test_sending_to_the_gm_and_back_keeps_what_was_withheld(ida, cli, launch, tmp_path, elsewhere):
    cli("set", ida, "creating=false", "notes=Mine alone")
    window = launch(ida)
    window.menus.to_gm.trigger()
    click(dialog_of(window).sections["notes"])
    click(dialog_of(window).save)
    answer_file_dialog(window, sent := tmp_path / "sent.pdf")
    with elsewhere():
        cli("import", sent, "-o", theirs := tmp_path / "gm.json")
        assert b"Mine alone" not in theirs.read_bytes()
        cli("set", theirs, "xp.science=3")
        cli("pdf", theirs, "-o", back := tmp_path / "back.pdf")
    window.commands.opening.take_dropped(back)
    click(dialog_of(window).merge)
    assert (on_disk(ida)["xp"]["science"], on_disk(ida)["notes"]) == (3, "Mine alone")
    window.menus.to_gm.trigger()
    assert not dialog_of(window).sections["notes"].value


def test_a_game_file_may_use_the_name_of_the_field_that_keeps_a_forms_returns(cli, tmp_path):
    cli("game", "new", game := tmp_path / "own.toml")
    game.write_text(
        game.read_text("utf-8").replace(
            "[fields]", '[fields]\nform_returns = { label = "Mine", default = 7 }'
        ),
        "utf-8",
    )
    cli("game", "add", game)
    cli("new", "own", file := tmp_path / "hero.json")
    cli("pdf", file, "-o", form := tmp_path / "form.pdf", "--fillable")
    for lost in ("3", "0"):
        cli("import", form := fill(form, {"health.lost": lost}), "--into", file)
        assert cli("get", file, "health.lost", "form_returns").split() == [lost, "7"]


def test_an_undone_merge_can_be_made_again_and_the_whole_version_keeps_the_gms_gifts(
    ida, cli, launch, tmp_path, elsewhere
):
    cli("set", ida, "creating=false", "notes=Mine alone")
    cli("pdf", ida, "-o", sent := tmp_path / "sent.pdf", "--without", "notes", "--without", "equipment")
    with elsewhere():
        cli("import", sent, "-o", back := tmp_path / "gm.json")
        cli("set", back, "threshold=20", 'equipment=[{"id": "key", "name": "Key"}]')
    cli("set", ida, "fatigue.lost=3")
    window = launch(ida, back)
    assert "Mine alone" not in words_in(dialog_of(window))
    click(dialog_of(window).merge)
    window.workspace.undo()
    window.commands.opening.open(back)
    click(button(dialog_of(window), "Take that version whole"))
    hero = window.file.value
    assert (hero.threshold, hero.fatigue.lost, hero.equipment[0].name, hero.notes) == (
        20,
        0,
        "Key",
        "Mine alone",
    )
    window.commands.opening.open(back)
    assert "nothing new" in words_in(dialog_of(window))


def test_answers_that_were_merged_are_not_offered_again_when_the_form_is_saved_again(form, ida, cli):
    cli("import", fill(form, {"xp.science": "4"}), "--into", ida)
    cli("set", ida, "xp.science=1")
    cli("import", fill(form, {"xp.science": "4", "fatigue.lost": "20"}, "again.pdf"), "--into", ida)
    assert (on_disk(ida)["xp"]["science"], on_disk(ida)["fatigue"]["lost"]) == (1, 20)


def test_what_is_written_under_long_notes_is_added_to_them(ida, cli, tmp_path, qapp):
    notes = "\n".join(f"Day {day}: nothing but sand." for day in range(80))
    cli("set", ida, f"notes={notes}")
    cli("pdf", ida, "-o", pdf := tmp_path / "form.pdf", "--fillable")
    cli("import", fill(pdf, {"more.notes": "An oasis."}), "--into", ida)
    assert on_disk(ida)["notes"] == f"{notes}\nAn oasis."
