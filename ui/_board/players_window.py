"""The players' screen: for a television or a video call. It paints a `PlayersView` and nothing else."""

from PySide6.QtCore import QMetaObject, QObject, QRectF, Qt
from PySide6.QtGui import (
    QGuiApplication,
    QKeyEvent,
    QMouseEvent,
    QPaintEvent,
    QScreen,
)
from PySide6.QtWidgets import QApplication, QWidget

from rules._party.players_view import PlayersView, players_view
from ui._board.party_controller import PartyController
from ui._board.stage.stage import Stage
from ui._language import tr
from ui._text.party import players_text
from ui._widgets.drawing import painter_on


class PlayersWindow(QWidget):
    """It has no parent, so that it stays up, and can be shared, while the GM's window is minimised."""

    accessible_role = "Window"

    def __init__(self, controller: PartyController) -> None:
        super().__init__()
        self._controller = controller
        self._connections: list[QMetaObject.Connection] = []
        self._unplugged_state: Qt.WindowState | None = None  # as it was, while its monitor is away
        self.seen: PlayersView = players_view(controller.loaded)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setMinimumSize(480, 270)
        self.resize(960, 540)
        self.follow(controller)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.screenRemoved.connect(self._step_aside)
        application.screenAdded.connect(self._come_back)

    def follow(self, controller: PartyController) -> None:
        """A change of look gives the party a new controller, and this window must not even blink."""
        for connection in self._connections:
            QObject.disconnect(connection)
        self._controller.players_screen = None
        self._controller, controller.players_screen = controller, self
        self._connections = [
            controller.changed.connect(self.refresh),
            controller.destroyed.connect(self.deleteLater),
        ]
        self.setWindowTitle(tr("Players' screen"))
        self.setAccessibleName(self.windowTitle())
        self.refresh()

    def bring_up(self, gm_window: QWidget) -> None:
        others = [each for each in QGuiApplication.screens() if each is not gm_window.screen()]
        if others and not self.isVisible():
            self._move_to(others[0])
        self._unplugged_state = None
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()

    def _move_to(self, monitor: QScreen) -> None:
        self.setGeometry(monitor.availableGeometry().adjusted(40, 60, -40, -40))

    def _step_aside(self, removed: QScreen) -> None:
        """The system would drop this window over the GM's, and may have done so already."""
        others = (each for each in QApplication.topLevelWidgets() if each is not self and each.isVisible())
        covers_the_gm = any(each.screen() is self.screen() for each in others)
        if self.isVisible() and (self.screen() is removed or covers_the_gm):
            self._unplugged_state = self.windowState()
            self.setWindowState(Qt.WindowState.WindowNoState)
            self.hide()

    def _come_back(self, added: QScreen) -> None:
        if self._unplugged_state is not None:
            self._move_to(added)
            self.setWindowState(self._unplugged_state)
            self._unplugged_state = None
            self.show()

    def refresh(self) -> None:
        if self.isVisible():
            self.seen = players_view(self._controller.loaded)
            self.setAccessibleDescription(players_text(self.seen))
            self.update()

    def showEvent(self, event: object) -> None:
        self.refresh()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 or (event.key() == Qt.Key.Key_Escape and self.isFullScreen()):
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painter_on(self) as painter:
            Stage(painter, self.seen, self._controller.document.picture).paint(QRectF(self.rect()))
