"""The sheet of Quêtes Arthuriennes: what derives from it, loss, recovery and advancement."""

import json
from pathlib import Path

import pytest

from rules._core import engine
from rules._model.errors import AgainstTheRules, Invalid, Refused
from rules._model.parsing import read
from rules.games.arthur._enums import Gift, level_text
from rules.games.arthur._game import GAME
from tests.playing import derived, do, edited, make, states, warnings

KNIGHT = {
    "gifts__combat__level": 5,
    "gifts__prouesse__level": 4,
    "gifts__statut__level": 4,
    "virtues__bravoure": 4,
    "virtues__droiture": 4,
    "virtues__loyaute": 4,
}


def left(hero, gift):
    return derived(GAME, hero, f"effective.{gift}")


def todo(hero):
    return [notice.id for notice in engine.todo_of(GAME, hero)]


def test_a_new_hero_is_average_and_unhurt():
    hero = make(GAME)
    assert [left(hero, gift) for gift in Gift] == [2] * 7
    assert states(GAME, hero) == warnings(GAME, hero) == []


def test_levels_have_their_words():
    words = [level_text(level).values["word"].source for level in range(1, 7)]
    assert words == ["Weak", "Common", "Remarkable", "Heroic", "Legendary", "Perfect"]


@pytest.mark.parametrize("path", ["gifts__arts__level", "virtues__loyaute", "renown"])
@pytest.mark.parametrize("level", [0, 6])
def test_levels_run_from_one_to_five(path, level):
    with pytest.raises(Invalid):
        make(GAME, **{path: level})


@pytest.mark.parametrize(
    ("role", "gift"),
    [
        ("courtisan", "arts"),
        ("chevalier_errant", "nature"),
        ("homme_de_guerre", "combat"),
        ("hors_la_loi", "prouesse"),
        ("valet", "esprit"),
        ("garde_chasse", "nature"),
        ("mercenaire_etranger", "combat"),
        ("druide", None),
    ],
)
def test_each_role_favours_a_gift(role, gift):
    assert derived(GAME, make(GAME, role=role), "favoured_gift") == gift


def test_a_role_of_ones_own():
    hero = make(GAME, role="valet", own_role="Jongleuse")
    assert (hero.role_title, derived(GAME, hero, "favoured_gift")) == ("Jongleuse", None)
    assert derived(GAME, edited(hero, favoured_gift="arts"), "favoured_gift") == "arts"


def test_the_to_do_list_empties():
    hero = make(GAME)
    assert todo(hero) == ["role", "gifts", "virtues", "specialities", "assets", "hero_bonus"]
    gear = [{"name": name} for name in ("Épée", "Écu", "Cheval")]
    hero = edited(
        hero, role="valet", specialities=["Épée", "Joute"], assets=gear, hero_bonus="asset", **KNIGHT
    )
    assert todo(hero) == ["magical_asset"]
    hero = edited(hero, assets=[*gear, {"name": "Anneau", "level": 4, "virtue": "loyaute"}])
    assert todo(hero) == []


def test_the_round_table_takes_full_levels():
    assert derived(GAME, make(GAME, **KNIGHT, gifts__combat__spent=5), "round_table") is True


@pytest.mark.parametrize("path", KNIGHT)
def test_the_round_table_lists_what_is_missing(path):
    verdict = GAME.derive(make(GAME, **{**KNIGHT, path: KNIGHT[path] - 1}))["round_table"]
    assert verdict.value is False
    assert [reason.met for reason in verdict.reasons].count(False) == 1


def test_the_third_gift_may_be_the_legendary_one():
    hero = edited(make(GAME, **KNIGHT), gifts__combat__level=4, gifts__statut__level=5)
    assert derived(GAME, hero, "round_table") is True
    assert derived(GAME, edited(hero, gifts__combat__level=3), "round_table") is False


@pytest.mark.parametrize(
    ("level", "spent", "best"), [(2, 0, (2, 3)), (5, 0, (5, 6)), (4, 1, (3, 4)), (2, 2, (0, 0))]
)
def test_best_quality(level, spent, best):
    hero = make(GAME, gifts__arts__level=level, gifts__arts__spent=spent)
    assert (derived(GAME, hero, "craft.quality"), derived(GAME, hero, "craft.with_speciality")) == best


def test_loss_redirection_and_recovery():
    hero = make(GAME, gifts__combat__level=4, gifts__prouesse__level=3)
    hero = do(GAME, hero, "damage", gift="combat", amount=3)[0]
    hero = do(GAME, hero, "damage", gift="combat", redirect="prouesse")[0]
    assert (left(hero, "combat"), left(hero, "prouesse")) == (1, 2)
    hero = do(GAME, hero, "recover", gift="combat")[0]
    assert hero.gifts.combat.spent == 2
    hero = do(GAME, hero, "recover", gift="combat", day=True)[0]
    assert (left(hero, "combat"), left(hero, "prouesse")) == (4, 2)


def test_a_gift_stops_at_zero():
    hero, report = do(GAME, make(GAME), "damage", gift="prouesse", amount=9)
    assert (hero.gifts.prouesse.spent, report.facts["lost"]) == (2, 2)
    (state,) = GAME.states(hero)
    assert (state.id, state.grave) == ("prouesse_exhausted", True)
    assert states(GAME, do(GAME, hero, state.remedy.action, **state.remedy.params)[0]) == []


def test_an_asset_absorbs_a_whole_loss_once_a_scene():
    hero = make(GAME, assets=[{"name": "Écu", "level": 1}])
    hero = do(GAME, hero, "damage", gift="combat", amount=5, asset="ecu")[0]
    assert (left(hero, "combat"), states(GAME, hero)) == (2, ["asset_sacrificed"])
    with pytest.raises(AgainstTheRules):
        do(GAME, hero, "damage", gift="combat", asset="ecu")
    with pytest.raises(AgainstTheRules):
        do(GAME, hero, "test", gift="combat", assets=["ecu"])
    hero = do(GAME, hero, "end_scene")[0]
    assert states(GAME, hero) == []
    with pytest.raises(Refused):
        do(GAME, hero, "damage", gift="combat", asset="ecu", redirect="statut")


@pytest.mark.parametrize(("quality", "spent"), [(2, 1), (3, 0), (5, 0)])
def test_a_potion_gives_back_its_quality(quality, spent):
    hero = make(GAME, gifts__esprit__level=4, gifts__esprit__spent=3)
    assert do(GAME, hero, "heal", gift="esprit", amount=quality)[0].gifts.esprit.spent == spent


def test_too_many_ticks_warn_and_do_not_delay_recovery():
    hero = make(GAME, gifts__arts__spent=7)
    assert (left(hero, "arts"), warnings(GAME, hero)) == (0, ["arts_overspent"])
    assert left(do(GAME, hero, "recover", gift="arts")[0], "arts") == 1


def test_a_modifier_lends_a_level_that_can_be_lost():
    hero = make(GAME, modifiers=[{"target": "effective.combat", "amount": 1}])
    assert do(GAME, hero, "test", gift="combat", dice=[3])[1].facts["successes"] == 3
    hero = do(GAME, hero, "damage", gift="combat", amount=3)[0]
    assert (left(hero, "combat"), warnings(GAME, hero)) == (0, [])


def test_lasting_harm():
    hero = do(GAME, make(GAME, gifts__statut__spent=2), "lasting_harm", gift="statut")[0]
    assert (hero.gifts.statut.level, hero.gifts.statut.spent) == (1, 1)
    with pytest.raises(Refused):
        do(GAME, hero, "lasting_harm", gift="statut")


def test_advancement_stops_at_the_highest_virtue_then_at_five():
    hero = make(
        GAME, gifts__esprit__level=3, virtues__courtoisie=4, other_virtues=[{"name": "Piété", "level": 5}]
    )
    hero = do(GAME, hero, "advance", gift="esprit", virtue="courtoisie", note="La dame")[0]
    (dilemma,) = hero.dilemmas
    assert (hero.gifts.esprit.level, dilemma.name, dilemma.date) == (4, "La dame", "2026-03-14")
    with pytest.raises(AgainstTheRules):
        do(GAME, hero, "advance", gift="esprit", virtue="courtoisie")
    hero = do(GAME, hero, "advance", gift="esprit", virtue="courtoisie", other_virtue="piete")[0]
    assert hero.gifts.esprit.level == 5
    with pytest.raises(Refused):
        do(GAME, hero, "advance", gift="esprit", virtue="piete", anyway=True)


def test_a_speciality_instead():
    hero = do(GAME, make(GAME), "advance", gift="arts", virtue="loyaute", speciality="Harpe")[0]
    assert (hero.specialities, hero.gifts.arts.level, hero.dilemmas[0].gift) == (("Harpe",), 2, None)
    with pytest.raises(Refused):
        do(GAME, hero, "advance", gift="arts", virtue="loyaute", speciality="harpe")


def test_an_asset_that_demands_an_unknown_virtue_warns():
    assert warnings(GAME, make(GAME, assets=[{"name": "Graal", "virtue": "Pureté"}])) == ["unknown_virtue"]


def test_the_summary_has_a_total_then_the_lowest_worn_gifts():
    assert [(gauge.left, gauge.max) for gauge in GAME.summary(make(GAME)).gauges] == [(14, 14)]
    spent = {f"gifts__{gift}__spent": 1 for gift in ("arts", "combat", "esprit")}
    total, *worn = GAME.summary(make(GAME, **spent, gifts__statut__spent=2)).gauges
    assert total.left == 9
    assert [gauge.label.source for gauge in worn] == ["Status", "Combat", "Wit"]


def test_a_foe():
    bear = GAME.foe.make(GAME.foe.params(combat=4, other_gifts=1))
    assert (left(bear, "combat"), left(bear, "savoir"), bear.assets[0].level) == (4, 1, 2)
    assert GAME.foe.make(GAME.foe.params(weapon=0)).assets == ()


def test_the_example_is_complete_and_legal():
    stored = json.loads((Path(__file__).parents[3] / "resources/examples/arthur.json").read_text("utf-8"))
    hero = read(GAME.character, stored["character"])
    assert warnings(GAME, hero) == todo(hero.replace(creating=True)) == []
