import random
from pathlib import Path

import pytest

from desktop._storage.file_format import FileContent, decode, encode
from rules._core.engine import action_named
from rules._party import fight, foes
from rules._party.acting import TargetRefused, act
from rules._party.loaded_party import LoadedParty, Participant
from rules._party.party import Member, Party
from rules._registry import load_game
from tests.playing import context, do, foe_of, make, run
from ui._language import translate

AMI, TERRY, VERNE, ARTHUR = map(load_game, ["ami", "terry", "verne", "arthur"])


def loaded_party(**characters):
    participants = {
        key: Participant(key, make(game, name=key, **values)) for key, (game, values) in characters.items()
    }
    return LoadedParty(Party(members=tuple(Member(id=key) for key in participants)), participants)


def order(loaded):
    return "".join(fighter.id for fighter in loaded.party.fight.order)


def pass_turns(loaded, count):
    for _turn in range(count):
        loaded = fight.next_turn(loaded, {}, context())[0]
    return loaded


def test_damage_follows_each_targets_own_game():
    loaded = loaded_party(a=(AMI, {}), t=(TERRY, {"armour": {"weight": "light", "physical": 5}}))
    after = run(loaded, "damage", *"at", amount=18)
    assert (after.participant("a").character.wounds.lost, after.participant("t").character.pv.current) == (
        18,
        12,
    )


def test_a_refusal_names_its_target():
    with pytest.raises(TargetRefused) as raised:
        run(loaded_party(a=(AMI, {}), v=(VERNE, {})), "rest", "a", "v", amount=10)
    assert raised.value.row_id == "v" and translate(raised.value.message).startswith("v: ")


def test_the_partys_house_rules_apply_and_a_sheet_that_differs_is_flagged():
    loaded = loaded_party(a=(AMI, {"fatigue__lost": 20}))
    held = loaded.party.settings_for("ami")
    loaded = loaded._replace(
        party=loaded.party.with_settings(
            held.replace(own_rules=True, house_rules=held.house_rules.replace(malus_step=10))
        )
    )
    loaded = fight.reinforce(loaded, foes.number_copies([], [foe_of(AMI, "Crab")], context().new_id))
    loaded = run(loaded, "damage", *"a", amount=1)
    assert AMI.derive(loaded.participant("a").character)["wound_malus"].value == -4
    assert [loaded.differs(each) for each in loaded.ids()] == [True, True]
    assert [
        participant.character.options.malus_step
        for participant in map(loaded.aligned("ami").stored, loaded.ids())
    ] == [10, 10]


def test_surprise_and_temporising_in_ami():
    loaded = fight.start(loaded_party(a=(AMI, {}), b=(AMI, {})))[0]
    loaded = fight.roll_initiative(loaded, "ab", {"a": {"surprised": True}}, context([5, 5, 4, 4, 4, 3]))[0]
    assert (order(loaded), loaded.party.fight.turn) == ("ba", "b")
    loaded, told = act(loaded, "a", action_named(AMI, "temporiser"), {}, context())
    loaded = pass_turns(fight.grant_initiative(loaded, [told]), 1)
    assert order(loaded) == "ba"
    loaded = pass_turns(loaded, 1)
    assert (order(loaded), loaded.party.fight.round, loaded.party.fight.order[0].initiative) == ("ab", 2, 13)


def test_lenteur_plays_last_while_it_lasts():
    loaded = fight.set_initiative(loaded_party(a=(TERRY, {}), b=(TERRY, {})), {"a": 18, "b": 4})
    slowed = do(TERRY, loaded.participant("a").character, "afflict", condition="lenteur")[0]
    loaded = pass_turns(loaded.with_character("a", slowed), 2)
    assert order(loaded) == "ba"
    assert order(pass_turns(loaded, 4)) == "ab"


def test_the_guide_wins_ties():
    assert (
        order(fight.set_initiative(loaded_party(a=(VERNE, {}), g=(VERNE, {"guide": True})), {"a": 9, "g": 9}))
        == "ga"
    )


def test_an_order_set_by_hand_stands_from_round_to_round():
    loaded = fight.set_initiative(
        loaded_party(a=(ARTHUR, {}), b=(TERRY, {}), c=(TERRY, {})), {"b": 9, "c": 5}
    )
    loaded = pass_turns(fight.move(fight.move(loaded, "a", 0), "c", 1), 4)
    assert (order(loaded), loaded.party.fight.turn, loaded.party.fight.round) == ("acb", "c", 2)


def test_the_dead_are_skipped_and_the_fallen_owe_a_test():
    loaded = fight.start(
        loaded_party(a=(TERRY, {}), b=(TERRY, {"dead": True}), c=(TERRY, {"pv__current": 0}))
    )[0]
    assert fight.due(loaded) is None
    loaded = pass_turns(loaded, 1)
    assert (loaded.party.fight.turn, fight.due(loaded).action) == ("c", "survival_test")


def test_reinforcements_are_numbered_on_and_leave_when_the_fight_ends():
    rat, new_id = foe_of(TERRY, "Rat"), context().new_id
    loaded = fight.start(
        fight.reinforce(
            loaded_party(a=(TERRY, {"pv__current": 3})), foes.number_copies([], [rat] * 2, new_id)
        )
    )[0]
    loaded = fight.reinforce(loaded, foes.number_copies(loaded.party.foes, [rat], new_id))
    assert [foe.character.name for foe in loaded.party.foes] == ["Rat 1", "Rat 2", "Rat 3"]
    assert len(loaded.party.fight.order) == 4
    ended = fight.end(loaded)[0]
    assert (ended.party.foes, ended.party.fight.round, ended.participant("a").character.pv.current) == (
        (),
        0,
        3,
    )


def test_the_turn_passes_on_when_its_holder_leaves():
    loaded = pass_turns(fight.start(loaded_party(a=(AMI, {}), b=(AMI, {}), c=(AMI, {})))[0], 1)
    left = fight.sync_order(
        loaded.with_party(members=[each for each in loaded.party.members if each.id != "b"])
    )
    assert (order(left), left.party.fight.turn) == ("ac", "c")


def change_the_fight(rng, loaded):
    ids = [fighter.id for fighter in loaded.party.fight.order]
    someone, change = rng.choice(ids), rng.randrange(7)
    if change == 0:
        rat = foe_of(rng.choice([TERRY, AMI, ARTHUR]), "Rat")
        return fight.reinforce(loaded, foes.number_copies(loaded.party.foes, [rat], context().new_id))
    if change == 1 and someone != "a":
        kept = {name: [row for row in getattr(loaded.party, name) if row.id != someone] for name in ROWS}
        members = {key: participant for key, participant in loaded.members.items() if key != someone}
        return fight.sync_order(loaded.with_party(**kept)._replace(members=members))
    if change == 2:
        return fight.move(loaded, someone, rng.randrange(len(ids)))
    if change == 3:
        return fight.set_initiative(loaded, {each: rng.randint(1, 20) for each in ids})
    if change == 4 and someone != "a" and (participant := loaded.participant(someone)).game is TERRY:
        return loaded.with_character(
            someone, participant.character.replace(dead=not participant.character.dead)
        )
    if change == 5:
        return loaded._replace(
            party=decode(encode(FileContent(loaded.party.replace(id="p"))), Path("x")).value
        )
    return fight.set_initiative(loaded, {someone: rng.choice([None, *range(20)])})


ROWS = ("members", "foes")


@pytest.mark.parametrize("seed", range(40))
def test_whatever_changes_in_mid_round_everyone_who_can_act_plays_once(seed):
    rng, games = random.Random(seed), [TERRY, TERRY, AMI, VERNE, ARTHUR]
    loaded, played = fight.start(loaded_party(**{key: (rng.choice(games), {}) for key in "abcde"}))[0], []
    while (before := loaded.party.fight).round < 5:
        if rng.random() < 0.5:
            loaded = change_the_fight(rng, loaded)
        else:
            played.append(before.turn)
            loaded = pass_turns(loaded, 1)
        now = loaded.party.fight
        assert len(played) == len(set(played))
        if now.round != before.round:
            assert now.round == before.round + 1
            assert {each for each in loaded.ids() if not fight.is_out(loaded, each)} <= set(played)
            played = []
        assert now.turn in loaded.ids() and now.turn not in played
        assert now.turn == before.turn or not fight.is_out(loaded, now.turn)
