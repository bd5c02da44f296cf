"""The dice panel: the prepared action, its result, the free roller and the log."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from ui._dice.log import LogView
from ui._language import tr
from ui._model.document import Document
from ui._model.prepared_action import ActionResult, PreparedAction
from ui._model.workspace import Workspace
from ui._widgets.buttons import Button
from ui._widgets.labels import hint
from ui._widgets.layouts import boxed, column, row, scrolling
from ui._widgets.panels import Surface
from ui._widgets.theme import px

if TYPE_CHECKING:
    from ui._dice.action_view import PreparedActionView
    from ui._dice.result_view import ResultView


class DicePanel(Surface):
    wanted = Signal()  # it has something to show, so it should unfold
    left = Signal()  # the keyboard has nowhere to go back to

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(radius=0)
        self.workspace = workspace
        self.prepared: PreparedActionView | None = None
        self.result: ResultView | None = None
        self._came_from: QWidget | None = None
        self._idle = hint(tr("Click a talent or an action to see its odds and its effects here."))
        self._stage = column(self._idle, gap=8, margin=10)
        self._content = boxed(column(self._stage, None))
        self._scroll = scrolling(self._content)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._content.installEventFilter(self)
        self.log = LogView()
        self.free = Button(
            tr("Free roll"), self.roll_freely, look="quiet", icon="dices", tip=tr("Such as 2d6+3 or 1D20")
        )
        copy = Button("", self._copy_log, look="quiet", icon="copy", tip=tr("Copy the log"))
        below = column(row(self.free, None, copy), (self.log, 1), gap=2)
        below.setContentsMargins(px(10), 0, px(8), px(8))
        self.setLayout(column(self._scroll, (below, 1), gap=0))
        workspace.prepared.connect(self.prepare)
        workspace.withdrawn.connect(self._withdraw)
        workspace.played.connect(self._show_result)
        workspace.logged.connect(self.log.add)
        workspace.undo_applied.connect(self._drop_result)

    def sizeHint(self) -> QSize:
        return QSize(px(290), px(400))

    def prepare(self, prepared_action: PreparedAction) -> None:
        from ui._dice.action_view import PreparedActionView

        focus = self.window().focusWidget()
        if focus and not self.isAncestorOf(focus):
            self._came_from = focus
        if (
            self.prepared
            and self.prepared.only_waits
            and self.prepared.prepared_action.label != prepared_action.label
        ):
            self.workspace.noticed.emit(
                tr("“{action}” was not applied.", action=self.prepared.prepared_action.label)
            )
        self._dismiss(self.prepared)
        if not prepared_action.once:
            self._drop_result()
        self.prepared = PreparedActionView(self.workspace, prepared_action)
        self.prepared.finished.connect(self._finished)
        self._stage.insertWidget(0, self.prepared)
        self._idle.hide()
        self.wanted.emit()
        self.prepared.show()
        self.prepared.take_focus()
        QTimer.singleShot(30, self.prepared, partial(self._reveal, self.prepared.go))

    def take_focus(self) -> None:
        if self.result and self.result.follow_ups:
            self.result.follow_ups[0].setFocus()
        elif self.prepared:
            self.prepared.take_focus()
        else:
            self.free.setFocus()

    def roll_freely(self) -> None:
        from ui._dice.free_roll import free_roll

        self.prepare(free_roll())

    def leave(self, home: Document | None) -> None:
        """Drop what belongs to another tab than this one, so that Enter never acts out of sight."""
        if self.prepared and self.prepared.prepared_action.home not in (None, home):
            self._came_from = None
            self._finished()
        if self.result and self.result.prepared_action.home not in (None, home):
            self._drop_result()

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

    def _finished(self) -> None:
        focus = self.window().focusWidget()
        had_focus = self.prepared and focus and self.prepared.isAncestorOf(focus)
        self._dismiss(self.prepared)
        self.prepared = None
        self._idle.setVisible(self.result is None)
        if had_focus and self._came_from and isValid(self._came_from) and self._came_from.isVisible():
            self._came_from.setFocus()
        elif had_focus:
            self.left.emit()

    def _withdraw(self, prepared_action: PreparedAction) -> None:
        if self.prepared and self.prepared.prepared_action is prepared_action:
            self._finished()

    def _show_result(self, played: ActionResult) -> None:
        from ui._dice.result_view import ResultView

        self._drop_result()
        if played.told:
            self.result = ResultView(self.workspace, played)
            self._stage.addWidget(self.result)
            self._idle.hide()
            if self.result.follow_ups:
                self.wanted.emit()
            QTimer.singleShot(30, self.result, partial(self._reveal, self.result))

    def _reveal(self, widget: QWidget) -> None:
        self._scroll.ensureWidgetVisible(widget, 0, px(10))

    def _drop_result(self) -> None:
        self._dismiss(self.result)
        self.result = None
        self._idle.setVisible(self.prepared is None)

    def _dismiss(self, widget: QWidget | None) -> None:
        if widget:
            widget.blockSignals(True)
            widget.hide()
            self._stage.removeWidget(widget)
            widget.deleteLater()

    def _copy_log(self) -> None:
        QApplication.clipboard().setText(self.log.toPlainText())
        self.workspace.noticed.emit(tr("Copied."))
