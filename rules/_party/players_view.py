"""What the players may see of a party. Their screen, copied text and `--players` read nothing else."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import islice, takewhile
from typing import NamedTuple

from rules._core.game import Gauge, State
from rules._model.links import plain_text
from rules._model.lore import LoreKind
from rules._model.text import Choice, Message, Text, _, joined
from rules._party import evenings, fight
from rules._party.foes import name_for_players
from rules._party.health import OUT, health_share, states_at_the_table
from rules._party.loaded_party import LoadedParty, Participant
from rules._party.lore import names_for_players
from rules._party.party import LAST_TIME, Party, PartyLore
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
    is_next: bool = False


class SeenRoll(NamedTuple):
    who: Text
    result: Text
    tone: str
    dice: Sequence[Sequence[int]] = ()  # as a record holds them


class SeenEntry(NamedTuple):
    kind: LoreKind
    name: Text
    text: str
    picture: str = ""
    filled: int = 0
    size: int = 0


class LastTime(NamedTuple):
    evening: str
    title: str
    account: str


class PlayersView(NamedTuple):
    title: Text
    round: int
    rows: Sequence[SeenRow]
    rolls: Sequence[SeenRoll]  # the latest first
    lore: Sequence[SeenEntry] = ()  # all that was revealed
    on_stage: SeenEntry | LastTime | None = None

    @property
    def clocks(self) -> list[SeenEntry]:
        return [each for each in self.lore if each.kind is LoreKind.CLOCK]


def players_view(loaded: LoadedParty) -> PlayersView:
    party = loaded.party
    unseen = {foe.id for foe in party.foes if foe.hidden} | loaded.away()
    in_order = [each.id for each in party.fight.order]
    ids = [
        each for each in dict.fromkeys([*in_order, *loaded.ids()]) if loaded.has(each) and each not in unseen
    ]
    way = fight.way_of_turns(loaded)
    round_number, turn = (0, "") if way == "none" else _turn_as_seen(loaded, unseen)
    standing = [each for each in ids if each in in_order and not fight.is_out(loaded, each)]
    done = fight.played(party.fight) if round_number == party.fight.round else set()
    waiting = (each for each in (*(one for one in standing if one not in done), *standing) if each != turn)
    following = next(waiting, "") if way == "order" else ""
    rows = [
        _row(party, each, has_turn=each.id == turn)._replace(is_next=each.id == following)
        for each in loaded.participants(ids)
    ]
    names = names_for_players(party)
    lore = {each.id: _entry(each, names) for each in party.lore if each.revealed}
    on_stage = _last_time(party, names) if party.stage == LAST_TIME else lore.get(party.stage)
    return PlayersView(party.title, round_number, rows, _rolls(loaded), list(lore.values()), on_stage)


def _entry(entry: PartyLore, names: Mapping[str, str]) -> SeenEntry:
    seen = SeenEntry(entry.kind, entry.caption, plain_text(entry.text, names).strip(), entry.picture)
    return seen._replace(filled=entry.progress, size=entry.size) if entry.kind is LoreKind.CLOCK else seen


def _last_time(party: Party, names: Mapping[str, str]) -> LastTime | None:
    last = evenings.last_time(party, party.records[-1].evening) if party.records else None
    return LastTime(last.id, last.title.strip(), plain_text(last.account, names).strip()) if last else None


def _turn_as_seen(loaded: LoadedParty, unseen: set[str]) -> tuple[int, str]:
    """During a hidden foe's turn, the players already see the one that follows it."""
    now = loaded.party.fight
    if now.turn not in unseen:
        return now.round, now.turn
    standing = [each.id for each in now.order if each.id not in unseen and not fight.is_out(loaded, each.id)]
    done = fight.played(now)
    waiting = [each for each in standing if each not in done]
    return (now.round, waiting[0]) if waiting else (now.round + 1, next(iter(standing), ""))


def _row(party: Party, participant: Participant, *, has_turn: bool) -> SeenRow:
    character, states = participant.character, states_at_the_table(participant)
    if participant.foe:
        # The GM's own states may tell a secret, and a game's may hold a figure.
        shown = [each for each in participant.game.states(character) if _is_a_plain_word(each)]
        seen = [SeenState(each.label, None, each.grave, each.boon) for each in shown]
    else:
        seen = [SeenState(each.label, each.turns, each.grave, each.boon) for each in states]
    name, portrait = character.title, character.portrait
    if foe := party.foe(participant.id):
        person = party.entry(foe.person)
        name, portrait = (
            name_for_players(foe),
            portrait or (person.picture if person and person.revealed else ""),
        )
        portrait = "" if foe.alias.strip() else portrait  # Its face would give it away.
    return SeenRow(
        name,
        participant.game.key,
        "ally" if participant.ally or participant.owner else "foe" if participant.foe else "member",
        has_turn,
        portrait,
        character.portrait_framing,
        () if participant.foe else participant.game.summary(character).at_a_glance,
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
    # The tone is the actor's, and a foe's success is no good news.
    is_a_foes = any(foe.id in record.subjects[:1] and not foe.ally for foe in party.foes)
    told = [summary.public, summary.dealt if party.shows_damage else ""]
    return (
        SeenRoll(
            summary.public_who or summary.who,
            joined(told, " · "),
            summary.tone if summary.public and not is_a_foes else "",
            record.dice[: summary.public_dice],
        )
        if any(told)
        else None
    )


def _rolls(loaded: LoadedParty) -> list[SeenRoll]:
    party = loaded.party
    evening = takewhile(lambda each: each.evening_id == party.records[-1].evening_id, reversed(party.records))
    return list(islice(filter(None, (public_roll(party, each) for each in evening)), MOST_ROLLS))
