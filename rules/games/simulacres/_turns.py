"""The end of a turn, and the step from one game to the next."""

from rules._core.actions import FollowUp, NoParams, Report
from rules._core.context import ActionContext
from rules._model.fields import Params, count
from rules._model.values import ruling_line
from rules.games.simulacres._advancement import spend
from rules.games.simulacres._character import TALENTS_PER_GAME, Adventurer
from rules.games.simulacres._enums import Track, _
from rules.games.simulacres._healing import REVIVED
from rules.games.simulacres._markers import restore
from rules.games.simulacres._places import MAX_PLACES, is_down, marker_count
from rules.games.simulacres._reports import recovery_lines

CHOC_PRICE = 1
NEW_GAME = _("A new game begins.")


class BetweenGames(Params):
    chocs: int | None = count(_("Shocks to pay off"), None, hint=_("Left empty: as many as the PA allow."))


def end_turn(character: Adventurer, params: NoParams, context: ActionContext) -> tuple[Adventurer, Report]:
    after, lines = character, [_("The turn ends.")]
    if not character.dead and marker_count(character, Track.PM):
        if is_down(character, Track.PM):
            lines.append(_("No PM comes back to someone anamantic."))
        elif character.turn.pm_lost:
            lines.append(_("No PM comes back: some were lost this turn."))
        else:
            after = restore(character, Track.PM, 1)
    if is_down(character, Track.PV) and not character.dead and character.id not in context.ordinary_foes:
        lines.append(_("In a coma: a survival test is due next turn."))
    turn = after.turn.replace(pm_lost=False, may_wake=is_down(after, Track.PS))
    # The game is under way, so the time for buying Talents is over.
    after = after.replace(turn=turn, talents_to_buy=0)
    return after, Report([*lines, *recovery_lines(character, after)])


def between_games(
    character: Adventurer, params: BetweenGames, context: ActionContext
) -> tuple[Adventurer, Report]:
    chocs = marker_count(character, Track.EP)
    paid = min(chocs, character.adventure_points // CHOC_PRICE if params.chocs is None else params.chocs)
    after, underpaid = spend(character, paid * CHOC_PRICE, context)
    after = restore(after, Track.EP, paid, cures=paid == chocs)
    for track in (Track.PV, Track.PS, Track.PM):
        after = restore(after, track, MAX_PLACES, cures=True)
    turn = after.turn.replace(pm_lost=False, may_wake=False)
    after = after.replace(dead=False, turn=turn, talents_to_buy=TALENTS_PER_GAME)
    lines = [NEW_GAME, *([REVIVED] if character.dead else []), *recovery_lines(character, after), *underpaid]
    if chocs:
        lines.append(ruling_line(_("Shocks outlast a game, and cost 1 PA each")))
    if kept := chocs - paid:
        lines.append(_.plural("{count} shock stays.", "{count} shocks stay.", kept))
    if is_down(character, Track.EP):
        lines.append(ruling_line(_("Madness ends once every shock is paid off")))
    follow_ups = [FollowUp(_("Buy a Talent"), "buy_talent")] if after.adventure_points else []
    return after, Report(lines, {"chocs_paid": paid, "chocs_kept": kept}, follow_ups=follow_ups)
