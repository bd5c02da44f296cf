"""What the players' screen shows of foes."""

from rules._party.loaded_party import LoadedParty, Participant
from rules._party.party import Member, Party
from rules._party.players_view import players_view
from rules._party.record import summary_of
from rules._registry import load_game
from tests.playing import edited, make, run
from ui._language import translate


def table(game_id):
    ana = Participant("ana", make(load_game(game_id), name="Ana"))
    loaded = LoadedParty(Party(members=[Member(id="ana")]), {"ana": ana})
    loaded = run(loaded, "add_foe", game=game_id, name="Rat")
    return loaded, loaded.party.foes[0].id


def test_a_foe_that_is_hidden_later_takes_its_rolls_with_it():
    loaded, rat = table("dungeon_world")
    loaded = run(loaded, "hack_and_slash", "ana", target=rat, dice=[1, 1])
    assert [translate(each.who) for each in players_view(loaded).rolls] == ["Ana → Rat"]
    assert players_view(run(loaded, "mark_foes", rat, hidden=True)).rolls == []


def test_a_foes_state_never_shows_a_figure():
    loaded, rat = table("terry")
    conditions = [{"condition": "empoisonnement", "turns": 3}]
    buffs = [{"name": "Rage 7", "turns": 2}]
    loaded = loaded.put(rat, edited(loaded.stored(rat).character, conditions=conditions, buffs=buffs))
    states = players_view(loaded).rows[1].states
    assert [(translate(each.label), each.turns) for each in states] == [("Poison", None)]


def test_a_foes_hit_is_no_good_news_and_a_dodge_is_no_blow_taken():
    loaded, rat = table("terry")
    loaded = loaded.put("ana", edited(loaded.stored("ana").character, pv__max=30, pv__current=30))
    loaded = run(loaded, "attack", rat, target="ana", dice=[20, 5], ask=True)
    assert translate(summary_of(loaded.party.records[-1]).headline).startswith("Hit · 5 damage")
    assert [each.tone for each in players_view(loaded).rolls] == [""]
    dodge = loaded.party.pending[0].answers[-1]
    loaded = run(loaded, dodge.action, "ana", target=rat, dice=[2], **dodge.params)
    assert translate(summary_of(loaded.party.records[-1]).label) == "Reaction"
