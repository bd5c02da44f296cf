"""The menu bar, with the platform's standard shortcuts. None needs a key that AZERTY hides."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from desktop._storage.disk import printable
from ui._language import tr
from ui._widgets.labels import no_mnemonic, set_tip

if TYPE_CHECKING:
    from desktop._window.main_window import MainWindow

Key = QKeySequence.StandardKey


class Menus(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self._need_a_file: list[QAction] = []
        bar = window.menuBar()
        self._file(bar.addMenu(tr("&File")))
        self._edit(bar.addMenu(tr("&Edit")))
        self._play(bar.addMenu(tr("&Play")))
        self._view(bar.addMenu(tr("&View")))
        self._help(bar.addMenu(tr("&Help")))
        window.workspace.changed.connect(self._name_steps)
        self._name_steps()

    def refresh(self) -> None:
        for action in self._need_a_file:
            action.setEnabled(self._window.file is not None)

    def for_library_entry(self, path: Path, where: QPoint) -> None:
        commands, menu = self._window.commands, QMenu(self._window)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(tr("Open"), partial(self._window.opener.open, path))
        menu.addAction(tr("Duplicate"), partial(commands.duplicate, path))
        menu.addAction(tr("Show in its folder"), partial(commands.reveal, path.parent))
        menu.addAction(tr("Move to the bin"), partial(commands.move_to_bin, path))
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
        window, commands, add = self._window, self._window.commands, partial(self._add, menu)
        add(tr("New character…"), commands.welcome, Key.New)
        add(tr("New party"), commands.new_party, "Ctrl+Shift+N")
        add(tr("Open…"), commands.open_file, Key.Open)
        self.recent = menu.addMenu(tr("Recent files"))
        self.recent.aboutToShow.connect(self._list_recent)
        menu.addSeparator()
        add(tr("Save now"), commands.save_now, Key.Save, file=True)
        add(tr("Save a copy…"), commands.save_copy, "Ctrl+Shift+S", file=True)
        add(tr("Move to another folder…"), commands.move, file=True)
        add(tr("Duplicate"), commands.duplicate, file=True)
        add(tr("History…"), commands.history, "Ctrl+Shift+H", file=True)
        menu.addSeparator()
        add(tr("Preview and print…"), commands.print_preview, Key.Print)
        add(tr("Export a PDF…"), commands.export_pdf, "Ctrl+E", file=True)
        menu.addSeparator()
        add(tr("Move to the bin"), commands.move_to_bin, file=True)
        add(tr("Bin…"), commands.show_bin)
        add(tr("Show the library's folder"), commands.reveal)
        menu.addSeparator()
        add(tr("Close the tab"), lambda: window.tabs.close_tab(window.tabs.current), "Ctrl+W", Key.Close)
        add(tr("Quit"), window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _edit(self, menu: QMenu) -> None:
        window, add = self._window, partial(self._add, menu)
        self.undo = add("", window.workspace.undo, Key.Undo)
        self.redo = add("", window.workspace.redo, Key.Redo, "Ctrl+Y", "Ctrl+Shift+Z")
        menu.addSeparator()
        add(tr("Copy as text"), window.commands.copy_as_text, "Ctrl+Shift+C", file=True)
        add(tr("Search the library"), partial(self._focus, window.library, window.library.search), Key.Find)
        menu.addSeparator()
        add(tr("Settings…"), window.commands.show_settings, "Ctrl+,").setMenuRole(
            QAction.MenuRole.PreferencesRole
        )

    def _play(self, menu: QMenu) -> None:
        window, add = self._window, partial(self._add, menu)
        add(tr("Type damage"), lambda: window.view.type_amount(), "Ctrl+D", file=True)
        add(tr("All actions"), lambda: window.view.list_actions(), "Ctrl+K", file=True)
        add(tr("Free roll"), window.dice.roll_freely, "Ctrl+R")
        add(tr("Go to the dice, and back"), self._switch_panel, "F6")

    def _view(self, menu: QMenu) -> None:
        window, add = self._window, partial(self._add, menu)
        add(
            tr("Show or hide the library"), lambda: window.library.setHidden(window.library.isVisible()), "F7"
        )
        add(tr("Show or hide the dice"), lambda: window.dice.setHidden(window.dice.isVisible()), "F8")
        menu.addSeparator()
        add(tr("Next tab"), partial(window.tabs.step, 1), Key.NextChild)
        add(tr("Previous tab"), partial(window.tabs.step, -1), "Ctrl+Shift+Tab")
        add(tr("Next part of the sheet"), lambda: window.view.tabs.step(1), "Ctrl+PgDown", file=True)
        add(tr("Previous part of the sheet"), lambda: window.view.tabs.step(-1), "Ctrl+PgUp", file=True)
        menu.addSeparator()
        add(tr("Larger text"), partial(window.application.zoom, 1), Key.ZoomIn, "Ctrl+=")
        add(tr("Smaller text"), partial(window.application.zoom, -1), Key.ZoomOut)
        add(tr("Normal text"), partial(window.application.zoom, 0), "Ctrl+0", "Ctrl+À")

    def _help(self, menu: QMenu) -> None:
        window, add = self._window, partial(self._add, menu)
        add(tr("Rules reminder"), lambda: window.view.tabs.show_last(), "F1", file=True)
        add(tr("About Feuillet"), window.commands.about).setMenuRole(QAction.MenuRole.AboutRole)

    def _switch_panel(self) -> None:
        window = self._window
        focus = window.focusWidget()
        if focus and window.dice.isAncestorOf(focus):
            window.view.take_focus()
        else:
            window.dice.show()
            window.dice.take_focus()

    @staticmethod
    def _focus(panel: QWidget, widget: QWidget) -> None:
        panel.show()
        widget.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in map(Path, self._window.settings["recent"]):
            self.recent.addAction(no_mnemonic(printable(path.name)), partial(self._window.opener.open, path))
        if self.recent.isEmpty():
            self.recent.addAction(tr("Nothing here yet.")).setEnabled(False)

    def _name_steps(self) -> None:
        window, stack = self._window, self._window.workspace.stack
        undo = tr("Undo: {step}", step=stack.undoText()) if stack.canUndo() else tr("Undo")
        redo = tr("Redo: {step}", step=stack.redoText()) if stack.canRedo() else tr("Redo")
        for action, button, possible, words in (
            (self.undo, window.undo_button, stack.canUndo(), undo),
            (self.redo, window.redo_button, stack.canRedo(), redo),
        ):
            action.setText(no_mnemonic(words[:90]))
            action.setEnabled(possible)
            button.setEnabled(possible)
            set_tip(button, words)
