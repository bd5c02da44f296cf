"""The order of turns. Each game rolls its own initiative; without a rule, the GM orders by hand.

However the order changes, everyone plays once a round: the turn goes to the first who has not played yet.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence

from rules._core import engine
from rules._core.actions import ActionKind, FollowUp, ReportEntry, announce
from rules._core.context import ActionContext
from rules._model.errors import Refused
from rules._model.field_types import field_types_of
from rules._model.parsing import read_number, search_key
from rules._model.rows import R
from rules._model.text import _
from rules._party.acting import TargetRefused, act
from rules._party.foes import as_arriving
from rules._party.health import has_fallen
from rules._party.loaded_party import LoadedParty
from rules._party.party import Fight, Fighter, Foe, owner_of


def start(loaded: LoadedParty) -> tuple[LoadedParty, list[ReportEntry]]:
    order = [Fighter(id=row_id) for row_id in _at_the_table(loaded)]
    if loaded.party.fight.round:
        raise Refused(_("A fight is already under way."))
    if not order:
        raise Refused(_("Nobody is at the table yet."))
    loaded = _with(
        loaded, set(), round=1, turn=_first_waiting(loaded, order, set()) or order[0].id, order=order
    )
    return loaded.with_party(stage=""), [announce(_("The fight begins."))]


def end(loaded: LoadedParty, kept: Collection[str] = ()) -> tuple[LoadedParty, list[ReportEntry]]:
    """The foes leave, but for allies and those kept; the members keep their wounds."""
    staying = [foe for foe in loaded.party.foes if foe.ally or foe.id in kept]
    ended = _with(loaded, set(), round=0, turn="", order=(), encounters=()).with_party(foes=staying)
    return ended, [announce(_("The fight ends."))]


def reinforce(loaded: LoadedParty, foes: Iterable[Foe]) -> LoadedParty:
    return sync_order(loaded.with_party(foes=(*loaded.party.foes, *map(as_arriving, foes))))


def meet(loaded: LoadedParty, name: str, foes: Iterable[Foe]) -> tuple[LoadedParty, list[ReportEntry]]:
    """Start a fight against these foes; during one, they join it."""
    loaded = reinforce(loaded, foes)
    met = announce(_("Encounter: {name}.", name=name or _("unnamed")))
    if loaded.party.fight.round:
        return loaded, [met]
    loaded, begun = start(loaded)
    return loaded, [met, *begun]


def sync_order(loaded: LoadedParty) -> LoadedParty:
    """Put newcomers last in the order, and take out those who have left the party."""
    fight = loaded.party.fight
    if not fight.round:
        return loaded
    present = dict.fromkeys(_at_the_table(loaded))
    known = {fighter.id for fighter in fight.order}
    order = [fighter for fighter in fight.order if fighter.id in present]
    order += [Fighter(id=row_id) for row_id in present if row_id not in known]
    loaded = _with(loaded, played(fight), order=order)
    return loaded if fight.turn in present else _pass_turn(loaded, played(fight))


def start_if_needed(loaded: LoadedParty) -> LoadedParty:
    """Giving an initiative starts the fight, if nothing else has."""
    return sync_order(loaded) if loaded.party.fight.round else start(loaded)[0]


def announce_new_round(before: Fight, loaded: LoadedParty) -> list[ReportEntry]:
    now = loaded.party.fight.round
    return [announce(_("Round {round}.", round=now))] if now != before.round else []


def played(fight: Fight) -> set[str]:
    """List those whose turn is over in this round."""
    return _above_the_turn(fight) if fight.played is None else set(fight.played)


def passed_over(before: Fight, after: Fight) -> list[str]:
    """List those who stood between the two turns, and got none."""
    old, new = ([each.id for each in fight.order] for fight in (before, after))
    waiting = [each for each in old if each not in played(before) and each != before.turn]
    above = new[: new.index(after.turn)] if after.turn in new else []
    return (
        list(dict.fromkeys([*waiting, *above]))
        if after.round != before.round
        else [each for each in waiting if each in above]
    )


def without_initiative(loaded: LoadedParty) -> list[str]:
    """List those who roll for initiative and have none yet."""
    waiting = {each.id for each in loaded.party.fight.order if each.initiative is None}
    return [row_id for row_id in rolling_initiative(loaded) if row_id in waiting]


def rolling_initiative(loaded: LoadedParty) -> list[str]:
    """List those in the fight whose game has a rule for it, in their order."""
    able = (each.id for each in loaded.party.fight.order if not is_out(loaded, each.id))
    return [
        participant.id
        for participant in loaded.participants(able)
        if engine.action_for(participant.game, ActionKind.INITIATIVE)
    ]


def roll_initiative(
    loaded: LoadedParty,
    ids: Iterable[str],
    params: Mapping[str, Mapping[str, object]],
    context: ActionContext,
) -> tuple[LoadedParty, list[ReportEntry]]:
    """Roll for those whose game has a rule for it. `params` goes by row."""
    entries, totals = [], {}
    for participant in loaded.participants(ids):
        action = engine.action_for(participant.game, ActionKind.INITIATIVE)
        if action and not is_out(loaded, participant.id):
            raw = {
                name: value
                for name, value in params.get(participant.id, {}).items()
                if name in field_types_of(action.params)
            }
            loaded, one = act(loaded, participant.id, action, raw, context)
            entries.append(
                one._replace(report=one.report._replace(outcome=None))
            )  # nobody fails to have a turn
            totals[participant.id] = read_number(one.report.facts["total"])
    if not entries:
        raise Refused(_("These games have no initiative roll: order the turns by hand."))
    return set_initiative(loaded, totals), entries


def set_initiative(loaded: LoadedParty, totals: Mapping[str, int | None]) -> LoadedParty:
    """Until the first turn is over, the turn goes to whoever now leads."""
    loaded = start_if_needed(loaded)
    fight = loaded.party.fight
    called = totals.keys() - {each.id for each in fight.order}
    order = [*fight.order, *(Fighter(id=each, called=True) for each in totals if each in called)]
    order = [each.replace(initiative=totals[each.id]) if each.id in totals else each for each in order]
    return _keeping_the_lead(loaded, _sorted(loaded, order))


def move(loaded: LoadedParty, row_id: str, place: int) -> LoadedParty:
    """Outside a fight, members are listed before foes, and each moves among its own."""

    def moved(rows: Sequence[R], place: int) -> list[R]:
        others = [row for row in rows if row.id != row_id]
        return [
            *others[: max(0, place)],
            *(row for row in rows if row.id == row_id),
            *others[max(0, place) :],
        ]

    party = loaded.party
    if not party.fight.round:
        return loaded.with_party(
            members=moved(party.members, place), foes=moved(party.foes, place - len(party.members))
        )
    loaded = sync_order(loaded)
    return _keeping_the_lead(loaded, moved(loaded.party.fight.order, place))


def grant_initiative(loaded: LoadedParty, entries: Iterable[ReportEntry]) -> LoadedParty:
    """Add the initiative that these reports grant for the next round."""
    gains = {
        one.participants[0]: one.report.initiative_shift for one in entries if one.report.initiative_shift
    }
    if not gains or not loaded.party.fight.round:
        return loaded
    order = [each.replace(shift=each.shift + gains.get(each.id, 0)) for each in loaded.party.fight.order]
    return _with(loaded, played(loaded.party.fight), order=order)


def next_turn(
    loaded: LoadedParty, raw: Mapping[str, object], context: ActionContext
) -> tuple[LoadedParty, list[ReportEntry]]:
    """End the current character's turn by its rules, with these parameters, and pass to the next."""
    if not loaded.party.fight.round:
        raise Refused(_("No fight is under way."))
    before, loaded, entries = loaded.party.fight, sync_order(loaded), list[ReportEntry]()
    if loaded.party.fight.turn == before.turn:  # otherwise its holder had left, and it has just passed on
        loaded, entries = _end_turn(loaded, raw, context)
        loaded = _pass_turn(loaded, played(loaded.party.fight) | {before.turn})
    return loaded, [*entries, *announce_new_round(before, loaded)]


def give_turn(loaded: LoadedParty, wanted: str) -> LoadedParty:
    """In some games, whoever has just played names who is next."""
    fight, done = loaded.party.fight, played(loaded.party.fight)
    named = (
        each
        for each in fight.order
        if search_key(wanted) in (each.id, search_key(str(loaded.name_of(each.id))))
    )
    if (fighter := next(named, None)) is None or fighter.id in done or is_out(loaded, fighter.id):
        raise Refused(_("Choose someone who has not played yet in this round."))
    waiting = [each for each in fight.order if each.id not in done and each is not fighter]
    order = [*(each for each in fight.order if each.id in done), fighter, *waiting]
    return _with(loaded, done, turn=fighter.id, order=order)


def way_of_turns(loaded: LoadedParty) -> str:
    """Games that differ on it play in an order."""
    ways = {each.game.turns for each in loaded.members.values()}
    return ways.pop() if len(ways) == 1 else "order"


def due(loaded: LoadedParty) -> FollowUp | None:
    """Return the test that the character whose turn it is must make first."""
    if is_out(loaded, loaded.party.fight.turn):
        return None
    participant = loaded.participant(loaded.party.fight.turn)
    return participant.game.due(participant.character) if participant.game.due else None


def is_out(loaded: LoadedParty, row_id: str) -> bool:
    """The dead and fallen foes get no turn, nor do members whose file cannot be read."""
    if not loaded.has(row_id):
        return True
    participant = loaded.participant(row_id)
    return has_fallen(participant) or participant.dead


def score(loaded: LoadedParty, fighter: Fighter) -> int | None:
    return None if fighter.initiative is None else _rank(loaded, fighter)[0]


def _at_the_table(loaded: LoadedParty) -> list[str]:
    party = loaded.party
    called = {each.id for each in party.fight.order if each.called}
    away, present = party.away() - called, []
    for member in (each.id for each in party.members if each.id not in away):
        present += [member, *loaded.companions(member)]
        if member not in loaded.members:  # Its companions keep their places until its file can be read.
            present += [each.id for each in party.fight.order if owner_of(each.id) == member]
    return [*present, *(foe.id for foe in party.foes)]


def _end_turn(
    loaded: LoadedParty, raw: Mapping[str, object], context: ActionContext
) -> tuple[LoadedParty, list[ReportEntry]]:
    row_id = loaded.party.fight.turn
    action = (
        None
        if is_out(loaded, row_id)
        else engine.action_for(loaded.participant(row_id).game, ActionKind.END_TURN)
    )
    if action is None:
        return loaded, []
    try:
        loaded, entries = act(loaded, row_id, action, raw, context)
    except TargetRefused as refusal:  # the others are waiting: say why, and go on
        return loaded, [announce(refusal.message)]
    return loaded, [entries]


def _rank(loaded: LoadedParty, fighter: Fighter) -> tuple[int, int]:
    rolled = fighter.initiative or 0
    if loaded.has(fighter.id) and (participant := loaded.participant(fighter.id)).game.turn_order:
        return participant.game.turn_order(participant.character, rolled)
    return rolled, 0


def _sorted(loaded: LoadedParty, order: list[Fighter]) -> list[Fighter]:
    scored = [each.replace(score=score(loaded, each)) for each in order]
    return sorted(scored, key=lambda each: (each.initiative is not None, _rank(loaded, each)), reverse=True)


def _pass_turn(loaded: LoadedParty, done: set[str]) -> LoadedParty:
    fight = loaded.party.fight
    if waiting := _first_waiting(loaded, fight.order, done):
        return _with(loaded, done, turn=waiting)
    if not fight.order:
        return _with(loaded, set(), turn="")
    order = [
        each.replace(initiative=(each.initiative or 0) + each.shift, shift=0) if each.shift else each
        for each in fight.order
    ]
    # An order set by hand stands until somebody's initiative changes.
    if any(each.score != _rank(loaded, each)[0] for each in order if each.initiative is not None):
        order = _sorted(loaded, order)
    first = _first_waiting(loaded, order, set()) or order[0].id
    return _with(loaded, set(), round=fight.round + bool(done), turn=first, order=order)


def _first_waiting(loaded: LoadedParty, order: Iterable[Fighter], done: set[str]) -> str:
    return next((each.id for each in order if each.id not in done and not is_out(loaded, each.id)), "")


def _keeping_the_lead(loaded: LoadedParty, order: list[Fighter]) -> LoadedParty:
    fight = loaded.party.fight
    done = played(fight)
    leader = _first_waiting(loaded, order, done) if fight.round == 1 and not done else ""
    return _with(loaded, done, order=order, turn=leader or fight.turn)


def _with(loaded: LoadedParty, done: set[str], **changes: object) -> LoadedParty:
    fight = loaded.party.fight.replace(**changes, played=None)
    done = done & {fighter.id for fighter in fight.order}
    if done != _above_the_turn(fight):
        fight = fight.replace(played=sorted(done))
    return loaded.with_party(fight=fight)


def _above_the_turn(fight: Fight) -> set[str]:
    ids = [fighter.id for fighter in fight.order]
    return set(ids[: ids.index(fight.turn)]) if fight.turn in ids else set()
