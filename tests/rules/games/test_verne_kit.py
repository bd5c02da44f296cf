"""Verne's lamp, Carnet and Boussole."""

import pytest

from rules._model.errors import AgainstTheRules, Refused
from rules.games.verne._game import GAME
from tests.playing import derived, do, make, warnings
from tests.rules.games.test_verne import LIT, naturalist


def after(character, action, dice=(), **params):
    return do(GAME, character, action, dice, **params)[0]


def uses(character):
    return derived(GAME, character, "notebook.scene_uses"), derived(GAME, character, "notebook.night_uses")


@pytest.mark.parametrize(("minutes", "left", "defence"), [(479, 1, 7), (480, 0, 6), (600, 0, 6)])
def test_the_lamp_lasts_eight_hours(minutes, left, defence):
    later = after(naturalist(lamp=LIT), "pass_time", minutes=minutes)
    assert (later.lamp.minutes_left, derived(GAME, later, "defence")) == (left, defence)
    assert warnings(GAME, later) == []


def test_only_a_shining_lamp_burns():
    out = after(naturalist(lamp=LIT), "put_out_lamp")
    assert after(out, "pass_time", minutes=60) == out
    assert after(after(out, "light_lamp"), "pass_time", minutes=60).lamp.minutes_left == 420


@pytest.mark.parametrize(
    ("lamp", "action"),
    [
        ({}, "light_lamp"),
        (LIT, "light_lamp"),
        ({"owned": True, "broken": True}, "light_lamp"),
        ({"owned": True, "minutes_left": 0}, "light_lamp"),
        ({"owned": True}, "put_out_lamp"),
        ({}, "break_lamp"),
        ({"owned": True, "broken": True}, "break_lamp"),
    ],
)
def test_what_a_lamp_cannot_do(lamp, action):
    with pytest.raises(Refused):
        after(naturalist(lamp=lamp), action, anyway=True)


def test_a_breaking_lamp_blinds_and_lets_the_darkness_in():
    explorer = naturalist(lamp=LIT, in_darkness=True)
    broken = after(explorer, "break_lamp", [3])
    assert (broken.lamp.broken, broken.lamp.lit, broken.blind_rounds) == (True, False, 3)
    assert derived(GAME, broken, "disadvantage.sight") and derived(GAME, broken, "disadvantage.physique")
    assert after(explorer, "break_lamp", blinds=False).blind_rounds == 0


def test_the_notebook_serves_once_a_scene_and_three_times_a_night():
    writer = after(make(GAME), "use_notebook", note="Un")
    assert uses(writer) == (0, 2)
    with pytest.raises(AgainstTheRules):
        after(writer, "use_notebook", note="Deux")
    writer = after(after(writer, "phenomenon"), "use_notebook", note="Deux")
    writer = after(after(writer, "end_scene"), "use_notebook", note="Trois")
    for recharge in ("end_scene", "end_day", "phenomenon"):
        writer = after(writer, recharge)
        assert uses(writer) == (0, 0)
        with pytest.raises(AgainstTheRules):
            after(writer, "use_notebook", note="Quatre")
    writer = after(after(writer, "new_night"), "use_notebook", note="Quatre")
    assert [entry.text for entry in writer.journal] == ["Un", "Deux", "Trois", "Quatre"]
    assert {(entry.date, entry.kind) for entry in writer.journal} == {("2026-03-14", "clue")}


def test_a_phenomenon_is_noted_and_never_banks_a_use():
    noted = after(make(GAME), "phenomenon", note=" La roche chante. ")
    assert uses(noted) == (1, 3)
    assert (noted.journal[0].text, noted.journal[0].kind) == ("La roche chante.", "phenomenon")


@pytest.mark.parametrize("params", [{"in_combat": True}, {"falling": True}, {"note": " "}])
def test_the_gm_may_allow_what_the_notebook_forbids(params):
    params = {"note": "Vite"} | params
    with pytest.raises(AgainstTheRules):
        after(make(GAME), "use_notebook", **params)
    assert uses(after(make(GAME), "use_notebook", anyway=True, **params)) == (0, 2)


@pytest.mark.parametrize("hurry", ["in_combat", "falling"])
def test_a_phenomenon_cannot_be_noted_in_combat_or_in_a_fall_either(hurry):
    spent = make(GAME, notebook__used_this_scene=1)
    with pytest.raises(AgainstTheRules):
        after(spent, "phenomenon", **{hurry: True})
    assert uses(after(spent, "phenomenon", anyway=True, **{hurry: True})) == (1, 3)


def test_a_burnt_notebook_keeps_its_journal_and_never_serves_again():
    ashes = after(after(after(make(GAME), "use_notebook", note="Un"), "burn_notebook"), "new_night")
    assert (uses(ashes), len(ashes.journal)) == ((0, 0), 1)
    for action in ("use_notebook", "phenomenon"):
        with pytest.raises(Refused):
            after(ashes, action, note="Deux", anyway=True)


def test_a_modifier_grants_a_second_use():
    blessed = make(GAME, modifiers=[{"target": "notebook.scene_uses", "amount": 1}])
    assert uses(after(after(blessed, "use_notebook", note="Un"), "use_notebook", note="Deux")) == (0, 1)


@pytest.mark.parametrize(
    ("action", "params", "ready"),
    [("end_scene", {}, False), ("end_scene", {"explored": True}, True), ("new_night", {}, True)],
)
def test_the_compass_recharges(action, params, ready):
    spent = after(make(GAME, compass__owned=True), "use_compass", question="Du métal ?")
    assert derived(GAME, spent, "compass_ready") is False
    assert derived(GAME, after(spent, action, **params), "compass_ready") is ready


@pytest.mark.parametrize(
    ("compass", "params"),
    [
        ({}, {}),
        ({"owned": True, "used": True}, {}),
        ({"owned": True}, {"in_combat": True}),
        ({"owned": True}, {"in_test": True}),
    ],
)
def test_the_compass_has_its_limits(compass, params):
    with pytest.raises(AgainstTheRules):
        after(make(GAME, compass=compass), "use_compass", **params)
