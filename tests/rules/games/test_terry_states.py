"""Le QG de Terry: what each state stops, and what it leaves possible."""

import pytest

from rules._model.errors import AgainstTheRules
from tests.playing import edited, states
from tests.rules.games.test_terry import GAME, GUN, after, hero, report
from tests.rules.games.test_terry_board import together

ROOTED = ["etourdissement", "flotter", "immobilisation", "retention"]
HELPLESS = ["sommeil", "down", "dead"]
BLOW = {"amount": 10, "attack_roll": 43, "dice": [12]}
# Each action, and the states that stop it. Every other state here must leave it possible.
STOPPED_BY = [
    ("test", {"dice": [1]}, HELPLESS),
    ("intervention", {"dice": [1]}, HELPLESS),
    ("damage", {"reaction": "dodge", **BLOW}, [*HELPLESS, *ROOTED]),
    ("damage", {"reaction": "parry", **BLOW}, [*HELPLESS, "etourdissement"]),
    ("damage", {"reaction": "absorb", **BLOW}, HELPLESS),
    ("put_out", {"dice": [1]}, [*HELPLESS, *ROOTED]),
    ("reload", {"weapon": "poivriere"}, [*HELPLESS, "etourdissement", "desarmement"]),
    ("equip_armour", {"weight": "medium"}, [*HELPLESS, "etourdissement"]),
    ("swap_armour", {"armour": "cotte"}, [*HELPLESS, "etourdissement"]),
    ("restore_pm", {"amount": 1}, ["dead"]),
    ("damage", {"amount": 1}, ["dead"]),
    ("initiative", {"dice": [1]}, ["dead"]),
    ("end_turn", {"moved": True}, ["dead"]),
]


def under(state, *conditions):
    gear = {"weapons": [GUN], "spare_armours": [{"name": "Cotte"}]}
    character = hero(*conditions, talents=["paladin", "seducteur"], daeva=True, **gear)
    if state in ("down", "dead"):
        return edited(character, pv__current=0, dead=state == "dead")
    return after(character, "afflict", condition=state)


@pytest.mark.parametrize(("action", "params", "stoppers"), STOPPED_BY)
def test_a_state_stops_what_needs_it_unless_the_gm_allows(action, params, stoppers):
    stopped = set()
    for state in (*HELPLESS, *ROOTED, "desarmement", "renversement", "peur"):
        try:
            after(under(state, "brulure"), action, **params)
        except AgainstTheRules:
            stopped.add(state)
            assert report(under(state, "brulure"), action, anyway=True, **params).lines
    assert stopped == set(stoppers)


@pytest.mark.parametrize("state", ROOTED)
def test_a_target_that_cannot_move_cannot_dodge(state):
    with pytest.raises(AgainstTheRules):
        together([hero(), under(state)], "attack", reaction="dodge")


@pytest.mark.parametrize("state", ["sommeil", "down"])
def test_a_social_contest_needs_someone_to_answer(state):
    with pytest.raises(AgainstTheRules):
        together([under("peur"), under(state)], "social")


@pytest.mark.parametrize("state", [*HELPLESS, "etourdissement"])
def test_both_sides_of_a_struggle_and_a_helper_must_be_able_to_stir(state):
    for pair in ([hero("retention"), under(state)], [under(state, "retention"), hero()]):
        with pytest.raises(AgainstTheRules):
            together(pair, "break_free")
    with pytest.raises(AgainstTheRules):
        together([under(state), hero()], "treat", amount=1)


def test_revele_keeps_invisibility_off():
    revealed = hero("invisibilite", "revele")
    assert states(GAME, revealed) == ["revele"]
    with pytest.raises(AgainstTheRules):
        after(revealed, "afflict", condition="invisibilite")
    with pytest.raises(AgainstTheRules):
        together([hero(), revealed], "attack", condition="invisibilite")
    allowed = after(revealed, "afflict", condition="invisibilite", anyway=True)
    assert states(GAME, allowed) == ["revele", "invisibilite"]
    for _turn in range(3):
        revealed = after(revealed, "end_turn")
    assert states(GAME, after(revealed, "afflict", condition="invisibilite")) == ["invisibilite"]


def test_the_texts_other_names_for_conditions():
    assert states(GAME, hero("Poison", "vulnérabilité")) == ["empoisonnement", "vulnerable"]
