from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules._core.context import ActionContext, MoreDice, TypedDice
from rules._core.dice import Dice
from rules._core.errors import Invalid, Misuse
from rules._core.expressions import parse_dice


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("2d6+3", "2D6+3"),
        ("1D20", "1D20"),
        ("1d6 + 2", "1D6+2"),
        ("+1D6+2", "1D6+2"),
        ("1D", "1D6"),
        ("d8", "1D8"),
        ("−2", "−2"),
        ("2D6 – 1d4-1+3", "2D6−1D4+2"),
    ],
)
def test_rolls_are_read_as_people_type_them(text, written):
    assert str(parse_dice(text)) == written


@pytest.mark.parametrize(
    "text", ["", "+", "2x6", "1d6+", "1d6 2", "1D 2", "1d6d6", "1d0", "201d6", "1d1001", "9" * 20, "٣d6"]
)
def test_other_text_is_refused(text):
    with pytest.raises(Invalid):
        parse_dice(text)


@given(st.text("0123456789dD+-− x", max_size=12) | st.text(max_size=6))
def test_any_text_is_a_roll_that_reads_back_or_our_own_error(text):
    try:
        expression = parse_dice(text)
    except Invalid:
        return
    assert parse_dice(str(expression)) == expression


@pytest.mark.parametrize(
    ("text", "die"), [("3d6+2", 3 @ icepool.d6 + 2), ("1d20-2d4", icepool.d20 - 2 @ icepool.d4)]
)
def test_the_odds_of_each_total_agree_with_icepool(text, die):
    assert parse_dice(text).odds() == {
        total: Fraction(ways, die.denominator()) for total, ways in die.items()
    }


def test_subtracted_dice_count_against_the_total():
    assert ActionContext(TypedDice("15 2 3")).total("", parse_dice("1d20-2d4+1")) == 11


def test_digits_run_together_only_for_dice_of_one_digit():
    dice = TypedDice("43 356", run_together=True)
    assert (dice.faces(Dice("", 1, 100)), dice.faces(Dice("", 3))) == ((43,), (3, 5, 6))
    with pytest.raises(Misuse):
        TypedDice("356").faces(Dice("", 3))
    with pytest.raises(MoreDice) as raised:
        TypedDice("35", run_together=True).faces(Dice("", 3))
    assert raised.value.dice.number == 1
