"""What is typed is what is saved, and goes where the user was led to think that it would."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent, QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLabel

from tests.desktop.board import make_foes, names, select
from tests.using import (
    button,
    choose_in_menu,
    click,
    editor,
    focused,
    on_disk,
    press,
    retype,
    type_in,
    wait_until_saved,
)
from ui._widgets.keys import TOP_ROW

pytestmark = pytest.mark.usefixtures("brisk")
UNSHIFTED = dict(zip("&é\"'(-è_çà", "1234567890", strict=True))


@pytest.fixture
def sheet(cli, launch, tmp_path):
    """`sheet("verne", "health.current=9")` opens the example, so changed, and returns the window and file."""

    def open_sheet(game, *settings):
        cli("new", game, file := tmp_path / f"{game}.json", "--example")
        cli("set", file, "name=Essai", *settings)
        return launch(file), file

    return open_sheet


def azerty(text):
    """The top row without Shift; a digit stands for its key with Shift."""
    for letter in text:
        if code := TOP_ROW.get(UNSHIFTED.get(letter, letter)):
            event = QKeyEvent(
                QKeyEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, code, code, 0, letter
            )
            QApplication.sendEvent(focused(), event)
        else:
            type_in(letter)


def shown_text(window):
    QApplication.processEvents()
    return " ".join(each.text() for each in window.findChildren(QLabel) if each.isVisible())


def paste(text):
    QApplication.clipboard().setText(text)
    press("Ctrl+A", "Ctrl+V")


def cell(window, path, row, column):
    window.view.go_to(path)
    view = editor(window.view, f"{path}.*.name").view
    view.setFocus()
    place = [getattr(each, "name", "") for each in view.rows.columns].index(column)
    view.setCurrentIndex(view.rows.index(row, place))
    return view


@pytest.mark.parametrize(
    ("typed", "health"),
    [("12-5", 7), ("+2", 11), ("-3", 6), ("−1−1", 7), ("4 + 4", 8), ("=3", 3)]
    + [(refused, 9) for refused in ("12-", "12x", "-10", "3-5", "1.5", "12345678", "+")],
)
@pytest.mark.parametrize("leave", ["\t", "\n"])
def test_a_gauge_takes_sums_and_changes_and_a_refusal_leaves_it(sheet, qtbot, typed, health, leave):
    window, file = sheet("verne", "health.max=12", "health.current=9")
    retype(box := editor(window.view, "health.current"), typed)
    wait_until_saved(qtbot, window)
    assert on_disk(file)["health"]["current"] == health
    type_in(leave)
    press("Ctrl+D")
    assert (box.text(), window.file.value.health.current) == (str(health), health)
    assert window.workspace.stack.count() == (health != 9)


def test_a_change_to_a_purse_shows_its_result_before_enter_and_can_be_repeated(sheet):
    window, _file = sheet("terry", "ajd=340")
    window.view.go_to("ajd")
    type_in("+100")
    assert "340 + 100 = 440" in shown_text(window)
    type_in("\n+100\n-40")
    assert window.file.value.ajd == 500
    press("Esc")
    assert (window.file.value.ajd, focused().text()) == (540, "540")


def test_a_sign_in_a_bonus_is_the_bonus(sheet):
    window, _file = sheet("verne", 'talents=[{"name": "Géologie", "bonus": 1}]')
    cell(window, "talents", 0, "bonus")
    type_in("+2\n")
    assert window.file.value.talents[0].bonus == 2


@pytest.mark.parametrize(("typed", "quantity"), [("+2", 7), ("12-5", 7), ("12-", 5), ("-9", 5)])
@pytest.mark.parametrize("leave", ["Return", "Tab", "Ctrl+D"])
def test_a_cell_reads_numbers_as_a_sheet_does(sheet, typed, quantity, leave):
    window, _file = sheet("terry", 'inventory=[{"name": "Potion", "quantity": 5}]')
    cell(window, "inventory", 0, "quantity")
    type_in(typed)
    press(leave)
    assert window.file.value.inventory[0].quantity == quantity


@pytest.mark.parametrize(
    ("keys", "value"),
    [('-"', 337), ("-3", 337), ("&é-(", 7), ("12-5", 7), ("&-", 16), ("-à", 60), ("--", 66), ("12-", 340)],
)
def test_the_azerty_key_of_six_and_minus(sheet, keys, value):
    window, _file = sheet("terry", "ajd=340")
    window.view.go_to("ajd")
    azerty(keys + "\t")
    assert window.file.value.ajd == value


@pytest.mark.parametrize(("keys", "lost"), [('-"', 0), ("-3", 0), ("é+&", 3), ("2+1", 3), ("-", 6)])
@pytest.mark.parametrize("where", ["sheet", "board"])
def test_damage_on_azerty(party_of, launch, keys, lost, where):
    party, files = party_of("verne", ["Axel"], "health.max=99", "health.current=99")
    window = launch(party if where == "board" else files[0])
    press("Ctrl+D")
    azerty(keys + "\n")
    assert window.state.files.find(files[0]).value.health.current == 99 - lost


def test_a_talent_is_typed_on_azerty_and_a_refusal_leaves_it(sheet):
    window, _file = sheet("ami")
    window.view.go_to("talents.survie")
    azerty("&D-+é\t")
    assert str(window.file.value.talents.survie) == "+1D6+2"
    retype(editor(window.view, "talents.survie"), "3x\t")
    assert str(window.file.value.talents.survie) == "+1D6+2"


def test_a_roll_is_not_made_with_a_refused_number(sheet):
    window, _file = sheet("terry")
    window.view.view_model.prepare("heal")
    type_in("12-")

    assert not window.dice.prepared.go.isEnabled()
    type_in("\n")
    assert not window.workspace.stack.count()


def test_a_dead_key_starts_a_cell(sheet):
    window, _file = sheet("terry", 'inventory=[{"name": "Potion"}]')
    cell(window, "inventory", 0, "name")
    composed = QInputMethodEvent()
    composed.setCommitString("â")
    QApplication.sendEvent(focused(), composed)
    type_in("me\n")
    assert window.file.value.inventory[0].name == "âme"


def test_typing_in_a_cell_goes_on_while_rows_come_and_go(sheet, cli, qtbot):
    window, file = sheet("terry", 'inventory=[{"id": "a", "name": "x"}, {"id": "b", "name": "y"}]')
    cell(window, "inventory", 1, "name")
    type_in("Cor")
    wait_until_saved(qtbot, window)
    cli("set", file, 'inventory=[{"id": "c"}, {"id": "d"}, {"id": "b", "name": "Cor"}, {"id": "a"}]')
    qtbot.waitUntil(lambda: len(window.file.value.inventory) == 4)
    type_in("de")
    assert [row.name for row in window.file.value.inventory] == ["", "", "Corde", ""]
    wait_until_saved(qtbot, window)
    cli("set", file, 'inventory=[{"id": "c"}, {"id": "d"}, {"id": "a"}]')
    qtbot.waitUntil(lambda: len(window.file.value.inventory) == 3)
    type_in("lette \n")
    assert [row.name for row in window.file.value.inventory] == ["", "", ""]


def test_a_change_being_typed_applies_to_a_value_reloaded_meanwhile(sheet, cli, qtbot):
    window, file = sheet("terry", "ajd=340")
    window.view.go_to("ajd")
    type_in("+1")
    wait_until_saved(qtbot, window)
    cli("set", file, "ajd=1341")
    qtbot.waitUntil(lambda: window.file.value.ajd == 1341)
    type_in("00\n")
    assert window.file.value.ajd == 1440


def test_the_gms_note_goes_on_while_a_member_joins(party_of, launch, cli, qtbot):
    party, _files = party_of("ami", ["Ida", "KJ"])
    window = launch(party)
    select(window, "KJ")
    retype(editor(window.view, f"members.{window.file.value.members[1].id}.notes"), "A sp")
    wait_until_saved(qtbot, window)
    cli("set", party, "members.0.name=Bell")
    qtbot.waitUntil(lambda: window.file.value.members[0].name == "Bell")
    type_in("y")
    assert [each.notes for each in window.file.value.members] == ["", "A spy"]


@pytest.fixture
def fight(party_of, launch):
    party, _files = party_of("terry", ["Ana", "Bor"])
    window = launch(party)
    make_foes("Rat", 3)
    press("Ctrl+B")
    type_in("20 17 11 8 5\n")
    return window, party


def click_initiative(window, row):
    view = window.view.view
    place = view.visualRect(view.board.index(row, 0)).center()
    QTest.mousePress(view.viewport(), Qt.MouseButton.LeftButton, pos=place)
    QApplication.processEvents()
    QTest.mouseRelease(view.viewport(), Qt.MouseButton.LeftButton, pos=place)
    QApplication.processEvents()


def test_rows_do_not_sort_under_a_click(fight, qtbot):
    window, _party = fight
    click_initiative(window, 4)
    type_in("15")
    click_initiative(window, 2)
    type_in("7\n")
    qtbot.waitUntil(lambda: names(window) == ["Ana", "Bor", "Rat 3", "Rat 2", "Rat 1"])
    assert [line.initiative for line in window.view.view.board.lines] == [20, 17, 15, 8, 7]


def test_an_initiative_being_typed_is_saved_on_quitting_and_not_called_saved_before(fight, qtbot):
    window, party = fight
    wait_until_saved(qtbot, window)
    click_initiative(window, 4)
    type_in("15")
    assert window.status.text().strip() != "Saved"
    press("Ctrl+Q")
    assert 15 in [each["initiative"] for each in on_disk(party)["fight"]["order"]]


def test_a_number_typed_for_a_row_that_leaves_wounds_nobody_else(fight, cli, qtbot):
    window, party = fight
    select(window, "Rat 3")
    type_in("5")
    wait_until_saved(qtbot, window)
    cli("set", party, "foes=[]")
    qtbot.waitUntil(lambda: names(window) == ["Ana", "Bor"])
    type_in("\n")
    assert [
        participant.character.pv.current for participant in window.view.controller.loaded.participants()
    ] == [
        25,
        25,
    ]


def test_a_deleted_weapon_goes_by_its_name(sheet):
    window, _file = sheet("verne", 'weapons=[{"name": "Pic"}, {"name": "Colt"}]')
    window.view.view_model.prepare("attack", weapon="row2")
    window.view.view_model.set("weapons", window.file.value.weapons[:1])
    combos = " ".join(each.currentText() for each in window.dice.findChildren(QComboBox))
    assert "row2" not in shown_text(window) + combos and "Colt" in window.dice.prepared.preview.text.text()
    window.view.view_model.prepare("attack", weapon="row2")  # as a follow-up would
    assert "row2" not in shown_text(window) + window.dice.prepared.form.editors["weapon"].currentText()


@pytest.mark.parametrize(
    ("game", "rows", "words"),
    [
        ("terry", "weapons", ["reload", "weapon=pistolet"]),
        ("verne", "weapons", ["attack", "weapon=pistolet", "defence=7"]),
        ("ami", "weapons", ["attack", "weapon=pistolet"]),
        ("arthur", "assets", ["test", "gift=combat", "assets=pistolet"]),
        ("simulacres", "items", ["discard", "item=pistolet"]),
    ],
)
def test_two_rows_of_one_name_are_ambiguous(cli, tmp_path, game, rows, words):
    cli("new", game, file := tmp_path / "sheet.json")
    cli("set", file, f'{rows}=[{{"id": "left", "name": "Pistolet"}}, {{"id": "right", "name": "Pistolet"}}]')
    assert "left, right" in cli("do", file, *words, status=1)


def test_two_rows_of_one_name_can_be_told_apart(sheet):
    window, _file = sheet("terry", 'weapons=[{"name": "Pistolet"}, {"name": "Pistolet"}]')
    window.view.view_model.prepare("attack")
    choices = window.dice.prepared.form.editors["weapon"].buttons.values()
    assert [each.words for each in choices] == ["Pistolet (1)", "Pistolet (2)"]


def test_pasted_text_is_made_fit_for_its_field(sheet, cli):
    window, file = sheet("terry")
    window.view.go_to("name")
    paste("Maëlys\r\nBrisefer\t\n")
    assert (window.file.value.name, focused().text()) == ("Maëlys Brisefer",) * 2
    window.view.go_to("ajd")
    paste(" 1\u202f200\n")
    window.view.go_to("notes")
    paste("a\r\nb\0\x1b\tc")
    assert (window.file.value.ajd, window.file.value.notes) == (1200, "a\nb\tc")
    window.close()
    cli("set", file, "player=Léa\nMartin\n")
    assert on_disk(file)["player"] == "Léa Martin"


def test_a_foes_name_goes_to_the_foe(launch):
    window = launch()
    window.commands.opening.new_party()
    type_in("Expédition")
    click(button(window.view, "Foe"))
    type_in("Raptor\n")
    assert (window.file.value.name, names(window)) == ("Expédition", ["Raptor"])


def test_after_a_dodge_a_number_is_damage_again(sheet):
    window, _file = sheet(
        "terry", "pv.max=90", "pv.current=90", "armour.physical=0", "conditions=[]", "buffs=[]"
    )
    quick = window.view.header.quick
    press("Ctrl+D")
    type_in("14")
    click(quick.editors["reaction"].buttons["dodge"])
    retype(quick.editors["attack_roll"], "43\n")
    type_in("99\n")
    before = window.file.value.pv.current
    press("Ctrl+D")
    type_in("9\n")
    assert (before - window.file.value.pv.current, quick.editors["attack_roll"].text()) == (9, "")


def test_enter_does_what_the_lit_button_says(sheet):
    window, _file = sheet("ami", "fatigue.lost=30", "wounds.lost=0")
    quick = window.view.header.quick
    assert not quick.editors["gauge"].isVisible()
    click(button(quick, "Heal"))
    click(quick.editors["gauge"].buttons["fatigue"])
    assert [each.words for each in quick.buttons if each.look == "primary"] == ["Heal"]
    type_in("20\n")
    assert (window.file.value.fatigue.lost, window.file.value.wounds.lost) == (10, 0)
    assert [each.words for each in quick.buttons if each.look == "primary"] == ["Damage"]


def test_a_condition_that_needs_no_choice_is_applied_at_once(sheet):
    window, _file = sheet("terry", "conditions=[]")
    click(button(window.view, "Condition"))
    type_in("Poison")
    choose_in_menu("Poison")
    assert [each.condition for each in window.file.value.conditions] == ["empoisonnement"]


def test_an_action_that_was_only_prepared_is_not_dropped_in_silence(sheet):
    window, _file = sheet("terry")
    window.view.view_model.prepare("afflict", condition="brulure")
    window.view.view_model.prepare("attack")
    assert "was not applied" in window.toast.label.text()
