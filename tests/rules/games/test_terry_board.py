"""Le QG de Terry: the rules between characters, and random play."""

import random
from itertools import count

import pytest

from rules._core import engine
from rules._core.actions import Participants
from rules._core.context import ActionContext, RandomDice
from rules._model.errors import AgainstTheRules, FeuilletError, Refused
from rules._model.field_types import field_types_of
from rules._model.text import Choice
from rules.games.terry._enums import Talent
from rules.games.terry._game import GAME
from tests.playing import derived, do_together, states, warnings
from tests.rules.games.test_terry import GUN, SKILLS, after, hero


def together(characters, action, **params):
    participants, report = do_together(GAME, characters, action, **params)
    return *participants.characters, report


def foe(**figures):
    return GAME.foe.make(engine.read_params(GAME.foe.params, figures))


def test_a_foe_is_ready_to_fight():
    wolf = foe(pv=40, physique=90, rank=2, attack="bestial", physical=5)
    assert (warnings(GAME, wolf), derived(GAME, wolf, "defence.physical"), wolf.pv.current) == ([], 5, 40)
    _wolf, bitten, _report = together([wolf, hero()], "attack", dice=[90, 12, 3])
    assert bitten.pv.current == 85


@pytest.mark.parametrize(
    ("reaction", "dice", "taken", "suffered"),
    [
        (None, [43, 20], 16, ["empoisonnement"]),
        ("parry", [51], 0, []),
        ("parry", [43, 20, 42], 8, ["empoisonnement"]),
        ("dodge", [43, 20, 12], 0, []),
        ("dodge", [43, 20, 43], 16, ["vulnerable", "empoisonnement"]),
    ],
)
def test_an_attack_goes_through_to_the_damage(reaction, dice, taken, suffered):
    pair = [hero(weapons=[{"type": "magical"}]), hero(armour={"physical": 9, "magical": 4})]
    _attacker, target, report = together(
        pair, "attack", reaction=reaction, condition="empoisonnement", dice=dice
    )
    assert (100 - target.pv.current, report.facts["taken"], states(GAME, target)) == (taken, taken, suffered)
    assert not report.follow_ups


def test_an_equal_parry_offers_the_target_an_attack():
    *_pair, report = together([hero(), hero()], "attack", reaction="parry", dice=[43, 6, 43])
    assert [(follow_up.action, follow_up.subject) for follow_up in report.follow_ups] == [("attack", 1)]
    *_pair, report = together([hero(), hero(pv__current=3)], "attack", reaction="parry", dice=[43, 6, 43])
    assert not report.follow_ups


def test_an_attack_is_refused_before_any_roll():
    with pytest.raises(AgainstTheRules):
        together([hero(), hero()], "attack", reaction="absorb")
    with pytest.raises(Refused):
        together([hero(), hero(dead=True)], "attack")
    taunted = after(hero(), "afflict", condition="incitation", source="Maëlys")
    with pytest.raises(AgainstTheRules):
        together([taunted, hero()], "attack")
    assert together([taunted, hero(name="Maëlys")], "attack", dice=[9, 1])[1].pv.current == 79


def test_treating():
    healer, patient = hero(skills=SKILLS), hero("empoisonnement", "etourdissement", pv__current=0)
    paid, treated, _report = together(
        [healer, patient], "treat", amount=9, condition="empoisonnement", skill="elan"
    )
    assert (paid.pm.current, paid.buffs) == (20, ())
    assert (treated.pv.current, treated.falls, treated.buffs[0].turns) == (9, 1, 2)
    assert "etourdissement" not in states(
        GAME, together([healer, patient], "treat", condition="etourdissement")[1]
    )
    for params in ({}, {"condition": "peur"}, {"skill": "eclair"}):
        with pytest.raises(Refused):
            together([healer, patient], "treat", **params)
    with pytest.raises(AgainstTheRules):
        together([patient, healer], "treat", amount=5)


@pytest.mark.parametrize(
    ("approach", "roll", "expected"),
    [
        ("charme", 41, ("win", [], ["charme"])),
        ("charme", 40, ("tie", [], [])),
        ("corruption", 39, ("loss", ["charme"], [])),
        ("negociation", 41, ("win", [], [])),
    ],
)
def test_social_contests(approach, roll, expected):
    pair = [hero(talents=["seducteur", "corrupteur", "negociant"]), hero(stats__social=60)]
    actor, target, report = together(pair, "social", approach=approach, dice=[roll, 30])
    assert (report.outcome, states(GAME, actor), states(GAME, target)) == expected
    assert report.facts == {"total": 100 + roll, "against": 140}
    assert states(GAME, after(actor, "end_turn")) == states(GAME, actor)


def test_breaking_free():
    pair = [hero("retention"), hero(stats__physique=70)]
    assert states(GAME, together(pair, "break_free", dice=[30, 10])[0]) == ["retention"]
    assert states(GAME, together(pair, "break_free", dice=[31, 10])[0]) == []
    with pytest.raises(Refused):
        together(pair[::-1], "break_free")


def test_the_terrain():
    party = [hero(affinity__number=2), hero()]
    participants, report = do_together(GAME, party, "draw_terrain", terrain="Marais", dice=[2])
    assert (
        participants.shared.terrain_affinity,
        participants.shared.terrain,
        list(participants.characters),
    ) == (2, "Marais", party)
    assert len(report.lines) == 2


def random_params(rng, action, character):
    params = {}
    for name, field_type in field_types_of(action.params).items():
        if not field_type.required and rng.random() < 0.5:
            continue
        if field_type.meta.among:
            params[name] = rng.choice([*field_type.meta.among(character), ("x", "")])[0]
        elif issubclass(field_type.type, Choice):
            params[name] = rng.choice(list(field_type.type))
        else:
            params[name] = {int: rng.randint(1, 60), bool: True, str: "Essai"}[field_type.type]
    return params


@pytest.mark.parametrize("seed", range(8))
def test_random_play_keeps_the_invariants(seed):
    rng, ids, played = random.Random(seed), count(), 0
    pair = [hero(talents=rng.sample(list(Talent), 4), weapons=[GUN, {}], skills=SKILLS), foe(pv=90)]
    paths = GAME.derive(pair[0]).keys()
    for _step in range(250):
        rng.shuffle(pair)
        falls = [character.falls for character in pair]
        action = rng.choice([*GAME.actions, *GAME.group_actions])
        context = ActionContext(
            RandomDice(rng.randint), new_id=lambda: f"r{next(ids)}", anyway=rng.random() < 0.3
        )
        params = random_params(rng, action, pair[0])
        try:
            if action in GAME.actions:
                pair[0], report = engine.perform(action, pair[0], params, context)
            else:
                participants = Participants(tuple(pair), GAME.shared())
                participants, report = action.run(
                    participants, engine.read_params(action.params, params), context
                )
                pair = list(participants.characters)
        except FeuilletError:
            continue
        played += 1
        assert report.lines
        for character, earlier in zip(pair, falls, strict=True):
            active = states(GAME, character)
            assert len(active) == len(set(active))
            assert not any(both <= set(active) for both in ({"givre", "brulure"}, {"down", "dead"}))
            assert (character.pv.current == 0) == bool({"down", "dead"} & set(active))
            assert character.pv.current <= character.pv.max and character.pm.current <= character.pm.max
            assert all(weapon.cartridges <= weapon.max_cartridges for weapon in character.weapons)
            assert character.falls - earlier in (0, 1)
            assert GAME.derive(character).keys() == paths
            assert GAME.summary(character).gauges[0].left == character.pv.current
    assert played > 80
