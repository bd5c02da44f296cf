"""The law of play.

Every action can succeed. Its odds are those of really playing it. The dead do nothing. Whatever changes a
gauge or a state says so. Undoing everything restores the start.
"""

import itertools
import random
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from functools import cache
from math import factorial, prod

import pytest
from PySide6.QtWidgets import QApplication

from desktop._storage.file_format import FileContent, encode, load
from rules import game_ids
from rules._core import engine
from rules._core.context import ActionContext, FirstRoll
from rules._dice.dice import Check
from rules._dice.odds import odds_of
from rules._model import paths
from rules._model.errors import FeuilletError
from rules._party.record import summary_of
from rules._play import lookup
from rules._play.action import Request
from rules._play.runner import resolve
from rules._registry import load_game
from tests.desktop.board import undo_all
from tests.laws.tables import attempt, each_choice_of, every_action, made_up, table_of, unusual_tables
from tests.playing import RUNNER, FirstDice
from tests.using import wait_until_saved
from ui._language import translate

MOST_THROWS = 130


@cache
def successes_of(game_id):
    """Play until each action has succeeded. Return by action its successes, each with the table before it."""
    game, rng = load_game(game_id), random.Random(21)
    tables, successes = [table_of(game)], {(each.mode, each.action): [] for each in every_action(game)}

    def play(loaded, request):
        if played := attempt(rng, loaded, request):
            successes[request.mode, request.action].append((loaded, request, played))
            if played.changed or played.loaded.party.fight != loaded.party.fight:
                tables.append(played.loaded)
        return played

    def play_with_its_offers(loaded, request):
        if played := play(loaded, request):
            for offer in offers_at(played):
                play(played.loaded, offer)

    for bare in every_action(game) * 5:
        loaded = rng.choice(tables)
        play_with_its_offers(loaded, made_up(rng, game, loaded, bare))
    for name, action in lookup.PARTY_ACTIONS.items():
        for request in each_choice_of(tables[0], Request("party", name)) if action.aiming else ():
            play_with_its_offers(tables[0], request)
    for loaded in itertools.chain(unusual_tables(rng, game), tables[:150]):
        for bare in (each for each in every_action(game) if not successes[each.mode, each.action]):
            for on in (
                [("ana", "bor"), ("ana", "bor"), ("bor", "ana")] if bare.game else [("ana",), ("ana",), None]
            ):
                if loaded.has("ana") and loaded.has("bor"):
                    play(loaded, made_up(rng, game, loaded, bare, on))
    for loaded in unusual_tables(rng, game) if missing_from(successes, party=False) else ():
        for bare in (each for each in every_action(game) if not successes[each.mode, each.action]):
            on = ("ana", "bor") if bare.game else ("ana",)
            play(loaded, made_up(rng, game, loaded, bare, on)._replace(anyway=True))
    return successes


def offers_at(played):
    for row in played.loaded.party.pending[-1:]:
        yield Request("party", "settle", params={"entry": row.id, "dismiss": True})
    for entry in played.entries:
        for offer in entry.report.follow_ups[:2]:
            row_id = entry.participants[offer.subject]
            others = [each for each in entry.participants if each != row_id]
            for target in ([], others[:1]):
                with suppress(FeuilletError):
                    request = lookup.request_for(played.loaded, offer.action, [row_id], target, offer.params)
                    if request.mode != "kind":
                        yield request._replace(params=offer.params)


def missing_from(successes, *, party):
    return {action for (mode, action), found in successes.items() if not found and (party or mode != "party")}


def test_every_action_of_a_game_can_succeed(game_id):
    assert missing_from(successes_of(game_id), party=False) == set()


def test_every_action_of_a_party_can_succeed():
    """Some, such as initiative, need a game that has the rule."""
    missing = set(lookup.PARTY_ACTIONS)
    for game_id in game_ids():
        missing = missing and missing & missing_from(successes_of(game_id), party=True)
    assert missing == set()


def throws_of(groups):
    """Each way that the dice can fall, whatever their order within a group, with its chance."""
    ways = []
    for dice in groups:
        sides = (-1, 0, 1) if dice.fate else range(1, dice.faces + 1)
        throws = itertools.islice(
            itertools.combinations_with_replacement(sides, dice.number), MOST_THROWS + 1
        )
        ways.append([(faces, Fraction(orders_of(faces), len(sides) ** dice.number)) for faces in throws])
    if prod(map(len, ways)) > MOST_THROWS:
        return []
    return [
        ([face for faces, _chance in throw for face in faces], prod(chance for _faces, chance in throw))
        for throw in itertools.product(*ways)
    ]


def orders_of(faces):
    return factorial(len(faces)) // prod(map(factorial, Counter(faces).values()))


def report_of(loaded, request, dice):
    return resolve(loaded, request, ActionContext(dice, anyway=request.anyway))[1][0].report


def test_the_odds_are_those_of_really_playing(game_id):
    compared = set()
    for action, successes in successes_of(game_id).items():
        for loaded, request, played in successes[:8]:
            first = RUNNER.preview(loaded, request)
            if action in compared or not isinstance(first, FirstRoll) or len(played.entries) != 1:
                continue
            roll, report = first.roll, played.entries[0].report
            is_test = isinstance(roll, Check)
            # A roll without outcomes is compared on the total that the action reports.
            if not (report.outcome if is_test else "total" in report.facts and not report.outcome):
                continue
            seen, with_highest = Counter(), Counter()
            for faces, chance in throws_of(roll.pool if is_test else [each.dice("") for each in roll.pools]):
                report = report_of(loaded, request, FirstDice(faces))
                seen[report.outcome if is_test else report.facts["total"]] += chance
                if loaded.stored("ana").game.file:
                    report = report_of(loaded, request, FirstDice(faces, then_highest=True))
                with_highest[report.outcome if is_test else report.facts["total"]] += chance
            # Where a later die decides, the manual's examples check the odds.
            if seen and seen == with_highest:
                shown = roll.odds() if is_test else odds_of(roll)
                assert {key: chance for key, chance in shown.items() if chance} == seen, request
                compared.add(action)
    assert len(compared) >= 2


def killed(loaded, row_id):
    """The table with that row dead, by whichever box of its sheet does it; None if its game has no death."""
    character = loaded.stored(row_id).character
    boxes = (name for name, value in character.__dict__.items() if value is False)
    tables = (loaded.put(row_id, paths.put(character, name, True)) for name in boxes)
    return next((each for each in tables if each.participant(row_id).dead), None)


def test_the_dead_do_nothing(game_id):
    game, rng, acted, tried = load_game(game_id), random.Random(2), set(), 0
    if killed(table_of(game), "ana") is None:
        pytest.skip("nobody dies in this game")
    for action, successes in successes_of(game_id).items():
        for loaded, request, played in [each for each in successes if not each[1].anyway][:3]:
            for row_id in request.on or played.record.subjects:
                if row_id not in loaded.ids() or lookup.action_of(loaded, request).allows_dead:
                    continue
                tried += 1
                table = killed(loaded, row_id) or loaded
                after = attempt(rng, table, request)
                if after and row_id in after.loaded.ids():
                    took_part = any(row_id in entry.participants for entry in after.entries)
                    if took_part or after.loaded.stored(row_id) != table.stored(row_id):
                        acted.add(action)
    assert tried > 20 and acted == set()


def test_whatever_changes_a_gauge_or_a_state_says_so(game_id):
    game, silent, changes = load_game(game_id), set(), 0
    for action, successes in successes_of(game_id).items():
        for loaded, _request, played in successes:
            summary = summary_of(played.record)
            said = translate(summary.text).casefold() if played.record.text else ""
            for row_id in set(loaded.ids()) & set(played.loaded.ids()):
                old, new = (each.participant(row_id).character for each in (loaded, played.loaded))
                left = {translate(each.label): each.left for each in game.summary(old).gauges}
                moved = [
                    translate(each.label)
                    for each in game.summary(new).gauges
                    if left.get(translate(each.label), each.left) != each.left
                ]
                before, after = ({s.id: s.label for s in engine.states_of(game, each)} for each in (old, new))
                moved += [translate((before | after)[key]) for key in before.keys() ^ after.keys()]
                changes += len(moved)
                silent |= {(action, label) for label in moved if label.casefold() not in said}
    assert changes > 10 and silent == set()


def test_undoing_everything_restores_the_start(game_id, launch, tmp_path, qtbot):
    game, rng, start = load_game(game_id), random.Random(5), table_of(load_game(game_id))
    files = {f"{each.character.name}.json": each.character for each in start.members.values()}
    files["party.json"] = start.party
    for name, value in files.items():
        (tmp_path / name).write_bytes(encode(FileContent(value)))
    window = launch(tmp_path / "Ana.json", tmp_path / "party.json")
    controller, sheet, workspace = window.view.controller, window.tabs.all[0].view_model, window.workspace
    workspace.random.seed(5)
    for _step in range(150):
        loaded = controller.loaded
        gauges = [each.path for each in game.summary(sheet.model).gauges if each.path]
        if gauges and rng.random() < 0.25:  # The keys of a number make one step, even around an undo.
            path = rng.choice(gauges)
            for value in rng.sample([0, 1, 2, 3, paths.get(sheet.model, path) or 0], 2):
                sheet.set(path, value, ("typing", path))
        elif rng.random() < 0.15:
            rng.choice([workspace.undo, workspace.undo, workspace.redo])()
        else:
            with suppress(FeuilletError):
                workspace.perform(
                    controller.action(made_up(rng, game, loaded, rng.choice(every_action(game))))
                )
        if rng.random() < 0.2:
            QApplication.processEvents()
    assert workspace.stack.count() > 20
    wait_until_saved(qtbot, window)
    undo_all(qtbot, window)
    assert {name: load(tmp_path / name).value for name in files} == files


def test_no_play_is_too_long_to_undo(sheet_of):
    view_model = sheet_of("ami").view_model
    start, workspace = view_model.model, view_model.workspace
    view_model.document.blockSignals(True)  # Redrawing the sheet each time would only be slow.
    for step in range(1200):
        workspace.commit("", {view_model.document: start.replace(threshold=step)}, None)
    workspace.stack.setIndex(0)
    assert view_model.document.value == start
