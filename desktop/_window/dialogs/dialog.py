"""The few questions that need a dialog."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QFileDialog, QHeaderView, QTreeView, QWidget

from ui._language import tr
from ui._widgets.buttons import ENTER_KEYS, Button
from ui._widgets.labels import Label
from ui._widgets.layouts import Item, column, row
from ui._widgets.tab_order import move_focus
from ui._widgets.theme import px

_last_saved: list[Path] = []


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return move_focus(self, forward=forward) or super().focusNextPrevChild(forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        main = [each for each in self.findChildren(Button) if each.look == "primary"]
        if event.key() == Qt.Key.Key_F1:  # the menu's shortcut does not reach a dialog
            from desktop._window.dialogs.manual import open_manual

            open_manual(self, self)
        elif event.key() in ENTER_KEYS and main:
            main[0].click()
        else:
            super().keyPressEvent(event)

    def close_then(self, work: Callable[[], object]) -> None:
        """Close, and do the work once this dialog's signals are over: closing destroys it."""
        QTimer.singleShot(0, self.parent() or self, work)
        self.accept()

    def after_closing(self, work: Callable[[], object]) -> None:
        owner = self.parent() or self
        self.finished.connect(lambda: QTimer.singleShot(0, owner, work))

    def arrange(
        self, *items: Item, buttons: list[Button], width: int, height: int = 0, leave: str = ""
    ) -> None:
        self.leave = Button(leave or tr("Close"), self.reject)
        self.setLayout(column(*items, row(None, *buttons, self.leave), gap=10, margin=14))
        room = self.screen().availableSize()
        self.resize(
            min(px(width), room.width()),
            min(px(height) or self.heightForWidth(px(width)), room.height() - 40),
        )


def confirm(parent: QWidget, question: str, yes: str) -> bool:
    dialog = Dialog(parent, "Feuillet")
    dialog.arrange(
        Label(question, wrap=True), buttons=[Button(yes, dialog.accept)], width=460, leave=tr("Cancel")
    )
    dialog.leave.setFocus()
    return dialog.exec() == QDialog.DialogCode.Accepted


def _file_dialog(
    parent: QWidget, title: str, folder: Path | None, kinds: str, then: Callable[[Path], object]
) -> QFileDialog:
    start = str(folder) if folder and folder.is_dir() else _documents()
    dialog = QFileDialog(parent, title, start, kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    # Qt's own French lacks these, on desktops that have no file dialog of their own.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, tr("Folder:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, tr("Type:"))
    if files := dialog.findChild(QTreeView, "treeView"):  # its columns are sized for English headings
        for section in range(1, files.header().count()):
            files.header().setSectionResizeMode(section, QHeaderView.ResizeMode.ResizeToContents)
        files.header().setStretchLastSection(False)
        files.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)

    def hand_over() -> None:
        # The dialog is about to be destroyed, so nothing may run inside its signal.
        for name in dialog.selectedFiles():
            QTimer.singleShot(0, parent, partial(then, Path(name)))

    dialog.accepted.connect(hand_over)
    return dialog


def _documents() -> str:
    return QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)


def ask_which_files(
    parent: QWidget,
    title: str,
    folder: Path | None,
    kinds: str,
    then: Callable[[Path], object],
    *,
    several: bool = True,
) -> None:
    dialog = _file_dialog(parent, title, folder, kinds, then)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles if several else QFileDialog.FileMode.ExistingFile)
    dialog.open()


def ask_where_to_save(
    parent: QWidget, title: str, name: str, kinds: str, then: Callable[[Path], object]
) -> None:
    dialog = _file_dialog(parent, title, _last_saved[-1].parent if _last_saved else None, kinds, then)
    dialog.fileSelected.connect(lambda chosen: _last_saved.append(Path(chosen)))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(name.rpartition(".")[2])
    dialog.selectFile(name)
    dialog.open()


def ask_which_folder(parent: QWidget, title: str, folder: Path, then: Callable[[Path], object]) -> None:
    dialog = _file_dialog(parent, title, folder, "", then)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.open()
