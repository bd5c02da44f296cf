"""Dice as people write them, by the command, in records and in a Verne file."""

import json

import pytest
from PySide6.QtWidgets import QApplication

from tests.using import press, type_in
from ui._blocks.rows_view import RowsView


@pytest.mark.parametrize(
    ("words", "total"),
    [
        (["4d6kh3", "--dice", "1,4,5,6"], 15),
        (["2D20kl1", "--dice", "17,4"], 4),
        (["4dF", "--dice", "-1,-1,0,1"], -1),
        (["4dF", "--dice", "-", "0", "+", "+"], 1),
        (["2dF", "--dice=--"], -2),
        (["d%", "--dice", "00"], 100),
        (["3d6!", "--dice", "6,2,3,4"], 15),
        (["1d6", "+", "-1", "--dice", "3"], 2),
        (["(1d8+2)×2", "--dice", "5"], 14),
        (["-1d6+1", "--dice", "5"], -4),
        (["--dice", "5", "-(d6+1)"], -6),
        (["-d6", "--lang", "fr", "--dice", "5"], -5),
    ],
)
def test_roll_gives_the_total(cli, words, total):
    assert json.loads(cli("roll", *words, "--json")) == {"total": total}


def test_roll_gives_exact_odds_and_says_what_the_notation_does_not(cli):
    assert json.loads(cli("roll", "2dF", "--odds", "--json")) == {
        "outcomes": {"-2": "1/9", "-1": "2/9", "0": "1/3", "1": "2/9", "2": "1/9"}
    }
    assert "9 times at most" in cli("roll", "1d6!", "--odds")
    assert "9 fois au plus" in cli("--lang", "fr", "roll", "1d6!")
    assert "rounded down" in cli("roll", "1d6/2")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["999999d6"], "200 dice"),
        (["200d1000", "--odds"], "400000"),
        (["1d6×d1000+d1000×30", "--odds"], "can be rolled"),
        (["3d6!", "--dice", "6,6,1"], "2D6 (extra roll)"),
        (["1d6", "--dice", "1,2"], "Too many"),
        (["1d6", "--dice", "1", "--odds"], "either"),
    ],
)
def test_roll_refuses_with_the_cause(cli, words, cause):
    assert cause in cli("roll", *words, status=2)


def test_a_correction_replays_fate_and_exploding_dice(cli, ida):
    def last():
        return json.loads(cli("log", ida, "--json"))["records"][-1]

    cli("do", ida, "roll", "dice=2dF+2d6!kh1", "--dice", "-1,1,6,2,3")
    assert (last()["dice"], last()["faces"]) == ([-1, 1, 6, 2, 3], [0, 0, 6, 6, 6])
    cli("correct", ida, last()["id"], "dice=(2dF+2d6!kl1)x3")
    assert "= 6" in last()["text"]
    assert "2D3" in cli("correct", ida, last()["id"], "dice=2d3", status=1)


@pytest.fixture
def axel(cli, tmp_path):
    cli("new", "verne", file := tmp_path / "axel.json", "--name", "Axel")
    cli("set", file, 'weapons=[{"name": "Pic", "damage": "(1d8+2)x2"}, {"damage": "d% + -1"}]')
    return file


def test_verne_rolls_any_damage(cli, axel):
    def damage(*words):
        return json.loads(cli("do", axel, "attack", "defence=2", *words, "--json"))["report"]["damage"]

    assert damage("--dice", "3,4,5") == 14
    assert damage("damage=1d6!", "--dice", "3,4,6,2") == 8


@pytest.mark.parametrize(
    ("typed", "stored"), [("2d6+1", "2D6+1"), ("2d6! + -1", "2D6!−1"), ("(1d8+2)x2", "(1D8+2)×2")]
)
def test_damage_is_not_rewritten_while_it_is_typed(launch, axel, typed, stored):
    window = launch(axel)
    window.view.go_to("weapons.1.damage")
    QApplication.processEvents()
    table = next(each for each in window.findChildren(RowsView) if each.rows.path == "weapons")
    place = [getattr(column, "name", "") for column in table.rows.columns].index("damage")
    table.edit(table.rows.index(1, place))
    press("Ctrl+A")
    type_in(f"{typed}\n")
    assert window.file.value.weapons[1].damage == stored
