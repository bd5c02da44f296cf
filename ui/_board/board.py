"""The GM's board: a party's tab in the window."""

from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from rules._model.lore import LoreKind
from rules._model.text import _, joined
from rules._party.party import LAST_TIME
from rules._party.players_view import players_view
from rules._registry import game_info, offered_ids
from ui._blocks.binding import field
from ui._board import menus
from ui._board.fight_bar import FightBar
from ui._board.party_controller import PartyController
from ui._board.quick_bar import BoardQuickBar
from ui._board.rejected_cards import RejectedCards
from ui._board.scene_panel import ScenePanel
from ui._board.stat_panel import StatPanel
from ui._board.view import BoardView
from ui._dice.waiting_cards import WaitingCards
from ui._fonts import Face
from ui._language import tr, translate, trn
from ui._model.document import CharacterDocument
from ui._model.model_binding import ModelBinding
from ui._model.prepared_action import ActionResult
from ui._sheet.sheet import page_of
from ui._text.chronicle import shared_text
from ui._text.party import players_text
from ui._widgets.buttons import Button
from ui._widgets.labels import OneLine, hint, no_mnemonic
from ui._widgets.layouts import GAP, boxed, column, row
from ui._widgets.menu_button import menu_button
from ui._widgets.panels import Surface
from ui._widgets.tab_order import enter
from ui._widgets.tabs import LazyTabs
from ui._widgets.theme import colours, font, px

if TYPE_CHECKING:
    from ui._board.journal_tab import JournalTab
    from ui._notebook.notebook_tab import NotebookTab

EVENING, TABLE, FOES, NOTEBOOK, HOLDINGS, JOURNAL = range(6)
_HELP = (
    *("party.md#la-soirée", "party.md#la-table", "party.md#les-adversaires"),
    *("carnet.md", "party.md#qui-a-quoi", "party.md#la-campagne"),
)


class Board(QWidget):
    def __init__(self, controller: PartyController) -> None:
        super().__init__()
        self.controller, self.binding = controller, ModelBinding(controller.workspace, controller.document)

        self.binding.setParent(self)
        self.view = BoardView(controller)
        self.quick_bar = BoardQuickBar(controller, self.view)
        self.menu = menu_button(
            tr("Attacks, care, tests and the rest"),
            self._list_actions,
            text=tr("Actions"),
        )
        self.columns = menu_button(
            tr("Show any value as a column"), partial(menus.list_columns, controller), text=tr("Columns")
        )
        self.fight = FightBar(controller, self.view, self.menu, self.columns)
        self._empty = hint(tr("Add the players' characters with the button above, or drop their files here."))
        opening = (
            EVENING
            if controller.party.members and not (controller.party.fight.round or controller.party.pending)
            else TABLE
        )
        self.stats = StatPanel(controller, self.view, self.binding)
        self.scene = ScenePanel(controller, self.binding)
        self.cards = WaitingCards(controller.workspace)
        self._table = self._table_page()
        self.cards.follow(controller, controller.document)
        self.tabs = LazyTabs(
            [
                (_("Evening"), self._evening_page),
                (_("Table"), lambda: self._table),
                (_("Foes"), self._foes_page),
                (_("Notebook"), self._notebook_page),
                (_("Who has what"), self._holdings_page),
                (_("Campaign"), self._journal_page),
            ],
            opening,
        )
        self.tabs.page(TABLE)
        self.header = self._header()
        self.setLayout(column(self.header, RejectedCards(controller), (self.tabs, 1), gap=0))
        controller.workspace.played.connect(self._offer_undo)
        self.view.customContextMenuRequested.connect(self._context_menu)
        controller.changed.connect(self._show)
        self._show()

    @property
    def help_page(self) -> str:
        return _HELP[self.tabs.bar.currentIndex()]

    def take_focus(self) -> None:
        if not self.controller.party.name:
            self.name.setFocus()
        else:
            self.tabs.focus_page()

    def show_table(self) -> None:
        self.tabs.bar.setCurrentIndex(TABLE)
        self.view.setFocus()

    def show_rules(self) -> None:
        from ui._board.journal_tab import RULES

        self.show_campaign_page(RULES)

    def show_campaign_page(self, key: str) -> None:
        self.tabs.bar.setCurrentIndex(JOURNAL)
        cast("JournalTab", self.tabs.page(JOURNAL).focusProxy()).show_page(key)

    def show_entry(self, entry_id: str) -> None:
        self.tabs.bar.setCurrentIndex(NOTEBOOK)
        self._notebook_tab.show_entry(entry_id)

    def type_amount(self) -> None:
        self.show_table()
        self.quick_bar.arm()

    def list_actions(self) -> None:
        self.show_table()
        self.menu.click()

    def as_text(self) -> str:
        return players_text(players_view(self.controller.loaded))

    def show_players(self) -> None:
        from ui._board.players_window import PlayersWindow

        (self.controller.players_screen or PlayersWindow(self.controller)).bring_up(self)

    def _offer_undo(self, result: ActionResult) -> None:
        if result.action.scope is self.controller and result.played.action.offers_undo:
            self.controller.workspace.undo_offered.emit(translate(result.played.entries[0].report.lines[0]))

    def _header(self) -> QWidget:
        controller = self.controller
        self.name, self._subtitle = field(self.binding, "name"), OneLine(size=13)
        self.name.bare = True
        self.name.setPlaceholderText(tr("The party's name"))
        self.name.setFont(font(Face.CINZEL, 20))
        self.name.setFixedHeight(px(30))
        self._subtitle.set_colour(colours().muted)
        self._subtitle.setContentsMargins(px(6), 0, 0, 0)
        self.add = menu_button(
            tr("Add a character"),
            self._list_members,
            text=tr("Character"),
            icon="plus",
        )
        foe = Button(tr("Foe"), self._new_foe, icon="plus", tip=tr("New foe"))
        tip = tr("A second window, for a television or a video call. A double click fills the screen.")
        screen = Button(tr("Players' screen"), self.show_players, icon="monitor", tip=tip)
        self.off_stage = Button(
            "",
            partial(controller.play, "clear_stage", quiet=True),
            look="chip",
            icon="x",
            tip=_("Take it off their screen"),
        )
        self.off_stage.setMaximumWidth(px(210))
        layout = row((column(self.name, self._subtitle, gap=0), 1), self.off_stage, self.add, foe, screen)
        layout.setContentsMargins(px(8), px(4), px(GAP), px(5))
        return Surface(layout, radius=0)

    def _new_foe(self) -> None:
        from ui._board.foes_tab import FoesTab

        self.tabs.bar.setCurrentIndex(FOES)
        if tab := self.findChild(FoesTab):
            enter(tab.search)

    def _list_members(self, menu: QMenu) -> None:
        """A replacement is seated at once, and built on its own sheet."""
        menus.list_characters(self.controller, self._add_member, menu)
        games = dict.fromkeys([*(each.id for each in self.controller.games()), *offered_ids()])
        new = menu.addMenu(tr("New character"))
        for game_id in games:
            make = partial(self.controller.host.create, game_id, self.controller.add_member)
            new.addAction(no_mnemonic(game_info(game_id).title), make)

    def _add_member(self, document: CharacterDocument) -> None:
        self.controller.add_member(document)
        self.show_table()

    def _table_page(self) -> QWidget:
        card = Surface(column(self._empty, (self.view, 1), margin=5), edge=colours().line)
        table = column(self.fight, self.cards, (card, 1), self.quick_bar)
        layout = row((table, 1), column((self.stats, 1), self.scene))
        layout.setContentsMargins(px(GAP), px(6), px(GAP), px(4))
        page = boxed(layout)
        page.setFocusProxy(self.view)
        return page

    def _evening_page(self) -> QWidget:
        from ui._board.evening_tab import EveningTab

        return _page(EveningTab(self.controller, self.binding, self.show_table))

    def _foes_page(self) -> QWidget:
        from ui._board.foes_tab import FoesTab

        return _page(FoesTab(self.controller, self.binding, self._foes_arrived))

    def _notebook_page(self) -> QWidget:
        from ui._board.person_tools import person_tools
        from ui._links.notebook import Notebook
        from ui._notebook.notebook_tab import NotebookTab

        notebook = Notebook(self.controller.workspace, self.controller.document)
        tools = partial(person_tools, self.controller, self._foes_arrived)
        return _page(NotebookTab(notebook, tools, self.show_campaign_page))

    @property
    def _notebook_tab(self) -> "NotebookTab":
        return cast("NotebookTab", self.tabs.page(NOTEBOOK).focusProxy())

    def _new_clock(self) -> None:
        self.tabs.bar.setCurrentIndex(NOTEBOOK)
        self._notebook_tab.add_entry(LoreKind.CLOCK)

    def _holdings_page(self) -> QWidget:
        from ui._board.holdings_tab import HoldingsTab

        return _page(HoldingsTab(self.controller, self.binding))

    def _journal_page(self) -> QWidget:
        from ui._board.journal_tab import JournalTab

        return _page(JournalTab(self.controller, self.binding))

    def _list_actions(self, menu: QMenu) -> None:
        menus.list_actions(self.controller, self.view, menu)
        menu.addSeparator()
        self.fight.list_commands(menu)
        menu.addAction(tr("New clock"), self._new_clock)

    def _foes_arrived(self) -> None:
        self.show_table()
        self.fight.offer_initiative()

    def _context_menu(self, point: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menus.list_actions(self.controller, self.view, menu)
        menu.popup(self.view.viewport().mapToGlobal(point))

    def _show(self) -> None:
        party = self.controller.party
        counts = [trn("{count} character", "{count} characters", len(party.members))]
        counts += [trn("{count} foe", "{count} foes", len(party.foes))] if party.foes else []
        held = map(shared_text, party.games)
        self._subtitle.setText(translate(joined([*counts, *held], " · ")))
        self._empty.setVisible(not self.view.board.lines)
        for widget in (self.stats, self.fight, self.quick_bar):
            widget.setHidden(not self.view.board.lines)
        on_stage = party.entry(party.stage)
        self.off_stage.set_words(on_stage.caption if on_stage else _("Last time"))
        self.off_stage.setVisible(bool(on_stage and on_stage.revealed) or party.stage == LAST_TIME)
        self.columns.setHidden(bool(party.fight.round))


def _page(tab: QWidget) -> QWidget:
    page = page_of((tab, 1))
    page.setFocusProxy(tab)
    return page
