"""Prepared encounters: the party's own, and those of the library's other parties."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QLayout, QMenu, QWidget

from rules._model import paths
from rules._model.field_types import field_types_of
from rules._model.text import Text, _, joined, signed
from rules._party import foes
from rules._party.party import Encounter, Foe, Party
from rules._play.action import Request
from rules._play.actions.foes import MOST_COPIES
from ui._bestiary import KnownFoe
from ui._blocks.binding import edits, field, paths_under, repeat, shown_when
from ui._blocks.table import TableBlock
from ui._board.forecast_panel import ForecastPanel
from ui._board.known_foes import FoeSearch
from ui._board.party_controller import PartyController
from ui._language import tr, translate
from ui._model.model_binding import ModelBinding
from ui._widgets.buttons import Button
from ui._widgets.entries import Entry
from ui._widgets.labels import OneLine, hint, no_mnemonic
from ui._widgets.layouts import add_to, clear, column, row
from ui._widgets.menu_button import menu_button
from ui._widgets.number_entry import NumberEntry
from ui._widgets.panels import Panel
from ui._widgets.theme import px

_MARKS = ("hidden", "important", "ally")
_PUBLIC_NOTE = {"note": {"label": _("What the players will read")}}


class Lot(NamedTuple):
    """The copies of one foe in an encounter."""

    name: str
    game: str
    source: str


class Encounters(Panel):
    def __init__(
        self,
        controller: PartyController,
        binding: ModelBinding,
        search: FoeSearch,
        show_table: Callable[[], object],
    ) -> None:
        self._controller, self._binding, self._search = controller, binding, search
        self._show_table, self._others = show_table, column(gap=3)
        self.add = Button(tr("Add"), self._add, look="quiet", icon="plus", tip=tr("New encounter"))
        own = repeat(binding, lambda: [each.id for each in binding.model.encounters], self._blocks, gap=14)
        super().__init__(_("Encounters"), own, self._others, beside=self.add)

    def show_others(self) -> None:
        clear(self._others)
        games = {each.id for each in self._controller.games()}
        for party in self._search.other_parties:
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

    def _blocks(self, keys: Sequence[str]) -> Iterator[QWidget | QLayout]:
        if not keys:
            yield hint(tr("Gather foes from the bestiary under a name, and start the fight in one click."))
        yield from map(self._block, keys)

    def _block(self, key: str) -> QLayout:
        binding, path = self._binding, f"encounters.{key}"
        name, notes = (
            field(binding, f"{path}.{each}", label)
            for each, label in (("name", _("Name")), ("notes", _("Notes")))
        )
        name.setPlaceholderText(name.accessibleName())
        notes.setPlaceholderText(tr("Notes, which stay in view during its fight"))
        notes.setFixedHeight(px(46))
        start = Button(tr("Start"), partial(self._start, key), look="primary", icon="swords")
        binding.watch(start, lambda: bool(binding.get(f"{path}.foes")), start.setEnabled)
        commands = menu_button(_("Encounter"), partial(self._list_commands, key), icon="ellipsis-vertical")
        more: Button = Button(
            tr("Foe"),
            lambda: self._search.choose(more, partial(self._enlist, key)),
            look="quiet",
            icon="plus",
            tip=tr("Add a foe from the bestiary"),
        )
        lots = repeat(binding, lambda: list(self._lots(key)), partial(self._lot_lines, key), gap=2)
        loot = TableBlock(
            binding, f"{path}.loot", ("name", "quantity", "note"), most_rows=5, meta=_PUBLIC_NOTE
        )
        loot.add.set_words(_("Loot"))
        forecast = ForecastPanel(self._controller, key)
        return column(
            row((name, 1), start, commands, gap=4),
            lots,
            shown_when(binding, lambda: binding.get(f"{path}.loot"), loot),
            row(more, loot.add, None, forecast.button, gap=2),
            forecast,
            notes,
            gap=4,
        )

    def _lots(self, key: str) -> dict[Lot, list[Foe]]:
        lots: dict[Lot, list[Foe]] = {}
        for foe in self._binding.get(f"encounters.{key}.foes"):
            lots.setdefault(Lot(foes.split_name(foe.name)[0], foe.game, foe.source), []).append(foe)
        return lots

    def _lot_lines(self, key: str, lots: Sequence[Lot]) -> Iterator[QLayout]:
        for lot in lots:
            count = NumberEntry(joined([tr("How many"), lot.name]), low=1, high=MOST_COPIES)
            self._binding.watch(count, partial(self._count_of, key, lot), count.set_value)
            count.edited.connect(partial(self._set_count, key, lot, count))
            fewer, more = (
                Button(
                    "",
                    partial(self._step, key, lot, step),
                    look="quiet",
                    icon=icon,
                    tip=joined([lot.name, signed(step)], " "),
                )
                for step, icon in ((-1, "minus"), (1, "plus"))
            )
            marks = OneLine(size=13)
            self._binding.watch(marks, partial(self._marks_of, key, lot), marks.setText)
            chip = menu_button(lot.name, partial(self._list_marks, key, lot), text=lot.name or _("Unnamed"))
            counter = (fewer, edits(count, f"encounters.{key}.foes"), more)
            yield row(*counter, chip, (marks, 1), (self._alias_box(key, lot), 1), gap=3)

    def _alias_box(self, key: str, lot: Lot) -> Entry:
        def alias() -> str:
            return next((each.alias for each in self._lots(key).get(lot, ())), "")

        box = Entry(joined([_("Name for the players"), lot.name]))
        box.setPlaceholderText(tr("False name"))
        self._binding.watch(box, alias, box.set_value)
        box.edited.connect(lambda text: self._mark(key, lot, "alias", text, (id(box), box.visit)))
        return box

    def _mark(self, key: str, lot: Lot, name: str, value: object, merge_key: Hashable = None) -> None:
        copies, enlisted = self._lots(key)[lot], self._binding.get(f"encounters.{key}.foes")
        marked = [each.replace(**{name: value}) if each in copies else each for each in enlisted]
        self._binding.set(f"encounters.{key}.foes", marked, merge_key)

    def _count_of(self, key: str, lot: Lot) -> int:
        return len(self._lots(key).get(lot, ()))

    def _marks_of(self, key: str, lot: Lot) -> str:
        copies = self._lots(key).get(lot, ())
        labels = (
            field_types_of(Foe)[name].meta.label
            for name in _MARKS
            if any(getattr(each, name) for each in copies)
        )
        return translate(joined(labels, " · "))

    def _step(self, key: str, lot: Lot, step: int) -> None:
        self._set_count(key, lot, None, min(MOST_COPIES, self._count_of(key, lot) + step))

    def _set_count(self, key: str, lot: Lot, box: NumberEntry | None, count: int) -> None:
        """Copies that stay keep their own marks, and new ones take those of the last."""
        copies, new_id = self._lots(key)[lot], self._controller.workspace.new_id
        wanted = [*copies, *copies[-1:] * count][:count]
        others = self._binding.get(f"encounters.{key}.foes")
        place = next(at for at, each in enumerate(others) if each is copies[0])
        rest = [each for each in others if not any(each is one for one in copies)]
        bare = [paths.put(each, "character.name", lot.name) for each in wanted]
        enlisted = [*rest[:place], *foes.number_copies([], bare, new_id), *rest[place:]]
        if count != len(copies):
            self._binding.set(f"encounters.{key}.foes", enlisted, box and (id(box), box.visit))

    def _list_marks(self, key: str, lot: Lot, menu: QMenu) -> None:
        copies = self._lots(key)[lot]
        for name in _MARKS:
            is_marked = all(getattr(each, name) for each in copies)
            entry = menu.addAction(
                no_mnemonic(field_types_of(Foe)[name].meta.label),
                partial(self._mark, key, lot, name, not is_marked),
            )
            entry.setCheckable(True)
            entry.setChecked(is_marked)
        menu.addAction(tr("Remove"), partial(self._set_count, key, lot, None, 0))

    def _enlist(self, key: str, known: KnownFoe) -> None:
        self._controller.attempt(self._search.request("add_to_encounter", known, encounter=key), quiet=True)

    def _list_commands(self, key: str, menu: QMenu) -> None:
        controller, start = self._controller, Request("party", "start_encounter", params={"encounter": key})
        rehearse = menu.addAction(
            tr("Rehearse, on copies"), partial(controller.host.rehearse, controller, start)
        )
        printing = menu.addAction(
            tr("Preview and print…"), partial(controller.workspace.print_wanted.emit, key)
        )
        for entry in (rehearse, printing):
            entry.setEnabled(bool(self._binding.get(f"encounters.{key}.foes")))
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
