"""A character's actions as a menu: its usual rolls, then a submenu for each topic."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from rules._core import engine
from rules._core.actions import Action, Topic
from rules._model.character import Character
from rules._model.text import _
from ui._widgets.labels import as_tip, no_mnemonic
from ui._widgets.menu_button import SearchMenu

_MOST_ENTRIES = 12


def list_actions(menu: QMenu, character: Character, prepare: Callable[[str], object]) -> None:
    """What cannot be done now is left out. Typing its name still finds it, since the GM may allow it."""

    def add(target: QMenu, action: Action[Character]) -> None:
        entry = target.addAction(no_mnemonic(action.label), partial(prepare, action.id))
        entry.setToolTip(as_tip(action.hint or action.label))
        entry.setData(action.id)

    listed = engine.listed_actions(character)
    possible = [each for each in listed if engine.is_possible(each, character)]
    usual = [each for each in possible if each.heading is None][:_MOST_ENTRIES]
    others = [each for each in possible if each not in usual]
    headings = {
        topic.label: [each for each in others if (each.heading or Topic.OTHER) is topic] for topic in Topic
    }
    if len(usual) + sum(map(bool, headings.values())) >= _MOST_ENTRIES:
        headings, usual = {_("Usual actions"): usual, **headings}, []
    for action in usual:
        add(menu, action)
    menu.addSeparator()
    for heading, actions in headings.items():
        if actions:
            submenu = menu.addMenu(no_mnemonic(heading))
            submenu.setToolTipsVisible(True)
            for action in actions:
                add(submenu, action)
    for action in (each for each in listed if each not in usual and isinstance(menu, SearchMenu)):
        add(menu, action)
        menu.actions()[-1].setVisible(False)
