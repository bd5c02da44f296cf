"""The settings, and what Feuillet says of itself."""

import sys
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFormLayout

from desktop._storage.disk import printable
from desktop._window.dialogs import Dialog, ask_which_folder
from ui._fonts import Face
from ui._language import LANGUAGES, tr
from ui._widgets.buttons import Button
from ui._widgets.labels import Label, OneLine, hint
from ui._widgets.layouts import row
from ui._widgets.pickers import Combo
from ui._widgets.theme import TEXT_SIZES, legible, px

if TYPE_CHECKING:
    from desktop._window.main_window import MainWindow


class SettingsDialog(Dialog):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window, tr("Settings"))
        self._window, self._library, system = window, window.settings["library"], ("", tr("As the system"))
        self.combos = {
            "language": Combo(tr("Language"), [system, *LANGUAGES.items()]),
            "theme": Combo(tr("Theme"), [system, ("light", tr("Light")), ("dark", tr("Dark"))]),
            "text_size": Combo(
                tr("Size of text"), [(size, tr("{figure}%", figure=size)) for size in TEXT_SIZES]
            ),
            "paper": Combo(tr("Paper"), [system, ("a4", "A4"), ("letter", "Letter")]),
        }
        form = QFormLayout()
        form.setSpacing(px(8))
        for name, combo in self.combos.items():
            combo.set_value(window.settings[name])
            form.addRow(Label(combo.accessibleName()), combo)
        self._folder = OneLine(printable(window.settings.library))
        change = Button(
            tr("Change…"),
            lambda: ask_which_folder(self, tr("Library"), window.settings.library, self._chosen),
        )
        form.addRow(Label(tr("Library")), row((self._folder, 1), change))
        if sys.platform == "linux":
            form.addRow(
                Label(tr("Desktop")), row(Button(tr("Add to the applications menu"), self._add_to_menu), None)
            )
        self.apply = Button(tr("Apply"), self._apply, look="primary")
        note = hint(
            tr(
                "The library is a plain folder: to play on several computers, "
                "choose one that they share. Files are not moved."
            )
        )
        self.arrange(form, note, buttons=[self.apply], width=500, leave=tr("Cancel"))

    def _chosen(self, folder: Path) -> None:
        self._library = str(folder)
        self._folder.setText(printable(folder))

    def _add_to_menu(self) -> None:
        from desktop._menu_entry import add_menu_entry

        with self._window.commands.reporting():
            add_menu_entry()
            self._window.workspace.noticed.emit(tr("Feuillet is now in the applications menu."))

    def _apply(self) -> None:
        values = {name: combo.value for name, combo in self.combos.items()} | {"library": self._library}
        self.accept()
        if changed := {name: value for name, value in values.items() if value != self._window.settings[name]}:
            self._window.application.change_look(**changed)


class AboutDialog(Dialog):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window, tr("About Feuillet"))
        paragraphs = [
            tr(
                "Character sheets and a GM's board for five French tabletop games. It never uses the network."
            ),
            tr("The games belong to their authors. Feuillet is free software, under the MIT licence."),
            tr(
                "It is made with Qt (LGPL), the fonts Source Sans 3, Cinzel and EB Garamond (OFL), "
                "and Lucide's icons (ISC)."
            ),
        ]
        title = Label(f"Feuillet {version('feuillet')}", face=Face.CINZEL, size=22, colour=legible())
        self.arrange(title, *(Label(text, wrap=True) for text in paragraphs), buttons=[], width=460)
