"""Le QG de Terry: our rulings say that they are ours, and the French uses the game's terms."""

import pytest

from rules._core import engine
from rules._core.report_text import explanation
from rules._model.errors import AgainstTheRules
from tests.playing import make
from tests.rules.games.test_terry import GAME, GUN, SKILLS, hero, report
from tests.rules.games.test_terry_board import together
from tools.catalogues import stored
from ui._language import translate

PARRY = {"reaction": "parry", "attack_roll": 43}
MUSKET = GUN | {"cartridges": 1, "max_cartridges": 1}
TOO_HEAVY = {"weight": "heavy", "physical": 4}


def rulings(texts):
    return [line for line in map(translate, texts) if "(our ruling)" in line]


def assert_ruled(texts, words):
    """Exactly one ruling, with those words; none if there are no words."""
    assert [words in line for line in rulings(texts)] == ([True] if words else [])


@pytest.mark.parametrize(
    ("character", "action", "params", "dice", "words"),
    [
        (hero(), "test", {}, [50], "equal to the score"),
        (hero(), "test", {}, [49], ""),
        (hero(), "attack", {}, [50, 1], "equal to the score"),
        (hero(), "attack", {}, [9, 1], ""),
        (hero(stats__physique=2), "attack", {}, [4], "must also hit"),
        (hero(weapons=[{"bonus": 2}]), "attack", {}, [9, 1], "weapon's bonus"),
        (hero(weapons=[{"bonus": 2}]), "attack", {}, [99], ""),
        (hero(talents=["barbare"]), "attack", {}, [9, 1], "Rage"),
        (hero("faiblesse"), "attack", {}, [9, 3], "round down"),
        (hero("faiblesse"), "attack", {}, [9, 4], ""),
        (hero("faiblesse"), "attack", {"bonus": 2}, [9, 4], "before Weakness"),
        (hero(weapons=[GUN]), "attack", {}, [99], "no bullet"),
        (hero(weapons=[GUN]), "attack", {"bonus": 1}, [9, 2], "only once"),
        (hero(weapons=[MUSKET]), "attack", {}, [99], "spends"),
        (hero(weapons=[GUN]), "reload", {"weapon": "row1"}, [], "fills"),
        (hero("confusion", turn__skill_used=True), "attack", {}, [45], "10 points"),
        (hero(), "damage", {"amount": 100}, [], ""),
        (hero(), "damage", {"amount": 101}, [], "stop at 0"),
        (hero(armour=TOO_HEAVY), "damage", {"amount": 9}, [], "no DEF"),
        (hero(armour=TOO_HEAVY), "damage", {"amount": 9, "type": "magical"}, [], ""),
        (hero("vulnerable"), "damage", {"amount": 9}, [], "below 0"),
        (hero("vulnerable", armour__physical=50), "damage", {"amount": 9}, [], ""),
        (hero(), "damage", {"amount": 10, **PARRY}, [9], ""),
        (hero(), "damage", {"amount": 11, **PARRY}, [9], "round down"),
        (hero(), "damage", {"amount": 10, **PARRY}, [43], "parries"),
        (hero(), "damage", {"amount": 10, **PARRY}, [99], ""),
        (hero(armour__physical=2), "damage", {"amount": 10, **PARRY}, [9], "DEF comes off"),
        (hero(armour__physical=2), "damage", {"amount": 10, **PARRY}, [99], "after this blow"),
        (hero("invisibilite", armour__physical=9), "damage", {"amount": 9}, [], "no damage"),
        (hero("invisibilite"), "damage", {"amount": 9}, [], ""),
        (hero(pv__current=0), "survival_test", {}, [50], "1 PV"),
        (hero(pv__current=0), "survival_test", {}, [51], ""),
        (hero(pv__current=0), "heal", {"amount": 2}, [], "counts"),
        (hero("empoisonnement", pv__current=9), "heal", {"amount": 3}, [], "round down"),
        (hero("givre"), "afflict", {"condition": "brulure"}, [], "newer"),
        (hero("invisibilite"), "afflict", {"condition": "revele"}, [], ""),
        (hero("agonie"), "end_turn", {}, [], "victim's level"),
        (hero(conditions=[{"condition": "agonie", "level": 2}]), "end_turn", {}, [], ""),
        (hero("charme"), "end_turn", {}, [], "Charm"),
        (hero("lenteur"), "initiative", {}, [9], "counts again"),
        (hero(skills=SKILLS), "use_skill", {"skill": "eclair"}, [], "PM are paid"),
        (hero(skills=SKILLS), "use_skill", {"skill": "elan"}, [], ""),
        (hero(talents=["seducteur"]), "social", {"against": 130}, [30], "tie"),
        (hero(talents=["seducteur"]), "social", {"against": 130}, [29], "began"),
        (hero(talents=["seducteur"]), "social", {"against": 130}, [31], ""),
        (hero("retention"), "break_free", {}, [9, 1], "Physique"),
        (hero(daeva=True, secret=9), "intervention", {}, [99], "d100"),
        (hero(), "level_up", {"pv_max": 110, "pm_max": 25}, [], "gives nothing back"),
        (hero(), "level_up", {"pv_max": 100, "pm_max": 25}, [], ""),
    ],
)
def test_a_report_names_a_ruling_only_when_it_decides(character, action, params, dice, words):
    assert_ruled(report(character, action, dice=dice, **params).lines, words)


@pytest.mark.parametrize(
    ("character", "action", "params", "words"),
    [
        (hero(), "test", {}, "or less"),
        (hero(), "attack", {}, "or less"),
        (hero(talents=["paladin"]), "damage", {"amount": 1, "reaction": "absorb"}, "or less"),
        (hero(), "damage", {"amount": 1, "reaction": "dodge", "attack_roll": 9}, ""),
        (hero(pv__current=0), "survival_test", {}, ""),
        (hero(daeva=True), "intervention", {}, "d100"),
        (hero("retention"), "break_free", {}, "Physique"),
    ],
)
def test_the_notes_before_a_roll(character, action, params, words):
    action = engine.action_named(GAME, action)
    first = engine.dry_run(lambda context: engine.perform(action, character, params, context))
    assert_ruled(first.roll.notes, words)


@pytest.mark.parametrize(
    ("character", "path", "words"),
    [
        (hero(armour=TOO_HEAVY), "defence.physical", "no DEF"),
        (hero("vulnerable"), "defence.physical", "below 0"),
        (hero(), "defence.physical", ""),
        (hero(talents=["barbare"]), "damage_bonus", "every hit"),
        (hero("noyade"), "turn_damage", "victim's level"),
        (hero("confusion", turn__skill_used=True), "attack.melee.target", "10 points"),
        (hero(pv__current=0), "can.act", "Down"),
        (hero("peur"), "can.attack", ""),
    ],
)
def test_explanations(character, path, words):
    assert_ruled(explanation(GAME.derive(character)[path]), words)


@pytest.mark.parametrize(
    ("character", "action", "params", "words"),
    [
        (hero("flotter"), "damage", {"amount": 1, "reaction": "dodge"}, "Floating"),
        (hero(armour=TOO_HEAVY), "damage", {"amount": 1, "reaction": "dodge"}, "Heavy"),
        (hero("desarmement"), "attack", {"kind": "ranged"}, "Disarmed"),
        (hero("desarmement"), "attack", {"kind": "melee"}, ""),
        (hero(pv__current=0), "test", {}, "Down"),
        (hero(dead=True), "damage", {"amount": 1, "reaction": "dodge"}, ""),
    ],
)
def test_refusals(character, action, params, words):
    with pytest.raises(AgainstTheRules) as refusal:
        report(character, action, **params)
    assert_ruled([refusal.value.message], words)


def test_archetypes_and_the_order_of_a_treatment_are_ours():
    assert_ruled(
        [each.text for each in GAME.warnings(make(GAME, talents=["paladin", "barbare"]))], "archetypes"
    )
    pair = [hero(), hero("empoisonnement", pv__current=9)]
    assert_ruled(
        together(pair, "treat", amount=4, condition="empoisonnement")[-1].lines, "before the healing"
    )


def test_the_french_uses_the_games_terms():
    forms = (each.string if each.pluralizable else [each.string] for each in stored("terry") if each.id)
    french = " ".join(text for texts in forms for text in texts).casefold()
    kept = [
        "corps à corps",
        "nombre de mort",
        "agilité",
        "test de force",
        "terminer le tour",
        "cartouches max",
    ]
    dropped = ["contact", "chute", "à terre", "coups à encaisser", "duel de force", "prend fin"]
    dropped += ["fiche", "séance", "finir", "lecture", "montant"]
    assert [term for term in kept if term not in french] == []
    assert [term for term in dropped if term in french] == []
