"""The law of goods.

No coin changes its currency or its number, and no item loses a word, by changing hands. None of an item
counts for nothing.
"""

import random
from collections import Counter as Tally
from contextlib import suppress
from pathlib import Path

import pytest

import desktop
from desktop._storage import disk
from desktop._storage.file_format import FileContent, encode, load
from desktop._storage.parties import load_members, loaded_party
from rules._core import catalogue, engine, items, money
from rules._model import paths
from rules._model.character import NOT_MONEY, Counter
from rules._model.errors import FeuilletError
from rules._model.roles import key_in_role, quantity_of, value_in_role, with_value_in_role
from rules._party.loaded_party import LoadedParty, Participant
from rules._party.party import Member, Party
from rules._play.action import Request
from rules._registry import load_game
from tests.desktop.board import undo_all
from tests.games import EVERY_GAME, installed
from tests.laws.tables import attempt
from tests.using import wait_until_saved
from ui._catalogues import built_in

TRINKET = "Trinket"  # what is bought and sold; everything else only changes hands
LOOK_ALIKES = ["Pièces de rechange", "Or des fous", "Gold leaf", "Monnaie de singe"]


def owner_in(game):
    """It has each thing of its catalogue, with a note, and some of each currency."""
    character = game.character(id=game.id, name=game.id, creating=False)
    entries = [each for each in built_in(game.key).entries if each.list in game.belongings]
    for at, entry in enumerate(entries):
        row = catalogue.item_of(game, entry, f"own{at}").replace(name=f"{game.id} {at}")
        row = with_value_in_role(row, "note", f"<b>{at}</b> d’{game.id}")
        character = paths.append(character, entry.list, row)
    for currency in game.money:
        character = paths.put(character, currency.path, 100)
    return character


def mixed_table():
    owners = [owner_in(load_game(installed(each))) for each in EVERY_GAME]
    members = {each.id: Participant(each.id, each) for each in owners}
    currencies = [money.full_id(each.game, one) for each in members.values() for one in each.game.money]
    counters = [
        Counter(id=f"c{at}", name="Trésor", value=90, currency=each) for at, each in enumerate(currencies)
    ]
    counters += [Counter(id=f"n{at}", name=name, value=90) for at, name in enumerate(LOOK_ALIKES)]
    seats = [
        Member(id=each.id, name=each.name, path=f"{each.id}.json", character_id=each.id) for each in owners
    ]
    return LoadedParty(Party(id="table", members=seats, counters=counters), members)


def stock_of(loaded):
    """Count each currency, each other counter and each item, wherever they are."""
    stock, counters, rows = Tally(), list(loaded.party.counters), list(loaded.party.loot)
    for member in loaded.members.values():
        counters += member.character.counters
        rows += [each.row for each in items.belongings_of(member.character)]
        for currency in member.game.money:
            stock[money.full_id(member.game, currency)] += paths.get(member.character, currency.path)
    for each in counters:
        stock[each.name if each.currency in ("", NOT_MONEY) else each.currency] += each.value
    for each in rows:
        stock[each.name if each.name == TRINKET else (each.name, value_in_role(each, "note"))] += quantity_of(
            each
        )
    return {key: count for key, count in stock.items() if count}


def any_deal(rng, loaded):
    """Return a request, and how it should change the stock."""
    member = rng.choice(list(loaded.members.values()))
    on, quantity, price = (member.id,), rng.choice([1, 1, 2, 3]), rng.choice([0, 3, 7, 60])
    currency, held = rng.choice(member.game.money), list(items.belongings_of(member.character))
    deal = {"quantity": quantity, "price": price, "currency": currency.id}
    bought = {TRINKET: quantity, money.full_id(member.game, currency): -quantity * price}
    counter, some = rng.choice(loaded.party.counters).id, tuple(rng.sample(list(loaded.members), 3))
    deals = [
        (Request("party", "share", some, {"counter": counter, "amount": 10}), {}),
        (Request("party", "collect", on, {"counter": counter, "amount": quantity}), {}),
        (
            Request(
                "party", "buy", on, {"list": rng.choice(member.game.belongings), "name": TRINKET, **deal}
            ),
            bought,
        ),
    ]
    for path, row in rng.sample(held, min(2, len(held))):
        deals.append((Request("party", "take_back", on, {"item": row.id, "list": path, "quantity": 1}), {}))
    for path, row in [each for each in held if each.row.name == TRINKET][:1] * 2:
        sold = {key: -count for key, count in bought.items()}
        deals.append((Request("party", "sell", on, {"item": row.id, "list": path, **deal}), sold))
    for loot in rng.sample(loaded.party.loot, min(2, len(loaded.party.loot))):
        deals.append((Request("party", "give", on, {"item": loot.id, "quantity": 1}), {}))
    return rng.choice(deals)


def moved(stock, change):
    totals = {key: stock.get(key, 0) + change.get(key, 0) for key in (*stock, *change)}
    return {key: count for key, count in totals.items() if count}


def test_random_deals_make_and_lose_nothing():
    rng, loaded, done = random.Random(22), mixed_table(), Tally()
    stock = stock_of(loaded)
    for _deal in range(350):
        request, change = any_deal(rng, loaded)
        if played := attempt(rng, loaded, request):
            loaded, stock = played.loaded.with_party(records=()), moved(stock, change)
            done[request.action] += 1
            assert stock_of(loaded) == stock, request
    assert len(done) == 6 and min(done.values()) > 5


def things_of(character):
    return Tally(
        (path, row.model_dump_json(exclude={"id", key_in_role(type(row), "quantity")}))
        for path, row in items.belongings_of(character)
        for _each in range(quantity_of(row))
    )


def test_an_item_comes_home_whole_through_any_hands(game_id):
    rng, loaded = random.Random(1), mixed_table()
    start = loaded.members[game_id].character
    others = [each.character for key, each in loaded.members.items() if key != game_id]
    owner, ids = start, (f"id{at}" for at in range(9999))
    for held in items.belongings_of(start):
        owner, loot = items.take_out(owner, held, quantity_of(held.row), "")
        for holder in rng.sample(others, 3):
            holder, quantity = items.put_in(holder, loot, loot.quantity, ids.__next__), loot.quantity
            received = [each for each in items.belongings_of(holder) if each.row.name == loot.name]
            assert sum(quantity_of(each.row) for each in received) == quantity
            loot = items.take_out(holder, received[0], 1, "")[1].replace(quantity=quantity)
        owner = items.put_in(owner, loot, loot.quantity, ids.__next__)
    assert things_of(owner) == things_of(start) and len(things_of(start)) > 3


def test_none_of_an_item_counts_for_nothing(game_id):
    game = load_game(game_id)
    blank = game.character(id="blank", creating=False)

    def facts(character):
        numbers = {path: each.value for path, each in game.derive(character).items()}
        return numbers, game.summary(character), engine.states_of(game, character)

    for path, row in items.belongings_of(owner_in(game)):
        if key_in_role(type(row), "quantity"):
            none = paths.append(blank, path, with_value_in_role(row, "quantity", 0))
            assert facts(none) == facts(blank), row.name


class Killed(BaseException):
    pass


@pytest.fixture
def saved_table(tmp_path):
    loaded = mixed_table()
    for name, value in {
        "party": loaded.party,
        **{key: each.character for key, each in loaded.members.items()},
    }.items():
        (tmp_path / f"{name}.json").write_bytes(encode(FileContent(value)))
    return tmp_path / "party.json"


def on_disk(file):
    party = load(file).value
    return loaded_party(party, load_members(file, party, list)[0])


def test_a_kill_and_a_restart_leave_a_deal_whole_or_undone(saved_table, cli, monkeypatch):
    rng, real, torn = random.Random(5), disk.write_whole, 0
    loaded = on_disk(saved_table)
    for _deal in range(14):
        stock, (request, change), writes = stock_of(loaded), any_deal(rng, loaded), [rng.randrange(1, 4)]

        def write(path, *args, writes=writes, **options):
            writes[0] -= Path(path).parent == saved_table.parent
            if not writes[0]:
                raise Killed
            real(path, *args, **options)

        words = [f"{name}={value}" for name, value in request.params.items()]
        with monkeypatch.context() as patch, suppress(Killed):
            patch.setattr(disk, "write_whole", write)
            desktop.main(
                ["do", str(saved_table), request.action, *words, *(f"--on={each}" for each in request.on)]
            )
        torn += not writes[0]
        cli("do", saved_table, "roll", "dice=1d6")  # Whatever is played next finishes the deal first.
        loaded = on_disk(saved_table)
        assert stock_of(loaded) in (stock, moved(stock, change)), request
    assert torn > 3


def test_undoing_deals_gives_everything_back(saved_table, launch, qtbot):
    rng, window = random.Random(6), launch(saved_table)
    controller, workspace, start = window.view.controller, window.workspace, on_disk(saved_table)
    stocks = [stock_of(start)]
    for _step in range(60):
        if len(stocks) > 1 and rng.random() < 0.3:
            workspace.undo()
            stocks.pop()
        else:
            request, change = any_deal(rng, controller.loaded)
            with suppress(FeuilletError):
                workspace.perform(controller.action(request))
                stocks.append(moved(stocks[-1], change))
        assert stock_of(controller.loaded) == stocks[-1]
    assert len(stocks) > 8
    wait_until_saved(qtbot, window)
    undo_all(qtbot, window)
    assert on_disk(saved_table) == start
