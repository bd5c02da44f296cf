"""The campaign: its notes and rules, the next evening, then each past one with its gains and records."""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication, QMenu, QStackedWidget, QWidget

from rules._model.links import plain_text
from rules._model.parsing import search_key
from rules._model.text import _
from rules._party import evenings
from rules._party.lore import names_in
from rules._party.party import Party
from ui._blocks.binding import field
from ui._board.evening_binding import evening_boxes, plan_box
from ui._board.experience_table import ExperienceTable
from ui._board.party_controller import PartyController
from ui._board.rules_tab import RulesTab
from ui._dice.log_model import LogFilter
from ui._dice.log_panel import LogPanel
from ui._language import long_date, tr
from ui._model.model_binding import ModelBinding
from ui._text.chronicle import came_line, chronicle_text, gains_lines
from ui._widgets.entries import Entry
from ui._widgets.labels import Label, hint
from ui._widgets.layouts import GAP, add_to, boxed, clear, column, row
from ui._widgets.listing import Listing
from ui._widgets.menu_button import menu_button
from ui._widgets.panels import Panel
from ui._widgets.theme import px

CAMPAIGN, RULES, PLAN = "", "rules", "plan"  # Every other page goes by its evening's id.


class JournalTab(QWidget):
    def __init__(self, controller: PartyController, binding: ModelBinding) -> None:
        super().__init__()
        self._controller, self.date = controller, ""
        self._listed: list[tuple[str, str, str]] = []  # a page; a title; a detail
        self.search = Entry(tr("Search every evening"))
        self.search.setPlaceholderText(tr("Search every evening"))
        self.list = Listing(tr("Evenings"), 0, lambda line: self._listed[line][1:])
        self.log, self.facts, self._written = (
            LogPanel(controller.workspace, is_a_page=True),
            Label(size=13, wrap=True),
            column(gap=4),
        )
        self.log.follow(controller)
        self.experience = ExperienceTable(controller)
        secret = hint(tr("These notes stay in the party's file, and never reach a player's sheet."))
        self._pages = QStackedWidget()
        self._pages.addWidget(
            Panel(_("GM's notes"), secret, (field(binding, "notes"), 1), (self.experience, 1))
        )
        self._pages.addWidget(
            boxed(column(field(binding, "shows_damage"), (RulesTab(controller), 1), gap=GAP))
        )
        about = hint(tr("When you start the evening, this becomes its lines for you alone."))
        self._pages.addWidget(Panel(_("The next evening"), about, (plan_box(binding), 1)))
        self._pages.addWidget(Panel("", self._written, self.facts, (self.log, 1)))
        self.chronicle = menu_button(
            _("Chronicle"), self._list_chronicles, text=_("Chronicle"), icon="book-open"
        )
        side = Panel("", self.search, (self.list, 1), row(self.chronicle, None))
        side.setFixedWidth(px(230))
        self.setLayout(row(side, (self._pages, 1), gap=GAP))
        self.setFocusProxy(self.search)
        self.search.edited.connect(self._refresh)
        self.list.chosen.connect(self._choose)
        controller.changed.connect(self._refresh)
        self._first_showing = True

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()
        if self._first_showing:
            self._first_showing = False
            self.show_page(evenings.tonight(self._controller.party, self._controller.workspace.evening()).id)

    def show_page(self, key: str) -> None:
        self.search.reset("")
        self._refresh()
        line = next((at for at, each in enumerate(self._listed) if each[0] == key), 0)
        self.list.setCurrentIndex(self.list.model().index(line, 0))

    def _refresh(self) -> None:
        if not self.isVisible():  # it would slow every blow of a fight
            return
        party, words = self._controller.party, self.search.text()
        today = evenings.tonight(party, self._controller.workspace.evening()).id
        dates = sorted({today, *evenings.dates_of(party)}, key=evenings.day_and_sitting, reverse=True)
        if words.strip():
            logged = {line.evening for line in self.log.view.log.matching(party, LogFilter(words=words))}
            dates = [each for each in dates if each in logged or self._tells_of(each, words)]
        listed = [(each, long_date(each), _detail(party, each, today)) for each in dates]
        if not words.strip():
            listed[:0] = [
                (CAMPAIGN, tr("The campaign"), tr("Your notes, and experience")),
                (RULES, tr("House rules"), tr("And what the players' screen shows")),
                (PLAN, tr("The next evening"), tr("What you prepare")),
            ]
        elif not listed:
            listed = [(CAMPAIGN, tr("The campaign"), tr("Nothing matches."))]
        if listed != self._listed:
            self.list.blockSignals(True)
            self.list.set_count(0)
            self._listed = listed
            self.list.set_count(len(listed))
            line = next((at for at, each in enumerate(listed) if each[0] == self.date), 0)
            self.list.setCurrentIndex(self.list.model().index(line, 0))
            self.list.blockSignals(False)
        self._choose(self.list.currentIndex().row())

    def _tells_of(self, date: str, words: str) -> bool:
        loaded = self._controller.loaded
        evening = evenings.evening_on(loaded.party, date)
        told = [long_date(date), evening.title, *gains_lines(loaded, date)]
        told += [plain_text(each, names_in(loaded.party)) for each in (evening.account, evening.notes)]
        return all(word in search_key(" ".join(told)) for word in search_key(words).split())

    def _choose(self, line: int) -> None:
        date, loaded, words = (
            self._listed[line][0] if line >= 0 else "",
            self._controller.loaded,
            self.search.text(),
        )
        own_pages = (CAMPAIGN, RULES, PLAN)
        self._pages.setCurrentIndex(own_pages.index(date) if date in own_pages else len(own_pages))
        if date not in (*own_pages, self.date):
            self._show_editors(date)
        self.date = date
        if date == CAMPAIGN:
            self.experience.refresh()
        if date in own_pages:
            return
        self.facts.tell("\n".join(filter(None, [came_line(loaded, date), *gains_lines(loaded, date)])))
        self.log.only = LogFilter(evening=date, words="" if self._tells_of(date, words) else words)
        self.log.refresh()

    def _show_editors(self, date: str) -> None:
        clear(self._written)
        boxes = evening_boxes(self._controller, date)
        for box, height in zip(boxes, (28, 120, 80), strict=True):
            box.setFixedHeight(px(height))
        add_to(self._written, *boxes)

    def _list_chronicles(self, menu: QMenu) -> None:
        def copy(private: bool) -> None:
            QApplication.clipboard().setText(chronicle_text(self._controller.loaded, private=private))
            self._controller.workspace.noticed.emit(tr("Copied."))

        menu.addAction(tr("Copy for the players"), partial(copy, False))
        menu.addAction(tr("Copy with your private lines"), partial(copy, True))
        menu.addAction(
            tr("Preview and print…"), partial(self._controller.workspace.print_wanted.emit, "chronicle")
        )


def _detail(party: Party, date: str, today: str) -> str:
    evening = evenings.evening_on(party, date)
    account = plain_text(evening.account.strip(), names_in(party))
    return evening.title.strip() or account or (tr("Tonight") if date == today else "")
