"""The forecast, against the exact odds of duels that are small enough to work out."""

import json
import random
from fractions import Fraction
from functools import cache
from itertools import product
from math import sqrt

import pytest

from rules._party import foes
from rules._party.loaded_party import LoadedParty, Participant
from rules._party.party import Member, Party
from rules._play.forecast import Forecast, Forecaster
from rules._registry import load_game
from ui._language import translate
from ui._text.forecast import headline

FIGHTS = 600


def duel(game_id, hero, foe, fights=FIGHTS):
    form = load_game(game_id).foe
    ours, theirs = (
        foes.from_form(form, each, []).replace(id=name, name=name)
        for name, each in (("hero", hero), ("foe", foe))
    )
    loaded = LoadedParty(Party(members=[Member(id="hero")]), {"hero": Participant("hero", ours)})
    forecaster = Forecaster(loaded, [foes.copy_of(theirs)], random.Random(1).randint)
    for _pause in forecaster.play(fights):
        pass
    return forecaster.so_far()


def exact_chance(healths, blows, goes_first):
    """`blows` gives, for each side, the chance of each amount of damage. Two misses start the round again."""

    @cache
    def wins(mine, theirs, is_my_turn):
        if min(mine, theirs) <= 0:
            return Fraction(mine > 0)
        ours = sum(p * wins(mine, theirs - damage, False) for damage, p in blows[0].items())
        others = sum(p * wins(mine - damage, theirs, True) for damage, p in blows[1].items())
        we_miss, they_miss = (1 - sum(each.values()) for each in blows)
        return (ours + we_miss * others if is_my_turn else others + they_miss * ours) / (
            1 - we_miss * they_miss
        )

    return goes_first * wins(*healths, True) + (1 - goes_first) * wins(*healths, False)


def assert_close(forecast, chance):
    assert abs(forecast.wins / FIGHTS - chance) < 3 * sqrt(chance * (1 - chance) / FIGHTS)
    assert forecast.falls == [("hero", FIGHTS - forecast.wins - forecast.undecided)]


def test_a_duel_of_verne():
    """An attack is 2D6 and Physique, against the three traits and the defence bonus."""
    hero, foe = {"health": 4, "damage": "2", "protection": 6}, {"health": 5, "damage": "3", "protection": 7}
    two_dice = [sum(each) for each in product(range(1, 7), repeat=2)]
    blows = [
        {damage: Fraction(sum(total + 3 >= defence for total in two_dice), 36)}
        for damage, defence in ((2, 11), (3, 10))
    ]
    goes_first = Fraction(sum(one >= other for one, other in product(two_dice, repeat=2)), 36 * 36)
    assert_close(duel("verne", hero, foe), exact_chance((4, 5), blows, goes_first))


def test_a_duel_of_terry():
    """The hero's Physique is too low for any reaction to matter, and either blow is the last."""
    hero, foe = {"pv": 1, "physique": 1, "mental": 60, "attack": "ranged"}, {"pv": 1, "physique": 30}
    forecast = duel("terry", hero, {**foe, "bonus": 90})
    # It dodges a hit of that roll if it rolls under it, and a parry would only halve the blow.
    dodged = sum(Fraction(roll - 1, 100) for roll in range(1, 31)) / 30
    blows = [{1: Fraction(60, 100)}, {1: Fraction(30, 100) * (1 - dodged)}]
    assert_close(forecast, exact_chance((1, 1), blows, Fraction(21, 40)))


def test_a_fight_that_nobody_can_win_stops():
    forecast = duel("verne", {"damage": "0"}, {"damage": "0"}, fights=3)
    assert (forecast.wins, forecast.undecided, forecast.rounds) == (0, forecast.fights, 30)


def test_its_sentence():
    forecast = Forecast(200, 181, 0, 4, [("Kaï", 64), ("Ana", 3)])
    assert translate(headline(forecast)) == "Victory 9 times in 10 · 4 rounds · Kaï falls 1 time in 3"


@pytest.mark.parametrize(
    ("game", "status"), [("ami", 0), ("simulacres", 0), ("terry", 0), ("verne", 0), ("arthur", 1)]
)
def test_the_command_repeats_itself_and_changes_nothing(cli, tmp_path, game, status):
    cli("new", game, hero := tmp_path / "hero.json", "--example", "--name", "Kaï")
    cli("party", "new", party := tmp_path / "party.json", hero)
    cli("do", party, "add_to_encounter", "encounter=Gué", f"game={game}", "name=Gob", "count=2")
    before = hero.read_bytes(), party.read_bytes()
    words = ("forecast", party, "--encounter", "gue", "--fights", 12, "--seed", 4, "--json")
    told = cli(*words, status=status)
    assert told == cli(*words, status=status) and before == (hero.read_bytes(), party.read_bytes())
    if not status:
        forecast = json.loads(told)
        assert forecast["fights"] == 12 == forecast["wins"] + forecast["falls"]["Kaï"] + forecast["undecided"]
        assert forecast["undecided"] < 12
