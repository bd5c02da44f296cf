"""What every game's catalogue, steps and modifiers must hold to."""

import random
from itertools import count

import pytest
from PySide6.QtWidgets import QWidget

from rules._core import catalogue, engine, powers
from rules._core.catalogue import FOES, Origin
from rules._core.context import ActionContext, RandomDice
from rules._core.modifier_text import targets
from rules._model import paths
from rules._model.field_types import field_types_of
from rules._model.modifiers import HasModifiers, targets_reaching
from rules._model.parsing import read, search_key
from rules._model.text import Message
from rules._model.uses import Usable, use_of
from rules._model.values import Sum
from tests.contract.samples import example
from tests.contract.test_screen import texts_under
from tests.using import click
from tools.samples import with_rows
from ui._catalogues import built_in, started_from
from ui._guide.choice_cards import ChoiceCard
from ui._guide.guide_state import chance_of
from ui._guide.scores import ScoreLine
from ui._language import set_language, translate
from ui._widgets.buttons import Button
from ui._widgets.theme import px

LANGUAGES = pytest.mark.parametrize("language", ["fr", "en"])


def ids():
    serial = count()
    return lambda: f"n{next(serial)}"


@pytest.fixture
def guided(game, sheet_of):
    def show():
        shown = sheet_of(game.id, game.character(id="new"), guided=True)
        shown.panel.hide()
        return shown

    return show


@LANGUAGES
def test_the_catalogue_has_forty_distinct_entries_that_can_all_be_taken(game, language):
    set_language(language)
    entries = built_in(game.id).entries
    assert len({(each.list, search_key(each.name)) for each in entries}) == len(entries) >= 40
    assert {each.origin for each in entries} == {Origin.GAME, Origin.SUGGESTION}
    assert sum(each.list == FOES for each in entries) >= 5
    for entry in entries:
        assert entry.about, entry.name
        if entry.list == FOES:
            game.derive(game.foe.make(read(game.foe.params, entry.values)))
            continue
        item = catalogue.item_of(game, entry, "taken")
        character = catalogue.with_item(game.character(id="new"), entry.list, item)
        problems = {each.id for each in engine.all_warnings(game, character)}
        assert not problems & {"unknown_fields", "unknown_target"}, entry.name
        for step in use.steps if not isinstance(item, str) and (use := use_of(item)) else ():
            action = powers.action_of_step(game, step)
            raw = powers.with_names(action, step.params, "Its name", "")
            engine.read_params(action.params, raw | ({action.amount: 1} if step.dice else {}))


@LANGUAGES
def test_three_starting_points_or_more_are_legal_and_complete(game, language):
    set_language(language)
    starts = built_in(game.id).starting_points
    assert len(starts) >= 3 and len(built_in(game.id).ideas["name"]) >= 6
    for start in starts:
        character = started_from(game.character(id="new", name="Ida", notes="Mine"), start, ids())
        assert (character.name, character.notes) == ("Ida", "Mine") and start.taken
        left = [*engine.todo_of(game, character), *engine.all_warnings(game, character)]
        assert [translate(each.text) for each in left] == [], start.name


@LANGUAGES
def test_each_step_is_explained_and_fits_the_window(game, language, guided, qtbot):
    set_language(language)
    guide = guided().sheet.guide
    assert (
        len({button.y() for button in guide.buttons if button.isVisible()}) == 1
        and guide.window().width() == 1366 - 192
    )
    for at, step in (each for each in enumerate(guide.steps) if each[1].when(guide.view_model.model)):
        click(guide.buttons[at])
        qtbot.wait(10)
        page = guide.page(at)
        assert isinstance(step.explanation, Message) and page.horizontalScrollBar().maximum() == 0
        assert page.verticalScrollBar().maximum() < px(900 if game.file else 450), step.id
        assert all(card.option.about for card in page.findChildren(ChoiceCard)), step.id
        for widget in guide.findChildren(QWidget):
            if type(widget) is Button and widget.isVisible():
                assert widget.width() >= widget.sizeHint().width() - 1, widget.words
    assert all(
        chance_of(guide.view_model.model, each) is not None
        for each in guide.state.creation.rolls(guide.view_model.model)
    )


def test_no_step_is_untranslated(game, untranslated, guided, monkeypatch):
    shown = guided()
    for at in range(len(shown.sheet.guide.steps)):
        shown.sheet.guide.show_step(at)
    data = " ".join(map(str, built_in(game.id)))
    words = untranslated(" ".join(texts_under(shown.sheet.guide)), shown.view_model.model)
    assert words - untranslated(data, shown.view_model.model) == set()


def test_any_clicks_in_any_order_can_all_be_undone(game, guided):
    shown, rng = guided(), random.Random(5)
    guide, blank = shown.sheet.guide, shown.view_model.model
    for _click in range(60):
        guide.show_step(rng.randrange(len(guide.steps) - 1))
        page = guide.page(guide.current)
        lines = [each for line in page.findChildren(ScoreLine) for each in (line.minus, line.plus)]
        if choices := [each for each in (*page.findChildren(ChoiceCard), *lines) if each.isVisible()]:
            chosen = rng.choice(choices)
            chosen.considered.emit(True)
            chosen.click()
    assert shown.workspace.stack.count() > 15
    while shown.workspace.stack.canUndo():
        shown.workspace.undo()
    assert shown.view_model.model == blank and shown.sheet.guide is guide


def test_all_that_is_left_to_do_can_be_done_in_the_steps(game, guided):
    shown = guided()
    for notice in engine.todo_of(game, shown.view_model.model):
        assert shown.sheet.guide.go_to(notice.path), notice.id


def test_a_rows_modifier_counts_by_its_name_in_every_target_and_ends_with_it(game):
    character, carrying, shown = with_rows(example(game), 1), 0, 0
    before = game.derive(character)
    for name, field_type in field_types_of(game.character).items():
        if field_type.kind != "many" or not issubclass(field_type.type, HasModifiers):
            continue
        for target in targets(character):
            row = field_type.type(id="charm", name="Gri-gri", modifiers=[{"target": target, "amount": 3}])
            carrying += row.active
            derived = game.derive(paths.append(character, name, row))
            reached = [path for path in derived if target in targets_reaching(game.character, path)]
            shown += len(reached)
            for path in (each for each in reached if isinstance(derived[each], Sum)):
                amounts = [each.amount for each in derived[path].terms if each.label == "Gri-gri"]
                assert amounts == [3] * row.active, (name, target, path)
        assert game.derive(character) == before
    assert carrying >= 3 * len(targets(character)) and shown > len(targets(character))
    assert any(issubclass(each.type, Usable) for each in field_types_of(game.character).values())


def test_a_modifier_can_change_each_usual_roll(game):

    character = started_from(game.character(id="new"), built_in(game.id).starting_points[0], ids())
    for test in game.creation.rolls(character):
        cursed = (
            character.replace(
                temporary_states=[
                    {"id": "s", "name": "Sort", "modifiers": [{"target": each, "amount": amount}]}
                ]
            )
            for each in targets(character)
            for amount in (-2, 2)
        )
        assert any(chance_of(each, test) != chance_of(character, test) for each in cursed), test.params


def test_the_pencil_sheet_keeps_no_passing_state(game):
    character = example(game).lasting()
    modifiers = [{"target": each, "amount": 2} for each in list(targets(character))[:20]]
    add = engine.action_named(game, "add_state")
    context = ActionContext(RandomDice(random.Random(1).randint))
    blessed = engine.perform(add, character, {"name": "Béni", "turns": 1, "modifiers": modifiers}, context)[0]
    assert game.derive(blessed) != game.derive(character) == game.derive(blessed.lasting())
