"""Correcting or removing a record: its parameters, and what would change, before anything does."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from rules._core.actions import ActionKind
from rules._core.context import TypedDice
from rules._model.errors import FeuilletError
from rules._model.text import Text, _, joined
from rules._party.loaded_party import LoadedParty
from rules._party.record import Record, summary_of
from rules._play import correction, lookup
from rules._play.action import Request
from rules._play.actions.sheets import adjustable
from ui._dice.form import ParamForm
from ui._fonts import Face
from ui._language import tr, translate, trn
from ui._model.document import Document
from ui._model.prepared_action import PreparedAction, filled, form_spec
from ui._model.scope import Scope
from ui._model.workspace import Workspace
from ui._widgets.buttons import ENTER_KEYS, Button
from ui._widgets.entries import Entry
from ui._widgets.labels import Label, hint
from ui._widgets.layouts import add_to, column, flow, keep_hidden, row
from ui._widgets.pickers import Combo
from ui._widgets.tab_order import enter, first_stop
from ui._widgets.theme import colours, legible

_MOST_LINES, _QUICK_REPLAY, _PAUSE_MS = 14, 20, 250


class CorrectionView(QWidget):
    finished = Signal()

    def __init__(
        self, workspace: Workspace, scope: Scope, record: Record, home: Document | None, *, remove: bool
    ) -> None:
        super().__init__()
        self._workspace, self.scope, self._record, self._home, self._remove = (
            workspace,
            scope,
            record,
            home,
            remove,
        )
        self._request: Request | None = None
        self._ready: tuple[LoadedParty, LoadedParty] | None = None  # as it is, and as it would be
        self._later = 0
        self.form: ParamForm | None = None
        self.who: list[Combo] = []
        summary = summary_of(record)
        self._label = joined([_("Remove") if remove else _("Correct"), summary.label], " — ")
        title = Label(self._label, face=Face.STRONG, size=17, colour=legible(), wrap=True)
        close = Button("", self.finished.emit, look="quiet", icon="x", tip=tr("Close"))
        close.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.dice, self.effects = Entry(tr("Dice"), digits=True), Label(size=13, wrap=True)
        self.dice.keeps_minus = any(group[:1] == [0] for group in record.dice)  # Fate dice
        self.dice.set_value(self._recorded_dice())
        keep_hidden(self, self.dice)
        self.go = Button(tr("Remove") if remove else tr("Correct"), self.apply, look="primary")
        self.adjust = [
            Button(tr("Adjust {name} by hand", name=scope.loaded.name_of(each)), partial(self._adjust, each))
            for each in record.subjects[:6]
            if each in scope.loaded.ids()
        ]
        self._fields, self.dropped = column(gap=4), Label(size=13, colour=colours().warning, wrap=True)
        about = hint(joined([record.time, summary.who, summary.headline], " · "))
        self.setLayout(
            column(
                column(row((title, 1), close), about, gap=0),
                self._fields,
                self.effects,
                self.dropped,
                row(self.go, None),
                flow(*self.adjust),
            )
        )
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.refresh)
        self._build_form()
        workspace.changed.connect(self._edited)
        self.refresh()

    def take_focus(self) -> None:
        target = (self.form and first_stop(self.form)) or first_stop(self)
        if target:
            enter(target)

    def refresh(self) -> None:
        self._pause.stop()
        self._ready, loaded, blocked = None, self.scope.loaded, False
        self._tell_of([])
        try:
            record = correction.record_named(loaded, self._record.id)
            after, dropped = correction.correct(
                self._workspace.runner, loaded, record, self._wanted(), self._typed_dice()
            )
        except FeuilletError as error:
            blocked = isinstance(error, correction.CannotReplay)
            self.effects.set_colour(colours().danger)
            self.effects.setText(translate(error.message))
        else:
            self._ready = (loaded, after)
            self.effects.set_colour(colours().ink)
            self.effects.setText(_effects_text(loaded, after))
            self._tell_of(dropped)
        self.go.setEnabled(self._ready is not None)
        for button in self.adjust:
            button.setVisible(blocked)

    def _tell_of(self, dropped: list[Text]) -> None:
        heading = trn(
            "This later record no longer applies, and will be removed too:",
            "These later records no longer apply, and will be removed too:",
            len(dropped),
        )
        self.dropped.tell("\n".join([heading, *map(translate, dropped[:_MOST_LINES])]) if dropped else "")

    def apply(self) -> None:
        """Only what was shown: if anything has changed since, that is shown first."""
        shown = self.effects.text(), self.dropped.text()
        self.refresh()
        if self._ready and (self.effects.text(), self.dropped.text()) == shown:
            edits = self.scope.edits_for(self._ready[1])
            self.finished.emit()
            self._workspace.commit(self._label, edits, self._home)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.apply()
        elif event.key() == Qt.Key.Key_Escape:
            self.finished.emit()
        else:
            event.ignore()

    def _build_form(self) -> None:
        try:
            rewound = correction.rewind(self._workspace.runner, self.scope.loaded, self._record)
            before = rewound.before
            self._request = request = correction.request_of(self._record)
            action = lookup.action_of(before, request)
            spec = form_spec(lambda: before, request, action)
        except FeuilletError:  # `refresh` says why
            return
        self._later = len(rewound.records)
        if self._remove:
            return
        can_change_rows = action.one_by_one or action.subjects == "pair"
        if can_change_rows and len(request.on) <= 2 and len(before.ids()) > 1:
            game = before.participant(request.on[0]).game
            rows = [(each.id, each.character.title) for each in before.participants() if each.game is game]
            for row_id in request.on:
                self.who.append(Combo(tr("Character"), rows))
                self.who[-1].set_value(row_id)
            add_to(self._fields, row(*((combo, 1) for combo in self.who), gap=4))
        self.form = ParamForm(spec)
        add_to(self._fields, self.form)
        if self._record.dice:
            add_to(self._fields, row(hint(tr("Dice"), wrap=False), (self.dice, 1)))
            self.dice.show()
        for signal in (self.form.changed, self.dice.edited, *(combo.edited for combo in self.who)):
            signal.connect(self._edited)

    def _edited(self) -> None:
        """Replaying a whole evening at each key would hold the typing up."""
        if self._later > _QUICK_REPLAY:
            self._pause.start()
        elif self.isVisible():
            self.refresh()

    def _wanted(self) -> Request | None:
        if self._remove or self._request is None or self.form is None:
            return None if self._remove else correction.request_of(self._record)
        self.form.check()
        request = filled(self._request, self.form.spec, self.form.raw())
        return request._replace(on=tuple(combo.value for combo in self.who) or request.on)

    def _recorded_dice(self) -> str:
        return " ".join(str(face) for group in self._record.dice for face in group[1:])

    def _typed_dice(self) -> TypedDice | None:
        return (
            None
            if self.dice.text() == self._recorded_dice()
            else TypedDice(self.dice.text(), run_together=True)
        )

    def _adjust(self, row_id: str) -> None:
        values = adjustable(self.scope.loaded.participant(row_id))
        note = tr(
            "Instead of correcting “{record}”",
            record=joined([summary_of(self._record).label, self._record.time], ", "),
        )
        request = Request("party", "adjust", (row_id,), {**values, "note": note})
        # A game whose health is not a number is adjusted by its own healing.
        request = request if values else Request("kind", ActionKind.HEAL, (row_id,))
        self._workspace.prepared.emit(PreparedAction(self.scope, request, self._home, once=True))


def _effects_text(before: LoadedParty, after: LoadedParty) -> str:
    lines = [
        text
        for name, changes in correction.what_changes(before, after)
        for text in (translate(name), *(f"  {translate(each)}" for each in changes))
    ]
    if not lines:
        return tr("No value would change.")
    more = [tr("and {count} more", count=len(lines) - _MOST_LINES)] if len(lines) > _MOST_LINES else []
    return "\n".join([tr("What would change:"), *lines[:_MOST_LINES], *more])
