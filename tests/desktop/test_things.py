"""Money, items, powers and companions, by the command."""

import json
from fractions import Fraction

import pytest

from rules._registry import load_game
from tests.pdf_reading import read_pdf, squeezed
from tests.using import on_disk


@pytest.fixture
def get(cli):
    def read(file, *paths):
        values = [json.loads(line) for line in cli("get", file, *paths).splitlines()]
        return values if len(values) > 1 else values[0]

    return read


@pytest.fixture
def example(cli, tmp_path):
    def make(game, name=None):
        cli("new", game, file := tmp_path / f"{name or game}.json", "--example")
        cli("set", file, f"name={name or game}")
        return file

    return make


@pytest.fixture
def fight(cli, example, tmp_path):
    """Ana, Terry's example, faces three goblins of 30 PV, of which the second has a magical DEF of 8."""
    cli("party", "new", party := tmp_path / "party.json", ana := example("terry", "Ana"))
    cli("do", party, "add_foe", "game=terry", "name=Gob", "count=3", "pv=30")
    cli("set", party, "foes.1.character.armour.magical=8")
    return party, ana


def foes(party, key):
    return [each["character"][key] for each in on_disk(party)["foes"]]


def conditions(party):
    return [[each["condition"] for each in rows] for rows in foes(party, "conditions")]


GOBLINS = ["--target", "Gob 1", "--target", "Gob 2", "--target", "Gob 3"]


def test_buying_pays_stacks_and_leaves_one_record(cli, get, example):
    file = example("terry")
    cli("set", file, "ajd=100", "inventory=[]")
    cli("do", file, "buy", "list=inventory", "name=Healing potion", "quantity=2")
    cli("do", file, "buy", "list=inventory", "name=potion de soin", "price=15")
    assert get(file, "ajd", "inventory.0.quantity", "inventory.0.price") == [45, 3, 20]
    assert len(get(file, "inventory")) == 1 and len(json.loads(cli("log", file, "--json"))["records"]) == 2
    cli("do", file, "sell", "item=Healing potion", "quantity=3")
    assert get(file, "ajd", "inventory") == [105, []]


def test_too_little_money_is_for_the_gm_to_overrule(cli, get, example):
    file = example("ami")
    assert "costs 90, and there is only 85" in cli("do", file, "buy", "list=weapons", "name=Rifle", status=1)
    cli("do", file, "buy", "list=weapons", "name=Rifle", "--anyway")
    assert get(file, "purse", "weapons.3.name") == [0, "Rifle"]


def test_any_name_can_be_bought_at_a_price_and_no_other_is_guessed(cli, get, example):
    file = example("simulacres")
    cli("set", file, 'coins={"copper": 9, "silver": 9, "gold": 9}')
    assert "no “Harp”" in cli("do", file, "buy", "list=items", "name=Harp", status=1)
    assert "which money" in cli("do", file, "buy", "list=items", "name=Harp", "price=2", status=1)
    cli("do", file, "buy", "list=items", "name=Harp", "price=2", "currency=silver")
    cli("do", file, "sell", "item=medaillon")
    assert get(file, "coins", "items.3.price") == [{"copper": 9, "silver": 7, "gold": 10}, "2 argent"]
    cli("set", file, "items.0.price=deux sous d’or")
    cli("do", file, "sell", "item=pelerine", status=1)


@pytest.mark.parametrize("game", ["ami", "arthur", "simulacres", "terry", "verne"])
def test_every_belonging_of_a_catalogue_has_a_price_marked_as_ours(cli, game):
    lists = json.loads(cli("catalogue", game, "--json"))["lists"]
    entries = [each for path in load_game(game).belongings for each in lists[path]]
    assert [each["name"] for each in entries if "price" not in each] in ([], ["Claws"])  # Nobody sells them.
    assert entries and all(each["our_price"] for each in entries if "price" in each)


def test_a_counter_is_money_only_if_it_says_so_or_bears_its_name(cli, get, party_of):
    party, (ana,) = party_of("terry", ["Ana"], "ajd=0")
    names = ["Pièces de cuivre", "Pièces d'or", "Pièces de rechange", "ajd", "Trésor"]
    cli("set", party, "counters=" + json.dumps([{"name": each, "value": 300} for each in names]))
    cli("do", party, "share", "counter=Pièces de cuivre")
    cli("do", party, "collect", "counter=Pièces d'or", "amount=300", status=1)
    cli("do", party, "share", "counter=Pièces de rechange")
    assert get(ana, "ajd") == 0 and [each["name"] for each in get(ana, "counters")] == [names[0], names[2]]
    cli("do", party, "share", "counter=ajd")
    cli("do", party, "share", "counter=Trésor", "amount=5", "currency=terry.ajd")
    cli("do", party, "share", "counter=Trésor", "amount=5")
    assert get(ana, "ajd") == 310


def test_part_of_a_stack_changes_hands_and_an_owned_potion_stacks(cli, get, fight):
    party, ana = fight
    cli("do", party, "take_back", "item=Cartouches", "quantity=5", "--on", "Ana")
    assert (get(ana, "inventory.cartouches.quantity"), get(party, "loot.0.quantity")) == (7, 5)
    cli("do", ana, "take", "list=inventory", "name=Antidote")
    cli("do", ana, "take", "list=inventory", "name=Antidote")
    assert [each["quantity"] for each in get(ana, "inventory") if each["name"] == "Antidote"] == [2]


def test_a_card_that_markers_can_cover_keeps_its_own_row(cli, get, example):
    file = example("simulacres")
    before = get(file, "derived.pv.max")
    for name in ("Gambison", "Gambison", "Baume", "Baume"):
        cli("do", file, "take", "list=items", f"name={name}")
    assert [each.get("quantity") for each in get(file, "items")[4:]] == [None, None, 2]
    assert get(file, "derived.pv.max") == before + 2


def test_a_weapon_spends_the_ammunition_that_it_names(cli, get, example):
    ida, ana = example("ami"), example("terry")
    cli("set", ida, "equipment.cartouches.quantity=1")
    cli("do", ida, "attack", "weapon=revolver")
    assert get(ida, "equipment.cartouches.quantity") == 0
    assert "no “Cartouches” left" in cli("do", ida, "attack", "weapon=revolver", status=1)
    cli("set", ida, "weapons.revolver.ammunition=jours de vivres")
    cli("do", ida, "attack", "weapon=revolver")
    assert get(ida, "counters.vivres.value") == 8

    cli("set", ana, "weapons.poivriere.cartridges=0", "inventory.cartouches.quantity=4")
    cli("do", ana, "reload", "weapon=poivriere")
    assert get(ana, "weapons.poivriere.cartridges", "inventory.cartouches.quantity") == [4, 0]


def test_selling_the_last_cartridge_does_not_make_them_endless(cli, example):
    cli("do", ida := example("ami"), "sell", "item=Cartouches", "quantity=18", "price=1")
    cli("do", ida, "attack", "weapon=revolver", status=1)


def test_a_power_is_paid_once_and_each_target_has_its_own_armour(cli, get, fight):
    party, ana = fight
    pm, records = get(ana, "pm.current"), len(on_disk(party)["records"])
    cli("do", party, "use", "item=Faisceau du phare", "--on", "Ana", *GOBLINS)
    assert [each["current"] for each in foes(party, "pv")] == [10, 18, 10]
    assert conditions(party) == [["aveuglement", "revele"]] * 3
    assert (get(ana, "pm.current"), len(on_disk(party)["records"])) == (pm - 14, records + 1)
    cli("correct", party, on_disk(party)["records"][-1]["id"], "--target", "Gob 2")
    assert [each["current"] for each in foes(party, "pv")] == [30, 18, 30]


def test_its_dice_are_rolled_once_and_a_step_can_be_for_its_user(cli, get, fight):
    party, ana = fight
    use = {"action": "damage", "dice": "2d6", "params": {"type": "raw"}, "targets": "several"}
    use["then"] = [{"action": "heal", "params": {"amount": 3}, "targets": "self"}]
    cli("set", ana, "pv.current=9", "inventory=" + json.dumps([{"name": "Bombe", "quantity": 2, "use": use}]))
    cli("do", party, "use", "item=Bombe", "--on", "Ana", *GOBLINS, "--dice", "3,4")
    assert [each["current"] for each in foes(party, "pv")] == [23] * 3
    assert get(ana, "pv.current", "inventory.0.quantity") == [12, 1]


def test_a_skill_that_takes_time_is_paid_when_it_begins_and_played_when_it_ends(cli, get, fight):
    party, ana = fight
    cli("set", ana, "conditions=[]")  # Frost makes every casting longer.
    pm = get(ana, "pm.current")
    cli("do", party, "use_skill", "skill=faisceau", "--on", "Ana")
    assert "still being cast" in cli("do", party, "use", "item=faisceau", "--on", "Ana", *GOBLINS, status=1)
    cli("do", party, "end_turn", "--on", "Ana")
    assert [each["action"] for each in get(party, "pending")] == ["use"]
    cli("do", party, "use", "item=faisceau", "--on", "Ana", *GOBLINS)
    assert get(ana, "pm.current") == pm - 14 and get(party, "pending") == []
    assert foes(party, "pv")[0]["current"] == 10 and all(
        not each.get("to_play") for each in get(ana, "buffs")
    )


def test_with_ask_each_target_reacts_and_a_dodge_avoids_the_states_too(cli, get, fight):
    party, _ana = fight
    cli("do", party, "mark_foes", "important=true", "--on", "Gob 1", "--on", "Gob 2")
    cli("do", party, "use", "item=faisceau", "ask=true", "--on", "Ana", *GOBLINS)
    first, second = get(party, "pending")
    assert [each["current"] for each in foes(party, "pv")] == [30, 30, 10]
    cli("do", party, "settle", f"entry={first['id']}", "answer=3", "--dice", "10")
    cli("do", party, "settle", f"entry={second['id']}")
    assert [each["current"] for each in foes(party, "pv")] == [30, 18, 10] and get(party, "pending") == []
    assert [len(each) for each in conditions(party)] == [0, 2, 2]


def test_a_barbed_arrow_waits_for_a_hit(cli, get, fight):
    party, ana = fight
    cli("set", ana, "conditions=[]")  # Frost makes every casting longer.
    cli("do", party, "take", "list=skills", "name=Barbed arrow", "--on", "Ana")
    cli("do", party, "use_skill", "skill=Barbed arrow", "--on", "Ana")
    for dice, wanted in (("99", []), ("20,1,1", ["saignement"])):
        cli("set", ana, "rank=2")
        cli("do", party, "attack", "weapon=gaffe", "--on", "Ana", "--target", "Gob 1", "--dice", dice)
        assert conditions(party)[0] == wanted
    assert get(ana, "temporary_states") == []


def test_help_lasts_until_the_roll_that_it_changes(cli, get, example):
    file = example("ami")
    cli("do", file, "help_roll", "name=Aide", 'modifiers=[{"target": "tests.physique", "amount": 2}]')
    totals = []
    for talent, left in (("medecine", 1), ("forcer", 0), ("forcer", 0)):
        cli("set", file, f"talents.{talent}=0")
        done = cli("do", file, "test", f"talent={talent}", "--dice", "2,3,4", "--json")
        totals.append(json.loads(done)["report"]["total"])
        assert len(get(file, "temporary_states")) == left
    assert totals[1] == totals[2] + 2


def test_what_would_be_wasted_asks_first(cli, get, example):
    cli("do", file := example("ami"), "take", "list=equipment", "name=Flasque de brandy")
    cli("set", file, f"morale.current={get(file, 'morale.max')}")
    name = get(file, "equipment")[-1]["name"]
    assert "wasted" in cli("do", file, "use", f"item={name}", status=1)
    cli("do", file, "use", f"item={name}", "--anyway")
    assert get(file, "equipment")[-1]["quantity"] == 0


def test_a_state_given_again_keeps_its_effects(cli, get, example):
    file, fever = example("verne"), [{"target": "tests", "amount": -1}]
    cli("do", file, "add_state", "name=Fièvre", "turns=1", f"modifiers={json.dumps(fever)}")
    cli("do", file, "add_state", "name=fièvre", "turns=4")
    assert [(each["turns"], each.get("modifiers")) for each in get(file, "temporary_states")[1:]] == [
        (4, fever)
    ]


def test_a_level_that_would_lower_a_maximum_asks_first(cli, party_of):
    (ana,) = party_of("terry", ["Ana"])[1]
    assert "type 30" in cli("do", ana, "level_up", "pv_max=5", "pm_max=25", status=1)


def test_dungeon_worlds_gear_counts_only_if_it_is_there_and_worn(cli, get, tmp_path):
    cli("new", "dungeon_world", file := tmp_path / "dw.json")
    for name in ("Long sword", "Scale armor", "Plate armor"):
        cli("do", file, "take", "list=gear", f"name={name}")
    figures = ("derived.damage_bonus", "derived.armor", "derived.ongoing")
    assert get(file, *figures) == [1, 3, -3]  # Both armours are clumsy, and together they are too heavy.
    cli("set", file, "gear.0.quantity=0", "gear.1.quantity=0", "gear.2.stowed=true")
    assert get(file, *figures) == [0, 0, 0]


def test_a_companion_fights_beside_its_owner_and_travels_in_their_file(cli, get, fight, tmp_path):
    party, ana = fight
    cli("do", ana, "add_companion", "name=Faucon", "pv=12", "weapon=Serres", "attack=bestial", "notes=Siffle")
    cli("do", party, "start_fight")
    assert len(get(party, "fight.order")) == 5
    cli("do", party, "attack", "--on", "Faucon", "--target", "Gob 1", "--dice", "30,7")
    cli("do", party, "attack", "ask=true", "--on", "Gob 1", "--target", "Faucon", "--dice", "30,5")
    assert (foes(party, "pv")[0]["current"], get(ana, "companions.0.character.pv.current")) == (23, 7)
    cli("correct", party, on_disk(party)["records"][-1]["id"], "--dice", "30,2")
    cli("do", party, "end_fight")
    seen = json.loads(cli("show", party, "--players", "--json"))["rows"]
    assert [(each["name"], each["gauges"][0]["left"]) for each in seen][1:] == [("Faucon", 10)]
    cli("pdf", ana, "-o", pdf := tmp_path / "ana.pdf")
    cli("html", ana, "-o", page := tmp_path / "ana.html")
    for text in (squeezed(read_pdf(pdf.read_bytes())), page.read_text("utf-8"), cli("show", ana)):
        assert all(each in text for each in ("Faucon", "Serres", "Siffle"))
    cli("import", pdf, "-o", again := tmp_path / "again.json")
    cli("do", again, "heal", "amount=1", "--on", "Faucon")
    assert get(again, "companions.0.character.pv.current") == 11


def test_an_evenings_experience_is_one_action(cli, get, example):
    before = get(file := example("ami"), "xp")
    cli("do", file, "award_grid", "science=2", "social=1", "note=Le lac")
    assert get(file, "xp") == before | {"science": before["science"] + 2, "social": before["social"] + 1}


def test_a_power_s_parameters_are_read_as_people_type_them(cli, get, fight):
    party, ana = fight
    use = {"action": "damage", "params": {"AMOUNT": " 7", "Type": "RAW"}, "targets": "one"}
    cli("set", ana, "inventory=" + json.dumps([{"name": "Bombe", "use": use}]))
    assert get(ana, "inventory.0.use.params") == {"amount": " 7", "type": "RAW"}
    cli("do", party, "use", "item=Bombe", "--on", "Ana", "--target", "Gob 1")
    assert foes(party, "pv")[0]["current"] == 23


@pytest.mark.parametrize(
    ("game", "words", "worst"),
    [
        ("ami", ["talent=survie"], ("fumble", "failure")),
        ("arthur", ["gift=combat"], ("failure",)),
        ("simulacres", ["component=corps", "means=action"], ("failure",)),
        ("terry", [], ("failure",)),
        ("verne", ["trait=mental", "difficulty=10"], ("failure",)),
    ],
)
def test_one_effect_makes_every_test_harder(cli, example, game, words, worst):
    def chance_of_failing():
        outcomes = json.loads(cli("odds", file, "test", *words, "--json"))["outcomes"]
        return sum(Fraction(each) for name, each in outcomes.items() if name.endswith(worst))

    file = example(game)
    before = chance_of_failing()
    cli("do", file, "add_state", "name=Fièvre", 'modifiers=[{"target": "tests", "amount": -1}]')
    assert chance_of_failing() > before
