"""The modifiers that a row carries, and the targets that a game declares for them."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from rules._model.caching import cached_per_character
from rules._model.field_types import field_types_of
from rules._model.fields import Model, line, many, number
from rules._model.roles import quantity_of, value_in_role
from rules._model.text import Text, _

MOST_ON_A_ROW = 20


class RowModifier(Model):
    target: str = line(_("Applies to"))  # a derived number's path, without "derived."
    amount: int = number(_("Value"), signed=True)


class HasModifiers(Model):
    """A row of one of a character's lists, or a part of it such as the armour worn. It has a `name`."""

    modifiers: tuple[RowModifier, ...] = many(
        _("Effects"),
        MOST_ON_A_ROW,
        omit_empty=True,
        aside=True,
        hint=_("What it adds to a derived value or to a roll."),
    )

    @property
    def active(self) -> bool:
        """Tell whether its modifiers count now. A list with a rule of its own overrides this."""
        is_put_away = value_in_role(self, "worn") is False or value_in_role(self, "stowed")
        return quantity_of(self) > 0 and not is_put_away


class Target(NamedTuple):
    """A game declares the targets that people usually want, and the words that follow the amount."""

    id: str  # a derived number's path, or a family's id
    words: Text  # as in +2 “to physical tests”
    label: Text = ""  # for one that is no derived number
    members: Sequence[str] = ()  # A family adds to each of these, and more always helps.


_TARGETS: dict[type[Model], Sequence[Target]] = {}


def declare_targets(model: type[Model], targets: Sequence[Target]) -> None:
    _TARGETS[model] = targets


def declared_targets(character: Model) -> Sequence[Target]:
    return _TARGETS.get(type(character), ())


@cache
def targets_reaching(model: type[Model], path: str) -> tuple[str, ...]:
    """List that path, then the families that it belongs to."""
    families = (each.id for each in _TARGETS.get(model, ()) if path in each.members)
    return tuple(dict.fromkeys([path, *families]))


class Carrier(NamedTuple):
    path: str
    owner: HasModifiers
    where: Text  # the label of its list

    @property
    def name(self) -> Text:
        title: Text = getattr(self.owner, "title", "") or self.owner.__dict__["name"].strip() or self.where
        return title


def carriers(character: Model) -> Iterator[Carrier]:
    """Everything on the sheet that holds a modifier, active or not."""
    for name, label in _carrying_fields(type(character)):
        held = character.__dict__[name]
        if isinstance(held, tuple):
            yield from (Carrier(f"{name}.{row.id}", row, label) for row in held if row.modifiers)
        elif held.modifiers:
            yield Carrier(name, held, label)


def carried_to(character: Model, target: str) -> list[tuple[Carrier, int]]:
    """The active modifiers of a derived number, each with what carries it."""
    return _by_target(character, None).get(target, [])


@cached_per_character
def _by_target(character: Model, _key: None) -> dict[str, list[tuple[Carrier, int]]]:
    found: dict[str, list[tuple[Carrier, int]]] = {}
    for carrier in carriers(character):
        for modifier in carrier.owner.modifiers if carrier.owner.active else ():
            found.setdefault(modifier.target, []).append((carrier, modifier.amount))
    return found


@cache
def _carrying_fields(model: type[Model]) -> list[tuple[str, Text]]:
    field_types = field_types_of(model).items()
    return [(name, each.meta.label) for name, each in field_types if issubclass(each.type, HasModifiers)]
