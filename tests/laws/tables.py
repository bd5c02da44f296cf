"""A table of any game, and made-up requests for every action that can be played at it."""

import random
from contextlib import suppress
from itertools import count, product

from rules._core import engine
from rules._core.catalogue import FOES
from rules._core.context import RandomDice
from rules._core.game import game_of
from rules._core.powers import step_actions
from rules._model import paths
from rules._model.character import Counter, TemporaryState
from rules._model.errors import FeuilletError, Invalid
from rules._model.field_types import field_types_of
from rules._model.fields import Row
from rules._model.parsing import read
from rules._party import foes
from rules._party.conditions import conditions_of
from rules._party.loaded_party import LoadedParty, Participant
from rules._party.party import Encounter, Evening, Loot, Member, Party, PartyLore
from rules._play import lookup
from rules._play.action import Request
from rules._play.actions.sheets import gauge_request
from rules._play.runner import resolve
from tests.contract.samples import any_value, concrete, example
from tests.playing import RUNNER, context
from tools.samples import field_paths
from ui._catalogues import built_in, started_from


def table_of(game):
    """Two members, a companion, two foes, and something in each of the party's lists."""
    rations = [Counter(id="own", name="Rations", value=30)]
    model = example(game).replace(portrait="", portrait_framing="", counters=rations)
    model = model.replace(temporary_states=[TemporaryState(id="wet", name="Wet")])
    model = with_powers(model)
    ana, bor, rat, spy = (model.replace(id=name.lower(), name=name) for name in ("Ana", "Bor", "Rat", "Spy"))
    rat, spy = (foes.copy_of(each).replace(id=each.id, important=True) for each in (rat, spy))
    party = Party(
        id="table",
        members=[Member(id=each.id, name=each.name, path=f"{each.name}.json") for each in (ana, bor)],
        foes=[rat, spy],
        bestiary=[rat.replace(id="kept")],
        encounters=[
            Encounter(
                id="crypt", name="Crypt", foes=[rat.replace(id="waiting")], loot=[Loot(id="key", name="Key")]
            )
        ],
        counters=[Counter(id="purse", name="Rations", value=90)],
        loot=[Loot(id="amber", name="Amber", quantity=9)],
        lore=[
            PartyLore(id="host", name="Host", foe="kept"),
            PartyLore(id="letter", kind="clue", name="Letter", text="Signed @[Host](host)"),
            *(PartyLore(id=f"clock{each}", kind="clock", name=f"Tide {each}") for each in range(3)),
        ],
        evenings=[Evening(id="2001-01-01", account="We met @[Host](host).")],
    )
    loaded = LoadedParty(party, {each.id: Participant(each.id, each) for each in (ana, bor)})
    return resolve(loaded, Request("party", "add_companion", ("bor",), {"name": "Pip"}), context())[0]


def with_powers(character):
    """Give it money, and for each step that the editor offers, an item that plays it on several targets."""
    game, rng = game_of(character), random.Random(3)
    character = paths.put(character, game.money[0].path, 500)
    model = paths.field_type_at(character, bag := game.belongings[0]).type
    for action in step_actions(game).values():
        needed = {name: each for name, each in field_types_of(action.params).items() if each.required}
        params = {
            name: 2
            if each.kind == "number"
            else any_value(rng, each.with_meta(among=None), character) or "Wet"
            for name, each in needed.items()
            if not each.meta.role
        }
        use = {"action": action.id, "params": params, "targets": "several", "kept": True}
        character = paths.append(
            character, bag, read(model, {"id": action.id, "name": action.id, "use": use})
        )
    return character


def every_action(game):
    """Each is a request that has no rows and no parameters yet."""
    return [
        *(Request("party", name) for name in lookup.PARTY_ACTIONS),
        *(Request("character", name) for name in engine.actions_of(game)),
        *(Request("group", each.id, game=game.key) for each in game.group_actions),
    ]


def parameters_of(loaded, request):
    return lookup.action_of(loaded, request).parameters(loaded, request)


def rows_in(model):
    for value in model.__dict__.values():
        if isinstance(value, tuple):
            yield from (each for each in value if isinstance(each, Row) and not each.read_in_bulk)


def made_up(rng, game, loaded, bare, on=None):
    """The request, with random rows and parameters. Words are drawn from what is at the table."""
    ids = loaded.ids()
    if on is None:
        on = rng.sample(ids, min(len(ids), rng.choice([0, 1, 1, 1, 2, 2])))
    sheets = [loaded.stored(each).character for each in on or ids[:1]] or [game.character()]
    if len(sheets) > 1 and bare.mode == "character":  # As in the form, nobody's own rows are offered.
        sheets = [game.character()]
    words = [row.id for model in (loaded.party, sheets[0]) for row in rows_in(model)]
    words = [rng.choice(words), rng.choice(words), rng.choice(list(game.derive(sheets[0]))), game.id, "2D6"]
    request = bare._replace(on=tuple(on))
    field_types = {}
    for hint in ({}, {"game": game.id}):
        with suppress(FeuilletError):
            field_types = field_types or parameters_of(loaded, request._replace(params=hint))
    params = {"game": game.id} if "game" in field_types else {}
    for name, field_type in field_types.items():
        meta = field_type.meta
        if name in params or field_type.kind == "data" or not (field_type.required or rng.random() < 0.25):
            continue
        is_word = field_type.kind == "line" and not (meta.among or meta.suggest)
        params[name] = (
            rng.choice(words) if is_word else any_value(rng, field_type, sheets[-1 if meta.of_target else 0])
        )
    if "list" in params and "entry" in field_types:
        entry = rng.choice(built_in(game.key).entries)
        params = {"list": entry.list, "name": entry.name, "entry": dict(entry.values)}
    return request._replace(params={name: value for name, value in params.items() if value is not None})


def each_choice_of(loaded, bare):
    """One request for each value that a needed parameter offers, with all its boxes ticked."""
    request = bare._replace(on=("ana", "bor"))
    with suppress(FeuilletError):
        field_types = parameters_of(loaded, request)
        ticked = {name: True for name, each in field_types.items() if each.kind == "flag"}
        for name, each in field_types.items():
            offered = (
                each.meta.among(loaded.stored("ana").character) if each.required and each.meta.among else ()
            )
            yield from (request._replace(params={**ticked, name: value}) for value, _label in offered)


def attempt(rng, loaded, request):
    """What playing it gave, or None if it was refused."""
    try:
        return RUNNER.run(loaded, request, RandomDice(rng.randint))
    except FeuilletError:
        return None


def unusual_tables(rng, game):
    """Some actions need what play seldom reaches, such as a coma. Each table has Ana in one such case."""
    loaded = table_of(game)
    ana, serial = loaded.stored("ana").character, count()
    blank = game.character(id="ana", name="Ana")
    starts = built_in(game.key).starting_points
    for sheet in (blank, *(started_from(blank, each, lambda: f"s{next(serial)}") for each in starts)):
        yield loaded.put("ana", sheet)
    for entry in [each for each in built_in(game.key).entries if each.list == FOES][:4]:
        yield loaded.put("ana", foes.make_foe(game, entry).character.replace(id="ana", name="Ana"))
    requests = [Request("character", each.action, ("ana",), each.params) for each in conditions_of(game)]
    for place, gauge in enumerate(game.summary(ana).gauges):
        requests += [gauge_request(loaded.stored("ana"), place, left) for left in (0, max(0, gauge.max - 1))]
    for entry in built_in(game.key).entries:
        params = {"list": entry.list, "name": entry.name, "entry": dict(entry.values)}
        requests.append(Request("party", "take", ("ana",), params))
    for request in requests[:40] + rng.sample(requests, min(30, len(requests))):
        if played := attempt(rng, loaded, request._replace(anyway=True)):
            yield played.loaded
            if later := attempt(rng, played.loaded, Request("kind", "end_turn", ("ana",))):
                yield later.loaded
    for pattern, field_type in field_paths(type(ana)):
        values = {"number": [0, 99], "flag": [False, True]}.get(field_type.kind, [])
        for path, value in product(concrete(ana, pattern)[:1], values):
            with suppress(Invalid):
                yield loaded.put("ana", paths.put(ana, path, value))
