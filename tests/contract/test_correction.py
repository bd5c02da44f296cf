"""Correcting a record gives the same files as playing the corrected evening from the start."""

import itertools
import random
import re
from contextlib import suppress
from pathlib import Path

import pytest

from desktop._storage.file_format import FileContent, decode, encode
from rules._core import engine
from rules._core.actions import ActionKind
from rules._core.context import RandomDice
from rules._model.errors import FeuilletError, Misuse
from rules._party.loaded_party import LoadedParty, Participant
from rules._party.party import Member, Party
from rules._party.record import summary_of
from rules._play.action import Request
from rules._play.actions.sheets import adjustable
from rules._play.correction import CannotReplay, correct, request_of
from rules._registry import load_game
from tests.contract.samples import any_params, example
from tests.playing import RUNNER, run
from ui._language import set_language, translate


class SameDice:
    """A request's dice depend on its place in the evening alone, so that two evenings can be compared."""

    def __init__(self, place):
        self.place, self.groups = place, itertools.count()

    def faces(self, dice):
        return RandomDice(random.Random(f"{self.place} {next(self.groups)}").randint).faces(dice)

    def finish(self):
        pass


def start(game):
    members = {key: Participant(key, example(game).replace(id=key, name=key)) for key in ("ana", "bor")}
    return LoadedParty(Party(id="p", members=[Member(id=key, name=key) for key in members]), members)


def any_request(rng, game, loaded):
    who, draw = rng.choice(loaded.ids()), rng.random()
    character = loaded.participant(who).character
    if draw < 0.3:
        kind = rng.choice([ActionKind.DAMAGE, ActionKind.DAMAGE, ActionKind.HEAL])
        on = tuple(rng.sample(loaded.ids(), rng.choice([1, 2])))
        return Request("kind", kind, on, {"amount": rng.choice([1, 2, 3, 13, 31])}, anyway=True)
    if draw < 0.55:
        action = rng.choice(list(engine.actions_of(game).values()))
        return Request("character", action.id, (who,), any_params(rng, action, character), anyway=draw < 0.4)
    if draw < 0.65:
        action = rng.choice(game.group_actions)
        on = tuple(rng.sample(loaded.ids(), 2))
        return Request("group", action.id, on, any_params(rng, action, character), game.id, anyway=True)
    if draw < 0.7 and (gauges := adjustable(loaded.participant(who))):
        return Request("party", "adjust", (who,), {rng.choice(list(gauges)): rng.randrange(3)})
    return rng.choice(
        [
            Request("party", "add_foe", params={"game": game.id, "name": "Rat"}),
            Request("party", "initiative"),
            Request("party", "set_initiative", (who,), {"value": rng.randrange(20)}),
            Request("party", "remove", (loaded.ids()[-1],) if loaded.party.foes else ()),
            *[Request("party", "next_turn")] * 5,
        ]
    )


def played(game, evening):
    loaded = start(game)
    for place, request in evening.items():
        loaded = RUNNER.run(loaded, request, SameDice(place), f"r{place}").loaded
    return loaded


def files(loaded):
    return [
        encode(FileContent(each))
        for each in (loaded.party, *(one.character for one in loaded.members.values()))
    ]


def reopened(loaded):
    party, *members = (decode(data, Path("x")).value for data in files(loaded))
    return LoadedParty(party, {each.id: Participant(each.id, each) for each in members})


@pytest.mark.parametrize("seed", range(4))
def test_a_correction_equals_the_evening_played_right(game, seed):
    rng, loaded, evening = random.Random(seed), start(game), {}
    for place in range(48):
        try:
            loaded = RUNNER.run(
                loaded, request := any_request(rng, game, loaded), SameDice(place), f"r{place}"
            ).loaded
            evening[place] = request
        except FeuilletError:
            continue
    loaded, compared = reopened(loaded), 0
    for place, record in rng.sample(
        list(zip(evening, loaded.party.records, strict=True)), min(14, len(evening))
    ):
        request = request_of(record)
        changed = request._replace(params={**request.params, "amount": rng.randint(1, 20)})
        wanted = changed if "amount" in request.params and rng.random() < 0.8 else None
        right = {
            key: wanted if key == place else each for key, each in evening.items() if key != place or wanted
        }
        try:
            expected = played(game, right)
        except FeuilletError:
            with suppress(FeuilletError):
                assert correct(RUNNER, loaded, record, wanted).dropped
            continue
        try:
            found, dropped = correct(RUNNER, loaded, record, wanted)
        except CannotReplay as error:  # the only thing that may be in the way here
            assert "dice would be needed" in translate(error.message)
            continue
        if dropped:
            assert re.search(
                "dice would be needed|no longer happens|it followed from", why := translate(dropped[0])
            ), why
            continue
        assert files(found) == files(expected)
        compared += 1
    assert compared >= 3


def test_a_record_is_worded_in_the_readers_language(game):
    rng, loaded = random.Random(9), start(game)
    for place in range(60):
        try:
            result = RUNNER.run(loaded, any_request(rng, game, loaded), SameDice(place))
        except FeuilletError:
            continue
        loaded = result.loaded
        for language in ("fr", "en"):
            set_language(language)
            stored = summary_of(result.record)
            assert [translate(each) for each in (stored.headline, stored.who, stored.text)] == [
                translate(each) for each in (result.summary.headline, result.summary.who, result.summary.text)
            ]
    assert len(loaded.party.records) > 20


def test_dice_that_are_left_over_are_refused():
    loaded = start(load_game("terry"))
    with pytest.raises(Misuse):
        run(loaded, "test", "ana", stat="mental", dice=[10, 20])
    loaded = run(loaded, "test", "ana", "bor", stat="mental", dice=[10, 20])
    (record,) = loaded.party.records
    with pytest.raises(CannotReplay):  # Bor would be given Ana's die.
        correct(RUNNER, loaded, record, request_of(record)._replace(on=("bor",)))
