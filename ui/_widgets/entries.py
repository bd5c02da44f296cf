"""Places to type. Each reports every keystroke, so that nothing typed is waiting to be saved."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPaintEvent, QPalette, QWheelEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QPlainTextEdit, QSizePolicy, QWidget

from rules._core import limits
from rules._core.errors import Invalid
from rules._core.reading import read_number
from rules._core.text import _, plain, signed
from ui._language import say, tr
from ui._widgets.balloon import Balloon
from ui._widgets.buttons import HEIGHT
from ui._widgets.drawing import CENTRE, accent_of, painter_on, rounded
from ui._widgets.keys import azerty_digit, forward_shortcut
from ui._widgets.labels import as_tip
from ui._widgets.scrollbars import slim
from ui._widgets.theme import colours, px


def _see_through(widget: QWidget) -> None:
    palette = QPalette()
    palette.setColor(QPalette.ColorRole.Base, Qt.GlobalColor.transparent)
    widget.setPalette(palette)


class Entry(QLineEdit):
    """One line of text. With `parse`, only what reads as a value is reported, and the rest shows as wrong."""

    edited = Signal(object)

    def __init__(
        self,
        name: object = "",
        *,
        parse: Callable[[str], Any] = str,
        spell: Callable[[Any], str] = str,
        width: int = 0,
    ) -> None:
        super().__init__()
        self.parse, self.spell = parse, spell
        self.value: Any = None
        self.problem = ""
        self.bare = False  # framed only under the pointer or with the focus
        self.takes_digits = False  # from an AZERTY keyboard's top row, without Shift
        self.just_typed = False
        self.visit = 0  # the keystrokes of one visit undo together
        self.setFrame(False)
        self.setTextMargins(px(4), 0, px(4), 0)
        self.setMaxLength(limits.LINE_CHARACTERS)
        self.setAccessibleName(say(name))
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFixedHeight(px(HEIGHT - 2))
        _see_through(self)
        if width:
            self.setFixedWidth(px(width))
            self.setAlignment(CENTRE)
        self.textEdited.connect(self._typed)
        self.inputRejected.connect(self._too_long)

    def set_value(self, value: Any) -> None:
        if value != self.value or self.problem or not self.hasFocus():
            self.value = value
            self._tidy()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.takes_digits and (digit := azerty_digit(event)):
            self.insert(digit)
        elif not forward_shortcut(self, event):
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.visit, self.just_typed = self.visit + 1, False
        super().focusInEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason):
            if self.problem and self.isVisible():
                self._tell(self.problem)
            self._tidy()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, focused = colours(), self.hasFocus()
        if focused or not self.bare or self.underMouse():
            edge = c.danger if self.problem else accent_of(self) if focused else c.edge
            with painter_on(self) as painter:
                rounded(painter, self.rect(), c.field, edge, 4, 2 if focused else 1)
        super().paintEvent(event)

    def _typed(self, text: str) -> None:
        self.just_typed = True
        try:
            self.value, self.problem = self.parse(text), ""
        except Invalid as error:
            self.problem = say(error.message)
        self.setAccessibleDescription(self.problem)
        if not self.problem:
            self.edited.emit(self.value)

    def _tidy(self) -> None:
        self.problem = ""
        if (text := "" if self.value is None else self.spell(self.value)) != self.text():
            self.setText(text)
        if not self.hasFocus():
            self.setCursorPosition(0)

    def _too_long(self) -> None:
        self._tell(tr("the text is longer than {limit} characters", limit=self.maxLength()))

    def _tell(self, text: str) -> None:
        Balloon(self, as_tip(text), seconds=4)


class NumberEntry(Entry):
    """Up and Down step it, and so does the wheel, but only once it has the focus."""

    def __init__(
        self,
        name: object = "",
        *,
        low: int = -limits.NUMBER,
        high: int = limits.NUMBER,
        sign: bool = False,
        optional: bool = False,
        width: int = 46,
    ) -> None:
        super().__init__(name, parse=self._read, spell=signed if sign else plain, width=width)
        self.low, self.high, self.optional = low, high, optional
        self.takes_digits = True
        self._arrived = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._arrived = False
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._step(1 if event.key() == Qt.Key.Key_Up else -1)
        elif event.text() == "-" and self.low < 0:  # on AZERTY the 6 key is also the only minus
            self.insert("-")
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus() and event.angleDelta().y():
            self._step(1 if event.angleDelta().y() > 0 else -1)
        else:
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._arrived = event.reason() == Qt.FocusReason.MouseFocusReason
        super().focusInEvent(event)

    def mouseReleaseEvent(self, event: Any) -> None:
        super().mouseReleaseEvent(event)
        if self._arrived:  # so that what is typed replaces the number
            self._arrived = False
            self.selectAll()

    def _step(self, step: int) -> None:
        self.setText(self.spell(min(self.high, max(self.low, (self.value or 0) + step))))
        self.selectAll()
        self._typed(self.text())

    def _read(self, text: str) -> int | None:
        if self.optional and not text.strip():
            return None
        number = read_number(text)
        if number < self.low:
            raise Invalid(_("{value} is too low; the least is {limit}", value=number, limit=self.low))
        if number > self.high:
            raise Invalid(_("{value} is too high; the most is {limit}", value=number, limit=self.high))
        return number


class ProseEntry(QPlainTextEdit):
    edited = Signal(object)

    def __init__(self, name: object = "", lines: int = 4) -> None:
        super().__init__()
        self.value, self.visit, self._lines = "", 0, lines
        self.setAccessibleName(say(name))
        self.setFrameShape(QFrame.Shape.NoFrame)
        slim(self).setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.MinimumExpanding)
        _see_through(self)
        self.textChanged.connect(self._typed)

    def set_value(self, value: str) -> None:
        if value != self.value:
            cursor, scroll = self.textCursor().position(), self.verticalScrollBar().value()
            self.value = value
            self.blockSignals(True)
            self.setPlainText(value)
            self.blockSignals(False)
            restored = self.textCursor()
            restored.setPosition(min(cursor, self.document().characterCount() - 1))
            self.setTextCursor(restored)
            self.verticalScrollBar().setValue(scroll)

    def sizeHint(self) -> QSize:
        return QSize(px(120), self.fontMetrics().lineSpacing() * self._lines + px(12))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() in (".", "\r"):  # undo goes back a sentence at a time
            self.visit += 1
        if not forward_shortcut(self, event):
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.visit += 1
        super().focusInEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        edge = accent_of(self) if self.hasFocus() else colours().edge
        with painter_on(self.viewport()) as painter:
            rounded(painter, self.viewport().rect(), colours().field, edge, 4)
        super().paintEvent(event)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self.viewport().update()  # or the frame would scroll with the text

    def _typed(self) -> None:
        # Not toPlainText, which turns French no-break spaces into ordinary ones.
        self.value = self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")
        self.edited.emit(self.value)
