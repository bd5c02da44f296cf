"""The settings."""

import sys
from pathlib import Path

from PySide6.QtWidgets import QFormLayout

from desktop._storage.disk import printable
from desktop._window.app_state import AppState
from desktop._window.banners import Banners
from desktop._window.dialogs.dialog import Dialog, ask_which_folder
from ui._language import LANGUAGES, tr
from ui._widgets.buttons import Button
from ui._widgets.labels import Label, OneLine, hint
from ui._widgets.layouts import row
from ui._widgets.pickers import Combo
from ui._widgets.theme import TEXT_SIZES, px


class SettingsDialog(Dialog):
    help_page = "playing.md#réglages-et-accessibilité"

    def __init__(self, state: AppState, banners: Banners) -> None:
        super().__init__(banners.window(), tr("Settings"))
        self._banners = banners
        self._state, self._library, system = state, state.settings["library"], ("", tr("As the system"))
        self.combos = {
            "language": Combo(tr("Language"), [system, *LANGUAGES.items()]),
            "theme": Combo(
                tr("Theme"),
                [system, ("light", tr("Light")), ("dark", tr("Dark")), ("contrast", tr("High contrast"))],
            ),
            "text_size": Combo(
                tr("Size of text"), [(size, tr("{figure}%", figure=size)) for size in TEXT_SIZES]
            ),
            "paper": Combo(tr("Paper"), [system, ("a4", "A4"), ("letter", "Letter")]),
        }
        form = QFormLayout()
        form.setSpacing(px(8))
        for name, combo in self.combos.items():
            combo.set_value(state.settings[name])
            form.addRow(Label(combo.accessibleName()), combo)
        self._folder = OneLine(printable(state.settings.library))
        change = Button(
            tr("Change…"),
            lambda: ask_which_folder(self, tr("Library"), state.settings.library, self._chosen),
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

        with self._banners.reporting():
            add_menu_entry()
            self._state.workspace.noticed.emit(tr("Feuillet is now in the applications menu."))

    def _apply(self) -> None:
        values = {name: combo.value for name, combo in self.combos.items()} | {"library": self._library}
        self.accept()
        if changed := {name: value for name, value in values.items() if value != self._state.settings[name]}:
            self._state.change_look(**changed)
