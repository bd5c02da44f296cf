"""Verne's fights, its party, its example, and random play."""

import json
import random
from fractions import Fraction
from importlib.resources import files

import pytest

from rules._core import engine
from rules._core.actions import Participants
from rules._core.context import ActionContext, RandomDice
from rules._model.errors import Refused
from rules._model.parsing import read
from rules.games.verne._game import GAME
from tests.playing import derived, do, do_together, make, odds, warnings
from tests.rules.games.test_verne import LIT, naturalist, offered
from ui._language import translate

WEAPONS = [{"name": "Sabre", "bonus": 1, "damage": "1D6+1"}, {"name": "Canne", "damage": "1D4-3"}]


def example():
    return json.loads((files("resources") / "examples" / "verne.json").read_text("utf-8"))["character"]


def test_initiative_is_2d6_plus_mental_and_the_guide_wins_ties():
    assert do(GAME, naturalist(), "initiative", [2, 5])[1].facts["total"] == 10
    guide, other = naturalist(guide=True), naturalist()
    assert GAME.turn_order(other, 11) > GAME.turn_order(guide, 10) > GAME.turn_order(other, 10)


@pytest.mark.parametrize(
    ("dice", "params", "outcome", "damage"),
    [
        ([3, 3, 4], {}, "success", 5),
        ([6, 6, 4], {}, "critical_success", 7),
        ([2, 3], {}, "partial", 0),
        ([4, 3, 1], {"weapon": "canne"}, "success", 0),
        ([3, 3], {"unarmed": True}, "partial", 0),
        ([4, 3], {"unarmed": True}, "success", None),
        ([4, 3, 2], {"unarmed": True, "damage": "1D4"}, "success", 2),
    ],
)
def test_an_attack(dice, params, outcome, damage):
    report = do(GAME, naturalist(weapons=WEAPONS), "attack", dice, defence=9, **params)[1]
    assert (report.outcome, report.facts["damage"]) == (outcome, damage)


def test_an_attack_in_darkness_has_disadvantage_and_never_offers_the_notebook():
    groping = naturalist(weapons=WEAPONS, in_darkness=True, lamp__owned=True)
    assert odds(GAME, groping, "attack", defence=9)["critical_success"] == Fraction(1, 216)
    assert offered(do(GAME, groping, "attack", [1, 6, 1], defence=9)[1]) == ["break_lamp"]


def test_modifiers_reach_attack_and_initiative():
    blessed = naturalist(modifiers=[{"target": "attack", "amount": 1}, {"target": "initiative", "amount": 2}])
    assert do(GAME, blessed, "attack", [2, 2], defence=20)[1].facts["total"] == 7
    assert do(GAME, blessed, "initiative", [2, 2])[1].facts["total"] == 9


@pytest.mark.parametrize(("dice", "health"), [([1, 2], 12), ([2, 2, 4], 7), ([6, 6, 6], 3)])
def test_an_attack_on_another_meets_its_live_defence_and_deals_the_damage(dice, health):
    attacker = naturalist(weapons=WEAPONS)
    participants, report = do_together(GAME, [attacker, naturalist(lamp=LIT)], "attack", dice=dice)
    assert (report.facts["difficulty"], participants.characters[1].health.current) == (7, health)
    assert participants.characters[0] == attacker


@pytest.mark.parametrize(
    ("target", "dice"),
    [({"lamp": LIT}, [4, 4]), ({"improvised_light": True}, [4, 4]), ({"lamp__owned": True}, [4, 6, 4])],
)
def test_a_target_that_carries_a_light_is_not_in_darkness(target, dice):
    attacker = naturalist(in_darkness=True)
    participants, report = do_together(GAME, [attacker, naturalist(**target)], "attack", dice=dice)
    assert (report.facts["kept"], participants.characters[0]) == ([4, 4], attacker)


def test_drinking_more_than_is_left_says_what_is_missing():
    participants, report = do_together(GAME, [naturalist()], "drink", GAME.shared(water_days=2), days=5)
    assert participants.shared.water_days == 0
    assert "3 days of water are missing." in map(translate, report.lines)


def test_a_hit_without_damage_dice_asks_the_gm():
    participants, report = do_together(GAME, [naturalist(), naturalist()], "attack", dice=[4, 4])
    assert [(follow_up.action, follow_up.subject) for follow_up in report.follow_ups] == [("damage", 1)]
    assert participants.characters[1].health.current == 12


@pytest.mark.parametrize(("dice", "health", "follow_ups"), [([3, 3], 12, []), ([2, 3], 9, ["use_notebook"])])
def test_treating_another(dice, health, follow_ups):
    participants, report = do_together(
        GAME, [naturalist(), naturalist(health__current=9)], "treat", dice=dice, amount=5
    )
    assert (participants.characters[1].health.current, offered(report)) == (health, follow_ups)


def test_a_foe_keeps_the_formula_of_defence():
    foe = GAME.foe.make(engine.read_params(GAME.foe.params, {"physique": 6, "damage": "2d6"}))
    assert (derived(GAME, foe, "defence"), foe.health.current, warnings(GAME, foe)) == (10, 10, [])
    participants, _report = do_together(GAME, [foe, naturalist()], "attack", dice=[1, 1, 2, 3])
    assert participants.characters[1].health.current == 7


def test_thirst_follows_the_partys_water():
    participants = Participants((naturalist(), naturalist()), GAME.shared())
    for action, params, days, thirsty in [
        ("set_water", {"days": 4, "threshold": 3}, 4, False),
        ("drink", {}, 3, False),
        ("drink", {}, 2, True),
        ("drink", {"days": 5}, 0, True),
        ("refill", {"days": 2}, 2, True),
        ("refill", {"days": 1}, 3, False),
        ("set_thirst", {}, 3, True),
        ("set_thirst", {"thirsty": False}, 3, False),
        ("set_water", {"threshold": 4}, 3, True),
    ]:
        participants, _report = do_together(
            GAME, participants.characters, action, participants.shared, **params
        )
        assert participants.shared.water_days == days
        assert [member.thirsty for member in participants.characters] == [thirsty, thirsty]


def test_time_passes_and_a_night_begins_for_everyone():
    party = [naturalist(lamp=LIT), naturalist(lamp__owned=True, notebook__used_tonight=3)]
    participants, _report = do_together(GAME, party, "pass_time", minutes=90)
    assert [member.lamp.minutes_left for member in participants.characters] == [390, 480]
    assert do_together(GAME, party, "new_night")[0].characters[1].notebook.used_tonight == 0


def test_the_example_is_legal_and_complete():
    apolline = read(GAME.character, example())
    assert apolline.model_dump(mode="json") == example()
    assert warnings(GAME, apolline) == list(GAME.todo(apolline)) == []
    summary = GAME.summary(apolline)
    assert [(gauge.left, gauge.max) for gauge in summary.gauges] == [(9, 12), (310, 480)]
    assert [value for _label, value in summary.figures[:2]] == ["10", "2"]


def random_params(model, rng):
    values = {
        "trait": rng.choice(["mental", "physique", "social"]),
        "condition": rng.choice(["blinded", "thirsty", "in_darkness"]),
        **dict.fromkeys(["note", "name", "inflicts"], "Schiste"),
        **{name: rng.randint(1, 14) for name in ("difficulty", "defence", "amount", "days", "threshold")},
        **{name: rng.random() < 0.3 for name in ("advantage", "disadvantage", "perception", "explored")},
        "minutes": rng.randint(0, 200),
    }
    return {name: value for name, value in values.items() if name in model.model_fields}


@pytest.mark.parametrize("seed", range(8))
def test_random_play_keeps_the_invariants(seed):
    rng = random.Random(seed)
    context = ActionContext(RandomDice(rng.randint))
    participants = Participants((read(GAME.character, example()), naturalist(lamp=LIT)), GAME.shared())
    actions = [*engine.actions_of(GAME).values(), *GAME.group_actions]
    for _step in range(250):
        action, (actor, other) = rng.choice(actions), rng.sample(participants.characters, 2)
        params = random_params(action.params, rng)
        try:
            if action in GAME.group_actions:
                params = engine.read_params(action.params, params)
                participants, report = action.run(
                    Participants((actor, other), participants.shared), params, context
                )
            else:
                changed, report = engine.perform(action, actor, params, context)
                participants = Participants((changed, other), participants.shared)
        except Refused:
            continue
        assert report.lines and json.dumps(dict(report.facts))
        assert set(offered(report)) <= engine.actions_of(GAME).keys()
        for before, member in zip((actor, other), participants.characters, strict=True):
            assert warnings(GAME, member) == []
            assert member.blind_rounds <= 4
            assert member.lamp.minutes_left <= before.lamp.minutes_left
            assert member.notebook.used_this_scene <= 1 and member.notebook.used_tonight <= 3
            assert member.journal[: len(before.journal)] == before.journal


@pytest.mark.parametrize("score", [-1_000_000, 1_000_000])
def test_an_absurd_sheet_still_plays(score):
    odd = make(
        GAME,
        traits=dict.fromkeys(["mental", "physique", "social"], score),
        health__current=5,
        weapons=[{}, {}],
        lamp={"lit": True, "minutes_left": 1_000_000},
        notebook__used_tonight=99,
    )
    assert derived(GAME, odd, "notebook.night_uses") == 0
    assert GAME.summary(odd).gauges[0].max == 0
    assert odds(GAME, odd, "attack", defence=9)["critical_success" if score > 0 else "critical_failure"] == 1
