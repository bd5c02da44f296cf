"""The menu bar, with the platform's standard shortcuts. None needs a key that AZERTY hides."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from desktop._storage.disk import printable
from desktop._window.app_state import AppState
from desktop._window.commands.all import Commands
from desktop._window.library.panel import LibraryPanel
from desktop._window.system_look import theme_choices
from desktop._window.tabs import DocumentTabs
from ui._dice.panel import DicePanel
from ui._language import tr
from ui._widgets.labels import no_mnemonic, set_tip

Key = QKeySequence.StandardKey
# Qt's own keys for tabs are taken: Ctrl+, for the settings on KDE, and Cmd+Tab by macOS, where Meta is
# Control.
_CONTROL = "Meta" if sys.platform == "darwin" else "Ctrl"


class Menus(QObject):
    def __init__(
        self,
        bar: QMenuBar,
        state: AppState,
        commands: Commands,
        tabs: DocumentTabs,
        library: LibraryPanel,
        dice: DicePanel,
    ) -> None:
        super().__init__(bar)
        self._state, self._commands, self._tabs, self._library, self._dice = (
            state,
            commands,
            tabs,
            library,
            dice,
        )
        self._need_a_file: list[QAction] = []
        self._buttons: tuple[QWidget, ...] = ()
        self._file(bar.addMenu(tr("&File")))
        self._edit(bar.addMenu(tr("&Edit")))
        self._play(bar.addMenu(tr("&Play")))
        self._view(bar.addMenu(tr("&View")))
        self._help(bar.addMenu(tr("&Help")))
        library.found.connect(commands.opening.show_match)
        state.workspace.changed.connect(self._name_steps)

    def mirror(self, undo: QWidget, redo: QWidget) -> None:
        """Keep these buttons in step with the two entries."""
        self._buttons = (undo, redo)
        self._name_steps()

    def refresh(self) -> None:
        is_party = self._tabs.current.controller is not None
        self.send.setText(tr("Send to the players…") if is_party else tr("Page for a phone…"))
        self.to_gm.setVisible(not is_party and not self._tabs.current.prefix)
        for action in self._need_a_file:
            action.setEnabled(self._tabs.current.file is not None)

    def for_library_entry(self, path: Path, where: QPoint) -> None:
        commands, menu = self._commands, QMenu(self._tabs)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(tr("Open"), partial(self._commands.opening.open, path))
        menu.addAction(tr("Duplicate"), partial(commands.files.duplicate, path))
        menu.addAction(tr("Show in its folder"), partial(commands.files.reveal, path.parent))
        menu.addAction(tr("Move to the bin"), partial(commands.files.move_to_bin, path))
        menu.popup(where)

    def _add(
        self, menu: QMenu, text: str, slot: Callable[[], object], *keys: Key | str, file: bool = False
    ) -> QAction:
        action = menu.addAction(text)
        action.triggered.connect(lambda: slot())
        bound = (
            QKeySequence.keyBindings(key) if isinstance(key, Key) else [QKeySequence(key)] for key in keys
        )
        action.setShortcuts(
            list({each.toString(): each for sequences in bound for each in sequences}.values())
        )
        if file:
            self._need_a_file.append(action)
        return action

    def _file(self, menu: QMenu) -> None:
        commands, add = self._commands, partial(self._add, menu)
        add(tr("New character…"), commands.opening.welcome, Key.New)
        add(tr("New party"), commands.opening.new_party, "Ctrl+Shift+N")
        add(tr("Open…"), commands.opening.open_file, Key.Open)
        self.recent = menu.addMenu(tr("Recent files"))
        self.recent.aboutToShow.connect(self._list_recent)
        menu.addSeparator()
        add(tr("Preview and print…"), commands.sharing.print_preview, Key.Print)
        self.to_gm = add(tr("Send to the GM…"), commands.sharing.send_to_gm, file=True)
        self.send = add("", commands.sharing.send, file=True)
        menu.addSeparator()
        add(tr("History…"), commands.files.history, "Ctrl+Shift+H", file=True)
        self._more(menu.addMenu(tr("More")))
        menu.addSeparator()
        add(tr("Close the tab"), lambda: self._tabs.close_tab(self._tabs.current), "Ctrl+W", Key.Close)
        add(tr("Quit"), lambda: self._tabs.window().close(), "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _more(self, menu: QMenu) -> None:
        """What nobody needs on a first evening."""
        commands, add = self._commands, partial(self._add, menu)
        add(tr("Export a PDF…"), commands.sharing.export_pdf, "Ctrl+E", file=True)
        add(tr("Save now"), commands.files.save_now, Key.Save, file=True)
        add(tr("Save a copy…"), commands.files.save_copy, "Ctrl+Shift+S", file=True)
        menu.addSeparator()
        add(tr("Duplicate"), commands.files.duplicate, file=True)
        add(tr("Move to another folder…"), commands.files.move, file=True)
        add(tr("Move to the bin"), commands.files.move_to_bin, file=True)
        add(tr("Bin…"), commands.files.show_bin)
        menu.addSeparator()
        add(tr("Show the library's folder"), commands.files.reveal)
        add(tr("New game…"), commands.opening.new_game)

    def _edit(self, menu: QMenu) -> None:
        add = partial(self._add, menu)
        self.undo = add("", self._state.workspace.undo, Key.Undo)
        self.redo = add("", self._state.workspace.redo, Key.Redo, "Ctrl+Y", "Ctrl+Shift+Z")
        menu.addSeparator()
        add(tr("Copy as text"), self._commands.sharing.copy_as_text, "Ctrl+Shift+C", file=True)
        add(tr("Search the library"), partial(self._focus, self._library, self._library.search), Key.Find)
        menu.addSeparator()
        add(tr("Settings…"), self._commands.program.show_settings, "Ctrl+,").setMenuRole(
            QAction.MenuRole.PreferencesRole
        )

    def _play(self, menu: QMenu) -> None:
        add = partial(self._add, menu)
        add(tr("Type damage"), lambda: self._tabs.document_view.type_amount(), "Ctrl+D", file=True)
        add(tr("All actions"), lambda: self._tabs.document_view.list_actions(), "Ctrl+K", file=True)
        add(tr("Free roll"), self._dice.roll_freely, "Ctrl+R")
        add(tr("Go to the dice, and back"), self._switch_panel, "F6")

    def _view(self, menu: QMenu) -> None:
        add = partial(self._add, menu)
        add(tr("Show or hide the library"), lambda: self._library.setHidden(self._library.isVisible()), "F7")
        add(tr("Show or hide the dice"), lambda: self._dice.setHidden(self._dice.isVisible()), "F8")
        menu.addSeparator()
        go = partial(self._add, menu.addMenu(tr("Go to")))
        go(tr("Next tab"), partial(self._tabs.step, 1), f"{_CONTROL}+Tab")
        go(tr("Previous tab"), partial(self._tabs.step, -1), f"{_CONTROL}+Shift+Tab")
        go(
            tr("Next part of the sheet"),
            lambda: self._tabs.document_view.tabs.step(1),
            "Ctrl+PgDown",
            file=True,
        )
        go(
            tr("Previous part of the sheet"),
            lambda: self._tabs.document_view.tabs.step(-1),
            "Ctrl+PgUp",
            file=True,
        )
        menu.addSeparator()
        self._themes(menu.addMenu(tr("Theme")))
        add(tr("Larger text"), partial(self._state.zoom, 1), Key.ZoomIn, "Ctrl+=")
        add(tr("Smaller text"), partial(self._state.zoom, -1), Key.ZoomOut)
        add(tr("Normal text"), partial(self._state.zoom, 0), "Ctrl+0", "Ctrl+À")

    def _themes(self, menu: QMenu) -> None:
        for value, label in theme_choices():
            entry = menu.addAction(label, partial(self._state.change_look, theme=value))
            entry.setCheckable(True)
            entry.setChecked(self._state.settings["theme"] == value)

    def _help(self, menu: QMenu) -> None:
        add = partial(self._add, menu)
        add(tr("Manual"), self._commands.program.show_manual, "F1")
        add(tr("Rules reminder"), lambda: self._tabs.document_view.show_rules(), "Shift+F1", file=True)
        add(tr("About Feuillet"), self._commands.program.about).setMenuRole(QAction.MenuRole.AboutRole)

    def _switch_panel(self) -> None:
        focus = self._tabs.window().focusWidget()
        if focus and self._dice.isAncestorOf(focus):
            self._tabs.view.take_focus()
        else:
            self._dice.show()
            self._dice.take_focus()

    @staticmethod
    def _focus(panel: QWidget, widget: QWidget) -> None:
        panel.show()
        widget.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in map(Path, self._state.settings["recent"]):
            self.recent.addAction(
                no_mnemonic(printable(path.name)), partial(self._commands.opening.open, path)
            )
        if self.recent.isEmpty():
            self.recent.addAction(tr("Nothing here yet.")).setEnabled(False)

    def _name_steps(self) -> None:
        stack = self._state.workspace.stack
        undo = tr("Undo: {step}", step=stack.undoText()) if stack.canUndo() else tr("Undo")
        redo = tr("Redo: {step}", step=stack.redoText()) if stack.canRedo() else tr("Redo")
        for action, button, possible, words in (
            (self.undo, self._buttons[0], stack.canUndo(), undo),
            (self.redo, self._buttons[1], stack.canRedo(), redo),
        ):
            action.setText(no_mnemonic(words[:90]))
            action.setEnabled(possible)
            button.setEnabled(possible)
            set_tip(button, words)
