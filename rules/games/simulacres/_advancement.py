"""From the end of one game to the start of the next."""

from rules._core.actions import Cast, NoParams, Offer, Report
from rules._core.errors import Refused
from rules._core.fields import REQUIRED, Params, count, line, number
from rules._core.table import Table
from rules._core.text import Text, joined
from rules.games.simulacres._character import TALENTS_A_GAME, Adventurer, Talent
from rules.games.simulacres._enums import Track, _
from rules.games.simulacres._healing import RAISED, spend
from rules.games.simulacres._markers import need_able_to_act, need_life, recovery, restore, ruling, told
from rules.games.simulacres._places import MOST_PLACES, is_down, marker_count

CHOC_PRICE = 1
_NEW_GAME = _("A new game begins.")


class BetweenGames(Params):
    chocs: int | None = count(_("Shocks to pay off"), None, hint=_("Left empty: as many as the PA allow."))


class BuyTalent(Params):
    name: str = line(_("Name"), REQUIRED)
    cost: int = count(_("Cost in PA"), REQUIRED)
    speciality: str = line(_("Speciality"))
    text: str = line(_("Text"))
    level: int = number(_("Level"), 1, low=1, high=3, advanced=True)


def between_games(character: Adventurer, params: BetweenGames, table: Table) -> tuple[Adventurer, Report]:
    need_life(character, table)
    chocs = marker_count(character, Track.EP)
    paid = min(chocs, character.adventure_points // CHOC_PRICE if params.chocs is None else params.chocs)
    after, underpaid = spend(character, paid * CHOC_PRICE, table)
    after = restore(after, Track.EP, paid, cures=paid == chocs)
    for track in (Track.PV, Track.PS, Track.PM):
        after = restore(after, track, MOST_PLACES, cures=True)
    turn = after.turn.but(pm_lost=False, may_wake=False)
    after = after.but(dead=False, turn=turn, talents_to_buy=TALENTS_A_GAME)
    lines = [_NEW_GAME, *([RAISED] if character.dead else []), *recovery(character, after), *underpaid]
    if chocs:
        lines.append(ruling(_("Shocks outlast a game, and cost 1 PA each")))
    if kept := chocs - paid:
        lines.append(_.plural("{count} shock stays.", "{count} shocks stay.", kept))
    if is_down(character, Track.EP):
        lines.append(ruling(_("Madness ends once every shock is paid off")))
    offers = [Offer(_("Buy a Talent"), "buy_talent")] if after.adventure_points else []
    return after, Report(lines, {"chocs_paid": paid, "chocs_kept": kept}, offers=offers)


def next_game(cast: Cast[Adventurer], params: NoParams, table: Table) -> tuple[Cast[Adventurer], Report]:
    """The same for all the living at once."""
    everyone, lines = [], list[Text]([_NEW_GAME])
    for character in cast.characters:
        if character.dead:
            everyone.append(character)
            continue
        after, report = between_games(character, BetweenGames(), table)
        everyone.append(after)
        if changed := report.lines[1:]:
            lines.append(_("{name}: {changes}", name=character.title, changes=joined(changed, " ")))
    return cast._replace(characters=tuple(everyone)), Report(lines)


def buy_talent(character: Adventurer, params: BuyTalent, table: Table) -> tuple[Adventurer, Report]:
    name = params.name.strip()
    if not name:
        raise Refused(_("Give the Talent a name."))
    need_able_to_act(character, table)
    if params.level > 1:
        table.forbid(_("Only level 1 Talents can be bought."))
    if not character.talents_to_buy:
        deadline = ruling(_("Buying closes when the first turn ends"))
        table.forbid(joined([_("Up to three Talents can be bought at the start of a game."), deadline], " "))
    talent = Talent.of({**dict(params), "id": table.new_id(), "name": name})
    paid, underpaid = spend(character, params.cost, table)
    after = paid.but(
        talents=(*character.talents, talent), talents_to_buy=max(0, character.talents_to_buy - 1)
    )
    return told(character, after, _("New Talent: {name}.", name=name), *underpaid)
