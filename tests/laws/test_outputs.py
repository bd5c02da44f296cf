"""The sheet, paper, form, phone page and chat text tell the same truth. Two characters who would play
differently never look alike. No id, raw value or glued word is shown.
"""

import re
from contextlib import suppress
from html import unescape

import pytest
from PySide6.QtGui import QAccessible, QPainter, QPicture

from desktop._storage.examples import example_character
from desktop._storage.file_format import FileContent, encode
from rules._core.arrangement import paths_in
from rules._core.game import game_of
from rules._model import paths
from rules._model.errors import Invalid
from rules._model.uses import Use
from tests.accessible import walk
from tests.contract.samples import is_on_sheet, with_texts
from tests.pdf_reading import read_pdf
from tools.samples import field_paths, with_rows
from ui._layouts.paper import character_pages
from ui._paper.output import pdf_bytes
from ui._paper.pagination import PrintOptions
from ui._text.outline import chat_text
from ui._text.phone_page import phone_page


def drawing(character, kind):
    picture = QPicture()
    with QPainter(picture) as painter:
        for printed in character_pages(game_of(character), character, PrintOptions(kind, without=())):
            printed.paint(painter)
    return picture.data().tobytes()


OUTPUTS = {
    "paper": lambda character: drawing(character, "filled"),
    "form": lambda character: drawing(character, "fillable"),
    "phone": lambda character: phone_page(character, (), "2026-03-14"),
    "chat": chat_text,
}


@pytest.fixture
def full(game_id):
    """The example, with a named row in every list."""
    character = with_rows(example_character(game_id).value.replace(portrait="", portrait_framing=""), 1)
    for pattern, _type in field_paths(type(character)):
        if pattern.endswith(".*.name"):  # A usual name could stand for a value, as that of a speciality does.
            character = paths.put(character, pattern.replace("*", "0"), "Chose")
    character = paths.put(character, "modifiers.0.target", next(iter(game_of(character).derive(character))))
    return paths.put(character, "lore.0.kind", "clock")


def other_values(field_type, old):
    if field_type.kind == "number":
        return {(old or 0) + 1 if (old or 0) < field_type.meta.high else old - 1, 0 if old else None} - {None}
    if field_type.kind == "choice":
        return [next(each for each in field_type.type if each != old)]
    if field_type.kind == "flag":
        return [not old]
    if field_type.type is Use:
        return [Use(action="add_state", params={"name": "Trempé"})]
    return [field_type.type.parse("3D6+5")] if field_type.is_parsed else []


def variations(character):
    """Yield each stored value changed in turn, to 0 too, wherever the rules or a player would read it."""
    game = game_of(character)
    for pattern, field_type in field_paths(type(character)):
        path = pattern.replace("*", "0")
        if is_on_sheet(game, character, path):
            for value in other_values(field_type, paths.get(character, path)):
                with suppress(Invalid):
                    if (changed := paths.put(character, path, value)) != character:
                        yield path, field_type, changed


def is_left_out(output, character, path, field_type):
    if field_type.meta.unprinted or field_type.meta.role == "price":
        return True
    top = path.partition(".")[0]
    archives = (
        one for each in game_of(character).arrangement.sections if each.archive for one in paths_in(each)
    )
    is_a_story = field_type.meta.story or paths.field_type_at(character, top).meta.story
    return output == "chat" and (is_a_story or top in (each.partition(".")[0] for each in archives))


@pytest.mark.parametrize("output", OUTPUTS)
def test_each_value_changes_each_output(full, output):
    before, compared, unseen = OUTPUTS[output](full), 0, []
    for path, field_type, changed in variations(full):
        if not is_left_out(output, full, path, field_type):
            compared += 1
            unseen += [f"{path}={paths.get(changed, path)}"] * (OUTPUTS[output](changed) == before)
    assert compared > 20
    assert not unseen, " ".join(unseen)


def read_aloud(widget):
    kinds = (QAccessible.Text.Name, QAccessible.Text.Value, QAccessible.Text.Description)
    return [each.text(kind) for each in walk(QAccessible.queryAccessibleInterface(widget)) for kind in kinds]


def words_of(character, sheet_of, cli, tmp_path):
    """All that each output says."""
    game = game_of(character)
    pages = character_pages(game, character, PrintOptions(without=()))
    sheet, on_screen = sheet_of(game.id, character).sheet, []
    for index in range(sheet.tabs.bar.count()):
        sheet.tabs.bar.setCurrentIndex(index)
        on_screen += read_aloud(sheet)
    save(file := tmp_path / "hero.json", character)
    page = phone_page(character, (), "2026-03-14").partition("<body>")[2]
    return {
        "sheet": "\n".join(on_screen),
        "paper": "\n".join(run for each in read_pdf(pdf_bytes(pages, "a4", "", {})) for run in each.runs),
        "phone": unescape(re.sub(r"<[^>]*>", " ", page)),
        "chat": chat_text(character),
        "show": cli("show", file, "--all"),
    }


def save(file, character):
    file.write_bytes(encode(FileContent(character)))


def test_no_id_or_raw_value_shows_even_once_a_named_row_is_deleted(full, sheet_of, cli, tmp_path):
    character, row_id = full, "r0123456789"
    for pattern, field_type in field_paths(type(full)):
        if field_type.meta.among and field_type.type is str and pattern != "modifiers.*.target":
            with suppress(Invalid):
                value = (row_id,) if field_type.kind == "many" else row_id
                character = paths.put(character, pattern.replace("*", "0"), value)
    raw = re.compile(rf"{row_id}|\bmore0\b|\{{['\w]|\b(?:Message|None|True|False)\b[(,)]|<\w+\.\w+")
    said = words_of(character, sheet_of, cli, tmp_path)
    lines = {
        output: [line for line in text.splitlines() if raw.search(line)] for output, text in said.items()
    }
    assert {output: found[:3] for output, found in lines.items() if found} == {}


def test_no_control_character_glues_two_words(full, sheet_of, cli, tmp_path):
    character, texts = with_texts(full, lambda index, _type: "avant" + "\v\f\x85\u2028"[index % 4] + "après")
    said = words_of(character, sheet_of, cli, tmp_path)
    assert texts and all("avant" in text for text in said.values())
    assert [output for output, text in said.items() if "avantaprès" in text] == []
