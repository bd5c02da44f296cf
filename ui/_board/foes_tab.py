"""Making foes, the bestiary, and prepared encounters."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QMenu, QWidget

from rules._core import paths
from rules._core.character import Character
from rules._core.field_types import field_types_of
from rules._core.registry import game_ids, game_info, load_game
from rules._core.text import _
from rules._party import foes
from rules._party.party import Encounter, Foe
from rules._runner.party_actions import MOST_COPIES
from rules._runner.request import Request
from ui._as_text import condition_line
from ui._blocks.binding import field, paths_under, repeat
from ui._board.menus import list_characters
from ui._board.party_controller import PartyController
from ui._dice.form import ParamForm
from ui._fonts import Face
from ui._language import tr, translate
from ui._model.form_spec import FormSpec
from ui._model.model_binding import ModelBinding
from ui._widgets.buttons import ENTER_KEYS, Button
from ui._widgets.entries import Entry
from ui._widgets.labels import OneLine, hint
from ui._widgets.layouts import Columns, clear, column, flow, row
from ui._widgets.menu_button import menu_button, offer_in
from ui._widgets.number_entry import NumberEntry
from ui._widgets.panels import Panel
from ui._widgets.pickers import Combo


class FoeForm(ParamForm):
    label_width = 130


class FoesTab(QWidget):
    def __init__(
        self, controller: PartyController, binding: ModelBinding, show_table: Callable[[], object]
    ) -> None:
        super().__init__()
        self._controller, self._binding, self._show_table = controller, binding, show_table
        self.game = Combo(_("Game"), [(each, game_info(each).title) for each in game_ids()])
        self.name, self.count = Entry(_("Name")), NumberEntry(tr("How many"), low=1, high=MOST_COPIES)
        self.name.setPlaceholderText(tr("Name"))
        self.count.set_value(1)
        self._figures = column()
        self.to_table = Button(
            tr("Put on the table"), lambda: self._put_on_table(**self._from_form()), look="primary"
        )
        self.to_bestiary = Button(
            tr("Keep in the bestiary"), lambda: controller.play("keep_foe", quiet=True, **self._from_form())
        )
        copy = menu_button(tr("Copy a character"), self._list_models, text=tr("Copy a character"))
        self.new_encounter = Button(
            tr("Add"), self._add_encounter, look="quiet", icon="plus", tip=tr("New encounter")
        )
        maker = Panel(
            tr("New foe"),
            self.game,
            row((self.name, 1), hint("×", wrap=False), self.count),
            self._figures,
            flow(self.to_table, self.to_bestiary),
            hint(tr("The number of copies also applies when you take a foe from the bestiary.")),
        )
        bestiary = repeat(binding, lambda: binding.model.bestiary, self._bestiary_lines)
        encounters = repeat(
            binding,
            lambda: [(each.id, each.foes) for each in binding.model.encounters],
            self._encounter_lines,
            gap=10,
        )
        lists = [
            Panel(_("Bestiary"), bestiary, beside=copy),
            Panel(_("Encounters"), encounters, beside=self.new_encounter),
        ]
        self.setLayout(column(Columns([maker], lists, shares=(2, 3))))
        self.game.edited.connect(self._show_form)
        self._maker = maker
        self._show_form(next((game.id for game in controller.games()), game_ids()[0]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focus = self.focusWidget()
        if event.key() in ENTER_KEYS and focus and self._maker.isAncestorOf(focus):
            self.to_table.click()
        else:
            event.ignore()

    def _show_form(self, game_id: str) -> None:
        self.game.set_value(game_id)
        clear(self._figures)
        game = load_game(game_id)
        self.form = FoeForm(FormSpec(field_types_of(game.foe.params), {}, lambda _meta: game.character()))
        self._figures.addWidget(self.form)

    def _from_form(self) -> dict[str, object]:
        return {**self.form.raw(), "game": self.game.value, "name": self.name.text().strip() or tr("Foe")}

    def _put_on_table(self, **params: object) -> None:
        if self._controller.play("add_foe", quiet=True, count=self.count.value, **params):
            self._show_table()

    def _list_models(self, menu: QMenu) -> None:
        def keep(character: Character) -> None:
            request = Request("party", "keep_foe", taken=(foes.copied(character),))
            self._controller.workspace.attempt(replace(self._controller.action(request), quiet=True))

        participants = [
            (participant, participant.character.title)
            for participant in self._controller.loaded.participants()
            if participant.foe
        ]
        if participants:
            offer_in(menu, participants, lambda participant: keep(participant.character))
            menu.addSeparator()
        list_characters(self._controller, lambda document: keep(document.value), menu)

    def _bestiary_lines(self, kept: Sequence[Foe]) -> Iterator[QWidget | QLayout]:
        if not kept:
            yield hint(tr("Foes that you keep wait here for another evening."))
        for foe in kept:
            if not foe.known:
                name = column(
                    OneLine(foe.character.title, face=Face.STRONG), OneLine(foe.problem, size=12), gap=0
                )
                yield row((name, 1), self._remover(f"bestiary.{foe.id}", foe.character.title))
                continue
            figures = OneLine(
                f"{game_info(foe.game).short_title} · {condition_line(load_game(foe.game), foe.character)}",
                size=12,
            )
            sheet = partial(
                self._controller.host.show_sheet, self._controller.document, f"bestiary.{foe.id}.character"
            )
            yield row(
                (column(OneLine(foe.character.title, face=Face.STRONG), figures, gap=0), 1),
                Button(tr("Put on the table"), partial(self._put_on_table, bestiary=foe.id)),
                Button(tr("Sheet"), sheet, look="quiet"),
                self._remover(f"bestiary.{foe.id}", foe.character.title),
            )

    def _encounter_lines(
        self, encounters: Sequence[tuple[str, Sequence[Foe]]]
    ) -> Iterator[QWidget | QLayout]:
        if not encounters:
            yield hint(tr("Gather foes from the bestiary under a name, and start the fight in one click."))
        for encounter_id, enlisted in encounters:
            path = f"encounters.{encounter_id}"
            name = field(self._binding, f"{path}.name", _("Name"))
            name.setPlaceholderText(tr("Name"))
            start = Button(tr("Start"), partial(self._start, path), look="primary", icon="swords")
            start.setEnabled(bool(enlisted))
            chips = [
                Button(
                    f"{translate(foe.character.title)}  ×",
                    partial(self._remove, f"{path}.foes.{foe.id}"),
                    look="chip",
                    tip=tr("Remove"),
                )
                for foe in enlisted
            ]
            more = menu_button(
                tr("Add a foe from the bestiary"), partial(self._list_bestiary, path), icon="plus"
            )
            yield column(
                row((name, 1), start, self._remover(path, tr("Encounter"))), flow(*chips, more), gap=4
            )

    def _list_bestiary(self, path: str, menu: QMenu) -> None:
        def enlist(foe: Foe) -> None:
            wanted = {"encounter": path.rpartition(".")[2], "bestiary": foe.id, "count": self.count.value}
            self._controller.play("add_to_encounter", quiet=True, **wanted)

        offer_in(menu, [(foe, foe.character.title) for foe in self._binding.model.bestiary], enlist)

    def _add_encounter(self) -> None:
        new = Encounter(id=self._controller.workspace.new_id())
        self._binding.change(_("New encounter"), lambda party: paths.append(party, "encounters", new))
        for path, widget in paths_under(self):
            if path == f"encounters.{new.id}.name":
                widget.setFocus()

    def _start(self, path: str) -> None:
        self._controller.play("start_encounter", encounter=path.rpartition(".")[2])
        self._show_table()

    def _remover(self, path: str, name: object) -> Button:
        return Button(
            "", partial(self._remove, path), look="quiet", icon="x", tip=_("Remove “{name}”", name=name)
        )

    def _remove(self, path: str) -> None:
        self._binding.change(_("Remove"), lambda party: paths.remove(party, path))
