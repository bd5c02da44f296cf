"""The dice panel: the prepared action, its result, the free roller and the log."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer, Signal
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget
from shiboken6 import isValid

from rules._dice.help import DICE_HELP
from ui._language import tr
from ui._model.document import Document
from ui._model.workspace import Workspace
from ui._text.sheet import entry_line
from ui._widgets.accessibility import announce
from ui._widgets.buttons import Button
from ui._widgets.damage_focus import Wounding
from ui._widgets.labels import hint
from ui._widgets.layouts import add_to, boxed, column, row, scrolling
from ui._widgets.panels import Surface
from ui._widgets.theme import px

if TYPE_CHECKING:
    from rules._party.record import Record
    from ui._dice.action_view import PreparedActionView
    from ui._dice.correction_view import CorrectionView
    from ui._dice.log_panel import LogPanel
    from ui._dice.result_view import ResultView
    from ui._dice.waiting_cards import WaitingCards
    from ui._model.prepared_action import ActionResult, PreparedAction
    from ui._model.scope import Scope


class DicePanel(Surface):
    help_page = "playing.md#les-dés"
    wanted = Signal()  # it has something to show, so it should unfold
    left = Signal()  # the keyboard has nowhere to go back to

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(radius=0)
        self.workspace = workspace
        self.prepared: PreparedActionView | None = None
        self.result: ResultView | None = None
        self.correction: CorrectionView | None = None
        self.cards: WaitingCards | None = None
        self._home: Document | None = None
        self._prefix = ""
        self._came_from: QWidget | None = None
        self._idle = hint(tr("Click a talent or an action to see its odds and its effects here."))
        self._stage = column(self._idle, gap=8, margin=10)
        self._content = boxed(column(self._stage, None))
        self._scroll = scrolling(self._content)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._content.installEventFilter(self)

        self.free = Button(tr("Free roll"), self.roll_freely, look="quiet", icon="dices", tip=DICE_HELP)
        self._tools = row(self.free, None, gap=0)
        self._below = below = column(self._tools, gap=2)
        below.setContentsMargins(px(10), 0, px(8), px(8))
        self.setLayout(column(self._scroll, below, None, gap=0))
        workspace.prepared.connect(self.prepare)
        workspace.withdrawn.connect(self._withdraw)
        workspace.dice_wanted.connect(self._focus_prepared)
        workspace.played.connect(self._show_result)
        workspace.correction_wanted.connect(self.correct)
        workspace.undo_applied.connect(self._drop_result)

    def sizeHint(self) -> QSize:
        return QSize(px(290), px(400))

    @cached_property
    def log(self) -> "LogPanel":
        """Built after the first paint, since it loads the runner."""
        from ui._dice.log_panel import LogPanel

        log, layout = LogPanel(self.workspace), self.layout()
        add_to(self._tools, log.search, log.copy)
        log.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)  # it gives way
        add_to(self._below, (log, 1))
        self._below.addStretch(0)  # It takes the room only while the log is hidden.
        self.workspace.log_shown.connect(log.setHidden)
        assert isinstance(layout, QBoxLayout)
        layout.setStretch(1, 1)
        layout.setStretch(2, 0)
        return log

    def prepare(self, action: "PreparedAction") -> None:
        from ui._dice.action_view import PreparedActionView

        if self.prepared and self.prepared.only_waits and self.prepared.action.label != action.label:
            self.workspace.noticed.emit(tr("“{action}” was not applied.", action=self.prepared.action.label))
        # A new target prepares the same roll again, and the dice already typed still hold.
        earlier = self.prepared.action.request if self.prepared else None
        same_roll = earlier and (earlier.action, earlier.on[:1]) == (
            action.request.action,
            action.request.on[:1],
        )
        typed = (
            self.prepared.dice.text()
            if self.prepared and same_roll and earlier and earlier.on != action.request.on
            else ""
        )
        self._clear_stage()
        if not action.once:
            self._drop_result()
        self.prepared = PreparedActionView(self.workspace, action)
        self._show_on_stage(self.prepared)
        self.prepared.dice.setText(typed)

    def correct(self, scope: "Scope", record: "Record", remove: bool) -> None:
        from ui._dice.correction_view import CorrectionView

        self._clear_stage()
        self._drop_result()
        self.correction = CorrectionView(self.workspace, scope, record, self._home, remove=remove)
        self._show_on_stage(self.correction)

    def take_focus(self) -> None:
        if self.result and self.result.follow_ups:
            self.result.follow_ups[0].setFocus()
        elif waiting := self.prepared or self.correction:
            waiting.take_focus()
        else:
            self.free.setFocus()

    def roll_freely(self) -> None:
        from rules._play.action import Request
        from ui._model.prepared_action import PreparedAction

        scope, row_id = self.workspace.scope_of(self._home, self._prefix)
        self.prepare(PreparedAction(scope, Request("party", "roll", (row_id,) if row_id else ()), self._home))

    def follow(self, home: Document | None, prefix: str = "") -> None:
        """Show that tab's log, and drop what belongs to another, so that Enter never acts out of sight."""
        from ui._dice.waiting_cards import WaitingCards

        scope, log = self.workspace.scope_of(home, prefix)[0], self.log
        moved = log.scope is not None and (home is not self._home or scope.document is not log.scope.document)
        if moved:
            self._came_from = None
            self._finished()
            self._drop_result()
        self._home, self._prefix = home, prefix
        own = self.workspace.own_log_of(home)
        log.follow(scope, own.value.records if own and own is not scope.document else ())
        if self.cards is None:
            self.cards = WaitingCards(self.workspace, narrow=True)
            self._stage.insertWidget(self._stage.count(), self.cards)
        # A board shows what waits above its table. A sheet shows its own rows here.
        self.cards.follow(scope, home, self.workspace.scope_of(home, prefix)[1])

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._fit()
        return False

    def resizeEvent(self, event: object) -> None:
        self._fit()

    def _fit(self) -> None:
        """The action gets the height that it needs, and the log the rest."""
        layout = self._content.layout()
        assert layout
        layout.activate()
        wanted = max(layout.heightForWidth(self.width()), layout.minimumSize().height()) + 2
        self._scroll.setFixedHeight(max(px(40), min(wanted, self.height() - px(80))))

    def _clear_stage(self) -> None:
        focus = self.window().focusWidget()
        if focus and not self.isAncestorOf(focus):
            self._came_from = None if isinstance(focus, Wounding) else focus
        self._dismiss(self.prepared or self.correction)
        self.prepared = self.correction = None

    def _show_on_stage(self, view: "PreparedActionView | CorrectionView") -> None:
        view.finished.connect(self._finished)
        self._stage.insertWidget(0, view)
        self._idle.hide()
        self.wanted.emit()
        view.show()
        view.take_focus()
        QTimer.singleShot(30, view, partial(self._reveal_form, view))

    def _finished(self) -> None:
        focus, view = self.window().focusWidget(), self.prepared or self.correction
        had_focus = view and focus and view.isAncestorOf(focus)
        self._dismiss(view)
        self.prepared = self.correction = None
        self._idle.setVisible(self.result is None)
        if had_focus and self.result and self.result.waits:
            self.result.setFocus()  # Not one of its answers: a second Enter would choose before it is read.
        elif had_focus:
            self._give_focus_back()

    def _give_focus_back(self) -> None:
        if self._came_from and isValid(self._came_from) and self._came_from.isVisible():
            self._came_from.setFocus()
        else:
            self.left.emit()

    def _focus_prepared(self) -> None:
        if self.prepared:
            self.prepared.take_focus()

    def _withdraw(self, action: "PreparedAction") -> None:
        if self.prepared and self.prepared.action is action:
            self._finished()

    def _show_result(self, result: "ActionResult") -> None:
        from ui._dice.result_view import ResultView

        self._drop_result()
        if result.played.entries and result.played.record.text:
            self.result = ResultView(self.workspace, result)
            self._stage.insertWidget(self._stage.indexOf(self._idle) + 1, self.result)
            if self.cards:
                self.cards.leave_out(self.result.record_id)
            self._idle.hide()
            announce(self, ". ".join(map(entry_line, result.played.entries)))
            if self.result.follow_ups:
                self.wanted.emit()
            QTimer.singleShot(30, self.result, partial(self._reveal, self.result))

    def _reveal_form(self, view: "PreparedActionView | CorrectionView") -> None:
        """From its title, if it is too tall to show whole."""
        self._reveal(view.go)
        if view.height() > self._scroll.height():
            self._scroll.verticalScrollBar().setValue(0)

    def _reveal(self, widget: QWidget) -> None:
        self._scroll.ensureWidgetVisible(widget, 0, px(10))

    def _drop_result(self) -> None:
        if self.result and self.result.isAncestorOf(self.window().focusWidget() or self):
            self._give_focus_back()
        self._dismiss(self.result)
        self.result = None
        if self.cards:
            self.cards.leave_out("")
        self._idle.setVisible(self.prepared is None and self.correction is None)

    def _dismiss(self, widget: QWidget | None) -> None:
        if widget:
            widget.blockSignals(True)
            widget.hide()
            self._stage.removeWidget(widget)
            widget.deleteLater()
