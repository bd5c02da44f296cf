"""Modifiers and uses in words, and the targets that a modifier can have."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from rules._core.game import Notice, game_of
from rules._model.caching import cached_per_character
from rules._model.character import Character, Modifier
from rules._model.modifiers import RowModifier, carriers, declared_targets
from rules._model.text import Text, _, joined, signed
from rules._model.validation_messages import excerpt
from rules._model.values import Sum, Term


def targets(character: Character) -> Mapping[str, Text]:
    """Name the game's families and usual targets, then the other derived numbers, each with its unit."""
    return _targets(character, None)


def modifiers_text(modifiers: Iterable[RowModifier | Modifier], character: Character) -> Text:
    """Put them into words: +3 physical DEF, −1 to every test."""
    return joined(modifier_text(each, character) for each in modifiers)


def modifier_text(modifier: RowModifier | Modifier, character: Character) -> Text:
    target, amount = modifier.target, signed(modifier.amount)
    if words := next((each.words for each in declared_targets(character) if each.id == target), ""):
        return joined([amount, words], "\u00a0")
    return joined([targets(character).get(target) or excerpt(target), amount], "\u00a0")


@cache
def _targets_of_all(model: type[Character]) -> Mapping[str, Text]:
    """Most targets are among a blank sheet's, which spares working out every number at each edit."""
    return targets(model())


def unknown_targets(character: Character) -> Iterator[Notice]:
    owners: list[tuple[str, Text, Iterable[RowModifier | Modifier]]] = [
        *((f"modifiers.{each.id}", each.name or _("Modifier"), [each]) for each in character.modifiers),
        *((each.path, each.name, each.owner.modifiers) for each in carriers(character)),
    ]
    for path, name, modifiers in owners:
        for target in dict.fromkeys(each.target for each in modifiers):
            if target and target not in _targets_of_all(type(character)) and target not in targets(character):
                text = _(
                    "“{name}” changes nothing: “{target}” is not a derived number.",
                    name=name,
                    target=excerpt(target),
                )
                yield Notice("unknown_target", text, path)


@cached_per_character
def _targets(character: Character, _key: None) -> dict[str, Text]:
    numbers = {
        path: _("{label} ({unit})", label=each.label, unit=each.unit) if each.unit else each.label
        for path, each in game_of(character).derive(character).items()
        if isinstance(each, Sum)
    }
    usual = {each.id: each.label or numbers[each.id] for each in declared_targets(character)}
    return usual | {path: label for path, label in numbers.items() if path not in usual}


def modifier_lines(terms: Iterable[Term]) -> list[Text]:
    """For a roll of a total, whose dice show no terms."""
    named = [joined([term.label, signed(term.amount)], " ") for term in terms if term.applied]
    return [_("Counting: {modifiers}.", modifiers=joined(named))] if named else []
