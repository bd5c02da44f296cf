"""A game declares its currencies. Nothing else is money, whatever it is called."""

import re
from typing import NamedTuple

from rules._core.game import Currency, Game, game_of
from rules._model import paths
from rules._model.character import Character
from rules._model.errors import Misuse
from rules._model.fields import Model, Row
from rules._model.parsing import not_among, search_key
from rules._model.roles import field_in_role, value_in_role, with_value_in_role
from rules._model.text import Text, joined


class Price(NamedTuple):
    amount: int
    currency: Currency

    @property
    def text(self) -> Text:
        return joined([self.amount, self.currency.unit], "\u00a0")


def full_id(game: Game[Character], currency: Currency) -> str:
    """Name it among the currencies of all games, as game.currency."""
    return f"{game.id}.{currency.id}"


def label_of(game: Game[Character], currency: Currency) -> Text:
    return paths.field_type_at(game.character(), currency.path).meta.label


def bears_its_name(currency: Currency, name: str) -> bool:
    return search_key(name) in map(search_key, (currency.id, *currency.names))


def currency_named(game: Game[Character], wanted: str) -> Currency:
    for currency in game.money:
        if wanted == full_id(game, currency) or bears_its_name(currency, wanted):
            return currency
    raise Misuse(not_among(wanted, [each.id for each in game.money]))


def currency_options(character: Character) -> list[tuple[str, Text]]:
    """There is nothing to choose in a game that has only one."""
    game = game_of(character)
    return [(each.id, label_of(game, each)) for each in game.money if len(game.money) > 1]


def price_of(game: Game[Character], row: Model) -> Price | None:
    written = value_in_role(row, "price")
    return Price(written, game.money[0]) if isinstance(written, int) else written_price(game, written or "")


def written_price(game: Game[Character], text: str) -> Price | None:
    """Text counts as a price only if it is a number followed by the very name of a currency."""
    if found := re.fullmatch(r"([0-9]{1,6})\s*(\D+)", text.strip()):
        named = (each for each in game.money if bears_its_name(each, found[2]))
        return next((Price(int(found[1]), each) for each in named), None)
    return None


def with_price(game: Game[Character], row: Row, price: Price) -> Row:
    """Write it on a row that has none, if its field can say that currency."""
    field_type = field_in_role(type(row), "price")
    if field_type is None or value_in_role(row, "price") not in (None, ""):
        return row
    if field_type.kind == "line":
        return with_value_in_role(row, "price", f"{price.amount} {price.currency.names[0]}")
    return with_value_in_role(row, "price", price.amount) if price.currency is game.money[0] else row
