"""From the end of one game to the start of the next."""

from rules._core.actions import Cast, NoParams, Offer, Report
from rules._core.errors import Refused
from rules._core.fields import REQUIRED, Params, count, line, number
from rules._core.table import Table
from rules._core.text import Text, joined
from rules.games.simulacres._character import TALENTS_A_GAME, Adventurer, Talent
from rules.games.simulacres._markers import changes, need_life, restore, told
from rules.games.simulacres._places import MOST_PLACES, marker_count
from rules.games.simulacres._recovery import spend
from rules.games.simulacres._terms import Track, _

CHOC_PRICE = 1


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
    after = restore(spend(character, paid * CHOC_PRICE, table), Track.EP, paid, cures=paid == chocs)
    for track in (Track.PV, Track.PS, Track.PM):
        after = restore(after, track, MOST_PLACES, cures=True)
    turn = after.turn.but(pm_lost=False, may_wake=False)
    after = after.but(dead=False, turn=turn, talents_to_buy=TALENTS_A_GAME)
    lines = [_("A new game begins."), *changes(character, after)]
    if kept := chocs - paid:
        lines.append(_.plural("{count} shock stays.", "{count} shocks stay.", kept))
    offers = [Offer(_("Buy a Talent"), "buy_talent")] if after.adventure_points else []
    return after, Report(lines, {"chocs_paid": paid, "chocs_kept": kept}, offers=offers)


def next_game(cast: Cast[Adventurer], params: NoParams, table: Table) -> tuple[Cast[Adventurer], Report]:
    """The same for all the living at once."""
    everyone, lines = [], list[Text]([_("A new game begins.")])
    for character in cast.characters:
        after = character if character.dead else between_games(character, BetweenGames(), table)[0]
        everyone.append(after)
        if changed := changes(character, after):
            lines.append(_("{name}: {changes}", name=character.title, changes=joined(changed, " ")))
    return cast._replace(characters=tuple(everyone)), Report(lines)


def buy_talent(character: Adventurer, params: BuyTalent, table: Table) -> tuple[Adventurer, Report]:
    name = params.name.strip()
    if not name:
        raise Refused(_("Give the Talent a name."))
    need_life(character, table)
    if params.level > 1 or not character.talents_to_buy:
        table.forbid(_("Talents are bought at the start of a game: up to three, of level 1."))
    talent = Talent.of({**dict(params), "id": table.new_id(), "name": name})
    after = spend(character, params.cost, table).but(
        talents=(*character.talents, talent), talents_to_buy=max(0, character.talents_to_buy - 1)
    )
    return told(character, after, _("New Talent: {name}.", name=name))
