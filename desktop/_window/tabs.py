"""The window's tabs. A tab's page is built when it is first shown."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, cast, runtime_checkable

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from desktop._storage.disk import printable
from desktop._storage.library import LibraryEntry
from desktop._window.document_tab_bar import DocumentTabBar
from desktop._window.documents.open_file import OpenFile
from rules._model import paths
from rules._model.errors import Invalid
from ui._language import tr, translate
from ui._model.view_model import CharacterViewModel
from ui._sheet.sheet import Sheet
from ui._widgets.labels import hint, no_mnemonic
from ui._widgets.layouts import column
from ui._widgets.menu_button import menu_button
from ui._widgets.tabs import LazyTabs

if TYPE_CHECKING:
    from ui._board.party_controller import PartyController
    from ui._guide.guide import Guide

_FEW_TABS = 4


class TabView(Protocol):
    """Every tab's page is this: a sheet, a board, the welcome page, or a file that is out of reach."""

    def take_focus(self) -> None: ...


@runtime_checkable
class DocumentView(TabView, Protocol):
    """A sheet and a board also answer the menus' commands."""

    @property
    def tabs(self) -> "LazyTabs | Guide": ...

    def show_rules(self) -> None: ...

    def show_entry(self, entry_id: str) -> None: ...

    def type_amount(self) -> None: ...

    def list_actions(self) -> None: ...

    def as_text(self) -> str: ...


@dataclass(eq=False)
class DocumentTab:
    """With neither a file nor a path, the welcome page."""

    file: OpenFile | None = None
    prefix: str = ""  # a foe's place within a party
    waiting: Path | None = None  # restored from the last run, and not opened yet
    widget: QWidget | None = None
    name: str = ""  # of what is waiting
    controller: "PartyController | None" = None  # set once its page is a board

    @property
    def view_model(self) -> CharacterViewModel | None:
        return self.widget.view_model if isinstance(self.widget, Sheet) else None

    @property
    def path(self) -> Path | None:
        return self.file.path if self.file else self.waiting

    def title(self) -> str | None:
        """None once what it shows no longer exists."""
        if self.file is None:
            return self.name or printable(self.waiting.stem) if self.waiting else tr("Welcome")
        try:
            shown = paths.get(self.file.value, self.prefix) if self.prefix else self.file.value
        except Invalid:
            return None
        return None if self.file.gone else translate(shown.title)


class Unreachable(QWidget):
    """Keeps the tab of a file whose folder is not there, such as one on an unplugged drive."""

    def __init__(self, path: Path, reopen: Callable[[], object]) -> None:
        super().__init__()
        text = tr("{file} will open here as soon as its folder is back.", file=printable(path))
        self.setLayout(column(hint(text), None, margin=20))
        timer = QTimer(self, interval=500)
        timer.timeout.connect(lambda: self.isVisible() and os.path.isdir(path.parent) and reopen())
        timer.start()

    def take_focus(self) -> None:
        self.setFocus()


class DocumentTabs(QStackedWidget):
    current_changed = Signal()

    def __init__(self, build: Callable[[DocumentTab], QWidget | None]) -> None:
        super().__init__()
        self.all: list[DocumentTab] = []
        self.bar = DocumentTabBar()
        self.bar.setAccessibleName(tr("Open sheets"))
        self.list_button = menu_button(tr("Open sheets"), self._list_tabs)
        self.list_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.bar.tabCloseRequested.connect(lambda index: self.close_tab(self.all[index]))
        self._build = build
        self.bar.currentChanged.connect(self._show_current)

    @property
    def current(self) -> DocumentTab:
        return (
            self.all[self.bar.currentIndex()]
            if 0 <= self.bar.currentIndex() < len(self.all)
            else DocumentTab()
        )

    @property
    def view(self) -> TabView:
        """Return the page in view. There is none before the first tab is shown."""
        return cast(TabView, self.current.widget)

    @property
    def document_view(self) -> DocumentView:
        """Return the page in view, for a command that only a sheet or a board offers."""
        assert isinstance(self.view, DocumentView)
        return self.view

    def add(self, tab: DocumentTab) -> None:
        self.all.append(tab)
        self.bar.blockSignals(True)
        index = self.bar.addTab("")
        self.bar.blockSignals(False)
        self._name(index)

    def show_tab(self, file: OpenFile | None, prefix: str = "") -> None:
        """Go to that file's tab, opening it if need be. The welcome page gives way to it."""
        wanted = (file and file.path, prefix)
        tab = next((each for each in self.all if (each.path, each.prefix) == wanted), None)
        if tab is None:
            self.add(tab := DocumentTab(file, prefix))
        self.select(tab)
        for other in [each for each in self.all if file and each.path is None]:
            self.close_tab(other)

    def select(self, tab: DocumentTab) -> None:
        if self.bar.currentIndex() == self.all.index(tab):
            self._show_current()
        else:
            self.bar.setCurrentIndex(self.all.index(tab))

    def step(self, step: int) -> None:
        self.bar.setCurrentIndex((self.bar.currentIndex() + step) % self.bar.count())

    def close_tab(self, tab: DocumentTab) -> None:
        if tab not in self.all:
            return
        index = self.all.index(tab)
        self.all.remove(tab)
        self.bar.blockSignals(True)
        self.bar.removeTab(index)
        self.bar.blockSignals(False)
        if tab.widget:
            self.removeWidget(tab.widget)
            tab.widget.deleteLater()
        if not self.all:
            self.add(DocumentTab())
        self._show_current()

    def refresh_titles(self) -> None:
        for tab in [each for each in self.all if each.title() is None]:
            self.close_tab(tab)
        for tab in self.all:  # a sheet is drawn for one version of its game
            view_model = tab.view_model
            if (
                view_model
                and tab.file
                and type(view_model.model)
                is not type(paths.get(tab.file.value, tab.prefix) if tab.prefix else tab.file.value)
            ):
                self._rebuild(tab)
        for index in range(len(self.all)):
            self._name(index)

    def rebuild_welcome(self) -> None:
        for tab in [each for each in self.all if each.path is None]:
            self._rebuild(tab)
        self.current_changed.emit()

    def _rebuild(self, tab: DocumentTab) -> None:
        if tab.widget:
            self.removeWidget(tab.widget)
            tab.widget.deleteLater()
            tab.widget = None
        self._show_current()

    def take_names(self, entries: Iterable[LibraryEntry]) -> None:
        """A character may have been renamed since its tab was last open."""
        names = {entry.path: entry.name for entry in entries}
        for index, tab in enumerate(self.all):
            if tab.waiting and names.get(tab.waiting):
                tab.name = names[tab.waiting]
                self._name(index)

    def _list_tabs(self, menu: QMenu) -> None:
        for tab in self.all:
            entry = menu.addAction(no_mnemonic(tab.title() or "")[:90], partial(self.select, tab))
            entry.setCheckable(True)
            entry.setChecked(tab is self.current)

    def _name(self, index: int) -> None:
        tab = self.all[index]
        if (text := no_mnemonic(tab.title() or "")) != self.bar.tabText(index):
            self.bar.setTabText(index, text)

    def _show_current(self) -> None:
        self.list_button.setHidden(len(self.all) <= _FEW_TABS)
        tab = self.current
        if isinstance(tab.widget, Unreachable) and tab.waiting and os.path.isdir(tab.waiting.parent):
            self.removeWidget(tab.widget)
            tab.widget.deleteLater()
            tab.widget = None
        if tab.widget is None:
            tab.widget = self._build(tab)
            if tab.widget is None:
                self.close_tab(tab)
                return
            if tab.file:
                tab.file.users.append(tab.widget)
            self.addWidget(tab.widget)
            self._name(self.all.index(tab))
        self.setCurrentWidget(tab.widget)
        self.current_changed.emit()
