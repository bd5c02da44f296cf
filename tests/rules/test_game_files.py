"""The language of game files: the manual's examples, odds against icepool, faults, and fuzzing."""

import random
import re
from fractions import Fraction

import icepool
import pytest

from desktop._game_files import installed_path, read_text, shipped_ids
from rules._core import engine
from rules._core.actions import Participants
from rules._core.context import ActionContext, RandomDice, TypedDice
from rules._core.powers import stat_block_of
from rules._game_files import keys
from rules._game_files.game import check_whole, compile_game
from rules._model.errors import FeuilletError, Invalid, Refused
from rules._registry import load_game
from tests.games.manual import ADDED, FIRST, MANUAL, OLD, WHOLE
from tests.playing import do, make
from ui._language import set_language, translate
from ui._resources import RESOURCES


def with_roll(condition, more=""):
    outcomes = f'outcomes.yes = {{ label = "y", when = "{condition}" }}\noutcomes.no = "n"'
    return compile_game(f'{FIRST}\n[actions.try]\nlabel = "?"\n{more}\n{outcomes}')


def odds_of(game, action="try", **params):
    roll = engine.dry_run(
        lambda context: engine.perform(engine.action_named(game, action), game.character(), params, context)
    )
    return {str(outcome): chance for outcome, chance in roll.roll.odds().items()}


def test_the_manuals_games_are_sound_and_it_names_every_key_and_icon():
    for text in (FIRST, FIRST + ADDED[0], WHOLE):
        check_whole(compile_game(text))
    assert [each for each in keys.ALL if not re.search(rf"[`\[ .]{each}[`\] ,.]", MANUAL)] == []
    assert ", ".join(keys.ICONS) in MANUAL
    assert all((RESOURCES / "icons" / f"{each}.svg").is_file() for each in keys.ICONS)


def test_a_game_of_format_1_keeps_its_meaning():
    check_whole(game := compile_game(OLD))
    assert odds_of(game, "test", trait="force")["reussite"] == Fraction(7, 12)
    anne = game.file.example()
    pair, report = engine.perform_group(
        game.group_actions[0],
        Participants((anne, game.character()), None),
        {"arme": "Sabre"},
        ActionContext(TypedDice("3 4 7")),
    )
    assert (report.outcome, report.facts, pair.characters[1].vie.lost) == ("touche", {"marge": 4}, 7)
    scared = engine.perform_group(
        game.group_actions[0],
        Participants((game.character(peur=3), anne), None),
        {},
        ActionContext(TypedDice("1 1")),
    )[0].characters[0]
    assert (scared.peur, scared.vie.lost) == (0, 2)


@pytest.mark.parametrize(
    ("formula", "value"), re.findall(r"^\| `([^`]+)` \| ([0-9]+) \|$", MANUAL, re.MULTILINE)
)
def test_the_manuals_formulas(formula, value):
    game = compile_game(f'{WHOLE}\n[derived.it_is]\nlabel = "?"\nformula = "{formula}"')
    assert game.derive(game.character())["it_is"].value == int(value)


@pytest.mark.parametrize(
    ("condition", "chance"), re.findall(r"^\| `([^`]+)` \|.*\| ([0-9]+/[0-9]+) \|$", MANUAL, re.MULTILINE)
)
def test_the_manuals_dice(condition, chance):
    assert odds_of(with_roll(condition))["yes"] == Fraction(chance)


@pytest.mark.parametrize(
    ("formula", "die"),
    [
        ("best(5d8, 3)", icepool.d8.highest(5, 3)),
        ("worst(4d6, 2) + 1d4", icepool.d6.lowest(4, 2) + icepool.d4),
        ("count(12d10, it >= 8)", 12 @ icepool.d10.map(lambda face: int(face >= 8))),
        ("highest(2d6!2)", icepool.d6.explode(depth=2).highest(2)),
        ("same(5d6)", icepool.d6.pool(5).largest_count()),
        ("run(5d6)", icepool.d6.pool(5).largest_straight()),
    ],
)
def test_odds_are_icepools(formula, die):
    for least in list(die.outcomes())[1::3]:
        assert odds_of(with_roll(f"{formula} >= {least}"))["yes"] == die.probability(">=", least)


def test_a_die_explodes_to_its_depth_and_too_many_ways_are_refused():
    game = with_roll("total > 12", 'roll = "2d6!2"')
    report = engine.perform(game.actions[-1], game.character(), {}, ActionContext(TypedDice("6 2 6 6")))[1]
    assert report.facts["total"] == 20
    with pytest.raises(Refused):
        odds_of(with_roll("best(10d10, 8) > 50"))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("2 * force", "2 * forse", "Did you mean “force”"),
        ("2 * force", "2 * vie", "circle: vie_max → vie_max"),
        ("2 * force", "2 * (force", "stops too soon"),
        ("2 * force", "2d6", "dice cannot be rolled here"),
        ("2 * force", "__import__('os')", "is unknown"),
        ("2 * force", "(" * 40 + "1" + ")" * 40, "levels of brackets"),
        ('"2d6 + trait"', '"2d6!12 + trait"', "9 times at most"),
        ('"2d6 + trait"', "2d6 + trait", "goes in quotes"),
        ('"Corsaires"', "“Corsaires”", "curly quotes"),
        ('"Corsaires"', '"Corsaires”', "curly quotes"),
        ('label = "Traits"', 'lable = "Traits"', "Did you mean “label”"),
        ("default = 2", 'default = "deux"', "whole number"),
        ("vie = { type", 'title = "Titre"\nvie = { type', "keeps the name “title”"),
        ("vie = { type", 'santé = "x"\nvie = { type', "cannot have accents"),
        ("max = 5", "min = 1", "given twice"),
        ("set.vie", "set.vie_max", "cannot be set"),
        ('tone = "bad"', 'tone = "bda"', "Did you mean “bad”"),
        ("format = 2", "format = 3", "needs an update"),
    ],
)
def test_a_fault_names_its_line_and_its_cause(old, new, cause):
    with pytest.raises(Invalid) as fault:
        compile_game(FIRST.replace(old, new))
    told = translate(fault.value.message)
    assert cause in told
    if "default" not in old:  # a group's keys are read for each of its fields
        assert told.startswith(f"line {FIRST[: FIRST.index(old)].count(chr(10)) + 1}: ")
    set_language("fr")
    assert translate(fault.value.message).startswith("ligne ")


def test_a_keyword_in_capitals_and_a_number_in_quotes_are_read():
    game = compile_game(FIRST.replace('"damage"', '"Damage"').replace("default = 2", 'default = "3"'))
    assert (game.actions[1].kind, game.character().traits.force) == ("damage", 3)


def test_any_formula_is_refused_with_a_message_or_plays():
    words = [
        "force",
        "ruse",
        "vie",
        "traits",
        "it",
        "2",
        "0",
        "1.5",
        "999999999",
        "d6",
        "2d6",
        "4dF",
        "3d6!1",
        *("4d6kh3", "d%", "x2", "1D", "has(", "dice(", "top(", "self.force", "previous.total"),
        "d(",
        "+",
        "-",
        "*",
        "/",
        "(",
        ")",
        "(",
        ")",
        ",",
        ">",
        "==",
        "and",
        "not",
        "if(",
        "sum(",
        "count(",
        "best(",
        "same(",
        "pick(",
        "round(",
        "[x]",
        "'a'",
        "!",
        "é",
    ]
    rng, played = random.Random(1), 0
    for _try in range(600):
        formula = " ".join(rng.choices(words, k=rng.randint(1, 6)))
        try:
            game = with_roll(formula)
            action = game.actions[-1]
            engine.perform(action, game.character(), {}, ActionContext(RandomDice(rng.randint)))
            first = engine.dry_run(
                lambda context, g=game, a=action: engine.perform(a, g.character(), {}, context)
            )
        except FeuilletError as error:
            assert translate(error.message)
            continue
        played += 1
        assert isinstance(first, tuple) or sum(first.roll.odds().values()) == 1
    assert played > 30


@pytest.mark.parametrize("whole", [OLD, WHOLE], ids=["format 1", "format 2"])
def test_any_value_in_the_wrong_place_is_refused_with_a_message_or_plays(whole):
    rng, places = random.Random(2), list(re.finditer(r'(?<== )("[^"]*"|-?[0-9]+|true|\[[^\]]*\])', whole))
    for place in rng.sample(places, 100):
        value = rng.choice(
            [
                '"force"',
                '"armes"',
                '""',
                "-7",
                "1.5",
                "true",
                "[]",
                "[1]",
                '["vie"]',
                "{}",
                "{ a = 1 }",
                "1979-05-27",
                "nan",
            ]
        )
        try:
            check_whole(game := compile_game(whole[: place.start()] + value + whole[place.end() :]))
        except Invalid as error:
            assert translate(error.message).startswith("line "), (place[0], value)
            continue
        for character in (game.character(), game.file.example(), game.foe.make(game.foe.params())):
            assert stat_block_of(character).defences and game.summary(character).gauges


@pytest.mark.parametrize("game_id", shipped_ids())
def test_a_shipped_game_is_short_and_credited(game_id):
    lines = read_text(installed_path(game_id)).splitlines()
    assert sum(map(len, lines)) <= 70_000  # Every character carries it.
    check_whole(load_game(game_id))
    assert "Creative Commons" in translate(compile_game("\n".join(lines)).info.attribution)


@pytest.mark.parametrize(
    ("game_id", "action", "params", "odds"),
    [
        ("blades", "action_roll", {"rating": "hunt", "bonus": 3}, "1/8 49/108 25/72 2/27"),
        ("blades", "action_roll", {"rating": "hunt"}, "3/4 2/9 1/36 0"),
        ("fate", "test", {"skill": "will", "difficulty": 0}, "31/81 19/81 26/81 5/81"),
        ("fate", "test", {"skill": "will", "difficulty": 4, "bonus": 2}, "22/27 10/81 5/81 0"),
        ("dungeon_world", "move", {"stat": "wisdom", "bonus": -1}, "7/12 1/3 1/12"),
    ],
)
def test_the_shipped_games_odds(game_id, action, params, odds):
    found = odds_of(compile_game(read_text(installed_path(game_id))), action, **params)
    assert " ".join(map(str, found.values())) == odds


def test_in_dungeon_world_only_the_best_armor_and_weapon_count():
    game = compile_game(read_text(installed_path("dungeon_world")))
    shield = {"id": "s", "modifiers": [{"target": "armor", "amount": 1}]}
    gear = [{"id": "a", "worn": 1, "edge": 1}, {"id": "b", "worn": 3, "edge": 1}, shield]
    derived = game.derive(game.character(gear=gear))
    assert (derived["armor"].value, derived["damage_bonus"].value) == (4, 1)


def test_an_effect_stops_at_the_maximum_of_its_gauge():
    game = load_game("dungeon_world")
    hurt = do(game, make(game), "damage", amount=3, piercing=True)[0]
    assert (hurt.hp.lost, do(game, hurt, "heal", amount=99)[0].hp.lost) == (3, 0)
