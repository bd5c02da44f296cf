"""Beside the table: the notes and the loot of the encounter that is being fought, and the clocks."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from rules._core.powers import counted_name
from rules._model.caching import cached_by_identity
from rules._model.lore import LoreKind
from rules._model.text import _, joined
from rules._party.party import PartyLore
from ui._blocks.binding import field, repeat, shown_when
from ui._board.party_controller import PartyController
from ui._board.stat_panel import WIDTH
from ui._fonts import Face
from ui._model.model_binding import ModelBinding
from ui._widgets.labels import OneLine, hint
from ui._widgets.layouts import column
from ui._widgets.panels import Surface
from ui._widgets.theme import colours, px

_MOST_CLOCKS, _MOST_ENCOUNTERS = 5, 2


class ScenePanel(Surface):
    def __init__(self, controller: PartyController, binding: ModelBinding) -> None:
        self._controller, self._binding = controller, binding
        super().__init__(column(repeat(binding, self._held, self._lines), margin=8), edge=colours().line)
        self.setFixedWidth(px(WIDTH))
        shown_when(binding, lambda: any(self._held()), self)

    def _held(self) -> tuple[list[tuple[str, str, object]], list[str]]:
        party = self._binding.model
        begun = [each for each in party.encounters if each.id in party.fight.encounters][-_MOST_ENCOUNTERS:]
        return [(each.id, each.name, each.loot) for each in begun], _clocks_at_hand(party.lore)

    def _lines(self, held: tuple[list[tuple[str, str, object]], list[str]]) -> Iterator[QWidget]:
        binding, (encounters, clocks) = self._binding, held
        for key, name, _loot in encounters:
            yield OneLine(name or _("Encounter"), face=Face.STRONG)
            notes = field(binding, f"encounters.{key}.notes", _("The encounter's notes"))
            notes.setPlaceholderText(notes.accessibleName())
            notes.setFixedHeight(px(96 // len(encounters)))
            yield notes
            if loot := binding.get(f"encounters.{key}.loot"):
                yield hint(_("{where}: {cause}", where=_("Loot"), cause=joined(map(counted_name, loot))))
        if clocks:
            from ui._links.notebook import Notebook
            from ui._notebook.clocks import clock_line

            notebook = Notebook(binding.workspace, binding.document)
            yield from (clock_line(notebook, binding, binding.get(f"lore.{each}")) for each in clocks)


@cached_by_identity
def _clocks_at_hand(lore: tuple[PartyLore, ...]) -> list[str]:
    """Of many, keep the latest that still run, then the latest that are full. They stay in their order."""
    clocks = [each for each in lore if each.kind is LoreKind.CLOCK]
    kept = sorted(clocks, key=lambda each: each.progress < each.size)[-_MOST_CLOCKS:]
    return [each.id for each in clocks if each in kept]
