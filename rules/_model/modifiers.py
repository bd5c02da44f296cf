"""What a thing does: the modifiers that it carries, and the action that uses it up."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple, Self

from pydantic import JsonValue

from rules._model.caching import cached_per_character
from rules._model.field_types import field_types_of
from rules._model.fields import Model, data, line, many, number, optional_part
from rules._model.text import Text, _

MOST_ON_A_ROW = 20


class RowModifier(Model):
    target: str = line(_("Applies to"))  # a derived number's path, without "derived."
    amount: int = number(_("Value"), signed=True)


class HasModifiers(Model):
    """A row of one of a character's lists, or a part of it such as the armour worn. It has a `name`."""

    modifiers: tuple[RowModifier, ...] = many(
        _("Effects"), MOST_ON_A_ROW, omit_empty=True, hint=_("What it adds to a derived value or to a roll.")
    )

    @property
    def active(self) -> bool:
        """Whether its modifiers count now. A list overrides this with its own rule: worn, under way…"""
        return bool(self.__dict__.get("quantity", 1))


class Use(Model):
    action: str = line(_("Action"))
    params: dict[str, JsonValue] = data(_("Parameters"), dict, omit_empty=True)
    dice: str = line(_("Dice"), omit_empty=True)  # rolled for the action's amount


class Consumable(Model):
    """A row that can be used up: one of its `quantity` if it has that field, or else the whole row."""

    use: Use | None = optional_part(_("When used"))

    def used_once(self) -> Self | None:
        return self.replace(quantity=self.__dict__["quantity"] - 1) if "quantity" in self.__dict__ else None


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
