"""Edges of the rules: bare hands, those who cannot act, and rolls that neither succeed nor fail."""

import pytest

from rules._model.errors import AgainstTheRules
from rules.games.ami._game import GAME
from tests.playing import do, do_together, edited, make, odds, states

RIFLE = {"name": "Fusil", "reach": "ranged"}
HELPLESS = [{"dead": True}, {"wounds__lost": 30}, {"fatigue__lost": 60}]


def total(character, action, /, **params):
    return do(GAME, character, action, dice=[2, 3, 3], **params)[1].facts["total"]


@pytest.mark.parametrize(
    "speciality", ["Mains nues", "combat à main nue", "Bare hands", "Boxe anglaise", "Jiu-jitsu"]
)
def test_a_speciality_covers_bare_hands(speciality):
    boxer = make(GAME, talents__se_battre=3, specialities=[speciality])
    assert total(boxer, "attack", weapon="bare_hands") == 11
    assert total(boxer, "defend", against=10) == 11
    assert total(boxer, "defend", against=10, reaction="esquiver") == 13
    assert do_together(GAME, [boxer, make(GAME)], "strike", dice=[2, 3, 3, 2, 2, 2])[1].facts["total"] == 11
    assert do_together(GAME, [make(GAME), boxer], "strike", reaction="parer", dice=[3, 3, 4, 2, 3, 3])[
        1
    ].outcome == ("blocked")
    assert total(edited(boxer, weapons=[RIFLE]), "attack") == 8


@pytest.mark.parametrize("speciality", ["Sabre", "Arme de poing", "Sabre à une main", "Poignard", ""])
def test_a_weapons_speciality_leaves_bare_hands_out(speciality):
    assert total(make(GAME, talents__se_battre=3, specialities=[speciality]), "attack") == 8


def test_bare_hands_can_be_asked_for_by_name():
    boxer = make(GAME, talents__se_battre=3, specialities=["Mains nues"], weapons=[RIFLE])
    assert total(boxer, "attack", weapon="Mains nues") == 11


def test_a_defence_can_count_as_a_speciality_like_an_attack():
    assert total(make(GAME, talents__se_battre=3), "defend", against=10, speciality=True) == 11


@pytest.mark.parametrize("state", HELPLESS)
@pytest.mark.parametrize(
    ("action", "params"),
    [
        ("test", {"talent": "survie"}),
        ("jump", {}),
        ("temporiser", {}),
        ("attack", {}),
        ("defend", {"against": 10}),
        ("damage_roll", {}),
        ("raise_endurance", {}),
        ("raise_talent", {"talent": "forcer"}),
    ],
)
def test_who_cannot_act_is_refused(state, action, params):
    with pytest.raises(AgainstTheRules):
        do(GAME, make(GAME, xp__physique=20, **state), action, **params)


@pytest.mark.parametrize("state", HELPLESS)
@pytest.mark.parametrize(
    ("action", "params"),
    [
        ("strike", {"weapon": "bare_hands", "reaction": "esquiver"}),
        ("strike", {"cover": "se_proteger"}),
        ("opposition", {"talent": "forcer"}),
        ("cooperation", {"talent": "forcer"}),
    ],
)
def test_who_cannot_act_takes_no_part_on_either_side(state, action, params):
    pair = make(GAME, weapons=[RIFLE]), make(GAME, weapons=[RIFLE], **state)
    for characters in (pair, pair[::-1]):
        with pytest.raises(AgainstTheRules):
            do_together(GAME, characters, action, **params)


@pytest.mark.parametrize("state", [each for each in HELPLESS if "dead" not in each])
def test_who_cannot_act_still_has_a_turn_and_still_falls(state):
    down = make(GAME, **state)
    assert total(down, "initiative") <= 8
    assert do(GAME, down, "end_turn")[0] == down
    assert do(GAME, down, "fall", metres=1, dice=[4])[1].facts["damage"] == 4


def test_the_dead_regain_no_morale():
    with pytest.raises(AgainstTheRules):
        do(GAME, make(GAME, dead=True, morale__current=1), "regain_morale", amount=1)


def test_ten_minutes_knocked_out_while_dying_offer_death():
    down = make(GAME, fatigue__lost=60, wounds__lost=30)
    follow_ups = [do(GAME, down, "come_round", dice=[3, 3, last])[1].follow_ups for last in (3, 4)]
    assert [[follow_up.action for follow_up in each] for each in follow_ups] == [[], ["die"]]


def test_fatigue_lost_does_not_vanish_with_a_refund():
    tough = do(GAME, make(GAME, xp__physique=6), "raise_endurance")[0]
    refunded = do(GAME, edited(tough, fatigue__lost=67), "refund")[0]
    assert (refunded.fatigue.lost, refunded.wounds.lost, states(GAME, refunded)) == (60, 7, ["knocked_out"])


@pytest.mark.parametrize("action", ["initiative", "jump"])
def test_an_initiative_or_a_jump_neither_succeeds_nor_fails(action):
    scout = make(GAME, talents__vigilance=1, talents__progresser=1)
    assert [do(GAME, scout, action, dice=dice)[1].outcome for dice in ([2, 2, 2], [5, 5, 5])] == [None, None]
    assert list(odds(GAME, scout, action)) == list(range(4, 20))


def test_only_a_jump_can_be_fumbled():
    assert do(GAME, make(GAME), "initiative", dice=[1, 1, 4])[1].outcome is None
    report = do(GAME, make(GAME), "jump", dice=[1, 1, 4])[1]
    assert (report.outcome, report.facts["running_cm"]) == ("fumble", 0)
