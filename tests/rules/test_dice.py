"""Dice as people write them: reading, rolling, typed faces and exact odds."""

from collections import Counter
from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import d, d4, d6, d8, d20

from rules._core.context import ActionContext, MoreDice, RandomDice, TypedDice
from rules._core.report_text import faces_text
from rules._dice.dice import Dice
from rules._dice.notation import parse_dice
from rules._dice.odds import odds_of
from rules._model import limits
from rules._model.errors import Invalid, Misuse
from rules.games.ami._potential import Potential
from ui._language import translate

FATE = icepool.Die([-1, 0, 1])
seeded = settings(derandomize=True, max_examples=150, deadline=None)


def exploding(faces):
    return d(faces).explode(depth=limits.EXPLOSIONS)


def chances(die):
    return {total: Fraction(ways, die.denominator()) for total, ways in die.items() if ways}


def rolled(text, typed, **options):
    context = ActionContext(TypedDice(typed, **options))
    total = context.total("", parse_dice(text))
    context.dice.finish()
    return total, faces_text(context.rolled).replace("\u00a0", " ")


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("2d6+3", "2D6+3"),
        ("1D20", "1D20"),
        ("1d6 + 2", "1D6+2"),
        ("+1D6+2", "1D6+2"),
        ("1D", "1D6"),
        ("d8", "1D8"),
        ("2 d 6", "2D6"),
        ("−2", "−2"),
        ("2D6 – 1d4-1+3", "2D6−1D4+2"),
        ("0d6+999999999-999999998", "1"),
        ("4D6 KH 3", "4D6kh3"),
        ("4d6k3", "4D6kh3"),
        ("4d6dl1", "4D6kh3"),
        ("4d6dh", "4D6kl3"),
        ("2D20kl", "2D20kl1"),
        ("2d6kl2", "2D6"),
        ("4df+1d6", "4DF+1D6"),
        ("d%", "1D100"),
        ("3d6 !", "3D6!"),
        ("1d6 + -1", "1D6−1"),
        ("1d6 - (−1 - d4)", "1D6+1D4+1"),
        ("(1d8+2)×2", "(1D8+2)×2"),
        ("((1d8+2)) X 2", "(1D8+2)×2"),
        ("2*1d6*-3", "2×1D6×(−3)"),
        ("3d6÷2+2x3", "3D6/2+6"),
    ],
)
def test_rolls_are_read_as_people_type_them(text, written):
    assert str(parse_dice(text)) == written


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((text, "not a roll") for text in ["", "+", "1d6+", "1d6 2", "1D 2", "1d6d6", "٣d6", "()"]),
        ("(1d8+2×2", "bracket is missing"),
        ("1d0", "1000 faces"),
        ("1d1001", "1000 faces"),
        ("201d6", "200 dice"),
        ("9" * 30 + "d6", "200 dice"),
        ("150d6+2×(51dF)", "200 dice"),
        ("9" * 20, "1000000"),
        ("1d1000×1001", "1000000"),
        ("(" * 400 + "1" + ")" * 400, "32 deep"),
        ("d6" + "×2/2" * 200, "32 multiplications"),
        ("1+" * 600 + "1", "1000 characters"),
        ("4d6kh5", "at least one die"),
        ("4d6dl4", "at least one die"),
        ("1d1!", "cannot explode"),
        ("4dF!", "cannot explode"),
        ("1d6/0", "other than 0"),
        ("6/1d6", "other than 0"),
    ],
    ids=lambda text: text[:20],
)
def test_other_text_is_refused_with_its_cause(text, cause):
    with pytest.raises(Invalid) as raised:
        parse_dice(text)
    assert cause in translate(raised.value.message)


PIECES = [*"0123456dD+-−x×*/()!%F ", "kh", "kl", "k", "dl", "dh", "d6", "2d4", "3d6", "999"]


@settings(seeded, max_examples=600)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join) | st.text(max_size=6), st.randoms())
def test_any_text_is_a_roll_that_reads_back_or_our_own_error(text, random):
    try:
        expression = parse_dice(text)
    except Invalid:
        return
    assert parse_dice(str(expression)) == expression
    low, high = expression.bounds
    assert low <= ActionContext(RandomDice(random.randint)).total("", expression) <= high


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("3d6+2", 3 @ d6 + 2),
        ("1d20-2d4", d20 - 2 @ d4),
        ("4d6kh3", d6.highest(4, 3)),
        ("2D20kl1", d20.lowest(2, 1)),
        ("10d10k8", d(10).highest(10, 8)),
        ("4dF", 4 @ FATE),
        ("d%", d(100)),
        ("3d6!", 3 @ exploding(6)),
        ("3d4!kh2", exploding(4).highest(3, 2)),
        ("1d6 + -1", d6 - 1),
        ("(1d8+2)×2", (d8 + 2) * 2),
        ("1d6×100000+1d4", d6 * 100000 + d4),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_the_odds_of_each_total_agree_with_icepool(text, die):
    assert list(odds_of(parse_dice(text)).items()) == list(chances(die).items())


@st.composite
def pools(draw):
    size, die = draw(st.sampled_from([("4", d4), ("6", d6), ("F", FATE), ("2!", exploding(2))]))
    number = draw(st.integers(1, 4))
    kept = draw(st.integers(1, number))
    choice = draw(st.sampled_from([f"kh{kept}", f"dl{number - kept}", f"kl{kept}", f"dh{number - kept}"]))
    return f"{number}d{size}{choice}", (die.highest if choice[:2] in ("kh", "dl") else die.lowest)(
        number, kept
    )


def combined(inner):
    return st.one_of(
        st.builds(lambda a, b: (f"({a[0]} + {b[0]})", a[1] + b[1]), inner, inner),
        st.builds(lambda a, b: (f"({a[0]} - {b[0]})", a[1] - b[1]), inner, inner),
        st.builds(lambda a, b: (f"({a[0]} x {b[0]})", a[1] * b[1]), inner, inner),
        st.builds(lambda a, by: (f"(({a[0]}) / {by})", a[1] // by), inner, st.sampled_from([-2, -1, 2, 3])),
    )


@seeded
@given(
    st.recursive(
        pools() | st.integers(-3, 3).map(lambda n: (str(n), icepool.Die([n]))), combined, max_leaves=3
    )
)
def test_made_up_rolls_agree_with_icepool_and_read_back(roll):
    text, die = roll
    expression = parse_dice(text)
    assert odds_of(expression) == chances(die)
    assert expression.bounds == (min(chances(die)), max(chances(die)))
    assert parse_dice(str(expression)) == expression


@pytest.mark.parametrize("text", ["4d4kh3", "2d6kl1-2dF", "2d2!", "2d2!kl1", "(1d8-4)/3×1d4"])
def test_rolling_every_throw_gives_the_odds(text):
    seen, throws = Counter(), [((), Fraction(1))]
    while throws:
        typed, chance = throws.pop()
        try:
            seen[rolled(text, typed)[0]] += chance
        except MoreDice as more:
            faces = (-1, 0, 1) if more.dice.fate else range(1, more.dice.faces + 1)
            throws += [((*typed, face), chance / len(faces)) for face in faces]
    assert seen == odds_of(parse_dice(text))


@pytest.mark.parametrize("text", ["200d1000", "200d6!", "200d100kh100", "200d1000!kh1", "d1000×d1000"])
def test_too_much_work_is_refused_with_the_limit_and_still_rolls(text):
    with pytest.raises(Misuse) as raised:
        odds_of(parse_dice(text))
    assert str(limits.ODDS_STEPS) in translate(raised.value.message)
    assert ActionContext(RandomDice(min)).total("", parse_dice(text)) == parse_dice(text).bounds[0]


def test_the_largest_odds_of_the_first_release_are_still_given():
    assert (len(odds_of(parse_dice("200d11"))), len(odds_of(parse_dice("20d1000")))) == (2001, 19981)


@pytest.mark.parametrize(
    ("text", "typed", "total", "shown"),
    [
        ("1d20-2d4+1", "15 2 3", 11, "[15] [2 3]"),
        ("2d6", "3 + 4+", 7, "[3 4]"),
        ("4d6kh3", "2,5,2,6", 13, "[2 5 (2) 6]"),
        ("2d20kl1", "17 4", 4, "[(17) 4]"),
        ("d%", "00", 100, "[100]"),
        *(("4dF", each, 1, "[−1 0 +1 +1]") for each in ["-1,0,1,1", "−1 0 +1 +1", "- 0 + +", "-0++"]),
        ("1d6+2dF+1d20", "3 + - 15", 18, "[3] [+1 −1] [15]"),
        ("3d6!", "6 2 6 6 1 3", 24, "[6! 2 6!] [6! 1] [3]"),
        ("2d6!kl1", "6 5 1", 5, "[(6!) 5] [(1)]"),
        ("1d2!", "2 " * 10, 20, "[2!] " * 9 + "[2]"),
        ("(1d8+2)×2", "5", 14, "[5]"),
        ("(1d4-4)/2", "1", -2, "[1]"),
    ],
)
def test_typed_dice_give_their_total_and_show_what_counted(text, typed, total, shown):
    assert rolled(text, typed) == rolled(text, typed, run_together=True) == (total, shown)


@pytest.mark.parametrize("typed", ["0 2", "0 -2", "10", "0 0 +", "0"])
def test_wrong_fate_dice_are_refused(typed):
    with pytest.raises(Misuse):
        rolled("2dF", typed)


def test_digits_run_together_only_for_dice_of_one_digit():
    dice = TypedDice("43 356", run_together=True)
    assert (dice.faces(Dice("", 1, 100)), dice.faces(Dice("", 3))) == ((43,), (3, 5, 6))
    with pytest.raises(Misuse):
        TypedDice("356").faces(Dice("", 3))
    with pytest.raises(MoreDice) as raised:
        TypedDice("35", run_together=True).faces(Dice("", 3))
    assert raised.value.dice.number == 1


@pytest.mark.parametrize("text", ["2d6 + -1", "(d6-1)+(d6)", "2d6kh2+3-2×2", "-(1-2D)×1"])
def test_a_potential_takes_any_spelling_of_d6s_and_a_number(text):
    assert str(Potential.parse(text)) == "+2D6−1"


@pytest.mark.parametrize("text", ["(1d6+1)×2", "4d6kh3", "1d6!", "4dF", "d%", "-1d6"])
def test_a_potential_refuses_the_rest(text):
    with pytest.raises(Invalid, match="not a potential"):
        Potential.parse(text)
