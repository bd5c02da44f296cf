"""A table of any game, and made-up requests for every action that can be played at it."""

from contextlib import suppress

from rules._core import engine
from rules._core.context import RandomDice
from rules._model import paths
from rules._model.character import Counter
from rules._model.errors import FeuilletError, Invalid
from rules._model.fields import Model, Row
from rules._party import foes
from rules._party.loaded_party import LoadedParty, Participant
from rules._party.party import Encounter, Loot, Member, Party
from rules._play import lookup
from rules._play.action import Request
from tests.contract.samples import any_value, concrete, example
from tests.playing import RUNNER
from tools.samples import field_paths
from ui._catalogues import built_in


def table_of(game):
    """Two members, two foes, and something in each of the party's lists."""
    model = example(game).replace(portrait="", portrait_framing="")
    ana, bor, rat, spy = (model.replace(id=name.lower(), name=name) for name in ("Ana", "Bor", "Rat", "Spy"))
    rat, spy = (foes.copy_of(each).replace(id=each.id, important=True) for each in (rat, spy))
    party = Party(
        id="table",
        members=[Member(id=each.id, name=each.name, path=f"{each.name}.json") for each in (ana, bor)],
        foes=[rat, spy],
        bestiary=[rat.replace(id="kept")],
        encounters=[Encounter(id="crypt", name="Crypt", foes=[rat.replace(id="waiting")])],
        counters=[Counter(id="purse", name="Rations", value=90)],
        loot=[Loot(id="amber", name="Amber", quantity=9)],
    )
    return LoadedParty(party, {each.id: Participant(each.id, each) for each in (ana, bor)})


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
            rng.choice(words)
            if is_word
            else any_value(rng, field_type, sheets[0 if bare.game and not meta.of_target else -1])
        )
    if "list" in params and "entry" in field_types:
        entry = rng.choice(built_in(game.key).entries)
        params = {"list": entry.list, "name": entry.name, "entry": dict(entry.values)}
    return request._replace(params={name: value for name, value in params.items() if value is not None})


def attempt(rng, loaded, request):
    """What playing it gave, or None if it was refused."""
    try:
        return RUNNER.run(loaded, request, RandomDice(rng.randint))
    except FeuilletError:
        return None


def edited_at_random(rng, loaded, row_id, times=1):
    """Some actions need a state that play seldom reaches, such as a lamp that is out."""
    character = loaded.stored(row_id).character
    fields = [
        (path, field_type)
        for pattern, field_type in field_paths(type(character))
        if field_type.kind in ("number", "flag", "choice") and not issubclass(field_type.type, Model)
        for path in concrete(character, pattern)
    ]
    for path, field_type in rng.sample(fields, min(times, len(fields))):
        with suppress(Invalid):
            character = paths.put(character, path, any_value(rng, field_type, character))
    return loaded.put(row_id, character)
