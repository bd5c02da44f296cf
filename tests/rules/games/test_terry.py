"""Le QG de Terry: the sheet, combat and conditions of one character."""

import json
from fractions import Fraction
from pathlib import Path

import icepool
import pytest

from rules._core import engine
from rules._model.errors import AgainstTheRules, Refused
from rules._model.parsing import read
from rules.games.terry._enums import Capability, Condition
from rules.games.terry._game import GAME
from tests.playing import derived, do, edited, make, odds, states, warnings

EXAMPLE = Path(__file__).parents[3] / "resources" / "examples" / "terry.json"
GUN = {"name": "Poivrière", "kind": "ranged", "cartridges": 4, "max_cartridges": 6}
SKILLS = [
    {"name": "Élan", "kind": "buff", "cost": 5, "duration": 2},
    {"name": "Éclair", "type": "magical", "cost": 20, "casting_time": 1},
    {"name": "Flair", "kind": "passive"},
]


def hero(*conditions, **values):
    character = make(GAME, **{"level": 3, "pv__max": 100, "pv__current": 100, **values})
    for condition in conditions:
        character = after(character, "afflict", condition=condition)
    return character


def after(character, action, **params):
    return do(GAME, character, action, **params)[0]


def report(character, action, **params):
    return do(GAME, character, action, **params)[1]


def todo(character):
    return [notice.id for notice in engine.todo_of(GAME, character)]


def test_a_new_character_is_legal_and_has_little_to_do():
    new = make(GAME)
    assert (new.level, new.rank, new.stats.social, new.pv.current, new.pm.max) == (1, 1, 50, 25, 25)
    assert states(GAME, new) == warnings(GAME, new) == []
    assert todo(new) == ["concept", "talents"]
    assert todo(edited(new, concept="Barde", talents=["paladin", "erudit"])) == []


def test_the_example_is_legal_and_round_trips():
    stored = json.loads(EXAMPLE.read_text("utf-8"))["character"]
    character = read(GAME.character, stored)
    assert warnings(GAME, character) == []
    assert character.model_dump(mode="json") == stored


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ({"stats__physique": 51}, ["stat_points"]),
        ({"stats__physique": 80, "stats__mental": 20}, []),
        ({"stats__physique": 81, "stats__mental": 19}, ["physique_out_of_range", "mental_out_of_range"]),
        ({"pv__max": 26}, ["pool_points"]),
        ({"stats__social": 49}, []),
        ({"stats__social": 49, "creating": False}, ["stat_points"]),
        ({"talents": ["paladin", "barbare"]}, ["same_archetype"]),
        ({"talents": ["paladin", "erudit", "negociant"]}, ["too_many_talents"]),
        ({"level": 2, "stats__physique": 99, "pv__max": 99, "talents": ["paladin", "barbare"]}, []),
        ({"pv__current": 26, "pm__current": 26}, ["pv_above_max", "pm_above_max"]),
        ({"weapons": [GUN | {"cartridges": 7}]}, ["too_many_cartridges"]),
        ({"skills": [{"kind": "passive", "cost": 1}]}, ["passive_with_cost"]),
        ({"level": 9, "eveil": [{"level": 10}]}, ["eveil_10_too_early"]),
        ({"level": 9, "eveil": [{}, {}]}, ["eveil_twice"]),
        ({"level": 20, "eveil": [{"level": level} for level in (5, 10, 15, 20)]}, ["eveil_one_sided"]),
    ],
)
def test_warnings(values, expected):
    assert warnings(GAME, make(GAME, **values)) == expected


def test_points_left_are_to_do():
    character = make(GAME, stats__social=40, pm__max=20)
    assert [derived(GAME, character, f"creation.{name}_points") for name in ("stat", "pool")] == [10, 5]
    assert {"stat_points", "pool_points"} <= set(todo(character))


@pytest.mark.parametrize(("level", "active", "passive"), [(5, 3, 1), (10, 5, 2), (15, 5, 3), (20, 7, 4)])
def test_eveil(level, active, passive):
    for kind, most in (("skill", active), ("passive", passive)):
        character = hero(level=level, eveil=[{"level": level, "kind": kind, "effects": most}])
        assert warnings(GAME, character) == []
        assert warnings(GAME, edited(character, eveil__0__effects=most + 1)) == [
            f"eveil_{level}_too_many_effects"
        ]
    grown, told = do(GAME, hero(level=level - 1), "level_up", pv_max=110, pm_max=30)
    assert (grown.level, grown.pv.max, grown.pv.current, grown.pm.current) == (level, 110, 100, 25)
    assert told.facts["eveil"]
    assert derived(GAME, grown, "eveil_open") == level // 5
    assert not report(grown, "level_up", pv_max=110, pm_max=30).facts["eveil"]


@pytest.mark.parametrize(
    ("physique", "weight"),
    [(10, "none"), (19, "none"), (20, "light"), (39, "light"), (40, "medium"), (69, "medium"), (70, "heavy")],
)
def test_heaviest_armour(physique, weight):
    assert derived(GAME, hero(stats__physique=physique), "heaviest_armour") == weight


def test_armour_needs_physique():
    with pytest.raises(AgainstTheRules):
        after(hero(stats__physique=10), "equip_armour", weight="medium")
    clad = after(hero(stats__physique=85), "equip_armour", weight="heavy", physical=30)
    assert (derived(GAME, clad, "defence.physical"), derived(GAME, clad, "defence.magical")) == (30, 0)
    weak = edited(clad, stats__physique=75, options__heavy_physique=80)
    assert (derived(GAME, weak, "heaviest_armour"), derived(GAME, weak, "defence.physical")) == ("medium", 0)
    assert warnings(GAME, weak) == ["armour_too_heavy"]


def test_armour_taken_off_is_kept():
    clad = after(hero(), "equip_armour", weight="light", magical=7, name="Ciré")
    assert clad.spare_armours == ()
    swapped = after(after(clad, "equip_armour", weight="medium", name="Cotte"), "swap_armour", armour="cire")
    assert swapped.armour == clad.armour
    assert [spare.name for spare in swapped.spare_armours] == ["Cotte"]


def test_damage_by_type():
    character = after(hero(), "equip_armour", weight="medium", physical=15)
    for amount, kind, left in ((10, "physical", 100), (20, "physical", 95), (20, "magical", 75)):
        character = after(character, "damage", amount=amount, type=kind)
        assert character.pv.current == left
    assert after(character, "damage", amount=20, type="raw").pv.current == 55
    assert after(after(character, "afflict", condition="vulnerable"), "damage", amount=20).pv.current == 55
    assert derived(GAME, hero("vulnerable", armour__magical=60), "defence.magical") == 10


@pytest.mark.parametrize(
    ("reaction", "roll", "taken", "suffered", "follow_ups"),
    [
        ("parry", 42, 15, [], []),
        ("parry", 43, 15, [], ["attack"]),
        ("parry", 44, 31, ["vulnerable"], []),
        ("parry", 80, 31, ["vulnerable"], []),
        ("dodge", 12, 0, [], []),
        ("dodge", 42, 0, [], []),
        ("dodge", 43, 31, ["vulnerable"], []),
        ("absorb", 50, 5, [], []),
        ("absorb", 51, 31, ["verrouillage"], []),
    ],
)
def test_reactions_come_after_defence(reaction, roll, taken, suffered, follow_ups):
    character = hero(talents=["paladin"], armour={"weight": "medium", "physical": 10})
    hit, told = do(GAME, character, "damage", amount=41, reaction=reaction, attack_roll=43, dice=[roll])
    assert (100 - hit.pv.current, states(GAME, hit)) == (taken, suffered)
    assert [follow_up.action for follow_up in told.follow_ups] == follow_ups


@pytest.mark.parametrize(
    ("reaction", "talents", "weight", "times"),
    [
        ("parry", [], "heavy", 2),
        ("dodge", [], "medium", 2),
        ("dodge", ["acrobate"], "light", 4),
        ("dodge", ["acrobate"], "heavy", 0),
        ("absorb", ["paladin"], "none", 4),
        ("absorb", ["paladin"], "light", 0),
        ("absorb", [], "heavy", 0),
    ],
)
def test_reaction_limits(reaction, talents, weight, times):
    character = hero(talents=talents, armour__weight=weight, stats__physique=70)
    blow = {"amount": 1, "reaction": reaction, "attack_roll": 50, "dice": [1]}
    for _time in range(times):
        character = after(character, "damage", **blow)
    assert character.pv.current == 100
    with pytest.raises(AgainstTheRules):
        after(character, "damage", **blow)
    assert report(character, "damage", anyway=True, **blow).outcome == "success"
    assert derived(GAME, after(character, "end_turn"), f"reactions_left.{reaction}") == times


def test_dodging_against_the_score():
    with pytest.raises(Refused):
        after(hero(), "damage", amount=5, reaction="dodge")
    nimble = hero(dodge=30, options__dodge_against="dodge")
    assert odds(GAME, nimble, "damage", amount=5, reaction="dodge")["success"] == Fraction(30, 100)


@pytest.mark.parametrize(
    ("kind", "dice", "outcome", "damage"),
    [
        ("melee", [60, 11, 7], "hit", 18),
        ("melee", [61], "miss", 0),
        ("melee", [6, 20, 20], "hit", 40),
        ("unarmed", [3, 6, 2], "critical", 18),
        ("bestial", [5, 12, 12], "critical", 34),
        ("ranged", [50, 12, 1], "hit", 13),
        ("ranged", [51], "miss", 0),
    ],
)
def test_attacks(kind, dice, outcome, damage):
    told = report(hero(stats__physique=60, rank=2), "attack", kind=kind, dice=dice)
    assert (told.outcome, told.facts["damage"]) == (outcome, damage)


@pytest.mark.parametrize(("physique", "critical"), [(60, 5), (3, 5), (0, 5), (120, 0), (50, 10)])
def test_attack_odds(physique, critical):
    die = icepool.d100.map(
        lambda roll: "miss" if roll > physique else "hit" if roll > critical else "critical"
    )
    found = odds(GAME, hero(stats__physique=physique, options__critical_max=critical), "attack", kind="melee")
    assert found == {outcome: die.probability(outcome) for outcome in ("miss", "hit", "critical")}


def test_bonuses_add_up_before_faiblesse():
    character = hero("incitation", talents=["barbare"], rank=2, weapons=[{"name": "Hache", "bonus": 3}])
    assert report(character, "attack", weapon="hache", dice=[9, 1, 1]).facts["damage"] == 2 + 3 + 10 + 20
    weak = after(character, "afflict", condition="faiblesse")
    assert report(weak, "attack", dice=[1, 1, 1]).facts["damage"] == 45 // 2


def test_modifiers_reach_the_rules():
    paths = ("attack.melee.target", "attack.melee.dice", "damage_bonus", "defence.physical")
    character = hero(modifiers=[{"target": path, "amount": 1} for path in paths])
    assert report(character, "attack", kind="melee", dice=[51, 2, 3]).facts["damage"] == 6
    assert report(character, "damage", amount=5).facts["taken"] == 4


def test_guns():
    armed = hero(weapons=[GUN])
    assert after(armed, "attack", dice=[51]).weapons[0].cartridges == 4
    assert after(armed, "attack", weapon="poivriere", kind="melee", dice=[9, 20]).weapons[0].cartridges == 4
    armed, told = do(GAME, armed, "attack", dice=[50, 3])
    assert (told.facts["damage"], armed.weapons[0].cartridges) == (6, 1)
    armed, told = do(GAME, armed, "attack", dice=[50])
    assert (told.facts["damage"], armed.weapons[0].cartridges) == (2, 0)
    with pytest.raises(Refused):
        after(armed, "attack", weapon="poivriere", anyway=True)
    assert after(armed, "reload", weapon="poivriere").weapons[0].cartridges == 6


def test_a_single_cartridge_is_a_plain_ranged_attack():
    armed = hero(weapons=[GUN | {"cartridges": 1, "max_cartridges": 1}])
    fired, told = do(GAME, armed, "attack", dice=[50, 12])
    assert (told.facts["damage"], fired.weapons[0].cartridges) == (12, 0)
    assert after(armed, "attack", dice=[51]).weapons[0].cartridges == 0


@pytest.mark.parametrize(("falls", "chance"), list(enumerate([50, 40, 30, 20, 10, 5, 5])))
def test_survival(falls, chance):
    down = after(hero(falls=falls, inventory=[{"name": "Corde"}], ajd=9), "damage", amount=199, type="raw")
    assert (down.pv.current, states(GAME, down), derived(GAME, down, "survival_chance")) == (
        0,
        ["down"],
        chance,
    )
    assert GAME.due(down).action == "survival_test"
    up = after(down, "survival_test", dice=[chance])
    assert (up.pv.current, up.falls, GAME.due(up)) == (1, falls + 1, None)
    dead = after(down, "survival_test", dice=[chance + 1])
    assert (states(GAME, dead), GAME.due(dead), dead.died_on) == (["dead"], None, "2026-03-14")
    assert (derived(GAME, dead, "inventory_lost"), dead.inventory, dead.ajd) == (True, down.inventory, 9)
    for character in (up, dead):
        with pytest.raises(Refused):
            after(character, "survival_test")


def test_healing():
    assert after(hero(pv__current=95), "heal", amount=9).pv.current == 100
    assert after(hero("empoisonnement", pv__current=10), "heal", amount=9).pv.current == 14
    assert [after(hero(pv__current=0), "heal", amount=amount).falls for amount in (0, 1)] == [0, 1]
    assert after(hero(pm__current=20), "restore_pm", amount=9).pm.current == 25
    dead = hero(pv__current=0, dead=True)
    with pytest.raises(AgainstTheRules):
        after(dead, "heal", amount=5)
    assert states(GAME, after(dead, "heal", amount=5, anyway=True)) == []


# Turns, damage each turn at level 3, and what is forbidden.
CONDITIONS = {
    "agonie": (3, 6, ""),
    "retention": (None, 0, "move attack"),
    "aveuglement": (9, 0, ""),
    "brulure": (None, 5, ""),
    "charme": (1, 0, ""),
    "confusion": (3, 0, ""),
    "desarmement": (2, 0, "use_weapons"),
    "empoisonnement": (None, 5, ""),
    "etourdissement": (3, 0, "move stir attack"),
    "faiblesse": (3, 0, ""),
    "flotter": (2, 0, "move"),
    "givre": (3, 0, ""),
    "incitation": (3, 0, ""),
    "infirmite": (3, 0, ""),
    "immobilisation": (3, 0, "move"),
    "invisibilite": (3, 0, ""),
    "lenteur": (3, 0, ""),
    "noyade": (2, 6, "attack"),
    "peur": (2, 0, "attack"),
    "renversement": (2, 0, ""),
    "revele": (3, 0, ""),
    "saignement": (None, 5, ""),
    "silence": (2, 0, "use_magical_skills"),
    "sommeil": (None, 0, " ".join(Capability)),
    "tourment": (3, 5, ""),
    "verrouillage": (2, 0, "use_physical_skills"),
    "vulnerable": (3, 0, ""),
}


@pytest.mark.parametrize("condition", list(Condition))
def test_each_condition(condition):
    assert len(Condition) == len(CONDITIONS) == 27
    turns, damage, forbidden = CONDITIONS[condition]
    character = hero(condition, condition, armour__physical=99)
    assert [
        capability for capability in Capability if not derived(GAME, character, f"can.{capability}")
    ] == forbidden.split()
    assert states(GAME, after(character, "cure", condition=condition)) == []
    for _turn in range(turns or 12):
        assert states(GAME, character) == [condition]
        character = after(character, "end_turn")
    assert character.pv.current == 100 - damage * (turns or 12)
    assert states(GAME, character) == ([] if turns else [condition])


def test_conditions_tick_restart_cancel_and_expire():
    character = after(after(hero("agonie"), "end_turn"), "afflict", condition="agonie")
    character = after(after(character, "afflict", condition="brulure"), "end_turn")
    assert character.pv.current == 83
    character = after(after(character, "afflict", condition="givre"), "end_turn")
    assert states(GAME, character) == ["agonie", "givre"]
    character = after(character, "end_turn")
    assert (character.pv.current, states(GAME, character)) == (71, ["givre"])
    with pytest.raises(Refused):
        after(character, "cure", condition="agonie")


@pytest.mark.parametrize("pair", [("givre", "brulure"), ("brulure", "givre")])
def test_the_new_condition_stays(pair):
    assert states(GAME, hero(*pair)) == [pair[1]]


def test_damage_that_depends():
    def taken(character, **params):
        return report(character, "end_turn", **params).facts["taken"]

    assert taken(hero("saignement"), moved=True, looking=True) == 10
    assert taken(hero("tourment"), moved=True, looking=True) == 15
    assert taken(hero("empoisonnement", options__poison_damage=2)) == 2
    assert taken(after(hero(), "afflict", condition="noyade", level=10)) == 20
    assert taken(hero(conditions=[{"condition": "brulure"}] * 2)) == 5


def test_conditions_and_attacks():
    assert odds(GAME, hero("aveuglement"), "attack")["miss"] == 1
    character, told = do(GAME, hero("aveuglement", "invisibilite", "charme"), "attack")
    assert (told.outcome, states(GAME, character)) == ("miss", [])
    for condition, kind in (("peur", "unarmed"), ("desarmement", "melee"), ("desarmement", "ranged")):
        with pytest.raises(AgainstTheRules):
            after(hero(condition), "attack", kind=kind)
    assert report(hero("desarmement", weapons=[GUN]), "attack", dice=[9, 6]).facts["damage"] == 6


def test_conditions_and_blows():
    hidden = hero("sommeil", "invisibilite", armour__physical=5)
    assert states(GAME, after(hidden, "damage", amount=5)) == ["sommeil"]
    assert states(GAME, after(hidden, "damage", amount=6)) == []
    assert states(GAME, after(hero("sommeil", "brulure"), "end_turn")) == ["brulure"]
    dodge = {"amount": 9, "reaction": "dodge", "attack_roll": 50, "dice": [1]}
    prone = hero("invisibilite", "renversement")
    assert states(GAME, after(prone, "damage", **dodge)) == states(GAME, prone)
    with pytest.raises(AgainstTheRules):
        after(hidden, "damage", **dodge)


def test_ways_out():
    assert [states(GAME, after(hero("brulure"), "put_out", dice=[roll])) for roll in (50, 51)] == [
        [],
        ["brulure"],
    ]
    held = hero("retention")
    assert states(GAME, after(held, "break_free", holder_physique=60, dice=[20, 10])) == ["retention"]
    assert states(GAME, after(held, "break_free", holder_physique=60, dice=[21, 10])) == []
    wins = (icepool.d100 + 50 > icepool.d100 + 60).probability(True)
    assert odds(GAME, held, "break_free", holder_physique=60)["win"] == wins


def test_lenteur_hides_the_initiative_while_it_lasts():
    assert report(hero("lenteur"), "initiative", dice=[20]).facts == {"total": 20, "score": 0}
    assert [GAME.turn_order(character, 20)[0] for character in (hero("lenteur"), hero())] == [0, 20]


def test_skills_cost_pm_and_buffs_count_down():
    character = after(after(hero(skills=SKILLS), "use_skill", skill="elan"), "use_skill", skill="elan")
    assert (character.pm.current, [buff.turns for buff in character.buffs]) == (15, [2])
    assert after(character, "end_buff", buff="elan").buffs == ()
    character = after(character, "end_turn")
    assert (character.buffs[0].turns, after(character, "end_turn").buffs) == (1, ())
    with pytest.raises(AgainstTheRules):
        after(character, "use_skill", skill="eclair")
    assert after(character, "use_skill", skill="eclair", anyway=True).pm.current == 0
    for skill in ("flair", "inconnue"):
        with pytest.raises(Refused):
            after(character, "use_skill", skill=skill, anyway=True)


def test_givre_delays_even_an_instant_casting():
    character = after(hero("givre", skills=SKILLS), "use_skill", skill="elan")
    for left in ((2, 2), (1, 2), (0, 2), (0, 1)):
        assert (character.buffs[0].casting, character.buffs[0].turns) == left
        character = after(character, "end_turn")


def test_conditions_and_skills():
    for condition, barred, free in (("silence", "eclair", "elan"), ("verrouillage", "elan", "eclair")):
        with pytest.raises(AgainstTheRules):
            after(hero(condition, skills=SKILLS), "use_skill", skill=barred)
        assert after(hero(condition, skills=SKILLS), "use_skill", skill=free).pm.current < 25
    confused = hero("confusion", skills=SKILLS)
    used = after(confused, "use_skill", skill="elan")
    assert used.pv.current == 92
    targets = [derived(GAME, one, "attack.melee.target") for one in (confused, used, after(used, "end_turn"))]
    assert targets == [50, 40, 50]


def test_an_eveil_is_used_from_its_level():
    character = hero(skills=SKILLS, eveil=[{"name": "Aube", "cost": 7}])
    with pytest.raises(AgainstTheRules):
        after(character, "use_skill", skill="aube")
    assert after(edited(character, level=5), "use_skill", skill="eveil.row1").pm.current == 18


def test_roleplay_needs_its_talent():
    assert report(hero(talents=["pisteur"]), "enquete", dice=[30]).facts["total"] == 80
    for approach, talent in (
        ("charme", "seducteur"),
        ("corruption", "corrupteur"),
        ("negociation", "negociant"),
    ):
        assert report(hero(talents=[talent]), "social", approach=approach, dice=[30]).facts["total"] == 130
        with pytest.raises(AgainstTheRules):
            after(hero(talents=["paladin"]), "social", approach=approach)
    with pytest.raises(AgainstTheRules):
        after(hero(), "enquete")
    charmer = hero(talents=["seducteur"])
    assert odds(GAME, charmer, "social", against=130)["win"] == Fraction(70, 100)
    assert states(GAME, after(charmer, "social", against=130, dice=[29])) == ["charme"]


def test_intervention():
    daeva = hero(daeva=True, divine_rank=2, secret=5)
    assert [report(daeva, "intervention", dice=[roll]).outcome for roll in (75, 76)] == ["failure", "success"]
    spent = after(daeva, "intervention", dice=[1])
    for character in (hero(), spent):
        with pytest.raises(AgainstTheRules):
            after(character, "intervention")
    assert after(spent, "new_game") == daeva


def test_stat_test_and_affinity():
    assert odds(GAME, hero(stats__social=35), "test", stat="social", modifier=10)["success"] == Fraction(
        45, 100
    )
    drawn = after(hero(), "draw_affinity", dice=[4])
    assert drawn.affinity.number == 4
    with pytest.raises(AgainstTheRules):
        after(drawn, "draw_affinity")
