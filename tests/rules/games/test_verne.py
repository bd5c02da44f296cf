"""Verne's sheet, tests and threats."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules._core import engine
from rules._model.errors import AgainstTheRules, Invalid, Misuse, Refused
from rules.games.verne._game import GAME
from tests.playing import derived, do, edited, make, odds, states, warnings

LIT = {"owned": True, "lit": True}


def naturalist(**values):
    base = {"traits": {"mental": 3, "physique": 2, "social": 1}, "health": {"max": 12, "current": 12}}
    return make(GAME, **base | values)


def roll(character, dice, **params):
    return do(GAME, character, "test", dice, **{"trait": "mental", "difficulty": 9} | params)[1]


def offered(report):
    return [follow_up.action for follow_up in report.follow_ups]


def test_a_new_character_has_the_notebook_and_nothing_else():
    new = make(GAME)
    assert (derived(GAME, new, "notebook.scene_uses"), derived(GAME, new, "notebook.night_uses")) == (1, 3)
    assert not (new.lamp.owned or new.loupe or derived(GAME, new, "compass_ready"))
    assert states(GAME, new) == warnings(GAME, new) == []


def test_the_todo_list_empties():
    def todo(character):
        return [notice.id for notice in engine.todo_of(GAME, character)]

    assert todo(make(GAME)) == ["metier", "hobby", "traits", "health_max", "talents", "equipment"]
    done = naturalist(metier="Géologue", hobby="Violon", talents=[{"bonus": 4}], lamp__owned=True)
    assert todo(done) == ["traits"]
    done = edited(done, traits__social=2)
    assert todo(done) == []
    assert todo(edited(done, health__current=0)) == ["health_current"]


@pytest.mark.parametrize(
    ("lamp", "defence"),
    [
        (LIT, 9),
        (LIT | {"minutes_left": 1}, 9),
        (LIT | {"minutes_left": 0}, 8),
        (LIT | {"broken": True}, 8),
        ({"owned": True}, 8),
        ({"lit": True}, 8),
    ],
)
def test_defence_counts_the_lamp_only_while_it_shines(lamp, defence):
    character = naturalist(equipment=[{"name": "Plastron", "defence": 2}], lamp=lamp)
    assert derived(GAME, character, "defence") == defence
    assert derived(GAME, character, "lamp_shining") is (defence == 9)


@pytest.mark.parametrize(
    ("values", "warning"),
    [
        ({"health__current": 13}, "health_above_max"),
        ({"lamp__minutes_left": 481}, "lamp_overfull"),
        ({"lamp": LIT | {"broken": True}}, "lamp_cannot_shine"),
        ({"lamp": LIT, "equipment": [{"name": "Lampe RUHMKORFF", "defence": 1}]}, "lamp_counted_twice"),
        ({"lamp": LIT, "equipment": [{"name": "Lampe", "defence": 1}]}, "lamp_counted_twice"),
    ],
)
def test_warnings(values, warning):
    assert warnings(GAME, naturalist(**values)) == [warning]


def test_a_weapons_damage_is_a_roll_or_nothing():
    armed = naturalist(weapons=[{"damage": "1d6 + 2"}, {"damage": 3}, {"damage": " "}])
    assert [weapon.damage for weapon in armed.weapons] == ["1D6+2", "3", ""]
    with pytest.raises(Invalid):
        naturalist(weapons=[{"damage": "beaucoup"}])


@pytest.mark.parametrize(
    ("total", "difficulty", "margin", "outcome"),
    [
        (15, 15, 1, "critical_success"),
        (14, 9, 1, "success"),
        (9, 9, 1, "success"),
        (5, 5, 1, "success"),
        (15, 16, 1, "partial"),
        (15, 17, 1, "failure"),
        (8, 9, 1, "partial"),
        (8, 9, 0, "failure"),
        (7, 9, 1, "failure"),
        (7, 9, 2, "partial"),
        (6, 9, 1, "failure"),
        (5, 6, 1, "critical_failure"),
    ],
)
def test_the_five_tiers(total, difficulty, margin, outcome):
    report = roll(naturalist(options__partial_margin=margin), [1, 1], difficulty=difficulty, bonus=total - 5)
    assert (report.facts["total"], report.outcome) == (total, outcome)


def test_advantage_keeps_the_best_two_and_disadvantage_the_worst():
    assert roll(naturalist(), [1, 3]).facts["total"] == 7
    assert roll(naturalist(), [6, 1, 6], advantage=True).facts["total"] == 15
    assert roll(naturalist(), [6, 1, 2], disadvantage=True).facts["kept"] == [1, 2]


def test_one_advantage_cancels_any_number_of_disadvantages():
    wretch = naturalist(thirsty=True, blind_rounds=2, in_darkness=True)
    report = roll(wretch, [1, 6], trait="physique", parry=True, advantage=True, disadvantage=True)
    assert report.facts["total"] == 9


@pytest.mark.parametrize("name", ["t", "oeil sur"])
def test_a_talent_goes_by_id_or_name(name):
    gifted = naturalist(talents=[{"id": "t", "name": "Œil sûr", "bonus": 2}])
    assert roll(gifted, [2, 2], talent=name, bonus=1).facts["total"] == 10
    with pytest.raises(Refused):
        roll(gifted, [], talent="Autre")


@pytest.mark.parametrize(
    ("values", "params", "kept"),
    [
        ({"thirsty": True}, {"trait": "physique"}, "worst"),
        ({"thirsty": True}, {}, "both"),
        ({"blind_rounds": 1}, {"trait": "physique"}, "worst"),
        ({"blind_rounds": 1}, {"perception": True}, "both"),
        ({"blind_rounds": 1, "roped": True}, {"trait": "physique"}, "both"),
        ({"thirsty": True, "roped": True}, {"trait": "physique"}, "worst"),
        ({"in_darkness": True}, {"trait": "physique"}, "both"),
        ({"in_darkness": True}, {"perception": True}, "worst"),
        ({"in_darkness": True}, {"parry": True}, "worst"),
        ({"in_darkness": True}, {"science": "observation"}, "worst"),
        ({"in_darkness": True, "lamp": LIT}, {"perception": True}, "both"),
        ({"in_darkness": True, "lamp": LIT | {"broken": True}}, {"perception": True}, "worst"),
        ({"in_darkness": True, "other_light": True}, {"perception": True}, "both"),
        ({"in_darkness": True, "improvised_light": True}, {"perception": True}, "both"),
        ({"loupe": True}, {"close": True}, "best"),
        ({"loupe": True}, {"science": "observation"}, "both"),
        ({}, {"close": True}, "both"),
    ],
)
def test_what_applies_by_itself(values, params, kept):
    report = roll(naturalist(**values), [1, 6] if kept == "both" else [1, 6, 3], **params)
    assert report.facts["kept"] == {"both": [1, 6], "worst": [1, 3], "best": [3, 6]}[kept]


def test_known_odds():
    assert list(odds(GAME, naturalist(), "test", trait="mental", difficulty=9).values()) == [
        Fraction(ways, 36) for ways in (1, 5, 4, 25, 1)
    ]
    thirsty = naturalist(thirsty=True)
    assert odds(GAME, thirsty, "test", trait="physique", difficulty=12)["success"] == Fraction(11, 216)


@pytest.mark.parametrize("difficulty", [4, 6, 9, 12, 16, 30])
@pytest.mark.parametrize("edge", ["", "advantage", "disadvantage"])
def test_odds_against_brute_force(difficulty, edge):
    def outcome(faces):
        total = 3 + sum(faces) - {"": 0, "advantage": min(faces), "disadvantage": max(faces)}[edge]
        if total >= difficulty:
            return "critical_success" if total > 14 else "success"
        return "critical_failure" if total < 6 else "partial" if total == difficulty - 1 else "failure"

    ways = Counter(map(outcome, product(range(1, 7), repeat=3 if edge else 2)))
    found = odds(
        GAME, naturalist(), "test", trait="mental", difficulty=difficulty, **{edge: True} if edge else {}
    )
    assert found == {tier: Fraction(ways[tier], ways.total()) for tier in found}
    assert sum(found.values()) == 1


def test_a_critical_failure_offers_to_break_a_whole_lamp():
    assert offered(roll(naturalist(lamp=LIT), [1, 2], trait="physique")) == ["break_lamp"]
    assert offered(roll(naturalist(lamp=LIT), [2, 2], trait="physique")) == []
    assert offered(roll(naturalist(), [1, 2], trait="physique")) == []
    assert offered(roll(naturalist(lamp=LIT | {"broken": True}), [1, 2], trait="physique")) == []


@pytest.mark.parametrize("dice", [[1, 1], [1, 3], [2, 3]])
def test_a_scientific_miss_offers_the_notebook(dice):
    (follow_up,) = roll(naturalist(), dice, science="Géologie").follow_ups
    after, _report = do(GAME, naturalist(), follow_up.action, note="Basalte", **follow_up.params)
    assert after.journal[0].science == "geologie"


@pytest.mark.parametrize("name", ["mecanique", "Mécanique", "Mécanique 1864"])
def test_mechanics_goes_by_the_texts_name_too(name):
    assert roll(naturalist(), [1, 3], science=name).follow_ups[0].params == {"science": "mecanique"}


def test_when_the_notebook_is_not_offered():
    assert offered(roll(naturalist(), [1, 3])) == ["use_notebook"]
    assert offered(roll(naturalist(), [3, 3], science="geologie")) == []
    assert offered(roll(naturalist(), [1, 3], trait="social")) == []
    assert offered(roll(naturalist(), [1, 3], parry=True)) == []
    assert offered(roll(naturalist(notebook__used_this_scene=1), [1, 3])) == []
    assert offered(roll(naturalist(notebook__burnt=True), [1, 3])) == []


@pytest.mark.parametrize(
    ("action", "params", "difficulty", "total"),
    [
        ("find_water", {}, 9, 9),
        ("judge_water", {}, 11, 9),
        ("improvise_light", {}, 9, 9),
        ("find_bearings", {}, 9, 9),
        ("flee", {}, 9, 8),
        ("flee", {"creature": "plesiosaur"}, 12, 8),
    ],
)
def test_tests_by_name(action, params, difficulty, total):
    facts = do(GAME, naturalist(blind_rounds=1, roped=True), action, [3, 3], **params)[1].facts
    assert (facts["difficulty"], facts["total"]) == (difficulty, total)


def test_water_is_looked_for_once_a_day():
    searched, report = do(GAME, naturalist(), "find_water", [1, 3])
    assert report.follow_ups[0].params == {"science": "observation"}
    with pytest.raises(AgainstTheRules):
        do(GAME, do(GAME, searched, "end_scene")[0], "find_water")
    rested = do(GAME, searched, "end_day")[0]
    assert offered(do(GAME, rested, "find_water", [3, 3])[1]) == ["judge_water"]


def test_an_improvised_light_lasts_a_scene():
    lost = naturalist(in_darkness=True)
    assert states(GAME, do(GAME, lost, "improvise_light", [2, 3])[0]) == ["in_darkness"]
    lit = do(GAME, lost, "improvise_light", [3, 3])[0]
    assert states(GAME, lit) == ["lit_in_darkness", "improvised_light"]
    assert do(GAME, lit, "end_scene")[0] == lost


def test_blindness_counts_down_at_the_end_of_each_turn():
    blind = do(GAME, naturalist(), "add_condition", [2], condition="blinded")[0]
    assert [(state.id, state.turns) for state in GAME.states(blind)] == [("blinded", 2)]
    for left in (1, 0, 0):
        blind = do(GAME, blind, "end_turn")[0]
        assert blind.blind_rounds == left


def test_blindness_lasts_1d4_and_the_longer_one_stays():
    with pytest.raises(Misuse):
        do(GAME, naturalist(), "add_condition", [5], condition="blinded")
    for rounds, left in ((1, 3), (4, 4)):
        after = do(GAME, naturalist(blind_rounds=3), "add_condition", condition="blinded", rounds=rounds)[0]
        assert after.blind_rounds == left


def test_a_mental_test_or_the_end_of_the_scene_ends_blindness():
    blind = naturalist(blind_rounds=3)
    assert GAME.due(blind).action == "find_bearings"
    assert GAME.due(naturalist()) is GAME.due(edited(blind, roped=True)) is None
    assert do(GAME, blind, "find_bearings", [2, 3])[0].blind_rounds == 3
    assert do(GAME, blind, "find_bearings", [3, 3])[0].blind_rounds == 0
    assert do(GAME, blind, "end_scene")[0].blind_rounds == 0
    with pytest.raises(Refused):
        do(GAME, naturalist(), "find_bearings")


@pytest.mark.parametrize("condition", ["blinded", "thirsty", "in_darkness"])
def test_conditions_come_and_go(condition):
    suffering = do(GAME, naturalist(), "add_condition", condition=condition, rounds=2)[0]
    assert states(GAME, suffering) == [condition]
    assert do(GAME, suffering, "remove_condition", condition=condition)[0] == naturalist()
    with pytest.raises(Refused):
        do(GAME, naturalist(), "remove_condition", condition=condition)


def test_health_moves_between_zero_and_the_maximum():
    assert do(GAME, naturalist(), "damage", amount=11)[0].health.current == 1
    down = do(GAME, naturalist(), "damage", amount=13)[0]
    assert (down.health.current, states(GAME, down)) == (0, ["down"])
    assert do(GAME, down, "heal", amount=5)[0].health.current == 5
    assert do(GAME, down, "heal", amount=50)[0].health.current == 12
    assert do(GAME, naturalist(health__current=14), "heal", amount=1)[0].health.current == 14
