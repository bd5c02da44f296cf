"""Keys reach a damage box only while the user is there on purpose."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication, QWidget


class Wounding:
    """Marks a widget where a number and Enter wound someone. Nothing gives it the focus unasked."""


def park_focus(near: QWidget) -> None:
    """Give the keyboard to a container, where typing does nothing and Tab goes on from that place."""
    holder = near.parentWidget()
    while holder and (not holder.isVisible() or not holder.isEnabled() or holder.focusProxy()):
        holder = holder.parentWidget()
    (holder or near.window()).setFocus()


class ClickElsewhere(QObject):
    """Buttons take no focus from a click, so without this a box would keep the keys after one.

    It sees every event of the application, which is slow, so it watches only when told to.
    """

    def __init__(self, places: Sequence[QWidget], clicked: Callable[[], object]) -> None:
        super().__init__(places[0])
        self._places, self._clicked = places, clicked

    def watch(self, watching: bool) -> None:
        application = QApplication.instance()
        assert application
        (application.installEventFilter if watching else application.removeEventFilter)(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress and isinstance(watched, QWidget):
            # A press that a widget ignores comes again for each of its ancestors.
            related = (
                each is watched or each.isAncestorOf(watched) or watched.isAncestorOf(each)
                for each in self._places
            )
            if not any(related) and not QApplication.activePopupWidget():
                self._clicked()
        return False
