"""Finds a game's arrangement, or makes one from its fields."""

from collections.abc import Collection
from functools import cache
from importlib import import_module
from importlib.util import find_spec

from rules._core.actions import C
from rules._core.arrangement import (
    Arrangement,
    Block,
    Fields,
    Gauges,
    Prose,
    Score,
    Scores,
    Section,
    States,
    Table,
    private_fields,
)
from rules._core.character import Character
from rules._core.field_types import FieldType, field_types_of
from rules._core.fields import Model
from rules._core.game import Game
from rules._core.registry import game_ids
from rules._core.text import Text, _


@cache
def arrangement_of(game: Game[Character]) -> Arrangement:
    """The game's own, or `ARRANGEMENT` in its `_arrangement.py`, or else the default."""
    module = f"rules.games.{game.id}._arrangement"
    if not game.arrangement and game.id in game_ids() and find_spec(module):
        declared: Arrangement = import_module(module).ARRANGEMENT
        return declared
    return game.arrangement or default_arrangement(game)


def choices_in_arrangement(game: Game[Character]) -> dict[str, Text]:
    """All that can be left out, by id: the same as on paper."""
    sections = {each.id: each.label for each in arrangement_of(game).sections if not each.play}
    first = {"portrait": _("Portrait"), "player": _("Player's name"), "rules": _("The rules in brief")}
    return {**first, **sections, "house_rules": _("House rules and modifiers"), "notes": _("Notes")}


def without_private(game: Game[Character], character: C, without: Collection[str]) -> C:
    """Without the private fields of what is left out: no attached file or explanation may give them away."""
    names = [name for name in ("portrait", "player", "notes") if name in without]
    names += ["portrait_framing"] * ("portrait" in without)
    names += [
        name for each in arrangement_of(game).sections if each.id in without for name in private_fields(each)
    ]
    new = game.character()
    return character.replace(**{name: getattr(new, name) for name in names}) if names else character


def default_arrangement(game: Game[Character]) -> Arrangement:
    """Gauges, scores and derived values for play; then a section for each list and each long text."""
    new = game.character()
    gauges = {gauge.path for gauge in game.summary(new).gauges}
    common = field_types_of(Character)
    own = {
        name: each
        for name, each in field_types_of(game.character).items()
        if name not in common and not each.meta.internal and each.kind != "picture"
        if not any(f"{path}.".startswith(f"{name}.") for path in gauges)
    }

    def of_kind(*kinds: str) -> list[str]:
        return [name for name, each in own.items() if each.kind in kinds]

    lists = [name for name in of_kind("many") if issubclass(own[name].type, Model)]
    groups = [name for name in of_kind("part") if not own[name].is_parsed]
    scores = [*of_kind("number"), *(name for name in of_kind("part") if name not in groups)]
    words = [name for name in of_kind("many") if name not in lists]
    derived = [f"derived.{path}" for path in game.derive(new)]
    play = [
        Section("condition", _("Condition"), [Gauges(), Fields(of_kind("flag"), 2), States()]),
        *(Section(name, own[name].meta.label, [_group(name, own[name])]) for name in groups),
        *[Section("scores", _("Scores"), [Scores([*map(Score, scores)])])] * bool(scores),
        *[Section("derived", _("Derived values"), [Fields(derived, 2)])] * bool(derived),
    ]
    sections = [
        *(section._replace(play=True, column=1 + at % 2) for at, section in enumerate(play)),
        *(Section(name, own[name].meta.label, [Fields([name])]) for name in words),
        *(Section(name, own[name].meta.label, [Table(name)]) for name in lists),
        *(
            Section(name, own[name].meta.label, [Prose(name)], private=True, archive=True)
            for name in of_kind("prose")
        ),
    ]
    quantities = [f"{name}.quantity" for name in lists if "quantity" in field_types_of(own[name].type)]
    amounts = [name for name in of_kind("number") if own[name].meta.relative]
    return Arrangement(sections, of_kind("line", "choice"), [*of_kind("flag"), *amounts, *quantities])


def _group(name: str, part: FieldType) -> Block:
    inner = field_types_of(part.type)
    if all(each.kind == "number" or each.is_parsed for each in inner.values()):
        return Scores([Score(f"{name}.{each}") for each in inner], 1 if len(inner) > 6 else 3)
    return Fields([name], 2)
