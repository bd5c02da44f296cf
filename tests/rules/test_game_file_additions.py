"""What the second format adds, played on the manual's game."""

from fractions import Fraction

import pytest

from rules._core import engine
from rules._core.arrangement import paths_in
from rules._core.context import MoreDice
from rules._core.creation import Questions
from rules._core.powers import stat_block_of
from rules._game_files.game import check_whole, compile_game
from rules._model import paths
from rules._model.errors import AgainstTheRules, Invalid
from rules._model.parsing import read
from rules._registry import compiled
from tests.games.manual import FIRST, WHOLE, corsaires, first_roll, play, play_on, told
from ui._language import translate


@pytest.fixture
def game():
    return corsaires()


@pytest.fixture
def anne(game):
    return game.file.example()


def sailor(game, **figures):
    return game.foe.make(read(game.foe.params, {"vie_max": 9, "defense": 8, **figures})).replace(
        name="Matelot"
    )


def entries(character, path="talents"):
    return [each.entry for each in paths.get(character, path)]


def test_damage_dice_are_rolled_only_on_a_hit_and_the_odds_are_those_of_the_attack(game, anne):
    after, report = play_on(game, "attaque", [anne, sailor(game)], "1 2", arme="sabre")
    assert (report.outcome, "coup" in report.facts) == ("rate", False)
    after, report = play_on(game, "attaque", [anne, sailor(game)], "2 3 7", arme="sabre")
    assert (report.facts, after.characters[1].vie.lost) == ({"coup": 7, "total": 8}, 7)
    with pytest.raises(MoreDice) as more:
        play_on(game, "attaque", [anne, sailor(game)], "2 3", arme="sabre")
    assert translate(more.value.message) == "Still needed: 1D8 (Dégâts)."
    check = first_roll(game, "attaque", anne, arme="sabre", target_defense=8)
    assert (translate(check.formula), check.odds()["rate"]) == ("2D6", Fraction(1, 6))


def test_an_offer_sees_the_dice_of_the_roll_before_it(game, anne):
    (offer,) = play_on(game, "attaque", [anne, sailor(game)], "1 2", arme="sabre")[1].follow_ups
    after, report = play_on(game, offer.action, [anne, sailor(game)], "2 4", **offer.params)
    assert offer.lapses and (report.facts["total"], report.outcome) == (8, "touche")
    assert (after.characters[0].chance.lost, after.characters[1].vie.lost) == (1, 4)


def test_an_attack_from_the_sheet_asks_for_the_defence_and_tells_the_damage(game, anne):
    report = play(game, "attaque", anne, "6 6 5 3", arme="sabre", target_defense=8)[1]
    assert "For the target: Vie −8." in told(report) and "For the target: Empoisonné." in told(report)


def test_several_targets_share_one_roll_and_each_has_its_own(game, anne):
    after, _report = play_on(game, "grenade", [anne, sailor(game), sailor(game)], "6 4 3 1")
    assert [each.vie.lost for each in after.characters[1:]] == [3, 7] and after.shared.poudre.lost == 1


def test_an_action_goes_over_every_ticked_row(game, anne):
    ticked = play(game, "competence", anne, "1", talent="navigation")[0]
    better = play(game, "progres", ticked, "9")[0]
    assert [(each.points, each.coche) for each in better.competences] == [(4, False), (1, False)]
    assert game.derive(better)["competences.navigation.score"].value == 2


def test_a_rest_refills_a_column_and_lifts_a_state(game, anne):
    spent = play(game, "give_state", paths.put(anne, "armes.pistolet.coups.lost", 2), state="empoisonne")[0]
    assert [(each.id, each.turns) for each in engine.states_of(game, spent)] == [("empoisonne", 3)]
    assert game.derive(spent)["defense"].value == game.derive(anne)["defense"].value - 2
    rested = play(game, "repos", spent)[0]
    assert (rested.armes, rested.temporary_states) == (anne.armes, ())


def test_a_row_that_does_not_suit_is_not_offered_and_is_refused(game, anne):
    armed = paths.append(anne, "armes", {"id": "rum", "name": "Rhum", "entry": "flasque"})
    assert [translate(each.label) for each in stat_block_of(armed).attacks] == [
        "Sabre",
        "Pistolet",
        "Grenade",
    ]
    with pytest.raises(AgainstTheRules):
        play(game, "attaque", armed, "1 1", arme="rum")


def test_effects_can_be_formulas_dice_and_floors(game, anne):
    captain = game.derive(paths.put(anne.replace(niveau=3), "traits.ruse", 0))
    assert (captain["poing"].value, captain["vie_max"].value, captain["defense"].value) == ("1D3+1D4", 15, 8)
    assert captain["competences.navigation.score"].value == 4


def test_a_level_opens_a_choice_which_sleeps_when_the_level_is_taken_back(game, anne):
    third = anne.replace(niveau=3)
    assert list(map(translate, game.creation.pending(third))) == ["Talents: 2 to choose"]
    asking = next(each for each in game.creation.steps[1].parts if isinstance(each, Questions))
    cards = asking.question(asking.keys(third)[0]).options(third)
    assert [(translate(each.label), each.chosen) for each in cards] == [
        ("Coriace", True),
        ("Increvable", False),
    ]
    chosen = cards[1].choose(third)
    assert game.derive(chosen)["vie_max"].value == 18
    first = chosen.replace(niveau=1)
    assert entries(first) == ["vif", "coriace"] and game.creation.pending(first) == []
    assert first.replace(niveau=3).talents == chosen.talents


def test_what_a_choice_gave_leaves_with_it_and_what_was_written_on_it_comes_back(game, anne):
    noted = paths.put(anne, "talents.vif.texte", "Mine")
    courtier = noted.replace(origine="cour")
    assert (entries(courtier), courtier.traits.ruse) == (["coriace"], 2)
    assert paths.get(courtier.replace(origine="port"), "talents.vif.texte") == "Mine"
    assert entries(paths.remove(anne, "talents.vif").replace(peur=1)) == ["coriace"]


def test_each_sees_only_its_own_fields_and_actions(game, anne):
    def shown(character):
        return {path for each in game.arrangement.of(character).sections for path in paths_in(each)}

    foe = sailor(game, attack="Gaffe", attack_bonus=2)
    assert "faveur" not in shown(anne) and "faveur" in shown(anne.replace(origine="cour"))
    assert shown(foe) == {"vie_max", "defense", "traits.ruse", "instinct", "attaques"}
    assert {"frapper", "attaque"} & {each.id for each in engine.listed_actions(foe)} == {"frapper"}
    assert (foe.competences, [each.params for each in stat_block_of(foe).attacks]) == (
        (),
        [{"coup": "attack"}],
    )


def test_a_consequence_reads_a_house_rule_and_a_table_of_texts(game, anne):
    scared = paths.put(anne, "options.mortel", True).replace(peur=4)
    after, report = play(game, "soins", scared, "5", amount=0)
    assert after.vie.lost == 7 and "Un œil en moins" in told(report)


def test_no_die_and_no_formula_is_shown_as_written():
    game = compiled(
        FIRST.replace('"2d6 + trait"', '"2d6 + (force - 2) d6 + if(ruse > 1, 1, 0) + max(force, ruse)"')
    )
    check = first_roll(game, "test", game.character(), trait="force")
    assert [translate(each) for each in (check.formula, *(term.label for term in check.bonus.terms))] == [
        "2D6",
        "Ruse > 1",
        "From Force and Ruse",
    ]
    assert "0D6" not in told(play(game, "test", game.character(), "1 1", trait="force")[1])


def faults_of(*changes):
    text = WHOLE
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    with pytest.raises(Invalid) as fault:
        check_whole(compile_game(text))
    return translate(fault.value.message).split("\n")


MISTAKES = [
    ("2 * force", "2 * forse", "Did you mean “force”"),
    ('type = "track"', 'type = "trak"', "Did you mean “track”"),
    ("7 [Base] + palier(ruse)", "7 + poids", "“poids” is a column of a list, which is not allowed here"),
    ('set.vie = "vie + amount"', 'set.vie = "target.vie"', "needs an action that has a target"),
    ('tags = ["lame"], de = "1d8"', 'tags = ["lame"], de = "huit"', "not a roll"),
    ('take.talents = ["vif"]', 'take.talents = ["viff"]', "Did you mean “vif”"),
    ('label = "Faveur du roi"', 'label = "Faveur du roi"\nroll = "1d6"', "exists, but not here"),
]


def test_every_fault_is_told_at_once_and_nothing_that_only_follows_from_one():
    faults = faults_of(*(each[:2] for each in MISTAKES))
    assert len(faults) == len(MISTAKES)
    for old, _new, cause in MISTAKES:
        line = WHOLE[: WHOLE.index(old)].count("\n") + 1
        assert any(cause in each and abs(int(each.split()[1].rstrip(":")) - line) <= 1 for each in faults), (
            cause
        )


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('effects.vie_max = "niveau"', 'effects.vie_max = "vie"', "circle: vie_max → vie_max"),
        (
            'do = { action = "degats", on = "target", amount = "coup" }',
            'do = "attaque"',
            "circle: attaque → attaque",
        ),
        ("previous.total", "previous.totl", "no action that leads here"),
        ("has(tags, 'potion')", "has(tags, 'potoin')", "Did you mean “potion”"),
        ("format = 2", 'format = 2\ninclude = ["../a.toml"]', "same folder"),
        ("effects.vie_max = -1", "effects.force = -1", "“force” is a field, which is not allowed here"),
    ],
)
def test_a_fault_of_the_second_format_names_its_cause(old, new, cause):
    assert cause in faults_of((old, new))[0]


def test_a_key_of_the_second_format_says_so_in_the_first():
    assert any("needs format = 2" in each for each in faults_of(("format = 2", "format = 1")))
