"""The editor of a use: its steps are lists and numbers, which read back as one sentence."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rules._core import powers
from rules._core.actions import GroupAction
from rules._core.game import game_of
from rules._core.powers import StepAction
from rules._dice.notation import parse_dice
from rules._model.character import Character
from rules._model.errors import Misuse
from rules._model.field_types import FieldType, field_types_of
from rules._model.parsing import as_parameter
from rules._model.text import Text, joined
from rules._model.uses import MOST_FURTHER_STEPS, Targets, Use, UseStep
from ui._dice.form import ParamForm
from ui._fonts import Face
from ui._language import tr, translate
from ui._model.form_spec import FormSpec
from ui._widgets.buttons import Button
from ui._widgets.entries import Entry
from ui._widgets.labels import Label, hint
from ui._widgets.layouts import add_to, clear, column, row
from ui._widgets.menu_button import menu_button, offer_in
from ui._widgets.panels import Surface
from ui._widgets.pickers import Combo, Flag
from ui._widgets.theme import colours, px


class StepEditor(Surface):
    edited = Signal()

    def __init__(self, character: Character, step: UseStep, remove: Button) -> None:
        self._step, self.amount = step, None
        self.targets = Combo(tr("Targets"), [(each, each.label) for each in Targets])
        self.targets.set_value(step.targets)
        try:
            action: StepAction | None = powers.action_of_step(game_of(character), step)
        except Misuse:
            action = None
        self._amount_key = powers.amount_key(action) if action else ""
        field_types = _set_by_a_power(action, character) if action else {}
        title = Label(action.label if action else step.action, face=Face.STRONG, wrap=True)
        layout = column(row((title, 1), self.targets, remove), gap=4, margin=6)
        if amount := field_types.pop(self._amount_key, None):
            self.amount = Entry(amount.meta.label, parse=_tidy_amount, digits=True)
            self.amount.setPlaceholderText(
                tr("A number, or dice such as 2D6") if amount.required else translate(amount.meta.hint)
            )
            self.amount.reset(step.dice or str(step.params.get(self._amount_key, "")))
            label = hint(amount.meta.label)
            label.setFixedWidth(px(ParamForm.label_width))
            amount_line = row(label, (self.amount, 1), gap=8)
        self.form = ParamForm(FormSpec(field_types, step.params, lambda _meta: character))
        layout.addWidget(self.form)
        if amount:  # An optional one, such as a state's turns, comes after what it qualifies.
            layout.insertLayout(1 if amount.required else 2, amount_line)
        self.first_box = (
            self.amount if amount and amount.required else self.form.first_to_fill() or self.amount
        )
        super().__init__(layout, edge=colours().line, radius=6)
        self.form.changed.connect(self.edited)
        for editor in filter(None, [self.targets, self.amount]):
            editor.edited.connect(lambda _value: self.edited.emit())

    @property
    def value(self) -> UseStep:
        asked = self.form.field_types
        params = {
            name: each for name, each in self._step.params.items() if name not in (*asked, self._amount_key)
        }
        params |= {
            name: as_parameter(each) for name, each in self.form.raw().items() if each != asked[name].default
        }
        amount = translate(self.amount.value or "") if self.amount else ""
        if amount.isdecimal():
            params[self._amount_key], amount = int(amount), ""
        return self._step.replace(params=params, dice=amount, targets=self.targets.value)


class PowerEditor(QWidget):
    edited = Signal(object)

    def __init__(self, character: Character, *, is_used_up: bool) -> None:
        super().__init__()
        self.value: Use | None = None
        self.visit = 0  # The keys typed between two changes of its steps are one step to undo.
        self.steps: list[StepEditor] = []
        self._character, self._is_used_up, self._lines = character, is_used_up, column(gap=4)
        offered = list(powers.step_actions(game_of(character)).values())
        options: Sequence[tuple[StepAction, Text]] = [(each, each.label) for each in offered]
        self.add = menu_button(
            tr("Add an effect"),
            lambda menu: offer_in(menu, options, self.add_step),
            text=tr("Add an effect"),
            icon="plus",
        )
        self.sentence = Label(face=Face.ITALIC, size=15, wrap=True)
        self.kept = Flag(field_types_of(Use)["kept"].meta.label)
        self.kept.edited.connect(lambda _ticked: self._report([each.value for each in self.steps]))
        self.setLayout(column(self.sentence, self._lines, row(self.add, None, self.kept)))
        self._show()

    def set_value(self, value: Use | None) -> None:
        if value != self.value:
            self.value = value
            self.kept.set_value(value and value.kept)
            self._build(value.steps if value else [])
            self._show()

    def add_step(self, action: StepAction) -> None:
        """It follows the targets of the step before it. A first one that harms is for one target."""
        steps = [each.value for each in self.steps]
        new = UseStep(action=action.id, params=_first_amount(action), targets=Targets.SELF)
        self._build([*steps, new])
        new = self.steps[-1].value  # Its form has filled in the choices that it needs.
        aimed = [each.targets for each in steps if each.targets is not Targets.SELF]
        harms = isinstance(action, GroupAction) or powers.phrase_of(self._character, new).verb.harms
        self.steps[-1].targets.set_value(aimed[-1] if aimed else Targets.ONE if harms else Targets.SELF)
        self._report([each.value for each in self.steps])
        if first := self.steps[-1].first_box:
            first.setFocus()
            if isinstance(first, Entry):
                first.selectAll()

    def _remove(self, place: int) -> None:
        self.add.setFocus()
        self._build([each.value for at, each in enumerate(self.steps) if at != place])
        self._report([each.value for each in self.steps])

    def _build(self, steps: Sequence[UseStep]) -> None:
        self.visit += 1
        clear(self._lines)
        self.steps = []
        for place, step in enumerate(steps):
            remove = Button("", partial(self._remove, place), look="quiet", icon="x", tip=tr("Remove"))
            self.steps.append(editor := StepEditor(self._character, step, remove))
            editor.edited.connect(lambda: self._report([each.value for each in self.steps]))
            add_to(self._lines, editor)
            editor.show()

    def _report(self, steps: Sequence[UseStep]) -> None:
        self.value = None
        if steps:
            first, *rest = steps
            then = [each.replace(targets=None) if each.targets is first.targets else each for each in rest]
            self.value = Use.validated({**dict(first), "then": then, "kept": self.kept.value})
        self._show()
        self.edited.emit(self.value)

    def _show(self) -> None:
        sentence = self.value and joined([powers.sentence_of(self._character, self.value.steps), "."], "")
        self.sentence.setText(translate(sentence or tr("It does nothing yet.")))
        self.add.setEnabled(len(self.steps) <= MOST_FURTHER_STEPS)
        self.kept.setVisible(self._is_used_up and bool(self.steps))


def _first_amount(action: StepAction) -> dict[str, Any]:
    key = powers.amount_key(action)
    return {key: 1} if key and not field_types_of(action.params)[key].optional else {}


def _set_by_a_power(action: StepAction, character: Character) -> dict[str, FieldType]:
    """A power is for any target, so what its owner has today does not narrow its choices."""
    field_types = {}
    for name, field_type in field_types_of(action.params).items():
        meta = field_type.meta
        if not meta.of_the_moment:
            field_type = field_type.with_meta(
                among=None, suggest=meta.suggest if field_type.kind == "number" else None, advanced=False
            )
            if field_type.kind == "line" and meta.suggest and meta.suggest(character):
                field_type = field_type.with_meta(
                    among=meta.suggest
                )  # It shows their names, and not their ids.
            field_types[name] = (
                field_type._replace(required=False, default="") if meta.role == "title" else field_type
            )
    return field_types


def _tidy_amount(text: str) -> str:
    return str(parse_dice(text)) if text.strip() else ""
