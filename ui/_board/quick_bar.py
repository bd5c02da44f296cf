"""Fast hands: select, type a number, Enter. A letter changes what the number does."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from rules._core import engine
from rules._core.actions import Action, ActionKind
from rules._core.game import Game
from rules._model.character import Character
from rules._model.field_types import field_types_of
from rules._model.text import _
from rules._play.action import Request
from ui._board.forms import InlineForm
from ui._board.party_controller import PartyController
from ui._board.view import BoardView
from ui._language import tr
from ui._model.form_spec import FormSpec
from ui._model.prepared_action import PreparedAction
from ui._sheet.quick_bar import AmountEntry, preview_into
from ui._widgets.buttons import ENTER_KEYS, Button
from ui._widgets.damage_focus import ClickElsewhere
from ui._widgets.labels import Label, hint
from ui._widgets.layouts import FlowLayout, boxed, clear, column, flow, row
from ui._widgets.pickers import Segments
from ui._widgets.theme import colours, px

_KINDS = (ActionKind.DAMAGE, ActionKind.HEAL)


class BoardQuickBar(QWidget):
    def __init__(self, controller: PartyController, view: BoardView) -> None:
        super().__init__()
        self._controller, self._view = controller, view
        self.amount, self.preview = AmountEntry(self), Label(size=13, wrap=True)
        # Two lines, always: the board must not jump while the GM types.
        self.preview.setFixedHeight(self.preview.fontMetrics().lineSpacing() * 2)
        self.preview.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.kinds = Segments(_("Action"), [(kind, kind.label) for kind in _KINDS])
        self.kinds.set_value(ActionKind.DAMAGE)
        for kind, button in self.kinds.buttons.items():
            button.underlined = self.amount.claim_key(button.words, partial(self.kinds.pick, kind))
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # each has its letter
        self.forms: dict[str, InlineForm] = {}
        self._shown: object = None
        self._forms = FlowLayout(gap=8)
        holder = boxed(self._forms)
        holder.setMinimumHeight(px(24))
        self.go = Button(tr("Apply"), self.apply, look="primary")
        self.go.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.state = Button(
            tr("Condition…"), self._add_state, tip=tr("A number typed first gives its turns.")
        )
        self.state.underlined = self.amount.claim_key(self.state.words, self._add_state)
        self.state.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(
            column(flow(self.amount, self.kinds, self.go, self.state, gap=6), holder, self.preview, gap=3)
        )
        self._armed = False
        self._elsewhere = ClickElsewhere([self, view], self.disarm)
        view.typed, view.is_typing = self._typed, lambda: bool(self.amount.text())
        view.picked.connect(self.arm)
        view.left.connect(self.disarm)
        self.kinds.edited.connect(self.arm)
        view.selection_changed.connect(self._rebuild)
        view.selection_lost.connect(self._reset)
        self.kinds.edited.connect(self._rebuild)
        self.amount.edited.connect(self._show)
        self.amount.textEdited.connect(self._show)
        controller.changed.connect(self._follow)
        self._rebuild()

    def arm(self) -> None:
        """Digits typed on the table go to the damage box only once the user has picked a row."""
        self._set_armed(True)

    def disarm(self) -> None:
        self._set_armed(False)

    def _set_armed(self, armed: bool) -> None:
        if armed != self._armed:
            self._armed = armed
            self._elsewhere.watch(armed)
            self._show()

    def apply(self) -> None:
        if not self._targets() or self.amount.problem:
            return
        if self.amount.is_empty and self._needs_a_number():  # a stray Enter must not wound
            self._show()
            return
        action = self._action()
        self._view.setFocus()
        self.arm()
        self._reset()
        self._controller.workspace.attempt(action)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.apply()
        elif event.key() == Qt.Key.Key_Escape:
            self._view.setFocus()
            self._reset()
        else:
            event.ignore()

    def _typed(self, event: QKeyEvent) -> None:
        """The board keeps the focus, so that the arrows still move the selection."""
        if event.key() == Qt.Key.Key_Escape or (event.key() in ENTER_KEYS and self._armed):
            self.keyPressEvent(event)
        elif self._armed or event.text().lower() in self.amount.keys:
            self.amount.keyPressEvent(event)

    def _add_state(self) -> None:
        if not self.amount.problem:
            amount = self.amount.value
            self._reset()
            self._view.add_state(self._targets(), amount)

    def _needs_a_number(self) -> bool:
        kind = self.kinds.value
        actions = (
            engine.action_for(self._controller.loaded.stored(each).game, kind) for each in self._targets()
        )
        return kind is ActionKind.DAMAGE or any(map(engine.needs_amount, filter(None, actions)))

    def _reset(self) -> None:
        self.amount.reset(None)
        self.kinds.set_value(ActionKind.DAMAGE)
        for form in self.forms.values():
            for name, field_type in form.field_types.items():
                if field_type.optional and name in form.editors:  # a reaction is for one blow
                    form.set(name, None)
        self._rebuild()

    def _targets(self) -> list[str]:
        return self._view.targets()

    def _rebuild(self) -> None:
        """The parameters of each selected game's own rule."""
        games = list(dict.fromkeys(self._controller.loaded.stored(each).game for each in self._targets()))
        if (games, self.kinds.value) != self._shown:
            self._shown, self.forms = (games, self.kinds.value), {}
            clear(self._forms)
            for game in games:
                if action := engine.action_for(game, self.kinds.value):
                    self._add_form(game, action, named=len(games) > 1)
        self._follow()

    def _add_form(self, game: Game[Character], action: Action[Character], *, named: bool) -> None:
        def first_target(_meta: object) -> Character | None:
            ids = (each for each in self._targets() if self._controller.loaded.stored(each).game is game)
            return next((each.character for each in self._controller.loaded.participants(ids)), None)

        form = self.forms[game.id] = InlineForm(
            FormSpec(field_types_of(action.params), {}, first_target), [action.amount]
        )
        form.changed.connect(self._show)
        name = [hint(game.info.short_title, wrap=False)] if named else []
        self._forms.addWidget(line := boxed(row(*name, form)))
        line.setVisible(bool(form.editors))

    def _follow(self) -> None:
        for form in self.forms.values():
            form.refresh_options()
        self._show()

    def _action(self) -> PreparedAction:
        params = self.amount.params("amount")
        for game_id, form in self.forms.items():
            prefix = f"{game_id}." if len(self.forms) > 1 else ""
            params |= {
                prefix + name: value
                for name, value in form.raw().items()
                if value != form.field_types[name].default
            }
        request = Request("kind", self.kinds.value, tuple(self._targets()), params)
        request = request._replace(
            for_everyone=not set(self._view.chosen).isdisjoint(self._controller.loaded.unreadable())
        )
        return replace(self._controller.action(request), fixed=True)

    def _show(self) -> None:
        for button in (self.go, self.state):
            button.setEnabled(bool(self._targets()))
        if self.amount.problem:
            self.preview.set_colour(colours().danger)
            self.preview.setText(self.amount.problem)
        elif (targets := self._targets()) and not (self.amount.is_empty and self._needs_a_number()):
            preview_into(self.preview, self._controller.workspace, self._action())
            if len(targets) > 2:  # more than the two lines can tell
                self.preview.setText(f"{tr('{count} targets.', count=len(targets))} {self.preview.text()}")
        elif not self._armed:
            self.preview.set_colour(colours().muted)
            self.preview.setText(tr("To wound or heal, click a row, type a number, then Enter."))
        else:
            self.preview.set_colour(colours().muted)
            self.preview.setText(
                tr(
                    "Select one or several, type a number, then Enter. "
                    "An underlined letter changes the action."
                )
            )
