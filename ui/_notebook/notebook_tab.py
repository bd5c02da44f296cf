"""A notebook: its entries on the left, found as one types, and the chosen one beside them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QPainter, QShowEvent
from PySide6.QtWidgets import QFrame, QListView, QMenu, QStyle, QStyledItemDelegate, QWidget

from rules._model.links import plain_text
from rules._model.lore import Lore, LoreKind
from rules._model.text import _, one_line
from rules._party.party import PartyLore
from ui._fonts import Face
from ui._language import tr, translate
from ui._links.notebook import ICONS, Notebook
from ui._model.model_binding import ModelBinding
from ui._notebook.entry_page import EntryPage
from ui._widgets.buttons import ENTER_KEYS, Button
from ui._widgets.dial import draw_clock
from ui._widgets.drawing import accent_of, draw_icon, rounded, write
from ui._widgets.entries import Entry
from ui._widgets.labels import hint, no_mnemonic
from ui._widgets.layouts import GAP, clear, column, flow, row
from ui._widgets.menu_button import menu_button
from ui._widgets.panels import Panel
from ui._widgets.pickers import Combo
from ui._widgets.portraits import draw_portrait
from ui._widgets.scrollbars import slim
from ui._widgets.tables import ROOT, Index
from ui._widgets.theme import colours, font, px, wash

_PREPARED_AT_ONCE = 40  # The keys of the search are worked out between two events, a few at a time.


class FoundEntries(QAbstractListModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.entries: list[Lore] = []

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        is_wanted = index.isValid() and role == Qt.ItemDataRole.DisplayRole
        return translate(self.entries[index.row()].caption) if is_wanted else None


class _EntryDelegate(QStyledItemDelegate):
    def __init__(self, tab: "NotebookTab") -> None:
        super().__init__(tab)
        self._tab = tab

    def sizeHint(self, option: Any, index: Index) -> QSize:
        return QSize(px(100), px(46))

    def paint(self, painter: QPainter, option: Any, index: Index) -> None:
        c, entry, accent = colours(), self._tab.found.entries[index.row()], accent_of(self._tab)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            rounded(painter, option.rect.adjusted(1, 1, -2, -1), wash(accent), accent)
        face = QRect(option.rect.x() + px(6), option.rect.y() + px(6), px(34), px(34))
        notebook, detail = self._tab.notebook, entry.text[:200]
        if entry.kind is LoreKind.CLOCK:
            draw_clock(painter, face.adjusted(2, 2, -2, -2), entry.progress, entry.size, accent, wash(c.card))
            detail = f"{entry.progress}/{entry.size}"
        else:
            initials = entry.name if entry.kind is LoreKind.PERSON else ""
            picture = notebook.document.picture(entry.picture)
            draw_portrait(painter, face, picture, initials, accent, icon=ICONS[entry.kind])
        line = option.rect.adjusted(px(48), px(4), -px(6), -px(23))
        if isinstance(entry, PartyLore) and entry.revealed:
            draw_icon(
                painter, QRect(line.right() - px(15), line.y() + px(3), px(14), px(14)), "monitor", c.muted
            )
        write(painter, line.adjusted(0, 0, -px(18), 0), index.data(), c.ink, font(Face.STRONG))
        words = one_line(plain_text(detail, notebook.names() if "@[" in detail else {})) or entry.kind.label
        write(painter, line.translated(0, px(18)), translate(words), c.muted, font(size=13))


class NotebookTab(QWidget):
    help_page = "carnet.md"

    def __init__(
        self,
        notebook: Notebook,
        person_tools: Callable[[ModelBinding, str], QWidget] | None = None,
        show_evening: Callable[[str], object] | None = None,
    ) -> None:
        super().__init__()
        self.notebook = notebook
        self._person_tools, self._show_evening = person_tools, show_evening
        self.chosen = ""
        self.page: EntryPage | None = None
        self._listed: object = None
        self.search = Entry(prompt := tr("Search the notebook"))
        self.search.setPlaceholderText(prompt)
        self.kind = Combo(_("Kind"), [(None, _("Everything")), *((each, each.label) for each in LoreKind)])
        self.found, self.list = FoundEntries(self), slim(QListView())
        self.list.setAccessibleName(tr("Notebook"))
        self.list.setFrameShape(QFrame.Shape.NoFrame)
        self.list.setUniformItemSizes(True)
        self.list.setLayoutMode(QListView.LayoutMode.Batched)
        self.list.setModel(self.found)
        self.list.setItemDelegate(_EntryDelegate(self))
        self.add = menu_button(tr("Add an entry"), self._list_kinds, text=tr("Add"), icon="plus")
        printing = partial(notebook.workspace.print_wanted.emit, "revealed" if notebook.party else "")
        tools = row(
            (self.kind, 1), self.add, Button("", printing, look="quiet", icon="printer", tip=tr("Print"))
        )
        side = Panel("", self.search, tools, (self.list, 1))
        side.setFixedWidth(px(262))
        self._holder = column()
        self.setLayout(row(side, (self._holder, 1), gap=GAP))
        self.setFocusProxy(self.search)
        # The page waits for a pause in the typing, and the list does not.
        self._pause = QTimer(self, singleShot=True, interval=150)
        self._pause.timeout.connect(self._show_page)
        self.search.edited.connect(self._find)
        self.kind.edited.connect(self._find)
        self.list.selectionModel().currentChanged.connect(self._choose)
        notebook.document.changed.connect(self._follow)
        QTimer.singleShot(0, self, partial(self._prepare_search, 0))

    def show_entry(self, entry_id: str) -> None:
        self.search.reset("")
        self.kind.set_value(None)
        self.chosen = entry_id
        self._list_entries()
        self._show_page()

    def add_entry(self, kind: LoreKind) -> None:
        """What was searched for in vain gives it its name."""
        name = "" if self.found.entries else self.search.text().strip()
        if entry_id := self.notebook.add(kind, name):
            self.show_entry(entry_id)
            assert self.page
            (self.page.text if name else self.page.name).setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self._list_entries()
        self._show_page()  # Its mentions may have changed meanwhile.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.search.hasFocus() and event.key() in (Qt.Key.Key_Down, *ENTER_KEYS):
            self._show_page()
            self.list.setFocus()
        else:
            event.ignore()

    def _prepare_search(self, start: int) -> None:
        self.notebook.prepare_search(start, _PREPARED_AT_ONCE)
        if start < len(self.notebook.entries):
            QTimer.singleShot(0, self, partial(self._prepare_search, start + _PREPARED_AT_ONCE))

    def _list_kinds(self, menu: QMenu) -> None:
        for kind in LoreKind:
            menu.addAction(no_mnemonic(kind.label), partial(self.add_entry, kind))

    def _find(self) -> None:
        self.chosen = ""
        self._list_entries()
        self._pause.start()

    def _follow(self) -> None:
        if self.isVisible() and self.notebook.entries is not self._listed:
            chosen = self.chosen
            self._list_entries()
            if chosen != self.chosen:
                self._show_page()

    def _list_entries(self) -> None:
        """The entry in hand stays, even once its new words no longer match the search."""
        self._listed, in_hand = self.notebook.entries, self.notebook.entry(self.chosen)
        entries = self.notebook.matching(self.search.text(), self.kind.value)
        place = next((at for at, each in enumerate(entries) if each is in_hand), 0) if in_hand else 0
        if in_hand and not (entries and entries[place] is in_hand):
            entries = [in_hand, *entries]
        self.chosen = entries[place].id if entries else ""
        self.found.beginResetModel()
        self.found.entries = entries
        self.found.endResetModel()
        self.list.setCurrentIndex(self.found.index(place))

    def _choose(self, current: QModelIndex) -> None:
        if current.isValid() and (entry_id := self.found.entries[current.row()].id) != self.chosen:
            self.chosen = entry_id
            self._show_page()

    def _show_page(self) -> None:
        self._pause.stop()
        had_focus = bool(self.page and self.page.isAncestorOf(self.window().focusWidget() or self))
        clear(self._holder)
        entry = self.notebook.entry(self.chosen)
        self.page = EntryPage(self.notebook, entry, self._person_tools, self._show_evening) if entry else None
        self._holder.addWidget(shown := self.page or self._invitation())
        shown.show()
        if had_focus:
            self.list.setFocus()

    def _invitation(self) -> QWidget:
        about = (
            tr("Nothing matches. Add it?")
            if self.notebook.entries
            else tr(
                "Keep here who was met, where, and what was found. Typing @ in any notes adds an entry too."
            )
        )
        buttons = (Button(each.label, partial(self.add_entry, each), icon=ICONS[each]) for each in LoreKind)
        return Panel(tr("Notebook"), hint(about), flow(*buttons))
