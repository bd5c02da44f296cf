"""Quêtes Arthuriennes: our rulings are named where they decide a result, and French uses the game's terms."""

import re

import pytest

from rules._core import engine
from rules._core.report_text import explanation
from rules._model.errors import Refused
from rules.games.arthur._game import GAME
from tests.playing import do, do_together, edited, make
from tools.catalogues import stored
from ui._language import translate

CAP = {"options__above_level": "cap"}
MAGIC = {"gift": "esprit", "speciality": "Miracles"}
LEARN = {"gift": "arts", "speciality": "Harpe"}


def hero(**changes):
    base = make(
        GAME,
        gifts__esprit__level=4,
        virtues__bravoure=3,
        specialities=["Épée", "Miracles"],
        assets=[{"name": "Écu"}],
    )
    return edited(base, **changes)


def assert_rulings(texts, expected):
    found = [text for text in map(translate, texts) if "(our ruling)" in text]
    assert len(found) == len(expected), found
    for words, text in zip(expected, found, strict=True):
        assert words in text


@pytest.mark.parametrize(
    ("changes", "action", "params", "dice", "expected"),
    [
        ({}, "test", {"gift": "arts"}, [2], []),
        ({}, "test", {"gift": "arts"}, [3], ["scores nothing"]),
        (CAP, "test", {"gift": "arts"}, [3], ["scores its level"]),
        ({}, "test", {"gift": "arts", "virtue": "bravoure"}, [5, 2], []),
        ({}, "test", {"gift": "arts", "virtue": "bravoure"}, [5, 1], ["scores nothing"]),
        ({}, "test", {"gift": "arts", "risk": True}, [1, 4], []),
        ({}, "test", {"gift": "arts", "risk": True}, [1, 5], ["level 5"]),
        ({}, "oppose", {"gift": "arts", "against": 1}, [6], ["scores nothing"]),
        ({}, "resist", {"hazard": "cold"}, [1, 2], ["one die"]),
        ({}, "resist", {"hazard": "cold"}, [1, 3], ["one die", "scores nothing"]),
        ({}, "cast", {"magic": "miracles"}, [1], ["before the roll"]),
        ({}, "persevere", {"gift": "esprit"}, [1], []),
        ({}, "persevere", MAGIC, [1], ["not two"]),
        ({}, "test", {**MAGIC, "gift": "savoir"}, [1], ["another Gift"]),
        ({}, "unhurried", MAGIC, [], ["without stress"]),
        ({}, "unhurried", {"gift": "arts", "speciality": "Épée"}, [], ["without stress"]),
        ({}, "unhurried", {"gift": "arts", "virtue": "bravoure", "oath": True}, [], ["without stress"]),
        ({}, "unhurried", {"gift": "arts", "speciality": "Épée", "virtue": "bravoure"}, [], []),
        ({}, "recognition", {}, [1, 2], []),
        ({}, "recognition", {}, [2, 3], ["scores nothing", "not recognised"]),
        ({"gifts__statut__spent": 2}, "recognition", {}, [1], ["no die"]),
        ({}, "damage", {"gift": "arts", "asset": "Écu"}, [], []),
        ({}, "damage", {"gift": "arts", "asset": "Écu", "amount": 2}, [], ["whole loss"]),
        ({}, "damage", {"gift": "arts", "redirect": "statut", "amount": 2}, [], []),
        ({}, "damage", {"gift": "arts", "redirect": "statut", "amount": 3}, [], ["the rest"]),
        ({}, "advance", {**LEARN, "virtue": "bravoure"}, [], []),
        ({}, "advance", {**LEARN, "virtue": "loyaute"}, [], ["could not have risen"]),
    ],
)
def test_a_report_names_only_the_rulings_that_decide_it(changes, action, params, dice, expected):
    assert_rulings(do(GAME, hero(**changes), action, dice=dice, **params)[1].lines, expected)


@pytest.mark.parametrize(
    ("changes", "action", "params", "dice", "expected"),
    [
        ({}, "opposition", {"gift": "arts"}, [2, 1], []),
        ({}, "opposition", {"gift": "arts", "loss": 1}, [2, 1], []),
        ({}, "opposition", {"gift": "arts", "loss": 2}, [2, 1], ["chosen"]),
        ({}, "opposition", {"gift": "arts"}, [2, 5], ["scores nothing"]),
        ({}, "hazard", {"hazard": "cold"}, [2, 1, 2, 1], ["one die"]),
        ({"gifts__prouesse__spent": 2}, "hazard", {"hazard": "cold"}, [2, 1], ["one die", "exhausted"]),
    ],
)
def test_a_group_report_names_only_the_rulings_that_decide_it(changes, action, params, dice, expected):
    report = do_together(GAME, [hero(), hero(**changes)], action, dice=dice, **params)[1]
    assert_rulings(report.lines, expected)


@pytest.mark.parametrize(
    ("changes", "action", "params", "expected"),
    [
        ({"gifts__arts__spent": 2}, "test", {"gift": "arts"}, []),
        ({"gifts__arts__spent": 2}, "test", {"gift": "arts", "speciality": "Épée"}, ["Speciality"]),
        ({"gifts__esprit__spent": 3}, "cast", {"magic": "miracles"}, ["leave no"]),
        ({"gifts__statut__spent": 2}, "damage", {"gift": "arts", "redirect": "statut"}, ["at 0"]),
        ({"gifts__arts__level": 1}, "lasting_harm", {"gift": "arts"}, ["lowest"]),
        ({}, "craft", {"quality": 3}, []),
        ({"gifts__arts__spent": 1}, "craft", {"quality": 3}, []),
        ({"gifts__arts__spent": 1}, "craft", {"quality": 2}, ["as they stand"]),
    ],
)
def test_a_refusal_names_the_ruling_behind_it(changes, action, params, expected):
    with pytest.raises(Refused) as refusal:
        do(GAME, hero(**changes), action, **params)
    assert_rulings([refusal.value.message], expected)


def test_the_odds_name_the_rulings_that_shape_them():
    action, params = engine.action_named(GAME, "resist"), {"hazard": "cold", "risk": True}
    check = engine.dry_run(lambda context: engine.perform(action, hero(), params, context)).roll
    assert_rulings(check.notes, ["one die", "level 5", "scores nothing"])


KNIGHT = {
    **{f"gifts__{gift}__level": 5 for gift in ("combat", "prouesse")},
    **{f"virtues__{virtue}": 4 for virtue in ("bravoure", "droiture", "loyaute")},
}


@pytest.mark.parametrize(
    ("changes", "path", "expected"),
    [
        ({}, "craft.quality", []),
        ({"gifts__arts__spent": 1}, "craft.quality", ["as they stand"]),
        ({"gifts__arts__spent": 2}, "craft.with_speciality", ["Speciality"]),
        ({**KNIGHT, "gifts__combat__spent": 1}, "round_table", []),
        ({**KNIGHT, "gifts__combat__spent": 2}, "round_table", ["Full levels"]),
    ],
)
def test_an_explanation_names_the_ruling_behind_it(changes, path, expected):
    assert_rulings(explanation(GAME.derive(hero(**changes))[path]), expected)


def test_french_uses_the_terms_of_the_game():
    forms = ([entry.string] if isinstance(entry.string, str) else entry.string for entry in stored("arthur"))
    french = "\n".join(text for each in forms for text in each)
    terms = (
        *("Épreuve", "Persévérer", "Dé de risque", "Dé de Bonus", "Activité régénératrice"),
        *("Fumée irritante", "Ne pas dormir", "Ne pas boire", "Ne pas manger", "Habits enflammés"),
        *("Château s’écroulant", "feuille", "Terminer la Scène"),
    )
    assert [term for term in terms if term not in french] == []
    dropped = r"(?i)\b(?:fiches?|séances?|fini[rt]?|lectures?|montant|habits en feu|soif|faim)\b"
    assert re.findall(dropped, french) == []
