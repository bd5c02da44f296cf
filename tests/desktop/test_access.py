"""The window and its dialogs through QAccessible; high contrast, and the system's size of text."""

import pkgutil
from importlib import import_module

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor

import desktop._window
from desktop._catalogue_import import read_grids
from desktop._window import system_look
from desktop._window.dialogs.catalogue import CatalogueDialog
from desktop._window.dialogs.dialog import Dialog
from desktop._window.dialogs.games import UpgradeDialog
from desktop._window.dialogs.jobs import ProgressDialog
from desktop._window.dialogs.manual import ManualWindow
from desktop._window.dialogs.table_import import ImportDialog
from rules._play.action import Request
from tests.accessible import Role, Text, faults_in, find, interface_of
from tests.desktop.board import turn
from tests.using import button, click, dialog_of, editor, press, type_in
from ui._widgets.pickers import Flag, Segments
from ui._widgets.theme import Theme, colours, contrast, legible


def test_the_welcome_page_the_board_and_every_dialog(launch, cli, tmp_path):
    window = launch()
    faults, met, commands = faults_in(window), set(), window.commands

    def look_at_dialog():
        met.add(type(dialog := dialog_of(window)))
        faults.extend(faults_in(dialog))
        dialog.close()

    commands.opening.new_character("blades", example=True)
    view_model = window.view.view_model
    cli("pdf", window.file.path, "--fillable", "-o", tmp_path / "form.pdf")
    (tmp_path / "copy.json").write_bytes(window.file.path.read_bytes())
    cli("game", "new", tmp_path / "mine.toml")
    (table := tmp_path / "table.csv").write_text("Name;Note\nRope;Long", "utf-8")
    view_model.set("notes", "Since then")
    for open_it in [
        *(
            commands.files.history,
            commands.files.show_bin,
            commands.sharing.print_preview,
            commands.sharing.send,
            commands.program.about,
        ),
        *(commands.program.show_settings, commands.opening.new_game, commands.sharing.send_to_gm),
        lambda: ProgressDialog(window, can_stop=True).open(),
        lambda: ImportDialog(window, view_model.game, table, read_grids(table), "", print).open(),
        *(
            lambda name=name: commands.opening.open(tmp_path / name)
            for name in ("form.pdf", "copy.json", "mine.toml")
        ),
        *(
            lambda job=job: commands.pictures.work_on_picture(job, view_model, "portrait")
            for job in ("show", "frame")
        ),
        lambda: CatalogueDialog(window, window.state.index.folders, "ami", "").open(),
        lambda: UpgradeDialog(window, view_model, view_model.game).open(),
    ]:
        open_it()
        look_at_dialog()
    commands.opening.example_party()
    board = window.view
    for _tab in range(board.tabs.bar.count()):
        faults += faults_in(window)
        board.tabs.step(1)
    for open_it in commands.sharing.send, commands.sharing.print_preview, commands.files.history:
        open_it()
        look_at_dialog()
    start = Request("party", "start_encounter", params={"encounter": board.controller.party.encounters[0].id})
    board.controller.host.rehearse(board.controller, start)
    look_at_dialog()
    board.show_players()
    commands.program.show_manual()
    faults += faults_in(board.controller.players_screen) + faults_in(window.findChild(ManualWindow))
    assert sorted(set(faults)) == []
    for module in pkgutil.walk_packages(desktop._window.__path__, "desktop._window."):
        import_module(module.name)
    assert met == set(Dialog.__subclasses__())


def test_the_board_says_who_has_the_turn_and_how_they_fare(launch, party_of, cli):
    party, _files = party_of("terry", ["Ana", "Bob"], "pv.max=30", "pv.current=12")
    cli("do", party, "initiative")
    window = launch(party)
    assert find(window.view, Role.Cell, "has the turn").text(Text.Name).startswith(turn(window))
    assert find(window.view, Role.Cell, "12/30")


def test_a_result_and_the_log_are_read(launch, ida, cli):
    cli("set", ida, "creating=false")
    window = launch(ida)
    press("Ctrl+R")
    type_in("2d6\n")
    assert find(window.dice, Role.ListItem, "2D6") and find(window.dice, Role.StaticText, "D6")
    assert faults_in(window) == []


def test_what_a_tool_writes_or_ticks_is_stored(sheet_of):
    shown = sheet_of("terry")
    interface_of(shown.sheet.header.name).setText(Text.Value, "Zoé")
    interface_of(editor(shown.sheet, "pv.current")).setText(Text.Value, "12-5")
    assert (shown.view_model.model.name, shown.view_model.model.pv.current) == ("Zoé", 7)
    shown.sheet.go_to("dead")
    tick = editor(shown.sheet, "dead")
    assert isinstance(tick, Flag) and interface_of(tick).role() == Role.CheckBox
    interface_of(tick).actionInterface().doAction("Toggle")
    assert shown.view_model.model.dead and interface_of(tick).state().checked


def test_a_list_gives_its_label_and_its_value_and_exclusive_choices_are_radio_buttons(launch, qtbot):
    window = launch()
    window.commands.program.show_settings()
    theme = find(dialog_of(window), Role.ComboBox, "Theme")
    assert theme.text(Text.Value) == "As the system"
    theme.setText(Text.Value, "Dark")
    assert dialog_of(window).combos["theme"].value == "dark"
    qtbot.addWidget(choice := Segments("Paper", [(1, "A4"), (2, "Letter")]))
    choice.show()
    find(choice, Role.RadioButton, "Letter").actionInterface().doAction("Toggle")
    assert (choice.value, interface_of(choice).text(Text.Value)) == (2, "Letter")


@pytest.mark.parametrize(("ground", "ink"), [("#000000", "#ffff00"), ("#fffaef", "#3d3d3d")])
def test_the_systems_high_contrast_colours_are_used(launch, qapp, qtbot, monkeypatch, ground, ink):
    window = launch()
    monkeypatch.setattr(system_look, "system_wants_contrast", lambda: True)
    monkeypatch.setattr(system_look, "system_colours", lambda: (QColor(ground), QColor(ink)))
    qapp.applicationStateChanged.emit(Qt.ApplicationState.ApplicationActive)
    qtbot.waitUntil(lambda: colours().card == ground)
    assert window.application.window.grab().toImage().pixelColor(700, 735) == QColor(ground)
    assert colours().muted == colours().line == qapp.palette().text().color().name() == ink
    for colour in legible("#7a1f2b"), colours().danger, colours().warning, colours().good:
        assert contrast(QColor(colour), QColor(ground)) >= 7


def test_high_contrast_can_be_chosen(launch, qtbot):
    window = launch()
    window.commands.program.show_settings()
    find(dialog_of(window), Role.ComboBox, "Theme").setText(Text.Value, "High contrast")
    click(button(dialog_of(window), "Apply"))
    qtbot.waitUntil(lambda: (colours().card, colours().muted) == ("#ffffff", "#000000"))


def test_the_systems_size_of_text_is_followed(launch, qapp, qtbot, monkeypatch):
    application = launch().application
    assert (Theme.scale, qapp.font().pixelSize()) == (1, 14)
    monkeypatch.setattr(system_look, "system_points", lambda: system_look._USUAL_POINTS * 1.5)
    qapp.applicationStateChanged.emit(Qt.ApplicationState.ApplicationActive)
    qtbot.waitUntil(lambda: application.window.library.search.font().pixelSize() == 21)
