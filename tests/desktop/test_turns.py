"""A fight whose order changes in mid-round, in the window."""

import pytest

from tests.desktop.board import make_foes, names, select, turn
from tests.using import click, press, type_in


@pytest.fixture
def window(party_of, launch):
    window = launch(party_of("terry", ["Ana", "Bor"])[0])
    make_foes("Rat", 3)
    press("Ctrl+B")
    return window


def at_the_last_turn():
    type_in("20 17 11 8 5\n")
    press(*["Ctrl+T"] * 4)


def test_removing_the_last_to_play_starts_the_next_round(window):
    at_the_last_turn()
    press("Ctrl+D", "End", "Delete")
    assert (turn(window), window.file.value.fight.round) == ("Ana", 2)


def test_a_new_initiative_skips_nobody(window):
    at_the_last_turn()
    press(*["Ctrl+T"] * 3)
    select(window, "Rat 1")
    press("F2")
    type_in("1\n")
    press("Esc", "Ctrl+T")
    assert (turn(window), window.file.value.fight.round) == ("Rat 2", 2)
    press("Ctrl+T", "Ctrl+T")
    assert (turn(window), window.file.value.fight.round, names(window)[-1]) == ("Ana", 3, "Rat 1")


def test_initiatives_typed_before_the_roll_are_kept(window):
    for name, total in (("Ana", 31), ("Bor", 32)):
        select(window, name)
        press("F2")
        type_in(f"{total}\n")
        press("Esc")
    assert [line.name for line in window.dice.prepared.preview.each.lines] == ["Rat 1", "Rat 2", "Rat 3"]
    click(window.dice.prepared.go)
    lines = window.view.view.board.lines
    assert [line.initiative for line in lines[:2]] == [32, 31] and all(line.initiative for line in lines)
