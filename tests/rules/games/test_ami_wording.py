"""Our rulings are named where they decide a result and nowhere else, and the French uses the game's terms."""

import re

import pytest

from rules._core import engine
from rules._core.actions import Participants
from rules._core.report_text import explanation
from rules.games.ami._game import GAME
from tests.playing import context, do, do_together, make
from ui._language import catalogue, set_language, translate

COAT = [{"potential": 1}]
SABRE = {"talents__se_battre": 2, "specialities": ["Sabre"], "weapons": [{"name": "Sabre"}]}
SURVIE = {"talent": "survie"}
GAS = {"exposures": [{"fatigue": "1D6", "wounds": 3, "limit": 6, "name": "Gaz"}]}
FIRE = {"kind": "virulent", "wounds": "2D6", "name": "Feu"}


def assert_ruling(lines, words):
    """Exactly one ruling, which holds these words; or none, without words."""
    rulings = [text for text in map(translate, lines) if "(our ruling)" in text]
    assert [words in text for text in rulings] == ([True] if words else []), rulings


@pytest.mark.parametrize(
    ("sheet", "action", "params", "dice", "words"),
    [
        ({}, "test", SURVIE, [6, 6, 1, 2], ""),
        ({}, "test", {**SURVIE, "difficulty": -6}, [6, 6, 1, 2], "margin starts from 0"),
        ({"talents__survie": "2D"}, "test", SURVIE, [6, 6, 1, 1, 1, 2], "beats a fumble"),
        ({}, "test", {**SURVIE, "assured": 2}, [1], "Assured dice"),
        ({}, "test", {**SURVIE, "assured": 2}, [2], ""),
        ({}, "test", {"talent": "medecine", "difficulty": -6}, [3, 3, 3], ""),
        ({}, "jump", {}, [1, 1, 4], "no distance"),
        ({}, "jump", {}, [1, 2, 4], ""),
        ({}, "damage_roll", {}, [2, 3, 4], ""),
        ({}, "damage_roll", {"protection": 10}, [2, 3, 4], "below 0"),
        ({}, "damage_roll", {}, [6, 6, 4], "no fumble or exploit"),
        ({}, "damage_roll", {}, [1, 1, 4], "no fumble or exploit"),
        ({"fatigue__lost": 25}, "damage_roll", {}, [2, 3, 4], "Maluses"),
        ({"protections": COAT}, "take_hit", {}, [2, 3, 4], ""),
        ({"protections": COAT * 2}, "take_hit", {}, [2, 3, 4], "add up"),
        ({"fatigue__lost": 55}, "damage", {"amount": 5}, [], ""),
        ({"fatigue__lost": 55}, "damage", {"amount": 6}, [], "same blow"),
        ({"fatigue__lost": 60}, "damage", {"amount": 6}, [], ""),
        ({}, "fall", {"metres": 1, "cushion": False}, [3], "threshold"),
        ({"protections": COAT}, "fall", {"metres": 1, "cushion": False}, [3], "protection"),
        ({}, "fall", {"metres": 1}, [5, 5, 5, 3], ""),
        (GAS, "end_turn", {}, [3], ""),
        (GAS, "end_turn", {}, [4], "Fatigue and Wounds together"),
        ({**GAS, "protections": COAT}, "end_turn", {}, [3], "ignores"),
        ({**GAS, "threshold": 3}, "end_turn", {}, [3], "ignores"),
        ({"exposures": [FIRE]}, "end_turn", {}, [3, 3], ""),
        ({"exposures": [{**FIRE, "escaped": True}]}, "end_turn", {}, [3], "before"),
        (
            {"exposures": [{"name": "Gaz", "affected": True}]},
            "end_exposure",
            {"exposure": "Gaz"},
            [],
            "lasts",
        ),
        ({"wounds__lost": 30}, "heal", {"result": 14, "wounds": 14}, [], "begun in time"),
        ({"wounds__lost": 30}, "heal", {"result": 14, "wounds": 2}, [], ""),
        ({"wounds__lost": 29}, "heal", {"result": 14, "wounds": 14}, [], ""),
        ({"wounds__lost": 3}, "heal", {"result": 14, "wounds": 14}, [], "take time"),
        ({"fatigue__lost": 60}, "rest", {"minutes": 10}, [], "Regaining Fatigue"),
        ({"fatigue__lost": 59}, "rest", {"minutes": 10}, [], ""),
        ({"xp__physique": 7}, "raise_threshold", {}, [], ""),
        ({"xp__physique": 6}, "raise_threshold", {}, [], "XP there is"),
        ({"talents__survie": 4}, "trade_for_die", SURVIE, [], "traded"),
        ({"talents__geologie": 4, "xp__science": 8}, "buy_ouvrage", {"name": "Substance"}, [], ""),
        (
            {"talents__geologie": 4, "talents__survie": 4, "xp__science": 8},
            "buy_ouvrage",
            {"name": "Pièges", "talents": ["survie", "geologie"]},
            [],
            "most XP",
        ),
        ({"ledger": [{"kind": "threshold", "amount": -6}]}, "refund", {}, [], "taken back"),
    ],
)
def test_rulings_in_a_report(sheet, action, params, dice, words):
    assert_ruling(do(GAME, make(GAME, **sheet), action, dice=dice, anyway=True, **params)[1].lines, words)


@pytest.mark.parametrize(
    ("action", "params", "dice", "words"),
    [
        ("opposition", SURVIE, [5, 5, 5, 3, 3, 3], ""),
        ("opposition", SURVIE, [6, 6, 5, 3, 3, 3, 1], ""),
        ("opposition", SURVIE, [3, 3, 3, 3, 3, 3], "no winner"),
        ("opposition", SURVIE, [1, 1, 6, 2, 2, 2], "whatever the totals"),
        ("opposition", SURVIE, [1, 1, 6, 1, 1, 2], "two exploits or two fumbles"),
        ("strike", {}, [4, 4, 4, 2, 2, 2], ""),
        ("strike", {"reaction": "parer"}, [4, 4, 4, 5, 5, 5], ""),
        ("strike", {"reaction": "parer"}, [4, 4, 4, 2, 2, 2, 2, 2, 2], "from 10"),
        ("strike", {"reaction": "parer"}, [3, 3, 3, 2, 2, 2], "from 10"),
        ("strike", {"reaction": "parer"}, [5, 5, 5, 6, 6, 1], "whatever the totals"),
        ("treat", {}, [5, 5, 5], ""),
        ("treat", {}, [3, 3, 4], "Wounds are treated first"),
        ("treat", {"wounds": 9}, [3, 3, 4], ""),
        ("treat", {"wounds": 9, "difficulty": -6}, [6, 6, 1], "at least 10"),
        ("cooperation", SURVIE, [4, 4, 4, 4, 4, 5], ""),
        ("long_action", {}, [4, 4, 4, 4, 4, 5], "as a cooperation"),
    ],
)
def test_rulings_between_characters(action, params, dice, words):
    pair = make(GAME), make(GAME, wounds__lost=10, fatigue__lost=10)
    shared = GAME.shared(talent="survie", goal=20)
    assert_ruling(do_together(GAME, pair, action, shared=shared, dice=dice, **params)[1].lines, words)


@pytest.mark.parametrize(("progress", "words"), [(0, ""), (3, "nothing off")])
def test_the_ruling_on_a_failure_in_a_long_action(progress, words):
    shared = GAME.shared(talent="survie", goal=20, progress=progress)
    report = do_together(GAME, [make(GAME)], "long_action", shared=shared, dice=[2, 2, 2])[1]
    assert_ruling(report.lines, words)


@pytest.mark.parametrize(
    ("sheet", "action", "params", "words"),
    [
        (SABRE, "attack", {}, ""),
        (SABRE, "test", {"talent": "se_battre"}, "Any speciality"),
        (SABRE, "test", SURVIE, ""),
        (SABRE, "defend", {"against": 9}, "melee speciality"),
        ({}, "defend", {"against": 9, "reaction": "esquiver"}, ""),
        ({"talents__progresser": 1}, "defend", {"against": 9, "reaction": "esquiver"}, "better of"),
        ({"talents__se_battre": 2, "specialities": ["Mains nues"]}, "attack", {}, ""),
        ({"talents__se_battre": 2, "specialities": ["Savate"]}, "attack", {}, "martial art"),
    ],
)
def test_rulings_before_a_roll(sheet, action, params, words):
    chosen, character = engine.action_named(GAME, action), make(GAME, **sheet)
    assert_ruling(engine.dry_run(lambda at: engine.perform(chosen, character, params, at)).roll.notes, words)


def test_a_defenders_ruling_shows_before_a_strike():
    strike = next(action for action in GAME.group_actions if action.id == "strike")
    pair, params = (
        Participants((make(GAME), make(GAME, **SABRE)), GAME.shared()),
        strike.params(reaction="parer"),
    )
    assert_ruling(engine.dry_run(lambda at: strike.run(pair, params, at)).roll.notes, "melee speciality")
    assert_ruling(strike.run(pair, params, context([2, 2, 2, 3, 3, 3]))[1].lines, "")


@pytest.mark.parametrize(
    ("sheet", "path", "words"),
    [
        ({}, "morale_cost", ""),
        ({"morale__current": 4}, "morale_cost", "maximum"),
        ({"threshold": 11}, "threshold_cost", ""),
        ({"threshold": 10}, "threshold_cost", "below 1"),
    ],
)
def test_rulings_in_a_cost(sheet, path, words):
    assert_ruling(explanation(GAME.derive(make(GAME, **sheet))[path]), words)


def test_healing_does_not_read_as_a_new_wound():
    set_language("fr")
    hurt = make(GAME, wounds__lost=20)
    (follow_up,) = do(GAME, hurt, "test", talent="medecine", dice=[4, 5, 5])[1].follow_ups
    assert translate(follow_up.label) == "Soigner 14 points de Blessure"
    report = do(GAME, hurt, follow_up.action, **follow_up.params)[1]
    assert translate(report.lines[0]) == "70 min pour soigner 14 points de Blessure."


def test_the_french_uses_the_games_terms():
    french = "\n".join(form for forms in catalogue("fr", "ami").values() for form in forms).lower()
    for term in ("jet de dommages", "assommé", "agonisant", "abattu", "substance virulente", "feuille"):
        assert term in french
    dropped = (
        r"jet de dégâts|sans connaissance|fiche|séance|\bfini|lecture|interprétation|montant|blessure \+"
    )
    assert re.findall(dropped, french) == []


def test_the_ruling_on_a_fumble_with_the_best_total():
    team = make(GAME, talents__survie=9), make(GAME)
    report = do_together(GAME, team, "cooperation", talent="survie", dice=[1, 1, 6, 6, 6, 1, 2])[1]
    assert report.facts["total"] == 13
    assert_ruling(report.lines, "not kept as the best")
