"""A card for each row of `party.pending`, with its answers as buttons."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLayout, QWidget

from rules._model.text import Text, joined
from rules._party.pending import Answer, Pending, Waiting
from rules._play.action import Request
from ui._fonts import Face
from ui._language import tr, trn
from ui._model.document import Document
from ui._model.prepared_action import PreparedAction, prepare_answer
from ui._model.scope import Scope
from ui._model.workspace import Workspace
from ui._widgets.buttons import HEIGHT, Button
from ui._widgets.labels import Label, OneLine
from ui._widgets.layouts import add_to, boxed, clear, column, flow, row, scrolling
from ui._widgets.panels import Surface
from ui._widgets.theme import colours, px, wash

_MOST_UNFOLDED, _MOST_LINES = 3, 5
_URGENT = (Waiting.REACTION, Waiting.DUE_TEST)


class WaitingCards(QWidget):
    def __init__(self, workspace: Workspace, *, narrow: bool = False) -> None:
        """A narrow one is for the dice panel, and shows a single character's rows."""
        super().__init__()
        self._workspace, self._narrow = workspace, narrow
        self._scope: Scope | None = None
        self._home: Document | None = None
        self._row_id = self._left_out = ""
        self._unfolded = False
        self._shown: object = None
        self._cards = column(gap=3)
        self._area = None if narrow else scrolling(boxed(self._cards))
        self.setLayout(column(self._area) if self._area else self._cards)
        # A step changes several documents, and a card's own button may have made it.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self.refresh)
        workspace.changed.connect(self.refresh)

    def follow(self, scope: Scope, home: Document | None, row_id: str = "") -> None:
        if self._scope is None or self._scope.document is not scope.document:
            scope.document.changed.connect(self._soon.start)
        self._scope, self._home, self._row_id = scope, home, row_id
        self.refresh()

    def leave_out(self, record_id: str) -> None:
        """The result that is in view already offers that record's answers."""
        self._left_out = record_id
        self.refresh()

    def refresh(self) -> None:
        rows = list(self._scope.document.value.pending) if self._scope else []
        if self._narrow:
            rows = [each for each in rows if each.on == self._row_id and each.record != self._left_out]
        rows.sort(key=lambda each: each.kind not in _URGENT)
        self._unfolded &= len(rows) > _MOST_UNFOLDED
        self.setHidden(not rows)
        if (rows, self._unfolded) == self._shown:
            return
        self._shown = (rows, self._unfolded)
        clear(self._cards)
        add_to(self._cards, *map(self._card, rows if self._unfolded else rows[:_MOST_UNFOLDED]))
        if (more := len(rows) - _MOST_UNFOLDED) > 0:
            words = (
                tr("Show fewer") if self._unfolded else trn("{count} more waits", "{count} more wait", more)
            )
            add_to(self._cards, row(Button(words, self._toggle, look="quiet"), None))
        if self._area:
            lines = max(1, min(self._cards.count(), _MOST_LINES))
            self._area.setFixedHeight(lines * (px(HEIGHT) + 3 * px(3)) - px(3))

    def _toggle(self) -> None:
        self._unfolded = not self._unfolded
        self.refresh()

    def _card(self, waiting: Pending) -> QWidget:
        assert self._scope
        is_urgent = waiting.kind in _URGENT
        face = Face.STRONG if is_urgent else Face.BODY
        buttons = [
            Button(each.label, partial(self._answer, waiting, each), tip=each.label)
            for each in waiting.answers
        ]
        for button in buttons:
            button.setEnabled(self._scope.loaded.has(waiting.on))
        dismiss = Button("", partial(self._dismiss, waiting), look="quiet", icon="x", tip=tr("Dismiss"))
        layout: QLayout
        if self._narrow:
            text = Label(self._words(waiting), face=face, wrap=True)
            layout = column(row((text, 1), dismiss), flow(*buttons), gap=3, margin=6)
        else:
            # It keeps to one line, so that the table below stays in view.
            line = OneLine(self._words(waiting), face=face)
            line.setContentsMargins(px(6), 0, 0, 0)
            for button in buttons:
                button.setMinimumWidth(min(button.sizeHint().width(), px(60)))
            layout = row((line, 1), *buttons, dismiss, gap=4, margin=3)
        fill = colours().warning_fill if is_urgent else wash(colours().accent, 0.08).name()
        return Surface(layout, fill, colours().warning if is_urgent else "")

    def _words(self, waiting: Pending) -> Text:
        assert self._scope
        named = self._narrow or waiting.kind is Waiting.REACTION  # The question of a blow names both.
        who = "" if named else self._scope.loaded.name_of(waiting.on)
        secret = tr("in secret") if waiting.secret else ""
        return joined([who, waiting.question, secret], " · ")

    def _answer(self, waiting: Pending, answer: Answer) -> None:
        assert self._scope
        self._workspace.start(prepare_answer(self._scope, self._home, waiting, answer))

    def _dismiss(self, waiting: Pending) -> None:
        assert self._scope
        request = Request("party", "settle", params={"entry": waiting.id, "dismiss": True})
        if self._workspace.attempt(PreparedAction(self._scope, request, self._home, fixed=True)):
            self._workspace.undo_offered.emit(tr("Dismissed: {what}", what=self._words(waiting)))
