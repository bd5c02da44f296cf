"""A GM's evening, from the keyboard, checked in the files on disk."""

import pytest

from desktop._window.documents import open_file, open_files
from tests.desktop.board import make_foes, select, tab_to, turn, undo_all
from tests.using import (
    answer_file_dialog,
    button,
    choose_in_menu,
    click,
    editor,
    focused,
    log_on_disk,
    on_disk,
    press,
    retype,
    type_in,
    wait_until_saved,
)
from ui._board import party_controller
from ui._board.evening_tab import EveningTab
from ui._board.model import FIRST_CHOSEN
from ui._language import translate


def test_three_rounds_of_a_terry_fight(party_of, launch, qtbot):
    party, files = party_of("terry", ["Ana", "Bor", "Cid", "Dag"], "pv.max=30", "pv.current=30")
    start, window = [on_disk(each) for each in (party, *files)], launch(party)
    make_foes("Rat", 3)
    press("Ctrl+B", "Ctrl+I")
    type_in("20 17 11 3 14 8 5\n")
    assert [line.name for line in window.view.view.board.lines] == [
        "Ana",
        "Bor",
        "Rat 1",
        "Cid",
        "Rat 2",
        "Rat 3",
        "Dag",
    ]

    select(window, "Rat 1")  # Ana has the turn, so she is the one who attacks
    press("Ctrl+K")
    choose_in_menu("Attack")
    type_in("30 6\n")
    select(window, "Bor", "Rat 2")
    type_in("cPois\n")
    select(window, "Cid")
    type_in("cBurn\n")
    select(window, "Dag")
    type_in("99\n")
    assert window.view.view.board.lines[-1].is_down
    press(*["Ctrl+T"] * 6)
    assert (turn(window), translate(window.dice.prepared.action.who)) == ("Dag", "Dag")
    type_in("50\n")  # the survival test, just made
    select(window, "Bor")
    type_in("h8\n")
    press(*["Ctrl+T"] * 15)
    wait_until_saved(qtbot, window)

    assert [on_disk(each)["pv"]["current"] for each in files] == [30, 30 - 15 + 4, 30 - 15, 1]
    assert [[row["condition"] for row in on_disk(each)["conditions"]] for each in files] == [
        [],
        ["empoisonnement"],
        ["brulure"],
        [],
    ]
    assert on_disk(files[3])["falls"] == 1
    rats = [foe["character"]["pv"] for foe in on_disk(party)["foes"]]
    assert [rat["max"] - rat["current"] for rat in rats] == [6, 15, 0]
    assert (on_disk(party)["fight"]["round"], turn(window)) == (4, "Ana")
    assert not any(b"Rat" in each.read_bytes() for each in files)
    undo_all(qtbot, window)
    assert [on_disk(each) for each in (party, *files)] == start


def test_an_ami_evening(party_of, launch, qtbot):
    party, files = party_of("ami", ["Ida", "KJ"])
    start, window = [on_disk(each) for each in (party, *files)], launch(party)
    make_foes("Crab", 1)
    press("Ctrl+B", "Ctrl+I")
    type_in("444 333 555\n")
    assert turn(window) == "Crab"
    select(window, "KJ")
    press("Ctrl+K")
    choose_in_menu("Attack")
    type_in("455 554\n")  # a margin of 4, and 14 + 4 damage
    press("Ctrl+T")
    select(window, "Ida", "KJ")
    type_in("12\n")
    press("Ctrl+Shift+B", "Return")
    wait_until_saved(qtbot, window)
    assert on_disk(party)["foes"] == []
    assert [(on_disk(each)["fatigue"]["lost"], on_disk(each)["wounds"]["lost"]) for each in files] == [
        (12, 0),
        (12, 18),
    ]

    select(window, "Ida", "KJ")
    press("Ctrl+K")
    choose_in_menu("Treat")
    type_in("444\n")
    press("Ctrl+D", "Ctrl+PgUp")
    tab_to("A night passes")
    press("Return")
    type_in("2\n")  # KJ's wounds worsen
    tab_to("Ida, Scholarship")
    type_in("1\t\t\t3\t\t\t2")
    tab_to("Note")
    type_in("The crab\n")
    wait_until_saved(qtbot, window)

    ida, kj = map(on_disk, files)
    assert (ida["fatigue"]["lost"], kj["fatigue"]["lost"], kj["wounds"]["lost"]) == (0, 0, 18 - 12 + 2)
    assert (ida["xp"]["erudition"], ida["xp"]["physique"], kj["xp"]["science"]) == (1, 3, 2)
    assert (kj["ledger"][0]["note"], kj["ledger"][0]["date"]) == ("The crab", window.workspace.evening())
    assert {entry["evening"] for entry in log_on_disk(party)} == {window.workspace.evening()}
    undo_all(qtbot, window)
    assert [on_disk(each) for each in (party, *files)] == start


def test_the_example_party_opens_on_a_recap_and_a_fight_survives_a_restart(launch, qtmodeltester):
    window = launch()
    click(window.view.party.example)
    recap = window.view.findChild(EveningTab)
    assert "Fatigue 46/60" in recap.standing.toPlainText() and "XP" in recap.standing.toPlainText()
    press("Ctrl+PgDown", "Ctrl+PgDown")
    click(button(window.view, "Start"))
    press("Ctrl+T", "Ctrl+T")
    view, before = window.view.view, turn(window)
    assert (
        len(view.board.lines) == 8
        and view.verticalScrollBar().maximum() == view.horizontalScrollBar().maximum() == 0
    )
    qtmodeltester.check(view.board)
    qtmodeltester.check(window.library.model)
    press("Ctrl+Q")
    window = launch()
    assert turn(window) == before and window.view.view.isVisible()
    window.view.tabs.bar.setCurrentIndex(0)
    assert "A fight is under way" in window.view.findChild(EveningTab).standing.toPlainText()


def test_one_refusal_names_the_target_and_offers_the_others(party_of, launch, cli):
    party, files = party_of("simulacres", ["Ana", "Bor"], "components.instincts=1")
    cli("do", files[0], "damage", "track=ps", "amount=2")
    cli("do", files[1], "damage", "track=ps")
    window = launch(party)
    select(window, "Ana", "Bor")
    press("Ctrl+K")
    choose_in_menu("For everyone", "Rest")
    assert window.dice.prepared.preview.text.text().startswith("Ana: ") and not window.workspace.stack.count()
    press("Return")
    assert [len(each.value.markers) for each in window.view.controller.documents.values()] == [2, 0]


def test_the_board_and_a_sheet_share_one_document(party_of, launch):
    party, files = party_of("ami", ["Ida"])
    window = launch(files[0], party)
    board, sheet = window.view, window.tabs.all[0].widget
    select(window, "Ida")
    type_in("12\n")
    assert editor(sheet, "fatigue.lost").text() == "12"
    press("Ctrl+Return")
    retype(editor(sheet, "fatigue.lost"), "30")
    assert board.view.board.lines[0].overview.summary.gauges[0].left == 30


def test_a_missing_member_blocks_nobody_and_can_be_located(party_of, launch, tmp_path, qtbot):
    party, files = party_of("ami", ["Ida", "KJ"])
    moved = files[0].rename(tmp_path / "moved.json")
    window = launch(party)
    assert "Ida.json" in window.view.view.board.index(0, 2).data()
    press("Ctrl+D", "Ctrl+A")
    type_in("5\n")
    press("Home", "Ctrl+Return")
    answer_file_dialog(window, moved)
    wait_until_saved(qtbot, window)
    assert (on_disk(party)["members"][0]["path"], on_disk(files[1])["fatigue"]["lost"]) == ("moved.json", 5)
    assert window.view.controller.problems == {}


def test_a_column_house_rules_and_a_secret_test(party_of, launch, qtbot, cli):
    party, files = party_of("ami", ["Ida", "KJ"], "talents.vigilance=+3")
    window = launch(party)
    press("Ctrl+D")
    click(window.view.columns)
    choose_in_menu("Aventures", "Talents", "Vigilance")
    assert window.view.view.board.index(1, FIRST_CHOSEN).data() == "+3"
    press("Shift+F1")
    retype(editor(window.view, "house_rules.malus_step"), "10")
    wait_until_saved(qtbot, window)
    assert [on_disk(each)["options"]["malus_step"] for each in files] == [10, 10]
    cli("set", files[1], "options.malus_step=25")
    qtbot.waitUntil(lambda: [line.overview.differs for line in window.view.view.board.lines] == [False, True])
    before = [each.read_bytes() for each in files]
    press("Ctrl+K")
    choose_in_menu("Secret test")
    type_in("111 555\n")
    wait_until_saved(qtbot, window)
    assert [entry["text"].count("Fumble") for entry in log_on_disk(party)] == [1]
    assert on_disk(party)["records"][0]["secret"]
    assert [each.read_bytes() for each in files] == before


def test_a_foe_has_a_sheet_that_closes_when_it_leaves(party_of, launch):
    window = launch(party_of("verne", ["Axel"])[0])
    make_foes("Newt", 2)
    select(window, "Newt 2")
    press("Ctrl+Return", "Ctrl+D")
    type_in("1\n")
    health = window.file.value.foes[1].character.health
    assert (window.windowTitle(), health.max - health.current) == ("Newt 2 — Feuillet", 1)
    press("Ctrl+Z", "Ctrl+Z")
    assert len(window.tabs.all) == 1 and window.file.value.foes == ()


def test_a_member_that_vanishes_shows_as_missing_and_is_not_written_anew(
    party_of, launch, tmp_path, qtbot, monkeypatch
):
    for module, name, value in (
        (open_file, "GRACE_SECONDS", 0),
        (open_files, "WATCH_MS", 20),
        (party_controller, "_RETRY_MS", 20),
    ):
        monkeypatch.setattr(module, name, value)
    party, files = party_of("ami", ["Ida"])
    window = launch(party)
    select(window, "Ida")
    type_in("5")
    moved = files[0].rename(tmp_path / "moved.json")
    press("Return")
    qtbot.waitUntil(lambda: bool(window.view.controller.problems))
    assert not files[0].exists() and window.status.text().strip() == "Not saved"
    press("Ctrl+Return")
    answer_file_dialog(window, moved)
    assert (on_disk(moved)["fatigue"]["lost"], window.view.controller.problems, window.banners.shown) == (
        5,
        {},
        {},
    )


def test_skipping_a_survival_test_takes_a_second_press_and_is_logged(party_of, launch, cli):
    party, files = party_of("terry", ["Ana", "Bor"])
    cli("set", files[1], "pv.current=0")
    window = launch(party)
    press("Ctrl+D", "Ctrl+B", "Esc", "Ctrl+T", "Ctrl+T")
    assert turn(window) == "Bor"
    press("Ctrl+T")
    assert (turn(window), window.dice.prepared) == ("Ana", None)
    assert any(entry.text.startswith("Bor: Skipped") for entry in window.file.value.log)


def test_initiative_is_typed_down_the_board_and_attacks_cross_sides(party_of, launch, qtbot):
    window = launch(party_of("terry", ["Ana", "Bor"])[0])
    make_foes("Rat", 2)
    press("Ctrl+B", "Esc", "F2")
    for result in ("3", "9", "18", "12"):
        qtbot.waitUntil(lambda: focused().accessibleName() == "Initiative")
        type_in(f"{result}\n")
    assert [line.name for line in window.view.view.board.lines] == ["Rat 1", "Rat 2", "Bor", "Ana"]
    for selected, action, pair in (("Rat 2", "Attack", ["Rat 1", "Ana"]), ("Bor", "Treat", ["Ana", "Bor"])):
        select(window, selected)
        press("Ctrl+K")
        choose_in_menu(action)
        assert [combo.currentText() for combo in window.dice.prepared.form.who] == pair


def test_a_party_moves_out_of_the_players_folder_and_keeps_its_members(party_of, launch, tmp_path):
    party, _files = party_of("ami", ["Ida"])
    (secret := tmp_path / "gm").mkdir()
    window = launch(party)
    press("Alt+F")
    choose_in_menu("More", "Move to another folder")
    answer_file_dialog(window, secret / "party.json")
    assert (
        not party.exists() and on_disk(secret / "party.json")["members"][0]["path"] == "../players/Ida.json"
    )
    assert list(window.view.controller.loaded.members) and window.banners.shown == {}


def listed_odds(window):
    return [(line.name, line.figure) for line in window.dice.prepared.preview.each.lines]


def test_a_roll_for_several_gives_the_odds_of_each(party_of, launch, cli):
    party, files = party_of("ami", ["Ida", "KJ"])
    cli("set", files[1], "talents.vigilance=+3")
    window = launch(party)
    press("Ctrl+D", "Ctrl+B")
    assert [line.pool for line in window.dice.prepared.preview.each.lines] == ["3D6", "3D6+3"]
    press("Esc", "Ctrl+D", "Ctrl+A", "Ctrl+K")
    choose_in_menu("Secret test")
    tab_to("Talent")
    type_in("Vigil")
    assert listed_odds(window) == [("Ida", "62.5%"), ("KJ", "88%")]  # 135 and 190 rolls of 216


def test_a_hazard_gives_the_odds_of_each(party_of, launch, cli):
    party, files = party_of("arthur", ["Ana", "Bor"])
    cli("set", files[1], "gifts.prouesse.level=4")
    window = launch(party)
    press("Ctrl+D", "Ctrl+A", "Ctrl+K")
    choose_in_menu("Hazard")
    window.dice.prepared.form.set("level", 3)
    (_ana, weak), (_bor, strong) = listed_odds(window)
    assert weak != strong
    for figure, file in zip((weak, strong), files, strict=True):
        assert f"Exchange won: {figure} " in cli("odds", file, "resist", "level=3")


@pytest.mark.parametrize("name", ["KJ", "Crab"])
def test_what_is_done_on_a_sheet_counts_on_the_open_board(party_of, launch, name):
    window = launch(party_of("ami", ["Ida", "KJ"])[0])
    make_foes("Crab", 1)
    press("Ctrl+B")
    type_in("444 333 222\n")
    party, before = window.file, window.file.value
    participant = next(line.id for line in window.view.view.board.lines if line.name == name)
    select(window, name)
    press("Ctrl+Return", "Ctrl+K")
    type_in("Bide\n")
    press("Return")
    assert {each.id: each.shift for each in party.value.fight.order if each.shift} == {participant: 5}
    assert [entry.text.split(":")[0] for entry in party.value.log[len(before.log) :]] == [name]
    press("Ctrl+Z")
    assert party.value == before


def test_a_closed_board_logs_nothing(party_of, launch, qtbot):
    party, files = party_of("ami", ["Ida"])
    window = launch(files[0], party)
    press("Ctrl+W", "Ctrl+D")
    type_in("5\n")
    wait_until_saved(qtbot, window)
    assert (on_disk(files[0])["fatigue"]["lost"], log_on_disk(party)) == (5, [])
