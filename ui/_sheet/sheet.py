"""A character's sheet: the shared header and the game's own tabs."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QScrollArea, QWidget

from rules._model.character import Companion, companions_of, key_of, lore_of
from rules._model.installation import SHARED_SHEET
from rules._model.text import _
from ui._blocks.binding import paths_under, related, repeat, shown_when
from ui._language import tr
from ui._model.view_model import CharacterViewModel
from ui._resources import RESOURCES
from ui._sheet.counters import Counters
from ui._sheet.header import Header
from ui._sheet.layout import Screen, Tab
from ui._widgets.buttons import Button
from ui._widgets.folded import unfold_to
from ui._widgets.layouts import GAP, Item, boxed, column, row, scrolling
from ui._widgets.tab_order import enter, first_stop
from ui._widgets.tabs import LazyTabs
from ui._widgets.theme import px

if TYPE_CHECKING:
    from ui._guide.guide import Guide


def _rules_tab(view_model: CharacterViewModel) -> list[Item]:
    from ui._sheet.rules_tab import rules_tab

    return list(rules_tab(view_model))


def _notebook_tab(view_model: CharacterViewModel) -> list[Item]:
    from ui._links.notebook import Notebook
    from ui._notebook.notebook_tab import NotebookTab

    return [(NotebookTab(Notebook(view_model.workspace, view_model.document)), 1)]


def _companions(view_model: CharacterViewModel) -> QWidget:
    """They take no room, and load no code, until there is one."""

    def held() -> tuple[Companion, ...]:
        return () if view_model.prefix else companions_of(view_model.model)

    def lines(companions: tuple[Companion, ...]) -> Iterator[QWidget]:
        if companions:
            from ui._sheet.companions import companion_lines

            yield from companion_lines(view_model)

    return shown_when(view_model, held, repeat(view_model, held, lines))


def page_of(*items: Item) -> QScrollArea:
    grows = any(isinstance(item, tuple) for item in items)
    layout = column(*items, *([] if grows else [None]), gap=GAP)
    layout.setContentsMargins(px(GAP), px(8), px(GAP), px(8))
    return scrolling(boxed(layout))


class Sheet(QWidget):
    guide_toggled = Signal()

    def __init__(self, view_model: CharacterViewModel, screen: Screen) -> None:
        super().__init__()
        self.view_model, self.accent = view_model, view_model.accent
        view_model.setParent(self)
        view_model.heading, view_model.forms, view_model.go_to = screen.heading, screen.forms, self.go_to
        self.header = Header(view_model, screen)
        tabs = [*screen.tabs, Tab(_("Personal notebook"), _notebook_tab), Tab(_("Rules"), _rules_tab)]
        self._notebook_place = len(screen.tabs)
        self.open_notebook = Button(
            "",
            self.show_entry,
            look="quiet",
            icon="notebook-pen",
            tip=tr("Start a notebook of people, places and clues"),
        )
        self._tabs = LazyTabs(
            [(tab.label, partial(self._page, tab, is_first=tab is tabs[0])) for tab in tabs],
            beside=boxed(row(self.open_notebook, (Counters(view_model), 1))),
        )
        view_model.watch(self, lambda: bool(lore_of(view_model.model)), self._offer_notebook)
        for place, when in ((at, each.when) for at, each in enumerate(tabs) if each.when):
            view_model.watch(
                self,
                partial(lambda when: when(view_model.model), when),
                partial(self._show_tab, place),
            )
        self.todo: QWidget | None = None
        self.guide: Guide | None = None
        self._column = column(self.header, (self._tabs, 1), gap=0)
        self.setLayout(self._column)
        view_model.watch(self, lambda: (view_model.model.creating, view_model.guided), self._show_stage)

    @property
    def tabs(self) -> "LazyTabs | Guide":
        return self.guide or self._tabs

    @property
    def help_page(self) -> str:
        game = self.view_model.game
        page = f"jeux/{game.id.removesuffix(SHARED_SHEET)}.md"
        has_a_page = (
            not game.file or (RESOURCES / "games" / f"{game.id.removesuffix(SHARED_SHEET)}.toml").is_file()
        )
        return page if has_a_page and not self.guide else "playing.md#un-personnage"

    def take_focus(self) -> None:
        if self.guide:
            self.guide.take_focus()
        else:
            # Never the damage box: a number meant for something else would wound.
            (self if self.view_model.model.name else self.header.name).setFocus()

    def type_amount(self) -> None:
        self.header.quick.amount.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def list_actions(self) -> None:
        self.header.menu.click()

    def as_text(self) -> str:
        from ui._text.outline import chat_text

        return chat_text(self.view_model.model)

    def show_rules(self) -> None:
        self.tabs.show_last()

    def show_entry(self, entry_id: str = "") -> None:
        from ui._notebook.notebook_tab import NotebookTab

        if self.guide:
            self.guide.by_hand.click()
        self._offer_notebook(True)
        self._tabs.bar.setCurrentIndex(self._notebook_place)
        if tab := self._tabs.page(self._notebook_place).findChild(NotebookTab):
            tab.show_entry(entry_id)
            tab.setFocus()

    def _offer_notebook(self, is_wanted: bool) -> None:
        """It takes no room until it is used. A foe or a companion has none of its own."""
        is_own = not self.view_model.prefix
        is_shown = is_own and (is_wanted or self._tabs.bar.currentIndex() == self._notebook_place)
        self._show_tab(self._notebook_place, is_shown)
        self.open_notebook.setHidden(is_shown or not is_own)

    def _show_tab(self, place: int, is_shown: bool) -> None:
        if (
            self._tabs.bar.isTabVisible(place) != is_shown
        ):  # Otherwise Qt forgets a layout that it still owes.
            self._tabs.bar.setTabVisible(place, is_shown)

    def go_to(self, path: str) -> None:
        """Show the field at that path, or the first of that group, and give it the focus."""
        top, row_id = [*path.split("."), ""][:2]
        if top == key_of(self.view_model.model, "lore"):
            self.show_entry(row_id)
            return
        if self.guide and self.guide.go_to(path):
            return
        if self.guide:
            self.guide.by_hand.click()
        for index in (each for each in range(-1, self._tabs.bar.count()) if each != self._notebook_place):
            page = self.header if index < 0 else self._tabs.page(index)
            found = [widget for each, widget in paths_under(page) if related(each.partition(".*")[0], path)]
            if found:
                if isinstance(page, QScrollArea):
                    self._tabs.bar.setCurrentIndex(index)
                    unfold_to(found[0])
                    page.ensureWidgetVisible(found[0])
                enter(found[0].focusProxy() or first_stop(found[0]) or found[0])
                return

    def _page(self, tab: Tab, *, is_first: bool) -> QWidget:
        return page_of(*([_companions(self.view_model)] if is_first else []), *tab.build(self.view_model))

    def _show_stage(self, stage: tuple[bool, bool]) -> None:
        """Nothing of play shows beside the steps."""
        creating, guided = stage
        if creating and not guided and self.todo is None:
            from ui._sheet.todo import todo_strip

            self.todo = todo_strip(self.view_model)
            self._column.insertWidget(1, self.todo)
        if self.todo:
            self.todo.setVisible(creating and not guided)
        if guided == bool(self.guide):
            return
        for widget in (self.header, self._tabs):
            widget.setHidden(guided)
        if self.guide:
            self.guide.hide()
            self.guide.setParent(None)
            self.guide.deleteLater()
            self.guide = None
        else:
            from ui._guide.guide import Guide

            self.guide = Guide(self.view_model)
            self._column.addWidget(self.guide, 1)
        if self.isVisible():
            self.take_focus()
        self.guide_toggled.emit()
