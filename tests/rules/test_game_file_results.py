"""Results that game files once got wrong, in both formats."""

from fractions import Fraction

import pytest

from rules._dice.notation import parse_dice
from rules._dice.odds import odds_of
from rules._model import paths
from rules._model.parsing import read
from rules._registry import compiled
from rules._upgrade import is_older, upgraded
from tests.games.manual import FIRST, OLD, first_roll, play
from ui._language import translate


@pytest.fixture(params=[1, 2])
def game_with(request):
    def build(more="", old="", new=""):
        return compiled(FIRST.replace("format = 2", f"format = {request.param}").replace(old, new) + more)

    return build


def test_a_roll_that_is_no_plain_sum_has_the_odds_of_its_total(game_with):
    game = game_with('[actions.hit]\nlabel = "Hit"\nroll = "max(0, d8 - 1)"')
    roll = first_roll(game, "hit", game.character())
    assert (odds_of(roll), roll.bounds) == (dict.fromkeys(range(8), Fraction(1, 8)), (0, 7))


@pytest.mark.parametrize(
    "dice", ["4d6kh3", "3d6!", "d%", "3d6!2", "2D20kl1", "4d6dl1", "1D+2", "(1d8+2)x2", "4dF"]
)
def test_a_file_and_a_free_roll_read_dice_alike(game_with, dice):
    game = game_with(f'[actions.hit]\nlabel = "Hit"\nroll = "{dice}"')
    assert odds_of(first_roll(game, "hit", game.character())) == odds_of(parse_dice(dice))


def test_an_options_figures_leave_with_it_and_come_by_any_way():
    game = compiled(OLD)
    port = game.character().replace(origine="port")
    assert [each.traits.ruse for each in (port, port.replace(origine="cour"))] == [3, 2]
    assert read(game.character, {"origine": "port"}).traits.ruse == 3
    assert read(game.character, {"origine": "port", "traits": {"ruse": 5}}).traits.ruse == 5
    assert paths.put(port, "traits.ruse", 5).replace(origine="cour").traits.ruse == 5


@pytest.mark.parametrize(("ruse", "after"), [(3, 2), (2, 2), (4, 4)])
def test_a_sheet_of_the_last_release_keeps_its_figures_until_its_choice_changes(ruse, after):
    game = compiled(OLD)
    old = read(game.character, {"definition": "", "origine": "port", "traits": {"ruse": ruse}})
    assert (old.replace(peur=1).traits.ruse, old.replace(origine="cour").traits.ruse) == (ruse, after)


def test_a_bonus_is_taken_back_from_what_was_typed_since(game_with):
    game = game_with(
        '[fields.born]\nlabel = "?"\noptions.a = { label = "A", set.ruse = "ruse + 1" }\noptions.b = "B"'
    )
    raised = paths.put(game.character().replace(born="a"), "traits.ruse", 5)
    assert raised.replace(born="b").traits.ruse == 4


def test_two_sets_that_reach_one_field_add_up(game_with):
    scores = 'params.a = { label = "A", among = "traits" }\nparams.b = { label = "B", among = "traits" }'
    game = game_with(f'[actions.train]\nlabel = "?"\n{scores}\nset = {{ a = "a + 1", b = "b + 1" }}')
    assert play(game, "train", game.character(), a="force", b="force")[0].traits.force == 4


def test_a_track_never_holds_more_than_its_maximum(game_with):
    track = '[fields.stress]\ntype = "track"\nlabel = "?"\nmax = "force"\n'
    game = game_with(track + '[derived.free]\nlabel = "?"\nformula = "stress.max - stress"')
    assert game.derive(game.character(stress=3))["free"].value == 0


def test_a_field_keeps_its_value_when_it_moves_to_another_group(game_with):
    moved = game_with(
        '[groups.mind]\nlabel = "?"\nfields.ruse = { label = "Ruse", default = 1 }', ', ruse = "Ruse"', ""
    )
    there = upgraded(game_with().character(traits={"ruse": 5}), moved).character
    assert there.mind.ruse == 5 and paths.unknown_in_sheet(there) == []
    assert upgraded(there, game_with()).character.traits.ruse == 5


def test_an_older_version_is_said_to_be_so_and_gives_back_what_it_could_not_hold(game_with):
    older, newer = game_with(), game_with("", "max = 5", "max = 10")
    strong = newer.character(traits={"force": 8})
    assert is_older(older, strong) and not is_older(newer, older.character())
    back = upgraded(strong, older)
    assert "older" in translate(back.changes[0]) and back.character.traits.force == 2
    assert upgraded(back.character, newer).character.traits.force == 8


def test_a_character_remembers_the_versions_that_it_has_left(game_with):
    older, newer = game_with(), game_with("", "Ruse", "Malice")
    assert is_older(older, upgraded(older.character(), newer).character)
