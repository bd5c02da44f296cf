"""A character's sheet: the shared header and the game's own tabs."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QWidget

from rules._core.text import _
from ui._as_text import character_text
from ui._blocks.binding import paths_under, related
from ui._model.subject import Subject
from ui._sheet.counters import Counters
from ui._sheet.header import Header
from ui._sheet.layout import Tab, screen_of
from ui._widgets.layouts import GAP, Item, boxed, column, scrolling
from ui._widgets.tab_order import enter, first_stop
from ui._widgets.tabs import LazyTabs
from ui._widgets.theme import px


def _own_tab(subject: Subject) -> list[Item]:
    from ui._sheet.own_tab import own_tab

    return list(own_tab(subject))


def page_of(*items: Item) -> QScrollArea:
    grows = any(isinstance(item, tuple) for item in items)
    layout = column(*items, *([] if grows else [None]), gap=GAP)
    layout.setContentsMargins(px(GAP), px(8), px(GAP), px(8))
    return scrolling(boxed(layout))


class Sheet(QWidget):
    def __init__(self, subject: Subject) -> None:
        super().__init__()
        screen = screen_of(subject.game.id)
        self.subject, self.accent = subject, subject.accent
        subject.setParent(self)
        subject.heading, subject.forms, subject.go_to = screen.heading, screen.forms, self.go_to
        self.header = Header(subject, screen)
        tabs = [*screen.tabs, Tab(_("Rules"), _own_tab)]
        self.tabs = LazyTabs(
            [(tab.label, partial(self._page, tab)) for tab in tabs], beside=Counters(subject)
        )
        self.todo: QWidget | None = None
        self._column = column(self.header, (self.tabs, 1), gap=0)
        self.setLayout(self._column)
        subject.watch(self, lambda: subject.model.creating, self._show_todo)

    def take_focus(self) -> None:
        (self.header.quick.amount if self.subject.model.name else self.header.name).setFocus()

    def type_amount(self) -> None:
        self.header.quick.amount.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def list_actions(self) -> None:
        self.header.menu.click()

    def as_text(self) -> str:
        return character_text(self.subject.game, self.subject.model)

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
        return page_of(*tab.build(self.subject))

    def _show_todo(self, creating: bool) -> None:
        if creating and self.todo is None:
            from ui._sheet.todo import todo_strip

            self.todo = todo_strip(self.subject)
            self._column.insertWidget(1, self.todo)
        if self.todo:
            self.todo.setVisible(creating)
