"""Initiative, and the end of a turn, a day or a scenario."""

from rules._core.actions import Action, ActionKind, NoParams, Report, Topic
from rules._core.context import ActionContext
from rules._dice.dice import Dice
from rules._model import paths
from rules._model.fields import Params, count, flag
from rules._model.text import Catalogue, Text, joined
from rules._model.values import Term
from rules.games.ami import _rulings as rulings
from rules.games.ami._attempts import attempt, change_line, must_be_able, reserve_field, spend
from rules.games.ami._character import Explorer
from rules.games.ami._conditions import apply_period, period_of
from rules.games.ami._damage import PointsGiven, lose, losses
from rules.games.ami._derived import initiative_bonus
from rules.games.ami._dice import roll_without_target
from rules.games.ami._enums import Period, Reserve
from rules.games.ami._healing import SUCCUMB, TOO_LATE, Rest, regain_morale, rest
from rules.games.ami._lookup import exposure_title
from rules.games.ami._talents import Talent

_ = Catalogue("ami")

_NIGHT_MINUTES = 480


class Initiative(Params):
    surprised: bool = flag(_("Taken by surprise (−6)"))
    reserve: Reserve | None = reserve_field(advanced=True)


def initiative(explorer: Explorer, params: Initiative, context: ActionContext) -> tuple[Explorer, Report]:
    after, spent = spend(explorer, params.reserve, context)
    surprise = [Term(_("Surprise"), -6)] if params.surprised else []
    ready = attempt(
        explorer,
        Talent.VIGILANCE,
        0,
        params.reserve,
        extras=[*surprise, *initiative_bonus(explorer).terms],
        label=_("Initiative"),
    )
    result = roll_without_target(ready, context)._replace(rulings=())  # fumbles and exploits play no part
    return after, Report([*result.score_lines, *spent], {"total": result.total})


def turn_order(explorer: Explorer, rolled: int) -> tuple[int, int]:
    return rolled, explorer.talents.vigilance.rank


def temporiser(explorer: Explorer, params: NoParams, context: ActionContext) -> tuple[Explorer, Report]:
    must_be_able(explorer, context)
    return explorer, Report([_("Initiative +5 from the next round.")], initiative_shift=5)


def end_turn(explorer: Explorer, params: NoParams, context: ActionContext) -> tuple[Explorer, Report]:
    after, lines = apply_period(explorer, Period.TURN, context)
    perils = [exposure_title(each) for each in explorer.exposures if period_of(each) is Period.TURN]
    thing = joined(perils) if lines else ""
    return after, Report(lines or [_("The turn ends.")], losses(explorer, after), thing=thing)


def end_day(explorer: Explorer, params: NoParams, context: ActionContext) -> tuple[Explorer, Report]:
    after, lines = explorer, list[Text]()
    if explorer.wounds.lost >= 5 and not explorer.dead:
        (worse,) = context.roll(Dice(_("Wounds worsen"), 1))
        after, harm = lose(explorer, 0, worse)
        lines = [_("Wounds worsen by {points}.", points=worse), *harm]
    after, doses = apply_period(after, Period.DAY, context)
    lines = [*lines, *doses] or [_("The day ends, and nothing worsens.")]
    if explorer.dying:
        return after, Report([*lines, TOO_LATE], losses(explorer, after), follow_ups=[SUCCUMB])
    return after, Report(lines, losses(explorer, after))


class Night(Params):
    morale: int = count(_("Morale given back each night"), hint=_("The text leaves it to the GM."))


def night_passes(explorer: Explorer, params: Night, context: ActionContext) -> tuple[Explorer, Report]:
    after, report = end_day(explorer, NoParams(), context)
    lines = list(report.lines) if after != explorer or explorer.dying else []
    if after.fatigue.lost and not after.dead and not after.dying:
        after, rested = rest(after, Rest(minutes=_NIGHT_MINUTES), context)
        lines += rested.lines[1:]
    if after.morale.current < after.morale.max and params.morale:
        after, regained = regain_morale(after, PointsGiven(amount=params.morale), context)
        lines += regained.lines
    elif after.morale.current < after.morale.max:
        lines.append(_("The GM says how much Morale the rest gives back."))
    return after, Report(
        lines or [_("A quiet night.")], losses(explorer, after), follow_ups=report.follow_ups
    )


def new_scenario(explorer: Explorer, params: NoParams, context: ActionContext) -> tuple[Explorer, Report]:
    lines: list[Text] = [_("The reserves are full again.")]
    for reserve in Reserve:
        points = explorer.reserve(reserve)
        if points.left != points.max:
            explorer = paths.put(explorer, f"reserves.{reserve}.left", points.max)
            lines.append(change_line(reserve.label, points.left, points.max))
    return explorer, Report(lines)


ACTIONS: tuple[Action[Explorer], ...] = (
    Action(
        "initiative",
        _("Initiative"),
        Initiative,
        initiative,
        joined([_("A Vigilance test, once a fight."), rulings.INITIATIVE_TIE], " "),
        ActionKind.INITIATIVE,
    ),
    Action(
        "temporiser",
        _("Bide one's time"),
        NoParams,
        temporiser,
        _("Costs the Action; initiative +5."),
        topic=Topic.FIGHT,
    ),
    Action(
        "new_scenario",
        _("New scenario"),
        NoParams,
        new_scenario,
        _("Refills the reserves."),
        topic=Topic.TIME,
    ),
    Action(
        "end_turn",
        _("End the turn"),
        NoParams,
        end_turn,
        _("Exposures do their damage."),
        ActionKind.END_TURN,
    ),
    Action(
        "end_day",
        _("End the day"),
        NoParams,
        end_day,
        _("With 5 or more Wounds lost, lose 1D6 more."),
        ActionKind.END_DAY,
    ),
    Action(
        "night_passes",
        ActionKind.NIGHT.label,
        Night,
        night_passes,
        _("The day ends, then sleep gives Fatigue back."),
        ActionKind.NIGHT,
    ),
)
