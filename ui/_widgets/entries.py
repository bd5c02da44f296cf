"""Places to type. Each reports every keystroke, so that nothing typed is waiting to be saved."""

import re
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QMimeData, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPaintEvent, QPalette
from PySide6.QtWidgets import QFrame, QLineEdit, QPlainTextEdit, QSizePolicy, QWidget

from rules._model import limits
from rules._model.errors import Invalid
from rules._model.text import one_line
from ui._language import tr, translate
from ui._widgets.balloon import Balloon, dismiss
from ui._widgets.buttons import ENTER_KEYS, HEIGHT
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
    """One line of text. While `parse` refuses it, it shows as wrong, and its value is the one from before."""

    edited = Signal(object)

    def __init__(
        self,
        name: object = "",
        *,
        parse: Callable[[str], object] = str,
        spell: Callable[[Any], str] = str,
        width: int = 0,
        digits: bool = False,
    ) -> None:
        """With `digits`, the top row of an AZERTY keyboard needs no Shift."""
        super().__init__()
        self.parse, self.spell, self.digits = parse, spell, digits
        self.value: Any = None
        self.before: Any = None  # the value from before this typing
        self.problem = ""
        self.keeps_minus = False  # with `digits`, the AZERTY key of 6 and minus is always a minus
        self.bare = False  # framed only under the pointer or with the focus
        self.hints = True  # under the box, while typing
        self.typing = self.just_typed = False
        self.visit = 0  # the keystrokes of one visit undo together
        self._six_key = self._shifted = self._showing = False
        self.setFrame(False)
        self.setTextMargins(px(4), 0, px(4), 0)
        self.setMaxLength(limits.LINE_CHARACTERS)
        self.setAccessibleName(translate(name))
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFixedHeight(px(HEIGHT - 2))
        _see_through(self)
        if width:
            self.setFixedWidth(px(width))
            self.setAlignment(CENTRE)
        # Not textEdited, which leaves out what voice control and screen readers write.
        self.textChanged.connect(self._changed)
        self.inputRejected.connect(self._too_long)

    def setText(self, text: str | None) -> None:
        """Shows it, without taking it as typed."""
        self._showing = True
        super().setText(text)
        self._showing = False

    def clear(self) -> None:
        self.setText("")

    def set_value(self, value: Any) -> None:
        """Its own value coming back leaves the typing alone."""
        if not self.typing or value != self.value:
            self.reset(value)

    def reset(self, value: Any) -> None:
        if self.typing and self.digits:
            dismiss(self)
        self.value = self.before = value
        self.problem, self.typing, self._six_key, self._shifted = "", False, False, False
        if (text := "" if value is None else one_line(self.spell(value))) != self.text():
            self.setText(text)
            if self.digits and self.hasFocus():
                self.selectAll()
        if not self.hasFocus():
            self.setCursorPosition(0)

    def follow(self, value: Any) -> None:
        """The value has changed elsewhere. A number that is half typed goes on."""
        if self.typing and self.digits:
            self.value = self.before = value
        else:
            self.set_value(value)

    def refuse(self, why: str) -> None:
        self.problem, self.value = why, self.before
        self.edited.emit(self.value)

    def revert(self) -> None:
        if self.typing and self.digits:
            self.reset(self.before)
            self.edited.emit(self.value)

    def finish(self) -> None:
        """Show the value as it was taken, and say why if the typing was not."""
        problem, self.visit = self.problem, self.visit + 1
        self.reset(self.value)
        if problem:
            self.edited.emit(self.value)
            if self.isVisible():
                self._tell(problem)

    def working(self) -> str:
        """How the text gives the value, when that is not plain."""
        return ""

    def digits_text(self) -> str:
        """On AZERTY one key is both 6 and minus. Without Shift, it is a minus only before 1 to 9."""
        return re.sub("-(?![1-9])", "6", self.text()) if self._six_key and not self._shifted else self.text()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, digit = event.key(), azerty_digit(event) if self.digits else ""
        if event.text().strip() and self.selectedText() == self.text():
            self._six_key = self._shifted = False
        self._shifted |= event.text().isdecimal()
        if self.keeps_minus and event.text() == "-":
            self.insert("-")
        elif digit and event.text() == "-" and self.parse is not str:
            self._six_key = True
            self.insert("-")
        elif digit:
            self.insert(digit)
        elif key in ENTER_KEYS and self.problem:
            self._tell(self.problem)
        elif key in ENTER_KEYS and self.digits and self.parse is not str:
            self.finish()
            self.selectAll()
            super().keyPressEvent(event)
        elif not forward_shortcut(self, event):
            if key == Qt.Key.Key_Escape:
                self.revert()
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.visit, self.just_typed = self.visit + 1, False
        super().focusInEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason):
            self.finish()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, focused = colours(), self.hasFocus()
        if focused or not self.bare or self.underMouse():
            edge = c.danger if self.problem else accent_of(self) if focused else c.edge
            with painter_on(self) as painter:
                rounded(painter, self.rect(), c.field, edge, 4, 2 if focused else 1)
        super().paintEvent(event)

    def _changed(self, text: str) -> None:
        if not self._showing:
            self._typed(text)

    def _typed(self, text: str) -> None:
        if (clean := one_line(text)) != text:
            cursor = len(one_line(text[: self.cursorPosition()]))
            self.setText(clean)
            self.setCursorPosition(cursor)
        self.typing = self.just_typed = True
        try:
            self.value, self.problem = self.parse(self.digits_text()), ""
        except Invalid as error:
            self.value, self.problem = self.before, translate(error.message)
        six = (
            tr("For a 6, hold Shift.")
            if self._six_key and not self._shifted and "-" in self.digits_text()
            else ""
        )
        self.problem = self.problem and " ".join(
            filter(None, [f"{self.problem}." if six else self.problem, six])
        )
        self.edited.emit(self.value)
        if self.digits and self.hints:
            self._hint("" if self.problem else "\n".join(filter(None, [self.working(), six])))

    def _hint(self, text: str) -> None:
        if text and self.isVisible():
            Balloon(self, as_tip(text), seconds=8)
        else:
            dismiss(self)

    def _too_long(self) -> None:
        self._tell(tr("the text is longer than {limit} characters", limit=self.maxLength()))

    def _tell(self, text: str) -> None:
        Balloon(self, as_tip(text), seconds=4)


class ProseEntry(QPlainTextEdit):
    edited = Signal(object)

    def __init__(self, name: object = "", lines: int = 4) -> None:
        super().__init__()
        self.value, self.visit, self._lines = "", 0, lines
        self.setAccessibleName(translate(name))
        self.setFrameShape(QFrame.Shape.NoFrame)
        slim(self).setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.MinimumExpanding)
        _see_through(self)
        self.textChanged.connect(self._typed)

    def set_value(self, value: str) -> None:
        if value != self.value:
            self.value = value
            self.show_again()

    def show_again(self) -> None:
        cursor, scroll = self.textCursor().position(), self.verticalScrollBar().value()
        self.blockSignals(True)
        self.show_text(self.value)
        self.place_cursor(cursor)
        self.blockSignals(False)
        self.verticalScrollBar().setValue(scroll)

    def show_text(self, value: str) -> None:
        self.setPlainText(value)

    def written(self) -> str:
        # Not toPlainText, which turns French no-break spaces into ordinary ones.
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def place_cursor(self, position: int) -> None:
        cursor = self.textCursor()
        cursor.setPosition(min(position, self.document().characterCount() - 1))
        self.setTextCursor(cursor)

    def sizeHint(self) -> QSize:
        return QSize(px(120), self.fontMetrics().lineSpacing() * self._lines + px(12))

    def insertFromMimeData(self, source: QMimeData) -> None:
        text = re.sub(r"\r\n?|[\v\f]", "\n", source.text())
        self.insertPlainText(re.sub(r"[\x00-\x08\x0e-\x1f\x7f]", "", text))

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
        self.value = self.written()
        self.edited.emit(self.value)
