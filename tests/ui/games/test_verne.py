"""What is particular to Verne's sheet: the lamp, the Carnet, the Boussole, the test form and the journal."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton

from rules._registry import load_game
from tests.contract.samples import example
from tests.pdf_reading import read_pdf, squeezed
from tests.using import button as button_named
from tests.using import words_in
from ui._blocks.binding import paths_under
from ui._blocks.derived import DerivedBadge
from ui._games.verne.compass_card import CompassButton
from ui._games.verne.lamp_card import LampButton
from ui._games.verne.notebook_card import JournalPreview
from ui._layouts.paper import character_pages
from ui._paper.output import pdf_bytes
from ui._paper.pagination import PrintOptions

GAME = load_game("verne")


@pytest.fixture
def shown(sheet_of):
    return sheet_of("verne")


@pytest.fixture
def click(qtbot):
    def on(root, name=None):
        """The widget itself, or the visible button under it whose name starts so."""
        if name:
            qtbot.wait(1)
            buttons = root.findChildren(QAbstractButton)
            root = next(
                each for each in buttons if each.isVisible() and each.accessibleName().startswith(name)
            )
        qtbot.mouseClick(root, Qt.MouseButton.LeftButton)

    return on


def figure(shown, path):
    return next(each.words for each in shown.sheet.findChildren(DerivedBadge) if each.derived_path == path)


def editor(shown, path):
    return dict(paths_under(shown.sheet))[path]


def enter(qtbot, shown, text=""):
    qtbot.keyClicks(shown.window.focusWidget(), text)
    qtbot.keyClick(shown.window.focusWidget(), Qt.Key.Key_Return)


def brightness(widget):
    image = widget.grab().toImage().scaled(24, 24)
    return sum(image.pixelColor(x, y).lightness() for x in range(24) for y in range(24))


def test_a_click_puts_the_lamp_out_and_space_lights_it(shown, click, qtbot):
    lamp_button = shown.sheet.findChild(LampButton)
    alight = brightness(lamp_button)
    click(lamp_button)
    assert lamp_button.accessibleName() == "Ruhmkorff lamp, Out, 5 h 10"
    assert figure(shown, "defence") == "9" and button_named(shown.sheet, "Disadvantage on sight")
    assert brightness(lamp_button) < alight
    qtbot.keyClick(lamp_button, Qt.Key.Key_Space)
    assert figure(shown, "defence") == "10" and "Disadvantage on sight" not in words_in(shown.sheet)


def test_the_glow_shrinks_until_the_lamp_runs_out(shown, click, qtbot):
    lamp_button = shown.sheet.findChild(LampButton)
    before = brightness(lamp_button)
    for _hour in range(5):
        click(shown.sheet, "Let time pass, 1 h")
    assert lamp_button.accessibleName() == "Ruhmkorff lamp, Lit, 10 min"
    assert brightness(lamp_button) < before
    click(shown.sheet, "Let time pass…")
    enter(qtbot, shown, "25")
    assert lamp_button.accessibleName() == "Ruhmkorff lamp, Run out, 0 min"


def test_a_new_character_takes_a_lamp_and_lights_it(sheet_of, click):
    shown = sheet_of("verne", GAME.character(id="new"))
    lamp_button = shown.sheet.findChild(LampButton)
    assert lamp_button.accessibleName() == "Ruhmkorff lamp, No lamp"
    click(shown.sheet, "Take a lamp")
    click(shown.sheet, "Light")
    assert lamp_button.accessibleName() == "Ruhmkorff lamp, Lit, 8 h 00"


def test_a_clue_spends_a_use_and_heads_the_page(shown, click, qtbot):
    click(shown.sheet, "Get a clue")
    enter(qtbot, shown, "The basalt is warm.")
    assert shown.sheet.findChild(JournalPreview).excerpts[0].words == "The basalt is warm."
    assert (figure(shown, "notebook.scene_uses"), figure(shown, "notebook.night_uses")) == ("0", "1")
    click(shown.sheet, "End of scene")
    assert figure(shown, "notebook.scene_uses") == "1"


def test_a_burnt_notebook_says_so_above_its_entries(shown):
    shown.view_model.act("burn_notebook")
    first, second, *_older = shown.sheet.findChild(JournalPreview).excerpts
    assert (first.heading, second.heading) == ("The Notebook is burnt.", "Clue · 14 March 2026")


def test_the_compass_is_consulted_then_recharged_by_exploring(shown, click, qtbot):
    compass = shown.sheet.findChild(CompassButton)
    click(compass)
    enter(qtbot, shown)
    assert compass.accessibleName() == "Compass ready, No"
    click(shown.sheet, "New ground explored")
    enter(qtbot, shown)
    assert compass.accessibleName() == "Compass ready, Yes"


def test_the_form_follows_thirst_while_it_is_open(shown, click):
    click(shown.sheet, "Physical")
    form = shown.panel.prepared.form
    assert form.indicator.words == "No Advantage or Disadvantage"
    click(editor(shown, "thirsty"))
    assert form.indicator.words == "Disadvantage · Thirst"
    assert shown.panel.prepared.preview.pool.text() == "3D6 +2"
    click(form.editors["advantage"])
    assert form.indicator.words == "They cancel out"
    click(form, "Mental")
    assert form.indicator.words == "Advantage · Profession or hobby"


def test_the_form_follows_darkness_and_the_magnifier(shown, click):
    click(shown.sheet, "Mental")
    form = shown.panel.prepared.form
    click(form.editors["close"])
    assert form.indicator.words == "Advantage · Binocular magnifier"
    click(form.editors["close"])
    click(form.editors["perception"])
    click(shown.sheet, "Put out")
    assert form.indicator.words == "Disadvantage · Darkness"


def test_a_talent_is_rolled_with_a_click_and_real_dice(shown, click, qtbot):
    click(shown.sheet, "Lectrice de strates")
    with qtbot.waitSignal(shown.workspace.played) as played:
        enter(qtbot, shown, "34")
    facts = played.args[0].played.entries[0].report.facts
    assert (facts["total"], facts["difficulty"]) == (13, 9)


@pytest.mark.parametrize(
    ("name", "pool", "target"),
    [("Find water", "2D6 +4", 9), ("Judge the water", "2D6 +4", 11), ("Flee the plesiosaur", "2D6 +2", 12)],
)
def test_a_test_by_name_comes_with_its_trait_and_difficulty(shown, click, name, pool, target):
    click(shown.sheet, name)
    preview = shown.panel.prepared.preview
    assert preview.pool.text() == pool
    assert f"To reach: {target}." in preview.details.text()


@pytest.mark.parametrize(("without", "printed"), [((), True), (("journal",), False)])
def test_the_journal_prints_with_the_sheet_unless_left_out(qapp, without, printed):
    printed_pages = character_pages(GAME, example(GAME), PrintOptions(without=without))
    text = squeezed(read_pdf(pdf_bytes(printed_pages, "a4", "", {})))
    assert ("Empreinteàtroisdoigts" in text, "14March2026" in text) == (printed, printed)
