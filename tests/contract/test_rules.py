"""What every game's rules must hold to."""

import json
import random
import re
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtGui import QColor

from desktop._storage.file_format import FileContent, decode, encode
from rules._core import engine
from rules._core.actions import ActionKind, Participants
from rules._core.context import ActionContext, FirstRoll, RandomDice, TypedDice
from rules._core.report_text import explanation
from rules._model import paths
from rules._model.character import Modifier
from rules._model.errors import FeuilletError, Invalid
from rules._model.field_types import field_types_of
from rules._model.values import Sum
from rules._registry import game_info
from tests.contract.samples import any_params, any_value, concrete, example
from tools.samples import field_paths, with_rows
from ui._language import set_language, translate
from ui._model.document import CharacterDocument
from ui._model.view_model import CharacterViewModel
from ui._model.workspace import Workspace
from ui._text.sheet import full_text
from ui._widgets.theme import contrast

ROOT = Path(__file__).parents[2]


def assert_sound(game, character):
    derived = game.derive(character)
    assert derived.keys() == game.derive(game.character()).keys()
    for value in derived.values():
        assert explanation(value) or value.value == 0
        if isinstance(value, Sum):
            lines = [
                (translate(line), term) for line, term in zip(explanation(value), value.terms, strict=True)
            ]
            shown = [int(line.split()[0].replace("−", "-")) for line, term in lines if term.applied]
            assert sum(shown) == value.value
    for notice in [*engine.all_warnings(game, character), *game.todo(character)]:
        paths.get(character, notice.path)
    assert translate(character.title) in full_text(game, character)
    assert decode(encode(FileContent(character)), Path("x")).value == character


def test_the_example_is_legal_and_a_new_character_is_unhurt(game):
    assert engine.all_warnings(game, example(game)) == []
    assert engine.states_of(game, game.character()) == []
    assert all(gauge.left == gauge.max for gauge in game.summary(game.character()).gauges[:1])
    assert_sound(game, example(game))


def test_a_file_comes_back_byte_for_byte(game):
    data = encode(FileContent(example(game), ("a", "b")))
    assert encode(decode(data, Path("x"))) == data
    assert list(json.loads(data)) == [
        "format",
        "version",
        "game",
        "revisions",
        "character",
        *["definitions"] * bool(game.file),
    ]


def test_every_derived_number_takes_the_users_modifiers(game):
    character = example(game)
    for path, value in game.derive(character).items():
        if isinstance(value, Sum):
            blessed = character.replace(modifiers=[Modifier(id="m", name="Blessing", target=path, amount=1)])
            assert any(term[:2] == ("Blessing", 1) for term in game.derive(blessed)[path].terms), path


def test_roles_are_declared_soundly(game):
    roles = [action.kind for action in game.actions if action.kind]
    assert len(roles) == len(set(roles))
    assert {ActionKind.DAMAGE, ActionKind.HEAL, ActionKind.TEST} <= set(roles)
    for action in game.actions:
        assert not action.amount or field_types_of(action.params)[action.amount].kind == "number"
    assert_sound(game, game.foe.make(game.foe.params()).replace(id="foe"))
    assert contrast(QColor(game_info(game.id).accent), QColor("white")) >= 6


@pytest.mark.parametrize("seed", range(3))
def test_random_play_is_pure_and_undoes_to_the_start(game, seed, qapp):
    rng, workspace = random.Random(seed), Workspace()
    set_language("fr" if seed % 2 else "en")
    start = example(game) if seed else game.character(id="new")
    view_model = CharacterViewModel(workspace, CharacterDocument(start))
    workspace.random = rng
    played = []
    workspace.played.connect(played.append)
    for _step in range(120):
        action = rng.choice(list(engine.actions_of(game).values()))
        before, raw, anyway = view_model.model, any_params(rng, action, view_model.model), rng.random() < 0.3
        snapshot, prepared_action = before.model_dump(), view_model.prepared_action(action.id, raw)
        prepared_action = replace(prepared_action, request=prepared_action.request._replace(anyway=anyway))
        try:
            first = workspace.preview(prepared_action)
            workspace.perform(prepared_action)
        except FeuilletError as error:
            assert translate(error.message)
            assert view_model.model is before
            continue
        report, rolled = played[-1].played.entries[0].report, played[-1].played.context.rolled
        assert before.model_dump() == snapshot
        assert report.lines and json.dumps(dict(report.facts))
        assert all(follow_up.action in engine.actions_of(game) for follow_up in report.follow_ups)
        assert isinstance(first, FirstRoll) or not rolled
        if action.power or any(each.next_roll or each.inflicts for each in before.temporary_states):
            continue  # The runner adds to these what the action alone does not do.
        typed = TypedDice(face for roll in rolled for face in roll.faces)
        again = engine.perform(
            action, before, raw, ActionContext(typed, today=workspace.evening(), anyway=anyway)
        )[1]
        assert (again.outcome, list(again.lines)) == (report.outcome, list(report.lines))
    assert len(played) > 25
    assert_sound(game, end := view_model.model)
    while workspace.stack.canUndo():
        workspace.undo()
    assert view_model.model == start
    while workspace.stack.canRedo():
        workspace.redo()
    assert view_model.model == end


def test_any_well_formed_sheet_can_be_shown_and_played(game):
    rng, character = random.Random(7), with_rows(example(game), 1)
    fields = [
        (path, field_type)
        for pattern, field_type in field_paths(game.character)
        for path in concrete(character, pattern)
    ]
    for _round in range(40):
        for path, field_type in rng.sample(fields, 6):
            value = (
                rng.choice([field_type.meta.low, field_type.meta.high])
                if field_type.kind == "number"
                else None
            )
            if field_type.kind in ("choice", "flag", "line"):
                value = any_value(rng, field_type, character)
            try:
                character = paths.put(character, path, value)
            except Invalid:
                continue
        assert_sound(game, character)
        for action in rng.sample(list(game.actions), 4):
            try:
                engine.perform(
                    action,
                    character,
                    any_params(rng, action, character),
                    ActionContext(RandomDice(rng.randint)),
                )
            except FeuilletError as error:
                assert translate(error.message)


def test_group_actions_are_pure(game):
    rng, done = random.Random(1), set()
    pair = (example(game), example(game).replace(name="Other"))
    for action in game.group_actions:
        shared = game.shared()
        for _try in range(25):
            raw = any_params(rng, action, pair[0])

            def run(context, action=action, raw=raw, shared=shared):
                return action.run(Participants(pair, shared), engine.read_params(action.params, raw), context)

            try:
                participants, report = run(ActionContext(RandomDice(rng.randint), anyway=True))
            except FeuilletError:
                continue

            assert [each.id for each in participants.characters] == [each.id for each in pair]
            assert all(map(translate, report.lines))
            done.add(action.id)
    # These need another action first, or a die to take off a weapon.
    assert {each.id for each in game.group_actions} - done <= {"long_action", "repel", "break_free"}


def test_no_shared_code_names_the_game(game):
    shared = [file for top in ("rules", "ui", "desktop") for file in (ROOT / top).rglob("*.py")]
    shared = [file for file in shared if not {"games", "_games"} & set(file.relative_to(ROOT).parts)]
    shared.remove(ROOT / "desktop/_storage/migrations.py")  # What a release stored for one game is past.
    assert len(shared) > 50
    name = f'"{game.id}"' if game.id == "fate" else rf"\b{game.id}\b"  # Fate dice serve any game
    assert [file for file in shared if re.search(name, file.read_text("utf-8"), re.IGNORECASE)] == []
