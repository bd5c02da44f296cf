"""Foes to put on the table: from any bestiary of the library, from the catalogues, or from a short form."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QLayout, QMenu, QWidget

from rules._core.game import Game, game_of
from rules._model import paths
from rules._model.character import Character
from rules._model.field_types import field_types_of
from rules._model.parsing import search_key
from rules._model.text import _, joined
from rules._party import foes
from rules._party.party import Foe, Party
from rules._play.action import Request
from rules._play.actions.foes import MOST_COPIES
from rules._registry import game_ids, game_info, load_game, offered_ids
from ui._bestiary import KnownFoe, known_foes
from ui._board.encounters import Encounters, foe_request
from ui._board.menus import list_characters
from ui._board.party_controller import PartyController
from ui._dice.form import ParamForm
from ui._fonts import Face
from ui._language import tr, trn
from ui._model.form_spec import FormSpec
from ui._model.model_binding import ModelBinding
from ui._text.sheet import condition_line
from ui._widgets.buttons import ENTER_KEYS, Button
from ui._widgets.entries import Entry
from ui._widgets.labels import OneLine, hint
from ui._widgets.layouts import Columns, add_to, boxed, clear, column, flow, row
from ui._widgets.menu_button import menu_button, offer_in
from ui._widgets.number_entry import NumberEntry
from ui._widgets.panels import Panel
from ui._widgets.pickers import Combo, Flag

_MOST_SHOWN = 9


class FoeForm(ParamForm):
    label_width = 130


class FoesTab(QWidget):
    def __init__(
        self, controller: PartyController, binding: ModelBinding, show_table: Callable[[], object]
    ) -> None:
        super().__init__()
        self._controller, self._binding, self._show_table = controller, binding, show_table
        self._others: list[Party] = []
        self._listed: object = None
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
        self._maker = self._make_maker()
        self._maker.hide()
        self._bestiary = Panel(
            _("Bestiary"),
            row((self.search, 1), hint("×", wrap=False), self.count),
            flow(*self.marks.values(), gap=10),
            self._list,
            beside=self.new,
        )
        self.encounters = Encounters(controller, binding, self._known, lambda: self._others, show_table)
        self.setLayout(column(Columns([self._bestiary], [self._maker, (self.encounters, 1)])))
        self.setFocusProxy(self.search)
        self.search.edited.connect(self._show_list)
        self.game.edited.connect(self._show_form)
        controller.changed.connect(self._show_list)
        self._show_form(next((game.id for game in controller.games()), game_ids()[0]))

    def showEvent(self, event: QShowEvent) -> None:
        self._others, self._listed = (
            list(self._controller.workspace.library.other_parties(self._controller.party)),
            None,
        )
        self._show_list()
        self.encounters.show_others()
        self.search.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focus = self.focusWidget()
        if event.key() not in ENTER_KEYS or not focus:
            event.ignore()
        elif self._maker.isAncestorOf(focus):
            self.to_table.click()
        elif self.search.text().strip() and focus in (self.search, self.count):
            if self.found:
                self._put_on_table(foe_request("add_foe", self._controller, self.found[0]))
            else:
                self._show_maker()

    def _make_maker(self) -> QWidget:
        self.game = Combo(
            _("Game"),
            [
                (each, game_info(each).title)
                for each in dict.fromkeys([*offered_ids(), *(game.id for game in self._controller.games())])
            ],
        )
        self.name, self._figures = Entry(_("Name")), column()
        self.name.setPlaceholderText(tr("Name"))
        self.to_table = Button(
            tr("Put on the table"), lambda: self._put_on_table(self._from_form("add_foe")), look="primary"
        )
        self.to_bestiary = Button(
            tr("Keep in the bestiary"),
            lambda: self._controller.attempt(self._from_form("keep_foe"), quiet=True),
        )
        copy = menu_button(tr("Copy a character"), self._list_models, text=tr("Copy a character"))
        return Panel(
            tr("New foe"),
            self.game,
            self.name,
            self._figures,
            flow(self.to_table, self.to_bestiary),
            beside=copy,
        )

    def _show_maker(self) -> None:
        self._maker.show()
        self.name.reset(self.search.text().strip() or self.name.text())
        self.name.setFocus()

    def _show_form(self, game_id: str) -> None:
        self.game.set_value(game_id)
        clear(self._figures)
        game = self._version(game_id)
        self.form = FoeForm(FormSpec(field_types_of(game.foe.params), {}, lambda _meta: game.character()))
        self._figures.addWidget(self.form)
        self._show_list()

    def _from_form(self, action: str) -> Request:
        params = {**self.form.raw(), "game": self.game.value, "name": self.name.text().strip() or tr("Foe")}
        return Request("party", action, params=params)

    def _put_on_table(self, request: Request) -> None:
        marks = {name: True for name, flag in self.marks.items() if flag.value}
        params = {**request.params, **marks, "count": self.count.value}
        if self._controller.attempt(request._replace(params=params), quiet=True):
            self.search.reset("")
            self.count.reset(1)
            for flag in self.marks.values():
                flag.set_value(False)
            self._show_table()

    def _list_models(self, menu: QMenu) -> None:
        def keep(character: Character) -> None:
            self._controller.attempt(
                Request("party", "keep_foe", taken=(foes.copy_of(character),)), quiet=True
            )

        if at_table := [
            (each.character, each.character.title) for each in self._controller.party.foes if each.known
        ]:
            offer_in(menu, at_table, keep)
            menu.addSeparator()
        list_characters(self._controller, lambda document: keep(document.value), menu)

    def _version(self, game_id: str) -> Game[Character]:
        return next((each for each in self._controller.games() if each.id == game_id), None) or load_game(
            game_id
        )

    def _games(self) -> list[str]:
        return list(dict.fromkeys([*(each.id for each in self._controller.games()), self.game.value]))

    def _known(self, typed: str) -> list[KnownFoe]:
        """Of other parties, only those of this party's games."""
        party, games = self._controller.party, self._games()
        if (key := (party.bestiary, games)) != self._listed:
            known = known_foes(
                [party, *self._others],
                [self._version(each).key for each in games],
                self._controller.workspace.library.own_entries,
            )
            self._listed, self._all = (
                key,
                [each for each in known if each.foe.game in games or each.home is party],
            )
        return [
            each
            for each in self._all
            if search_key(typed) in search_key(" ".join([each.foe.name, *each.other_names]))
        ]

    def _show_list(self) -> None:
        if self.isVisible() and (
            (found := self._known(self.search.text().strip())) != self.found or not found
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
        foe, controller = known.foe, self._controller
        figures = condition_line(game_of(foe.character), foe.character) if foe.known else foe.problem
        game = game_of(foe.character).info.short_title if foe.known and len(self._games()) > 1 else ""
        name = column(
            OneLine(foe.character.title, face=Face.STRONG),
            OneLine(joined([game, known.origin, figures], " · "), size=12),
            gap=0,
        )
        put = Button(
            tr("To the table"), lambda: self._put_on_table(foe_request("add_foe", controller, known))
        )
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

        if not known.home or known.home.id != controller.party.id:
            keep = foe_request("keep_foe", controller, known)
            menu.addAction(
                tr("Keep in the bestiary, to change it"), partial(controller.attempt, keep, quiet=True)
            )
            return
        sheet = partial(controller.host.show_sheet, controller.document, f"bestiary.{foe.id}.character")
        menu.addAction(tr("Open the sheet"), sheet).setEnabled(foe.known)
        menu.addAction(tr("Remove"), remove)
