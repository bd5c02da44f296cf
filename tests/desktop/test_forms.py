"""A filled form comes back: what people type, clashes, damaged forms, and the window's side."""

import pytest
from pypdf import PdfWriter

from tests.forms import fill
from tests.using import button, click, dialog_of, on_disk, press, settle, wait_until_saved, words_in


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
    window.commands.take_dropped(filled)
    dialog = dialog_of(window)
    assert not dialog.merge.isEnabled() and "14 → 25" in words_in(dialog)
    click(button(dialog, "Take the form's"))
    click(dialog.merge)
    wait_until_saved(qtbot, window)
    assert (on_disk(ida)["fatigue"]["lost"], on_disk(ida)["dead"]) == (20, True)
    window.commands.take_dropped(filled)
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
