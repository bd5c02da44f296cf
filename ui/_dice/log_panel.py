"""The log of a party or of a character, with its filters."""

from collections.abc import Sequence
from heapq import merge
from itertools import groupby

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QWidget

from rules._model.text import Text, _
from rules._party.party import Party
from rules._party.players_view import public_roll
from rules._party.record import Record
from ui._dice.log_model import PAGE, LogFilter, LogLine
from ui._dice.log_view import LogView
from ui._language import long_date, tr, translate
from ui._model.scope import Scope
from ui._model.workspace import Workspace
from ui._text.party import roll_text
from ui._widgets.buttons import Button
from ui._widgets.entries import Entry
from ui._widgets.labels import hint
from ui._widgets.layouts import boxed, column, keep_hidden, row
from ui._widgets.pickers import Combo

_PAUSE_MS = 250


class LogPanel(QWidget):
    help_page = "playing.md#le-journal-et-corriger-une-erreur"

    def __init__(self, workspace: Workspace, *, is_a_page: bool = False) -> None:
        """Its `search` and `copy` buttons are not placed: they go beside a heading."""
        super().__init__()
        self._workspace, self._most, self._is_a_page = workspace, PAGE, is_a_page
        self.scope: Scope | None = None
        self._shown: tuple[object, ...] = ()
        self._played_alone: tuple[Record, ...] = ()
        self.only: LogFilter | None = None  # in place of its own filters
        self.view = LogView(
            self._correct,
            lambda line: (
                bool(line.record and line.record.action)
                and line.record not in self._played_alone
                and line.evening.startswith(workspace.evening())
            ),
        )
        self.words, self.who, self.evening = (
            Entry(tr("Search the log")),
            Combo(_("Character"), []),
            Combo(_("Evening"), []),
        )
        self.words.setPlaceholderText(tr("Search…"))
        self._filters = boxed(column(self.words, row((self.who, 1), (self.evening, 1), gap=4), gap=4))

        self.search = Button("", self._toggle_filters, look="quiet", icon="search", tip=tr("Search the log"))
        self.copy = Button("", self._copy, look="quiet", icon="copy", tip=tr("Copy the log"))
        self.earlier, self._empty = Button(tr("Show earlier lines"), self._show_more, look="quiet"), hint()
        self.setLayout(column(self._filters, self.earlier, self._empty, (self.view, 1), gap=4))
        keep_hidden(self, self.search, self.copy)  # the dice panel puts them among its own
        self.earlier.hide()
        self._filters.hide()
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self.refresh)
        for editor in (self.words, self.who, self.evening):
            editor.edited.connect(self.refresh)

    def hasHeightForWidth(self) -> bool:
        """Qt would take that height for a minimum, and lay the log over a tall form."""
        return False

    def follow(self, scope: Scope, played_alone: Sequence[Record] = ()) -> None:
        """A member's sheet also lists what it played alone. That is corrected with the party closed."""
        self._played_alone = tuple(played_alone)
        if self.scope is None or self.scope.document is not scope.document:
            if self.scope:
                self.scope.document.changed.disconnect(self._refresh_soon)
            scope.document.changed.connect(self._refresh_soon)
            self._clear_filters()
        self.scope = scope
        self.refresh()

    def refresh(self) -> None:
        if self.scope is None or not self.isVisible():  # it would slow every blow of a fight
            return
        party = self._with_own_records(self.scope.document.value)
        if not self._filters.isHidden():
            self._offer_filters(self.scope)
        shown = (party.records, wanted := self._wanted(), self._most)
        if shown == self._shown:
            return
        older, self._shown = bool(self._shown) and shown[:2] == self._shown[:2], shown
        self.view.log.show(party, wanted, self._most)
        for button in (self.search, self.copy):
            button.setVisible(bool(party.records) and button.parentWidget() is not self)
        self.earlier.setVisible(self.view.log.has_earlier)
        nothing = (
            tr("Nothing matches.")
            if any(each.text for each in party.records) and (not self.only or self.only.words)
            else tr("Rolls and actions will be listed here.")
        )
        self._empty.tell("" if self.view.log.lines else nothing)
        if not older:
            self.view.show_end()

    def as_text(self) -> str:
        """The lines that the filters let through. It is for a chat, so a party's are as players see them."""
        party = self.scope.document.value if self.scope else Party()
        found = reversed(list(self.view.log.matching(party, self._wanted())))
        lines = [(line, text) for line in found if (text := _public_text(party, line))]
        return "\n\n".join(
            "\n".join([evening, *(f"{line.record.time}  {text}" for line, text in told if line.record)])
            for evening, told in groupby(lines, lambda each: each[0].evening)
        )

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
        if self._is_a_page:
            self._workspace.log_shown.emit(True)

    def hideEvent(self, event: QHideEvent) -> None:
        if self._is_a_page:
            self._workspace.log_shown.emit(False)

    def _with_own_records(self, party: Party) -> Party:
        if not self._played_alone:
            return party
        records = merge(self._played_alone, party.records, key=lambda each: (each.evening_id, each.time))
        return party.model_copy(update={"records": tuple(records)})

    def _refresh_soon(self) -> None:
        """A number that is being typed over a gauge is listed once, at a pause."""
        focus = self.window().focusWidget()
        self._soon.start(_PAUSE_MS if hasattr(focus, "paths") and getattr(focus, "just_typed", False) else 0)

    def _wanted(self) -> LogFilter:
        name = translate(self.scope.loaded.name_of(self.who.value)) if self.scope and self.who.value else ""
        return self.only or LogFilter(self.who.value or "", name, self.evening.value or "", self.words.text())

    def _offer_filters(self, scope: Scope) -> None:
        loaded = scope.loaded
        rows: list[tuple[str | None, Text]] = [(each, loaded.name_of(each)) for each in loaded.ids()]
        evenings = reversed(dict.fromkeys(entry.evening_id for entry in loaded.party.log))
        self.who.set_options([(None, _("Everyone")), *rows])
        self.evening.set_options(
            [(None, _("Every evening")), *((each, long_date(each)) for each in evenings)]
        )
        self.who.setHidden(len(rows) < 2 and not self.who.value)

    def _toggle_filters(self) -> None:
        self._filters.setHidden(not self._filters.isHidden())
        self._clear_filters()
        self.refresh()
        if not self._filters.isHidden():
            self.words.setFocus()

    def _clear_filters(self) -> None:
        self._most = PAGE
        self.words.reset("")
        self.who.set_value(None)
        self.evening.set_value(None)

    def _show_more(self) -> None:
        self._most *= 3
        self.refresh()

    def _correct(self, line: LogLine, remove: bool) -> None:
        self._workspace.correction_wanted.emit(self.scope, line.record, remove)

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.as_text())
        self._workspace.noticed.emit(tr("Copied."))


def _public_text(party: Party, line: LogLine) -> str:
    record, members = line.record, {each.id for each in party.members}
    is_open = record and line.summary and line.summary.is_open and members.issuperset(record.subjects or [""])
    if not members or is_open:
        return line.text
    roll = public_roll(party, record) if record else None
    return roll_text(roll) if roll else ""
