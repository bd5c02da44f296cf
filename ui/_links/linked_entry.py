"""A long text in which @ names an entry of the notebook, or makes one."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QInputMethodEvent, QKeyEvent, QMouseEvent, QTextCharFormat, QTextCursor

from rules._model.links import link_to, pieces_of
from ui._model.model_binding import ModelBinding
from ui._widgets.entries import ProseEntry
from ui._widgets.theme import legible

if TYPE_CHECKING:
    from ui._links.name_list import NameList
    from ui._links.notebook import Notebook

# An @ that starts a word, and what is typed after it, until the sentence plainly goes on.
_BEING_NAMED = re.compile(r"(?<![\w@])@((?:[^\s@,;:!?.][^\n@,;:!?]{0,48})?)$")
_WORDS = QTextCharFormat.Property.UserProperty.value  # A link whose words are edited is plain text again.


class LinkedEntry(ProseEntry):
    def __init__(self, name: object, binding: ModelBinding) -> None:
        super().__init__(name)
        self._binding = binding
        self._list: NameList | None = None
        self._shown_names: list[tuple[str, str]] = []
        self._dismissed_at = -1
        self.viewport().setMouseTracking(True)
        self.cursorPositionChanged.connect(self._offer_names)
        binding.document.changed.connect(self._follow_names)

    @cached_property
    def notebook(self) -> "Notebook":
        """Its code loads only once a text has a link."""
        from ui._links.notebook import Notebook

        return Notebook(self._binding.workspace, self._binding.document)

    def show_text(self, value: str) -> None:
        self._shown_names = self._pieces(value)
        self.setPlainText("")
        cursor = self.textCursor()
        for words, row_id in self._shown_names:
            cursor.insertText(words, self._link_format(row_id, words) if row_id else QTextCharFormat())

    def written(self) -> str:
        if not any(row_id for _words, row_id in self._shown_names):
            return super().written()
        self._shown_names = list(self._pieces_on_screen())
        return "".join(link_to(row_id, words) if row_id else words for words, row_id in self._shown_names)

    def link(self, row_id: str, name: str) -> None:
        """Put a link in the place of the @ and of what was typed after it."""
        cursor, typed = self.textCursor(), self._being_named()
        cursor.movePosition(cursor.MoveOperation.Left, cursor.MoveMode.KeepAnchor, len(typed or "") + 1)
        self._shown_names.append((name, row_id))
        cursor.insertText(name, self._link_format(row_id, name))
        self.setTextCursor(cursor)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._list and self._list.isVisible():
            if event.key() == Qt.Key.Key_Escape:
                self._dismissed_at = self.textCursor().position() - len(self._being_named() or "")
            if self._list.takes(event):
                return
        self._write_plainly()
        super().keyPressEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._write_plainly()
        super().inputMethodEvent(event)

    def insertPlainText(self, text: str) -> None:
        self._write_plainly()
        super().insertPlainText(text)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return not (self._list and self._list.isVisible()) and super().focusNextPrevChild(forward)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if self._list:
            self._list.hide()
        super().focusOutEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        on_a_link = self.anchorAt(event.position().toPoint())
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if on_a_link else Qt.CursorShape.IBeamCursor
        )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        point = event.position().toPoint()
        if (row_id := self.anchorAt(point)) and not self.textCursor().hasSelection():
            from ui._links.entry_card import show_card

            show_card(self.notebook, row_id, self, point)

    def _write_plainly(self) -> None:
        """What is typed after a link would otherwise take its look."""
        if self.currentCharFormat().isAnchor():
            self.blockSignals(True)
            self.setCurrentCharFormat(QTextCharFormat())
            self.blockSignals(False)

    def _pieces(self, value: str) -> list[tuple[str, str]]:
        pieces = pieces_of(value, self.notebook.names() if "@[" in value else {})
        return [each for each in pieces if each[0]]

    def _pieces_on_screen(self) -> Iterator[tuple[str, str]]:
        block = self.document().begin()
        while block.isValid():
            if block.position():
                yield "\n", ""
            text = block.text().encode("utf-16-le", "surrogatepass")  # Qt counts in these units.
            for run in block.textFormats():
                words = text[2 * run.start : 2 * (run.start + run.length)].decode(
                    "utf-16-le", "surrogatepass"
                )
                is_whole = run.format.isAnchor() and run.format.property(_WORDS) == words
                yield words.replace("\u2028", "\n"), run.format.anchorHref() if is_whole else ""
            block = block.next()

    def _follow_names(self) -> None:
        """Show an entry's new name."""
        if "@[" in self.value and _links(self._pieces(self.value)) != _links(self._shown_names):
            self.show_again()

    def _being_named(self) -> str | None:
        cursor = self.textCursor()
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
        found = _BEING_NAMED.search(cursor.selectedText()[-60:])
        return found[1] if found and len(found[1].split()) <= 5 else None

    def _offer_names(self) -> None:
        typed = self._being_named() if self.hasFocus() and not self.textCursor().hasSelection() else None
        if typed is None or self.textCursor().position() - len(typed) == self._dismissed_at:
            if self._list:
                self._list.hide()
            return
        if self._list is None:
            from ui._links.name_list import NameList

            self._list = NameList(self, self.notebook, self.link)
        self._list.offer(typed, self.viewport().mapToGlobal(self.cursorRect().bottomLeft()))

    @staticmethod
    def _link_format(row_id: str, words: str) -> QTextCharFormat:
        look = QTextCharFormat()
        look.setAnchor(True)
        look.setAnchorHref(row_id)
        look.setProperty(_WORDS, words)
        look.setForeground(legible("#1d5fb0"))
        look.setFontUnderline(True)
        return look


def _links(pieces: list[tuple[str, str]]) -> list[tuple[str, str]]:
    return [each for each in pieces if each[1]]
