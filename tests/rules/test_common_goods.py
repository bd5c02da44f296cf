"""The common purse and bag: what each action moves, and what it refuses."""

import pytest

from desktop._storage.examples import example_character
from rules._model.character import Counter
from rules._model.errors import Refused
from rules._party.loaded_party import LoadedParty, Participant
from rules._party.party import Member, Party
from rules._registry import load_game
from tests.playing import edited, make, run
from ui._language import translate


def table(game_id, counter="AJD", **values):
    members = {key: Participant(key, make(load_game(game_id), name=key, **values)) for key in ("ana", "bor")}
    purse = [Counter(id="c", name=counter, value=101)]
    return LoadedParty(Party(members=[Member(id=key) for key in members], counters=purse), members)


def ajd(loaded):
    return [loaded.party.counters[0].value, *(each.character.ajd for each in loaded.members.values())]


def refusal(loaded, *words, **params):
    with pytest.raises(Refused) as refused:
        run(loaded, *words, **params)
    return translate(refused.value.message)


def test_sharing_and_collecting_move_exactly_what_they_say():
    shared = run(table("terry", ajd=10), "share", counter="c")
    assert ajd(shared) == [1, 60, 60]
    assert ajd(run(shared, "collect", counter="c", amount=60)) == [121, 0, 0]
    assert ajd(run(shared, "collect", "bor", counter="c", amount=5)) == [6, 60, 55]


def test_nobody_gives_more_than_they_hold():
    assert "only 101 left" in refusal(table("terry"), "share", counter="c", amount=102)
    assert "only 10 left" in refusal(table("terry", ajd=10), "collect", counter="c", amount=11)
    rations = run(table("terry", "Rations"), "share", counter="c")
    assert "only 50 left" in refusal(rations, "collect", counter="c", amount=51)


@pytest.mark.parametrize(("counter", "coin"), [("Gold", 0), ("Silver", 1), ("Copper", 2)])
def test_each_coin_goes_to_its_own_purse(counter, coin):
    ana = (
        run(table("simulacres", counter, coins={"gold": 0, "silver": 0, "copper": 0}), "share", counter="c")
        .members["ana"]
        .character
    )
    assert [ana.coins.gold, ana.coins.silver, ana.coins.copper] == [50 * (at == coin) for at in range(3)]


def test_an_item_changes_hands_through_the_bag_with_all_its_fields():
    loaded, owner = table("terry"), example_character("terry").value
    weapon = edited(owner, weapons__0__modifiers=[{"target": "defence.physical", "amount": 2}]).weapons[0]
    loaded = loaded.put("ana", loaded.members["ana"].character.replace(weapons=[weapon]))
    in_the_bag = run(loaded, "take_back", "ana", item=weapon.name)
    assert in_the_bag.members["ana"].character.weapons == ()
    assert [(each.name, each.quantity) for each in in_the_bag.party.loot] == [(weapon.name, 1)]
    given = run(in_the_bag, "give", "bor", item=weapon.name)
    assert [each.replace(id=weapon.id) for each in given.members["bor"].character.weapons] == [weapon]
    assert given.party.loot == ()
