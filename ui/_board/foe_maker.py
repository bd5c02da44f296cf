"""The short form that makes a foe, with as many attacks as it has."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from rules._core.game import Game
from rules._model.character import Character
from rules._model.field_types import FieldType, field_types_of
from rules._model.parsing import as_parameter
from rules._model.text import _
from rules._party import foes
from rules._play.action import Request
from rules._registry import game_ids, game_info, offered_ids
from ui._board.known_foes import FoeSearch
from ui._board.menus import list_characters
from ui._board.party_controller import PartyController
from ui._dice.form import ParamForm
from ui._fonts import Face
from ui._language import tr
from ui._model.form_spec import FormSpec
from ui._widgets.buttons import Button
from ui._widgets.entries import Entry
from ui._widgets.labels import Label
from ui._widgets.layouts import boxed, clear, column, flow, row
from ui._widgets.menu_button import menu_button, offer_in
from ui._widgets.panels import Panel
from ui._widgets.pickers import Combo


class FoeForm(ParamForm):
    label_width = 130


class FoeMaker(Panel):
    game_chosen = Signal()

    def __init__(
        self, controller: PartyController, search: FoeSearch, put_on_table: Callable[[Request], bool]
    ) -> None:
        self._controller, self._search = controller, search
        games = dict.fromkeys([*offered_ids(), *(game.id for game in controller.games())])
        self.game = Combo(_("Game"), [(each, game_info(each).title) for each in games])
        self.name, self._figures = Entry(_("Name")), column()
        self.name.setPlaceholderText(tr("Name"))
        self.alias = Entry(_("Name for the players"))
        self.alias.setPlaceholderText(tr("A false name, for the players"))
        self.attacks: list[FoeForm] = []
        self.more = Button(tr("Another attack"), self._add_attack, look="quiet", icon="plus")
        self.to_table = Button(
            tr("Put on the table"), partial(self._make, "add_foe", put_on_table), look="primary"
        )
        keep = partial(controller.attempt, quiet=True)
        self.to_bestiary = Button(tr("Keep in the bestiary"), partial(self._make, "keep_foe", keep))
        copy = menu_button(tr("Copy a character"), self._list_models, text=tr("Copy a character"))
        self.leave = Button("", self.close_form, look="quiet", icon="x", tip=tr("Close"))
        super().__init__(
            tr("New foe"),
            self.game,
            row(self.name, self.alias),
            flow(self.to_table, self.to_bestiary, self.more),
            self._figures,
            beside=row(copy, self.leave, gap=2),
        )
        self.game.edited.connect(self._show_form)
        self._show_form(next((game.id for game in controller.games()), game_ids()[0]))

    def close_form(self) -> None:
        """The next foe starts from the usual figures."""
        self.hide()
        self.name.reset("")
        self.alias.reset("")
        self._show_form(self.game.value)

    @property
    def _version(self) -> Game[Character]:
        return self._search.version(self.game.value)

    def _show_form(self, game_id: str) -> None:
        self.game.set_value(game_id)
        self._search.other_game, self.attacks = game_id, []
        clear(self._figures)
        self.form = self._form_of(field_types_of(self._version.foe.params))
        self._figures.addWidget(self.form)
        self.more.setVisible(bool(self._version.foe.attack))
        self.game_chosen.emit()

    def _form_of(self, field_types: Mapping[str, FieldType]) -> FoeForm:
        asked = {name: each for name, each in field_types.items() if not each.meta.internal}
        return FoeForm(FormSpec(asked, {}, lambda _meta: self._version.character()))

    def _add_attack(self) -> None:
        def remove() -> None:
            self.attacks.remove(form)
            self.more.setFocus()
            block.deleteLater()

        figures = field_types_of(self._version.foe.params)
        self.attacks.append(form := self._form_of({name: figures[name] for name in self._version.foe.attack}))
        cross = Button("", remove, look="quiet", icon="x", tip=tr("Remove"))
        block: QWidget = boxed(
            column(row(Label(tr("Another attack"), face=Face.STRONG), None, cross), form, gap=2)
        )
        self._figures.addWidget(block)
        block.show()
        next(iter(form.editors.values())).setFocus()

    def _make(self, action: str, play: Callable[[Request], bool]) -> None:
        params = {**self.form.raw(), "game": self.game.value, "name": self.name.text().strip() or tr("Foe")}
        if alias := self.alias.text().strip():
            params["alias"] = alias
        if self.attacks:
            params["more_attacks"] = [
                {name: as_parameter(value) for name, value in each.raw().items()} for each in self.attacks
            ]
        if play(Request("party", action, params=params)):
            self.close_form()

    def _list_models(self, menu: QMenu) -> None:
        def keep(character: Character) -> None:
            self._controller.attempt(
                Request("party", "keep_foe", taken=(foes.copy_of(character),)), quiet=True
            )

        at_table = [
            (each.character, each.character.title) for each in self._controller.party.foes if each.known
        ]
        if at_table:
            offer_in(menu, at_table, keep)
            menu.addSeparator()
        list_characters(self._controller, lambda document: keep(document.value), menu)
