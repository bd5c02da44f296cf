"""The library: parties and characters by game, with a search that ignores accents and case."""

from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QFrame, QListView, QStyle, QStyledItemDelegate

from desktop._storage.disk import printable
from desktop._storage.library import LibraryEntry
from desktop._window.library_index import LibraryIndex
from rules._core.parsing import search_key
from rules._core.registry import game_info
from ui._fonts import Face
from ui._language import tr, translate
from ui._widgets.buttons import ENTER_KEYS, Button
from ui._widgets.drawing import RIGHT, rounded, write
from ui._widgets.entries import Entry
from ui._widgets.labels import as_tip, hint
from ui._widgets.layouts import column, row
from ui._widgets.panels import Surface
from ui._widgets.scrollbars import slim
from ui._widgets.tables import ROOT, Index
from ui._widgets.theme import colours, font, legible, px, wash

_UNREADABLE = "~"  # sorts after every game


class LibraryRow(NamedTuple):
    group: str
    text: str
    entry: LibraryEntry | None = None  # None for a group's heading
    note: str = ""


class LibraryModel(QAbstractListModel):
    def __init__(self, parent: "LibraryPanel") -> None:
        super().__init__(parent)
        self.lines: list[LibraryRow] = []
        self.collapsed_groups: set[str] = set()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        line = self.lines[index.row()] if index.isValid() else None
        if line and role == Qt.ItemDataRole.DisplayRole:
            return line.text
        if line and line.entry and role == Qt.ItemDataRole.ToolTipRole:
            return as_tip(
                "\n".join(
                    filter(None, [line.text, printable(line.entry.path), translate(line.entry.problem)])
                )
            )
        return None

    def show_entries(self, entries: list[LibraryEntry], search: str) -> None:
        words, copies = search_key(search).split(), Counter(entry.id for entry in entries)
        groups: dict[str, list[LibraryRow]] = {}
        for entry in entries:
            group, stem = _UNREADABLE if entry.problem else entry.game, printable(entry.path.stem)
            line = LibraryRow(
                group, entry.name or stem, entry, stem if entry.id and copies[entry.id] > 1 else entry.player
            )
            if not words or all(
                word in search_key(f"{line.text} {entry.player} {stem} {_heading(group)}") for word in words
            ):
                groups.setdefault(group, []).append(line)
        self.beginResetModel()
        self.lines = []
        for group, lines in sorted(groups.items()):
            closed = group in self.collapsed_groups and not words
            self.lines.append(LibraryRow(group, _heading(group), None, f"{len(lines)}" if closed else ""))
            self.lines += [] if closed else sorted(lines, key=lambda each: search_key(each.text))
        self.endResetModel()


def _key(line: LibraryRow) -> object:
    return line.entry.path if line.entry else line.group


def _heading(group: str) -> str:
    return (
        tr("Unreadable files")
        if group == _UNREADABLE
        else game_info(group).short_title
        if group
        else tr("Parties")
    )


class _RowDelegate(QStyledItemDelegate):
    def __init__(self, panel: "LibraryPanel") -> None:
        super().__init__(panel)
        self._panel = panel

    def sizeHint(self, option: Any, index: Index) -> QSize:
        return QSize(px(80), px(26))

    def paint(self, painter: QPainter, option: Any, index: Index) -> None:
        c, line, rect = colours(), self._panel.model.lines[index.row()], QRect(option.rect)
        colour = legible(
            c.danger if line.group == _UNREADABLE else line.group and game_info(line.group).accent
        )
        shown, focused = (
            line.entry and line.entry.path == self._panel.current,
            option.state & QStyle.StateFlag.State_HasFocus,
        )
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if shown or focused or option.state & QStyle.StateFlag.State_MouseOver:
            rounded(painter, rect, wash(colour, 0.13 if shown else 0.06), c.ink if focused else None)
        area = rect.adjusted(px(18 if line.entry else 4), 0, -px(6), 0)
        if line.entry:
            write(painter, area, line.text, c.ink, font(Face.STRONG if shown else Face.BODY))
        else:
            write(painter, area, f"{'▸' if line.note else '▾'}  {line.text}", colour, font(Face.STRONG, 13))
        area.setLeft(area.left() + painter.fontMetrics().horizontalAdvance(line.text) + px(8))
        painter.setFont(font(size=12))
        if painter.fontMetrics().horizontalAdvance(line.note) <= area.width():
            write(painter, area, line.note, c.muted, align=RIGHT)


class LibraryPanel(Surface):
    chosen = Signal(object)  # a Path
    menu_wanted = Signal(object, QPoint)
    new_wanted = Signal()

    def __init__(self, index: LibraryIndex) -> None:
        super().__init__(radius=0)
        self._index = index
        self.current: Path | None = None
        self.model = LibraryModel(self)
        self.search = Entry(tr("Search the library"))
        self.search.setPlaceholderText(tr("Search…"))
        self.list = slim(QListView())
        self.list.setAccessibleName(tr("Library"))
        self.list.setModel(self.model)
        self.list.setItemDelegate(_RowDelegate(self))
        self.list.setFrameShape(QFrame.Shape.NoFrame)
        self.list.setUniformItemSizes(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._empty = hint()
        self.new = Button(
            "", self.new_wanted.emit, look="primary", icon="plus", tip=tr("New character or party")
        )
        self.setLayout(column(row((self.search, 1), self.new), self._empty, (self.list, 1), margin=8))
        self.search.edited.connect(self._refresh)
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

    def _refresh(self) -> None:
        place, scroll = self.list.currentIndex().row(), self.list.verticalScrollBar().value()
        current = _key(self.model.lines[place]) if place >= 0 else None
        self.model.show_entries(self._index.entries, self.search.text())
        place = next((at for at, line in enumerate(self.model.lines) if _key(line) == current), -1)
        self.list.setCurrentIndex(self.model.index(place))
        self.list.verticalScrollBar().setValue(scroll)
        nothing = (
            tr("Nothing matches.") if self._index.entries else tr("Your characters will be listed here.")
        )
        nothing = tr("Library not found") if self._index.missing else nothing
        self._empty.tell("" if self.model.lines or not self._index.scanned else nothing)

    def _activate(self, index: QModelIndex) -> None:
        if not index.isValid():
            return
        line = self.model.lines[index.row()]
        if line.entry:
            self.chosen.emit(line.entry.path)
        else:
            self.model.collapsed_groups ^= {line.group}
            self._refresh()

    def _menu(self, point: QPoint) -> None:
        index = self.list.indexAt(point)
        if index.isValid() and (entry := self.model.lines[index.row()].entry):
            self.menu_wanted.emit(entry.path, self.list.viewport().mapToGlobal(point))
