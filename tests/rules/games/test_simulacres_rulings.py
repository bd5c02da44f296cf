"""What the states forbid, losses that must not vanish, and results that name our rulings."""

import re

import pytest

from rules._core import engine
from rules._core.report_text import explanation
from rules._model.errors import AgainstTheRules
from rules.games.simulacres._enums import Track
from rules.games.simulacres._game import GAME
from tests.playing import derived, do, do_together, edited, make, states
from tests.rules.games.test_simulacres import AMULET, FOLIES, after, covered, hurt, left, sturdy
from ui._language import catalogue, set_language, translate

ORB = {"id": "orb", "name": "Orbe", "pm": 1}
TEST = {"component": "corps", "means": "action"}


def rulings(lines):
    return [line for line in map(translate, lines) if "(our ruling)" in line]


@pytest.mark.parametrize("track", ["pv", "ps"])
@pytest.mark.parametrize(
    ("action", "params", "dice"),
    [
        ("test", TEST, [6, 1]),
        ("madness_roll", {}, [1]),
        ("buy_ep", {}, []),
        ("buy_talent", {"name": "Nage", "cost": 1}, []),
        ("rest_turn", {}, []),
        ("inn", {}, []),
    ],
)
def test_someone_in_a_coma_or_unconscious_does_not_act_unless_the_gm_allows_it(track, action, params, dice):
    character = hurt(sturdy(folies=FOLIES), ep=3 if action == "madness_roll" else 1, **{track: 3})
    with pytest.raises(AgainstTheRules) as refusal:
        after(character, action, dice=dice, **params)
    assert rulings([refusal.value.message])
    assert do(GAME, character, action, dice=dice, anyway=True, **params)[1].lines


def test_one_wound_puts_a_new_character_in_a_coma_with_no_ordinary_test():
    character = hurt(make(GAME), pv=1)
    assert states(GAME, character) == ["coma"]
    with pytest.raises(AgainstTheRules):
        after(character, "test", dice=[6, 1], **TEST)


def test_passive_tests_and_the_end_of_a_turn_stay_possible():
    character = after(hurt(sturdy(), pv=3, ps=3, pm=1), "end_turn")
    assert left(after(character, "end_turn")) == (0, 0, 3, 3)
    assert do(GAME, character, "test", passive=True, dice=[6, 1], **TEST)[1].facts == {"margin": 5}
    assert not after(character, "survival_test", dice=[6, 1]).dead
    assert states(GAME, after(character, "wake_test", dice=[6, 1])) == ["coma"]


@pytest.mark.parametrize(
    ("action", "params"),
    [("lift_marker", {"place": "pv:base"}), ("test", {**TEST, "passive": True, "dice": [6, 1]})],
)
def test_the_dead_neither_recover_by_a_click_nor_take_passive_tests(action, params):
    with pytest.raises(AgainstTheRules):
        after(edited(hurt(sturdy(), pv=3), dead=True), action, **params)


def test_someone_mad_acts_as_the_table_dictates():
    assert do(GAME, hurt(sturdy(), ep=3), "test", dice=[4, 3], **TEST)[1].facts == {"margin": 3}


def test_defocus_on_someone_anamantic_goes_where_the_player_chooses():
    character = after(hurt(sturdy(), pm=3), "damage", track="pm", on="component")
    assert covered(character, Track.PS) == ["ps:component:1"]
    assert derived(GAME, character, "effective.instincts") == 1


def test_a_discarded_cards_defocus_with_no_place_becomes_exhaustion():
    character, report = do(GAME, hurt(sturdy(items=[ORB | {"pm": 2}]), pm=4), "discard", item="Orbe")
    assert (left(character), states(GAME, character)) == ((3, 2, 3, 0), ["anamantic"])
    assert any("exhaustion" in line for line in rulings(report.lines))


def played(character, action, **params):
    return lambda: do(GAME, character, action, **params)[1].lines


def explained(character, path):
    return lambda: explanation(GAME.derive(character)[path])


ASLEEP = after(hurt(make(GAME), ps=1), "end_turn")
DEAD = edited(hurt(make(GAME), pv=1), dead=True)
SHAKEN = hurt(make(GAME, components__coeur=1), ep=2)


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (played(sturdy(), "damage", track="pv"), "items first"),
        (played(sturdy(items=[AMULET]), "damage", track="pv", amount=3, on="component"), "items first"),
        (played(sturdy(), "damage", track="pv", on="base"), "base point takes"),
        (played(sturdy(), "lay_marker", place="pv:base"), "base point takes"),
        (played(sturdy(), "damage", track="pv", amount=4), "no place"),
        (played(sturdy(), "damage", track="pm", amount=6), "exhaustion"),
        (played(hurt(sturdy(items=[AMULET]), pv=4), "discard", item="amulet"), "no place"),
        (played(hurt(sturdy(items=[AMULET]), pv=1), "discard", item="amulet"), "items first"),
        (played(hurt(sturdy(), pv=2), "heal", track="pv"), "component first"),
        (played(hurt(sturdy(), ps=2), "rest_turn"), "component first"),
        (played(hurt(sturdy(), ep=2), "buy_ep"), "component first"),
        (played(after(hurt(sturdy(), pm=2), "end_turn"), "end_turn"), "component first"),
        (played(hurt(sturdy(), pv=3), "lift_marker", place="pv:base"), "remedy"),
        (played(edited(ASLEEP, options__zero_succeeds=True), "wake_test", dice=[3, 3]), "at least one"),
        (played(hurt(make(GAME, folies=FOLIES), ep=1), "madness_roll", dice=[6]), "one shock"),
        (played(hurt(sturdy(), pv=2), "inn", turns=6), "once"),
        (played(SHAKEN, "inn", turns=5), "takes care"),
        (played(hurt(sturdy(), ep=1), "between_games"), "1 PA"),
        (played(SHAKEN, "between_games", chocs=1), "every shock"),
        (lambda: do_together(GAME, [SHAKEN], "next_game")[1].lines, "1 PA"),
        (played(sturdy(), "buy_talent", name="Nage", cost=9, anyway=True), "what there is"),
        (played(sturdy(), "inn", price=9, anyway=True), "what there is"),
        (played(DEAD, "heal", track="pv", anyway=True), "Back to life"),
        (played(DEAD, "between_games", anyway=True), "Back to life"),
        (explained(make(GAME, items=[{"pv": -2}]), "pv.max"), "Never below 1"),
        (explained(sturdy(items=[{"pv": -2}]), "effective.corps"), "lowered total"),
        (explained(edited(hurt(sturdy(items=[AMULET]), pv=2), items=[]), "effective.corps"), "moves"),
    ],
)
def test_a_result_names_the_ruling_that_decides_it(lines, words):
    assert [line for line in rulings(lines()) if words in line]


@pytest.mark.parametrize(
    "lines",
    [
        played(make(GAME), "damage", track="pv"),
        played(sturdy(), "damage", track="pv", amount=3),
        played(sturdy(), "damage", track="pv", on="component"),
        played(hurt(make(GAME), pm=1), "damage", track="pm"),
        played(sturdy(items=[AMULET]), "discard", item="amulet"),
        played(hurt(sturdy(), pv=2), "heal", track="pv", amount=2),
        played(hurt(sturdy(), pv=2), "lift_marker", place="pv:base"),
        played(sturdy(), "end_turn"),
        played(ASLEEP, "wake_test", dice=[4, 3]),
        played(hurt(sturdy(), pv=1, pm=3), "inn", turns=6),
        played(hurt(sturdy(), pv=2), "between_games"),
        explained(sturdy(items=[{"pv": -1}]), "pv.max"),
        explained(hurt(sturdy(items=[{"pv": -1}]), pv=1), "effective.corps"),
    ],
)
def test_other_results_name_no_ruling(lines):
    assert rulings(lines()) == []


@pytest.mark.parametrize(
    ("character", "action", "params"),
    [(SHAKEN, "buy_ep", {}), (after(sturdy(), "end_turn"), "buy_talent", {"name": "Nage", "cost": 1})],
)
def test_a_refusal_names_the_ruling_behind_it(character, action, params):
    with pytest.raises(AgainstTheRules) as refusal:
        after(character, action, **params)
    assert rulings([refusal.value.message])


def test_a_test_says_that_its_formula_is_ours_and_what_a_margin_of_zero_gives():
    action = engine.action_named(GAME, "test")
    check = engine.dry_run(lambda context: engine.perform(action, sturdy(), TEST, context)).roll
    assert len(rulings(check.notes)) == 1
    for dice, named in [([1, 3], True), ([1, 4], False)]:
        lines = played(sturdy(), "test", dice=dice, **TEST)()
        assert any("House rule" in translate(line) for line in lines) == named


def test_the_french_uses_the_games_terms():
    french = "\n".join(form for forms in catalogue("fr", "simulacres").values() for form in forms)
    for term in ("Équilibre Psychique", "Choc psychique", "Points d’Aventure", "Terminer le tour"):
        assert term in french
    dropped = r"équilibre(?! psychique)|chocs?\b(?! psychique)|\b(fiche|séance|fini[rt]|lecture|montant)"
    assert re.findall(dropped, french, re.IGNORECASE) == []
    set_language("fr")
    assert "(notre arbitrage)." in " ".join(map(translate, played(sturdy(), "damage", track="pv")()))


@pytest.mark.parametrize(("healer", "marked"), [(ASLEEP, True), (DEAD, False)])
def test_a_healer_who_cannot_act_is_named_in_the_refusal(healer, marked):
    with pytest.raises(AgainstTheRules) as refusal:
        do_together(
            GAME, [edited(healer, name="Ana", tracks__ep__can_treat=True), SHAKEN], "treat", track="ep"
        )
    assert "Ana" in translate(refusal.value.message)
    assert bool(rulings([refusal.value.message])) == marked
