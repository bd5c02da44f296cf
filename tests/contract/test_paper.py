"""What every game's sheet must hold to on paper."""

import re

import pytest
from PySide6.QtGui import QImage

from desktop._printing import Pack, attachments
from desktop._storage import pdf_import
from desktop._storage.file_format import FileContent
from rules._core.withholding import private_paths
from rules._model import paths
from tests.contract.samples import example, is_on_sheet, with_texts
from tests.pdf_reading import assert_tidy, read_pdf, squeezed
from tools.samples import with_rows
from ui._language import set_language, translate
from ui._layouts.paper import character_pages, choices_of, paper_of
from ui._paper import text_style
from ui._paper.content import paginate
from ui._paper.output import pdf_bytes
from ui._paper.pagination import SIZES, PrintOptions, _content_area
from ui._pictures import _write, encode_picture

pytestmark = pytest.mark.usefixtures("qapp")
KINDS = ["filled", "pencil", "blank"]


def printed(game, character, job):
    return read_pdf(pdf_bytes(character_pages(game, character, job), job.paper, "", {}))


def is_bookkeeping(path):
    """Texts that a rule reads as ids or dates, and prints in its own words."""
    return re.search(r"(^|\.)(markers|date|died_on)$", path)


@pytest.mark.parametrize("kind", KINDS)
def test_the_examples_play_page_is_one_page(game, kind):
    for language in ("fr", "en"):
        set_language(language)
        for paper in SIZES:
            page = character_pages(game, example(game), PrintOptions(kind, paper))[0].page
            area = _content_area(page, SIZES[paper])
            # A game of long lists may run on to a second page.
            most = 2 if game.arrangement.shows else 1
            assert len(paginate(paper_of(game).play(page)(page, area.width()), area.height())) <= most, (
                language,
                paper,
            )


@pytest.mark.parametrize(
    ("kind", "language", "paper"),
    list(zip(KINDS, ["fr", "en", "fr"], ["a4", "letter", "letter"], strict=True)),
)
def test_the_example_prints_tidily(game, kind, language, paper):
    set_language(language)
    pages = printed(game, example(game), PrintOptions(kind, paper, date="2026-03-14"))
    assert_tidy(pages)
    assert {(page.width, page.height) for page in pages} == {SIZES[paper]}
    for number, page in enumerate(pages, 1):
        assert f"page{number}" in squeezed([page])
        assert (example(game).name.replace(" ", "") in squeezed([page])) == (kind != "blank")


def test_the_examples_gear_is_on_the_first_page(game):
    character = example(game)
    first = squeezed(printed(game, character, PrintOptions())[:1])
    names = [paths.row_name(row) for path in game.belongings for row in paths.get(character, path)]
    assert [each for each in map(translate, names) if "".join(each.split()) not in first] == []


def test_an_empty_character_prints_tidily(game):
    assert_tidy(printed(game, game.character(), PrintOptions()))


@pytest.mark.parametrize("kind", ["filled", "pencil"])
def test_every_text_is_printed(game, kind):
    character, texts = with_texts(with_rows(example(game), 1), lambda index, _field_type: f"Mot{index}x")
    text = squeezed(printed(game, character, PrintOptions(kind, without=())))
    assert [
        path
        for path, word in texts.items()
        if word not in text and not is_bookkeeping(path) and is_on_sheet(game, character, path)
    ] == []


def test_long_texts_in_any_alphabet_print_whole(game):
    def long(index, field_type):
        return f"œuffŸ łódź Ωμέγα {'w' * 130} " * (12 if field_type.kind == "prose" else 1) + f"Fin{index}x"

    character, texts = with_texts(with_rows(example(game), 1), long)
    pages = printed(game, character, PrintOptions(without=()))
    assert_tidy(pages)
    text = squeezed(pages)
    assert "œuffŸłódź" in text and "έγα" in text
    assert [
        path
        for path, words in texts.items()
        if words.split()[-1] not in text and not is_bookkeeping(path) and is_on_sheet(game, character, path)
    ] == []


def test_two_hundred_rows_print_to_the_last(game):
    character = with_rows(example(game).replace(counters=(), temporary_states=(), modifiers=()), 1)
    lists = [
        name
        for name in type(character).model_fields
        if hasattr(next(iter(_tuple(character, name)), None), "name")
    ]
    lists = [each for each in lists if is_on_sheet(game, character, each)]
    for name in lists[-2:]:
        row = getattr(character, name)[0]
        character = character.replace(
            **{name: [row.replace(id=f"r{at}", name=f"{name[:3]}{at}x") for at in range(200)]}
        )
    pages = printed(game, character, PrintOptions(without=()))
    assert_tidy(pages)
    text = squeezed(pages)
    assert [name for name in lists[-2:] for at in range(200) if f"{name[:3]}{at}x" not in text] == []


def _tuple(character, name):
    value = getattr(character, name)
    return [row for row in value if hasattr(row, "id")] if isinstance(value, tuple) else []


@pytest.mark.parametrize("size", [(3000, 40), (40, 3000)])
def test_a_portrait_of_any_shape_stays_in_its_frame(game, size):
    image = QImage(*size, QImage.Format.Format_RGB32)
    image.fill(0x336699)
    pages = printed(
        game, example(game).replace(portrait=encode_picture(_write(image, b"png", -1))), PrintOptions()
    )
    assert_tidy(pages)
    assert pages[0].images and all(
        max(right - left, bottom - top) < 160 for left, top, right, bottom in pages[0].images
    )


def test_nothing_is_untranslated(game, untranslated):
    for kind in KINDS:
        pages = printed(game, example(game), PrintOptions(kind, date="2026-03-14"))
        assert untranslated(" ".join(run for page in pages for run in page.runs), example(game)) == set()


def test_the_attachment_gives_the_character_back_without_what_was_left_out(game, tmp_path):
    character, texts = with_texts(with_rows(example(game), 1), lambda index, _field_type: f"Mot{index}é")
    packs, file = [Pack([FileContent(character, ("a",))])], tmp_path / "sheet.pdf"
    whole = PrintOptions(without=())
    file.write_bytes(pdf_bytes(character_pages(game, character, whole), "a4", "", attachments(packs, whole)))
    assert pdf_import.read_pdf(file).characters == packs[0].sheets

    job = PrintOptions(without=[*choices_of(game), "notebook"])
    file.write_bytes(pdf_bytes(character_pages(game, character, job), "a4", "", attachments(packs, job)))
    kept, text = pdf_import.read_pdf(file).characters[0].value, squeezed(read_pdf(file.read_bytes()))
    private = private_paths(character)
    assert all(paths.get(kept, name) == paths.get(game.character(), name) for name in private)
    assert not [word for path, word in texts.items() if path.split(".")[0] in private and word in text]


@pytest.mark.parametrize(
    "text", ["m" * 9000, "un très long paragraphe 🎲, " * 400, "a " * 990 + "b" * 3000], ids=len
)
@pytest.mark.parametrize("width", [200, 50_000])
def test_a_long_paragraph_breaks_as_it_would_in_one_piece(text, width, qapp, monkeypatch):
    in_pieces = text_style.TextStyle().wrap(text, width)
    monkeypatch.setattr(text_style, "_PIECE", 10**6)
    assert in_pieces == text_style.TextStyle().wrap(text, width)
