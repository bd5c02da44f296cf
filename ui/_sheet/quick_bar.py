"""The commonest actions: a number and Enter. A type or a reaction is one key beside it."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from rules._core import engine
from rules._core.context import FirstRoll
from rules._model.errors import FeuilletError
from rules._model.field_types import field_types_of
from rules._model.parsing import search_key
from ui._language import tr, translate
from ui._model.view_model import CharacterViewModel
from ui._model.workspace import Workspace
from ui._sheet.layout import QuickAction
from ui._text.sheet import outcome_text, without_rulings
from ui._widgets.buttons import ENTER_KEYS, Button, Look
from ui._widgets.damage_focus import ClickElsewhere, Wounding, park_focus
from ui._widgets.editors import make_editor, options_for, usual_value
from ui._widgets.entries import Entry
from ui._widgets.keys import azerty_digit
from ui._widgets.labels import Label, OneLine, set_tip
from ui._widgets.layouts import boxed, column, flow, row
from ui._widgets.number_entry import NumberEntry
from ui._widgets.pickers import Combo, Segments
from ui._widgets.theme import colours, px

if TYPE_CHECKING:
    from ui._model.prepared_action import PreparedAction

_MOST_SEGMENTS = 4


class AmountEntry(NumberEntry, Wounding):
    """Letters typed in it are keys that pick a choice beside it."""

    def __init__(self, bar: QWidget) -> None:
        super().__init__(tr("Amount"), low=0, optional=True, width=64)
        self._elsewhere = ClickElsewhere([bar], partial(park_focus, bar))
        self.keys: dict[str, Callable[[], object]] = {}
        self.dice = ""  # what it holds, if that is no number
        self._letter = ""  # just typed after a digit
        self.hints = False  # the preview beside it tells the result
        self.setPlaceholderText("0")
        self.setFixedHeight(px(26))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        letter, self._letter = self._letter, ""
        if pick := self.keys.get(event.text().lower()):
            self._letter = event.text() if self.text() and not self.hasSelectedText() else ""
            pick()
            return
        if letter and (event.text().isdecimal() or azerty_digit(event)):
            self.insert(letter)  # so that 2e6 is refused, rather than read as 26
        super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._elsewhere.watch(True)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._elsewhere.watch(False)

    def reset(self, value: int | None) -> None:
        self._letter = self.dice = ""
        super().reset(value)
        self.before = None  # a refused amount is no amount

    @property
    def is_empty(self) -> bool:
        return self.value is None and not self.dice

    def params(self, amount_key: str) -> dict[str, object]:
        if self.dice:
            return {"amount_dice": self.dice}
        return {} if self.value is None else {amount_key: self.value}

    def _read(self, text: str) -> int | None:
        self.dice = ""
        if "d" not in text.lower():
            return super()._read(text)
        from rules._dice.notation import parse_dice

        self.dice = str(parse_dice(text))
        return None

    def claim_key(self, words: str, pick: Callable[[], object]) -> int:
        """Give `pick` a free letter, an initial if possible, and return its place. D is kept for dice."""
        initials = [word.start() for word in re.finditer(r"\w{3,}", words)]
        for place in [*initials, *range(len(words))]:
            letter = words[place].lower()
            if letter.isalpha() and letter == search_key(letter) and letter not in (*self.keys, "d"):
                self.keys[letter] = pick
                return place
        return -1


def preview_into(label: Label, workspace: Workspace, action: "PreparedAction") -> None:
    colour = colours().ink
    try:
        previewed = workspace.preview(action)
        text = (
            tr("Enter prepares the roll.")
            if isinstance(previewed, FirstRoll)
            else outcome_text(without_rulings(previewed)[0], " ")
        )
    except FeuilletError as error:
        text, colour = translate(error.message), colours().danger
    label.set_colour(colour)
    label.setText(text)
    set_tip(label, text)


class QuickBar(QWidget):
    def __init__(
        self, view_model: CharacterViewModel, quick: Sequence[QuickAction], *trailing: QWidget
    ) -> None:
        super().__init__()
        self._view_model, self._quick = view_model, quick
        self._lit = quick[0]  # what Enter does
        self.amount, self.preview = AmountEntry(self), OneLine(size=13)
        self.editors: dict[str, Any] = {}
        self.buttons = [self._button(each, first=each is quick[0]) for each in quick]
        for each in quick:
            for name in (name for name in each.beside if name not in self.editors):
                self._editor(each, name)
        if self.editors:
            # With room for the widest set, so that choosing another action moves nothing.
            choices = boxed(row(*self.editors.values(), None, gap=10))
            widths = [sum(self._width_of(name) + px(10) for name in each.beside) for each in quick]
            choices.setFixedSize(max(widths) + px(4), px(26))
            trailing += (choices,)
        line = flow(self.amount, *self.buttons, *trailing, gap=6)
        self.setLayout(column(line, self.preview, gap=2))
        self._light(quick[0])
        self.amount.textEdited.connect(lambda _text: self._show())
        self.amount.edited.connect(lambda _value: self._show())
        view_model.watch(self, lambda: view_model.model, lambda _character: self._show())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self._apply(self._lit)
        elif event.key() == Qt.Key.Key_Escape:
            self._reset(self._lit)
        else:
            event.ignore()

    def _width_of(self, name: str) -> int:
        editor: QWidget = self.editors[name]
        return min(editor.sizeHint().width(), editor.maximumWidth())

    def _button(self, quick: QuickAction, *, first: bool) -> Button:
        action = engine.action_named(self._view_model.game, quick.action)
        look: Look = "primary" if first else "plain"
        button = Button(quick.label or action.label, partial(self._apply, quick), look=look, tip=action.hint)
        button.considered.connect(lambda near: self._show(quick if near else None))
        return button

    def _editor(self, quick: QuickAction, name: str) -> None:
        params = engine.action_named(self._view_model.game, quick.action).params
        field_type, editor = field_types_of(params)[name], None
        options = [each for each in options_for(field_type, self._view_model.model) if each[0] is not None]
        if field_type.kind == "choice" and len(options) <= _MOST_SEGMENTS:
            editor = Segments(field_type.meta.label, options, optional=field_type.optional)
            for value, button in editor.buttons.items():
                button.underlined = self.amount.claim_key(button.words, partial(editor.pick, value))
        chosen: Any = editor or make_editor(field_type, self._view_model.model, in_form=True)
        if isinstance(chosen, Combo):
            chosen.placeholder = translate(field_type.meta.label)
        if isinstance(chosen, Combo) and field_type.kind == "choice":
            self._give_keys(chosen, options_for(field_type, self._view_model.model))
        elif isinstance(chosen, Entry):
            chosen.setPlaceholderText(translate(field_type.meta.label))
            chosen.setFixedWidth(chosen.fontMetrics().horizontalAdvance(chosen.placeholderText()) + px(20))
        default = (
            usual_value(field_type, self._view_model.model) if field_type.required else field_type.default
        )
        # A choice that belongs to another action than Enter's is not lit until it is made.
        chosen.set_value(default if name in self._quick[0].beside or not editor else None)
        chosen.edited.connect(
            lambda _value: self._chosen(self._lit if name in self._lit.beside else quick, chosen)
        )
        set_tip(chosen, field_type.meta.label)
        self.editors[name] = chosen

    def _chosen(self, quick: QuickAction, editor: QWidget) -> None:
        """Choosing how an action is done chooses that action, and the number is typed next."""
        self._light(quick)
        if not isinstance(editor, Entry) and not editor.hasFocus():
            self.amount.setFocus()
        self._show()

    def _light(self, quick: QuickAction) -> None:
        self._lit = quick
        for each, button in zip(self._quick, self.buttons, strict=True):
            button.look = "primary" if each is quick else "plain"
            button.update()
        for name, editor in self.editors.items():
            editor.setVisible(name in quick.beside)

    def _give_keys(self, combo: Combo, options: Sequence[tuple[Any, Any]]) -> None:
        def pick(value: object) -> None:
            combo.set_value(value)
            self._show()

        keyed = []
        for value, label in options:
            place = self.amount.claim_key(translate(label), partial(pick, value))
            keyed.append(
                (value, f"{translate(label)} ({translate(label)[place].upper()})" if place >= 0 else label)
            )
        combo.set_options(keyed)

    def _action(self, quick: QuickAction) -> "PreparedAction":
        action = engine.action_named(self._view_model.game, quick.action)
        values = {name: self.editors[name].value for name in quick.beside}
        if action.amount:
            values |= self.amount.params(action.amount)
        return self._view_model.prepared_action(
            action.id, {name: value for name, value in values.items() if value is not None}
        )

    def _show(self, quick: QuickAction | None = None) -> None:
        if self.amount.problem:
            self.preview.set_colour(colours().danger)
            self.preview.setText(self.amount.problem)
        elif self.amount.is_empty and (quick is None or self._lacks_amount(quick)):
            self.preview.set_colour(colours().muted)
            self.preview.setText(
                tr(
                    "Click the box or press Ctrl+D, type a number, then Enter: {action}.",
                    action=self.buttons[self._quick.index(self._lit)].words,
                )
            )
        else:
            preview_into(self.preview, self._view_model.workspace, self._action(quick or self._lit))

    def _lacks_amount(self, quick: QuickAction) -> bool:
        return engine.needs_amount(engine.action_named(self._view_model.game, quick.action))

    def _apply(self, quick: QuickAction) -> None:
        if self.amount.problem:
            return
        if self.amount.is_empty and quick is not self._lit and (quick.beside or self._lacks_amount(quick)):
            self.amount.setFocus()
            self._chosen(quick, self.amount)
            return
        prepared_action = self._action(quick)
        if self.amount.is_empty and quick is self._quick[0]:  # a stray Enter must not wound
            self._view_model.workspace.prepared.emit(prepared_action)
            return
        self._reset(quick)
        self._view_model.workspace.attempt(prepared_action)
        self._show()

    def _reset(self, quick: QuickAction) -> None:
        """A reaction or a redirection is for one blow, and the next number is an amount again."""
        if self.isAncestorOf(self.window().focusWidget() or self.window()):
            self.amount.setFocus()
        self.amount.reset(None)
        field_types = field_types_of(engine.action_named(self._view_model.game, quick.action).params)
        for name in quick.beside:
            editor = self.editors[name]
            if field_types[name].optional or (
                isinstance(editor, Segments) and name not in self._quick[0].beside
            ):
                editor.set_value(None)
        self._light(self._quick[0])
        self._show()
