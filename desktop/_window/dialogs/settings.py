"""The settings."""

import os
import sys
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFormLayout

from desktop._folders import Folders, default_gm_folder, default_library
from desktop._storage.disk import printable
from desktop._storage.library import json_files
from desktop._window.app_state import AppState
from desktop._window.banners import Banners
from desktop._window.dialogs.dialog import Dialog, ask_which_folder
from desktop._window.system_look import theme_choices
from ui._language import LANGUAGES, tr
from ui._widgets.buttons import Button
from ui._widgets.labels import Label, OneLine, hint
from ui._widgets.layouts import row
from ui._widgets.pickers import Combo
from ui._widgets.theme import TEXT_SIZES, colours, px


class SettingsDialog(Dialog):
    help_page = "playing.md#réglages-et-accessibilité"

    def __init__(self, state: AppState, banners: Banners) -> None:
        super().__init__(banners.window(), tr("Settings"))
        self._banners = banners
        self._chosen = {name: state.settings[name] for name in ("library", "gm_folder")}
        self._state, system = state, ("", tr("As the system"))
        self.combos = {
            "language": Combo(tr("Language"), [system, *LANGUAGES.items()]),
            "theme": Combo(
                tr("Theme"),
                theme_choices(),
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
        self.folders = {"library": OneLine(), "gm_folder": OneLine()}
        for name, label in (("library", tr("Library")), ("gm_folder", tr("GM's folder"))):
            change = Button(tr("Change…"), partial(self._ask_for, name, label))
            change.setAccessibleName(f"{change.words} {label}")
            form.addRow(Label(label), row((self.folders[name], 1), change))
        self._warning = Label(colour=colours().danger, wrap=True)
        if sys.platform == "linux":
            form.addRow(
                Label(tr("Desktop")), row(Button(tr("Add to the applications menu"), self._add_to_menu), None)
            )
        self.apply = Button(tr("Apply"), self._apply, look="primary")
        note = hint(
            tr(
                "The library is a plain folder: to play on several computers, choose one that they share. "
                "Parties and your own foes go in the GM's folder, which players must not get. "
                "Files are not moved."
            )
        )
        self.arrange(form, self._warning, note, buttons=[self.apply], width=540, leave=tr("Cancel"))
        self._show_folders()

    def _folders(self) -> Folders:
        library, gm = self._chosen.values()
        return Folders(
            Path(library) if library else default_library(), Path(gm) if gm else default_gm_folder()
        )

    def _ask_for(self, name: str, title: str) -> None:
        now = dict(zip(self._chosen, self._folders(), strict=True))[name]
        ask_which_folder(self, title, now, partial(self._choose, name))

    def _choose(self, name: str, folder: Path) -> None:
        self._chosen[name] = str(folder)
        self._show_folders()

    def _show_folders(self) -> None:
        folders = self._folders()
        for label, folder in zip(self.folders.values(), folders, strict=True):
            label.setText(printable(folder))
        is_exposed = folders.gm.is_relative_to(folders.library)
        exposed = tr(
            "The GM's folder would be inside the library, where players could read it. Choose another."
        )
        self._warning.tell(exposed if is_exposed else "")
        # A library that already holds it must not keep the user from changing anything else.
        self.apply.setEnabled(not is_exposed or folders == self._state.settings.folders)

    def _add_to_menu(self) -> None:
        from desktop._menu_entry import add_menu_entry

        with self._banners.reporting():
            add_menu_entry()
            self._state.workspace.noticed.emit(tr("Feuillet is now in the applications menu."))

    def _apply(self) -> None:
        values = {name: combo.value for name, combo in self.combos.items()} | self._chosen
        settings = self._state.settings
        if self._folders().gm != settings.gm_folder:  # The parties that stay behind are still listed.
            left_behind = (os.fspath(each) for each in json_files(settings.gm_folder))
            settings.update(outside=list(dict.fromkeys([*settings["outside"], *left_behind])))
        self.accept()
        if changed := {name: value for name, value in values.items() if value != self._state.settings[name]}:
            self._state.change_look(**changed)
