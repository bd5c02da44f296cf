"""The log in the window, and correcting a record from its line."""

import json

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from desktop._storage.file_format import decode
from tests.desktop.board import select
from tests.using import button, click, editor, log_on_disk, on_disk, press, retype, type_in, wait_until_saved
from ui._language import translate

pytestmark = pytest.mark.usefixtures("brisk")


def headlines(window):
    QApplication.processEvents()
    lines = [line for line in window.dice.log.view.log.lines if line.record]
    return [
        (translate(line.summary.headline) or line.text).replace("\xa0", " ") if line.summary else line.text
        for line in lines
    ]


def open_line(window, place):
    view = window.dice.log.view
    headlines(window)
    rows = [at for at, line in enumerate(view.log.lines) if line.record]
    corner = view.visualRect(view.log.index(rows[place])).topLeft()
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=corner + QPoint(30, 8))
    QApplication.processEvents()
    return view.details


@pytest.fixture
def evening(party_of, launch):
    party, files = party_of("terry", ["Ana", "Bor"], "pv.max=40", "pv.current=40")
    window = launch(party)
    press("Ctrl+D", "Ctrl+B", "Esc")
    select(window, "Ana")
    type_in("31\n")
    press("Ctrl+T", "Ctrl+T", "Ctrl+T")
    select(window, "Ana", "Bor")
    type_in("10\n")
    return window, party, files


def pv(window):
    return [each.character.pv.current for each in window.view.controller.loaded.participants()]


def test_a_line_leads_with_its_number_and_opens_to_the_arithmetic(evening):
    window, _party, _files = evening
    assert headlines(window) == [
        "The fight begins.",
        "Damage 31 · PV −31",
        "Round 2.",
        "Damage 10 · Ana PV −9, Down ; Bor PV −10",
    ]
    assert "31 − Physical DEF 0" in open_line(window, 1).findChild(QLabel).text()


def test_the_log_is_searched_and_filtered(evening, cli, qtbot):
    window, party, _files = evening
    wait_until_saved(qtbot, window)
    old = [{"id": "old", "evening": "2026-01-01", "text": "Bor finds an épée"}, *on_disk(party)["records"]]
    cli("set", party, f"records={json.dumps(old)}")
    qtbot.waitUntil(lambda: len(headlines(window)) == 5)
    log = window.dice.log
    click(log.search)
    type_in("EPEE")
    assert headlines(window) == ["Bor finds an épée"]
    press("Ctrl+A", "Backspace", "Tab")
    type_in("Bor")
    assert headlines(window) == ["Bor finds an épée", "Round 2.", "Damage 10 · Ana PV −9, Down ; Bor PV −10"]
    press("Tab", "Down")
    assert "épée" not in log.as_text() and len(headlines(window)) == 2


def test_a_correction_is_shown_first_and_is_one_undo_step(evening, qtbot):
    window, party, files = evening
    click(button(open_line(window, 1), "Correct"))
    type_in("13")
    assert "0 → 17" in window.dice.correction.effects.text() and pv(window) == [0, 30]
    press("Return")
    wait_until_saved(qtbot, window)
    assert (on_disk(files[0])["pv"]["current"], headlines(window)[1]) == (17, "Damage 13 · PV −13")
    press("Ctrl+Z")
    assert (pv(window), headlines(window)[1]) == ([0, 30], "Damage 31 · PV −31")
    click(button(open_line(window, 1), "Remove"))
    click(window.dice.correction.go)
    wait_until_saved(qtbot, window)
    assert pv(window) == [30, 30] and len(log_on_disk(party)) == 3


def test_a_correction_that_is_not_clean_offers_an_adjustment(evening, cli, qtbot):
    window, _party, files = evening
    wait_until_saved(qtbot, window)
    cli("set", files[0], "pv.current=2")
    qtbot.waitUntil(lambda: pv(window) == [2, 30])
    click(button(open_line(window, 1), "Correct"))
    type_in("13")
    assert "(Ana) was changed by hand" in window.dice.correction.effects.text()
    click(button(window.dice, "Adjust Ana by hand"))
    retype(window.dice.prepared.form.editors["pv.current"], "2+18\n")
    assert pv(window) == [20, 30] and "Instead of correcting" in window.dice.log.as_text()


def test_typing_over_a_gauge_is_one_record_and_replays_as_an_assignment(launch, cli, ida, qtbot):
    cli("set", ida, "creating=false")
    window = launch(ida)
    press("Ctrl+D")
    type_in("31\n")
    retype(editor(window.view, "fatigue.lost"), "12-5\t")
    qtbot.waitUntil(
        lambda: headlines(window) == ["Take damage 31 · Wounds −31, Dying", "Adjustment · Fatigue −7"]
    )
    click(button(open_line(window, 0), "Correct"))
    type_in("13\n")
    assert (window.file.value.fatigue.lost, window.file.value.wounds.lost) == (7, 0)
    window.close()
    assert [each["action"] for each in json.loads(cli("log", ida, "--json"))["records"]] == [
        "damage",
        "adjust",
    ]
    assert headlines(launch(ida, language="fr"))[1] == "Ajustement · Fatigue +6"


def test_undo_removes_a_lone_characters_record(launch, cli, ida):
    window = launch(ida)
    type_in("5\n")
    press("Ctrl+S", "Ctrl+Z", "Ctrl+Q")
    assert headlines(window) == json.loads(cli("log", ida, "--json"))["records"] == []


def test_a_sheets_action_is_the_same_whether_its_party_was_shown_or_not(party_of, launch, cli):
    party, files = party_of("ami", ["Ida", "KJ"])
    cli("do", party, "initiative")
    launch(party, files[0]).close()
    window = launch()
    assert window.tabs.all[0].widget is None
    window.view.view_model.act("temporiser")
    window.close()
    assert sorted(each["shift"] for each in on_disk(party)["fight"]["order"]) == [0, 5]
    assert on_disk(party)["records"][-1]["action"] == "temporiser"


def test_each_party_has_its_own_log(evening, cli, tmp_path):
    window, _party, _files = evening
    window.commands.opening.new_party()
    assert headlines(window) == []
    window.tabs.step(1)
    assert len(headlines(window)) == 4


def test_the_first_releases_rolls_are_still_listed(launch, home):
    (home / "state" / "logs").mkdir(parents=True)
    (home / "state" / "logs" / "rolls.jsonl").write_text('["2026-01-01", "21:00", "Ida", "2D6 = 7"]\n')
    window = launch()
    press("F8")
    assert headlines(window) == ["Ida  2D6 = 7"]


@pytest.mark.parametrize(
    ("old", "new"),
    [("", ""), ('"evening":', '"Evening":'), ('"time":', '"seen":1,"time":'), ("\n", "\r\n")],
)
def test_a_log_reads_the_same_in_our_layout_and_in_any_other(cli, ida, old, new):
    cli("party", "new", party := ida.with_name("party.json"), ida)
    for amount in (3, 4):
        cli("do", party, "damage", f"amount={amount}", "--on", "Ida")
    text = party.read_text("utf-8").replace(old, new)
    ours, other = (decode(each.encode(), party).value for each in (text, json.dumps(json.loads(text))))
    assert ours == other and len(ours.records) == 2 and ours.records[0].evening
