"""Shows, in an open sheet, what the library's search found there."""

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QTextEdit

from desktop._window.library.search import Match
from rules._model.searching import place_of
from ui._blocks.rows_view import RowsView
from ui._sheet.sheet import Sheet


def show_match(sheet: Sheet, match: Match) -> None:
    """The cursor goes to the word. Nothing is selected, so a stray key erases nothing."""
    sheet.go_to(match.path)
    for table in sheet.findChildren(RowsView):
        if table.isVisible() and match.path.startswith(f"{table.rows.path}."):
            _show_cell(table, *match.path.removeprefix(f"{table.rows.path}.").split(".")[:2])
            return
    box = sheet.window().focusWidget()
    if isinstance(box, QLineEdit):
        box.setCursorPosition(_qt_place(match.word, box.text()))
    elif isinstance(box, QPlainTextEdit | QTextEdit):
        cursor = QTextCursor(box.document())
        cursor.setPosition(_qt_place(match.word, box.toPlainText()))
        box.setTextCursor(cursor)


def _show_cell(table: RowsView, row_id: str, name: str = "") -> None:
    rows, names = (
        [row.id for row in table.rows.rows],
        [getattr(each, "name", "") for each in table.rows.columns],
    )
    if row_id in rows:
        table.setFocus()
        table.setCurrentIndex(table.rows.index(rows.index(row_id), names.index(name) if name in names else 0))


def _qt_place(word: str, text: str) -> int:
    return len(text[: place_of(word, text)].encode("utf-16-le", "replace")) // 2
