"""The sheet, harm, care and advancement of one explorer."""

import json
from pathlib import Path

import pytest

from rules._core import engine
from rules._core.actions import ActionKind
from rules._model.errors import AgainstTheRules, Invalid, Refused
from rules._model.parsing import read
from rules.games.ami._game import GAME
from rules.games.ami._potential import Potential
from rules.games.ami._talents import TALENTS_OF
from tests.playing import derived, do, edited, make, states, warnings


def after(character, action, /, **params):
    return do(GAME, character, action, **params)[0]


def lost(character):
    return character.fatigue.lost, character.wounds.lost


@pytest.mark.parametrize(
    ("typed", "shown", "rank"),
    [
        ("1d6 + 2", "+1D6+2", 6),
        ("+1D6+2", "+1D6+2", 6),
        ("1D", "+1D6", 4),
        ("−2", "−2", -2),
        ("-2", "−2", -2),
        ("2D-1", "+2D6−1", 7),
        ("", "0", 0),
    ],
)
def test_a_potential_reads_as_people_type_it(typed, shown, rank):
    potential = Potential.parse(typed)
    assert (str(potential), potential.rank) == (shown, rank)
    assert Potential.parse(shown) == potential


@pytest.mark.parametrize("typed", ["1D8", "-1D6", "deux", "21D6", "5000"])
def test_what_is_no_potential(typed):
    with pytest.raises(Invalid):
        Potential.parse(typed)


def test_a_new_explorer():
    new = make(GAME)
    assert [len(talents) for talents in TALENTS_OF.values()] == [6, 5, 5, 5, 5]
    assert (new.fatigue.max, new.wounds.max, new.threshold, new.morale.max, new.morale.current) == (
        60,
        30,
        17,
        10,
        10,
    )
    assert states(GAME, new) == warnings(GAME, new) == []


def test_the_list_of_things_to_do_empties():
    def todo(character):
        return [notice.id for notice in GAME.todo(character)]

    new = make(GAME)
    assert todo(new) == ["occupation", "culture", "native_language", "talents", "reserves"]
    new = edited(
        new,
        occupation="a",
        culture="b",
        native_language="c",
        talents__linguistique=1,
        talents__se_battre=1,
        reserves__genie__max=2,
    )
    assert todo(new) == ["talents", "fill_reserves", "languages", "specialities"]
    new = edited(
        new,
        **{f"talents__{each}": "+1D6" for each in ("survie", "medecine", "forcer", "statut")},
        talents__vigilance="+3D6",
    )
    assert [each.id for each in GAME.warnings(edited(new, talents__survie=40))] == ["unlikely_survie"]
    assert todo(edited(after(new, "new_scenario"), languages=["Latin"], specialities=["Sabre"])) == []


def test_the_example_is_legal():
    file = Path(__file__).parents[3] / "resources" / "examples" / "ami.json"
    example = read(GAME.character, json.loads(file.read_text("utf-8"))["character"])
    assert engine.all_warnings(GAME, example) == list(GAME.todo(example)) == []
    assert [gauge.left for gauge in GAME.summary(example).gauges] == [46, 26, 8]


def test_the_roles_of_the_board():
    assert ActionKind.END_SCENE not in {action.kind for action in GAME.actions} >= {ActionKind.NIGHT}


@pytest.mark.parametrize(
    ("fatigue", "wounds", "step", "malus"),
    [(24, 0, 25, 0), (12, 13, 25, -2), (49, 0, 25, -2), (25, 25, 25, -4), (20, 0, 10, -4)],
)
def test_wound_malus(fatigue, wounds, step, malus):
    hurt = make(GAME, fatigue__lost=fatigue, wounds__lost=wounds, options__malus_step=step)
    assert derived(GAME, hurt, "wound_malus") == malus


def test_languages_and_specialities():
    scholar = make(GAME, talents__linguistique="1D6+2", talents__se_battre="1D6")
    assert (derived(GAME, scholar, "language_slots"), derived(GAME, scholar, "speciality_slots")) == (6, 3)
    scholar = edited(
        scholar,
        talents__linguistique=2,
        native_language="Français",
        languages=["Latin", "Grec", "anglais", "francais", ""],
    )
    assert warnings(GAME, scholar) == []
    scholar = edited(
        scholar, languages=["Latin", "Grec", "Arabe"], talents__se_battre=-1, specialities=["Sabre"]
    )
    assert warnings(GAME, scholar) == ["too_many_languages", "too_many_specialities"]
    assert derived(GAME, scholar, "speciality_slots") == 0


def test_the_other_warnings():
    odd = make(
        GAME,
        reserves__genie__max=3,
        reserves__panache__left=1,
        morale__current=11,
        fatigue__lost=61,
        ouvrages=[{"name": "X", "talents": ["survie"]}],
    )
    assert warnings(GAME, odd) == [
        "too_many_reserve_points",
        "panache_above_max",
        "morale_above_max",
        "fatigue_overdrawn",
        "ouvrage_needs_rank",
    ]


def test_a_day_of_blows():
    kj = after(make(GAME), "damage", amount=12)
    assert (lost(kj), derived(GAME, kj, "wound_malus")) == ((12, 0), 0)
    kj = after(kj, "damage", amount=18)
    assert (lost(kj), derived(GAME, kj, "wound_malus")) == ((12, 18), -2)
    kj = after(kj, "rest", minutes=19)
    assert (lost(kj), derived(GAME, kj, "wound_malus")) == ((2, 18), 0)
    kj = after(kj, "end_day", dice=[5])
    assert (lost(kj), derived(GAME, kj, "wound_malus")) == ((2, 23), -2)


@pytest.mark.parametrize(("amount", "losses"), [(0, (0, 0)), (16, (16, 0)), (17, (0, 17)), (40, (0, 40))])
def test_the_threshold(amount, losses):
    assert lost(after(make(GAME), "damage", amount=amount)) == losses


def test_fatigue_spills_and_knocks_out():
    down = after(make(GAME, fatigue__lost=55), "damage", amount=12)
    assert (lost(down), derived(GAME, down, "wound_malus"), states(GAME, down)) == (
        (60, 7),
        -4,
        ["knocked_out"],
    )
    up, report = do(GAME, down, "come_round", dice=[3, 4, 5])
    assert (report.facts["minutes"], states(GAME, up), report.follow_ups[0].action) == (12, [], "rest")
    assert lost(after(up, "damage", amount=3)) == (60, 10)
    assert states(GAME, after(after(up, "rest", minutes=10), "damage", amount=10)) == ["knocked_out"]


def test_dying_and_death():
    dying = after(make(GAME), "damage", amount=33)
    assert states(GAME, dying) == ["dying"]
    with pytest.raises(AgainstTheRules):
        do(GAME, dying, "test", talent="survie")
    assert states(GAME, after(dying, "recover", amount=3)) == ["dying"]
    assert states(GAME, after(dying, "recover", amount=4)) == []
    assert not do(GAME, dying, "rest", minutes=9)[1].follow_ups
    (follow_up,) = do(GAME, dying, "rest", minutes=10)[1].follow_ups
    assert states(GAME, after(dying, follow_up.action)) == ["dead"]


def test_wounds_worsen_from_five():
    assert lost(after(make(GAME, wounds__lost=4), "end_day")) == (0, 4)
    assert lost(after(make(GAME, wounds__lost=5), "end_day", dice=[2])) == (0, 7)


@pytest.mark.parametrize(("wounds", "fatigue", "minutes"), [(14, 0, 70), (0, 28, 28), (10, 8, 58)])
def test_treatment(wounds, fatigue, minutes):
    healed, report = do(
        GAME, make(GAME, wounds__lost=20, fatigue__lost=30), "heal", result=14, wounds=wounds, fatigue=fatigue
    )
    assert (lost(healed), report.facts["minutes"]) == ((30 - fatigue, 20 - wounds), minutes)


@pytest.mark.parametrize(("result", "wounds", "fatigue"), [(14, 15, 0), (14, 0, 29), (14, 14, 1), (9, 1, 0)])
def test_treatment_refused(result, wounds, fatigue):
    with pytest.raises(AgainstTheRules):
        do(GAME, make(GAME, wounds__lost=20), "heal", result=result, wounds=wounds, fatigue=fatigue)


def test_treating_oneself():
    hurt = make(GAME, wounds__lost=10, fatigue__lost=10)
    (follow_up,) = do(GAME, hurt, "test", talent="medecine", dice=[4, 4, 4])[1].follow_ups
    assert lost(after(hurt, follow_up.action, **follow_up.params)) == (6, 0)


def test_morale():
    low = after(make(GAME), "lose_morale", amount=12)
    assert (low.morale.current, states(GAME, low)) == (-2, ["dejected"])
    assert states(GAME, after(low, "regain_morale", amount=2)) == ["dejected"]
    assert after(low, "regain_morale", amount=50).morale.current == 10


@pytest.mark.parametrize(
    ("dice", "losses"),
    [([4, 4, 5, 6, 6, 6], (15, 0)), ([2, 2, 2, 6, 6, 6], (0, 18)), ([6, 6, 6, 6, 1, 1, 1], (0, 0))],
)
def test_a_fall(dice, losses):
    assert lost(after(make(GAME), "fall", metres=3, dice=dice)) == losses


def test_a_toxic_substance_and_its_side_effect():
    gassed = after(
        make(GAME), "expose", name="Grisou", fatigue="1D6", wounds=2, limit=6, side_effect="Vertiges"
    )
    gassed = after(gassed, "end_turn", dice=[4])
    assert (lost(gassed), gassed.exposures[0].affected) == ((4, 2), False)
    gassed = after(gassed, "take_dose", exposure="grisou", dice=[5])
    assert (lost(gassed), gassed.exposures[0].affected) == ((9, 4), True)
    out = after(after(gassed, "end_exposure", exposure="Grisou"), "end_turn")
    assert (lost(out), len(states(GAME, out))) == ((9, 4), 1)
    assert after(out, "end_exposure", exposure="Grisou").exposures == ()


def test_fire_dies_down_by_a_die_a_turn():
    burnt = after(
        after(make(GAME), "expose", kind="virulent", name="Feu", wounds="3D6"), "end_turn", dice=[1, 1, 1]
    )
    burnt = after(burnt, "end_exposure", exposure="Feu")
    with pytest.raises(AgainstTheRules):
        do(GAME, burnt, "end_exposure", exposure="Feu")
    for dice in ([2, 2], [3], []):
        burnt = after(burnt, "end_turn", dice=dice)
    assert (lost(burnt), burnt.exposures) == ((0, 10), ())


def test_pressure():
    deep = after(make(GAME), "expose", kind="pressure", fatigue=20, malus=2, period="day")
    assert [derived(GAME, deep, f"talent_modifier.{talent}") for talent in ("forcer", "survie")] == [-2, 0]
    assert (lost(after(deep, "end_turn")), lost(after(deep, "end_day"))) == ((0, 0), (20, 0))


@pytest.mark.parametrize(
    ("potential", "cost"),
    [(-9, 5), (-4, 5), (-3, 4), (-2, 3), (-1, 2), (0, 1), (3, 4), (4, 5), ("1D6", 5), ("1D6+2", 7)],
)
def test_talent_costs(potential, cost):
    assert derived(GAME, make(GAME, talents__survie=potential), "talent_cost.survie") == cost


@pytest.mark.parametrize("talent", ["statut", "linguistique", "prestige_arcadien"])
def test_talents_beyond_xp(talent):
    rich = make(GAME, xp__social=50, xp__erudition=50)
    assert derived(GAME, rich, f"talent_cost.{talent}") is None
    with pytest.raises(AgainstTheRules):
        do(GAME, rich, "raise_talent", talent=talent)


def test_the_other_costs():
    paths = "threshold_cost", "endurance_cost", "morale_cost"
    assert [derived(GAME, make(GAME, fatigue__max=69, morale__current=2), path) for path in paths] == [
        7,
        6,
        5,
    ]
    frail = make(GAME, threshold=8, fatigue__max=9, morale__max=5)
    assert [derived(GAME, frail, path) for path in paths] == [1, 1, 1]


def test_purchases_and_a_refund():
    ida = after(
        make(GAME, talents__survie=2, xp__technique=4, xp__physique=13), "raise_talent", talent="survie"
    )
    assert (ida.talents.survie.bonus, ida.xp.technique) == (3, 1)
    with pytest.raises(AgainstTheRules):
        do(GAME, ida, "raise_talent", talent="survie")
    ida = after(after(ida, "raise_threshold"), "raise_endurance")
    assert (ida.threshold, ida.fatigue.max, ida.wounds.max, ida.xp.physique) == (18, 70, 35, 0)
    ida = after(ida, "refund")
    assert (ida.threshold, ida.fatigue.max, ida.wounds.max, ida.xp.physique) == (18, 60, 30, 6)
    ida = after(ida, "raise_morale")
    assert (ida.morale.max, ida.morale.current, ida.xp.physique) == (11, 11, 1)
    assert [entry.amount for entry in ida.ledger] == [-3, -7, -6, 6, -5]


def test_an_award_is_dated_and_cannot_be_refunded():
    paid = after(make(GAME), "award_xp", domain="science", amount=3, note="Le puits")
    assert (paid.xp.science, paid.ledger[0].date, paid.ledger[0].note) == (3, "2026-03-14", "Le puits")
    with pytest.raises(Refused):
        do(GAME, paid, "refund")


def test_a_modifier_changes_what_is_charged():
    taught = make(GAME, xp__physique=5, modifiers=[{"target": "threshold_cost", "amount": -2}])
    assert after(taught, "raise_threshold").xp.physique == 0


def test_a_chosen_refund_respects_what_depends_on_it():
    ida = make(GAME, xp__science=30, talents__botanique=2)
    with pytest.raises(AgainstTheRules):
        do(GAME, ida, "buy_ouvrage", name="Substance")
    for talent in ("zoologie", "botanique", "botanique"):
        ida = after(ida, "raise_talent", talent=talent)
    ida = after(after(ida, "trade_for_die", talent="botanique"), "buy_ouvrage", name="Substance")
    assert (str(ida.talents.botanique), ida.xp.science) == ("+1D6", 14)
    for entry in ida.ledger[1:3]:
        with pytest.raises(AgainstTheRules):
            do(GAME, ida, "refund", entry=entry.id)
    ida = after(after(after(ida, "refund", entry=ida.ledger[0].id), "refund"), "refund")
    assert (str(ida.talents.botanique), ida.talents.zoologie.rank, ida.ouvrages, ida.xp.science) == (
        "+3",
        0,
        (),
        27,
    )


def test_trading_a_die():
    ida = make(GAME, talents__survie="1D6+3")
    assert str(after(ida, "trade_for_die", talent="survie", back=True).talents.survie) == "+7"
    for params in ({"talent": "survie"}, {"talent": "forcer", "back": True}):
        with pytest.raises(Refused):
            do(GAME, ida, "trade_for_die", **params)
