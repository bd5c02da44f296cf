"""The ways that points come back during a game."""

from rules._core import paths
from rules._core.actions import Cast, NoParams, Report
from rules._core.errors import Refused
from rules._core.fields import Params, choice, count
from rules._core.reading import folded
from rules._core.table import Table
from rules._core.text import Text, joined
from rules.games.simulacres._character import HUMAN, Adventurer
from rules.games.simulacres._enums import TRACKS, Coin, Track, _
from rules.games.simulacres._markers import (
    need_able_to_act,
    need_life,
    need_track,
    recovered,
    recovery,
    restore,
    ruling,
    shift,
)
from rules.games.simulacres._places import MOST_PLACES, is_down, is_helpless, marker_count

EP_PRICE = 2
RAISED = ruling(_("Back to life"))
_UNDERPAID = ruling(_("The purchase takes what there is"))
# After so many turns at an inn, so many points of that track.
_INN = ((1, MOST_PLACES, Track.PS), (1, MOST_PLACES, Track.PM), (3, 1, Track.PV), (5, 1, Track.EP))


class Heal(Params):
    track: Track = choice(_("Track"))
    amount: int = count(_("Markers"), 1, low=1)


class Inn(Params):
    turns: int = count(_("Turns"), 1, low=1, high=1000, hint=_("The length of the whole stay."))
    price: int = count(_("Price of a turn"), 0, high=1000)
    coin: Coin = choice(_("Coin"), Coin.COPPER)


def spend(character: Adventurer, cost: int, table: Table) -> tuple[Adventurer, list[Text]]:
    """Pay adventure points, with a line if the GM allows a purchase beyond them."""
    held = character.adventure_points
    if cost > held:
        table.forbid(_("This costs {cost} PA, with only {held} to spend.", cost=cost, held=held))
    return character.but(adventure_points=max(0, held - cost)), [_UNDERPAID] if cost > held else []


def heal(character: Adventurer, params: Heal, table: Table) -> tuple[Adventurer, Report]:
    need_track(character, params.track)
    need_life(character, table)
    healed = restore(character, params.track, params.amount, cures=True)
    lines: list[Text] = [_("Care: {track}.", track=params.track)]
    if character.dead and params.track is Track.PV:
        healed = healed.but(dead=False)
        lines.append(RAISED)
    return recovered(character, healed, *lines)


def treat(cast: Cast[Adventurer], params: Heal, table: Table) -> tuple[Cast[Adventurer], Report]:
    healer, patient = cast.characters
    if healer.dead:
        table.forbid(_("{name} is in no state to give care.", name=healer.title))
    elif is_helpless(healer):
        table.forbid(ruling(_("In a coma or unconscious, {name} cannot give care", name=healer.title)))
    if not healer.facts(params.track).can_treat:
        table.forbid(
            _("{name} has no faculty to treat {track}.", name=healer.title, track=params.track.short)
        )
    healed, report = heal(patient, params, table)
    opening = _("{healer} treats {patient}.", healer=healer.title, patient=patient.title)
    return cast._replace(characters=(healer, healed)), report._replace(lines=[opening, *report.lines])


def rest_turn(character: Adventurer, params: NoParams, table: Table) -> tuple[Adventurer, Report]:
    need_track(character, Track.PS)
    need_able_to_act(character, table)
    # The cure only matters when the GM lets someone unconscious rest.
    return recovered(character, restore(character, Track.PS, 1, cures=True), _("A turn of rest."))


def end_turn(character: Adventurer, params: NoParams, table: Table) -> tuple[Adventurer, Report]:
    after, lines = character, [_("The turn ends.")]
    if not character.dead and marker_count(character, Track.PM):
        if is_down(character, Track.PM):
            lines.append(_("No PM comes back to someone anamantic."))
        elif character.turn.pm_lost:
            lines.append(_("No PM comes back: some were lost this turn."))
        else:
            after = restore(character, Track.PM, 1)
    turn = after.turn.but(pm_lost=False, may_wake=is_down(after, Track.PS))
    # The game is under way, so the time for buying Talents is over.
    after = after.but(turn=turn, talents_to_buy=0)
    return after, Report([*lines, *recovery(character, after)])


def buy_ep(character: Adventurer, params: NoParams, table: Table) -> tuple[Adventurer, Report]:
    need_track(character, Track.EP)
    if not marker_count(character, Track.EP):
        raise Refused(_("There is no shock to lift."))
    need_able_to_act(character, table)
    if is_down(character, Track.EP):
        table.forbid(ruling(_("Someone mad cannot buy EP back: it takes care, or luck")))
    paid, underpaid = spend(character, EP_PRICE, table)
    after = restore(paid, Track.EP, 1, cures=True)
    return recovered(character, after, _("1 EP for {cost} PA.", cost=EP_PRICE), *underpaid)


def inn(character: Adventurer, params: Inn, table: Table) -> tuple[Adventurer, Report]:
    need_able_to_act(character, table)
    if folded(character.regne) not in (folded(HUMAN), "humaine", "human"):
        table.forbid(_("An inn is for the Humain kingdom only."))
    bill, purse = params.turns * params.price, getattr(character.coins, params.coin)
    if bill > purse:
        why = _(
            "The stay costs {bill} ({coin}), with only {held} to spend.",
            bill=bill,
            coin=params.coin,
            held=purse,
        )
        table.forbid(why)
    remaining = max(0, purse - bill)
    after = paths.put(character, f"coins.{params.coin}", remaining)
    lines: list[Text] = [_.plural("{count} turn at the inn.", "{count} turns at the inn.", params.turns)]
    if bill:
        lines.append(shift(params.coin.label, purse, remaining))
    if bill > purse:
        lines.append(_UNDERPAID)
    for turns, points, track in _INN:
        if params.turns >= turns and is_down(character, track):
            why = _("{state}: rest is not enough, it takes care", state=TRACKS[track].ailment)
            # The text itself denies any PM to someone anamantic.
            lines.append(joined([why, "."], "") if track is Track.PM else ruling(why))
        elif params.turns >= turns:
            after = restore(after, track, points)
            if params.turns >= 2 * turns and marker_count(after, track):
                lines.append(ruling(_("A stay gives its {track} only once", track=track.short)))
    return recovered(character, after, *lines)
