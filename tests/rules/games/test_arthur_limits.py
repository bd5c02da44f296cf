"""Quêtes Arthuriennes: no loss vanishes, no cap is passed, and what a player writes in is accepted."""

import pytest

from rules._model.errors import AgainstTheRules, Refused
from rules.games.arthur._game import GAME
from tests.playing import derived, do, do_together, edited, make
from ui._language import translate


def left(hero, *gifts):
    return tuple(derived(GAME, hero, f"effective.{gift}") for gift in gifts)


@pytest.mark.parametrize(("action", "spent"), [("damage", 0), ("amend_loss", 3)])
def test_a_loss_cannot_be_redirected_to_a_gift_at_zero(action, spent):
    hero = make(GAME, gifts__combat__level=4, gifts__combat__spent=spent, gifts__statut__spent=2)
    loss = {"gift": "combat", "amount": 3, "redirect": "statut", **({"taken": spent} if spent else {})}
    with pytest.raises(AgainstTheRules):
        do(GAME, hero, action, **loss)
    assert left(do(GAME, hero, action, anyway=True, **loss)[0], "combat", "statut") == (1, 0)


@pytest.mark.parametrize(("amount", "after", "lost"), [(1, (4, 0), 1), (3, (2, 0), 3), (9, (0, 0), 5)])
def test_what_the_other_gift_cannot_take_stays_on_the_first(amount, after, lost):
    hero = make(GAME, gifts__combat__level=4, gifts__statut__level=1)
    hero, report = do(GAME, hero, "damage", gift="combat", amount=amount, redirect="statut")
    assert (left(hero, "combat", "statut"), report.facts) == (after, {"lost": lost, "gift": "statut"})


def test_a_loss_redirected_to_its_own_gift_is_taken_once():
    hero = make(GAME, gifts__prouesse__level=4)
    assert left(do(GAME, hero, "damage", gift="prouesse", amount=3, redirect="prouesse")[0], "prouesse") == (
        1,
    )


@pytest.mark.parametrize(
    ("action", "amount", "after"), [("damage", 1, 4), ("damage", 5, 0), ("sacrifice", 2, 3)]
)
def test_a_modifier_beyond_legendary_absorbs_no_loss(action, amount, after):
    hero = make(GAME, gifts__combat__level=5, modifiers=[{"target": "effective.combat", "amount": 2}])
    hero = do(GAME, hero, action, gift="combat", amount=amount)[0]
    assert left(hero, "combat") == (after,)
    assert left(do(GAME, hero, "recover", gift="combat")[0], "combat") == (after + 1,)


@pytest.mark.parametrize("gift", ["arts", "savoir"])
@pytest.mark.parametrize(("action", "dice"), [("sacrifice", []), ("persevere", [1])])
@pytest.mark.parametrize("quality", [3, 5])
def test_no_follow_up_makes_a_work_above_arts(gift, action, dice, quality):
    work = {"gift": gift, "difficulty": quality, "successes": quality - 1, "work": "Harpe"}
    with pytest.raises(AgainstTheRules):
        do(GAME, make(GAME), action, dice=dice, **work)
    assert do(GAME, make(GAME), action, dice=dice, anyway=True, **work)[0].assets[0].level == quality


def test_a_speciality_lifts_the_cap_of_a_follow_up_by_one():
    hero = make(GAME, specialities=["Lutherie"])
    work = {"gift": "arts", "successes": 2, "work": "Harpe"}
    assert do(GAME, hero, "sacrifice", difficulty=3, **work)[0].assets[0].level == 3
    with pytest.raises(AgainstTheRules):
        do(GAME, hero, "sacrifice", difficulty=4, amount=2, **work)
    with pytest.raises(AgainstTheRules):
        do(GAME, hero, "persevere", difficulty=3, dice=[1], **work)


def test_the_levels_spent_on_a_work_do_not_lower_its_cap():
    hero, report = do(GAME, make(GAME, gifts__arts__level=4), "craft", quality=4, work="Harpe", dice=[1])
    hero, report = do(GAME, hero, "persevere", dice=[1], **report.follow_ups[0].params)
    hero, report = do(GAME, hero, "sacrifice", **report.follow_ups[1].params)
    assert (hero.assets[0].level, left(hero, "arts")) == (4, (1,))


def test_a_group_hazard_takes_a_virtue_that_a_player_wrote_in():
    plain = make(GAME)
    pious = edited(plain, other_virtues=[{"name": "Piété", "level": 4}])
    danger = {"hazard": "poison", "virtue": "Piété"}
    report = do_together(GAME, [pious, plain], "hazard", dice=[1, 4, 4, 1, 2], **danger)[1]
    assert report.facts["losses"] == [0, 1]
    assert translate(report.lines[-2]) == "Essai — Prowess 2 → 1."
    assert translate(report.lines[-1]) == "Essai — There is no Virtue “Piété” on the sheet."


def test_a_magic_is_one_speciality_however_it_is_spelt():
    hero = make(GAME, specialities=["Enchantement"])
    report = do(GAME, hero, "test", gift="savoir", speciality="Enchantements", dice=[2])[1]
    assert report.outcome == "success"
    with pytest.raises(Refused):
        do(GAME, hero, "advance", gift="savoir", virtue="loyaute", speciality="Enchantments")
