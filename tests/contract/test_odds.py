"""The odds shown before a roll are those of the action really played, on every way that its dice can fall."""

import itertools
import random
from collections import Counter
from fractions import Fraction
from math import prod

from rules._core import engine
from rules._core.actions import Participants
from rules._core.context import ActionContext, FirstRoll
from rules._dice.dice import Check
from rules._model.errors import FeuilletError
from tests.contract.samples import any_params, example
from tests.playing import FirstDice

MOST_WAYS = 1296


def plays_of(game, rng):
    """Each action with some parameters, as a function from a context to its report."""
    for character in (example(game), game.character(id="new")):
        for action in [*game.actions, *game.group_actions] * 6:
            raw = any_params(rng, action, character)
            if action in game.actions:
                yield (
                    action.id,
                    lambda context, a=action, c=character, r=raw: engine.perform(a, c, r, context)[1],
                )
            else:
                pair = Participants(
                    (character, example(game))[: 2 if action.who == "pair" else 1], game.shared()
                )
                yield (
                    action.id,
                    lambda context, a=action, p=pair, r=raw: engine.perform_group(a, p, r, context)[1],
                )


def test_odds_are_those_of_the_action_as_played(game):
    compared = Counter()
    for action_id, play in plays_of(game, random.Random(3)):
        try:
            first = engine.dry_run(play, anyway=True)
        except FeuilletError:
            continue
        if not (isinstance(first, FirstRoll) and isinstance(first.roll, Check)) or compared[action_id] >= 2:
            continue
        each_die = [dice for dice in first.roll.pool for _die in range(dice.number)]
        sizes = [dice.faces for dice in each_die]
        if prod(sizes) > MOST_WAYS:
            continue
        ways = itertools.product(
            *((-1, 0, 1) if dice.fate else range(1, dice.faces + 1) for dice in each_die)
        )
        ways = list(ways)
        seen, with_highest = (
            Counter(
                play(ActionContext(FirstDice(faces, then_highest=each), anyway=True)).outcome
                for faces in ways
            )
            for each in (False, game.file is not None)
        )
        if seen != with_highest:  # A later die decides. The manual's examples check such odds.
            continue
        if None not in seen:  # some rules report one line for each character, and no outcome of their own
            shown = {outcome: chance for outcome, chance in first.roll.odds().items() if chance}
            assert shown == {outcome: Fraction(count, prod(sizes)) for outcome, count in seen.items()}, (
                action_id
            )
            compared[action_id] += 1
    assert engine.action_for(game, engine.ActionKind.TEST).id in compared and compared.total() >= 4
