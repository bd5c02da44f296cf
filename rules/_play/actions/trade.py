"""Buying and selling. The money and the item move together, as one record."""

from contextlib import suppress

from pydantic import JsonValue

from rules._core import catalogue, items, money
from rules._core.actions import Report, ReportEntry
from rules._core.context import ActionContext
from rules._core.game import Game, game_of
from rules._core.goals import goal_of, with_goal
from rules._core.money import Price
from rules._model import paths
from rules._model.character import Character
from rules._model.errors import FeuilletError, Misuse, Refused
from rules._model.field_types import field_types_of
from rules._model.fields import REQUIRED, Params, Row, count, data, line
from rules._model.parsing import not_among
from rules._model.text import Text, _, joined
from rules._model.validation_messages import excerpt
from rules._party.loaded_party import LoadedParty
from rules._play.action import Effect, FieldTypes, PartyAction, Request, Subjects


def _lists(character: Character) -> list[tuple[str, Text]]:
    return [(path, paths.label_at(character, path)) for path in game_of(character).belongings]


def _belongings(character: Character) -> list[tuple[str, Text]]:
    return [(each.row.id, paths.row_name(each.row)) for each in items.belongings_of(character)]


class Deal(Params):
    quantity: int = count(_("Quantity"), 1, low=1)
    price: int | None = count(_("Price of one"), None)
    currency: str | None = line(_("Money"), None, among=money.currency_options, empty=_("That of its price"))


class Buy(Deal):
    list: str = line(_("List"), REQUIRED, among=_lists, internal=True)
    name: str = line(_("Name"), REQUIRED, internal=True)
    entry: dict[str, JsonValue] = data(_("Entry"), dict)  # its fields, so that a replay needs no catalogue


class Sell(Deal):
    item: str = line(_("Item"), REQUIRED, among=_belongings, internal=True)
    list: str = line(_("List"), internal=True)


def buy(loaded: LoadedParty, subjects: Subjects, params: Buy, context: ActionContext) -> Effect:
    buyer, name = loaded.participant(subjects.ids[0]), params.name.strip()
    if params.list not in buyer.game.belongings:
        raise Misuse(not_among(params.list, list(buyer.game.belongings)))
    if not name:
        raise Misuse(_("Say what is bought."))
    row = catalogue.item_of(buyer.game, catalogue.CatalogueEntry(params.list, name, values=params.entry))
    assert isinstance(row, Row)
    each = _price_of_one(buyer.game, row, params)
    total, held = (
        each._replace(amount=each.amount * params.quantity),
        paths.get(buyer.character, each.currency.path),
    )
    if total.amount > held:
        short = {
            "name": _counted(name, params.quantity),
            "cost": total.text,
            "held": each._replace(amount=held).text,
        }
        context.forbid(_("“{name}” costs {cost}, and there is only {held} to pay with.", **short))
    character, paid = _move_money(buyer.character, total, -min(total.amount, max(0, held)))
    row = money.with_price(buyer.game, row, each)
    character = items.add_copies(character, params.list, row, params.quantity, context.new_id)
    if (goal := goal_of(character)) and (goal.list, goal.name) == (params.list, name):
        character = with_goal(character, None)
    spent, things = held - paths.get(character, each.currency.path), _counted(name, params.quantity)
    lines = [_("Bought: {things}, for {cost}.", things=things, cost=total.text), paid]
    if spent < total.amount:
        lines.append(_("{cost} is left unpaid.", cost=each._replace(amount=total.amount - spent).text))
    thing = joined([_("Bought: {name}", name=things), each._replace(amount=spent).text], " · ")
    report = Report(lines, {"paid": spent}, thing=thing)
    return loaded.with_character(buyer.id, character), [
        ReportEntry(character.title, report, (), subjects.ids)
    ]


def sell(loaded: LoadedParty, subjects: Subjects, params: Sell, context: ActionContext) -> Effect:
    seller = loaded.participant(subjects.ids[0])
    held = items.belonging_named(seller.character, params.item, params.list)
    character = items.remove_copies(seller.character, held, params.quantity)
    each = _price_of_one(seller.game, held.row, params)
    total, things = (
        each._replace(amount=each.amount * params.quantity),
        _counted(paths.row_name(held.row), params.quantity),
    )
    character, earned = _move_money(character, total, total.amount)
    told = _("Sold: {things}, for {cost}.", things=things, cost=total.text)
    thing = joined([_("Sold: {name}", name=things), total.text], " · ")
    report = Report([told, earned], {"earned": total.amount}, thing=thing)
    return loaded.with_character(seller.id, character), [
        ReportEntry(character.title, report, (), subjects.ids)
    ]


def _price_of_one(game: Game[Character], row: Row, deal: Deal) -> Price:
    """No game here gives a rate, so a price in one currency says nothing of another."""
    written = money.price_of(game, row)
    if deal.currency:
        currency = money.currency_named(game, deal.currency)
    elif written or len(game.money) == 1:
        currency = written.currency if written else game.money[0]
    else:
        raise Refused(_("Say the price, and in which money."))
    if deal.price is not None:
        return Price(deal.price, currency)
    if written is None or written.currency is not currency:
        raise Refused(_("Say the price of “{name}”.", name=paths.row_name(row)))
    return written


def _move_money(character: Character, price: Price, amount: int) -> tuple[Character, Text]:
    path = price.currency.path
    before, label = paths.get(character, path), paths.field_type_at(character, path).meta.label
    return paths.add(character, path, amount), _(
        "{name}: {before} → {after}.", name=label, before=before, after=before + amount
    )


def _counted(name: Text, quantity: int) -> Text:
    return name if quantity == 1 else joined([name, f"×{quantity}"], "\u00a0")


def _price_to_ask(_loaded: LoadedParty, request: Request) -> FieldTypes:
    """A form that is given no price starts by asking for it."""
    is_asked = bool(request.on) and "price" not in request.params
    return {"price": field_types_of(Deal)["price"]._replace(required=True)} if is_asked else {}


def _title_of_buying(_loaded: LoadedParty, request: Request) -> Text:
    name = request.params.get("name")
    return _("Buy “{name}”", name=excerpt(name)) if name else BUY.label


def _title_of_selling(loaded: LoadedParty, request: Request) -> Text:
    wanted, path = (str(request.params.get(each, "")) for each in ("item", "list"))
    for seller in loaded.participants(request.on[:1]):
        with suppress(FeuilletError):
            return _(
                "Sell “{name}”",
                name=paths.row_name(items.belonging_named(seller.character, wanted, path).row),
            )
    return SELL.label


BUY: PartyAction[Buy] = PartyAction(
    "buy",
    _("Buy"),
    Buy,
    buy,
    "one",
    verb=_("Buy"),
    public="changes",
    needs_party=False,
    yields_to_games=True,
    more_params=_price_to_ask,
    title=_title_of_buying,
    fetches="entry",
)
SELL: PartyAction[Sell] = PartyAction(
    "sell",
    _("Sell"),
    Sell,
    sell,
    "one",
    verb=_("Sell"),
    public="changes",
    needs_party=False,
    yields_to_games=True,
    more_params=_price_to_ask,
    title=_title_of_selling,
)
