"""A character's sheet: the shared header and the game's own tabs."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QWidget

from rules._core.text import _
from ui._as_text import character_text
from ui._blocks.binding import paths_under, related
from ui._model.view_model import CharacterViewModel
from ui._sheet.counters import Counters
from ui._sheet.header import Header
from ui._sheet.layout import Tab, screen_of
from ui._widgets.layouts import GAP, Item, boxed, column, scrolling
from ui._widgets.tab_order import enter, first_stop
from ui._widgets.tabs import LazyTabs
from ui._widgets.theme import px


def _rules_tab(view_model: CharacterViewModel) -> list[Item]:
    from ui._sheet.rules_tab import rules_tab

    return list(rules_tab(view_model))


def page_of(*items: Item) -> QScrollArea:
    grows = any(isinstance(item, tuple) for item in items)
    layout = column(*items, *([] if grows else [None]), gap=GAP)
    layout.setContentsMargins(px(GAP), px(8), px(GAP), px(8))
    return scrolling(boxed(layout))


class Sheet(QWidget):
    def __init__(self, view_model: CharacterViewModel) -> None:
        super().__init__()
        screen = screen_of(view_model.game.id)
        self.view_model, self.accent = view_model, view_model.accent
        view_model.setParent(self)
        view_model.heading, view_model.forms, view_model.go_to = screen.heading, screen.forms, self.go_to
        self.header = Header(view_model, screen)
        tabs = [*screen.tabs, Tab(_("Rules"), _rules_tab)]
        self.tabs = LazyTabs(
            [(tab.label, partial(self._page, tab)) for tab in tabs], beside=Counters(view_model)
        )
        self.todo: QWidget | None = None
        self._column = column(self.header, (self.tabs, 1), gap=0)
        self.setLayout(self._column)
        view_model.watch(self, lambda: view_model.model.creating, self._show_todo)

    def take_focus(self) -> None:
        (self.header.quick.amount if self.view_model.model.name else self.header.name).setFocus()

    def type_amount(self) -> None:
        self.header.quick.amount.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def list_actions(self) -> None:
        self.header.menu.click()

    def as_text(self) -> str:
        return character_text(self.view_model.game, self.view_model.model)

    def go_to(self, path: str) -> None:
        """Show the field at that path, or the first of that group, and give it the focus."""
        for index in range(-1, self.tabs.bar.count()):
            page = self.header if index < 0 else self.tabs.page(index)
            found = [widget for each, widget in paths_under(page) if related(each.partition(".*")[0], path)]
            if found:
                if isinstance(page, QScrollArea):
                    self.tabs.bar.setCurrentIndex(index)
                    page.ensureWidgetVisible(found[0])
                enter(found[0].focusProxy() or first_stop(found[0]) or found[0])
                return

    def _page(self, tab: Tab) -> QWidget:
        return page_of(*tab.build(self.view_model))

    def _show_todo(self, creating: bool) -> None:
        if creating and self.todo is None:
            from ui._sheet.todo import todo_strip

            self.todo = todo_strip(self.view_model)
            self._column.insertWidget(1, self.todo)
        if self.todo:
            self.todo.setVisible(creating)
