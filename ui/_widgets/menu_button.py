"""Buttons that open a menu."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from ui._language import tr
from ui._widgets.buttons import Button
from ui._widgets.labels import no_mnemonic
from ui._widgets.pickers import Options


def menu_button(
    name: object, fill: Callable[[QMenu], object], *, text: object = "", icon: str = ""
) -> Button:
    """A button whose menu is filled each time that it opens."""

    def open_menu() -> None:
        menu = QMenu(button)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.setToolTipsVisible(True)
        fill(menu)
        menu.popup(button.mapToGlobal(button.rect().bottomLeft()))

    button = Button(text, open_menu, look="plain" if text else "quiet", icon=icon or "chevron-down", tip=name)
    return button


def offer_in(menu: QMenu, options: Options, take: Callable[[Any], object]) -> None:
    for value, label in options:
        menu.addAction(no_mnemonic(label), partial(take, value))
    if not options:
        menu.addAction(tr("Nothing to choose from")).setEnabled(False)
