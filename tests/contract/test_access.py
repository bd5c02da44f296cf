"""What every game's sheet, steps and actions give to a screen reader."""

from rules._core import engine
from tests.accessible import Role, Text, faults_in, interface_of, walk
from tests.contract.samples import example
from tools.samples import with_rows
from ui._blocks.derived import DerivedButton
from ui._blocks.gauges import Level
from ui._blocks.pips import Pips
from ui._language import translate


def test_every_control_has_a_label_and_a_role_and_no_markup(game, sheet_of):
    shown, faults = sheet_of(game.id, with_rows(example(game), 1)), []
    for _tab in range(shown.sheet.tabs.bar.count()):
        faults += faults_in(shown.window)
        shown.sheet.tabs.step(1)
    for action_id in engine.actions_of(game):
        shown.view_model.prepare(action_id)
        faults += faults_in(shown.panel)
    assert sorted(set(faults)) == []


def test_so_has_every_step(game, sheet_of):
    shown, faults = sheet_of(game.id, game.character(id="new"), guided=True), []
    for _step in shown.sheet.guide.steps:
        faults += faults_in(shown.sheet)
        shown.sheet.guide.step(1)
    assert sorted(set(faults)) == []


def test_a_derived_number_gives_its_value_and_its_terms_without_a_hover(game, sheet_of):
    shown = sheet_of(game.id)
    buttons = shown.sheet.findChildren(DerivedButton)
    assert buttons
    for button in buttons:
        assert interface_of(button).text(Text.Value) == translate(button.value.shown)
        terms = [translate(term.label) for term in getattr(button.value, "terms", ())]
        assert all(term in interface_of(button).text(Text.Description) for term in terms)


def test_gauges_and_pips_are_read_and_changed(game, sheet_of):
    shown, changed = sheet_of(game.id), 0
    before = shown.view_model.model
    for gauge in shown.sheet.findChildren(Level):
        value = interface_of(gauge).valueInterface()
        value.setCurrentValue(wanted := value.currentValue() - 1)
        assert shown.view_model.model != before and value.currentValue() == wanted
        shown.workspace.undo()
        assert value.currentValue() == wanted + 1
        changed += 1
    for line in [each for each in shown.sheet.findChildren(Pips) if each.isVisible() and each.pips]:
        boxes = [each for each in walk(interface_of(line)) if each.role() == Role.CheckBox]
        full = [pip.state == "full" for pip in line.pips]
        assert [bool(each.state().checked) for each in boxes] == full
        assert interface_of(line).text(Text.Value) == f"{sum(full)}/{len(full)}"
        boxes[0].actionInterface().doAction("Toggle")
        if shown.view_model.model != before:
            assert [pip.state == "full" for pip in line.pips] != full
            shown.workspace.undo()
            changed += 1
        assert [bool(each.state().checked) for each in list(walk(interface_of(line)))[1:]] == full
    assert changed
