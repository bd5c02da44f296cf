"""The ways that points come back during a game."""

from rules._core.actions import NoParams, Report
from rules._core.context import ActionContext
from rules._model import paths
from rules._model.errors import Refused
from rules._model.fields import Params, choice, count
from rules._model.parsing import search_key
from rules._model.text import Text, joined
from rules._model.values import ruling_line
from rules.games.simulacres._advancement import UNDERPAID, spend
from rules.games.simulacres._character import HUMAN, Adventurer
from rules.games.simulacres._conditions import require_able_to_act, require_track
from rules.games.simulacres._enums import TRACKS, Coin, Track, _
from rules.games.simulacres._markers import restore
from rules.games.simulacres._places import MAX_PLACES, is_down, marker_count
from rules.games.simulacres._reports import change_line, report_recovery

EP_PRICE = 2
REVIVED = ruling_line(_("Back to life"))
# After so many turns at an inn, so many points of that track.
_INN = ((1, MAX_PLACES, Track.PS), (1, MAX_PLACES, Track.PM), (3, 1, Track.PV), (5, 1, Track.EP))


class Heal(Params):
    track: Track = choice(_("Track"))
    amount: int = count(_("Markers"), 1, low=1)


class Inn(Params):
    turns: int = count(_("Turns"), 1, low=1, high=1000, hint=_("The length of the whole stay."))
    price: int = count(_("Price of a turn"), 0, high=1000)
    coin: Coin = choice(_("Coin"), Coin.COPPER)


def heal(character: Adventurer, params: Heal, context: ActionContext) -> tuple[Adventurer, Report]:
    require_track(character, params.track)
    healed = restore(character, params.track, params.amount, cures=True)
    lines: list[Text] = [_("Care: {track}.", track=params.track)]
    if character.dead and params.track is Track.PV:
        healed = healed.replace(dead=False)
        lines.append(REVIVED)
    return report_recovery(character, healed, *lines)


def rest_turn(character: Adventurer, params: NoParams, context: ActionContext) -> tuple[Adventurer, Report]:
    require_track(character, Track.PS)
    require_able_to_act(character, context)
    # The cure only matters when the GM lets someone unconscious rest.
    return report_recovery(character, restore(character, Track.PS, 1, cures=True), _("A turn of rest."))


def buy_ep(character: Adventurer, params: NoParams, context: ActionContext) -> tuple[Adventurer, Report]:
    require_track(character, Track.EP)
    if not marker_count(character, Track.EP):
        raise Refused(_("There is no shock to lift."))
    require_able_to_act(character, context)
    if is_down(character, Track.EP):
        context.forbid(ruling_line(_("Someone mad cannot buy EP back: it takes care, or luck")))
    paid, underpaid = spend(character, EP_PRICE, context)
    after = restore(paid, Track.EP, 1, cures=True)
    return report_recovery(character, after, _("1 EP for {cost} PA.", cost=EP_PRICE), *underpaid)


def _pay(
    character: Adventurer, bill: int, coin: Coin, context: ActionContext
) -> tuple[Adventurer, list[Text]]:
    purse = getattr(character.coins, coin)
    if bill > purse:
        context.forbid(
            _("This costs {bill} ({coin}), with only {held} to spend.", bill=bill, coin=coin, held=purse)
        )
    left = max(0, purse - bill)
    lines = [*[change_line(coin.label, purse, left)] * bool(bill), *[UNDERPAID] * (bill > purse)]
    return paths.put(character, f"coins.{coin}", left), lines


class Healer(Heal):
    price: int = count(_("Price"), 0, high=1000, hint=_("The text gives none: ask the GM."))
    coin: Coin = choice(_("Coin"), Coin.COPPER)


def healer(character: Adventurer, params: Healer, context: ActionContext) -> tuple[Adventurer, Report]:
    character, paid = _pay(character, params.price, params.coin, context)
    healed, report = heal(character, params, context)
    return healed, report._replace(lines=[*report.lines, *paid])


def night_passes(
    character: Adventurer, params: NoParams, context: ActionContext
) -> tuple[Adventurer, Report]:
    after = character
    for track in () if is_down(character, Track.PV) else (Track.PS, Track.PM):
        after = after if is_down(character, track) else restore(after, track, MAX_PLACES)
    if after == character:
        return character, Report([_("A night gives nothing back.")])
    return report_recovery(character, after, ruling_line(_("A night is many turns of rest")))


def inn(character: Adventurer, params: Inn, context: ActionContext) -> tuple[Adventurer, Report]:
    require_able_to_act(character, context)
    if search_key(character.regne) not in (search_key(HUMAN), "humaine", "human"):
        context.forbid(_("An inn is for the Humain kingdom only."))
    after, paid = _pay(character, params.turns * params.price, params.coin, context)
    lines = [_.plural("{count} turn at the inn.", "{count} turns at the inn.", params.turns), *paid]
    for turns, points, track in _INN:
        if params.turns >= turns and is_down(character, track):
            why = _("{state}: rest is not enough, it takes care", state=TRACKS[track].state)
            # The text itself denies any PM to someone anamantic.
            lines.append(joined([why, "."], "") if track is Track.PM else ruling_line(why))
        elif params.turns >= turns:
            after = restore(after, track, points)
            if params.turns >= 2 * turns and marker_count(after, track):
                lines.append(ruling_line(_("A stay gives its {track} only once", track=track.short)))
    return report_recovery(character, after, *lines)
