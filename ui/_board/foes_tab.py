"""Foes to put on the table: from any bestiary of the library, from the catalogues, or from a short form."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QLayout, QMenu, QWidget

from rules._core.game import game_of
from rules._model import paths
from rules._model.errors import FeuilletError
from rules._model.field_types import field_types_of
from rules._model.text import _, joined
from rules._party.party import Foe
from rules._play.action import Request
from rules._play.actions.foes import MOST_COPIES
from ui._bestiary import KnownFoe
from ui._board.encounters import Encounters
from ui._board.foe_maker import FoeMaker
from ui._board.known_foes import FoeSearch
from ui._board.party_controller import PartyController
from ui._fonts import Face
from ui._language import tr, translate, trn
from ui._model.model_binding import ModelBinding
from ui._text.sheet import condition_line
from ui._widgets.buttons import ENTER_KEYS, Button
from ui._widgets.entries import Entry
from ui._widgets.labels import OneLine, hint
from ui._widgets.layouts import Columns, add_to, boxed, clear, column, flow, row
from ui._widgets.menu_button import menu_button
from ui._widgets.number_entry import NumberEntry
from ui._widgets.ours_sign import OursSign
from ui._widgets.panels import Panel
from ui._widgets.pickers import Flag

_MOST_SHOWN = 9


class FoesTab(QWidget):
    def __init__(
        self, controller: PartyController, binding: ModelBinding, show_table: Callable[[], object]
    ) -> None:
        super().__init__()
        self._controller, self._binding, self._show_table = controller, binding, show_table
        self._foes = FoeSearch(controller)
        self.found: list[KnownFoe] = []
        self.search = Entry(tr("Search a foe"))
        self.search.setPlaceholderText(tr("Search a foe"))
        self.count = NumberEntry(tr("How many"), low=1, high=MOST_COPIES)
        self.count.set_value(1)
        self.marks = {
            name: Flag(field_types_of(Foe)[name].meta.label) for name in ("hidden", "important", "ally")
        }
        self._list = column(gap=4)
        self.new = Button(tr("New foe"), self._show_maker, look="quiet", icon="plus")
        self.paste = Button(
            tr("Paste a table"),
            self._paste,
            look="quiet",
            icon="copy",
            tip=tr("First copy cells from a spreadsheet: one foe a line, under the headings of New foe."),
        )
        self.maker = FoeMaker(controller, self._foes, self._put_on_table)
        self.maker.hide()
        self._bestiary = Panel(
            _("Bestiary"),
            row((self.search, 1), hint("×", wrap=False), self.count),
            flow(*self.marks.values(), gap=10),
            self._list,
            beside=row(self.paste, self.new, gap=0),
        )
        self.encounters = Encounters(controller, binding, self._foes, show_table)
        self.setLayout(column(Columns([self._bestiary], [self.maker, (self.encounters, 1)])))
        self.setFocusProxy(self.search)
        self.search.edited.connect(self._show_list)
        self.maker.game_chosen.connect(self._show_list)
        controller.changed.connect(self._show_list)

    def showEvent(self, event: QShowEvent) -> None:
        self._foes.read_library()
        self._show_list()
        self.encounters.show_others()
        self.search.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focus = self.focusWidget()
        if event.key() == Qt.Key.Key_Escape and focus and self.maker.isAncestorOf(focus):
            self.maker.close_form()
            self.search.setFocus()
        elif event.key() not in ENTER_KEYS or not focus:
            event.ignore()
        elif self.maker.isAncestorOf(focus):
            self.maker.to_table.click()
        elif self.search.text().strip() and focus in (self.search, self.count):
            if self.found:
                self._put_on_table(self._foes.request("add_foe", self.found[0]))
            else:
                self._show_maker()

    def _show_maker(self) -> None:
        self.maker.show()
        self.maker.name.reset(self.search.text().strip() or self.maker.name.text())
        self.maker.name.setFocus()

    def _put_on_table(self, request: Request) -> bool:
        marks = {name: True for name, flag in self.marks.items() if flag.value}
        params = {**request.params, **marks, "count": self.count.value}
        if not self._controller.attempt(request._replace(params=params), quiet=True):
            return False
        self.search.reset("")
        self.count.reset(1)
        for flag in self.marks.values():
            flag.set_value(False)
        self._show_table()
        return True

    def _paste(self) -> None:
        from ui._text.pasted_foes import pasted_foes

        workspace, text = self._controller.workspace, QApplication.clipboard().text()
        if "\t" not in text:
            workspace.noticed.emit(self.paste.accessibleDescription())
            return
        try:
            made = pasted_foes(text, self._foes.version(self.maker.game.value))
        except FeuilletError as error:
            workspace.noticed.emit(translate(error.message))
            return
        if self._controller.attempt(Request("party", "keep_foe", taken=tuple(made)), quiet=True):
            workspace.undo_offered.emit(
                tr("In the bestiary: {names}.", names=joined(each.name for each in made))
            )

    def _show_list(self) -> None:
        if self.isVisible() and (
            (found := self._foes.matching(self.search.text().strip())) != self.found or not found
        ):
            self.found = found
            clear(self._list)
            add_to(
                self._list,
                *(boxed(self._line(each)) for each in found[:_MOST_SHOWN]),
                *self._remark(len(found)),
            )

    @staticmethod
    def _remark(count: int) -> Iterator[QWidget]:
        if not count:
            yield hint(tr("No foe has that name. Press Enter to make it."))
        elif count > _MOST_SHOWN:
            yield hint(
                trn("{count} more: search for it.", "{count} more: search for them.", count - _MOST_SHOWN)
            )

    def _line(self, known: KnownFoe) -> QLayout:
        foe = known.foe
        figures = condition_line(game_of(foe.character), foe.character) if foe.known else foe.problem
        game = game_of(foe.character).info.short_title if foe.known and len(self._foes.games()) > 1 else ""
        name = column(
            OneLine(foe.character.title, face=Face.STRONG),
            row(
                (OneLine(joined([game, known.origin, figures], " · "), size=12), 1),
                OursSign([known.why_ours] if known.why_ours else []),
                gap=0,
            ),
            gap=0,
        )
        put = Button(tr("To the table"), lambda: self._put_on_table(self._foes.request("add_foe", known)))
        put.setAccessibleName(f"{put.words} {foe.name}")
        put.setEnabled(foe.known)
        return row(
            (name, 1),
            put,
            menu_button(foe.character.title, partial(self._list_commands, known), icon="ellipsis-vertical"),
            gap=2,
        )

    def _list_commands(self, known: KnownFoe, menu: QMenu) -> None:
        controller, foe = self._controller, known.foe

        def remove() -> None:
            if self._binding.change(_("Remove"), lambda party: paths.remove(party, f"bestiary.{foe.id}")):
                controller.workspace.undo_offered.emit(tr("“{name}” is removed.", name=foe.character.title))

        if not self._foes.is_own(known):
            keep = self._foes.request("keep_foe", known)
            menu.addAction(
                tr("Keep in the bestiary, to change it"), partial(controller.attempt, keep, quiet=True)
            )
            return
        sheet = partial(controller.host.show_sheet, controller.document, f"bestiary.{foe.id}.character")
        menu.addAction(tr("Open the sheet"), sheet).setEnabled(foe.known)
        menu.addAction(tr("Remove"), remove)
