"""Making foes, numbering them, and keeping them for later."""

import re
from collections.abc import Callable, Iterable

from rules._core.character import Character
from rules._core.game import game_of
from rules._party.party import Foe


def copied(character: Character) -> Foe:
    return Foe(game=game_of(character).id, character=character.replace(creating=False))


def joining(present: Iterable[Foe], models: Iterable[Foe], new_id: Callable[[], str]) -> list[Foe]:
    """Copies of the models with ids of their own. Namesakes are numbered, after those already present."""
    models = list(models)
    stems = [_split(foe.character.name)[0] for foe in models]
    last: dict[str, int] = {}
    for foe in present:
        stem, number = _split(foe.character.name)
        last[stem] = max(last.get(stem, 0), number)
    copies = []
    for foe, stem in zip(models, stems, strict=True):
        name = foe.character.name
        if stem in last or stems.count(stem) > 1:
            last[stem] = last.get(stem, 0) + 1
            name = f"{stem} {last[stem]}".strip()
        copies.append(foe.replace(id=new_id(), character=foe.character.replace(id=new_id(), name=name)))
    return copies


def _split(name: str) -> tuple[str, int]:
    numbered = re.fullmatch(r"(.*) ([0-9]{1,4})", name.strip())
    return (numbered[1], int(numbered[2])) if numbered else (name.strip(), 1)
