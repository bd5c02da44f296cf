"""A note under a widget. Qt's tooltips will not do for the keyboard: they close when a key is released."""

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QLabel, QWidget

from ui._widgets.layouts import column
from ui._widgets.panels import Surface
from ui._widgets.theme import colours, px


class Balloon(Surface):
    def __init__(self, under: QWidget, html: str, seconds: float = 0) -> None:
        """It stays until `dismiss`, the next balloon, or those seconds."""
        self.label = QLabel(html, wordWrap=True, textFormat=Qt.TextFormat.RichText)
        super().__init__(column(self.label, margin=7), edge=colours().muted, radius=6)
        dismiss(under)
        self.setParent(window := under.window())
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        width = min(px(340), self.sizeHint().width())
        self.resize(width, self.heightForWidth(width))
        corner = under.mapTo(window, QPoint(0, under.height() + 3))
        above = corner.y() + self.height() > window.height()
        y = corner.y() - under.height() - self.height() - 6 if above else corner.y()
        self.move(min(corner.x(), window.width() - width - 4), max(0, y))
        self.show()
        if seconds:
            QTimer.singleShot(round(seconds * 1000), self, self.deleteLater)


def dismiss(near: QWidget) -> None:
    for balloon in near.window().findChildren(Balloon, options=Qt.FindChildOption.FindDirectChildrenOnly):
        balloon.hide()
        balloon.deleteLater()
