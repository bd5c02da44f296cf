"""A note under a widget. Qt's tooltips will not do for the keyboard: they close when a key is released."""

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from ui._widgets.accessibility import announce
from ui._widgets.layouts import column
from ui._widgets.panels import Surface
from ui._widgets.theme import colours, px

_KEYS = (QEvent.Type.KeyPress, QEvent.Type.ShortcutOverride)


class Balloon(Surface):
    def __init__(self, under: QWidget, html: str, seconds: float = 0) -> None:
        """It stays until `dismiss`, Esc, a click, the next balloon, or those seconds."""
        from PySide6.QtGui import QTextDocumentFragment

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
        announce(self, QTextDocumentFragment.fromHtml(html).toPlainText())
        if application := QApplication.instance():
            application.installEventFilter(self)
        if seconds:
            QTimer.singleShot(round(seconds * 1000), self, self.deleteLater)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        escape = event.type() in _KEYS and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        if escape or event.type() == QEvent.Type.MouseButtonPress:
            self.hide()
            self.deleteLater()
        return False


def dismiss(near: QWidget) -> None:
    for balloon in near.window().findChildren(Balloon, options=Qt.FindChildOption.FindDirectChildrenOnly):
        balloon.hide()
        balloon.deleteLater()
