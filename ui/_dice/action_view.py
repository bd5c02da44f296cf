"""A prepared action: its form, its preview, and the choice of rolling or typing real dice."""

from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from rules._core.context import FirstRoll, MoreDice, TypedDice
from rules._model.errors import AgainstTheRules, FeuilletError, Misuse, Refused
from rules._model.text import joined
from ui._dice.form import NotYet, ParamForm
from ui._dice.odds_list import Chances, chances_of
from ui._dice.power_form import PowerForm
from ui._dice.preview import Preview, first_dice, typing_example
from ui._fonts import Face
from ui._language import tr
from ui._model.prepared_action import PreparedAction
from ui._model.workspace import Workspace
from ui._widgets.buttons import ENTER_KEYS, Button
from ui._widgets.entries import Entry
from ui._widgets.labels import Label, hint, set_tip
from ui._widgets.layouts import column, flow, row
from ui._widgets.pickers import Combo
from ui._widgets.theme import colours, legible

_MOST_LISTED = 16


class PreparedActionView(QWidget):
    finished = Signal()

    def __init__(self, workspace: Workspace, action: PreparedAction) -> None:
        super().__init__()
        self.workspace, self.action, self.accent = workspace, action, action.spec.accent
        self._anyway = False
        self._roll: FirstRoll | None = None
        self._without: PreparedAction | None = None
        make_form = (action.forms or {}).get(action.request.action, ParamForm)
        form = PowerForm(workspace, action) if action.aiming else make_form(action.spec)
        assert isinstance(form, ParamForm)
        self.form = form
        self.preview, self.remark = Preview(), Label(size=13, colour=colours().warning, wrap=True)
        self.go = Button(tr("Apply"), self.run, look="primary")
        self.dice = Entry(tr("What your own dice showed"), digits=True)
        set_tip(self.dice, tr("Type what real dice showed, then Enter. Left empty, Enter rolls for you."))
        self.allow = Button(tr("Do it anyway"), self._allow, tip=tr("The GM allows it; the log says so."))
        self.others = Button(tr("Apply to the others"), self._apply_to_others)
        title = Label(
            action.label,
            face=Face.STRONG,
            size=17,
            colour=legible(self.accent),
            wrap=True,
        )
        close = Button("", self.finished.emit, look="quiet", icon="x", tip=tr("Close"))
        close.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        is_on_own_sheet = action.forms is not None and len(action.request.on) == 1
        about = hint(joined(["" if is_on_own_sheet else action.who, action.hint], "\n"))
        about.tell(about.text())
        self.setLayout(
            column(
                column(row((title, 1), close), about, gap=0),
                self.form,
                self.preview,
                row(self.go, (self.dice, 100), None),
                self.remark,
                flow(self.others, self.allow),
            )
        )
        self.form.changed.connect(self._edited)
        self.dice.edited.connect(lambda _text: self.remark.hide())
        self.scope, self.home = action.scope, action.home
        workspace.changed.connect(self.refresh)
        self.refresh()

    @property
    def only_waits(self) -> bool:
        """Whether it looks done, and lacks only its Apply."""
        return self.go.isEnabled() and self._roll is None

    def take_focus(self) -> None:
        ways = (self.dice, self.others, self.go)
        (
            self.form.first_to_fill()
            or next((way for way in ways if way.isVisibleTo(self) and way.isEnabled()), self)
        ).setFocus()

    def refresh(self) -> None:
        self.form.refresh_options()
        self.remark.hide()
        self._roll = None
        try:
            self.form.check()
            previewed = self.workspace.preview(asked := self._asked())
            targets = asked.apart() if isinstance(previewed, FirstRoll) else ()
            chances = [self._chances(each) for each in targets[:_MOST_LISTED]] if len(targets) > 1 else []
        except NotYet as missing:
            self.preview.show_text(missing.message, colours().muted)
            self._offer(ready=False)
            return
        except FeuilletError as error:
            self._refused(error)
            return
        if isinstance(previewed, FirstRoll):
            self._roll = previewed
            if chances:
                self.preview.show_rolls(chances, len(targets) - len(chances))
            else:
                self.preview.show_roll(previewed)
            self.dice.keeps_minus = any(dice.fate for dice in first_dice(previewed))
            self.dice.setPlaceholderText(tr("or my dice: {example}", example=typing_example(previewed)))
        else:
            self.preview.show_effects(previewed)
        self._offer(ready=True)

    def run(self) -> None:
        typed = self.dice.text().strip() if self._roll else ""
        rolls = self._roll is not None
        dice = TypedDice(typed, run_together=True) if typed else None
        try:
            changed = self.workspace.perform(self._asked(), dice)
        except FeuilletError as error:
            if typed and isinstance(error, Misuse):
                self.remark.tell(error.message)
                if isinstance(error, MoreDice):
                    self.dice.setText(f"{typed} ")
            else:
                self._refused(error)
            return
        self.dice.reset("")
        self._edited()
        # A roll can be made again with Enter, but a second Enter must never wound or spend twice.
        if self.action.once or changed or not rolls:
            self.finished.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            if self.go.isEnabled():
                self.run()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.form.step(1 if event.key() == Qt.Key.Key_Down else -1)
        elif event.key() == Qt.Key.Key_Escape:
            self.finished.emit()
        else:
            event.ignore()

    def _asked(self) -> PreparedAction:
        asked = self.action.with_params(self.form.raw())
        return replace(
            asked, request=asked.request._replace(on=self.form.rows(asked.request.on), anyway=self._anyway)
        )

    def _chances(self, alone: PreparedAction) -> Chances:
        previewed = self.workspace.preview(alone)
        return chances_of(alone.who, previewed.roll if isinstance(previewed, FirstRoll) else None)

    def _edited(self) -> None:
        self._anyway = False
        self.refresh()

    def _refused(self, error: FeuilletError) -> None:
        if isinstance(error, Misuse | Refused) and (unfilled := self.form.first_to_fill()):
            about = next(
                self.form.field_types[name].meta
                for name, each in self.form.editors.items()
                if each is unfilled
            )
            words = about.hint or tr("Fill in “{label}”.", label=about.label)
            if isinstance(unfilled, Combo) and not unfilled.count():
                words = tr("{label}: nothing on the sheet will do for this action.", label=about.label)
            self.preview.show_text(words, colours().muted)
        else:
            self.preview.show_text(error.message, colours().danger)
        self._without = self._asked().without(error)
        self._offer(
            ready=False,
            overrulable=isinstance(error, AgainstTheRules) or getattr(error, "overrulable", False),
        )

    def _offer(self, *, ready: bool, overrulable: bool = False) -> None:
        if (self.dice.hasFocus() and not self._roll) or (self.go.hasFocus() and not ready):
            self.setFocus()  # or Qt would send it to the other end of the window
        self.go.setEnabled(ready)
        self.go.glyph = "dices" if self._roll else ""
        self.go.set_words(tr("Roll") if self._roll else self.action.declared.verb or tr("Apply"))
        self.dice.setVisible(self._roll is not None)
        self.allow.setVisible(overrulable)
        self.others.setVisible(not ready and self._without is not None)

    def _allow(self) -> None:
        self._anyway = True
        self.refresh()
        if self._roll:
            self.take_focus()
        elif self.go.isEnabled():
            self.run()

    def _apply_to_others(self) -> None:
        if self._without and self.workspace.attempt(self._without):
            self.finished.emit()
