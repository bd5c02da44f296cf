import json
import random
from contextlib import suppress
from fractions import Fraction
from importlib.resources import files
from itertools import product

import pytest

from rules._core import engine
from rules._core.context import ActionContext, RandomDice
from rules._model.errors import AgainstTheRules, Invalid, Refused
from rules._model.parsing import read
from rules.games.simulacres._character import Item
from rules.games.simulacres._enums import TRACKS, Component, Means, Track
from rules.games.simulacres._game import GAME
from rules.games.simulacres._places import MAX_PLACES, is_down, places
from tests.playing import derived, do, do_together, edited, make, odds, states, warnings

AMULET = {"id": "amulet", "name": "Amulette", "pv": 1}
FOLIES = [{"name": "Fuit", "lowest": 1, "highest": 5}, {"name": "Rit", "lowest": 6, "cures": True}]


def sturdy(**values):
    """Three points on every track."""
    return edited(make(GAME, components=dict.fromkeys(Component, 2)), **values)


def after(character, action, **params):
    return do(GAME, character, action, **params)[0]


def hurt(character, **amounts):
    for track, amount in amounts.items():
        character = after(character, "damage", track=track, amount=amount)
    return character


def left(character):
    return tuple(derived(GAME, character, f"{track}.left") for track in Track)


def covered(character, track=Track.PV):
    return [place.id for place in places(character, track) if place.marked]


def test_a_new_character_has_the_starting_kit_and_steps_to_do():
    new = make(GAME)
    assert (new.adventure_points, new.coins.copper, new.coins.silver, new.coins.gold) == (5, 3, 2, 1)
    assert (left(new), states(GAME, new), warnings(GAME, new)) == ((1, 1, 1, 1), [], [])
    assert [step.id for step in GAME.todo(edited(new, regne=""))] == [
        "regne",
        "components",
        "means",
        "faculty",
    ]
    ready = edited(new, components__corps=3, means__action=-1, faculty="Vole")
    assert [step.id for step in GAME.todo(ready)] == ["means"]
    assert not list(GAME.todo(edited(ready, means__desir=4)))


def test_a_total_is_one_plus_positive_points_plus_pips_and_at_least_one():
    character = make(GAME, components={"corps": 2, "instincts": 1, "coeur": 0, "esprit": -1})
    assert [derived(GAME, character, f"{track}.max") for track in Track] == [3, 2, 1, 1]
    assert left(edited(character, items=[{"pv": 2, "ps": -1, "ep": -3, "pm": 1}])) == (5, 1, 1, 2)
    assert derived(GAME, character, "effective.esprit") == -1


@pytest.mark.parametrize("level", [0, 4])
def test_cards_have_three_levels(level):
    with pytest.raises(Invalid):
        make(GAME, items=[{"level": level}])


def test_a_lowering_pip_takes_the_place_that_a_marker_would():
    character = sturdy(items=[AMULET, {"name": "Fardeau", "pv": -2}])
    assert [place.id for place in places(character, Track.PV)] == ["pv:component:1", "pv:component:2"]
    assert derived(GAME, character, "effective.corps") == 2


@pytest.mark.parametrize("target", ["pv.max", "pv.left"])
def test_a_modifier_gives_places(target):
    character = hurt(make(GAME, modifiers=[{"target": target, "amount": 2}]), pv=2)
    assert covered(character) == ["pv:modifier:1", "pv:modifier:2"]
    assert (left(character)[0], states(GAME, character)) == (1, [])


def test_huge_totals_are_bounded_and_twin_cards_keep_distinct_places():
    character = make(GAME, modifiers=[{"target": "ps.max", "amount": 10**6}]).replace(items=[Item(pv=1)] * 2)
    assert len(places(character, Track.PS)) == MAX_PLACES
    assert len({place.id for place in places(character, Track.PV)}) == 3


def test_markers_go_to_items_then_base_then_component_and_come_off_in_reverse():
    character, steps = sturdy(items=[AMULET]), []
    for _blow in range(4):
        steps.append(covered(character))
        character = hurt(character, pv=1)
    assert steps[1:3] == [["pv:item:amulet:1"], ["pv:base", "pv:item:amulet:1"]]
    for step in reversed(steps):
        character = after(character, "heal", track="pv")
        assert covered(character) == step


@pytest.mark.parametrize(
    ("on", "place"),
    [
        ("base", "pv:base"),
        ("component", "pv:component:1"),
        ("AMULETTE", "pv:item:amulet:1"),
        ("amulet", "pv:item:amulet:1"),
    ],
)
def test_the_player_chooses_a_place_which_takes_one_marker(on, place):
    character = make(GAME, components__corps=1, items=[{"name": "Casque", "pv": 1}, AMULET])
    character = after(character, "damage", track="pv", on=on)
    assert covered(character) == [place]
    with pytest.raises(Refused):
        after(character, "damage", track="pv", on=on)


def test_markers_beyond_the_chosen_place_go_on_and_then_are_dropped():
    assert covered(after(sturdy(), "damage", track="pv", amount=3, on="component")) == covered(
        hurt(sturdy(), pv=3)
    )
    assert do(GAME, sturdy(), "damage", track="pv", amount=5)[1].facts == {
        "laid": 3,
        "spilled": 0,
        "dropped": 2,
    }


@pytest.mark.parametrize(
    ("action", "params"),
    [
        ("damage", {"track": "pv", "on": "Cape"}),
        ("discard", {"item": "Cape"}),
        ("lay_marker", {"place": "pv:component:3"}),
        ("lift_marker", {"place": "pv:base"}),
        ("buy_ep", {}),
        ("buy_talent", {"name": " ", "cost": 1}),
        ("survival_test", {}),
        ("wake_test", {}),
        ("madness_roll", {}),
    ],
)
def test_what_cannot_be_done_is_refused_even_by_the_gm(action, params):
    with pytest.raises(Refused):
        after(sturdy(), action, anyway=True, **params)


def test_a_click_lays_then_lifts_a_marker_on_that_very_place():
    character = sturdy(items=[AMULET | {"pv": 2}])
    for index, place in enumerate(places(character, Track.PV)):
        marked = after(character, place.click.action, **place.click.params)
        assert covered(marked) == [place.id]
        with pytest.raises(Refused):
            after(marked, "lay_marker", place=place.id)
        click = places(marked, Track.PV)[index].click
        assert after(marked, click.action, **click.params) == character


@pytest.mark.parametrize("track", Track)
def test_a_state_starts_at_no_point_and_lasts_until_its_remedy(track):
    assert states(GAME, hurt(sturdy(), **{track: 2})) == []
    down = edited(hurt(sturdy(), **{track: 3}), items=[{track: 1}])
    other = Track.EP if track is Track.PV else Track.PV
    assert states(GAME, after(down, "heal", track=other)) == [TRACKS[track].state]
    assert states(GAME, after(down, "heal", track=track)) == []
    assert states(GAME, after(down, "lift_marker", place=f"{track}:base")) == []


def test_a_discarded_card_moves_its_marker():
    character = hurt(make(GAME, components__corps=1, items=[AMULET]), pv=2)
    assert (left(character)[0], derived(GAME, character, "effective.corps")) == (1, 1)
    character = after(character, "discard", item="Amulette")
    assert [derived(GAME, character, path) for path in ("pv.max", "pv.left", "effective.corps")] == [2, 0, 0]
    assert states(GAME, edited(character, items=[AMULET])) == ["coma"]


def test_a_marker_whose_place_is_edited_away_moves_too():
    character = edited(hurt(sturdy(items=[AMULET]), pv=2), items=[])
    assert covered(character) == ["pv:base", "pv:component:1"]
    character = edited(character, components__corps=0)
    assert (states(GAME, character), warnings(GAME, character)) == (["coma"], ["pv_markers"])


def test_a_lacking_track_has_no_points_state_or_gauge():
    ghost = edited(hurt(sturdy(), pv=3), tracks__pv__lacking=True)
    assert (left(ghost)[0], places(ghost, Track.PV), states(GAME, ghost)) == (0, [], [])
    assert derived(GAME, ghost, "effective.corps") == 2
    assert [gauge.label for gauge in GAME.summary(ghost).gauges] == ["PS", "EP", "PM"]
    for action in ("damage", "heal"):
        with pytest.raises(Refused):
            after(ghost, action, track="pv", anyway=True)


def test_magic_comes_back_after_a_quiet_turn_and_spills_into_exhaustion():
    character = after(hurt(make(GAME, components={"esprit": 1, "instincts": 2}), pm=1), "end_turn")
    assert left(character)[3] == 1
    character = after(character, "end_turn")
    assert left(character)[3] == 2
    character = hurt(character, pm=3)
    assert (left(character), states(GAME, character)) == ((1, 2, 1, 0), ["anamantic"])
    assert left(after(after(character, "end_turn"), "end_turn"))[3] == 0
    character = edited(character, items=[{"id": "orb", "pm": 1}])
    assert left(hurt(character, pm=1)) == (1, 1, 1, 1)
    with pytest.raises(AgainstTheRules):
        after(character, "lay_marker", place="pm:item:orb:1")


def test_rest_restores_one_breath_without_ending_the_turn():
    rested = after(hurt(sturdy(), pv=1, ps=2, pm=1), "rest_turn")
    assert left(rested) == left(after(rested, "end_turn")) == (2, 2, 3, 2)


@pytest.mark.parametrize(
    ("track", "action"), [*product(["pv", "ps"], ["rest_turn", "inn"]), ("ep", "buy_ep")]
)
def test_states_forbid_recovery(track, action):
    with pytest.raises(AgainstTheRules):
        after(hurt(sturdy(), **{track: 3}), action)


def test_balance_costs_two_adventure_points():
    character = after(hurt(sturdy(adventure_points=3), ep=2), "buy_ep")
    assert (left(character)[2], character.adventure_points) == (2, 1)
    with pytest.raises(AgainstTheRules):
        after(character, "buy_ep")
    assert after(character, "buy_ep", anyway=True).adventure_points == 0


@pytest.mark.parametrize(
    ("turns", "pv", "ep"), [(1, 1, 1), (2, 1, 1), (3, 2, 1), (4, 2, 1), (5, 2, 2), (10, 2, 2)]
)
def test_the_inn_restores_by_the_length_of_the_stay(turns, pv, ep):
    assert left(after(hurt(sturdy(), pv=2, ps=2, ep=2, pm=2), "inn", turns=turns)) == (pv, 3, ep, 3)


def test_the_inn_is_paid_for_humans_and_no_care():
    assert after(sturdy(), "inn", turns=2, price=1, coin="silver").coins.silver == 0
    assert left(after(hurt(sturdy(), ep=3, pm=3), "inn", turns=5)) == (3, 3, 0, 0)
    with pytest.raises(AgainstTheRules):
        after(sturdy(), "inn", turns=4, price=1)
    with pytest.raises(AgainstTheRules):
        after(sturdy(regne="Végétal"), "inn")


@pytest.mark.parametrize(
    ("points", "params", "ep", "kept", "mad"),
    [
        (5, {}, 3, 2, []),
        (2, {}, 2, 0, ["mad"]),
        (5, {"chocs": 0}, 0, 5, ["mad"]),
        (5, {"chocs": 9}, 3, 2, []),
    ],
)
def test_between_games_damage_clears_but_shocks_are_paid(points, params, ep, kept, mad):
    character = after(
        hurt(sturdy(adventure_points=points), pv=3, ps=3, ep=3, pm=3), "between_games", **params
    )
    assert (left(character), character.adventure_points, states(GAME, character)) == (
        (3, 3, ep, 3),
        kept,
        mad,
    )


def test_three_level_one_talents_may_be_bought_at_the_start_of_a_game():
    playing = after(sturdy(), "end_turn")
    character = start = after(playing, "between_games")
    for name in "ABC":
        character = after(character, "buy_talent", name=name, cost=1)
    assert ([talent.name for talent in character.talents], character.adventure_points) == (list("ABC"), 2)
    for buyer, params in [(playing, {}), (character, {}), (start, {"level": 2}), (start, {"cost": 6})]:
        with pytest.raises(AgainstTheRules):
            after(buyer, "buy_talent", **{"name": "D", "cost": 1, **params})


def test_a_covered_point_no_longer_counts_in_tests():
    character = after(sturdy(means__resistance=1), "damage", track="pv", on="component")
    assert (left(character)[0], derived(GAME, character, "effective.corps")) == (2, 1)
    report = do(GAME, character, "test", component="corps", means="resistance", dice=[4, 3])[1]
    assert (report.outcome, report.facts) == ("success", {"margin": 3})
    assert odds(GAME, character, "test", component="corps", means="resistance")["success"] == Fraction(13, 18)


@pytest.mark.parametrize(("modifier", "zero"), list(product(range(-7, 7), [False, True])))
def test_odds_match_brute_force(modifier, zero):
    character = sturdy(means__action=-1, options__zero_succeeds=zero)
    margins = [1 + modifier + luck - misfortune for luck, misfortune in product(range(1, 7), repeat=2)]
    wins = Fraction(sum(margin > 0 or (zero and margin == 0) for margin in margins), 36)
    chances = odds(GAME, character, "test", component="coeur", means="action", modifier=modifier)
    assert chances == {"success": wins, "failure": 1 - wins}


def test_a_coma_calls_for_survival_tests_until_death():
    character = hurt(sturdy(means__resistance=1, items=[AMULET]), pv=4)
    assert GAME.due(character).action == "survival_test"
    assert after(character, "survival_test", dice=[3, 3]) == character
    dead = after(character, "survival_test", dice=[3, 4])
    assert (states(GAME, dead), dead.items, GAME.due(dead)) == (["dead"], character.items, None)
    with pytest.raises(AgainstTheRules):
        after(dead, "heal", track="pv")
    assert states(GAME, after(dead, "heal", track="pv", anyway=True)) == []
    blessed = edited(character, modifiers=[{"target": "survival", "amount": 1}])
    assert not after(blessed, "survival_test", dice=[3, 4]).dead


def test_waking_takes_a_full_turn_and_lifts_the_margin():
    character = hurt(after(sturdy(means__desir=1), "end_turn"), ps=3)
    assert GAME.due(character) is None
    with pytest.raises(AgainstTheRules):
        after(character, "wake_test")
    character = hurt(after(character, "end_turn"), ps=1)
    assert GAME.due(character).action == "wake_test"
    assert after(character, "wake_test", dice=[3, 4]) == character
    awake = after(character, "wake_test", dice=[4, 3])
    assert (left(awake)[1], states(GAME, awake), GAME.due(hurt(awake, ps=2))) == (2, [], None)
    assert left(after(edited(character, options__zero_succeeds=True), "wake_test", dice=[3, 4]))[1] == 1
    report = do(GAME, hurt(character, pv=3), "survival_test", dice=[6, 1])[1]
    assert [follow_up.action for follow_up in report.follow_ups] == ["wake_test"]


def test_the_mad_roll_on_the_users_table():
    sane = sturdy(folies=FOLIES)
    with pytest.raises(AgainstTheRules):
        after(sane, "madness_roll")
    mad = hurt(sane, ep=3)
    assert GAME.due(mad).action == "madness_roll"
    assert odds(GAME, mad, "madness_roll")["cured"] == Fraction(1, 6)
    same, report = do(GAME, mad, "madness_roll", dice=[5])
    assert (same, report.facts) == (mad, {"total": 5, "entry": "Fuit"})
    cured = after(mad, "madness_roll", dice=[6])
    assert (states(GAME, cured), left(cured)[2]) == ([], 1)
    gapped = edited(mad, folie_dice=2)
    assert (warnings(GAME, mad), warnings(GAME, gapped)) == ([], ["folies"])
    assert do(GAME, gapped, "madness_roll", dice=[6, 6])[1].facts["entry"] is None


def test_treating_another_takes_the_faculty_for_that_track():
    healer, patient = sturdy(tracks__pv__can_treat=True), hurt(sturdy(), pv=3, ep=1)
    same, healed = do_together(GAME, [healer, patient], "treat", track="pv", amount=2)[0].characters
    assert (same, left(healed), states(GAME, healed)) == (healer, (2, 3, 2, 3), [])
    for who, track in [(healer, "ep"), (hurt(healer, ps=3), "pv")]:
        with pytest.raises(AgainstTheRules):
            do_together(GAME, [who, patient], "treat", track=track)


def test_the_whole_party_moves_on_to_the_next_game():
    shocked, bruised = do_together(GAME, [hurt(sturdy(), ep=1), hurt(sturdy(), pv=2)], "next_game")[
        0
    ].characters
    assert (left(shocked), shocked.adventure_points) == ((3, 3, 3, 3), 4)
    assert (left(bruised), bruised.adventure_points) == ((3, 3, 3, 3), 5)


def test_a_foe_is_made_from_its_scores():
    foe = GAME.foe.make(GAME.foe.params(corps=3, esprit=-1, resistance=2))
    assert (left(foe), derived(GAME, foe, "survival"), foe.adventure_points) == ((4, 1, 1, 1), 5, 0)


def test_the_example_is_legal_and_lightly_worn():
    text = files("resources").joinpath("examples/simulacres.json").read_text(encoding="utf-8")
    example = read(GAME.character, json.loads(text)["character"])
    assert (warnings(GAME, example), left(example)) == ([], (3, 2, 3, 3))
    assert set(example.markers) == {place for track in Track for place in covered(example, track)}


def random_params(rng, character, action):
    every = [place.id for track in Track for place in places(character, track)]
    values = {
        "track": list(Track),
        "amount": [1, 1, 2, 5],
        "on": [None, None, "base", "component", "A"],
        "item": ["A", "B"],
        "place": [*every, "nowhere"],
        "component": list(Component),
        "means": list(Means),
        "name": ["Nom"],
        "cost": [0, 2],
        "turns": [1, 5],
    }
    return {name: rng.choice(values[name]) for name in action.params.model_fields if name in values}


@pytest.mark.parametrize("seed", range(12))
def test_random_play_keeps_the_invariants(seed):
    rng = random.Random(seed)
    paths = list(GAME.derive(make(GAME)))
    character = make(
        GAME,
        components={component: rng.randint(-2, 3) for component in Component},
        items=[{"name": name, **{track: rng.randint(-2, 2) for track in Track}} for name in "AAB"],
        tracks={track: {"lacking": rng.random() < 0.1} for track in Track},
        modifiers=[{"target": rng.choice(paths), "amount": rng.randint(-3, 3)} for _each in range(3)],
        markers=rng.sample(["pv:gone", "ps:base", "ps:base", "ep:component:9", "junk"], 2),
        folies=FOLIES,
    )
    for _step in range(80):
        action = rng.choice([*GAME.actions, *[engine.action_named(GAME, "damage")] * 3])
        context = ActionContext(RandomDice(rng.randint), anyway=rng.random() < 0.3)
        with suppress(Refused):
            character = engine.perform(action, character, random_params(rng, character, action), context)[0]
        values = GAME.derive(character)
        for track in Track:
            free = sum(not place.marked for place in places(character, track))
            assert values[f"{track}.left"].value == free
            assert free or is_down(character, track) or character.facts(track).lacking
        assert not {"coma", "dead"} <= set(states(GAME, character))
        assert is_down(character, Track.PS) or not character.turn.may_wake
        assert all(0 <= gauge.left <= gauge.max for gauge in GAME.summary(character).gauges)
