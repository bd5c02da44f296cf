"""Prepared encounters: the party's own, and those of the library's other parties."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PySide6.QtWidgets import QLayout, QMenu, QWidget

from rules._model import paths
from rules._model.field_types import field_types_of
from rules._model.text import Text, _, joined
from rules._party import foes
from rules._party.party import Encounter, Foe, Party
from rules._play.action import Request
from ui._bestiary import KnownFoe
from ui._blocks.binding import field, paths_under, repeat
from ui._board.party_controller import PartyController
from ui._language import tr, translate
from ui._model.model_binding import ModelBinding
from ui._widgets.buttons import Button
from ui._widgets.labels import OneLine, hint, no_mnemonic
from ui._widgets.layouts import add_to, clear, column, flow, row
from ui._widgets.menu_button import menu_button
from ui._widgets.panels import Panel
from ui._widgets.popups import Found, SearchPopup
from ui._widgets.theme import px


def foe_request(action: str, controller: PartyController, known: KnownFoe, **params: object) -> Request:
    if known.home and known.home.id == controller.party.id:
        return Request("party", action, params={**params, "bestiary": known.foe.id})
    return Request("party", action, params=params, taken=(known.foe,))


class Encounters(Panel):
    def __init__(
        self,
        controller: PartyController,
        binding: ModelBinding,
        known: Callable[[str], Sequence[KnownFoe]],
        other_parties: Callable[[], Sequence[Party]],
        show_table: Callable[[], object],
    ) -> None:
        self._controller, self._binding, self._known = controller, binding, known
        self._other_parties, self._show_table, self._others = other_parties, show_table, column(gap=3)
        self.add = Button(tr("Add"), self._add, look="quiet", icon="plus", tip=tr("New encounter"))
        own = repeat(
            binding, lambda: [(each.id, each.foes) for each in binding.model.encounters], self._lines, gap=14
        )
        super().__init__(_("Encounters"), own, self._others, beside=self.add)

    def show_others(self) -> None:
        clear(self._others)
        games = {each.id for each in self._controller.games()}
        for party in self._other_parties():
            for each in party.encounters:
                if any(foe.game in games for foe in each.foes):
                    copy = Button(tr("Copy here"), partial(self._copy, party, each))
                    add_to(
                        self._others,
                        row((OneLine(joined([each.name or _("Unnamed"), party.title], " — ")), 1), copy),
                    )

    def _copy(self, party: Party, encounter: Encounter) -> None:
        copy = encounter.replace(
            id=self._controller.workspace.new_id(), foes=foes.foes_of(encounter, party.bestiary)
        )
        self._binding.change(_("New encounter"), lambda own: paths.append(own, "encounters", copy))

    def _lines(self, encounters: Sequence[tuple[str, Sequence[Foe]]]) -> Iterator[QWidget | QLayout]:
        if not encounters:
            yield hint(tr("Gather foes from the bestiary under a name, and start the fight in one click."))
        for key, enlisted in encounters:
            name, notes = (
                field(self._binding, f"encounters.{key}.{each}", label)
                for each, label in (("name", _("Name")), ("notes", _("Notes")))
            )
            for box in (name, notes):
                box.setPlaceholderText(box.accessibleName())
            notes.setFixedHeight(px(46))
            start = Button(tr("Start"), partial(self._start, key), look="primary", icon="swords")
            start.setEnabled(bool(enlisted))
            commands = menu_button(
                _("Encounter"), partial(self._list_commands, key, bool(enlisted)), icon="ellipsis-vertical"
            )
            more = Button(tr("Foe"), look="quiet", icon="plus", tip=tr("Add a foe from the bestiary"))
            more.clicked.connect(partial(self._pick, key, more))
            chips = [self._chip(f"encounters.{key}.foes.{foe.id}", foe) for foe in enlisted]
            yield column(row((name, 1), start, commands, gap=4), flow(*chips, more), notes, gap=4)

    def _chip(self, path: str, foe: Foe) -> Button:
        def fill(menu: QMenu) -> None:
            for name in ("hidden", "important", "ally"):
                toggle = partial(self._binding.set, f"{path}.{name}", not getattr(foe, name))
                entry = menu.addAction(no_mnemonic(field_types_of(Foe)[name].meta.label), toggle)
                entry.setCheckable(True)
                entry.setChecked(getattr(foe, name))
            menu.addAction(tr("Remove"), partial(self._remove, path, foe.character.title))

        icon = "eye-off" if foe.hidden else "star" if foe.important else "shield" if foe.ally else ""
        return menu_button(foe.character.title, fill, text=foe.character.title, icon=icon)

    def _pick(self, key: str, anchor: QWidget, _checked: bool = False) -> None:
        def search(typed: str) -> list[Found]:
            requests = [
                (each, foe_request("add_to_encounter", self._controller, each, encounter=key))
                for each in self._known(typed)
            ]
            return [
                Found(
                    each.foe.name,
                    partial(self._controller.attempt, request, quiet=True),
                    tag=translate(each.origin),
                    preview=partial(str, each.foe.notes),
                )
                for each, request in requests
                if each.foe.known
            ]

        SearchPopup(anchor, tr("Search a foe"), search).open(340, 380)

    def _list_commands(self, key: str, peopled: bool, menu: QMenu) -> None:
        controller, start = self._controller, Request("party", "start_encounter", params={"encounter": key})
        rehearse = menu.addAction(
            tr("Rehearse, on copies"), partial(controller.host.rehearse, controller, start)
        )
        printing = menu.addAction(
            tr("Preview and print…"), partial(controller.workspace.print_wanted.emit, key)
        )
        for entry in (rehearse, printing):
            entry.setEnabled(peopled)
        name = self._binding.get(f"encounters.{key}.name") or _("Encounter")
        menu.addAction(tr("Remove"), partial(self._remove, f"encounters.{key}", name))

    def _add(self) -> None:
        new = Encounter(id=self._controller.workspace.new_id())
        self._binding.change(_("New encounter"), lambda party: paths.append(party, "encounters", new))
        for path, widget in paths_under(self):
            if path == f"encounters.{new.id}.name":
                widget.setFocus()

    def _start(self, key: str) -> None:
        self._controller.play("start_encounter", encounter=key)
        self._show_table()

    def _remove(self, path: str, name: Text) -> None:
        if self._binding.change(_("Remove"), lambda party: paths.remove(party, path)):
            self._controller.workspace.undo_offered.emit(tr("“{name}” is removed.", name=name))
