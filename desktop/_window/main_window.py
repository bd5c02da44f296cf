"""The main window: the library, the tabs and the dice panel."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QSplitter, QWidget

from desktop._storage.disk import printable
from desktop._window.app_state import AppState
from desktop._window.banners import Banner, Banners, Toast
from desktop._window.commands.all import Commands
from desktop._window.documents.open_file import OpenFile, PartyFile
from desktop._window.library.panel import LibraryPanel
from desktop._window.menus import Menus
from desktop._window.opener import Opener
from desktop._window.tabs import DocumentTab, DocumentTabs, TabView, Unreachable
from desktop._window.window_library import WindowLibrary
from ui._dice.panel import DicePanel
from ui._language import tr
from ui._layouts.screen import build_sheet
from ui._model.view_model import CharacterViewModel
from ui._resources import RESOURCES
from ui._sheet.sheet import Sheet
from ui._widgets.balloon import dismiss
from ui._widgets.buttons import Button
from ui._widgets.labels import hint
from ui._widgets.layouts import boxed, column, row
from ui._widgets.tab_order import move_focus
from ui._widgets.tabs import LazyTabs
from ui._widgets.theme import px

if TYPE_CHECKING:
    from desktop._window.scopes import Scopes

_FRAME = QSize(0, 32)  # room for the title bar
# Below these widths a panel folds away, so that the sheet keeps its room.
_FOLDING = {"library": 1290, "dice": 1090}
# They take a moment to load, which neither the start nor the first edit should wait for.
_NEEDED_TO_EDIT = (
    "filelock",
    "rules._play.runner",
    "desktop._storage.transaction",
    "concurrent.futures.thread",
)


class MainWindow(QMainWindow):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self.state, self.workspace, self.settings = state, state.workspace, state.settings
        self.library, self.dice = LibraryPanel(state.index), DicePanel(self.workspace)
        self.banners, self.tabs, self.status = Banners(), DocumentTabs(self._build), hint(wrap=False)
        self.opener = Opener(state, self.tabs, self.banners)
        self.workspace.library = WindowLibrary(state, self.banners, self.opener)
        self.commands = Commands(state, self.tabs, self.banners, self.opener)
        self.workspace.scope_of = lambda document, prefix: self.scopes.scope_of(document, prefix)
        self.workspace.own_log_of = lambda document: self.scopes.own_log_of(document)
        self.workspace.sheet_wanted.connect(self.tabs.show_tab)
        self._painted = False
        self._squeezed: dict[str, bool] = {}  # the panels that have no room, and whether each was shown
        self._arrange()
        self.toast = Toast(self)
        self.menus = Menus(self.menuBar(), state, self.commands, self.tabs, self.library, self.dice)
        self.menus.mirror(self.undo_button, self.redo_button)
        self.setAcceptDrops(True)
        self._connect()

    @cached_property
    def scopes(self) -> "Scopes":
        """A sheet's first paint does not wait for the party's code."""
        from desktop._window.scopes import Scopes

        return Scopes(self.state, self.tabs, self.opener)

    @property
    def file(self) -> OpenFile | None:
        return self.tabs.current.file

    @property
    def view(self) -> TabView:
        return self.tabs.view

    def restore(self, files: Sequence[Path]) -> None:
        """Come back as the last run was left, then open these files."""
        self._restore_frame()
        for name in self.settings["tabs"]:
            self.tabs.add(
                DocumentTab(waiting=Path(name), name=str(self.settings["tab_names"].get(name, ""))[:200])
            )
        for path in files:
            self.opener.open(path)
        if self.tabs.current.widget is None:
            if not self.tabs.all:
                self.tabs.add(DocumentTab())
            last = [tab for tab in self.tabs.all if str(tab.path) == self.settings["current_tab"]]
            self.tabs.select((last or self.tabs.all)[0])
        self._show_what_is_wrong()
        self.view.take_focus()

    def take_over_from(self, old: "MainWindow") -> None:
        """Show what that window showed, in the new look. Its players' screens stay where they are."""
        self._restore_frame()
        for tab in old.tabs.all:
            self.tabs.add(replace(tab, widget=None, controller=None))
        self.tabs.select(self.tabs.all[old.tabs.all.index(old.tabs.current)])
        old_page, page = (cast(QWidget, each.view) for each in (old, self))
        for old_parts, parts in zip(
            old_page.findChildren(LazyTabs), page.findChildren(LazyTabs), strict=False
        ):
            parts.bar.setCurrentIndex(old_parts.bar.currentIndex())
        self.scopes.take_players_screens(old.scopes)
        self._show_what_is_wrong()
        self.view.take_focus()
        self.show()

    def remember(self) -> None:
        self.settings.update(
            window=bytes(self.saveGeometry().toBase64().data()).decode(),
            panels=" ".join(
                name
                for name in ("library", "dice")
                if not self._squeezed.get(name, getattr(self, name).isVisibleTo(self))
            ),
            tabs=[str(tab.path) for tab in self.tabs.all if tab.path and not tab.prefix],
            tab_names={str(tab.path): tab.title() for tab in self.tabs.all if tab.path and not tab.prefix},
            current_tab=str(self.tabs.current.path or ""),
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fold_panels()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self._after_first_paint)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return move_focus(self, forward=forward) or super().focusNextPrevChild(forward)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.workspace.finish_typing()
        if not self.commands.files.confirm_quitting(self.state.files.save_all()):
            event.ignore()
            return
        for file in self.state.files.all:
            self.state.files.name_after_content(file)
        self.remember()
        self.state.stop()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        for url in event.mimeData().urls():
            if url.isLocalFile():
                self.commands.opening.take_dropped(Path(url.toLocalFile()))

    def _restore_frame(self) -> None:
        if not self.restoreGeometry(QByteArray.fromBase64(self.settings["window"].encode(errors="ignore"))):
            self.resize((self.screen().availableSize() - _FRAME).boundedTo(QSize(px(1366), px(800))))
        self.library.setHidden("library" in self.settings["panels"])
        self.dice.setHidden("dice" in self.settings["panels"])

    def _show_what_is_wrong(self) -> None:
        for file in self.state.files.all:
            self._show_status(file)
        self._show_missing_library()

    def _offer_undo(self, text: str) -> None:
        self.toast.tell(text, self.workspace.undo)

    @property
    def _is_fighting(self) -> bool:
        controller = self.tabs.current.controller
        return bool(controller and controller.party.fight.round)

    def _fold_panels(self) -> None:
        """For lack of room; the dice while nothing is played; the library if it is empty, or in a fight."""
        welcome = self.tabs.current.widget is not None and self.tabs.current.path is None
        idle = {
            "dice": welcome or (isinstance(self.view, Sheet) and self.view.guide),
            "library": (welcome and not any(self.settings.listed_files())) or self._is_fighting,
        }
        for name, least in _FOLDING.items():
            panel = getattr(self, name)
            folded = self.width() < px(least) or idle[name]
            if folded and name not in self._squeezed:
                self._squeezed[name] = not panel.isHidden()
                panel.hide()
            elif not folded and self._squeezed.pop(name, False):
                panel.show()

    def _arrange(self) -> None:
        def toggle(panel: QWidget, icon: str, tip: str) -> Button:
            return Button("", lambda: panel.setHidden(not panel.isHidden()), look="quiet", icon=icon, tip=tip)

        self.undo_button = Button("", self.workspace.undo, look="quiet", icon="undo-2", tip=tr("Undo"))
        self.redo_button = Button("", self.workspace.redo, look="quiet", icon="redo-2", tip=tr("Redo"))
        buttons = [
            toggle(self.library, "panel-left", tr("Show or hide the library")),
            self.undo_button,
            self.redo_button,
            Button(
                "",
                self.commands.sharing.print_preview,
                look="quiet",
                icon="printer",
                tip=tr("Print or export a PDF"),
            ),
            toggle(self.dice, "panel-right", tr("Show or hide the dice")),
        ]
        for button in buttons:  # each has a menu entry and a shortcut
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        states = (tr("Saved"), tr("Saving…"), tr("Not saved"))  # room for each, or the tabs would move
        self.status.setFixedSize(
            max(self.status.fontMetrics().horizontalAdvance(f"{each}  ") for each in states) + 1, px(26)
        )
        self.status.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        top = row(buttons[0], (self.tabs.bar, 1), self.tabs.list_button, self.status, *buttons[1:], gap=2)
        top.setContentsMargins(px(4), 0, px(4), 0)
        splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        for part in (self.library, boxed(column(self.banners, top, (self.tabs, 1), gap=0)), self.dice):
            splitter.addWidget(part)
        splitter.setStretchFactor(1, 1)
        self.setCentralWidget(splitter)

    def _connect(self) -> None:
        """The state outlives the window, so only methods listen to it: Qt cannot disconnect a lambda."""
        workspace = self.workspace
        workspace.noticed.connect(self.toast.tell)
        workspace.undo_offered.connect(self._offer_undo)
        workspace.stack.indexChanged.connect(self.toast.withdraw_undo)
        workspace.changed.connect(self._show_titles)
        workspace.changed.connect(self._fold_panels)
        workspace.typing_changed.connect(self._show_titles)
        workspace.undo_applied.connect(self._show_change)
        workspace.undo_blocked.connect(self.commands.files.point_to_history)
        workspace.picture_wanted.connect(self.commands.pictures.work_on_picture)
        workspace.entry_wanted.connect(self._show_entry)
        workspace.print_wanted.connect(self.commands.sharing.print_preview)
        self.state.files.status_changed.connect(self._show_status)
        self.state.files.renamed.connect(self.remember)
        self.state.index.changed.connect(self.opener.look_for_duplicates)
        self.state.index.changed.connect(self._show_missing_library)
        self.state.index.changed.connect(self._name_waiting_tabs)
        self.state.index.changed.connect(self._fold_panels)
        self.tabs.current_changed.connect(self._page_changed)
        self.library.chosen.connect(self.opener.open)
        self.library.menu_wanted.connect(self.menus.for_library_entry)
        self.library.new_wanted.connect(self.commands.opening.welcome)
        self.dice.wanted.connect(self.dice.show)
        self.dice.left.connect(lambda: self.view.take_focus())

    def _build(self, tab: DocumentTab) -> QWidget | None:
        if tab.waiting:
            unplugged = self.settings.library_missing and tab.waiting.is_relative_to(self.settings.library)
            tab.file = None if unplugged else self.opener.load(tab.waiting)
            if tab.file is None:
                reopen = partial(self.tabs.select, tab)
                return None if os.path.isdir(tab.waiting.parent) else Unreachable(tab.waiting, reopen)
        if tab.file is None:
            from desktop._window.welcome import Welcome

            return Welcome(self.commands)
        if not isinstance(tab.file, PartyFile) or tab.prefix:
            sheet = build_sheet(CharacterViewModel(self.workspace, tab.file, tab.prefix))
            sheet.guide_toggled.connect(self._fold_panels)
            return sheet
        from ui._board.board import Board

        tab.controller = self.scopes.controller(tab.file)
        return Board(tab.controller)

    def _after_first_paint(self) -> None:
        self._follow_tab()
        QApplication.setWindowIcon(QIcon(str(RESOURCES / "icons" / "feuillet.svg")))
        self.state.index.start()
        for at, name in enumerate(_NEEDED_TO_EDIT):
            QTimer.singleShot(100 + 50 * at, self, partial(import_module, name))

    def _page_changed(self) -> None:
        dismiss(self)
        self.workspace.in_view = self.file
        self._fold_panels()
        self.library.show_current(self.tabs.current.path)
        self.menus.refresh()
        self._show_titles()
        if self._painted:
            self._follow_tab()
            self.remember()
            if not self.tabs.bar.hasFocus():
                self.view.take_focus()

    def _follow_tab(self) -> None:
        self.dice.follow(self.file, self.tabs.current.prefix)
        self.scopes.drop_closed()
        self.commands.opening.offer_other_version()
        self.commands.files.offer_the_gms_folder()

    def _show_titles(self) -> None:
        self.tabs.refresh_titles()
        title = self.tabs.current.title() if self.file else None
        # Qt would take [*] for its own mark of unsaved changes.
        self.setWindowTitle(f"{title.replace('[*]', '[*][*]')} — Feuillet" if title else "Feuillet")
        files = self.state.files
        state = tr("Saved") if files.all_saved else tr("Saving…")
        if self.workspace.unsaved_typing or any(file.problem and file.in_use for file in files.all):
            state = tr("Not saved")
        self.status.setText(f"{state}  " if self.file else "")

    def _name_waiting_tabs(self) -> None:
        self.tabs.take_names(self.state.index.entries)

    def _show_missing_library(self) -> None:
        text = tr(
            "Library not found: {folder}. If it is on a drive, plug it in: your tabs are kept.",
            folder=printable(self.settings.library),
        )
        answers = [
            (tr("Choose another folder…"), self.commands.program.show_settings),
            (tr("Start an empty library there"), self.commands.files.make_library),
        ]
        banner = Banner(text, answers, grave=True, lasting=True)
        self.banners.show_banner("library", banner if self.state.index.missing else None)

    def _show_entry(self, file: OpenFile, entry_id: str) -> None:
        self.tabs.show_tab(file)
        self.tabs.document_view.show_entry(entry_id)

    def _show_change(self, file: OpenFile | None) -> None:
        if file and file is not self.file:
            self.tabs.show_tab(file)

    def _show_status(self, file: OpenFile) -> None:
        if (file.problem and file.in_use) or file in self.banners.shown:
            from desktop._window.save_banners import banner_for

            self.banners.show_banner(
                file, banner_for(file, self.state.files, self.commands.files.save_elsewhere)
            )
        typing_the_name = file is self.file and "name" in getattr(self.focusWidget(), "paths", ())
        if file.unnamed and not file.dirty and not typing_the_name:
            self.state.files.name_after_content(file)
            self.library.show_current(self.tabs.current.path)
        self._show_titles()
