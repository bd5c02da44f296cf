"""Searches for what to buy, what to sell, and what to save for."""

from functools import partial

from PySide6.QtWidgets import QWidget

from rules._core import money
from rules._core.actions import FollowUp
from rules._core.catalogue import CatalogueEntry, Item
from rules._core.goals import goal_of, with_goal
from rules._core.items import Held, belongings_of, name_of
from rules._core.powers import counted_name
from rules._model import limits
from rules._model.character import Goal
from rules._model.fields import Row
from rules._model.roles import quantity_of
from rules._model.text import _, joined
from ui._blocks.catalogue_picker import offered, prepare_purchase, price_params, price_tag, search_entries
from ui._language import tr, translate
from ui._model.view_model import CharacterViewModel
from ui._widgets.popups import Found, SearchPopup, choose_among


def _for_sale(view_model: CharacterViewModel) -> list[tuple[CatalogueEntry, Item]]:
    return [each for path in view_model.game.belongings for each in offered(view_model, path)]


def choose_purchase(view_model: CharacterViewModel, anchor: QWidget) -> None:
    entries, bag = _for_sale(view_model), view_model.game.belongings[0]
    search = partial(search_entries, view_model, entries, bag, partial(prepare_purchase, view_model))
    SearchPopup(anchor, tr("Search, or type any name"), search).open(440, 450)


def prepare_sale(view_model: CharacterViewModel, held: Held) -> None:
    """A row without a price starts from the catalogue's, if that knows its name."""
    namesakes = (item for entry, item in offered(view_model, held.path) if entry.is_named(name_of(held.row)))
    priced = (
        each
        for each in (held.row, *namesakes)
        if isinstance(each, Row) and money.price_of(view_model.game, each)
    )
    params = {"item": held.row.id, "list": held.path, **price_params(view_model, next(priced, held.row))}
    view_model.offer(FollowUp("", "sell", params, of_party=True))


def choose_sale(view_model: CharacterViewModel, anchor: QWidget) -> None:
    found = [
        Found(
            translate(counted_name(each.row)),
            partial(prepare_sale, view_model, each),
            tag=translate(price_tag(view_model, each.row)),
        )
        for each in belongings_of(view_model.model)
        if quantity_of(each.row) > 0
    ]
    choose_among(anchor, tr("What is sold?"), found)


def choose_goal(view_model: CharacterViewModel, anchor: QWidget) -> None:
    def pin(goal: Goal | None) -> None:
        view_model.change(_("Saving for"), lambda character: with_goal(character, goal))

    found = [Found(tr("Stop saving"), partial(pin, None))] if goal_of(view_model.model) else []
    for each in view_model.game.purchases(view_model.model):
        tag = translate(joined([f"{each.held}/{each.cost}", each.unit], " "))
        found.append(Found(translate(each.label), partial(pin, Goal(purchase=each.id)), tag=tag))
    for entry, item in _for_sale(view_model):
        if isinstance(item, Row) and (price := money.price_of(view_model.game, item)):
            goal = Goal(list=entry.list, name=entry.name, price=price.amount, currency=price.currency.id)
            found.append(Found(entry.name, partial(pin, goal), tag=translate(price_tag(view_model, item))))

    def own(typed: str) -> Found:
        name, _space, price = typed.rpartition(" ")
        if not (name and price.isdecimal() and int(price) <= limits.NUMBER):
            return Found(
                typed, partial(choose_goal, view_model, anchor), tr("Type its price after its name.")
            )
        game = view_model.game
        goal = Goal(list=game.belongings[0], name=name, price=int(price), currency=game.money[0].id)
        return Found(name, partial(pin, goal), tag=translate(money.Price(goal.price, game.money[0]).text))

    choose_among(anchor, tr("What are you saving for?"), found, own)


def pursue_goal(view_model: CharacterViewModel, buying: FollowUp) -> None:
    """An item is bought as its catalogue has it."""
    goal = goal_of(view_model.model)
    if goal is None or goal.purchase:
        view_model.offer(buying)
        return
    entries = (entry for entry, _item in offered(view_model, goal.list) if entry.is_named(goal.name))
    if entry := next(entries, None):
        prepare_purchase(view_model, entry)
    else:
        view_model.offer(buying)
