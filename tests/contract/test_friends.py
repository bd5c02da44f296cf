"""In every game: the form that comes back, the page for a phone, and text for a chat."""

import re
from html.parser import HTMLParser

import pytest

from desktop._game_files import shipped_ids
from desktop._storage.file_format import load
from rules._core.game import game_of
from rules._core.withholding import choices_in_arrangement
from rules._model import paths
from rules._registry import game_ids
from tests.forms import fill, widgets_of
from tests.using import on_disk
from ui._layouts.paper import sections_of

pytestmark = pytest.mark.parametrize("game_id", [*game_ids(), *shipped_ids()])


@pytest.fixture
def example(game_id, cli, tmp_path, qapp):
    cli("new", game_id, file := tmp_path / "example.json", "--example")
    return file


def test_a_form_filled_in_pdfium_comes_back(example, cli, tmp_path):
    cli("pdf", example, "-o", pdf := tmp_path / "form.pdf", "--fillable")
    widgets, before = widgets_of(pdf), load(example).value
    assert all(widget["/TU"] for _page, widget in widgets.values())
    assert cli("import", fill(pdf, {}), "--into", example) == "No change.\n" and load(example).value == before
    own = [
        name for name in widgets if not re.search(r"^(boxes|derived|markers|conditions)\.|\.new[0-9]", name)
    ]
    numbers = [name for name in own if type(paths.get(before, name)) is int and "renown" not in name]
    row = next(name for name in widgets if re.search(r"\.new[0-9]+\.name$", name))
    answers = {name: "-1" if paths.get(before, name) > 0 else "+1" for name in numbers}
    answers |= {row: "Épée d’œuf", "notes": "Two\nlines", "temporary_states": "Soaked"}
    filled = fill(pdf, answers)
    cli("set", example, "player=Changed meanwhile")
    cli("import", filled, "--into", example)
    after = load(example).value
    assert numbers and {name: paths.get(after, name) - paths.get(before, name) for name in numbers} == {
        name: int(answers[name]) for name in numbers
    }
    assert paths.get(after, row.partition(".")[0])[-1].name == "Épée d’œuf"
    assert after.notes.endswith("Two\nlines") and after.player == "Changed meanwhile"
    assert [each.name for each in after.temporary_states] == ["Soaked"]
    cli("set", example, f"{numbers[0]}={paths.get(before, numbers[0])}")
    once = example.read_bytes()
    cli("import", filled, "--into", example)
    assert example.read_bytes() == once


def test_a_ticked_box_moves_a_gauge(example, cli, tmp_path):
    cli("pdf", example, "-o", pdf := tmp_path / "form.pdf", "--fillable")
    boxes = [
        name
        for name, (_page, each) in widgets_of(pdf).items()
        if name.startswith(("boxes.", "markers.")) and each["/V"] == "/Off"
    ]
    cli("import", fill(pdf, {boxes[0]: None}), "-o", out := tmp_path / "out.json")
    before, after = (load(each).value for each in (example, out))
    assert after != before and after.id == before.id


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.words = [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.words.append(data)


def test_the_page_is_whole_by_itself_and_keeps_text_as_text(example, cli, tmp_path):
    markup = "<script>alert('{{ 7*7 }}')</script><img src=x>"
    cli("set", example, f"name={markup}", f"notes=PRIVATE {markup}", f'''counters=[{{"name": "{markup}"}}]''')
    cli("html", example, "-o", out := tmp_path / "page.html")
    page = Page(out.read_text("utf-8"))
    assert not {"script", "link", "iframe"} & {tag for tag, _attributes in page.tags}
    places = [f"#{each['id']}" for tag, each in page.tags if tag == "section" and "id" in each]
    assert [each["href"] for tag, each in page.tags if tag == "a"] == places != []
    assert all(each["src"].startswith("data:image/") for _tag, each in page.tags if "src" in each)
    assert "".join(page.words).count(markup) == 4 and any(
        each.get("class") == "odds" for _tag, each in page.tags
    )
    cli("html", example, "-o", out, "--without", "notes")
    assert "PRIVATE" not in out.read_text("utf-8")
    assert "not a web page" in cli("html", example, "-o", example, status=1)


def test_the_page_leaves_out_what_paper_does(example):
    game = game_of(load(example).value)
    assert {each.id for each in sections_of(game)} <= choices_in_arrangement(game).keys()


def test_text_for_a_chat_is_short(example, cli):
    short, whole = cli("show", example), cli("show", example, "--all")
    assert on_disk(example)["name"] in short and 5 < len(short.splitlines()) <= 50 and len(whole) > len(short)
