"""Every foe that a party can call on: its own, those of the library's other parties, and the catalogues'."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from rules._core.catalogue import FOES, CatalogueEntry, Origin
from rules._model.errors import Invalid
from rules._model.parsing import search_key
from rules._model.text import Text
from rules._party import foes
from rules._party.party import Foe, Party
from rules._registry import load_game
from ui._catalogues import built_in


class KnownFoe(NamedTuple):
    foe: Foe
    home: Party | None  # None for a catalogue's
    origin: Text = ""
    other_names: Sequence[str] = ()
    why_ours: Text = ""

    def is_named(self, name: str) -> bool:
        return search_key(name) in map(search_key, (self.foe.name, *self.other_names))


def known_foes(
    parties: Sequence[Party], game_ids: Iterable[str], own_entries: Callable[[str], Sequence[CatalogueEntry]]
) -> list[KnownFoe]:
    """The first party is the one that asks. A foe that it has hides a catalogue's namesake."""
    found = [
        KnownFoe(foes.restore_health(foe), party, "" if party is parties[0] else party.title)
        for party in parties
        for foe in party.bestiary
        if foe.known or party is parties[0]
    ]
    kept = {(each.foe.game, search_key(each.foe.name)) for each in found}
    for game in map(load_game, dict.fromkeys(game_ids)):
        for entry in (*own_entries(game.id), *built_in(game.key).entries):
            if entry.list == FOES and (game.id, search_key(entry.name)) not in kept:
                with suppress(Invalid):  # a later release kept it
                    origin = entry.origin.label if entry.origin is Origin.USER else ""
                    found.append(
                        KnownFoe(foes.make_foe(game, entry), None, origin, entry.other_names, entry.why_ours)
                    )
    return found
