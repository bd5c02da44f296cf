"""The library: parties and characters by game, with a search that ignores accents and case."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QModelIndex, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QFrame, QListView, QStyledItemDelegate, QWidget

from desktop._window.library.index import LibraryIndex
from desktop._window.library.model import IN_SHEETS, UNREADABLE, LibraryModel, LibraryRow
from rules._registry import game_info
from ui._fonts import Face
from ui._language import tr
from ui._widgets.buttons import ENTER_KEYS, Button
from ui._widgets.drawing import RIGHT, rounded, write
from ui._widgets.entries import Entry
from ui._widgets.labels import hint, set_tip
from ui._widgets.layouts import column, row
from ui._widgets.panels import Surface
from ui._widgets.scrollbars import slim
from ui._widgets.tables import Index
from ui._widgets.theme import colours, font, legible, px, wash

if TYPE_CHECKING:
    from desktop._window.library.search import LibrarySearch, Match

_LINE, _DETAIL = 26, 15
_LEAST_LETTERS = 2  # one letter is on every sheet


def _key(line: LibraryRow) -> object:
    return line.entry.path if line.entry else line.group


class _RowDelegate(QStyledItemDelegate):
    def __init__(self, panel: "LibraryPanel") -> None:
        super().__init__(panel)
        self._panel = panel

    def sizeHint(self, option: Any, index: Index) -> QSize:
        return QSize(px(80), px(_LINE + _DETAIL * len(self._panel.model.lines[index.row()].details)))

    def paint(self, painter: QPainter, option: Any, index: Index) -> None:
        from PySide6.QtWidgets import QStyle  # slow to load

        c, line, rect = colours(), self._panel.model.lines[index.row()], QRect(option.rect)
        game = line.group not in ("", UNREADABLE, IN_SHEETS)
        colour = legible(game_info(line.group).accent if game else c.danger * (line.group == UNREADABLE))
        shown, focused = (
            line.entry and line.entry.path == self._panel.current,
            option.state & QStyle.StateFlag.State_HasFocus,
        )
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if shown or focused or option.state & QStyle.StateFlag.State_MouseOver:
            rounded(painter, rect, wash(colour, 0.13 if shown else 0.06), c.ink if focused else None)
        area = rect.adjusted(px(18 if line.entry else 4), 0, -px(6), 0)
        area.setHeight(px(_LINE))
        for at, detail in enumerate(line.details):
            write(painter, area.translated(0, px(_DETAIL * (at + 1) + 1)), detail, c.muted, font(size=12))
        if line.entry:
            write(painter, area, line.text, c.ink, font(Face.STRONG if shown else Face.BODY))
        else:
            write(painter, area, f"{'▸' if line.note else '▾'}  {line.text}", colour, font(Face.STRONG, 13))
        area.setLeft(area.left() + painter.fontMetrics().horizontalAdvance(line.text) + px(8))
        painter.setFont(font(size=12))
        if painter.fontMetrics().horizontalAdvance(line.note) <= area.width():
            write(painter, area, line.note, c.muted, align=RIGHT)


class LibraryPanel(Surface):
    help_page = "fichiers.md#la-bibliothèque"
    chosen = Signal(object)  # a Path
    found = Signal(object, object)  # the Path just chosen, and the Match in it
    menu_wanted = Signal(object, QPoint)
    new_wanted = Signal()

    def __init__(self, index: LibraryIndex) -> None:
        super().__init__(radius=0)
        self._index = index
        self.current: Path | None = None
        self.model = LibraryModel(self)
        self.search = Entry(tr("Search the library"))
        self.search.setPlaceholderText(tr("Search…"))
        set_tip(self.search, tr("A name, or any word on a sheet: a weapon, an item, a note."))
        self.list = slim(QListView())
        self.list.setViewport(QWidget())  # see `scrolling`
        self.list.setAccessibleName(tr("Library"))
        self.list.setModel(self.model)
        self.list.setItemDelegate(_RowDelegate(self))
        self.list.setFrameShape(QFrame.Shape.NoFrame)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._empty = hint()
        self.new = Button(
            "", self.new_wanted.emit, look="primary", icon="plus", tip=tr("New character or party")
        )
        self.setLayout(column(row((self.search, 1), self.new), self._empty, (self.list, 1), margin=8))
        self.search.edited.connect(self._read_sheets)
        self.search.edited.connect(self._refresh)
        index.rescanned.connect(self._read_sheets)
        self.list.clicked.connect(self._activate)
        self.list.customContextMenuRequested.connect(self._menu)
        index.changed.connect(self._refresh)
        self._refresh()

    def sizeHint(self) -> QSize:
        return QSize(px(190), px(400))

    def show_current(self, path: Path | None) -> None:
        self.current = path
        self.list.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        first = next((at for at, line in enumerate(self.model.lines) if line.entry), -1)
        if event.key() in ENTER_KEYS:
            self._activate(self.list.currentIndex() if self.list.hasFocus() else self.model.index(first))
        elif event.key() == Qt.Key.Key_Down and self.search.hasFocus():
            self.list.setFocus()
            self.list.setCurrentIndex(self.model.index(first))
        else:
            event.ignore()

    @cached_property
    def _sheets(self) -> "LibrarySearch":
        from desktop._window.library.search import LibrarySearch

        sheets = LibrarySearch(self, self._index)
        sheets.changed.connect(self._refresh)
        return sheets

    @property
    def searching(self) -> bool:
        """Whether some sheets have yet to be read."""
        return bool(self.search.text()) and self._sheets.busy

    def _read_sheets(self) -> None:
        if self.search.text():
            self._sheets.catch_up()

    def _find(self, path: Path, words: list[str]) -> "Match | None":
        return self._sheets.find(path, words) if max(map(len, words)) >= _LEAST_LETTERS else None

    def _refresh(self) -> None:
        place, scroll = self.list.currentIndex().row(), self.list.verticalScrollBar().value()
        current = _key(self.model.lines[place]) if place >= 0 else None
        self.model.show_entries(self._index.entries, self.search.text(), self._find)
        self.list.setUniformItemSizes(not any(line.details for line in self.model.lines))
        place = next((at for at, line in enumerate(self.model.lines) if _key(line) == current), -1)
        self.list.setCurrentIndex(self.model.index(place))
        self.list.verticalScrollBar().setValue(scroll)
        nothing = (
            tr("Nothing matches.") if self._index.entries else tr("Your characters will be listed here.")
        )
        nothing = tr("Searching…") if self.searching else nothing
        nothing = tr("Library not found") if self._index.missing else nothing
        self._empty.tell("" if self.model.lines or not self._index.scanned else nothing)

    def _activate(self, index: QModelIndex) -> None:
        if not index.isValid():
            return
        line = self.model.lines[index.row()]
        if line.entry:
            self.chosen.emit(line.entry.path)
            if line.match:
                self.found.emit(line.entry.path, line.match)
        else:
            self.model.collapsed_groups ^= {line.group}
            self._refresh()

    def _menu(self, point: QPoint) -> None:
        index = self.list.indexAt(point)
        if index.isValid() and (entry := self.model.lines[index.row()].entry):
            self.menu_wanted.emit(entry.path, self.list.viewport().mapToGlobal(point))
