"""Buttons that open a menu."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QMenu

from rules._model.parsing import search_key
from ui._language import tr
from ui._widgets.buttons import Button
from ui._widgets.labels import no_mnemonic
from ui._widgets.pickers import Options, distinct

_LONG_MENU = 14


class SearchMenu(QMenu):
    """In a long menu, typing keeps only the entries that match."""

    def invite(self) -> None:
        """An entry that is hidden by now shows only when it is searched for."""
        self._typed, self._entries = "", {each: each.isVisible() for each in self.actions()}
        self._prompt = QAction(tr("Type to search…"), self, enabled=False)
        if len(self._entries) > _LONG_MENU:
            self.insertAction(self.actions()[0], self._prompt)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        erase = event.key() == Qt.Key.Key_Backspace
        if len(self._entries) <= _LONG_MENU or not (erase or (event.text() and event.text().isprintable())):
            super().keyPressEvent(event)
            return
        self._typed = self._typed[:-1] if erase else self._typed + event.text()
        self._prompt.setText(no_mnemonic(self._typed) or tr("Type to search…"))
        for entry, is_usual in self._entries.items():
            entry.setVisible(search_key(self._typed) in search_key(entry.text()) if self._typed else is_usual)
        found = (each for each in self._entries if each.isVisible() and each.isEnabled())
        # Not by `QAction.menu`, whose result some versions of PySide6 destroy.
        headings = {each.menuAction() for each in self.findChildren(QMenu)}
        if first := min(found, key=headings.__contains__, default=None):
            self.setActiveAction(first)


def menu_button(
    name: object, fill: Callable[[QMenu], object], *, text: object = "", icon: str = ""
) -> Button:
    """A button whose menu is filled each time that it opens."""

    def open_menu() -> None:
        menu = SearchMenu(button)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.setToolTipsVisible(True)
        fill(menu)
        menu.invite()
        menu.popup(button.mapToGlobal(button.rect().bottomLeft()))

    button = Button(text, open_menu, look="plain" if text else "quiet", icon=icon or "chevron-down", tip=name)
    return button


def offer_in(menu: QMenu, options: Options, take: Callable[[Any], object]) -> None:
    for value, label in distinct(options):
        menu.addAction(no_mnemonic(label), partial(take, value))
    if not options:
        menu.addAction(tr("Nothing to choose from")).setEnabled(False)
