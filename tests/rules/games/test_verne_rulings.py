"""A result says "our ruling" when one of Verne's rulings decides it, and only then."""

import pytest

from rules._core import engine
from rules._core.report_text import explanation
from rules.games.verne._game import GAME
from tests.playing import do, do_together
from tests.rules.games.test_verne import LIT, naturalist
from ui._language import translate

MENTAL = {"trait": "mental", "difficulty": 9}
SOCIAL = {"trait": "social", "difficulty": 9}
DARK = {"in_darkness": True}


def assert_rulings(lines, *subjects):
    """One marked line for each subject, in that order, and no other."""
    marked = [line for line in map(translate, lines) if "(our ruling)" in line]
    assert len(marked) == len(subjects), marked
    assert all(subject in line for subject, line in zip(subjects, marked, strict=True)), marked


@pytest.mark.parametrize(
    ("values", "action", "params", "dice", "subjects"),
    [
        ({}, "test", MENTAL, [3, 3], []),
        ({}, "test", MENTAL, [6, 6], []),
        ({}, "test", MENTAL, [1, 3], []),
        ({}, "test", SOCIAL, [1, 1], []),
        ({}, "test", MENTAL, [2, 3], ["partial success"]),
        ({}, "test", MENTAL | {"difficulty": 17}, [6, 6], ["15 or more"]),
        ({}, "test", MENTAL | {"difficulty": 5}, [1, 1], ["5 or less"]),
        ({}, "test", MENTAL, [1, 1], ["Notebook"]),
        ({"lamp": LIT}, "test", SOCIAL, [1, 1], ["lamp"]),
        ({}, "test", MENTAL | {"advantage": True}, [3, 3, 3], []),
        ({}, "test", MENTAL | {"advantage": True, "disadvantage": True}, [3, 3], ["cancel out"]),
        ({}, "test", MENTAL | {"science": "observation"}, [3, 3], []),
        (DARK, "test", MENTAL | {"science": "observation"}, [3, 3, 3], ["perception"]),
        (DARK, "test", MENTAL | {"close": True}, [3, 3, 3], ["perception"]),
        (DARK, "test", MENTAL | {"science": "observation", "perception": True}, [3, 3, 3], []),
        ({}, "find_water", {}, [3, 3], ["Mental"]),
        (DARK, "find_water", {}, [3, 3, 3], ["Mental", "perception"]),
        ({}, "improvise_light", {}, [3, 3], []),
        ({}, "improvise_light", {}, [2, 3], ["Margin", "not enough"]),
        ({}, "flee", {}, [6, 6], []),
        ({}, "flee", {"creature": "plesiosaur"}, [6, 6], ["legendary"]),
        ({}, "attack", {"defence": 9}, [3, 3], ["Margin", "not enough"]),
        ({}, "attack", {"defence": 9}, [2, 3], []),
        ({"lamp": LIT}, "put_out_lamp", {}, [], ["shines"]),
        ({"lamp": LIT}, "pass_time", {"minutes": 10}, [], []),
        ({"lamp": LIT}, "pass_time", {"minutes": 480}, [], ["shines"]),
        ({"notebook__used_tonight": 2}, "phenomenon", {}, [], []),
        ({"notebook__used_tonight": 3}, "phenomenon", {}, [], ["limit"]),
        ({}, "burn_notebook", {}, [], []),
        ({"journal": [{"text": "Basalte"}]}, "burn_notebook", {}, [], ["journal"]),
        ({}, "add_condition", {"condition": "blinded"}, [2], []),
        ({"blind_rounds": 3}, "add_condition", {"condition": "blinded"}, [2], ["longer"]),
        ({"roped": True}, "add_condition", {"condition": "blinded"}, [2], ["rope"]),
        ({"blind_rounds": 2}, "end_turn", {}, [], []),
        ({"blind_rounds": 1}, "end_turn", {}, [], ["turn"]),
        ({}, "end_scene", {}, [], []),
        ({"blind_rounds": 2}, "end_scene", {}, [], ["scene"]),
        ({"blind_rounds": 2}, "end_day", {}, [], ["scene"]),
    ],
)
def test_an_actions_report(values, action, params, dice, subjects):
    assert_rulings(do(GAME, naturalist(**values), action, dice, **params)[1].lines, *subjects)


@pytest.mark.parametrize(
    ("target", "action", "params", "dice", "subjects"),
    [
        ({}, "treat", {"amount": 1}, [6, 6], ["Mental"]),
        ({"lamp": LIT}, "attack", {}, [6, 6], []),
        ({"lamp__owned": True}, "attack", {}, [6, 6], ["shines"]),
        ({}, "drink", {}, [], ["threshold"]),
        ({}, "set_water", {"threshold": 1}, [], []),
        ({}, "refill", {"days": 2}, [], []),
    ],
)
def test_a_group_actions_report(target, action, params, dice, subjects):
    report = do_together(GAME, [naturalist(), naturalist(**target)], action, dice=dice, **params)[1]
    assert_rulings(report.lines, *subjects)


def test_a_refill_that_stays_below_the_threshold():
    report = do_together(GAME, [naturalist()], "refill", GAME.shared(water_threshold=3), days=2)[1]
    assert_rulings(report.lines, "refill")


@pytest.mark.parametrize(
    ("params", "subjects"),
    [
        ({"difficulty": 9}, ["partial success"]),
        ({"difficulty": 6}, []),
        ({"difficulty": 4}, ["5 or less"]),
        ({"difficulty": 20}, ["15 or more"]),
    ],
)
def test_the_odds_name_the_rulings_that_shape_them(params, subjects):
    action = engine.action_named(GAME, "test")
    first = engine.dry_run(lambda context: engine.perform(action, naturalist(), MENTAL | params, context))
    assert_rulings(first.roll.notes, *subjects)


@pytest.mark.parametrize(
    ("lamp", "subjects"),
    [({}, []), (LIT, []), ({"owned": True}, ["shines"]), (LIT | {"minutes_left": 0}, ["shines"])],
)
def test_the_lamp_in_defence(lamp, subjects):
    assert_rulings(explanation(GAME.derive(naturalist(lamp=lamp))["defence"]), *subjects)


def test_the_printed_rules_leave_breaking_the_lamp_to_the_gm():
    tests = translate(GAME.reminder[0][1])
    assert "which breaks the lamp" not in tests
    assert "the GM may break the lamp" in tests.partition("Our ruling")[2]
