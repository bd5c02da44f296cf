"""Who has what: one grid of all that the members have and can do, over the common purse and bag."""

from typing import Any, NamedTuple

from PySide6.QtCore import QModelIndex, QRect, Qt
from PySide6.QtGui import QColor, QPainter, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QWidget

from rules._model.parsing import search_key
from rules._model.text import joined, plain
from rules._party.holdings import Holding, holdings
from rules._party.party import Status
from ui._board.common_goods import bag_panel, purse_panel
from ui._board.menus import toggle_column
from ui._board.party_controller import PartyController
from ui._fonts import Face
from ui._language import tr, translate
from ui._model.model_binding import ModelBinding
from ui._widgets.drawing import CENTRE, RIGHT, draw_icon, rounded, write
from ui._widgets.entries import Entry
from ui._widgets.layouts import GAP, Columns, column
from ui._widgets.panels import Panel
from ui._widgets.tables import ROOT, Index, ListModel, PlainTable
from ui._widgets.theme import colours, font, px, wash

PIN, NAME, FIRST_MEMBER = range(3)


class HeldRow(NamedTuple):
    id: str
    game: str
    first: Holding
    cells: tuple[Holding | None, ...]
    pinned: bool

    def is_best(self, place: int) -> bool:
        """Only where the members differ."""
        ranks = [each.rank if each else None for each in self.cells]
        return len(set(ranks)) > 1 and ranks[place] == max(each for each in ranks if each is not None)


class HoldingsModel(ListModel[HeldRow]):
    def __init__(self, controller: PartyController, parent: QWidget) -> None:
        super().__init__(parent)
        self._controller, self.names = controller, list[str]()

    def show_matching(self, typed: str) -> None:
        loaded, words = self._controller.loaded, search_key(typed).split()
        retired = {each.id for each in loaded.party.members if each.status is Status.RETIRED}
        members = [
            each for each in loaded.participants(loaded.members) if each.id not in retired and not each.dead
        ]
        held = [holdings(each.character) for each in members]
        firsts = {
            key: (member.game.id, each)
            for member, own in zip(members, held, strict=True)
            for key, each in own.items()
        }
        pinned = {search_key(each.path): each.game for each in loaded.party.columns}
        groups = list(dict.fromkeys(each.group for _game, each in firsts.values()))
        rows = [
            HeldRow(key, pinned.get(key, game), first, tuple(own.get(key) for own in held), key in pinned)
            for key, (game, first) in sorted(firsts.items(), key=lambda each: groups.index(each[1][1].group))
            if all(word in search_key(f"{translate(first.label)} {translate(first.group)}") for word in words)
        ]
        away = loaded.party.away()
        names = [
            translate(joined([each.character.title, Status.ABSENT if each.id in away else ""], "\n"))
            for each in members
        ]
        if names == self.names:
            self.show_rows(rows, lambda old, new: old != new)
        else:
            self.beginResetModel()
            self.names, self.rows = names, rows
            self.endResetModel()

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else FIRST_MEMBER + len(self.names) + 1

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        wanted = orientation == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole
        return (
            ["", "", *self.names, tr("Total")][section] if wanted and section < self.columnCount() else None
        )

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        line, place = self.rows[index.row()], index.column()
        if role == Qt.ItemDataRole.TextAlignmentRole and place >= FIRST_MEMBER:
            return int(CENTRE)
        if role in (Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.AccessibleTextRole) and place == PIN:
            return (
                tr("Remove its column from the table")
                if line.pinned
                else tr("Show it as a column of the table")
            )
        total = plain(sum(each.rank for each in line.cells if each)) if line.first.counted else ""
        texts = ["", line.first.label, *(each.shown if each else "" for each in line.cells), total]
        return translate(texts[place]) if role == Qt.ItemDataRole.DisplayRole else None


class _Cells(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: Any, index: Any) -> None:
        c, line, place, rect = colours(), index.model().rows[index.row()], index.column(), option.rect
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, wash(c.accent, 0.1))
        painter.fillRect(rect.x(), rect.bottom(), rect.width(), 1, QColor(c.tint))
        if place == PIN:
            icon = QRect(rect.center().x() - px(7), rect.center().y() - px(7), px(15), px(15))
            if line.pinned:
                rounded(painter, icon.adjusted(-3, -3, 3, 3), c.accent)
            draw_icon(painter, icon, "pin", c.card if line.pinned else c.edge)
        elif place == NAME:
            write(painter, rect, index.data(), c.ink, font())
            room = rect.adjusted(painter.fontMetrics().horizontalAdvance(index.data()) + px(8), 0, -px(6), 0)
            write(painter, room, translate(line.first.group), c.muted, font(size=12), RIGHT)
        else:
            best = place - FIRST_MEMBER < len(line.cells) and line.is_best(place - FIRST_MEMBER)
            if best:
                rounded(painter, rect.adjusted(px(6), 2, -px(6), -3), wash(c.good, 0.16), radius=px(10))
            write(
                painter,
                rect,
                index.data(),
                c.good if best else c.ink,
                font(Face.STRONG if best else Face.BODY),
                CENTRE,
            )


class HoldingsTab(QWidget):
    def __init__(self, controller: PartyController, binding: ModelBinding) -> None:
        super().__init__()
        self._controller, self.held, self.grid = controller, HoldingsModel(controller, self), PlainTable()
        self.search = Entry(prompt := tr("Who has…? A talent, a language, an item"))
        self.search.setPlaceholderText(prompt)
        self.grid.setAccessibleName(tr("Who has what"))
        self.grid.setModel(self.held)
        self.grid.setItemDelegate(_Cells(self.grid))
        self.grid.setSelectionBehavior(PlainTable.SelectionBehavior.SelectRows)
        self.grid.setSelectionMode(PlainTable.SelectionMode.SingleSelection)
        self.grid.verticalHeader().setDefaultSectionSize(px(25))
        self.grid.setMinimumHeight(px(200))
        goods = Columns([purse_panel(controller, binding)], [bag_panel(controller, binding)])
        self.setLayout(column((Panel("", self.search, (self.grid, 1)), 1), goods, gap=GAP))
        self.setFocusProxy(self.search)
        self.search.edited.connect(self._refresh)
        self.grid.clicked.connect(lambda index: self._pin(index) if index.column() == PIN else None)
        self.grid.activated.connect(lambda index: None if index.column() == PIN else self._pin(index))
        controller.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()
        self.search.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _refresh(self) -> None:
        if self.isVisible():
            self.held.show_matching(self.search.text())
            self._fit()

    def _fit(self) -> None:
        others, room = self.held.columnCount() - FIRST_MEMBER, self.width() - px(70)
        each = max(px(64), min(px(120), (room - px(250)) // others))
        for place in range(self.held.columnCount()):
            self.grid.setColumnWidth(
                place, {PIN: px(28), NAME: max(px(200), room - each * others)}.get(place, each)
            )

    def _pin(self, index: QModelIndex) -> None:
        line = self.held.rows[index.row()]
        toggle_column(self._controller, line.game, line.first.path)
