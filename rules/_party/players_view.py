"""What the players may see of a party. Their screen, copied text and `--players` read nothing else."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import islice, takewhile
from typing import NamedTuple

from rules._core.game import Gauge, State
from rules._model.text import Choice, Message, Text, _, joined
from rules._party import fight
from rules._party.health import OUT, health_share, states_at_the_table
from rules._party.loaded_party import LoadedParty, Participant
from rules._party.party import Party
from rules._party.record import Record, summary_of

MOST_ROLLS = 6


class Health(Choice):
    UNHURT = "unhurt", _("Unhurt")
    HURT = "hurt", _("Hurt")
    BADLY_HURT = "badly_hurt", _("Badly hurt")
    DOWN = "down", _("Down")


class SeenState(NamedTuple):
    label: Text
    turns: int | None
    grave: bool
    boon: bool


class SeenRow(NamedTuple):
    name: Text
    game: str
    side: str  # "member", "ally" or "foe"
    has_turn: bool
    portrait: str
    framing: str
    gauges: Sequence[Gauge]  # a member's
    health: Health | None  # anyone else's
    states: Sequence[SeenState]
    out: bool


class SeenRoll(NamedTuple):
    who: Text
    result: Text
    tone: str


class PlayersView(NamedTuple):
    title: Text
    round: int
    rows: Sequence[SeenRow]
    rolls: Sequence[SeenRoll]  # the latest first


def players_view(loaded: LoadedParty) -> PlayersView:
    party = loaded.party
    unseen = {foe.id for foe in party.foes if foe.hidden} | loaded.away()
    in_order = [each.id for each in party.fight.order]
    ids = [
        each for each in dict.fromkeys([*in_order, *loaded.ids()]) if loaded.has(each) and each not in unseen
    ]
    round_number, turn = _turn_as_seen(loaded, unseen)
    rows = [_row(each, has_turn=each.id == turn) for each in loaded.participants(ids)]
    return PlayersView(party.title, round_number, rows, _rolls(loaded))


def _turn_as_seen(loaded: LoadedParty, unseen: set[str]) -> tuple[int, str]:
    """During a hidden foe's turn, the players already see the one that follows it."""
    now = loaded.party.fight
    if now.turn not in unseen:
        return now.round, now.turn
    standing = [each.id for each in now.order if each.id not in unseen and not fight.is_out(loaded, each.id)]
    done = fight.played(now)
    waiting = [each for each in standing if each not in done]
    return (now.round, waiting[0]) if waiting else (now.round + 1, next(iter(standing), ""))


def _row(participant: Participant, *, has_turn: bool) -> SeenRow:
    character, states = participant.character, states_at_the_table(participant)
    if participant.foe:
        # The GM's own states may tell a secret, and a game's may hold a figure.
        shown = [each for each in participant.game.states(character) if _is_a_plain_word(each)]
        seen = [SeenState(each.label, None, each.grave, each.boon) for each in shown]
    else:
        seen = [SeenState(each.label, each.turns, each.grave, each.boon) for each in states]
    return SeenRow(
        character.title,
        participant.game.key,
        "ally" if participant.ally or participant.owner else "foe" if participant.foe else "member",
        has_turn,
        character.portrait,
        character.portrait_framing,
        () if participant.foe else participant.game.summary(character).gauges,
        in_words(health_share(character)) if participant.foe else None,
        [] if OUT in states else seen,
        OUT in states or participant.dead,
    )


def _is_a_plain_word(state: State) -> bool:
    return isinstance(state.label, Choice) or (isinstance(state.label, Message) and not state.label.values)


def in_words(share: Fraction | None) -> Health | None:
    if share is None:
        return None
    steps = {Health.DOWN: share == 0, Health.BADLY_HURT: share <= Fraction(1, 2), Health.HURT: share < 1}
    return next((word for word, reached in steps.items() if reached), Health.UNHURT)


def public_roll(party: Party, record: Record) -> SeenRoll | None:
    if record.secret or any(foe.hidden and foe.id in record.subjects for foe in party.foes):
        return None
    summary = summary_of(record)
    told = [summary.public, summary.dealt if party.shows_damage else ""]
    return (
        SeenRoll(summary.who, joined(told, " · "), summary.tone if summary.public else "")
        if any(told)
        else None
    )


def _rolls(loaded: LoadedParty) -> list[SeenRoll]:
    party = loaded.party
    evening = takewhile(lambda each: each.evening == party.records[-1].evening, reversed(party.records))
    return list(islice(filter(None, (public_roll(party, each) for each in evening)), MOST_ROLLS))
