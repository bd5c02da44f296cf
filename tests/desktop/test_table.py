"""A fight by the mouse alone, then by the keyboard alone, with the players' screen up."""

import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.desktop.board import (
    click_chip,
    click_found,
    click_gauge,
    click_row,
    drag_above,
    line_of,
    names,
    select,
    states,
    tab_to,
    turn,
)
from tests.using import (
    button,
    choose_in_menu,
    click,
    dialog_of,
    on_disk,
    press,
    type_in,
    wait_until_saved,
    words_in,
)
from ui._board.board import FOES
from ui._board.foes_tab import FoesTab
from ui._language import translate

PLAYERS = ["Ana", "Bor", "Cid", "Dag"]
GAMES = ["terry", "ami"]


@pytest.fixture
def table(party_of, launch, cli):
    def start(game, *settings):
        party, files = party_of(
            game, PLAYERS, *settings, *["pv.max=400", "pv.current=400"] * (game == "terry")
        )
        cli("do", party, "add_foe", f"game={game}", "name=Rat", "count=4")
        cli("do", party, "start_fight")
        for place, name in enumerate(["Rat 1", *PLAYERS, "Rat 2", "Rat 3", "Rat 4"]):
            cli("do", party, "set_initiative", f"value={20 - place}", "--on", name)
        window = launch(party)
        window.workspace.random.seed(4)
        click(button(window, "Players' screen"))
        QApplication.processEvents()
        window.activateWindow()
        QTest.qWaitForWindowActive(window)
        while turn(window) != "Rat 1":
            window.view.fight.next_turn()
        return window, party, files

    return start


def left(window, name):
    return sum(each.left for each in line_of(window, name).overview.summary.gauges if each.vital)


def last_line(window):
    view = window.dice.log.view
    QApplication.processEvents()
    view.show_end()
    return view, view.log.index(view.log.rowCount() - 1, 0)


def check_the_end(window, party, qtbot, first_round):
    wait_until_saved(qtbot, window)
    seen = window.view.controller.players_screen.seen
    assert seen.round == on_disk(party)["fight"]["round"] == first_round + 3
    assert [translate(each.name) for each in seen.rows if each.out] == ["Rat 4"]
    assert len(window.tabs.all) == 1


@pytest.mark.parametrize("game", GAMES)
def test_three_rounds_by_the_mouse_alone(table, qtbot, game):
    window, party, _files = table(game)
    board, first_round, played = window.view, window.file.value.fight.round, []
    popup = click_chip(window, "Bor", "+")
    click_found(popup, next(each.title for each in popup.found if "Poison" in each.title))
    if window.dice.prepared:
        click(window.dice.prepared.go)
    while states(window, "Rat 4") != ["out"]:
        for place, gauge in enumerate(line_of(window, "Rat 4").overview.summary.gauges):
            if gauge.vital and gauge.left > 0:
                popup = click_gauge(window, "Rat 4", place)
                for _step in range(gauge.left // 10 + 1):
                    click(button(popup, "−10"))
                click(button(popup, "Apply"))
    before, popup = left(window, "Cid"), click_gauge(window, "Cid")
    click(button(popup, "−5"))
    click(button(popup, "Apply"))
    assert left(window, "Cid") == before - 5
    view, line = last_line(window)
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualRect(line).center())
    click(button(view, "Remove"))
    click(window.dice.correction.go)
    assert left(window, "Cid") == before
    click_row(window, "Rat 1")
    while window.file.value.fight.round < first_round + 3:
        played.append(turn(window))
        if turn(window).startswith("Rat"):
            click(board.stats.buttons[0])
            click_row(window, "Dag")
            assert board.stats.row_id == window.file.value.fight.turn
            click(window.dice.prepared.go)
            record = window.file.value.records[-1]
            assert [board.controller.loaded.name_of(each) for each in record.subjects] == [
                turn(window),
                "Dag",
            ]
            if window.dice.result.waits:
                click(window.dice.result.follow_ups[0])
        if window.dice.prepared:
            click(button(window.dice.prepared, ""))
        click(board.fight.next)
        if turn(window) == played[-1]:  # its end asks for dice, or a test is due
            click(window.dice.prepared.go)
            if turn(window) == played[-1]:
                click(board.fight.next)
    assert played == ["Rat 1", *PLAYERS, "Rat 2", "Rat 3"] * 3
    check_the_end(window, party, qtbot, first_round)


@pytest.mark.parametrize("game", GAMES)
def test_three_rounds_by_the_keyboard_alone(table, qtbot, game):
    window, party, _files = table(game)
    first_round, played = window.file.value.fight.round, []
    select(window, "Bor")
    type_in("cPoison\n")
    if window.dice.prepared:
        press("Return")
    select(window, "Rat 4")
    type_in("999\n")
    select(window, "Cid")
    before = left(window, "Cid")
    type_in("31\n")
    tab_to("Log")
    press("End", "Return")
    tab_to("Correct")
    press("Return")
    type_in("13\n")
    assert left(window, "Cid") == before - 13
    select(window, "Rat 1")
    while window.file.value.fight.round < first_round + 3:
        played.append(turn(window))
        if turn(window).startswith("Rat"):
            press("Ctrl+D", "Right", "Return", "Down", "Return")
            assert window.view.controller.loaded.name_of(window.file.value.records[-1].subjects[1]) == "Bor"
            if window.dice.result.waits:
                press("Tab", "Return")
                assert window.file.value.records[-1].action == "take_blow"
        press("Ctrl+T")
        if turn(window) == played[-1]:
            press("Return")
            if turn(window) == played[-1]:
                press("Ctrl+T")
    assert played == ["Rat 1", *PLAYERS, "Rat 2", "Rat 3"] * 3
    check_the_end(window, party, qtbot, first_round)


def test_a_row_is_dragged_and_a_chip_is_edited_then_removed_with_an_undo_in_view(table):
    window, _party, _files = table("terry")
    drag_above(window, "Rat 3", "Bor")
    assert names(window)[:4] == ["Rat 1", "Ana", "Rat 3", "Bor"]
    click_found(click_chip(window, "Ana", "+"), "Frost")
    popup = click_chip(window, "Bor", "+")
    assert (popup.found[0].title, popup.found[0].tag) == ("Frost", "recent")
    popup.close()
    turns = line_of(window, "Ana").overview.states[0].turns
    popup = click_chip(window, "Ana", "Frost")
    click(button(popup, "+1"))
    popup.close()
    assert line_of(window, "Ana").overview.states[0].turns == turns + 1
    click(button(click_chip(window, "Ana", "Frost"), "Remove"))
    assert states(window, "Ana") == []
    click(button(window.toast, "Undo"))
    assert states(window, "Ana") == ["givre"]


def test_a_blow_is_answered_by_the_keyboard_and_never_by_a_second_enter(table):
    window, _party, _files = table("terry")
    click(window.view.stats.buttons[0])
    type_in("10 4\n")
    assert window.dice.result.waits and left(window, "Ana") == 400
    press("Return")
    assert left(window, "Ana") == 400, "a second Enter answers nothing"
    press("Tab", "Return")
    assert left(window, "Ana") == 396
    press("Ctrl+T")
    assert turn(window) == "Ana"


def test_an_important_foe_does_not_just_fall(table):
    window, _party, _files = table("terry")
    select(window, "Rat 2")
    press("Ctrl+K")
    choose_in_menu("Important")
    select(window, "Rat 2", "Rat 3")
    type_in("999\n")
    assert "out" not in states(window, "Rat 2") and states(window, "Rat 3") == ["out"]


def test_ending_a_fight_keeps_allies_and_the_foes_that_are_ticked(table):
    window, _party, _files = table("terry")
    select(window, "Rat 2")
    press("Ctrl+K")
    choose_in_menu("Ally")
    click(window.view.fight.end)
    click(window.dice.prepared.form.editors[f"{line_of(window, 'Rat 3').id}.keep"])
    click(window.dice.prepared.go)
    assert names(window) == [*PLAYERS, "Rat 2", "Rat 3"] and button(window.toast, "Undo")


@pytest.mark.parametrize("game", ["terry", "ami", "arthur", "simulacres", "verne"])
def test_no_secret_reaches_the_players(party_of, launch, cli, game):
    party, _files = party_of(game, ["Ana", "Bor"])
    cli("do", party, "add_foe", f"game={game}", "name=Rat")
    cli("do", party, "add_foe", f"game={game}", "name=SECRET spy", "hidden=true")
    cli("do", party, "keep_foe", f"game={game}", "name=SECRET dragon")
    cli("do", party, "add_to_encounter", "encounter=SECRET ambush", "bestiary=SECRET dragon")
    cli("do", party, "start_fight")
    cli("do", party, "add_state", "name=SECRET curse", "--on", "Rat")
    cli("do", party, "add_state", "name=Asleep", "--on", "SECRET spy")
    private = [
        "notes",
        "members.0.notes",
        "foes.0.notes",
        "foes.0.character.notes",
        "encounters.0.notes",
        "evenings.0.notes",
    ]
    cli("set", party, *(f"{path}=SECRET" for path in private))
    window = launch(party)
    press("Ctrl+K")
    choose_in_menu("Secret test")
    window.dice.prepared.run()
    click(button(window, "Players' screen"))
    window.commands.files.save_now()
    shown = [
        window.view.as_text(),
        window.dice.log.as_text(),
        window.view.controller.players_screen.accessibleDescription(),
        cli("show", party, "--players"),
        json.dumps(told := json.loads(cli("show", party, "--players", "--json"))),
    ]
    assert not [each for each in shown if "secret" in each.lower()]
    assert told["rolls"] == [] and [(each["name"], bool(each["gauges"])) for each in told["rows"]] == [
        ("Ana", True),
        ("Bor", True),
        ("Rat", False),
    ]


def test_damage_to_a_foe_is_told_only_if_the_gm_allows(party_of, cli):
    party, _files = party_of("terry", ["Ana"])
    cli("do", party, "add_foe", "game=terry", "name=Rat", "pv=731")
    cli("do", party, "damage", "amount=417", "--on", "Rat")
    text = cli("show", party, "--players")
    assert "Rat: Badly hurt" in text and not any(each in text for each in ("731", "417", "314"))
    cli("set", party, "shows_damage=true")
    assert "−417" in (text := cli("show", party, "--players")) and "314" not in text


def test_another_partys_foes_and_encounters_are_offered(party_of, launch, cli, home):
    (home / "library").mkdir(parents=True)
    cli("party", "new", other := home / "library" / "other.json")
    cli("do", other, "keep_foe", "game=terry", "name=Zombie", "pv=25")
    cli("do", other, "add_to_encounter", "encounter=Crypt", "bestiary=Zombie", "count=2")
    cli("set", other, "bestiary.0.character.pv.max=40")
    window = launch(party_of("terry", ["Ana"])[0])
    window.view.tabs.bar.setCurrentIndex(FOES)
    assert "Goblin" in [each.foe.name for each in window.view.findChild(FoesTab).found]
    click(button(window.view, "Copy here"))
    click(button(window.view, "Start"))
    assert [left(window, each) for each in ("Zombie 1", "Zombie 2")] == [40, 40]


def test_a_rehearsal_touches_no_file(party_of, launch, cli, qtbot):
    party, files = party_of("terry", ["Ana"], "pv.max=30", "pv.current=30")
    cli("do", party, "add_to_encounter", "encounter=Crypt", "game=terry", "name=Rat")
    window, before = launch(party), [each.read_bytes() for each in (party, *files)]
    window.view.tabs.bar.setCurrentIndex(FOES)
    QApplication.processEvents()
    click(
        next(
            each
            for each in window.view.findChildren(type(window.view.add))
            if each.accessibleName() == "Encounter"
        )
    )
    choose_in_menu("Rehearse")
    rehearsal = dialog_of(window)
    assert "these are copies" in words_in(rehearsal) and rehearsal.controller.party.fight.round == 1
    ana = rehearsal.controller.loaded.everyone()
    assert rehearsal.controller.play("adjust", ana, **{"pv.current": 1})
    rehearsal.close()
    window.commands.files.save_now()
    assert [each.read_bytes() for each in (party, *files)] == before and not window.workspace.stack.count()


def test_a_binned_member_is_restored_from_its_row(party_of, launch, qtbot):
    party, files = party_of("ami", ["Ida", "KJ"])
    window = launch(party)
    window.commands.files.move_to_bin(files[0])
    qtbot.waitUntil(lambda: window.view.view.board.lines[0].remedy == "Restore")
    window.view.controller.show_sheet(window.view.view.board.lines[0].id)
    qtbot.waitUntil(lambda: window.view.view.board.lines[0].overview is not None)
    assert files[0].exists()


def test_an_undo_in_one_party_leaves_the_others_step_alone(party_of, launch, cli, tmp_path):
    party, _files = party_of("ami", ["Ida"])
    cli("party", "new", other := tmp_path / "other.json")
    window = launch(party)
    select(window, "Ida")
    type_in("3\n")
    window.commands.opening.open(other)
    window.menus.undo.trigger()
    assert (window.workspace.stack.index(), window.file.path) == (1, other)
    window.commands.opening.open(party)
    window.menus.undo.trigger()
    assert window.workspace.stack.index() == 0
