"""What things do in each game, and the rules that the games' own steps and stat blocks rest on."""

import pytest

from rules._model.errors import Refused
from rules._registry import load_game
from tests.playing import derived, do, do_together, edited, make, states
from ui._language import translate

AMI, ARTHUR, SIMULACRES, TERRY, VERNE = map(load_game, ("ami", "arthur", "simulacres", "terry", "verne"))


def plus(target, amount):
    return [{"target": target, "amount": amount}]


def said(report):
    return " ".join(map(translate, report.lines))


def test_a_buff_counts_from_the_end_of_its_casting_to_the_end_of_its_duration():
    skill = {"name": "Garde", "casting_time": 1, "duration": 2, "modifiers": plus("defence.physical", 5)}
    terry, seen = make(TERRY, skills=[skill]), []
    for action in ("use_skill", "end_turn", "end_turn", "end_turn"):
        seen.append(derived(TERRY, terry, "defence.physical"))
        terry = do(TERRY, terry, action, **({"skill": "Garde"} if action == "use_skill" else {}))[0]
    assert [*seen, derived(TERRY, terry, "defence.physical")] == [0, 0, 5, 5, 0]


def test_a_passive_is_silenced_and_a_spare_armour_counts_only_when_worn():
    passive = {"name": "Halo", "kind": "passive", "type": "magical", "modifiers": plus("tests.mental", 10)}
    terry = make(
        TERRY, skills=[passive], spare_armours=[{"name": "Cape", "modifiers": plus("tests.mental", 3)}]
    )
    assert derived(TERRY, terry, "tests.mental") == 60
    assert derived(TERRY, do(TERRY, terry, "afflict", condition="silence")[0], "tests.mental") == 50
    assert derived(TERRY, do(TERRY, terry, "swap_armour", armour="Cape")[0], "tests.mental") == 63


def test_vulnerable_is_not_on_the_pencil_sheet():
    terry = do(TERRY, make(TERRY, armour__physical=8), "afflict", condition="vulnerable", turns=1)[0]
    assert [derived(TERRY, each, "defence.physical") for each in (terry, terry.lasting())] == [0, 8]


def test_a_reaction_is_asked_once_the_blow_has_landed_and_a_dodge_spares_the_poison():
    archer = make(TERRY, weapons=[{"name": "Arc", "kind": "ranged", "condition": "empoisonnement"}])
    cast, shot = do_together(TERRY, [archer, make(TERRY)], "attack", dice=[43, 10], ask=True)
    archer, target = cast.characters
    take, parry, dodge = shot.follow_ups
    assert shot.waits and target.pv.current == 25
    assert [translate(each.label) for each in (parry, dodge)] == ["Parry (43%)", "Dodge (42%)"]
    for offer, dice, pv, poisoned in (
        (take, [], 15, True),
        (parry, [12], 20, True),
        (dodge, [12], 25, False),
    ):
        hit = do_together(TERRY, [target, archer], offer.action, dice=dice, **offer.params)[0].characters[0]
        assert (hit.pv.current, "empoisonnement" in states(TERRY, hit)) == (pv, poisoned)


def test_a_venomous_bite_exposes_once():
    beast = make(AMI, weapons=[{"name": "Crochets", "venom": "1D6"}])
    cast = [beast, make(AMI)]
    for _bite in range(2):
        cast = do_together(AMI, cast, "strike", dice=[4, 4, 4, 2, 2, 2])[0].characters
    assert [(each.name, str(each.fatigue)) for each in cast[1].exposures] == [("Crochets", "+1D6")]


def test_a_tie_favours_the_observer_and_a_repellent_takes_a_die():
    pair = [make(AMI), make(AMI, weapons=[{"potential": "1D6+1"}])]
    assert do_together(AMI, pair, "sneak", dice=[4, 4, 3, 3, 4, 4])[1].outcome == "loss"
    assert do_together(AMI, pair, "sneak", dice=[4, 4, 4, 3, 4, 4])[1].outcome == "win"
    pair = do_together(AMI, pair, "repel")[0].characters
    assert str(pair[1].weapons[0].potential) == "+1"
    with pytest.raises(Refused):
        do_together(AMI, pair, "repel")


def test_amis_damage_names_what_adds_to_it():
    explorer = make(AMI, equipment=[{"name": "Gantelet", "modifiers": plus("damage_bonus", 2)}])
    report = do(AMI, explorer, "damage_roll", dice=[3, 3, 3])[1]
    assert report.facts["damage"] == 11 and "Gantelet +2" in said(report)


def test_a_sacrifice_wins_an_opposition_and_a_joust_unseats():
    pair = [make(ARTHUR), make(ARTHUR)]
    cast, report = do_together(
        ARTHUR, pair, "opposition", dice=[1, 1], gift="combat", sacrifice=2, joust=True
    )
    one, other = cast.characters
    assert (one.gifts.combat.spent, other.gifts.combat.spent, other.gifts.prouesse.spent) == (2, 0, 2)
    assert report.facts["successes"] == 3 and "falls from the saddle" in said(report)


def test_a_magical_asset_gives_nothing_to_the_unworthy():
    hero = make(ARTHUR, assets=[{"level": 4, "virtue": "loyaute", "modifiers": plus("effective.esprit", 1)}])
    assert [derived(ARTHUR, edited(hero, virtues__loyaute=each), "effective.esprit") for each in (3, 4)] == [
        2,
        3,
    ]


def test_a_healer_is_paid_and_a_coma_names_its_test():
    hurt = do(SIMULACRES, make(SIMULACRES), "damage", track="pv")[0]
    assert "survival test" in said(do(SIMULACRES, hurt, "end_turn")[1])
    healed = do(SIMULACRES, hurt, "healer", track="pv", price=2, coin="silver")[0]
    assert (states(SIMULACRES, healed), healed.coins.silver) == ([], 0)


def test_an_eels_flash_blinds():
    eel = make(VERNE, traits__physique=4, weapons=[{"damage": "1", "blinds": True}])
    target = do_together(VERNE, [eel, make(VERNE)], "attack", dice=[3, 4, 2])[0].characters[1]
    assert target.blind_rounds == 2
