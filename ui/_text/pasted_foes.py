"""Reads foes from a spreadsheet's cells. Lines that repeat a name give that foe more attacks."""

from rules._core.catalogue import FOES, CatalogueEntry
from rules._core.game import Game
from rules._model.character import Character
from rules._model.field_types import field_types_of
from rules._model.parsing import search_key
from rules._party import foes
from rules._party.party import Foe
from ui._text.tables import NAME, read_pasted


def pasted_foes(text: str, game: Game[Character]) -> list[Foe]:
    """Without headings, cells are the name, then the short form's fields. Raises a `FeuilletError`."""
    lines: dict[str, list[CatalogueEntry]] = {}
    for entry in read_pasted(text, game.character(), FOES, [NAME, *field_types_of(game.foe.params)]):
        lines.setdefault(search_key(entry.name), []).append(entry)
    made = []
    for first, *others in lines.values():
        attacks = [
            {name: each.values[name] for name in game.foe.attack if name in each.values} for each in others
        ]
        # A line that changes anything but the attack is another foe of the same name.
        apart = [
            each
            for each, attack in zip(others, attacks, strict=True)
            if not _adds_an_attack(first, each, attack)
        ]
        more = [attack for each, attack in zip(others, attacks, strict=True) if each not in apart]
        character = foes.from_form(game.foe, first.values, more).replace(name=first.name)
        made += [
            foes.copy_of(character).replace(notes=first.about),
            *(foes.make_foe(game, each) for each in apart),
        ]
    return made


def _adds_an_attack(first: CatalogueEntry, other: CatalogueEntry, attack: dict[str, object]) -> bool:
    rest = (name for name in other.values if name not in attack)
    return bool(attack) and all(other.values[name] == first.values.get(name) for name in rest)
