"""Plays an encounter many times, on copies and by the real rules, to estimate how it would go.

Everyone makes their best usual attack at a random enemy who is standing, and that enemy makes its best
reaction. Nobody heals, flees or uses a power, and whoever falls stays down.
"""

from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from math import sqrt
from statistics import median_low
from typing import NamedTuple

from rules._core import engine
from rules._core.actions import ActionKind
from rules._core.context import ActionContext, RandomDice
from rules._core.game import Defender, Game, Move
from rules._model.character import Character
from rules._model.errors import FeuilletError, Refused
from rules._model.text import Text, _
from rules._party import foes
from rules._party.acting import act
from rules._party.health import health_share
from rules._party.loaded_party import LoadedParty, Participant
from rules._party.party import Foe, Party
from rules._play.action import Effect, OpenParams, Subjects
from rules._play.boosts import play_with_boosts
from rules._play.game_actions import play_rule

USUAL_FIGHTS, MOST_FIGHTS, MOST_ROUNDS = 200, 100_000, 30


class Outcome(NamedTuple):
    is_won: bool
    is_decided: bool
    rounds: int
    fallen: frozenset[str]


class Forecast(NamedTuple):
    fights: int
    wins: int
    undecided: int
    rounds: int  # the median
    falls: list[tuple[Text, int]]  # for each member and companion, the fights in which it fell

    @property
    def margin(self) -> float:
        """Return half the width of Wilson's 95% interval, which still means something near 0 and 1."""
        share, z = self.wins / self.fights, 1.96
        return (
            z
            * sqrt(share * (1 - share) / self.fights + (z / self.fights / 2) ** 2)
            / (1 + z**2 / self.fights)
        )


def why_not(loaded: LoadedParty, against: Sequence[Foe]) -> Text:
    """Say what prevents a forecast, if anything does."""
    known = [each for each in against if each.known]
    games = {loaded.stored(each).game for each in loaded.everyone()}
    games |= {Participant("", each.character).game for each in known}
    if not loaded.everyone() or all(each.ally for each in known):
        return _("A forecast needs members who are present, and foes.")
    if len(games) > 1:
        return _("A forecast needs everyone to play the same game.")
    if (game := games.pop()).tactic is None or not any(each.who == "pair" for each in game.group_actions):
        return _("The rules of {game} leave the outcome of a fight to the table.", game=game.info.title)
    return ""


class Forecaster:
    def __init__(
        self, loaded: LoadedParty, against: Sequence[Foe], between: Callable[[int, int], int]
    ) -> None:
        if why := why_not(loaded, against):
            raise Refused(why)
        self._between, self._outcomes = between, list[Outcome]()
        self._serial = count()
        self._start = _table_of_copies(loaded, against)
        self._game: Game[Character] = self._start.participants()[0].game
        self._rules = {each.id: each for each in self._game.group_actions}
        self._end_turn = engine.action_for(self._game, ActionKind.END_TURN)
        self._hostile = {each.id for each in self._start.participants() if each.hostile}
        self._ordinary = {each.character.id for each in self._start.participants() if each.ordinary}

    @property
    def played(self) -> int:
        return len(self._outcomes)

    def so_far(self) -> Forecast:
        outcomes, fell = self._outcomes, Counter(key for each in self._outcomes for key in each.fallen)
        return Forecast(
            len(outcomes),
            sum(each.is_won for each in outcomes),
            sum(not each.is_decided for each in outcomes),
            median_low(each.rounds for each in outcomes),
            [
                (self._start.name_of(key), fell[key])
                for key in self._start.ids()
                if self._start.is_a_players(key)
            ],
        )

    def play(self, fights: int) -> Iterator[None]:
        """Pause after each attack and each end of turn, so that a window stays quick meanwhile."""
        while self.played < fights:
            yield from self._play_one()

    def attack(self, loaded: LoadedParty, actor: str, target: str, blows_met: int = 0) -> LoadedParty:
        """Play the best attack that the rules allow. With none, the turn is lost."""
        assert self._game.tactic
        attacker, victim = loaded.participant(actor), loaded.participant(target)
        for move in self._game.tactic(
            attacker.character, Defender(victim.character, victim.ordinary, blows_met)
        ):
            with suppress(FeuilletError):
                strike = partial(self._strike, move, Subjects((actor, target)))
                return play_with_boosts(strike, loaded, self._context())[0]
        return loaded

    def _strike(self, move: Move, pair: Subjects, loaded: LoadedParty, context: ActionContext) -> Effect:
        return play_rule(
            self._game, self._rules[move.action], loaded, pair, OpenParams.validated(move.params), context
        )

    def _play_one(self) -> Iterator[None]:
        loaded, rounds, blows = self._start, 0, Counter[str]()
        order = yield from self._order()
        standing = [each for each in order if not _is_down(loaded.participant(each))]
        while rounds < MOST_ROUNDS and self._both_sides_stand(standing):
            rounds += 1
            for actor in order:
                if actor not in standing or not self._both_sides_stand(standing):
                    continue
                enemies = [each for each in standing if (each in self._hostile) != (actor in self._hostile)]
                target = enemies[self._between(0, len(enemies) - 1)]
                before, loaded = loaded, self.attack(loaded, actor, target, blows[target])
                blows[actor], blows[target] = 0, blows[target] + 1
                yield
                if self._end_turn:
                    with suppress(FeuilletError):
                        loaded = act(loaded, actor, self._end_turn, {}, self._context())[0]
                pair = ((before.stored(each), loaded.stored(each)) for each in (actor, target))
                fallen = [new.id for old, new in pair if old.character != new.character and _is_down(new)]
                standing = [each for each in standing if each not in fallen]
                yield
        is_decided = not self._both_sides_stand(standing)
        is_won = is_decided and any(each not in self._hostile for each in standing)
        self._outcomes.append(Outcome(is_won, is_decided, rounds, frozenset(order) - set(standing)))

    def _order(self) -> Generator[None, None, list[str]]:
        """Roll each one's initiative. In a game that has none, the order is drawn."""
        ids, action = self._start.ids(), engine.action_for(self._game, ActionKind.INITIATIVE)
        ranks = {each: (0, 0 if action else self._between(0, 10**6)) for each in ids}
        for row_id in ids if action else ():
            assert action
            character = self._start.participant(row_id).character
            with suppress(FeuilletError):
                total = engine.perform(action, character, {}, self._context())[1].facts["total"]
                ranks[row_id] = (
                    self._game.turn_order(character, total) if self._game.turn_order else (total, 0)
                )
            yield
        return sorted(ids, key=lambda each: ranks[each], reverse=True)

    def _both_sides_stand(self, standing: Sequence[str]) -> bool:
        return len({each in self._hostile for each in standing}) == 2

    def _context(self) -> ActionContext:
        context = ActionContext(RandomDice(self._between), new_id=lambda: f"f{next(self._serial)}")
        context.ordinary_foes = self._ordinary
        return context


def _table_of_copies(loaded: LoadedParty, against: Sequence[Foe]) -> LoadedParty:
    """The members who are present, their allies and these foes, with the house rules and nothing else."""
    party, there = loaded.party, loaded.everyone()
    serial = (f"forecast{place}" for place in count())
    joining = foes.number_copies([], [each for each in against if each.known], lambda: next(serial))
    bare = Party(
        members=tuple(each for each in party.members if each.id in there),
        foes=(*(each for each in party.foes if each.ally and each.known), *joining),
        games=party.games,
    )
    table = LoadedParty(bare, {key: loaded.members[key] for key in there})
    return table.aligned(table.participants()[0].game.id)


def _is_down(participant: Participant) -> bool:
    character = participant.character
    return health_share(character) == 0 or any(each.grave for each in participant.game.states(character))
