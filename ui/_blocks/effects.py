"""Editing what a row does: its modifiers, and what using it up does."""

from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QWidget

from rules._core import engine
from rules._core.actions import ActionKind
from rules._core.change_text import EFFECT_FIELDS, effects_text
from rules._core.game import game_of
from rules._dice.notation import parse_dice
from rules._model import paths
from rules._model.character import Character
from rules._model.field_types import field_types_of
from rules._model.modifiers import Consumable, HasModifiers, Use
from rules._model.parsing import as_parameter
from rules._model.text import Text
from ui._blocks.binding import bind, edits, field
from ui._dice.form import ParamForm
from ui._fonts import Face
from ui._language import tr, translate
from ui._model.form_spec import FormSpec
from ui._model.view_model import CharacterViewModel
from ui._widgets.buttons import Button
from ui._widgets.entries import Entry
from ui._widgets.labels import Label, hint
from ui._widgets.layouts import Item, add_to, boxed, clear, column, row, scrolling
from ui._widgets.pickers import Combo
from ui._widgets.popups import Popup

_CONSUMED = (ActionKind.HEAL, ActionKind.CURE, ActionKind.CONDITION)


def effects_button(view_model: CharacterViewModel, path: str) -> Button:
    """For a row that is not shown in a table, or a part such as the armour worn."""
    button = Button("", lambda: edit_effects(view_model, path, button), look="quiet", icon="sparkles")

    def show(text: Text) -> None:
        button.set_words(text or tr("Effects"))

    view_model.watch(button, lambda: effects_text(view_model.get(path), view_model.model), show)
    return edits(
        button, *(f"{path}.{name}" for name in EFFECT_FIELDS if name in view_model.get(path).__dict__)
    )


def edit_effects(
    view_model: CharacterViewModel, path: str, anchor: QWidget, at: QPoint | None = None
) -> None:
    owner = view_model.get(path)
    name = getattr(owner, "title", "") or paths.row_name(owner)
    items: list[Item] = []
    if isinstance(owner, HasModifiers):
        about = tr("While it counts, each of these shows by its name in the value's explanation.")
        items += [hint(about), field(view_model, f"{path}.modifiers")]
    if isinstance(owner, Consumable):
        use = bind(view_model, f"{path}.use", UseEditor(view_model.model))
        items += [Label(tr("When used"), face=Face.STRONG), use]
    done = Button(tr("Close"), lambda: popup.close())
    title = Label(name, face=Face.STRONG, size=16, wrap=True)
    body = scrolling(boxed(column(*items, None)))
    popup: Popup = Popup(anchor, column(title, (body, 1), row(None, done), margin=10))
    popup.open(380, 360 if isinstance(owner, Consumable) else 240, at)
    popup.focusNextChild()


class UseEditor(QWidget):
    """An action with its parameters. Its amount may be dice."""

    edited = Signal(object)

    def __init__(self, character: Character) -> None:
        super().__init__()
        self.value: Use | None = None
        self.visit = 0
        self._character, self._actions = character, engine.actions_of(game_of(character))
        offered = [
            (each.id, each.label) for each in self._actions.values() if each.amount or each.kind in _CONSUMED
        ]
        self.action = Combo(tr("When used"), [(None, tr("It is not used up")), *offered])
        self.action.edited.connect(self._choose)
        self.form: ParamForm | None = None
        self.amount: Entry | None = None
        self._below = column()
        self.setLayout(column(self.action, self._below))

    def set_value(self, value: Use | None) -> None:
        if value != self.value:
            self.value = value
            self._build()
        self.action.set_value(value and value.action)

    def _choose(self, action_id: str | None) -> None:
        if action_id != (self.value and self.value.action):
            self.visit += 1
            self.set_value(Use(action=action_id) if action_id else None)
            self._report()

    def _build(self) -> None:
        clear(self._below)
        self.form = self.amount = None
        if self.value is None or (action := self._actions.get(self.value.action)) is None:
            return
        field_types = dict(field_types_of(action.params))
        if amount := field_types.pop(action.amount, None):
            self.amount = Entry(amount.meta.label, parse=_tidy_amount, digits=True)
            self.amount.setPlaceholderText(tr("A number, or dice such as 2D6"))
            self.amount.reset(self.value.dice or str(self.value.params.get(action.amount, "")))
            self.amount.edited.connect(self._report)
            add_to(self._below, row(hint(amount.meta.label, wrap=False), (self.amount, 1)))
        self.form = ParamForm(FormSpec(field_types, self.value.params, lambda _meta: self._character))
        self.form.changed.connect(self._report)
        add_to(self._below, self.form)

    def _report(self) -> None:
        if self.value and self.form:
            field_types, amount = self.form.field_types, translate(self.amount.value) if self.amount else ""
            params = {
                name: as_parameter(value)
                for name, value in self.form.raw().items()
                if value != field_types[name].default
            }
            if amount.isdecimal():
                params[self._actions[self.value.action].amount], amount = int(amount), ""
            self.value = self.value.replace(params=params, dice=amount)
        self.edited.emit(self.value)


def _tidy_amount(text: str) -> str:
    return str(parse_dice(text)) if text.strip() else ""
