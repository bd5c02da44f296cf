"""The journal: the campaign as a whole, then each evening with its account, its gains and its records."""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication, QMenu, QStackedWidget, QWidget

from rules._model.fields import Model
from rules._model.parsing import search_key
from rules._model.text import Text, _
from rules._party import evenings
from rules._party.party import Evening
from ui._blocks.binding import field
from ui._board.experience_table import ExperienceTable
from ui._board.party_controller import PartyController
from ui._dice.log_model import LogFilter
from ui._dice.log_panel import LogPanel
from ui._language import long_date, tr
from ui._model.document import Document
from ui._model.model_binding import ModelBinding
from ui._text.chronicle import came_line, chronicle_text, gains_lines
from ui._widgets.entries import Entry
from ui._widgets.labels import Label, hint
from ui._widgets.layouts import GAP, add_to, clear, column, row
from ui._widgets.listing import Listing
from ui._widgets.menu_button import menu_button
from ui._widgets.panels import Panel
from ui._widgets.theme import px


class EveningBinding(ModelBinding):
    """An evening has no row until something is written about it."""

    def __init__(self, controller: PartyController, date: str) -> None:
        self._controller, self._date = controller, date
        super().__init__(controller.workspace, controller.document)

    @property
    def title(self) -> Text:
        return long_date(self._date)

    def edits_for(self, model: Model) -> dict[Document, Model]:
        assert isinstance(model, Evening)
        return {self.document: evenings.with_evening(self._controller.party, model)}

    def _current(self) -> Evening:
        return evenings.evening_on(self._controller.party, self._date)


class JournalTab(QWidget):
    def __init__(self, controller: PartyController, binding: ModelBinding) -> None:
        super().__init__()
        self._controller, self.date = controller, ""
        self._listed: list[tuple[str, str, str]] = []  # a date, or "" for the campaign; a title; a detail
        self.search = Entry(tr("Search every evening"))
        self.search.setPlaceholderText(tr("Search every evening"))
        self.list = Listing(tr("Evenings"), 0, lambda line: self._listed[line][1:])
        self.log, self.facts, self._written = (
            LogPanel(controller.workspace),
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
            self.list.setCurrentIndex(self.list.model().index(1, 0))

    def _refresh(self) -> None:
        if not self.isVisible():  # it would slow every blow of a fight
            return
        party, today, words = self._controller.party, self._controller.workspace.evening(), self.search.text()
        dates = sorted({today, *evenings.dates_of(party)}, reverse=True)
        if words.strip():
            logged = {line.evening for line in self.log.view.log.matching(party, LogFilter(words=words))}
            dates = [each for each in dates if each in logged or self._tells_of(each, words)]
        listed = [(each, long_date(each), _detail(evenings.evening_on(party, each), today)) for each in dates]
        if not (words.strip() and listed):
            nothing = tr("Nothing matches.") if words.strip() else tr("Your notes, and experience")
            listed.insert(0, ("", tr("The campaign"), nothing))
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
        told = [long_date(date), evening.title, evening.account, evening.notes, *gains_lines(loaded, date)]
        return all(word in search_key(" ".join(told)) for word in search_key(words).split())

    def _choose(self, line: int) -> None:
        date, loaded, words = (
            self._listed[line][0] if line >= 0 else "",
            self._controller.loaded,
            self.search.text(),
        )
        self._pages.setCurrentIndex(bool(date))
        if date and date != self.date:
            self._show_editors(date)
        self.date = date
        if not date:
            self.experience.refresh()
            return
        self.facts.tell("\n".join(filter(None, [came_line(loaded, date), *gains_lines(loaded, date)])))
        self.log.only = LogFilter(evening=date, words="" if self._tells_of(date, words) else words)
        self.log.refresh()

    def _show_editors(self, date: str) -> None:
        clear(self._written)
        binding = EveningBinding(self._controller, date)
        boxes = [field(binding, name) for name in ("title", "account", "notes")]
        binding.setParent(boxes[0])
        for box, height in zip(boxes, (28, 96, 46), strict=True):
            box.setPlaceholderText(box.accessibleName())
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


def _detail(evening: Evening, today: str) -> str:
    return evening.title.strip() or evening.account.strip() or (tr("Tonight") if evening.id == today else "")
