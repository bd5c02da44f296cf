import random
from pathlib import Path

import pytest

from desktop._storage.file_format import Stored, decode, encode
from rules._core.actions import Role
from rules._core.engine import action_named
from rules._core.registry import load_game
from rules._party import fight, foes, together
from rules._party.party import Member, Party
from rules._party.together import TargetRefused
from rules._party.troupe import Seat, Troupe
from tests.playing import do, make, table
from ui._language import say

AMI, TERRY, VERNE, ARTHUR = map(load_game, ["ami", "terry", "verne", "arthur"])


def troupe_of(**characters):
    seats = {
        key: Seat(key, game, make(game, name=key, **values)) for key, (game, values) in characters.items()
    }
    return Troupe(Party(members=tuple(Member(id=key) for key in seats)), seats)


def order(troupe):
    return "".join(fighter.id for fighter in troupe.party.fight.order)


def pass_turns(troupe, count):
    for _turn in range(count):
        troupe = fight.next_turn(troupe, {}, table())[0]
    return troupe


def test_damage_follows_each_targets_own_game():
    troupe = troupe_of(a=(AMI, {}), t=(TERRY, {"armour": {"weight": "light", "physical": 5}}))
    after = together.apply_role(troupe, "at", Role.DAMAGE, 18, {}, table())[0]
    assert (after.seat("a").character.wounds.lost, after.seat("t").character.pv.current) == (18, 12)


def test_a_refusal_names_its_target():
    with pytest.raises(TargetRefused) as raised:
        together.apply_role(troupe_of(a=(AMI, {}), v=(VERNE, {})), "av", Role.REST, 10, {}, table())
    assert raised.value.seat_id == "v" and say(raised.value.message).startswith("v: ")


def test_the_partys_house_rules_apply_and_a_sheet_that_differs_is_flagged():
    troupe = troupe_of(a=(AMI, {"fatigue__lost": 20}))
    held = troupe.party.table_for("ami")
    troupe = troupe._replace(
        party=troupe.party.with_table(
            held.but(own_rules=True, house_rules=held.house_rules.but(malus_step=10))
        )
    )
    troupe = fight.reinforce(troupe, foes.joining([], [foes.from_form(AMI, "Crab", {})], table().new_id))
    troupe = together.apply_role(troupe, "a", Role.DAMAGE, 1, {}, table())[0]
    assert AMI.derive(troupe.seat("a").character)["wound_malus"].value == -4
    assert [troupe.differs(each) for each in troupe.ids()] == [True, True]
    assert [
        seat.character.options.malus_step for seat in map(troupe.aligned("ami").stored, troupe.ids())
    ] == [10, 10]


def test_surprise_and_temporising_in_ami():
    troupe = fight.start(troupe_of(a=(AMI, {}), b=(AMI, {})))[0]
    troupe = fight.roll_initiative(troupe, "ab", {"a": {"surprised": True}}, table([5, 5, 4, 4, 4, 3]))[0]
    assert (order(troupe), troupe.party.fight.turn) == ("ba", "b")
    troupe, told = together.act(troupe, "a", action_named(AMI, "temporiser"), {}, table())
    troupe = pass_turns(fight.shifted(troupe, [told]), 1)
    assert order(troupe) == "ba"
    troupe = pass_turns(troupe, 1)
    assert (order(troupe), troupe.party.fight.round, troupe.party.fight.order[0].initiative) == ("ab", 2, 13)


def test_lenteur_plays_last_while_it_lasts():
    troupe = fight.set_initiative(troupe_of(a=(TERRY, {}), b=(TERRY, {})), {"a": 18, "b": 4})
    slowed = do(TERRY, troupe.seat("a").character, "afflict", condition="lenteur")[0]
    troupe = pass_turns(troupe.with_character("a", slowed), 2)
    assert order(troupe) == "ba"
    assert order(pass_turns(troupe, 4)) == "ab"


def test_the_guide_wins_ties():
    assert (
        order(fight.set_initiative(troupe_of(a=(VERNE, {}), g=(VERNE, {"guide": True})), {"a": 9, "g": 9}))
        == "ga"
    )


def test_an_order_set_by_hand_stands_from_round_to_round():
    troupe = fight.set_initiative(troupe_of(a=(ARTHUR, {}), b=(TERRY, {}), c=(TERRY, {})), {"b": 9, "c": 5})
    troupe = pass_turns(fight.move(fight.move(troupe, "a", 0), "c", 1), 4)
    assert (order(troupe), troupe.party.fight.turn, troupe.party.fight.round) == ("acb", "c", 2)


def test_the_dead_are_skipped_and_the_fallen_owe_a_test():
    troupe = fight.start(troupe_of(a=(TERRY, {}), b=(TERRY, {"dead": True}), c=(TERRY, {"pv__current": 0})))[
        0
    ]
    assert fight.due(troupe) is None
    troupe = pass_turns(troupe, 1)
    assert (troupe.party.fight.turn, fight.due(troupe).action) == ("c", "survival_test")


def test_reinforcements_are_numbered_on_and_leave_when_the_fight_ends():
    rat, new_id = foes.from_form(TERRY, "Rat", {}), table().new_id
    troupe = fight.start(
        fight.reinforce(troupe_of(a=(TERRY, {"pv__current": 3})), foes.joining([], [rat] * 2, new_id))
    )[0]
    troupe = fight.reinforce(troupe, foes.joining(troupe.party.foes, [rat], new_id))
    assert [foe.character.name for foe in troupe.party.foes] == ["Rat 1", "Rat 2", "Rat 3"]
    assert len(troupe.party.fight.order) == 4
    ended = fight.end(troupe)[0]
    assert (ended.party.foes, ended.party.fight.round, ended.seat("a").character.pv.current) == ((), 0, 3)


def test_the_turn_passes_on_when_its_holder_leaves():
    troupe = pass_turns(fight.start(troupe_of(a=(AMI, {}), b=(AMI, {}), c=(AMI, {})))[0], 1)
    left = fight.seated(troupe.with_party(members=[each for each in troupe.party.members if each.id != "b"]))
    assert (order(left), left.party.fight.turn) == ("ac", "c")


def change_the_fight(rng, troupe):
    ids = [fighter.id for fighter in troupe.party.fight.order]
    someone, change = rng.choice(ids), rng.randrange(7)
    if change == 0:
        rat = foes.from_form(rng.choice([TERRY, AMI, ARTHUR]), "Rat", {})
        return fight.reinforce(troupe, foes.joining(troupe.party.foes, [rat], table().new_id))
    if change == 1 and someone != "a":
        kept = {name: [row for row in getattr(troupe.party, name) if row.id != someone] for name in ROWS}
        members = {key: seat for key, seat in troupe.members.items() if key != someone}
        return fight.seated(troupe.with_party(**kept)._replace(members=members))
    if change == 2:
        return fight.move(troupe, someone, rng.randrange(len(ids)))
    if change == 3:
        return fight.set_initiative(troupe, {each: rng.randint(1, 20) for each in ids})
    if change == 4 and someone != "a" and (seat := troupe.seat(someone)).game is TERRY:
        return troupe.with_character(someone, seat.character.but(dead=not seat.character.dead))
    if change == 5:
        return troupe._replace(party=decode(encode(Stored(None, troupe.party.but(id="p"))), Path("x")).value)
    return fight.set_initiative(troupe, {someone: rng.choice([None, *range(20)])})


ROWS = ("members", "foes")


@pytest.mark.parametrize("seed", range(40))
def test_whatever_changes_in_mid_round_everyone_who_can_act_plays_once(seed):
    rng, games = random.Random(seed), [TERRY, TERRY, AMI, VERNE, ARTHUR]
    troupe, played = fight.start(troupe_of(**{key: (rng.choice(games), {}) for key in "abcde"}))[0], []
    while (before := troupe.party.fight).round < 5:
        if rng.random() < 0.5:
            troupe = change_the_fight(rng, troupe)
        else:
            played.append(before.turn)
            troupe = pass_turns(troupe, 1)
        now = troupe.party.fight
        assert len(played) == len(set(played))
        if now.round != before.round:
            assert now.round == before.round + 1
            assert {each for each in troupe.ids() if not fight.is_out(troupe, each)} <= set(played)
            played = []
        assert now.turn in troupe.ids() and now.turn not in played
        assert now.turn == before.turn or not fight.is_out(troupe, now.turn)


def test_a_turn_passed_by_the_first_release_is_read_from_the_order():
    troupe = pass_turns(fight.start(troupe_of(**{key: (AMI, {}) for key in "abcd"}))[0], 1)
    troupe = fight.move(troupe, "a", 3)
    assert fight.played(troupe.party.fight) == {"a"}
    assert fight.played(troupe.party.fight.but(turn="d")) == {"b", "c"}
    assert "played" not in pass_turns(troupe, 3).party.fight.model_dump()
