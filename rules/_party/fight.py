"""The order of turns. Each game rolls its own initiative; without a rule, the GM orders by hand.

However the order changes, everyone plays once a round: the turn goes to the first who has not played yet.
"""

from collections.abc import Iterable, Mapping

from rules._core import engine
from rules._core.actions import Offer, Report, Role, Told
from rules._core.errors import Refused
from rules._core.table import Table
from rules._core.text import Text, _
from rules._party.party import Encounter, Fight, Fighter, Foe
from rules._party.together import TargetRefused, act
from rules._party.troupe import Troupe


def start(troupe: Troupe) -> tuple[Troupe, list[Told]]:
    order = [Fighter(id=seat_id) for seat_id in troupe.ids()]
    if not order:
        raise Refused(_("Nobody is at the table yet."))
    troupe = _with(
        troupe, set(), round=1, turn=_first_waiting(troupe, order, set()) or order[0].id, order=order
    )
    return troupe, [_announce(_("The fight begins."))]


def end(troupe: Troupe) -> tuple[Troupe, list[Told]]:
    """The foes leave; the members keep their wounds."""
    ended = _with(troupe, set(), round=0, turn="", order=()).with_party(foes=())
    return ended, [_announce(_("The fight ends."))]


def reinforce(troupe: Troupe, foes: Iterable[Foe]) -> Troupe:
    return seated(troupe.with_party(foes=(*troupe.party.foes, *foes)))


def meet(troupe: Troupe, encounter: Encounter, foes: Iterable[Foe]) -> tuple[Troupe, list[Told]]:
    """Start a fight against these foes; during one, they join it."""
    troupe = reinforce(troupe, foes)
    met = _announce(_("Encounter: {name}.", name=encounter.name or _("unnamed")))
    if troupe.party.fight.round:
        return troupe, [met]
    troupe, begun = start(troupe)
    return troupe, [met, *begun]


def seated(troupe: Troupe) -> Troupe:
    """With newcomers last in the order, and without those who have left the party."""
    party, fight = troupe.party, troupe.party.fight
    if not fight.round:
        return troupe
    present = [row.id for row in (*party.members, *party.foes)]
    known = [fighter.id for fighter in fight.order]
    order = [fighter for fighter in fight.order if fighter.id in present]
    order += [Fighter(id=seat_id) for seat_id in present if seat_id not in known]
    troupe = _with(troupe, played(fight), order=order)
    return troupe if fight.turn in present else _pass_turn(troupe, played(fight))


def played(fight: Fight) -> set[str]:
    """Those whose turn is over in this round."""
    return set(fight.played) if fight.played_at == _moment(fight) else _above_the_turn(fight)


def without_initiative(troupe: Troupe) -> list[str]:
    """Of those who roll for it."""
    waiting = {each.id for each in troupe.party.fight.order if each.initiative is None}
    return [seat_id for seat_id in rolling_initiative(troupe) if seat_id in waiting]


def rolling_initiative(troupe: Troupe) -> list[str]:
    """Those in the fight whose game has a rule for it, in their order."""
    able = (each.id for each in troupe.party.fight.order if not is_out(troupe, each.id))
    return [seat.id for seat in troupe.seats(able) if engine.action_for(seat.game, Role.INITIATIVE)]


def roll_initiative(
    troupe: Troupe, ids: Iterable[str], params: Mapping[str, Mapping[str, object]], table: Table
) -> tuple[Troupe, list[Told]]:
    """For those whose game has a rule for it. `params` goes by seat."""
    told, totals = [], {}
    for seat in troupe.seats(ids):
        action = engine.action_for(seat.game, Role.INITIATIVE)
        if action and not is_out(troupe, seat.id):
            troupe, one = act(troupe, seat.id, action, params.get(seat.id, {}), table)
            told.append(one._replace(report=one.report._replace(outcome=None)))  # nobody fails to have a turn
            totals[seat.id] = one.report.facts["total"]
    if not told:
        raise Refused(_("These games have no initiative roll: order the turns by hand."))
    return set_initiative(troupe, totals), told


def set_initiative(troupe: Troupe, totals: Mapping[str, int | None]) -> Troupe:
    """Until the first turn is over, the turn goes to whoever now leads."""
    troupe = seated(troupe if troupe.party.fight.round else start(troupe)[0])
    fight = troupe.party.fight
    order = [each.but(initiative=totals[each.id]) if each.id in totals else each for each in fight.order]
    return _keeping_the_lead(troupe, _sorted(troupe, order))


def move(troupe: Troupe, seat_id: str, place: int) -> Troupe:
    order = list(troupe.party.fight.order)
    moved = [fighter for fighter in order if fighter.id == seat_id]
    others = [fighter for fighter in order if fighter.id != seat_id]
    place = max(0, place)
    return _keeping_the_lead(troupe, [*others[:place], *moved, *others[place:]])


def shifted(troupe: Troupe, told: Iterable[Told]) -> Troupe:
    """With the initiative that these reports grant for the next round."""
    gains = {one.seats[0]: one.report.initiative_shift for one in told if one.report.initiative_shift}
    if not gains:
        return troupe
    order = [each.but(shift=each.shift + gains.get(each.id, 0)) for each in troupe.party.fight.order]
    return _with(troupe, played(troupe.party.fight), order=order)


def next_turn(troupe: Troupe, raw: Mapping[str, object], table: Table) -> tuple[Troupe, list[Told]]:
    """End the current character's turn by its rules, with these parameters, and pass to the next."""
    if not troupe.party.fight.round:
        raise Refused(_("No fight is under way."))
    before, troupe, told = troupe.party.fight, seated(troupe), list[Told]()
    if troupe.party.fight.turn == before.turn:  # otherwise its holder had left, and it has just passed on
        troupe, told = _end_turn(troupe, raw, table)
        troupe = _pass_turn(troupe, played(troupe.party.fight) | {before.turn})
    now = troupe.party.fight.round
    return troupe, [*told, *([_announce(_("Round {round}.", round=now))] if now != before.round else [])]


def due(troupe: Troupe) -> Offer | None:
    """The test that the character whose turn it is must make first."""
    if troupe.party.fight.turn not in troupe.ids():
        return None
    seat = troupe.seat(troupe.party.fight.turn)
    return seat.game.due(seat.character) if seat.game.due else None


def is_out(troupe: Troupe, seat_id: str) -> bool:
    """The dead get no turn, nor do members whose file cannot be read."""
    if seat_id not in troupe.ids():
        return True
    seat = troupe.seat(seat_id)
    return any(state.id == "dead" for state in seat.game.states(seat.character))


def score(troupe: Troupe, fighter: Fighter) -> int | None:
    return None if fighter.initiative is None else _rank(troupe, fighter)[0]


def _end_turn(troupe: Troupe, raw: Mapping[str, object], table: Table) -> tuple[Troupe, list[Told]]:
    seat_id = troupe.party.fight.turn
    action = None if is_out(troupe, seat_id) else engine.action_for(troupe.seat(seat_id).game, Role.END_TURN)
    if action is None:
        return troupe, []
    try:
        troupe, told = act(troupe, seat_id, action, raw, table)
    except TargetRefused as refusal:  # the others are waiting: say why, and go on
        return troupe, [_announce(refusal.message)]
    return troupe, [told]


def _rank(troupe: Troupe, fighter: Fighter) -> tuple[int, int]:
    rolled = fighter.initiative or 0
    if fighter.id in troupe.ids() and (seat := troupe.seat(fighter.id)).game.turn_order:
        return seat.game.turn_order(seat.character, rolled)
    return rolled, 0


def _sorted(troupe: Troupe, order: list[Fighter]) -> list[Fighter]:
    scored = [each.but(score=score(troupe, each)) for each in order]
    return sorted(scored, key=lambda each: (each.initiative is not None, _rank(troupe, each)), reverse=True)


def _pass_turn(troupe: Troupe, done: set[str]) -> Troupe:
    fight = troupe.party.fight
    if waiting := _first_waiting(troupe, fight.order, done):
        return _with(troupe, done, turn=waiting)
    if not fight.order:
        return _with(troupe, set(), turn="")
    order = [
        each.but(initiative=(each.initiative or 0) + each.shift, shift=0) if each.shift else each
        for each in fight.order
    ]
    # An order set by hand stands until somebody's initiative changes.
    if any(each.score != _rank(troupe, each)[0] for each in order if each.initiative is not None):
        order = _sorted(troupe, order)
    first = _first_waiting(troupe, order, set()) or order[0].id
    return _with(troupe, set(), round=fight.round + bool(done), turn=first, order=order)


def _first_waiting(troupe: Troupe, order: Iterable[Fighter], done: set[str]) -> str:
    return next((each.id for each in order if each.id not in done and not is_out(troupe, each.id)), "")


def _keeping_the_lead(troupe: Troupe, order: list[Fighter]) -> Troupe:
    fight = troupe.party.fight
    done = played(fight)
    leader = _first_waiting(troupe, order, done) if fight.round == 1 and not done else ""
    return _with(troupe, done, order=order, turn=leader or fight.turn)


def _with(troupe: Troupe, done: set[str], **changes: object) -> Troupe:
    fight = troupe.party.fight.but(**changes, played=(), played_at="")
    done = done & {fighter.id for fighter in fight.order}
    if done != _above_the_turn(fight):
        fight = fight.but(played=sorted(done), played_at=_moment(fight))
    return troupe.with_party(fight=fight)


def _above_the_turn(fight: Fight) -> set[str]:
    ids = [fighter.id for fighter in fight.order]
    return set(ids[: ids.index(fight.turn)]) if fight.turn in ids else set()


def _moment(fight: Fight) -> str:
    return f"{fight.round} {fight.turn}"


def _announce(text: Text) -> Told:
    return Told("", Report([text]))
