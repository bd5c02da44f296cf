"""Making foes, numbering them, and keeping them for later."""

import re
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence

from rules._core import engine
from rules._core.catalogue import CatalogueEntry
from rules._core.engine import stored_for
from rules._core.game import FoeForm, Game, game_of
from rules._model import paths
from rules._model.character import Character, key_of
from rules._model.errors import Misuse
from rules._model.field_types import field_types_of
from rules._model.parsing import read
from rules._model.text import Text, _, one_line
from rules._party.party import Encounter, Foe


def copy_of(character: Character) -> Foe:
    """Only a member's companions have a place at the table, so a copy leaves them, and the notebook."""
    alone = character.replace(
        creating=False, **{key_of(character, each): () for each in ("companions", "lore")}
    )
    return Foe(game=game_of(character).id, character=alone)


def restore_health(foe: Foe) -> Foe:
    """Give it full health, whatever maximum was typed since it was made."""
    character = foe.character
    for gauge in game_of(character).summary(character).gauges if foe.known else ():
        if gauge.vital and gauge.path and gauge.left < gauge.max:
            character = paths.put(character, gauge.path, stored_for(character, gauge, gauge.max))
    return foe if character is foe.character else foe.replace(character=character)


def foes_of(encounter: Encounter, bestiary: Sequence[Foe]) -> tuple[Foe, ...]:
    """Return its foes as the bestiary has them today, under their own names and marks."""

    def current(foe: Foe) -> Foe:
        kept = [each for each in bestiary if each.game == foe.game]
        # Files of version 1 do not say which row it had copied.
        alike = [
            each
            for each in kept
            if (each.id == foe.source if foe.source else each.name.strip() == split_name(foe.name)[0])
        ]
        if len(alike) != 1 or not foe.known:
            return foe
        return foe.replace(
            character=alike[0].character.replace(id=foe.character.id, name=foe.name),
            notes=foe.notes or alike[0].notes,
        )

    return tuple(restore_health(current(foe)).replace(source="") for foe in encounter.foes)


def from_form(
    form: FoeForm[Character], figures: Mapping[str, object], more_attacks: Sequence[Mapping[str, object]]
) -> Character:
    """A further attack is the one that the same form would give with those figures."""
    character = form.make(engine.read_params(form.params, figures))
    if more_attacks and not form.attack:
        raise Misuse(_("In this game, a foe has a single attack."))
    others = {name: value for name, value in figures.items() if name not in form.attack}
    for place, attack in enumerate(more_attacks, 2):
        if not isinstance(attack, Mapping):
            raise Misuse(_("a group of fields in { } is expected"))
        engine.check_names({name: field_types_of(form.params)[name] for name in form.attack}, attack)
        for row in paths.get(form.make(engine.read_params(form.params, {**others, **attack})), form.attacks):
            character = paths.append(character, form.attacks, row.replace(id=f"{row.id}{place}"))
    return character


def make_foe(game: Game[Character], entry: CatalogueEntry) -> Foe:
    """Raises `Invalid`."""
    character = game.foe.make(read(game.foe.params, entry.values)).replace(name=entry.name)
    return copy_of(character).replace(notes=entry.about_in_full)


def number_copies(present: Iterable[Foe], models: Iterable[Foe], new_id: Callable[[], str]) -> list[Foe]:
    """Copy the models, with ids of their own. Namesakes are numbered, after those already present."""
    models = list(models)
    stems = [split_name(foe.character.name)[0] for foe in models]
    last: dict[str, int] = {}
    for foe in present:
        stem, number = split_name(foe.character.name)
        last[stem] = max(last.get(stem, 0), number)
    copies = []
    for foe, stem in zip(models, stems, strict=True):
        name = foe.character.name
        if stem in last or stems.count(stem) > 1:
            last[stem] = last.get(stem, 0) + 1
            name = f"{stem} {last[stem]}".strip()
        copies.append(foe.replace(id=new_id(), character=foe.character.replace(id=new_id(), name=name)))
    return copies


def as_arriving(foe: Foe) -> Foe:
    return foe.replace(first_notes=_checksum(foe.notes))


def has_new_notes(foe: Foe) -> bool:
    return bool(foe.notes.strip()) and _checksum(foe.notes) != foe.first_notes


def name_for_players(foe: Foe) -> Text:
    """Copies that share a false name keep their numbers."""
    if not (alias := one_line(foe.alias).strip()):
        return foe.character.title
    stem, number = split_name(foe.name)
    return alias if stem == foe.name.strip() else f"{alias} {number}"


def _checksum(notes: str) -> str:
    return f"{zlib.crc32(notes.strip().encode(errors='replace')):08x}" if notes.strip() else ""


def split_name(name: str) -> tuple[str, int]:
    numbered = re.fullmatch(r"(.*) ([0-9]{1,4})", name.strip())
    return (numbered[1], int(numbered[2])) if numbered else (name.strip(), 1)
