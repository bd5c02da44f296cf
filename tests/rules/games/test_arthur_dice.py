"""The rolls of Quêtes Arthuriennes: tests, their follow-ups, magic, crafting and oppositions."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules._core import engine
from rules._core.actions import Participants
from rules._core.context import ActionContext, RandomDice
from rules._model.errors import AgainstTheRules, Misuse, Refused
from rules._model.field_types import field_types_of
from rules.games.arthur._enums import Gift
from rules.games.arthur._game import GAME
from tests.playing import derived, do, do_together, edited, make, odds, warnings
from ui._language import translate

SWORD = {"gift": "combat", "speciality": "Épée", "virtue": "bravoure", "difficulty": 3}


@pytest.fixture
def blaise():
    return make(
        GAME,
        gifts__combat__level=3,
        gifts__esprit__level=4,
        virtues__bravoure=3,
        specialities=["Épée", "Miracles"],
        oaths=[{"name": "Servir le roi"}],
        deeds=[{"name": "Le dragon", "level": 5}],
        assets=[{"name": "Écu", "level": 2}, {"name": "Lame", "level": 4, "virtue": "bravoure"}],
    )


def offered(report):
    return [follow_up.action for follow_up in report.follow_ups]


def follow(hero, report, action, dice=(), **changes):
    follow_up = next(follow_up for follow_up in report.follow_ups if follow_up.action == action)
    return do(GAME, hero, action, dice=dice, **{**follow_up.params, **changes})


def first_roll(hero, action_id, **params):
    action = engine.action_named(GAME, action_id)
    return engine.dry_run(lambda context: engine.perform(action, hero, params, context)).roll


def levels(hero, action_id="test", **params):
    return [dice.tag.level for dice in first_roll(hero, action_id, **params).pool]


def best(die_levels, faces, above_level):
    return max(
        face if face <= level else level * (above_level == "cap")
        for level, face in zip(die_levels, faces, strict=True)
    )


def test_blaise_and_his_sword(blaise):
    report = do(GAME, blaise, "test", dice=[4, 2], **SWORD)[1]
    assert (report.outcome, report.facts["successes"], offered(report)) == ("success", 4, [])
    report = do(GAME, blaise, "test", dice=[4], gift="combat", difficulty=3)[1]
    assert (report.outcome, report.facts["successes"]) == ("failure", 0)
    assert odds(GAME, blaise, "test", **SWORD)["success"] == Fraction(4, 9)
    assert odds(GAME, edited(blaise, options__above_level="cap"), "test", **SWORD)["success"] == Fraction(
        8, 9
    )


def test_the_order_and_levels_of_the_pool(blaise):
    pool = {**SWORD, "oath": True, "assets": ["Écu", "Lame", "ecu"], "bonus": [3], "risk": True}
    assert levels(blaise, **pool) == [4, 4, 2, 1, 3, 5]
    assert levels(edited(blaise, virtues__bravoure=5, gifts__combat__level=5), **pool) == [6, 6, 2, 4, 3, 5]
    assert levels(edited(blaise, virtues__bravoure=4), gift="arts", assets=["Lame"]) == [2, 4]


def test_the_pool_says_which_ruling_is_in_use(blaise):
    assert (
        translate(first_roll(blaise, "test", **SWORD).notes[-1])
        == "A die above its level scores nothing (our ruling)."
    )


@pytest.mark.parametrize("above_level", ["zero", "cap"])
@pytest.mark.parametrize("difficulty", range(1, 7))
def test_odds_against_brute_force(blaise, above_level, difficulty):
    rolls = list(product(range(1, 7), repeat=4))
    wins = sum(best([4, 3, 2, 5], faces, above_level) >= difficulty for faces in rolls)
    pool = {**SWORD, "difficulty": difficulty, "assets": ["Écu"], "risk": True}
    found = odds(GAME, edited(blaise, options__above_level=above_level), "test", **pool)
    assert found["success"] == Fraction(wins, len(rolls))


@pytest.mark.parametrize(
    ("params", "error"),
    [
        ({"speciality": "Hache"}, AgainstTheRules),
        ({"virtue": "piete"}, Refused),
        ({"oath": True}, Refused),
        ({"assets": ["Graal"]}, Refused),
        ({"bonus": [7]}, Misuse),
    ],
)
def test_a_pool_holds_only_what_the_hero_has(blaise, params, error):
    with pytest.raises(error):
        do(GAME, blaise, "test", gift="combat", **params)


def test_an_exhausted_gift_does_nothing_even_with_a_speciality(blaise):
    hero = edited(blaise, gifts__combat__spent=3)
    with pytest.raises(AgainstTheRules):
        do(GAME, hero, "test", **SWORD)
    assert do(GAME, hero, "test", dice=[1, 6], anyway=True, **SWORD)[1].facts["successes"] == 1


@pytest.mark.parametrize(("dice", "successes", "spent"), [([6, 5], 5, 0), ([3, 6], 3, 1)])
def test_the_risk_die(blaise, dice, successes, spent):
    hero, report = do(GAME, blaise, "test", dice=dice, gift="combat", risk=True)
    assert (report.facts["successes"], hero.gifts.combat.spent) == (successes, spent)
    assert offered(report) == ["amend_loss"] * spent


def test_persevering_rolls_at_the_lower_level_and_adds(blaise):
    hero, report = do(GAME, blaise, "test", dice=[2], gift="esprit", difficulty=5)
    assert offered(report) == ["persevere", "sacrifice"]
    hero, report = follow(hero, report, "persevere", [4])
    assert (report.facts["successes"], hero.gifts.esprit.spent) == (2, 1)
    assert odds(GAME, hero, "persevere", **report.follow_ups[0].params)["success"] == 0
    hero, report = follow(hero, report, "persevere", [2])
    hero, report = follow(hero, report, "persevere", [1])
    assert (report.outcome, report.facts["successes"], hero.gifts.esprit.spent) == ("success", 5, 3)
    with pytest.raises(AgainstTheRules):
        do(GAME, hero, "persevere", gift="esprit")


def test_time_limits_persevering(blaise):
    hero, report = do(GAME, blaise, "test", dice=[1], gift="esprit", difficulty=5, limit=1)
    hero, report = follow(hero, report, "persevere", [1])
    assert offered(report) == ["sacrifice"]
    with pytest.raises(AgainstTheRules):
        do(GAME, hero, "persevere", gift="esprit", limit=1, rerolls=1)


def test_sacrifice_buys_successes_from_several_gifts(blaise):
    hero, report = do(GAME, blaise, "test", dice=[1], gift="savoir", difficulty=4)
    hero, report = follow(hero, report, "sacrifice")
    assert (report.outcome, report.facts["successes"], hero.gifts.savoir.spent) == ("failure", 3, 2)
    hero, report = follow(hero, report, "sacrifice")
    assert (report.outcome, hero.gifts.esprit.spent, offered(report)) == ("success", 1, [])
    with pytest.raises(Refused):
        do(GAME, hero, "sacrifice", gift="savoir")


@pytest.mark.parametrize(
    ("pool", "successes"),
    [
        ({"gift": "arts"}, 2),
        ({"gift": "arts", "virtue": "bravoure"}, 3),
        ({"gift": "esprit", "virtue": "bravoure"}, 4),
        (SWORD, 4),
    ],
)
def test_without_stress(blaise, pool, successes):
    hero, report = do(GAME, blaise, "unhurried", **pool)
    assert (hero, report.facts["successes"]) == (blaise, successes)


@pytest.mark.parametrize(
    ("magic", "speciality", "gift"),
    [
        ("sorcellerie", "Sorcery", "nature"),
        ("enchantements", "enchantement", "savoir"),
        ("miracles", "Miracles", "esprit"),
    ],
)
def test_magic_needs_its_speciality_and_costs_its_gift(magic, speciality, gift):
    with pytest.raises(AgainstTheRules):
        do(GAME, make(GAME), "cast", magic=magic)
    hero, report = do(GAME, make(GAME, specialities=[speciality]), "cast", dice=[2], magic=magic)
    assert (report.outcome, derived(GAME, hero, f"effective.{gift}")) == ("success", 1)


def test_each_roll_of_magic_costs_one_level(blaise):
    hero, report = do(GAME, blaise, "cast", dice=[1], magic="miracles", difficulty=4)
    assert follow(hero, report, "persevere", [3])[0].gifts.esprit.spent == 2
    assert do(GAME, blaise, "test", dice=[1], gift="esprit", speciality="Miracles")[0].gifts.esprit.spent == 1
    assert do(GAME, blaise, "test", dice=[1], gift="savoir", speciality="Miracles")[0] == blaise


def test_a_work_becomes_an_asset_once_made(blaise):
    with pytest.raises(AgainstTheRules):
        do(GAME, blaise, "craft", quality=3)
    hero, report = do(GAME, blaise, "craft", dice=[2], quality=3, speciality="Épée", work="Dague")
    assert (report.outcome, hero.assets) == ("failure", blaise.assets)
    for made, _report in (follow(hero, report, "persevere", [1]), follow(hero, report, "sacrifice")):
        assert (made.assets[-1].name, made.assets[-1].level, made.gifts.arts.spent) == ("Dague", 3, 1)


def test_recognition(blaise):
    assert levels(blaise, "recognition", deed="le dragon") == [1, 2, 5]
    assert levels(edited(blaise, gifts__statut__spent=2), "recognition") == [1]
    assert do(GAME, blaise, "recognition", dice=[1, 2, 5], deed="Le dragon")[1].outcome == "legendaire"
    assert odds(GAME, blaise, "recognition")["unknown"] == Fraction(5 * 4, 36)


@pytest.mark.parametrize(
    ("dice", "params", "outcome", "spent"),
    [
        ([3, 1], {}, "win", (0, 2)),
        ([1, 2], {}, "loss", (1, 0)),
        ([2, 2], {"loss": 3}, "tie", (0, 0)),
        ([2, 1], {"loss": 3}, "win", (0, 3)),
        ([1, 1, 6], {"target_risk": True}, "tie", (0, 1)),
    ],
)
def test_opposition(blaise, dice, params, outcome, spent):
    participants, report = do_together(
        GAME, [blaise, blaise], "opposition", dice=dice, gift="combat", **params
    )
    assert (report.outcome, tuple(hero.gifts.combat.spent for hero in participants.characters)) == (
        outcome,
        spent,
    )


@pytest.mark.parametrize(("dice", "prowess"), [([3, 6, 1], 0), ([1, 6, 3], 2)])
def test_in_a_joust_the_risk_die_still_costs_the_gift_used(blaise, dice, prowess):
    params = {"gift": "combat", "risk": True, "joust": True}
    hero = do_together(GAME, [blaise, blaise], "opposition", dice=dice, **params)[0].characters[0]
    assert (hero.gifts.combat.spent, hero.gifts.prouesse.spent) == (1, prowess)


def test_the_loser_may_redirect_the_whole_loss(blaise):
    params = {"gift": "esprit", "target_gift": "arts", "target_assets": ["Écu"]}
    participants, report = do_together(GAME, [blaise, blaise], "opposition", dice=[4, 1, 1], **params)
    loser = participants.characters[1]
    assert (loser.gifts.arts.spent, [follow_up.subject for follow_up in report.follow_ups]) == (2, [1, 1])
    hero = follow(loser, report, "amend_loss", redirect="esprit")[0]
    assert (hero.gifts.arts.spent, hero.gifts.esprit.spent) == (0, 3)
    assert follow(loser, report, "amend_loss", amount=1)[0].gifts.arts.spent == 1
    hero = do(GAME, loser, "amend_loss", **report.follow_ups[1].params)[0]
    assert (hero.gifts.arts.spent, hero.assets[0].sacrificed) == (0, True)
    with pytest.raises(Refused):
        follow(hero, report, "amend_loss")
    with pytest.raises(AgainstTheRules):
        do_together(GAME, participants.characters, "opposition", **params)


def test_odds_of_an_opposition_against_brute_force(blaise):
    action = GAME.group_actions[0]
    params = engine.read_params(action.params, {"gift": "combat", "assets": ["Écu"], "target_gift": "esprit"})
    check = engine.dry_run(
        lambda context: action.run(Participants((blaise, blaise), None), params, context)
    ).roll
    leads = [
        best([3, 2], faces[:2], "zero") - best([4], faces[2:], "zero")
        for faces in product(range(1, 7), repeat=3)
    ]
    ways = Counter("win" if lead > 0 else "loss" if lead < 0 else "tie" for lead in leads)
    assert check.odds() == {outcome: Fraction(count, 216) for outcome, count in ways.items()}


def test_opposing_a_known_score(blaise):
    assert do(GAME, blaise, "oppose", dice=[1], gift="combat", against=3)[0].gifts.combat.spent == 2
    hero, report = do(GAME, blaise, "oppose", dice=[3], gift="combat", against=1)
    assert (hero, report.outcome, report.facts["loss"]) == (blaise, "win", 2)


def test_the_levels_of_hazards(blaise):
    names = [
        "smoke",
        "cold",
        "no_sleep",
        "thirst",
        "hunger",
        "drowning",
        "burning",
        "illness",
        "collapse",
        "poison",
    ]
    assert [levels(blaise, "resist", hazard=name)[-1] for name in names] == [1, 2, 2, 3, 3, 3, 4, 4, 5, 5]
    assert levels(blaise, "resist", level=5, gift="esprit") == [4, 5]
    with pytest.raises(Refused):
        do(GAME, blaise, "resist")


def test_a_hazard_strikes_each_hero_apart(blaise):
    down = edited(blaise, gifts__prouesse__spent=2)
    participants, report = do_together(
        GAME, [blaise, down, blaise], "hazard", dice=[2, 1, 2, 3], hazard="drowning"
    )
    assert [hero.gifts.prouesse.spent for hero in participants.characters] == [0, 2, 1]
    assert (report.facts["losses"], [follow_up.subject for follow_up in report.follow_ups]) == (
        [0, 0, 1],
        [2],
    )


def any_params(rng, model, hero):
    params = {}
    for name, field_type in field_types_of(model).items():
        if not field_type.required and rng.random() < 0.6:
            continue
        if field_type.meta.among:
            values = [value for value, _label in field_type.meta.among(hero)]
        elif field_type.kind == "choice":
            values = list(field_type.type)
        else:
            values = {bool: [True, False], int: [1, 2, 3, 5], str: ["Harpe", " "]}[field_type.type]
        if values:
            params[name] = [rng.choice(values)] if field_type.kind == "many" else rng.choice(values)
    return params


@pytest.mark.parametrize("seed", range(5))
def test_random_play_keeps_the_sheet_sound(blaise, seed):
    rng = random.Random(seed)
    hero, follow_ups, done = blaise, [], 0
    for step in range(250):
        context = ActionContext(RandomDice(rng.randint), new_id=f"n{step}".lower, anyway=rng.random() < 0.3)
        follow_ups = [each for each in follow_ups if each.action != "advance"]  # which opens a form
        if follow_ups and rng.random() < 0.5:
            # Whatever a legal action offers can be done.
            follow_up = rng.choice(follow_ups)
            hero, report = engine.perform(
                engine.action_named(GAME, follow_up.action), hero, follow_up.params, context
            )
        else:
            action = rng.choice(GAME.actions)
            try:
                hero, report = engine.perform(action, hero, any_params(rng, action.params, hero), context)
            except Refused:
                continue
        follow_ups, done = [] if context.overruled else report.follow_ups, done + 1
        assert report.lines
        assert warnings(GAME, hero) == []
        for gift in Gift:
            held = hero.gift(gift)
            assert derived(GAME, hero, f"effective.{gift}") == held.level - held.spent >= 0
        assert len(GAME.summary(hero).gauges) <= 4
    assert done > 80
