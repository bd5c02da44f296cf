"""Three dated evenings in the window, the common goods, and what is printed for the table."""

import json
from datetime import datetime

import pypdfium2
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PySide6.QtWidgets import QApplication

from desktop._storage.examples import example_character
from rules._core.context import RandomDice
from rules._model import paths
from rules._model.character import Counter
from rules._model.errors import Refused
from rules._party.holdings import holdings
from rules._party.loaded_party import LoadedParty, Participant
from rules._party.party import Loot, Member, Party
from rules._play.action import Request
from rules._registry import game_ids
from tests.desktop.board import click_found, names
from tests.using import (
    button,
    click,
    click_cell,
    dialog_of,
    on_disk,
    press,
    retype,
    type_in,
    wait_until_saved,
)
from ui._blocks.binding import paths_under
from ui._blocks.rows_view import RowsView
from ui._board.board import EVENING, HOLDINGS, JOURNAL, TABLE
from ui._board.evening_tab import EveningTab
from ui._board.holdings_tab import FIRST_MEMBER, NAME, HoldingsTab
from ui._board.journal_tab import JournalTab
from ui._board.model import FIRST_CHOSEN
from ui._clock import runner_at
from ui._text.chronicle import chronicle_text

GAMES = {
    "ami": {"xp": "physique", "spend": ("raise_talent", "talent=vigilance")},
    "terry": {"xp": "level", "spend": ()},
}


def tab(window, index, kind):
    window.view.tabs.bar.setCurrentIndex(index)
    QApplication.processEvents()
    return window.view.findChild(kind)


def pages_of(pdf):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf)]


@pytest.mark.parametrize("game", GAMES)
def test_a_campaign_of_three_evenings(party_of, launch, cli, qtbot, tmp_path, game):
    party, files = party_of(game, ["Ana", "Bor", "Cid"], *["pv.max=30", "pv.current=30"] * (game == "terry"))
    cli("set", party, 'counters=[{"name": "Rations", "value": 301}]', 'loot=[{"name": "Lantern"}]')
    cli("set", files[1], 'counters=[{"name": "German words", "value": 40}]')
    window = launch(party)
    controller = window.view.controller
    ana, bor, cid = controller.loaded.members

    def evening(day, title, absent=()):
        window.workspace.now = lambda: datetime(2027, 1, day, 21)
        start = tab(window, TABLE, EveningTab) and tab(window, EVENING, EveningTab)
        for key, choice in start.attendance.items():
            click(choice.buttons["absent" if key in absent else "present"])
        click(button(start, "Start the evening"))
        journal = tab(window, JOURNAL, JournalTab)
        journal.list.setCurrentIndex(journal.list.model().index(3, 0))
        QApplication.processEvents()
        for path, text in (("title", title), ("account", f"We reach {title}."), ("notes", "SECRET")):
            retype(next(box for each, box in paths_under(journal) if each == path and box.isVisible()), text)

    def end(points):
        awards = tab(window, EVENING, EveningTab).awards
        retype(
            next(cell for key, cell in awards.cells.items() if key.startswith(GAMES[game]["xp"])), str(points)
        )
        click(awards.end)

    evening(1, "the mill", absent=[cid])
    purse, bag = tab(window, HOLDINGS, HoldingsTab).findChildren(RowsView)
    steps = window.workspace.stack.count()
    click_cell(purse, 0, "Share")
    click(window.dice.prepared.go)
    click_cell(bag, 0, "Give")
    click_found(QApplication.activePopupWidget(), "Bor")
    assert window.workspace.stack.count() == steps + 2
    end(4)

    evening(8, "the crypt")
    wait_until_saved(qtbot, window)
    if spend := GAMES[game]["spend"]:
        controller.attempt(Request("character", spend[0], (ana,), dict([spend[1].split("=")])))
    cli("set", files[1], "dead=true")
    qtbot.waitUntil(lambda: bor not in controller.loaded.everyone())
    end(2)

    cli("new", game, newcomer := tmp_path / "Dag.json", "--name", "Dag")
    controller.host.take_file(controller.add_member, newcomer)
    evening(15, "the tower")
    end(1)
    wait_until_saved(qtbot, window)

    assert [each["value"] for each in on_disk(party)["counters"]] == [1] and "loot" not in on_disk(party)
    journal = tab(window, JOURNAL, JournalTab)
    journal.list.setCurrentIndex(journal.list.model().index(5, 0))
    assert journal.date == "2027-01-01" and journal.facts.text().startswith("With Ana, Bor.")
    assert "Lantern (1 more)" in journal.facts.text() and "Rations (150 more)" in journal.facts.text()
    journal.list.setCurrentIndex(journal.list.model().index(0, 0))
    cells = journal.experience.cells
    by_evening = [
        [cells.item(line, place).text() for place in range(1, 5)] for line in range(cells.rowCount())
    ][-3:]
    spent = " / −1" * bool(spend)
    assert by_evening == [["+1", "–", "+1", "+1"], [f"+2{spent}", "–", "+2", "–"], ["+4", "+4", "–", "–"]]
    retype(journal.search, "crypt")
    assert (journal.list.model().rowCount(), journal.date) == (
        1,
        "2027-01-08",
    ) and "death" in journal.facts.text()
    told = [chronicle_text(controller.loaded, private=private) for private in (False, True)]
    assert ["SECRET" in each for each in told] == [False, True] and "We reach the tower." in told[0]
    cli("pdf", party, "-o", pack := tmp_path / "pack.pdf")
    assert "Bor" not in "".join(pages_of(pack)) and "Dag" in "".join(pages_of(pack))


def test_who_speaks_german_and_its_column(party_of, launch, cli):
    party, files = party_of("ami", ["Ida", "KJ", "Max"])
    cli("set", files[1], 'languages=["German"]', 'counters=[{"name": "Oil", "value": 2}]')
    cli("set", files[2], 'counters=[{"name": "oil", "value": 5}]')
    window = launch(party)
    who = tab(window, HOLDINGS, HoldingsTab)

    def found():
        return [
            [who.held.index(line, place).data() for place in range(NAME, FIRST_MEMBER + 4)]
            for line in range(who.held.rowCount())
        ]

    type_in("GERM")
    assert found() == [["German", "", "✓", "", ""]]
    retype(who.search, "oil")
    assert found()[0][1:] == ["", "2", "5", "7"] and [
        who.held.rows[0].is_best(each) for each in range(3)
    ] == [False, False, True]
    who.grid.activated.emit(who.held.index(0, NAME))
    board = tab(window, TABLE, EveningTab) and window.view.view
    board.horizontalHeader().sectionClicked.emit(FIRST_CHOSEN)
    assert names(window) == ["Max", "KJ", "Ida"] and "Σ 7" in board.board.headerData(
        FIRST_CHOSEN, board.horizontalHeader().orientation()
    )


def held_in_all(loaded):
    members = (each for member in loaded.members.values() for each in holdings(member.character).values())
    return sum(each.rank for each in members if each.counted) + sum(
        [*(each.value for each in loaded.party.counters), *(each.quantity for each in loaded.party.loot)]
    )


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["share", "collect", "give", "take_back"]), st.integers(1, 120), st.integers(0, 4)
        ),
        max_size=8,
    )
)
def test_nothing_is_made_or_lost_in_sharing(steps):
    members = {each: Participant(each, example_character(each).value) for each in game_ids()[:5]}
    party = Party(
        members=[Member(id=each) for each in members],
        counters=[Counter(id="c", name="coins", value=300), Counter(id="r", name="Rations", value=17)],
        loot=[Loot(id="l", name="Amber", quantity=9)],
    )
    loaded = LoadedParty(party, members)
    total = held_in_all(loaded)
    for action, amount, place in steps:
        on, params = (), {"counter": "cr"[place % 2], "amount": amount}
        if action in ("give", "take_back"):
            on, params = (list(members)[place],), {"item": "Amber", "quantity": amount % 4 + 1}
        try:
            loaded = (
                runner_at(datetime(2027, 1, 1, 21))
                .run(loaded, Request("party", action, on, params), RandomDice(min))
                .loaded
            )
        except (Refused, paths.Invalid):
            continue
        assert held_in_all(loaded) == total


def test_the_pack_leaves_out_the_absent_and_starts_each_on_a_leaf(party_of, launch, cli, tmp_path):
    party, files = party_of("ami", ["Ana", "Bor", "Cid"])
    cli("set", party, "members.1.status=absent")
    cli("pdf", party, "-o", pack := tmp_path / "pack.pdf", "--duplex")
    pages = [each.casefold() for each in pages_of(pack)]
    starts = [next(at for at, page in enumerate(pages[1:], 2) if name in page) for name in ("ana", "cid")]
    assert [each % 2 for each in starts] == [1, 1] and not any("bor\r" in each for each in pages)
    cli("do", files[2], "damage", "amount=1")
    window = launch(party)
    press("Ctrl+P")
    assert [(each.words, each.value) for each in dialog_of(window).party.members.values()] == [
        ("Ana", True),
        ("Bor · never printed here", False),
        ("Cid · changed since it was printed", True),
    ]


@pytest.mark.parametrize("game", ["terry", "ami", "arthur", "simulacres", "verne"])
def test_four_foes_fit_on_one_page(party_of, cli, tmp_path, game):
    party, _files = party_of(game, ["Ana"])
    for foe in json.loads(cli("catalogue", game, "foes", "--json"))["lists"]["foes"][:4]:
        cli("do", party, "add_foe", f"bestiary={foe['name']}")
        cli("do", party, "add_to_encounter", "encounter=Crypt", f"bestiary={foe['name']}")
    for flags in (["--foes"], ["--encounter", "Crypt"]):
        cli("pdf", party, "-o", out := tmp_path / "foes.pdf", *flags)
        (page,) = pages_of(out)
        assert all(each["character"]["name"].casefold() in page.casefold() for each in on_disk(party)["foes"])


@pytest.mark.parametrize("count", range(3, 7))
def test_a_page_break_cuts_no_card(cli, tmp_path, count):
    files = [tmp_path / f"{number}.json" for number in range(count)]
    for file in files:
        cli("new", "terry", file, "--example")
        cli("set", file, f"name=Hero{file.stem}")
    cli("party", "new", party := tmp_path / "party.json", *files)
    cli("pdf", party, "-o", out := tmp_path / "party.pdf")
    printed = "".join(pages_of(out)).casefold()
    # A card that is cut repeats its title. Each name also stands in the table of members.
    gms_pages = printed[: printed.index("foes")]
    assert [gms_pages.count(f"hero{number}") for number in range(count)] == [2] * count
