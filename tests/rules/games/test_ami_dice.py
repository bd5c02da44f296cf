"""Tests and their odds, fights, the rules between characters, and random play."""

import random
from collections import Counter
from fractions import Fraction
from itertools import count, product

import pytest

from rules._core import engine
from rules._core.actions import Participants
from rules._core.context import ActionContext, RandomDice
from rules._model.errors import AgainstTheRules, FeuilletError, Misuse, Refused
from rules._model.field_types import field_types_of
from rules._model.parsing import read
from rules.games.ami._game import GAME
from rules.games.ami._talents import Domain
from tests.playing import do, do_together, edited, make, odds

SABRE = {"name": "Sabre", "potential": "1D6"}
RIFLE = {"name": "Fusil", "potential": 5, "reach": "ranged"}


def luck(faces, bonus):
    if faces.count(6) >= 2:
        return "exploit"
    if faces.count(1) > len(faces) / 2:
        return "fumble"
    return "success" if sum(faces) + bonus >= 10 else "failure"


def brute_force(dice, judge):
    tally = Counter(map(judge, product(range(1, 7), repeat=dice)))
    return {outcome: Fraction(ways, 6**dice) for outcome, ways in tally.items()}


def possible(chances):
    return {outcome: chance for outcome, chance in chances.items() if chance}


def group_odds(characters, action_id, **params):
    action = next(action for action in GAME.group_actions if action.id == action_id)
    participants, given = (
        Participants(tuple(characters), GAME.shared()),
        engine.read_params(action.params, params),
    )
    return possible(engine.dry_run(lambda context: action.run(participants, given, context)).roll.odds())


def rolled(character, dice, action="test", **params):
    report = do(GAME, character, action, dice=dice, **params)[1]
    return report.outcome, *report.facts.values()


def test_real_dice():
    orator = make(GAME, talents__convaincre="1D6+2")
    assert rolled(orator, [2, 3, 4, 5], talent="convaincre") == ("success", 16, 6)
    assert rolled(orator, [1, 1, 1, 6], talent="convaincre")[0] == "fumble"
    assert rolled(orator, [1, 1, 3, 3], talent="convaincre") == ("success", 10, 0)
    assert rolled(orator, [6, 6, 2, 3, 4], talent="convaincre") == ("exploit", 19, 13)
    assert rolled(orator, [6, 6, 1, 4], talent="survie", difficulty=-6) == ("exploit", 7, 4)
    assert rolled(make(GAME, talents__survie="2D"), [1, 1, 1, 6, 6, 2], talent="survie")[0] == "exploit"
    with pytest.raises(Misuse):
        rolled(orator, [2, 3, 4, 5, 2], talent="convaincre")


def test_known_odds():
    orator = make(GAME, talents__convaincre="1D6+2")
    assert list(map(str, odds(GAME, orator, "test", talent="convaincre").values())) == [
        "7/432",
        "11/648",
        "541/648",
        "19/144",
    ]
    assert list(map(str, odds(GAME, orator, "test", talent="survie").values())) == [
        "2/27",
        "65/216",
        "119/216",
        "2/27",
    ]


@pytest.mark.parametrize(
    ("dice", "bonus", "assured"),
    [(0, -6, 0), (2, -7, 0), (1, 0, 1), (0, 1, 2), (0, 0, 3), (0, 1, 3), (2, 12, 0)],
)
def test_odds_against_brute_force(dice, bonus, assured):
    chances = odds(
        GAME,
        make(GAME, talents__survie__dice=dice),
        "test",
        talent="survie",
        difficulty=bonus,
        assured=assured,
    )
    assert possible(chances) == brute_force(
        3 + dice - assured, lambda faces: luck(faces + (3,) * assured, bonus)
    )


def test_reserves_and_dejection():
    hero = make(GAME, reserves__heroisme__max=2, reserves__heroisme__left=2)
    hero, report = do(GAME, hero, "test", talent="forcer", reserve="heroisme", dice=[2, 2, 3, 3])
    assert (report.outcome, report.facts["total"], hero.reserves.heroisme.left) == ("success", 10, 1)
    low = edited(hero, morale__current=0)
    for character, reserve in ((low, "heroisme"), (hero, "genie")):
        with pytest.raises(AgainstTheRules):
            do(GAME, character, "test", talent="forcer", reserve=reserve)
    assert rolled(low, [3, 4, 4], talent="forcer") == ("failure", 9, -1)
    assert do(GAME, hero, "new_scenario")[0].reserves.heroisme.left == 2


def test_maluses_and_own_modifiers_reach_a_test():
    modifiers = [{"target": "wound_malus", "amount": 1}, {"target": "talent_modifier.survie", "amount": 4}]
    assert rolled(make(GAME, fatigue__lost=25, modifiers=modifiers), [3, 3, 3], talent="survie")[1] == 12


@pytest.mark.parametrize(
    ("potential", "option", "total"), [("1D6+3", "zero", 9), ("1D6+3", "half", 12), (-1, "half", 8)]
)
def test_fighting_outside_a_speciality(potential, option, total):
    fighter = make(GAME, talents__se_battre=potential, options__outside_speciality=option)
    assert rolled(fighter, [3, 3, 3], talent="se_battre")[1] == total
    trained = edited(fighter, specialities=["Sabre"])
    assert rolled(trained, [3, 3, 3], talent="se_battre", outside_speciality=True)[1] == total


def test_jumps_and_initiative():
    scout = make(GAME, talents__progresser=2, talents__vigilance=1)
    assert rolled(scout, [3, 4, 5], "jump") == (None, 14, 140, 280, 560)
    assert rolled(scout, [3, 4, 5], "initiative")[1] == 13
    assert rolled(scout, [3, 4, 5], "initiative", surprised=True)[1] == 7
    assert do(GAME, scout, "temporiser")[1].initiative_shift == 5
    assert GAME.turn_order(scout, 13) > GAME.turn_order(make(GAME), 13)


@pytest.fixture
def duellist():
    return make(GAME, talents__se_battre=2, talents__forcer=1, specialities=["sabre"], weapons=[SABRE, RIFLE])


def test_named_combat_modifiers(duellist):
    def total(**params):
        return rolled(duellist, [4, 4, 4], "attack", **params)[1]

    assert [total(), total(ajuster=True), total(cover="au_sol"), total(weapon="bare_hands")] == [
        14,
        16,
        14,
        12,
    ]
    assert [total(weapon="fusil", cover=cover) for cover in (None, "se_proteger", "au_sol")] == [12, 10, 8]


def test_defences(duellist):
    assert rolled(duellist, [4, 4, 4], "defend", against=14) == ("failure", 14)
    assert rolled(duellist, [4, 4, 4], "defend", against=13) == ("success", 14)
    nimble = edited(duellist, talents__progresser=3)
    assert rolled(nimble, [4, 4, 4], "defend", against=16, reaction="esquiver") == ("success", 17)


def test_damage_rolls(duellist):
    (follow_up,) = do(GAME, duellist, "attack", dice=[4, 4, 4])[1].follow_ups
    assert rolled(duellist, [6, 6, 1, 1], follow_up.action, **follow_up.params) == (None, 19)
    tired = edited(duellist, fatigue__lost=50)
    assert rolled(tired, [2, 2, 2, 3], "damage_roll", weapon="Fusil", protection="1D6+1") == (None, 7)
    assert rolled(duellist, [1, 1, 1], "damage_roll", weapon="bare_hands", protection=9) == (None, 0)
    clad = make(GAME, protections=[{"potential": 2}, {"potential": 1}, {"potential": 9, "worn": False}])
    assert rolled(clad, [5, 5, 5], "take_hit", potential=4, margin=1) == (None, 17, 0, 17)


@pytest.mark.parametrize(
    ("reaction", "dice", "outcome", "damage"),
    [
        (None, [2, 2, 3], "failure", 0),
        (None, [4, 4, 4, 3, 3, 3, 3], "success", 15),
        (None, [6, 6, 1, 2, 1, 1, 1, 1], "exploit", 10),
        ("parer", [4, 4, 4, 5, 5, 5], "blocked", 0),
        ("parer", [4, 4, 4, 5, 5, 4, 3, 3, 3, 3], "success", 15),
        ("esquiver", [4, 4, 4, 5, 4, 4], "blocked", 0),
    ],
)
def test_a_strike(duellist, reaction, dice, outcome, damage):
    target = make(GAME, protections=[{"potential": 2}])
    participants, report = do_together(GAME, [duellist, target], "strike", dice=dice, reaction=reaction)
    assert (report.outcome, participants.characters[1].fatigue.lost) == (outcome, damage)


def test_a_shot_cannot_be_parried(duellist):
    with pytest.raises(AgainstTheRules):
        do_together(GAME, [duellist, duellist], "strike", weapon="Fusil", reaction="parer")


def test_a_foe_fights_with_its_full_potential():
    foe = GAME.foe.make(read(GAME.foe.params, {"se_battre": "1D6", "damage": 3, "protection": 1}))
    participants, _report = do_together(GAME, [foe, make(GAME)], "strike", dice=[3, 3, 3, 3, 4, 4, 4])
    assert (participants.characters[1].wounds.lost, engine.all_warnings(GAME, foe)) == (17, [])


def test_odds_between_characters(duellist):
    def standing(faces, bonus):
        return {"fumble": -1, "exploit": 1}.get(luck(faces, bonus), 0), sum(faces) + bonus

    def blow(faces):
        own = luck(faces[:3], 2)
        stopped = standing(faces[3:], 0) > standing(faces[:3], 2)
        return "blocked" if own in ("success", "exploit") and stopped else own

    def contest(faces):
        first, second = standing(faces[:3], 1), standing(faces[3:], 0)
        return "win" if first > second else "tie" if first == second else "loss"

    def team(faces):
        both = luck(faces[:3], 1), luck(faces[3:], 0)
        return next(each for each in ("exploit", "fumble", "success", "failure") if each in both)

    pair = duellist, make(GAME)
    assert group_odds(pair, "strike", reaction="parer") == brute_force(6, blow)
    assert group_odds(pair, "opposition", talent="forcer") == brute_force(6, contest)
    assert group_odds(pair, "cooperation", talent="forcer") == brute_force(6, team)


@pytest.mark.parametrize(
    ("first", "second"), [((2, 2), (2, 1)), ((0, 9), (2, -3)), ((1, -4), (0, 6)), ((2, 0), (1, 0))]
)
def test_odds_of_larger_oppositions(first, second):
    def standings(dice, bonus):
        edges = {"fumble": -1, "exploit": 1}
        return brute_force(3 + dice, lambda faces: (edges.get(luck(faces, bonus), 0), sum(faces) + bonus))

    expected = Counter()
    for (one, chance), (other, against) in product(standings(*first).items(), standings(*second).items()):
        expected["win" if one > other else "tie" if one == other else "loss"] += chance * against
    pair = [make(GAME, talents__forcer={"dice": dice, "bonus": bonus}) for dice, bonus in (first, second)]
    assert group_odds(pair, "opposition", talent="forcer") == dict(expected)


@pytest.mark.parametrize(
    ("dice", "outcome", "margin"),
    [([4, 4, 4, 5, 5, 5], "loss", 3), ([2, 2, 2, 1, 2, 3], "tie", 0), ([6, 6, 1, 5, 5, 5, 4], "win", 4)],
)
def test_an_opposition(dice, outcome, margin):
    report = do_together(GAME, [make(GAME)] * 2, "opposition", dice=dice, talent="societes")[1]
    assert (report.outcome, report.facts["margin"]) == (outcome, margin)


@pytest.mark.parametrize(
    ("dice", "outcome", "total"),
    [
        ([4, 4, 4, 4, 4, 5], "success", 15),
        ([2, 2, 2, 4, 4, 5], "success", 13),
        ([1, 1, 4, 5, 5, 5], "fumble", 15),
        ([1, 1, 4, 6, 6, 2, 3], "exploit", 14),
    ],
)
def test_cooperation(dice, outcome, total):
    report = do_together(GAME, [make(GAME)] * 2, "cooperation", dice=dice, talent="linguistique")[1]
    assert (report.outcome, report.facts["total"]) == (outcome, total)


@pytest.mark.parametrize(
    ("dice", "most", "left", "minutes"),
    [([4, 5, 5], None, (4, 0), 61), ([4, 5, 5], 2, (0, 9), 20), ([2, 3, 4], None, (10, 11), 0)],
)
def test_treating_another(dice, most, left, minutes):
    pair = make(GAME), make(GAME, wounds__lost=11, fatigue__lost=10)
    participants, report = do_together(GAME, pair, "treat", dice=dice, wounds=most)
    patient = participants.characters[1]
    assert ((patient.fatigue.lost, patient.wounds.lost), report.facts["minutes"]) == (left, minutes)


def test_a_long_action():
    reader = [make(GAME)]

    def work(*rolls):
        participants = do_together(GAME, reader, "start_long_action", talent="linguistique", goal=8)[0]
        for dice in rolls:
            participants, report = do_together(
                GAME, reader, "long_action", shared=participants.shared, dice=dice
            )
        return [report.facts[name] for name in ("progress", "minutes", "done", "abandoned")]

    good, bare, bad = [5, 5, 4], [3, 3, 4], [2, 2, 2]
    assert work(good, bad, bare, bad, good) == [8, 300, True, False]
    assert work(good, bad, bad) == [4, 180, False, True]
    for rolls in ((bad, bad, good), (good, good, good)):
        with pytest.raises(Refused):
            work(*rolls)


def any_params(rng, model, character):
    params = {}
    for name, field_type in field_types_of(model).items():
        if not field_type.required and rng.random() < 0.6:
            continue
        if offered := field_type.meta.among or field_type.meta.suggest:
            params[name] = rng.choice([value for value, _label in offered(character)] or ["none"])
        elif field_type.kind == "choice":
            params[name] = rng.choice(list(field_type.type))
        elif field_type.kind == "number":
            params[name] = rng.randint(max(0, field_type.meta.low), min(20, field_type.meta.high))
        else:
            params[name] = rng.choice(
                {"flag": [True, False], "part": ["2D6", "-1", "3"], "line": ["", "x"], "many": [["survie"]]}[
                    field_type.kind
                ]
            )
    return params


@pytest.mark.parametrize("seed", range(8))
def test_random_play_keeps_the_invariants(seed, duellist):
    rng, serial = random.Random(seed), count()
    party, shared = (duellist, make(GAME, reserves__genie__max=2)), GAME.shared()
    for _step in range(250):
        context = ActionContext(
            RandomDice(rng.randint), new_id=lambda: f"r{next(serial)}", anyway=rng.random() < 0.5
        )
        action = rng.choice([*GAME.actions, *GAME.group_actions])
        party = party[::-1]
        params = any_params(rng, action.params, party[0])
        try:
            if action in GAME.group_actions:
                (party, shared), report = action.run(
                    Participants(party, shared), engine.read_params(action.params, params), context
                )
            else:
                changed, report = engine.perform(action, party[0], params, context)
                party = changed, party[1]
        except FeuilletError as error:
            assert isinstance(error, Refused)
            continue
        assert report.lines
        for each in party:
            assert each.fatigue.lost <= each.fatigue.max
            assert each.morale.current <= each.morale.max
            assert each.reserves.genie.left <= 2
            assert all(
                each.xp_in(domain) == sum(row.amount for row in each.ledger if row.domain is domain)
                for domain in Domain
            )
            assert GAME.derive(each)["wound_malus"].value == (each.fatigue.lost + each.wounds.lost) // 25 * -2
            assert not {"dead", "dying"} <= {state.id for state in GAME.states(each)}
            assert len(GAME.summary(each).gauges) == 3
