"""The one box for numbers: on sheets, in tables, in the dice panel and on the board."""

import re
from contextlib import suppress

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QWheelEvent

from rules._model import limits
from rules._model.errors import Invalid
from rules._model.parsing import read_sum
from rules._model.text import _, plain, signed
from ui._widgets.entries import Entry


class NumberEntry(Entry):
    """It takes sums. With `relative`, a leading sign changes the number that was there, and `=` sets it.

    Up and Down step it, and so does the wheel, but only once it has the focus.
    """

    def __init__(
        self,
        name: object = "",
        *,
        low: int = -limits.NUMBER,
        high: int = limits.NUMBER,
        sign: bool = False,
        optional: bool = False,
        relative: bool = False,
        width: int = 46,
    ) -> None:
        super().__init__(name, parse=self._read, spell=signed if sign else plain, width=width, digits=True)
        self.low, self.high, self.optional, self.relative = low, high, optional, relative
        self._arrived = False

    def follow(self, value: int | None) -> None:
        if self.typing and self._is_change(self.text()) and None not in (value, self.value, self.before):
            self.before, self.value = self.before + value - self.value, value
        else:
            super().follow(value)

    def take(self, value: int) -> None:
        """As if the user had chosen it."""
        self.reset(min(self.high, max(self.low, value)))
        self.edited.emit(self.value)

    def working(self) -> str:
        text = self.digits_text()
        terms = [self.before or 0] * self._is_change(text)
        with suppress(Invalid):
            terms += read_sum(text.strip().removeprefix("="))
        if len(terms) < 2:
            return "" if text == self.text() else f"= {self.spell(self.value)}"
        later = "".join(f" {'−' if term < 0 else '+'} {abs(term)}" for term in terms[1:])
        return f"{plain(terms[0])}{later} = {self.spell(self.value)}"

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._arrived = False
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._step(1 if event.key() == Qt.Key.Key_Up else -1)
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

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if self._arrived:  # so that what is typed replaces the number
            self._arrived = False
            self.selectAll()

    def _step(self, step: int) -> None:
        self.just_typed = True
        self.take((self.value or 0) + step)
        self.selectAll()

    def _is_change(self, text: str) -> bool:
        return self.relative and bool(re.match(r"\s*[-+‐-―−]", text))

    def _read(self, text: str) -> int | None:
        if self.optional and not text.strip():
            return None
        number = sum(read_sum(text.strip().removeprefix("="))) + self._is_change(text) * (self.before or 0)
        if number < self.low:
            raise Invalid(_("{value} is too low; the least is {limit}", value=number, limit=self.low))
        if number > self.high:
            raise Invalid(_("{value} is too high; the most is {limit}", value=number, limit=self.high))
        return number
