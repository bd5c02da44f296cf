"""Text on screen. Users' text stays text: nothing here reads it as HTML or as a shortcut."""

from html import escape

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QPaintEvent, QPalette
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from ui._fonts import Face
from ui._language import translate
from ui._widgets.drawing import painter_on, write
from ui._widgets.theme import BODY_SIZE, colours, font


class Label(QLabel):
    def __init__(
        self,
        text: object = "",
        *,
        face: Face = Face.BODY,
        size: float = BODY_SIZE,
        colour: QColor | str = "",
        wrap: bool = False,
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(translate(text))
        if face is not Face.BODY or size != BODY_SIZE:
            self.setFont(font(face, size))
        if colour:
            self.set_colour(colour)
        if wrap:
            self.setWordWrap(True)
            self.setMinimumWidth(1)  # or one long word would widen its whole column

    def set_colour(self, colour: QColor | str) -> None:
        palette = QPalette()
        palette.setColor(QPalette.ColorRole.WindowText, QColor(colour))
        self.setPalette(palette)

    def tell(self, text: object) -> None:
        """Show that text, or hide when there is none."""
        self.setText(words := translate(text))
        if self.parentWidget() or not words:
            self.setVisible(bool(words))


class OneLine(Label):
    """Takes the width that it is given, and keeps what does not fit in its tooltip."""

    _given = ""

    def __init__(self, text: object = "", *, face: Face = Face.BODY, size: float = BODY_SIZE) -> None:
        super().__init__(text, face=face, size=size)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def setText(self, text: str) -> None:
        """Not QLabel's, which lays the whole window out again."""
        if text != self._given:
            self._given = text
            self.setAccessibleName(text.replace("\n", " "))
            set_tip(self, text)
            self.update()

    def text(self) -> str:
        return self.accessibleName()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with painter_on(self) as painter:
            write(painter, self.contentsRect(), self.text(), self.palette().windowText().color())


def hint(text: object = "", *, wrap: bool = True) -> Label:
    """Small, quiet text."""
    return Label(text, size=13, colour=colours().muted, wrap=wrap)


def as_tip(text: object) -> str:
    words = translate(text)
    return f"<qt>{escape(words).replace(chr(10), '<br>')}</qt>" if words else ""


def set_tip(widget: QWidget, text: object) -> None:
    """Without a description of its own, Qt would give screen readers the tip's markup."""
    widget.setToolTip(as_tip(words := translate(text)))
    widget.setAccessibleDescription(words)


def no_mnemonic(text: object) -> str:
    """For menus and tabs, where & would mark a shortcut."""
    return " ".join(translate(text).replace("&", "&&").split())
